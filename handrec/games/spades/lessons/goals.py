"""What an ending is played for, proved by the exact search, and whether a seat could find the right card."""

from itertools import islice
from typing import NamedTuple

from handrec.analysis.ending_search import ENDINGS, Aim
from handrec.analysis.open_table import OpenTable
from handrec.analysis.solver import nearest
from handrec.analysis.verdict import LAYOUTS, HeadToHead
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import SeatView
from handrec.games.spades.guesses import likely_layouts
from handrec.model.cards import Card, mask_of
from handrec.model.seating import Seat
from handrec.robots.playing import Player

_GLANCE = 8  # layouts between looks at whether to go on


class Goal(NamedTuple):
    """The aim is met if its takers end the deal with so many tricks."""

    aim: Aim
    tricks: int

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

    def played_for(self, player: Player) -> Player:
        """The same player, but for a card that would give the goal away."""

        def sound(outcome: Outcome, table: TrickPlay) -> Card:
            natural = player(outcome, table)
            good = self.successes(OpenTable.of(table), table.won_by_seat())
            return nearest(natural, good) if good else natural

        return sound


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
        if not tried % _GLANCE and any(6 * tally.tricks < tried for tally in wrong):
            return False
    are_level = all(10 * abs(tally.tricks) <= tally.layouts for tally in equal)
    return are_level and all(
        4 * tally.tricks >= LAYOUTS and tally.verdict(None) == "mistake" for tally in wrong
    )
