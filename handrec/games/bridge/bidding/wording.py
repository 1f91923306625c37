"""Terms as messages: what a call shows, and what a hand has."""

from collections.abc import Iterable, Sequence

from handrec.games.bridge.bidding import hand_sets
from handrec.games.bridge.bidding.terms import RowTerm, Term, Way
from handrec.model.words import Message
from handrec.robots.hand_orders import NO_LIMIT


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


def term_said(term: Term | RowTerm, among: Sequence[Term | RowTerm] = (), suit: str | None = None) -> Message:
    """Beside points that count shape, plain points are said to be in high cards."""
    others = term.others if isinstance(term, Term) else (term.other,) if term.kind == "longer" else None
    mixed = term.kind == "points" and any(each.counting in ("length", "shortness") for each in among)
    return say(
        "term",
        kind=term.kind,
        low=term.low,
        high=None if term.high == NO_LIMIT else term.high,
        suit=term.suit if suit is None else suit,
        others=others,
        count="high" if mixed and term.counting == "hcp" else term.counting,
    )


def _worth_saying(way: Sequence[Term]) -> list[Term]:
    empty = ("points", "length")
    return [term for term in way if not (term.kind in empty and (term.low, term.high) == (0, NO_LIMIT))]


def all_of(way: Sequence[Term]) -> Message | None:
    return joined(map(term_said, _worth_saying(way)))


def ways_said(ways: Sequence[Way]) -> Message | None:
    return alternatives([[term_said(term, way) for term in _worth_saying(way)] for way in ways])


def fact(term: Term, hand: int, macro: str = "fact") -> Message:
    """What the hand has, by the term's measure."""
    kind = "length" if term.kind in ("longest", "longer") else term.kind
    value = hand_sets.shape_of(hand)[term.suit] if kind == "length" else int(term.measure(hand))
    return say(
        macro, kind=kind, value=value, suit=term.suit, count=term.counting, hcp=hand_sets.points_of(hand)
    )


def facts(way: Way, hand: int) -> Message | None:
    """Its points come first, once, and by the fullest count that the call uses."""
    counted = max(
        (term for term in way if term.kind == "points"), key=lambda t: t.counting != "hcp", default=None
    )
    others = [term for term in _worth_saying(way) if term.kind != "points"]
    return joined(fact(term, hand) for term in (counted or Term("points"), *others))
