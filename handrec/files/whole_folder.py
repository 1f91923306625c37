"""Write all of a folder or none of it, and never over a file that handrec did not put there."""

import os
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from handrec.model.problems import RequestError
from handrec.model.words import Message

_LIST = ".handrec-files"  # each file that was written, with its digest
_LITTER = (".DS_Store", "Thumbs.db")  # left by looking at a folder


def _line(name: str, data: bytes) -> str:
    return f"{sha256(data).hexdigest()}  {name}"


def refuse_other_files(folder: Path) -> None:
    """A file that has been changed since it was written is someone's work too."""
    there = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    if not there.is_dir():
        raise RequestError(Message("course.not_a_folder", name=str(there)))
    lines: list[str] = []
    with suppress(FileNotFoundError):
        lines = (folder / _LIST).read_text("utf-8", "replace").splitlines()
    names = {line.partition("  ")[2] for line in lines}
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if name == _LIST or path.name in _LITTER:
            continue
        if path.is_dir():
            is_ours = any(each.startswith(f"{name}/") for each in names)
        else:
            is_ours = name in names and _line(name, path.read_bytes()) in lines
        if path.is_symlink() or not is_ours:
            raise RequestError(
                Message("course.other_files", folder=str(folder), name=name, changed=name in names)
            )


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    refuse_other_files(folder)
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    listed = "".join(f"{_line(name, data)}\n" for name, data in files.items())
    is_there = folder.exists()
    with tempfile.TemporaryDirectory(
        prefix=".handrec-", dir=folder if is_there else folder.parent
    ) as staging:
        new, old = Path(staging, "new"), Path(staging, "old")
        for name, data in {**files, _LIST: listed.encode()}.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(data)
        if not is_there:
            new.rename(folder)
            return
        # The folder itself stays, since a shell may be standing in it.
        old.mkdir()
        out = [(path, old / path.name) for path in folder.iterdir() if path != Path(staging)]
        _move_all(out + [(path, folder / path.name) for path in new.iterdir()])


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """If it is stopped, what has moved goes back."""
    try:
        for source, target in moves:
            source.rename(target)
    except BaseException:
        for source, target in reversed(moves):
            if target.exists() and not source.exists():
                target.rename(source)
        raise
