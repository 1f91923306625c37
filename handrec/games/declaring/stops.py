"""What the stops of every game with a declarer share."""

from handrec.analysis.declarer import finesses
from handrec.analysis.verbs import discards, suit_of
from handrec.engine.steps import Played, Trick
from handrec.games.declaring.plan import count_message
from handrec.model.cards import NOTRUMP
from handrec.model.words import Message
from handrec.narrate.stops.game import GameStops

_LAST_FINESSE = 10  # counted from 0. Later, too few cards are left for a real choice


class DeclarerStops(GameStops):
    counts_points = True

    @property
    def play_is_due(self) -> bool:
        return self.outcome.contract is not None

    def count(self) -> Message | None:
        return None if self.outcome.deal.ending else count_message(self.outcome)

    def card_rule(self, played: Played) -> str | None:
        return "notrump" if self.outcome.trumps == NOTRUMP and discards(self.outcome, played) else None

    def trick_rule(self, trick: Trick) -> str:
        return "notrump" if self.outcome.trumps == NOTRUMP else super().trick_rule(trick)

    def trick_insight(self, trick: Trick) -> Message | None:
        finessed = finesses(self.outcome, trick) if trick.number <= _LAST_FINESSE else None
        if finessed and suit_of(trick.best) == trick.suit:
            return Message(
                "declaring/stops.finesse",
                card=finessed.card,
                won=self.outcome.seating.same_side(finessed.seat, trick.winner),
            )
        return super().trick_insight(trick)
