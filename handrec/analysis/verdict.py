"""Mistake or guess: how a costly card fares in other layouts that fit all that its player had seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from handrec.analysis.layouts import chance_for, layouts
from handrec.analysis.open_table import OpenTable, Solver
from handrec.analysis.why import Explanation, explain
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import SeatView, view_at
from handrec.engine.steps import Played
from handrec.model.cards import Card
from handrec.model.words import Message

Verdict = Literal["mistake", "guess", "unclear"]

LAYOUTS = 64
# These lose in few layouts but never gain, so that an average would excuse them.
_TECHNIQUE = ("did-not-draw-trumps", "missed-a-ruff", "blocked-the-suit", "used-the-entry")
_FAR_BEHIND = 6  # a card that has lost this many more layouts than it has won will not win two for one


@dataclass
class Tally:
    """A better card against the one that was played."""

    wins: int = 0
    losses: int = 0
    tricks: int = 0

    def add(self, gain: int) -> None:
        self.wins, self.losses, self.tricks = (
            self.wins + (gain > 0),
            self.losses + (gain < 0),
            self.tricks + gain,
        )

    def verdict(self, reason: str | None) -> Verdict:
        wins, losses = self.wins, self.losses
        if not losses:
            return "mistake" if wins >= 8 or reason in _TECHNIQUE else "unclear"
        if wins - losses >= 16 and wins >= 3 * losses:
            return "mistake"
        return "guess" if wins <= 2 * losses else "unclear"

    def is_surely_a_guess(self, left: int) -> bool:
        return self.losses - self.wins >= _FAR_BEHIND or 0 < self.wins + left <= 2 * self.losses

    def is_surely_a_mistake(self, left: int) -> bool:
        """Even if a quarter of the layouts that are left go against it."""
        return Tally(self.wins, self.losses + left // 4 + 1).verdict(None) == "mistake" or (
            self.wins >= 20 and not self.losses
        )


def _view_before(outcome: Outcome, played: Played) -> SeatView:
    first, *_ = cards = outcome.steps.cards
    table = TrickPlay(first.hands, played.known.pack, first.seat, outcome.seating)
    table.play_all([each.card for each in cards[: played.index]])
    return view_at(outcome, table)


def _tallies(outcome: Outcome, played: Played, better: Sequence[Card], solver: Solver) -> dict[Card, Tally]:
    """There are none for an opening lead, which takes many times as long and is hardly ever a mistake."""
    view, table = _view_before(outcome, played), OpenTable.at(played)
    if len(view.in_view) < 2:
        return {}
    tallies, solved = {card: Tally() for card in better}, dict[tuple[int, ...], dict[Card, int]]()
    for done, hands in enumerate(map(tuple, islice(layouts(view, chance_for(view)), LAYOUTS)), 1):
        if hands not in solved:
            solved[hands] = solver.values(table._replace(hands=hands))
        for card, tally in tallies.items():
            tally.add(solved[hands][card] - solved[hands][played.card])
        left = LAYOUTS - done
        if _leading(tallies).is_surely_a_mistake(left) or all(
            t.is_surely_a_guess(left) for t in tallies.values()
        ):
            break
    return tallies


def _leading(tallies: dict[Card, Tally]) -> Tally:
    return max(tallies.values(), key=lambda tally: (tally.tricks, -tally.losses))


def verdict_on(
    outcome: Outcome, played: Played, better: Sequence[Card], reason: str | None, solver: Solver
) -> Verdict:
    """`better` are all the cards that cost nothing. It is the same on every run."""
    tallies = _tallies(outcome, played, better, solver)
    return _leading(tallies).verdict(reason) if tallies else "unclear"


class Judgement(NamedTuple):
    explanation: Explanation
    verdict: Verdict

    @property
    def why(self) -> Message:
        return self.explanation.worded(self.verdict)


def judgement_on(outcome: Outcome, played: Played, better: Sequence[Card], solver: Solver) -> Judgement:
    """For a costly card. A mistake is shown a card that its player could have found, and no lucky one."""
    found = explain(outcome, played, solver)
    assert found
    if not (tallies := _tallies(outcome, played, better, solver)):
        return Judgement(found, "unclear")
    verdict = _leading(tallies).verdict(found.reason)
    if verdict == "mistake" and tallies[found.better].verdict(found.reason) != "mistake":
        sound = [card for card, tally in tallies.items() if tally.verdict(found.reason) == "mistake"]
        found = explain(outcome, played, solver, among=sound) or found
        verdict = _leading(tallies).verdict(found.reason)
    return Judgement(found, verdict)
