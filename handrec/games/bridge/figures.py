"""The figures that a note on a deal of bridge can ask for."""

from handrec.engine.outcome import Outcome
from handrec.games.declaring.figures import SLAM_LEVEL, score_with_same_tricks
from handrec.model.contracts import BOOK, GAME_TARGETS, Contract
from handrec.model.seating import BySide


def score_in(outcome: Outcome, contract: Contract) -> BySide | None:
    """A part-score, a game or a slam is the lowest bid of its kind."""
    levels = {"part-score": 1, "game": GAME_TARGETS[contract.strain] - BOOK, "slam": SLAM_LEVEL}
    level = levels.get(contract.kind, contract.level)
    bid = contract._replace(kind="bid", level=level)
    return score_with_same_tricks(outcome, bid) if 1 <= level <= 7 else None
