"""A stop at every move: what happened, what can be done next, and the rule behind it."""

from collections.abc import Mapping, Sequence
from itertools import dropwhile

from handrec.analysis.turning_points import Costs
from handrec.engine.outcome import Outcome
from handrec.model.cards import is_real
from handrec.model.problems import Problem
from handrec.model.record import DEAL_PARTS
from handrec.model.words import Message
from handrec.narrate.notes import Note
from handrec.narrate.stops.cards import add_play, choice_at
from handrec.narrate.stops.game import GameStops, game_stops
from handrec.narrate.stops.stop import Stop
from handrec.narrate.stops.stop_list import StopList
from handrec.narrate.wording import results_of

__all__ = ["Stop", "stops_of"]

_LATER = DEAL_PARTS[DEAL_PARTS.index("bids") :]  # notes on the parts before these go with the first stop


def stops_of(
    outcome: Outcome, notes: Sequence[Note], costs: Costs, causes: Mapping[int, Message] | None = None
) -> list[Stop]:
    """`causes` say why cards cost, by their place in the play."""
    stops, game, deal = StopList(outcome, notes, costs, causes or {}), game_stops(outcome), outcome.deal
    _add_deal(stops)
    if outcome.holdings and not deal.ending:
        game.before_play(stops)
    if game.play_is_due or deal.play or deal.ending:
        add_play(stops, game)
    _add_count(stops.stops, game)
    stops.ask_late_questions()
    _add_closing(stops)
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


_OF_READING = ("syntax", "limit", "unsupported", "internal")


def _add_closing(stops: StopList) -> None:
    outcome, claim, results = stops.outcome, stops.outcome.deal.claim, results_of(stops.outcome)
    stops.phase = "after"
    if claim is not None and outcome.tricks and not outcome.refutes("claim") and not outcome.halted:
        stops.add(
            "claim", Message("stops.claims", seat=outcome.declarer, tricks=claim), "claim", ("claim", 0)
        )
        stops.offer_nothing(Message("stops.scoring_next"))
    elif outcome.steps.finished and not outcome.halted:
        stops.offer_nothing(Message("stops.all_played", scored=outcome.score is not None))
    if outcome.revokes and outcome.score:
        stops.add("penalty", results.penalty, "revoke", *stops.spots_on("revokes"))
        stops.offer_nothing(Message("stops.scoring_next"))
    for problem in outcome.faults:
        _add_error(stops, problem)
    if outcome.halted:
        return
    if outcome.score:
        stops.add("score", results.result, "score")
    else:
        stops.add("end", results.result, "ending" if outcome.complete else "incomplete")
    stops.offer_nothing(_what_follows(outcome))


def _add_error(stops: StopList, problem: Problem) -> None:
    outcome, end = stops.outcome, stops.outcome.steps.end
    happened = Message("stops.unreadable") if problem.rule in _OF_READING else Message("stops.breaks_a_rule")
    stop, fault = stops.add("error", happened, problem.rule), outcome.fault
    stop.problem = problem
    if end and fault and fault.problem is problem and fault.spot == ("play", stops.played):
        card = outcome.deal.play[stops.played]
        stop.tried = (end.seat, card) if is_real(card) else None
        stop.choice = choice_at(outcome, end)


def _what_follows(outcome: Outcome) -> Message:
    after = outcome.after
    if after and after.over:
        return Message("stops.match_over")
    if after and len(after.dealers) == 1 and outcome.deal.running:
        return Message("stops.deals_next", seat=after.dealers[0])
    return Message("stops.deal_over") if outcome.complete else Message("stops.nothing_more")
