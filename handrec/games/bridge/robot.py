"""The bridge robot. It bids by its side's system. A deal with no auction gets the guidelines' contract."""

from dataclasses import replace

from handrec.analysis.guidelines import Partnership, partnership
from handrec.analysis.solver import TrickTable
from handrec.engine.deal import replay
from handrec.engine.outcome import Outcome
from handrec.engine.results import Standing
from handrec.engine.seat_view import SeatView
from handrec.games.bridge.bidding import advise
from handrec.games.bridge.stated_systems import systems_to_bid
from handrec.games.declaring.robot import DeclaringBot, DeclaringHost, best_of
from handrec.model.cards import NOTRUMP, Suit
from handrec.model.contracts import BIDS, BOOK, GAME_TARGETS, Contract, Kind
from handrec.model.record import Deal
from handrec.model.seating import NORTH, Seat, opposite
from handrec.robots.bot import Advice
from handrec.robots.dealing import Hands
from handrec.robots.host import BestContract, awaits_calls, with_default_system
from handrec.robots.orders import natural_declarer


def _level(kind: Kind, strain: Suit) -> int:
    if kind == "slam":
        return 6
    if kind == "game":
        return GAME_TARGETS[strain] - BOOK
    return 1 if strain == NOTRUMP else 2


def _dealer(outcome: Outcome) -> Seat | None:
    """As written, unless nothing shows who is to call first."""
    return NORTH if outcome.dealer is None else outcome.deal.dealer


class BridgeBot(DeclaringBot):
    def before_play(self, view: SeatView) -> Advice:
        return advise(view, systems_to_bid(view.systems, view.seat))


class BridgeHost(DeclaringHost):
    bot = BridgeBot()

    def contracts(self, held: Partnership) -> list[Contract]:
        kind = held.kind(slams=True)
        return [Contract("bid", strain, _level(kind, strain)) for strain in held.strains(kind)]

    def opened(self, deal: Deal, before: Standing | None = None) -> Deal:
        """Where the record names only a declarer or only a contract, no call is made up."""
        now = replay(deal, self.rules, before)
        if now.play or now.complete or deal.ending:
            return deal
        if awaits_calls(now):
            own = with_default_system(deal.own, now)
            return super().opened(replace(deal, own=own, dealer=_dealer(now)), before)
        assert now.holdings
        hands = now.holdings.known
        declarer = natural_declarer(hands, now.dealer) if now.declarer is None else now.declarer
        return replace(deal, contract=now.contract or self._advised(hands, declarer), declarer=declarer)

    def _advised(self, hands: Hands, seat: Seat) -> Contract:
        return self.contracts(partnership(hands[seat], hands[opposite(seat)]))[0]

    def best_contracts(self, outcome: Outcome, tricks: TrickTable) -> list[BestContract]:
        """The best that each side can make, if it can make anything."""
        best = [best_of(outcome, tricks, seats, list(BIDS.values())) for seats in outcome.seating.sides]
        return [each for each in best if each.score > 0]
