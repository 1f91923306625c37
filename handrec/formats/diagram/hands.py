"""Find the hands, each a stack of four rows or one row with all four suits, and whose they are."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice, pairwise, product
from typing import NamedTuple

from handrec.formats.diagram.grid import Grid, Place
from handrec.model.cards import RANKS, SUITS, Hand
from handrec.model.seating import ALL_SEATS, EAST, NORTH, SOUTH, WEST, Seat, left_of
from handrec.model.spelling.hands import parse_hand
from handrec.model.spelling.words import SEAT_OF, SEAT_WORD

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

_NEAR = 9
_LABEL = re.compile(rf"({SEAT_WORD})\b:? ?(?:\((.*)\)|[-–] (.*)|(.*))", re.IGNORECASE)
_NO_NAME = re.compile(r"(?i)(?:d|dealer|dummy|declarer|you|partner|imps?|mps?|pairs|teams|hcp)?")
_NAME = re.compile(r"[^\W\d_][^\W\d_]+(?:[ .'’-]+[^\W\d_]+){0,3}\.?")
_SENTENCE = re.compile(r"^['’,]|(?:^| )(?!(?:v[ao]n|de[nlr]?|d[aiu]|l[ae]) )[a-z]+(?: |[.,:?!]$)| [a-z]+$")
# By how many hands stand in each band, from the top: the seats in reading order.
_SHAPES: dict[tuple[int, ...], tuple[Seat, ...]] = {
    (1, 2, 1): (NORTH, WEST, EAST, SOUTH),
    (1, 1, 1, 1): (NORTH, WEST, EAST, SOUTH),
    (4,): (NORTH, EAST, SOUTH, WEST),
    (1, 2): (NORTH, WEST, EAST),
    (2, 1): (WEST, EAST, SOUTH),
    (1, 1): (NORTH, SOUTH),
    (2,): (WEST, EAST),
}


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


def readings(grid: Grid) -> list[Reading]:
    """Every way to find hands on the page, the plainest first."""
    for marks in (_SYMBOL_MARKS, _LETTER_MARKS):
        if found := [each for gap in (" ", " {1,3}") if (each := _marked(grid, marks, gap))]:
            return found
    return [each for reading in _Unmarked(grid).readings() for each in _parted(reading)]


# Suits that are named, by a symbol or a letter


def _marked(grid: Grid, marks: Sequence[str], gap: str) -> Reading:
    ranks = rf"{_RANKS}(?:(?:{gap}|{_PARTED}){_RANKS})*"
    holding = rf"(?:[:.=]|[-–—](?= ?(?:{_RANKS}|{_VOID})))?(?: {{0,3}}({ranks}|{_VOID}))?"
    patterns = [re.compile(mark + holding, re.IGNORECASE) for mark in marks]
    rows = [[_marked_cells(grid, row, pattern) for pattern in patterns] for row in grid.filled_rows()]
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


def _marked_cells(grid: Grid, row: int, pattern: re.Pattern[str]) -> list[Cell]:
    """A web page may put the ranks on the line below their symbol."""
    text, below = grid.rows[row], "".join(grid.rows[row + 1 : row + 2]).strip()
    if len(text.strip()) == 1 and pattern.search(text) and _BARE.fullmatch(below):
        return [Cell(Place(row, len(text) - 1, len(text)), _ranks(below), grid.whole(row + 1))]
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
    def __init__(self, grid: Grid) -> None:
        filled = grid.filled_rows()
        double_spaced = all(after - row > 1 for row, after in pairwise(filled))
        self.rows = filled if double_spaced else list(range(len(grid.rows)))
        bare = [
            [(place, text) for place, text in grid.cells(row) if _BARE.fullmatch(text)] for row in self.rows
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


def in_bands(stacks: Sequence[Stack]) -> list[list[Stack]]:
    """The hands that stand side by side, from the top and from the left."""
    by_row = groupby(sorted(stacks, key=lambda stack: (stack.row, stack.column)), key=lambda stack: stack.row)
    return [list(band) for _, band in by_row]


def _labels(grid: Grid, band: list[Stack]) -> list[tuple[Place, str] | None]:
    """What stands just left of each hand's first row, or else just above it."""
    top = band[0].row
    above = next(
        (row for row in range(top - 1, max(-1, top - 3), -1) if re.search(r"\w", grid.rows[row])), None
    )
    over = [] if above is None else grid.cells(above)
    words = [] if above is None else list(re.finditer(r"\S+", grid.rows[above]))
    all_seats = len(words) == len(band) and all(word[0].upper() in SEAT_OF for word in words)
    beside = [each for each in grid.cells(top) if each[1].upper().rstrip(":") in SEAT_OF] if top >= 0 else []
    in_a_list = bool(beside) and band[0].is_one_row
    if above is not None and all_seats and not in_a_list and (len(band) > 1 or len(words[0][0]) > 1):
        return [(Place(above, *word.span()), word[0]) for word in words]

    def label(stack: Stack) -> tuple[Place, str] | None:
        reach, shortest = (_NEAR, 1) if stack.is_one_row else (2, 2)  # a lone letter may be the compass
        left = [
            each for each in beside if 0 < stack.column - each[0].end <= reach and len(each[1]) >= shortest
        ]
        near = [each for each in over if abs(each[0].start - stack.column) <= _NEAR]
        return next(iter(left or near), None)

    return [label(stack) for stack in band]


def seated(grid: Grid, stacks: Sequence[Stack]) -> tuple[dict[Seat, Stack], list[str | None]] | None:
    """Each seat's hand, and by seat the players' names. None if neither labels nor places decide it."""
    bands = in_bands(stacks)
    labels = [label for band in bands for label in _labels(grid, band)]
    said = [_seat_and_name(label[1]) if label else (None, None) for label in labels]
    seats = _seats([seat for seat, _ in said], bands)
    if seats is None:
        return None
    names: list[str | None] = [None] * len(ALL_SEATS)
    all_named = all(seat is not None or name for seat, name in said)
    for seat, label, (labelled, name) in zip(seats, labels, said, strict=True):
        if label and (labelled is not None or all_named):
            names[seat] = name
            place, text = label
            word = _LABEL.fullmatch(text)
            is_read = name or not word or _NO_NAME.fullmatch(text[word.end(1) :].strip(" :()-–"))
            grid.lift(place if is_read or not word else place._replace(end=place.start + word.end(1)))
    return dict(zip(seats, (stack for band in bands for stack in band), strict=True)), names


def _seat_and_name(text: str) -> tuple[Seat | None, str | None]:
    found = _LABEL.fullmatch(text)
    if found and len(found[1]) == 1 and found[4]:
        found = None  # the initial of a name
    if _SENTENCE.search((found[4] or "") if found else text):
        return None, None
    name = next(filter(None, found.groups()[1:]), "") if found else text
    is_name = _NAME.fullmatch(name) and not _NO_NAME.fullmatch(name)
    return SEAT_OF[found[1].upper()] if found else None, name if is_name else None


def _seats(labelled: list[Seat | None], bands: list[list[Stack]]) -> Sequence[Seat] | None:
    named = [seat for seat in labelled if seat is not None]
    if len(set(named)) == len(labelled):
        return named
    shape = _SHAPES.get(tuple(map(len, bands)))
    if shape is None or (shape == (NORTH, SOUTH) and abs(bands[0][0].column - bands[1][0].column) > _NEAR):
        return None
    if len(bands) == len(ALL_SEATS) and bands[0][0].is_one_row:
        return None  # a list of hands may begin with any seat
    if len(bands) == len(ALL_SEATS) and bands[1][0].column > bands[2][0].column + _NEAR:
        shape = (NORTH, EAST, WEST, SOUTH)
    # A table may be turned, so that any seat is at the top.
    turned = ([left_of(seat, steps) for seat in shape] for steps in ALL_SEATS)
    return next(
        (seats for seats in turned if all(a in (None, b) for a, b in zip(labelled, seats, strict=True))), None
    )
