"""What a page sheds as it streams by: the white space that lays a template out, and its assets' comments."""

import re
from collections.abc import Iterable, Iterator

from handrec.model import markers
from handrec.pages.markup import without_controls

_BATCH = 1 << 16
_PRE = re.compile(r"(<pre\b.*?</pre>)", re.DOTALL)
# Only a comment that has its lines to itself, since nothing else can be told from a string without parsing.
_COMMENT = re.compile(r"(?m)^[ \t]*(?:/\*(?:(?!\*/)[\s\S])*\*/|//.*)[ \t]*\n")
# In a style sheet: a string or a comment, which stays as it is, or a mark and the space that it can spare.
_STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_SPARE = re.compile(rf"({_STRING}|/\*.*?\*/)|;?\s*(\}})| ?(\{{)\s*|([:;,])\s+", re.DOTALL)
# In a script: a string or a template, which stays as it is, or a mark or an operator and its spaces.
# A line with a slash is left alone from there on, since it may hold a pattern or a comment.
_SPARE_IN_SCRIPT = re.compile(
    rf"({_STRING}|`[^`]*`|/.*)| ?([,:;{{}}])(?: |(?<=[,;{{])\n *)?| (=>|[=!]==|=|&&|\|\||\?\??) "
)


def packed(name: str, source: str) -> str:
    """A script or a style sheet, as small as it can safely be made."""
    source = _COMMENT.sub("", source)
    if name.endswith(".js"):
        return _SPARE_IN_SCRIPT.sub(r"\1\2\3", source)
    return _SPARE.sub(r"\1\2\3\4", source) if name.endswith(".css") else source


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
