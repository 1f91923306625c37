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
from handrec.events.score_sheet import ScoreSheet
from handrec.events.sheet_page import results_page
from handrec.files.defaults import Defaults
from handrec.files.inputs import Input
from handrec.model.problems import Problem, internal_error
from handrec.model.words import Message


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

    def __init__(self, inputs: Sequence[Input], defaults: Defaults, *, in_text: bool) -> None:
        self.inputs, self.defaults, self.in_text = inputs, defaults, in_text
        self.sheet = ScoreSheet()
        self.problems: list[tuple[str, Problem]] = []
        self.setups: set[Setup] = set()

    def deals(self) -> Iterator[ScoredDeal]:
        for source in self.inputs:
            for each in judge(source.chunks(self.defaults.game), self.defaults):
                file = source.name
                scored = ScoredDeal(file, [each]) if isinstance(each, Problem) else self._enter(file, each)
                self.problems += [(file, problem) for problem in scored.problems]
                self.setups |= setups_in([each])
                yield scored
        self.sheet.session.compare()

    def _enter(self, file: str, outcome: Outcome) -> ScoredDeal:
        try:
            entry, text = self.sheet.add(file, outcome), ""
            if self.in_text and not any(each.in_score_table for each in entry.results):
                heading = file if len(self.inputs) > 1 and outcome.index == 1 else None
                text = _harmless_lines(sheet_text.deal_text(outcome, heading, entry.no_total)) + "\n"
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
        parts = [sheet_text.comparisons_text(session)] if session.travellers or session.notes else []
        parts += [sheet_text.players_text(players)] if players else []
        return _harmless_lines("\n".join(parts))

    def as_json(self) -> str:
        problems = [{"file": file} | problem.to_dict() for file, problem in self.problems]
        sheet = _without_codes(self.sheet.to_dict() | {"problems": problems})
        return json.dumps(sheet, ensure_ascii=False, indent=2) + "\n"

    def as_html(self, judged: Sequence[OutcomeOrProblem]) -> str:
        problems = [each for each in judged if isinstance(each, Problem)]
        return results_page(self.sheet.session, outcomes_in(judged), problems)

    def as_csv(self) -> str:
        text = io.StringIO()
        rows = ([_no_formula(_without_codes(cell)) for cell in row] for row in self.sheet.rows())
        csv.writer(text).writerows(rows)
        return text.getvalue()


def _harmless_lines(text: str) -> str:
    return "\n".join(map(harmless, text.split("\n")))


def _without_codes(value: object) -> object:
    """Whoever prints a field of the sheet gets no terminal code from it."""
    if isinstance(value, dict):
        return {key: _without_codes(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_without_codes(each) for each in value]
    return harmless(value) if isinstance(value, str) else value


def _no_formula(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
