"""The bots that a user can ask for by name."""

from random import Random

from handrec.analysis.solver import require_solver
from handrec.engine.game import AnyGame
from handrec.engine.seat_view import SeatView
from handrec.model.problems import RequestError
from handrec.model.words import Message, not_one_of
from handrec.robots.bot import Advice, Bot, plain_advice
from handrec.robots.expert import Expert
from handrec.robots.host import host_type

NAMES = ("quick", "expert", "random")


class RandomBot(Bot):
    """Any legal move, but the same one whenever it has seen the same."""

    def advise(self, view: SeatView) -> Advice:
        chance = Random(f"{view.seat} {view.standing.total} {view.known.holds} {view.heard} {view.played}")
        return plain_advice(view, chance.choice(view.moves))


def check_name(name: str) -> None:
    if name not in NAMES:
        raise RequestError(not_one_of(str(name), Message("errors/playing.a_robot"), NAMES))
    if name == "expert":
        require_solver()


def bot_named(name: str, game: AnyGame) -> Bot:
    """Raises RequestError if there is no such bot, or if it cannot play this game."""
    if name == "expert" and not game.solvable:
        raise RequestError(Message("errors/playing.no_expert", game=game.title))
    check_name(name)
    if name == "random":
        return RandomBot()
    quick = host_type(game).bot
    return Expert(quick) if name == "expert" else quick
