"""Card play in Spades by a player who wants the trick."""

from handrec.engine.seat_view import SeatView
from handrec.model.cards import KING, QUEEN, SPADES, TEN, Card, Suit
from handrec.model.seating import Seat


def still_to_play(view: SeatView) -> tuple[Seat, ...]:
    return view.seating.clockwise(view.seat)[1 : view.seating.size - len(view.trick)]


def stands(view: SeatView, card: Card) -> bool:
    """Whether a card that is winning will stay so, unless an opponent shows out for the first time."""
    suit = view.pack.suit[card]
    led = suit if view.led is None else view.led
    for seat in set(still_to_play(view)).intersection(view.opponents):
        follows = view.may_hold(seat, led)
        if suit == led and (view.beaten_by(card, follows) or view.can_ruff(seat, led)):
            return False
        if suit != led and not follows and view.beaten_by(card, view.may_hold(seat, SPADES)):
            return False
    return True


def throw_away(view: SeatView) -> Card:
    """The card least likely to win a trick later. A short suit goes first, so that a spade can ruff it."""
    can_ruff = bool(view.mine(SPADES))

    def value(card: Card) -> float:
        suit = view.pack.suit[card]
        mine = view.mine(suit)
        above = view.beaten_by(mine[-1], view.against(suit))
        guards = 0 < above == len(mine) - 1 and view.pack.rank[mine[-1]] >= QUEEN
        length = 3 * len(mine) if can_ruff else 0
        return (
            100 * (suit == SPADES) + 40 * view.is_master(card) + 20 * guards + length + view.pack.rank[card]
        )

    return view.legal[0] if view.pack.suit[view.legal[0]] == view.led else min(view.legal, key=value)


def follow_to_win(view: SeatView) -> Card:
    assert view.top is not None
    winners, ours = view.winners(), view.winning == view.partner
    if not winners or (ours and stands(view, view.top)):
        return throw_away(view)
    if view.pack.suit[winners[0]] != view.led:
        return _ruff(view, winners, view.top)
    if sure := [card for card in winners if stands(view, card)]:
        keeps_top_spade = view.led == SPADES and view.partner in still_to_play(view) and len(sure) == 1
        return view.legal[0] if keeps_top_spade and view.pack.rank[view.top] < TEN else sure[0]
    if view.partner in still_to_play(view):
        return winners[0] if view.pack.rank[view.top] >= TEN else view.legal[0]
    return _as_high_as_helps(view, winners, view.top)


def _ruff(view: SeatView, winners: list[Card], top: Card) -> Card:
    """With the lowest spade that will do, and never on partner's best card of the suit."""
    partner_has_it = view.winning == view.partner and (view.is_master(top) or view.pack.suit[top] == SPADES)
    return throw_away(view) if partner_has_it else winners[0]


def _as_high_as_helps(view: SeatView, winners: list[Card], top: Card) -> Card:
    """With no sure winner, make the players to come pay for the trick."""
    suit, ours = view.pack.suit[top], view.winning == view.partner
    if any(view.can_ruff(seat, suit) for seat in still_to_play(view)):
        return view.legal[0] if ours else winners[0]
    above = view.beaten_by(winners[-1], view.against(suit))
    if ours and view.beaten_by(top, view.against(suit)) <= above + 1:
        return view.legal[0]
    return next(card for card in winners if view.beaten_by(card, view.against(suit)) == above)


def lead_to_win(view: SeatView) -> Card:
    suits = {view.pack.suit[card] for card in view.legal}
    suit = max(sorted(suits), key=lambda suit: _spade_merit(view) if suit == SPADES else _merit(view, suit))
    mine = view.mine(suit)
    if view.is_master(mine[-1]) and not view.they_ruff(suit):
        return mine[-1]
    out = view.against(suit)
    touching = len(mine) > 1 and view.beaten_by(mine[-2], out) == view.beaten_by(mine[-1], out) == 1
    return mine[-1] if touching and not view.they_ruff(suit) else mine[0]


def _merit(view: SeatView, suit: Suit) -> float:
    mine, out, spades = view.mine(suit), view.against(suit), view.mine(SPADES)
    if view.they_ruff(suit):
        partner_overruffs = view.can_ruff(view.partner, suit) and not view.can_ruff(view.right, suit)
        return 3 if partner_overruffs else -2
    if view.is_master(mine[-1]):
        return 8 + len(out) / 20
    if view.can_ruff(view.partner, suit):
        return 7
    above = view.beaten_by(mine[-1], out)
    touching = len(mine) > 1 and above == view.beaten_by(mine[-2], out) == 1
    exposes_honour = above == 1 and not touching and view.pack.rank[mine[-1]] >= KING - 1
    makes_a_void = max(0, 3 - len(mine)) if spades and len(out) > 4 else 0
    return 2 + 3 * touching - 2.5 * exposes_honour + 1.5 * makes_a_void


def _spade_merit(view: SeatView) -> float:
    """Spades are worth leading only from a hand with more than its share."""
    mine, out = view.mine(SPADES), view.against(SPADES)
    if not out:
        return -1
    long = len(mine) * (view.seating.size - 1) > len(out) + 2
    return (6 if long else 0) if view.is_master(mine[-1]) else (1 if long else -3)
