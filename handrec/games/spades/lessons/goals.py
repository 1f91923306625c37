"""What an ending is played for, proved by the exact search, and whether a seat could find the right card."""

from itertools import islice
from typing import NamedTuple

from handrec.analysis.ending_search import ENDINGS, Aim
from handrec.analysis.open_table import OpenTable
from handrec.analysis.verdict import LAYOUTS, HeadToHead
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import SeatView, view_at
from handrec.games.spades.guesses import likely_layouts
from handrec.games.spades.lessons.manners import plainest
from handrec.model.cards import Card, mask_of
from handrec.model.seating import Seat

_GLANCE = 8  # layouts between looks at whether to go on


class Goal(NamedTuple):
    """The aim is met if its takers end the deal with so many tricks."""

    aim: Aim
    tricks: int
    one_in: int = 4  # how often, over the likely layouts, the right card must be the better

    def successes(self, table: OpenTable, won: tuple[int, ...]) -> int:
        """The cards with which the side on play gets its way, whichever way that is."""
        needs, is_for = (
            self.tricks - sum(won[seat] for seat in self.aim.takers),
            table.seat in self.aim.players,
        )
        if needs <= 0:
            return table.legal if is_for else 0
        tricks = ENDINGS.tricks(table, self.aim, needs)
        return mask_of(card for card in tricks if (tricks[card] >= needs) == is_for)

    def player(self, outcome: Outcome, table: TrickPlay) -> Card:
        """The plain card, unless it would give the goal away."""
        good = self.successes(OpenTable.of(table), table.won_by_seat())
        return plainest(view_at(outcome, table), good or table.legal())


def is_fair(goal: Goal, view: SeatView, table: OpenTable, answers: int, nil: Seat | None) -> bool:
    """Whether the answers do about equally well on other layouts, and every other card clearly worse."""
    right = next(card for card in view.legal if answers >> card & 1)
    tallies = {card: HeadToHead() for card in view.legal}
    wrong = [tally for card, tally in tallies.items() if not answers >> card & 1]
    equal = [tally for card, tally in tallies.items() if answers >> card & 1]
    for tried, hands in enumerate(islice(likely_layouts(view, () if nil is None else (nil,)), LAYOUTS), 1):
        good = goal.successes(table._replace(hands=tuple(hands)), view.won)
        for card, tally in tallies.items():
            tally.add((good >> right & 1) - (good >> card & 1))
        if not tried % _GLANCE and any(3 * goal.one_in * tally.tricks < 2 * tried for tally in wrong):
            return False
    are_level = all(10 * abs(tally.tricks) <= tally.layouts for tally in equal)
    return are_level and all(
        goal.one_in * tally.tricks >= LAYOUTS and tally.verdict(None) == "mistake" for tally in wrong
    )
