"""Share the checking of many files out in jobs, which come back in the order of the input."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Generic, NamedTuple

from handrec.batch.judging import Batch, batches, judge_batch, judge_unnumbered
from handrec.batch.verdicts import Checks, Detail, Verdict, verdict_of
from handrec.engine.match import Carried
from handrec.files.inputs import Input
from handrec.formats.views import view_in

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

SMALL_FILE = 1 << 16  # such files go to a worker whole, this many bytes of them at a time


class Task(NamedTuple):
    """Some small files, or one batch of a large one."""

    files: list[tuple[int, str]]  # the number and the name of each
    work: list[Input] | Batch
    size: int


class Done(NamedTuple, Generic[Detail]):
    by_file: list[list[Verdict[Detail]]]
    carried: Carried | None = None


def _run(work: list[Input] | Batch, carried: Carried | None, checks: Checks[Detail]) -> Done[Detail]:
    defaults = checks.defaults
    if isinstance(work, Batch):
        judged, carried = judge_batch(work, carried, defaults)
        return Done([[verdict_of(each, checks) for each in judged]], carried)
    by_file = (judge_unnumbered(file.chunks(defaults.game), defaults) for file in work)
    return Done([[verdict_of(each, checks) for each in file] for file in by_file])


def _tasks(inputs: Iterable[Input], game: str | None) -> Iterator[Task]:
    files, small, size = list[tuple[int, str]](), list[Input](), 0
    for number, source in enumerate(inputs):
        length = source.size
        # A page may name other files, which a worker may not see.
        is_small = length is not None and length < SMALL_FILE and not source.is_named_as_page
        if small and (not is_small or size >= SMALL_FILE):
            yield Task(files, small, size)
            files, small, size = [], [], 0
        if is_small:
            files.append((number, source.name))
            small.append(source.loaded())
            size += max(length or 0, 200)
            continue
        for batch in batches(source.chunks(game)):
            yield Task([(number, source.name)], batch, sum(chunk.size for chunk in batch.chunks))
    if small:
        yield Task(files, small, size)


class Job(Generic[Detail]):
    """A task on its way. If its worker is lost, it is done here, so that no deal goes unchecked."""

    def __init__(
        self, task: Task, carried: Carried | None, checks: Checks[Detail], executor: "Executor | None"
    ) -> None:
        self.task = task
        self.run: Callable[[], Done[Detail]] = partial(_run, task.work, carried, checks)
        self.future: Future[Done[Detail]] | None = None
        self.done: Done[Detail] | None = None
        self.lost: BaseException | None = None
        if executor and not (
            isinstance(task.work, Batch) and all(chunk.parsed or view_in(chunk) for chunk in task.work.chunks)
        ):
            try:
                self.future = executor.submit(self.run)
            except Exception as fault:
                self.lost = fault

    def result(self) -> Done[Detail]:
        if self.done is None and self.future:
            try:
                self.done = self.future.result()
            except Exception as fault:
                self.lost = fault
        if self.done is None:
            self.done = self.run()
        return self.done


def jobs_for(
    inputs: Iterable[Input], checks: Checks[Detail], executor: "Executor | None", window: int
) -> Iterator[Job[Detail]]:
    """No more than `window` jobs run ahead of the one that is handed over."""
    pending: deque[Job[Detail]] = deque()
    latest: Job[Detail] | None = None  # the last job to have touched a running score
    try:
        for task in _tasks(inputs, checks.defaults.game):
            batch = task.work if isinstance(task.work, Batch) else None
            follows = batch and batch.follows and latest and latest.task.files == task.files
            job = Job(task, latest.result().carried if follows and latest else None, checks, executor)
            latest = job if batch and batch.hands_on else latest
            pending.append(job)
            if len(pending) > window:
                yield pending.popleft()
        while pending:
            yield pending.popleft()
    finally:
        for job in pending:
            if job.future:
                job.future.cancel()
