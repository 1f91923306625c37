"""The DDS library that endplay ships, called directly: importing endplay would import matplotlib too.

The structures are those of DDS's `dll.h`. It numbers seats and strains as we do, and ranks from 2 to 14.
"""

import ctypes
import os
import struct
import sys
import threading
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from handrec.model.cards import Card, Suit, card_of, rank_of, suit_of
from handrec.model.problems import RequestError
from handrec.model.seating import Seat
from handrec.model.words import Message

_FILE = {"win32": "dds.dll", "darwin": "libdds.dylib"}.get(sys.platform, "libdds.so")
_NO_FAULT = 1
_ALWAYS_SEARCH = 1  # or a forced card comes back without its tricks
MOST = -1  # as a target: as many tricks as can be taken

# DDS keeps its search in globals, and ctypes lets other threads run during a call.
_turn = threading.Lock()
if sys.platform != "win32":
    # A child must not inherit half a search, nor a lock that no thread of its own will release.
    os.register_at_fork(before=_turn.acquire, after_in_parent=_turn.release, after_in_child=_turn.release)


class Wanted(IntEnum):
    """Which cards a search returns."""

    ONE_THAT_REACHES = 1
    ALL_THAT_REACH = 2
    EVERY_CARD = 3


class _Hands(ctypes.Structure):
    _fields_ = (("by_seat_and_suit", ctypes.c_uint * 16),)


class _Position(ctypes.Structure):
    _fields_ = (
        ("trumps", ctypes.c_int),
        ("leader", ctypes.c_int),
        ("trick_suits", ctypes.c_int * 3),
        ("trick_ranks", ctypes.c_int * 3),
        ("hands", _Hands),
    )


class _Solutions(ctypes.Structure):
    _fields_ = (
        ("nodes", ctypes.c_int),
        ("count", ctypes.c_int),
        ("suits", ctypes.c_int * 13),
        ("ranks", ctypes.c_int * 13),
        ("lower_equals", ctypes.c_int * 13),
        ("tricks", ctypes.c_int * 13),
    )


_pack_position = struct.Struct("8i16I").pack  # quicker than setting each field


def folder() -> Path | None:
    """Where the library is, if endplay is installed."""
    spec = find_spec("endplay")
    return Path(spec.origin).with_name("_dds") if spec and spec.origin else None


@cache
def _library() -> ctypes.CDLL:
    path = str(Path(folder() or "", _FILE))
    try:
        if sys.platform == "win32":
            library = ctypes.WinDLL(path)
        else:
            library = ctypes.CDLL(path)
    except OSError as fault:
        raise RequestError(Message("errors/robots.solver_broken", reason=str(fault)), "unsupported") from None
    library.SetMaxThreads(0)  # sets aside its memory, for as many threads as it sees fit
    return library


def _check(status: int) -> None:
    if status != _NO_FAULT:
        reason = ctypes.create_string_buffer(80)
        _library().ErrorMessage(status, reason)
        raise RuntimeError(f"DDS: {reason.value.decode()}")


def _holdings(hands: Sequence[int]) -> list[int]:
    return [(hand >> shift & 0x1FFF) << 2 for hand in hands for shift in (0, 13, 26, 39)]


def solve(
    hands: Sequence[int], seat: Seat, trick: Sequence[Card], trumps: Suit, wanted: Wanted, target: int = MOST
) -> dict[Card, int]:
    """Cards that `seat` may play to `trick`, each with its side's tricks from this one on."""
    suits, ranks = [0, 0, 0], [0, 0, 0]
    for place, card in enumerate(trick):
        suits[place], ranks[place] = suit_of(card), rank_of(card) + 2
    packed = _pack_position(trumps, (seat - len(trick)) % 4, *suits, *ranks, *_holdings(hands))
    position, found = _Position.from_buffer_copy(packed), _Solutions()
    with _turn:
        _check(_library().SolveBoard(position, target, wanted, _ALWAYS_SEARCH, ctypes.byref(found), 0))
    values = {}
    for suit, rank, equals, tricks in zip(
        found.suits[: found.count], found.ranks[:], found.lower_equals[:], found.tricks[:], strict=False
    ):
        holding = equals | 1 << rank if tricks >= 0 else 0
        while holding:
            lowest = holding & -holding
            values[card_of(suit, lowest.bit_length()) - 3] = tricks
            holding ^= lowest
    return values


def trick_table(hands: Sequence[int]) -> list[list[int]]:
    """Declarer's tricks, by strain and then by seat."""
    table = (ctypes.c_int * 4 * 5)()
    with _turn:
        _check(_library().CalcDDtable(_Hands(tuple(_holdings(hands))), table))
    return [row[:] for row in table]
