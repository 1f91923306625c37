"""Which text of a Markdown page follows a block, and which of that is prose rather than code."""

import re

from handrec.formats.fences import Outline
from handrec.model.prose import MARKUP, UNREAD, Prose

_QUOTED = re.compile(r"[ \t>]*")
_HEADING = re.compile(r"#{1,6}[^\W\d]|<h[1-6][\s>]", re.IGNORECASE)  # to MkDocs, `#Title` is one
_UNDERLINE = re.compile(r"(?:=+|-+)[ \t]*")
_LIST_ITEM = re.compile(r"(?:[-+*]|\d+[.)])\s")
_NOT_READ = re.compile(
    r"(?P<unread>\\[\\`\[<]|<!--.*?(?:-->|\Z)"
    r"|(?<!`)(?P<ticks>`++)(?:(?!\n[ \t>]*\n).)*?(?<!`)(?P=ticks)(?!`)"
    r"|<(?P<tag>code|pre|kbd|samp|script|style|textarea)\b.*?(?:</(?P=tag)>|\Z))"
    r"|</?[a-z][^<>]*+>|(?<!\])\]\([^()\n]*+\)",
    re.DOTALL | re.IGNORECASE,
)


def prose_from(start: int, lines: list[str], outline: Outline) -> Prose:
    """From the line with this index, as far as the next heading or `handrec` block."""
    read: list[str] = []
    above = ""
    for at in range(start, len(lines)):
        line = lines[at]
        bare = "" if at in outline.code else _QUOTED.sub("", line, 1)
        if at in outline.ends or _HEADING.match(bare):
            break
        if _UNDERLINE.fullmatch(bare) and above and not _LIST_ITEM.match(above):
            read.pop()
            break
        read.append(bare.rjust(len(line)))
        above = bare
    plain = _NOT_READ.sub(_blanked, "\n".join(read))
    return Prose(start + 1, "\n".join(lines[start : start + len(read)]), plain)


def _blanked(found: re.Match[str]) -> str:
    return re.sub(".", UNREAD if found["unread"] else MARKUP, found[0])
