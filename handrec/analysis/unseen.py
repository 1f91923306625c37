"""A record that never shows some cards. If they are few, what holds however they lay is proved."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from handrec.engine.holdings import Holdings
from handrec.engine.outcome import Outcome
from handrec.engine.play import legal_cards
from handrec.engine.steps import Played
from handrec.model.cards import SMALL_MASKS, SUITS, Card, cards_in, suit_of

Found = TypeVar("Found")
Lie = tuple[int, ...]  # by seat, its share of the unseen cards

MOST_LIES = 100
_MOST_UNSEEN = 12


def lies_of(outcome: Outcome) -> list[Lie]:
    """Every way that the unseen cards can have lain. There are none if they are too many to try."""
    holdings = outcome.holdings
    if not holdings or holdings.whole:
        return [(0, 0, 0, 0)] if holdings else []
    if not holdings.all_dealt or holdings.free.bit_count() > _MOST_UNSEEN or outcome.irregular:
        return []
    shares = _shares(holdings, cards_in(holdings.free), (0, 0, 0, 0))
    fitting = (lie for lie in shares if _has_its_small_cards(holdings, lie) and _allows_play(outcome, lie))
    lies = list(islice(fitting, MOST_LIES + 1))
    return lies if len(lies) <= MOST_LIES else []


def _shares(holdings: Holdings, cards: Sequence[Card], lie: Lie) -> Iterator[Lie]:
    if not cards:
        yield lie
        return
    bit = 1 << cards[0]
    for seat in holdings.seating.seats:
        if holdings.hidden(seat) & bit and (holdings.known[seat] | lie[seat]).bit_count() < holdings.size:
            yield from _shares(holdings, cards[1:], (*lie[:seat], lie[seat] | bit, *lie[seat + 1 :]))


def _has_its_small_cards(holdings: Holdings, lie: Lie) -> bool:
    for share, small in zip(lie, holdings.small, strict=True):
        held = Counter(map(suit_of, cards_in(share & sum(SMALL_MASKS))))
        if any(held[suit] < small[suit] for suit in SUITS):
            return False
    return True


def _allows_play(outcome: Outcome, lie: Lie) -> bool:
    return all(_legal(each, lie) >> each.card & 1 for each in outcome.steps.cards if lie[each.seat])


def _legal(played: Played, lie: Lie) -> int:
    pack, hand = played.known.pack, played.hands[played.seat] | lie[played.seat]
    follow = 0 if played.led is None else pack.masks[played.led]
    return legal_cards(hand, follow, pack.masks[pack.trumps] if played.unbroken else 0)


def in_every_lie(played: Played, lies: Sequence[Lie], find: Callable[[Played], Found | None]) -> list[Found]:
    """What is found of a card in each lie, or nothing if one of them has nothing."""
    found = []
    for lie in lies:
        hands = tuple(hand | share for hand, share in zip(played.hands, lie, strict=True))
        known = played.known._replace(holds=hands, may_hold=hands)
        at = replace(played, known=known, legal=_legal(played, lie)) if any(lie) else played
        if at.legal.bit_count() < 2 or not at.legal >> at.card & 1 or (each := find(at)) is None:
            return []
        found.append(each)
    return found
