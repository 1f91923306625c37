"""Terms as messages: what a call shows, and what a hand has."""

from collections.abc import Iterable, Sequence

from handrec.games.bridge.bidding import hand_sets
from handrec.games.bridge.bidding.terms import RowTerm, Term, Way
from handrec.model.cards import Suit
from handrec.model.words import Message
from handrec.robots.hand_orders import NO_LIMIT


def say(macro: str, /, **arguments: object) -> Message:
    return Message(f"bridge/bidding.{macro}", **arguments)


def joined(parts: Iterable[Message]) -> Message | None:
    said = tuple(dict.fromkeys(parts))
    return say("all_of", parts=said) if said else None


def any_of(parts: Iterable[Message | None]) -> Message | None:
    """None if any of the alternatives promises nothing."""
    said = tuple(dict.fromkeys(parts))
    return say("any_of", parts=said) if said and all(said) else None


def term_said(term: Term | RowTerm, suit: Suit | str | None = None) -> Message:
    others = term.others if isinstance(term, Term) else (term.other,) if term.kind == "longer" else None
    return say(
        "term",
        kind=term.kind,
        low=term.low,
        high=None if term.high == NO_LIMIT else term.high,
        suit=term.suit if suit is None else suit,
        others=others,
        count=term.counting,
    )


def _worth_saying(way: Sequence[Term]) -> list[Term]:
    empty = ("points", "length")
    return [term for term in way if not (term.kind in empty and (term.low, term.high) == (0, NO_LIMIT))]


def all_of(way: Sequence[Term]) -> Message | None:
    return joined(map(term_said, _worth_saying(way)))


def ways_said(ways: Sequence[Way]) -> Message | None:
    """What the alternatives have in common is said once."""
    common = [term for term in ways[0] if all(term in way for way in ways)]
    either = tuple(all_of([term for term in way if term not in common]) for way in ways)
    if not all(either):
        return all_of(common)
    return say("either", common=all_of(common), parts=either)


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
