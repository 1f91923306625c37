"""What other cards would have made, with all cards seen."""

from typing import NamedTuple

from handrec.analysis.ending import Ending, ending_of
from handrec.analysis.open_table import OpenTable
from handrec.analysis.solver import DDS, is_analysed, solver_at_hand
from handrec.analysis.turning_points import Costs, turning_point
from handrec.analysis.verdict import judgement_on
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played
from handrec.model.cards import Card
from handrec.model.seating import Side, side_of
from handrec.model.words import Message


class BetterLine(NamedTuple):
    why: Message | None  # the verdict and the reason, as far as they are proved
    cards: tuple[Card, ...]  # a better card, and then best play to the end


class Explained(NamedTuple):
    lines: dict[int, BetterLine]  # for each costly card, by its place in the play
    ending: Ending | None  # if only the last tricks could be solved


def explained(outcome: Outcome, costs: Costs) -> Explained:
    solver, lines = solver_at_hand(outcome), {}
    for played in outcome.steps.cards:
        if point := turning_point(outcome, costs, played):
            judged = judgement_on(outcome, played, point.better, solver)
            lines[played.index] = BetterLine(judged.remark, judged.explanation.line)
    is_ending = solver is not DDS and outcome.cards_played and is_analysed(outcome.rules.game)
    return Explained(lines, ending_of(outcome, solver.reach, judged=True) if is_ending else None)


def final_tricks(outcome: Outcome, costs: Costs, side: Side) -> dict[int, dict[Card, int]]:
    """At each choice and after each legal card, the tricks that a side ends with.

    Only the last choice is solved again: the others differ from it by what the cards between them cost.
    """
    totals: dict[int, dict[Card, int]] = {}
    best = 0
    for place in sorted(costs, reverse=True):
        at = outcome.steps.position(place)
        assert at
        sign = 1 if side_of(at.seat) == side else -1
        if totals and isinstance(at, Played):
            best += sign * costs[place][at.card]
        else:
            table = OpenTable.at(at)
            most = max(solver_at_hand(outcome).values(table).values())
            won = sum(side_of(trick.winner) == side for trick in outcome.steps.tricks[: at.trick_number])
            best = won + (most if sign > 0 else table.tricks_left - most)
        totals[place] = {card: best - sign * cost for card, cost in costs[place].items()}
    return totals
