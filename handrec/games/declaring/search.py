"""What `find` asks of a deal with a declarer."""

from handrec.analysis.guidelines import Partnership, side_holding
from handrec.engine.outcome import Outcome
from handrec.games.declaring.figures import kind_of
from handrec.model.seating import Side, side_of

__all__ = ["contracts_made", "declarers_holding", "kind_of"]


def contracts_made(outcome: Outcome, sides: set[Side]) -> list[bool]:
    """There is one contract, whichever sides are asked about."""
    declarer, target, tricks = outcome.declarer, outcome.opening.target, outcome.tricks
    return [tricks[side_of(declarer)] >= target] if declarer is not None and target and tricks else []


def declarers_holding(outcome: Outcome) -> Partnership | None:
    return None if outcome.declarer is None else side_holding(outcome.holdings, side_of(outcome.declarer))
