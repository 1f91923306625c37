"""The Spades robot: hands that suit a nil, its bids and its play."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import ClassVar

from handrec.engine.game import Rules
from handrec.engine.outcome import Outcome
from handrec.engine.results import Opening
from handrec.engine.seat_view import LOOK, SeatView
from handrec.games.spades.bid_reasons import why_bid, why_pass
from handrec.games.spades.bidder import blind_bid, card_to_pass, nil_is_better, number_to_bid
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.options import Options
from handrec.games.spades.play import choose_card
from handrec.games.spades.play_reasons import spades_reasons
from handrec.games.spades.valuation import suits_nil
from handrec.model.cards import CODES, SPADES, Card
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Figure
from handrec.model.seating import SEATS, Seat
from handrec.model.words import Message
from handrec.robots.bot import Advice, QuickBot, plain_advice
from handrec.robots.dealing import Hands, shuffled
from handrec.robots.host import Host, Orders, ordered_seat
from handrec.robots.reasons.choice import CardChoice

SHUFFLES = 6000


def _bidding(opening: Opening) -> SpadesOpening:
    assert isinstance(opening, SpadesOpening)
    return opening


@dataclass(frozen=True)
class SpadesBot(QuickBot):
    nil: Seat | None = None  # a seat that was dealt a hand for a nil, and is to bid one

    def before_play(self, view: SeatView) -> Advice:
        rules, seat, bidding = view.rules, view.seat, _bidding(view.opening)
        if view.phase == "passed":
            is_giving = bidding.is_nil(seat) and all(each.receiver != seat for each in bidding.passed)
            card = card_to_pass(rules, view.hand, nil=is_giving)
            return Advice(CODES[card], partial(why_pass, view, card, nil=is_giving))
        is_blind = seat not in view.in_view
        bid = blind_bid(rules, seat, bidding, view.moves) if is_blind else self._bid(view, bidding)
        if bid is None:
            return plain_advice(view, LOOK)
        return Advice(bid, partial(why_bid, view, bidding, bid))

    def _bid(self, view: SeatView, bidding: SpadesOpening) -> str:
        rules, seat, hand = view.rules, view.seat, view.hand
        numbers = [int(move) for move in view.moves if move.isdecimal()]
        if not numbers or (seat == self.nil and "nil" in view.moves):
            return "nil"
        number = number_to_bid(rules, seat, hand, bidding, numbers)
        must_cover = self.nil is not None and view.partner == self.nil
        may_go_nil = "nil" in view.moves and not must_cover
        return "nil" if may_go_nil and nil_is_better(rules, seat, hand, bidding, number) else str(number)

    def card(self, view: SeatView) -> Card:
        return choose_card(view, _bidding(view.opening))

    def reasons(self, choice: CardChoice) -> list[Message]:
        return spades_reasons(choice, _bidding(choice.view.opening))


class SpadesHost(Host):
    bot = SpadesBot()
    takes = ("nil",)
    sample_orders: ClassVar[Orders] = {"nil": "S"}
    rules: Rules[Options]

    def __init__(self, rules: Rules[Options], orders: Orders) -> None:
        super().__init__(rules, orders)
        self.nil, self.pack = ordered_seat(orders, "nil", rules.seating), rules.pack(SPADES)
        self.bot = SpadesBot(self.nil)

    def deal(self, random: Random) -> Hands:
        for _ in range(SHUFFLES):
            hands = shuffled(self.rules, random)
            if self.nil is None or self._suits_nil(hands[self.nil]):
                return hands
        raise RequestError(Message("spades/dealing.no_nil_found", seat=self.nil))

    def _suits_nil(self, hand: int) -> bool:
        """Where each player bids their spades, only a void allows a nil."""
        barred = self.rules.options.bidding == "mirror" and hand & self.pack.masks[SPADES]
        return not barred and suits_nil(hand, self.pack)

    def with_result(self, deal: Deal, outcome: Outcome) -> Deal:
        won = outcome.settlement.tricks_by_seat
        tricks = tuple(Figure(SEATS[seat], won[seat]) for seat in outcome.seating.seats) if won else ()
        return replace(super().with_result(deal, outcome), tricks=tricks)
