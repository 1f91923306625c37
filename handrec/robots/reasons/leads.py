"""Reasons for a lead by a player who cannot see partner's hand, in any game of tricks."""

from handrec.model.cards import QUEEN, TEN
from handrec.model.words import Message
from handrec.robots.reasons.choice import CardChoice


def why_lead(choice: CardChoice) -> Message | None:
    return cashes(choice) or gives_ruff(choice) or sequence(choice) or shortens(choice) or low(choice)


def cashes(choice: CardChoice) -> Message | None:
    if not choice.holds(choice.card):
        return None
    trumped = choice.may_be_trumped(choice.card)
    return Message("hints.cash", suit=choice.suit, unless_trumped=trumped, none_left=not choice.theirs)


def gives_ruff(choice: CardChoice) -> Message | None:
    """Not if all the suit is accounted for, since then the opponents are out of it too."""
    view = choice.view
    if view.can_ruff(view.partner, choice.suit) and choice.theirs:
        return Message("hints.give_ruff", suit=choice.suit)
    return None


def sequence(choice: CardChoice) -> Message | None:
    higher, equals = choice.above(choice.card, choice.theirs), choice.equals
    if choice.trumper is not None or not choice.is_highest or not 0 < len(higher) < len(equals):
        return None
    return Message("hints.sequence", equals=tuple(reversed(equals)), higher=higher)


def shortens(choice: CardChoice) -> Message | None:
    view, left = choice.view, len(choice.mine) - 1
    if choice.is_trump or left > 1 or not view.mine(view.trumps) or choice.trumper is not None:
        return None
    if view.pack.rank[choice.card] > QUEEN:
        return None  # a king is too much to pay for a ruff
    return Message("hints.shortens", suit=choice.suit, left=left) if len(choice.theirs) > 3 + left else None


def low(choice: CardChoice) -> Message | None:
    """A lead that gives up the trick, where the hand has nothing to cash."""
    view = choice.view
    if not choice.is_lowest:
        return None
    if len(choice.mine) == len(view.legal) and not view.is_master(choice.mine[-1]):
        return Message("hints.one_suit_to_lead", suit=choice.suit)
    plain = [card for card in view.legal if view.pack.suit[card] != view.trumps]
    if choice.trumper is not None or any(CardChoice(view, card).holds(card) for card in plain):
        return None
    trumps = bool(view.mine(view.trumps))
    # To lead away from one honour is no way to spare another.
    is_away = view.pack.rank[choice.mine[-1]] > TEN and not choice.is_highest
    for card in () if is_away else reversed(plain):
        is_exposed = (
            view.pack.rank[card] > TEN
            and not view.is_master(card)
            and len(CardChoice(view, card).equals) == 1
        )
        if is_exposed and card not in choice.mine and len(view.mine(view.pack.suit[card])) > 1:
            return Message("hints.waits", keeps=card, trumps=trumps)
    return None if choice.is_trump else Message("hints.nothing_to_cash", suit=choice.suit, trumps=trumps)
