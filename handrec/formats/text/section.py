"""Build a head and a deal from the lines of one section."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from handrec.cards import CODES, SEATS, Card, Hand, Seat
from handrec.formats.text import moves, strays
from handrec.formats.text.escapes import unescape
from handrec.formats.text.lines import Line
from handrec.formats.text.marks import MarkKeeper
from handrec.formats.text.source import TextSource
from handrec.problems import Unreadable, quote
from handrec.record import HEAD_PARTS, TOP, Figures, Listed, Mark, Revoke, Spot, Tag
from handrec.spelling import figures, words
from handrec.spelling.contracts import parse_contract, parse_result, parse_revoke
from handrec.spelling.hands import parse_hand
from handrec.spelling.words import CALL_OF, CARD_OF, SEAT_OF

T = TypeVar("T")

_LEADERS = {f"{name}:": seat for seat, name in enumerate(SEATS)}
_RECORD_ONLY = ("game", "format", "rules", "option")


def _parse_listed(text: str) -> Listed:
    contract, _, result = text.partition(",")
    return Listed(*parse_contract(contract)[:2], parse_result(result) if result else None)


_VALUES: dict[str, Callable[[str], Any]] = {
    "game": words.parse_game,
    "title": unescape,
    "event": unescape,
    "site": unescape,
    "date": unescape,
    "rules": lambda text: unescape(text).lower(),
    "start": figures.parse_total,
    "dealer": words.parse_seat,
    "vul": words.parse_vul,
    "trumps": words.parse_strain,
    "declarer": words.parse_seat,
    "claim": lambda text: words.parse_number(re.sub(r"(?i)tricks?$", "", text)),
    "result": parse_result,
    "tricks": figures.parse_tricks,
    "listed": _parse_listed,
    "score": figures.parse_score,
    "total": figures.parse_total,
    "expect": words.parse_rule_id,
}


@lru_cache(maxsize=512)
def _key(text: str) -> tuple[str, str]:
    """The key of a line, and the name that follows it on a `player`, `tag` or `option` line."""
    key, *name = text.split(None, 1)
    key = key.casefold().replace("ı", "i").replace("i̇", "i")
    return "vul" if key.startswith("vul") else key, "".join(name).strip()


class Section:
    """The head of a record or a match, a deal or a variation, taken in line by line."""

    def __init__(self, source: TextSource, kind: str) -> None:
        self.source, self.kind = source, kind
        self.head: dict[str, Any] = {}
        self.facts: dict[str, Any] = {}
        self.players: list[str | None] = [None] * 4
        self.tags: list[tuple[str, str, list[str]]] = []
        self.options: dict[str, str] = {}
        self.hands: list[Hand | None] = [None] * 4
        self.counts: list[Figures] = []
        self.revokes: list[Revoke] = []
        self.play: list[Card] = []
        self.leaders: list[Seat | None] = []
        self.lead: Card | None = None
        self.first_trick = 1
        self.has_deal = False
        self.keeper = MarkKeeper()
        self.prose: list[Line] = []

    def take(self, line: Line) -> None:
        """Read one line. The offset of an `Unreadable` that comes out of here is in the section."""
        keeper = self.keeper
        if line.remarks:
            keeper.ahead = line.remarks[::-1]
        kind = line.kind
        if kind == "TRICK":
            self._trick(line)
        elif kind in ("VALUE", "TEXT", "HAND", "AUCTION", "PLAY"):
            self._keyed(line)
        elif kind == "ROW" and keeper.spot[0] == "tags":
            self.tags[-1][2].append(unescape(line.text[1:].strip()))
        elif kind == "OPENER":
            self.source.lines[TOP] = line
        elif kind != "TOP":
            self._stray(line)
        if line.remarks:
            keeper.reach(len(self.source.text))

    def _stray(self, line: Line) -> None:
        text = line.text.rstrip()
        if self.kind != "record" or self.source.lines:
            raise Unreadable(strays.not_understood(text), line.offset, len(text))
        if suggestion := strays.near_miss(text, prose=True):
            raise Unreadable(suggestion, line.offset, len(text))
        self.prose.append(line)

    def _keyed(self, line: Line) -> None:
        key, name = _key(line.text[: line.text.index(":")])
        value, offset = line.value()
        if self.kind != "record":
            self._check_place(line, key)
        try:
            if line.kind == "HAND":
                seat = SEAT_OF[key.upper()]
                self._enter(("hands", seat), line)
                self.hands[seat] = None if value in ("?", "-") else parse_hand(value)
            elif key in _VALUES:
                self._enter((key, 0), line)
                (self.head if key in HEAD_PARTS else self.facts)[key] = _VALUES[key](value)
            else:
                getattr(self, f"_read_{key}")(line, value, offset, name)
        except Unreadable as fault:
            length = fault.length or len(value)
            raise Unreadable(fault.message, offset + fault.offset, length, fault.rule) from None

    def _check_place(self, line: Line, key: str) -> None:
        if key in _RECORD_ONLY:
            message = (
                f"A `{key}` line belongs above the first deal. To begin another record, write `record:`."
            )
        elif self.kind == "match" and line.kind != "TEXT" and key != "start":
            message = "This line belongs to a deal. Did you mean to put `deal 1` above it?"
        else:
            return
        raise Unreadable(message, line.offset, len(key))

    def _enter(self, spot: Spot, line: Line, *, arrive: bool = True, move: bool = False) -> None:
        """Note where a line stands. No line may be given twice."""
        if self.source.lines.setdefault(spot, line) is not line:
            key = line.text[: line.text.index(":") + 1]
            first = self.source.span(self.source.lines[spot].offset).line
            advice = "" if spot[0] in HEAD_PARTS else " A new deal begins with `deal` or `board`."
            message = f"{quote(key)} was already given on line {first}.{advice}"
            raise Unreadable(message, line.offset - line.value()[1], len(key))
        if not self.has_deal:
            self.has_deal = spot[0] not in HEAD_PARTS and spot[0] != "format"
        if arrive:
            self.keeper.arrive(TOP if spot[0] == "title" and self.kind != "record" else spot, move=move)
            if spot[0] == "title" and "title" in self.head:
                raise Unreadable("There is already a title on the line that opens this section.")

    def _read_format(self, line: Line, value: str, offset: int, name: str) -> None:
        self._enter(("format", 0), line, arrive=False)
        words.check_format(words.parse_number(value))

    def _read_player(self, line: Line, value: str, offset: int, name: str) -> None:
        seat = words.parse_seat(name)
        self._enter(("players", seat), line)
        self.players[seat] = unescape(value)

    def _read_tag(self, line: Line, value: str, offset: int, name: str) -> None:
        if not name:
            raise Unreadable("A tag needs a name, like `tag Annotator: Bo`.")
        self._enter(("tags", len(self.tags)), line)
        self.tags.append((unescape(name), unescape(value), []))

    def _read_option(self, line: Line, value: str, offset: int, name: str) -> None:
        name = words.option_name(unescape(name))
        if name in self.options:
            raise Unreadable(f"The option {quote(name)} is given twice.")
        self._enter(("options", len(self.options)), line)
        self.options[name] = unescape(value)

    def _read_ending(self, line: Line, value: str, offset: int, name: str) -> None:
        self._enter(("ending", 0), line)
        seat = re.sub(r"(?i)\b(?:to|on|is|leads?)\b", "", value)
        self.facts.update(ending=True, on_lead=words.parse_seat(seat) if value else None)

    def _read_contract(self, line: Line, value: str, offset: int, name: str) -> None:
        self._enter(("contract", 0), line, move="auction" not in self.facts)
        self.facts["contract"], declarer, self.facts["swapped"] = parse_contract(value)
        if declarer is not None:
            self._enter(("declarer", 0), line, arrive=False)
            self.facts["declarer"] = declarer

    def _read_revoke(self, line: Line, value: str, offset: int, name: str) -> None:
        self._enter(("revokes", len(self.revokes)), line)
        self.revokes.append(parse_revoke(value))

    def _read_bids(self, line: Line, value: str, offset: int, name: str) -> None:
        self._enter(("bids", 0), line, arrive=False)
        self.facts["bids"] = self._spoken("bids", 0, value, offset, "E 3, S nil, W 4, N 5")

    def _read_points(self, line: Line, value: str, offset: int, name: str) -> None:
        if len(self.counts) > 99:
            raise Unreadable("The points of one deal may be counted at most 100 times.", rule="limit")
        self._enter(("points", len(self.counts)), line, arrive=False)
        said = sum(map(len, self.counts))
        self.counts.append(self._spoken("points", said, value, offset, "N 9, E 5, S 16, W 10"))

    def _spoken(self, part: str, before: int, value: str, offset: int, example: str) -> Figures:
        said = []
        for figure, start, _ in figures.scan_figures(value, example, bids=part == "bids"):
            self.keeper.reach(offset + start)
            self.keeper.arrive((part, before + len(said)), move=True)
            said.append(figure)
        if not said:
            raise Unreadable(f"This needs a value, like `{example}`.")
        return tuple(said)

    def _read_auction(self, line: Line, value: str, offset: int, name: str) -> None:
        self._enter(("auction", 0), line, arrive=False)
        keeper, calls = self.keeper, list(map(CALL_OF.get, value.split()))
        if None in calls or line.remarks or keeper.waiting:
            calls = []
            self.facts["first_caller"], start = moves.first_caller(value)
            for word in moves.auction_words(value, start):
                keeper.reach(offset + word.offset)
                if word.kind == "move":
                    call = _at(word, 0, lambda text: words.parse_call(text.replace("!", "")))
                    keeper.arrive(("auction", len(calls)), move=True)
                    calls.append(call)
                else:
                    self._mark(word, 0, "auction")
        elif calls:
            keeper.arrive(("auction", len(calls) - 1))
        self.facts["auction"] = tuple(calls)

    def _read_lead(self, line: Line, value: str, offset: int, name: str) -> None:
        self._enter(("lead", 0), line, arrive=False)
        cards = []
        for word in moves.trick_words(value, 0):
            self.keeper.reach(offset + word.offset)
            if word.kind == "move":
                cards.append(_at(word, 0, words.parse_card))
                self.keeper.arrive(("play", 0), move=True)
            else:
                self._mark(word, 0, "play")
        if len(cards) != 1:
            raise Unreadable("The opening lead is one card, like `lead: HQ`. More cards go below `play:`.")
        self.lead = cards[0]

    def _read_play(self, line: Line, value: str, offset: int, name: str) -> None:
        self._enter(("play", 0), line, arrive=False)

    def _trick(self, line: Line) -> None:
        play, number = self.play, self.first_trick + len(self.leaders)
        parts = line.text.split()
        if len(parts) == 6 and not (line.remarks or self.keeper.waiting or len(play) & 3):
            # The writer's own style needs no scanning.
            cards = list(map(CARD_OF.get, parts[2:]))
            if parts[0] == f"{number}." and parts[1] in _LEADERS and None not in cards:
                play += cards  # type: ignore[arg-type]
                self.leaders.append(_LEADERS[parts[1]])
                self.source.tricks.append(line)
                self.keeper.spot = ("play", len(play) - 1)
                return
        try:
            self._scan_trick(line, number)
        except Unreadable as fault:
            text = line.text.rstrip()
            if re.match(r"[^\W\d]{3}", text) and moves.trick_start(text).end == 0:
                fault = Unreadable(strays.not_understood(text))
            raise Unreadable(
                fault.message, fault.offset or line.offset, fault.length or len(text), fault.rule
            ) from None

    def _scan_trick(self, line: Line, number: int) -> None:
        start, cards = moves.trick_start(line.text), list[Card]()
        for word in moves.trick_words(line.text, start.end):
            self.keeper.reach(line.offset + word.offset)
            if word.kind != "move":
                self._mark(word, line.offset, "play")
                continue
            cards.append(_at(word, line.offset, words.parse_card))
            if len(cards) > 4:
                message = "A trick has four cards, and this is a fifth. Put each trick on a line of its own."
                raise Unreadable(message, line.offset + word.offset, word.length)
            self.keeper.arrive(("play", len(self.play) + len(cards) - 1), move=True)
        if not cards:
            return
        if len(self.play) & 3:
            short = self.source.tricks[-1]
            message = (
                f"Trick {number - 1} has only {len(self.play) & 3} of its four cards, yet the play goes on."
            )
            raise Unreadable(message, short.offset, len(short.text.rstrip()))
        if start.number is not None and start.number != number:
            if self.leaders or not start.number:
                raise Unreadable(f"This is trick {number}, not trick {start.number}. Is a trick missing?")
            self.first_trick = start.number
        self.play += cards
        self.leaders.append(start.leader)
        self.source.tricks.append(line)

    def _mark(self, word: moves.Word, offset: int, part: str) -> None:
        spot = self.keeper.spot
        if word.kind == "back":
            seat, _, card = word.text.rpartition(":")
            code = CODES[_at(word._replace(text=card), offset, words.parse_card)]
            who = _at(word._replace(text=seat), offset, words.parse_seat) if seat else None
            self.keeper.add(Mark("taken-back", spot, code, seat=who), waits=True)
        elif word.kind == "accepted":
            self.keeper.add(Mark("accepted", spot), waits=True)
        elif word.kind == "awaited":
            self.keeper.add(Mark("awaited", spot, part))
        elif spot[0] != part:
            raise Unreadable("This mark must follow a call or a card.", offset + word.offset, word.length)
        elif word.kind == "nag":
            self.keeper.add(Mark("nag", spot, str(int(word.text))))
        else:
            self.keeper.add(Mark("alert", spot))

    def head_fields(self) -> dict[str, Any]:
        fields = dict(self.head)
        if self.players != [None] * 4:
            fields["players"] = tuple(self.players)
        if self.tags:
            fields["tags"] = tuple(Tag(name, value, tuple(rows)) for name, value, rows in self.tags)
        if self.options:
            fields["options"] = tuple(self.options.items())
        return fields

    def deal_fields(self) -> dict[str, Any]:
        if self.lead is not None and not self.play:
            self.play, self.leaders = [self.lead], [None]
            self.source.lines["play", 0] = self.source.lines["lead", 0]
        return self.facts | {
            "hands": tuple(self.hands),
            "points": tuple(self.counts),
            "play": tuple(self.play),
            "leaders": tuple(self.leaders),
            "first_trick": self.first_trick,
            "revokes": tuple(self.revokes),
        }

    def check_whole(self) -> None:
        """Faults that show only when every line has been read."""
        if self.lead is not None and self.play and self.play[0] != self.lead:
            line = self.source.lines["lead", 0]
            raise Unreadable("The lead is not the first card of the play.", line.offset, len(line.text))


def _at(word: moves.Word, offset: int, parse: Callable[[str], T]) -> T:
    try:
        return parse(word.text)
    except Unreadable as fault:
        raise Unreadable(fault.message, offset + word.offset, word.length, fault.rule) from None
