"""The words that are plain prose above a record's first key, and open a deal or a line below it.

`Round 3` or `Pairs: the Tuesday class` may stand in an opening note.
"""

import re

from handrec.formats.text.keys import FIRST_KEYS

_SPACE = r"[^\S\n]*+"
_NAMED = r"[^\S\n][^:{\n]*+"
PAD_OPENER = rf"(?:hand|round){_SPACE}\#?\d"
FIRST_KEY = (
    rf"(?:{'|'.join(key for key in FIRST_KEYS if key not in ('deal', 'board', 'player', 'tag', 'option'))}"
    rf"|record|vulnerable|vulnerability|[nesw]|(?:player|tag|option){_NAMED}){_SPACE}:"
)
# `system: acol` right above the first key is surely no prose.
_SYSTEM_LINES = rf"(?:(?-i:system)(?: NS| EW)?: *+(?:sayc|acol|\S+\.ya?ml)\s++){{1,2}}{FIRST_KEY}"
_LATER_KEY = (
    rf"(?!{_SYSTEM_LINES})"
    rf"(?:players|pairs|id|meta|excerpt|books|adjust|system|(?:team|passed|system){_NAMED}){_SPACE}:"
)
_LINES = re.compile(
    rf"\\.|\{{(?:[^\\{{}}]++|\\[\s\S])*+\}}|^{_SPACE}(?:\#.*+|(?P<first>{FIRST_KEY})|(?P<later>{_LATER_KEY}))",
    re.IGNORECASE | re.MULTILINE,
)
_PAD_OPENER = re.compile(rf"\s*+(?={PAD_OPENER})([a-z]++)", re.IGNORECASE)


def opens_as_a_pad(text: str) -> bool:
    return bool(_PAD_OPENER.match(text))


def respell_opener(text: str) -> str:
    """`hand 3` and `round 3` as `deal 3`, with every column where it was."""
    found = _PAD_OPENER.match(text)
    return text[: found.start(1)] + "deal".ljust(len(found[1])) + text[found.end(1) :] if found else text


def has_first_key(text: str) -> bool:
    return any(found["first"] for found in _LINES.finditer(text))


def hide_early_keys(text: str) -> str:
    """Spoil the first letter of each such word in the opening note, so that the grammar sees prose."""
    parts, at = [], 0
    for found in _LINES.finditer(text):
        if found["first"]:
            break
        if found["later"]:
            parts += [text[at : found.start("later")], "_"]
            at = found.start("later") + 1
    return "".join(parts) + text[at:]
