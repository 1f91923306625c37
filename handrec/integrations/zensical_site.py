"""What the Markdown extension needs of Zensical, which reads no log and keeps the pages it has rendered."""

import atexit
import re
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

NOT_TO_BE_KEPT = "<!-- handrec: this page is checked afresh at each build -->"
_FRONT_MATTER = re.compile(r"---[ \t]*\n.*?^(?:---|\.\.\.)\s*\n", re.DOTALL | re.MULTILINE)
_STRICT_FLAG = re.compile(r"--strict$|-c?s")


def is_strict(config: dict[str, Any]) -> bool:
    """Zensical's flags do not reach its config."""
    return bool(config.get("strict")) or any(map(_STRICT_FLAG.match, sys.argv[1:]))


def lines_taken_off(page: Path, lines: list[str]) -> int:
    """How many came before `lines` in the file: its front matter, and perhaps empty lines after that."""
    if not page.is_file():  # a plugin made the page
        return 0
    front = _FRONT_MATTER.match(page.read_text("utf-8-sig"))
    kept = next((number for number, line in enumerate(lines) if line.strip()), 0)
    return max(front[0].count("\n") - kept, 0) if front else 0


def keep_marked_pages_out_of_the_cache(root: Path) -> None:
    """Or a later build would reuse a bad page, or one whose file has changed. It is stored once rendered."""
    _forget_at_exit(root)
    soon = threading.Timer(1, _forget, [root])  # `zensical serve` ends without running exit handlers
    soon.daemon = True
    soon.start()


@cache
def _forget_at_exit(root: Path) -> None:
    atexit.register(_forget, root)


def _forget(root: Path) -> None:
    for kept in root.glob(".cache/[0-9]*"):
        with suppress(OSError):  # another timer came first
            if NOT_TO_BE_KEPT.encode() in kept.read_bytes():
                kept.unlink()
