"""The dealer program's `printoneline`: a deal to a line, each hand after its seat's letter."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from handrec.formats.chunks import Chunk, Entry, bare_head, file_error
from handrec.formats.stream import DEAL_LIMIT, ONE_DEAL, Piece, cut_lines
from handrec.model.cards import Hand
from handrec.model.problems import Problem, Span, Unreadable, span_in
from handrec.model.record import TOP, Deal, Mark, Spot
from handrec.model.spelling.hands import parse_hand
from handrec.model.words import Message

_DEAL = re.compile(r"\s*+n\s++(\S++)\s++e\s++(\S++)\s++s\s++(\S++)\s++w\s++(\S++)(.*)", re.IGNORECASE)
_BEGUN = re.compile(r"\s*+n(?:\s|$)|.*?\b[nesw]\s++\w*+\.\w*+\.", re.IGNORECASE)
_SUMMARY = re.compile(r"\s*+(?:(?:Generated|Produced|Initial random seed|Time needed)\b|#|$)")


class _DealLine(NamedTuple):
    piece: Piece
    starts: tuple[int, ...] = (0,) * 4  # of each hand
    format: str = "dealer"

    def locate(self, spot: Spot) -> Span:
        return span_in(self.piece.text, self.piece.line, self.starts[spot[1]] if spot[0] == "hands" else 0)


def split(blocks: Iterable[str], game: str | None = None) -> Iterator[Chunk]:
    first = True
    for piece in cut_lines(blocks, ONE_DEAL, DEAL_LIMIT):
        if piece.fault:
            yield file_error(piece.fault)
        elif _BEGUN.match(piece.text):
            yield Chunk(_read, (piece, game, first), len(piece.text))
            first = False
        elif not _SUMMARY.match(piece.text):
            message = Message("errors/machines.other_line")
            yield file_error(Problem("quirk", message, _DealLine(piece).locate(TOP), "warning"))


def _read(piece: Piece, game: str | None, first: bool) -> list[Entry]:
    found = _DEAL.match(piece.text)
    if not found:
        fault = Problem("syntax", Message("errors/machines.not_one_line"), _DealLine(piece).locate(TOP))
        return [Entry(Deal(bare_head(game), opens_record=first, source=_DealLine(piece)), (fault,))]
    source = _DealLine(piece, tuple(map(found.start, range(1, 5))))
    hands, problems, rest = list[Hand | None](), list[Problem](), found[5].strip()
    for seat, text in enumerate(found.groups()[:4]):
        try:
            hands.append(parse_hand(text))
        except Unreadable as unread:
            hands.append(None)
            problems.append(Problem(unread.rule, unread.message, source.locate(("hands", seat))))
    if _DEAL.match(rest):
        problems.append(Problem("syntax", Message("errors/machines.not_one_line"), source.locate(TOP)))
    marks = (Mark("note", TOP, rest),) if rest else ()
    deal = Deal(bare_head(game), opens_record=first, hands=tuple(hands), marks=marks, source=source)
    return [Entry(deal, tuple(problems))]
