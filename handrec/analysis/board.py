"""What a board is worth before a card is played: the tricks in each strain, and par."""

from typing import NamedTuple

from handrec.analysis import solver
from handrec.analysis.solver import TrickTable
from handrec.engine.outcome import Outcome
from handrec.model.contracts import Contract
from handrec.model.seating import Seat


class ParContract(NamedTuple):
    contract: Contract  # doubled, if it is a sacrifice
    declarers: tuple[Seat, ...]  # one partner, or both
    tricks: int
    over: int  # negative for undertricks


class Par(NamedTuple):
    score: int  # for North-South
    contracts: tuple[ParContract, ...]  # the lowest in each strain; none if the board is passed out


class BoardAnalysis(NamedTuple):
    tricks: TrickTable
    par: Par | None  # only a game with an auction has one


def whole_hands(outcome: Outcome) -> tuple[int, ...] | None:
    """The four hands, if the solver can make a table of them."""
    if not outcome.holdings or not solver.can_solve(outcome) or outcome.deal.ending or outcome.misread:
        return None
    return tuple(outcome.holdings.known)


def with_par(outcome: Outcome, tricks: TrickTable) -> BoardAnalysis:
    par_of = outcome.rules.game.parts.par()
    return BoardAnalysis(tricks, par_of(outcome, tricks) if par_of else None)


def board_analysis(outcome: Outcome) -> BoardAnalysis | None:
    """None for an ending, a hidden hand, or a game that the solver does not play."""
    hands = whole_hands(outcome)
    return with_par(outcome, solver.trick_table(hands)) if hands else None
