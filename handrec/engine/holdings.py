"""The hands of a deal, of which any part may be unknown."""

from collections.abc import Iterable, Sequence
from copy import copy

from handrec.engine.results import Passed
from handrec.model.cards import (
    NO_SMALL,
    SMALL_MASKS,
    SUITS,
    Card,
    Hand,
    Suit,
    cards_in,
    high_card_points,
    suit_of,
)
from handrec.model.pack import Pack
from handrec.model.seating import ALL_SEATS, Seat, Seating

_ALL_SMALL = sum(SMALL_MASKS)


class Holdings:
    """For each seat: the known cards, the x's in each suit, and how many cards are wholly unknown."""

    __slots__ = ("all_dealt", "blank", "free", "known", "seating", "size", "small", "whole")

    def __init__(self, hands: Sequence[Hand | None], in_use: int, size: int, seating: Seating) -> None:
        self.size, self.seating = size, seating
        self.all_dealt = in_use.bit_count() == size * seating.size  # in an ending, most of the pack is gone
        self.known = known = [hand.cards if hand else 0 for hand in hands]
        self.free = in_use & ~(known[0] | known[1] | known[2] | known[3])  # the cards not yet placed
        self.small: list[tuple[int, ...]] = [NO_SMALL] * 4
        self.whole, self.blank = True, [0] * 4
        if self.free:
            self.small = [hand.small if hand else NO_SMALL for hand in hands]
            self.blank = [size if seat in seating.seats and not hands[seat] else 0 for seat in ALL_SEATS]
            self.deduce()

    def is_known(self, seat: Seat) -> bool:
        return self.known[seat].bit_count() == self.size

    def hand(self, seat: Seat) -> Hand | None:
        return None if self.blank[seat] else Hand(self.known[seat], self.small[seat])

    def points(self, seat: Seat) -> int | None:
        """A hand's high-card points, which no x can change."""
        if self.blank[seat] and high_card_points(self.free):
            return None
        return high_card_points(self.known[seat])

    def holder(self, card: Card) -> Seat | None:
        return next((seat for seat in ALL_SEATS if self.known[seat] >> card & 1), None)

    def hidden(self, seat: Seat) -> int:
        """The cards not yet placed that this seat might hold."""
        if self.blank[seat]:
            return self.free
        return self.free & sum(SMALL_MASKS[suit] for suit in SUITS if self.small[seat][suit])

    def spare_small(self, suit: Suit) -> int:
        """How many unplaced small cards of a suit are not needed for an x."""
        return (self.free & SMALL_MASKS[suit]).bit_count() - sum(small[suit] for small in self.small)

    def after_passing(self, passes: Iterable[Passed], mixed: Iterable[Seat] = ()) -> "Holdings":
        """The hands that are played. Each card must be known to be its giver's when it is passed.

        Of the `mixed` hands, nothing is known until the play shows it.
        """
        after = copy(self)
        after.known, after.small, after.blank = self.known.copy(), self.small.copy(), self.blank.copy()
        for giver, receiver, cards in passes:
            after.known[giver] &= ~cards
            after.known[receiver] |= cards
        for seat in mixed:
            after.free |= after.known[seat]
            after.known[seat], after.small[seat], after.blank[seat], after.whole = (
                0,
                NO_SMALL,
                self.size,
                False,
            )
        return after

    def learn_from(self, played: "Holdings", seats: Iterable[Seat]) -> None:
        """Take over what the play has shown of these hands, which were played after a pass."""
        for seat in seats:
            for card in cards_in(played.known[seat] & self.free):
                self.learn(seat, card)
        self.deduce()

    def learn(self, seat: Seat, card: Card) -> bool:
        """Take it that this seat was dealt this card, if it can have been."""
        bit, suit = 1 << card, suit_of(card)
        if not self.free & bit:
            return bool(self.known[seat] & bit)
        if bit & _ALL_SMALL and self.small[seat][suit]:
            self._set_small(seat, suit, self.small[seat][suit] - 1)
        elif self.blank[seat] and (not bit & _ALL_SMALL or self.spare_small(suit) > 0):
            self.blank[seat] -= 1
        else:
            return False
        self._give(seat, bit)
        return True

    def deduce(self) -> None:
        """Place each card that has only one place left to go."""
        if self.all_dealt and all(self.spare_small(suit) >= 0 for suit in SUITS):
            lacking = [seat for seat in ALL_SEATS if self.blank[seat]]
            if len(lacking) == 1:
                self.small[lacking[0]] = tuple(map(self.spare_small, SUITS))
                self._give(lacking[0], self.free & ~_ALL_SMALL)
                self.blank[lacking[0]] = 0
            for suit in SUITS:
                holders = [seat for seat in ALL_SEATS if self.small[seat][suit]]
                if len(holders) == 1 and not self.spare_small(suit):
                    self._give(holders[0], self.free & SMALL_MASKS[suit])
                    self._set_small(holders[0], suit, 0)
        self.whole = all(map(self.is_known, self.seating.seats))

    def _give(self, seat: Seat, cards: int) -> None:
        self.known[seat] |= cards
        self.free &= ~cards

    def _set_small(self, seat: Seat, suit: Suit, count: int) -> None:
        self.small[seat] = tuple(count if each == suit else old for each, old in enumerate(self.small[seat]))


class Voids:
    """The suits in which hidden cards cannot be, because their holder has shown out."""

    def __init__(self, holdings: Holdings, pack: Pack) -> None:
        self.holdings, self.pack = holdings, pack
        self.lacks = [0] * 4  # for each seat, a bit for each suit

    def show_out(self, seat: Seat, suits: Sequence[Suit]) -> bool:
        """Note that a seat has no hidden card in these suits, unless it must have."""
        holdings = self.holdings
        if any(holdings.small[seat][suit] for suit in suits):
            return False
        self.lacks[seat] |= sum(1 << suit for suit in suits)
        if not holdings.all_dealt:
            return True
        loose = [
            (holdings.free & self.pack.masks[suit]).bit_count() - sum(small[suit] for small in holdings.small)
            for suit in SUITS
        ]
        # Hall's condition: every set of suits needs room enough in the hands that may hold them.
        return all(
            sum(loose[suit] for suit in SUITS if some >> suit & 1)
            <= sum(room for room, lacks in zip(holdings.blank, self.lacks, strict=True) if some & ~lacks)
            for some in range(1, 16)
        )
