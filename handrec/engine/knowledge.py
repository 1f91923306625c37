"""What is known of the cards still held: to a reader of the record, or to one seat at the table."""

from collections.abc import Iterable
from typing import NamedTuple

from handrec.engine.holdings import Holdings
from handrec.engine.play import TrickPlay
from handrec.model.cards import Card, mask_of
from handrec.model.pack import Pack
from handrec.model.seating import ALL_SEATS, Seat, Seating


class Knowledge(NamedTuple):
    pack: Pack
    seating: Seating
    holds: tuple[int, ...]  # by seat, the cards that it surely holds
    may_hold: tuple[int, ...]  # and those too that it might

    def against(self, seat: Seat) -> int:
        """Every card that a seat's opponents hold or might hold."""
        return self._any_of(self.seating.opponents_of(seat))

    def side_holds(self, seat: Seat) -> int:
        """Every card that a seat and its partner surely hold."""
        return sum(self.holds[each] for each in self.seating.sides[self.seating.side_of(seat)])

    def is_master(self, seat: Seat, card: Card) -> bool:
        """Whether no opponent of this seat can beat the card in its suit."""
        return self.pack.is_master(card, self.against(seat))

    def equals(self, seat: Seat, card: Card, trick: Iterable[Card] = ()) -> int:
        """The cards in a hand that do the same work as this one, itself included."""
        own = self.holds[seat]
        return self.pack.equals(card, own, (self._any_of(self.seating.seats) | mask_of(trick)) & ~own)

    def _any_of(self, seats: Iterable[Seat]) -> int:
        cards = 0
        for seat in seats:
            cards |= self.may_hold[seat]
        return cards


def from_record(table: TrickPlay, holdings: Holdings) -> Knowledge:
    """What the record proves, with every hand in view as far as it is known."""
    holds = tuple(table.hands)
    may_hold = holds if holdings.whole else tuple(holds[seat] | holdings.hidden(seat) for seat in ALL_SEATS)
    return Knowledge(table.pack, table.seating, holds, may_hold)
