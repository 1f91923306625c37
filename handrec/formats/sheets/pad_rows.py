"""Read the cells of one row of a Spades pad."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from handrec.formats.sheets.account import Account, adjustments
from handrec.formats.sheets.header import Block, key
from handrec.formats.sheets.rows import Row, RowSource, label_in, whole_number
from handrec.formats.sheets.seats import FIGURES, seats_on
from handrec.model.problems import Unreadable
from handrec.model.record import Deal, Figure, Figures, Head
from handrec.model.seating import SEATS, SIDES, Seat
from handrec.model.spelling.figures import by_name, scan_figures
from handrec.model.spelling.words import parse_seat
from handrec.model.words import Message

_LINE_OF = {"bid": "bids", "penalty": "adjust"}
_ALONE = {"NS": "N", "EW": "S"}


@dataclass
class TwoNames(RowSource):
    """The source of a row on a pad with two names, which are two sides unless the rules have two players."""

    def for_two_players(self, deal: Deal) -> Deal:
        def alone(figures: Figures) -> Figures:
            return tuple(figure._replace(who=_ALONE.get(figure.who or "")) for figure in figures)

        north, south = deal.head.teams
        return replace(
            deal,
            head=replace(deal.head, players=(north, None, south, None), teams=(None, None)),
            own=replace(deal.own, start=alone(deal.own.start)),
            bids=alone(deal.bids),
            tricks=alone(deal.tricks),
            adjust=alone(deal.adjust),
            score=alone(deal.score),
            total=alone(deal.total),
        )


class PadColumns:
    def __init__(self, block: Block, game: str) -> None:
        """Raises Unreadable if the headings do not show who sits where."""
        self.block, self.seats = block, seats_on(block)
        self.head = Head(game=game, title=block.title, players=self.seats.players, teams=self.seats.teams)
        self.played, self.running = self._columns("bid", "tricks"), self._columns("total", "bags")
        self.penalties = block.columns("penalty", "adjust")
        self.figures = sorted({*self._columns(*FIGURES), *self.penalties})
        self.account = Account(block, {*self.figures, *block.columns("deal", "dealer")}, self.seats.codes)
        self.places = {
            (_LINE_OF.get(holds, holds), 0): at
            for holds in (*FIGURES, "dealer")
            for at in block.columns(holds)[:1]
        }

    def _columns(self, *holds: str) -> list[int]:
        return [at for at in self.block.columns(*holds) if self.block.headings[at].who]

    def _who(self, column: int) -> str:
        return self.seats.codes[key(self.block.headings[column].who)]

    def bearing(self, row: Row) -> Iterator[bool]:
        """For each cell that is neither read nor kept, whether it may bear on the score."""
        account, width = self.account, len(self.block.titles)
        unread = (at for at in row.filled if at not in account.read and at not in account.kept)
        return (at >= width or account.bears(at, row.cells[at]) for at in unread)

    def gives_scores(self, title: Row) -> bool:
        """Whether a title has such as `Us 120, Them 90`, which may be where the game starts."""
        names = "|".join(re.escape(self.block.headings[at].who) for at in self.played)
        return len(re.findall(rf"\b(?:{names})[ :=]+-?\d{{2,3}}\b", title.words, re.IGNORECASE)) > 1

    def source(self, row: Row) -> RowSource:
        bids = {("bids", index): at for index, at in enumerate(filter(row.cell, self._columns("bid")))}
        return (TwoNames if self.seats.two_names else RowSource)(row, self.block.titles, self.places | bids)

    def deal(self, row: Row) -> tuple[Deal, RowSource]:
        source = self.source(row)
        deal = Deal(
            running=True,
            label=source.value(self.block.column("deal"), label_in),
            dealer=self._dealer(source),
            bids=self._bids(source),
            tricks=self._figures(source, "tricks"),
            adjust=adjustments(self.block, source, self.seats.codes),
            score=self._figures(source, "score"),
            total=self._totals(source),
            source=source,
        )
        own, marks = self.account.close(source, Head(), {})
        return replace(deal, own=own, marks=marks), source

    def carried(self, row: Row) -> tuple[Figures, RowSource]:
        """The totals in a row that is no deal."""
        source = self.source(row)
        source.take(self.block.column("deal"))
        start = self._totals(source, "total" if any(map(row.cell, self._columns("total"))) else "score")
        self.account.close_beside(source, has_notes=False)
        return start, source

    def penalty(self, row: Row, *, taken_off: bool) -> tuple[Figures, Figures, RowSource]:
        """The points in a row that holds only a penalty, and the totals after it."""
        source = self.source(row)
        source.take(self.block.column("deal"))
        points = adjustments(self.block, source, self.seats.codes) or tuple(
            each._replace(value=-abs(each.value)) if taken_off else each
            for each in self._figures(source, "score")
            if each.value
        )
        return points, self._totals(source), source

    def _dealer(self, source: RowSource) -> Seat | None:
        at = self.block.column("dealer")
        cell = source.row.cell(at)
        code = self.seats.codes.get(key(cell))
        if cell and code not in tuple(SEATS) and not any(self.seats.players):
            source.report(at, Message("errors/sheets.dealer_unseated", text=cell), "unchecked", "warning")
            return None
        return source.value(at, lambda text: parse_seat(code or text))

    def _bids(self, source: RowSource) -> Figures:
        """A side's bid beside those of its two players is their sum."""
        bids = {
            at: bid._replace(who=self._who(at))
            for at in self._columns("bid")
            if (bid := source.value(at, _bid))
        }
        for at, bid in list(bids.items()):
            own = [each.value for each in bids.values() if each.who in tuple(bid.who or "")]
            if bid.who in SIDES and len(own) == 2 and not bid.blind:
                del bids[at]
                if sum(own) != bid.value:
                    source.report(at, Message("errors/sheets.bid_is_no_sum", sum=sum(own)), "bid")
        return tuple(bids.values())

    def _figures(self, source: RowSource, holds: str) -> Figures:
        numbers = (
            (at, source.value(at, whole_number, or_dash=holds != "tricks")) for at in self._columns(holds)
        )
        return by_name(Figure(self._who(at), number) for at, number in numbers if number is not None)

    def _totals(self, source: RowSource, holds: str = "total") -> Figures:
        bags = {figure.who: figure.value for figure in self._figures(source, "bags")}
        totals = tuple(each._replace(bags=bags.pop(each.who, None)) for each in self._figures(source, holds))
        if bags:
            at = next(at for at in self._columns("bags") if self._who(at) in bags)
            source.report(at, Message("errors/sheets.bags_without_total"), "unchecked", "warning")
        return totals


def _bid(text: str) -> Figure:
    bids = [figure for figure, _, _ in scan_figures(text, "4", bids=True)]
    if len(bids) != 1 or bids[0].who:
        raise Unreadable(Message("errors/values.not_a_figure", text=text, example="4"))
    return bids[0]


def is_bid(text: str) -> bool:
    try:
        return bool(_bid(text))
    except Unreadable:
        return False
