"""Guesses at the hidden hands, which fit all that a seat has seen and heard."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import accumulate, product
from math import comb, prod
from operator import or_
from random import Random

from handrec.analysis.believing import Believer
from handrec.engine.seat_view import SeatView
from handrec.model.cards import ACE, JACK, SUITS, TEN, Card, card_of, cards_in, high_card_points, mask_of
from handrec.model.seating import ALL_SEATS, Seat

_HONOURS = {rank - TEN: mask_of(card_of(suit, rank) for suit in SUITS) for rank in range(JACK, ACE + 1)}


def chance_for(view: SeatView, seed: int = 0) -> Random:
    """The same view gives the same guesses, whatever was played before it or in another process."""
    return Random(f"{seed} {view.known.holds} {view.played}")


def layouts(view: SeatView, random: Random, tries: int = 40) -> Iterator[list[int]]:
    """The four hands as they might be now, without end.

    Where calls have shown something, fewer `tries` are quicker, but leave one layout more like the last.
    """
    hidden = [seat for seat in view.seating.seats if seat not in view.in_view]
    if len(hidden) == 1:
        return _one_hidden(view, *hidden, random=random)
    fresh = _two_hidden(view, *hidden, random=random) if len(hidden) == 2 else _any(view, hidden, random)
    systems = view.rules.game.parts.systems() if any(view.systems.names) else None
    shown = systems.shown(view) if systems else None
    return Believer(view, shown, random).layouts(fresh, tries) if shown else fresh


def _one_hidden(view: SeatView, seat: Seat, *, random: Random) -> Iterator[list[int]]:
    """At a table of two, the other unseen cards were never dealt."""
    room, may_hold = view.cards_left(seat), view.known.may_hold[seat]
    bits = [1 << card for card in cards_in(may_hold if may_hold.bit_count() >= room else view.unseen)]
    while True:
        hands = list(view.known.holds)
        hands[seat] = _some(bits, room, random)
        yield hands


def _two_hidden(view: SeatView, one: Seat, other: Seat, *, random: Random) -> Iterator[list[int]]:
    """Each layout that fits is as likely as any other."""
    unseen = view.unseen
    his, theirs = view.known.may_hold[one], view.known.may_hold[other]
    forced = {one: unseen & ~theirs, other: unseen & ~his}
    if forced[one] & forced[other] or any(
        forced[seat].bit_count() > view.cards_left(seat) for seat in forced
    ):
        his = theirs = unseen  # somebody revoked, so showing out proves nothing
    sure, free = his & ~theirs, his & theirs
    room, points = view.cards_left(one) - sure.bit_count(), view.points_left(one)
    groups = [cards_in(free)]
    shares: list[tuple[int, ...]] = [(room,)]
    if points is not None:
        by_points = _by_points(free)
        if fitting := _shares(tuple(map(len, by_points)), room, points - high_card_points(sure)):
            groups, shares = by_points, fitting
    weights = list(accumulate(prod(map(comb, map(len, groups), share)) for share in shares))
    bits = [[1 << card for card in group] for group in groups]
    while True:
        share = shares[bisect(weights, random.random() * weights[-1])]
        hands = list(view.known.holds)
        hands[one] = sure + sum(
            [_some(group, count, random) for group, count in zip(bits, share, strict=True) if count]
        )
        hands[other] = unseen ^ hands[one]
        yield hands


def could_hold(view: SeatView, seat: Seat, cards: Iterable[Card]) -> bool:
    """Whether a hidden hand may have all these cards, by the play and by the points that it announced."""
    wanted, his, points = mask_of(cards), view.known.may_hold[seat], view.points_left(seat)
    if points is None or wanted & ~his:
        return not wanted & ~his
    only_his = his & ~reduce(or_, (view.known.may_hold[each] for each in view.seating.seats if each != seat))

    def fits(sure: int) -> bool:
        sizes, room = tuple(map(len, _by_points(his & ~sure))), view.cards_left(seat) - sure.bit_count()
        return bool(_shares(sizes, room, points - high_card_points(sure)))

    return fits(only_his | wanted) or not fits(only_his)  # a wrong count proves nothing


def _by_points(cards: int) -> list[list[Card]]:
    return [cards_in(cards & rank) for rank in (*_HONOURS.values(), ~sum(_HONOURS.values()))]


def _some(bits: list[int], count: int, random: Random) -> int:
    """So many cards at random. The list is left shuffled, which is quicker than `sample`."""
    size, draw = len(bits), random.random
    for at in range(count if count < size else 0):
        other = at + int(draw() * (size - at))
        bits[at], bits[other] = bits[other], bits[at]
    return sum(bits[:count])


@lru_cache(4096)
def _shares(sizes: tuple[int, ...], room: int, points: int) -> list[tuple[int, ...]]:
    """How many jacks, queens, kings, aces and small cards would make a hand of this size and strength."""
    *honours, small = sizes
    return [
        (jacks, queens, kings, aces, rest)
        for queens, kings, aces in product(*(range(count + 1) for count in honours[1:]))
        if 0 <= (jacks := points - 2 * queens - 3 * kings - 4 * aces) <= honours[0]
        and 0 <= (rest := room - jacks - queens - kings - aces) <= small
    ]


def _any(view: SeatView, hidden: list[Seat], random: Random) -> Iterator[list[int]]:
    """Cards with few places to go are dealt first. One with none left goes wherever there is room."""
    places = {
        card: [seat for seat in hidden if view.known.may_hold[seat] >> card & 1]
        for card in cards_in(view.unseen)
    }
    while True:
        hands, room = list(view.known.holds), [view.cards_left(seat) for seat in ALL_SEATS]
        for card in sorted(places, key=lambda card: (len(places[card]), random.random())):
            seats = [seat for seat in places[card] if room[seat]] or hidden
            [seat] = random.choices(seats, [room[seat] for seat in seats])
            hands[seat] |= 1 << card
            room[seat] -= 1
        yield hands
