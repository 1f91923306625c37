"""The last card that moved the result across the target, as the solver sees it."""

from collections.abc import Sequence
from typing import NamedTuple

from handrec.analysis.declarer import is_declaring
from handrec.analysis.incidents import best_for_declarer
from handrec.analysis.solver import DDS
from handrec.analysis.turning_points import TurningPoint
from handrec.engine.outcome import Outcome
from handrec.model.words import Message, sentences
from handrec.narrate.highlights.events import Teller, says


class KeyMoment(NamedTuple):
    point: TurningPoint
    makes: bool  # whether the contract can be made after it


def _result(outcome: Outcome) -> int:
    """Declarer's tricks, if the play goes on perfectly from where the record ends."""
    assert outcome.steps.end
    won = sum(is_declaring(outcome, trick.winner) for trick in outcome.steps.tricks)
    return won + best_for_declarer(outcome, outcome.steps.end)


def key_moment(outcome: Outcome, points: Sequence[TurningPoint]) -> KeyMoment | None:
    """The last card that moves the result across the target."""
    target, end = outcome.opening.target, outcome.steps.end
    if target is None or not end or outcome.irregular or outcome.deal.ending or not points:
        return None
    after = _result(outcome)
    for point in reversed(points):
        before = after + (point.cost if is_declaring(outcome, point.seat) else -point.cost)
        if (before >= target) != (after >= target):
            return KeyMoment(point, after >= target)
        after = before
    return None


def key_moment_message(teller: Teller, points: Sequence[TurningPoint]) -> Message | None:
    """The card that decided the contract, or that none did. Every other cost is summed in one line."""
    from handrec.analysis.why import explain  # a plain story has no time for it

    deal, outcome = teller.deal, teller.deal.outcome
    target, contract = outcome.opening.target, outcome.contract
    if target is None or not contract:
        return None
    moment, result = key_moment(outcome, points), _result(outcome)
    others = [point for point in points if not moment or point != moment.point]
    ours = sum(point.cost for point in others if is_declaring(outcome, point.seat))
    costs = {"declarer": ours, "defenders": sum(point.cost for point in others) - ours}
    if outcome.tricks and not outcome.steps.finished and deal.fails == (result >= target):
        return says("claim_differs", contract=contract, makes=result >= target)
    if not moment and result >= target:
        return says("never_in_danger", contract=contract, **costs)
    if not moment:
        return says(
            "unmakeable",
            contract=contract,
            declarer=deal.declarer,
            most=result + costs["declarer"] - costs["defenders"],
        )
    point = moment.point
    found = explain(outcome, next(each for each in outcome.steps.cards if each.card == point.card), DDS)
    turn = says(
        "key_moment",
        contract=contract,
        trick=point.trick,
        card=teller.cast.card(point.seat, point.card),
        better=(found.better,) if found and found.cause else point.better[:3],
        cause=found and found.cause,
        makes=moment.makes,
    )
    return sentences(turn, says("other_costs", **costs) if others else None)
