"""Matchpoint one board (Law 78A), with Neuberg's formula where it has fewer scores than the others."""

from fractions import Fraction

from handrec.events.table_results import EAST_WEST, NORTH_SOUTH
from handrec.events.travellers import Traveller

_ROUNDING = Fraction(1, 100)  # some programs state whole percentages


def matchpoint(traveller: Traveller, tables: int) -> None:
    """Give each result its matchpoints, on the top of a board that was played at this many tables."""
    top = traveller.top = 2 * (tables - 1)
    north_south, east_west = (_scale(traveller, side, tables) for side in (NORTH_SOUTH, EAST_WEST))
    for result in traveller.results:
        if scores := result.award.scores:
            result.matchpoints = north_south[scores[0]], east_west[scores[1]]
        elif shares := result.award.shares:
            result.matchpoints = shares[0] * top, shares[1] * top


def _scale(traveller: Traveller, side: int, tables: int) -> dict[int, Fraction]:
    """What each score of one side is worth: two for each score beaten and one for each tie, factored."""
    counts = traveller.scores(side)
    scale, beaten, compared = {}, 0, counts.total()
    for score, count in sorted(counts.items()):
        unfactored = 2 * beaten + count - 1
        scale[score] = Fraction((unfactored + 1) * tables, compared) - 1
        beaten += count
    return scale


def differs_from_stated(traveller: Traveller) -> bool:
    """Whether the file's own matchpoints or percentages say something else."""
    return any(
        abs(result.matchpoints[0] / traveller.top - result.award.stated) > _ROUNDING
        for result in traveller.results
        if traveller.top and result.matchpoints and result.award.stated is not None
    )
