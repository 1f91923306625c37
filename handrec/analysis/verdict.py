"""Mistake or guess: how a costly card fares in other layouts that fit all that its player had seen."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from handrec.analysis.layouts import chance_for, layouts
from handrec.analysis.open_table import OpenTable, Solver
from handrec.analysis.why import Explanation, explain, tricks_to_set
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import SeatView, view_at
from handrec.engine.steps import Played
from handrec.model.cards import Card
from handrec.model.seating import same_side
from handrec.model.words import Message, sentences

Verdict = Literal["mistake", "guess", "unclear"]

LAYOUTS = 64
_MOST_LAYOUTS = 3 * LAYOUTS  # for a card so near to a guess that chance may have tipped it over
# These lose in few layouts but never gain, so that an average would excuse them.
_TECHNIQUE = ("did-not-draw-trumps", "missed-a-ruff", "blocked-the-suit", "used-the-entry")
_FAR_BEHIND = 5  # a card that has lost this many more layouts than it has won will not win two for one
_FAR_AHEAD = 16


@dataclass
class HeadToHead:
    """A better card against the one that was played."""

    wins: int = 0
    losses: int = 0
    tricks: int = 0
    layouts: int = 0
    contracts: int = 0  # layouts in which it swings the contract its side's way, less the reverse

    def add(self, gain: int) -> None:
        self.wins += gain > 0
        self.losses += gain < 0
        self.tricks += gain
        self.layouts += 1

    def verdict(self, reason: str | None) -> Verdict:
        wins, losses, layouts = self.wins, self.losses, max(self.layouts, LAYOUTS)
        if not losses:
            return "mistake" if 8 * wins >= layouts or reason in _TECHNIQUE else "unclear"
        if 4 * (wins - losses) >= layouts and wins >= 3 * losses:
            # Nobody is blamed for giving up an extra trick to make sure of the contract, or of its defeat.
            return "mistake" if self.contracts >= 0 else "unclear"
        return "guess" if wins <= 2 * losses else "unclear"

    @property
    def is_plainly_a_guess(self) -> bool:
        has_run_out = self.losses > 0 and self.wins + max(LAYOUTS - self.layouts, 0) <= 2 * self.losses
        is_level = self.wins <= self.losses >= 2 * _FAR_BEHIND
        return self.losses - self.wins >= _FAR_BEHIND or is_level or has_run_out

    @property
    def is_plainly_a_mistake(self) -> bool:
        return self.wins - self.losses >= _FAR_AHEAD and self.wins >= 8 * self.losses

    @property
    def is_nearly_a_guess(self) -> bool:
        return 2 * self.losses < self.wins < 3 * self.losses


def _is_settled(tallies: dict[Card, HeadToHead]) -> bool:
    leading = _leading(tallies)
    if leading.layouts >= LAYOUTS:
        return not leading.layouts % (LAYOUTS // 2) and not leading.is_nearly_a_guess
    return leading.is_plainly_a_mistake or all(tally.is_plainly_a_guess for tally in tallies.values())


def view_before(outcome: Outcome, played: Played) -> SeatView:
    first, *_ = cards = outcome.steps.cards
    table = TrickPlay(first.hands, played.known.pack, first.seat, outcome.seating)
    table.play_all([each.card for each in cards[: played.index]])
    return view_at(outcome, table)


def tallies_of(
    played: Played,
    better: Sequence[Card],
    guesses: Iterable[Sequence[int]],
    values: Callable[[OpenTable], dict[Card, int]],
    needs: int | None = None,
) -> dict[Card, HeadToHead]:
    """`needs` are the tricks with which the player's side makes the contract, or defeats it."""
    table = OpenTable.at(played)
    tallies, solved = {card: HeadToHead() for card in better}, dict[tuple[int, ...], dict[Card, int]]()
    for hands in map(tuple, islice(guesses, _MOST_LAYOUTS)):
        if hands not in solved:
            solved[hands] = values(table._replace(hands=hands))
        for card, tally in tallies.items():
            instead, got = solved[hands][card], solved[hands][played.card]
            tally.add(instead - got)
            if needs is not None:
                tally.contracts += (instead >= needs) - (got >= needs)
        if _is_settled(tallies):
            break
    return tallies


def _leading(tallies: dict[Card, HeadToHead]) -> HeadToHead:
    return max(tallies.values(), key=lambda tally: (tally.tricks, -tally.losses))


class Judgement(NamedTuple):
    explanation: Explanation
    verdict: Verdict

    @property
    def why(self) -> Message:
        return self.explanation.worded(self.verdict)

    @property
    def remark(self) -> Message | None:
        """To follow a line that has given the cost and the better cards. There may be nothing to add."""
        found, verdict = self
        if not found.cause and verdict == "unclear":
            return None
        return sentences(Message("why.verdict", verdict=verdict), found.cause, found.advice(verdict))


def judged_by(
    tallies: dict[Card, HeadToHead], explained: Callable[[Sequence[Card]], Explanation]
) -> Judgement:
    """A mistake is shown a card that its player could have found, and no lucky one."""
    found = explained(list(tallies))
    verdict = _leading(tallies).verdict(found.reason)
    if verdict == "mistake" and tallies[found.better].verdict(found.reason) != "mistake":
        found = explained(
            [card for card, tally in tallies.items() if tally.verdict(found.reason) == "mistake"]
        )
        verdict = _leading(tallies).verdict(found.reason)
    return Judgement(found, verdict)


def judgement_on(outcome: Outcome, played: Played, better: Sequence[Card], solver: Solver) -> Judgement:
    """For a costly card. `better` are all the cards that cost nothing. It is the same on every run."""

    def explained(among: Sequence[Card]) -> Explanation:
        found = explain(outcome, played, solver, among)
        assert found
        return found

    view = view_before(outcome, played)
    # An opening lead, or a card with no dummy in view, takes long and is hardly ever a mistake.
    if len(view.in_view) < 2 or not (played.index or outcome.deal.ending):
        return Judgement(explained(better), "unclear")
    needs, declarer = tricks_to_set(outcome, played), outcome.declarer
    if needs is not None and declarer is not None and same_side(played.seat, declarer):
        needs = played.hands[played.seat].bit_count() - needs + 1
    tallies = tallies_of(played, better, layouts(view, chance_for(view)), solver.values, needs)
    return judged_by(tallies, explained)
