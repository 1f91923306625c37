"""The Auction and Play sections of a PBN board, with their annotations."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import Generic, TypeVar

from handrec.formats.pbn.board_text import BoardText, Columns
from handrec.formats.pbn.remarks import Remarks, comment_mark
from handrec.model.cards import UNKNOWN, Card, Hand, holder, is_real
from handrec.model.pack import Pack
from handrec.model.problems import Severity, Unreadable
from handrec.model.record import TOP, Mark, Spot
from handrec.model.seating import ALL_SEATS, PARTNERSHIPS, Seat, Seating, left_of, steps_between
from handrec.model.words import Message

T = TypeVar("T")

ALERT_NOTE = "Alert"
_SUFFIXES = ("!", "?", "!!", "??", "!?", "?!")
_UNCLOSED_NOTE = re.compile(r"(?<![=\d])=\d{1,3}+(?![=\d])")
_MOVE_THEN_BRACE = re.compile(r"\s(?:Pass|XX?|[1-7](?:NT?|[SHDC])|[SHDC][2-9TJQKA])\s++\{")

_TURNS = [list(PARTNERSHIPS.clockwise(seat)) for seat in ALL_SEATS]
_FROM_COLUMN = [itemgetter(*turns) for turns in _TURNS]


class MoveSection(Generic[T]):
    """The moves of a section as they stand, None for a dash. Marks are by position among these."""

    def __init__(self, moves: list[T | None], ended: bool = False) -> None:
        self.moves, self.ended = moves, ended
        self.marks: list[Mark] = []  # one that stands before any move is at TOP
        self.revokes: list[int] = []


def read_section(
    remarks: Remarks, part: str, usual: Mapping[str, T | None], parse: Callable[[str], T]
) -> MoveSection[T]:
    """The offset of an `Unreadable` that comes out of here is in the board."""
    board, name = remarks.board, "Play" if part == "play" else "Auction"
    item = board.layout.items[name]
    if item + 1 not in board.layout.remarks:
        words = board.bodies[item].split()
        ended = words[-1:] == ["*"]
        try:
            return MoveSection(list(map(usual.__getitem__, words[:-1] if ended else words)), ended)
        except KeyError:
            pass  # it has annotations, or an unusual spelling
    if found := _UNCLOSED_NOTE.search(board.bodies[item]):
        board.complain(item, Message("errors/pbn.open_note_mark", text=found[0]))
    return _WordReader(remarks, name, part, parse).read()


class _WordReader(Generic[T]):
    """Reads a section that holds more than plain moves."""

    def __init__(self, remarks: Remarks, name: str, part: str, parse: Callable[[str], T]) -> None:
        self.remarks, self.board, self.name, self.part, self.parse = remarks, remarks.board, name, part, parse
        self.section: MoveSection[T] = MoveSection([])
        self.is_play, self.awaited = part == "play", False
        self.spot = TOP  # of the latest move
        self.dash: int | None = None  # the item with a dash since the latest call

    def read(self) -> MoveSection[T]:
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


def in_order_played(
    section: MoveSection[Card], first: Seat, pack: Pack | None, hands: Sequence[Hand | None]
) -> tuple[list[Card], Columns]:
    """Turn fixed seat columns into the order played. Once a winner is unknown, rows stay as they stand."""
    moves = section.moves
    cells = [UNKNOWN if card is None else card for card in moves]
    while cells and cells[-1] == UNKNOWN:
        cells.pop()
    size, whole = len(cells), len(moves) & ~3
    cells += [UNKNOWN] * (-size & 3)
    out_of_turn = dict(divmod(mark.spot[1], 4) for mark in section.marks if mark.kind == "accepted")
    cards, leaders = follow_winners(cells, first, pack, out_of_turn)
    odd: dict[int, int] = {}
    if size > whole and None not in moves[whole:]:
        places = _short_row(cells[whole:size], steps_between(first, leaders[-1]), first, hands)
        if odd := {whole + turn: whole + place for turn, place in enumerate(places)}:
            cards[whole:] = [cells[position] for position in odd.values()]
    while cards and cards[-1] == UNKNOWN:
        cards.pop()
    return cards, Columns(first, leaders, odd)


def at_a_small_table(
    cells: Sequence[Card | None], first: Seat, pack: Pack, seating: Seating
) -> tuple[tuple[Card, ...], Columns]:
    """For two or three players. The rows may keep a column of dashes for each empty seat."""
    empty = [card for at, card in enumerate(cells) if left_of(first, at) not in seating.seats]
    seats = (PARTNERSHIPS if set(empty) == {None} else seating).clockwise(first)
    known = {at: card for at, card in enumerate(cells) if card is not None}
    cards, positions, leaders, leader = list[Card](), list[int](), list[Seat](), first
    for row in range(0, len(cells), len(seats)):
        places = [row + seats.index(seat) for seat in seating.clockwise(leader)]
        trick = [known.get(at, UNKNOWN) for at in places]
        cards += trick
        positions += places
        leaders.append(leader)
        if all(map(is_real, trick)):
            leader = seating.left_of(leader, pack.winner(trick))
    while cards and cards[-1] == UNKNOWN:
        cards.pop()
    played = math.ceil(len(cards) / seating.size)
    return tuple(cards), Columns(first, leaders[:played], dict(enumerate(positions[: len(cards)])))


def follow_winners(
    cells: Sequence[Card], first: Seat, pack: Pack | None, out_of_turn: dict[int, int]
) -> tuple[list[Card], list[Seat]]:
    """The cards of whole rows in turn, and the leaders. `out_of_turn` gives, by trick, a column that led."""
    powers = pack.power if pack else ()
    suits = pack.suit if pack else ()
    cards: list[Card] = []
    leaders: list[Seat] = []
    column, seats = 0, _TURNS[first]
    for row in zip(*[iter(cells)] * 4, strict=True):
        if out_of_turn:
            column = out_of_turn.get(len(leaders), column)
        leaders.append(seats[column])
        cards += _FROM_COLUMN[column](row)
        try:
            power = powers[suits[row[column]]]
            a, b, c, d = power[row[0]], power[row[1]], power[row[2]], power[row[3]]
            column = 0 if a > b and a > c and a > d else 1 if b > c and b > d else 2 if c > d else 3
        except IndexError:  # the trumps are not known, or a card is not, and so is outside the pack
            powers, column = (), 0
    return cards, leaders


def rows_are_in_order_played(
    cells: Sequence[Card | None], first: Seat, leaders: Sequence[Seat], hands: Sequence[Hand | None]
) -> bool:
    """A common slip. It shows in the first trick that another seat than the opening leader leads to."""
    for trick, leader in enumerate(leaders):
        if leader != first:
            row, hand = cells[4 * trick : 4 * trick + 4], hands[first]
            if len(row) < 4 or not hand or row[0] is None or hand.cards >> row[0] & 1:
                return False
            seats = [None if card is None else holder(hands, card) for card in row]
            return seats == _TURNS[leader]
    return False


def _short_row(row: Sequence[Card], column: int, first: Seat, hands: Sequence[Hand | None]) -> list[int]:
    """Where a last row has no dashes, its cards belong to the leader and those next to play."""
    turns = _TURNS[column][: len(row)]
    for places in ([sorted(turns).index(turn) for turn in turns], list(range(len(row)))):
        holders = [holder(hands, row[place]) for place in places]
        if all(seat in (None, left_of(first, turn)) for seat, turn in zip(holders, turns, strict=True)):
            return places
    return []
