"""Write all of a result or none of it. Some imports are late, since `validate` seldom needs them."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from handrec.files.inputs import Input, is_special
from handrec.model.problems import RequestError
from handrec.model.words import Message

MAX_LINKS = 40


def refuse_own_input(target: Path | None, inputs: Iterable[Input | Path]) -> None:
    """An input with no path stands for standard input, which the shell may have opened on the target."""
    paths = (path for each in inputs for path in (each.paths() if isinstance(each, Input) else [each]))
    if target and os.path.isfile(target) and any(_is_same(path, target) for path in paths):
        raise RequestError(Message("errors/files.output_is_input", name=str(target)))


def _is_same(path: Path | None, target: Path) -> bool:
    try:
        return os.path.samestat(os.stat(path or sys.stdin.fileno()), target.stat())
    except (OSError, ValueError):
        return False


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """An empty file, to be written and then moved over the target."""
    import tempfile

    # A temporary file would be private to its owner. One in a temporary folder gets the usual permissions.
    with tempfile.TemporaryDirectory(prefix=".handrec-", dir=target.parent) as folder:
        path = Path(folder, target.name)
        path.touch()
        yield path


def move_over(path: Path, target: Path) -> None:
    import shutil

    with suppress(FileNotFoundError):
        shutil.copymode(target, path)
    os.replace(path, target)


def _descriptor(target: Path) -> int | None:
    """The open descriptor that a path such as /dev/stdout stands for. The shell chose how it writes."""
    path = os.path.abspath(target)
    for _ in range(MAX_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def _stream(target: Path | None) -> AbstractContextManager[IO[bytes]]:
    if target is None:
        return nullcontext(sys.stdout.buffer)
    descriptor = _descriptor(target)
    return target.open("wb") if descriptor is None else open(descriptor, "wb", closefd=False)


@contextmanager
def _spooled(target: Path | None) -> Iterator[IO[bytes]]:
    import shutil
    import tempfile

    with tempfile.SpooledTemporaryFile(1 << 22) as spool:
        yield spool
        spool.seek(0)
        sys.stdout.flush()
        with _stream(target) as stream:
            shutil.copyfileobj(spool, stream)
            stream.flush()


@contextmanager
def _replacing(target: Path) -> Iterator[IO[bytes]]:
    real = Path(os.path.realpath(target))
    with ExitStack() as stack:
        try:
            with suppress(FileNotFoundError):
                real.stat()  # fails on a loop of links
            path = stack.enter_context(staged(real))
        except OSError as fault:
            message = Message("errors/files.unwritable", name=str(target), reason=fault.strerror)
            raise RequestError(message) from None
        with path.open("wb") as file:
            yield file
        move_over(path, real)


def whole_output(target: Path | None) -> AbstractContextManager[IO[bytes]]:
    """A file whose contents reach the target, or standard output, only if the block ends well."""
    if target is None or str(target) == "-":
        return _spooled(None)
    if os.path.isdir(target):
        raise RequestError(Message("errors/files.output_is_folder", name=str(target)))
    if is_special(target) or _descriptor(target) is not None:
        return _spooled(target)
    return _replacing(target)


def write_whole(target: Path | None, text: str) -> None:
    with whole_output(target) as file:
        file.write(encoded(text))


@contextmanager
def text_output(target: Path | None, inputs: Iterable[Input | Path]) -> Iterator[IO[str]]:
    """Standard output as the results come, or a file once they are all there."""
    if target is None or str(target) == "-":
        yield sys.stdout
        return
    refuse_own_input(target, inputs)
    with whole_output(target) as file:
        text = io.TextIOWrapper(file, "utf-8", "backslashreplace", "\n", write_through=True)
        yield text
        text.detach()
