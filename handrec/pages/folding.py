"""What a page sheds as it streams by: the white space that lays a template out, and its assets' comments."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import PurePath

from handrec.model import markers
from handrec.pages.markup import without_controls

_BATCH = 1 << 16
_PRE = re.compile(r"(<pre\b.*?</pre>)", re.DOTALL)


@lru_cache(maxsize=64)
def packed(name: str, source: str) -> str:
    """A script or a style sheet, without its comments and spare spaces."""
    # Imported late: with no compiled part, as under Pyodide, they are slow to load.
    from rcssmin import cssmin
    from rjsmin import jsmin

    pack = {".js": jsmin, ".css": cssmin}.get(PurePath(name).suffix)
    return f"{pack(source)}\n" if pack else source


def _batches(pieces: Iterable[str]) -> Iterator[str]:
    """The text without its last white space, cut neither in a run of white space nor in a `<pre>`."""
    held, size = list[str](), 0
    for piece in pieces:
        held.append(piece)
        size += len(piece)
        if size > _BATCH:
            text = without_controls(markers.plain("".join(held)))
            whole = "" if text.rfind("<pre") > text.rfind("</pre>") else text.rstrip()
            held, size = [text[len(whole) :]], 0
            yield whole
    yield without_controls(markers.plain("".join(held))).rstrip()


def _fold_html(text: str) -> str:
    """No empty lines, which would end a block of HTML inside Markdown. A note's own layout is kept."""
    return "".join(
        part.replace("\n", "&#10;") if at % 2 else re.sub(r"\n\s+", "\n", part)
        for at, part in enumerate(_PRE.split(text))
    )


def _fold_text(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?<![ \t])[ \t]++\n", "\n", text))


def folded(pieces: Iterable[str], *, html: bool) -> Iterator[str]:
    batches = map(_fold_html if html else _fold_text, filter(None, _batches(pieces)))
    yield next(batches, "").lstrip(None if html else "\n")
    yield from batches
    yield "\n"
