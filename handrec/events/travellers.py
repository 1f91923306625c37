"""Gather the results of each board on its traveller, and find the boards that were fouled (Law 87A)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.events.table_results import Occasion, TableResult
from handrec.model.problems import Problem
from handrec.model.seating import Seat, Side
from handrec.model.words import Message

_RECENT = 16  # versions of one label that are searched for a partial match, which keeps the time linear


class BoardIdentity(NamedTuple):
    """What must be the same at every table. None is for what a record does not say."""

    hands: tuple[int | None, ...]
    dealer: Seat | None
    vul: int | None

    def difference(self, other: "BoardIdentity") -> str | None:
        """The part of a record in which the two differ."""
        if not all(map(_agree, self.hands, other.hands)):
            return "hands"
        if not _agree(self.dealer, other.dealer):
            return "dealer"
        return None if _agree(self.vul, other.vul) else "vul"

    def shares_a_hand(self, other: "BoardIdentity") -> bool:
        return any(ours and ours == theirs for ours, theirs in zip(self.hands, other.hands, strict=True))

    def filled_from(self, other: "BoardIdentity") -> "BoardIdentity":
        return BoardIdentity(
            tuple(ours or theirs for ours, theirs in zip(self.hands, other.hands, strict=True)),
            other.dealer if self.dealer is None else self.dealer,
            other.vul if self.vul is None else self.vul,
        )


def _agree(ours: object, theirs: object) -> bool:
    return ours is None or theirs is None or ours == theirs


def _layout(outcome: Outcome) -> BoardIdentity:
    deal, held = outcome.deal, outcome.holdings
    hands = tuple(
        held.known[seat] if held and held.is_known(seat) else None for seat in outcome.seating.seats
    )
    return BoardIdentity(hands, deal.first_caller if deal.dealer is None else deal.dealer, outcome.vul)


def _same_session(ours: Occasion, theirs: Occasion) -> bool:
    """Every event, day, stage and section may have a board 1 of its own."""
    parts = "event", "date", "stage", "section", "session"
    return all(_agree(getattr(ours, part), getattr(theirs, part)) for part in parts)


@dataclass(eq=False)
class Traveller:
    label: str
    occasion: Occasion  # of its first table
    layout: BoardIdentity
    comparisons: tuple[str, ...]  # the ways in which its game compares tables
    record: Outcome  # the first of its records that shows the most hands
    tags: dict[str, set[tuple[str, str]]] = field(default_factory=dict)  # on the form of scoring, by file
    results: list[TableResult] = field(default_factory=list)
    missing: set[str] = field(default_factory=set)  # the files in which a table's result is absent or hidden
    top: int | None = None  # at matchpoints
    datum: int | None = None  # at Butler, for North–South

    @property
    def tables(self) -> int:
        return sum(result.row.weight for result in self.results)

    @property
    def is_shown(self) -> bool:
        return self.tables > 1 or any(each.in_score_table for each in self.results)

    def scores(self, side: Side) -> Counter[int]:
        """How many tables had each score. An artificial one is compared with nothing."""
        counts: Counter[int] = Counter()
        for result in self.results:
            if result.award.scores:
                counts[result.award.scores[side]] += result.row.weight
        return counts

    def note_scoring(self, file: str, tags: Mapping[str, str]) -> None:
        if said := {(name, tags[name]) for name in ("Scoring", "Competition", "Winners") if name in tags}:
            self.tags.setdefault(file, set()).update(said)


class Travellers:
    def __init__(self) -> None:
        self.versions: dict[tuple[str, str], list[Traveller]] = defaultdict(list)  # by game and label
        self.whole: dict[tuple[str, str, BoardIdentity], Traveller] = {}  # those with every hand known

    def __iter__(self) -> Iterator[Traveller]:
        return (each for versions in self.versions.values() for each in versions)

    def place(self, outcome: Outcome, occasion: Occasion) -> tuple[Traveller, Problem | None]:
        """The traveller for a board. The problem says that the board was fouled."""
        game, layout = outcome.rules.game, _layout(outcome)
        versions, key = self.versions[game.name, outcome.label], (game.name, outcome.label, layout)
        recent = versions[-_RECENT:]
        found = self.whole.get(key) or next((each for each in recent if _fits(each, layout, occasion)), None)
        warning = None
        if found:
            if layout.hands.count(None) < found.layout.hands.count(None):
                found.record = outcome
            found.layout = found.layout.filled_from(layout)
        else:
            found = Traveller(outcome.label, occasion, layout, game.comparisons, outcome)
            versions.append(found)
            warning = _fouled(outcome, found, recent)
        if all(layout.hands):
            self.whole[key] = found
        return found, warning


def _fits(traveller: Traveller, layout: BoardIdentity, occasion: Occasion) -> bool:
    if traveller.layout.difference(layout):
        return False
    any_section = occasion._replace(section=None)
    return traveller.layout.shares_a_hand(layout) or _same_session(traveller.occasion, any_section)


def _fouled(outcome: Outcome, new: Traveller, earlier: list[Traveller]) -> Problem | None:
    parts = [
        each.layout.difference(new.layout)
        for each in earlier
        if _same_session(each.occasion, new.occasion) or each.layout.hands == new.layout.hands
    ]
    part = next((part for part in ("vul", "dealer", "hands") if part in parts), None)
    if part is None:
        return None
    message = Message("events.fouled", board=outcome.label, part=part)
    return Problem("fouled-board", message, outcome.deal.source.locate((part, 0)), "warning")
