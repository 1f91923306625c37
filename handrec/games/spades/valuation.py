"""What a Spades hand is worth, for robots, stories and worksheets. This is advice, and never an error.

The weights of `likely_tricks` and `nil_chance` were fitted to some thousands of robot deals.
"""

from math import exp
from typing import NamedTuple

from handrec.model.cards import ACE, CLUBS, DIAMONDS, HEARTS, KING, QUEEN, SPADES, Card, Suit, cards_in
from handrec.model.pack import Pack
from handrec.model.seating import Seating

SIDE_SUITS = (HEARTS, DIAMONDS, CLUBS)

_LOW_CARD_RISKS = (2.9, 1.95, 0.9, 0.25)  # of a suit's lowest card, its next, and so on, were each an ace
_NO_COVER = {4: 1.2, 3: 1.8, 2: 3.5}  # by the number of players: what a nil loses for want of a partner
# Each card counts for so many times as much, and low ones win so many tricks too.
_FEWER_PLAYERS = {4: (1.0, 0.0), 3: (1.0, 0.3), 2: (1.4, 1.9)}


def ranks_in(hand: int, pack: Pack, suit: Suit) -> list[int]:
    """The ranks that a hand holds in a suit, highest first."""
    return sorted((pack.rank[card] for card in cards_in(hand & pack.masks[suit])), reverse=True)


def spades_above(hand: int, pack: Pack) -> list[int]:
    """For each spade, from the highest down, how many higher ones the hand lacks."""
    top = max(pack.rank)
    return [top - rank - place for place, rank in enumerate(ranks_in(hand, pack, SPADES))]


def sure_tricks(hand: int, pack: Pack) -> int:
    """Side aces, a king beside its ace, and spades that nothing can beat."""
    # Each higher spade can kill only one of ours, and we choose which by leading from the top.
    spades = max([0, *(place + 1 - higher for place, higher in enumerate(spades_above(hand, pack)))])
    held = [ranks_in(hand, pack, suit) for suit in SIDE_SUITS]
    return spades + sum(1 + (KING in ranks) for ranks in held if ACE in ranks)


class Counted(NamedTuple):
    """A hand's tricks as a player counts them."""

    honours: tuple[Card, ...]
    long: int  # small spades after the third
    ruffs: tuple[Suit, ...]  # the short suits for which a spade is spare

    @property
    def total(self) -> int:
        return len(self.honours) + self.long + len(self.ruffs)


def counted_tricks(hand: int, pack: Pack) -> Counted:
    """High spades with a guard for each higher one, long spades, aces, guarded kings, and ruffs."""
    spades = sorted(cards_in(hand & pack.masks[SPADES]), key=pack.rank.__getitem__, reverse=True)
    above = spades_above(hand, pack)
    high = [card for at, card in enumerate(spades) if not above[at] or above[at] + at < min(3, len(spades))]
    long = max(0, len(spades) - max(3, len(high)))
    held = {suit: cards_in(hand & pack.masks[suit]) for suit in SIDE_SUITS}
    side = [
        card
        for cards in held.values()
        for card in cards
        if pack.rank[card] == ACE or (pack.rank[card] == KING and len(cards) > 1)
    ]
    short = sorted((suit for suit in SIDE_SUITS if len(held[suit]) < 2), key=lambda suit: len(held[suit]))
    guards = above[len(high) - 1] if high else 0  # a spade that guards an honour cannot ruff as well
    return Counted((*high, *side), long, tuple(short[: max(0, len(spades) - len(high) - long - guards)]))


def likely_tricks(hand: int, pack: Pack, seating: Seating) -> float:
    """The tricks that a hand takes on average, if it tries for them all."""
    above = spades_above(hand, pack)
    guarded = sum(higher <= min(2, len(above) - place - 1) for place, higher in enumerate(above[:3]))
    spare = min(len(above), 3) - guarded
    honours = sum(0 < higher + place < 4 for place, higher in enumerate(above))
    tricks = 0.58 * guarded + 0.17 * spare + 0.45 * above.count(0) + 0.2 * honours
    tricks += 0.38 * max(0, len(above) - 3) + 0.24 * max(0, len(above) - 4)
    ruffs = 0
    for suit in SIDE_SUITS:
        ranks = ranks_in(hand, pack, suit)
        tricks += (ACE in ranks) + 0.3 * (QUEEN in ranks and 2 < len(ranks) < 5)
        if KING in ranks and len(ranks) > 1:
            tricks += 0.77 - 0.07 * max(0, len(ranks) - 3)
        ruffs += max(0, 3 - len(ranks))
    tricks += 0.16 * min(ruffs, spare) + 0.35 * min(ruffs, max(0, len(above) - 1)) - 0.06
    times, more = _FEWER_PLAYERS[seating.size]
    return times * tricks + more


def nil_chance(hand: int, pack: Pack, seating: Seating) -> float:
    """The chance of taking no trick. Only the lowest cards of a suit matter, since the rest can be thrown."""
    above = spades_above(hand, pack)
    if 0 in above or len(above) > 4:
        return 0
    odds = 2.95 - (0 if seating.partners else _NO_COVER[seating.size])
    for suit in SIDE_SUITS:
        lowest_first = ranks_in(hand, pack, suit)[::-1]
        odds -= sum(
            risk * (rank / ACE) ** 3 for risk, rank in zip(_LOW_CARD_RISKS, lowest_first, strict=False)
        )
        odds += 0.25 * (len(lowest_first) == 1)
    odds -= sum(1.6 * (max(0, ACE - higher - place) / ACE) ** 3 for place, higher in enumerate(above))
    odds -= {3: 0.15, 4: 0.9}.get(len(above), 0)
    return 1 / (1 + exp(-odds))


def too_strong_for_nil(hand: int, pack: Pack, passed: int) -> bool:
    """One sure trick can often be thrown away, and so can one for each card that is passed."""
    return sure_tricks(hand, pack) > 1 + passed


def suits_nil(hand: int, pack: Pack) -> bool:
    """Whether a hand has few and low spades, and low cards to play under in every other suit.

    `deal --nil` shuffles until this holds, so any change here deals other cards from a seed.
    """
    above = spades_above(hand, pack)
    if len(above) > 3 or (above and above[0] < 3 + len(above) // 2):
        return False
    lowest_first = [ranks_in(hand, pack, suit)[::-1] for suit in SIDE_SUITS]
    if any(ranks and ranks[-1] >= (ACE if len(ranks) > 4 else KING) for ranks in lowest_first):
        return False
    return all(rank <= most for ranks in lowest_first for rank, most in zip(ranks, (5, 7, 9), strict=False))
