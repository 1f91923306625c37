"""The words of a trick or of an auction, with the marks that may stand among them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from handrec.model.cards import Card
from handrec.model.seating import Seat
from handrec.model.spelling.words import SEAT_OF, SEAT_WORD, parse_card, parse_number

_TRICK_START = re.compile(
    rf"(?:(?:trick\s*+)?(\d++)(?:\s*+[.):]|\s|$)\s*+)?(?:({SEAT_WORD})(?:\s*+:|(?=[\s,;])))?", re.IGNORECASE
)
_FIRST_CALLER = re.compile(rf"({SEAT_WORD})\s*+:", re.IGNORECASE)
_MARKS = r"\$(?P<nag>\d{1,3})(?!\d) | (?P<awaited>\+)"
_IN_TRICK = re.compile(
    rf"""{_MARKS} | (?P<accepted>\^L) | \( \s*+ (?P<back> [^()]{{0,40}} ) \) | (?P<leader>{SEAT_WORD}) \s*+ :
    | won \s++ by \s++ (?P<winner> [^\s,;]++ )
    | (?P<move> [♠♥♦♣♤♡♢♧] \ufe0f? \s (?:10|[2-9TJQKA]) (?![^\s,;]) | [^\s,;] [^\s,;$(]*+ )""",
    re.IGNORECASE | re.VERBOSE,
)
_IN_AUCTION = re.compile(
    rf"""{_MARKS} | (?P<accepted>\^I) | (?P<alert>!)
    | (?P<move> all \s++ pass | \d \s? (?: NT?\b | !?[SHDC]\b | [♠♥♦♣♤♡♢♧] \ufe0f? )
              | [^\s,;] [^\s,;$!]*+ )""",
    re.IGNORECASE | re.VERBOSE,
)


class Word(NamedTuple):
    kind: str
    text: str
    offset: int
    length: int


class TrickStart(NamedTuple):
    number: int | None
    leader: Seat | None
    leader_offset: int
    end: int


def trick_start(text: str) -> TrickStart:
    """The number and the leader that may stand before the cards."""
    found = _TRICK_START.match(text)
    assert found  # every part of the pattern is optional
    number = parse_number(found[1]) if found[1] else None
    return TrickStart(number, SEAT_OF.get((found[2] or "").upper()), found.start(2), found.end())


def first_caller(text: str) -> tuple[Seat | None, int]:
    found = _FIRST_CALLER.match(text)
    return (SEAT_OF.get(found[1].upper()), found.end()) if found else (None, 0)


def _words(pattern: re.Pattern[str], text: str, start: int) -> Iterator[Word]:
    for found in pattern.finditer(text, start):
        kind = found.lastgroup or "move"
        yield Word(kind, found[kind], found.start(), len(found[0]))


def trick_words(text: str, start: int) -> Iterator[Word]:
    return _words(_IN_TRICK, text, start)


def auction_words(text: str, start: int) -> Iterator[Word]:
    return _words(_IN_AUCTION, text, start)


def cards_of(text: str) -> list[Card]:
    """A list of cards with no marks among them."""
    return [parse_card(found[0]) for found in _IN_TRICK.finditer(text)]
