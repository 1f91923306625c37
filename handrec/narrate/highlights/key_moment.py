"""The last card that moved the result across the target, as the solver sees it."""

from collections.abc import Sequence
from typing import NamedTuple

from handrec.analysis.declarer import is_declaring
from handrec.analysis.incidents import best_for_declarer
from handrec.analysis.turning_points import TurningPoint
from handrec.engine.outcome import Outcome
from handrec.model.words import Message, sentences
from handrec.narrate.cast import Cast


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


def key_moment_message(outcome: Outcome, cast: Cast, points: Sequence[TurningPoint]) -> Message | None:
    """The key moment, and every other cost in one line."""
    if outcome.opening.target is None or not points:
        return None
    moment = key_moment(outcome, points)
    others = [point for point in points if not moment or point != moment.point]
    ours = sum(point.cost for point in others if is_declaring(outcome, point.seat))
    costs = {"declarer": ours, "defenders": sum(point.cost for point in others) - ours}
    if not moment:
        makes = _result(outcome) >= outcome.opening.target
        return Message("declaring/highlights.no_key_moment", makes=makes, **costs)
    point = moment.point
    turn = Message(
        "declaring/highlights.key_moment",
        trick=point.trick,
        card=cast.card(point.seat, point.card),
        better=point.better[:3],
        makes=moment.makes,
    )
    return sentences(turn, Message("declaring/highlights.other_costs", **costs) if others else None)
