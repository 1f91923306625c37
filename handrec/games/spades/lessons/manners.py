"""Bids and cards that a class would stop to ask about. Some are sound, but a lesson has room for one idea."""

from handrec.analysis.solver import nearest
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import SeatView, view_at
from handrec.games.spades.nils import dangers_in
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.play import Aims, choose_card
from handrec.games.spades.valuation import counted_tricks, sure_tricks
from handrec.model.cards import KING, SPADES, TEN, Card, mask_of
from handrec.model.pack import Pack


def is_plain_bid(bid: int, hand: int, pack: Pack) -> bool:
    """Whether it is within one of the count that the course teaches, and takes in every sure trick."""
    count = counted_tricks(hand, pack).total
    return max(count - 1, min(count, 2), sure_tricks(hand, pack)) <= bid <= count + (count != 1)


def _aims(view: SeatView) -> Aims:
    assert isinstance(view.opening, SpadesOpening)
    return Aims(view, view.opening)


def odd_cards(view: SeatView) -> int:
    """Never all the legal ones."""
    if len(view.legal) == 1:
        return 0
    if not view.trick:
        return _guards(view) if _aims(view).is_live_nil(view.seat) else 0
    aims, suit, winners = _aims(view), view.pack.suit, view.winners()
    losers = [card for card in view.legal if card not in winners]
    is_nil, covers, wants = aims.is_live_nil(view.seat), aims.is_live_nil(view.partner), aims.wants_tricks()
    is_short = not is_nil and (wants or aims.needs(view.seat) > 0)
    odd = [card for card in losers if _is_wasted(view, card, is_short=is_short)]
    odd = odd if odd != losers else []  # there may be no other way to lose the trick
    if is_nil or not (wants or covers):
        highest = {suit[card]: card for card in losers if card not in odd}
        odd += (card for card in losers if card != highest.get(suit[card]))
    elif not covers and winners and view.plays_last and view.winning in view.opponents:
        odd += () if aims.is_live_nil(view.winning) else losers
    if losers and view.winning == view.partner and not covers:
        assert view.top is not None
        odd += winners if view.is_master(view.top) else ()
    return mask_of(odd) if len(set(odd)) < len(view.legal) else 0


def _guards(view: SeatView) -> int:
    """A nil's cards in its dangerous suits. To lead one would use up the shelter of the high card."""
    suits = {danger.suit for danger in dangers_in(view.known.holds[view.seat], view.pack)}
    guards = [card for card in view.legal if view.pack.suit[card] in suits]
    return mask_of(guards) if len(guards) < len(view.legal) else 0


def _is_wasted(view: SeatView, card: Card, *, is_short: bool) -> bool:
    """A small spade that goes under a ruff. While tricks are needed, any spade, king, ace or winner."""
    suit, rank = view.pack.suit[card], view.pack.rank[card]
    if suit == view.led:
        return is_short and view.is_master(card)
    return (is_short or rank < TEN) if suit == SPADES else is_short and throws_a_winner(view, card)


def throws_a_winner(view: SeatView, card: Card) -> bool:
    """Whether a card that loses the trick is a discard of an ace, a king or a picture now as good."""
    rank = view.pack.rank[card]
    return view.pack.suit[card] != view.led and (rank >= KING or (rank > TEN and view.is_master(card)))


def plain_card(view: SeatView) -> Card:
    """The robot's choice among the cards that would not look odd."""
    bidding, odd = _aims(view).bidding, odd_cards(view)
    return choose_card(
        view._replace(legal=tuple(each for each in view.legal if not odd >> each & 1)), bidding
    )


def plainest(view: SeatView, allowed: int) -> Card:
    return nearest(plain_card(view), allowed & ~odd_cards(view) or allowed)


def plain_player(outcome: Outcome, table: TrickPlay) -> Card:
    legal = table.legal()
    return plain_card(view_at(outcome, table)) if legal & legal - 1 else legal.bit_length() - 1


def looks_odd_after(line: Outcome, place: int) -> bool:
    """Whether any card after this one does."""
    assert line.play
    first = line.steps.cards[0]
    table = TrickPlay(first.hands, first.known.pack, first.seat, line.seating, line.play.lead_rule)
    table.play_all(line.deal.play[: place + 1])
    for card in line.deal.play[place + 1 :]:
        if odd_cards(view_at(line, table)) >> card & 1:
            return True
        table.play(card)
    return False
