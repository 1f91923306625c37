"""Which of the tricks that a hand counted for did not come."""

from typing import NamedTuple

from handrec.analysis import verbs
from handrec.engine.outcome import Outcome
from handrec.games.spades.nils import card_of
from handrec.games.spades.valuation import counted_tricks
from handrec.model.cards import Card, Suit
from handrec.model.seating import Seat


class Missed(NamedTuple):
    honours: tuple[Card, ...]
    long: tuple[int, ...]  # spades after the third, each by its place in the suit
    ruffs: tuple[Suit, ...]
    ruffed: frozenset[Suit]  # the suits that it did ruff
    counted: int  # all that the hand counted for
    others: tuple[Card, ...]  # the cards outside spades that won and were not counted
    beaten_by: tuple[Card, ...]  # the opponents' spades that won over its uncounted ones


def missed_by(outcome: Outcome, seat: Seat) -> Missed:
    """For a deal that was played out with every card known."""
    assert outcome.holdings
    start, hand = outcome.steps.cards[0], outcome.holdings.known[seat]  # as it was bid, before any pass
    counted = counted_tricks(hand, start.known.pack)
    won = [trick for trick in outcome.steps.tricks if trick.winner == seat]
    honours = tuple(card for card in counted.honours if all(trick.best.card != card for trick in won))
    # A small spade that wins stands for a ruff or for length, however it won.
    small = [trick for trick in won if verbs.is_trump(trick.best) and trick.best.card not in counted.honours]
    short = max(0, counted.long + len(counted.ruffs) - len(small))
    ruffed = {trick.suit for trick in won if verbs.ruffs(outcome, trick.best)}
    ruffs = tuple(suit for suit in counted.ruffs if suit not in ruffed)[:short]
    # A ruff with a counted honour is that honour's trick, and no more.
    ruffs += tuple(suit for suit in counted.ruffs if suit in ruffed)[
        : max(0, short - len(ruffs) - counted.long)
    ]
    held = (hand & verbs.trump_cards(start.known)).bit_count()
    long = range(held - min(counted.long, short - len(ruffs)) + 1, held + 1)
    others = tuple(t.best.card for t in won if t not in small and t.best.card not in counted.honours)
    beaten_by = tuple(
        trick.best.card
        for trick in outcome.steps.tricks
        if outcome.seating.side_of(trick.winner) != outcome.seating.side_of(seat)
        if verbs.is_trump(own := card_of(trick, seat)) and own.card not in counted.honours
    )
    return Missed(honours, tuple(long), ruffs, frozenset(ruffed), counted.total, others, beaten_by)
