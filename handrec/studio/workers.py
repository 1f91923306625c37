"""The server's few processes, so that long work holds up nothing else and can be ended."""

import asyncio
import json
import os
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial

from handrec.formats.stream import MB
from handrec.studio import rehearsal
from handrec.studio.entry import answer

_AT_ONCE = 3
_LONGEST_REPLY = 512 * MB


class WorkerDied(Exception):
    pass


async def _start() -> Process:
    """`-P` keeps the current folder out of the import path, which `anyio.to_process` would not."""
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__),
        stdin=PIPE,
        stdout=PIPE,
        limit=_LONGEST_REPLY,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
    )


async def _stop(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
    await worker.communicate()


async def _exchange(worker: Process, request: str, on_progress: Callable[[bytes], object]) -> bytes:
    """A reply is a JSON object, and any progress before it is a list."""
    assert worker.stdin and worker.stdout
    try:
        worker.stdin.write(json.dumps(request).encode() + b"\n")
        await worker.stdin.drain()
        while (line := await worker.stdout.readuntil()).startswith(b"["):
            on_progress(line)
        return line
    except (ConnectionError, asyncio.IncompleteReadError, asyncio.LimitOverrunError):
        raise WorkerDied from None


class Workers:
    def __init__(self) -> None:
        self._idle: list[Process] = []
        self._places = asyncio.Semaphore(_AT_ONCE)

    async def open(self) -> None:
        self._idle.append(await _start())

    async def close(self) -> None:
        while self._idle:
            await _stop(self._idle.pop())

    async def answer(self, request: str, on_progress: Callable[[bytes], object] = lambda line: None) -> bytes:
        """If this is cancelled, the work is ended too."""
        async with self._places:
            worker = self._idle.pop() if self._idle else await _start()
            try:
                reply = await _exchange(worker, request, on_progress)
            except BaseException:
                await _stop(worker)
                raise
            self._idle.append(worker)
            return reply


def _requests() -> Iterator[str]:
    """Rehearses while it waits for each."""
    steps = rehearsal.steps()
    with ThreadPoolExecutor(1) as reader:
        while True:
            coming = reader.submit(sys.stdin.readline)
            wait([coming], rehearsal.IDLE)
            while not coming.done() and next(steps, None):
                pass
            if not (line := coming.result()):
                return
            yield line


def _work() -> None:
    """Answer requests, a line each. Unlike a thread, a process can be stopped."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this
    with os.fdopen(os.dup(1), "w", encoding="ascii") as replies:
        os.dup2(2, 1)  # whatever the solver prints is no reply
        send = partial(print, file=replies, flush=True)
        rehearsal.warm_up()
        for line in _requests():
            send(answer(json.loads(line), lambda done, steps: send([done, steps])))


if __name__ == "__main__":
    _work()
