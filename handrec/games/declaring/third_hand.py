"""The card that declarer means to play from the other hand, which says what a lead is for."""

from handrec.engine.seat_view import Lead, SeatView, codes_of
from handrec.model.cards import Card, cards_in, mask_of
from handrec.model.seating import ALL_SEATS, opposite
from handrec.robots.cardplay.choice import best_card


def third_card(view: SeatView, lead: Card) -> Card:
    """The robot's choice, if second hand follows low or, having none of the suit, discards."""
    suit, third, known = view.pack.suit[lead], opposite(view.seat), view.known
    possible = view.may_hold(view.left, suit) or cards_in(known.may_hold[view.left])
    second = min(possible, key=lambda card: (view.pack.suit[card] == view.trumps, view.pack.rank[card]))
    trick, gone = (lead, second), 1 << lead | 1 << second
    legal = tuple(view.may_hold(third, suit) or view.by_rank(cards_in(known.holds[third])))
    best = view.pack.winner(trick)
    after = view._replace(
        seat=third,
        turn=third,
        moves=codes_of(mask_of(legal)),
        known=known._replace(
            holds=tuple(known.holds[seat] & ~gone for seat in ALL_SEATS),
            may_hold=tuple(known.may_hold[seat] & ~gone for seat in ALL_SEATS),
        ),
        unseen=view.unseen & ~gone,
        played=(*view.played, *trick),
        leads=(*view.leads, Lead(view.seat, suit)),
        trick=trick,
        led=suit,
        top=trick[best],
        winning=(view.seat, view.left)[best],
        legal=legal,
    )
    return legal[0] if len(legal) == 1 else best_card(after)
