"""A stop at every move: what happened, what can be done next, and the rule behind it."""

from collections.abc import Sequence
from itertools import dropwhile

from handrec.analysis.turning_points import Costs
from handrec.engine.outcome import Outcome
from handrec.model.record import DEAL_PARTS
from handrec.model.words import Message
from handrec.narrate.notes import Note
from handrec.narrate.stops.cards import add_play
from handrec.narrate.stops.closing import add_closing
from handrec.narrate.stops.game import GameStops, game_stops
from handrec.narrate.stops.stop import Stop
from handrec.narrate.stops.stop_list import StopList

__all__ = ["Stop", "stops_of"]

_LATER = DEAL_PARTS[DEAL_PARTS.index("bids") :]  # notes on the parts before these go with the first stop


def stops_of(outcome: Outcome, notes: Sequence[Note], costs: Costs) -> list[Stop]:
    stops, game, deal = StopList(outcome, notes, costs), game_stops(outcome), outcome.deal
    _add_deal(stops)
    if outcome.holdings and not deal.ending:
        game.before_play(stops)
    if game.play_is_due or deal.play or deal.ending:
        add_play(stops, game)
    _add_count(stops.stops, game)
    stops.ask_late_questions()
    add_closing(stops)
    return stops.finish()


def _add_count(stops: Sequence[Stop], game: GameStops) -> None:
    """It goes on the first stop at which dummy and the contract are both known."""
    settled = dropwhile(lambda stop: not stop.settles, stops)
    if stop := next((stop for stop in settled if stop.dummy_down), None):
        stop.count = game.count()


def _add_deal(stops: StopList) -> None:
    outcome, spots = stops.outcome, [spot for spot in stops.unplaced if spot[0] not in _LATER]
    size = outcome.rules.setup.hand_size
    if outcome.deal.ending:
        left = outcome.holdings.size if outcome.holdings else size
        happened = Message("stops.ending", size=left, trumps=outcome.trumps)
        stops.add("deal", happened, "ending", *spots).settles = True
    else:
        happened = Message("stops.dealt", dealer=outcome.dealer, size=size, vul=outcome.vul)
        if outcome.seating.size == 2:
            happened = Message("stops.drawn", size=size)
        stops.add("deal", happened, "dealing", *spots)
