"""Cut a PBN file into boards that can be read apart."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, pairwise

from handrec.formats.chunks import Chunk, file_error
from handrec.formats.pbn.board_text import ITEM, BoardText, Cut
from handrec.formats.pbn.inheritance import Inheritance, has_own_deal, in_comment
from handrec.formats.pbn.read import read_board
from handrec.formats.stream import DEAL_LIMIT, Piece, cut, over_limit
from handrec.model.problems import Problem, Span
from handrec.model.words import Message

_OF_A_BOARD = frozenset(
    ("Board", "Dealer", "Vulnerable", "Deal", "Declarer", "Contract", "Result", "Score", "Auction", "Play")
)

_GAP = re.compile(r"\n[^\S\n]*+\n\s*+")
_WIDE_GAP = re.compile(r"\n[^\S\n]*+\n[^\S\n]*+\n\s*+")
_BEFORE_BOARD = re.compile(r"\n[^\S\n]*+\n(?=[^\S\n]{0,80}+[\[%])")
_MOVES = re.compile(
    r"(?:\s*+(?:[SHDC][2-9TJQKA]|[1-7](?:NT?|[SHDC])|Pass|AP|XX?|-|\*)(?!\S))++\s*+", re.IGNORECASE
)
_NEAR = 4096


# about where it begins


def joined(pieces: list[Piece]) -> Piece:
    return pieces[0]._replace(text="".join(piece.text for piece in pieces))


def mended(cuts: Iterable[Cut]) -> Iterator[Cut]:
    """Tags that say nothing of a board join the board that lacks them. Any other doubt is reported."""
    held: Cut | None = None
    parts = 1
    for board in cuts:
        if held and not _plainly_apart(held.piece, board.piece):
            halves = _halves(held.piece, board.piece)
            small = parts < 20 and len(held.piece.text) + len(board.piece.text) <= DEAL_LIMIT
            if halves and small and any(map(_OF_A_BOARD.isdisjoint, halves)):
                held, parts = Cut(joined([held.piece, board.piece]), board.trailer, held.doubts), parts + 1
                continue
            if doubt := _doubt(held.piece, board.piece, bool(halves)):
                error = replace(doubt, rule="syntax", severity="error")
                if halves and _is_cut_off(*halves):
                    held = held._replace(doubts=(*held.doubts, error))
                else:  # a second table takes the vulnerability with the deal
                    lost = halves and "Deal" not in halves[0] and _is_cut_off(*reversed(halves))
                    board = board._replace(doubts=(error if lost else doubt,))
        if held:
            yield held
        held, parts = board, 1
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


class _Repeats:
    """Watches the tags, for a board that follows another with no empty line between."""

    def __init__(self) -> None:
        self.seen: dict[str, str] = {}
        self.start = -1  # where the tags began to repeat
        self.same_number = False

    def show_a_new_board(self, name: str, value: str, at: int) -> bool:
        seen = self.seen
        if name not in seen:
            seen[name] = value
            return False
        if name != "Note" and self.start < 0 and ("Deal" in seen or "Board" in seen):
            self.start = at
        if name in ("Board", "Deal"):
            self.same_number |= name == "Board"
            played = "Contract" in seen or "Auction" in seen
            return seen[name] != value or (played and name == "Deal" and self.start < at)
        return name in ("Contract", "Auction") and self.same_number  # a second table


class _Cutter:
    def __init__(self, sample: str) -> None:
        # Some editors and mailers put an empty line after every line.
        lines = sample.split("\n")
        tags = {line.partition(" ")[0] for line in lines if line.startswith("[") and line.count("[") == 1}
        doubled = len(tags) > 3 and not any(a.strip() and b.strip() for a, b in pairwise(lines))
        self.gap = _WIDE_GAP if doubled else _GAP
        self.item_or_gap = re.compile(f"{ITEM.pattern}|({self.gap.pattern})")

    def find_end(self, text: str, start: int) -> int:
        gap = self.gap.search(text, start, start + _NEAR)
        if gap and text.find("[", start, gap.end()) < 0 and (end := self._prose_end(text, start)):
            return end
        if gap and not in_comment(text, start, gap.end()) and _one_board(text, start, gap.end()):
            return self._line_start(text, gap)
        repeats = _Repeats()
        for found in self.item_or_gap.finditer(text, start):
            if found[4]:
                return self._line_start(text, found)
            if found[1] and repeats.show_a_new_board(found[1], found[2], found.start()):
                return repeats.start
        return -1

    @staticmethod
    def _prose_end(text: str, start: int) -> int:
        """Paragraphs with no tag are taken many at a time."""
        tag = text.find("[", start, start + _NEAR)
        gap = text.rfind("\n\n", start, start + _NEAR if tag < 0 else tag)
        return 0 if gap < 0 or in_comment(text, start, gap) else gap + 2

    @staticmethod
    def _line_start(text: str, gap: re.Match[str]) -> int:
        return text.rfind("\n", gap.start(), gap.end()) + 1


def _one_board(text: str, start: int, end: int) -> bool:
    return text.count('[Deal "', start, end) < 2 and text.count('[Board "', start, end) < 2


def _boards(pieces: Iterable[Piece]) -> Iterator[Cut]:
    """Each board, and after the last one the text that follows it. Text with no tag joins a neighbour."""
    held: Piece | None = None
    loose: list[Piece] = []
    size = 0
    for piece in pieces:
        if has_own_deal(piece.text) or _is_board(piece):
            if loose and held and not held.fault and _MOVES.fullmatch(joined(loose).text):
                held, loose = joined([held, *loose]), []
            if held:
                yield Cut(held)
            held = joined([*loose, piece]) if loose and not piece.fault else piece
            loose, size = [], 0
        elif size <= DEAL_LIMIT:
            loose.append(piece)
            size += len(piece.text)
            if size > DEAL_LIMIT:
                if held:
                    yield Cut(held)
                fault = over_limit(Message("errors/pbn.text_between_games"), DEAL_LIMIT, loose[0].line)
                held, loose = Piece("", loose[0].line, 1, fault), []
    if held and loose and _MOVES.fullmatch(joined(loose).text):
        yield Cut(joined([held, *loose]))
    elif held:
        yield Cut(held, joined(loose) if loose else None)


def _is_board(piece: Piece) -> bool:
    if "[" not in piece.text:
        return piece.fault is not None
    board = BoardText(piece)
    return any(board.layout.names) or bool(board.problems)


def split(blocks: Iterable[str], game: str | None = None) -> Iterator[Chunk]:
    blocks = iter(blocks)
    sample = next(blocks, "")
    cutter, inheritance, first = _Cutter(sample[:_NEAR]), Inheritance(), True
    for found in mended(_boards(cut(chain([sample], blocks), cutter.find_end, _BEFORE_BOARD))):
        yield Chunk(read_board, (found, inheritance.settle(found.piece), game, first), len(found.piece.text))
        first = False
    if first:
        yield file_error(Problem("syntax", Message("errors/pbn.no_board"), Span(1, 1)))
