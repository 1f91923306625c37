"""The cells of a PBN table, which a record keeps as a tag with rows."""

import re
from collections.abc import Mapping
from typing import NamedTuple, Protocol, runtime_checkable

from handrec.model.problems import Span
from handrec.model.record import Source, Spot, Tag

_CELL = re.compile(r'"((?:[^"\\]++|\\.)*+)"?|(\S+)')


def unquote(text: str) -> str:
    """Undo the only two escapes of a PBN string. Any other backslash is text."""
    return re.sub(r'\\(["\\])', r"\1", text) if "\\" in text else text


def quoted_cell(text: str) -> str:
    """As a row holds it."""
    if re.fullmatch(r"[\w.+-]*", text, re.ASCII):
        return text or "-"
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def is_table(name: str) -> bool:
    """The tag `Table` itself is the number of the table at which a board was played."""
    return name.endswith("Table") and name != "Table"


def cells_of(line: str) -> list[str]:
    return [bare or unquote(quoted) for quoted, bare in _CELL.findall(line)]


def cell(row: Mapping[str, str], column: str) -> str | None:
    """What a cell holds, unless that is unknown (`?`), irrelevant (`-`) or nothing."""
    text = row.get(column, "").strip()
    return None if text in ("", "-", "?") else text


class TableRow(NamedTuple):
    cells: dict[str, str]  # by column name
    line: int  # which of the tag's lines it begins on
    size: int  # how many cells were written


@runtime_checkable
class TableSource(Protocol):
    """A source that can point at one line of a table."""

    def locate_row(self, spot: Spot, line: int) -> Span: ...


def row_span(source: Source, spot: Spot, row: TableRow) -> Span:
    return source.locate_row(spot, row.line) if isinstance(source, TableSource) else source.locate(spot)


def columns_of(tag: Tag) -> list[str]:
    return [column.strip().lstrip("+-").partition("\\")[0] for column in tag.value.split(";")]


def read_table(tag: Tag) -> list[dict[str, str]]:
    return [row.cells for row in rows_of(tag)]


def rows_of(tag: Tag) -> list[TableRow]:
    """Rows need not match lines. Where they do, one with too many cells or too few shifts no other.

    Nobody knows which cell that is, so such a row has none. But a short last row lacks its last columns.
    """
    columns, lines = columns_of(tag), [cells_of(line) for line in tag.rows]
    width, sizes = len(columns), list(map(len, lines))
    by_lines = 2 * sizes.count(width) > len(lines) or (width in sizes and sum(sizes) % width)
    rows: list[TableRow] = []
    held, start = list[str](), 0
    for at, cells in enumerate(lines):
        if by_lines and held and len(held) + len(cells) > width:
            rows.append(TableRow({}, start, len(held)))
            held = []
        if by_lines and len(cells) > width and len(cells) % width:
            rows.append(TableRow({}, at, len(cells)))
            continue
        start = start if held else at
        held += cells
        whole = len(held) - len(held) % width
        for first in range(0, whole, width):
            rows.append(TableRow(dict(zip(columns, held[first : first + width], strict=True)), start, width))
            start = at
        del held[:whole]
    return [*rows, TableRow(dict(zip(columns, held, strict=False)), start, len(held))] if held else rows
