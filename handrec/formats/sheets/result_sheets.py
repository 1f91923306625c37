"""The results of a class or a club: a row for each table that played a board."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from handrec.formats.chunks import Entry
from handrec.formats.sheets.account import OCCASION, about_row, remark
from handrec.formats.sheets.captions import names_a_sum, said_of_board
from handrec.formats.sheets.header import Block, key
from handrec.formats.sheets.result_rows import ResultColumns, ways_in
from handrec.formats.sheets.rows import Row, RowSource, Sums, label_in, number_in
from handrec.formats.sheets.trick_counts import Way
from handrec.model.problems import errors_in
from handrec.model.record import Head
from handrec.model.spelling.words import VUL_OF, parse_seat, parse_vul
from handrec.model.words import Message

# `2a` is some board 2 and `?` any board, so neither has a number from which to take its vulnerability.
_LOST_NUMBER = re.compile(r"\W*|\d++\D.*|#\D.*|n\W?a\.?|none|unknown|tb[acd]", re.IGNORECASE)
_DITTO = ('"', "''", "“", "”", "〃", "ditto", "same", "^")
_VULNERABLE = re.compile(r" ?\b(?:sides? )?vul(?:n|nerable)?\.?$", re.IGNORECASE)
_OF_A_BOARD: dict[str, Callable[[str], int]] = {
    "dealer": parse_seat,
    "vul": lambda cell: parse_vul(_VULNERABLE.sub("", cell) or cell),
}

Board = tuple[str | None, ...]  # its occasion and its label


class _Table(NamedTuple):
    columns: ResultColumns
    source: RowSource
    facts: dict[str, str]  # its label and its occasion
    board: Board


class Results:
    """A board's number, dealer and vulnerability need stand only once, in a caption or in a row."""

    def __init__(self, game: str | None) -> None:
        self.game = game
        self.found: list[Entry | _Table] = []
        self.facts: dict[str, str] = {}
        self.captioned: dict[str, str] = {}  # the dealer and the vulnerability that a caption gave
        self.caption_board: str | None = None
        self.in_captions = False
        self.said: dict[tuple[Board, str], set[int]] = defaultdict(set)
        self.unread: dict[Board, int] = {}  # the line of what may hold for a whole board, and was not read
        self.sums = Sums()
        self.sums.restart("sheet", "board", "sum")

    def read(self, blocks: Sequence[Block]) -> Iterator[Entry]:
        sheets = [ResultColumns(block) for block in blocks]
        for columns in sheets:
            self._block(columns, first=columns is sheets[0])
        kinds = {each.kind for columns in sheets for each in columns.contracts if each}
        game = self.game or ("minibridge" if kinds - {"bid", "pass"} else "bridge")
        titles = (row.words for row in blocks[0].above if said_of_board(row.words).rest)
        head, ways, first = Head(game=game, title=", ".join(titles) or None), ways_in(sheets), True
        for each in self.found:
            yield self._entry(each, head, ways, first) if isinstance(each, _Table) else each
            first = first and not isinstance(each, _Table)

    def _block(self, columns: ResultColumns, *, first: bool) -> None:
        block = columns.block
        for row in block.above:
            self._caption(block, row, is_title=first)
        of_header = list(columns.account.of_header())
        self.found += of_header
        if not any(errors_in(entry.problems) for entry in of_header):
            for row, contract in zip(block.rows, columns.contracts, strict=True):
                self._row(columns, row, has_contract=contract is not None)

    def _caption(self, block: Block, row: Row, *, is_title: bool = False) -> None:
        facts, rest = said_of_board(row.words)
        if "deal" in facts:
            if not self.in_captions and self.caption_board:
                self.captioned = {}
            self.caption_board = facts["deal"] = label_in(facts["deal"][:20])
            self.sums.restart("board")
        self.in_captions = self.in_captions or bool(facts)
        self.captioned |= {holds: facts.pop(holds) for holds in _OF_A_BOARD if holds in facts}
        self.facts |= facts
        if re.search(r"\bvul", rest, re.IGNORECASE):
            self.found.append(about_row(block, row, "ruling", "error"))
            self.unread[self._board()] = row.line
        elif rest and not is_title:
            self.found.append(remark(block, row, rest))

    def _row(self, columns: ResultColumns, row: Row, *, has_contract: bool) -> None:
        block, said = columns.block, said_of_board("" if has_contract else row.words)
        seated = [row.cell(at) for at in columns.table if row.cell(at)]
        only_words = len(row.filled) == 1 and number_in(row.words) is None and not has_contract
        if not has_contract and any(map(names_a_sum, row.cells)) and all(map(names_a_sum, seated)):
            self._sum(block, row)
        elif (said.facts and not said.rest) or (only_words and (said.facts or " " in row.words or seated)):
            self._caption(block, row)
        elif not seated and self.sums.fit(row, columns.figures):
            self._sum(block, row)
        else:
            self._table(columns, row, seated=bool(seated))

    def _sum(self, block: Block, row: Row) -> None:
        self.found.append(about_row(block, row, "row_of_sums"))
        self.sums.restart("sum")

    def _board(self) -> Board:
        return tuple(map(self.facts.get, (*OCCASION, "deal")))

    def _table(self, columns: ResultColumns, row: Row, *, seated: bool) -> None:
        source = columns.source(row)
        self._place(columns, source)
        self.sums.add(row)
        left = source.left_over()
        if not seated and any(at in columns.figures for at in left) and columns.table:
            source.report(None, Message("errors/sheets.sum_or_result"))
            self.found.append(source.entry())
        elif left:
            self.found.append(_Table(columns, source, dict(self.facts), self._board()))
        elif source.problems:
            self.found.append(source.entry())

    def _place(self, columns: ResultColumns, source: RowSource) -> None:
        """Read what a row says of its board."""
        block, before, self.in_captions = columns.block, self._board(), False
        for at in block.columns("deal", *OCCASION, *_OF_A_BOARD):
            if source.row.cell(at).lower() in _DITTO:
                source.take(at)
        for at in block.columns("deal", *OCCASION):
            holds = block.headings[at].holds or ""
            if at not in source.taken and (
                cell := source.value(at, label_in if holds == "deal" else str, or_dash=True)
            ):
                self.facts[holds] = cell
        board = self._board()
        if board != before:
            self.sums.restart("board")
        if self.caption_board not in (None, self.facts.get("deal")):
            self.captioned, self.caption_board = {}, None
        for holds, read in _OF_A_BOARD.items():
            column = block.column(holds)
            own = None if column in source.taken else source.value(column, read, or_dash=holds == "dealer")
            values = {read(self.captioned[holds])} if holds in self.captioned else set()
            for known_as in (board, board[-1:]):
                self.said[known_as, holds] |= values if own is None else {own, *values}
        # An unknown column may give the vulnerability, once for the board.
        gives_vul = any(
            VUL_OF.get(key(cell)) or "vul" in block.titles[at].lower()
            for at, each in enumerate(block.headings)
            if each.holds is None and (cell := source.row.cell(at))
        )
        if gives_vul or errors_in(source.problems):
            self.unread.setdefault(board, source.row.line)

    def _entry(self, table: _Table, head: Head, ways: dict[str, list[Way]], first: bool) -> Entry:
        columns, source, facts, board = table
        deal = columns.deal(source, ways)
        own, marks = columns.account.close(source, deal.own, facts)
        if board in self.unread and not errors_in(source.problems):
            source.report(None, Message("errors/sheets.board_unread", line=self.unread[board]))
        dealer, vul = (self._one(table, holds) for holds in _OF_A_BOARD)
        label = facts.get("deal")
        needs_vul = deal.result and deal.contract and deal.contract.level and vul is None
        unnumbered = _LOST_NUMBER.fullmatch(label or "") or columns.only_rounds
        if needs_vul and unnumbered and not source.problems:
            source.report(None, Message("errors/sheets.no_board"))
        deal = replace(
            deal, head=head, own=own, marks=marks, opens_record=first, label=label, dealer=dealer, vul=vul
        )
        return source.entry(deal)

    def _one(self, table: _Table, holds: str) -> int | None:
        """A board that has none on this occasion has what the sheet gives it on another."""
        values = self.said[table.board, holds] or self.said[table.board[-1:], holds]
        if len(values) > 1:
            message = Message("errors/sheets.board_differs", what=holds)
            table.source.report(table.columns.block.column(holds), message)
        return min(values) if len(values) == 1 else None
