"""Executors: a pool of local processes, or a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

from handrec.problems import RequestError


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a task would catch what the parent's handler raises

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    # Forking saves each worker the imports, and is safe only on Linux while there is one thread.
    forks = sys.platform == "linux" and threading.active_count() == 1
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork" if forks else "spawn"), _serve_parent)
    try:
        yield pool, jobs
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise RequestError(
            "--scheduler needs Dask: install handrec with its `cluster` extra, `pip install '.[cluster]'`."
        ) from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as fault:
        raise RequestError(f"The scheduler at {address!r} cannot be reached: {fault}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError:
            raise RequestError(f"The scheduler at {address!r} has no workers.") from None
        yield client.get_executor(pure=False), sum(client.nthreads().values())
