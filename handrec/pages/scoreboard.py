"""A scoreboard: a match deal by deal, or a team match board by board."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.model.seating import Seat
from handrec.model.words import Message, sentences
from handrec.narrate.wording import results_of


class TeamScore(NamedTuple):
    """What two teams took from a match, or from one board of it."""

    teams: tuple[str | None, str | None]
    by_boards: bool
    points: Sequence[int | float]


class TeamScores(NamedTuple):
    matches: Sequence[TeamScore] = ()
    boards: Mapping[int, TeamScore] = {}  # by the place on the page of the last table to play each


TeamScorer = Callable[[Sequence[Outcome]], TeamScores]


class SideRow(NamedTuple):
    seats: tuple[Seat, ...]
    bid: Message | None
    carried: tuple[int | None, ...]  # a figure for each of the game's own columns
    tricks: int | None
    score: int | None
    total: int | None


class Scoreboard(NamedTuple):
    first: int  # the place on the page of its first deal, from 0
    deals: list[Outcome]

    @property
    def match_columns(self) -> tuple[str, ...]:
        return results_of(self.deals[0]).match_columns

    @property
    def title(self) -> str | None:
        match = self.deals[0].deal.match
        return match.title if match else None

    @property
    def players(self) -> Message:
        """Each side's team or, failing that, its players."""
        details, sides = self.deals[0].deal.details(), self.deals[0].seating.sides
        teams = details.teams if len(sides[0]) > 1 else (None,) * len(sides)
        names = [
            team or " & ".join(filter(None, (details.players[seat] for seat in seats)))
            for team, seats in zip(teams, sides, strict=True)
        ]
        named = zip(sides, names, strict=True)
        return sentences(
            *(Message("paper.players", seats=seats, names=each) for seats, each in named if each)
        )

    @property
    def start(self) -> list[SideRow]:
        """What the sides bring to the first of these deals, if they bring anything."""
        before, results = self.deals[0].before, results_of(self.deals[0])
        rows = [
            SideRow(results.sides[side], None, results.match_figures(before, side), None, None, total)
            for side, total in enumerate(before.total or ())
        ]
        return rows if any(row.total or any(row.carried) for row in rows) else []

    @property
    def goal(self) -> Message:
        rules = self.deals[0].rules
        return rules.game.says("labels.match_goal", options=rules.options)

    @property
    def verdict(self) -> Message | None:
        """How the match ended, if it did."""
        last = next((each for each in self.deals if each.after and each.after.over), None)
        if not last or not last.after:
            return None
        winner = last.after.winner
        return Message("labels.match_ends", seats=None if winner is None else last.seating.sides[winner])

    def rows(self, outcome: Outcome) -> list[SideRow]:
        results, after = results_of(outcome), outcome.after
        figures = outcome.tricks, outcome.score, after and after.total
        return [
            SideRow(
                seats,
                results.undertaking(side),
                results.match_figures(after, side) if after else (None,) * len(results.match_columns),
                *(each[side] if each else None for each in figures),
            )
            for side, seats in enumerate(outcome.seating.sides)
        ]


def scoreboards(outcomes: Sequence[Outcome]) -> list[Scoreboard]:
    """One for each match."""
    boards: list[Scoreboard] = []
    for place, outcome in enumerate(outcomes):
        if outcome.deal.running:
            follows = place and outcomes[place - 1].deal.running
            if not follows or outcome.deal.opens_match or outcome.deal.opens_record:
                boards.append(Scoreboard(place, []))
            boards[-1].deals.append(outcome)
    return boards
