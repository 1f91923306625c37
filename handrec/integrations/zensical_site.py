"""What the Markdown extension needs of Zensical, which reads no log and keeps the pages it has rendered."""

import atexit
import re
import sys
from functools import cache
from pathlib import Path
from typing import Any

BAD_PAGE = "<!-- handrec: a block on this page has an error -->"
_FRONT_MATTER = re.compile(r"---[ \t]*\n.*?^(?:---|\.\.\.)[ \t]*\n\n*", re.DOTALL | re.MULTILINE)
_STRICT_FLAG = re.compile(r"--strict$|-c?s")


def is_strict(config: dict[str, Any]) -> bool:
    """Zensical's flags do not reach its config."""
    return bool(config.get("strict")) or any(map(_STRICT_FLAG.match, sys.argv[1:]))


def lines_taken_off(page: Path) -> int:
    """Those of its front matter. A page that a plugin made has no file."""
    front = _FRONT_MATTER.match(page.read_text("utf-8-sig")) if page.is_file() else None
    return front[0].count("\n") if front else 0


@cache
def forget_bad_pages_at_exit(root: Path) -> None:
    """Or a later strict build would take them from the cache, and pass."""

    @atexit.register
    def forget() -> None:
        for kept in root.glob(".cache/[0-9]*"):
            if kept.is_file() and BAD_PAGE.encode() in kept.read_bytes():
                kept.unlink()
