"""What other cards would have made, with all cards seen."""

from typing import NamedTuple

from handrec.analysis.open_table import OpenTable
from handrec.analysis.solver import DDS
from handrec.analysis.turning_points import Costs, turning_point
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played
from handrec.model.cards import Card
from handrec.model.seating import Side, side_of
from handrec.model.words import Message


class BetterLine(NamedTuple):
    cause: Message | None  # why the card that was played cost, if that is proved
    cards: tuple[Card, ...]  # a better card, and then best play to the end


def better_lines(outcome: Outcome, costs: Costs) -> dict[int, BetterLine]:
    """For each costly card, by its place in the play."""
    from handrec.analysis.best_play import best_line
    from handrec.analysis.why import explain

    lines = {}
    for played in outcome.steps.cards:
        if point := turning_point(outcome, costs, played):
            if found := explain(outcome, played, DDS):
                lines[played.index] = BetterLine(found.cause, found.line)
            else:  # an ending with no declarer
                line = best_line(OpenTable.at(played), point.better[0], DDS)
                lines[played.index] = BetterLine(None, line.cards)
    return lines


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
            most = max(DDS.values(table).values())
            won = sum(side_of(trick.winner) == side for trick in outcome.steps.tricks[: at.trick_number])
            best = won + (most if sign > 0 else table.tricks_left - most)
        totals[place] = {card: best - sign * cost for card, cost in costs[place].items()}
    return totals
