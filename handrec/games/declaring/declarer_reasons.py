"""Why declarer plays a card, from hand or from dummy."""

from handrec.analysis import finesse
from handrec.analysis.layouts import could_hold
from handrec.analysis.suit_layout import at_worst, top_tricks
from handrec.engine.seat_view import SeatView
from handrec.games.declaring.third_hand import third_card
from handrec.model.cards import NOTRUMP, QUEEN, SUITS, TEN, Card, Suit, cards_in, holding_in, mask_of, rank_of
from handrec.model.contracts import TRICKS
from handrec.model.seating import Seat
from handrec.model.words import Message
from handrec.robots.reasons.choice import CardChoice
from handrec.robots.reasons.following import why_follow
from handrec.robots.reasons.leads import cashes


def _say(name: str, **facts: object) -> Message:
    return Message(f"declaring/hints.{name}", **facts)


def declarers_reasons(choice: CardChoice) -> list[Message]:
    if choice.view.trick:
        found = _follows(choice) if choice.suit == choice.led else _throws_a_loser(choice)
        return [found] if found else why_follow(choice)
    for test in _TRUMP_LEADS if choice.is_trump else _PLAIN_LEADS:
        if found := test(choice):
            said = (_count(choice.view), found, _for_extra(choice.view, found), _trumps_wait(choice, found))
            return [each for each in said if each]
    return []


def _winners(view: SeatView, suit: Suit) -> int:
    held = (view.hand, view.known.side_holds(view.seat) ^ view.hand, view.known.against(view.seat))
    return top_tricks(at_worst(*[holding_in(cards, suit) for cards in held]))


def _all_winners(view: SeatView) -> int:
    return min(view.tricks_left, sum(_winners(view, suit) for suit in SUITS))


def _needed(view: SeatView) -> int:
    """An ending does not say how many tricks went before it."""
    is_whole = sum(view.won) + view.tricks_left == TRICKS
    return (view.opening.target or 0) - view.won_by_side_of(view.seat) if is_whole else 0


def _count(view: SeatView) -> Message | None:
    if not 0 < _needed(view) <= view.tricks_left:
        return None
    return _say("count", needed=_needed(view), winners=_all_winners(view))


def _for_extra(view: SeatView, reason: Message) -> Message | None:
    """Why a finesse is tried though the count is enough."""
    is_spare = reason.id.endswith(".finesse_lead") and 0 < _needed(view) <= _all_winners(view)
    return _say("for_extra") if is_spare else None


def _longest(choice: CardChoice) -> int:
    return max(len(choice.mine), len(choice.partners))


def _has_work(choice: CardChoice) -> bool:
    return _winners(choice.view, choice.suit) < _longest(choice)


def _entry(choice: CardChoice) -> Card | None:
    """The winner in the other hand to which this card is led."""
    card = _contender(choice)
    return card if card != choice.card and choice.holds(card) else None


def _honours_against(choice: CardChoice, card: Card, leader: int, third: int) -> tuple[Card, ...]:
    view = choice.view
    honours = finesse.against(view.pack, card, leader, third, view.known.against(view.seat))
    return choice.above(card, choice.theirs) if honours else ()


def _has_none(view: SeatView, seat: Seat, honours: tuple[Card, ...]) -> bool:
    return not any(could_hold(view, seat, [honour]) for honour in honours)


def _finesse_lead(choice: CardChoice) -> Message | None:
    view = choice.view
    if not _has_work(choice) or choice.is_master or choice.trumper is not None:
        return None
    if _all_winners(view) == view.tricks_left:
        return None  # it has nothing to gain
    card, third = _contender(choice), view.known.side_holds(view.seat) ^ view.hand
    honours = _honours_against(choice, card, view.hand, third)
    if not honours or not could_hold(view, view.left, honours):
        return None
    if _has_none(view, view.right, honours):
        counted = not set(honours).isdisjoint(view.may_hold(view.right, choice.suit))
        return _say("marked_finesse", honours=honours, seat=view.left, mate=choice.mate, counted=counted)
    runs = card == choice.card
    return _say("finesse_lead", card=card, honours=honours, seat=view.left, mate=choice.mate, runs=runs)


def _draws(choice: CardChoice) -> Message | None:
    view, ours, out = choice.view, len(choice.mine) + len(choice.partners), len(choice.theirs)
    if not 0 < out <= ours or not (choice.is_master or _entry(choice) is not None):
        return None
    has_others = len(choice.mine) < view.tricks_left or len(choice.partners) < view.tricks_left
    return _say("draw", out=out, to=_entry(choice), mate=choice.mate) if has_others else None


def _draws_at_a_price(choice: CardChoice) -> Message | None:
    ours, out = len(choice.mine) + len(choice.partners), len(choice.theirs)
    if out < 2 or ours <= out or all(map(choice.view.pack.is_master, choice.theirs, [_ours(choice)] * out)):
        return None
    return _say("draw_slowly", ours=ours, out=out)


def _ours(choice: CardChoice) -> int:
    return mask_of([*choice.mine, *choice.partners])


def _drives_out(choice: CardChoice) -> Message | None:
    ours, using = choice.view.by_rank([*choice.mine, *choice.partners])[::-1], _contender(choice)
    higher = choice.above(ours[0], choice.theirs)
    if not higher or choice.above(using, choice.theirs) != higher or choice.trumper is not None:
        return None
    equals = [card for card in ours if choice.above(card, choice.theirs) == higher]
    crashes = choice.card in equals and third_card(choice.view, choice.card) in equals
    tricks = min(len(equals) - crashes, _longest(choice)) - len(higher)
    if tricks <= 0:
        return None
    using, mate = (choice.card, None) if choice.card in equals else (using, choice.mate)
    return _say("drive_out", higher=higher, suit=choice.suit, tricks=tricks, using=using, mate=mate)


def _ruffs(choice: CardChoice) -> Message | None:
    view = choice.view
    if choice.is_master or view.pack.suit[third_card(view, choice.card)] != view.trumps:
        return None
    return _say("ruff", suit=choice.suit, mate=choice.mate)


def _prepares_ruff(choice: CardChoice) -> Message | None:
    view = choice.view
    short, long = sorted(
        (view.seat, view.seating.left_of(view.seat, 2)),
        key=lambda seat: len(view.may_hold(seat, choice.suit)),
    )
    few, many = (len(view.may_hold(seat, choice.suit)) for seat in (short, long))
    trumps = len(view.may_hold(short, view.trumps))
    if not 0 < few <= 2 or many == few or not _has_work(choice) or choice.trumper is not None:
        return None
    if not 0 < trumps <= len(view.may_hold(long, view.trumps)):
        return None
    return _say("prepare_ruff", suit=choice.suit, left=few - 1, in_dummy=short == view.opening.dummy)


def _takes_discard(choice: CardChoice) -> Message | None:
    view = choice.view
    if choice.partners or view.trumps == NOTRUMP or not choice.holds(choice.card):
        return None
    if _all_winners(view) == view.tricks_left:
        return None
    suit = view.pack.suit[third_card(view, choice.card)]
    if suit == view.trumps or len(view.may_hold(view.partner, suit)) <= _winners(view, suit):
        return None
    return _say("discard_on", suit=choice.suit, loser=suit, mate=choice.mate)


def _sets_up(choice: CardChoice) -> Message | None:
    ours, out = len(choice.mine) + len(choice.partners), len(choice.theirs)
    if ours <= out or _longest(choice) <= max(2, (out + 1) // 2) or not _has_work(choice):
        return None
    return None if choice.trumper is not None else _say("long_suit", suit=choice.suit, ours=ours, out=out)


def _unblocks(choice: CardChoice) -> Message | None:
    mine, partners = choice.mine, choice.partners
    if not 1 < len(mine) < len(partners) or choice.is_lowest or not choice.holds(choice.card):
        return None
    can_cross = choice.above(mine[0], partners) and choice.view.is_master(partners[-1])
    return _say("short_hand_first", suit=choice.suit, mate=choice.mate) if can_cross else None


def _is_worth_trying(view: SeatView, card: Card) -> bool:
    """A jack or ten needs a winner beside it."""
    return rank_of(card) >= (TEN if view.is_master(view.mine(view.pack.suit[card])[-1]) else QUEEN)


def _crosses(choice: CardChoice) -> Message | None:
    view, entry = choice.view, _entry(choice)
    if entry is None:
        return None
    there, rivals = view.known.side_holds(view.seat) ^ view.hand, view.known.against(view.seat)
    for suit in SUITS:
        cards = finesse.finessable(view.pack, suit, there, view.hand, rivals)
        towards = [card for card in cards if view.hand >> card & 1 and _is_worth_trying(view, card)]
        if suit == choice.suit or not towards or not _has_work(CardChoice(view, towards[0])):
            continue
        honours = cards_in(finesse.against(view.pack, towards[0], there, view.hand, rivals))
        if not _has_none(view, view.right, tuple(honours)):
            return _say("cross", to=entry, mate=choice.mate, towards=towards[0])
    return None


def _cashes(choice: CardChoice) -> Message | None:
    if (entry := _entry(choice)) is not None:
        return _say("to_winner", to=entry, mate=choice.mate, unless_trumped=choice.may_be_trumped(entry))
    return cashes(choice)


def _runs(choice: CardChoice) -> Message | None:
    """With enough winners for the contract, taking one needs no deeper reason."""
    view = choice.view
    has_enough = 0 < _needed(view) <= _all_winners(view)
    return _cashes(choice) if has_enough and not view.against(view.trumps) else None


def _gives_up(choice: CardChoice) -> Message | None:
    view = choice.view
    plain = sum(_winners(view, suit) for suit in view.side_suits)
    if plain or not choice.is_lowest or view.against(view.trumps):
        return None
    return _say("give_up", trumps=bool(view.mine(view.trumps)))


_TRUMP_LEADS = (_finesse_lead, _draws, _drives_out, _draws_at_a_price, _crosses, _cashes)
_PLAIN_LEADS = (
    *(_ruffs, _takes_discard, _unblocks, _finesse_lead, _runs, _drives_out),
    *(_prepares_ruff, _sets_up, _crosses, _cashes, _gives_up),
)


def _trumps_wait(choice: CardChoice, reason: Message) -> Message | None:
    """Why trumps are not drawn first."""
    view = choice.view
    out = view.against(view.trumps)
    if choice.is_trump or not out:
        return None
    mine, partners = view.mine(view.trumps), view.may_hold(view.partner, view.trumps)
    if len(out) == 1 and view.pack.is_master(out[0], mask_of([*mine, *partners])):
        return _say("leave_master", card=out[0])
    few = min(len(mine), len(partners))
    is_short_ruff = reason.id.endswith(".ruff") and len(partners) == few
    if (is_short_ruff or reason.id.endswith(".prepare_ruff")) and few <= len(out):
        return _say("trumps_wait", few=few)
    return None


def _follows(choice: CardChoice) -> Message | None:
    view, top = choice.view, choice.view.top
    assert top is not None
    if len(view.trick) == 2 and (found := _finesses(choice, top)):
        return found
    is_low = choice.is_lowest and not (choice.beats and choice.holds(choice.card))
    if len(view.trick) == 1 and is_low and (behind := choice.above(top, choice.partners)):
        if choice.holds(behind[0]):
            return _say("other_hand_wins", card=behind[0], mate=choice.mate)
        return _say("plays_last", card=behind[0], mate=choice.mate, seat=view.left)
    if choice.beats:
        return _unblocks(choice) or _overtakes(choice)
    return None if choice.partner_is_winning and choice.holds(top) else _ducks(choice)


def _overtakes(choice: CardChoice) -> Message | None:
    if not choice.partner_is_winning or not choice.holds(choice.card) or choice.partners:
        return None
    more = sum(map(choice.view.is_master, choice.mine)) > 1 and len(choice.view.winners()) < len(choice.mine)
    return _say("overtake", suit=choice.suit, mate=choice.mate) if more else None


def _ducks(choice: CardChoice) -> Message | None:
    view = choice.view
    masters = [card for card in choice.mine if view.is_master(card) and card in view.winners()]
    if not choice.is_lowest or not masters or len(choice.theirs) < 2:
        return None
    if len(view.trick) == 2:
        is_long = len(choice.mine) > max(len(choice.partners) + 1, (len(choice.theirs) + 3) // 2)
        return _say("duck", keeps=masters[-1], suit=choice.suit) if is_long and _has_work(choice) else None
    if view.trumps == NOTRUMP and _has_work(choice) and len(choice.theirs) > 2:
        return _say("hold_up", keeps=masters[-1], suit=choice.suit)
    return None


def _throws_a_loser(choice: CardChoice) -> Message | None:
    view, top = choice.view, choice.view.top
    assert top is not None
    if choice.is_trump or choice.is_master or not choice.is_lowest or not _has_work(choice):
        return None
    if view.mine(view.trumps) and choice.partner_is_winning and choice.holds(top):
        return _say("throw_loser", top=top, mate=choice.mate)
    return None


def _finesses(choice: CardChoice, top: Card) -> Message | None:
    """Not once the honour is known to be wrong, by the points or because second hand has shown out."""
    view, tried = choice.view, choice.card if choice.beats else top
    if not (choice.beats or choice.partner_is_winning) or view.pack.suit[view.trick[1]] != choice.suit:
        return None
    leader = view.known.side_holds(view.seat) ^ view.hand | 1 << view.trick[0]
    honours, trumped = choice.threats(tried), choice.may_be_trumped(tried)
    if not honours or not _honours_against(choice, tried, leader, view.hand):
        return None
    if not could_hold(view, view.right, honours):
        return None
    if _has_none(view, view.left, honours):
        return _say("counted_finesse", card=tried, honours=honours, seat=view.left, unless_trumped=trumped)
    return _say("finesse", card=tried, honours=honours, seat=view.left, unless_trumped=trumped)


def _contender(choice: CardChoice) -> Card:
    """The card with which declarer means to try for the trick: the one led, or the other hand's."""
    third = third_card(choice.view, choice.card)
    return third if choice.above(choice.card, [third]) else choice.card
