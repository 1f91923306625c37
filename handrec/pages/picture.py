"""Where each part of a diagram goes in an image. No font is at hand to measure, so widths are generous."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import wrap
from typing import NamedTuple
from unicodedata import east_asian_width

from handrec.model.cards import SYMBOLS, Suit
from handrec.model.problems import RequestError
from handrec.model.seating import EAST, NORTH, SOUTH, WEST, Seat
from handrec.model.words import Message
from handrec.pages.diagram import Diagram
from handrec.pages.markup import plain_title, prepared
from handrec.pages.views import HandView
from handrec.pages.writeup import WriteUp

MOST_DEALS, ACROSS = 48, 3
MARGIN, GAP, COMPASS = 16, 14, 72
SMALL, LINE, SUIT_LINE = 12, 16, 21  # the size of words, and the heights of a line of them and of a suit
PIP, RANK, SPACE, CALL = 19, 11.5, 4.5, 54  # widths
_LONGEST_NAME, _MOST_LINES = 24, 6
Say = Callable[[Message], str]


class Lettering(NamedTuple):
    x: float
    y: float
    text: str
    bold: bool
    width: float | None  # fixed only if a suit must follow closely


class Pip(NamedTuple):
    x: float
    y: float
    suit: Suit
    scale: float


class Holding(NamedTuple):
    x: float
    y: float
    ranks: Sequence[str]

    @property
    def figures(self) -> Iterator[tuple[float, str]]:
        """Each letter or digit, and how far along it stands."""
        along = 0.0
        for rank in self.ranks:
            for figure in rank:
                yield along, figure
                along += RANK - 3.5 if figure == "1" else RANK
            along += SPACE


def printable(text: str) -> str:
    """XML can hold no control code."""
    return "".join(each if each.isprintable() else " " for each in text)


def _width(text: str) -> float:
    return SMALL * sum(
        1 if east_asian_width(each) in "WF" else 0.68 if each.isupper() else 0.58 for each in text
    )


@dataclass
class Picture:
    """One deal. Each part is placed by its top left corner, and the picture grows to hold it."""

    words: list[Lettering] = field(default_factory=list)
    pips: list[Pip] = field(default_factory=list)
    holdings: list[Holding] = field(default_factory=list)
    compass: tuple[float, float, Sequence[Seat]] | None = None
    right: float = 0
    bottom: float = MARGIN

    def reach(self, x: float, y: float) -> None:
        self.right, self.bottom = max(self.right, x), max(self.bottom, y)

    def write(self, x: float, y: float, text: str, *, bold: bool = False) -> None:
        pieces = re.split(f"([{SYMBOLS}])", printable(text))
        for at, piece in enumerate(pieces):
            width = SMALL if at % 2 else round(_width(piece) * (1.1 if bold else 1), 1)
            if at % 2:
                self.pips.append(Pip(x, y + SMALL, SYMBOLS.index(piece), 0.8))
            elif piece:
                self.words.append(Lettering(x, y + SMALL, piece, bold, width if pieces[at + 1 :] else None))
            x = round(x + width, 1)
        self.reach(x, y + LINE)

    def write_below(self, text: str, *, bold: bool = False) -> None:
        letters = max(26, int((self.right - MARGIN) / (0.56 * SMALL)))
        for line in wrap(text, letters, max_lines=_MOST_LINES, placeholder=" …"):
            self.write(MARGIN, self.bottom, line, bold=bold)

    def hold(self, x: float, y: float, suit: Suit, ranks: Sequence[str]) -> None:
        holding = Holding(x + PIP, y + LINE, ranks)
        self.pips.append(Pip(x, y + LINE, suit, 1.05))
        self.holdings.append(holding)
        self.reach(holding.x + max(along for along, _ in holding.figures) + RANK, y + SUIT_LINE)


class _Painter:
    def __init__(self, deal: WriteUp, diagram: Diagram, say: Say) -> None:
        self.deal, self.diagram, self.say, self.picture = deal, diagram, say, Picture()

    def paint(self, *, named: bool) -> Picture:
        deal, picture = self.deal, self.picture
        if named:
            picture.write_below(
                self.say(Message("paper.deal_name", name=deal.results.name, room=deal.room)), bold=True
            )
            picture.bottom += 6
        if self.diagram.shape == "table":
            self._round_the_table()
        else:
            self._alone()
        picture.bottom += 8
        if deal.posed.contract:
            picture.write_below(self.say(deal.results.contract))
        if self.diagram.position:
            picture.write_below(self.say(self.diagram.position))
        self._auction()
        return picture

    def _corner(self, y: float) -> None:
        dealer, vul = self.diagram.dealer, self.diagram.vul
        lines = [] if dealer is None else [Message("paper.dealer", seat=dealer)]
        lines += [] if vul is None else [Message("paper.vul", vul=vul)]
        for at, line in enumerate(lines):
            self.picture.write(MARGIN, y + at * LINE, self.say(line))

    def _alone(self) -> None:
        picture = self.picture
        self._corner(picture.bottom)
        x, y = float(MARGIN), picture.bottom + (8 if picture.words else 0)
        for seat in self.diagram.hands:
            self._hand(picture, x, y, seat)
            x, y = (
                (x + self._size(seat).right + 2 * GAP, y)
                if self.diagram.shape == "row"
                else (x, picture.bottom + GAP)
            )

    def _round_the_table(self) -> None:
        picture = self.picture
        middle = MARGIN + max(6 * RANK + PIP + GAP, self._size(WEST).right) + GAP
        top = picture.bottom
        self._corner(top)
        self._hand(picture, middle, top, NORTH)
        top, height = picture.bottom + 6, max(COMPASS, self._size(WEST).bottom, self._size(EAST).bottom)
        self._hand(picture, MARGIN, top, WEST)
        self._hand(picture, middle + COMPASS + GAP, top, EAST)
        picture.compass = middle, top + (height - COMPASS) / 2, self.deal.seats
        picture.reach(middle + COMPASS, top + height)
        self._hand(picture, middle, picture.bottom + 6, SOUTH)

    def _size(self, seat: Seat) -> Picture:
        trial = Picture(bottom=0)
        self._hand(trial, 0, 0, seat)
        return trial

    def _hand(self, picture: Picture, x: float, y: float, seat: Seat) -> None:
        view, name = self.diagram.hands.get(seat), self.deal.details.players[seat]
        if view is None:
            return
        picture.write(x, y, self.say(Message("paper.seat", seat=seat)), bold=True)
        if name:
            y += LINE
            picture.write(x, y, name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…")
        y += LINE
        if view.blank and not view.known:
            picture.write(x, y, self.say(Message("paper.unknown")))
            return
        if view.top_trumps:
            picture.write(x, y, self.say(Message("names.cards", values=tuple(view.top_trumps), word="+")))
            y += SUIT_LINE
        for suit in self.diagram.suits:
            picture.hold(x, y, suit, _ranks(view, suit))
            y += SUIT_LINE

    def _auction(self) -> None:
        deal, picture, calls = self.deal, self.picture, self.deal.posed.calls
        rows, footnotes = deal.auction(calls, calls is not None)
        if not rows:
            return
        known = deal.outcome.dealer is not None
        heads = [
            Message("paper.seat", seat=seat) if known else Message("paper.nth_to_call", place=at)
            for at, seat in enumerate(deal.columns)
        ]
        picture.bottom += 8
        self._row(heads, bold=True)
        for row in rows:
            self._row(cell and Message("paper.auction_cell", cell=cell) for cell in row)
        for number, each in enumerate(footnotes, 1):
            text = plain_title(prepared(each.text, deal.from_pbn))
            picture.write_below(
                self.say(Message("paper.footnote", number=number, alerted=each.alerted, text=text))
            )

    def _row(self, cells: Iterable[Message | None], *, bold: bool = False) -> None:
        y = self.picture.bottom + 2
        for at, cell in enumerate(cells):
            if cell:
                self.picture.write(MARGIN + at * CALL, y, self.say(cell), bold=bold)


def _ranks(view: HandView, suit: Suit) -> list[str]:
    return [*view.suits[suit], "…"] if view.blank else view.suits[suit] or ["—"]


class Image(NamedTuple):
    width: int
    height: int
    pictures: list[tuple[int, int, Picture]]  # each with its corner


def image_of(deals: Iterable[WriteUp], count: int, say: Say) -> Image:
    """Several deals stand in rows, each under its name."""
    if count > MOST_DEALS:
        raise RequestError(Message("paper.too_many_deals", count=count, most=MOST_DEALS))
    pictures = [_Painter(deal, deal.diagram, say).paint(named=count > 1) for deal in deals if deal.diagram]
    if not pictures:
        raise RequestError(Message("paper.nothing_to_draw"))
    width = round(max(each.right for each in pictures)) + MARGIN
    height = round(max(each.bottom for each in pictures)) + MARGIN
    placed = [(at % ACROSS * width, at // ACROSS * height, each) for at, each in enumerate(pictures)]
    return Image(min(len(pictures), ACROSS) * width, placed[-1][1] + height, placed)
