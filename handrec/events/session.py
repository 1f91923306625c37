"""All the boards of the files that are scored together, and what comparing them finds."""

from collections.abc import Iterable
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.events.contestants import Ambiguous, Roster
from handrec.events.contests import Contest, contests
from handrec.events.matches import Matches, meetings
from handrec.events.matchpoints import differs_from_stated, matchpoint
from handrec.events.rankings import Ranking, rank
from handrec.events.table_results import Occasion, TableResult, occasion_of, results_of, tags_of
from handrec.events.travellers import Traveller, Travellers
from handrec.model.problems import Problem
from handrec.model.record import Head
from handrec.model.words import Message


class SessionNote(NamedTuple):
    """Why something is not ranked or counted. `words/events.jinja` words each reason."""

    reason: str
    boards: tuple[str, ...] = ()
    subject: str | None = None
    event: str | None = None

    @property
    def said(self) -> Message:
        return Message("events.note", reason=self.reason, labels=self.boards, subject=self.subject)


class Session:
    def __init__(self) -> None:
        self.boards, self.roster, self.matches = Travellers(), Roster(), Matches()
        self.rankings: list[Ranking] = []
        self.notes: list[SessionNote] = []
        self._events: dict[str, str | None] = {}  # the last that each file named
        self._score_tables: set[tuple[object, ...]] = set()
        self._unlabelled: list[str] = []

    def add(self, file: str, outcome: Outcome) -> tuple[list[TableResult], Problem | None]:
        """Put a deal's results on its traveller. The problem says that the board was fouled."""
        deal = outcome.deal
        if deal.running or deal.ending or not outcome.rules.game.comparisons:
            return [], None
        details = deal.details()
        occasion = self._occasion(file, details)
        if totals := details.tag("TotalScoreTable"):
            self.roster.add(totals, occasion)
        if deal.label is None and not outcome.rows:
            self._unlabelled += [outcome.label] if outcome.score else []
            return [], None
        traveller, warning = self.boards.place(outcome, occasion)
        tags, results = tags_of(details), results_of(outcome, details, occasion)
        traveller.scorings.update(tags.get(name, "") for name in ("Scoring", "Competition"))
        traveller.missing |= not results and bool(outcome.contract or not outcome.valid)
        if outcome.rows:
            # Each table's record of a board may carry a copy of the same score table.
            key = id(traveller), occasion._replace(file=""), details.tag("ScoreTable")
            if key in self._score_tables:
                return [], warning
            self._score_tables.add(key)
        traveller.results += results
        return results, warning

    def _occasion(self, file: str, details: Head) -> Occasion:
        """Some programs name the event on the first board alone."""
        event = self._events[file] = details.event or self._events.get(file)
        return occasion_of(file, details)._replace(event=event)

    @property
    def travellers(self) -> list[Traveller]:
        """The boards that were played more than once, or that have a score table."""
        return [
            each for each in self.boards if each.tables > 1 or any(row.in_score_table for row in each.results)
        ]

    def compare(self) -> None:
        for traveller in self.boards:
            traveller.drop_repeats()
        for contest in contests([each for each in self.boards if each.results or each.missing]):
            if any(each.tables > 1 for each in contest.travellers):
                self._compare(contest)
            elif any(each.in_score_table or all(each.teams) for each in contest.results):
                self._note("nothing-to-compare", contest, contest.travellers)
        if self._unlabelled and self.travellers:
            self.notes.append(SessionNote("no-label", tuple(self._unlabelled)))

    def _compare(self, contest: Contest) -> None:
        if contest.is_for_teams:
            self._score_matches(contest)
        else:
            self._rank(contest)

    def _note(self, reason: str, contest: Contest, boards: Iterable[Traveller]) -> None:
        if labels := tuple(dict.fromkeys(each.label for each in boards)):
            self.notes.append(SessionNote(reason, labels, event=contest.title))

    def _score_matches(self, contest: Contest) -> None:
        by_boards, left_out = contest.says_board_a_match, []
        for traveller in contest.travellers:
            scored = [
                self.matches.add(each, by_boards, contest.title) for each in meetings(traveller.results)
            ]
            if not (scored and all(scored)):
                left_out.append(traveller)
        self._note("not-in-match", contest, left_out)

    def _rank(self, contest: Contest) -> None:
        boards = [each for each in contest.travellers if each.tables > 1]
        tables = max(each.tables for each in boards)
        for traveller in boards:
            matchpoint(traveller, tables)
        self._note("one-table", contest, (each for each in contest.travellers if each.tables == 1))
        unscored = (each for each in contest.travellers if each.missing or _has_unscored(each))
        self._note("no-score", contest, unscored)
        self._note("stated-otherwise", contest, filter(differs_from_stated, boards))
        try:
            ranks = rank(boards, self.roster)
        except Ambiguous as fault:
            self.notes.append(
                SessionNote("same-number", (fault.board,), fault.contestant.label, contest.title)
            )
            return
        if not ranks:
            self.notes.append(SessionNote("no-names", event=contest.title))
            return
        self.rankings.append(Ranking(contest.title, any(each.individual for each in contest.results), ranks))
        self._note("some-unnamed", contest, filter(_has_unnamed, boards))
        if contest.says_imps or contest.says_board_a_match:
            reason = "scored-by-imps" if contest.says_imps else "scored-by-boards"
            self.notes.append(SessionNote(reason, event=contest.title))


def _has_unscored(traveller: Traveller) -> bool:
    return any(not (each.award.scores or each.award.shares) for each in traveller.results)


def _has_unnamed(traveller: Traveller) -> bool:
    return any(
        not (entrant.number or entrant.names)
        for result in traveller.results
        for entrant in result.entrants
        if result.matchpoints
    )
