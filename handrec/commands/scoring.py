"""Score the deals of some files, and compare the tables that played the same boards."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handrec.batch.heeding import Setup, setups_in
from handrec.batch.judging import OutcomeOrProblem, judge, outcomes_in
from handrec.commands.reports import harmless
from handrec.engine.outcome import Outcome
from handrec.events import sheet_text
from handrec.events.methods import METHODS
from handrec.events.score_sheet import ScoreSheet
from handrec.events.sheet_page import results_page
from handrec.files.defaults import Defaults
from handrec.files.inputs import Input
from handrec.model.problems import Problem, RequestError, internal_error
from handrec.model.words import Message, not_one_of


class ScoredDeal(NamedTuple):
    """One deal, once it is on the sheet."""

    file: str
    judged: Sequence[OutcomeOrProblem]  # the deal, and any problem in scoring it
    text: str = ""  # its part of a sheet in text

    @property
    def problems(self) -> list[Problem]:
        return [
            one for each in self.judged for one in ([each] if isinstance(each, Problem) else each.problems)
        ]


class Scoring:
    """Run through `deals`, and then ask for the rest of the sheet in one form."""

    def __init__(
        self,
        inputs: Sequence[Input],
        defaults: Defaults,
        *,
        in_text: bool,
        method: str | None = None,
        winners: int | None = None,
    ) -> None:
        if method is not None and method.lower() not in METHODS:
            raise RequestError(not_one_of(method, Message("events.a_method"), METHODS))
        self.inputs, self.defaults, self.in_text = inputs, defaults, in_text
        self.sheet = ScoreSheet(METHODS[method.lower()] if method else None, winners)
        self._games = 0  # how many matches the file has begun
        self._listed: str | None = None  # the last board that had a score table
        self.problems: list[tuple[str, Problem]] = []
        self.setups: set[Setup] = set()

    def deals(self) -> Iterator[ScoredDeal]:
        for source in self.inputs:
            self._games, self._listed = 0, None
            for each in judge(source.chunks(self.defaults.game), self.defaults):
                file = source.name
                scored = ScoredDeal(file, [each]) if isinstance(each, Problem) else self._enter(file, each)
                self.problems += [(file, problem) for problem in scored.problems]
                self.setups |= setups_in([each])
                yield scored
        self.sheet.session.compare()
        for file, problem in self.sheet.disputes():
            self.problems.append((file, problem))
            yield ScoredDeal(file, [problem])

    def _enter(self, file: str, outcome: Outcome) -> ScoredDeal:
        try:
            entry, text = self.sheet.add(file, outcome), ""
            deal = outcome.deal
            self._games += deal.running and (deal.opens_record or deal.opens_match)
            if any(each.in_score_table for each in entry.results):
                self._listed = outcome.label
            elif self.in_text and not (
                outcome.label == self._listed and any(all(each.pairs) for each in entry.results)
            ):
                heading = file if len(self.inputs) > 1 and outcome.index == 1 else None
                text = (
                    _harmless_lines(sheet_text.deal_text(outcome, heading, entry.no_total, self._games))
                    + "\n"
                )
        except Exception as fault:
            return ScoredDeal(file, [outcome, internal_error(fault)])
        return ScoredDeal(file, [outcome, entry.warning] if entry.warning else [outcome], text)

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for _, problem in self.problems)

    @property
    def notes(self) -> list[Message]:
        return [note.said for note in self.sheet.session.notes]

    def closing_text(self) -> str:
        session, players = self.sheet.session, self.sheet.players.totals
        parts = (
            [sheet_text.comparisons_text(session)]
            if session.travellers or session.notes or session.rankings
            else []
        )
        parts += [sheet_text.players_text(players)] if players else []
        return _harmless_lines("\n".join(parts))

    def as_json(self) -> str:
        problems = [{"file": file} | problem.to_dict() for file, problem in self.problems]
        sheet = without_codes(self.sheet.to_dict() | {"problems": problems})
        return json.dumps(sheet, ensure_ascii=False, indent=2) + "\n"

    def as_html(self, judged: Sequence[OutcomeOrProblem]) -> str:
        problems = [each for each in judged if isinstance(each, Problem)]
        return results_page(self.sheet.session, outcomes_in(judged), problems)

    def as_csv(self) -> str:
        text = io.StringIO()
        rows = ([_no_formula(without_codes(cell)) for cell in row] for row in self.sheet.rows())
        csv.writer(text).writerows(rows)
        return text.getvalue()


def _harmless_lines(text: str) -> str:
    return "\n".join(map(harmless, text.split("\n")))


def without_codes(value: object) -> object:
    """Whoever prints a field of the sheet gets no terminal code from it."""
    if isinstance(value, dict):
        return {key: without_codes(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [without_codes(each) for each in value]
    return harmless(value) if isinstance(value, str) else value


def _no_formula(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
