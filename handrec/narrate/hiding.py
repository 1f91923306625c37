"""Take hands out of an outcome, so that nothing told from it can give them away.

The deal is not replayed, since the other hands and the play would let a replay work them out again.
"""

from collections.abc import Collection
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from handrec.engine.game import Dealt
from handrec.engine.holdings import Holdings
from handrec.engine.outcome import Outcome
from handrec.engine.play import CardPlay
from handrec.engine.results import Opening
from handrec.engine.steps import Played, Position, Steps
from handrec.model.cards import NO_SMALL
from handrec.model.problems import Problem
from handrec.model.record import Deal
from handrec.model.seating import ALL_SEATS, Seat
from handrec.model.words import Message

Seats = Collection[Seat]
P = TypeVar("P", bound=Position)
_OF_HELD_CARDS = {
    *("syntax", "hand-size", "duplicate-card", "bid", "pass", "points", "declarer", "claim"),
    *("card-not-held", "follow-suit", "spades-not-broken", "revoke", "unsupported"),
}


def without_hands(outcome: Outcome, seats: Seats) -> Outcome:
    """What was said and played stays, as does the result. Of these seats' cards, nothing else does."""
    if not seats:
        return outcome
    deal, opening = _deal(outcome.deal, seats), outcome.opening.seen_from(set(ALL_SEATS) - set(seats))
    holdings, play = _holdings(outcome.holdings, seats), _play(outcome.cardplay, seats)
    dealt = Dealt(deal, outcome.rules, outcome.before, holdings, outcome.dealer) if holdings else None
    return replace(
        outcome.reworded(_problem),
        deal=deal,
        holdings=holdings,
        opening=opening,
        cardplay=play,
        steps=_HiddenSteps(dealt, opening, play, outcome.steps, seats),
        expected=tuple(map(_problem, outcome.expected)),
        variations=tuple(without_hands(each, seats) for each in outcome.variations),
    )


class _HiddenSteps(Steps):
    """A hidden hand is known to hold a card only as it plays it."""

    def __init__(
        self, dealt: Dealt[Any] | None, opening: Opening, play: CardPlay, seen: Steps, seats: Seats
    ) -> None:
        super().__init__(dealt, opening, play)
        self._seen, self._seats = seen, seats

    @cached_property
    def cards(self) -> tuple[Played, ...]:
        return tuple(self._hidden(played, 1 << played.card) for played in copy(self._seen).cards)

    @cached_property
    def end(self) -> Position | None:
        end = copy(self._seen).end
        return end and self._hidden(end, 0)

    def _hidden(self, at: P, playing: int) -> P:
        unseen, holds, may_hold = 0, list(at.known.holds), list(at.known.may_hold)
        for seat in self._seats:
            unseen |= may_hold[seat]
        for seat in self._seats:
            holds[seat], may_hold[seat] = playing if seat == at.seat else 0, unseen
        known = at.known._replace(holds=tuple(holds), may_hold=tuple(may_hold))
        if at.seat in self._seats:
            return replace(at, known=known, legal=playing, rule=None)
        return replace(at, known=known)


def _deal(deal: Deal, seats: Seats) -> Deal:
    return replace(
        deal,
        hands=tuple(None if seat in seats else hand for seat, hand in enumerate(deal.hands)),
        passed=tuple(each for each in deal.passed if each.seat not in seats),
        variations=tuple(_deal(each, seats) for each in deal.variations),
    )


def _holdings(seen: Holdings | None, seats: Seats) -> Holdings | None:
    if seen is None:
        return None
    left = copy(seen)
    left.known, left.small, left.blank, left.whole = [*seen.known], [*seen.small], [*seen.blank], False
    for seat in seats:
        left.free |= seen.known[seat]
        left.known[seat], left.small[seat], left.blank[seat] = 0, NO_SMALL, seen.size
    return left


def _play(play: CardPlay, seats: Seats) -> CardPlay:
    table = copy(play.table)
    if table:
        table.hands = [0 if seat in seats else table.hands[seat] for seat in ALL_SEATS]
    return play._replace(table=table, holdings=_holdings(play.holdings, seats))


def _problem(problem: Problem) -> Problem:
    if problem.rule not in _OF_HELD_CARDS:
        return problem
    said, span = Message("paper.error_hidden"), problem.span._replace(text="")
    return replace(problem, said=said, span=span, advice=None, expected=None, actual=None)
