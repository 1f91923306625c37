"""Problems and progress, as a person sees them."""

import os
import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import IO, TYPE_CHECKING, TypeVar

from handrec.commands.reports import harmless, problem_text, problems_with_rules
from handrec.model.problems import Problem
from handrec.model.words import Message

if TYPE_CHECKING:
    import rich.progress

    from handrec.batch.judging import OutcomeOrProblem

T = TypeVar("T")

_COLOURS = {"error": "red", "warning": "yellow"}


def say(line: Message | str) -> None:
    print(harmless(str(line)))


def complain(message: Message | str) -> None:
    print(f"handrec: {harmless(str(message))}", file=sys.stderr)


def warn(messages: Iterable[Message]) -> None:
    """Of the command line, where `show_problems` tells of the records."""
    for message in messages:
        complain(f"warning: {message}")


def warn_if_given(flags: dict[str, object], *, belong_to: tuple[str, ...]) -> None:
    warn(Message("unheeded.needs", flag=flag, others=belong_to) for flag, given in flags.items() if given)


def _is_screen(stream: IO[str]) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def show_problem(file: str, problem: Problem, rule: Message | None, stream: IO[str]) -> None:
    colour = _is_screen(stream) and not os.environ.get("NO_COLOR")

    def paint(text: str) -> str:
        import typer

        return typer.style(text, fg=_COLOURS[problem.severity], bold=True)

    stream.write(problem_text(file, problem, rule, paint if colour else str))


def show_problems(file: str, judged: Iterable["OutcomeOrProblem"]) -> bool:
    """Print every problem on standard error, and say whether any was an error."""
    failed = False
    for problem, rule in problems_with_rules(judged):
        show_problem(file, problem, rule, sys.stderr)
        failed |= problem.severity == "error"
    return failed


class ProgressBar:
    """A bar on standard error. It shows only on a terminal, and only once a run has proved long."""

    def __init__(self, label: Message, total: int | None) -> None:
        self.label, self.total, self.done = label, total, 0
        self.due = monotonic() + 1 if _is_screen(sys.stderr) else float("inf")
        self.bar: rich.progress.Progress | None = None

    def advance(self, steps: int = 1) -> None:
        self.done += steps
        if monotonic() < self.due:
            return
        self.due = monotonic() + 0.1
        self.bar = self.bar or self._new_bar()
        self.bar.update(self.bar.task_ids[0], completed=self.done)
        self.bar.start()
        self.bar.refresh()

    def _new_bar(self) -> "rich.progress.Progress":
        import rich.console
        import rich.progress

        # It is drawn only from `advance`, so that it never comes between the parts of a line of output.
        bar = rich.progress.Progress(
            console=rich.console.Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task(str(self.label), total=self.total or None)
        return bar

    def track(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            yield item
            self.advance()

    def wipe(self) -> None:
        """Make room for a line of output."""
        if self.bar and self.bar.live.is_started:
            self.bar.stop()

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *stopped: object) -> None:
        self.wipe()
