"""What a game adds to the stops that every deal has."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from handrec.analysis import verbs
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.model.words import Message
from handrec.narrate.stops.stop_list import StopList


class GameStops:
    """These defaults serve a game whose moves need no words of their own."""

    counts_points: ClassVar[bool] = False  # whether its players reckon a hand in high-card points

    def __init__(self, outcome: Outcome) -> None:
        self.outcome, self.steps = outcome, outcome.steps

    def before_play(self, stops: StopList) -> None:
        """Add the stops between the deal and the first card."""
        for move in self.steps.spoken:
            seat = move.turn.seat
            stops.offer_turn(move.turn, Message("stops.may_speak", seat=seat))
            happened = Message("stops.speaks", seat=seat, move=move.move)
            stops.add_spoken("bid", move, happened, "turn", Message("labels.move", move=move.move))
        if self.steps.turn:
            stops.offer_turn(self.steps.turn, Message("stops.may_speak", seat=self.steps.turn.seat))
        else:
            stops.stops[-1].settles = True

    @property
    def play_is_due(self) -> bool:
        """Whether all has been said that must be before the first card."""
        return self.steps.turn is None

    @property
    def auction(self) -> Sequence[str]:
        """The calls to set out in a table beside the diagram."""
        return ()

    def count(self) -> Message | None:
        """What declarer can count once dummy is down."""
        return None

    def card_rule(self, played: Played) -> str | None:
        """The game's own rule, if a card turned on one."""
        return None

    def trick_rule(self, trick: Trick) -> str:
        return "winning"

    def card_insight(self, played: Played) -> Message | None:
        """What a card shows to a reader who sees every hand."""
        return None

    def card_event(self, played: Played) -> Message | None:
        """What else a card brings about that every seat can see."""
        return None

    def trick_events(self, trick: Trick) -> Iterator[Message]:
        """What a trick decides."""
        for side, seats in enumerate(self.outcome.seating.sides):
            if verbs.makes(self.outcome, trick, side):
                yield Message("stops.contract_made", seats=seats)
            if verbs.sets(self.outcome, trick, side):
                yield Message("stops.contract_lost", seats=seats)

    def trick_insight(self, trick: Trick) -> Message | None:
        """What a trick shows to a reader who sees every hand."""
        spent, seating = verbs.drives_out(trick), self.outcome.seating
        if not spent:
            return None
        seats = seating.sides[seating.side_of(spent.seat)]
        return Message(
            "stops.driven_out", spent=spent.card, winner=trick.best.card, seats=seats, suit=trick.suit
        )


def game_stops(outcome: Outcome) -> GameStops:
    return (outcome.rules.game.parts.stops() or GameStops)(outcome)
