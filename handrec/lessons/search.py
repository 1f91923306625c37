"""Shuffle until the cards suit a theme: declarer's side first, and then the defenders around it."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from handrec.analysis.guidelines import GAME_POINTS, partnership
from handrec.lessons.recipe import DeclaringHands, Idea, Layout, Recipe, has_plain_shape
from handrec.model.cards import FULL_PACK, NOTRUMP, Suit, cards_in, high_card_points, length_in
from handrec.model.seating import ALL_SEATS, Seat, opposite
from handrec.robots.hand_orders import HAND
from handrec.robots.orders import Order, distance_from

MOST_POINTS = 30  # with more, a class would ask about slam
_PACKS, _LAYOUTS, _IDEAS_A_SIDE = 25_000, 60, 3
_BITS = [1 << card for card in cards_in(FULL_PACK)]


def strains_for(recipe: Recipe, order: Order) -> list[Suit]:
    """Those of the recipe's strains that the guidelines can choose with the fit that is ordered."""
    if order.fit is None:
        return list(recipe.strains)
    allows_notrump = not order.fit or max(order.fit) > 1
    return [each for each in recipe.strains if each in order.fit or (each == NOTRUMP and allows_notrump)]


def points_for(order: Order) -> range:
    return range(max(GAME_POINTS, order.points[0]), min(MOST_POINTS, order.points[1]) + 1)


def _pairs(recipe: Recipe, strain: Suit, random: Random) -> Iterator[tuple[int, int]]:
    """Two plain hands. One shuffle gives many pairs, since a hand can begin at any card."""
    shortest = 2 if strain == NOTRUMP else 1
    for _ in range(_PACKS):
        placed = recipe.placed(strain, random)
        taken = sum(placed)
        pack = [bit for bit in _BITS if not bit & taken]
        random.shuffle(pack)
        first = HAND - placed.one.bit_count()
        both = first + HAND - placed.other.bit_count()
        for cut in range(len(pack) - both + 1):
            if has_plain_shape(one := placed.one + sum(pack[cut : cut + first]), shortest):
                other = placed.other + sum(pack[cut + first : cut + both])
                if has_plain_shape(other, shortest):
                    yield one, other


def _sides(recipe: Recipe, strain: Suit, points: range, random: Random) -> Iterator[DeclaringHands]:
    """Declarer's cards and dummy's, where the guidelines choose game in this strain."""
    for pair in _pairs(recipe, strain, random):
        if high_card_points(sum(pair)) not in points:
            continue
        dummy, hand = sorted(pair, key=high_card_points)
        if strain != NOTRUMP:
            short, long = length_in(dummy, strain), length_in(hand, strain)
            if not 3 <= short <= long <= 9 - short:
                continue
        is_tied = high_card_points(hand) == high_card_points(dummy)
        if not is_tied and partnership(hand, dummy).strains("game")[0] == strain:
            yield DeclaringHands(hand, dummy, strain)


def _seats(hand: int, dummy: int, order: Order) -> list[Seat]:
    """Where declarer can sit, for all that these two hands show."""
    return [
        seat
        for seat in (ALL_SEATS if order.declarer is None else (order.declarer,))
        if not any(each.distance(hand) for each in order.hands if each.seat == seat)
        if not any(each.distance(dummy) for each in order.hands if each.seat == opposite(seat))
    ]


def _layouts(ours: DeclaringHands, seats: list[Seat], order: Order, random: Random) -> Iterator[Layout]:
    theirs = [1 << card for card in cards_in(FULL_PACK ^ ours.hand ^ ours.dummy)]
    for _ in range(_LAYOUTS):
        random.shuffle(theirs)
        layout = Layout(ours, sum(theirs[:HAND]), sum(theirs[HAND:]), random.choice(seats))
        if layout.is_clean and not distance_from(layout.hands, order):
            yield layout


def candidates(recipe: Recipe, order: Order, random: Random) -> Iterator[tuple[Layout, Idea]]:
    """The strain is drawn first, or the commonest would crowd out the rest."""
    strain = random.choice(strains_for(recipe, order))
    for ours in _sides(recipe, strain, points_for(order), random):
        seats = _seats(ours.hand, ours.dummy, order)
        if not seats or (suit := recipe.key_suit(ours)) is None:
            continue
        ideas = ((layout, recipe.idea(layout, suit)) for layout in _layouts(ours, seats, order, random))
        yield from islice(((layout, idea) for layout, idea in ideas if idea), _IDEAS_A_SIDE)
