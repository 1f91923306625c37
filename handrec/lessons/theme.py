"""What a theme is. It sifts declarer's cards, then the defenders', and needs the solver only after that."""

from abc import ABC, abstractmethod
from random import Random
from typing import ClassVar, NamedTuple

from handrec.engine.outcome import Outcome
from handrec.lessons.layout import DeclaringHands, Idea, Layout
from handrec.model.cards import (
    ACE,
    HEARTS,
    NOTRUMP,
    RANKS,
    SPADES,
    SUITS,
    Card,
    Suit,
    card_of,
    mask_of,
)

MAJORS = (SPADES, HEARTS)


class Placed(NamedTuple):
    """Cards for each hand of declarer's side, and cards that are kept from both."""

    one: int = 0
    other: int = 0
    theirs: int = 0


def cards_of(suit: Suit, ranks: str) -> int:
    return mask_of(card_of(suit, RANKS.index(rank)) for rank in ranks)


def shared(suit: Suit, ranks: str, random: Random) -> Placed:
    """Each card goes to either hand."""
    one = cards_of(suit, "".join(rank for rank in ranks if random.random() < 0.5))
    return Placed(one, cards_of(suit, ranks) ^ one)


def from_the_top(suit: Suit, winners: int, random: Random) -> Placed:
    """So many top cards, and not the next two, which would offer a finesse or a promotion."""
    ranks = RANKS[::-1]
    return shared(suit, ranks[:winners], random)._replace(theirs=cards_of(suit, ranks[winners : winners + 2]))


def together(*parts: Placed) -> Placed:
    return Placed(*map(sum, zip(*parts, strict=True)))


class Theme(ABC):
    name: ClassVar[str]
    strains: ClassVar[tuple[Suit, ...]] = (NOTRUMP,)
    is_told: ClassVar[bool] = True  # whether stories have a theme of this name

    def placed(self, strain: Suit, random: Random) -> Placed:
        """A rare theme lays out its key cards before the rest are shuffled."""
        return Placed()

    @abstractmethod
    def key_suit(self, ours: DeclaringHands) -> Suit | None:
        """The suit that the lesson turns on, or None if these cards cannot teach it."""

    @abstractmethod
    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        """None if the defenders' cards spoil the lesson."""

    def is_shown(self, line: Outcome, mistake: Outcome) -> bool:
        """What more the two lines must show, beyond that one makes and the other fails."""
        return True


def only(suits: list[Suit]) -> Suit | None:
    return suits[0] if len(suits) == 1 else None


def ace_of(suit: Suit) -> Card:
    return card_of(suit, ACE)


def suit_to_promote(ours: DeclaringHands) -> Suit | None:
    """The one suit with tricks to promote, if it lacks only the ace and gives all that are needed."""
    suit = only([suit for suit in SUITS if ours.promoted[suit]]) if 1 <= ours.short <= 4 else None
    if suit is None or ours.promoted[suit] != ours.short:
        return None
    losses = ours.suits[suit].losses()[: ours.short + 1]
    return suit if losses == (ACE, *[None] * ours.short) else None
