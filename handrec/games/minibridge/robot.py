"""The Minibridge robot, which announces its points and follows the guidelines."""

from dataclasses import replace

from handrec.analysis.guidelines import Partnership, partnership
from handrec.analysis.solver import TrickTable
from handrec.engine.game import Rules
from handrec.engine.outcome import Outcome
from handrec.engine.seat_view import SeatView
from handrec.games.declaring.robot import DeclaringBot, DeclaringHost, best_of
from handrec.games.minibridge.advice import advised_contracts
from handrec.games.minibridge.options import Options
from handrec.model.cards import NOTRUMP, high_card_points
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
            points = high_card_points(view.hand)
            return Advice(str(points), Message("minibridge/hints.announce", points=points))
        held = partnership(view.hand, view.known.holds[opposite(view.seat)])
        contract = advised_contracts(held, view.rules.options)[0]
        trumps = 0 if contract.strain == NOTRUMP else held.lengths[contract.strain]
        said = Message("minibridge/hints.contract", value=contract, points=held.points, trumps=trumps)
        return Advice(contract.words, said)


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
