"""Write LIN, a board to a line. The deals come filled in with what the replay found."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from handrec.formats.boards import board_label, note_text, without_unheld
from handrec.formats.chunks import Losses
from handrec.formats.lin.opening import contract_code, lead_code
from handrec.formats.lin.pairs import MATCH_TAGS, SCORINGS, SEAT_ORDER, VULNERABILITY, without_layout
from handrec.model.cards import CODES, NO_SMALL, holdings, is_real
from handrec.model.contracts import (
    ALL_PASS,
    BIDS,
    DOUBLE,
    HEIGHT,
    PASS,
    REDOUBLE,
    SKIPPED,
    Contract,
    auction_is_over,
    declarer_of,
)
from handrec.model.record import Deal, Listed, Mark, Spot, StatedTricks
from handrec.model.seating import SEATS, Seat, steps_between
from handrec.model.spelling.contracts import result_words
from handrec.model.words import Message

_HELD = {*MATCH_TAGS.values(), "Room", "BoardScore", "ListedResult"}

_CALLS = {PASS: "p", ALL_PASS: "p", SKIPPED: "p", DOUBLE: "d", REDOUBLE: "r"}
_LETTERS = {scoring: letter for letter, scoring in SCORINGS.items()}
_MOST_SLOTS = 256  # under one header


def with_auction(deal: Deal, losses: Losses) -> Deal:
    """A board of results alone needs none, nor does one that stops in the middle of its auction."""
    contract, declarer, dealer = deal.contract, deal.declarer, deal.dealer
    wanted = deal.play or (any(deal.hands) and not deal.auction)
    if not wanted or deal.ending or auction_is_over(deal.auction) or not contract or declarer is None:
        return deal
    if dealer is None or contract._replace(doubled=0).code not in BIDS:
        return deal
    auction = _completed(deal.auction, dealer, contract, declarer)
    if auction is None:
        return deal
    losses.note(Message("errors/losses.no_auction"))
    note = str(Message("errors/losses.made_up", whole=not deal.auction))
    marks = (*deal.marks, Mark("note", ("auction", len(auction) - 1), note))
    return replace(deal, auction=auction, marks=marks)


def _completed(
    begun: tuple[str, ...], dealer: Seat, contract: Contract, declarer: Seat
) -> tuple[str, ...] | None:
    """None if the contract cannot be reached without making up another bid."""
    bid, calls = contract._replace(doubled=0).code, list(begun)
    if bid not in calls:
        if any(HEIGHT.get(call, -1) > HEIGHT[bid] for call in calls):
            return None
        while len(calls) % 2 != steps_between(dealer, declarer) % 2 or (
            declarer_of([*calls, bid], dealer) != declarer and len(calls) < len(begun) + 3
        ):
            calls.append(PASS)
        if auction_is_over(calls):
            return None
        calls.append(bid)
    at = calls.index(bid)
    for odd, double in ((1, DOUBLE), (0, REDOUBLE))[: contract.doubled]:
        if double not in calls[at:]:
            calls += [PASS] * ((len(calls) - at) % 2 != odd)
            if auction_is_over(calls):
                return None
            calls.append(double)
    while not auction_is_over(calls):
        calls.append(PASS)
    reached = BIDS.keys().isdisjoint(calls[at + 1 :]) and declarer_of(calls, dealer) == declarer
    return tuple(calls) if reached else None


def note_losses(deal: Deal, losses: Losses) -> None:
    details, note, kinds = deal.details(), losses.note, {mark.kind for mark in deal.marks}
    note(Message("errors/losses.site"), details.site)
    note(Message("errors/losses.date"), details.date)
    note(Message("errors/losses.system"), any(details.system))
    note(Message("errors/losses.pairs"), any(details.pairs))
    note(Message("errors/losses.scores"), deal.score)
    note(Message("errors/losses.revokes"), deal.revokes)
    note(
        Message("errors/losses.ending_leader"),
        deal.ending and not lead_code(deal) and (deal.on_lead is not None or deal.trumps is not None),
    )
    note(
        Message("errors/losses.irregularities"),
        deal.swapped or SKIPPED in deal.auction or "accepted" in kinds,
    )
    note(Message("errors/losses.nags"), "nag" in kinds or "awaited" in kinds)
    note(
        Message("errors/losses.layout_codes"),
        any(without_layout(mark.text) != mark.text for mark in deal.marks),
    )
    note(Message("errors/losses.comments"), "comment" in kinds)
    note(Message("errors/losses.questions"), "question" in kinds)
    note(Message("errors/losses.small_cards"), any(hand and hand.small != NO_SMALL for hand in deal.hands))
    note(Message("errors/losses.play_after_unknown"), any(not is_real(card) for card in deal.play))
    for tag in details.tags:
        note(Message("errors/losses.tag", name=tag.name), tag.name not in _HELD and tag.name != "Scoring")


class _Board(NamedTuple):
    text: str
    match: tuple[str, ...]  # the fields of `vg`, without the numbers of the boards
    slot: int  # twice its number, and one more in the closed room
    result: str
    needs_header: bool


def write(deals: Iterable[Deal], losses: Losses) -> Iterator[str]:
    group: list[_Board] = []
    headed = False  # once there is a header, later boards need their own, or they would inherit it
    for position, deal in enumerate(deals, 1):
        board = _LinWriter(deal, losses).board(position)
        if group and not _same_header(group, board):
            headed = headed or any(each.needs_header for each in group)
            yield _group(group, headed)
            group = []
        group.append(board)
    if group:
        yield _group(group, headed or any(each.needs_header for each in group))


def _same_header(group: list[_Board], board: _Board) -> bool:
    fits = 0 <= board.slot - (group[0].slot & ~1) < _MOST_SLOTS and all(
        board.slot != each.slot for each in group
    )
    return fits and board.match == group[0].match


def _group(group: list[_Board], headed: bool) -> str:
    boards = "".join(board.text + "\n" for board in group)
    if not headed:
        return boards
    first, last = group[0].slot // 2, max(board.slot for board in group) // 2
    results = {board.slot: board.result for board in group}
    match = (*group[0].match[:3], str(first), str(last), *group[0].match[5:])
    slots = ",".join(results.get(slot, "") for slot in range(2 * first, 2 * last + 2))
    return f"vg|{','.join(match)}|\nrs|{slots}|\n{boards}"


def _playable(deal: Deal, losses: Losses) -> Deal:
    """Where LIN cannot say who leads in an ending, its cards would be read as from the wrong hands."""
    if not deal.ending or (deal.on_lead is None and deal.first_trick == 1):
        return deal
    if lead_code(deal):
        losses.note(Message("errors/losses.ending_result"), deal.result or deal.claim is not None)
        return replace(deal, result=None, claim=None)
    losses.note(Message("errors/losses.ending_play"), deal.play or deal.result or deal.claim is not None)
    return replace(deal, play=(), result=None, claim=None)


class _LinWriter:
    def __init__(self, deal: Deal, losses: Losses) -> None:
        self.deal, self.losses, self.details = (
            with_auction(_playable(without_unheld(deal, losses), losses), losses),
            losses,
            deal.details(),
        )
        self.note_key = "at"  # endplay takes an `nt` to explain the last call, and fails if there is none
        self.marks: dict[Spot, list[Mark]] = {}
        for mark in self.deal.marks:
            self.marks.setdefault(mark.spot, []).append(mark)

    def text(self, text: str | None, *, listed: bool = False) -> str:
        """LIN has no escape, so a bar cannot be written, nor a comma in a list."""
        plain = re.sub(r"[\x00-\x1f]", " ", text or "").replace("|", "/").replace(",", ";" if listed else ",")
        self.losses.note(Message("errors/losses.name_characters"), plain != (text or ""))
        return plain

    def tag(self, name: str) -> str:
        tag = self.details.tag(name)
        return self.text(tag.value, listed=True) if tag else ""

    def board(self, position: int) -> _Board:
        deal, details = self.deal, self.details
        note_losses(deal, self.losses)
        number = deal.number if deal.number and deal.number < 10**6 else position
        closed = self.tag("Room").lower() == "closed"
        scoring = self.tag("Scoring")
        letter = _LETTERS.get(scoring, "I" if self.tag("Room") else "")
        self.losses.note(Message("errors/losses.tag", name="Scoring"), scoring and scoring not in _LETTERS)
        match = [self.text(details.event), "", letter, *[""] * 6]
        for at, name in MATCH_TAGS.items():
            match[at] = self.tag(name)
        names = ",".join(self.text(details.players[seat], listed=True) for seat in SEAT_ORDER)
        dealer = "0" if deal.dealer is None else str(SEAT_ORDER.index(deal.dealer) + 1)
        name, heading = self.naming(position)
        text = f"qx|{'c' if closed else 'o'}{number}{name}|pn|{names}|st||md|{dealer}{self.hands()}|rh||"
        text += heading
        text += f"dt|P{code}|" if (code := contract_code(deal) or lead_code(deal)) else ""
        text += "" if deal.vul is None else f"sv|{VULNERABILITY[deal.vul]}|"
        text += self.moves()
        text += f"zz|{score}|" if (score := self.tag("BoardScore")) else ""
        result = self.tag("ListedResult") or self.slot()
        shown = auction_is_over(deal.auction) or (
            contract_code(deal) and deal.contract and not deal.contract.doubled
        )
        needs_header = any(match) or bool(result and (deal.listed or not shown))
        return _Board(text + "pg||", tuple(match), 2 * number + closed, result, needs_header)

    def naming(self, position: int) -> tuple[str, str]:
        """The name for `qx`, and the heading. Other readers take a heading for a number."""
        deal = self.deal
        title = self.details.title or (deal.match and deal.match.title) or deal.head.title
        label = board_label(deal, position)
        plain = "_".join(label.replace(":", " ").split())
        self.losses.note(Message("errors/losses.label_characters"), plain != label)
        numbered = plain.isascii() and plain.isdecimal()
        name = self.text(f",Board {plain}" + (f": {title}" if title else "")) if title or not numbered else ""
        return name, f"ah|Board {plain}|" if numbered else ""

    def hands(self) -> str:
        hands = [self.deal.hands[seat] for seat in SEAT_ORDER]
        written = [
            zip("SHDC", holdings(hand), strict=False) if hand and hand.small == NO_SMALL else ()
            for hand in hands
        ]
        return ",".join("".join(suit + ranks for suit, ranks in hand) for hand in written)

    def notes(self, marks: Iterable[Mark]) -> str:
        texts = (note_text(mark) for mark in marks if mark.kind in ("note", "question"))
        return "".join(f"{self.note_key}|{self.text(text)}|pg||" for text in texts if text)

    def move(self, key: str, spot: Spot, move: str) -> str:
        marks = self.marks.get(spot, [])
        text = self.notes(mark for mark in marks if mark.before) if marks else ""
        if key == "mb":
            self.note_key = "nt"
        if not marks:
            return f"{key}|{move}|"
        alert = "!" if any(mark.kind == "alert" for mark in marks) else ""
        explained = [self.text(mark.text) for mark in marks if mark.kind == "explanation" and mark.text]
        text += f"{key}|{move}{alert}|"
        text += "".join(f"{'an' if key == 'mb' else self.note_key}|{each}|" for each in explained)
        return text + self.notes(mark for mark in marks if not mark.before)

    def moves(self) -> str:
        deal = self.deal
        late = ("revokes", "claim", "result", "listed", "score", "total")
        text = self.notes(deal.head_marks())
        text += self.notes(mark for mark in deal.marks if mark.spot[0] not in ("auction", "play", *late))
        known = next((at for at, card in enumerate(deal.play) if not is_real(card)), len(deal.play))
        text += self.calls() + self.cards(known)
        text += self.notes(mark for mark in deal.marks if self.has_lost_its_move(mark, known))
        tricks = (
            deal.result.value
            if deal.result and not deal.result.relative and deal.result.side is None
            else deal.claim
        )
        if tricks is not None and (known < 52 or deal.claim is not None):
            text += f"mc|{tricks}|"
        return text + self.notes(mark for mark in deal.marks if mark.spot[0] in late)

    def calls(self) -> str:
        auction, text = self.deal.auction, ""
        for at, call in enumerate(auction):
            text += self.move("mb", ("auction", at), _CALLS.get(call, call[:2]))
            if call == ALL_PASS:
                text += "mb|p|" * _passes_wanted(auction[:at])
        return text and text + "pg||"

    def cards(self, count: int) -> str:
        cards = [self.move("pc", ("play", at), CODES[card]) for at, card in enumerate(self.deal.play[:count])]
        return "".join(card + "pg||" if number % 4 == 0 else card for number, card in enumerate(cards, 1))

    def has_lost_its_move(self, mark: Mark, cards: int) -> bool:
        part, at = mark.spot
        return (part == "play" and at >= cards) or (part == "auction" and at >= len(self.deal.auction))

    def slot(self) -> str:
        deal = self.deal
        listed = deal.listed or (deal.contract and Listed(deal.contract, deal.declarer, deal.result))
        if not listed:
            return ""
        contract, declarer, result = listed
        if not contract.played:
            return "PASS"
        if result and not result.relative:
            result = StatedTricks(result.value - 6 - contract.level, True) if result.side is None else None
        seat = "" if declarer is None else SEATS[declarer]
        made = result_words(result._replace(agreed=False)) if result else ""
        return contract.code[:2] + seat + ("", "x", "xx")[contract.doubled] + made


def _passes_wanted(before: tuple[str, ...]) -> int:
    """How many more passes end the auction, after the one that was just written."""
    return next((more for more in range(3) if auction_is_over((*before, *[PASS] * (more + 1)))), 3)
