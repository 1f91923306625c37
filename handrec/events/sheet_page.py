"""The results of an event as a page: the rankings, the travellers, and a scorecard for each pair."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.events import tables
from handrec.events.contests import Contest
from handrec.events.matches import Match
from handrec.events.rankings import Rank, Ranking
from handrec.events.session import Session
from handrec.events.table_results import TableResult
from handrec.events.travellers import Traveller
from handrec.model.problems import Problem
from handrec.model.words import Message
from handrec.pages.document import Document, PageOptions, own_renderer


class Link(NamedTuple):
    target: str | None  # an id on the page
    names: str | None = None


class LinkedRow(NamedTuple):
    cells: tables.Row
    links: dict[str, Link]  # by column


class LinkedTable(NamedTuple):
    columns: list[str]
    lines: list[LinkedRow]


class Scorecard(NamedTuple):
    id: str
    rank: Rank
    ranking: Ranking
    figure: tuple[str, tables.Cell] | None  # the column that decided its place, and the cell
    matches: LinkedTable
    table: LinkedTable


class PlayedBoard(NamedTuple):
    id: str
    traveller: Traveller
    deal: int  # its place among the document's deals
    table: LinkedTable


def _table(rows: Sequence[tables.Row], links: Sequence[dict[str, Link]], *without: str) -> LinkedTable:
    columns = [each for each in tables.filled(rows) if each not in without]
    return LinkedTable(columns, [LinkedRow(*each) for each in zip(rows, links, strict=True)])


def _matches(matches: Sequence[Match]) -> LinkedTable:
    return _table(tables.match_rows(matches), [{} for _ in matches])


def date_in_words(date: str) -> Message | str:
    with suppress(ValueError):
        day = datetime.strptime(date.replace("-", "."), "%Y.%m.%d")
        return Message("events.day", year=day.year, month=day.month, day=day.day)
    return date


class ResultsPage:
    """What the template gets as `page`."""

    def __init__(self, session: Session, outcomes: Sequence[Outcome]) -> None:
        self.session = session
        self.contests = [each for each in session.contests if any(b.is_shown for b in each.travellers)]
        ranks = [rank for each in session.rankings for rank in each.ranks if rank.sittings]
        self._cards = {rank: f"card-{at}" for at, rank in enumerate(ranks, 1)}
        self._boards = {board: f"board-{at}" for at, board in enumerate(session.travellers, 1)}
        self._deals = {id(each): at for at, each in enumerate(outcomes)}
        self._seated = {(each.result, each.entrant.side): rank for rank in ranks for each in rank.sittings}
        self.several_events = len({each.title for each in session.rankings}) > 1 or len(self.contests) > 1
        self.has_scorecards = bool(ranks)
        self.matches = [tables.match_score(each) for each in session.matches.found.values()]
        in_league = [each for each in session.matches.found.values() if all(each.teams) and session.rankings]
        self.league = _matches(in_league if len(in_league) == len(self.matches) else [])

    @property
    def occasion(self) -> list[Message | str]:
        """The site and the date, where all the results agree on them."""
        occasions = {each.occasion for contest in self.session.contests for each in contest.results}
        sites, dates = {each.site for each in occasions} - {None}, {each.date for each in occasions} - {None}
        site, date = (found.pop() if len(found) == 1 else None for found in (sites, dates))
        return [each for each in (site, date and date_in_words(date)) if each]

    def rankings(self) -> Iterator[tuple[Message, LinkedTable]]:
        for ranking in self.session.rankings:
            rows, places = tables.ranking_rows(ranking), Counter(each.place for each in ranking.ranks)
            for row, rank in zip(rows, ranking.ranks, strict=True):
                row["place"] = Message("events.place", place=rank.place, level=places[rank.place] > 1)
            links = [
                dict.fromkeys(("pair", "player", "team", "name", "names"), Link(self._cards.get(each)))
                for each in ranking.ranks
            ]
            yield tables.ranking_title(ranking, with_event=self.several_events), _table(rows, links)

    def boards(self, contest: Contest) -> list[PlayedBoard]:
        return [self._board(each) for each in contest.travellers if each.is_shown]

    def _board(self, board: Traveller) -> PlayedBoard:
        links = [{"ns": self._pair(each, 0), "ew": self._pair(each, 1)} for each in board.results]
        rows = tables.traveller_rows(board, short=True)
        for row in rows:
            if row["score"] is None:  # an average stands for the score, which spares a column
                row["score"], row["adjusted"] = row["adjusted"], None
        table = _table(rows, links, "round")
        return PlayedBoard(self._boards[board], board, self._deals[id(board.record)], table)

    def _pair(self, result: TableResult, side: int) -> Link:
        """A traveller may give only numbers, where the ranking has found the names."""
        rank = None if result.individual else self._seated.get((result, side))
        numbered = (each.names for each in result.entrants if each.side == side and each.number)
        names = " & ".join(filter(None, numbered))
        return Link(self._cards[rank], names or rank.names) if rank else Link(None, names)

    def scorecards(self) -> Iterator[Scorecard]:
        for ranking in self.session.rankings:
            for rank, row in zip(ranking.ranks, tables.ranking_rows(ranking), strict=True):
                if rank.sittings:
                    yield self._scorecard(rank, ranking, row)

    def _scorecard(self, rank: Rank, ranking: Ranking, row: tables.Row) -> Scorecard:
        links = [
            {
                "board": Link(self._boards[each.board]),
                "against": self._pair(each.result, 1 - each.entrant.side),
            }
            for each in rank.sittings
        ]
        figures = ((name, row[name]) for name in ("percent", "vps", "won", "imps") if row[name] is not None)
        table = _table(tables.scorecard_rows(rank), links, *(["sat"] if len(rank.sides) == 1 else []))
        matches = _matches(rank.matches)
        return Scorecard(self._cards[rank], rank, ranking, next(figures, None), matches, table)


def results_page(session: Session, outcomes: Sequence[Outcome], problems: Sequence[Problem]) -> str:
    """Deals that are compared with no other table get the score sheet of a write-up."""
    renderer, look = own_renderer(), PageOptions("html", "sheet", hide=())
    return renderer.template(
        "html",
        "results",
        doc=Document(outcomes, problems, look, renderer.words, None),
        look=look,
        page=ResultsPage(session, outcomes),
        compared=any(each.rules.game.comparisons for each in outcomes),
        WORDS=tables.WORDS,
    )
