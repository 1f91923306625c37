"""What a call shows, such as `15-17 balanced` or `5+ M, good M`: the terms of `deal --hand`, and more."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from handrec.analysis.guidelines import stops
from handrec.games.bridge.bidding import hand_sets
from handrec.games.bridge.bidding.hand_sets import EVERY_HAND, HandSet, Shape
from handrec.model.cards import ACE, HEARTS, KING, QUEEN, SPADES, SUITS, TEN, Hand, Suit, card_of, holding_in
from handrec.model.problems import Unreadable
from handrec.model.words import Message
from handrec.robots.hand_orders import END_OF_TERM, NO_LIMIT, RANGE, SUIT_WORDS, range_in, term_pattern

LETTERS = ("M", "OM", "m", "om", "x", "y", "z", "w")  # each stands for a suit
# Capitals tell a major from a minor, so these two are spelt out before the rest is put in lower case.
_SPELT_OUT = {"M": "major", "OM": "othermajor"}
_SUITS: dict[str, Suit | str] = {**SUIT_WORDS, **{_SPELT_OUT.get(each, each): each for each in LETTERS}}
_SUIT = f"(?P<suit>{'|'.join(_SUITS)})"
_PLAIN_TERM = term_pattern(_SUITS)
_FURTHER_TERMS = {
    kind: re.compile(pattern + END_OF_TERM)
    for kind, pattern in {
        "together": rf"{RANGE} together",
        "aces": rf"{RANGE} aces?",
        "kings": rf"{RANGE} kings?",
        "honours": rf"{RANGE} honou?rs? in {_SUIT}",
        "tops": rf"{RANGE} top honou?rs? in {_SUIT}",
        "unbid": r"(?P<low>[0-9])(?P<high>)(?P<more>\+) in each unbid suit",
        "rule": r"rule of (?P<low>15|1[89]|2[0-2])",
        "major": r"a four-card major",
        "long-major": r"a five-card major",
        "even": r"no singleton",
        "longest": rf"longest {_SUIT}",
        "longer": rf"{_SUIT} ?(?P<sign>>=?) ?(?P<other>{'|'.join(_SUITS)})",
        "ace": rf"(?P<no>no )?ace in {_SUIT}",
        "good": rf"good {_SUIT}",
        "stoppers": r"stoppers",
        "stopper": rf"(?P<no>no )?stopper in {_SUIT}",
    }.items()
}
_BY_HONOURS = frozenset({"aces", "kings", "honours", "tops", "good", "stopper", "ace"})


class Term(NamedTuple):
    """A measure of a hand that must lie in a range. A quality that it has or lacks measures 1 or 0."""

    kind: str
    low: int = 1
    high: int = NO_LIMIT
    suit: Suit = SPADES
    others: tuple[Suit, ...] = ()  # the unbid suits, or those that this one is compared with
    counting: str = "hcp"

    def of_shape(self, shape: Shape) -> int:
        if self.kind == "length":
            return shape[self.suit]
        if self.kind == "balanced":
            return hand_sets.is_balanced(shape)
        if self.kind == "unbid":
            return min(shape[suit] for suit in self.others)
        if self.kind in ("major", "long-major"):
            return (4 if self.kind == "major" else 5) in (shape[SPADES], shape[HEARTS])
        if self.kind == "even":
            return min(shape) > 1
        return shape[self.suit] - max((shape[other] for other in self.others), default=0)

    def measure(self, hand: int) -> int:
        if self.kind == "points":
            return hand_sets.points_of(hand, self.counting)
        if self.kind not in _BY_HONOURS:
            return self.of_shape(hand_sets.shape_of(hand))
        if self.kind in ("aces", "kings"):
            return sum(hand >> card_of(suit, ACE if self.kind == "aces" else KING) & 1 for suit in SUITS)
        if self.kind == "ace":
            return hand >> card_of(self.suit, ACE) & 1
        if self.kind == "stopper":
            return stops(Hand(hand), self.suit)
        honours, tops = ((holding_in(hand, self.suit) >> rank).bit_count() for rank in (TEN, QUEEN))
        return {"honours": honours, "tops": tops, "good": tops >= 2 or honours >= 3}[self.kind]

    def holds(self, hand: int) -> bool:
        return self.low <= self.measure(hand) <= self.high


Way = tuple[Term, ...]  # one way to fit a call: all of these hold


@lru_cache(2048)
def points(low: int, high: int = NO_LIMIT, count: str = "hcp") -> Term:
    return Term("points", max(low, 0), high, counting=count)


@lru_cache(1024)
def length(suit: Suit, low: int, high: int = NO_LIMIT) -> Term:
    return Term("length", max(low, 0), high, suit)


def stoppers(suits: Iterable[Suit]) -> Way:
    return tuple(Term("stopper", suit=suit) for suit in suits)


def fits(way: Way, hand: int) -> bool:
    return all(term.holds(hand) for term in way)


def by_honours(way: Way) -> Way:
    """The terms that points and shape do not settle."""
    return tuple(term for term in way if term.kind in _BY_HONOURS)


@lru_cache(2048)
def _meeting(term: Term) -> HandSet:
    if term.kind == "points":
        return hand_sets.with_points(term.counting, term.low, term.high)
    if term.kind == "length":
        return hand_sets.with_length(term.suit, term.low, term.high)
    if term.kind in ("aces", "kings"):
        each = 4 if term.kind == "aces" else 3
        return hand_sets.with_points("hcp", each * term.low, NO_LIMIT) if term.low <= len(SUITS) else 0
    if term.kind in _BY_HONOURS:
        possible = term.low <= (3 if term.kind == "tops" else 5)
        return hand_sets.with_length(term.suit, term.low, NO_LIMIT) if possible else 0
    return hand_sets.shaped(lambda shape: term.low <= term.of_shape(shape) <= term.high)


@lru_cache(2048)
def hands_for(way: Way) -> HandSet:
    """Every hand that may fit. If no term is about honours, each of them does."""
    hands = EVERY_HAND
    for term in way:
        hands &= _meeting(term)
    return hands


class Setting(NamedTuple):
    """What the auction must supply before a row's terms can be tested."""

    letters: tuple[tuple[str, Suit], ...] = ()
    partner: int = 0  # the fewest points that partner has shown
    theirs: tuple[Suit, ...] = ()
    unbid: tuple[Suit, ...] = SUITS


class RowTerm(NamedTuple):
    """A term as a row has it: a suit may be a letter, and points may be counted with partner's."""

    kind: str
    low: int = 1
    high: int = NO_LIMIT
    suit: Suit | str = SPADES
    other: Suit | str = SPADES
    counting: str = "hcp"

    def terms(self, setting: Setting) -> Way:
        letters = dict(setting.letters)
        suit, other = (letters[each] if isinstance(each, str) else each for each in (self.suit, self.other))
        if self.kind == "together":
            high = self.high if self.high == NO_LIMIT else self.high - setting.partner
            return (points(self.low - setting.partner, high, self.counting),)
        if self.kind == "unbid":
            return (Term("unbid", self.low, others=setting.unbid),) if setting.unbid else ()
        if self.kind == "stoppers":
            return stoppers(setting.theirs)
        rivals = tuple(each for each in setting.unbid if each != suit)
        others = {"longest": rivals, "longer": (other,)}.get(self.kind, ())
        return (Term(self.kind, self.low, self.high, suit, others, self.counting),)


def _wanted(kind: str, found: re.Match[str], count: str) -> RowTerm:
    said = found.groupdict()
    suit = _SUITS[said.get("suit") or "spades"]
    if kind == "rule":
        total = int(said["low"])
        return RowTerm("points", total, counting="spades" if total == 15 else "two-suits")
    if said.get("shape"):
        return RowTerm("balanced", *((1, 1) if said["shape"] == "balanced" else (0, 0)))
    if kind in ("longest", "longer"):
        return RowTerm(kind, int(said.get("sign") == ">"), NO_LIMIT, suit, _SUITS[said.get("other") or "s"])
    if not said.get("low"):
        return RowTerm(kind, 0, 0, suit) if said.get("no") else RowTerm(kind, suit=suit)
    low, high = range_in(found)
    if low > high:
        raise Unreadable(Message("declaring/dealing.hand_backwards", text=found[0].strip(" ,")))
    kind = kind or ("length" if said["suit"] else "points")
    counted = kind in ("points", "together") and not said.get("hcp")
    return RowTerm(kind, low, high, suit, counting=count if counted else "hcp")


def _read_way(text: str, count: str) -> tuple[RowTerm, ...]:
    wanted, at = [], 0
    while at < len(text):
        for kind, pattern in (*_FURTHER_TERMS.items(), ("", _PLAIN_TERM)):
            if found := pattern.match(text, at):
                wanted.append(_wanted(kind, found, count))
                at = found.end()
                break
        else:
            raise Unreadable(Message("bridge/systems.unreadable_shows", text=text[at:]))
    return tuple(wanted)


def read_shows(text: str, count: str = "hcp") -> tuple[tuple[RowTerm, ...], ...]:
    """The alternatives, which `or` sets apart. Raises Unreadable."""
    spelt = re.sub(r"(?<![A-Za-z])O?M(?![A-Za-z])", lambda found: _SPELT_OUT[found[0]], text)
    return tuple(_read_way(way, count) for way in re.split(r"[,;]? or ", " ".join(spelt.lower().split())))
