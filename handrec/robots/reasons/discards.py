"""Reasons for a discard: why the trick is let go, and why this card can be spared."""

from handrec.model.cards import JACK, SUITS, Card, Suit
from handrec.model.words import Message
from handrec.robots.reasons.choice import CardChoice


def why_discard(choice: CardChoice) -> list[Message]:
    lets_go, spared = _lets_go(choice), _spared(choice)
    return [lets_go, spared] if lets_go and spared else []


def _lets_go(choice: CardChoice) -> Message | None:
    view, top = choice.view, choice.view.top
    assert top is not None
    if choice.partner_is_winning and not choice.threats(top):
        return Message("hints.void_partner_has_it", suit=choice.led, top=top, mate=choice.mate)
    if not view.winners():
        return Message("hints.void", suit=choice.led)
    behind = view.may_hold(view.partner, choice.led) if len(view.trick) == 1 else []
    if behind and choice.above(top, behind) and view.sees_partner and view.is_master(behind[-1]):
        return Message("hints.void_other_hand_wins", suit=choice.led, card=behind[-1], mate=choice.mate)
    if behind and choice.above(top, behind) and not view.sees_partner:
        return Message("hints.void_partner_to_come", suit=choice.led, top=top)
    return None


def guarded(choice: CardChoice, suit: Suit) -> Card | None:
    """An honour with just enough small cards to outlast the higher ones."""
    view, mine = choice.view, choice.view.mine(suit)
    if not mine or suit == view.trumps or view.pack.rank[mine[-1]] < JACK:
        return None
    return mine[-1] if 0 < view.beaten_by(mine[-1], view.against(suit)) == len(mine) - 1 else None


def _spared(choice: CardChoice) -> Message | None:
    view, suit = choice.view, choice.suit
    if not choice.is_lowest:
        return None
    plain = [card for card in view.legal if view.pack.suit[card] != view.trumps]
    if len(choice.mine) == len(plain):
        return Message("hints.one_suit_to_throw", suit=suit, trumps=len(plain) < len(view.legal))
    if choice.is_master:
        return Message("hints.all_winners") if all(map(view.is_master, plain)) else None
    if guarded(choice, suit) is not None:
        return None
    if _makes_way_for_a_ruff(choice):
        return Message("hints.shortens", suit=suit, left=len(choice.mine) - 1)
    for other in SUITS:
        if (honour := guarded(choice, other)) is not None:
            return Message("hints.keeps_guard", honour=honour, guards=len(view.mine(other)) - 1)
    winners = [
        card for card in reversed(plain) if view.is_master(card) and view.against(view.pack.suit[card])
    ]
    if winners:
        return Message("hints.keeps_winners", cards=tuple(winners[:3]))
    higher = view.beaten_by(choice.card, choice.theirs)
    may_run = view.sees_partner and len(choice.mine) > max(len(choice.partners), len(choice.theirs) // 2)
    if higher < min(3, len(choice.mine)) or may_run:
        return None
    return Message("hints.least_use", suit=suit, higher=higher)


def _makes_way_for_a_ruff(choice: CardChoice) -> bool:
    view = choice.view
    if not view.mine(view.trumps) or len(choice.mine) > 2 or view.is_master(choice.mine[-1]):
        return False
    return len(choice.partners) >= len(choice.mine) if view.sees_partner else len(choice.theirs) > 2
