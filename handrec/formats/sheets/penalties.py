"""The columns for a penalty or an award at the table."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import partial

from handrec.formats.sheets.blocks import Block
from handrec.formats.sheets.header import key
from handrec.formats.sheets.rows import RowSource, whole_number
from handrec.model.problems import Unreadable
from handrec.model.record import Figure, Figures
from handrec.model.spelling.figures import by_name
from handrec.model.words import Message

_SIDE_AND_POINTS = re.compile(r"(.+?)[ :]+([-−+]?\d+)|([-−+]?\d+) (?:to |for |against )?(.+)")


def adjustments(block: Block, source: RowSource, codes: Mapping[str, str]) -> Figures:
    """A penalty is taken off, whatever its sign. `codes` has the side for each name."""
    points: Counter[str] = Counter()
    for at in block.columns("penalty", "adjust"):
        holds, who = block.headings[at]
        if found := source.value(at, partial(_whose, who, codes), or_dash=True):
            points[found[0]] += -abs(found[1]) if holds == "penalty" else found[1]
    return by_name(Figure(side, value) for side, value in points.items() if value)


def _whose(who: str, codes: Mapping[str, str], cell: str) -> tuple[str, int] | None:
    if cell == "0":
        return None
    points = cell
    if not who and (found := _SIDE_AND_POINTS.fullmatch(cell[:100])):
        who, points = found[1] or found[4], found[2] or found[3]
    if key(who) not in codes:
        raise Unreadable(Message("errors/sheets.whose_penalty", text=cell))
    if whole_number(points) % 5:
        raise Unreadable(Message("errors/sheets.penalty_in_what", text=cell))
    return codes[key(who)], whole_number(points)
