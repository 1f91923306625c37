"""Write all of a result or none of it."""

import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from handrec.problems import RequestError


def refuse_own_input(target: Path | None, inputs: Iterable[Path | None]) -> None:
    """An input with no path stands for standard input, which the shell may have opened on the target."""
    if target and target.is_file() and any(_is_same(path, target) for path in inputs):
        raise RequestError(f"{str(target)!r} is the input, and is not replaced. Name another file.")


def _is_same(path: Path | None, target: Path) -> bool:
    try:
        return os.path.samestat(os.stat(path or sys.stdin.fileno()), target.stat())
    except (OSError, ValueError):
        return False


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


def stage(target: Path) -> Path:
    """An empty file beside the target, with the permissions that the target should have."""
    handle, name = tempfile.mkstemp(prefix=".handrec-", suffix=".tmp", dir=target.parent)
    os.close(handle)
    mask = os.umask(0)
    os.umask(mask)
    os.chmod(name, target.stat().st_mode if target.exists() else 0o666 & ~mask)
    return Path(name)


@contextmanager
def whole_output(target: Path | None) -> Iterator[IO[bytes]]:
    """A file whose contents reach the target, or standard output, only if the block ends well."""
    if target and target.is_dir():
        raise RequestError(f"{str(target)!r} is a folder. Name a file.")
    if target is None or str(target) == "-" or (target.exists() and not target.is_file()):
        with tempfile.SpooledTemporaryFile(1 << 22) as spool:
            yield spool
            spool.seek(0)
            if target is None or str(target) == "-":
                sys.stdout.flush()
                shutil.copyfileobj(spool, sys.stdout.buffer)
                sys.stdout.buffer.flush()
            else:
                with target.open("wb") as device:
                    shutil.copyfileobj(spool, device)
        return
    try:
        staged = stage(target.resolve())
    except OSError as fault:
        raise RequestError(f"{str(target)!r} cannot be written: {fault.strerror}.") from None
    try:
        with staged.open("wb") as file:
            yield file
        staged.replace(target.resolve())
    finally:
        with suppress(FileNotFoundError):
            staged.unlink()


def write_whole(target: Path | None, text: str) -> None:
    with whole_output(target) as file:
        file.write(encoded(text))


@contextmanager
def text_output(target: Path | None, inputs: Iterable[Path | None]) -> Iterator[IO[str]]:
    """Standard output as the results come, or a file once they are all there."""
    if target is None or str(target) == "-":
        yield sys.stdout
        return
    refuse_own_input(target, inputs)
    with whole_output(target) as file:
        text = io.TextIOWrapper(file, "utf-8", "backslashreplace", "\n", write_through=True)
        yield text
        text.detach()
