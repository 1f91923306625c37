"""The pairs of one LIN board, and the lists in a header that speak of many boards."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from handrec.formats.lin.pairs import (
    MATCH_TAGS,
    SCORINGS,
    SEAT_ORDER,
    VULNERABILITY,
    Slip,
    pairs,
    without_layout,
)
from handrec.formats.stream import Piece
from handrec.model.cards import SUIT_MASKS, Card, Hand, mask_of
from handrec.model.contracts import declarer_of, trumps_named
from handrec.model.pack import pack_for
from handrec.model.problems import Problem, Span, Unreadable, span_in
from handrec.model.record import TOP, Mark, MarkKind, Spot, Tag, in_order
from handrec.model.seating import NORTH, Seat, left_of
from handrec.model.spelling import words
from handrec.model.spelling.hands import parse_hand
from handrec.model.spelling.words import CALL_OF, CARD_OF
from handrec.model.words import Message

_WORD = "[1-7](?:nt|[shdcn])|pass|ap|p|xx|x|dbl|d|rdbl|r"
_CALL = re.compile(rf"\s*+-*+({_WORD})(!?)", re.IGNORECASE)
_CALLS = re.compile(rf"(?:\s*+-*+(?:{_WORD})!?)*+", re.IGNORECASE)
HEADING = re.compile(r"(?:board|deal|hand)\s*+#?([^\s:]++)\s*+(?::(.*))?", re.IGNORECASE)
MOST_WARNINGS = 10  # for one board
_LONGEST_AUCTION = 319


class Header(NamedTuple):
    """The latest value of each list that speaks of many boards."""

    match: str | None = None
    results: str = ""
    names: str = ""
    numbers: str = ""
    seatings: str = ""
    scores: str = ""


@lru_cache(maxsize=16)
def items(value: str) -> list[str]:
    return [item.strip() for item in value.split(",")]


def item(value: str, index: int) -> str:
    found = items(value)
    return found[index] if 0 <= index < len(found) else ""


@lru_cache(maxsize=16)
def match_tags(value: str) -> list[Tag]:
    match = match_fields(value)
    tags = [Tag(name, match[at]) for at, name in MATCH_TAGS.items() if at < len(match) and match[at]]
    return tags + [Tag("Scoring", SCORINGS.get(letter.upper(), letter)) for letter in match[2:3] if letter]


@lru_cache(maxsize=16)
def match_fields(value: str) -> list[str]:
    """The nine fields. Any surplus commas belong to the name of the event."""
    fields = value.rsplit(",", 8)
    return [field.strip() for field in fields] if len(fields) > 4 else [value.strip()]


class BoardPairs:
    """Reads a board, and is then its Source."""

    format = "lin"

    def __init__(self, piece: Piece) -> None:
        self.piece, self.fields = piece, piece.text.split("|")
        self.dealer: Seat | None = None
        self.hands: tuple[Hand | None, ...] = (None,) * 4
        self.numbers: dict[str, int] = {}  # the vulnerability and the claim
        self.calls: list[str] = []
        self.cards: list[Card] = []
        self.marks: list[Mark] = []
        self.tags: list[Tag] = []
        self.warnings: list[Problem] = []
        self.table = self.heading = self.opening = ""
        self.doubt: tuple[int, Message] | None = (
            None  # a warning that is an error if the board has a contract
        )
        self.claimed_after = 0  # cards
        self.unknown_call: int | None = None  # how many came before a `?`
        self.at = 0  # the field being read
        self.places: dict[str, list[int]] = {"auction": [], "play": []}

    def field_span(self, at: int) -> Span:
        piece = self.piece
        offset = sum(map(len, self.fields[:at])) + at
        return span_in(piece.text, piece.line, offset, len(self.fields[at]), piece.column)

    def locate(self, spot: Spot) -> Span:
        part, index = ("play", 4 * spot[1]) if spot[0] == "leaders" else spot
        places = (
            self.places.get(part)
            or self.places.get("claim" if part == "listed" else "")
            or self.places.get("hands")
        )
        return self.field_span(places[min(index, len(places) - 1)] if places else 0)

    def warn(self, message: Message, rule: str = "quirk") -> None:
        if len(self.warnings) < MOST_WARNINGS:
            self.warnings.append(Problem(rule, message, self.field_span(self.at), "warning"))

    def read(self) -> None:
        fields, calls, cards = self.fields, self.calls, self.cards
        called, played = self.places["auction"], self.places["play"]
        slips: list[Slip] = []
        found = pairs(fields, slips)
        for self.at, message, grave, hides in slips:
            if grave:
                raise Unreadable(message)
            self.warn(message)
            if hides == "mb" or (hides == "sv" and "sv" not in map(str.strip, fields)):
                self.doubt = self.doubt or (self.at, message)
        for key, at in found:
            value = fields[at]
            if key == "pc" and (card := CARD_OF.get(value)) is not None:
                cards.append(card)
                played.append(at)
            elif not value:
                continue
            elif key == "mb" and value in CALL_OF:
                calls.append(CALL_OF[value])
                called.append(at)
            elif key in _READERS and not value.isspace():
                self.at = at
                _READERS[key](self, value.replace("\n", " " if key in ("nt", "at", "an") else "").strip())
        if self.unknown_call is not None and self.unknown_call < len(calls):
            self.at = called[self.unknown_call]
            raise Unreadable(Message("errors/lin.call_after_unknown"))

    def spot(self) -> Spot:
        if "claim" in self.numbers:
            return "claim", 0
        if self.cards or self.calls:
            return ("play", len(self.cards) - 1) if self.cards else ("auction", len(self.calls) - 1)
        return ("hands", 3) if "hands" in self.places else TOP

    def mark(self, kind: MarkKind, text: str = "") -> None:
        on_call = kind != "note" and self.calls
        self.marks.append(Mark(kind, ("auction", len(self.calls) - 1) if on_call else self.spot(), text))

    def note(self, value: str) -> None:
        if text := without_layout(value):
            self.mark("note", text)

    def state(self, fact: str, value: int) -> None:
        if self.numbers.get(fact, value) != value:
            message = Message("errors/lin.stated_twice", fact=fact)
            self.warn(message)
            if fact == "vul" or len(self.cards) == self.claimed_after:  # else the first claim was refused
                self.doubt = self.doubt or (self.at, message)
        self.numbers[fact], self.places[fact] = value, [self.at]

    def add_heading(self, value: str) -> None:
        value = without_layout(value)
        old, new = HEADING.fullmatch(self.heading), HEADING.fullmatch(value)
        if old and new and old[1] != new[1]:
            self.warn(Message("errors/lin.second_heading", heading=self.heading))
        elif not self.heading:
            self.heading = value
        elif value != self.heading and not (old and new):
            self.note(value)

    def check_names(self, value: str) -> None:
        names = items(value)
        if len(names) in (3, 5, 6, 7) and any(names[4:] if len(names) > 4 else names):
            self.warn(Message("errors/lin.name_count", count=len(names)))

    def check_match(self, value: str) -> None:
        if len(match_fields(value)) == 8:
            self.warn(Message("errors/lin.short_match"))

    def deal(self, value: str) -> None:
        self.places["hands"] = [self.at]
        if value[0] in "01234":
            self.dealer = SEAT_ORDER[int(value[0]) - 1] if value[0] != "0" else None
            value = value[1:]
        written = value.rstrip(", ").split(",")
        if len(written) > 4:
            raise Unreadable(Message("errors/lin.hand_count", count=len(written)))
        hands: list[Hand | None] = [None] * 4
        for seat, text in zip(SEAT_ORDER, written, strict=False):
            hands[seat] = parse_hand(text) if text.strip("SHDCshdc ") else None
        self.hands = tuple(hands)

    def vulnerability(self, value: str) -> None:
        letter = value.lower()
        vul = VULNERABILITY.index(letter) if letter in tuple(VULNERABILITY) else words.parse_vul(value)
        self.state("vul", vul)

    def call(self, value: str) -> None:
        """A value may pack several calls, or follow an alert with its explanation."""
        at, only_calls = 0, _CALLS.fullmatch(value)
        while found := _CALL.match(value, at):
            self.calls.append(words.parse_call(found[1]))
            self.places["auction"].append(self.at)
            at = found.end()
            if found[2]:
                self.mark("alert")
                if not only_calls:
                    return self.mark("explanation", value[at:].strip())
        if value[at:].strip("- ?"):
            raise Unreadable(Message("errors/lin.not_a_call", text=value))
        if "?" in value[at:] and self.unknown_call is None:
            self.unknown_call = len(self.calls)
        return None

    def card(self, value: str) -> None:
        alone = value.upper() in ("S", "H", "D", "C") and self.at < len(self.fields) - 1
        self.cards.append(
            self._lowest("SHDC".index(value.upper())) if alone else words.parse_card(value.rstrip("!"))
        )
        self.places["play"].append(self.at)

    def _lowest(self, suit: int) -> Card:
        """A suit alone is the lowest card of it that the player still holds."""
        seat, hands = self._to_play(), self.hands
        if seat is not None:
            rest = ~sum(hand.cards for hand in hands if hand) if hands.count(None) == 1 else 0
            hand = hands[seat]
            if held := (hand.cards if hand else rest) & SUIT_MASKS[suit] & ~mask_of(self.cards):
                return (held & -held).bit_length() - 1
        raise Unreadable(Message("errors/lin.no_lowest_card"))

    def _to_play(self) -> Seat | None:
        calls, cards = self.calls[:_LONGEST_AUCTION], self.cards
        trumps = trumps_named(calls, None)
        declarer = declarer_of(calls, NORTH if self.dealer is None else self.dealer)
        if trumps is None or declarer is None or len(cards) >= 52 or max(cards, default=0) >= 52:
            return None
        tricks = (cards[at : at + 4] for at in range(0, len(cards) - 3, 4))
        return left_of(declarer, 1 + sum(map(pack_for(trumps).winner, tricks)) + len(cards))

    def claim(self, value: str) -> None:
        self.state("claim", words.parse_number(value))
        self.claimed_after = len(self.cards)

    def display(self, value: str) -> None:
        """After a `P`, how the play opens. Any other value only says which hands to show."""
        if value[0] in "pP" and value[1:]:
            if self.opening not in ("", value[1:].upper()):
                raise Unreadable(Message("errors/lin.stated_twice", fact="contract"))
            self.opening = value[1:].upper()
            self.places["contract"] = self.places["declarer"] = [self.at]

    def append(self, value: str) -> None:
        paused = self.at > 2 and self.fields[self.at - 3].strip() == "pg"
        if not paused and self.marks and self.marks[-1].kind == "note" and len(self.marks[-1].text) < 10_000:
            value = f"{self.marks.pop().text} {without_layout(value)}".strip()
        self.note(value)

    def undo(self, part: str, value: str) -> None:
        moves: list[Card] | list[str] = self.cards if part == "play" else self.calls
        keep = len(moves) - words.parse_number(value)
        if not 0 <= keep <= len(moves):
            raise Unreadable(Message("errors/lin.too_many_undone", text=value, made=len(moves)))
        del moves[keep:], self.places[part][keep:]
        gone = []
        while self.marks and self.marks[-1].spot[0] == part and self.marks[-1].spot[1] >= keep:
            gone.append(self.marks.pop())
        if said := [mark.text for mark in reversed(gone) if mark.kind == "note"]:
            self.mark("note", "\n".join(said))  # what was said of those moves stays

    def standing_marks(self) -> tuple[Mark, ...]:
        return in_order(map(self._on_a_move_that_stands, self.marks)) if self.marks else ()

    def _on_a_move_that_stands(self, mark: Mark) -> Mark:
        part, index = mark.spot
        last = len(self.cards if part == "play" else self.calls) - 1
        if part in ("auction", "play") and index > last:
            return Mark("note", (part, last) if last >= 0 else TOP, mark.text)
        return mark if part in ("auction", "play") or mark.kind == "note" else mark._replace(kind="note")


_READERS: dict[str, Callable[[BoardPairs, str], None]] = {
    "md": BoardPairs.deal,
    "sv": BoardPairs.vulnerability,
    "mb": BoardPairs.call,
    "dt": BoardPairs.display,
    "pc": BoardPairs.card,
    "mc": BoardPairs.claim,
    "at": BoardPairs.append,
    "an": lambda board, value: board.mark("explanation", value),
    "nt": BoardPairs.note,
    "up": lambda board, value: board.undo("play", value),
    "ub": lambda board, value: board.undo("auction", value),
    "qx": lambda board, value: setattr(board, "table", value),
    "ah": BoardPairs.add_heading,
    "pn": BoardPairs.check_names,
    "vg": BoardPairs.check_match,
    "zz": lambda board, value: board.tags.append(Tag("BoardScore", value)),
}
