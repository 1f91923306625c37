"""Orders for one hand's points and shape, such as `S: 15-17 balanced` or `N: 5+ spades`."""

import re
from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple

from handrec.analysis.by_points import ALL_POINTS
from handrec.model.cards import STRAIN_NAMES, SUIT_MASKS, SUITS, SYMBOLS, high_card_points
from handrec.model.problems import RequestError, Unreadable
from handrec.model.seating import ALL_SEATS, Seat
from handrec.model.spelling.words import parse_seat
from handrec.model.words import Message

Span = tuple[int, int]  # at least and at most

HAND, MOST_IN_A_HAND, NO_LIMIT = 13, 37, 99
BALANCED = ((3, 3, 3, 4), (2, 3, 4, 4), (2, 3, 3, 5))
SUIT_WORDS = {
    word: suit
    for suit in SUITS
    for word in (STRAIN_NAMES[suit], STRAIN_NAMES[suit][:-1], STRAIN_NAMES[suit][0], SYMBOLS[suit])
}
RANGE = r"(?P<low>[0-9]{1,2})(?![0-9])(?: ?[-–] ?(?P<high>[0-9]{1,2})(?![0-9])|(?P<more>\+))?"
END_OF_TERM = r"(?![a-z])[ ,]*(?:and )?"


def term_pattern(suit_words: Iterable[str]) -> re.Pattern[str]:
    """One term: a shape, a range of points, or a suit's length. A bidding system has more names for suits."""
    counted = rf"(?:(?P<suit>{'|'.join(suit_words)})|points?|(?P<hcp>hcp))?"
    return re.compile(rf"(?:(?P<shape>(?:un)?balanced)|{RANGE} ?{counted}){END_OF_TERM}")


def range_in(term: re.Match[str]) -> Span:
    return int(term["low"]), int(term["high"] or (NO_LIMIT if term["more"] else term["low"]))


_TERM = term_pattern(SUIT_WORDS)


class HandOrder(NamedTuple):
    seat: Seat
    points: Span = (0, MOST_IN_A_HAND)
    lengths: tuple[Span, ...] = ((0, HAND),) * len(SUITS)
    balanced: bool | None = None

    def distance(self, hand: int) -> int:
        """How far a hand is from the order. 0 if it meets it."""
        lengths = [(hand & mask).bit_count() for mask in SUIT_MASKS]
        distance = outside(high_card_points(hand), self.points) + sum(map(outside, lengths, self.lengths))
        if self.balanced is None:
            return distance
        off = min(
            sum(abs(has - wanted) for has, wanted in zip(sorted(lengths), shape, strict=True))
            for shape in BALANCED
        )
        return distance + (off if self.balanced else not off)


def outside(value: int, span: Span) -> int:
    return max(0, span[0] - value, value - span[1])


def read_hand_orders(text: str) -> tuple[HandOrder, ...]:
    """Several are apart by semicolons. Two for one seat both hold."""
    orders = {seat: HandOrder(seat) for seat in ALL_SEATS}
    for part in filter(str.strip, text.split(";")):
        seat, terms = _seat_and_terms(part)
        for term in terms:
            orders[seat] = _with_term(orders[seat], term, part.strip())
    _check(list(orders.values()))
    return tuple(order for order in orders.values() if order != HandOrder(order.seat))


def _seat_and_terms(text: str) -> tuple[Seat, list[re.Match[str]]]:
    who, _, rest = " ".join(text.lower().replace(":", " ", 1).split()).partition(" ")
    terms, unreadable = (
        list(_TERM.finditer(rest)),
        Message("declaring/dealing.unreadable_hand", text=text.strip()),
    )
    if not terms or "".join(term[0] for term in terms) != rest:
        raise RequestError(unreadable)
    try:
        return parse_seat(who), terms
    except Unreadable:
        raise RequestError(unreadable) from None


def _with_term(order: HandOrder, term: re.Match[str], text: str) -> HandOrder:
    if term["shape"]:
        balanced = term["shape"] == "balanced"
        if order.balanced not in (None, balanced):
            raise RequestError(Message("declaring/dealing.impossible_shape", seat=order.seat))
        return order._replace(balanced=balanced)
    low, high = range_in(term)
    if low > high:
        raise RequestError(Message("declaring/dealing.hand_backwards", text=text))

    def narrowed(span: Span) -> Span:
        return max(low, span[0]), min(high, span[1])

    if not term["suit"]:
        return order._replace(points=narrowed(order.points))
    named = SUIT_WORDS[term["suit"]]
    return order._replace(
        lengths=tuple(narrowed(span) if suit == named else span for suit, span in enumerate(order.lengths))
    )


def _can_total(spans: list[Span], total: int) -> bool:
    lows, highs = zip(*spans, strict=True)
    return all(low <= high for low, high in spans) and sum(lows) <= total <= sum(highs)


def _check(orders: list[HandOrder]) -> None:
    for order in orders:
        if order.points[0] > order.points[1]:
            raise RequestError(
                Message("declaring/dealing.impossible_hand_points", seat=order.seat, most=MOST_IN_A_HAND)
            )
        can_balance = any(
            not any(map(outside, lengths, order.lengths))
            for shape in BALANCED
            for lengths in permutations(shape)
        )
        if not _can_total(list(order.lengths), HAND) or (order.balanced and not can_balance):
            raise RequestError(Message("declaring/dealing.impossible_shape", seat=order.seat))
    if not _can_total([order.points for order in orders], ALL_POINTS):
        raise RequestError(Message("declaring/dealing.points_do_not_add_up", total=ALL_POINTS))
    for suit in SUITS:
        if not _can_total([order.lengths[suit] for order in orders], HAND):
            raise RequestError(Message("declaring/dealing.suit_does_not_add_up", suit=suit))
