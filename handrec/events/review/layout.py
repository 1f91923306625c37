"""A review as text, Markdown or HTML: a summary, a chart, the deals that cost most, and a table."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.events import tables
from handrec.model import markers
from handrec.model.words import Message
from handrec.pages.columns import aligned
from handrec.pages.diagram import Diagram
from handrec.pages.document import Document, PageOptions, own_renderer
from handrec.pages.markup import markdown_text, plain_title

_HALF = 10  # characters on each side of average, in a chart of text
_WORDS = frozenset({"board", "deal", "ours", "field", "par", "where", "nil", "set", "sat"})


class Bar(NamedTuple):
    label: str
    swing: Fraction | None  # above or below average
    figure: tables.Cell


class DrawnBar(NamedTuple):
    label: str
    percent: int  # of the longest that there is room for
    up: bool
    figure: tables.Cell
    left: str  # in text, the two sides of average
    right: str


class CostlyDeal(NamedTuple):
    """A deal that cost."""

    title: Message
    record: Outcome
    is_ours: bool  # or else the record is another table's, and names other players
    lines: Sequence[Message]
    cards: Sequence[Message]


class Drawing(NamedTuple):
    """As much of a write-up as the diagram's templates ask for."""

    diagram: Diagram | None
    details: dict[str, Sequence[str | None]]
    seats: Sequence[int]


class ReviewPage(NamedTuple):
    title: Message
    occasion: Sequence[Message | str]
    summary: Sequence[Message]
    chart_title: Message
    bars: Sequence[Bar]
    longest: Fraction | None  # the swing that fills the chart, if there is a most that can be had
    costliest_title: Message
    costliest: Sequence[CostlyDeal]
    table_title: Message
    rows: Sequence[tables.Row]
    reasons: Sequence[Message]  # for the other deals
    notes: Sequence[Message]

    @property
    def columns(self) -> list[str]:
        return tables.filled(self.rows)

    @property
    def chart(self) -> list[DrawnBar]:
        swings = [abs(each.swing) for each in self.bars if each.swing is not None]
        longest = max([self.longest or 1, *swings])
        return [_drawn(each, longest) for each in self.bars] if len(swings) > 1 else []

    def written(self, to: str) -> str:
        renderer, look = own_renderer(), PageOptions("html", "sheet", hide=())
        doc = Document([each.record for each in self.costliest], (), look, renderer.words, None)
        drawings = [
            Drawing(d.diagram, {"players": d.details.players if each.is_ours else [None] * 4}, d.seats)
            for each, d in zip(self.costliest, doc.deals, strict=True)
        ]
        context = {
            "review": self,
            "costliest": list(zip(self.costliest, drawings, strict=True)),
            "WORDS": _WORDS,
        }
        if to == "html":
            return renderer.template(to, "review", doc=doc, look=look, **context)
        return renderer.template(
            to, "review", said=partial(_said, to), grid=self._grid(to), chart=self._chart_lines(), **context
        )

    def _grid(self, to: str) -> list[tuple[str, ...]]:
        """The table with its heading, each cell as wide as its column."""
        clean = markdown_text if to == "markdown" else plain_title
        columns = []
        for name in self.columns:
            cells = [Message("review.column", name=name), *(row[name] for row in self.rows)]
            texts = [clean("" if each is None else str(each)) for each in cells]
            rule = ["---" if name in _WORDS else "--:"] if to == "markdown" else []
            columns.append(aligned([texts[0], *rule, *texts[1:]], right=name not in _WORDS))
        return list(zip(*columns, strict=True))

    def _chart_lines(self) -> list[str]:
        if not (bars := self.chart):
            return []
        labels = aligned([plain_title(each.label).replace("`", "'") for each in bars], right=True)
        figures = aligned([str(each.figure or "") for each in bars], right=True)
        return [
            f"{label}  {figure}  {bar.left}│{bar.right}"
            for label, figure, bar in zip(labels, figures, bars, strict=True)
        ]


def _said(to: str, message: Message) -> str:
    """Our own bold stays bold in Markdown, and a name's asterisks stay text."""
    parts = re.split(f"{markers.BOLD}|{markers.END_BOLD}", own_renderer().words.marked(message))
    if to == "markdown":
        return " ".join(
            f"**{each}**" if at % 2 else each for at, each in enumerate(map(markdown_text, parts))
        ).strip()
    return plain_title("".join(parts))


def _drawn(bar: Bar, longest: Fraction | int) -> DrawnBar:
    swing = bar.swing or Fraction(0)
    share = abs(swing) / longest
    blocks = "█" * max(bool(swing), round(share * _HALF))
    left, right = ("", blocks) if swing > 0 else (blocks, "")
    return DrawnBar(bar.label, round(100 * share), swing > 0, bar.figure, left.rjust(_HALF), right)
