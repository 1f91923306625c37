"""Cut a sheet at its headers. It may have one for each page, game or board."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from handrec.formats.sheets.captions import is_caption, said_of_board
from handrec.formats.sheets.header import (
    Heading,
    Kind,
    for_kind,
    heading,
    headings_of,
    kind_of,
    with_names_above,
    with_names_beside,
)
from handrec.formats.sheets.rows import Row, number_in

_MOST_COLUMNS, _LONGEST_TITLE = 200, 100


@dataclass
class Block:
    """A header, with the captions above it and the rows below."""

    kind: Kind
    header: Row
    titles: Sequence[str]
    headings: list[Heading]
    above: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    @property
    def title(self) -> str | None:
        return ", ".join(row.words for row in self.above) or None

    def columns(self, *holds: str) -> list[int]:
        return [at for at, each in enumerate(self.headings) if each.holds in holds]

    def column(self, holds: str, who: str = "") -> int | None:
        wanted = Heading(holds, who)
        return self.headings.index(wanted) if wanted in self.headings else None


def _titles(row: Row) -> list[str]:
    return [cell[:_LONGEST_TITLE] for cell in row.cells[:_MOST_COLUMNS]]


def _opened_by(row: Row, before: list[Row]) -> Block | None:
    """If this row is a header. The upper row of a header of two is taken from `before`."""
    if sum(map(bool, row.cells)) < 3 or any(number_in(cell) is not None for cell in row.cells):
        return None
    cells = _titles(row)
    ways = [(cells, False)]
    if kind_of(headings_of(cells)) == "pad" and not _has_twins(headings_of(with_names_beside(cells))):
        ways = [(with_names_beside(cells), False)]
    if before and not said_of_board(before[-1].words).facts:
        ways.append((with_names_above(cells, _titles(before[-1])), True))
    fitting = [
        (Block(kind, row, titles, headings), two_rows)
        for titles, two_rows in ways
        if (kind := kind_of(headings := headings_of(titles)))
        and (not two_rows or _has_twins(headings_of(cells)))
    ]
    if not fitting:
        return None
    block, two_rows = min(fitting, key=lambda way: _has_twins(way[0].headings))
    if two_rows:
        before.pop()
    return block


def _has_twins(headings: Sequence[Heading]) -> bool:
    """Whether these headings need more to tell them apart."""
    known = [each for each in headings if each.holds not in (None, "unchecked", "note")]
    return len(set(known)) < len(known) or not kind_of(headings)


def _joined_below(block: Block, row: Row) -> bool:
    """Take a row of `NS` and `EW` under `Pair` and `Score` into the header."""
    if len(row.filled) < 2 or any(heading(cell).holds != "pair" for cell in filter(None, _titles(row))):
        return False
    block.titles = with_names_above(_titles(row) + [""] * (len(block.titles) - len(row.cells)), block.titles)
    return True


def blocks_of(rows: Iterable[Row]) -> Iterator[Block]:
    block, since = None, list[Row]()
    for row in rows:
        if row.number == 1 and re.match("sep=", row.text, re.IGNORECASE):
            continue
        if block and not since and _joined_below(block, row):
            continue
        opened = _opened_by(row, since)
        if opened is None:
            since.append(row)
            continue
        end = len(since) if block else 0
        while end and is_caption(since[end - 1]):
            end -= 1
        if block:
            yield _with_rows(block, since[:end])
        opened.above = since[end:]
        block, since = opened, []
    if block:
        yield _with_rows(block, since)


def _with_rows(block: Block, rows: list[Row]) -> Block:
    labelled = block.kind == "results" and any(
        "deal" in said_of_board(row.words).facts for row in block.above
    )
    headings = for_kind(headings_of(block.titles, labelled_above=labelled), block.kind)
    return replace(block, headings=headings, rows=rows)
