"""What the robots of Minibridge and bridge share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import ClassVar

from handrec.analysis.guidelines import Partnership, partnership
from handrec.analysis.solver import TrickTable
from handrec.engine.game import AnyRules
from handrec.engine.outcome import Outcome
from handrec.engine.results import total_of
from handrec.engine.seat_view import SeatView
from handrec.games.declaring.declarer_reasons import declarers_reasons
from handrec.games.declaring.defence_reasons import defenders_reasons
from handrec.games.declaring.game import DeclarerGame
from handrec.model.cards import Card
from handrec.model.contracts import TRICKS, Contract
from handrec.model.record import Deal, StatedTricks
from handrec.model.seating import Seat, opposite, other_side, side_of
from handrec.model.words import Message
from handrec.robots.bot import QuickBot
from handrec.robots.cardplay.choice import best_card
from handrec.robots.dealing import Hands
from handrec.robots.host import BestContract, Host, Orders
from handrec.robots.orders import deal_to_order, natural_declarer, read_order
from handrec.robots.reasons.choice import CardChoice


class DeclaringBot(QuickBot):
    def card(self, view: SeatView) -> Card:
        """The opening lead follows custom, as does an ending with no dummy in view."""
        has_dummy = len(view.in_view) == 2
        return (
            best_card(view)
            if has_dummy and (view.played or view.tricks_left < TRICKS)
            else super().card(view)
        )

    def reasons(self, choice: CardChoice) -> list[Message]:
        view = choice.view
        if view.sees_partner:
            return declarers_reasons(choice)
        return (
            defenders_reasons(choice) if view.opening.declarer in view.opponents else super().reasons(choice)
        )


class DeclaringHost(Host, ABC):
    takes = ("points", "fit", "declarer", "hand")
    sample_orders: ClassVar[Orders] = {"points": "25-27", "fit": "spades", "declarer": "S"}
    plays_matches, plays_both_ways = False, True

    def __init__(self, rules: AnyRules, orders: Orders) -> None:
        super().__init__(rules, orders)
        self.order = read_order(orders)

    @abstractmethod
    def contracts(self, held: Partnership) -> list[Contract]:
        """A contract in every strain, best first."""

    def deal(self, random: Random) -> Hands:
        return deal_to_order(self.rules, self.order, random)

    def openings(self, deal: Deal) -> list[Deal]:
        hands = [hand.cards for hand in deal.hands if hand]
        declarer = natural_declarer(hands, deal.dealer)
        held = partnership(hands[declarer], hands[opposite(declarer)])
        return [replace(deal, contract=contract, declarer=declarer) for contract in self.contracts(held)]

    def with_result(self, deal: Deal, outcome: Outcome) -> Deal:
        assert outcome.tricks and outcome.declarer is not None
        result = StatedTricks(outcome.tricks[side_of(outcome.declarer)])
        return replace(super().with_result(deal, outcome), result=result)


def best_of(
    outcome: Outcome, tricks: TrickTable, seats: Sequence[Seat], contracts: Sequence[Contract]
) -> BestContract:
    """Among equal scores, the higher contract, and then the player who did declare."""
    game, opening = outcome.rules.game, replace(outcome.opening, vul=outcome.vul)
    assert isinstance(game, DeclarerGame)

    def scored(seat: Seat, contract: Contract) -> BestContract:
        side, won = side_of(seat), tricks[contract.strain][seat]
        score = total_of(game.score(outcome.rules.options, opening, contract, side, won) or ())
        return BestContract(seat, contract, won, score[side] - score[other_side(side)])

    return max(
        (scored(seat, contract) for seat in seats for contract in contracts),
        key=lambda each: (each.score, each.contract.level, each.declarer == outcome.declarer),
    )
