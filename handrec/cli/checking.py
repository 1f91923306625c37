"""Print what `handrec validate` finds, as it finds it."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path
from typing import IO, TYPE_CHECKING

from handrec.batch import verdicts
from handrec.batch.verdicts import Checks, Detail, PlacedVerdict
from handrec.cli.console import ProgressBar, complain, show_problem
from handrec.commands.validating import Tally, validate_inputs
from handrec.files.defaults import NO_DEFAULTS, Defaults
from handrec.files.inputs import Input
from handrec.files.output import text_output
from handrec.model.words import Message

if TYPE_CHECKING:
    from concurrent.futures import Executor


def check(
    inputs: list[Input],
    defaults: Defaults = NO_DEFAULTS,
    *,
    as_json: bool = False,
    require_complete: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    output: Path | None = None,
) -> Tally:
    with text_output(output, inputs) as out, _workers(jobs, scheduler) as workers:
        if as_json:
            return _follow(
                inputs, Checks(defaults, verdicts.as_json, require_complete), workers, out, _show_json
            )
        checks = Checks(defaults, verdicts.rules_behind, require_complete)
        tally = _follow(inputs, checks, workers, out, _show_problems)
        print(tally.summary(), file=out)
        return tally


def _workers(jobs: int, scheduler: str | None) -> AbstractContextManager[tuple["Executor | None", int]]:
    if not scheduler and jobs == 1:
        return nullcontext((None, 1))
    from handrec.batch import workers

    return workers.cluster(scheduler) if scheduler else workers.processes(jobs)


def _follow(
    inputs: list[Input],
    checks: Checks[Detail],
    workers: tuple["Executor | None", int],
    out: IO[str],
    show: Callable[[PlacedVerdict[Detail], IO[str]], None],
) -> Tally:
    tally, sizes = Tally(len(inputs)), [each.size for each in inputs]
    total = None if None in sizes else sum(filter(None, sizes))
    with (
        ProgressBar(Message("commands.checking"), total) as progress,
        closing(validate_inputs(inputs, checks, *workers, complain, progress.advance)) as found,
    ):
        for placed in found:
            tally.add(placed.verdict)
            if placed.verdict.detail:  # or else there is nothing to print
                if out is sys.stdout:
                    progress.wipe()
                show(placed, out)
    return tally


def _show_json(placed: PlacedVerdict[str], out: IO[str]) -> None:
    out.write(verdicts.json_line(placed))


def _show_problems(placed: PlacedVerdict[tuple[Message | None, ...]], out: IO[str]) -> None:
    for problem, rule in zip(placed.verdict.problems, placed.verdict.detail, strict=True):
        show_problem(placed.file, problem, rule, out)
