"""The rows of a sheet, the places of their cells, and the account of which cells have been read."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from handrec.formats.chunks import Entry
from handrec.model.problems import HandrecError, Problem, Severity, Span, Unreadable
from handrec.model.record import Deal, Spot
from handrec.model.spelling.words import parse_label, parse_number
from handrec.model.words import Message

T = TypeVar("T")


class Row(NamedTuple):
    number: int  # as the spreadsheet counts
    line: int
    cells: Sequence[str]
    text: str  # its first line, as saved
    sheet: str = ""  # in a workbook, the name of its worksheet

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def words(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def filled(self) -> list[int]:
        return [at for at, cell in enumerate(self.cells) if cell]


def rows_of(text: str, separator: str) -> Iterator[Row]:
    """Those that are not empty or ruled through. Raises HandrecError where a quote is never closed."""
    lines, line = text.split("\n"), 1
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(reader, 1):
            if not all(map(is_dash, tidy := [" ".join(cell.split()) for cell in cells])):
                yield Row(number, line, tidy, lines[line - 1])
            line = reader.line_num + 1
    except csv.Error:
        span = Span(line, 1, 1, lines[line - 1][:120])
        raise HandrecError(Problem("syntax", Message("errors/sheets.quotes"), span)) from None


def as_typed(cell: str) -> str:
    """A whole number, without what a spreadsheet's formats add to it."""
    cell = re.sub(r"^'(?=[-+=\d])|(?<=\d)[.,]0{1,2}$", "", cell)
    return f"-{cell[1:-1]}" if re.fullmatch(r"\(\d+\)", cell) else cell


def is_dash(cell: str) -> bool:
    return not cell.strip("-−–—")


def whole_number(text: str) -> int:
    """No score has decimals, so a mark before the last three digits sets off the thousands."""
    thousands, mark, rest = text[:-4], text[-4:-3], text[-3:]
    return parse_number(
        thousands + rest if mark in (",", ".", " ") and thousands.strip("-−+").isdecimal() else text
    )


def number_in(cell: str) -> int | None:
    if not cell or cell[-1].isalpha():
        return None
    try:
        return whole_number(as_typed(cell))
    except Unreadable:
        return None


def label_in(cell: str) -> str:
    """`Board 7`, `#7` and `7.` are all board 7, whose number gives its vulnerability."""
    found = re.fullmatch(r"(?:board|bd|b|deal|hand|round|no)?[ .#]*0*(\d+)[.):]?", parse_label(cell), re.I)
    return found[1] if found else cell


@dataclass
class RowSource:
    """Reads the cells of one row, and is the source of its deal."""

    row: Row
    titles: Sequence[str]
    columns: Mapping[Spot, int]
    problems: list[Problem] = field(default_factory=list)
    taken: set[int | None] = field(default_factory=set)  # the cells that were read, kept or reported
    format = "csv"

    def span(self, column: int | None) -> Span:
        row, at = self.row, 0
        for earlier in row.cells[: column or 0]:
            at = max(at, row.text.find(earlier, at)) + len(earlier) + 1
        cell = row.cell(column)
        at = min(max(at, row.text.find(cell, at)), len(row.text))
        title = self.titles[column] if column is not None and column < len(self.titles) else ""
        path = Message(
            "errors/sheets.place", row=row.number, title=title, column=None if column is None else column + 1
        )
        if row.sheet:
            path = Message("errors/workbooks.place", sheet=row.sheet, place=path)
            return Span(row.line, (column or 0) + 1, path=str(path))
        return Span(row.line, at + 1, max(1, len(cell)), row.text if len(row.text) < 200 else "", str(path))

    def locate(self, spot: Spot) -> Span:
        return self.span(self.columns.get(spot, self.columns.get((spot[0], 0))))

    def report(
        self, column: int | None, message: Message, rule: str = "syntax", severity: Severity = "error"
    ) -> None:
        self.taken.add(column)
        self.problems.append(Problem(rule, message, self.span(column), severity))

    def take(self, column: int | None) -> str:
        self.taken.add(column)
        return self.row.cell(column)

    def value(self, column: int | None, read: Callable[[str], T], *, or_dash: bool = False) -> T | None:
        """None for a cell that is empty, and for one that cannot be read, which is reported."""
        cell = self.take(column)
        try:
            return None if not cell or (or_dash and is_dash(cell)) else read(as_typed(cell))
        except Unreadable as fault:
            self.report(column, fault.message, fault.rule)
            return None

    def entry(self, deal: Deal | None = None) -> Entry:
        return Entry(deal, tuple(self.problems))

    def left_over(self) -> list[int]:
        return [at for at in self.row.filled if at not in self.taken]


class Sums:
    """The sum of each column, since each of several places from which a row might add up."""

    def __init__(self) -> None:
        self.since: dict[str, Counter[int]] = {}
        self.last: dict[int, int] = {}
        self.rows = 0  # since the last place

    def restart(self, *places: str) -> None:
        self.since |= {place: Counter() for place in places}
        self.rows = 0

    def add(self, row: Row, taken_off: Collection[int] = ()) -> None:
        numbers = {at: number for at in row.filled if (number := number_in(row.cells[at])) is not None}
        for sums in self.since.values():
            sums.update({at: -abs(number) if at in taken_off else number for at, number in numbers.items()})
        self.last |= numbers
        self.rows += 1

    def fit(self, row: Row, columns: Collection[int], running: Collection[int] = ()) -> bool:
        """Whether each of these cells is its column's sum. A `running` column may repeat its last figure."""
        numbers = {at: number_in(row.cell(at)) for at in columns if row.cell(at)}
        return any(numbers.values()) and any(
            all(
                number == sums[at] or (at in running and number == self.last.get(at, 0))
                for at, number in numbers.items()
            )
            for sums in self.since.values()
        )
