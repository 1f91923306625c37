"""What a diagram draws: which hands, which suits, and what stands in its corners."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from handrec.engine.outcome import Outcome
from handrec.engine.steps import Position
from handrec.model.cards import SUITS, Hand, Suit
from handrec.model.record import DEAL_PARTS
from handrec.model.seating import ALL_SEATS, EAST, NORTH, SOUTH, WEST, Seat
from handrec.model.words import Message
from handrec.narrate.exercises import Sight
from handrec.pages.showing import questions_in
from handrec.pages.views import HandView, hand_view, position_after

Shape = Literal["table", "column", "row"]  # round the compass, one above the other, or side by side
_BEFORE_THE_PLAY = DEAL_PARTS[: DEAL_PARTS.index("play")]


class Diagram(NamedTuple):
    hands: dict[Seat, HandView]  # from the top, and from left to right
    suits: Sequence[Suit]
    dealer: Seat | None
    vul: int | None
    position: Message | None = None  # how the play stands, if it has begun

    @property
    def shape(self) -> Shape:
        if len(self.hands) < 2 or list(self.hands) == [NORTH, SOUTH]:
            return "column"
        return "row" if list(self.hands) == [WEST, EAST] else "table"


class Posed(NamedTuple):
    """How far a problem goes before its question."""

    calls: int | None = None  # None for the whole auction
    contract: bool = True


def diagram_of(
    outcome: Outcome, dealt: Sequence[HandView], hidden: Sequence[Seat], trick: int | None = None
) -> Diagram | None:
    """`dealt` is by seat. With three hands known, the fourth seat is drawn too, unless it is hidden."""
    seats = [
        seat for seat in (NORTH, WEST, EAST, SOUTH) if seat in outcome.seating.seats and seat not in hidden
    ]
    known = [seat for seat in seats if dealt and dealt[seat].known]
    if not known:
        return None
    seats = known if len(known) <= 2 else seats
    suits = [suit for suit in SUITS if not outcome.deal.excerpt or any(dealt[s].suits[suit] for s in known)]
    at = position_after(outcome, trick) if trick else None
    hands = _hands_at(outcome, at, at.hands) if at else dealt
    dealer = None if outcome.deal.ending else outcome.dealer
    standing = _standing(outcome, at, trick) if at and trick else None
    return Diagram({seat: hands[seat] for seat in seats}, suits, dealer, outcome.vul, standing)


def diagram_in_sight(outcome: Outcome, whole: Diagram | None, sight: Sight) -> Diagram | None:
    hands = {seat: hand for seat, hand in whole.hands.items() if seat in sight.seats} if whole else {}
    if not whole or not hands:
        return None
    if not sight.at or not (sight.at.index or outcome.opening.passed):
        return whole._replace(hands=hands)
    held = list(sight.at.hands)
    for played in outcome.steps.cards:
        if played.card in sight.covered:
            held[played.seat] |= 1 << played.card
    left = _hands_at(outcome, sight.at, held)
    caption = Message("worksheet.cards_left", covered=bool(sight.covered))
    return Diagram({seat: left[seat] for seat in hands}, whole.suits, None, None, caption)


def _hands_at(outcome: Outcome, at: Position, hands: Sequence[int]) -> list[HandView]:
    held = outcome.cardplay.holdings
    assert held
    left = held.size - at.trick_number
    return [
        hand_view(outcome, Hand(hands[seat], held.small[seat]), min(left, held.blank[seat]))
        for seat in ALL_SEATS
    ]


def _standing(outcome: Outcome, at: Position, trick: int) -> Message:
    winners = [each.winner for each in outcome.steps.tricks[: at.trick_number]]
    seating, over = outcome.seating, outcome.steps.finished and at.index == outcome.cards_played
    won = seating.side_totals([winners.count(seat) for seat in ALL_SEATS])
    leader = None if over else at.seat
    return Message("paper.after_trick", trick=trick, sides=seating.sides, won=won, leader=leader)


def posed(outcome: Outcome, diagram: Diagram | None) -> Posed:
    """A diagram that lacks a hand is a problem, and stops at the author's first question."""
    whole = diagram and sum(hand.known for hand in diagram.hands.values()) == outcome.seating.size
    asked = [mark for mark in questions_in(outcome) if mark.spot[0] in _BEFORE_THE_PLAY]
    if whole or not asked or (diagram and diagram.position):
        return Posed()
    calls = (mark.spot[1] + (not mark.before) for mark in asked if mark.spot[0] == "auction")
    return Posed(next(calls, None), contract=False)
