"""The contracts that each player can make, and par, as the record states them or as the solver finds them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.model.cards import CLUBS, DIAMONDS, HEARTS, NOTRUMP, SPADES, Suit
from handrec.model.contracts import BOOK
from handrec.model.problems import Unreadable
from handrec.model.record import Tag
from handrec.model.seating import ALL_SEATS, EAST, NORTH, SOUTH, WEST, Seat, left_of
from handrec.model.spelling.words import parse_seat, parse_strain
from handrec.model.tables import read_table
from handrec.model.words import Message

_STRAINS = (CLUBS, DIAMONDS, HEARTS, SPADES, NOTRUMP)
Tricks = dict[tuple[Seat, Suit], int]


class Makeable(NamedTuple):
    strains: Sequence[Suit]
    rows: list[tuple[Seat, list[int | None]]]  # None is not known
    in_levels: bool  # a level, and 0 where nothing makes; or else the tricks themselves
    par: Message | None


def stated(outcome: Outcome, turn: int) -> Makeable | None:
    """From PBN's tags, which name the seats as they were before the table was turned."""
    details = outcome.deal.details()
    table, score = details.tag("OptimumResultTable"), details.tag("OptimumScore")
    tricks = {(left_of(seat, turn), strain): n for (seat, strain), n in _read(table).items()} if table else {}
    words = score.value.strip() if score else ""
    par = Message("paper.stated_par", words=_turned(words, turn)) if words.strip("?") else None
    return _makeable(outcome, tricks, par) if tricks or par else None


def solved(outcome: Outcome) -> Makeable | None:
    from handrec.analysis.board import board_analysis

    found = board_analysis(outcome)
    if not found:
        return None
    tricks = {(seat, strain): found.tricks[strain][seat] for seat in ALL_SEATS for strain in _STRAINS}
    return _makeable(outcome, tricks, Message("paper.par", par=found.par) if found.par else None)


def _makeable(outcome: Outcome, tricks: Tricks, par: Message | None) -> Makeable:
    in_levels = outcome.rules.game.names_levels

    def figure(taken: int | None) -> int | None:
        return max(0, taken - BOOK) if in_levels and taken is not None else taken

    seats = (NORTH, SOUTH, EAST, WEST) if tricks else ()
    rows = [(seat, [figure(tricks.get((seat, strain))) for strain in _STRAINS]) for seat in seats]
    return Makeable(_STRAINS, rows, in_levels, par)


def _read(table: Tag) -> Tricks:
    """A row that cannot be read leaves its cell empty."""
    tricks: Tricks = {}
    for row in read_table(table):
        result = row.get("Result") or ""
        try:
            place = parse_seat(row.get("Declarer") or ""), parse_strain(row.get("Denomination") or "")
        except Unreadable:
            continue
        if re.fullmatch(r"0?[0-9]|1[0-3]", result):
            tricks[place] = int(result)
    return tricks


def _turned(words: str, turn: int) -> str:
    def renamed(found: re.Match[str]) -> str:
        seats = sorted(left_of("NESW".index(letter), turn) for letter in found[0])
        return "".join("NESW"[seat] for seat in seats)

    return re.sub(r"\b(?:NS|EW|[NESW])\b", renamed, words)
