"""A Handviewer address that gives each part of a deal in a parameter of its own."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from handrec.formats.chunks import Entry, bare_head
from handrec.formats.lin.opening import with_opening
from handrec.formats.lin.pairs import decoded
from handrec.formats.stream import Piece
from handrec.model.cards import Hand, is_ending
from handrec.model.problems import Problem, Span, Unreadable, span_in
from handrec.model.record import TOP, Deal, Head, Mark, MarkKind, Spot, in_order
from handrec.model.seating import NORTH, SEATS
from handrec.model.spelling.hands import parse_hand
from handrec.model.spelling.words import (
    parse_call,
    parse_card,
    parse_label,
    parse_number,
    parse_seat,
)
from handrec.model.words import Message

T = TypeVar("T")
_PARAMETER_OF = {
    "dealer": "d",
    "vul": "v",
    "auction": "a",
    "contract": "a",
    "declarer": "a",
    "play": "p",
    "claim": "c",
}
_VULNERABLE = {"n": 1, "e": 2, "b": 3, "-": 0, "o": 0, "0": 0, "none": 0, "ns": 1, "ew": 2, "both": 3}
_NOTE = r"\{(?P<note>[^}]*)\}|\s+"
_CALL = re.compile(
    rf"(?P<move>[1-7](?:nt?|[shdc])|[pdxr])|(?P<alert>!)|\((?P<explanation>[^)]*)\)|(?P<awaited>\?)|{_NOTE}",
    re.I,
)
_CARD = re.compile(rf"(?P<move>[shdc](?:10|[2-9tjqkax]))|{_NOTE}", re.IGNORECASE)
_NO_DEAL, _OTHER_SITE = Message("errors/diagrams.no_deal_in_address"), Message("errors/lin.other_site")
_MARKS: tuple[MarkKind, ...] = ("alert", "explanation", "note")


class _Address(NamedTuple):
    piece: Piece
    parameters: dict[str, re.Match[str]]
    format: str = "lin"

    def locate(self, spot: Spot) -> Span:
        return self.span(SEATS[spot[1]].lower() if spot[0] == "hands" else _PARAMETER_OF.get(spot[0], ""))

    def span(self, name: str) -> Span:
        found = self.parameters.get(name)
        start, length = (found.start(), len(found[0])) if found else (0, 1)
        return span_in(self.piece.text, self.piece.line, start, length)

    def text(self, name: str, plus: str = "+") -> str:
        written = self.parameters[name][2] if name in self.parameters else ""
        return decoded(written.replace("+", plus)).strip()


def _refused(address: _Address, why: Message) -> list[Entry]:
    return [Entry(None, (Problem("unsupported", why, address.span("")),))]


def read_address(piece: Piece, game: str | None, first: bool) -> list[Entry]:
    found = list(re.finditer(r"(?<=[?&])(?:amp;)?(\w+)=([^&\n]*)", piece.text))
    address = _Address(piece, {each[1].lower(): each for each in found})
    is_handviewers = "handviewer" in piece.text.partition("?")[0].lower()
    if not any(map(address.text, "neswa")):
        return _refused(address, _NO_DEAL if is_handviewers else _OTHER_SITE)
    problems = [
        Problem("syntax", Message("errors/diagrams.parameter_twice", name=name), address.span(name))
        for each in found
        if address.parameters[name := each[1].lower()][2] != each[2]
    ][:1]

    def value(name: str, read: Callable[[str], T]) -> T | None:
        try:
            return read(address.text(name)) if address.text(name) else None
        except Unreadable as fault:
            problems.append(Problem(fault.rule, fault.message, address.span(name)))
            return None

    seats, dealer = [seat.lower() for seat in SEATS], value("d", parse_seat)
    names = tuple(address.text(f"{seat}n", plus=" ") or None for seat in seats)
    deal = Deal(
        bare_head(game),
        own=Head(players=names),
        opens_record=first,
        label=value("b", parse_label),
        dealer=NORTH if dealer is None else dealer,
        vul=value("v", _vulnerability) or 0,
        hands=tuple(value(seat, _hand) for seat in seats),
        claim=value("c", parse_number),
        marks=(Mark("note", TOP, address.text("i")),) if address.text("i") else (),
        source=address,
    )
    deal = replace(deal, ending=is_ending(deal.hands))
    deal = value("a", lambda text: _with_auction(deal, text)) or deal
    deal = value("p", lambda text: _with_play(deal, text)) or deal
    if problems and not is_handviewers:
        return _refused(address, _OTHER_SITE)  # whose parameters only happen to have these names
    return [Entry(replace(deal, marks=in_order(deal.marks)), tuple(problems))]


def _vulnerability(text: str) -> int:
    if text.lower() not in _VULNERABLE:
        raise Unreadable(Message("errors/diagrams.parameter_unread", name="v", text=text))
    return _VULNERABLE[text.lower()]


def _hand(text: str) -> Hand:
    if text[0].lower() not in "shdc":
        raise Unreadable(
            Message("errors/spelling.not_a_hand", text=text, advice=Message("errors/spelling.hand_advice"))
        )
    suits = re.findall("([shdc])([^shdc]*)", text.lower())
    return parse_hand(
        ".".join("".join(ranks for letter, ranks in suits if letter == suit) for suit in "shdc")
    )


def _pieces(name: str, pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    at = 0
    while at < len(text):
        found = pattern.match(text, at)
        if not found:
            raise Unreadable(Message("errors/diagrams.parameter_unread", name=name, text=text[at:]))
        yield found
        at = found.end()


def _moves(name: str, part: str, pattern: re.Pattern[str], text: str) -> tuple[list[str], list[Mark]]:
    moves, marks, awaited = list[str](), list[Mark](), False
    for found in _pieces(name, pattern, text):
        awaited |= found.lastgroup == "awaited"
        if found.lastgroup == "move":
            if awaited:
                raise Unreadable(Message("errors/lin.call_after_unknown"))
            moves.append(found["move"])
        for kind in _MARKS:
            if found.lastgroup == kind and (moves or kind == "note"):
                spot = (part, len(moves) - 1) if moves else TOP
                marks.append(Mark(kind, spot, "" if kind == "alert" else found[kind].strip()))
    return moves, marks


def _with_auction(deal: Deal, text: str) -> Deal:
    if re.match("-[1-7nesw]", text, re.IGNORECASE):
        return with_opening(deal, text[1:])
    calls, marks = _moves("a", "auction", _CALL, text)
    return replace(deal, auction=tuple(map(parse_call, calls)), marks=(*deal.marks, *marks))


def _with_play(deal: Deal, text: str) -> Deal:
    cards, marks = _moves("p", "play", _CARD, text)
    leaders = (None,) * len(cards[:: deal.trick_size])
    return replace(deal, play=tuple(map(parse_card, cards)), leaders=leaders, marks=(*deal.marks, *marks))
