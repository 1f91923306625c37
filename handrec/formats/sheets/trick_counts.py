"""How a column counts tricks. A bare 2 may be two tricks, two over the contract, or two over the book."""

from collections.abc import Sequence
from typing import Literal

from handrec.formats.sheets.rows import as_typed
from handrec.model.contracts import BOOK, TRICKS, Contract
from handrec.model.problems import Unreadable
from handrec.model.record import StatedTricks
from handrec.model.spelling.contracts import parse_result
from handrec.model.spelling.words import parse_number

Way = Literal["all", "contract", "book"]  # what a number is counted from: nothing, the contract, or six
_WAYS: tuple[Way, ...] = ("all", "contract", "book")


def _needed(contract: Contract) -> int:
    """The least that a contract may need. In Minibridge the rules say how many it does."""
    return BOOK + max(1, contract.level)


def _fits(way: Way, number: int, contract: Contract, *, made: bool = False) -> bool:
    if way == "all":
        return (_needed(contract) if made else 0) <= number <= TRICKS
    if way == "contract":
        return _needed(contract) + number <= TRICKS
    return 0 < contract.level <= number <= TRICKS - BOOK


def _bare(cell: str) -> int | None:
    return int(cell) if cell.isascii() and cell.isdecimal() and len(cell) < 3 else None


def _relative(cell: str) -> int | None:
    try:
        result = parse_result(cell[:40])
    except Unreadable:
        return None
    return result.value if result.relative else None


def ways_of(holds: str, column: Sequence[tuple[str, Contract]]) -> list[Way]:
    """The ways of counting that fit every cell of a column. None fits a column that mixes them."""
    cells = [(as_typed(cell), contract) for cell, contract in column if cell and contract.played]
    bare = [(number, contract) for cell, contract in cells if (number := _bare(cell)) is not None]
    signed = [value for cell, _ in cells if (value := _relative(cell)) is not None]
    all_low = len(bare) > 1 and all(number < 3 for number, _ in bare)
    if holds == "tricks" and not signed and not all_low:
        return ["all"]
    # Where failures are written as such, a bare number is a contract that was made.
    made = holds == "made" or any(value <= 0 for value in signed)
    ways = [way for way in _WAYS if all(_fits(way, *each, made=made) for each in bare)]
    if holds == "tricks" and ways == ["book"]:  # the heading says one thing, and the cells another
        return ["all", "book"]
    if holds == "made" and "book" in ways:
        return [way for way in ways if way != "contract"]
    if "contract" in ways and any(value >= 0 for value in signed):
        return [way for way in ways if way != "book"]
    return ways


def readings(cell: str, contract: Contract | None, ways: Sequence[Way]) -> dict[Way, StatedTricks]:
    """More than one, for a number that its column does not explain."""
    number = _bare(cell)
    if number is None or not contract or not contract.played:
        return {"all": parse_result(cell)}
    fitting = ways or [way for way in _WAYS if _fits(way, number, contract)] or ["all"]
    return {way: StatedTricks(number + BOOK * (way == "book"), relative=way == "contract") for way in fitting}


def from_contract(cell: str, *, down: bool) -> StatedTricks:
    """A cell under `down`, or under `overtricks`."""
    if cell == "=":
        return StatedTricks(0, relative=True)
    number = parse_number(cell)
    return StatedTricks(-abs(number) if down else number, relative=True)


def failed(result: StatedTricks, contract: Contract | None) -> bool:
    return result.value < (_needed(contract) if contract and not result.relative else 0)


def agree(one: StatedTricks, other: StatedTricks, contract: Contract | None, side: int | None) -> bool:
    """`side` is declarer's."""

    def tricks(result: StatedTricks) -> tuple[int, bool]:
        if result.relative and contract and contract.level:
            return _needed(contract) + result.value, False
        theirs = result.side is not None and result.side != (side or 0)
        return TRICKS - result.value if theirs else result.value, result.relative

    return tricks(one) == tricks(other)
