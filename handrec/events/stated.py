"""The ranking that a file states in a `TotalScoreTable`, and the victory points of its matches."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from handrec.events.methods import Total
from handrec.events.table_results import Occasion, partnership
from handrec.model.problems import Span
from handrec.model.record import Deal, Tag
from handrec.model.seating import SIDES
from handrec.model.spelling.awards import parse_share
from handrec.model.tables import TableRow, cell, columns_of, read_table, row_span, rows_of

_PLACE = re.compile(r"[=T]?(\d{1,9})(?:[=T.]|[-/]\d+)?")
_COLUMNS = {
    "percent": ("TotalPercentage", "Percentage"),
    "vps": ("TotalScoreVP", "TotalVP", "VP"),
    "imps": ("TotalScoreIMP", "TotalIMP", "IMP"),
}


class Stated(NamedTuple):
    """One line of a stated ranking."""

    number: str
    section: str | None
    direction: str | None
    names: str | None
    team: str | None  # a team's name, or else its number
    individual: bool
    place: int | None
    total: Total
    span: Span


def _figure(row: Mapping[str, str], *columns: str) -> Fraction | None:
    text = next(filter(None, (cell(row, column) for column in columns)), "").replace("−", "-")
    size = parse_share(text.lstrip("+-"))
    return -size if size and text.startswith("-") else size


def stated_in(table: Tag, deal: Deal, occasion: Occasion) -> Iterator[Stated]:
    for row in rows_of(table):
        cells = row.cells
        team = cell(cells, "TeamName") or cell(cells, "TeamId")
        if number := cell(cells, "PairId") or cell(cells, "PlayerId") or cell(cells, "TeamId") or team:
            direction = re.sub("[-/]", "", cells.get("Direction", "").upper())
            place = _PLACE.fullmatch(cells.get("Rank", "").strip())
            percent, vps, imps = (_figure(cells, *columns) for columns in _COLUMNS.values())
            yield Stated(
                number,
                cell(cells, "Section") or occasion.section,
                direction if direction in SIDES else None,
                partnership(cell(cells, "Names") or cell(cells, "Name") or cell(cells, "Roster")),
                None if cell(cells, "PairId") or cell(cells, "PlayerId") else team,
                not cell(cells, "PairId") and bool(cell(cells, "PlayerId")),
                int(place[1]) or None if place else None,
                Total(percent=percent, vps=vps, imps=imps),
                _span(table, deal, row),
            )


def _span(table: Tag, deal: Deal, row: TableRow) -> Span:
    at = next((at for at, tag in enumerate(deal.own.tags) if tag is table), None)
    return deal.source.locate(("top", 0)) if at is None else row_span(deal.source, ("tags", at), row)


def victory_points(table: Tag | None) -> Iterator[tuple[str | None, dict[str, Fraction]]]:
    """The round of each row that states a match's victory points, and those of each team."""
    for row in read_table(table) if table and "VP_Home" in columns_of(table) else ():
        given = ((cell(row, f"TeamId_{side}"), _figure(row, f"VP_{side}")) for side in ("Home", "Away"))
        if points := {team: vps for team, vps in given if team and vps is not None}:
            yield cell(row, "Round"), points
