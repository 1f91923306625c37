"""Why a defender plays a card."""

from handrec.engine.seat_view import SeatView
from handrec.model.cards import NOTRUMP, QUEEN, TEN, Card, Suit, rank_of
from handrec.model.contracts import TRICKS
from handrec.model.words import Message
from handrec.robots.reasons import leads
from handrec.robots.reasons.choice import CardChoice
from handrec.robots.reasons.discards import guarded
from handrec.robots.reasons.following import why_follow


def _say(name: str, **facts: object) -> Message:
    return Message(f"declaring/hints.{name}", **facts)


def defenders_reasons(choice: CardChoice) -> list[Message]:
    view = choice.view
    if not view.played and view.tricks_left == TRICKS:
        return _opening_lead(choice)
    if view.trick:
        found = _holds_back(choice)
        reasons = [found] if found else why_follow(choice)
        if reasons and choice.suit != choice.led and (guard := _length_with_dummy(choice)):
            reasons[-1] = guard
    else:
        found = _lead(choice)
        reasons = [found] if found else []
    wins = choice.beats and choice.holds(choice.card) and not choice.partner_is_winning
    return [*reasons, _say("sets")] if reasons and wins and _to_set(view) == 1 else reasons


def _to_set(view: SeatView) -> int | None:
    """The tricks that the defence still needs."""
    if view.opening.target is None or sum(view.won) + view.tricks_left < TRICKS:
        return None
    return TRICKS + 1 - view.opening.target - view.won_by_side_of(view.seat)


def _dummys(view: SeatView, suit: Suit) -> list[Card]:
    return view.may_hold(view.opening.dummy, suit) if view.opening.dummy in view.in_view else []


def _opening_lead(choice: CardChoice) -> list[Message]:
    view, card, mine = choice.view, choice.card, choice.mine
    if choice.trumper is not None:
        return []  # Minibridge shows dummy first, and it can ruff
    is_long = view.trumps == NOTRUMP and len(mine) > max(3, len(_dummys(view, choice.suit)))
    suit = [_say("long_lead", suit=choice.suit, length=len(mine))] if is_long else []
    if card == mine[-1] and len(choice.equals) > 1 and rank_of(card) >= TEN:
        return [*suit, _say("top_of_honours", next=mine[-2], master=choice.is_master)]
    if len(mine) == 1 or choice.is_master:
        return [found] if (found := leads.cashes(choice) or leads.shortens(choice)) else []
    if view.trumps != NOTRUMP:
        if view.is_master(mine[-1]):
            return []  # away from an ace, which no book advises against a suit contract
        aces = [each for each in view.side_suits if _has_lone_ace(view, each)]
        if aces:
            suit = [_say("not_from_ace", suit=aces[0])]
        elif _is_plain(view):
            suit = [_say("no_sequence")]
    if len(mine) > 2 and choice.is_highest:
        return []  # a low card that is as good as the top one keeps nothing back
    if len(mine) > 3 and card == mine[-4]:
        return [*suit, _say("fourth_highest", suit=choice.suit)]
    if len(mine) == 2 and card == mine[-1]:
        return [*suit, _say("top_of_two", suit=choice.suit)]
    return [*suit, _say("low_from_three", keeps=mine[-1])] if len(mine) == 3 and card == mine[0] else []


def _has_lone_ace(view: SeatView, suit: Suit) -> bool:
    return sum(map(view.is_master, view.mine(suit))) == 1


def _is_plain(view: SeatView) -> bool:
    """No side suit is headed by touching honours."""
    tops = [CardChoice(view, view.mine(suit)[-1]) for suit in view.side_suits if view.mine(suit)]
    return not any(len(top.equals) > 1 and rank_of(top.card) >= TEN for top in tops)


def _lead(choice: CardChoice) -> Message | None:
    if found := leads.cashes(choice) or leads.gives_ruff(choice):
        return found
    if choice.is_trump:
        return _cuts_ruffs(choice) or leads.sequence(choice) or leads.low(choice)
    if choice.trumper is not None:
        return _forces(choice) or leads.low(choice)
    return leads.sequence(choice) or _by_custom(choice) or leads.shortens(choice) or leads.low(choice)


def _cuts_ruffs(choice: CardChoice) -> Message | None:
    view = choice.view
    trumps, suit = (
        len(_dummys(view, view.trumps)),
        min(view.side_suits, key=lambda each: len(_dummys(view, each))),
    )
    if 0 < trumps <= 3 and len(_dummys(view, suit)) <= 1 and len(view.against(suit)) > 2:
        return _say("cut_ruffs", suit=suit, length=len(_dummys(view, suit)))
    return None


def _forces(choice: CardChoice) -> Message | None:
    """Never where dummy is void too, and one hand can discard while the other ruffs."""
    view, dummys = choice.view, _dummys(choice.view, choice.suit)
    if choice.trumper == view.opening.declarer and dummys and not choice.above(choice.card, dummys):
        return _say("force", suit=choice.suit)
    return None


def _by_custom(choice: CardChoice) -> Message | None:
    view, suit, dummys = choice.view, choice.suit, _dummys(choice.view, choice.suit)
    first = next((lead.seat for lead in view.leads if lead.suit == suit), None)
    if view.trumps != NOTRUMP and view.is_master(choice.mine[-1]):
        return None  # a small card from under a winner
    if first == view.partner and choice.partners:
        return _say("return_suit", suit=suit)
    is_long = len(choice.mine) > max(len(dummys), min(3, len(choice.theirs) // 2))
    if view.trumps == NOTRUMP and is_long:
        return _say("keep_on", suit=suit, length=len(choice.mine), again=first == view.seat)
    if not dummys or choice.card > dummys[-1]:
        return None
    if view.right == view.opening.dummy:
        is_weak = rank_of(dummys[-1]) <= TEN and choice.above(dummys[-1], choice.partners)
        return _say("up_to_weakness", card=dummys[-1]) if is_weak else None
    for card in reversed(dummys):
        over = choice.above(card, choice.partners)
        if rank_of(card) >= QUEEN and over and {card - 1, card + 1}.isdisjoint(dummys) and card > choice.card:
            return _say("through_strength", card=card, over=over[-1])
    return None


def _holds_back(choice: CardChoice) -> Message | None:
    view, top = choice.view, choice.view.top
    assert top is not None
    if (
        choice.suit != choice.led
        or choice.is_highest
        or (choice.partner_is_winning and not choice.threats(top))
    ):
        return None
    best, dummys = choice.mine[-1], _dummys(view, choice.suit)
    if view.opening.dummy in choice.waiting:
        may_wait = len(view.trick) == 1 or choice.partner_is_winning or choice.beats
        if may_wait and choice.is_lowest and choice.above(best, dummys) and view.winners():
            return _say("dummy_sits_over", keeps=best, card=choice.above(best, dummys)[-1])
    elif len(view.trick) == 2 and choice.beats and not choice.holds(choice.card):
        under = [card for card in dummys if choice.card < card < best and rank_of(card) >= TEN]
        return _say("keep_over_dummy", keeps=best, card=under[-1]) if under else None
    is_held_up = not choice.beats and best in view.winners() and view.is_master(best) and choice.is_lowest
    is_theirs = view.leads[-1].seat != view.partner and len(dummys) > 2
    if view.trumps == NOTRUMP and is_held_up and is_theirs and _to_set(view) != 1:
        return _say("hold_up_dummy", keeps=best, suit=choice.suit)
    return None


def _length_with_dummy(choice: CardChoice) -> Message | None:
    view = choice.view
    if choice.is_trump or choice.is_master:
        return None
    for suit in view.side_suits:
        mine, dummys = view.mine(suit), _dummys(view, suit)
        is_guard = len(mine) == len(dummys) > 2 and choice.above(dummys[0], mine)
        if (
            suit != choice.suit
            and is_guard
            and guarded(choice, suit) is None
            and not view.is_master(mine[-1])
        ):
            return _say("match_dummy", suit=suit, length=len(mine))
    return None
