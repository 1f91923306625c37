"""A pasted text as a grid of characters, from which each part is lifted once it has been read.

Nothing leaves the grid but by `lift`, so what is never lifted is still there for the note."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from handrec.model.cards import SYMBOLS, Suit
from handrec.model.problems import Problem, Severity, Span, span_in
from handrec.model.record import Spot
from handrec.model.seating import Seat
from handrec.model.words import Message

_HOLDING = r"(?:(?:10|[AKQJT2-9])++x*+(?![^\W\d])|[-–—]|[Vv]oid|[Nn]one)"
_MARK = re.compile(rf"(?<!\S)([^\s\dAKQJTNEWSHDCshdc♠♥♦♣♤♡♢♧|│.,:(+–—-])(?= {{0,2}}{_HOLDING}|  | ?$)")

MOST_LINES, WIDEST = 300, 2000  # of one diagram, with the prose around it
_TAB_STOP = 32  # wide enough that a table's columns line up, whatever is in them
_PLAIN = str.maketrans("♤♡♢♧\xa0\u2002\u2003\u2007\u2009\u202f\u3000│┃║|", "♠♥♦♣" + " " * 11)
_UNSEEN = "\ufe0e\ufe0f\u200b"
_COLOUR = re.compile(r"\x1b\[[\d;]*+m")  # as a program prints its red suits in a terminal
_UNEVEN = re.compile(f"[\t{_UNSEEN}]")
_FILLER = re.compile(r"[.·_]{2,}|…+|^[.>]+(?: >+)*|\*\*(?=\w)|(?<=[a-z:]{2})\*\*")
_TAB_IN_A_HOLDING = re.compile(rf"([♠♥♦♣][{_UNSEEN}]?)\t(?=[^\t♠♥♦♣])")


def _font(lines: list[str]) -> tuple[str, ...] | None:
    """Four different characters that open the rows of two hands or more, in the same order."""
    marks = [found[1] if (found := _MARK.search(line)) else "" for line in lines if line.strip()]
    runs = Counter(zip(marks, marks[1:], marks[2:], marks[3:], strict=False))
    fonts = [run for run in runs if all(run) and len(set(run)) == len(SYMBOLS)]
    # The first such run begins with the spades; a later one may begin in the middle of a hand.
    return fonts[0] if fonts and sum(marks.count(mark) > 1 for mark in fonts[0]) == len(SYMBOLS) else None


def with_suit_symbols(lines: list[str]) -> list[str]:
    """The lines with each such character as its suit, in hands, bids and cards. No column moves."""
    font = None if any(SYMBOLS[0] in line for line in lines) else _font(lines)
    if font is None:
        return list(lines)
    symbol = dict(zip(font, SYMBOLS, strict=True))
    any_mark = f"[{re.escape(''.join(font))}]"
    elsewhere = re.compile(
        rf"(?<=\b[1-7]){any_mark}(?![a-z])|(?<=\b[1-7] ){any_mark}(?!\w)|(?<= of ){any_mark}(?!\w)"
        rf"|(?<![^\s(]){any_mark}(?= ?{_HOLDING})"
    )

    def mended(line: str) -> str:
        opening = _MARK.search(line)
        if opening and opening[1] in symbol and not re.search(r"\b[1-7][^\s\dx]|\b[Pp]ass", line):
            # A row of a hand has one suit, so any other x in it is a small card.
            return _MARK.sub(lambda found: symbol[found[1]] if found[1] == opening[1] else found[1], line)
        return elsewhere.sub(lambda found: symbol[found[0]], line)

    return [mended(line) for line in lines]


class Place(NamedTuple):
    row: int
    start: int
    end: int


def _laid_out(line: str) -> tuple[str, Sequence[int]]:
    """A line as it looks, and for each of its columns the offset of the character that was written."""
    line = _COLOUR.sub(lambda found: _UNSEEN[0] * len(found[0]), line)
    line = _FILLER.sub(lambda found: " " * len(found[0]), line.translate(_PLAIN))
    line = _TAB_IN_A_HOLDING.sub(r"\1 ", line).rstrip()
    if not _UNEVEN.search(line):
        return line, range(len(line))
    offsets: list[int] = []
    for at, character in enumerate(line):
        if character == "\t":
            offsets += [at] * (_TAB_STOP - len(offsets) % _TAB_STOP if len(offsets) < 8 * _TAB_STOP else 2)
        elif character not in _UNSEEN:
            offsets.append(at)
    return "".join(map(line.replace("\t", " ").__getitem__, offsets)).rstrip(), offsets


@dataclass
class Grid:
    """It is also the source of its deal."""

    written: list[str]
    first_line: int
    rows: list[str] = field(init=False)
    places: dict[Spot, Place] = field(default_factory=dict)
    holdings: dict[tuple[Seat, Suit], Place] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    doubts: list[tuple[Place, Message]] = field(default_factory=list)  # errors only if there is a score
    format = "diagram"

    def __post_init__(self) -> None:
        self._unread = with_suit_symbols(self.written)
        laid_out = [_laid_out(line) for line in self._unread]
        self.rows, self._offsets = [row for row, _ in laid_out], [offsets for _, offsets in laid_out]

    def _as_written(self, place: Place) -> tuple[int, int]:
        offsets = self._offsets[place.row][place.start : place.end]
        return (offsets[0], offsets[-1] + 1) if offsets else (0, 0)

    def lift(self, place: Place) -> None:
        self.rows[place.row] = _blanked(self.rows[place.row], place.start, place.end).rstrip()
        self._unread[place.row] = _blanked(self._unread[place.row], *self._as_written(place))

    def whole(self, row: int) -> Place:
        """What is left of a row."""
        text = self.rows[row]
        return Place(row, len(text) - len(text.lstrip()), len(text))

    def bars_before(self, place: Place) -> int:
        """In a table that is ruled with bars, these count the cells."""
        return self.written[place.row].count("|", 0, self._as_written(place)[0])

    def unread(self, row: int) -> str:
        """What is left of a row, as it was written."""
        return " ".join(
            _COLOUR.sub("", self._unread[row]).translate(dict.fromkeys(map(ord, _UNSEEN))).split()
        )

    def cells(self, row: int) -> list[tuple[Place, str]]:
        """The stretches of a row that stand apart by two spaces or more."""
        found = re.finditer(r"\S+(?: \S+)*", self.rows[row])
        return [(Place(row, *each.span()), each[0]) for each in found]

    def filled_rows(self) -> list[int]:
        return [row for row, text in enumerate(self.rows) if text]

    def span(self, place: Place) -> Span:
        start, end = self._as_written(place)
        return span_in(self.written[place.row], self.first_line + place.row, start, end - start)

    def locate(self, spot: Spot) -> Span:
        place = self.places.get(spot) or self.places.get((spot[0], 0))
        return self.span(place) if place else Span(self.first_line, 1)

    def locate_suit(self, seat: Seat, suit: Suit) -> Span:
        place = self.holdings.get((seat, suit))
        return self.span(place) if place else self.locate(("hands", seat))

    def report(self, place: Place, message: Message, severity: Severity = "error") -> None:
        self.problems.append(
            Problem("syntax" if severity == "error" else "quirk", message, self.span(place), severity)
        )


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + " " * len(text[start:end]) + text[end:]
