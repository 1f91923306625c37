"""A Spades score pad: a row for each deal, of one game or of several."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from handrec.formats.chunks import Entry
from handrec.formats.sheets.account import about_row, remark
from handrec.formats.sheets.captions import is_ruling, names_a_sum, opens_a_game
from handrec.formats.sheets.header import Block
from handrec.formats.sheets.pad_rows import PadColumns, is_bid
from handrec.formats.sheets.rows import Row, RowSource, Sums, is_dash, number_in
from handrec.model.problems import Unreadable, errors_in
from handrec.model.record import Deal, Figure, Figures, Head
from handrec.model.seating import seats_named
from handrec.model.words import Message

_CARRIED = re.compile(r"start(?:ing)?\b|carr(?:y|ied)|brought|[bc]/?f\b|previous|handicap", re.IGNORECASE)
_PENALTY = re.compile(r"(penalty|fine|renege|revoke)|adjust(?:ment)?", re.IGNORECASE)
_TEN_BAGS, _THEIR_COST = 10, -100
_MOST_AMENDMENTS = 20  # each copies its deal


class Pad:
    """Decides what each row is: a deal, a sum, a penalty, a remark, or the start of another game."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.entries: list[Entry] = []
        self.head: Head | None = None
        self.match: Head | None = None
        self.deals: list[Deal] = []  # of the game under way
        self.last = 0  # where the last of them is in `entries`
        self.amendments = 0  # the rows below it that belong to it
        self.overtricks: Counter[str] = Counter()
        self.sums = Sums()
        self.sums.restart("sheet", "game", "sum")
        # What the rows since the last deal say of the next.
        self.caption: str | None = None
        self.header_again = False
        self.start: Figures = ()
        self.game_cell = ""

    def read(self, blocks: Iterable[Block]) -> list[Entry]:
        for block in blocks:
            self._block(block)
        return self.entries

    def _block(self, block: Block) -> None:
        try:
            columns = PadColumns(block, self.game)
        except Unreadable as fault:
            source = RowSource(block.header, block.titles, {})
            source.report(None, fault.message)
            self.entries.append(source.entry())
            return
        of_header = list(columns.account.of_header())
        self.entries += of_header
        if any(errors_in(entry.problems) for entry in of_header):
            return
        if self.head:
            self.header_again = True
            for row in block.above:
                self._caption(block, row)
        else:
            self.entries += [
                about_row(block, row, "ruling", "error") for row in block.above if columns.gives_scores(row)
            ]
        for row in block.rows:
            self._row(columns, row)

    def _caption(self, block: Block, row: Row) -> None:
        if opens_a_game(row):
            self.caption = row.words
        else:
            self.entries.append(remark(block, row, row.words))

    def _row(self, columns: PadColumns, row: Row) -> None:
        block = columns.block
        label = row.cell(block.column("deal"))
        numbered = bool(re.search(r"\d", label))
        played = [at for at in columns.played if not is_dash(row.cell(at))]
        figures = [at for at in columns.figures if not is_dash(row.cell(at))]
        words = row.cells[: played[0] + 1] if played else row.cells
        only_words = len(row.filled) == 1 and number_in(row.words) is None and not is_bid(row.words)
        if opens_a_game(row) and (len(row.filled) < 3 or not played):
            self.caption = row.words
        elif any(map(names_a_sum, words)) and not (played and self._is_one_deal(columns, row)):
            self._sum(block, row)
        elif (only_words or not figures) and is_ruling(row.words):
            self._deal(columns, row, Message("errors/sheets.ruling", text=row.words[:80]))
        elif only_words and not re.fullmatch(r"\w+ \d+", row.words):
            self._caption(block, row)
        elif not figures and not any(columns.bearing(row)):
            if row.filled != [block.column("deal")]:
                self.entries.append(about_row(block, row, "not_played"))
        elif self.sums.fit(row, figures, columns.running) and self._may_be_a_sum(columns, row, bool(played)):
            self._sum(block, row)
        elif played:
            self._deal(columns, row)
        else:
            self._without_bids(columns, row, figures, label, numbered)

    def _is_one_deal(self, columns: PadColumns, row: Row) -> bool:
        """A deal may be called `Final`, but its figures are then no sums."""
        label = row.cell(columns.block.column("deal"))
        tricks = sum(number_in(row.cell(at)) or 0 for at in columns.block.columns("tricks"))
        is_final = "final" in row.words.lower() and tricks == 13 and not self.sums.fit(row, columns.played)
        return is_final or number_in(label) is not None

    def _may_be_a_sum(self, columns: PadColumns, row: Row, played: bool) -> bool:
        """The sum of one deal looks like that deal again, and only the lack of a number tells them apart."""
        if number_in(row.cell(columns.block.column("deal"))) is not None or not self.deals:
            return False
        return not played or self.sums.rows > 1 or bool(self.deals[-1].label)

    def _sum(self, block: Block, row: Row) -> None:
        self.entries.append(about_row(block, row, "row_of_totals"))
        self.sums.restart("sum")

    def _without_bids(
        self, columns: PadColumns, row: Row, figures: list[int], label: str, numbered: bool
    ) -> None:
        scores = [at for at in figures if at not in columns.running]
        waiting = not any(number_in(row.cell(at)) != 0 for at in scores) and all(
            number_in(row.cell(at)) in (0, self.sums.last.get(at)) for at in figures
        )
        penalty, every_score = _PENALTY.fullmatch(label.rstrip(":")), columns.block.columns("score")
        may_amend = bool(self.deals) and self.amendments < _MOST_AMENDMENTS
        if waiting and not any(columns.bearing(row)):  # formulas, copied down
            self.entries.append(about_row(columns.block, row, "not_played"))
        elif _CARRIED.match(label) and (not self.deals or self.caption):
            self.start, source = columns.carried(row)
            self.entries.append(source.entry())
            self.sums.add(row)
        elif may_amend and (penalty or not (label or set(scores) - set(columns.penalties))) and scores:
            self._penalty(columns, row, taken_off=bool(penalty and penalty[1]))
        elif numbered and not self.sums.fit(row, scores) and scores in ([], every_score):
            self._deal(columns, row)
        elif may_amend and not label and figures == every_score and not self.sums.last.keys() & scores:
            self._standing(columns, row)
        else:
            self._deal(columns, row, Message("errors/sheets.sum_or_deal"))

    def _penalty(self, columns: PadColumns, row: Row, *, taken_off: bool) -> None:
        """A row of its own for a penalty belongs to the deal above."""
        adjust, total, source = columns.penalty(row, taken_off=taken_off)
        self._check_bags(adjust, source)
        deal = self.deals[-1]
        points = {figure.who: figure.value for figure in adjust}

        def moved(figures: Figures) -> Figures:
            return tuple(each._replace(value=each.value + points.get(each.who, 0)) for each in figures)

        fresh = tuple(each for each in adjust if all(each.who != had.who for had in deal.adjust))
        amended = replace(
            deal,
            adjust=(*moved(deal.adjust), *fresh),
            score=moved(deal.score),
            total=total or moved(deal.total),
            marks=(*deal.marks, *columns.account.close_beside(source, has_notes=True)),
        )
        self._amend(amended, source)
        self.sums.add(row, columns.block.columns("score") if taken_off else ())

    def _standing(self, columns: PadColumns, row: Row) -> None:
        """Scores under deals that have none of their own are the totals so far, which the replay checks."""
        total, source = columns.carried(row)
        self._amend(replace(self.deals[-1], total=total), source)

    def _amend(self, deal: Deal, source: RowSource) -> None:
        self.deals[-1], self.amendments = deal, self.amendments + 1
        self.entries[self.last] = Entry(deal, (*self.entries[self.last].problems, *source.problems))

    def _check_bags(self, adjust: Figures, source: RowSource) -> None:
        """The scorer takes off for ten bags by itself, so a pad that does so too would be charged twice."""
        if any(each.value == _THEIR_COST and self.overtricks[each.who or ""] >= _TEN_BAGS for each in adjust):
            source.report(source.columns.get(("adjust", 0)), Message("errors/sheets.penalty_or_bags"))

    def _deal(self, columns: PadColumns, row: Row, fault: Message | None = None) -> None:
        if fault:
            source = columns.source(row)
            source.report(None, fault)
            deal = Deal(
                running=True, label=row.cell(columns.block.column("deal"))[:20] or None, source=source
            )
        else:
            deal, source = columns.deal(row)
        seated = columns.head
        new_table = self.head is None or replace(seated, title=self.head.title) != self.head
        new_game = self._is_new_game(deal, row.cell(columns.block.column("game")), new_table, columns, source)
        if new_table:
            self.head, self.match = seated, Head(title=self.caption) if self.caption else None
        elif new_game:
            self.match = Head(title=self.caption)
        if new_game or new_table:
            self.deals, self.overtricks = [], Counter()
            self.sums.restart(*(() if self.start else ("game", "sum")))
        self.overtricks.update(dict(_overtricks(deal)))
        self._check_bags(deal.adjust, source)
        deal = replace(
            deal,
            head=self.head or seated,
            match=self.match,
            own=replace(deal.own, start=self.start),
            opens_record=new_table,
            opens_match=self.match is not None and not self.deals,
        )
        self.caption, self.header_again, self.start, self.last = None, False, (), len(self.entries)
        self.deals.append(deal)
        self.amendments = 0
        self.entries.append(source.entry(deal))
        self.sums.add(row)

    def _is_new_game(
        self, deal: Deal, game: str, new_table: bool, columns: PadColumns, source: RowSource
    ) -> bool:
        """Where the pad can be read as one game or as two, that is reported."""
        before, self.game_cell = self.game_cell, game or self.game_cell
        if not self.deals:
            return False
        if self.caption or (before and game and game != before):
            return True
        first, last, number = self.deals[0].number, self.deals[-1].number, deal.number
        if number and last and number <= last:
            only_rounds = columns.block.column("round") is not None or bool(game)
            if number == 1 and (self.header_again or first == 1 < last) and not only_rounds:
                return True
            doubt = number < last or number == 1 or (deal.bids, deal.tricks) == _play_of(self.deals[-1])
            if doubt:
                message = Message("errors/sheets.out_of_order", label=number, last=last)
                source.report(columns.block.column("deal"), message)
        elif self.header_again and ((number or 1) > 1 if new_table else not (number or game)):
            source.report(None, Message("errors/sheets.one_game_or_two"))
        return False


def _play_of(deal: Deal) -> tuple[Figures, Figures]:
    return deal.bids, deal.tricks


def _overtricks(deal: Deal) -> Iterator[tuple[str, int]]:
    """For each side or player, the tricks beyond the bid."""

    def share(figures: Iterable[Figure], who: str) -> int:
        return sum(
            each.value for each in figures if set(seats_named(each.who or "")) <= set(seats_named(who))
        )

    for who in ("NS", "EW", *"NESW"):
        yield who, max(0, share(deal.tricks, who) - share(deal.bids, who))
