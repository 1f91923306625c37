"""Playing a deal out, from wherever its record stops."""

from collections.abc import Callable, Mapping
from copy import deepcopy

from handrec.analysis.solver import card_values
from handrec.engine.moves import continued
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.steps import position_of
from handrec.model.cards import Card
from handrec.model.pack import Pack
from handrec.model.record import Deal

Player = Callable[[Outcome, TrickPlay], Card]


def played_out(outcome: Outcome, player: Player) -> Deal:
    """The deal with every card played. All the hands must be known, and the opening complete."""
    start = outcome.play
    assert start
    table = deepcopy(start, {id(start.pack): start.pack, id(start.seating): start.seating})  # these are fixed
    while table.legal():
        table.play(player(outcome, table))
    return continued(outcome.deal, table)


def best_card(values: Mapping[Card, float], natural: Card, pack: Pack) -> Card:
    """Among cards of equal value, the natural one, or else a low one of its suit."""
    suit, rank = pack.suit, pack.rank
    return max(
        values, key=lambda card: (values[card], card == natural, suit[card] == suit[natural], -rank[card])
    )


def perfected(player: Player) -> Player:
    """The same player, but for where the solver knows a card that takes more tricks."""

    def perfect(outcome: Outcome, table: TrickPlay) -> Card:
        natural = player(outcome, table)
        if table.legal().bit_count() == 1:
            return natural
        assert outcome.holdings
        return best_card(card_values(position_of(table, outcome.holdings)), natural, table.pack)

    return perfect
