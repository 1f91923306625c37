"""The Minibridge robot, which announces its points and follows the guidelines."""

from dataclasses import replace

from handrec.analysis.guidelines import Partnership, partnership
from handrec.analysis.solver import TrickTable
from handrec.engine.game import Rules
from handrec.engine.outcome import Outcome
from handrec.engine.results import Turn
from handrec.games.declaring.robot import DeclaringRobot, best_of
from handrec.games.minibridge.guidelines import advised_contracts
from handrec.games.minibridge.options import Options
from handrec.model.cards import high_card_points
from handrec.model.contracts import Contract
from handrec.model.record import Deal, Figure
from handrec.model.seating import SEATS, opposite
from handrec.robots.robot import BestContract


class MinibridgeRobot(DeclaringRobot):
    rules: Rules[Options]

    def contracts(self, held: Partnership) -> list[Contract]:
        return advised_contracts(held, self.rules.options)

    def openings(self, deal: Deal) -> list[Deal]:
        assert deal.dealer is not None
        points = [high_card_points(hand.cards) for hand in deal.hands if hand]
        count = tuple(Figure(SEATS[seat], points[seat]) for seat in self.rules.seating.clockwise(deal.dealer))
        return super().openings(replace(deal, points=(count,)))

    def speak(self, outcome: Outcome, turn: Turn) -> str:
        """Declarer names the contract with dummy in view."""
        assert outcome.holdings and turn.seat is not None
        hands = outcome.holdings.known
        if turn.part == "points":
            return str(high_card_points(hands[turn.seat]))
        return self.contracts(partnership(hands[turn.seat], hands[opposite(turn.seat)]))[0].words

    def best_contracts(self, outcome: Outcome, tricks: TrickTable) -> list[BestContract]:
        """Declarer's best choice."""
        if outcome.declarer is None:
            return []
        return [best_of(outcome, tricks, [outcome.declarer], self.rules.options.contracts)]
