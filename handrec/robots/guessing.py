"""Choosing a card by guessing at the hidden hands and solving each guess."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from handrec.analysis.layouts import chance_for, layouts
from handrec.analysis.open_table import OpenTable, Solver
from handrec.engine.seat_view import SeatView
from handrec.model.cards import Card, mask_of
from handrec.robots.playing import best_card

Values = dict[Card, int]
Spread = Callable[[Callable[[OpenTable], Values], list[OpenTable]], Iterable[Values]]  # `map`, or a pool's


class Guesser(NamedTuple):
    solver: Solver
    guesses: int  # half as many, if the natural card is right in all of those
    seed: int = 0
    spread: Spread = map

    def best_on_average(self, view: SeatView, cards: Sequence[Card], natural: Card) -> Card:
        """Among equals, the natural card."""
        if not mask_of(cards) & ~view.known.equals(view.seat, natural, view.trick):
            return natural
        guesses = layouts(view, chance_for(view, self.seed))
        tricks, never_costs = dict.fromkeys(cards, 0), True
        for _ in range(2):
            counted = Counter(map(tuple, islice(guesses, self.guesses // 2)))
            tables = [OpenTable(hands, view.seat, tuple(view.trick), view.pack) for hands in counted]
            for values, times in zip(self.spread(self.solver.values, tables), counted.values(), strict=True):
                never_costs &= values[natural] == max(values.values())
                for card in cards:
                    tricks[card] += times * values[card]
            if never_costs:
                break
        return best_card(tricks, natural, view.pack)
