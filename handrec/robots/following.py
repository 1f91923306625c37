"""Playing to a trick that one would like to win."""

from handrec.engine.seat_view import SeatView
from handrec.model.cards import JACK, NOTRUMP, TEN, Card, Suit


def least_wanted(view: SeatView) -> Card:
    """A low card, and for a discard one that is no trump, no winner and no guard."""

    def value(card: Card) -> float:
        suit = view.pack.suit[card]
        mine = view.mine(suit)
        needed = view.beaten_by(mine[-1], view.against(suit))
        guards = view.pack.rank[mine[-1]] >= JACK and len(mine) == needed + 1 and needed > 0
        return (
            100 * (suit == view.trumps)
            + 30 * view.is_master(card)
            + 12 * guards
            + view.pack.rank[card]
            - len(mine) / 2
        )

    return min(view.legal, key=value)


def try_to_win(view: SeatView) -> Card:
    led, top = view.led, view.top
    assert led is not None and top is not None
    winners, following = view.winners(), view.pack.suit[view.legal[0]] == led
    low = view.legal[0] if following else least_wanted(view)
    if not winners or (view.winning == view.partner and view.holds(top)):
        return low
    if view.plays_last:
        return winners[0]
    second = len(view.trick) == 1
    if second and _partner_will_win(view, led):
        return low
    sure = [card for card in winners if view.holds(card)]
    if not following:
        return (sure or winners)[0]
    return (_second_hand if second else _third_hand)(view, top, winners, sure)


def _partner_will_win(view: SeatView, led: Suit) -> bool:
    partners = view.may_hold(view.partner, led) if view.sees_partner else []
    return bool(partners) and view.is_master(partners[-1]) and not view.beaten_by(partners[-1], view.trick)


def _second_hand(view: SeatView, top: Card, winners: list[Card], sure: list[Card]) -> Card:
    may_be_ruffed_later = view.trumps not in (view.led, NOTRUMP)
    if len(sure) > 1 or (sure and (view.pack.rank[top] >= TEN or may_be_ruffed_later)):
        return sure[0]
    return winners[0] if view.pack.rank[top] >= JACK else view.legal[0]


def _third_hand(view: SeatView, top: Card, winners: list[Card], sure: list[Card]) -> Card:
    rank, led, low = view.pack.rank, view.pack.suit[winners[0]], view.legal[0]
    waiting, ours = view.may_hold(view.left, led), view.winning == view.partner
    if view.can_ruff(view.left, led):
        return low if ours else winners[0]
    if ours and rank[top] >= TEN and view.beaten_by(top, waiting) <= 1:
        return low  # let partner's honour run
    finesses = [card for card in winners if view.beaten_by(card, waiting) == 1 and rank[card] >= JACK]
    if view.sees_partner and len(sure) == 1 and finesses and len(waiting) > 2:
        return finesses[0]
    best = _cheapest_as_good(view, winners[-1])
    if ours and view.beaten_by(best, waiting) == view.beaten_by(top, waiting):
        return low
    return sure[0] if sure else best


def _cheapest_as_good(view: SeatView, card: Card) -> Card:
    """The lowest card that beats as much of the trick and of the opponents' cards. Partner's do not count."""
    suit = view.pack.suit[card]
    rivals = view.against(suit) + [each for each in view.trick if view.pack.suit[each] == suit]
    above = view.beaten_by(card, rivals)
    return next(each for each in view.mine(suit) if view.beaten_by(each, rivals) == above)
