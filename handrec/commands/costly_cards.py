"""The cards of one line of play that cost a trick, with their reasons, and where the judging must stop."""

from collections.abc import Callable
from typing import NamedTuple

from handrec.analysis.ending import positions_within
from handrec.analysis.open_table import OpenTable, Solver
from handrec.analysis.solver import Choice, can_solve, costs_of, regular_positions
from handrec.analysis.turning_points import TurningPoint, common_point, turning_point
from handrec.analysis.unseen import in_every_lie, lies_of
from handrec.analysis.verdict import Judgement, judgement_on
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played
from handrec.model.seating import Side, same_side, side_of
from handrec.model.words import Message


class CostlyCard(NamedTuple):
    point: TurningPoint
    is_dummys: bool
    judgement: Judgement | None  # a brief analysis has none


def costly_cards(
    outcome: Outcome,
    solver: Solver,
    brief: bool,
    side: Side | None = None,
    advance: Callable[[], object] = lambda: None,
) -> list[CostlyCard]:
    """Those of one side, or of both. With cards unseen, a card must cost however they lay."""

    def point_at(played: Played) -> TurningPoint | None:
        return turning_point(outcome, costs_of([Choice(played.index, OpenTable.at(played))], solver), played)

    lies, found = lies_of(outcome) if outcome.rules.game.solvable else [], []
    for played in positions_within(outcome, solver.reach):
        if isinstance(played, Played) and side in (None, side_of(played.seat)):
            if point := common_point(in_every_lie(played, lies, point_at)):
                is_judged = not brief and can_solve(outcome)
                judgement = judgement_on(outcome, played, point.better, solver) if is_judged else None
                found.append(CostlyCard(point, point.seat == outcome.opening.dummy, judgement))
            advance()
    return found


def limit_of(outcome: Outcome, solver: Solver) -> Message | None:
    """Why some of the play is not analysed, or not fully."""
    if not outcome.holdings or not outcome.cards_played or not lies_of(outcome):
        return None
    if not outcome.holdings.whole:
        return Message("analysis.few_unseen", cards=outcome.holdings.free.bit_count())
    last = [None, *regular_positions(outcome)][-1]
    if isinstance(last, Played) or last is None:
        is_revoke = last is not None and bool(last.why_not(last.seat, last.card))
        at = last if last and is_revoke else outcome.steps.cards[last.index + 1 if last else 0]
        trick = at.trick_number + outcome.deal.first_trick
        return Message("analysis.irregular", trick=trick, seat=at.seat, is_revoke=is_revoke)
    table, trick = OpenTable.at(last), last.trick_number + outcome.deal.first_trick
    if not table.tricks_left:
        return None
    if outcome.cardplay.stopped:
        return Message("analysis.illegal_card", trick=trick)
    takes = None
    if table.tricks_left <= solver.reach and outcome.declarer is not None:
        most = max(solver.values(table).values())
        takes = most if same_side(last.seat, outcome.declarer) else table.tricks_left - most
    return Message("analysis.play_stops", trick=trick, left=table.tricks_left, takes=takes)
