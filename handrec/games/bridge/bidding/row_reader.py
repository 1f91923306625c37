"""The rows of a system's file."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from handrec.games.bridge.bidding.patterns import ANY, ROW_NAME, AuctionPattern, Bids, read_call, read_pattern
from handrec.games.bridge.bidding.system import FORCES, SystemRow
from handrec.games.bridge.bidding.terms import LETTERS, RowTerm, read_shows
from handrec.model.cards import Suit
from handrec.model.plain_yaml import YamlNode, fault
from handrec.model.problems import Unreadable
from handrec.model.spelling.words import parse_number, parse_yes_or_no
from handrec.model.words import Message, not_one_of
from handrec.robots.hand_orders import SUIT_WORDS

T = TypeVar("T")

KEYS = (
    *("after", "call", "shows", "longest", "count", "says", "force", "artificial", "alert", "id"),
    *("priority", "seat", "vulnerable", "passed", "where", "prefer", "card"),
)
MOST_ROWS, MOST_LETTERS, MOST_AUCTIONS = 1000, 300, 12


def read_rows(node: YamlNode, layer: int) -> list[SystemRow]:
    """A list of rows, or such lists under the titles of their sections.

    An entry with no call is a heading: the rows below it that have no `after` share its keys.
    """
    rows = []
    for section, entries in node.value.items() if isinstance(node.value, dict) else [("", node)]:
        heading: dict[str, YamlNode] = {}
        for entry in entries.items() if entries.value else ():
            parts = entry.mapping(KEYS)
            if "call" in parts:
                rows.append(_row(entry, parts if "after" in parts else heading | parts, section, layer))
            elif "after" in parts and "shows" not in parts:
                heading = parts
            else:
                raise fault(entry, Message("bridge/systems.missing", key="call"))
            if len(rows) > MOST_ROWS:
                raise fault(entry, Message("bridge/systems.too_many_rows", most=MOST_ROWS), "limit")
    return rows


def _one_of(key: str, words: Iterable[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        word = text.lower().replace("sign-off", "signoff")
        if word not in words:
            raise Unreadable(not_one_of(text, Message("bridge/systems.a_value", key=key), words))
        return word

    return read


def _id(text: str) -> str:
    if not ROW_NAME.fullmatch(text) or text in (ANY, "pass", "double", "redouble"):
        raise Unreadable(Message("bridge/systems.odd_id", text=text))
    return text


def _suit(word: str) -> Suit | str:
    if word not in LETTERS and word.lower() not in SUIT_WORDS:
        raise Unreadable(not_one_of(word, Message("bridge/systems.a_suit"), (*"SHDC", *LETTERS)))
    return word if word in LETTERS else SUIT_WORDS[word.lower()]


def _rank(text: str) -> tuple[Suit | str, Suit | str]:
    found = re.fullmatch(r"(\S+) +(below|above) +(\S+)", text)
    if not found:
        raise Unreadable(Message("bridge/systems.unreadable_where", text=text))
    one, other = _suit(found[1]), _suit(found[3])
    return (one, other) if found[2] == "below" else (other, one)


def _row(entry: YamlNode, parts: dict[str, YamlNode], section: str, layer: int) -> SystemRow:
    def one(key: str, reader: Callable[[str], T], default: T) -> T:
        return parts[key].read(reader) if key in parts else default

    def every(key: str, reader: Callable[[str], T]) -> tuple[T, ...]:
        return tuple(node.read(reader) for node in parts[key].items()) if key in parts else ()

    for node in parts.values():
        if len(node.items()) > MOST_AUCTIONS or any(len(each.text()) > MOST_LETTERS for each in node.items()):
            cause = Message("bridge/systems.too_long", letters=MOST_LETTERS, items=MOST_AUCTIONS)
            raise fault(node, cause, "limit")
    if not every("after", read_pattern):
        raise fault(entry, Message("bridge/systems.missing", key="after"))
    count = one("count", _one_of("count", ("hcp", "length", "shortness")), "hcp")
    anything: tuple[tuple[RowTerm, ...], ...] = ((),)
    longest = one("longest", lambda suit: read_shows(f"longest {suit}")[0], anything[0])
    row = SystemRow(
        id=one("id", _id, ""),
        section=section,
        after=every("after", read_pattern),
        call=parts["call"].read(read_call),
        shows=tuple(way + longest for way in one("shows", partial(read_shows, count=count), anything)),
        says=one("says", str, "").rstrip("."),
        force=one("force", _one_of("force", FORCES), "") or None,
        artificial=one("artificial", parse_yes_or_no, False),
        alert=one("alert", parse_yes_or_no, False),
        priority=one("priority", parse_number, 0),
        seats=frozenset(map(int, every("seat", _one_of("seat", tuple("1234"))))),
        vulnerable=parts["vulnerable"].read(parse_yes_or_no) if "vulnerable" in parts else None,
        passed=parts["passed"].read(parse_yes_or_no) if "passed" in parts else None,
        ranks=every("where", _rank),
        higher_first=one("prefer", _one_of("prefer", ("cheaper", "higher")), "") == "higher",
        card=one("card", parse_yes_or_no, False),
        layer=layer,
        file=entry.file,
        line=entry.line,
    )
    for pattern in row.after:
        if loose := _loose_letters(row, pattern):
            raise fault(entry, Message("bridge/systems.loose_letter", letter=min(loose)))
    return row


def _loose_letters(row: SystemRow, pattern: AuctionPattern) -> set[str]:
    """Those that the row uses, though no call says which suit they are."""
    bound: set[Suit | str | None] = set()
    for step in (*pattern.steps, (row.call.choice,)):
        strains = {choice.strain if isinstance(choice, Bids) else None for choice in step}
        bound |= strains if len(strains) == 1 else set()
    bound |= {other for letter, other in (("M", "OM"), ("m", "om")) if letter in bound}
    used = [suit for way in row.shows for wanted in way for suit in (wanted.suit, wanted.other)]
    return {suit for suit in (*used, *sum(row.ranks, ())) if isinstance(suit, str) and suit not in bound}
