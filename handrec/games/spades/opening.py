"""What is settled before the first card of a deal of Spades."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from handrec.engine.results import Opening, Turn
from handrec.model.record import Figure
from handrec.model.seating import BySide, Seat, Seating, Side

Bids = Sequence[Figure | None]  # by seat


@dataclass(frozen=True, kw_only=True)
class SpadesOpening(Opening):
    bids: Bids = (None,) * 4
    speakers: tuple[Seat | None, ...] = ()  # who made each legal bid of the record; None for a side's
    contracts: BySide | None = None  # once everybody has bid
    blind: frozenset[Side] = frozenset()  # the sides whose contracts were bid unseen
    bids_itself: bool = False  # a first hand with no bids
    pass_due: Turn | None = None

    def is_nil(self, seat: Seat) -> bool:
        bid = self.bids[seat]
        return bid is not None and not bid.value

    def seen_from(self, seats: Collection[Seat], phase: str = "over") -> Self:
        seen, due = super().seen_from(seats, phase), self.pass_due
        return replace(seen, pass_due=due._replace(moves=())) if due and due.seat not in seats else seen

    def bid_of(self, seat: Seat) -> Figure | None:
        return self.bids[seat]

    def needed_by(self, side: Side) -> int | None:
        return self.contracts[side] if self.contracts else None

    def fields(self, seating: Seating) -> dict[str, Any]:
        bids = [bid and bid.value for bid in self.bids] if any(self.bids) else None
        return {"contract": seating.keyed_by_side(self.contracts), "bids": seating.keyed_by_seat(bids)}
