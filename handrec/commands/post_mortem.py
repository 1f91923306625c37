"""What many analysed deals come to: the tricks that each player threw, and the costliest cards."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from handrec.analysis.turning_points import TurningPoint
from handrec.commands.analysing import Analysis
from handrec.model.seating import Seat
from handrec.model.words import Message
from handrec.pages.columns import aligned
from handrec.pages.document import own_renderer

COSTLIEST = 5
Who = str | Seat  # a player's name, or the seat of one who has none


@dataclass
class Thrown:
    deals: int = 0
    tricks: int = 0


@dataclass
class ThrownByRole:
    declaring: Thrown = field(default_factory=Thrown)
    defending: Thrown = field(default_factory=Thrown)


class CostlyCard(NamedTuple):
    file: str | None
    deal: Message
    room: str | None
    who: Who
    point: TurningPoint


class PostMortem:
    """Only the play at the table counts, and no variation. Dummy's cards are declarer's."""

    def __init__(self) -> None:
        self.deals = 0
        self.players: dict[Who, ThrownByRole] = defaultdict(ThrownByRole)
        self.costliest: list[CostlyCard] = []

    def add(self, found: Analysis, file: str | None = None) -> None:
        outcome = found.outcome
        line = next((line for line in found.lines if line.outcome is outcome), None)
        if line is None or outcome.declarer is None:
            return
        self.deals += 1
        names, declarer = outcome.deal.details().players, outcome.declarer
        thrown = {declarer: self.players[names[declarer] or declarer].declaring}
        for seat in outcome.seating.opponents_of(declarer):
            thrown[seat] = self.players[names[seat] or seat].defending
        for each in thrown.values():
            each.deals += 1
        for point in line.costly:
            seat = point.seat if point.seat in thrown else declarer
            thrown[seat].tricks += point.cost
            self.costliest.append(CostlyCard(file, found.name, found.room, names[seat] or seat, point))
        self.costliest = sorted(self.costliest, key=lambda card: -card.point.cost)[:COSTLIEST]

    @property
    def rows(self) -> list[tuple[Who, ThrownByRole]]:
        """Named players in the order of the alphabet, and then the seats."""
        return sorted(self.players.items(), key=lambda row: (isinstance(row[0], int), str(row[0]).casefold()))

    def text(self) -> str:
        return own_renderer().template("text", "post-mortem", found=self, aligned=aligned)
