"""What a result counts for: a score to compare, or a share of the top that a director gave (Law 12C)."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from handrec.engine.results import ScoreTableRow
from handrec.model.seating import SIDES, BySide
from handrec.model.spelling.awards import (
    NUMBER,
    Shares,
    is_not_played,
    parse_averages,
    parse_share,
    shares_of,
)
from handrec.model.tables import cell

Cells = Mapping[str, str]

_SCORE = re.compile(r"\^?([+-]?\d{1,9})")
_TAGGED = re.compile(rf"(NS|EW) +\^?({NUMBER})")


class Award(NamedTuple):
    scores: BySide | None = None  # each from its own side's view; a split score does not add up to nothing
    shares: Shares | None = None  # an artificial score, in place of those
    written: str | None = None  # the words of an artificial score
    stated: Fraction | None = None  # the share that the file itself gives North–South


def awards(rows: Sequence[ScoreTableRow], table: Sequence[Cells]) -> list[Award]:
    """One for each row of a score table."""
    tops = _stated_tops(rows, table)
    return [
        _award(row, cells, tops.get(cell(cells, "Section"))) for row, cells in zip(rows, table, strict=True)
    ]


def tagged_award(tags: Cells) -> Award | None:
    """The percentage in the tags of a board that has no score."""
    written = tags.get("ScorePercentage", "")
    given = {side: parse_share(number) for side, number in _TAGGED.findall(written.upper())}
    shares = shares_of([given.get(side) for side in SIDES], 100)
    return shares and Award(shares=shares, written=_in_percent(shares))


def _in_percent(shares: Shares) -> str:
    return " / ".join(f"{float(100 * each):.4g}%" for each in shares)


def _award(row: ScoreTableRow, cells: Cells, top: Fraction | None) -> Award:
    scores, percentages, points = (_both(cells, name) for name in ("Score", "Percentage", "MP"))
    stated = _stated_shares(percentages, points, top)
    if any(map(is_not_played, (*scores, cell(cells, "Contract")))):
        return Award()
    marked = any(each and each.startswith("^") for each in (*percentages, *points))
    average = parse_averages(scores) or (
        None if row.contract else parse_averages([cell(cells, "Contract"), None])
    )
    if not average and not (marked and stated) and (compared := _scores(row, scores)):
        return Award(scores=compared, stated=stated and stated[0])
    # The scorer's own figures come first: they hold any regulation that raises an average-plus.
    shares = stated or average
    return Award(shares=shares, written=shares and _in_percent(shares))


def _both(cells: Cells, name: str) -> list[str | None]:
    return [cell(cells, f"{name}_{side}") for side in SIDES]


def _stated_shares(
    percentages: Sequence[str | None], points: Sequence[str | None], top: Fraction | None
) -> Shares | None:
    if shares := shares_of([parse_share(each) for each in percentages], 100):
        return shares
    ours, theirs = map(parse_share, points)
    if top is None and ours is not None and theirs is not None:
        top = ours + theirs
    return shares_of([ours, theirs], top) if top else None


def _stated_tops(rows: Sequence[ScoreTableRow], table: Sequence[Cells]) -> dict[str | None, Fraction]:
    """Programs give one point for a win, or two. On either scale the top is twice the mean."""
    sums: dict[str | None, Fraction] = {}
    counts: Counter[str | None] = Counter()
    for row, cells in zip(rows, table, strict=True):
        section = cell(cells, "Section")
        for text in _both(cells, "MP"):
            if (
                row.awarded
                and text
                and not text.startswith("^")
                and (points := parse_share(text)) is not None
            ):
                sums[section] = sums.get(section, 0) + points * row.weight
                counts[section] += row.weight
    return {section: 2 * total / counts[section] for section, total in sums.items() if total}


def _scores(row: ScoreTableRow, texts: Sequence[str | None]) -> BySide | None:
    """An assigned score is compared like any other, and each side may have its own."""
    if row.awarded:
        net = row.awarded[0] - row.awarded[1]
        return net, -net
    found = [_SCORE.fullmatch(text) for text in texts if text]
    values = [int(each[1]) for each in found if each]
    if not values or len(values) < len(found):
        return None
    if len(values) == 2 and all(values):
        return values[0], values[1]
    net = (values[0] if texts[0] else 0) - (values[-1] if texts[1] else 0)
    return net, -net
