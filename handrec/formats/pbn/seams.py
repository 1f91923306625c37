"""Empty lines that are missing between two PBN boards, or that stand in the middle of one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from handrec.formats.pbn.board_text import BoardText
from handrec.formats.stream import DEAL_LIMIT, Piece
from handrec.model.problems import Problem, Span
from handrec.model.words import Message

_OF_A_BOARD = frozenset(
    ("Board", "Dealer", "Vulnerable", "Deal", "Declarer", "Contract", "Result", "Score", "Auction", "Play")
)


class Cut(NamedTuple):
    """The text of one board."""

    piece: Piece
    trailer: Piece | None = None  # what follows the last board
    doubts: tuple[Problem, ...] = ()  # about where it begins


def joined(pieces: list[Piece]) -> Piece:
    return pieces[0]._replace(text="".join(piece.text for piece in pieces))


def mended(cuts: Iterable[Cut]) -> Iterator[Cut]:
    """Tags that say nothing of a board join the board that lacks them. Any other doubt is reported."""
    held: Cut | None = None
    parts = 1
    for cut in cuts:
        if held and not _plainly_apart(held.piece, cut.piece):
            halves = _halves(held.piece, cut.piece)
            small = parts < 20 and len(held.piece.text) + len(cut.piece.text) <= DEAL_LIMIT
            if halves and small and any(map(_OF_A_BOARD.isdisjoint, halves)):
                held, parts = Cut(joined([held.piece, cut.piece]), cut.trailer, held.doubts), parts + 1
                continue
            if doubt := _doubt(held.piece, cut.piece, bool(halves)):
                error = replace(doubt, rule="syntax", severity="error")
                if halves and _is_cut_off(*halves):
                    held = held._replace(doubts=(*held.doubts, error))
                else:  # a second table takes the vulnerability with the deal
                    lost = halves and "Deal" not in halves[0] and _is_cut_off(*reversed(halves))
                    cut = cut._replace(doubts=(error if lost else doubt,))
        if held:
            yield held
        held, parts = cut, 1
    if held:
        yield held


def _plainly_apart(before: Piece, after: Piece) -> bool:
    """A quick look, which settles nearly every pair of boards."""
    numbered = '[Board "' in before.text and '[Board "' in after.text
    return (numbered and before.text.endswith("\n\n")) or bool(before.fault or after.fault)


def _halves(before: Piece, after: Piece) -> tuple[set[str], set[str]] | None:
    """The tags of two boards, if they share none and so may be one."""
    if '[Deal "' in before.text and '[Deal "' in after.text:
        return None
    if after.text.startswith("%"):
        return None  # a heading shows that a new board is meant
    first, second = set(BoardText(before).layout.items), set(BoardText(after).layout.items)
    return (first, second) if first.isdisjoint(second) else None


def _is_cut_off(half: set[str], other: set[str]) -> bool:
    """Whether a half would be scored without the vulnerability that the other gives."""
    gives = "Vulnerable" in other or ("Board" in other and "Vulnerable" not in half)
    return gives and not half.isdisjoint(("Contract", "Auction")) and not half.isdisjoint(("Result", "Play"))


def _doubt(before: Piece, after: Piece, halves: bool) -> Problem | None:
    text = before.text
    if not text.endswith("\n\n") and text[len(text.rstrip()) :].count("\n") < 2:
        message = Message("errors/pbn.no_empty_line")
        span = Span(after.line, 1, 1, after.text[:120].partition("\n")[0])
    elif halves:
        message = Message("errors/pbn.empty_line_inside", line=after.line - 1)
        span = Span(after.line - 1, 1)
    else:
        return None
    return Problem("quirk", message, span, "warning")
