"""The count: declarer's sure tricks, and where more can come from, by declarer's and dummy's cards alone."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from handrec.analysis.finesse import offered
from handrec.analysis.one_suit import Combination, ranks_in, split_chance
from handrec.analysis.suit_layout import DECLARER, DUMMY, SuitLayout, at_worst, cashable, entries
from handrec.engine.outcome import Outcome
from handrec.model.cards import KING, NOTRUMP, SUITS, Card, Suit, card_of, mask_of
from handrec.model.seating import opposite

Kind = Literal["promotion", "length", "finesse", "ruff", "discard"]

_LONG_SUIT = 7
_SHORT_SUIT = 2


class TrickSource(NamedTuple):
    """One way to more tricks. Sources overlap, so their tricks are never added up."""

    kind: Kind
    suit: Suit
    tricks: int
    # The cards that a promotion must drive out, or the honours of which a finesse needs one well placed.
    cards: tuple[Card, ...] = ()
    split: tuple[int, int] | None = None  # the worst that gives a long suit these tricks
    chance: float | None = None  # of that split or a better one
    # The hand that ruffs, that discards, or that a finesse is led towards. None if it can go either way.
    in_dummy: bool | None = None


class TrickCount(NamedTuple):
    suits: tuple[Combination, ...]
    sure: tuple[int, ...]  # by suit
    sources: tuple[TrickSource, ...]
    trumps: Suit

    @property
    def total(self) -> int:
        return sum(self.sure)

    def source(self, kind: Kind, suit: Suit) -> TrickSource | None:
        return next((each for each in self.sources if (each.kind, each.suit) == (kind, suit)), None)

    def within(self, losers: int) -> list[TrickSource]:
        """The sources that give their tricks for no more than so many lost."""
        return [source for source in self.sources if self.price(source) <= losers]

    def price(self, source: TrickSource) -> int:
        """The tricks that must be lost in a suit before a source gives any."""
        cards = self.suits[source.suit]
        if source.kind == "length" and source.split:
            return len(cards.best) - cards.won(source.split[0])
        if source.kind == "discard" and cards.sure <= len(cards[bool(source.in_dummy)]):
            promotion = self.source("promotion", source.suit)
            return len(promotion.cards) if promotion else 0
        return len(source.cards) if source.kind == "promotion" else 0

    def tricks_from(self, kind: Kind, suit: Suit) -> int:
        source = self.source(kind, suit)
        return source.tricks if source else 0

    def stranded(self, suit: Suit) -> int:
        """The sure tricks that even a good split leaves in the longer hand, if it has no sure entry."""
        cards = self.suits[suit]
        if self.sure[suit] <= min(map(len, cards)):
            return 0
        short = DECLARER if cards.is_longer_in_dummy else DUMMY
        left = self.sure[suit] - cashable(_on_a_good_split(cards), short)
        return left if left > 0 and not self._has_entry(suit) else 0

    def is_out_of_reach(self, source: TrickSource) -> bool:
        """Its last tricks lie in a hand that neither its own suit nor a likely winner can reach."""
        cards = self.suits[source.suit]
        long, short = cards[cards.is_longer_in_dummy], cards[not cards.is_longer_in_dummy]
        if source.kind not in ("promotion", "length") or len(long) == len(short):
            return False
        if source.kind == "promotion" and cards.promoted[-1] < len(short):
            return False
        if self.price(source) < len(short) and long[0] > short[-1]:
            return False  # the early rounds can be ducked
        others = (each for suit, each in enumerate(self.suits) if suit != source.suit)
        likely = ({KING, *(each.best[at] for at in each.promoted)} for each in others)
        held = (each[cards.is_longer_in_dummy] for suit, each in enumerate(self.suits) if suit != source.suit)
        return not self._has_entry(source.suit) and all(map(set.isdisjoint, likely, held))

    def _has_entry(self, suit: Suit) -> bool:
        """To the hand that is longer in this suit, by a winner in another or by a ruff."""
        in_dummy = self.suits[suit].is_longer_in_dummy
        if self.trumps != NOTRUMP and len(self.suits[self.trumps][in_dummy]) > _SHORT_SUIT:
            return True
        others = (_on_a_good_split(each) for other, each in enumerate(self.suits) if other != suit)
        return any(entries(lie, DUMMY if in_dummy else DECLARER) for lie in others)


def at_most(sources: Sequence[TrickSource]) -> int:
    """In one suit, a ruff, a finesse and length may all be after the same trick."""
    promoted = sum(each.tricks for each in sources if each.kind == "promotion")
    others = [each for each in sources if each.kind not in ("promotion", "discard")]
    return promoted + sum(max((e.tricks for e in others if e.suit == suit), default=0) for suit in SUITS)


@lru_cache(maxsize=32)
def _on_a_good_split(cards: Combination) -> SuitLayout:
    longer = cards.missing[: (len(cards.missing) + 1) // 2]
    return at_worst(mask_of(cards.hand), mask_of(cards.dummy), mask_of(longer))


@lru_cache(maxsize=32)  # the story, its plan and the stops all ask
def count_tricks(hand: int, dummy: int, trumps: Suit) -> TrickCount:
    suits = tuple(Combination(ranks_in(hand, suit), ranks_in(dummy, suit)) for suit in SUITS)
    sources = [
        source
        for find in (_promotion, _length, _finesse)
        for suit in SUITS
        if (source := find(suits[suit], suit))
    ]
    if trumps != NOTRUMP:
        sources += [*_ruffs(suits, trumps), *_discards(suits, trumps)]
    return TrickCount(suits, tuple(each.sure for each in suits), tuple(sources), trumps)


def trick_count_of(outcome: Outcome) -> TrickCount | None:
    """None for an ending, or unless the contract and every card of declarer's and dummy's are known."""
    declarer, holdings, trumps = outcome.declarer, outcome.holdings, outcome.trumps
    if declarer is None or trumps is None or not holdings or outcome.deal.ending:
        return None
    hand, dummy = holdings.known[declarer], holdings.known[opposite(declarer)]
    return count_tricks(hand, dummy, trumps) if hand.bit_count() == dummy.bit_count() == 13 else None


def _promotion(cards: Combination, suit: Suit) -> TrickSource | None:
    if not (rounds := cards.promoted):
        return None
    to_go = sorted((rank for rank in cards.losses()[: rounds[-1]] if rank is not None), reverse=True)
    return TrickSource("promotion", suit, len(rounds), tuple(card_of(suit, rank) for rank in to_go))


def _length(cards: Combination, suit: Suit) -> TrickSource | None:
    missing = len(cards.missing)
    if len(cards.ours) < _LONG_SUIT:
        return None
    lengths = range((missing + 1) // 2, missing + 1)
    most = cards.won(lengths[0])
    longest = max(length for length in lengths if cards.won(length) == most)
    more = most - cards.sure - len(cards.promoted)
    split, chance = (longest, missing - longest), split_chance(missing, longest)
    return TrickSource("length", suit, more, split=split, chance=chance) if more > 0 else None


def _finesse(cards: Combination, suit: Suit) -> TrickSource | None:
    offer = offered(cards, suit)
    return TrickSource("finesse", suit, 1, offer.honours, in_dummy=offer.towards_dummy) if offer else None


def _ruffs(suits: tuple[Combination, ...], trumps: Suit) -> list[TrickSource]:
    """With trumps of equal length, the hand that can ruff more is the short one."""
    hand, dummy = map(len, suits[trumps])
    short = [in_dummy for in_dummy, fits in ((True, dummy <= hand), (False, hand <= dummy)) if fits]
    options = [list(_ruffs_in(suits, trumps, in_dummy)) for in_dummy in short]
    return max(options, key=lambda sources: sum(source.tricks for source in sources))


def _ruffs_in(suits: tuple[Combination, ...], trumps: Suit, in_dummy: bool) -> Iterator[TrickSource]:
    for suit, cards in enumerate(suits):
        short, long = len(cards[in_dummy]), len(cards[not in_dummy])
        by_high_cards = cards.promoted[-1] + 1 if cards.promoted else cards.sure
        tricks = min(long - max(short, by_high_cards), len(suits[trumps][in_dummy]))
        if suit != trumps and short <= _SHORT_SUIT and tricks > 0:
            yield TrickSource("ruff", suit, tricks, in_dummy=in_dummy)


def _discards(suits: tuple[Combination, ...], trumps: Suit) -> Iterator[TrickSource]:
    plain = [suit for suit in SUITS if suit != trumps]
    for suit in plain:
        cards = suits[suit]
        in_dummy = len(cards.dummy) < len(cards.hand)
        spare = cards.sure + len(cards.promoted) - len(cards[in_dummy])
        losers = sum(_losers(suits[other], in_dummy) for other in plain if other != suit)
        if spare > 0 and losers:
            yield TrickSource("discard", suit, min(spare, losers), in_dummy=in_dummy)


def _losers(cards: Combination, in_dummy: bool) -> int:
    """The rounds lost from the top while this hand still has to follow."""
    return sum(lost is not None for lost in cards.losses()[cards.sure : len(cards[in_dummy])])
