"""Card play in Spades where tricks are not wanted: a nil, its cover, the attack on one, and bags."""

from handrec.engine.seat_view import SeatView
from handrec.model.cards import SPADES, Card, Suit
from handrec.model.seating import Seat
from handrec.robots.following import still_to_play, sure_winners, throw_away, try_to_win


def _others(view: SeatView, suit: Suit) -> list[Card]:
    """The cards of a suit that anybody else may hold."""
    return list({*view.against(suit), *view.may_hold(view.partner, suit)})


def _beneath(view: SeatView, card: Card) -> float:
    """The share of the suit's other cards that this one beats."""
    others = _others(view, view.pack.suit[card])
    return 1 - view.beaten_by(card, others) / len(others) if others else 0


def _danger(view: SeatView, card: Card) -> float:
    """How likely a card is to win a trick some time. Each lower card of its suit puts that off a round."""
    suit = view.pack.suit[card]
    shelter = view.mine(suit).index(card)
    if suit == SPADES:
        return 1 + _beneath(view, card)
    lowest = view.mine(suit)[:3]
    of_the_suit = max(_beneath(view, each) - 0.22 * place for place, each in enumerate(lowest))
    return of_the_suit + 0.3 * _beneath(view, card) - 0.02 * shelter


def duck(view: SeatView) -> Card:
    """Lose the trick, and be rid of a dangerous card while doing so."""
    if not view.trick:
        return min(
            view.legal,
            key=lambda card: _beneath(view, card) if _others(view, view.pack.suit[card]) else 2,
        )
    winners = view.winners()
    losers = [card for card in view.legal if card not in winners]
    if losers:
        following = view.pack.suit[losers[0]] == view.led
        return losers[-1] if following else max(losers, key=lambda card: _danger(view, card))
    return winners[-1] if view.plays_last else winners[0]


def cover(view: SeatView, *, wanted: bool) -> Card:
    """Keep partner's nil safe. High spades are kept for the spades that partner may hold."""
    if not view.trick:
        return max(view.legal, key=lambda card: _shields(view, card))
    assert view.top is not None and view.led is not None
    winners = view.winners()
    if not winners:
        return throw_away(view)
    if view.winning == view.partner:
        must_be_beaten = not view.plays_last and _beneath(view, view.top) == 0
        return throw_away(view) if must_be_beaten and not wanted else winners[0]
    at_risk = view.partner in still_to_play(view) and view.pack.suit[view.top] == view.led
    if at_risk and view.beaten_by(view.top, view.may_hold(view.partner, view.led)):
        return winners[-1] if view.pack.suit[winners[-1]] == view.led else winners[0]
    return _cheap_trick(view) if wanted else throw_away(view)


def _shields(view: SeatView, card: Card) -> float:
    """How well a lead lets partner play under it, or throw a card away."""
    suit = view.pack.suit[card]
    partners = view.may_hold(view.partner, suit)
    if not partners:
        return 2 + view.is_master(card) - (suit == SPADES) / 2 - view.pack.rank[card] / 100
    return _beneath(view, card) + len(view.mine(suit)) / 50 - (suit == SPADES) / 10


def _cheap_trick(view: SeatView) -> Card:
    """Win for the contract, but not with the last spade that can cover one of partner's."""
    spades, partners = view.mine(SPADES), view.may_hold(view.partner, SPADES)
    card = next(iter(sure_winners(view)), None)
    if card is None or (partners and spades[-1:] == [card] and view.tricks_left > 4):
        return throw_away(view)
    return card


def attack(view: SeatView, nil: Seat, *, wanted: bool) -> Card:
    """Leave an opponent's nil with the trick. Once it is safe on this one, spend high cards freely."""
    if not view.trick:
        return min(view.legal, key=lambda card: _lets_off(view, nil, card))
    assert view.top is not None and view.led is not None
    if view.winning == nil:
        return duck(view)
    may_beat_it = view.beaten_by(view.top, view.may_hold(nil, view.led))
    at_risk = nil in still_to_play(view) and view.pack.suit[view.top] == view.led and may_beat_it
    keeps_it_low = at_risk and _beneath(view, view.top) < 0.5
    return try_to_win(view) if wanted and not keeps_it_low else duck(view)


def _lets_off(view: SeatView, nil: Seat, card: Card) -> float:
    """How easily a nil bidder gets under this lead."""
    return _beneath(view, card) if view.may_hold(nil, view.pack.suit[card]) else 2 - _beneath(view, card) / 2
