"""Declarer's plan: his sure tricks as they can really be cashed, and the entries that the rest need."""

from functools import lru_cache
from typing import NamedTuple

from handrec.analysis.finesse import finessable
from handrec.analysis.suit_layout import (
    DECLARER,
    DECLARING,
    DUMMY,
    LEFT,
    PARTNER,
    SuitLayout,
    at_worst,
    cashable,
    entries,
    length,
    top_tricks,
)
from handrec.engine.seat_view import SeatView
from handrec.model.cards import ACE, NOTRUMP, SPADES, SUITS, Card, Suit, card_of, holding_in, mask_of, suit_of
from handrec.model.pack import pack_for

_CACHE = 1 << 14


class SuitPlan(NamedTuple):
    """One suit at its worst, with every missing card in one defender's hand."""

    lie: SuitLayout
    sure: int
    long_hand: str
    to_set_up: int  # the long cards that it may yield once the short hand has run out
    entries: dict[str, int]  # to each hand
    runs: dict[str, int]  # from each hand
    lead_from: str | None  # the hand that must lead for a finesse


def _high_cards(lie: SuitLayout) -> SuitLayout:
    """Below three missing cards it matters only who has any, so that like suits meet in the cache."""
    *high, low = lie.split(LEFT, 3)
    return LEFT.join([*high, "".join(sorted(set(low)))]) if len(high) == 3 else lie


@lru_cache(_CACHE)
def _finesse_from(lie: SuitLayout) -> str | None:
    """Where the highest finesse is led from. The cards left count as spades from the ace down."""
    held = dict.fromkeys((*DECLARING, LEFT), 0)
    for place, holder in enumerate(lie):
        held[holder] |= 1 << card_of(SPADES, ACE - place)
    cards = {
        hand: finessable(pack_for(NOTRUMP), SPADES, held[hand], held[PARTNER[hand]], held[LEFT])
        for hand in DECLARING
    }
    return max(cards, key=cards.__getitem__) if any(cards.values()) else None


@lru_cache(_CACHE)
def _suit_plan(lie: SuitLayout) -> SuitPlan:
    sure, long, missing = top_tricks(lie), length(lie), lie.count(LEFT)
    spare = long - max(sure, len(lie) - missing - long) if long > (missing + 1) // 2 else 0
    return SuitPlan(
        lie,
        sure,
        DUMMY if lie.count(DUMMY) > lie.count(DECLARER) else DECLARER,
        spare,
        {hand: entries(lie, hand) for hand in DECLARING},
        {hand: cashable(lie, hand) for hand in DECLARING},
        _finesse_from(_high_cards(lie)) if sure < long else None,
    )


class Plan(NamedTuple):
    suits: tuple[SuitPlan, ...]
    on_lead: str | None  # None unless it is sure to be one of declarer's hands

    @property
    def sure(self) -> int:
        return sum([suit.sure for suit in self.suits])

    def entries(self, hand: str) -> int:
        return sum([suit.entries[hand] for suit in self.suits])

    def blocked(self, suit: SuitPlan) -> int:
        """The suit's sure tricks that need an entry in another suit."""
        return max(0, suit.sure - (suit.runs[self.on_lead] if self.on_lead else max(suit.runs.values())))

    @property
    def stranded(self) -> int:
        """The sure tricks that cannot be reached."""
        return sum(
            blocked
            for suit in self.suits
            if (blocked := self.blocked(suit))
            and self.entries(suit.long_hand) == suit.entries[suit.long_hand]
        )


def _hand_to_play(view: SeatView) -> str:
    return DECLARER if view.seat == view.opening.declarer else DUMMY


def _planned(view: SeatView, suit: Suit, gone: int = 0) -> SuitPlan:
    declarer, dummy, holds = view.opening.declarer, view.opening.dummy, view.known.holds
    assert declarer is not None and dummy is not None
    held = (holds[declarer], holds[dummy], view.unseen)
    return _suit_plan(at_worst(*[holding_in(cards & ~gone, suit) for cards in held]))


def plan_of(view: SeatView) -> Plan:
    """The cards on the table are left out."""
    return Plan(tuple(_planned(view, suit) for suit in SUITS), None if view.trick else _hand_to_play(view))


def plan_after(view: SeatView, plan: Plan, card: Card) -> Plan:
    """Once the trick is over. The other hand wins it if that is needed and sure, and else plays low."""
    led, place = suit_of(card) if view.led is None else view.led, len(view.trick)
    theirs = [] if view.plays_last else view.may_hold(view.left, led) if place else view.against(led)
    ours = {card: _hand_to_play(view)}
    if place >= 2:
        ours[view.trick[place - 2]] = PARTNER[ours[card]]
    elif partners := view.may_hold(view.partner, led):
        to_beat = max(each for each in (*view.trick, card, *theirs) if suit_of(each) == led)
        higher = [each for each in partners if each > to_beat and to_beat != card]
        ours[(higher or partners)[0]] = PARTNER[ours[card]]
    trick = [*view.trick, *ours, *theirs[-1:]]
    gone, suits = mask_of([*ours, *theirs[:1]]), list(plan.suits)
    for suit in {suit_of(card), led}:
        suits[suit] = _planned(view, suit, gone)
    return Plan(tuple(suits), ours.get(trick[view.pack.winner(trick)]))
