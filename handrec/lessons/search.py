"""Shuffle until the cards suit a theme: declarer's side first, and then the defenders around it."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from handrec.analysis.guidelines import GAME_POINTS, partnership
from handrec.lessons.recipe import DeclaringHands, Idea, Layout, Placed, Recipe, has_plain_shape
from handrec.model.cards import FULL_PACK, NOTRUMP, Suit, cards_in, high_card_points, length_in
from handrec.model.seating import ALL_SEATS, Seat, opposite
from handrec.robots.hand_orders import HAND
from handrec.robots.orders import Order, distance_from

MOST_POINTS = 30  # with more, a class would ask about slam
_LEAST_IN_DUMMY = 4  # points. With fewer, declarer's hand is a freak
_DRAWS, _DRAWS_A_STRAIN, _SIDES_A_DRAW = 600, 50, 4
_PACKS, _LAYOUTS, _IDEAS_A_SIDE = 80, 40, 2
_BITS = [1 << card for card in cards_in(FULL_PACK)]


def strains_for(recipe: type[Recipe], order: Order) -> list[Suit]:
    """Those of the recipe's strains that the guidelines can choose with the fit that is ordered."""
    if order.fit is None:
        return list(recipe.strains)
    allows_notrump = not order.fit or max(order.fit) > 1
    return [each for each in recipe.strains if each in order.fit or (each == NOTRUMP and allows_notrump)]


def points_for(order: Order) -> range:
    return range(max(GAME_POINTS, order.points[0]), min(MOST_POINTS, order.points[1]) + 1)


def _pairs(recipe: Recipe, random: Random) -> Iterator[tuple[Placed, int, int]]:
    """Two plain hands. One shuffle gives many pairs, since a hand can begin at any card."""
    shortest = 2 if recipe.strain == NOTRUMP else 1
    for _ in range(_PACKS):
        placed = recipe.placed(random)
        if any(cards.bit_count() > HAND for cards in placed._replace(theirs=0)):
            continue
        taken = sum(placed)
        pack = [bit for bit in _BITS if not bit & taken]
        random.shuffle(pack)
        first = HAND - placed.one.bit_count()
        both = first + HAND - placed.other.bit_count()
        for cut in range(len(pack) - both + 1):
            if has_plain_shape(one := placed.one + sum(pack[cut : cut + first]), shortest):
                other = placed.other + sum(pack[cut + first : cut + both])
                if has_plain_shape(other, shortest):
                    yield placed, one, other


def _sides(recipe: Recipe, points: range, random: Random) -> Iterator[tuple[Placed, DeclaringHands]]:
    """Declarer's cards and dummy's, where the guidelines choose game in this strain."""
    strain = recipe.strain
    for placed, *pair in _pairs(recipe, random):
        if high_card_points(sum(pair)) not in points:
            continue
        dummy, hand = sorted(pair, key=high_card_points)
        if high_card_points(dummy) < _LEAST_IN_DUMMY or (recipe.is_seated and hand != pair[0]):
            continue
        if strain != NOTRUMP:
            short, long = length_in(dummy, strain), length_in(hand, strain)
            if not 3 <= short <= long <= 9 - short:
                continue
        is_tied = high_card_points(hand) == high_card_points(dummy)
        if not is_tied and partnership(hand, dummy).strains("game")[0] == strain:
            yield placed, DeclaringHands(hand, dummy, strain)


def _seats(hand: int, dummy: int, order: Order) -> list[Seat]:
    """Where declarer can sit, for all that these two hands show."""
    return [
        seat
        for seat in (ALL_SEATS if order.declarer is None else (order.declarer,))
        if not any(each.distance(hand) for each in order.hands if each.seat == seat)
        if not any(each.distance(dummy) for each in order.hands if each.seat == opposite(seat))
    ]


def _layouts(placed: Placed, ours: DeclaringHands, seats: list[Seat], random: Random) -> Iterator[Layout]:
    theirs = [1 << card for card in cards_in(FULL_PACK ^ ours.hand ^ ours.dummy ^ placed.left ^ placed.right)]
    room = HAND - placed.left.bit_count()
    for _ in range(_LAYOUTS):
        random.shuffle(theirs)
        layout = Layout(
            ours, placed.left + sum(theirs[:room]), placed.right + sum(theirs[room:]), random.choice(seats)
        )
        if layout.is_clean:
            yield layout


def _candidates(recipe: Recipe, order: Order, random: Random) -> Iterator[tuple[Layout, Suit, Idea]]:
    suited = (
        (placed, ours, seats, suit)
        for placed, ours in _sides(recipe, points_for(order), random)
        if (seats := _seats(ours.hand, ours.dummy, order)) and (suit := recipe.key_suit(ours)) is not None
    )
    for placed, ours, seats, suit in islice(suited, _SIDES_A_DRAW):
        ideas = ((layout, recipe.idea(layout, suit)) for layout in _layouts(placed, ours, seats, random))
        found = ((each, suit, idea) for each, idea in ideas if idea and not distance_from(each.hands, order))
        yield from islice(found, _IDEAS_A_SIDE)


def tries(kind: type[Recipe], order: Order, random: Random) -> Iterator[tuple[Recipe, Layout, Suit, Idea]]:
    """Deals that are worth solving. A draw of holdings that gives none is soon left for another."""
    strains = strains_for(kind, order)
    for draw in range(_DRAWS if strains else 0):
        # A strain is kept for a while, or the easiest would prevail. An order for a hand may rule it out.
        if order.hands or not draw % _DRAWS_A_STRAIN:
            strain = random.choice(strains)
        recipe = kind(strain, random)
        for found in _candidates(recipe, order, random):
            yield recipe, *found
