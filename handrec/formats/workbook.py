"""An Excel workbook. Each worksheet's rows go to the reader of CSV's."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from importlib.util import find_spec
from typing import IO, Any, NamedTuple

from handrec.formats.chunks import Chunk, file_error, ready
from handrec.formats.sheets.header import blocks_of, heading
from handrec.formats.sheets.read import chunks_of
from handrec.formats.sheets.rows import Row, RowSource, is_dash
from handrec.formats.stream import MB, PAGE_LIMIT, over_limit
from handrec.model.problems import HandrecError, Problem, RequestError, Span
from handrec.model.words import Message

UNPACKED_LIMIT = 32 * MB
MOST_ELEMENTS = 1_000_000  # of XML, each of which openpyxl makes an object
MOST_CELLS = 4_000_000  # counting the empty ones before the last
_MOST_PROBLEMS = 20  # of one kind, on a worksheet
_MERGED = re.compile(rb"<(?:\w++:)?mergeCell\s++ref=[\"']([A-Z]++\d++:[A-Z]++\d++)")
_TOO_MANY = Problem("limit", Message("errors/workbooks.too_many_cells"))
_TOO_LARGE = over_limit(Message("errors/workbooks.unpacked"), UNPACKED_LIMIT)


class _Worksheet(NamedTuple):
    name: str
    rows: list[Row]
    hidden: bool
    problems: list[Problem]


def require_openpyxl() -> None:
    if not find_spec("openpyxl"):
        raise RequestError(Message("errors/workbooks.no_extra"), "unsupported")


def split(file: IO[bytes], game: str | None = None) -> Iterator[Chunk]:
    require_openpyxl()
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and drawings, which are not wanted
            sheets = list(_Workbook(_unpacked(file)).sheets())
    except (HandrecError, MemoryError):
        raise
    except Exception as fault:  # openpyxl has no error of its own for a damaged part
        message = Message("errors/workbooks.damaged", reason=f"{fault!s:.100}")
        raise HandrecError(Problem("syntax", message)) from None
    read: dict[str, list[Chunk]] = {}
    for sheet in sheets:
        yield from map(file_error, [] if sheet.hidden else sheet.problems)
        if not sheet.hidden and next(blocks_of(sheet.rows), None):
            read[sheet.name] = list(chunks_of(sheet.rows, game))
        elif sheet.rows:
            message = Message("errors/workbooks.not_read", name=sheet.name, hidden=sheet.hidden)
            yield file_error(Problem("unchecked", message, severity="warning"))
    if not read:
        yield file_error(Problem("syntax", Message("errors/sheets.no_header")))
    apart = _share_a_table(read)
    for name, chunks in read.items():
        yield from (_in_event(chunk, name) if apart else chunk for chunk in chunks)


def _share_a_table(read: dict[str, list[Chunk]]) -> bool:
    """A pair plays a board once, so worksheets on which it does so again are different events."""
    seen: dict[tuple[object, ...], str] = {}
    for name, chunks in read.items():
        for deal, _ in (entry for chunk in chunks for entry in chunk.parse()):
            if deal and not deal.running and any((named := deal.details()).pairs):
                key = (deal.label, named.pairs[0], named.event, named.date, named.tag("Section"))
                if seen.setdefault(key, name) != name:
                    return True
    return False


def _in_event(chunk: Chunk, name: str) -> Chunk:
    [entry] = chunk.parse()
    if not entry.deal or entry.deal.running:
        return chunk
    event = ", ".join(filter(None, (entry.deal.details().event, name)))
    return ready(entry._replace(deal=replace(entry.deal, own=replace(entry.deal.own, event=event))))


def _unpacked(file: IO[bytes]) -> dict[str, bytes]:
    """No part is read past the size that the archive states for it."""
    data = file.read(UNPACKED_LIMIT + 1)
    if len(data) > UNPACKED_LIMIT:
        raise HandrecError(_TOO_LARGE)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        listed = archive.infolist()
        if sum(part.file_size for part in listed) > UNPACKED_LIMIT:
            raise HandrecError(_TOO_LARGE)
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in listed):
            raise HandrecError(Problem("unsupported", Message("errors/workbooks.not_from_excel")))
        parts = {part.filename: archive.open(part).read(part.file_size) for part in listed}
    if sum(part.count(b"<") - part.count(b"</") for part in parts.values()) > MOST_ELEMENTS:
        raise HandrecError(_TOO_MANY)
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in parts.values()):
        raise HandrecError(Problem("unsupported", Message("errors/workbooks.not_from_excel")))
    return parts


class _Workbook:
    def __init__(self, parts: dict[str, bytes]) -> None:
        self.parts, self.cells, self.characters = parts, 0, 0

    def sheets(self) -> Iterator[_Worksheet]:
        from openpyxl import load_workbook

        checked = io.BytesIO()
        with zipfile.ZipFile(checked, "w") as archive:
            for name, part in self.parts.items():
                archive.writestr(name, part)
        # openpyxl gives either a formula or its saved value, and never both.
        saved, typed = (
            load_workbook(checked, read_only=True, data_only=values, keep_links=False).worksheets
            for values in (True, False)
        )
        return map(self._sheet, saved, typed)

    def _spend(self, cells: int, characters: int = 0) -> None:
        self.cells, self.characters = self.cells + cells, self.characters + characters
        if self.cells > MOST_CELLS or self.characters > PAGE_LIMIT:
            raise HandrecError(_TOO_MANY)

    def _sheet(self, saved: Any, typed: Any) -> _Worksheet:
        xml, grid = self.parts[saved._worksheet_path], dict[int, list[str]]()
        saved.reset_dimensions()  # some programs state them wrongly
        typed.reset_dimensions()
        empty, problems = set[tuple[int, int]](), list[Problem]()
        for number, cells in enumerate(saved.iter_rows(), 1):
            self._spend(len(cells) + 1)
            if cells:
                grid[number] = [self._text(cell) for cell in cells]
                empty |= {(number, at) for at, cell in enumerate(cells) if _has_no_value(cell)}
            for cell in cells:
                if cell.data_type == "e" and len(problems) < _MOST_PROBLEMS:
                    message = Message("errors/workbooks.failed", cell=cell.coordinate, text=str(cell.value))
                    problems.append(Problem("quirk", message, _span(saved.title, cell), "warning"))
        warned = len(problems)
        self._fill_merged(grid, xml)
        for number, values in enumerate(typed.iter_rows() if re.search(rb"[<:]f[ >]", xml) else (), 1):
            for at, cell in enumerate(values):
                if (
                    cell.data_type == "f"
                    and (number, at) in empty
                    and len(problems) < warned + _MOST_PROBLEMS
                ):
                    message = Message("errors/workbooks.no_value", cell=cell.coordinate)
                    problems.append(Problem("syntax", message, _span(saved.title, cell)))
        width = max((at + 1 for cells in grid.values() for at, cell in enumerate(cells) if cell), default=0)
        self._spend(width * len(grid))
        rows = [
            Row(number, number, (cells + [""] * width)[:width], "", saved.title)
            for number, cells in grid.items()
            if not all(map(is_dash, cells))
        ]
        return _Worksheet(saved.title, rows, saved.sheet_state != "visible", problems)

    def _text(self, cell: Any) -> str:
        text = "" if cell.value is None else _as_shown(cell.value, cell.number_format or "")
        self._spend(0, len(text))
        return " ".join(text.split())

    def _fill_merged(self, grid: dict[int, list[str]], xml: bytes) -> None:
        """A value that is merged down several rows belongs to each. A heading stays where CSV has it."""
        from openpyxl.utils import range_boundaries

        last = max(grid, default=0)
        for merged in _MERGED.findall(xml):
            column, top, _, bottom = (bound or 0 for bound in range_boundaries(merged.decode()))
            text = "".join(grid.get(top, [])[column - 1 : column])
            if not text or heading(text[:100]).holds:
                continue
            for number in range(top + 1, min(bottom, last) + 1):
                self._spend(column, len(text))
                if any(cells := grid.get(number, [])):
                    cells += [""] * (column - len(cells))
                    cells[column - 1] = text


def _span(sheet: str, cell: Any) -> Span:
    return RowSource(Row(cell.row, cell.row, (), "", sheet), (), {}).span(cell.column - 1)


def _has_no_value(cell: Any) -> bool:
    """A formula that gave empty text has the type `str`."""
    return cell.value is None and cell.data_type == "n" and hasattr(cell, "coordinate")


def _as_shown(value: object, number_format: str) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    return f"{100 * value:.12g}%" if "%" in number_format else f"{value:.15g}"
