"""Read a system's file, and those that it builds on. A file is data: nothing in it is run."""

import os
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from handrec.games.bridge.bidding.checks import check_rows
from handrec.games.bridge.bidding.row_reader import read_rows
from handrec.games.bridge.bidding.system import System, SystemRow
from handrec.model.plain_yaml import MOST_BYTES, YamlNode, fault, read_yaml
from handrec.model.problems import RequestError
from handrec.model.words import Message, not_one_of

KNOWN = ("sayc", "acol")
DEFAULT = "sayc"
FOLDER = Path(__file__).parent / "systems"
MOST_FILES = 8
_COMMON = "natural"  # what the two have in common. It is no system by itself


class _File(NamedTuple):
    title: str
    about: str
    rows: tuple[SystemRow, ...]
    sections: tuple[str, ...]


def load_system(
    name: str, *, files: bool = True, folder: Path | None = None, bounds: Path | None = None
) -> System:
    """By name, or from a file if `files` allows it. No file outside `bounds` is read. Raises RequestError."""
    if name.strip().lower() in KNOWN:
        return _shipped(name.strip().lower())
    path = (folder or Path()) / name
    if _is_outside(path, bounds):
        raise RequestError(Message("errors/fences.outside_site", name=name))
    if not files or not _is_file(path):
        if files and re.search(r"\.ya?ml$", name, re.IGNORECASE):
            raise RequestError(Message("bridge/systems.no_file", name=name, known=KNOWN))
        raise RequestError(not_one_of(name, Message("bridge/systems.a_system", files=files), KNOWN))
    return _system(name, _read(path, (), bounds))


def _is_outside(path: Path, bounds: Path | None) -> bool:
    try:
        return bounds is not None and not Path(os.path.realpath(path)).is_relative_to(bounds)
    except ValueError:
        return True


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


@cache
def _shipped(name: str) -> System:
    return System(name, *_shipped_file(name))


@cache
def _shipped_file(name: str) -> _File:
    return _read(FOLDER / f"{name}.yaml", ())


@lru_cache(16)
def _system(name: str, file: _File) -> System:
    """A file that has not changed gives the same system, and is checked once."""
    system = System(name, *file)
    check_rows(system, [row for row in system.ranked if Path(row.file).parent != FOLDER])
    return system


def _read(path: Path, within: tuple[Path, ...], bounds: Path | None = None) -> _File:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise RequestError(
            Message("bridge/systems.cannot_read", name=str(path), why=error.strerror)
        ) from None
    return _built(path, _top(data, str(path)), within, bounds)


_top = lru_cache(16)(read_yaml)


def _built(path: Path, top: YamlNode, within: tuple[Path, ...], bounds: Path | None) -> _File:
    parts = top.mapping(("title", "about", "extends", "drop", "rows"))
    parent = _parent(parts["extends"], path, within, bounds) if "extends" in parts else _File("", "", (), ())
    inherited = list(parent.rows)
    layer = max((row.layer + 1 for row in inherited), default=0)
    rows = read_rows(parts["rows"], layer) if "rows" in parts else []
    for dropped in parts["drop"].items() if "drop" in parts else ():
        ids = sorted({row.id for row in inherited})
        if dropped.text() not in ids:
            raise fault(dropped, not_one_of(dropped.text(), Message("bridge/systems.an_id"), ids))
        inherited = [row for row in inherited if row.id != dropped.text()]
    if not rows and not inherited:
        raise fault(top, Message("bridge/systems.no_rows"))
    title, about = (parts[key].text() if key in parts else "" for key in ("title", "about"))
    merged = tuple(_merged(rows, inherited))
    sections = dict.fromkeys((*parent.sections, *(row.section for row in merged)))
    return _File(title or path.stem, about, merged, tuple(sections))


def _parent(node: YamlNode, path: Path, within: tuple[Path, ...], bounds: Path | None) -> _File:
    name = node.text()
    if name.lower() in (*KNOWN, _COMMON):
        return _shipped_file(name.lower())
    parent, within = path.parent / name, (*within, path.resolve())
    if _is_outside(parent, bounds):
        raise fault(node, Message("errors/fences.outside_site", name=name))
    if not _is_file(parent):
        raise fault(node, Message("bridge/systems.no_file", name=name, known=KNOWN))
    if parent.resolve() in within:
        circle = (*within[within.index(parent.resolve()) :], parent)
        raise fault(node, Message("bridge/systems.circle", names=tuple(each.name for each in circle)))
    if len(within) == MOST_FILES:
        raise fault(node, Message("bridge/systems.too_many_files", most=MOST_FILES), "limit")
    return _read(parent, within, bounds)


def _merged(own: list[SystemRow], inherited: list[SystemRow]) -> list[SystemRow]:
    """A row takes the place of those for the same call after the same auction. Any other goes first."""
    changed: dict[object, list[SystemRow]] = {}
    for row in own:
        changed.setdefault((row.after, row.call), []).append(row)
    before = {(row.after, row.call) for row in inherited}
    rows = [row for row in own if (row.after, row.call) not in before]
    replaced = set(changed)
    for old in inherited:
        if (old.after, old.call) not in replaced:
            rows.append(old)
        for row in changed.pop((old.after, old.call), ()):
            # Later rows find this call by its id, so a row that gives none keeps the old one.
            kept = {
                "id": row.id or old.id,
                "section": row.section or old.section,
                "card": row.card or old.card,
            }
            rows.append(row._replace(**kept))  # type: ignore[arg-type]
    return rows
