"""Turn the table, so that South declares. Only four players in two partnerships have a declarer."""

from dataclasses import replace

from handrec.engine.match import judge_deal
from handrec.engine.outcome import Outcome
from handrec.model.seating import SOUTH, steps_between
from handrec.narrate.turning import Rotation, said_outright

_CANNOT_BE_TURNED = {"syntax", "limit", "unsupported", "internal", "dealer-rotation", "match-over"}


def facing_south(outcome: Outcome) -> Outcome:
    """The same deal with every seat renamed. One with no declarer, or that cannot be read, stays as it is."""
    broken = {problem.rule for problem in (*outcome.problems, *outcome.expected)}
    if outcome.declarer is None or outcome.declarer == SOUTH or broken & _CANNOT_BE_TURNED:
        return outcome
    turn = Rotation(steps_between(outcome.declarer, SOUTH))
    turned = turn.deal(said_outright(outcome))
    turned = replace(
        turned,
        head=replace(turned.head, players=(None,) * 4, teams=(None, None), pairs=(None, None)),
        match=None,
    )
    before = outcome.before
    before = before._replace(total=before.total and turn.by_side(before.total), dealers=(), slips=())
    return judge_deal(turned, outcome.rules, before).numbered(outcome.index)
