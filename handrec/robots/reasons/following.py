"""Reasons for a card played to a trick that one would like to win, in any game of tricks."""

from handrec.model.cards import JACK, TEN, Card
from handrec.model.words import Message
from handrec.robots.reasons.choice import CardChoice
from handrec.robots.reasons.discards import why_discard


def why_follow(choice: CardChoice) -> list[Message]:
    if choice.suit != choice.led and not choice.is_trump:
        return why_discard(choice)
    if choice.suit != choice.led:
        found = _ruff(choice)
    else:
        found = _low(choice) or (_high(choice) if choice.beats else None)
    return [found] if found else []


def _is_cheapest(choice: CardChoice, cards: list[Card]) -> bool:
    return bool(cards) and cards[0] in choice.equals


def _wins(choice: CardChoice) -> Message | None:
    """It takes the trick, and is no higher than it need be."""
    card, enough = choice.card, [each for each in choice.view.winners() if choice.holds(each)]
    if not _is_cheapest(choice, enough):
        return None
    return Message(
        "hints.wins",
        last=choice.view.plays_last,
        unless_trumped=choice.may_be_trumped(card),
        cheaply=not choice.is_highest,
    )


def _low(choice: CardChoice) -> Message | None:
    view, top = choice.view, choice.view.top
    assert top is not None
    if not choice.is_lowest:
        return None
    if not view.winners() and not choice.partner_is_winning:
        return Message("hints.cannot_beat", top=top)
    if choice.partner_is_winning and not choice.beats:
        if not choice.threats(top):
            return Message(
                "hints.partner_has_it", top=top, mate=choice.mate, sure=not choice.may_be_trumped(top)
            )
        if choice.threats(top) == choice.threats(choice.mine[-1]) or not view.winners():
            return Message("hints.no_better", top=top, mate=choice.mate)
    if choice.partner_is_winning and choice.beats and choice.holds(top):
        return Message("hints.must_overtake", top=top, mate=choice.mate)
    if choice.beats and choice.holds(choice.card):
        return None
    if len(view.trick) == 1 and view.partner is not None and not view.sees_partner:
        is_small = view.pack.rank[top] < TEN
        return Message("hints.second_low", keeps=choice.mine[-1]) if is_small else None
    if choice.trumper is not None and not choice.beats:
        return Message("hints.would_be_trumped", seat=choice.trumper, suit=choice.led)
    return None


def _high(choice: CardChoice) -> Message | None:
    view, card, top = choice.view, choice.card, choice.view.top
    assert top is not None
    if choice.partner_is_winning and choice.threats(top) == choice.threats(card):
        return None
    if choice.holds(card):
        return _wins(choice)
    threats, is_cheapest = choice.threats(card), _is_cheapest(choice, view.winners())
    if not threats:
        return Message("hints.makes_them_trump", top=top, seat=choice.trumper, suit=choice.led)
    forces_honour = view.pack.rank[threats[-1]] >= TEN
    if len(view.trick) == 1 and view.partner is not None:
        if (
            min(view.pack.rank[top], view.pack.rank[card]) >= TEN
            and is_cheapest
            and _may_promote(choice, top)
            and len(threats) < len(view.may_hold(view.left, choice.suit))  # or a higher card falls anyway
        ):
            return Message("hints.cover", top=top)
        if len(choice.equals) > 1 and view.pack.rank[card] >= TEN > view.pack.rank[top]:
            return Message("hints.splits", cards=tuple(reversed(choice.equals)), seat=view.left)
    elif len(view.trick) == 2 and view.partner is not None and choice.is_highest and forces_honour:
        return Message("hints.third_high", seat=view.left, equal=card != choice.mine[-1])
    if len(threats) <= 2 and (view.pack.rank[card] >= JACK or (choice.is_highest and len(view.trick) > 1)):
        return Message("hints.only_beaten_by", cards=threats, unless_trumped=choice.may_be_trumped(card))
    if is_cheapest and not choice.partner_is_winning and not choice.is_highest:
        return Message("hints.beats_cheaply", top=top, keeps=choice.mine[-1])
    return None


def _ruff(choice: CardChoice) -> Message | None:
    view, card, top = choice.view, choice.card, choice.view.top
    assert top is not None
    only_trumps = len(choice.mine) == len(view.legal)
    if not choice.beats or (choice.partner_is_winning and choice.holds(top)):
        return Message("hints.only_trumps") if only_trumps and choice.is_lowest else None
    is_cheapest, sure = _is_cheapest(choice, view.winners()), not choice.threats(card)
    if not is_cheapest and not sure:
        return None
    if not is_cheapest and choice.threats(view.winners()[0]):
        return Message("hints.ruff_high", suit=choice.led)
    if choice.partner_is_winning:
        by_trump = not choice.threats(top)
        return Message("hints.ruff_to_be_safe", suit=choice.led, top=top, mate=choice.mate, by_trump=by_trump)
    cheaply = is_cheapest and not choice.is_highest
    return Message("hints.ruff", suit=choice.led, top=top, sure=sure, cheaply=cheaply)


def _may_promote(choice: CardChoice, top: Card) -> bool:
    """Whether this side may hold one of the next two cards below the honour led."""
    ours = {*choice.mine, *choice.partners}
    below = [card for card in choice.view.by_rank(ours.union(choice.theirs)) if choice.above(card, [top])]
    return not ours.isdisjoint(below[-2:])
