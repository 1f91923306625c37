"""The Auction and Play sections of a PBN game, with their annotations."""

import re
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from handrec.cards import UNKNOWN, Card, Hand, Seat, holder
from handrec.formats.pbn.tokens import Game
from handrec.formats.text.escapes import trim_note
from handrec.pack import Pack
from handrec.problems import Unreadable
from handrec.record import TOP, Mark, Spot

T = TypeVar("T")

_SUFFIXES = ("!", "?", "!!", "??", "!?", "?!")
_HEADER = re.compile(r"%\s*+(?:PBN|PTN|EXPORT|Content-type)\b", re.IGNORECASE)
ALERT_NOTE = "Alert"


def comment_mark(text: str, spot: Spot) -> Mark | None:
    """A brace comment is for the reader. The others are for the author, and `%` is kept to tell them apart."""
    if text[0] == "{":
        return Mark("note", spot, trim_note(text[1:].removesuffix("}")))
    if _HEADER.match(text):
        return None
    return Mark("comment", spot, text.removeprefix(";").strip())


class Section(Generic[T]):
    """The moves of a section as they stand, None for a dash. Marks are by position among these."""

    def __init__(self, moves: list[T | None]) -> None:
        self.moves = moves
        self.marks: list[Mark] = []  # one that stands before any move is at TOP
        self.revokes: list[int] = []
        self.ended = False


def scan(
    game: Game,
    item: int,
    part: str,
    pattern: re.Pattern[str],
    parse: Callable[[str], T],
    note: Callable[[str], str | None],
) -> Section[T]:
    """Read a section word by word. The offset of an `Unreadable` that comes out of here is in the game."""
    section: Section[T] = Section([])
    moves, marks, spot, awaited = section.moves, section.marks, TOP, False
    for kind, text, offset in game.words(item, pattern):
        try:
            if kind == "move":
                if section.ended or (awaited and part != "play"):
                    raise Unreadable(f"The {part} was ended with `*` or `+`, yet it goes on.")
                spot = (part, len(moves))
                moves.append(parse(text))
            elif kind in ("dash", "awaited"):
                moves += [None] * (part == "play" or (kind == "dash" and spot == TOP))
                if kind == "dash" and part != "play" and spot != TOP and not game.problems:
                    game.complain(item, "A dash stands among the calls. It was skipped.")
                awaited = awaited or kind == "awaited"
            elif kind == "end":
                section.ended = True
            elif kind == "revoke":
                section.revokes.append(len(moves))
            elif kind == "accepted":
                marks.append(Mark("accepted", (part, len(moves)), before=True))
            elif kind == "other":
                marks += filter(None, [comment_mark(text, spot)])
            elif kind != "brace":
                marks.append(_annotation(kind, text, spot, note))
        except Unreadable as fault:
            raise Unreadable(fault.message, offset, len(text), fault.rule) from None
    if awaited:
        marks.append(Mark("awaited", TOP, "play" if part == "play" else "auction"))
    return section


def _annotation(kind: str, text: str, spot: Spot, note: Callable[[str], str | None]) -> Mark:
    if kind == "note":
        words = note(text) or ""
        if words == ALERT_NOTE and spot[0] == "auction":
            return Mark("alert", spot)
        return Mark("explanation", spot, words)
    if spot[0] not in ("auction", "play"):
        return Mark("comment", spot, text)
    if kind == "suffix":
        text = str(_SUFFIXES.index(text) + (7 if spot[0] == "play" else 1))
    return Mark("alert", spot) if kind == "alert" else Mark("nag", spot, str(int(text)))


class Played(NamedTuple):
    cards: list[Card]
    leaders: list[Seat | None]
    positions: list[int]  # where each card stood in the columns


def in_order_played(
    section: Section[Card], first: Seat, pack: Pack | None, hands: Sequence[Hand | None]
) -> Played:
    """Turn fixed seat columns into the order played. Once a winner is unknown, rows stay as they stand."""
    moves = section.moves
    size = len(moves)
    while size and moves[size - 1] is None:
        size -= 1
    out_of_turn = {mark.spot[1] >> 2: mark.spot[1] & 3 for mark in section.marks if mark.kind == "accepted"}
    cards: list[Card] = []
    leaders: list[Seat | None] = []
    positions: list[int] = []
    column = 0
    for start in range(0, size, 4):
        row = moves[start : start + 4]
        if out_of_turn:
            column = out_of_turn.get(start >> 2, column)
        places = [start + turn for turn in _TURNS[column]]
        if len(row) < 4 and None not in row:
            places = _short_row(row, start, column, first, hands) or places
        if len(row) == 4 and None not in row:
            trick: list[Card] = row[column:] + row[:column]  # type: ignore[assignment]
        else:
            known = [moves[place] if place < len(moves) else None for place in places]
            trick = [UNKNOWN if card is None else card for card in known]
            pack = None
        cards += trick
        positions += places
        leaders.append((first + column) & 3)
        column = (column + pack.winner(trick)) & 3 if pack and max(trick) < 54 else 0
    while cards and cards[-1] == UNKNOWN:
        cards.pop()
    return Played(cards, leaders[: (len(cards) + 3) // 4], positions[: len(cards)])


_TURNS = [[(column + turn) & 3 for turn in range(4)] for column in range(4)]


def _short_row(
    row: Sequence[Card | None], start: int, column: int, first: Seat, hands: Sequence[Hand | None]
) -> list[int]:
    """Where a last row has no dashes, its cards belong to the leader and those next to play."""
    turns = _TURNS[column][: len(row)]
    for places in ([sorted(turns).index(turn) for turn in turns], list(range(len(row)))):
        holders = [holder(hands, row[place] or 0) for place in places]
        if all(seat in (None, (first + turn) & 3) for seat, turn in zip(holders, turns, strict=True)):
            return [start + place for place in places]
    return []
