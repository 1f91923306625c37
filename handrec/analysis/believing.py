"""Keeping guesses at the hidden hands to what their players' calls have shown."""

from collections.abc import Iterator, Mapping
from itertools import islice
from random import Random

from handrec.engine.seat_view import SeatView
from handrec.engine.systems import Distance
from handrec.model.cards import cards_in, mask_of
from handrec.model.seating import Seat

_STEPS = 150  # exchanges of two cards, in search of one layout that fits

Layout = list[int]


class Believer:
    """Calls that no layout is found to fit are taken for untrue, and say nothing of that player's hand."""

    def __init__(self, view: SeatView, shown: Mapping[Seat, Distance], random: Random) -> None:
        self.view, self.random = view, random
        self.hidden = [seat for seat in view.seating.seats if seat not in view.in_view]
        self.told = [
            (seat, mask_of(view.played_by(seat)), shown[seat]) for seat in self.hidden if seat in shown
        ]

    def layouts(self, fresh: Iterator[Layout], tries: int) -> Iterator[Layout]:
        """Each is the first of so many fresh ones to fit, or else the last with some cards exchanged."""
        hands = self._nearest(min(islice(fresh, 3), key=self._distance))
        self.told = [(seat, gone, far) for seat, gone, far in self.told if not far(hands[seat] | gone)]
        while True:
            found = next((each for each in islice(fresh, tries) if self._fits(each)), None)
            hands = found or self._stirred(hands, tries)
            yield hands

    def _fits(self, hands: Layout) -> bool:
        return not self._distance(hands)

    def _distance(self, hands: Layout) -> int:
        return sum([far(hands[seat] | gone) for seat, gone, far in self.told])

    def _nearest(self, hands: Layout) -> Layout:
        distance = self._distance(hands)
        for _ in range(_STEPS):
            if not distance:
                break
            other = self._exchanged(hands)
            if (nearer := self._distance(other)) <= distance:
                hands, distance = other, nearer
        return hands

    def _stirred(self, hands: Layout, tries: int) -> Layout:
        for _ in range(tries + 1):
            if self._fits(other := self._exchanged(hands)):
                hands = other
        return hands

    def _exchanged(self, hands: Layout) -> Layout:
        """Two players swap a card, but never into a suit in which one has shown out."""
        one, other = self.hidden if len(self.hidden) == 2 else self.random.sample(self.hidden, 2)
        may_hold, draw = self.view.known.may_hold, self.random.random
        his, theirs = cards_in(hands[one] & may_hold[other]), cards_in(hands[other] & may_hold[one])
        if not his or not theirs:
            return hands
        both, hands = 1 << his[int(draw() * len(his))] | 1 << theirs[int(draw() * len(theirs))], hands.copy()
        hands[one] ^= both
        hands[other] ^= both
        return hands
