"""What happened at each table that played a board, and who sat there."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.engine.results import ScoreTableRow
from handrec.events.awards import Award, awards, tagged_award
from handrec.model.cards import Card, is_real
from handrec.model.problems import Unreadable
from handrec.model.record import Head
from handrec.model.seating import ALL_SEATS, PARTNERSHIPS, SEAT_NAMES, SIDES, BySide, Seating, Side, side_of
from handrec.model.spelling.words import parse_card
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
    session: str | None = None  # one of several that make one ranking
    evening: str | None = None  # what to call an event that only its file tells from another

    @property
    def title(self) -> str | None:
        return self.evening or self.event


class Entrant(NamedTuple):
    """A pair, or a player in an individual event, as one result names them."""

    side: Side
    number: str | None
    names: str | None


@dataclass(eq=False)
class TableResult:
    """One line of a traveller. The last four fields are set when the tables are compared."""

    row: ScoreTableRow
    award: Award
    occasion: Occasion
    entrants: tuple[Entrant, ...]
    individual: bool = False
    in_score_table: bool = False
    room: str | None = None
    teams: tuple[str | None, str | None] = (None, None)  # home and visiting
    round: str | None = None
    lead: Card | None = None
    record: Outcome | None = None  # the table's own deal, with any auction and play
    repeats: bool = False  # it is the record of a table that a score table lists too
    imps: Points | None = None
    boards_won: Fraction | None = None  # by North–South, at board-a-match
    matchpoints: Points | None = None

    @property
    def net(self) -> int | None:
        """The score that North–South are compared on."""
        return self.award.scores[0] if self.award.scores else None

    @property
    def points(self) -> Points | None:
        """What each side earned, by whichever method the tables were compared."""
        if self.boards_won is not None:
            return self.boards_won, 1 - self.boards_won
        return self.matchpoints or self.imps

    @property
    def tricks(self) -> int | None:
        """Declarer's."""
        row = self.row
        return row.tricks[side_of(row.declarer)] if row.tricks and row.declarer is not None else None

    @property
    def listed(self) -> bool:
        """Whether it is a row of a score table or of a sheet."""
        return self.in_score_table or bool(self.record and self.record.deal.source.format == "csv")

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
    return _joined([names] if " & " in names else names.split(";")) if names else None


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
    stage, section, session = (cell(tags, name) for name in ("Stage", "Section", "Session"))
    return Occasion(file, details.event or None, details.site, details.date, stage, section, session)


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
    if section := cell(cells, "Section"):
        occasion = occasion._replace(section=section)
    room = cell(cells, "Room")
    teams = (cell(cells, "TeamId_Home"), cell(cells, "TeamId_Away")) if room else (None, None)
    round_, lead = cell(cells, "Round"), _lead(cell(cells, "Lead"))
    return TableResult(row, award, occasion, entrants, individual, True, room, teams, round_, lead)


def _lead(text: str | None) -> Card | None:
    with suppress(Unreadable):  # a lead has no bearing on the score
        if text and is_real(card := parse_card(text[:20])):
            return card
    return None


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
    room, round_ = cell(tags, "Room"), cell(tags, "Round")
    lead = next(filter(is_real, outcome.deal.play[:1]), None) if outcome.deal.first_trick == 1 else None
    return [
        TableResult(row, award, occasion, entrants, individual, False, room, teams, round_, lead, outcome)
    ]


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
