"""What another contract would have scored, for a figure in a note."""

from handrec.engine.outcome import Outcome
from handrec.engine.results import total_of
from handrec.games.declaring.game import DeclarerGame
from handrec.model.contracts import BOOK, GAME_TARGETS, Contract, Kind
from handrec.model.seating import BySide, side_of

SLAM_LEVEL = 6


def kind_of(contract: Contract) -> Kind:
    """A bid as a part-score, a game or a slam, by its level alone."""
    if contract.kind != "bid":
        return contract.kind
    if contract.level >= SLAM_LEVEL:
        return "slam"
    return "game" if BOOK + contract.level >= GAME_TARGETS[contract.strain] else "part-score"


def score_with_same_tricks(outcome: Outcome, contract: Contract) -> BySide | None:
    game, declarer = outcome.rules.game, outcome.declarer
    assert isinstance(game, DeclarerGame)
    if declarer is None or not outcome.tricks or outcome.deal.ending:
        return None
    side = side_of(declarer)
    working = game.score(outcome.rules.options, outcome.opening, contract, side, outcome.tricks[side])
    return total_of(working) if working else None
