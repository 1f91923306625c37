"""What suit a card counts as, which card wins a trick, and which cards are masters or equals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from handrec.model.cards import NOTRUMP, SPADES, Card, Suit, cards_in, mask_of


@dataclass(frozen=True, eq=False, slots=True)
class Pack:
    """The order of the cards in one deal."""

    trumps: Suit
    suit: tuple[Suit, ...]  # by card
    rank: tuple[int, ...]  # by card
    masks: tuple[int, ...]  # by suit; notrump has an empty one
    power: tuple[tuple[int, ...], ...]  # by the suit led, then by card; the greatest wins
    above: tuple[int, ...]  # by card, those that beat it in its suit
    # By the card led: its suit, that suit's mask and powers, and its own power.
    leads: tuple[tuple[Suit, int, tuple[int, ...], int], ...]

    def winner(self, trick: Sequence[Card]) -> int:
        """The position of the card that is winning the trick."""
        return trick.index(max(trick, key=self.power[self.suit[trick[0]]].__getitem__))

    def is_master(self, card: Card, rivals: int) -> bool:
        """Whether none of these cards beats it in its suit."""
        return not self.above[card] & rivals

    def masters(self, cards: int, rivals: int) -> int:
        return mask_of(card for card in cards_in(cards) if self.is_master(card, rivals))

    def are_equals(self, card: Card, other: Card, rivals: int) -> bool:
        """Whether two cards do the same work: they are of one suit, and the same rivals beat them."""
        return self.suit[card] == self.suit[other] and not (self.above[card] ^ self.above[other]) & rivals

    def equals(self, card: Card, cards: int, rivals: int) -> int:
        """Those of `cards` that do the same work as this one."""
        in_suit = cards_in(cards & self.masks[self.suit[card]])
        return mask_of(each for each in in_suit if self.are_equals(card, each, rivals))


@lru_cache(maxsize=64)
def pack_for(trumps: Suit, top_trumps: tuple[Card, ...] = ()) -> Pack:
    """The pack with these trumps. `top_trumps` count as spades above the ace, highest first."""
    suit = [card // 13 for card in range(52)] + [SPADES, SPADES]
    rank = [card % 13 for card in range(52)] + [0, 0]  # a joker has a rank only as a top trump
    for height, card in enumerate(reversed(top_trumps)):
        suit[card], rank[card] = SPADES, 13 + height
    masks = [mask_of(card for card in range(54) if suit[card] == each) for each in range(NOTRUMP + 1)]
    power = [
        tuple(r + 100 if s == trumps else r + 1 if s == led else 0 for s, r in zip(suit, rank, strict=True))
        for led in range(4)
    ]
    above = [mask_of(c for c in cards_in(masks[suit[card]]) if rank[c] > rank[card]) for card in range(54)]
    leads = [(led, masks[led], power[led], power[led][card]) for card, led in enumerate(suit)]
    return Pack(trumps, tuple(suit), tuple(rank), tuple(masks), tuple(power), tuple(above), tuple(leads))
