"""The notes and comments of a PBN board, and any text that has no place. Each hangs on what precedes it."""

import re
from collections.abc import Callable

from handrec.formats.pbn.board_text import BoardText, loose_text
from handrec.formats.pbn.export_form import PLAIN_TAGS
from handrec.model.record import TOP, Mark, Spot
from handrec.model.spelling.words import CALL_OF, CARD_OF
from handrec.model.tables import is_table
from handrec.model.words import Message

_MOST_OPEN = 50
_HALF_A_TAG = re.compile(r'"\s*+\]\s*+$')
_OPENING = re.compile(r"\{(?:\s*\n|\s*)")
HEADER = re.compile(r"%\s*+(?:P[BT]N[-\d.\s]*+$|EXPORT\s*+$|Content-type\b)", re.IGNORECASE)


def comment_mark(text: str, spot: Spot) -> Mark | None:
    """A brace comment is for the reader. The others are for the author; a `%` is kept to tell them apart."""
    if text[0] == "{":
        # One that starts on a line of its own keeps its indentation, as a note of a text record does.
        return Mark("note", spot, _OPENING.sub("", text, 1).removesuffix("}").rstrip())
    if HEADER.match(text):
        return None
    return Mark("comment", spot, text.removeprefix(";").strip())


class Remarks:
    """Gathers the marks of one board."""

    def __init__(self, board: BoardText) -> None:
        self.board = board
        self.marks: list[Mark] = []
        self.early: dict[int, list[Mark]] = {}  # by a section's tag, the marks before its first move
        self.taken: set[int] = set()  # the items whose bodies are moves or rows
        self.notes: dict[tuple[str, str], int] = {}
        self.unused: set[int] = set()
        for section, at in board.layout.notes:
            number, colon, _ = board.values[at].partition(":")
            first = self.notes.setdefault((section, number.strip()), at)
            if colon and board.values[first] != board.values[at]:
                board.complain(at, Message("errors/pbn.note_twice", number=number))
            self.unused.add(at)

    def note(self, section: str, number: str) -> str:
        """The text that `=1=` points at. Some programs put the notes of both sections after the second."""
        other = "Play" if section == "Auction" else "Auction"
        at = self.notes.get((section, number), self.notes.get((other, number)))
        if at is None:
            message = Message("errors/pbn.no_such_note", number=number)
            self.board.complain(self.board.layout.items[section], message)
            return ""
        self.unused.discard(at)
        return self.board.values[at].partition(":")[2].strip()

    def rows(self, name: str, item: int) -> tuple[str, ...]:
        """The lines of data after a tag that handrec does not know. Moves that lost their tag are none."""
        board = self.board
        if not is_table(name):
            first = loose_text(board.bodies[item]).split(None, 1)
            if not first or name in PLAIN_TAGS or first[0].upper() in CALL_OF or first[0] in CARD_OF:
                return ()
        section = board.section(item)
        self.taken.update(section)
        others = [(board.others[at] or "", board.bodies[at]) for at in section]
        text = "".join(other + body if other.startswith('"') else body for other, body in others)
        rows = tuple(filter(None, map(str.strip, loose_text(text).split("\n"))))
        if "]" in text and (lost := next(filter(_HALF_A_TAG.search, rows), None)):
            board.complain_of(lost, Message("errors/pbn.lost_bracket", row=lost, name=name[:40]))
        return rows

    def hang(self, spot_of: Callable[[str], Spot | None], trailer: BoardText | None) -> None:
        """Place all that is not yet placed. `spot_of` says where the record holds a tag, if it does."""
        board = self.board
        bodies = ["" if at in self.taken else body for at, body in enumerate(board.bodies)]
        items = {*board.layout.remarks, *self.unused, *self.early}
        items.update(at for at, body in enumerate(bodies) if body.strip())
        if board.lead_in:
            self._loose(board, board.lead_in, TOP)
        spot, passed, in_moves = TOP, 0, False
        for at in sorted(items):
            spot = self._latest(spot_of, range(passed, at + (at not in self.early)), spot)
            tag = next(filter(None, reversed(board.layout.names[passed : at + 1])), None)
            if tag:
                in_moves = tag in ("Auction", "Play") and at in self.taken
            passed = at + (at not in self.early)
            self.marks += [mark._replace(spot=spot) for mark in self.early.get(at, ())]
            if at in self.unused:
                self.marks.append(Mark("note", spot, board.values[at].strip()))
            self._item(board, at, bodies[at], spot, placed=in_moves, in_rows=at in self.taken)
        if trailer:
            spot = self._latest(spot_of, range(passed, len(bodies)), spot)
            self._loose(trailer, trailer.lead_in, spot)
            for at, body in enumerate(trailer.bodies):
                self._item(trailer, at, body, spot)
            board.problems += trailer.problems

    def _latest(self, spot_of: Callable[[str], Spot | None], items: range, before: Spot) -> Spot:
        layout = self.board.layout
        for at in reversed(items):
            name = layout.names[at]
            if name and layout.items.get(name) == at and (spot := spot_of(name)):
                return spot
        return before

    def _item(
        self, board: BoardText, at: int, body: str, spot: Spot, placed: bool = False, in_rows: bool = False
    ) -> None:
        other = board.others[at] or " "
        if other[0] == "{" and other[-1] != "}":
            if other.count("{") > _MOST_OPEN:
                board.complain(at, Message("errors/pbn.many_open_comments", most=_MOST_OPEN), "error")
            else:
                board.complain(at, Message("errors/pbn.open_comment"))
        if placed:
            return
        if other[0] in "{;%":
            self.marks += filter(None, [comment_mark(other, spot)])
        elif other[0] == "[" or not in_rows:
            self._loose(board, other, spot)
        self._loose(board, body, spot)

    def _loose(self, board: BoardText, body: str, spot: Spot) -> None:
        if text := loose_text(body):
            board.complain_of(text, _stray(text))
            self.marks += [Mark("comment", spot, line.strip()) for line in text.split("\n") if line.strip()]


def _stray(text: str) -> Message:
    moves, shown = [word.upper() for word in text.split() if word not in ("-", "*", "+")], text[:200]
    if moves and all(move in CALL_OF for move in moves):
        return Message("errors/pbn.stray_calls", text=shown)
    if moves and all(move in CARD_OF for move in moves):
        return Message("errors/pbn.stray_cards", text=shown)
    return Message("errors/pbn.stray_text", text=shown)
