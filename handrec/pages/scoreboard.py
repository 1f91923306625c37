"""A scoreboard: a match deal by deal, with its chart, or a team match board by board."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.model.seating import BySide, Seat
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


# The chart of a match's totals

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 480, 200, 44, 76, 14, 24
LABEL_HEIGHT = 14


class Chart(NamedTuple):
    lines: list[list[tuple[float, float]]]  # by side
    ticks: list[tuple[float, int]]  # the height and the value of each level
    final: BySide
    label_heights: list[float]
    deals: int


def labels_apart(heights: Sequence[float]) -> list[float]:
    """Labels at these heights, pushed apart evenly where they would overlap."""
    order = sorted(range(len(heights)), key=lambda side: (heights[side], -side))
    pushed = list(heights)
    for above, below in pairwise(order):
        pushed[below] = max(pushed[below], pushed[above] + LABEL_HEIGHT)
    drift = (sum(pushed) - sum(heights)) / len(heights)
    return [round(height - drift, 2) for height in pushed]


def chart_of(match: Sequence[Outcome]) -> Chart | None:
    """None if the match has too few known totals to draw."""
    totals = [(at, each.after.total) for at, each in enumerate(match, 1) if each.after and each.after.total]
    if len(totals) < 2:
        return None
    totals = [(0, match[0].before.total), *totals] if match[0].before.total else totals
    values = [0, *(value for _, total in totals for value in total)]
    step: int = next(
        s
        for power in range(12)
        for s in (10**power, 2 * 10**power, 5 * 10**power)
        if max(values) - min(values) <= 5 * s
    )
    low, high = min(values) // step * step, max(step, -(-max(values) // step) * step)

    def height(value: int) -> float:
        return round(TOP + (high - value) / (high - low) * (HEIGHT - TOP - BOTTOM), 1)

    across = (WIDTH - LEFT - RIGHT) / len(match)
    sides = range(len(match[0].seating.sides))
    lines = [[(round(LEFT + at * across, 1), height(total[side])) for at, total in totals] for side in sides]
    ticks = [(height(value), value) for value in range(low, high + 1, step)]
    return Chart(lines, ticks, totals[-1][1], labels_apart([line[-1][1] for line in lines]), len(match))
