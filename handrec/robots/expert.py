"""The expert, who guesses at the hidden hands and asks the solver about each guess."""

from dataclasses import dataclass

from handrec.analysis.solver import DDS
from handrec.engine.seat_view import SeatView
from handrec.model.cards import CODES, Card
from handrec.robots.bot import Advice, Bot
from handrec.robots.guessing import Guesser, Spread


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
        guesser = Guesser(DDS, self.guesses, self.seed, self.spread)
        return natural if opens else guesser.best_on_average(view, view.legal, natural)
