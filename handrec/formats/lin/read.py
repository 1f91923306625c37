"""Build a deal from one LIN board and what the header says of it."""

import re
from contextlib import suppress
from typing import NamedTuple

from handrec.formats.boards import is_bridge
from handrec.formats.chunks import Entry, bare_head
from handrec.formats.lin.board_pairs import HEADING, BoardPairs, Header, item, items, match_fields, match_tags
from handrec.formats.lin.opening import with_opening
from handrec.formats.lin.pairs import SEAT_ORDER, without_layout
from handrec.formats.stream import Piece
from handrec.model.cards import is_ending
from handrec.model.problems import Problem, Unreadable
from handrec.model.record import NO_HEAD, Deal, Head, Listed, Tag
from handrec.model.seating import ALL_SEATS
from handrec.model.spelling import words
from handrec.model.spelling.contracts import parse_contract, parse_result
from handrec.model.words import Message

_TABLE = re.compile(r"([oc])([0-9]{1,6})(?![0-9])", re.IGNORECASE)
_SLOT = re.compile(r"(.*?)(=|[-+][0-9]{1,2})?")
_ADJUSTED = re.compile(r"a(?:v[eg]?|dj)?[-+=/a0-9%]*+|[-?]++|np", re.IGNORECASE)
_NAMING = re.compile(r"(?<![^|\s])(qx|ah)\|([^|]*+)", re.IGNORECASE)
_LONGEST_SLOT = 100


def read_board(piece: Piece, header: Header, game: str | None, first: bool, *nearby: Problem) -> list[Entry]:
    """`nearby` are the warnings about text beside the board that belongs to none."""
    board, head, problem = BoardPairs(piece), bare_head(game), piece.fault
    try:
        if not problem:
            board.read()
            deal = _deal(board, header, head, first)
            return [Entry(deal, (*board.warnings, *nearby))]
    except Unreadable as fault:
        problem = Problem(fault.rule, fault.message, board.field_span(board.at))
    deal = Deal(head, opens_record=first, label=_label_when_broken(piece, header), source=board)
    return [Entry(deal, (problem,) if problem else ())]


def check_leftover(piece: Piece) -> list[Problem]:
    """Text that makes no board is still searched for one that a lost bar hides."""
    board = BoardPairs(piece)
    try:
        board.read()
    except Unreadable as fault:
        return [Problem(fault.rule, fault.message, board.field_span(board.at))]
    return board.warnings


class _ListPlace(NamedTuple):
    """What `qx` says of a board's place in the header's lists."""

    position: int = -1  # below 0 it is not in them
    room: str | None = None

    @property
    def closed(self) -> bool:
        return self.room == "Closed"

    @property
    def slot(self) -> int:
        return 2 * self.position + self.closed


def _table(name: str, header: Header) -> _ListPlace:
    found = _TABLE.match(name)
    first = "".join(match_fields(header.match)[3:4]) if header.match else ""
    lowest = words.parse_number(first) if first.isascii() and first.isdecimal() else 1
    return (
        _ListPlace(int(found[2]) - lowest, "Closed" if found[1] in "cC" else "Open")
        if found
        else _ListPlace()
    )


def _deal(board: BoardPairs, header: Header, head: Head, first: bool) -> Deal:
    table = _table(board.table, header)
    label, title = _label(board.table, board.heading, item(header.numbers, table.position))
    board.tags += _header_tags(header, table)
    listed = _listed(board, header, table)
    event = (match_fields(header.match)[0] or None) if header.match else None
    own = Head(title=title, event=event, players=_players(header, table), tags=tuple(board.tags))
    deal = Deal(
        head,
        own=own if event or title or own.tags or any(own.players) else NO_HEAD,
        opens_record=first,
        label=label,
        dealer=board.dealer,
        vul=board.numbers.get("vul") if is_bridge(head) else None,
        ending=is_ending(board.hands),
        hands=board.hands,
        auction=tuple(board.calls),
        play=tuple(board.cards),
        leaders=(None,) * ((len(board.cards) + 3) // 4),
        claim=board.numbers.get("claim"),
        listed=listed,
        marks=board.standing_marks(),
        source=board,
    )
    if board.doubt and (board.calls or board.opening or listed):
        board.at, message = board.doubt
        raise Unreadable(message)
    if not board.opening:
        return deal
    board.at = board.places["contract"][0]
    return with_opening(deal, board.opening)


def _header_tags(header: Header, table: _ListPlace) -> list[Tag]:
    tags = list(match_tags(header.match)) if header.match else []
    scoring = "".join(match_fields(header.match)[2:3]) if header.match else ""
    if table.room and (table.closed or scoring not in ("", "P")):
        tags.append(Tag("Room", table.room))
    if (score := item(header.scores, table.slot)).strip("-"):
        tags.append(Tag("BoardScore", score))
    return tags


def _players(header: Header, table: _ListPlace) -> tuple[str | None, ...]:
    names = items(header.names)
    if not any(names) and header.seatings and table.position >= 0:
        names = items(header.seatings)[4 * table.position :][:4]
    by_seat = dict(zip(SEAT_ORDER, names[4:] if table.closed and len(names) > 4 else names, strict=False))
    return tuple([by_seat.get(seat) or None for seat in ALL_SEATS])


def _label(table_name: str, board_heading: str, listed: str) -> tuple[str | None, str | None]:
    """The label and the title. The number of a `qx` may be only a position, so it comes last."""
    code, _, name = table_name.partition(",")
    heading, named = HEADING.fullmatch(board_heading), HEADING.fullmatch(name.strip())
    title = (named[2] or "").strip() if named else name.strip()
    if heading:
        label, title = heading[1], (heading[2] or "").strip() or (title if named else "")
    else:
        table = _TABLE.match(code)
        label = listed or (named[1] if named else table[2] if table else code)
        title = board_heading or title
    return words.parse_label(label).strip("?") or None, title or None


def _label_when_broken(piece: Piece, header: Header) -> str | None:
    """The keys that name the board may stand after the fault."""
    named = {key.lower(): value.strip() for key, value in reversed(_NAMING.findall(piece.text))}
    name, heading = named.get("qx", ""), without_layout(named.get("ah", ""))
    with suppress(Unreadable):
        return _label(name, heading, item(header.numbers, _table(name, header).position))[0]
    return None


def _listed(board: BoardPairs, header: Header, table: _ListPlace) -> Listed | None:
    """The board's result in `rs`. One that cannot be read is kept as a tag."""
    slot = item(header.results, table.slot)
    if not slot:
        if table.position < 0 and any(items(header.results)):
            _warn_of_list(board, Message("errors/lin.result_not_placed"))
        return None
    if len(slot) > _LONGEST_SLOT:
        raise Unreadable(Message("errors/lin.long_result", most=_LONGEST_SLOT), rule="limit")
    found = _SLOT.fullmatch(slot)
    try:
        declared = parse_contract(found[1] if found else "")
        return Listed(*declared[:2], parse_result(found[2]) if found and found[2] else None)
    except Unreadable:
        board.tags.append(Tag("ListedResult", slot))
        if not _ADJUSTED.fullmatch(slot):
            _warn_of_list(board, Message("errors/lin.unread_result", text=slot))
        return None


def _warn_of_list(board: BoardPairs, message: Message) -> None:
    board.at = board.places.get("hands", [0])[0]
    board.warn(message, "unchecked")
