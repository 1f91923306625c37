"""Check every deal of some files, on this process or through an executor, in the order of the input."""

import json
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from handrec import resources
from handrec.batch.heeding import Setup
from handrec.batch.jobs import jobs_for
from handrec.batch.judging import judge_unnumbered, record_chunks
from handrec.batch.verdicts import Checks, Detail, PlacedVerdict, Verdict, verdict_of
from handrec.files.inputs import Input
from handrec.model.problems import Problem
from handrec.model.record import Record
from handrec.model.words import Message

if TYPE_CHECKING:
    from concurrent.futures import Executor

JOBS_AHEAD = 3  # for each worker


@dataclass
class Tally:
    files: int
    deals: int = 0
    errors: int = 0
    warnings: int = 0
    setups: set[Setup] = field(default_factory=set)

    def add(self, verdict: Verdict[Detail]) -> None:
        self.deals += verdict.is_deal
        if verdict.setup:
            self.setups.add(verdict.setup)
        for problem in verdict.problems:
            if problem.severity == "error":
                self.errors += 1
            else:
                self.warnings += 1

    def fails(self, *, strict: bool) -> bool:
        return self.errors > 0 or (strict and self.warnings > 0)

    def summary(self) -> str:
        if not self.errors and not self.warnings:
            return _clean_summary(self.deals, self.files)
        return str(
            Message(
                "commands.checked",
                deals=self.deals,
                files=self.files,
                errors=self.errors,
                warnings=self.warnings,
            )
        )


def _clean_summary(deals: int, files: int) -> str:
    """Its words are plain patterns, so that a run with nothing else to say need not load Jinja."""
    words = json.loads((resources.folder("templates") / "words" / "clean-run.json").read_bytes())

    def counted(noun: str, number: int) -> str:
        return str(words[noun]["one" if number == 1 else "other"]).format(number)

    return str(words["summary"]).format(deals=counted("deals", deals), files=counted("files", files))


class _Numbering:
    """Gives one file's verdicts their positions."""

    def __init__(self, file: str) -> None:
        self.file, self.position = file, 0
        self.last: tuple[Problem, ...] = ()

    def placed(self, verdicts: Iterable[Verdict[Detail]]) -> Iterator[PlacedVerdict[Detail]]:
        for verdict in verdicts:
            if verdict.is_deal:
                self.position += 1
                yield PlacedVerdict(self.file, self.position, verdict)
            elif verdict.problems != self.last:  # a bad option is found again at each deal
                self.last = verdict.problems
                yield PlacedVerdict(self.file, None, verdict)


def validate_record(record: Record, checks: Checks[Detail]) -> Iterator[PlacedVerdict[Detail]]:
    judged = judge_unnumbered(record_chunks(record), checks.defaults)
    return _Numbering("").placed(verdict_of(each, checks) for each in judged)


def validate_inputs(
    inputs: Iterable[Input],
    checks: Checks[Detail],
    executor: "Executor | None" = None,
    workers: int = 1,
    warn: Callable[[Message], object] = lambda message: None,
    advance: Callable[[int], object] = lambda size: None,
) -> Generator[PlacedVerdict[Detail], None, None]:
    """Every deal of every input. Only a few batches for each worker are held at any time."""
    current, numbering, warned = -1, _Numbering(""), False
    for job in jobs_for(inputs, checks, executor, JOBS_AHEAD * workers if executor else 0):
        for (number, name), verdicts in zip(job.task.files, job.result().by_file, strict=True):
            if number != current:
                current, numbering = number, _Numbering(name)
            yield from numbering.placed(verdicts)
        if job.lost and not warned:
            warned = True
            warn(Message("commands.worker_lost", cause=type(job.lost).__name__))
        advance(job.task.size)
