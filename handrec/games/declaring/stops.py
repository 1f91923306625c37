"""What the stops of every game with a declarer share."""

from handrec.analysis.finesse import finesse_in
from handrec.analysis.verbs import discards
from handrec.engine.steps import Played, Trick
from handrec.games.declaring.plan import count_message
from handrec.model.cards import NOTRUMP
from handrec.model.words import Message
from handrec.narrate.stops.game import GameStops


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
        if finesse := finesse_in(self.outcome, trick):
            won = self.outcome.seating.same_side(trick.lead.seat, trick.winner)
            return Message("declaring/stops.finesse", card=finesse.played.card, won=won)
        return super().trick_insight(trick)
