"""What a chapter of a rules page is made of. The layouts draw each part by its `kind`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from handrec.model.cards import SUITS, Card, Suit, cards_in
from handrec.model.pack import Pack
from handrec.model.seating import Seat
from handrec.model.words import Message


class Part:
    kind: ClassVar[str]


class Chapter(NamedTuple):
    name: str  # by which a site asks for it
    heading: Message
    parts: Sequence[Part]


@dataclass(frozen=True)
class GuideText(Part):
    kind = "prose"
    text: Message


@dataclass(frozen=True)
class Bullets(Part):
    kind = "bullets"
    items: Sequence[Message]
    alphabetical: bool = False


@dataclass(frozen=True)
class GuideTable(Part):
    kind = "table"
    columns: Sequence[Message]
    rows: Sequence[Sequence[Message | int]]


class ExampleCard(NamedTuple):
    seat: Seat
    card: Card
    follows: bool
    trump: bool
    wins: bool


@dataclass(frozen=True)
class ExampleTrick(Part):
    kind = "trick"
    plays: tuple[ExampleCard, ...]
    caption: Message


class SuitCount(NamedTuple):
    suit: Suit
    cards: tuple[Card, ...]  # from the top
    worth: int


@dataclass(frozen=True)
class HandCount(Part):
    kind = "hand"
    suits: Sequence[SuitCount]
    counted: Message
    caption: Message

    @property
    def total(self) -> int:
        return sum(suit.worth for suit in self.suits)


class Chance(NamedTuple):
    value: int
    share: float
    at_least: float


@dataclass(frozen=True)
class Odds(Part):
    kind = "odds"
    counted: Message
    chances: Sequence[Chance]


class Sample(Part):
    kind = "sample"


class Variants(Part):
    kind = "variants"


@dataclass(frozen=True)
class RuleList(Part):
    kind = "rules"
    ids: Sequence[str]


def trick_of(pack: Pack, seats: Sequence[Seat], cards: Sequence[Card]) -> ExampleTrick:
    """The first of these cards, one from each seat, as the pack judges them."""
    cards = cards[: len(seats)]
    led, best = pack.suit[cards[0]], cards[pack.winner(cards)]
    plays = tuple(
        ExampleCard(seat, card, pack.suit[card] == led, pack.suit[card] == pack.trumps, card == best)
        for seat, card in zip(seats, cards, strict=True)
    )
    return ExampleTrick(plays, Message("guide.trick", plays=plays, led=led))


def suits_of(hand: int, pack: Pack) -> Iterator[tuple[Suit, tuple[Card, ...]]]:
    for suit in SUITS:
        yield suit, tuple(sorted(cards_in(hand & pack.masks[suit]), key=pack.rank.__getitem__, reverse=True))
