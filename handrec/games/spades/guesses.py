"""Layouts of the hidden cards that fit the nils that were bid, and the cards that a seat passed."""

from collections.abc import Collection, Iterator
from itertools import islice

from handrec.analysis.layouts import chance_for, layouts
from handrec.engine.seat_view import SeatView
from handrec.games.spades.valuation import nil_chance
from handrec.model.cards import mask_of
from handrec.model.seating import Seat

_MOST_GUESSES = 600
_WORTH_A_NIL = 0.4  # nobody bids one with less of a chance


def likely_layouts(view: SeatView, nils: Collection[Seat] = ()) -> Iterator[list[int]]:
    """Those in which each of these bidders began with a hand for a nil. There may be few, or none."""
    gone = {seat: mask_of(view.played_by(seat)) for seat in nils if seat != view.seat}
    may_hold = list(view.known.may_hold)
    for giver, receiver, cards in view.opening.passed:
        for seat in view.opponents if view.seat in (giver, receiver) else ():
            may_hold[seat] &= ~cards
    view = view._replace(known=view.known._replace(may_hold=tuple(may_hold)))
    for hands in islice(layouts(view, chance_for(view)), _MOST_GUESSES):
        fits = not any(hand & ~allowed for hand, allowed in zip(hands, may_hold, strict=True))
        chances = (nil_chance(hands[seat] | cards, view.pack, view.seating) for seat, cards in gone.items())
        if fits and all(chance > _WORTH_A_NIL for chance in chances):
            yield hands
