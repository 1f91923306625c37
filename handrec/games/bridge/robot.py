"""The bridge robot. It holds no auction, and names the contract that the guidelines give."""

from dataclasses import replace

from handrec.analysis.guidelines import Partnership, partnership
from handrec.analysis.solver import TrickTable
from handrec.engine.deal import replay
from handrec.engine.outcome import Outcome
from handrec.engine.results import Standing, Turn
from handrec.games.declaring.robot import DeclaringRobot, best_of
from handrec.model.cards import NOTRUMP, Suit
from handrec.model.contracts import BIDS, BOOK, GAME_TARGETS, PASS, Contract, Kind
from handrec.model.record import Deal
from handrec.model.seating import Seat, opposite
from handrec.robots.dealing import Hands
from handrec.robots.orders import natural_declarer
from handrec.robots.robot import BestContract


def _level(kind: Kind, strain: Suit) -> int:
    if kind == "slam":
        return 6
    if kind == "game":
        return GAME_TARGETS[strain] - BOOK
    return 1 if strain == NOTRUMP else 2


class BridgeRobot(DeclaringRobot):
    def contracts(self, held: Partnership) -> list[Contract]:
        kind = held.kind(slams=True)
        return [Contract("bid", strain, _level(kind, strain)) for strain in held.strains(kind)]

    def opened(self, deal: Deal, before: Standing | None = None) -> Deal:
        """Where no call has been made, none is made up."""
        now = replay(deal, self.rules, before)
        if now.play or now.complete or deal.ending or (deal.auction and not now.contract):
            return super().opened(deal, before)
        assert now.holdings
        hands = now.holdings.known
        declarer = natural_declarer(hands, now.dealer) if now.declarer is None else now.declarer
        return replace(deal, contract=now.contract or self._advised(hands, declarer), declarer=declarer)

    def speak(self, outcome: Outcome, turn: Turn) -> str:
        """The last bid stands. If there is none, the stronger side bids what the guidelines give."""
        assert outcome.holdings and turn.seat is not None
        hands, calls = outcome.holdings.known, outcome.deal.auction
        declarer = natural_declarer(hands, outcome.dealer)
        partner_has_passed = len(calls) >= 2
        to_bid = turn.seat == declarer or (turn.seat == opposite(declarer) and partner_has_passed)
        return self._advised(hands, turn.seat).code if to_bid and set(calls) <= {PASS} else PASS

    def _advised(self, hands: Hands, seat: Seat) -> Contract:
        return self.contracts(partnership(hands[seat], hands[opposite(seat)]))[0]

    def best_contracts(self, outcome: Outcome, tricks: TrickTable) -> list[BestContract]:
        """The best that each side can make, if it can make anything."""
        best = [best_of(outcome, tricks, seats, list(BIDS.values())) for seats in outcome.seating.sides]
        return [each for each in best if each.score > 0]
