"""What the engine asks of a game, and the rules in force at one table."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from handrec.engine.findings import Findings
from handrec.engine.holdings import Holdings
from handrec.engine.options import Option, options_of
from handrec.engine.parts import GameParts
from handrec.engine.play import CardPlay
from handrec.engine.results import Opening, ScoreTableRow, Settlement, Spoken, Standing, Turn
from handrec.model.cards import FULL_PACK, Card, Suit
from handrec.model.contracts import Contract
from handrec.model.pack import Pack, pack_for
from handrec.model.record import Deal, Figure, Figures
from handrec.model.seating import PARTNERSHIPS, BySide, Seat, Seating, Side
from handrec.model.words import Message

OptionsT = TypeVar("OptionsT")
OpeningT = TypeVar("OpeningT", bound=Opening)


class Setup(NamedTuple):
    """How a table is laid."""

    seating: Seating = PARTNERSHIPS
    hand_size: int = 13
    top_trumps: tuple[Card, ...] = ()  # cards that rank above the ace of trumps, highest first
    lead_rule: str | None = None  # the id of a rule that bars a trump lead until one has been played


@dataclass(frozen=True, eq=False)
class Rules(Generic[OptionsT]):
    """A game with a value for each of its options."""

    game: "Game[OptionsT, Any]"
    preset: str | None
    written: dict[str, str]  # every option, as a record would give it

    @cached_property
    def options(self) -> OptionsT:
        values = {option.field: option.value(self.written[option.name]) for option in self.game.options}
        return self.game.options_type(**values)

    @cached_property
    def setup(self) -> Setup:
        return self.game.setup(self.options)

    @cached_property
    def seating(self) -> Seating:
        return self.setup.seating

    @cached_property
    def fresh(self) -> Standing:
        """The standing before a match has begun."""
        return self.game.fresh(self)

    @property
    def changes(self) -> dict[str, str]:
        """The options that differ from the defaults."""
        written = self.written
        return {
            o.name: written[o.name]
            for o in self.game.options
            if o.value(written[o.name]) != o.value(o.default)
        }

    def changed(self, option: Option, text: str) -> "Rules[OptionsT]":
        """Raises Unreadable for a value that the option does not take."""
        option.value(text)
        return Rules(self.game, self.preset, self.written | {option.name: text})

    def pack(self, trumps: Suit) -> Pack:
        return pack_for(trumps, self.setup.top_trumps)


AnyRules = Rules[Any]


class Dealt(NamedTuple, Generic[OptionsT]):
    """A deal whose hands are sound, as it comes to a game."""

    deal: Deal
    rules: Rules[OptionsT]
    before: Standing
    holdings: Holdings
    dealer: Seat | None


class Conflict(NamedTuple):
    option: str
    other: str
    why: Message


class Board(NamedTuple):
    """A deal as PBN and LIN can hold it, and what had to be left out."""

    deal: Deal
    losses: tuple[Message, ...] = ()


class Game(ABC, Generic[OptionsT, OpeningT]):
    """The rules of one game. Its package also holds `presets.yaml`."""

    name: ClassVar[str]
    position: ClassVar[int] = 100  # in lists of the games
    lines: ClassVar[frozenset[str]] = frozenset()  # those that it takes, of the lines that not every game has
    fixed_trumps: ClassVar[Suit | None] = None
    tricks_by_seat: ClassVar[bool] = False  # whether each player's own tricks are kept
    kept_on_pad: ClassVar[bool] = False  # whether a table may write down only its bids and tricks
    director: ClassVar[bool] = False  # whether any result may be awarded after an irregularity
    solvable: ClassVar[bool] = False  # whether the solver plays this game
    reviewed: ClassVar[bool] = False  # `analyse` judges its endings with its `review` part
    names_levels: ClassVar[bool] = False  # whether a contract is named by its tricks past six
    # How tables that play one board may be compared. The first is usual for two tables.
    comparisons: ClassVar[tuple[str, ...]] = ()
    options_type: type[OptionsT]
    opening_type: type[OpeningT]

    def __init__(self, parts: GameParts | None = None) -> None:
        self.parts = parts or GameParts()

    @property
    def title(self) -> Message:
        return self.says("names.title")

    @property
    def options(self) -> Iterable[Option]:
        declaration: type = self.options_type
        return options_of(declaration).values()

    @property
    def folder(self) -> Path:
        return Path(sys.modules[type(self).__module__].__file__ or "").parent

    def says(self, id: str, /, **arguments: object) -> Message:
        """A message in this game's own words if it has any for it, and else in those that all games share."""
        return Message(f"{self.name}/{id}", **arguments)

    # The table and the cards

    def setup(self, options: OptionsT) -> Setup:
        return Setup()

    def conflict(self, options: OptionsT, named: Collection[str]) -> Conflict | None:
        """Two options that cannot go together. `named` has those that were set, and not left as they were."""
        return None

    def perhaps_meant(self, deal: Deal, rules: Rules[OptionsT]) -> Message | None:
        """For a deal that is refused: other rules that it seems to have been played under."""
        return None

    def cards_in_use(self, rules: Rules[OptionsT], held: int = 0, played: int = 0) -> int | Message:
        """The pack from which these cards were dealt and played, or why there can be none."""
        return FULL_PACK

    def vulnerability(self, board: int | None) -> int | None:
        """The vulnerability of a new deal, in a game that has any."""
        return None

    @abstractmethod
    def dealer_shown(self, deal: Deal, rules: Rules[OptionsT], holdings: Holdings | None) -> Seat | None:
        """The dealer, if the moves themselves show who it was."""

    def guess_dealer(self, deal: Deal, rules: Rules[OptionsT], holdings: Holdings | None) -> Seat | None:
        """The dealer, where neither the record nor the rotation gives one."""
        return self.dealer_shown(deal, rules, holdings)

    def can_name(self, contract: Contract) -> bool:
        """Whether a contract is written in a way that this game knows."""
        return False

    # Before the play

    @abstractmethod
    def open(self, dealt: Dealt[OptionsT], findings: Findings) -> OpeningT:
        """Check all that comes before the play."""

    def review(self, dealt: Dealt[OptionsT], opening: OpeningT, findings: Findings) -> OpeningT:
        """Check the opening again, now that the play has shown more of the hands."""
        return opening

    def spoken(self, dealt: Dealt[OptionsT], opening: OpeningT) -> Iterator[Spoken]:
        """The legal moves that were made before the play, in turn."""
        return iter(())

    def turn(self, dealt: Dealt[OptionsT], opening: OpeningT) -> Turn | None:
        """The next move before the play, or None if there is no more to say."""
        return None

    def with_move(self, deal: Deal, turn: Turn, move: str) -> Deal:
        """The record with one more move before the play, legal or not. Raises Unreadable for no move."""
        raise NotImplementedError

    def move_name(self, turn: Turn, move: str) -> Message:
        """One of a turn's moves, as a button or an answer shows it."""
        return self.says("labels.move", move=move)

    def opening_facts(self, deal: Deal, seating: Seating, opening: OpeningT) -> Iterator[tuple[str, str]]:
        """The moves before the play, as a snapshot stores them. No line of them may ever change."""
        return iter(())

    # The score

    def counts_for_target(self, options: OptionsT, opening: OpeningT, winner: Seat) -> bool:
        """Whether a trick that this seat wins helps its side to its target."""
        return True

    @abstractmethod
    def settle(
        self, dealt: Dealt[OptionsT], opening: OpeningT, play: CardPlay, findings: Findings
    ) -> Settlement:
        """Count the tricks, apply any penalty, check the stated tricks, and score them."""

    def agrees(
        self, rules: Rules[OptionsT], opening: OpeningT, stated: Sequence[Figure], score: BySide
    ) -> bool:
        """Whether a stated score says the same as this one."""
        scores = rules.seating.keyed_by_side(score) or {}
        return all(figure.value == scores.get(figure.who or "") for figure in stated)

    def stated_score(
        self, rules: Rules[OptionsT], opening: OpeningT, stated: Sequence[Figure]
    ) -> BySide | None:
        """A stated score by side, if it says enough to go into a total."""
        scores, sides = {figure.who: figure.value for figure in stated}, rules.seating.side_codes
        return tuple(scores[side] for side in sides) if all(side in scores for side in sides) else None

    def written_score(self, rules: Rules[OptionsT], score: BySide) -> Figures:
        """A score as a scorer writes it down."""
        return tuple(map(Figure, rules.seating.side_codes, score))

    def score_advice(self, stated: Sequence[Figure]) -> Message | None:
        """What more to say of a wrong score, about the way that it is written."""
        return None if stated[0].who else Message("errors/deal.name_each_side")

    def contracts_made(
        self, opening: OpeningT, settlement: Settlement, sides: Collection[Side]
    ) -> list[bool]:
        """Whether each contract that concerns these sides was made."""
        return []

    def score_in(
        self, options: OptionsT, opening: OpeningT, tricks: BySide, named: Contract
    ) -> BySide | None:
        """What the same tricks would have scored in another contract, if the game has it."""
        return None

    def sure_tricks(self, hand: int, dummy: int) -> Sequence[int] | None:
        """Those of declarer's two hands, by suit, in a game that has a declarer."""
        return None

    def other_tables(self, dealt: Dealt[OptionsT], findings: Findings) -> tuple[ScoreTableRow, ...]:
        """The results that the deal's tags give for other tables."""
        return ()

    def for_variation(self, deal: Deal, opening: OpeningT, settlement: Settlement, variation: Deal) -> Deal:
        """The deal, with whatever its replay found that a variation could not work out again."""
        return deal

    def as_bridge_board(self, rules: Rules[OptionsT], opening: OpeningT, deal: Deal) -> Board | None:
        """None if the formats made for bridge cannot hold this game."""
        return None

    # The match

    def fresh(self, rules: Rules[OptionsT]) -> Standing:
        return Standing((0,) * len(rules.seating.sides))

    def deal_moves(self, opening: OpeningT) -> tuple[int, ...]:
        """How many seats to the left the deal may move next. A deal after which it stays does not count."""
        return (1,)

    def bag_limit(self, rules: Rules[OptionsT]) -> int:
        """How many bags bring a penalty. 0 if none do."""
        return 0

    def bags_after(
        self, rules: Rules[OptionsT], before: Standing, settlement: Settlement
    ) -> tuple[int | None, ...]:
        """The bags that each side carries on to the next deal."""
        return ()

    def ranking(self, total: BySide) -> list[Side]:
        """The sides as these totals place them, the leader first."""
        return sorted(range(len(total)), key=lambda side: -total[side])

    def match_end(self, rules: Rules[OptionsT], standing: Standing) -> tuple[bool, Side | None]:
        """Whether the match is over, and who won it."""
        return False, None


AnyGame = Game[Any, Any]
