"""A robot's next move in each unfinished deal, from only the cards that its seat can see."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from handrec.engine.moves import due_in, hands_now, why_stuck
from handrec.engine.outcome import Outcome
from handrec.engine.seat_view import view_of
from handrec.model.problems import Problem
from handrec.model.record import TOP
from handrec.model.seating import SEATS, Seat
from handrec.model.words import Message
from handrec.robots.bot import Advice, next_move
from handrec.robots.named import bot_named


class Hint(NamedTuple):
    outcome: Outcome
    seat: Seat  # dummy's, for a card from dummy
    advice: Advice

    @property
    def line(self) -> Message:
        return Message("hints.line", label=self.outcome.label, seat=self.seat, why=self.advice.said)

    @property
    def fields(self) -> dict[str, Any]:
        place = {"index": self.outcome.index, "deal": self.outcome.label}
        return place | {"seat": SEATS[self.seat], "move": self.advice.move, "why": self.advice.why}


def hints(outcomes: Iterable[Outcome], bot: str) -> Iterator[Hint | Problem]:
    """For each sound deal that is unfinished, a hint or why there can be none."""
    for outcome in filter(_awaits_a_move, outcomes):
        hint = _hint(outcome, bot)
        if isinstance(hint, Message):
            message = Message("errors/playing.no_hint", label=outcome.label, why=hint)
            yield Problem("unsupported", message, outcome.deal.source.locate(TOP))
        else:
            yield hint


def _awaits_a_move(outcome: Outcome) -> bool:
    """That a deal will be thrown in may follow from hands that the table has yet to hear of."""
    if outcome.faults:
        return False
    return not outcome.complete or (outcome.tricks is None and outcome.steps.turn is not None)


def _hint(outcome: Outcome, name: str) -> Hint | Message:
    bot = bot_named(name, outcome.rules.game)
    due, hands = due_in(outcome), hands_now(outcome)
    if not hands:
        return Message("errors/playing.excerpt")
    if why := why_stuck(outcome):
        return why
    assert due and due.seat is not None
    if outcome.deal.ending and not hands.whole:
        return Message("errors/playing.ending_needs_hands")
    for hand in sorted(view_of(outcome, due.seat).in_view, key=lambda seat: seat != due.seat):
        if not hands.is_known(hand):
            return Message("errors/playing.hand_needed", seat=due.seat, hand=hand)
    return Hint(outcome, due.seat, next_move(outcome, bot))
