"""Read the parts of a head or a deal out of plain data."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from handrec.formats.chunks import MAX_REVOKES, TOO_MANY_REVOKES
from handrec.formats.data import values
from handrec.formats.data.values import each, fields, number, read_fields, text, under, word, word_or_number
from handrec.formats.fields import FULL_TRICK, GatheredDeal, trick_size
from handrec.model.cards import CODES, Card, Hand
from handrec.model.contracts import Contract
from handrec.model.problems import Unreadable
from handrec.model.record import (
    Figure,
    Figures,
    Given,
    Listed,
    Revoke,
    StatedTricks,
    Tag,
)
from handrec.model.seating import SEATS, SIDES, Seat
from handrec.model.spelling import people, words
from handrec.model.spelling.contracts import parse_contract, parse_result
from handrec.model.spelling.figures import WHO, WHOSE, by_name, scan_figures
from handrec.model.spelling.hands import parse_hand
from handrec.model.spelling.words import CALL_OF, CARD_OF, SEAT_OF, plain
from handrec.model.tricks import if_any, who_played
from handrec.model.words import Message, not_one_of

T = TypeVar("T")

seat = word(words.parse_seat)
card = word(words.parse_card)


def by_seat(read: Callable[[Any], T], value: Any) -> tuple[T | None, ...]:
    found: list[T | None] = [None] * len(SEATS)
    for key, item in fields(value).items():
        try:
            at = SEAT_OF[key] if key in SEAT_OF else words.parse_seat(key)
            if found[at] is not None:
                raise Unreadable(Message("errors/data.repeated_seat"))
            if item is not None:
                found[at] = read(item)
        except Unreadable as fault:
            raise values.wrong_at(fault, key) from None
    return tuple(found)


def hand(value: Any) -> Hand:
    if isinstance(value, list):
        return parse_hand(" ".join(CODES[each_card] for each_card in each(card, value)))
    return parse_hand(text(value))


_TAG: values.Readers = {"name": text, "value": text, "rows": partial(each, text)}


def tag(value: Any) -> Tag:
    made = Tag(**read_fields(value, _TAG, ("name", "value")))
    if not made.name:
        raise Unreadable(Message("errors/data.nameless_tag"))
    return made


def tags(value: Any) -> tuple[Tag, ...]:
    if isinstance(value, dict):
        value = [{"name": name, "value": item} for name, item in fields(value).items()]
    return each(tag, value)


def options(value: Any) -> tuple[tuple[str, str], ...]:
    def setting(item: Any) -> str:
        if item is None or isinstance(item, bool):
            return {None: "none", True: "yes", False: "no"}[item]
        if isinstance(item, dict):
            return ", ".join(f"{key}={word_or_number(entry)}" for key, entry in fields(item).items())
        return " ".join(each(word_or_number, item)) if isinstance(item, list) else word_or_number(item)

    pairs = [(words.option_name(text(key)), under(key, setting, item)) for key, item in fields(value).items()]
    return tuple(fields(values.make_object(pairs)).items())


def _who(key: str, allowed: tuple[str, ...]) -> str:
    who = WHO.get(plain(key))
    if who not in allowed:
        raise Unreadable(not_one_of(key, values.A_KEY, allowed))
    return who


def named(allowed: tuple[str, ...], value: Any, *, bags: bool = False) -> Figures:
    given = dict(fields(value))
    held = under("bags", partial(named, allowed), given.pop("bags", None) or {}) if bags else ()
    counts = {figure.who: figure.value for figure in held}
    pairs = [
        (under(key, partial(_who, allowed=allowed), key), under(key, number, n)) for key, n in given.items()
    ]
    numbers = fields(values.make_object(pairs))
    if counts.keys() - numbers.keys() or any(count < 0 for count in counts.values()):
        raise Unreadable(Message("errors/data.stray_bags"))
    return by_name(Figure(who, points, counts.get(who)) for who, points in numbers.items())


def score(value: Any) -> Figures:
    if type(value) is dict and len(value) == 1:
        [(side, points)] = value.items()
        if side in WHOSE:
            return (Figure(side, under(side, number, points)),)
    return named(WHOSE, value) if isinstance(value, dict) else (Figure(None, number(value)),)


def spoken(key: str, value: Any) -> Figures:
    """Bids or points: a list in the order spoken, or an object, which has no order."""

    def figure(item: Any, who: str | None = None) -> Figure:
        if isinstance(item, dict):
            given = read_fields(item, {"seat": word(partial(_who, allowed=WHOSE)), key: figure}, (key,))
            inner = given[key]
            if inner.who and given.get("seat", inner.who) != inner.who:
                raise Unreadable(Message("errors/data.two_seats", one=given["seat"], other=inner.who))
            return Figure._make((given.get("seat", inner.who), *inner[1:]))
        said = list(scan_figures(word_or_number(item), "3", bids=key == "bid"))
        if len(said) != 1:
            raise Unreadable(Message("errors/data.not_one_number", text=str(item)))
        return said[0][0]

    if isinstance(value, dict):
        return by_name(under(who, figure, {"seat": who, key: item}) for who, item in fields(value).items())
    return each(figure, value)


def auction(value: Any) -> tuple[str, ...]:
    try:
        if type(value) is list:
            return tuple([CALL_OF[call] for call in value])
    except (KeyError, TypeError):
        pass
    return each(word(words.parse_call), value.split() if isinstance(value, str) else value)


def players(value: Any) -> tuple[str | None, ...]:
    """By seat, or in a list that goes clockwise from North."""
    if isinstance(value, list):
        return people.seated(each(lambda name: None if name is None else text(name), value))
    return by_seat(text, value)


def by_side(read: Callable[[Any], str], value: Any) -> tuple[str | None, ...]:
    pairs = [(under(key, partial(_who, allowed=SIDES), key), item) for key, item in fields(value).items()]
    given = read_fields(values.make_object(pairs), dict.fromkeys(SIDES, read))
    return tuple(given.get(side) for side in SIDES)


def pairs(value: Any) -> tuple[str | None, ...]:
    return tuple(pair or None for pair in by_side(word_or_number, value))


def system(value: Any) -> tuple[str | None, ...]:
    """One name for both sides, or an object by side."""

    def name(each: Any) -> str:
        return words.parse_system(values.text(each))

    return by_side(name, value) if isinstance(value, dict) else (name(value),) * len(SIDES)


def cards(value: Any) -> tuple[Card, ...]:
    return each(card, re.split(r"[\s,]+", value.strip()) if isinstance(value, str) else value)


def _given(value: Any) -> Given:
    readers: values.Readers = {"seat": seat, "cards": lambda value: people.passed_cards(cards(value))}
    return Given(**read_fields(value, readers, ("seat", "cards")))


def passed(value: Any) -> tuple[Given, ...]:
    """A list in the order passed, or an object by seat."""
    if isinstance(value, dict):
        found = tuple(under(key, _given, {"seat": key, "cards": item}) for key, item in fields(value).items())
    else:
        found = each(_given, value)
    if len({given.seat for given in found}) < len(found):
        raise Unreadable(Message("errors/data.repeated_seat"))
    return found


def result(value: Any) -> StatedTricks:
    return parse_result(word_or_number(value))


def revokes(value: Any) -> tuple[Revoke, ...]:
    if isinstance(value, list) and len(value) > MAX_REVOKES:
        raise Unreadable(TOO_MANY_REVOKES, rule="limit")
    return each(_revoke, value)


def _revoke(value: Any) -> Revoke:
    return Revoke(**read_fields(value, {"trick": number, "seat": seat}, ("trick", "seat")))


def _bare_contract(value: Any) -> Contract:
    declared = parse_contract(text(value))
    if declared.declarer is not None:
        raise Unreadable(Message("errors/data.declarer_in_contract"))
    return declared.contract


def listed(value: Any) -> Listed:
    return Listed(
        **read_fields(value, {"contract": _bare_contract, "declarer": seat, "result": result}, ("contract",))
    )


class _Move(NamedTuple):
    card: Card
    seat: Seat | None = None


class _Trick(NamedTuple):
    moves: tuple[_Move, ...]
    winner: Seat | None = None


def _move(value: Any) -> _Move:
    if isinstance(value, dict):
        return _Move(**read_fields(value, {"seat": seat, "card": card}, ("card",)))
    return _Move(card(value))


def _moves(value: Any) -> tuple[_Move, ...]:
    moves = tuple(map(_Move, cards(value))) if isinstance(value, str) else each(_move, value)
    if not 0 < len(moves) <= FULL_TRICK:
        raise Unreadable(Message("errors/moves.not_a_trick", cards=len(moves)))
    return moves


def _trick(value: Any) -> _Trick:
    if not isinstance(value, dict):
        return _Trick(_moves(value))
    given = read_fields(value, {"leader": seat, "cards": _moves, "winner": seat}, ("cards",))
    lead, *rest = given["cards"]
    leader = given.get("leader", lead.seat)
    if lead.seat not in (None, leader):
        message = Message("errors/data.two_seats", one=SEATS[leader], other=SEATS[lead.seat])
        raise Unreadable(message, rule="turn")
    return _Trick((_Move(lead.card, leader), *rest), given.get("winner"))


def _usual_play(tricks: list[Any]) -> GatheredDeal | None:
    """Whole tricks in the writer's own form need no path to be kept."""
    cards, leaders = list[Card](), list[Seat]()
    try:
        for trick in tricks:
            if type(trick) is not dict or len(trick) != 2 or type(trick["cards"]) is not list:
                return None
            first, second, third, fourth = trick["cards"]
            cards += CARD_OF[first], CARD_OF[second], CARD_OF[third], CARD_OF[fourth]
            leaders.append(SEAT_OF[trick["leader"]])
    except (KeyError, TypeError, ValueError):
        return None
    return {"play": tuple(cards), "leaders": tuple(leaders)}


def _laid_out(moves: Sequence[_Move], size: int) -> GatheredDeal:
    leaders, seats = who_played([move.seat for move in moves], size)
    return {"play": tuple(move.card for move in moves), "leaders": leaders, "seats": seats}


def play(hands: Sequence[Hand | None], value: Any) -> GatheredDeal:
    if type(value) is list and (usual := _usual_play(value)):
        return usual
    if is_flat_play(value):
        return _laid_out(each(_move, value), FULL_TRICK) | {"flat": True}
    tricks = each(_trick, value)
    sizes = [len(trick.moves) for trick in tricks]
    size = trick_size(max(sizes), hands) if len(tricks) > 1 else FULL_TRICK
    for index, played in enumerate(sizes[:-1]):
        if played < size:
            message = Message("errors/moves.short_trick", number=None, played=played, size=size)
            raise values.wrong_at(Unreadable(message), index)
    moves = [move for trick in tricks for move in trick.moves]
    return _laid_out(moves, size) | {"trick_size": size, "winners": if_any([each.winner for each in tricks])}


def _is_one_card(item: Any) -> bool:
    if isinstance(item, dict):
        return "card" in item or "seat" in item
    return isinstance(item, str) and len(item.split()) < 2


def is_flat_play(value: Any) -> bool:
    return isinstance(value, list) and all(map(_is_one_card, value))
