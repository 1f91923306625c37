"""What is asked of a game's robot. The defaults deal and play a plain game of tricks."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import ClassVar, NamedTuple

from handrec.analysis.solver import TrickTable
from handrec.engine.deal import replay
from handrec.engine.game import AnyGame, AnyRules
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.results import Opening, Standing, Turn
from handrec.model.cards import Card, cards_in
from handrec.model.contracts import Contract
from handrec.model.problems import RequestError, Unreadable
from handrec.model.record import Deal, Figure
from handrec.model.seating import PARTNERSHIPS, Seat, Seating
from handrec.model.spelling.words import parse_taken_seat
from handrec.robots.dealing import Hands, shuffled
from handrec.robots.following import try_to_win
from handrec.robots.leading import natural_lead
from handrec.robots.sight import Sight, opening_seen

Orders = Mapping[str, str]  # what is asked of the cards, as typed: {"fit": "major"}


class BestContract(NamedTuple):
    declarer: Seat
    contract: Contract
    tricks: int
    score: int  # for declarer's side; negative if every contract fails


class Robot:
    """A game with a robot of its own has a subclass of this among its parts."""

    takes: ClassVar[tuple[str, ...]] = ()  # the names of its orders
    sample_orders: ClassVar[Orders] = {}  # for the deal on the game's rules page
    plays_matches: ClassVar[bool] = True  # whether a run of deals is a match, or separate boards
    plays_both_ways: ClassVar[bool] = False  # whether `openings` always has a second best

    def __init__(self, rules: AnyRules, orders: Orders) -> None:
        """Raises RequestError for an order that cannot be read."""
        self.rules = rules

    def deal(self, random: Random) -> Hands:
        """Hands that meet the orders."""
        return shuffled(self.rules, random)

    def openings(self, deal: Deal) -> list[Deal]:
        """The deal made ready for the first card, in each way that is worth playing, best first."""
        return [self.opened(deal)]

    def opened(self, deal: Deal, before: Standing | None = None) -> Deal:
        """The deal with all that was still to be said before the first card. It must have a dealer."""
        while turn := (now := replay(deal, self.rules, before)).steps.turn:
            deal = self.rules.game.with_move(deal, turn, self.speak(now, turn))
        return deal

    def speak(self, outcome: Outcome, turn: Turn) -> str:
        """The move that is due before the play. This hides what the seat may not see, for `say`."""
        assert outcome.holdings and turn.seat is not None
        hand = outcome.holdings.after_passing(outcome.opening.passed).known[turn.seat]
        return self.say(turn.seat, hand, opening_seen(outcome.opening, turn.seat), turn)

    def say(self, seat: Seat, hand: int, so_far: Opening, turn: Turn) -> str:
        """A move before the play."""
        return turn.moves[0]

    def play(self, sight: Sight) -> Card:
        """One of several legal cards."""
        return try_to_win(sight) if sight.trick else natural_lead(sight)

    def choose(self, outcome: Outcome, table: TrickPlay) -> Card:
        """The card that is due. This hides what the seat may not see, so a game overrides only `play`."""
        legal = cards_in(table.legal())
        return legal[0] if len(legal) == 1 else self.play(Sight(outcome, table))

    def with_result(self, deal: Deal, outcome: Outcome) -> Deal:
        """Write down how a finished deal came out, as a scorer would."""
        assert outcome.score
        deal = replace(deal, score=self.rules.game.written_score(self.rules, outcome.score))
        after = outcome.after
        if not after or not after.total:
            return deal
        bags = after.bags or (None,) * len(after.total)
        return replace(deal, total=tuple(map(Figure, self.rules.seating.side_codes, after.total, bags)))

    def best_contracts(self, outcome: Outcome, tricks: TrickTable) -> list[BestContract]:
        """What should have been bid, with all cards seen."""
        return []


def robot_type(game: AnyGame) -> type[Robot]:
    return game.parts.robot() or Robot


def robot_for(rules: AnyRules, orders: Orders | None = None) -> Robot:
    return robot_type(rules.game)(rules, orders or {})


def ordered_seat(orders: Orders, name: str, seating: Seating = PARTNERSHIPS) -> Seat | None:
    try:
        return parse_taken_seat(orders[name], seating) if name in orders else None
    except Unreadable as fault:
        raise RequestError(fault.message) from None
