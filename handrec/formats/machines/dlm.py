"""DLM: a settings file with 99 boards, of which its header says which are real."""

import re
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import xor
from typing import NamedTuple

from handrec.formats.chunks import Chunk, Losses, file_error
from handrec.formats.machines.cards import PACK, BoardPlace, board, masks
from handrec.formats.stream import MB, whole
from handrec.model.cards import Hand, holder, mask_of
from handrec.model.problems import Problem, Span, Unreadable
from handrec.model.record import Deal
from handrec.model.seating import ALL_SEATS
from handrec.model.words import Message

BOARDS = 99
_UNUSED = "aaaaaabffffffkkkkkklpppppp"
_BOARD = re.compile(r"([a-p]{26})([0-9]{3})")


class _Value(NamedTuple):
    text: str
    line: int

    @property
    def number(self) -> int | None:
        return int(self.text) if self.text.isdecimal() and len(self.text) < 10 else None


_Document = dict[str, list[_Value]]


def _checksum(number: int, letters: str) -> int:
    return reduce(xor, letters.encode(), number)


def _header_checksum(copies: int, first: int, last: int, shown: bool) -> int:
    return copies ^ first ^ last ^ shown


def _document(text: str) -> _Document:
    values: _Document = {}
    inside = True
    for number, line in enumerate(text.split("\n"), 1):
        key, equals, value = line.partition("=")
        key = re.sub(r"^board 0+", "board ", " ".join(key.lower().split()))
        if key.startswith("["):
            inside = key == "[document]"
        elif equals and inside:
            values.setdefault(key, []).append(_Value(value.strip(), number))
    return values


def _fault(message: Message, line: int, rule: str = "syntax") -> Chunk:
    return file_error(Problem(rule, message, Span(line or 1, 1)))


def split(blocks: Iterable[str], game: str | None = None) -> Iterator[Chunk]:
    piece = whole(blocks, Message("errors/machines.one_dlm"), MB)
    if piece.fault:
        yield file_error(piece.fault)
        return
    values = _document(piece.text)
    start, end, copies, status, key, stated = (
        values.get(name, [_Value("", 0)])[0]
        for name in ("from board", "to board", "duplicates", "status", "crypto key", "checksum")
    )
    first, last = start.number or 0, end.number or 0
    if not 1 <= first <= last <= BOARDS:
        yield _fault(Message("errors/machines.no_range"), end.line if first else start.line)
        return
    if key.text.strip("0"):
        yield _fault(Message("errors/machines.encrypted"), key.line, "unsupported")
        return
    right = _header_checksum(copies.number or 0, first, last, status.text.lower() == "show")
    if stated.number != right:
        yield _fault(Message("errors/machines.header_checksum", stated=stated.text, right=right), stated.line)
    if twice := next((values[name][1] for name in ("from board", "to board") if values[name][1:]), None):
        yield _fault(Message("errors/machines.two_headers"), twice.line)
    for number in range(first, last + 1):
        lines = values.get(f"board {number}", [])
        place = BoardPlace("dlm", number, lines[-1].line if lines else end.line)
        try:
            yield board(place, game, number == first, _hands(number, lines))
        except Unreadable as fault:
            yield board(place, game, number == first, fault=fault.message)


def _hands(number: int, lines: list[_Value]) -> list[Hand]:
    if len({each.text for each in lines}) != 1:
        raise Unreadable(Message("errors/machines.line_twice" if lines else "errors/machines.no_line"))
    found = _BOARD.fullmatch(lines[0].text)
    if not found:
        raise Unreadable(Message("errors/machines.not_a_board"))
    if int(found[2]) != (right := _checksum(number, found[1])):
        raise Unreadable(Message("errors/machines.checksum", stated=found[2], right=f"{right:03}"))
    seats = [seat for letter in found[1] for seat in divmod(ord(letter) - ord("a"), 4)]
    held = list(zip(PACK, seats, strict=True))
    return [Hand(mask_of(card for card, at in held if at == seat)) for seat in ALL_SEATS]


def _letters(deal: Deal) -> str:
    hands = list(map(Hand, masks(deal)))
    seats = [holder(hands, card) or 0 for card in PACK]
    return "".join(chr(ord("a") + 4 * one + two) for one, two in zip(seats[::2], seats[1::2], strict=True))


def write(deals: Iterable[Deal], losses: Losses) -> Iterator[str]:
    boards = {deal.number or 0: _letters(deal) for deal in deals}
    if not boards:
        return
    first, last = min(boards), max(boards)
    lines = ["[Document]", "Headline=", "Status=Show", "Duplicates=1", f"From board={first}"]
    lines += [f"To board={last}", "Next board to duplimate=0", "PrintOuts=0", "Crypto key=0"]
    lines.append(f"Checksum={_header_checksum(1, first, last, shown=True)}")
    for number in range(1, BOARDS + 1):
        letters = boards.get(number, _UNUSED)
        lines += [f"Duplicates {number:02}=0", f"Board {number:02}={letters}{_checksum(number, letters):03}"]
    yield "".join(f"{line}\r\n" for line in lines)
