"""Whether a pupil could find the answer: it is tried on other layouts that fit all that the seat has seen."""

from collections.abc import Iterator
from copy import copy
from itertools import islice

from handrec.analysis.guidelines import FIT, GAME_POINTS
from handrec.analysis.layouts import chance_for, layouts
from handrec.analysis.solver import can_make, cards_that_reach
from handrec.analysis.verdict import LAYOUTS, HeadToHead
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import SeatView
from handrec.model.cards import NOTRUMP, SUIT_MASKS, Card, Suit, high_card_points, length_in, mask_of, suit_of
from handrec.model.contracts import GAME_TARGETS
from handrec.model.seating import opposite

_FEWEST = 20  # layouts, before a card can be called right
_FOR_DOUBT = 60
_MOST_GUESSES = 5000
_LONG = 4


def _could_have_led(hand: int, lead: Card, trumps: Suit) -> bool:
    """A lead against notrump is from length, and one from a doubleton is the higher card."""
    held = hand & SUIT_MASKS[suit_of(lead)]
    if trumps == NOTRUMP:
        return held.bit_count() >= _LONG
    return held.bit_count() != 2 or held.bit_length() - 1 == lead


def _likely(view: SeatView) -> Iterator[list[int]]:
    """Players take it that a game has its points and its fit, and that the opening lead is a usual one."""
    declarer, leader = view.opening.declarer, view.leads[0].seat
    assert declarer is not None
    gone = mask_of(view.played_by(declarer) + view.played_by(opposite(declarer)))
    leaders_gone = mask_of(view.played_by(leader))
    for hands in islice(layouts(view, chance_for(view)), _MOST_GUESSES):
        ours = gone | hands[declarer] | hands[opposite(declarer)]
        if high_card_points(ours) < GAME_POINTS or (
            view.trumps != NOTRUMP and length_in(ours, view.trumps) < FIT
        ):
            continue
        if leader in view.in_view or _could_have_led(
            leaders_gone | hands[leader], view.played[0], view.trumps
        ):
            yield hands


def is_in_doubt(view: SeatView, card: Card) -> bool:
    """Whether either hidden hand may well hold this card, for all that the points and the play show."""
    held = sum(hands[view.left] >> card & 1 for hands in islice(_likely(view), _FOR_DOUBT))
    return _FOR_DOUBT <= 4 * held <= 3 * _FOR_DOUBT


def _is_hopeless(tally: HeadToHead) -> bool:
    """At this rate it will not be a mistake by the last layout."""
    if tally.losses:
        return 4 * (tally.wins - tally.losses + 2) < tally.layouts or tally.wins + 3 < 3 * tally.losses
    return 7 * (tally.wins + 1) < tally.layouts


def as_good_as(right: Card, wrong: Card, view: SeatView, table: TrickPlay, target: int) -> int:
    """The cards that do not reach the side's target clearly less often than the right one.

    There are none unless the wrong card does, and none if some other card is clearly better than both.
    """
    tallies, guess = {card: HeadToHead() for card in view.legal}, copy(table)
    for hands in islice(_likely(view), LAYOUTS):
        guess.hands = hands
        reach = cards_that_reach(guess, target)
        for card, tally in tallies.items():
            tally.add((reach >> right & 1) - (reach >> card & 1))
        if _is_hopeless(key := tallies[wrong]):
            return 0
        if key.layouts >= _FEWEST and key.verdict(None) == "mistake":
            if any(8 * (tally.losses - tally.wins) > tally.layouts for tally in tallies.values()):
                return 0
            return mask_of(card for card, each in tallies.items() if 2 * each.tricks < key.tricks)
    return 0


def is_better_game(right: Suit, wrong: Suit, view: SeatView) -> bool:
    """Whether one game makes clearly more often. The view is declarer's, just after the opening lead."""
    declarer, tally = view.opening.declarer, HeadToHead()
    assert declarer is not None
    for hands in islice(_likely(view), LAYOUTS):
        hands[view.leads[0].seat] |= mask_of(view.played)
        one, other = (can_make(hands, declarer, each, GAME_TARGETS[each]) for each in (right, wrong))
        tally.add(one - other)
        if _is_hopeless(tally) or tally.verdict(None) == "mistake":
            break
    return tally.verdict(None) == "mistake"
