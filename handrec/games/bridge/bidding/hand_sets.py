"""Sets of hands, as far as points and shape tell them apart: an int, with a bit for each shape at each count.

So what a call shows, less what it denies, is worked out exactly, and in a few operations.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product

from handrec.model.cards import SPADES, SUIT_MASKS, Suit, high_card_points
from handrec.robots.hand_orders import BALANCED, HAND, MOST_IN_A_HAND, Span

HandSet = int
Shape = tuple[int, ...]

SHAPES: list[Shape] = [
    (*three, HAND - sum(three)) for three in product(range(HAND + 1), repeat=3) if sum(three) <= HAND
]
_WIDTH = len(SHAPES)
_PLACE = {shape: place for place, shape in enumerate(SHAPES)}
EVERY_HAND: HandSet = (1 << _WIDTH * (MOST_IN_A_HAND + 1)) - 1

# What each way of counting adds to the high-card points.
COUNTS: dict[str, Callable[[Shape], int]] = {
    "hcp": lambda shape: 0,
    "length": lambda shape: sum(max(0, length - 4) for length in shape),
    "shortness": lambda shape: sum(max(0, 3 - length) for length in shape),
    "two-suits": lambda shape: sum(sorted(shape)[2:]),
    "spades": lambda shape: shape[SPADES],
}


@lru_cache(1024)
def shape_of(hand: int) -> Shape:
    return tuple((hand & mask).bit_count() for mask in SUIT_MASKS)


@lru_cache(1024)
def points_of(hand: int, count: str = "hcp") -> int:
    return high_card_points(hand) + COUNTS[count](shape_of(hand))


def is_balanced(shape: Shape) -> bool:
    return tuple(sorted(shape)) in BALANCED


def includes(hands: HandSet, hand: int) -> bool:
    place = _PLACE.get(shape_of(hand))
    return place is not None and bool(hands >> points_of(hand) * _WIDTH + place & 1)


def _shapes(test: Callable[[Shape], bool]) -> int:
    return sum(1 << place for place, shape in enumerate(SHAPES) if test(shape))


@cache
def _at_counts(low: int, high: int) -> int:
    """Multiplied by some shapes, it repeats them at each count."""
    return sum(1 << _WIDTH * points for points in range(max(low, 0), min(high, MOST_IN_A_HAND) + 1))


def shaped(test: Callable[[Shape], bool]) -> HandSet:
    return _shapes(test) * _at_counts(0, MOST_IN_A_HAND)


@cache
def _by_bonus(count: str) -> dict[int, int]:
    shapes: dict[int, int] = {}
    for place, bonus in enumerate(map(COUNTS[count], SHAPES)):
        shapes[bonus] = shapes.get(bonus, 0) | 1 << place
    return shapes


@lru_cache(2048)
def with_points(count: str, low: int, high: int) -> HandSet:
    return sum(shapes * _at_counts(low - bonus, high - bonus) for bonus, shapes in _by_bonus(count).items())


@cache
def _of_length(suit: Suit, length: int) -> HandSet:
    return shaped(lambda shape: shape[suit] == length)


@lru_cache(1024)
def with_length(suit: Suit, low: int, high: int) -> HandSet:
    return sum(_of_length(suit, length) for length in range(max(low, 0), min(high, HAND) + 1))


def length_span(hands: HandSet, suit: Suit) -> Span:
    """Of a set that is not empty."""
    lengths = range(HAND + 1)
    low = next(length for length in lengths if hands & _of_length(suit, length))
    return low, next(length for length in reversed(lengths) if hands & _of_length(suit, length))


def points_span(hands: HandSet, count: str = "hcp") -> Span:
    """Of a set that is not empty."""
    low, high = ((hands & -hands).bit_length() - 1) // _WIDTH, (hands.bit_length() - 1) // _WIDTH
    if count != "hcp":
        while not hands & with_points(count, low, low):
            low += 1
        high += max(_by_bonus(count))
        while not hands & with_points(count, high, high):
            high -= 1
    return low, high


@cache
def ordinary() -> HandSet:
    """The shapes that a player expects of a partner until told otherwise."""
    return shaped(lambda shape: min(shape) > 0 and sum(sorted(shape)[2:]) <= 9)
