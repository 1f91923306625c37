"""Compare the tables that played each board: IMPs for two, matchpoints for more."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from handrec.engine.outcome import Outcome, Row
from handrec.games.bridge.scoring import imps
from handrec.problems import Problem
from handrec.tables import read_table

_PAIRS_SCORING = re.compile(r"\bMP|match ?point|pairs", re.IGNORECASE)


@dataclass
class Line:
    """One table's result on a traveller."""

    row: Row
    room: str | None = None
    teams: tuple[str | None, str | None] = (None, None)  # home and visiting
    numbered: bool = False  # its pairs are numbers from a score table
    imps: int | None = None  # for North–South
    matchpoints: tuple[int, int] | None = None

    @property
    def net(self) -> int | None:
        return None if self.row.awarded is None else self.row.awarded[0] - self.row.awarded[1]


@dataclass
class Traveller:
    label: str
    cards: tuple[int | None, ...]
    lines: list[Line] = field(default_factory=list)
    top: int | None = None


class Rank(NamedTuple):
    place: int
    pair: str
    names: str | None
    matchpoints: int
    top: int

    @property
    def percent(self) -> float:
        return round(100 * self.matchpoints / self.top, 2)


class TeamScore(NamedTuple):
    teams: tuple[str, str]
    imps: tuple[int, int]


class Session:
    """All the boards of the files that are scored together."""

    def __init__(self) -> None:
        self.boards: dict[str, list[Traveller]] = defaultdict(list)
        self.names: dict[str, str] = {}
        self.by_pairs = False
        self.teams: list[TeamScore] = []
        self.ranking: list[Rank] = []

    def add(self, outcome: Outcome) -> tuple[list[Line], Problem | None]:
        """Put a deal's results on its traveller. The problem says that the board had other cards elsewhere."""
        details, holdings = outcome.deal.details(), outcome.holdings
        if outcome.deal.running or outcome.deal.ending or outcome.deal.label is None or not holdings:
            return [], None
        if "contract" not in outcome.rules.game.parts:
            return [], None
        tags = {tag.name: tag.value for tag in details.tags}
        self.by_pairs |= bool(outcome.rows or _PAIRS_SCORING.search(tags.get("Scoring", "")))
        self.by_pairs |= "auction" not in outcome.rules.game.parts
        if totals := details.tag("TotalScoreTable"):
            self.names |= {
                row["PairId"]: row["Names"]
                for row in read_table(totals)
                if "PairId" in row and "Names" in row
            }
        cards = tuple(holdings.known[seat] if holdings.is_known(seat) else None for seat in range(4))
        versions = self.boards[outcome.label]
        same = next(
            (
                each
                for each in versions
                if all(a == b or None in (a, b) for a, b in zip(each.cards, cards, strict=True))
            ),
            None,
        )
        traveller = same or Traveller(outcome.label, cards)
        traveller.cards = tuple(a or b for a, b in zip(traveller.cards, cards, strict=True))
        lines = [Line(row, numbered=True) for row in outcome.rows]
        if outcome.score and not outcome.rows:
            players = details.players
            pairs = [" & ".join(filter(None, players[side::2])) or None for side in (0, 1)]
            row = Row(
                (pairs[0], pairs[1]),
                outcome.contract,
                outcome.declarer,
                outcome.tricks,
                outcome.score,
                None,
                outcome.score,
                1,
            )
            lines.append(Line(row, tags.get("Room"), (tags.get("HomeTeam"), tags.get("VisitTeam"))))
        traveller.lines += lines
        if same:
            return lines, None
        versions.append(traveller)
        message = f"Board {outcome.label} has other cards here than at an earlier table, so the two are not compared."
        span = outcome.deal.source.locate(("hands", 0))
        return lines, Problem("fouled-board", message, span, "warning") if len(versions) > 1 else None

    @property
    def travellers(self) -> list[Traveller]:
        """The boards that were played more than once."""
        return [
            each
            for versions in self.boards.values()
            for each in versions
            if sum(line.row.weight for line in each.lines) > 1
        ]

    def compare(self) -> None:
        travellers = self.travellers
        if not self.by_pairs and all(len(each.lines) == 2 for each in travellers):
            self._imps(travellers)
        else:
            self._matchpoints(travellers)

    def _imps(self, travellers: list[Traveller]) -> None:
        totals: dict[tuple[str, str], list[int]] = {}
        for traveller in travellers:
            traveller.lines.sort(key=lambda line: (line.room or "").lower() == "closed")
            first, second = traveller.lines
            first.imps = imps((first.net or 0) - (second.net or 0))
            second.imps = -first.imps
            # The home team sits North–South in the open room. Without names, it is whoever sits there.
            home, away = first.teams[0] or "", first.teams[1] or ""
            teams = (home, away) if home and away else ("", "")
            swing = first.imps
            if teams not in totals and teams[::-1] in totals:
                teams, swing = (teams[1], teams[0]), -swing
            totals.setdefault(teams, [0, 0])[swing < 0] += abs(swing)
        self.teams = [TeamScore(teams, (won, lost)) for teams, (won, lost) in totals.items()]

    def _matchpoints(self, travellers: list[Traveller]) -> None:
        """Two for each table beaten and one for each tie (Law 78A). Artificial scores stay out of it."""
        earned: Counter[str] = Counter()
        possible: Counter[str] = Counter()
        two_fields = any(_ids(each, 0) & _ids(each, 1) for each in travellers)
        for traveller in travellers:
            tables: Counter[int] = Counter()
            for line in traveller.lines:
                tables.update({} if line.net is None else {line.net: line.row.weight})
            top = traveller.top = max(0, 2 * tables.total() - 2)
            for line in traveller.lines:
                if line.net is not None and top:
                    points = (
                        2 * sum(count for net, count in tables.items() if net < line.net)
                        + tables[line.net]
                        - 1
                    )
                    line.matchpoints = points, top - points
                    for side, pair in enumerate(line.row.pairs):
                        if pair:
                            pair = f"{pair} {('NS', 'EW')[side]}" if two_fields and line.numbered else pair
                            earned[pair] += line.matchpoints[side]
                            possible[pair] += top
        share = {pair: Fraction(earned[pair], top) for pair, top in possible.items()}
        order = sorted(share, key=lambda pair: -share[pair])
        places = {share[pair]: place for place, pair in reversed(list(enumerate(order, 1)))}
        self.ranking = [
            Rank(places[share[pair]], pair, self.names.get(pair), earned[pair], possible[pair])
            for pair in order
        ]


def _ids(traveller: Traveller, side: int) -> set[str]:
    return {pair for line in traveller.lines if line.numbered and (pair := line.row.pairs[side])}
