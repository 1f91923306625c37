"""Cards dealt to order: the declaring side's points and fit, single hands, and who is to declare."""

import re
from random import Random
from typing import NamedTuple

from handrec.analysis.by_points import ALL_POINTS, possible_declarers
from handrec.analysis.guidelines import FIT, partnership
from handrec.engine.game import AnyRules
from handrec.model.cards import Suit, cards_in, high_card_points
from handrec.model.fits import FITS
from handrec.model.problems import RequestError
from handrec.model.seating import ALL_SEATS, NORTH, Seat, opposite, right_of, steps_between
from handrec.model.words import Message, not_one_of
from handrec.robots.dealing import Hands, dealt_from, shuffled
from handrec.robots.hand_orders import HandOrder, outside, read_hand_orders
from handrec.robots.host import Orders, ordered_seat

LEAST_POINTS = ALL_POINTS // 2 + 1  # of a declaring side
SHUFFLES, SWAPS = 300, 40_000


class Order(NamedTuple):
    points: tuple[int, int]  # the declaring side's, at least and at most
    fit: tuple[Suit, ...] | None  # its best fit is one of these; () is no fit
    declarer: Seat | None
    hands: tuple[HandOrder, ...] = ()


def read_order(orders: Orders) -> Order:
    fit = _fit(orders["fit"]) if "fit" in orders else None
    declarer = ordered_seat(orders, "declarer")
    points = _points(orders["points"]) if "points" in orders else (LEAST_POINTS, ALL_POINTS)
    return Order(points, fit, declarer, read_hand_orders(orders.get("hand", "")))


def _fit(text: str) -> tuple[Suit, ...]:
    if text.lower() not in FITS:
        raise RequestError(not_one_of(text, Message("declaring/dealing.a_fit"), FITS))
    return FITS[text.lower()]


def _points(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,3})(?: ?[-–] ?([0-9]{1,3})|(\+))?", text.strip())
    if not found:
        raise RequestError(Message("declaring/dealing.unreadable_points"))
    low, high = int(found[1]), int(found[2] or (ALL_POINTS if found[3] else found[1]))
    if low > ALL_POINTS or high < LEAST_POINTS:
        raise RequestError(
            Message("declaring/dealing.impossible_points", text=text, least=LEAST_POINTS, most=ALL_POINTS)
        )
    if low > high:
        raise RequestError(Message("declaring/dealing.points_backwards", text=text))
    return max(low, LEAST_POINTS), high


def natural_declarer(hands: Hands, dealer: Seat | None) -> Seat:
    """Robots hold no auction, so in bridge too the rule of Minibridge says who declares."""
    return possible_declarers(tuple(map(high_card_points, hands)), dealer)[0]


def deal_to_order(rules: AnyRules, order: Order, random: Random) -> Hands:
    for _ in range(SHUFFLES):
        hands = shuffled(rules, random)
        if not distance_from(hands, order):
            break
    else:
        hands = _by_swapping(hands, rules, order, random)
    if order.declarer is None:
        return hands
    turn = steps_between(natural_declarer(hands, NORTH), order.declarer)
    return [hands[right_of(seat, turn)] for seat in ALL_SEATS]


def distance_from(hands: Hands, order: Order) -> int:
    """How far the cards are from the order. 0 if they meet it."""
    declarer = natural_declarer(hands, NORTH)
    own, dummy = hands[declarer], hands[opposite(declarer)]
    held = partnership(own, dummy)
    distance = outside(held.points, order.points) + _distance_of_hands(hands, order)
    if order.fit:
        distance += max(0, FIT - max(held.lengths[suit] for suit in order.fit))
        distance += not held.fits or held.fits[0] not in order.fit
    elif order.fit is not None:
        distance += sum(max(0, length - FIT + 1) for length in held.lengths)
    # Between partners with equal points, the dealer's seat would decide.
    return distance + (order.declarer is not None and high_card_points(own) == high_card_points(dummy))


def _distance_of_hands(hands: Hands, order: Order) -> int:
    distance = sum(each.distance(hands[each.seat]) for each in order.hands)
    if not order.hands or order.declarer is None:
        return distance
    # With orders for its seats the table cannot be turned, so the cards themselves must choose declarer.
    own, dummy = (high_card_points(hands[seat]) for seat in (order.declarer, opposite(order.declarer)))
    return distance + max(0, LEAST_POINTS - own - dummy) + max(0, dummy - own)


def _by_swapping(hands: Hands, rules: AnyRules, order: Order, random: Random) -> Hands:
    """An order too rare for shuffling is reached by swaps, keeping each one that does no harm."""
    cards, distance = [card for hand in hands for card in cards_in(hand)], distance_from(hands, order)
    for _ in range(SWAPS):
        if not distance:
            return dealt_from(cards, rules)
        tried, one, other = cards.copy(), random.randrange(len(cards)), random.randrange(len(cards))
        tried[one], tried[other] = tried[other], tried[one]
        if (now := distance_from(dealt_from(tried, rules), order)) <= distance:
            cards, distance = tried, now
    raise RequestError(
        Message("declaring/dealing.no_hands_found" if order.hands else "declaring/dealing.no_deal_found")
    )
