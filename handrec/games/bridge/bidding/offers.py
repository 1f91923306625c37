"""A call that is open to a player, from a row or a general rule, and what a player has shown."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from handrec.games.bridge.bidding import hand_sets
from handrec.games.bridge.bidding.hand_sets import EVERY_HAND, HandSet
from handrec.games.bridge.bidding.system import SystemRow
from handrec.games.bridge.bidding.terms import Term, Way, by_honours, fits, hands_for, length, points
from handrec.games.bridge.bidding.wording import all_of, joined, say, term_said
from handrec.model.cards import NOTRUMP, SUITS, Suit
from handrec.model.words import Message
from handrec.robots.hand_orders import HAND, NO_LIMIT, Span

LIMITED = 21  # an upper limit beyond this tells partner nothing
_NARROW = 5  # the widest range of a limit bid
_WEAK = 12  # with no lower limit, a higher upper one says nothing
_SHARPER = 3  # a difference in points that is worth telling
_BALANCED = Term("balanced", 1, 1)


class CallOffer(NamedTuple):
    call: str
    id: str
    ways: tuple[Way, ...]  # any of these
    force: str | None = None
    artificial: bool = False
    row: SystemRow | None = None  # None for a general rule
    hands: HandSet = 0  # those that may make it, after the caller's earlier calls and the better offers

    def way_for(self, hand: int) -> Way | None:
        return next((way for way in self.ways if fits(way, hand)), None)


class Offers:
    """The offers to one player, best first. Each denies those before it."""

    def __init__(self, possible: HandSet) -> None:
        self.left = possible
        self.listed: list[CallOffer] = []

    def add(self, offer: CallOffer) -> None:
        may = must = 0
        for way in offer.ways:
            hands = hands_for(way)
            may |= hands
            if not by_honours(way):
                must |= hands
        self.listed.append(offer._replace(hands=may & self.left))
        self.left ^= self.left & must


class Shown:
    """What a player's calls have shown and denied."""

    def __init__(
        self,
        hands: HandSet = EVERY_HAND,
        honours: tuple[tuple[Way, ...], ...] = (),
        suits: tuple[Suit, ...] = (),
        guessed: HandSet = EVERY_HAND,
        counts_shortness: bool = False,
        named: frozenset[Suit] = frozenset(),
    ) -> None:
        self.hands = hands
        self.honours = honours  # of each call that spoke of honours, one way holds
        self.suits = suits  # those bid naturally, in order
        self.guessed = guessed  # what to assume of calls that the system does not have
        self.counts_shortness = counts_shortness  # whether any of the calls did
        self.named = named  # the suits in which a call promised length; notrump for a balanced hand

    def fits(self, hand: int) -> bool:
        return hand_sets.includes(self.hands, hand) and all(
            any(fits(way, hand) for way in ways) for ways in self.honours
        )

    @cached_property
    def points(self) -> Span:
        return hand_sets.points_span(self.hands)

    @property
    def is_limited(self) -> bool:
        """Whether partner knows the strength closely enough to place the contract."""
        spans = (hand_sets.points_span(self.likely, count) for count in ("hcp", "shortness"))
        return any(high - low <= _NARROW for low, high in spans)

    @property
    def is_balanced(self) -> bool:
        return not self.hands & ~hands_for((_BALANCED,))

    @cached_property
    def lengths(self) -> tuple[Span, ...]:
        return tuple(hand_sets.length_span(self.hands, suit) for suit in SUITS)

    @cached_property
    def likely(self) -> HandSet:
        """The hands to bid for: freaks are left out, unless the calls have shown one."""
        guessed = self.hands & self.guessed or self.hands
        return guessed & hand_sets.ordinary() or guessed

    @cached_property
    def likely_lengths(self) -> tuple[Span, ...]:
        return tuple(hand_sets.length_span(self.hands & self.guessed or self.hands, suit) for suit in SUITS)

    def promised(self, kind: str) -> list[Term]:
        """The terms of a kind that hold whichever way a call was meant."""
        return [
            term
            for first, *others in self.honours
            for term in first
            if term.kind == kind and all(term in way for way in others)
        ]

    @property
    def said(self) -> Message | None:
        return self.said_with(())

    def said_with(self, usual: Iterable[Term]) -> Message | None:
        """`usual` are the points that the calls need as a rule, which a shapely hand may lack."""
        suits = [
            length(suit, least, most if most < min(least + 2, HAND) else NO_LIMIT)
            for suit, (least, most) in enumerate(self.lengths)
            # A length that follows only from the other suits is nothing that a player would say was shown.
            if (least > 2 if suit in self.suits else least > 3 and suit in self.named)
        ]
        shape = [_BALANCED] if self.is_balanced and NOTRUMP in self.named else []
        strength = self._strength()
        least = max((term.low for term in usual if term.counting == strength.counting), default=0)
        if not 0 < strength.low < least <= strength.high:
            return all_of((strength, *shape, *suits))
        told = say("or_lighter", usual=term_said(strength._replace(low=least)), fewest=strength.low)
        return joined((told, *map(term_said, (*shape, *suits))))

    def _strength(self) -> Term:
        """A raise is measured with its shortness, and in high cards alone would seem to promise nothing."""
        spans = {count: hand_sets.points_span(self.hands, count) for count in ("hcp", "shortness")}
        plain, shaped = (min(high, LIMITED) - min(low, LIMITED) for low, high in spans.values())
        says_more = shaped + _SHARPER <= plain or spans["shortness"][0] >= spans["hcp"][0] + 2 * _SHARPER
        count = "shortness" if self.counts_shortness and says_more else "hcp"
        low, high = spans[count]
        if low < _SHARPER:
            return points(0, high if high <= _WEAK else NO_LIMIT, count)
        return points(low, high if high <= max(LIMITED, low + _SHARPER) else NO_LIMIT, count)
