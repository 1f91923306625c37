"""The calls, bids and cards of a PBN board, each with its marks."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from handrec.formats.pbn import ptn
from handrec.formats.pbn.remarks import Remarks
from handrec.formats.pbn.sections import (
    MoveSection,
    at_a_small_table,
    in_order_played,
    read_section,
    rows_are_in_order_played,
)
from handrec.formats.pbn.tags import BoardDraft, Tags
from handrec.model.cards import SPADES, Card
from handrec.model.contracts import declarer_of, trumps_named
from handrec.model.pack import Pack, pack_for
from handrec.model.problems import Unreadable
from handrec.model.record import TOP, Revoke
from handrec.model.seating import NORTH, SEATS, Seat, left_of
from handrec.model.spelling import words
from handrec.model.words import Message

T = TypeVar("T")

_CARD_OR_DASH: dict[str, Card | None] = {**words.CARD_OF, "-": None}


def pack_of(draft: BoardDraft) -> Pack | None:
    if ptn.is_ptn(draft.head):
        return pack_for(SPADES, ptn.top_trumps(draft.head))
    trumps = trumps_named(draft.auction, draft.contract) if draft.trumps is None else draft.trumps
    return None if trumps is None else pack_for(trumps)


class Moves:
    """Reads the Auction and Play sections into a draft, and remembers how they stop."""

    def __init__(self, draft: BoardDraft, tags: Tags, remarks: Remarks) -> None:
        self.draft, self.tags, self.remarks = draft, tags, remarks
        self.awaited = False  # a `+` stands for the next move
        self.open_ended = False  # the play stops, and nothing says that no more cards will come
        self.claimed = False  # the play was ended early

    def read_auction(self) -> None:
        draft, tags = self.draft, self.tags
        try:
            section = self._section("Auction", "auction", words.CALL_OF, words.parse_call)
        except Unreadable:
            ptn.refuse_bids(tags.board.bodies[tags.items["Auction"]])
            raise
        first, draft.auction = self._spoken(section, "auction")
        if draft.dealer is None:
            draft.dealer = first
        elif first != draft.dealer:
            draft.first_caller = first

    def read_bids(self) -> None:
        first, bids = self._spoken(self._section("Auction", "bids", {}, ptn.parse_bid), "bids")
        draft, seating = self.draft, ptn.seating_of(self.draft.head)
        draft.bids = tuple(
            bid._replace(
                who=None if first is None else SEATS[seating.left_of(ptn.sitting(first, seating), turn)]
            )
            for turn, bid in enumerate(bids)
        )
        draft.head = ptn.allow_blind_bids(draft.head, bids, partial(self.tags.warn, "Auction"))

    def read_play(self) -> None:
        draft, tags = self.draft, self.tags
        section: MoveSection[Card] = (
            self._section("Play", "play", {}, ptn.parse_card)
            if ptn.is_ptn(draft.head)
            else self._section("Play", "play", _CARD_OR_DASH, words.parse_card)
        )
        first = self._first_column(section)
        if ptn.is_ptn(draft.head) and ptn.seating_of(draft.head).size < 4:
            self._read_small_table(section, first)
            return
        cards, columns = in_order_played(section, first, pack_of(draft), draft.hands)
        draft.play, draft.leaders, tags.board.columns = tuple(cards), tuple(columns.leaders), columns
        if rows_are_in_order_played(section.moves, first, columns.leaders, draft.hands):
            tags.warn("Play", Message("errors/pbn.rows_in_order_played", first=first))
        if section.marks:
            self._place(section, "play", {columns.position(index): index for index in range(len(cards))})
        draft.revokes = tuple(Revoke(at // 4 + 1, left_of(first, at)) for at in section.revokes)
        if cards and not draft.ending:
            ended = section.ended or section.moves[-4:] == [None] * 4
            self.open_ended = not ended
            self.claimed = ended and len(cards) < 52 and not section.revokes

    def _read_small_table(self, section: MoveSection[Card], first: Seat) -> None:
        draft, seating, pack = self.draft, ptn.seating_of(self.draft.head), pack_of(self.draft)
        assert pack
        draft.play, columns = at_a_small_table(section.moves, ptn.sitting(first, seating), pack, seating)
        draft.leaders, draft.trick_size = tuple(columns.leaders), seating.size
        self.tags.board.columns = columns
        self._place(section, "play", {position: index for index, position in columns.odd.items()})

    def _first_column(self, section: MoveSection[Card]) -> Seat:
        draft = self.draft
        named = self.tags.value("Play", words.parse_seat)
        if named is not None:
            draft.on_lead = named if draft.ending else None
            return named
        if all(move is None for move in section.moves):
            return NORTH  # with no cards, any seat will do
        declarer = draft.declarer
        if declarer is None and draft.dealer is not None:
            declarer = declarer_of(draft.auction, draft.dealer)
        if declarer is None:
            raise Unreadable(Message("errors/pbn.no_leader"))
        return left_of(declarer)

    def _section(
        self, name: str, part: str, usual: Mapping[str, T | None], parse: Callable[[str], T]
    ) -> MoveSection[T]:
        tags = self.tags
        tags.reading = name
        self.remarks.taken.update(tags.board.section(tags.items[name]))
        return read_section(self.remarks, part, usual, parse)

    def _spoken(self, section: MoveSection[T], part: str) -> tuple[Seat | None, tuple[T, ...]]:
        """Who spoke first, and what was said."""
        moves = tuple(filter(None, section.moves))
        dashes = len(section.moves) - len(moves)
        if section.marks:
            self._place(section, part, {at + dashes: at for at in range(len(moves))})
        seat = self.tags.value("Auction", words.parse_seat)
        return None if seat is None or not moves else left_of(seat, dashes), moves

    def _place(self, section: MoveSection[T], part: str, index_of: dict[int, int]) -> None:
        """Move a section's marks from their positions to their moves."""
        last, remarks, name = len(index_of) - 1, self.remarks, "Play" if part == "play" else "Auction"
        for mark in section.marks:
            if mark.kind == "accepted" and (part == "bids" or mark.spot[1] not in index_of):
                self.tags.warn(name, Message("errors/pbn.accepted_without_move"))
                continue
            if mark.kind == "awaited":
                self.awaited, index = True, last
            else:
                index = -1 if mark.spot == TOP else index_of.get(mark.spot[1], last)
            if index >= 0:
                remarks.marks.append(mark._replace(spot=(part, index)))
            else:
                remarks.early.setdefault(self.tags.items[name], []).append(mark)
