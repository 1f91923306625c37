"""What happened at each table that played a board, and who sat there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.engine.results import ScoreTableRow
from handrec.events.awards import Award, awards, tagged_award
from handrec.model.record import Head
from handrec.model.seating import ALL_SEATS, PARTNERSHIPS, SEAT_NAMES, SIDES, BySide, Seating, Side, side_of
from handrec.model.tables import cell, read_table

NORTH_SOUTH, EAST_WEST = range(len(SIDES))  # only partnerships are compared with other tables
Points = tuple[Fraction, Fraction]  # North–South's, then East–West's


class Occasion(NamedTuple):
    """Where a result comes from. None is for what the record does not say."""

    file: str
    event: str | None
    site: str | None
    date: str | None
    stage: str | None
    section: str | None


class Entrant(NamedTuple):
    """A pair, or a player in an individual event, as one result names them."""

    side: Side
    number: str | None
    names: str | None


@dataclass
class TableResult:
    """One line of a traveller. The last three fields are set when the tables are compared."""

    row: ScoreTableRow
    award: Award
    occasion: Occasion
    entrants: tuple[Entrant, ...]
    individual: bool = False
    in_score_table: bool = False
    room: str | None = None
    teams: tuple[str | None, str | None] = (None, None)  # home and visiting
    imps: int | None = None  # for North–South
    boards_won: Fraction | None = None  # by North–South, at board-a-match
    matchpoints: Points | None = None

    @property
    def net(self) -> int | None:
        """The score that North–South are compared on."""
        return self.award.scores[0] if self.award.scores else None

    @property
    def adjusted(self) -> str | None:
        return self.row.adjusted or self.award.written

    @property
    def pairs(self) -> tuple[str | None, str | None]:
        north_south, east_west = (
            _joined([each.number or each.names for each in self.entrants if each.side == side])
            for side, _ in enumerate(SIDES)
        )
        return north_south, east_west


def _joined(names: Sequence[str | None]) -> str | None:
    """Two robots with one name are named once."""
    return " & ".join(dict.fromkeys(name.strip() for name in names if name and name.strip())) or None


def partnership(names: str | None) -> str | None:
    """PBN puts a semicolon between partners."""
    return _joined(names.split(";")) if names else None


def side_names(players: Sequence[str | None], seating: Seating = PARTNERSHIPS) -> list[str | None]:
    return [_joined([players[seat] for seat in seats if seat < len(players)]) for seats in seating.sides]


def team_names(details: Head, seating: Seating = PARTNERSHIPS) -> list[str | None]:
    """By side, its team's name, or else those of its players."""
    players = side_names(details.players, seating)
    if not seating.partners:
        return players
    return [team or names for team, names in zip(details.teams, players, strict=True)]


def tags_of(details: Head) -> dict[str, str]:
    return {tag.name: tag.value for tag in details.tags}


def occasion_of(file: str, details: Head) -> Occasion:
    tags = tags_of(details)
    return Occasion(
        file, details.event or None, details.site, details.date, cell(tags, "Stage"), cell(tags, "Section")
    )


def results_of(outcome: Outcome, details: Head, occasion: Occasion) -> list[TableResult]:
    """The rows of the board's score table, which include its own result, or else that result alone."""
    if outcome.misread:
        return []
    tags = tags_of(details)
    individual = tags.get("Competition", "").lower().startswith("individual")
    if not outcome.rows:
        return _own_result(outcome, details, occasion, individual)
    table = read_table([tag for tag in outcome.deal.own.tags if tag.name == "ScoreTable"][-1])
    results = [
        _table_row(row, award, cells, occasion, individual)
        for row, award, cells in zip(outcome.rows, awards(outcome.rows, table), table, strict=True)
    ]
    # A table of a round's victory points says nothing about the board.
    if any(
        any(each.pairs) or each.row.contract or each.award.scores or each.award.shares for each in results
    ):
        return results
    return _own_result(outcome, details, occasion, individual)


def _table_row(
    row: ScoreTableRow, award: Award, cells: Mapping[str, str], occasion: Occasion, individual: bool
) -> TableResult:
    numbers = [cell(cells, f"PlayerId_{seat}") for seat in SEAT_NAMES]
    players = [cell(cells, f"Name_{seat}") or cell(cells, seat) for seat in SEAT_NAMES]
    if individual := any(numbers + players) if individual else any(numbers) and not any(row.pairs):
        entrants = tuple(Entrant(side_of(seat), numbers[seat], players[seat]) for seat in ALL_SEATS)
    else:
        entrants = tuple(
            Entrant(
                side, row.pairs[side], partnership(cell(cells, f"Names_{code}")) or side_names(players)[side]
            )
            for side, code in enumerate(SIDES)
        )
    occasion = occasion._replace(section=cell(cells, "Section") or occasion.section)
    room = cell(cells, "Room")
    teams = (cell(cells, "TeamId_Home"), cell(cells, "TeamId_Away")) if room else (None, None)
    return TableResult(row, award, occasion, entrants, individual, True, room, teams)


def _own_result(outcome: Outcome, details: Head, occasion: Occasion, individual: bool) -> list[TableResult]:
    tags, score = tags_of(details), _counted_score(outcome)
    award = Award(scores=(score[0] - score[1], score[1] - score[0])) if score else tagged_award(tags)
    if award is None:
        return []
    names = team_names(details)
    if individual:
        entrants = tuple(Entrant(side_of(seat), None, name) for seat, name in enumerate(details.players))
    else:
        entrants = tuple(
            _tagged_pair(side, details.pairs[side] or cell(tags, f"Pair{code}"), names[side])
            for side, code in enumerate(SIDES)
        )
    row = ScoreTableRow(
        (names[0], names[1]), outcome.contract, outcome.declarer, outcome.tricks, score, None, score, 1
    )
    teams = cell(tags, "HomeTeam"), cell(tags, "VisitTeam")
    return [TableResult(row, award, occasion, entrants, individual, False, cell(tags, "Room"), teams)]


def _tagged_pair(side: Side, tag: str | None, players: str | None) -> Entrant:
    """`PairNS` and `PairEW` hold either a pair's number or its names."""
    if tag and any(letter.isdigit() for letter in tag):
        return Entrant(side, tag, players)
    return Entrant(side, None, partnership(tag) or players)


def _counted_score(outcome: Outcome) -> BySide | None:
    """A stated score counts where nothing refutes it, or where a director may have awarded it."""
    stated = outcome.deal.score
    disputed = any(problem.rule == "score" for problem in (*outcome.problems, *outcome.expected))
    if not stated or not outcome.valid or outcome.halted or (outcome.score and not disputed):
        return outcome.score
    figure = next((each for each in stated if each.value), stated[0])
    return outcome.rules.game.stated_score(outcome.rules, outcome.opening, [figure]) or outcome.score
