"""What many analysed deals come to, player by player."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from handrec.analysis.ending_search import ENDINGS
from handrec.analysis.turning_points import TurningPoint
from handrec.analysis.verdict import Judgement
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


class Habit(NamedTuple):
    reason: str
    times: int
    is_mistake: bool


@dataclass
class PlayerRecord:
    declaring: Thrown = field(default_factory=Thrown)
    defending: Thrown = field(default_factory=Thrown)
    verdicts: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    mistakes: Counter[str] = field(default_factory=Counter)  # by reason

    def add(self, judged: Judgement) -> None:
        self.verdicts[judged.verdict] += 1
        if reason := judged.explanation.reason:
            self.reasons[reason] += 1
            if judged.verdict == "mistake":
                self.mistakes[reason] += 1

    @property
    def habit(self) -> Habit | None:
        """The most frequent reason. Mistakes come first, since they are what can be mended."""
        counts = self.mistakes or self.reasons
        return Habit(*counts.most_common(1)[0], bool(self.mistakes)) if counts else None


class ListedCard(NamedTuple):
    file: str | None
    deal: Message
    room: str | None
    who: Who
    point: TurningPoint
    is_dummys: bool
    is_guess: bool


class PostMortem:
    """Only the play at the table counts, and no variation. Declarer answers for dummy's cards."""

    def __init__(self) -> None:
        self.deals = 0
        self.reach: int | None = None  # if only the last tricks were solved
        self.players: dict[Who, PlayerRecord] = defaultdict(PlayerRecord)
        self.costliest: list[ListedCard] = []

    def add(self, found: Analysis, file: str | None = None) -> None:
        outcome = found.outcome
        line = next((line for line in found.lines if line.outcome is outcome), None)
        names = outcome.deal.details().players
        for card in line.ending.review.cards if line and line.ending and line.ending.review else ():
            if card.judgement:
                self.players[names[card.point.seat] or card.point.seat].add(card.judgement)
        if line is None or outcome.declarer is None or not line.is_judged or line.has_unseen:
            return
        self.reach = ENDINGS.reach if line.ending else None
        self.deals += 1
        declarer = outcome.declarer
        thrown = {declarer: self.players[names[declarer] or declarer].declaring}
        for seat in outcome.seating.opponents_of(declarer):
            thrown[seat] = self.players[names[seat] or seat].defending
        for each in thrown.values():
            each.deals += 1
        for point, is_dummys, judged in line.costly:
            seat = outcome.opening.player_of(point.seat)
            who, is_guess = names[seat] or seat, judged is not None and judged.verdict == "guess"
            thrown[seat].tricks += point.cost
            if judged:
                self.players[who].add(judged)
            self.costliest.append(ListedCard(file, found.name, found.room, who, point, is_dummys, is_guess))
        self.costliest = sorted(self.costliest, key=lambda card: -card.point.cost)[:COSTLIEST]

    @property
    def rows(self) -> list[tuple[Who, PlayerRecord]]:
        """Named players in the order of the alphabet, and then the seats."""
        return sorted(self.players.items(), key=lambda row: (isinstance(row[0], int), str(row[0]).casefold()))

    @property
    def judged(self) -> list[tuple[Who, PlayerRecord]]:
        return [(who, totals) for who, totals in self.rows if totals.verdicts]

    def text(self) -> str:
        return own_renderer().template("text", "post-mortem", found=self, aligned=aligned)
