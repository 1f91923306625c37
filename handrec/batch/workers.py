"""Executors: a pool of local processes, or a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError, ProcessPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from multiprocessing.connection import wait
from time import monotonic
from typing import Any

from handrec.model.problems import RequestError
from handrec.model.words import Message

WINDOWS_JOBS = 61  # the most that a pool can wait on there
PATIENCE = 10.0  # seconds for which a cluster may be without workers, as while one restarts
_STOPS = {signal.SIGINT, signal.SIGTERM}


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a task would catch what the parent's handler raises
    if sys.platform == "linux":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _fork_workers(pool: ProcessPoolExecutor) -> None:
    """Start them all now. A signal that came halfway would be lost, or leave a pool that cannot stop."""
    others = set(multiprocessing.active_children())
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
    try:
        pool.submit(int)
        workers = set(multiprocessing.active_children()) - others

        # If a worker dies halfway through a reply, the pool waits for the rest until the pipe has no writer.
        def end_together() -> None:
            wait([worker.sentinel for worker in workers])
            for worker in workers:
                worker.kill()

        with suppress(AttributeError):  # no public call closes this end alone, and loky hangs likewise
            pool._result_queue._writer.close()  # type: ignore[attr-defined]
        threading.Thread(target=end_together, daemon=True).start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@contextmanager
def processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    """A pool, and its size. With 0 jobs there is one for each core."""
    jobs = jobs or os.cpu_count() or 1
    jobs = min(jobs, WINDOWS_JOBS) if sys.platform == "win32" else jobs
    # Forking saves each worker the imports, and is safe only on Linux while there is one thread.
    forks = sys.platform == "linux" and threading.active_count() == 1
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork" if forks else "spawn"), _serve_parent)
    try:
        if forks:
            _fork_workers(pool)
        yield pool, jobs
    finally:
        pool.shutdown(cancel_futures=True)


class _Cluster(Executor):
    """Dask holds a task for ever while it has no workers. This fails it, so that it is done elsewhere."""

    def __init__(self, client: Any) -> None:
        self.client, self.executor = client, client.get_executor(pure=False)
        self.waiting: set[Future[Any]] = set()
        self.gone, self.closed = threading.Event(), threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        ours: Future[Any] = Future()
        self.waiting.add(ours)
        ours.add_done_callback(self.waiting.discard)
        if self.gone.is_set():
            _fail(ours)
        else:
            self.executor.submit(function, *arguments, **keywords).add_done_callback(partial(_pass_on, ours))
        return ours

    def _watch(self) -> None:
        seen = monotonic()
        while not self.closed.wait(PATIENCE / 10) and monotonic() - seen < PATIENCE:
            with suppress(Exception):  # a scheduler that is gone has no workers either
                seen = monotonic() if self.client.nthreads() else seen
        self.gone.set()
        for future in list(self.waiting):
            _fail(future)

    def close(self) -> None:
        self.closed.set()


def _fail(future: Future[Any]) -> None:
    with suppress(InvalidStateError):
        future.set_exception(ConnectionError())


def _pass_on(ours: Future[Any], theirs: Future[Any]) -> None:
    with suppress(InvalidStateError):
        try:
            ours.set_result(theirs.result())
        except Exception as fault:
            ours.set_exception(fault)


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise RequestError(Message("errors/request.needs_dask")) from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as fault:
        message = Message("errors/request.no_scheduler", address=address, reason=str(fault))
        raise RequestError(message) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError:
            raise RequestError(Message("errors/request.no_workers", address=address)) from None
        with closing(_Cluster(client)) as executor:
            yield executor, sum(client.nthreads().values())
