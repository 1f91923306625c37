"""Cut a LIN file into boards, each with what the file's header says of it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from handrec.formats.chunks import Chunk, file_error
from handrec.formats.lin.board_pairs import MOST_WARNINGS, Header
from handrec.formats.lin.pairs import is_escaped, lin_in
from handrec.formats.lin.read import check_leftover, read_board
from handrec.formats.lin.viewer import read_address
from handrec.formats.stream import DEAL_LIMIT, ONE_DEAL, Piece, cut, cut_lines, over_limit
from handrec.model.problems import Problem, Span, errors_in
from handrec.model.words import Message

URL = re.compile(r"\s*+(?:https?://|www\.)\S", re.IGNORECASE)
_LIN_PARAMETER = re.compile(r"(?:^|[?&](?:amp;)?)lin=", re.IGNORECASE)
_KEYS = "qx|md|dt|pn|vg|rs|bn|pw|mp"
# The bar after such a key. Looking at the last letter first passes quickly over the cards and the calls.
_AFTER_KEY = re.compile(rf"\|(?<=[xdtngswpXDTNGSWP]\|)(?<=(?:{_KEYS}|{_KEYS.upper()})\|)")
_BEFORE_KEY = re.compile(r"[|\n](?<![|\n](?:nt|at|an|ah|pn|vg|zz|pc|PC)\|)[ \t]*+\Z")  # `DT` is also a card
_RESUME = re.compile(r"[|\n](?=(?:qx|pn|vg)\|)")
_NEXT_BOARD = re.compile(r"[|\n](?=(?:qx|md)\|)")
_MOVE = re.compile(r"(?:^|[|\n])[ \t]{0,16}+(?:mb|pc|mc)\|", re.IGNORECASE)
_LISTS = {"vg": "match", "rs": "results", "pn": "names", "bn": "numbers", "pw": "seatings", "mp": "scores"}


def _find_end(text: str, start: int) -> int:
    for found in _AFTER_KEY.finditer(text, start + 3):
        key = found.start() - 2
        if _BEFORE_KEY.search(text, max(start, key - 16), key):
            return key
    return -1


def _from_urls(lines: Iterable[Piece]) -> Iterator[str]:
    """The LIN of each line, be it a link or copied out of one, where it stood. Nothing is fetched."""
    at = 1
    for piece in lines:
        yield "\n" * (piece.line - at)
        at = piece.line + 1
        if piece.fault:
            yield "nt|" + " " * (2 * DEAL_LIMIT) + "|\n"  # so that it meets the limit on a deal
            continue
        line = piece.text.strip()
        if found := _LIN_PARAMETER.search(line) if URL.match(line) else _LIN_PARAMETER.match(line):
            yield lin_in(line[found.end() :]) + "\n"
        else:
            yield (line if " " in line and not is_escaped(line) else lin_in(line)) + "\n"


class _Boards:
    """Gathers stretches of the file into boards. A header belongs to the board that it comes before."""

    def __init__(self, game: str | None) -> None:
        self.game, self.first = game, True
        self.header = self.coming = Header()
        self.board: list[Piece] = []
        self.waiting: list[Piece] = []
        self.held: Chunk | None = None  # the latest board, until the text after it has been seen
        self.nearby: list[Problem] = []
        self.size = 0
        self.dealt = self.opened = False

    def find_end(self, text: str, start: int) -> int:
        """Past the limit, only the start of another board is of interest."""
        if self.size <= DEAL_LIMIT:
            return _find_end(text, start)
        found = _NEXT_BOARD.search(text, start)
        return found.end() if found else -1

    def add(self, piece: Piece) -> Iterator[Chunk]:
        key = piece.text.lstrip()[:3].lower().removesuffix("|")
        if key in _LISTS:
            self._note_header(key, piece.text)
        if key == "qx" and self.names_came_late():
            self.take_waiting()
        if key in ("qx", "md"):
            self.take_late_contract(at_a_deal=key == "md")
        if key == "qx" or (key == "md" and self.dealt):
            yield from self.flush()
        self.size += len(piece.text)
        if self.size > DEAL_LIMIT and not piece.fault:
            piece = piece._replace(fault=over_limit(ONE_DEAL, DEAL_LIMIT, piece.line))
        if piece.fault:
            self.board, self.waiting = [*self.board[:1], piece._replace(text="")], []
            return
        self.waiting.append(piece)
        if (key not in _LISTS and key != "dt") or _MOVE.search(piece.text):
            self.take_waiting()
            self.dealt, self.opened = self.dealt or key == "md", self.opened or key == "qx"

    def names_came_late(self) -> bool:
        """Whether a `pn` stands between a deal and its vulnerability, and so is not the coming board's."""
        return self.dealt and any("|sv|" in piece.text for piece in self.waiting)

    def take_late_contract(self, at_a_deal: bool = False) -> None:
        """A `dt` belongs to the coming board, unless it ends one that has no contract and no move."""
        late = self.waiting[0].text if self.waiting and self.dealt else ""
        if late[:3].lower() == "dt|" and ("\n" in late or not at_a_deal):
            text = "".join(piece.text for piece in self.board)
            if "dt|" not in text.lower() and not _MOVE.search(text):
                self.board.append(self.waiting.pop(0))

    def take_waiting(self) -> None:
        self.board += self.waiting
        self.waiting, self.header = [], self.coming

    def _note_header(self, key: str, text: str) -> None:
        value = "".join(text.split("|", 2)[1:2])
        if key == "vg":
            self.coming = Header(names=self.coming.names)
        self.coming = self.coming._replace(**{_LISTS[key]: value.replace("\n", "")})

    def flush(self) -> Iterator[Chunk]:
        board = self.board
        text = "".join([piece.text for piece in board])
        fault = next(filter(None, [piece.fault for piece in board]), None)
        if self.dealt or fault or _MOVE.search(text):
            piece = Piece(text, board[0].line, board[0].column, fault)
            yield from self.release()
            self.held = Chunk(read_board, (piece, self.header, self.game, self.first), len(text))
            self.first, self.board = False, []
        elif self.opened:
            yield from self.pass_over(board)  # a table that was never dealt
            self.board = []
        self.dealt = self.opened = False
        self.size = sum(len(piece.text) for piece in self.board)

    def release(self) -> Iterator[Chunk]:
        held, nearby = self.held, self.nearby
        if held:
            self.held, self.nearby = None, []
            yield held._replace(arguments=(*held.arguments, *nearby)) if nearby else held

    def pass_over(self, pieces: list[Piece]) -> Iterator[Chunk]:
        text = "".join(piece.text for piece in pieces)
        problems = check_leftover(pieces[0]._replace(text=text)) if pieces else []
        if errors_in(problems):
            yield from self.release()
            yield file_error(problems[0])
        else:
            self.nearby = (self.nearby + problems)[:MOST_WARNINGS]


def split(blocks: Iterable[str], game: str | None = None) -> Iterator[Chunk]:
    blocks = iter(blocks)
    sample = next(blocks, "")
    blocks = chain([sample], blocks)
    if URL.match(sample):
        return _addresses(blocks, game)
    return _boards(_from_urls(_lines(blocks)) if is_escaped(sample) else blocks, game)


def _lines(blocks: Iterable[str]) -> Iterator[Piece]:
    return (
        piece for piece in cut_lines(blocks, ONE_DEAL, 4 * DEAL_LIMIT) if piece.fault or piece.text.strip()
    )


def _addresses(blocks: Iterable[str], game: str | None) -> Iterator[Chunk]:
    for holds_lin, pieces in groupby(
        _lines(blocks), lambda piece: bool(piece.fault or _LIN_PARAMETER.search(piece.text))
    ):
        if holds_lin:
            yield from _boards(_from_urls(pieces), game)
        else:
            yield from (
                Chunk(read_address, (piece, game, piece.line == 1), len(piece.text)) for piece in pieces
            )


def _boards(blocks: Iterable[str], game: str | None) -> Iterator[Chunk]:
    boards = _Boards(game)
    for piece in cut(blocks, boards.find_end, _RESUME):
        yield from boards.add(piece)
    boards.take_late_contract()
    if boards.dealt and (not boards.header.names or boards.names_came_late()):
        boards.take_waiting()
    yield from boards.flush()
    if not boards.first:
        yield from boards.pass_over(boards.board + boards.waiting)
        yield from boards.release()
    else:
        yield file_error(Problem("syntax", Message("errors/lin.no_board"), Span(1, 1)))
