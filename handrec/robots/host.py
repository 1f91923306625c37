"""What is done around a bot with all the cards in sight: dealing, opening a bare deal, and scoring."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import ClassVar, NamedTuple

from handrec.analysis.solver import TrickTable
from handrec.engine.deal import replay
from handrec.engine.game import AnyGame, AnyRules
from handrec.engine.outcome import Outcome
from handrec.engine.results import Standing
from handrec.model.contracts import Contract
from handrec.model.problems import RequestError, Unreadable
from handrec.model.record import Deal, Head
from handrec.model.seating import PARTNERSHIPS, Seat, Seating
from handrec.model.spelling.words import parse_taken_seat
from handrec.robots.bot import Bot, QuickBot, next_move, seated
from handrec.robots.dealing import Hands, shuffled
from handrec.robots.playing import Player

Orders = Mapping[str, str]  # what is asked of the cards, as typed: {"fit": "major"}


class BestContract(NamedTuple):
    declarer: Seat
    contract: Contract
    tricks: int
    score: int  # for declarer's side; negative if every contract fails


class Host:
    """A game with a robot of its own has a subclass of this among its parts."""

    takes: ClassVar[tuple[str, ...]] = ()  # the names of its orders
    sample_orders: ClassVar[Orders] = {}  # for the deal on the game's rules page
    plays_matches: ClassVar[bool] = True  # whether a run of deals is a match, or separate boards
    plays_both_ways: ClassVar[bool] = False  # whether `openings` always has a second best
    bot: Bot = QuickBot()  # makes every move, and sees only its own seat

    def __init__(self, rules: AnyRules, orders: Orders) -> None:
        """Raises RequestError for an order that cannot be read."""
        self.rules, self.orders = rules, orders

    def deal(self, random: Random) -> Hands:
        """Hands that meet the orders."""
        return shuffled(self.rules, random)

    def openings(self, deal: Deal) -> list[Deal]:
        """The deal made ready for the first card, in each way that is worth playing, best first."""
        return [self.opened(deal)]

    def opened(self, deal: Deal, before: Standing | None = None) -> Deal:
        """The deal with all that was still to be said before the first card. It must have a dealer."""
        while turn := (now := replay(deal, self.rules, before)).steps.turn:
            deal = self.rules.game.with_move(deal, turn, next_move(now, self.bot).move)
        return deal

    @property
    def choose(self) -> Player:
        return seated(self.bot)

    def with_result(self, deal: Deal, outcome: Outcome) -> Deal:
        """Write down how a finished deal came out, as a scorer would."""
        assert outcome.score
        deal = replace(deal, score=self.rules.game.written_score(self.rules, outcome.score))
        after = outcome.after
        if not after or not after.total:
            return deal
        return replace(deal, total=after.figures(self.rules.seating))

    def best_contracts(self, outcome: Outcome, tricks: TrickTable) -> list[BestContract]:
        """What should have been bid, with all cards seen."""
        return []


def awaits_calls(outcome: Outcome) -> bool:
    """Whether an auction is to be held or finished."""
    turn, deal = outcome.steps.turn, outcome.deal
    return bool(turn and turn.part == "auction" and (deal.auction or outcome.declarer is None))


def with_default_system(head: Head, outcome: Outcome) -> Head:
    """Name the robots' own system for each side that has none in this deal."""
    systems = outcome.rules.game.parts.systems()
    assert systems
    names = zip(head.system, outcome.deal.systems.names, strict=True)
    return replace(head, system=tuple(own if stated else systems.default for own, stated in names))


def host_type(game: AnyGame) -> type[Host]:
    return game.parts.host() or Host


def host_for(rules: AnyRules, orders: Orders | None = None) -> Host:
    return host_type(rules.game)(rules, orders or {})


def ordered_seat(orders: Orders, name: str, seating: Seating = PARTNERSHIPS) -> Seat | None:
    try:
        return parse_taken_seat(orders[name], seating) if name in orders else None
    except Unreadable as fault:
        raise RequestError(fault.message) from None
