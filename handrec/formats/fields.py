"""The fields of a head and of a deal, as a reader gathers them one by one."""

from collections.abc import Sequence
from typing import TypedDict

from handrec.model.cards import Card, Hand, Suit
from handrec.model.contracts import Contract
from handrec.model.record import Figures, Given, Head, Listed, Revoke, StatedTricks, Tag
from handrec.model.seating import ALL_SEATS, Seat

FULL_TRICK = len(ALL_SEATS)


class GatheredHead(TypedDict, total=False):
    game: str | None
    title: str
    event: str
    site: str
    date: str
    players: tuple[str | None, ...]
    tags: tuple[Tag, ...]
    rules: str
    options: tuple[tuple[str, str], ...]
    start: Figures
    teams: tuple[str | None, ...]
    pairs: tuple[str | None, ...]
    system: tuple[str | None, ...]
    id: str | int
    meta: str | None


class GatheredDeal(TypedDict, total=False):
    dealer: Seat
    vul: int
    excerpt: bool
    ending: bool
    on_lead: Seat | None
    trumps: Suit
    hands: tuple[Hand | None, ...]
    bids: Figures
    passed: tuple[Given, ...]
    points: tuple[Figures, ...]
    auction: tuple[str, ...]
    first_caller: Seat | None
    contract: Contract
    declarer: Seat
    swapped: bool
    play: tuple[Card, ...]
    leaders: tuple[Seat | None, ...]
    trick_size: int
    flat: bool
    seats: tuple[Seat | None, ...]
    winners: tuple[Seat | None, ...]
    first_trick: int
    revokes: tuple[Revoke, ...]
    claim: int
    result: StatedTricks
    tricks: Figures
    listed: Listed
    adjust: Figures
    score: Figures
    total: Figures
    expect: str


class Context(TypedDict, total=False):
    """Where a deal stands in its file."""

    head: Head
    match: Head | None
    opens_record: bool
    opens_match: bool
    running: bool


def trick_size(longest: int, hands: Sequence[Hand | None]) -> int:
    """The cards in each of several tricks: as many as in the longest, if that leaves no hand out."""
    dealt = sum(hand is not None for hand in hands)
    return longest if longest >= max(2, dealt) else FULL_TRICK
