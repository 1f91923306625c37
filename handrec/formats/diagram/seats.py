"""Whose hand each stack is: by its label, or else by its place."""

import re
from collections.abc import Sequence
from itertools import groupby

from handrec.formats.diagram.page import Page, Place
from handrec.formats.diagram.stacks import Stack
from handrec.model.seating import ALL_SEATS, EAST, NORTH, SOUTH, WEST, Seat, left_of
from handrec.model.spelling.words import SEAT_OF

_NEAR = 9
_LABEL = re.compile(r"(north|east|south|west|[nesw])\b:? ?(?:\((.*)\)|[-–] (.*)|(.*))", re.IGNORECASE)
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


def in_bands(stacks: Sequence[Stack]) -> list[list[Stack]]:
    """The hands that stand side by side, from the top and from the left."""
    by_row = groupby(sorted(stacks, key=lambda stack: (stack.row, stack.column)), key=lambda stack: stack.row)
    return [list(band) for _, band in by_row]


def _labels(page: Page, band: list[Stack]) -> list[tuple[Place, str] | None]:
    """What stands just left of each hand's first row, or else just above it."""
    top = band[0].row
    above = next(
        (row for row in range(top - 1, max(-1, top - 3), -1) if re.search(r"\w", page.rows[row])), None
    )
    over = [] if above is None else page.cells(above)
    words = [] if above is None else list(re.finditer(r"\S+", page.rows[above]))
    all_seats = len(words) == len(band) and all(word[0].upper() in SEAT_OF for word in words)
    beside = [each for each in page.cells(top) if each[1].upper().rstrip(":") in SEAT_OF] if top >= 0 else []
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


def seated(page: Page, stacks: Sequence[Stack]) -> tuple[dict[Seat, Stack], list[str | None]] | None:
    """Each seat's hand, and by seat the players' names. None if neither labels nor places decide it."""
    bands = in_bands(stacks)
    labels = [label for band in bands for label in _labels(page, band)]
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
            page.lift(place if is_read or not word else place._replace(end=place.start + word.end(1)))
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
