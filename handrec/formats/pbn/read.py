"""Build a deal from one PBN game."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from handrec.calls import ALL_PASS, PASS, PASSED_OUT, declarer_of, trumps_named
from handrec.cards import SEAT_NAMES, SPADES, VULNERABILITIES, Card, Seat, is_ending
from handrec.formats.chunks import Entry
from handrec.formats.pbn import ptn
from handrec.formats.pbn.sections import Section, comment_mark, in_order_played, scan
from handrec.formats.pbn.tokens import CALL_WORD, PLAY_WORD, Game
from handrec.pack import Pack, pack_for
from handrec.problems import Problem, Unreadable, errors_in, quote
from handrec.record import NO_HEAD, TOP, Deal, Figure, Head, Mark, Result, Revoke, Spot, Tag, in_order
from handrec.spelling import words
from handrec.spelling.contracts import parse_contract, parse_result
from handrec.spelling.figures import parse_score
from handrec.spelling.hands import parse_deal

T = TypeVar("T")

DETAILS = {"Title": "title", "Event": "event", "Site": "site", "Date": "date"}
FACTS = (
    "Board",
    "Dealer",
    "Vulnerable",
    "Deal",
    "Declarer",
    "Contract",
    "Result",
    "Score",
    "Auction",
    "Play",
)
_KNOWN = {*DETAILS, *FACTS, *SEAT_NAMES, "Note"}
_PROPER = {name.lower(): name for name in (*_KNOWN, "Scoring") if name != "Title"}
_NOTHING = ("", "?", "-")
_NOT_DUPLICATE = re.compile("rubber|chicago|oldmp", re.IGNORECASE)


@lru_cache(maxsize=8)
def _head(game: str) -> Head:
    return Head(game=game)


def read_game(
    game: Game, inherited: dict[str, str], name: str | None, first: bool, trailer: Game | None
) -> list[Entry]:
    reader = _Reader(game, inherited, _head(name or "bridge"))
    try:
        if not errors_in(game.problems):
            reader.read(trailer)
    except Unreadable as fault:
        span = game.span(fault.offset, fault.length) if fault.length else game.item_span(reader.item)
        game.problems.append(Problem(fault.rule, fault.message, span))
    if errors := errors_in(game.problems):
        label = reader.tags.get("Board", "").strip()[: words.MAX_LABEL]
        return [Entry(Deal(reader.head, opens_record=first, label=label or None, source=game), (errors[0],))]
    deal = Deal(reader.head, opens_record=first, source=game, **reader.facts)
    return [Entry(deal, tuple(game.problems))]


class _Reader:
    def __init__(self, game: Game, inherited: dict[str, str], head: Head) -> None:
        self.game, self.head = game, head
        self.facts: dict[str, Any] = {}
        self.marks: list[Mark] = []
        self.item = 0  # the tag being read
        self.items: dict[str, int] = {}
        self.tags: dict[str, str] = {}
        self.others: list[str] = []  # the tags that are kept as they are
        self.notes: dict[tuple[str, str], int] = {}
        self.unused: set[int] = set()
        self.ends: dict[int, Spot] = {}  # for a section's tag, the spot of its last move
        self.early: dict[int, list[Mark]] = {}  # and the marks that stand before its first
        self._gather()
        for name, value in inherited.items():
            self.tags[name] = value
            self.others += [name] * (name not in _KNOWN)

    def _gather(self) -> None:
        game, items, tags, section = self.game, self.items, self.tags, "Auction"
        for at, name in enumerate(game.names):
            if name is None:
                continue
            if name not in _KNOWN:
                name = _PROPER.get(name.lower(), name)
            if name == "Note":
                self.notes.setdefault((section, game.values[at].partition(":")[0].strip()), at)
                self.unused.add(at)
            elif name not in items:
                items[name], tags[name] = at, game.values[at]
                if name not in _KNOWN:
                    self.others.append(name)
                elif name == "Play" or name == "Auction":
                    section = name
            elif tags[name] != game.values[at] or game.bodies[at].strip():
                game.complain(at, f"The tag {quote(name)} is given twice. The first one counts.")

    def value(self, name: str, spot: Spot, parse: Callable[[str], T]) -> T | None:
        """A tag's value, unless it is missing or says that it is unknown."""
        text = self.tags.get(name, "").strip()
        if text in _NOTHING and (text != "-" or name != "Vulnerable"):
            return None
        if name in self.items:
            self.item = self.game.spots[spot] = self.items[name]
        return parse(text)

    def read(self, trailer: Game | None) -> None:
        facts = self.facts
        if ptn.is_other_game(self.tags):
            self.item = self.items.get("GameCode", 0)
            self.head = ptn.read_head(self.tags, lambda message: self.game.complain(self.item, message))
        spades = self.head.game == "spades"
        facts["label"] = self.value("Board", TOP, words.parse_label)
        facts["dealer"] = self.value("Dealer", ("dealer", 0), words.parse_seat)
        facts["vul"] = self.value("Vulnerable", ("vul", 0), words.parse_vul)
        if facts["vul"] is not None and self.head.game != "bridge":
            self.tags["Vulnerable"] = VULNERABILITIES[facts.pop("vul")]
            self.game.spots.pop(("vul", 0), None)
            self.others.append("Vulnerable")
        facts["hands"] = (
            self.value("Deal", ("hands", 3), ptn.parse_deal if spades else parse_deal) or (None,) * 4
        )
        self.game.spots["hands", 0] = self.items.get("Deal", 0)
        if is_ending(facts["hands"]):
            facts["ending"] = True
        if "Auction" in self.items:
            self._bids() if spades else self._auction()
        self._contract()
        ended = "Play" in self.items and self._play()
        if facts.get("contract") != PASSED_OUT and not _all_pass(facts.get("auction")):
            self._result(ended)
        else:
            facts["declarer"], facts["swapped"] = None, False
        self._score()
        facts["own"] = self._details()
        if spades:
            ptn.check_passing(facts, self.tags)
        self._remarks(trailer)

    def _note(self, section: str, number: str) -> str | None:
        at = self.notes.get(
            (section, number), self.notes.get(("Play" if section == "Auction" else "Auction", number))
        )
        if at is None:
            self.game.complain(
                self.item, f"There is no note {number} for the mark ={number}= in this section."
            )
            return None
        self.unused.discard(at)
        return self.game.values[at].partition(":")[2].strip()

    def _section(self, name: str, part: str, table: dict[str, T], parse: Callable[[str], T]) -> Section[T]:
        game = self.game
        item = self.item = game.spots[part, 0] = self.items[name]
        if item + 1 == len(game.names) or game.names[item + 1]:
            moves = list(map(table.get, game.bodies[item].split()))
            if None not in moves:
                return Section(moves)
        if found := re.search(r"(?<![=\d])=\d{1,3}+(?!=)", game.bodies[item]):
            game.complain(item, f"The mark {quote(found[0])} lacks its closing `=`.")
        pattern = PLAY_WORD if part == "play" else CALL_WORD
        return scan(game, item, part, pattern, parse, lambda number: self._note(name, number))

    def _place(self, section: Section[Any], part: str, index_of: dict[int, int], count: int) -> None:
        """Move a section's marks from their positions to their moves."""
        if count:
            self.ends[self.item] = (part, count - 1)
        for mark in section.marks:
            index = count - 1 if mark.kind == "awaited" else index_of.get(mark.spot[1], count - 1)
            if index < 0 or (mark.spot == TOP and mark.kind != "awaited"):
                self.early.setdefault(self.item, []).extend([mark] * (mark.kind != "accepted"))
            else:
                self.marks.append(mark._replace(spot=(part, index)))

    def _spoken(self, section: Section[T], part: str) -> tuple[Seat | None, tuple[T, ...]]:
        moves = tuple([move for move in section.moves if move is not None])
        dashes = len(section.moves) - len(moves)
        self._place(
            section, part, {at + dashes: at for at in range(len(moves))} if section.marks else {}, len(moves)
        )
        seat = self.value("Auction", (part, 0), words.parse_seat)
        return None if seat is None or not moves else (seat + dashes) & 3, moves

    def _auction(self) -> None:
        section = self._section("Auction", "auction", words.CALL_OF, words.parse_call)
        first, self.facts["auction"] = self._spoken(section, "auction")
        if self.facts["dealer"] is None:
            self.facts["dealer"] = first
        elif first != self.facts["dealer"]:
            self.facts["first_caller"] = first

    def _bids(self) -> None:
        first, bids = self._spoken(self._section("Auction", "bids", {}, ptn.parse_bid), "bids")
        seats = ["NESW"[(first + turn) & 3] if first is not None else None for turn in range(len(bids))]
        self.facts["bids"] = tuple(bid._replace(who=seat) for bid, seat in zip(bids, seats, strict=True))

    def _contract(self) -> None:
        facts = self.facts
        declarer = self.value("Declarer", ("declarer", 0), _parse_declarer)
        declared = self.value("Contract", ("contract", 0), parse_contract)
        if declared:
            facts["contract"], facts["declarer"] = declared[:2]
            if declared.contract.kind == "trumps" and self.head.game == "bridge":
                facts["ending"], facts["trumps"] = True, facts.pop("contract").strain
                self.game.spots["trumps", 0] = self.game.spots.pop(("contract", 0), 0)
        if declarer:
            facts["declarer"], facts["swapped"] = declarer

    def _pack(self) -> Pack | None:
        facts = self.facts
        if self.head.game == "spades":
            return pack_for(SPADES, ptn.top_trumps(self.head))
        trumps = facts.get("trumps", trumps_named(facts.get("auction", ()), facts.get("contract")))
        return None if trumps is None else pack_for(trumps)

    def _play(self) -> bool:
        """Read the play, and say whether it was ended with a claim."""
        facts, spades = self.facts, self.head.game == "spades"
        parse = ptn.parse_card if spades else words.parse_card
        section: Section[Card] = self._section("Play", "play", {} if spades else words.CARD_OF, parse)
        first = self.value("Play", ("play", 0), words.parse_seat)
        if first is None:
            first = self._opening_leader() if any(move is not None for move in section.moves) else 0
        elif facts.get("ending"):
            facts["on_lead"] = first
        cards, leaders, self.game.order = in_order_played(section, first, self._pack(), facts["hands"])
        facts["play"], facts["leaders"] = tuple(cards), tuple(leaders)
        plain = not (section.marks or section.revokes)
        index_of = {} if plain else {position: index for index, position in enumerate(self.game.order)}
        self._place(section, "play", index_of, len(cards))
        if section.revokes:
            facts["revokes"] = tuple(Revoke(at // 4 + 1, (first + at) & 3) for at in section.revokes)
        ended = section.ended or section.moves[-4:] == [None] * 4
        return ended and 0 < len(cards) < 52 and not section.revokes and not facts.get("ending")

    def _opening_leader(self) -> Seat:
        facts = self.facts
        declarer: Seat | None = facts.get("declarer")
        if declarer is None and facts["dealer"] is not None:
            declarer = declarer_of(facts.get("auction", ()), facts["dealer"])
        if declarer is None:
            raise Unreadable("The Play tag must name the opening leader, whose cards are the first column.")
        return (declarer + 1) & 3

    def _result(self, claimed: bool) -> None:
        awaited = [mark for mark in (*self.marks, *sum(self.early.values(), [])) if mark.kind == "awaited"]
        if awaited and self.tags.get("Result", "").strip() not in _NOTHING:
            self.others.append("Result")  # the tricks so far, which are no result
        elif result := self.value("Result", ("result", 0), _parse_result):
            if claimed and result == Result(result.value):
                self.facts["claim"] = result.value
                self.game.spots["claim", 0] = self.game.spots.pop(("result", 0), 0)
            else:
                self.facts["result"] = result

    def _score(self) -> None:
        """A score that is adjusted, or is not by the duplicate table, is kept as a tag and not checked."""
        try:
            score: tuple[Figure, ...] | None = self.value("Score", ("score", 0), parse_score)
            kept = score is not None and _NOT_DUPLICATE.search(self.tags.get("Scoring", ""))
        except Unreadable as fault:
            if fault.rule == "limit":
                raise
            score, kept = None, True  # type: ignore[assignment]
        if kept:
            self.others.append("Score")
            self.game.spots.pop(("score", 0), None)
        elif score:
            self.facts["score"] = score

    def _details(self) -> Head:
        fields: dict[str, Any] = {}
        for name, part in DETAILS.items():
            if text := self.value(name, TOP if part == "title" else (part, 0), str):
                fields[part] = text
        players = tuple([self.value(name, ("players", seat), str) for seat, name in enumerate(SEAT_NAMES)])
        tags: list[Tag] = []
        for name in self.others:
            value, item = self.tags[name], self.items.get(name)
            rows = () if item is None else self._rows(name, item)
            if rows or name != "Scoring" or value not in _NOTHING:
                if item is not None:
                    self.game.spots["tags", len(tags)] = item
                tags.append(Tag(name, value, rows))
        return (
            Head(players=players, tags=tuple(tags), **fields) if fields or tags or any(players) else NO_HEAD
        )

    def _rows(self, name: str, item: int) -> tuple[str, ...]:
        game = self.game
        if not name.endswith("Table") or name == "Table":
            return ()
        others = [(game.others[at] or "", game.bodies[at]) for at in game.section(item)]
        text = "".join(other * other.startswith('"') + body for other, body in others)
        self.ends.setdefault(item, ("tags", -1))
        return tuple(filter(None, map(str.strip, game.loose_text(text).split("\n"))))

    def _remarks(self, trailer: Game | None) -> None:
        """Hang each comment, and any text that has no place, on what stands before it."""
        game = self.game
        bodies = game.bodies.copy()
        for item in (*self.ends, *(self.items[name] for name in ("Auction", "Play") if name in self.items)):
            bodies[item] = ""
        if (
            None in game.names
            or self.unused
            or self.early
            or (game.lead_in + "".join(bodies)).strip()
            or trailer
        ):
            spot = self._walk(game, TOP)
            if trailer:
                self._walk(trailer, spot)
                game.problems += trailer.problems
        if self.marks:
            self.facts["marks"] = in_order(self.marks)

    def _walk(self, game: Game, spot: Spot) -> Spot:
        own = game is self.game
        stated = {item: at for at, item in game.spots.items() if self._is_written(at)}
        moves = {self.items.get("Auction"), self.items.get("Play")} if own else set()
        self._loose(game, game.lead_in, -1, spot)
        tag = None
        for at, (name, other) in enumerate(zip(game.names, game.others, strict=True)):
            if name:
                tag = at
                self.marks += [mark._replace(spot=spot) for mark in self.early.get(at, ())]
                spot = self.ends.get(at, spot) if at in moves else stated.get(at, spot)
                if at in self.unused:
                    self.marks.append(Mark("note", spot, game.values[at].strip()))
            if other and other[0] == "{" and not other.endswith("}"):
                game.complain(at, "This comment is never closed. It was taken to end before the next tag.")
            table = own and tag in self.ends
            if tag in moves and tag is not None:
                continue
            if other and other[0] in '["':
                self._loose(game, other * (not table or other[0] == "["), at, spot)
            elif other:
                self.marks += filter(None, [comment_mark(other, spot)])
            self._loose(game, game.bodies[at] * (not table), at, spot)
        return spot

    def _is_written(self, spot: Spot) -> bool:
        """Whether the text format has a line for this spot."""
        if spot[0] == "declarer":
            return self.facts.get("declarer") is not None and not self.facts.get("contract")
        return spot != ("hands", 0) and spot[0] not in ("auction", "bids", "play")

    def _loose(self, game: Game, body: str, item: int, spot: Spot) -> None:
        if text := game.loose_text(body):
            calls = all(word.upper() in words.CALL_OF for word in text.split())
            advice = "They look like calls with no Auction tag." if calls else "It is kept as a comment."
            if len(game.problems) < 20:
                span = game.span(max(0, game.text.find(text[:60])), len(text))
                game.problems.append(
                    Problem("quirk", f"{quote(text)} is part of no tag. {advice}", span, "warning")
                )
            self.marks += [Mark("comment", spot, line.strip()) for line in text.split("\n") if line.strip()]


def _all_pass(calls: tuple[str, ...] | None) -> bool:
    return bool(calls and (calls[-1] == ALL_PASS or len(calls) == 4) and set(calls) <= {PASS, ALL_PASS})


def _parse_declarer(text: str) -> tuple[Seat, bool]:
    return words.parse_seat(text.removeprefix("^")), text[0] == "^"


def _parse_result(text: str) -> Result:
    return parse_result(text[1:])._replace(agreed=True) if text[0] == "^" else parse_result(text)
