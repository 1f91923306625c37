"""Compare the tables that played each board: IMPs for two, matchpoints for more."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from handrec.engine.outcome import Outcome, Row
from handrec.games.bridge.scoring import imps
from handrec.problems import Problem
from handrec.tables import read_table

_PAIRS_SCORING = re.compile(r"\bMP|match ?point|pairs", re.IGNORECASE)
_IMP_SCORING = re.compile(r"IMP|Butler", re.IGNORECASE)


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
    event: str | None
    cards: tuple[int | None, ...]
    lines: list[Line]
    top: int | None = None

    def could_hold(self, cards: tuple[int | None, ...]) -> bool:
        return all(a == b or None in (a, b) for a, b in zip(self.cards, cards, strict=True))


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
        self.boards: dict[tuple[str, str], list[Traveller]] = defaultdict(list)  # by game and label
        self.names: dict[str, str] = {}
        self.spellings: dict[frozenset[str], str] = {}
        self.by_pairs = False
        self.states_imps = False  # then a ranking by matchpoints is not the official one
        self.teams: list[TeamScore] = []
        self.ranking: list[Rank] = []

    def add(self, outcome: Outcome) -> tuple[list[Line], Problem | None]:
        """Put a deal's results on its traveller. The problem says that the board was fouled."""
        deal, game, holdings = outcome.deal, outcome.rules.game, outcome.holdings
        if deal.running or deal.ending or deal.label is None or not holdings or "contract" not in game.parts:
            return [], None
        details = deal.details()
        tags = {tag.name: tag.value for tag in details.tags}
        self.by_pairs |= bool(outcome.rows or _PAIRS_SCORING.search(tags.get("Scoring", "")))
        self.by_pairs |= "auction" not in game.parts
        self.states_imps |= bool(_IMP_SCORING.search(tags.get("Scoring", "")))
        if totals := details.tag("TotalScoreTable"):
            named = (row for row in read_table(totals) if "PairId" in row and "Names" in row)
            self.names |= {row["PairId"]: row["Names"] for row in named}
        lines = _lines(outcome, tags)
        cards = tuple(holdings.known[seat] if holdings.is_known(seat) else None for seat in range(4))
        versions = self.boards[game.name, outcome.label]
        if same := next((each for each in versions if each.could_hold(cards)), None):
            same.cards = tuple(a or b for a, b in zip(same.cards, cards, strict=True))
            same.lines += lines
            return lines, None
        # Every event has a board 1 of its own.
        fouled = any(details.event == each.event or not (details.event and each.event) for each in versions)
        versions.append(Traveller(outcome.label, details.event, cards, lines.copy()))
        if not fouled:
            return lines, None
        message = (
            f"Board {outcome.label} has other cards here than at an earlier table, "
            "so the two are not compared."
        )
        return lines, Problem("fouled-board", message, deal.source.locate(("hands", 0)), "warning")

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
        meetings = [lines for each in travellers for lines in _by_match(each.lines)]
        if not self.by_pairs and all(len(lines) <= 2 for lines in meetings):
            self._imps([lines for lines in meetings if len(lines) == 2])
        else:
            self._matchpoints(travellers)

    def _as_first_named(self, pair: str) -> str:
        """Partners who change seats are still one pair."""
        return self.spellings.setdefault(frozenset(pair.split(" & ")), pair)

    def _imps(self, meetings: list[list[Line]]) -> None:
        totals: dict[tuple[str, str], list[int]] = {}
        for lines in meetings:
            first, second = sorted(lines, key=lambda line: (line.room or "").lower() == "closed")
            swing = imps((first.net or 0) - (second.net or 0))
            first.imps, second.imps = swing, -swing
            # The home team sits North–South in the open room. Without names, it is whoever sits there.
            home, away = next((each for each in (first.teams, first.row.pairs) if all(each)), ("", ""))
            teams = self._as_first_named(home or ""), self._as_first_named(away or "")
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
                            pair = self._as_first_named(pair)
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


def pair_names(outcome: Outcome) -> tuple[str | None, str | None]:
    """Two robots with one name are named once."""
    players = outcome.deal.details().players
    ours, theirs = (" & ".join(dict.fromkeys(filter(None, players[side::2]))) for side in (0, 1))
    return ours or None, theirs or None


def _lines(outcome: Outcome, tags: dict[str, str]) -> list[Line]:
    if outcome.rows or not outcome.score:
        return [Line(row, numbered=True) for row in outcome.rows]
    score = outcome.score
    row = Row(pair_names(outcome), outcome.contract, outcome.declarer, outcome.tricks, score, None, score, 1)
    return [Line(row, tags.get("Room"), (tags.get("HomeTeam"), tags.get("VisitTeam")))]


def _by_match(lines: list[Line]) -> list[list[Line]]:
    """Several matches may play the same boards. The names of the teams tell them apart."""
    if len(lines) == 2:
        return [lines]
    matches: dict[frozenset[str | None], list[Line]] = defaultdict(list)
    for line in lines:
        matches[frozenset(line.teams)].append(line)
    return list(matches.values())
