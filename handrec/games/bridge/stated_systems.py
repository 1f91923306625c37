"""From a record's `system:` lines to the systems themselves."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from handrec.engine.outcome import Outcome
from handrec.engine.seat_view import Heard, SeatView
from handrec.engine.systems import BiddingSystems, ShownHand
from handrec.games.bridge.bidding import (
    DEFAULT,
    AuctionReading,
    Shown,
    System,
    Systems,
    load_system,
    read_auction,
)
from handrec.games.bridge.opening import BridgeOpening
from handrec.games.bridge.system_page import SystemPage, page_of
from handrec.model.cards import SUIT_MASKS, SUITS, high_card_points
from handrec.model.problems import RequestError
from handrec.model.record import StatedSystems
from handrec.model.seating import ALL_SEATS, Seat, side_of
from handrec.model.words import Message


def _load(name: str, stated: StatedSystems) -> System:
    return load_system(name, files=stated.folder is not None, folder=stated.folder)


def _known(name: str | None, stated: StatedSystems) -> System | None:
    with suppress(RequestError):
        return _load(name, stated) if name else None
    return None


def known_systems(stated: StatedSystems) -> Systems:
    """A system that cannot be loaded explains nothing."""
    ours, theirs = (_known(name, stated) for name in stated.names)
    return ours, theirs


def systems_to_bid(stated: StatedSystems, seat: Seat) -> Systems:
    """Raises RequestError if the seat's own system cannot be loaded, unless another program named it."""
    systems, side = [each or load_system(DEFAULT) for each in known_systems(stated)], side_of(seat)
    if (name := stated.names[side]) and not stated.foreign:
        systems[side] = _load(name, stated)
    return systems[0], systems[1]


def reading_of(outcome: Outcome) -> AuctionReading | None:
    """None unless there are calls, and a system to read them by."""
    assert isinstance(outcome.opening, BridgeOpening)
    calls = outcome.deal.auction[: outcome.opening.calls]
    if outcome.dealer is None or not calls or not any(systems := known_systems(outcome.deal.systems)):
        return None
    return read_auction(calls, outcome.dealer, outcome.opening.vul, systems)


class _ShownHand:
    def __init__(self, shown: Shown) -> None:
        self.shown = shown

    def fits(self, hand: int) -> bool:
        return self.shown.fits(hand)

    def distance(self, hand: int) -> int:
        if self.fits(hand):
            return 0
        counts = (high_card_points(hand), *[(hand & suit).bit_count() for suit in SUIT_MASKS[: len(SUITS)]])
        spans = zip(counts, (self.shown.points, *self.shown.lengths), strict=True)
        return 1 + sum([max(low - count, count - high, 0) for count, (low, high) in spans])


@lru_cache(16)  # it is the same for every card of a deal
def _shown(heard: tuple[Heard, ...], vul: int | None, stated: StatedSystems) -> Mapping[Seat, ShownHand]:
    dealer, systems = heard[0].seat, known_systems(stated)
    if dealer is None or not any(systems):
        return {}
    reading = read_auction([each.move for each in heard if each.move], dealer, vul, systems)
    return {seat: _ShownHand(reading.shown(seat)) for seat in ALL_SEATS if systems[side_of(seat)]}


class BridgeSystems(BiddingSystems):
    default = DEFAULT

    def fault(self, name: str, stated: StatedSystems) -> Message | None:
        try:
            _load(name, stated)
        except RequestError as fault:
            return fault.problems[0].said
        return None

    def shown(self, view: SeatView) -> Mapping[Seat, ShownHand]:
        return _shown(view.heard, view.opening.vul, view.systems) if view.heard else {}

    def page(self, name: str, stated: StatedSystems) -> SystemPage:
        return page_of(_load(name, stated))
