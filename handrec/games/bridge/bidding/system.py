"""A bidding system: its rows, in the order in which they are tried."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handrec.games.bridge.bidding.patterns import AuctionPattern, CallPattern, Letters, Made
from handrec.games.bridge.bidding.terms import RowTerm
from handrec.model.cards import Suit

SIGNOFF, INVITE, TAKEOUT, ROUND, GAME = FORCES = ("signoff", "invite", "takeout", "round", "game")
PREEMPTS = frozenset(
    {"preempt", "weak-two", "jump-overcall"}
)  # the ids of bids that may be meant to obstruct


class SystemRow(NamedTuple):
    id: str
    section: str
    after: tuple[AuctionPattern, ...]  # any of these
    call: CallPattern
    shows: tuple[tuple[RowTerm, ...], ...]  # any of these
    says: str
    force: str | None
    artificial: bool
    alert: bool
    priority: int
    seats: frozenset[int]  # 1 is the dealer
    vulnerable: bool | None
    passed: bool | None
    ranks: tuple[tuple[Suit | str, Suit | str], ...]  # in each pair, the first suit is the lower
    higher_first: bool
    card: bool
    layer: int  # how many files its own builds on
    file: str
    line: int


class System:
    """Built by `load_system`."""

    def __init__(
        self, name: str, title: str, about: str, rows: Sequence[SystemRow], sections: Sequence[str]
    ) -> None:
        self.name, self.title, self.about, self.rows = name, title, about, tuple(rows)
        self.sections = tuple(sections)  # their titles, in order
        self.ranked = sorted(rows, key=lambda row: -row.priority)
        self._places: dict[AuctionPattern, list[int]] = {}
        for place, row in enumerate(self.ranked):
            for pattern in row.after:
                self._places.setdefault(pattern, []).append(place)
        self.answered = frozenset(name for pattern in self._places for name in pattern.names)

    def __repr__(self) -> str:
        return f"System({self.name!r})"

    def rows_after(self, made: Sequence[Made]) -> Iterator[tuple[SystemRow, Letters]]:
        """The rows for an auction, best first, each with the suits that its letters stand for."""
        found: dict[int, Letters] = {}
        for pattern, places in self._places.items():
            if (letters := pattern.match(made)) is not None:
                found = dict.fromkeys(places, letters) | found
        return ((self.ranked[place], found[place]) for place in sorted(found))
