"""The expert, who guesses at the hidden hands and asks the solver about each guess."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

from handrec.analysis.layouts import chance_for, layouts
from handrec.analysis.solver import card_values
from handrec.engine.knowledge import Knowledge
from handrec.engine.seat_view import SeatView
from handrec.engine.steps import Position
from handrec.model.cards import CODES, Card, mask_of
from handrec.robots.bot import Advice, Bot
from handrec.robots.dealing import Hands
from handrec.robots.playing import best_card

Values = dict[Card, int]
Spread = Callable[[Callable[[Position], Values], list[Position]], Iterable[Values]]  # `map`, or a pool's


@dataclass(frozen=True)
class Expert(Bot):
    """A bot that takes the card that is best on average, and among equals the quick robot's."""

    quick: Bot
    seed: int = 0
    guesses: int = 20  # half as many, if the quick robot's card is right in all of those
    spread: Spread = map

    def advise(self, view: SeatView) -> Advice:
        advice = self.quick.advise(view)
        if view.phase != "play":
            return advice
        return self.quick.advice_to_play(view, self._card(view, CODES.index(advice.move)))

    def _card(self, view: SeatView, natural: Card) -> Card:
        opens = not view.played and view.tricks_left == view.rules.setup.hand_size  # the dearest to solve
        if opens or view.known.equals(view.seat, natural, view.trick) == mask_of(view.legal):
            return natural
        guesses = layouts(view, chance_for(view, self.seed))
        tricks, never_costs = dict.fromkeys(view.legal, 0), True
        for _ in range(2):
            for values, times in self._solved(view, islice(guesses, self.guesses // 2)):
                never_costs &= values[natural] == max(values.values())
                for card, value in values.items():
                    tricks[card] += times * value
            if never_costs:
                break
        return best_card(tricks, natural, view.pack)

    def _solved(self, view: SeatView, guesses: Iterable[Hands]) -> Iterable[tuple[Values, int]]:
        """Each different guess's values, and how often it came up."""
        counted = Counter(map(tuple, guesses))
        solved = self.spread(card_values, [_position(view, list(hands)) for hands in counted])
        return zip(solved, counted.values(), strict=True)


def _position(view: SeatView, hands: Hands) -> Position:
    known = Knowledge(view.pack, view.seating, tuple(hands), tuple(hands))
    trick, legal = tuple(view.trick), mask_of(view.legal)
    return Position(len(view.played), view.seat, known, trick, view.winning, legal, None, False)
