"""The bridge robot. Its bot only passes, so a deal gets a contract by the guidelines, from all the hands."""

from dataclasses import replace

from handrec.analysis.guidelines import Partnership, partnership
from handrec.analysis.solver import TrickTable
from handrec.engine.deal import replay
from handrec.engine.outcome import Outcome
from handrec.engine.results import Standing
from handrec.engine.seat_view import SeatView
from handrec.games.declaring.robot import DeclaringBot, DeclaringHost, best_of
from handrec.model.cards import NOTRUMP, Suit
from handrec.model.contracts import BIDS, BOOK, GAME_TARGETS, PASS, Contract, Kind
from handrec.model.record import Deal
from handrec.model.seating import Seat, left_of, opposite
from handrec.model.words import Message
from handrec.robots.bot import Advice
from handrec.robots.dealing import Hands
from handrec.robots.host import BestContract
from handrec.robots.orders import natural_declarer


def _level(kind: Kind, strain: Suit) -> int:
    if kind == "slam":
        return 6
    if kind == "game":
        return GAME_TARGETS[strain] - BOOK
    return 1 if strain == NOTRUMP else 2


class BridgeBot(DeclaringBot):
    def before_play(self, view: SeatView) -> Advice:
        return Advice(PASS, Message("bridge/hints.no_system"))


class BridgeHost(DeclaringHost):
    bot = BridgeBot()

    def contracts(self, held: Partnership) -> list[Contract]:
        kind = held.kind(slams=True)
        return [Contract("bid", strain, _level(kind, strain)) for strain in held.strains(kind)]

    def opened(self, deal: Deal, before: Standing | None = None) -> Deal:
        """Where no call has been made, none is made up."""
        now = replay(deal, self.rules, before)
        if now.play or now.complete or deal.ending:
            return deal
        assert now.holdings
        hands = now.holdings.known
        if deal.auction and not now.contract:
            return super().opened(self._with_a_bid(deal, hands, now.dealer), before)
        declarer = natural_declarer(hands, now.dealer) if now.declarer is None else now.declarer
        return replace(deal, contract=now.contract or self._advised(hands, declarer), declarer=declarer)

    def _with_a_bid(self, deal: Deal, hands: Hands, dealer: Seat | None) -> Deal:
        """After nothing but passes, the stronger side bids what the guidelines give."""
        assert dealer is not None
        if set(deal.auction) != {PASS}:
            return deal
        declarer = natural_declarer(hands, dealer)
        for passes in range(len(deal.auction), 4):
            seat, partner_has_passed = left_of(dealer, passes), passes >= 2
            if seat == declarer or (seat == opposite(declarer) and partner_has_passed):
                return replace(deal, auction=(*[PASS] * passes, self._advised(hands, seat).code))
        return deal

    def _advised(self, hands: Hands, seat: Seat) -> Contract:
        return self.contracts(partnership(hands[seat], hands[opposite(seat)]))[0]

    def best_contracts(self, outcome: Outcome, tricks: TrickTable) -> list[BestContract]:
        """The best that each side can make, if it can make anything."""
        best = [best_of(outcome, tricks, seats, list(BIDS.values())) for seats in outcome.seating.sides]
        return [each for each in best if each.score > 0]
