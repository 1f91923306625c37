"""A feature is a name, and how far it holds for a card: an input to the fitted network in `merit.py`.

It is a guess, and may weigh against its own name, so it is never shown as the reason for a card.
"""

from handrec.analysis.suit_layout import DECLARER, DUMMY, LEFT, PARTNER
from handrec.engine.seat_view import SeatView
from handrec.model.cards import ACE, NOTRUMP, Card, Suit, rank_of, suit_of
from handrec.robots.cardplay.guesses import Guesses
from handrec.robots.cardplay.plan import Plan

Features = dict[str, float]

_SCARCITY = (1, 0.45, 0.2, 0.1)  # of none, one, two and three entries


def under(heading: str, features: Features) -> Features:
    return {f"{heading}: {name}": amount for name, amount in features.items()}


def of_the_card(view: SeatView, card: Card) -> Features:
    below = view.known.holds[view.seat] & view.pack.masks[suit_of(card)] & (1 << card) - 1
    return {"rank": rank_of(card) / ACE, "lowest": not below, "master": view.is_master(card)}


def of_the_suit(guesses: Guesses, suit: Suit) -> Features:
    view = guesses.view
    mine, theirs = view.mine(suit), view.against(suit)
    return {
        "my length": len(mine) / 4,
        "partner's length": guesses.length(guesses.partner, suit) / 4,
        "length on my left": guesses.length(guesses.left, suit) / 4,
        "length on my right": guesses.length(guesses.right, suit) / 4,
        "my best is beaten": min(3, view.beaten_by(mine[-1], theirs)) / 3,
    }


def of_the_position(guesses: Guesses, plan: Plan | None) -> Features:
    """What is the same for every card, and so counts only by the patterns that it is part of."""
    view, trumps = guesses.view, guesses.view.trumps
    found: Features = {
        "always": 1,
        "tricks left": view.tricks_left / 13,
        "notrump": trumps == NOTRUMP,
        "plays before dummy": guesses.me == LEFT,
        "my trumps": guesses.length(guesses.me, trumps) / 4,
        "partner's trumps": guesses.length(guesses.partner, trumps) / 4,
        "their trumps": (guesses.length(guesses.left, trumps) + guesses.length(guesses.right, trumps)) / 4,
    }
    if plan:
        found |= {
            "share on top": plan.sure / view.tricks_left,
            "my entries": min(3, plan.entries(guesses.me)) / 3,
            "partner's entries": min(3, plan.entries(guesses.partner)) / 3,
            "open suits": sum([suit.lie[:1] == LEFT for suit in plan.suits]) / 4,
        }
    return found


def of_the_plan(before: Plan, after: Plan, hand: str) -> Features:
    """The state in which a card from this hand leaves declarer's plan."""
    entries = {each: after.entries(each) for each in (DECLARER, DUMMY)}
    scarce = {each: _SCARCITY[count] if count < len(_SCARCITY) else 0 for each, count in entries.items()}
    return {
        "sure tricks": after.sure + (after.on_lead is not None) - before.sure,
        "keeps the lead here": after.on_lead == hand,
        "puts partner on lead": after.on_lead == PARTNER[hand],
        "blocked winners": sum(map(after.blocked, after.suits)),
        "stranded winners": after.stranded,
        "long cards short of entries": sum(
            [min(suit.to_set_up, 3) * scarce[suit.long_hand] for suit in after.suits]
        ),
        "finesses short of entries": sum([scarce[suit.lead_from] for suit in after.suits if suit.lead_from]),
        "placed for a finesse": any(
            suit.lead_from == after.on_lead for suit in after.suits if suit.lead_from
        ),
        "this hand short of entries": scarce[hand],
        "partner short of entries": scarce[PARTNER[hand]],
    }
