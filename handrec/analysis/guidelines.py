"""The guidelines for choosing a strain and a level. They are advice, and never an error."""

from typing import NamedTuple

from handrec.engine.holdings import Holdings
from handrec.model.cards import (
    ACE,
    HEARTS,
    JACK,
    NOTRUMP,
    SUIT_MASKS,
    SUITS,
    Hand,
    Suit,
    card_of,
    high_card_points,
)
from handrec.model.contracts import Kind
from handrec.model.seating import PARTNERSHIPS, Side

GAME_POINTS, SLAM_POINTS, FIT = 25, 33, 8


class Partnership(NamedTuple):
    """What two hands hold between them."""

    points: int
    lengths: tuple[int, ...]  # by suit
    strengths: tuple[int, ...]
    exposed: bool  # a hand has a void, or a suit is wide open

    @property
    def fits(self) -> list[Suit]:
        """The suits of eight cards or more, best first: a major for choice, then length before strength."""
        return [suit for suit in self.by_merit() if self.lengths[suit] >= FIT]

    def by_merit(self) -> list[Suit]:
        def merit(suit: Suit) -> tuple[bool, int, int]:
            return self.lengths[suit] >= FIT and suit <= HEARTS, self.lengths[suit], self.strengths[suit]

        return sorted(SUITS, key=merit, reverse=True)

    def kind(self, slams: bool) -> Kind:
        if slams and self.points >= SLAM_POINTS:
            return "slam"
        return "game" if self.points >= GAME_POINTS else "part-score"

    def strains(self, kind: Kind) -> list[Suit]:
        """Every strain, best first. At game, a safe notrump comes before eleven tricks in a minor."""
        before = [suit for suit in self.fits if suit <= HEARTS or kind != "game" or self.exposed]
        return [*before, NOTRUMP, *(suit for suit in self.by_merit() if suit not in before)]


def partnership(first: int, second: int) -> Partnership:
    return _together(Hand(first), Hand(second))


def _together(*hands: Hand) -> Partnership:
    both = sum(hand.cards for hand in hands)
    lengths = tuple(sum(_length(hand, suit) for hand in hands) for suit in SUITS)
    void = any(not _length(hand, suit) for hand in hands for suit in SUITS)
    wide_open = any(lengths[suit] < FIT and not any(stops(hand, suit) for hand in hands) for suit in SUITS)
    strengths = tuple(high_card_points(both & mask) for mask in SUIT_MASKS)
    return Partnership(high_card_points(both), lengths, strengths, void or wide_open)


def _length(hand: Hand, suit: Suit) -> int:
    return (hand.cards & SUIT_MASKS[suit]).bit_count() + hand.small[suit]


def stops(hand: Hand, suit: Suit) -> bool:
    """The ace, or an honour with a guard for each card above it: Kx, Qxx or Jxxx."""
    return any(
        hand.cards >> card_of(suit, rank) & 1 and _length(hand, suit) > ACE - rank
        for rank in range(JACK, ACE + 1)
    )


def side_holding(holdings: Holdings | None, side: Side) -> Partnership | None:
    """A side's two hands, if their shapes and points are known."""
    one, other = PARTNERSHIPS.sides[side]
    if not holdings or holdings.blank[one] or holdings.blank[other]:
        return None
    return _together(*(Hand(holdings.known[seat], holdings.small[seat]) for seat in (one, other)))
