"""The cards of one line of play that cost a trick, with their reasons, and where the judging must stop."""

from typing import NamedTuple

from handrec.analysis.open_table import OpenTable, Solver
from handrec.analysis.solver import can_solve, card_costs, regular_positions
from handrec.analysis.turning_points import TurningPoint, turning_point
from handrec.analysis.verdict import Judgement, judgement_on
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played
from handrec.model.seating import Side, same_side, side_of
from handrec.model.words import Message


class CostlyCard(NamedTuple):
    point: TurningPoint
    is_dummys: bool
    judgement: Judgement | None  # a brief analysis has none


def costly_cards(outcome: Outcome, solver: Solver, brief: bool, side: Side | None = None) -> list[CostlyCard]:
    """Those of one side, or of both."""
    costs, found = card_costs(outcome, solver), []
    for played in outcome.steps.cards:
        if side in (None, side_of(played.seat)) and (point := turning_point(outcome, costs, played)):
            judgement = None if brief else judgement_on(outcome, played, point.better, solver)
            found.append(CostlyCard(point, point.seat == outcome.opening.dummy, judgement))
    return found


def limit_of(outcome: Outcome, solver: Solver) -> Message | None:
    """Why the last part of the play is not analysed, if it is not."""
    if not outcome.cards_played or not can_solve(outcome):
        return None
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
