"""Build a deal from one PBN board."""

from functools import cached_property, partial

from handrec.formats.boards import BRIDGE, is_bridge
from handrec.formats.chunks import Entry, bare_head
from handrec.formats.pbn import ptn
from handrec.formats.pbn.board_text import SPOTS, BoardText, Cut
from handrec.formats.pbn.fast_path import read_clean
from handrec.formats.pbn.moves import Moves
from handrec.formats.pbn.remarks import Remarks
from handrec.formats.pbn.result_tags import read_contract, read_result, read_score
from handrec.formats.pbn.tags import BoardDraft, Tags
from handrec.formats.stream import Piece
from handrec.model.cards import is_ending
from handrec.model.problems import Problem, Span, Unreadable, errors_in
from handrec.model.record import Deal, Head, NoSource, Source, Spot, in_order
from handrec.model.seating import VULNERABILITIES
from handrec.model.spelling import words
from handrec.model.spelling.hands import parse_deal


def read_board(cut: Cut, inherited: dict[str, str], game: str | None, first: bool) -> list[Entry]:
    head, piece = bare_head(game), cut.piece
    if is_bridge(head) and not (inherited or cut.trailer or cut.doubts or piece.fault):
        deal = read_clean(piece.text, head, first, _Unread(piece))
        if deal:
            return [Entry(deal)]
    return [read_in_full(cut, inherited, head, first)]


class _Unread:
    """The source of a clean board. It is read in full only when a problem needs a place."""

    format = "pbn"

    def __init__(self, piece: Piece) -> None:
        self.piece = piece

    @cached_property
    def _read(self) -> Source:
        deal = read_in_full(Cut(self.piece), {}, bare_head(BRIDGE), first=False).deal
        return deal.source if deal else NoSource()

    def locate(self, spot: Spot) -> Span:
        return self._read.locate(spot)


def read_in_full(cut: Cut, inherited: dict[str, str], head: Head, first: bool) -> Entry:
    board = BoardText(cut.piece)
    board.problems += cut.doubts
    reader = _Reader(board, inherited, head)
    try:
        if not errors_in(board.problems):
            reader.read(cut.trailer and BoardText(cut.trailer))
            return Entry(reader.draft.finished(board, first), tuple(board.problems))
    except Unreadable as fault:
        span = board.span(fault.offset, fault.length) if fault.length else board.tag_span(reader.tags.reading)
        board.problems.append(Problem(fault.rule, fault.message, span))
    label = reader.tags.stated.get("Board", "")[: words.MAX_LABEL] or None
    deal = Deal(reader.draft.head, opens_record=first, label=label, source=board)
    warnings = [doubt for doubt in cut.doubts if doubt.severity == "warning"]
    return Entry(deal, (*warnings, errors_in(board.problems)[0]))


class _Reader:
    def __init__(self, board: BoardText, inherited: dict[str, str], head: Head) -> None:
        self.board, self.draft, self.remarks = board, BoardDraft(head), Remarks(board)
        self.tags = Tags(board, inherited)

    def read(self, trailer: BoardText | None) -> None:
        draft, tags, remarks = self.draft, self.tags, self.remarks
        if ptn.is_other_game(tags.kept):
            tags.reading = "GameCode"
            draft.head = ptn.read_head(tags.kept, partial(tags.warn, "GameOptionsJson"))
        self._read_deal()
        read_result(draft, tags, self._read_moves())
        read_score(draft, tags)
        draft.own = tags.details(remarks)
        self.board.kept = draft.own.tags
        if ptn.is_ptn(draft.head):
            tags.reading = "Play"
            ptn.allow_no_bids(draft, tags.kept)
            ptn.check_passing(draft, tags.kept | tags.stated)
        remarks.hang(self._spot_of, trailer)
        draft.marks = in_order(remarks.marks)

    def _read_deal(self) -> None:
        draft, tags = self.draft, self.tags
        draft.label = tags.value("Board", words.parse_label)
        draft.dealer = tags.value("Dealer", words.parse_seat)
        vul = tags.value("Vulnerable", words.parse_vul)
        if is_bridge(draft.head):
            draft.vul = vul
        elif vul is not None:
            tags.stated["Vulnerable"] = VULNERABILITIES[vul]
            tags.keep("Vulnerable")
        if hands := tags.value("Deal", ptn.parse_deal if ptn.is_ptn(draft.head) else parse_deal):
            draft.hands, draft.ending = hands, is_ending(hands)
        if ptn.is_ptn(draft.head):
            ptn.take_seats(draft, tags.stated)

    def _read_moves(self) -> Moves:
        """The contract is read before the play, since the trumps say in what order the cards fell."""
        draft, tags = self.draft, self.tags
        moves = Moves(draft, tags, self.remarks)
        if "Auction" in tags.items and ptn.is_ptn(draft.head):
            moves.read_bids()
        elif "Auction" in tags.items:
            moves.read_auction()
        read_contract(draft, tags)
        if draft.contract and draft.contract.kind == "trumps" and is_bridge(draft.head):
            draft.ending, draft.trumps, draft.contract = True, draft.contract.strain, None
        if "Play" in tags.items:
            moves.read_play()
        return moves

    @cached_property
    def _kept_spots(self) -> dict[str, Spot]:
        return {tag.name: ("tags", at) for at, tag in enumerate(self.draft.own.tags)}

    def _spot_of(self, name: str) -> Spot | None:
        """Where the record holds a tag, or the last move after it, if a text record has a line for that."""
        draft = self.draft
        if name in self.tags.kept:
            return self._kept_spots.get(name)
        if name == "Play":
            return _last("play", len(draft.play))
        if name == "Auction":
            return _last("bids", len(draft.bids)) or _last("auction", len(draft.auction))
        if name not in self.tags.stated or (name == "Declarer" and draft.contract):
            return None
        if name == "Contract" and draft.trumps is not None:
            return "trumps", 0
        return ("claim", 0) if name == "Result" and draft.claim is not None else SPOTS[name]


def _last(part: str, count: int) -> Spot | None:
    return (part, count - 1) if count else None
