"""Find the hands: each is a stack of four rows, from spades down to clubs, or one row with all four suits."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise, product
from typing import NamedTuple

from handrec.formats.diagram.page import Page, Place
from handrec.model.cards import RANKS, SUITS, Hand
from handrec.model.spelling.hands import parse_hand

MOST_HANDS = 4
_MOST_MARKS = 16  # of one suit, in a row that can be part of a diagram
_REACH = 7  # how far a row of a hand may have slipped sideways
_RANKS = r"(?:10|[AKQJT2-9x])++(?![a-z0-9])(?! ?(?:hcp|pts|points)\b)"
_VOID = r"(?:void|none|[-–—−]++)(?![a-z])"
_WORDS = ("spades?", "hearts?", "diamonds?", "clubs?")
_SYMBOL_MARKS = [rf"(?<!(?<![^\s(])[1-7]){symbol}" for symbol in "♠♥♦♣"]  # not in a bid, such as 4♠
_LETTER_MARKS = [
    rf"(?<![\w'’])(?:{word}|[!\[]?{word[0]}\]?)(?![b-il-pr-suvwyz]|(?<=[a-z]{{2}})\w)" for word in _WORDS
]
_PARTED = r", ?|[-–/]"  # as in A-Q-10
_BARE = re.compile(rf"{_RANKS}(?:(?: |{_PARTED}){_RANKS})*|{_VOID}", re.IGNORECASE)
_MAY_BE_NO_HOLDING = re.compile(rf"[1-3]?\d|x+|{_VOID}", re.IGNORECASE)  # a point count, a double, a rule


class Cell(NamedTuple):
    place: Place
    ranks: str
    below: Place | None = None  # its ranks, if they stand under their symbol


class Stack(NamedTuple):
    row: int  # of its spades
    cells: tuple[Cell | None, ...]  # by suit; a void may be nothing at all

    @property
    def places(self) -> list[Place]:
        return [cell.place for cell in self.cells if cell]

    @property
    def is_one_row(self) -> bool:
        return len(self.places) > 1 and self.places[0].row == self.places[-1].row

    @property
    def column(self) -> int:
        return sorted(place.start for place in self.places)[0 if self.is_one_row else len(self.places) // 2]

    @property
    def hand(self) -> Hand:
        return _hand(".".join(cell.ranks if cell else "" for cell in self.cells))


Reading = tuple[Stack, ...]
_hand = lru_cache(maxsize=1024)(parse_hand)


def _ranks(text: str) -> str:
    if re.fullmatch(_VOID, text, re.IGNORECASE):
        return ""
    return re.sub(r"\W", "", text.upper().replace("10", "T"))


def fits_the_pack(reading: Reading) -> bool:
    hands = [stack.hand for stack in reading]
    held = [hand.cards for hand in hands]
    different = not any(hand.twice for hand in hands) and sum(held).bit_count() == sum(
        map(int.bit_count, held)
    )
    return different and len({hand.size for hand in hands}) == 1 and 0 < hands[0].size <= len(RANKS)


def readings(page: Page) -> list[Reading]:
    """Every way to find hands on the page, the plainest first."""
    for marks in (_SYMBOL_MARKS, _LETTER_MARKS):
        if found := [each for gap in (" ", " {1,3}") if (each := _marked(page, marks, gap))]:
            return found
    return [each for reading in _Unmarked(page).readings() for each in _parted(reading)]


# Suits that are named, by a symbol or a letter


def _marked(page: Page, marks: Sequence[str], gap: str) -> Reading:
    ranks = rf"{_RANKS}(?:(?:{gap}|{_PARTED}){_RANKS})*"
    holding = rf"(?:[:.=]|[-–—](?= ?(?:{_RANKS}|{_VOID})))?(?: {{0,3}}({ranks}|{_VOID}))?"
    patterns = [re.compile(mark + holding, re.IGNORECASE) for mark in marks]
    rows = [[_marked_cells(page, row, pattern) for pattern in patterns] for row in page.filled_rows()]
    in_rows = [_in_one_row(row) for row in rows]
    others = [row for row, found in zip(rows, in_rows, strict=True) if any(row) and not found]
    stacked = [stack for stack in _stacked(others) if any(cell and cell.ranks for cell in stack.cells)]
    # Beside a diagram, a hand in one row is a quotation in the prose.
    return tuple(stacked or (stack for found in in_rows for stack in found))


def _in_one_row(by_suit: list[list[Cell]]) -> list[Stack]:
    def follow_on(cells: tuple[Cell, ...]) -> bool:
        return all(0 <= after.place.start - cell.place.end <= _REACH for cell, after in pairwise(cells))

    hands = [cells for cells in zip(*by_suit, strict=False) if follow_on(cells)]
    return [Stack(cells[0].place.row, cells) for cells in hands if any(cell.ranks for cell in cells)]


def _stacked(rows: list[list[list[Cell]]]) -> Iterator[Stack]:
    for at in range(len(rows) - 3):
        by_suit = [rows[at + suit][suit] for suit in SUITS]
        above = rows[at - 1] if at else [[]]
        if above[0] and not any(above[1:]) and len(by_suit[0]) < min(map(len, by_suit[1:])):
            by_suit[0] = above[0] + by_suit[0]  # a web page's compass falls between West's spades and East's
        if all(by_suit):
            yield from (Stack(by_suit[0][0].place.row, column) for column in _columns(by_suit))


def _marked_cells(page: Page, row: int, pattern: re.Pattern[str]) -> list[Cell]:
    """A web page may put the ranks on the line below their symbol."""
    text, below = page.rows[row], "".join(page.rows[row + 1 : row + 2]).strip()
    if len(text.strip()) == 1 and pattern.search(text) and _BARE.fullmatch(below):
        return [Cell(Place(row, len(text) - 1, len(text)), _ranks(below), page.whole(row + 1))]
    found = list(islice(pattern.finditer(text), _MOST_MARKS + 1))
    if len(found) > _MOST_MARKS:
        return []
    return [Cell(Place(row, *each.span()), _ranks(each[1] or "")) for each in found]


def _columns(by_suit: list[list[Cell]]) -> list[tuple[Cell, ...]]:
    """Hands side by side go by their order, as spaces may have collapsed. A stray mark goes by distance."""
    fewest = min(by_suit, key=len)

    def beside(anchor: Cell, at: int, cells: list[Cell]) -> Cell:
        if len(cells) == len(fewest):
            return cells[at]
        with_ranks = [cell for cell in cells if cell.ranks]
        if len(with_ranks) == len(fewest) and not any(
            cell.place.start == anchor.place.start for cell in cells
        ):
            return with_ranks[at]
        return min(cells, key=lambda cell: abs(cell.place.start - anchor.place.start))

    return [tuple(beside(anchor, at, cells) for cells in by_suit) for at, anchor in enumerate(fewest)]


# Suits that are only rows


class _Unmarked:
    def __init__(self, page: Page) -> None:
        filled = page.filled_rows()
        double_spaced = all(after - row > 1 for row, after in pairwise(filled))
        self.rows = filled if double_spaced else list(range(len(page.rows)))
        bare = [
            [(place, text) for place, text in page.cells(row) if _BARE.fullmatch(text)] for row in self.rows
        ]
        # Each of these must be in some hand, or a short hand would be passed over and then filled in.
        self.certain = [
            (at, Cell(place, _ranks(text)))
            for at, row in enumerate(bare)
            for place, text in row
            if not _MAY_BE_NO_HOLDING.fullmatch(text)
        ]
        cards = sum(len(cell.ranks) for _, cell in self.certain)
        if len(self.certain) > MOST_HANDS * len(SUITS) or cards > (MOST_HANDS + 1) * len(RANKS):
            self.certain = []  # no four hands hold all these
        self.cells = [
            [
                Cell(place, _ranks(text))
                for place, text in row
                if any(
                    abs(at - its) < len(SUITS) and _apart(place, cell) <= _REACH for its, cell in self.certain
                )
            ]
            for at, row in enumerate(bare)
        ]

    def readings(self, so_far: Reading = ()) -> Iterator[Reading]:
        used = {cell for stack in so_far for cell in stack.cells}
        at, anchor = next((each for each in self.certain if each[1] not in used), (0, None))
        if anchor is None:
            yield from [so_far] if so_far else []
        elif sum(cell not in used for _, cell in self.certain) <= (MOST_HANDS - len(so_far)) * len(SUITS):
            for top in (at - suit for suit in SUITS):
                cells = tuple(self._near(anchor, top + suit, used) for suit in SUITS)
                row = self.rows[top] if top >= 0 else top
                yield from self.readings((*so_far, Stack(row, cells)))

    def _near(self, anchor: Cell, at: int, used: set[Cell | None]) -> Cell | None:
        def distance(cell: Cell) -> int:
            return _apart(cell.place, anchor)

        free = [cell for cell in self.cells[at] if cell not in used] if 0 <= at < len(self.cells) else []
        return min((cell for cell in free if distance(cell) <= _REACH), key=distance, default=None)


def _apart(place: Place, anchor: Cell) -> int:
    return min(abs(place.start - anchor.place.start), abs(place.end - anchor.place.end))


def _parted(reading: Reading) -> Iterator[Reading]:
    """The reading, and each way to part West from East where only single spaces are left between them."""
    yield reading
    for at, stack in enumerate(reading):
        if stack.hand.size == 2 * len(RANKS) and len(reading) < MOST_HANDS:
            ways = (zip(*halves, strict=True) for halves in product(*map(_halves, stack.cells)))
            even = ((west, east) for west, east in ways if _size(west) == len(RANKS))
            for west, east in islice(even, 2):  # a second way is enough to refuse it
                yield (*reading[:at], Stack(stack.row, west), Stack(stack.row, east), *reading[at + 1 :])


def _size(cells: Sequence[Cell | None]) -> int:
    return sum(len(cell.ranks) for cell in cells if cell)


def _halves(cell: Cell | None) -> list[tuple[Cell | None, Cell | None]]:
    if cell is None:
        return [(None, None)]
    row, start, end = cell.place
    cuts = [(cell.ranks[:at], cell.ranks[at:]) for at in range(len(cell.ranks) + 1)]
    return [
        (Cell(Place(row, start, start + 1), west), Cell(Place(row, start + 1, end), east))
        for west, east in cuts
        if _descends(west) and _descends(east)
    ]


def _descends(ranks: str) -> bool:
    return all(RANKS.find(high) > RANKS.find(low) for high, low in pairwise(ranks))
