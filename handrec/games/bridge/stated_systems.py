"""From a record's `system:` lines to the systems themselves."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from handrec.engine.outcome import Outcome
from handrec.engine.seat_view import Heard, SeatView
from handrec.engine.systems import BiddingSystems, Distance
from handrec.games.bridge.bidding import (
    DEFAULT,
    KNOWN,
    AuctionReading,
    Shown,
    System,
    Systems,
    load_system,
    read_auction,
)
from handrec.games.bridge.opening import BridgeOpening
from handrec.games.bridge.system_page import SystemPage, page_of
from handrec.model.cards import SUIT_MASKS, Suit, high_card_points
from handrec.model.problems import RequestError
from handrec.model.record import StatedSystems
from handrec.model.seating import ALL_SEATS, Seat, side_of
from handrec.model.words import Message


def _load(name: str, stated: StatedSystems) -> System:
    return load_system(name, files=stated.folder is not None, folder=stated.folder, bounds=stated.bounds)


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


def _distance_from(shown: Shown) -> Distance:
    (fewest, most), suits = shown.points, tuple(zip(SUIT_MASKS, shown.lengths, strict=False))

    @lru_cache(2048)  # late in the play the same few hands recur
    def distance(hand: int) -> int:
        points = high_card_points(hand)
        far = fewest - points if points < fewest else points - most if points > most else 0
        for suit, (low, high) in suits:
            cards = (hand & suit).bit_count()
            far += low - cards if cards < low else cards - high if cards > high else 0
        return far + 1 if far else int(not shown.fits(hand))

    return distance


def _read(heard: tuple[Heard, ...], vul: int | None, stated: StatedSystems) -> AuctionReading | None:
    if not heard or (dealer := heard[0].seat) is None or not any(systems := known_systems(stated)):
        return None
    return read_auction([each.move for each in heard if each.move], dealer, vul, systems)


@lru_cache(16)  # it is the same for every card of a deal
def _shown(heard: tuple[Heard, ...], vul: int | None, stated: StatedSystems) -> Mapping[Seat, Distance]:
    if not (reading := _read(heard, vul, stated)):
        return {}
    return {seat: _distance_from(reading.shown(seat)) for seat in ALL_SEATS if reading.systems[side_of(seat)]}


def suits_bid(view: SeatView, seat: Seat | None) -> tuple[Suit, ...]:
    """Those that a player has bid naturally, by a stated system, in order."""
    reading = _read(view.heard, view.opening.vul, view.systems)
    return reading.shown(seat).suits if reading and seat is not None else ()


class BridgeSystems(BiddingSystems):
    default = DEFAULT

    def built_in(self) -> Mapping[str, str]:
        return {name: load_system(name).title for name in KNOWN}

    def meaning(self, view: SeatView, call: str) -> Message:
        assert view.dealer is not None
        calls = [*(each.move for each in view.heard if each.move), call]
        reading = read_auction(calls, view.dealer, view.opening.vul, systems_to_bid(view.systems, view.seat))
        meaning = reading.meanings[-1] if len(reading.calls) == len(calls) else None
        return meaning.said if meaning else Message("bridge/primers.unread")

    def fault(self, name: str, stated: StatedSystems) -> Message | None:
        try:
            _load(name, stated)
        except RequestError as fault:
            return fault.problems[0].said
        return None

    def shown(self, view: SeatView) -> Mapping[Seat, Distance]:
        return _shown(view.heard, view.opening.vul, view.systems)

    def page(self, name: str, stated: StatedSystems) -> SystemPage:
        return page_of(_load(name, stated))
