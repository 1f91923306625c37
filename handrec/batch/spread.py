"""Slow work on many items, shared among processes."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 4  # items for each process


def in_order(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    """Like `map`. With 0 jobs there is one for each core, and with more than one all must pickle."""
    if jobs == 1:
        yield from map(work, items)
        return
    from handrec.batch.workers import processes

    with processes(jobs) as (pool, size):
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > _AHEAD * size:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
