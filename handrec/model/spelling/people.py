"""Who played: a list of players, the pairs at a table, and the cards that one of them passed."""

import re
from collections.abc import Sequence

from handrec.model.cards import Card, is_real
from handrec.model.problems import Unreadable
from handrec.model.seating import ALL_SEATS, EAST, NORTH, SIDES, SOUTH, WEST, Seat, Seating
from handrec.model.spelling.words import SIDE_OF, parse_side
from handrec.model.words import Message

WHO_SITS = {2: (NORTH, SOUTH), 3: (NORTH, EAST, SOUTH), 4: ALL_SEATS}
_SIDE = "|".join(SIDE_OF).replace("-", "[-–]")
_NEXT_PAIR = re.compile(rf"(?<![^\s,;])({_SIDE})(?![^\s:=\d])\s*+[:=]?", re.IGNORECASE)


def alone(players: int, empty: Seat = WEST) -> Seating:
    """A table without partners. Three players leave one seat empty."""
    three = tuple(seat for seat in ALL_SEATS if seat != empty)
    return Seating(three if players == 3 else WHO_SITS[players], partners=False)


def seated(names: Sequence[str | None]) -> tuple[str | None, ...]:
    """By seat, from a list that goes clockwise from North among those who sit."""
    if len(names) not in WHO_SITS:
        raise Unreadable(Message("errors/people.how_many_players", count=len(names)))
    by_seat = dict(zip(WHO_SITS[len(names)], names, strict=True))
    return tuple(by_seat.get(seat) for seat in ALL_SEATS)


def parse_players(text: str) -> tuple[str | None, ...]:
    """A `?`, or nothing between two commas, is a player whose name is not known."""
    names = [name.strip() for name in text.rstrip(",;").split(";" if ";" in text else ",")]
    return seated([None if name in ("", "?") else name for name in names] if text else [])


def parse_pairs(text: str) -> tuple[str | None, ...]:
    before, *rest = _NEXT_PAIR.split(text)
    pairs: list[str | None] = [None] * len(SIDES)
    written = [pair.strip().rstrip(",;").rstrip() for pair in rest[1::2]]
    if before or not written or not all(written):
        raise Unreadable(Message("errors/people.not_pairs", text=text))
    for side, pair in zip(map(parse_side, rest[::2]), written, strict=True):
        if pairs[side] is not None:
            raise Unreadable(Message("errors/values.given_twice", who=SIDES[side]))
        pairs[side] = pair
    return tuple(pairs)


def passed_cards(cards: Sequence[Card]) -> tuple[Card, ...]:
    if not cards:
        raise Unreadable(Message("errors/people.no_cards_passed"))
    if not all(map(is_real, cards)):
        raise Unreadable(Message("errors/people.vague_card_passed"))
    return tuple(cards)
