"""The little that travels back from a worker for one deal."""

import json
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from handrec.batch.heeding import Setup, setup_of
from handrec.batch.judging import OutcomeOrProblem
from handrec.engine.outcome import Outcome
from handrec.engine.rule_words import rule_behind
from handrec.files.defaults import NO_DEFAULTS, Defaults
from handrec.model.problems import Problem, internal_error
from handrec.model.record import TOP
from handrec.model.words import Message
from handrec.pages.fields import DealFields, fields, file_fields

Detail = TypeVar("Detail")

_to_json = json.JSONEncoder(ensure_ascii=False, default=Problem.to_dict, check_circular=False).encode


class Checks(NamedTuple, Generic[Detail]):
    """How to check, and what more to tell of each deal than its problems."""

    defaults: Defaults
    detail: Callable[[OutcomeOrProblem], Detail]  # it goes to each worker, so it must pickle
    require_complete: bool = False


class Verdict(NamedTuple, Generic[Detail]):
    is_deal: bool
    label: str | None
    problems: tuple[Problem, ...]
    detail: Detail
    setup: Setup | None = None  # only where a game or rules were asked for


class PlacedVerdict(NamedTuple, Generic[Detail]):
    file: str
    position: int | None  # None for a problem with the file as a whole
    verdict: Verdict[Detail]

    @property
    def label(self) -> str | None:
        return self.verdict.label or (str(self.position) if self.position else None)


def json_line(placed: PlacedVerdict[str]) -> str:
    """A line of `validate --json`, where the detail is `as_json`."""
    file, index, label = _to_json(placed.file), placed.position or "null", _to_json(placed.label)
    return f'{{"file": {file}, "index": {index}, "deal": {label}, {placed.verdict.detail[1:]}\n'


def as_fields(judged: OutcomeOrProblem) -> DealFields:
    return fields(judged) if isinstance(judged, Outcome) else file_fields(judged)


def as_json(judged: OutcomeOrProblem) -> str:
    return _to_json(as_fields(judged))


def rules_behind(judged: OutcomeOrProblem) -> tuple[Message | None, ...]:
    """For each problem, the sentence of the rule that it breaks."""
    if isinstance(judged, Problem):
        return (None,)
    return tuple([rule_behind(problem, judged.rules) for problem in judged.problems])


def verdict_of(judged: OutcomeOrProblem, checks: Checks[Detail]) -> Verdict[Detail]:
    if isinstance(judged, Problem):
        return Verdict(False, None, (judged,), checks.detail(judged))
    try:
        if checks.require_complete:
            judged = _held_to_completeness(judged)
        setup = None if checks.defaults == NO_DEFAULTS else setup_of(judged.deal.head)
        return Verdict(True, judged.deal.label, judged.problems, checks.detail(judged), setup)
    except Exception as fault:
        problem = internal_error(fault)
        return Verdict(True, judged.deal.label, (problem,), checks.detail(problem))


def _held_to_completeness(outcome: Outcome) -> Outcome:
    if outcome.complete or not outcome.valid or outcome.expected:
        return outcome
    span = outcome.deal.source.locate(TOP)
    return outcome.with_problems(Problem("incomplete", Message("commands.incomplete"), span))
