"""Playing to a trick that one would like to win, by the maxims that hold in any game of tricks.

Spades, a game with no robot of its own and declarer in a lesson all follow these.
"""

from handrec.engine.seat_view import SeatView
from handrec.model.cards import NOTRUMP, QUEEN, TEN, Card, Suit, mask_of
from handrec.model.seating import Seat


def try_to_win(view: SeatView) -> Card:
    assert view.top is not None
    winners = view.winners()
    if not winners or partner_has_it(view):
        return throw_away(view)
    if view.pack.suit[winners[0]] != view.led:
        return _ruff(view, winners, view.top)
    if view.partner in still_to_play(view):
        return _second_hand(view, winners, view.top)
    return (sure_winners(view) or [_third_hand(view, winners, view.top)])[0]


def still_to_play(view: SeatView) -> tuple[Seat, ...]:
    return view.seating.clockwise(view.seat)[1 : view.seating.size - len(view.trick)]


def _stands(view: SeatView, card: Card) -> bool:
    """Whether a card that is winning will stay so, unless an opponent shows out for the first time."""
    assert view.led is not None
    led, is_ruff = view.led, view.pack.suit[card] != view.led
    for seat in set(still_to_play(view)).intersection(view.opponents):
        is_beaten = not view.pack.is_master(card, view.known.may_hold[seat])
        if (is_beaten and not view.may_hold(seat, led)) if is_ruff else is_beaten or view.can_ruff(seat, led):
            return False
    return True


def sure_winners(view: SeatView) -> list[Card]:
    """The cheapest comes first."""
    return [card for card in view.winners() if _stands(view, card)]


def partner_has_it(view: SeatView) -> bool:
    return view.top is not None and view.winning == view.partner and _stands(view, view.top)


def _second_hand(view: SeatView, winners: list[Card], top: Card) -> Card:
    """Second hand plays low, but covers an honour, and takes a winner that is spare or may be lost."""
    led, low, sure = view.pack.suit[winners[0]], view.legal[0], sure_winners(view)
    partners = view.may_hold(view.partner, led) if view.sees_partner else []
    if partners and view.is_master(partners[-1]) and view.beaten_by(top, partners):
        return sure[0] if sure and len(view.legal) < len(partners) else low  # from the short hand first
    if view.pack.rank[top] >= TEN:
        return (sure or winners)[0]
    can_wait = len(sure) == 1 and view.trumps in (led, NOTRUMP) and not view.sees_partner
    return sure[0] if sure and not can_wait else low


def _third_hand(view: SeatView, winners: list[Card], top: Card) -> Card:
    """With no sure winner, third hand plays high: the cheapest of its best, unless partner's will do."""
    suit, ours = view.pack.suit[top], view.winning == view.partner
    if any(view.can_ruff(seat, suit) for seat in still_to_play(view)):
        return view.legal[0] if ours else winners[0]
    theirs = view.against(suit)
    if ours and view.beaten_by(top, theirs) <= view.beaten_by(winners[-1], theirs) + 1:
        return view.legal[0]
    return next(card for card in winners if view.pack.are_equals(card, winners[-1], mask_of(theirs)))


def _ruff(view: SeatView, winners: list[Card], top: Card) -> Card:
    """With the lowest trump that will do, and never on partner's best card of the suit."""
    is_partners = view.winning == view.partner and (view.is_master(top) or view.pack.suit[top] == view.trumps)
    return throw_away(view) if is_partners else winners[0]


def throw_away(view: SeatView) -> Card:
    return view.legal[0] if view.pack.suit[view.legal[0]] == view.led else discards(view)[0]


def discards(view: SeatView) -> list[Card]:
    """The least likely to win a trick comes first. With partner unseen, a short suit is shed for a ruff."""

    def worth(card: Card) -> int:
        suit = view.pack.suit[card]
        mine = view.mine(suit)
        above = view.beaten_by(mine[-1], view.against(suit))
        guards = 0 < above == len(mine) - 1 and view.pack.rank[mine[-1]] >= QUEEN
        length = 3 * len(mine) if view.mine(view.trumps) and not view.sees_partner else 0
        kept = 100 * (suit == view.trumps) + 40 * view.is_master(card) + 20 * (guards or _may_run(view, suit))
        return kept + length + view.pack.rank[card]

    return sorted(view.legal, key=worth)


def _may_run(view: SeatView, suit: Suit) -> bool:
    """Whether this hand is seen to have the length in a suit that its side has more of than the other."""
    mine, partners = len(view.mine(suit)), len(view.may_hold(view.partner, suit))
    return view.sees_partner and mine > partners and mine + partners > len(view.against(suit))
