"""The table of calls under or beside a diagram, with its footnotes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import chain, dropwhile
from typing import NamedTuple

from handrec.formats.diagram.grid import Grid, Place
from handrec.model.contracts import ALL_PASS, BIDS, PASS, auction_is_over
from handrec.model.record import Deal, Mark
from handrec.model.seating import ALL_SEATS, Seat, left_of, opposite, steps_between
from handrec.model.spelling.words import SEAT_OF, SEAT_WORD, parse_call
from handrec.model.words import Message

_HEADER = re.compile(rf"(?<!\S){SEAT_WORD}(?:(?: ++{SEAT_WORD}){{3}}| ++{SEAT_WORD})$", re.IGNORECASE)
_SUPERSCRIPTS = str.maketrans("¹²³⁴⁵⁶⁷⁸⁹", "123456789", "() ")
_CALL = re.compile(
    r"""(?:(?P<gap>[-–—]+) | (?P<awaited>\?+) |
      (?P<call> [1-7]\ ?(?:n\.?t\.?|no[ -]?trumps?|spades?|hearts?|diamonds?|clubs?|!?[♠♥♦♣nshdc])
              | \(?all\ ?pass\)? | passed\ out
              | end | ap | pass | no\ bid | nb | no(?!\ trump) | p
              | re-?double | re?dble? | xx | r | double | dble? | x | d ) \.?
      (?P<mark> \ ?\(\w\) | \ ?\((?!all\ |pass|dbl|double|[1-7]\S{1,2}\))(?P<gloss>[^()]{2,60})\)
             | \ ?[*!†]+ | [¹²³⁴⁵⁶⁷⁸⁹\d](?![\ ]?[♠♥♦♣]) )? ) (?!\S)""",
    re.IGNORECASE | re.VERBOSE,
)
_SPELT = {
    "END": ALL_PASS,
    "PASSEDOUT": ALL_PASS,
    "NOBID": PASS,
    "NO": PASS,
    "DBLE": "X",
    "RDBLE": "XX",
    "REDBLE": "XX",
}
_FOOTNOTE = re.compile(r"\s*(\*+|†|\(\w\)|[¹²³⁴⁵⁶⁷⁸⁹]|\d(?=[.) ]))[.):]? *(?:[1-7](?:NT|[♠♥♦♣]): )?(.+)")
_WORD = re.compile(r"\S+")
_UNMISTAKABLE = re.compile(
    r"(?i)\d\d?(?!st|nd|rd|th|pm|am|xx|[akqjt]{2}|x?$)(?:[^\W\d]{1,2}|[♠♥♦♣?])\S?|[1-7]x|pass|dbl|double"
)
_WORDS = ("pass", "passed", "double", "redouble", "dbl", "rdbl")
_LIST = re.compile(r"(?i)\s*(?:the )?(?:bidding|auction)(?: went| was)? ?:")


class _Item(NamedTuple):
    place: Place
    found: re.Match[str] | None  # None if it is no call

    def as_a(self, group: str) -> str:
        return (self.found[group] or "") if self.found else ""


def _items(row: int, text: str, start: int) -> list[_Item]:
    items, at = [], start
    while word := _WORD.search(text, at):
        found = _CALL.match(text, word.start())
        at = (found or word).end()
        items.append(_Item(Place(row, word.start(), at), found))
    return items


def _are_calls(grid: Grid, items: list[_Item], share: float) -> bool:
    """Whether a row is meant as calls, though some are misspelt."""
    if all(item.found for item in items):
        return True

    def is_like_a_call(item: _Item) -> bool:
        text = grid.rows[item.place.row][item.place.start : item.place.end]
        if item.found:
            return bool(item.as_a("call").strip("xXdDpPrR"))
        return bool(_UNMISTAKABLE.fullmatch(text) or get_close_matches(text[:12].lower(), _WORDS, 1, 0.75))

    alike = sum(map(is_like_a_call, items)) if len(items) < 9 else 0
    return bool(alike) and alike + sum(len(item.as_a("call")) == 1 for item in items) >= share * len(items)


def _table_below(grid: Grid, header: int, start: int) -> list[list[_Item]]:
    """A rule and a row of names may stand between the header and the first call."""
    rows: list[list[_Item]] = []
    below = (row for row in range(header + 1, len(grid.rows)) if grid.rows[row][start:].strip(" -–—=+:"))
    for count, row in enumerate(below):
        items = _items(row, grid.rows[row], start)
        is_over = auction_is_over([_call(item) for each in rows[-2:] for item in each if item.as_a("call")])
        is_footnote = rows and not items[0].found and _FOOTNOTE.match(grid.rows[row], start)
        if not is_footnote and _are_calls(grid, items, 0.7 if is_over else 0.33 if rows else 0.25):
            rows.append(items)
        elif rows or count:
            break
    return rows


def has_a_header(line: str) -> bool:
    return len(line.split()) == len(ALL_SEATS) and bool(_HEADER.fullmatch(line.strip().expandtabs()))


def _tables(grid: Grid) -> Iterator[tuple[Place, list[Seat], list[int], list[list[_Item]]]]:
    for row, text in enumerate(grid.rows):
        header = _HEADER.search(text)
        seats = [SEAT_OF[word.upper()] for word in header[0].split()] if header else []
        if header and _sit_in_order(seats):
            before = text[: header.start()].strip()
            start = max(0, header.start() - 2) if before and not before.endswith(":") else 0
            if rows := _table_below(grid, row, start):
                columns = [header.start() + word.start() for word in _WORD.finditer(header[0])]
                yield Place(row, *header.span()), seats, columns, rows


def with_auction(grid: Grid, deal: Deal) -> Deal:
    tables = _tables(grid)
    for header, seats, columns, rows in tables:
        is_collapsed = "  " not in grid.rows[header.row][header.start :]
        grid.lift(header)
        _check_rows(grid, rows, seats)
        first, is_shown = _first_caller(grid, header, rows, seats, columns)
        if not is_shown and is_collapsed and deal.dealer is None and rows[0][0].as_a("call"):
            grid.report(rows[0][0].place, Message("errors/diagrams.whose_call"))
        deal = _with_calls(grid, deal, rows, seats, first, is_shown=is_shown)
        if not auction_is_over(deal.auction):
            _doubt_the_end(grid, rows[-1][0].place.row)
        if other := next(tables, None):
            grid.doubts.append((other[0], Message("errors/diagrams.second_auction")))
        return deal
    return _with_listed_calls(grid, deal)


def _check_rows(grid: Grid, rows: list[list[_Item]], seats: list[Seat]) -> None:
    """A call that is misspelt or missing would move every later call to another seat."""
    for at, items in enumerate(rows):
        row, start, end = items[0].place.row, items[0].place.start, items[-1].place.end
        if wrong := next((item.place for item in items if not item.found), None):
            grid.report(
                wrong, Message("errors/diagrams.not_a_call", text=grid.rows[row][wrong.start : wrong.end])
            )
        elif 0 < at < len(rows) - 1 and len(items) != len(seats):
            message = Message("errors/diagrams.uneven_row", calls=len(items), seats=len(seats))
            grid.report(Place(row, start, end), message)
        grid.lift(Place(row, start, end))


def _doubt_the_end(grid: Grid, last_row: int) -> None:
    """An auction that stops short may go on below whatever broke its table."""
    for count, row in enumerate(row for row in grid.filled_rows() if row > last_row):
        items = _items(row, grid.rows[row], 0)
        calls = [item for item in items if item.as_a("call")]
        has_a_pass = any(
            item.as_a("call") in ("Pass", "PASS", "All Pass", "All pass", "Dbl") for item in calls
        )
        if has_a_pass or (calls and calls[0] is items[0] and (not count or _are_calls(grid, items, 0.33))):
            grid.doubts.append((calls[0].place, Message("errors/diagrams.calls_without_seats")))
            return


def _with_listed_calls(grid: Grid, deal: Deal) -> Deal:
    """Calls under no header: after `Bidding:`, or on lines of their own."""
    rows = []
    for row in grid.filled_rows():
        key = _LIST.match(grid.rows[row])
        text = re.sub(r"[,;]|(?<!re)[-–—]", " ", grid.rows[row], flags=re.IGNORECASE)
        items = _items(row, text, key.end() if key else 0)
        if items and all(item.as_a("call") for item in items):
            rows.append(items)
        elif rows:
            break
    calls = [_call(item) for items in rows for item in items]
    bids = [at for at, call in enumerate(calls) if call in BIDS]
    # With no pass between its bids, a list may leave the opponents out.
    is_whole = auction_is_over(calls) and (len(bids) < 2 or PASS in calls[bids[0] : bids[-1]])
    if not is_whole or deal.dealer is None:
        if bids:
            grid.doubts.append((rows[0][0].place, Message("errors/diagrams.calls_without_seats")))
        return deal
    for items in rows:
        grid.lift(grid.whole(items[0].place.row))
    seats = [left_of(deal.dealer, steps) for steps in ALL_SEATS]
    return _with_calls(grid, deal, rows, seats, deal.dealer, is_shown=False)


def _call(item: _Item) -> str:
    word = re.sub(r"[\s.()!-]", "", item.as_a("call") or PASS).upper()
    return _SPELT.get(word) or parse_call(re.sub(r"(?<=\d[SHDC])\w+", "", re.sub("NOTRUMPS?", "NT", word)))


def _sit_in_order(seats: list[Seat]) -> bool:
    """All four, or two partners whose opponents are silent."""
    first = seats[0]
    return seats in ([left_of(first, steps) for steps in range(4)], [first, opposite(first)])


def _first_caller(
    grid: Grid, header: Place, rows: list[list[_Item]], seats: list[Seat], columns: list[int]
) -> tuple[Seat, bool]:
    """Who calls first by the table's shape, and whether the shape leaves no doubt of it."""
    calls = [item for item in rows[0] if not item.as_a("gap")] or rows[0]
    place, gaps = calls[0].place, rows[0].index(calls[0])
    bars = grid.bars_before(place) - grid.bars_before(header)
    nearest = min(range(len(seats)), key=lambda at: abs(columns[at] - place.start))
    if gaps or bars > 0:
        return seats[(gaps or bars) % len(seats)], True
    if len(rows) == 1 and len(calls) != len(seats):
        return seats[nearest], bool(nearest)
    by_count = -len(calls) % len(seats)
    if len(calls) > len(seats) or (nearest not in (0, by_count) and columns[nearest] == place.start):
        message = Message("errors/diagrams.uneven_row", calls=len(calls), seats=len(seats) - nearest)
        grid.report(place._replace(end=calls[-1].place.end), message)
    return seats[by_count], True


def _with_calls(
    grid: Grid, deal: Deal, rows: list[list[_Item]], seats: list[Seat], first: Seat, *, is_shown: bool
) -> Deal:
    dealer, silent_opponents = first if deal.dealer is None else deal.dealer, len(seats) == 2
    calls = [PASS] * (steps_between(dealer, first) if silent_opponents else 0)
    items = list(dropwhile(lambda item: item.as_a("gap"), chain(*rows)))
    marks, notes = list[Mark](), _footnotes(grid, rows[-1][0].place.row)
    for at, item in enumerate(items):
        if not item.found:
            break
        if item.as_a("awaited") or (item.as_a("gap") and auction_is_over(calls)):
            if later := next((each for each in items[at:] if each.as_a("call")), None):
                grid.report(later.place, Message("errors/diagrams.call_after_gap"))
            break
        spot, key = ("auction", len(calls)), item.as_a("mark").translate(_SUPERSCRIPTS)
        grid.places[spot] = item.place
        calls.append(_call(item))
        if gloss := item.as_a("gloss"):
            marks.append(Mark("explanation", spot, gloss))
        elif key and not (key.isalnum() and key in notes):
            marks.append(Mark("alert", spot))
        if key in notes and not gloss:
            marks.append(Mark("explanation", spot, " ".join(text for _, text in notes[key])))
            for row, _ in notes[key]:
                grid.lift(grid.whole(row))
        if silent_opponents and not auction_is_over(calls):
            calls.append(PASS)
    disagrees = is_shown and first != dealer and not silent_opponents
    return replace(
        deal,
        dealer=dealer,
        auction=tuple(calls),
        first_caller=first if disagrees else None,
        marks=(*deal.marks, *marks),
    )


def _footnotes(grid: Grid, last_row: int) -> dict[str, list[tuple[int, str]]]:
    """The rows of each, by its mark. One that no call refers to stays on the page."""
    notes: dict[str, list[tuple[int, str]]] = {}
    rows: list[tuple[int, str]] = []
    for row in [row for row in grid.filled_rows() if row > last_row]:
        text = grid.rows[row].strip()
        if (found := _FOOTNOTE.fullmatch(text)) and re.search("[a-z]{3}", found[2]):
            rows = [(row, found[2])]
            notes.setdefault(found[1].translate(_SUPERSCRIPTS), rows)
        elif rows and rows[-1][0] == row - 1 and text[0].islower():
            rows.append((row, text))
        else:
            break
    return notes
