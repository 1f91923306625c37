"""What other cards would have made, with all cards seen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from handrec.analysis.ending import Ending, Prospect, Review, Reviewer, ending_of, positions_within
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
    result: Message | None = None  # where it is played for something other than tricks


class Explained(NamedTuple):
    lines: dict[int, BetterLine]  # for each costly card, by its place in the play
    ending: Ending | None  # if only the last tricks could be solved
    prospects: Mapping[int, Sequence[Prospect]] = {}  # at each choice, in a game with a review of its own


def explained(outcome: Outcome, costs: Costs) -> Explained:
    solver, lines = solver_at_hand(outcome), {}
    for played in outcome.steps.cards:
        if point := turning_point(outcome, costs, played):
            judged = judgement_on(outcome, played, point.better, solver)
            lines[played.index] = BetterLine(judged.remark, judged.explanation.line)
    is_ending = solver is not DDS and outcome.cards_played and is_analysed(outcome.rules.game)
    ending = ending_of(outcome, solver.reach, judged=True) if is_ending else None
    part, is_whole = outcome.rules.game.parts.review(), outcome.holdings and outcome.holdings.whole
    if not (ending and ending.review and part and is_whole):
        return Explained(lines, ending)
    reviewer = part(outcome)
    choices = [at for at in positions_within(outcome, solver.reach) if at.legal.bit_count() > 1]
    prospects = {at.index: found for at in choices if (found := reviewer.prospects(at))}
    return Explained(_staked_lines(outcome, reviewer, ending.review), ending, prospects)


def _staked_lines(outcome: Outcome, reviewer: Reviewer, review: Review) -> dict[int, BetterLine]:
    found = {each.place: each.judgement.explanation for each in review.cards if each.judgement}
    return {
        place: BetterLine(None, each.line, reviewer.prospect_after(outcome.steps.cards[place], each.better))
        for place, each in found.items()
    }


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
