"""A position with every card face up, and what any solver of one can be asked."""

from typing import NamedTuple, Protocol

from handrec.engine.play import TrickPlay, legal_cards
from handrec.engine.steps import Position
from handrec.model.cards import Card
from handrec.model.pack import Pack
from handrec.model.seating import PARTNERSHIPS, Seat, Seating


class OpenTable(NamedTuple):
    hands: tuple[int, ...]
    seat: Seat  # to play
    trick: tuple[Card, ...]
    pack: Pack
    seating: Seating = PARTNERSHIPS
    unbroken: bool = False  # trumps may not be led yet

    @classmethod
    def at(cls, position: Position) -> "OpenTable":
        known = position.known
        return cls(known.holds, position.seat, position.trick, known.pack, known.seating, position.unbroken)

    @classmethod
    def of(cls, play: TrickPlay) -> "OpenTable":
        return cls(
            tuple(play.hands), play.turn, tuple(play.trick), play.pack, play.seating, bool(play.barred)
        )

    @property
    def tricks_left(self) -> int:
        """The one under way among them."""
        return self.hands[self.seat].bit_count()

    @property
    def legal(self) -> int:
        masks = self.pack.masks
        follow = masks[self.pack.suit[self.trick[0]]] if self.trick else 0
        return legal_cards(self.hands[self.seat], follow, masks[self.pack.trumps] if self.unbroken else 0)

    def after(self, card: Card) -> "OpenTable":
        """If the card ends a trick, the new table has no trick, and its seat is the winner."""
        pack, seating, trick = self.pack, self.seating, (*self.trick, card)
        hands = tuple(hand & ~(1 << card) for hand in self.hands)
        seat = seating.next_seat[self.seat]
        if len(trick) == seating.size:
            seat, trick = seating.left_of(seat, pack.winner(trick)), ()
        return OpenTable(hands, seat, trick, pack, seating, self.unbroken and pack.suit[card] != pack.trumps)


class Solver(Protocol):
    @property
    def reach(self) -> int:
        """The most tricks that may be left to play."""

    def values(self, table: OpenTable) -> dict[Card, int]:
        """For each legal card, the tricks that the player's side can take from this one on."""
