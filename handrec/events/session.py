"""All the boards of the files that are scored together, and what comparing them finds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.events import sifting
from handrec.events.contestants import Ambiguous, Roster
from handrec.events.contests import Contest, contests
from handrec.events.matches import Matches, meetings
from handrec.events.matchpoints import differs_from_stated
from handrec.events.methods import Lacking, Method, stated_method
from handrec.events.rankings import Rank, Ranking, add_up, by_field, pairs_in, placed, winners_among
from handrec.events.stated import Stated, stated_in, victory_points
from handrec.events.table_results import Occasion, TableResult, occasion_of, results_of, tags_of
from handrec.events.teams import TeamTable
from handrec.events.travellers import Traveller, Travellers
from handrec.model.problems import Problem
from handrec.model.record import Head, Tag
from handrec.model.tables import cell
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


class _StatedTable(NamedTuple):
    tag: Tag
    lines: list[Stated]
    details: Head  # of the deal that it stands in


def _when(occasion: Occasion) -> Occasion:
    """All that one stated ranking may cover."""
    return occasion._replace(site=None, section=None, session=None, evening=None)


class Session:
    """`add` every deal, and then `compare`. `method` and `winners` overrule what the records say."""

    def __init__(self, method: Method | None = None, winners: int | None = None) -> None:
        self.method, self.winners = method, winners
        self.roster, self.matches = Roster(), Matches()
        self.contests: list[Contest] = []
        self.rankings: list[Ranking] = []
        self.notes: list[SessionNote] = []
        self.disputed: list[tuple[str, Rank]] = []  # a stated line that the results do not give, by file
        self._placed = Travellers()
        self._boards: list[Traveller] = []
        self._events: dict[str, str | None] = {}  # the last that each file named
        self._score_tables: set[tuple[object, ...]] = set()
        self._stated: dict[Occasion, dict[str | None, _StatedTable]] = defaultdict(dict)  # by section
        self._teams: dict[tuple[str | None, str | None], TeamTable] = defaultdict(TeamTable)
        self._with_own_table: set[str] = set()  # the files that state a ranking
        self._unlabelled: list[str] = []

    def add(self, file: str, outcome: Outcome) -> tuple[list[TableResult], Problem | None]:
        """Put a deal's results on its traveller. The problem says that the board was fouled."""
        deal = outcome.deal
        if deal.running or deal.ending or not outcome.rules.game.comparisons:
            return [], None
        details = deal.details()
        occasion = self._occasion(file, details)
        self._add_stated(outcome, details, occasion)
        if deal.label is None and not outcome.rows:
            self._unlabelled += [outcome.label] if outcome.score else []
            return [], None
        traveller, warning = self._placed.place(outcome, occasion)
        results = results_of(outcome, details, occasion)
        traveller.note_scoring(file, tags_of(details))
        if not results and (outcome.contract or not outcome.valid):
            traveller.missing.add(file)
        if outcome.rows:
            # Each table's record of a board may carry a copy of the same score table.
            key = traveller, occasion._replace(file=""), details.tag("ScoreTable")
            if key in self._score_tables:
                return [], warning
            self._score_tables.add(key)
        traveller.results += results
        return results, warning

    def _occasion(self, file: str, details: Head) -> Occasion:
        """Some programs name the event on the first board alone."""
        event = self._events[file] = details.event or self._events.get(file)
        return occasion_of(file, details)._replace(event=event)

    def _add_stated(self, outcome: Outcome, details: Head, occasion: Occasion) -> None:
        if tag := details.tag("TotalScoreTable"):
            tables = self._stated[_when(occasion)]
            if occasion.section not in tables or tables[occasion.section].tag != tag:
                lines = list(stated_in(tag, outcome.deal, occasion))
                tables[occasion.section] = _StatedTable(tag, lines, details)
                self.roster.add(lines, occasion.file)
                self._with_own_table.add(occasion.file)
        for round_, points in victory_points(details.tag("ScoreTable")):
            when = occasion.date, occasion.stage, occasion.session, round_ or cell(tags_of(details), "Round")
            self._teams[self._league(occasion)].add_victory_points(when, points)

    def _league(self, occasion: Occasion) -> tuple[str | None, str | None]:
        """An event's matches may be in many files, but a file with a ranking of its own is complete."""
        return occasion.title, occasion.file if occasion.file in self._with_own_table else None

    @property
    def travellers(self) -> list[Traveller]:
        """The boards that were played more than once, or that have a score table."""
        return [each for each in self._boards if each.is_shown]

    def compare(self) -> None:
        boards = list(self._placed)
        differing = {each for each in boards if sifting.drop_repeats(each)}
        with_models = sifting.drop_model_lines(boards)
        self._boards = sifting.evenings_apart(boards)
        self.contests = contests([each for each in self._boards if each.results or each.missing])
        for contest in self.contests:
            if any(each.tables > 1 for each in contest.travellers):
                self._compare(contest)
            elif any(each.in_score_table or all(each.teams) for each in contest.results):
                self._note("nothing-to-compare", contest.title, contest.travellers)
            self._note("record-differs", contest.title, filter(differing.__contains__, contest.travellers))
        self._rank_as_stated()
        self._rank_teams()
        self._note("model-line", None, with_models)
        if self._unlabelled and self.travellers:
            self.notes.append(SessionNote("no-label", tuple(self._unlabelled)))

    def _note(self, reason: str, event: str | None, boards: Iterable[Traveller]) -> None:
        if labels := tuple(dict.fromkeys(each.label for each in boards)):
            self.notes.append(SessionNote(reason, labels, event=event))

    def _compare(self, contest: Contest) -> None:
        occasions = dict.fromkeys(_when(each.occasion) for each in contest.results)
        sections = {None, *(each.occasion.section for each in contest.results)}
        tables = [
            self._stated[each].pop(section)
            for each in occasions
            for section in list(self._stated.get(each, ()))
            if section in sections
        ]
        files = [*{each.file for each in occasions}]
        # What one file states is no ranking of several.
        stated = [line for table in tables for line in table.lines] if len(files) == 1 else []
        try:
            if contest.is_for_teams and not self.method:
                self._score_matches(contest, stated)
            else:
                self._rank(contest, [each for each in stated if not each.team], files[0])
        except Lacking as fault:
            reason = "imps-how" if fault.named.upper() in ("IMP", "IMPS") else "no-method"
            self.notes.append(SessionNote(reason, subject=fault.named, event=contest.title))
        except Ambiguous as fault:
            self.notes.append(
                SessionNote("same-number", (fault.board,), fault.contestant.label, contest.title)
            )

    def _score_matches(self, contest: Contest, stated: Sequence[Stated]) -> None:
        by_boards, left_out = contest.is_board_a_match(), []
        league = self._league(contest.results[0].occasion)
        self._teams[league].stated += stated
        for traveller in contest.travellers:
            found = meetings(traveller.results)
            matches = [self.matches.add(each, by_boards, contest.title, league[1]) for each in found]
            for meeting, match in zip(found, matches, strict=True):
                if match:
                    self._teams[league].add_board(traveller, meeting, match)
            if not (matches and all(matches)):
                left_out.append(traveller)
        self._note("not-in-match", contest.title, left_out)

    def _rank_teams(self) -> None:
        for (title, file), table in self._teams.items():
            if not self.method and (ranks := table.ranks()):
                self._keep([Ranking(title, "teams", ranks)], file or "")
                if lacking := table.lacking_victory_points():
                    names = tuple(" – ".join(filter(None, each.teams)) for each in lacking)
                    self.notes.append(SessionNote("no-vps", subject=", ".join(names), event=title))

    def _chosen(self, scorings: Iterable[str]) -> tuple[Method, bool]:
        """The method to rank by, and whether it is the event's own. Raises `Lacking`."""
        try:
            own = stated_method(scorings)
        except Lacking:
            if not self.method:
                raise
            return self.method, False
        return (self.method, False) if self.method and self.method.name != own.name else (own, True)

    def _rank(self, contest: Contest, stated: Sequence[Stated], file: str) -> None:
        boards, title = [each for each in contest.travellers if each.tables > 1], contest.title
        method, is_own = self._chosen(contest.scorings)
        tables = max(each.tables for each in boards)
        for traveller in boards:
            method.score(traveller, tables)
        self._note("one-table", title, (each for each in contest.travellers if each.tables == 1))
        self._note("no-score", title, (each for each in contest.travellers if _has_unscored(each)))
        ranks = pairs_in(boards, self.roster, stated)
        individual = any(each.individual for each in contest.results)
        usual = 1 if individual else contest.winners or winners_among(ranks)
        winners = usual if individual else self.winners or usual
        stands = is_own and winners == usual
        rankings = []
        for way, members in by_field([each for each in ranks if stands or each.sittings], winners).items():
            add_up(members, method, tables)
            members = placed(members, method.unit if stands else None)
            rankings.append(Ranking(title, method.name, members, way, individual))
        self._keep(rankings, file)
        if not (stands and any(each.stated and each.stated.place for each in ranks)):
            self._note("stated-otherwise", title, filter(differs_from_stated, boards))
        if ranks:
            self._note("some-unnamed", title, filter(_has_unnamed, boards))
        else:
            self.notes.append(SessionNote("no-names", event=title))

    def _rank_as_stated(self) -> None:
        """The rankings of events whose boards are not given."""
        for occasion, tables in self._stated.items():
            for table in tables.values():
                if any(each.team for each in table.lines):
                    self._teams[self._league(occasion)].stated += table.lines
                elif rankings := list(self._as_stated(table, occasion.title)):
                    self.rankings += rankings
                    self.notes.append(SessionNote("only-stated", event=occasion.title))

    def _as_stated(self, table: _StatedTable, title: str | None) -> Iterator[Ranking]:
        ranks = pairs_in([], self.roster, table.lines)
        try:
            method, is_own = self._chosen([tags_of(table.details).get("Scoring", "")])
        except Lacking as fault:
            self.notes += [SessionNote("no-method", subject=fault.named, event=title)] if ranks else []
            return
        individual = any(each.individual for each in table.lines)
        for way, members in by_field(ranks if is_own else [], winners_among(ranks)).items():
            yield Ranking(title, method.name, placed(members, method.unit), way, individual)

    def _keep(self, rankings: Sequence[Ranking], file: str) -> None:
        self.rankings += rankings
        if disputed := [rank for each in rankings for rank in each.ranks if rank.worked_out]:
            self.disputed += [(file, rank) for rank in disputed]
            labels = ", ".join(each.contestant.label for each in disputed)
            self.notes.append(SessionNote("stated-ranking", subject=labels, event=rankings[0].title))


def _has_unscored(traveller: Traveller) -> bool:
    unscored = (not (each.award.scores or each.award.shares) for each in traveller.results)
    return bool(traveller.missing) or any(unscored)


def _has_unnamed(traveller: Traveller) -> bool:
    return any(
        not (entrant.number or entrant.names)
        for result in traveller.results
        for entrant in result.entrants
        if result.points
    )
