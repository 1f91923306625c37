"""The cards of a lesson, as its theme looks at them."""

from functools import cached_property
from typing import NamedTuple

from handrec.analysis.count import Kind, TrickSource, count_tricks
from handrec.analysis.one_suit import Combination, ranks_in
from handrec.lessons.textbook import Step
from handrec.model.cards import NOTRUMP, SUIT_MASKS, SUITS, Card, Suit, suit_of
from handrec.model.contracts import GAME_TARGETS
from handrec.model.seating import Seat, left_of, opposite, right_of
from handrec.model.words import Message

LONGEST = 6


def length(hand: int, suit: Suit) -> int:
    return (hand & SUIT_MASKS[suit]).bit_count()


def has_plain_shape(hand: int, shortest: int = 1) -> bool:
    for mask in SUIT_MASKS:  # noqa: SIM110 - the search spends its time here, and `all` is slower
        if not shortest <= (hand & mask).bit_count() <= LONGEST:
            return False
    return True


class DeclaringHands:
    """Declarer's and dummy's cards, in the game that the guidelines choose."""

    def __init__(self, hand: int, dummy: int, trumps: Suit) -> None:
        self.hand, self.dummy, self.trumps, self.target = hand, dummy, trumps, GAME_TARGETS[trumps]
        self.side_suits = [suit for suit in SUITS if suit != trumps]
        self.suits = [Combination(ranks_in(hand, suit), ranks_in(dummy, suit)) for suit in SUITS]
        self.sure = [cards.sure for cards in self.suits]
        self.short = self.target - sum(self.sure)

    def length(self, suit: Suit) -> int:
        return length(self.hand | self.dummy, suit)

    @cached_property
    def promoted(self) -> list[int]:
        return [len(cards.promoted) for cards in self.suits]

    @cached_property
    def _sources(self) -> tuple[TrickSource, ...]:
        return count_tricks(self.hand, self.dummy, self.trumps).sources

    def sources(self, kind: Kind) -> list[TrickSource]:
        """These are slow to find, so a theme asks for them last."""
        return [source for source in self._sources if source.kind == kind]

    def has_finesse(self, suit: Suit) -> bool:
        """This too is slow, unless the suit has no trick left to gain."""
        cards = self.suits[suit]
        return self.sure[suit] < len(cards.best) and any(cards.finesses())

    @property
    def has_solid_trumps(self) -> bool:
        return self.trumps == NOTRUMP or self.sure[self.trumps] == length(self.hand, self.trumps)


class Layout(NamedTuple):
    ours: DeclaringHands
    left: int  # the opening leader's hand
    right: int
    declarer: Seat

    @property
    def hands(self) -> list[int]:
        seat = self.declarer
        held = {seat: self.ours.hand, opposite(seat): self.ours.dummy}
        held |= {left_of(seat): self.left, right_of(seat): self.right}
        return [held[each] for each in sorted(held)]

    def split(self, suit: Suit) -> list[int]:
        """The defenders' lengths, the shorter first."""
        return sorted((length(self.left, suit), length(self.right, suit)))

    def extra(self, suit: Suit) -> int:
        """The tricks beyond the sure ones that a suit gives with no finesse or ruff, as it splits."""
        return self.ours.suits[suit].won(self.split(suit)[1]) - self.ours.sure[suit]

    def extra_outside(self, suit: Suit | None) -> int:
        return sum(self.extra(other) for other in SUITS if other != suit)

    def swapped(self, card: Card) -> "Layout":
        """With a defender's card exchanged for partner's lowest in that suit."""
        other = (self.right if self.left >> card & 1 else self.left) & SUIT_MASKS[suit_of(card)]
        both = 1 << card | other & -other
        return self._replace(left=self.left ^ both, right=self.right ^ both)

    @property
    def is_clean(self) -> bool:
        trumps = self.ours.trumps
        splits_well = trumps == NOTRUMP or self.split(trumps)[1] <= 3
        return splits_well and has_plain_shape(self.left) and has_plain_shape(self.right)


class Idea(NamedTuple):
    """How a deal is to be played, and how a pupil who misses the point would play it."""

    steps: tuple[Step, ...]
    mistake: tuple[Step, ...]
    question: Message
    why: Message  # a note on the key card
    mistake_name: Message | None  # None, with no steps, if the mistake is the next best contract
    answers: int  # the cards that carry the idea out; those that make the contract are right
    key: Step | None = None  # the first card that it offers is the key card; else declarer's first lead is
    only_way: bool = False  # no card but the answers may make the contract
    lead: Suit | None = None  # the suit that has to be led
