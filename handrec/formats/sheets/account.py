"""The cells that pads and sheets of results treat alike: penalties, and those that neither reads."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial

from handrec.formats.chunks import Entry
from handrec.formats.sheets.captions import is_ruling, may_bear_on_score
from handrec.formats.sheets.header import Block, Heading, key
from handrec.formats.sheets.rows import Row, RowSource, is_dash, whole_number
from handrec.model.problems import Severity, Unreadable
from handrec.model.record import TOP, Figure, Figures, Head, Mark, Tag
from handrec.model.spelling.figures import by_name
from handrec.model.words import Message

OCCASION = ("event", "site", "date", "stage", "section")  # given once, these hold for the rows below
_TAGS = ("stage", "section", "round", "hand", "row", "game", "table", "room", "time", "scorer", "director")
KEPT = frozenset((*OCCASION, *_TAGS, "note"))

_SIDE_AND_POINTS = re.compile(r"(.+?)[ :]+([-−+]?\d+)|([-−+]?\d+) (?:to |for |against )?(.+)")


def about_row(block: Block, row: Row, name: str, severity: Severity = "warning") -> Entry:
    """A row that is no deal is named whole."""
    source = RowSource(row, block.titles, {})
    message = Message(f"errors/sheets.{name}", text=row.words[:80])
    source.report(None, message, "unchecked" if severity == "warning" else "syntax", severity)
    return source.entry()


def remark(block: Block, row: Row, words: str) -> Entry:
    return about_row(block, row, "ruling", "error") if is_ruling(words) else about_row(block, row, "remark")


class Account:
    """`read` are the columns that the reader of this block knows. `names` are its players and sides."""

    def __init__(self, block: Block, read: Collection[int], names: Collection[str] = ()) -> None:
        self.block, self.read, self.names = block, read, names
        self.kept = {at: each.holds for at, each in enumerate(block.headings) if each.holds in KEPT}

    def of_header(self) -> Iterator[Entry]:
        """A warning for each column that is left out, and an error for two that say the same."""
        block, seen = self.block, set[Heading]()
        source = RowSource(block.header, block.titles, {})
        for at, (title, each) in enumerate(zip(block.titles, block.headings, strict=True)):
            if at in self.read or (at in self.kept and each.holds != "note"):
                if (known := each._replace(who=key(each.who))) in seen:
                    source.report(at, Message("errors/sheets.column_twice", title=title))
                seen.add(known)
            elif each.holds == "unchecked":
                source.report(at, Message("errors/sheets.column_unchecked", title=title), "quirk", "warning")
            elif title and at not in self.kept:
                cells = [row.cell(at) for row in block.rows if row.cell(at)]
                if not (cells and all(self.bears(at, cell) for cell in cells)):
                    source.report(at, Message("errors/sheets.column_unread", title=title), "quirk", "warning")
        return (Entry(None, (problem,)) for problem in source.problems)

    def bears(self, column: int, cell: str) -> bool:
        """Whether a cell that nothing reads may change a score."""
        if self.block.headings[column].holds == "unchecked" or is_dash(cell):
            return False
        known = self.block.headings[column].holds is not None  # but it belongs on the other kind of sheet
        return known or key(cell) in self.names or may_bear_on_score(self.block.titles[column], cell)

    def close_beside(self, source: RowSource, *, has_notes: bool) -> tuple[Mark, ...]:
        """For a row that is no deal, and so has no place for a date or a table."""
        for at in source.left_over():
            if at in self.kept and not (has_notes and self.kept[at] == "note"):
                message = Message("errors/sheets.cell_left_out", text=source.row.cells[at])
                source.report(at, message, "unchecked", "warning")
        return self.close(source, Head(), {})[1]

    def close(self, source: RowSource, own: Head, above: Mapping[str, str]) -> tuple[Head, tuple[Mark, ...]]:
        """The deal's own head and its notes. Every cell that is still left gets its problem."""
        facts, notes, stray = dict(above), [], False
        for at in source.left_over():
            cell, title = source.take(at), "".join(self.block.titles[at : at + 1])
            if self.kept.get(at) == "note":
                notes.append(Mark("note", TOP, cell))
            elif at in self.kept:
                facts.setdefault(self.kept[at], cell)
            elif not title:
                if not stray:
                    source.report(at, Message("errors/sheets.no_heading", text=cell))
                stray = True
            elif at in self.read or self.bears(at, cell):
                source.report(at, Message("errors/sheets.may_bear", text=cell, title=title))
        tags = tuple(Tag(name.title(), facts[name]) for name in _TAGS if name in facts)
        event, site, date = map(facts.get, ("event", "site", "date"))
        return replace(own, event=event, site=site, date=date, tags=tags + own.tags), tuple(notes)


def adjustments(block: Block, source: RowSource, codes: Mapping[str, str]) -> Figures:
    """A penalty is taken off, whatever its sign. `codes` has the side for each name."""
    points: Counter[str] = Counter()
    for at in block.columns("penalty", "adjust"):
        holds, who = block.headings[at]
        if found := source.value(at, partial(_whose, who, codes), or_dash=True):
            points[found[0]] += -abs(found[1]) if holds == "penalty" else found[1]
    return by_name(Figure(side, value) for side, value in points.items() if value)


def _whose(who: str, codes: Mapping[str, str], cell: str) -> tuple[str, int] | None:
    if cell == "0":
        return None
    points = cell
    if not who and (found := _SIDE_AND_POINTS.fullmatch(cell[:100])):
        who, points = found[1] or found[4], found[2] or found[3]
    if key(who) not in codes:
        raise Unreadable(Message("errors/sheets.whose_penalty", text=cell))
    if whole_number(points) % 5:
        raise Unreadable(Message("errors/sheets.penalty_in_what", text=cell))
    return codes[key(who)], whole_number(points)
