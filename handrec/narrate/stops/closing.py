"""The stops after the play: a claim, a penalty, any errors and the result."""

from handrec.engine.outcome import Outcome
from handrec.model.cards import is_real
from handrec.model.problems import Problem
from handrec.model.words import Message
from handrec.narrate.stops.cards import choice_at
from handrec.narrate.stops.stop_list import StopList
from handrec.narrate.wording import results_of

_OF_READING = ("syntax", "limit", "unsupported", "internal")


def add_closing(stops: StopList) -> None:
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
