"""The Minibridge robot, which announces its points and follows the guidelines."""

from dataclasses import replace
from functools import partial

from handrec.analysis.guidelines import FIT, GAME_POINTS, SLAM_POINTS, Partnership, partnership
from handrec.analysis.solver import TrickTable
from handrec.engine.game import Rules
from handrec.engine.outcome import Outcome
from handrec.engine.seat_view import SeatView
from handrec.games.declaring.robot import DeclaringBot, DeclaringHost, best_of
from handrec.games.minibridge.advice import advised_contracts
from handrec.games.minibridge.options import Options
from handrec.model.cards import ACE, JACK, KING, NOTRUMP, QUEEN, cards_in, high_card_points, rank_of
from handrec.model.contracts import Contract
from handrec.model.record import Deal, Figure
from handrec.model.seating import SEATS, opposite
from handrec.model.words import Message
from handrec.robots.bot import Advice
from handrec.robots.host import BestContract


class MinibridgeBot(DeclaringBot):
    def before_play(self, view: SeatView) -> Advice:
        """Declarer names the contract with dummy in view."""
        if view.phase == "points":
            return Advice(str(high_card_points(view.hand)), partial(_why_announce, view.hand))
        held = partnership(view.hand, view.known.holds[opposite(view.seat)])
        contract = advised_contracts(held, view.rules.options)[0]
        return Advice(contract.words, partial(_why_contract, held, contract))


def _why_announce(hand: int) -> list[Message]:
    held = tuple(sum(rank_of(card) == rank for card in cards_in(hand)) for rank in (ACE, KING, QUEEN, JACK))
    return [Message("minibridge/hints.announce", points=high_card_points(hand), held=held)]


def _why_contract(held: Partnership, contract: Contract) -> list[Message]:
    level = Message(
        "minibridge/hints.contract", value=contract, points=held.points, game=GAME_POINTS, slam=SLAM_POINTS
    )
    suit = next(iter(held.fits), None) if contract.strain == NOTRUMP else contract.strain
    if suit is None:
        return [level, Message("minibridge/hints.no_fit", fit=FIT)]
    name = "minor_fit" if contract.strain == NOTRUMP else "fit"
    return [level, Message(f"minibridge/hints.{name}", suit=suit, cards=held.lengths[suit])]


class MinibridgeHost(DeclaringHost):
    bot = MinibridgeBot()
    rules: Rules[Options]

    def contracts(self, held: Partnership) -> list[Contract]:
        return advised_contracts(held, self.rules.options)

    def openings(self, deal: Deal) -> list[Deal]:
        assert deal.dealer is not None
        points = [high_card_points(hand.cards) for hand in deal.hands if hand]
        count = tuple(Figure(SEATS[seat], points[seat]) for seat in self.rules.seating.clockwise(deal.dealer))
        return super().openings(replace(deal, points=(count,)))

    def best_contracts(self, outcome: Outcome, tricks: TrickTable) -> list[BestContract]:
        """Declarer's best choice."""
        if outcome.declarer is None:
            return []
        return [best_of(outcome, tricks, [outcome.declarer], self.rules.options.contracts)]
