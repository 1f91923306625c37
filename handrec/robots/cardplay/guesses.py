"""A few guesses at the two hidden hands. Here the seats are a lie's holders, which count from declarer."""

from collections import Counter
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from handrec.analysis.layouts import chance_for, layouts
from handrec.analysis.suit_layout import HOLDERS, NEXT, PARTNER, SuitLayout
from handrec.engine.seat_view import SeatView
from handrec.model.cards import SUIT_MASKS, Card, Suit, cards_in, mask_of

_DECLARERS_GUESSES, _DEFENDERS_GUESSES = 10, 6  # the time that a deal may take is best spent on declarer
_HIGH_CARDS = 5  # in a suit; guesses that differ only in who has which of the rest are taken as one


class Guess(NamedTuple):
    """How one suit may lie."""

    lie: SuitLayout
    ruffers: str
    chance: float


class Guesses:
    def __init__(self, view: SeatView) -> None:
        assert view.opening.declarer is not None
        self.view = view
        self.seats = dict(zip(HOLDERS, view.seating.clockwise(view.opening.declarer), strict=True))
        self.holders = {seat: holder for holder, seat in self.seats.items()}
        self.me = self.holders[view.seat]
        self.left, self.partner, self.right = NEXT[self.me], PARTNER[self.me], PARTNER[NEXT[self.me]]
        self.number = _DECLARERS_GUESSES if view.sees_partner else _DEFENDERS_GUESSES
        self._cards: dict[Suit, list[Card]] = {}
        self._lengths: dict[tuple[str, Suit], float] = {}
        self._lies: dict[Suit, list[Guess]] = {}

    @cached_property
    def hands(self) -> dict[str, tuple[int, ...]]:
        """Each player's hand in each guess."""
        by_seat = list(
            zip(*islice(layouts(self.view, chance_for(self.view), tries=1), self.number), strict=True)
        )
        return {holder: by_seat[seat] for holder, seat in self.seats.items()}

    def length(self, holder: str, suit: Suit) -> float:
        """On average."""
        if (holder, suit) not in self._lengths:
            mask, seat = self.view.pack.masks[suit], self.seats[holder]
            hands = (self.view.known.holds[seat],) if seat in self.view.in_view else self.hands[holder]
            self._lengths[holder, suit] = sum([(hand & mask).bit_count() for hand in hands]) / len(hands)
        return self._lengths[holder, suit]

    def ruffs_after(self, holder: str, suit: Suit, rounds: int) -> float:
        """The chance that a player has a trump, and just so many cards of a side suit."""
        mask, trumps = SUIT_MASKS[suit], self.view.pack.masks[self.view.trumps]
        return (
            len(
                [hand for hand in self.hands[holder] if (hand & mask).bit_count() == rounds and hand & trumps]
            )
            / self.number
        )

    def cards(self, suit: Suit) -> list[Card]:
        """Those that are held or on the table, in the order of a lie."""
        if suit not in self._cards:
            live = self.view.unseen | sum(self.view.known.holds) | mask_of(self.view.trick)
            self._cards[suit] = cards_in(live & SUIT_MASKS[suit])
        return self._cards[suit]

    def lies(self, suit: Suit) -> list[Guess]:
        if suit not in self._lies:
            self._lies[suit] = self._guess_lies(suit)
        return self._lies[suit]

    def _guess_lies(self, suit: Suit) -> list[Guess]:
        view, cards, mask = self.view, self.cards(suit), SUIT_MASKS[suit]
        one, other = (holder for holder, seat in self.seats.items() if seat not in view.in_view)
        seen = dict(zip(reversed(view.trick), (self.right, self.partner, self.left), strict=False))
        for seat in view.in_view:
            seen |= {card: self.holders[seat] for card in cards if view.known.holds[seat] >> card & 1}
        high = sum([1 << card for card in cards[:_HIGH_CARDS]])
        small = [1 << card for card in cards[_HIGH_CARDS:] if card not in seen]
        low = mask & ~high
        kinds = [(hand & high, (hand & low).bit_count()) for hand in self.hands[one]]
        found, counted = [], Counter(zip(kinds, self._ruffers(suit), strict=True))
        for ((his_high, his_small), ruffers), times in counted.items():
            his = his_high + sum(small[:his_small])
            lie = "".join([seen.get(card) or (one if his >> card & 1 else other) for card in cards])
            found.append(Guess(lie, ruffers, times / self.number))
        return found

    def _ruffers(self, suit: Suit) -> list[str]:
        """In each guess."""
        found, mask, trumps = [""] * self.number, SUIT_MASKS[suit], self.view.pack.masks[self.view.trumps]
        for holder, hands in self.hands.items() if trumps & ~mask else ():
            for at, hand in enumerate(hands):
                if not hand & mask and hand & trumps:
                    found[at] += holder
        return found
