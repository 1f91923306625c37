"""Terms as messages: what a call shows, and what a hand has."""

from collections.abc import Iterable, Sequence

from handrec.games.bridge.bidding import hand_sets
from handrec.games.bridge.bidding.terms import RowTerm, Term, Way, hands_for, length, points
from handrec.model.words import Message
from handrec.robots.hand_orders import NO_LIMIT

_MANY = 4  # terms, in a way that is too long to tell beside the usual one
_NO_FOUR = ("length", 0, 3)


def say(macro: str, /, **arguments: object) -> Message:
    return Message(f"bridge/bidding.{macro}", **arguments)


def joined(parts: Iterable[Message]) -> Message | None:
    said = tuple(dict.fromkeys(parts))
    return say("all_of", parts=said) if said else None


def alternatives(ways: Sequence[Sequence[Message]]) -> Message | None:
    """What they have in common is said once."""
    common = [part for part in ways[0] if all(part in way for way in ways)]
    rests = [[part for part in way if part not in common] for way in ways]
    if not all(rests):
        return joined(common)
    if len(rests[0]) == 1 and common:
        return joined((*common, say("usually", usual=rests[0][0], others=tuple(map(joined, rests[1:])))))
    return say("either", common=joined(common), parts=tuple(map(joined, rests)))


def _limit(term: Term | RowTerm) -> int | None:
    return None if term.high == NO_LIMIT else term.high


def term_said(term: Term | RowTerm, among: Sequence[Term | RowTerm] = (), suit: str | None = None) -> Message:
    """Beside points that count shape, plain points are said to be in high cards."""
    others = term.others if isinstance(term, Term) else (term.other,) if term.kind == "longer" else None
    mixed = term.kind == "points" and any(each.counting in ("length", "shortness") for each in among)
    return say(
        "term",
        kind=term.kind,
        low=term.low,
        high=_limit(term),
        suit=term.suit if suit is None else suit,
        others=others,
        count="high" if mixed and term.counting == "hcp" else term.counting,
    )


def _worth_saying(way: Sequence[Term]) -> list[Term]:
    empty = ("points", "length")
    return [term for term in way if not (term.kind in empty and (term.low, term.high) == (0, NO_LIMIT))]


def all_of(way: Sequence[Term]) -> Message | None:
    return joined(map(term_said, _worth_saying(way)))


def _briefly(way: Way) -> list[Message]:
    """A suit's honours are told with its length. Beside a long suit, what the others lack goes unsaid."""
    terms = _worth_saying(way)
    long = {term.suit for term in terms if term.kind == "length" and term.low > 4}
    honours = {term.suit: term for term in terms if term.kind in ("honours", "good") and term.suit in long}
    said = []
    for term in terms:
        if term.kind == "length" and (held := honours.get(term.suit)):
            quality = say("honours", kind=held.kind, low=held.low, high=_limit(held))
            said.append(say("suit_with", length=term_said(term), honours=quality))
        elif term not in honours.values() and not (honours and (term.kind, term.low, term.high) == _NO_FOUR):
            said.append(term_said(term, way))
    return said


def is_just_points(way: Way) -> bool:
    return len(way) == 1 and way[0].kind == "points" and way[0].counting == "hcp"


def _fewest_points(way: Way) -> int:
    return max((term.low for term in way if term.kind == "points" and term.counting == "hcp"), default=0)


def _least(way: Way) -> int:
    """The points that it needs, however they are counted."""
    return max((term.low for term in way if term.kind == "points"), default=0)


def _usual_or_long(ways: Sequence[Way]) -> Message | None:
    """If the other ways only make up for fewer points with a long suit."""
    usual, *others = ways
    if not others or any([term.kind for term in way] != ["points", "length"] for way in others):
        return None
    if any(strength.high >= _least(usual) for strength, _ in others):
        return None
    lighter, longer = others[0]
    if len(others) == 1 and any(length(longer.suit, fewer) in usual for fewer in range(longer.low)):
        return say("or_longer", usual=joined(_briefly(usual)))
    if all(way[0] == lighter and way[1].low > 5 for way in others):
        return say("or_long", usual=joined(_briefly(usual)), lighter=term_said(lighter))
    return None


def _usual_or_lighter(ways: Sequence[Way]) -> Message | None:
    """If the first way's points are all that the others lack, and they are lighter."""
    usual, *others = ways
    own = tuple(term for term in usual if not all(term in way for way in others))
    fewest = min(map(_fewest_points, others))
    if not (is_just_points(own) and own != usual and 0 < fewest < own[0].low):
        return None
    if any(hands_for(way) & hands_for((points(own[0].high + 1),)) for way in others):
        return None
    common = [term_said(term) for term in _worth_saying(usual) if term not in own]
    return joined((*common, say("or_lighter", usual=term_said(own[0]), fewest=fewest)))


def ways_said(ways: Sequence[Way]) -> Message | None:
    """Of one call, at the table. A system's page gives every way in full."""
    if said := _usual_or_long(ways):
        return said
    if len(ways) > 2 and (said := _usual_or_lighter(ways)):
        return said
    if len(ways) > 2 and any(map(is_just_points, ways)):
        usual, *others = sorted(ways, key=_least)
        if (fewest := min(map(_fewest_points, others))) and not is_just_points(usual):
            return say("or_stronger", usual=joined(_briefly(usual)), strong=term_said(points(fewest)))
    if len(ways) == 2:
        short, long = sorted(ways, key=len)
        if is_just_points(short) and len(long) > 1 and short[0].high == NO_LIMIT and short[0] not in long:
            return say("or_any", usual=joined(_briefly(long)), strong=term_said(short[0]))
        if short is ways[0] and 0 < len(short) < _MANY <= len(long) and set(short).isdisjoint(long):
            return say("or_some", usual=joined(_briefly(short)), mark=term_said(long[0]))
    return alternatives([_briefly(way) for way in ways])


def fact(term: Term, hand: int, macro: str = "fact") -> Message:
    """What the hand has, by the term's measure."""
    kind = "length" if term.kind in ("longest", "longer") else term.kind
    shape, suit = hand_sets.shape_of(hand), term.suit
    if kind != term.kind and not term.holds(hand):
        suit = max(term.others, key=shape.__getitem__)
    elif kind == "unbid" and not term.holds(hand):
        kind, suit = "length", min(term.others, key=shape.__getitem__)
    value = shape[suit] if kind == "length" else int(term.measure(hand))
    return say(macro, kind=kind, value=value, suit=suit, count=term.counting, hcp=hand_sets.points_of(hand))


def _rules_out_freaks(term: Term) -> bool:
    """Whether it asks only for no void, or no very long suit: nobody gives that as a reason."""
    return term.kind == "length" and term.low < 2 and term.high > 4


def facts(way: Way, hand: int, macro: str = "fact") -> Message | None:
    """Its points come first, once, and by the fullest count that the call uses."""
    counted = max(
        (term for term in way if term.kind == "points"), key=lambda t: t.counting != "hcp", default=None
    )
    others = [term for term in _worth_saying(way) if term.kind != "points" and not _rules_out_freaks(term)]
    return joined(fact(term, hand, macro) for term in (counted or Term("points"), *others))
