"""The bridge robot. It bids by its side's system. A deal with no auction gets the guidelines' contract."""

from dataclasses import replace

from handrec.analysis.guidelines import Partnership, partnership
from handrec.analysis.solver import TrickTable
from handrec.engine.deal import replay
from handrec.engine.outcome import Outcome
from handrec.engine.results import Standing
from handrec.engine.seat_view import SeatView
from handrec.games.bridge.bidding import advise
from handrec.games.bridge.stated_systems import suits_bid, systems_to_bid
from handrec.games.declaring.robot import DeclaringBot, DeclaringHost, best_of
from handrec.model.cards import NOTRUMP, Card, Suit
from handrec.model.contracts import BIDS, BOOK, GAME_TARGETS, TRICKS, Contract, Kind
from handrec.model.record import Deal
from handrec.model.seating import NORTH, Seat, opposite
from handrec.model.words import Message
from handrec.robots.bot import Advice
from handrec.robots.dealing import Hands
from handrec.robots.host import BestContract, awaits_calls, with_default_system
from handrec.robots.leading import lead_in, natural_lead
from handrec.robots.orders import natural_declarer
from handrec.robots.reasons.choice import CardChoice


def _level(kind: Kind, strain: Suit) -> int:
    if kind == "slam":
        return 6
    if kind == "game":
        return GAME_TARGETS[strain] - BOOK
    return 1 if strain == NOTRUMP else 2


def _dealer(outcome: Outcome) -> Seat | None:
    """As written, unless nothing shows who is to call first."""
    return NORTH if outcome.dealer is None else outcome.deal.dealer


def _is_opening_lead(view: SeatView) -> bool:
    return not view.played and view.tricks_left == TRICKS


def _partners_suits(view: SeatView) -> list[Suit]:
    theirs = (view.trumps, *_their_suits(view))
    return [suit for suit in suits_bid(view, view.partner) if suit not in theirs and view.mine(suit)]


def _their_suits(view: SeatView) -> list[Suit]:
    return [suit for seat in view.opponents for suit in suits_bid(view, seat) if suit != view.trumps]


def opening_lead(view: SeatView) -> Card:
    """Partner's suit, and seldom one of theirs. Without a stated system, no call is taken to show a suit."""
    suits = _partners_suits(view)
    return lead_in(view, suits[0]) if suits else natural_lead(view, _their_suits(view))


class BridgeBot(DeclaringBot):
    def before_play(self, view: SeatView) -> Advice:
        return advise(view, systems_to_bid(view.systems, view.seat))

    def card(self, view: SeatView) -> Card:
        return opening_lead(view) if _is_opening_lead(view) else super().card(view)

    def reasons(self, choice: CardChoice) -> list[Message]:
        view, reasons = choice.view, super().reasons(choice)
        if _is_opening_lead(view) and choice.suit in _partners_suits(view):
            # The last reason is for the card, and any before it for the suit.
            return [Message("declaring/hints.partners_bid", suit=choice.suit), *reasons[-1:]]
        return reasons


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
