"""Find a sheet's separator, and hand each part of it to the reader for its kind."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby, islice

from handrec.formats.chunks import Chunk, Entry, Role, file_error, ready
from handrec.formats.sheets.account import about_row
from handrec.formats.sheets.header import blocks_of
from handrec.formats.sheets.pads import Pad
from handrec.formats.sheets.result_sheets import Results
from handrec.formats.sheets.rows import Row, number_in, rows_of
from handrec.formats.stream import PAGE_LIMIT, whole
from handrec.model.problems import HandrecError, Problem, Span, errors_in
from handrec.model.words import Message

_SEPARATORS = ",;\t"
_ROWS_ABOVE = 20


def _known_columns(text: str, separator: str) -> int:
    rows: list[Row] = []
    with suppress(HandrecError):  # with the wrong separator, any quote may seem out of place
        for row in islice(rows_of(text[: 1 << 16], separator), _ROWS_ABOVE):
            rows.append(row)
    block = next(blocks_of(rows), None)
    return sum(each.holds is not None for each in block.headings) if block else 0


def _separator(text: str) -> str | None:
    known = {separator: _known_columns(text, separator) for separator in _SEPARATORS}
    return max(known, key=known.__getitem__) if any(known.values()) else None


def looks_like_one(start: str) -> bool:
    return _separator(start) is not None


def split(blocks: Iterable[str], game: str | None = None) -> Iterator[Chunk]:
    piece = whole(blocks, Message("errors/sheets.one_sheet"), PAGE_LIMIT)
    separator = None if piece.fault else _separator(piece.text)
    if separator is None:
        yield file_error(piece.fault or Problem("syntax", Message("errors/sheets.no_header"), Span(1, 1)))
        return
    yield from chunks_of(rows_of(piece.text, separator), game)


def chunks_of(rows: Iterable[Row], game: str | None) -> Iterator[Chunk]:
    blank, said = True, set[Message]()
    for entry in _entries(rows, game):
        blank = blank and not (entry.deal or errors_in(entry.problems))
        of_columns = {each.said for each in entry.problems if each.rule == "quirk"}
        if entry.deal or not (of_columns and of_columns <= said):  # once, however often the header comes
            yield ready(entry, _role(entry))
        said |= of_columns
    if blank:
        yield file_error(Problem("syntax", Message("errors/sheets.blank"), Span(1, 1)))


def _entries(rows: Iterable[Row], game: str | None) -> Iterator[Entry]:
    for kind, group in groupby(blocks_of(rows), lambda block: block.kind):
        blocks = list(group)
        for row in blocks[0].above:  # sorting a sheet may move its header down
            if len(row.filled) > 3 and sum(number_in(cell) is not None for cell in row.cells) > 2:
                yield about_row(blocks[0], row, "above_header", "error")
        yield from (Pad(game or "spades") if kind == "pad" else Results(game)).read(blocks)


def _role(entry: Entry) -> Role:
    deal = entry.deal
    if not (deal and deal.running):
        return "alone"
    return "opens" if deal.opens_record or deal.opens_match else "follows"
