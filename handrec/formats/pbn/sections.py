"""The Auction and Play sections of a PBN board, with their annotations."""

import re
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from handrec.formats.pbn.board_text import BoardText
from handrec.formats.pbn.remarks import Remarks, comment_mark
from handrec.model.problems import Severity, Unreadable
from handrec.model.record import TOP, Mark, Spot
from handrec.model.words import Message

T = TypeVar("T")

ALERT_NOTE = "Alert"
_SUFFIXES = ("!", "?", "!!", "??", "!?", "?!")
_UNCLOSED_NOTE = re.compile(r"(?<![=\d])=\d{1,3}+(?![=\d])")
_MOVE_THEN_BRACE = re.compile(r"\s(?:Pass|XX?|[1-7](?:NT?|[SHDC])|[SHDC][2-9TJQKA])\s++\{")


class Section(Generic[T]):
    """The moves of a section as they stand, None for a dash. Marks are by position among these."""

    def __init__(self, moves: list[T | None], ended: bool = False) -> None:
        self.moves, self.ended = moves, ended
        self.marks: list[Mark] = []  # one that stands before any move is at TOP
        self.revokes: list[int] = []


def read_section(
    remarks: Remarks, part: str, usual: Mapping[str, T | None], parse: Callable[[str], T]
) -> Section[T]:
    """The offset of an `Unreadable` that comes out of here is in the board."""
    board, name = remarks.board, "Play" if part == "play" else "Auction"
    item = board.layout.items[name]
    if item + 1 not in board.layout.remarks:
        words = board.bodies[item].split()
        ended = words[-1:] == ["*"]
        try:
            return Section(list(map(usual.__getitem__, words[:-1] if ended else words)), ended)
        except KeyError:
            pass  # it has annotations, or an unusual spelling
    if found := _UNCLOSED_NOTE.search(board.bodies[item]):
        board.complain(item, Message("errors/pbn.open_note_mark", text=found[0]))
    return _WordReader(remarks, name, part, parse).read()


class _WordReader(Generic[T]):
    """Reads a section that holds more than plain moves."""

    def __init__(self, remarks: Remarks, name: str, part: str, parse: Callable[[str], T]) -> None:
        self.remarks, self.board, self.name, self.part, self.parse = remarks, remarks.board, name, part, parse
        self.section: Section[T] = Section([])
        self.is_play, self.awaited = part == "play", False
        self.spot = TOP  # of the latest move
        self.dash: int | None = None  # the item with a dash since the latest call

    def read(self) -> Section[T]:
        for kind, text, item, offset in self.board.words(self.name):
            try:
                if kind == "move":
                    self._move(text)
                elif kind in ("dash", "awaited"):
                    self._gap(kind, item)
                else:
                    self._sign(kind, text, item)
            except Unreadable as fault:
                offset += self.board.end_of(item)
                raise Unreadable(fault.message, offset, len(text), fault.rule) from None
        self._warn_of_dash("warning")
        if self.awaited:
            self.section.marks.append(Mark("awaited", TOP, "play" if self.is_play else "auction"))
        return self.section

    def _move(self, text: str) -> None:
        if self.section.ended or (self.awaited and not self.is_play):
            raise Unreadable(Message("errors/pbn.goes_on", is_play=self.is_play))
        if self.dash is not None:  # it shifts the later calls, which only a stated contract would show
            self._warn_of_dash("warning" if _states_contract(self.board) else "error")
        self.spot = (self.part, len(self.section.moves))
        self.section.moves.append(self.parse(text))

    def _warn_of_dash(self, severity: Severity) -> None:
        if self.dash is not None:
            self.board.complain(self.dash, Message("errors/pbn.dash_among_calls"), severity)
        self.dash = None

    def _gap(self, kind: str, item: int) -> None:
        if self.is_play or (kind == "dash" and self.spot == TOP):
            self.section.moves.append(None)
        elif kind == "dash":
            self.dash = item
        self.awaited |= kind == "awaited"

    def _sign(self, kind: str, text: str, item: int) -> None:
        section = self.section
        if kind == "end":
            section.ended = True
        elif kind == "revoke":
            section.revokes.append(len(section.moves))
        elif kind == "accepted":
            section.marks.append(Mark("accepted", (self.part, len(section.moves)), before=True))
        elif kind == "other":
            section.marks += filter(None, [_remark(self.board, item, text, self.spot)])
        elif kind == "note":
            section.marks.append(_noted(self.remarks.note(self.name, text), self.spot))
        elif kind == "brace":
            self.board.complain(item, Message("errors/pbn.lone_brace", is_play=self.is_play))
        else:
            section.marks.append(_annotation(kind, text, self.spot))


def _states_contract(board: BoardText) -> bool:
    tags = board.tags()
    return all(tags.get(name, "").strip("? ") for name in ("Contract", "Declarer"))


def _remark(board: BoardText, item: int, text: str, spot: Spot) -> Mark | None:
    """What stands among the moves and is none."""
    if text[0] in '"[':
        board.complain(item, Message("errors/pbn.no_move", text=text))
    elif text[0] == "{" and _MOVE_THEN_BRACE.search(text):
        board.complain(item, Message("errors/pbn.comment_holds_moves"))
    return comment_mark(text, spot)


def _noted(words: str, spot: Spot) -> Mark:
    if spot[0] not in ("auction", "play"):
        return Mark("note", spot, words)
    alert = words == ALERT_NOTE and spot[0] == "auction"
    return Mark("alert", spot) if alert else Mark("explanation", spot, words)


def _annotation(kind: str, text: str, spot: Spot) -> Mark:
    if spot[0] not in ("auction", "play"):
        return Mark("comment", spot, text)
    if kind == "suffix":
        text = str(_SUFFIXES.index(text) + (7 if spot[0] == "play" else 1))
    elif kind == "nag" and int(text) > 255:
        raise Unreadable(Message("errors/pbn.no_such_nag", number=text))
    return Mark("alert", spot) if kind == "alert" else Mark("nag", spot, str(int(text)))
