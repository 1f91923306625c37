"""The Spades robot: hands that suit a nil, its bids and its play."""

from dataclasses import replace
from random import Random
from typing import ClassVar

from handrec.engine.game import Rules
from handrec.engine.outcome import Outcome
from handrec.engine.results import Opening, Turn
from handrec.games.spades.bidder import blind_bid, card_to_pass, nil_is_better, number_to_bid
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.options import Options
from handrec.games.spades.play import choose_card
from handrec.games.spades.valuation import suits_nil
from handrec.model.cards import CODES, SPADES, Card, mask_of
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Figure
from handrec.model.seating import SEATS, Seat
from handrec.model.words import Message
from handrec.robots.dealing import Hands, shuffled
from handrec.robots.robot import Orders, Robot, ordered_seat
from handrec.robots.sight import Sight

SHUFFLES = 6000


def _bidding(opening: Opening) -> SpadesOpening:
    assert isinstance(opening, SpadesOpening)
    return opening


class SpadesRobot(Robot):
    takes = ("nil",)
    sample_orders: ClassVar[Orders] = {"nil": "S"}
    rules: Rules[Options]

    def __init__(self, rules: Rules[Options], orders: Orders) -> None:
        super().__init__(rules, orders)
        self.nil, self.pack = ordered_seat(orders, "nil", rules.seating), rules.pack(SPADES)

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

    def say(self, seat: Seat, hand: int, so_far: Opening, turn: Turn) -> str:
        bidding = _bidding(so_far)
        if turn.part == "passed":
            held = mask_of(map(CODES.index, turn.moves))
            is_giving = bidding.is_nil(seat) and all(each.receiver != seat for each in bidding.passed)
            return CODES[card_to_pass(self.rules, held, nil=is_giving)]
        if blind := blind_bid(self.rules, seat, bidding, turn.moves):
            return blind
        numbers = [int(move) for move in turn.moves if move.isdecimal()]
        if not numbers or (seat == self.nil and "nil" in turn.moves):
            return "nil"
        number = number_to_bid(self.rules, seat, hand, bidding, numbers)
        must_cover = self.nil is not None and self.rules.seating.partner_of(seat) == self.nil
        may_go_nil = "nil" in turn.moves and not must_cover
        return "nil" if may_go_nil and nil_is_better(self.rules, seat, hand, bidding, number) else str(number)

    def play(self, sight: Sight) -> Card:
        return choose_card(sight, _bidding(sight.opening))

    def with_result(self, deal: Deal, outcome: Outcome) -> Deal:
        won = outcome.settlement.tricks_by_seat
        tricks = tuple(Figure(SEATS[seat], won[seat]) for seat in outcome.seating.seats) if won else ()
        return replace(super().with_result(deal, outcome), tricks=tricks)
