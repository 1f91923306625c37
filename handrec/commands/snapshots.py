"""Snapshots: what a record showed when it was approved, kept in `__snapshots__/` beside it."""

import difflib
import errno
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from handrec.batch.judging import OutcomeOrProblem, judge, outcomes_in
from handrec.files.defaults import Defaults
from handrec.files.inputs import SNAPSHOTS, Input, holds_records
from handrec.files.output import encoded, move_over, staged
from handrec.model.problems import RequestError
from handrec.model.words import Message
from handrec.pages.facts import facts

if TYPE_CHECKING:
    from handrec.pages.document import PageOptions, Renderer

_NAME = re.compile(r"(.+)\.(?:facts\.txt|(?:story|walkthrough|worksheet|sheet|diagram)\.(?:md|html))")


class SnapshotComparison(NamedTuple):
    """What one record shows now, beside what was approved."""

    name: str
    judged: Sequence[OutcomeOrProblem]
    path: Path | None = None  # of the snapshot; None if no deal could be read
    old: str | None = None
    new: str = ""

    @property
    def changed(self) -> bool:
        return self.path is not None and self.old != self.new

    @property
    def state(self) -> Message:
        return Message("snapshots.missing") if self.old is None else Message("snapshots.differs")

    def difference(self) -> list[str]:
        return [] if self.path is None or self.old is None else _difference(self.old, self.new, self.path)


def compare_facts(source: Input, defaults: Defaults) -> SnapshotComparison:
    judged = list(judge(source.chunks(defaults.game), defaults))
    if not (outcomes := outcomes_in(judged)) or not source.path:
        return SnapshotComparison(source.name, judged)
    path = snapshot_path(source.path)
    return SnapshotComparison(source.name, judged, path, approved(path), facts(outcomes))


def compare_write_up(
    source: Input, defaults: Defaults, look: "PageOptions", renderer: "Renderer"
) -> SnapshotComparison:
    from handrec.commands.rendering import write_up_text

    judged = list(judge(source.chunks(defaults.game), defaults.beside(source)))
    if not outcomes_in(judged) or not source.path:
        return SnapshotComparison(source.name, judged)
    path = snapshot_path(source.path, look.style, look.to)
    text, written = write_up_text(judged, look, renderer)
    return SnapshotComparison(source.name, written.judged, path, approved(path), text)


def compare(
    inputs: Sequence[Input], defaults: Defaults, look: "PageOptions", renderer: "Renderer"
) -> Iterator[SnapshotComparison]:
    """The facts of each record, or its write-up if the look has a style."""
    if any(each.path is None and not each.fault for each in inputs):
        raise RequestError(Message("errors/request.only_files"))
    for source in inputs:
        yield (
            compare_write_up(source, defaults, look, renderer)
            if look.style
            else compare_facts(source, defaults)
        )


def approve(
    changed: dict[Path, str], places: Iterable[str], inputs: Sequence[Input], encoding: str | None = None
) -> list[Message]:
    """Store the snapshots that changed, and report on them and on any that are stale."""
    _store(changed)
    left_over = _stale(places, [each.path for each in inputs if each.path], encoding)
    return [
        *(Message("snapshots.wrote", path=str(path)) for path in changed),
        *(Message("snapshots.stale", path=str(path)) for path in left_over),
        Message("snapshots.updated", written=len(changed), unchanged=len(inputs) - len(changed)),
    ]


def snapshot_path(record: Path, style: str | None = None, to: str = "markdown") -> Path:
    suffix = f"{style}.{'html' if to == 'html' else 'md'}" if style else "facts.txt"
    return record.parent / SNAPSHOTS / f"{record.name}.{suffix}"


def approved(path: Path) -> str | None:
    return "".join(Input(path.name, path).blocks()) if path.is_file() else None


def _headings(lines: list[str]) -> list[str]:
    """For each line of a write-up, the headings that it falls under."""
    above: dict[int, str] = {}
    places = []
    for line in lines:
        if found := re.match(r"(#+) (.*)|<h(\d)[^>]*>(.*)</h", line):
            level = int(found[3] or len(found[1]))
            above = {key: name for key, name in above.items() if key < level}
            above[level] = found[2] or re.sub(r"<[^<>]*>", "", found[4] or "")
        places.append(", ".join(above.values()))
    return places


def _difference(old: str, new: str, path: Path) -> list[str]:
    """A unified diff. In a write-up, each hunk names the headings that it falls under."""
    before, after = old.split("\n"), new.split("\n")
    # A write-up repeats many lines. Passing over them as junk blurs the diff, so only a long one does.
    matcher = difflib.SequenceMatcher(None, before, after, autojunk=len(after) > 2000)
    places, lines = _headings(after), []
    for hunk in matcher.get_grouped_opcodes(1):
        (_, was, _, now, _), (_, _, was_end, _, now_end) = hunk[0], hunk[-1]
        place = places[min(now + 1, len(places) - 1)]
        lines.append(f"@@ -{was + 1},{was_end - was} +{now + 1},{now_end - now} @@ {place}".rstrip())
        for kind, start, end, new_start, new_end in hunk:
            lines += [f"{' ' if kind == 'equal' else '-'}{line}" for line in before[start:end]]
            lines += [f"+{line}" for line in after[new_start:new_end] if kind != "equal"]
    heads = [f"--- {path} {Message('snapshots.approved')}", f"+++ {Message('snapshots.now')}"]
    return [*heads, *lines] if lines else []


def _store(snapshots: dict[Path, str]) -> None:
    """Write them all aside first, so that a failure leaves every old snapshot as it was."""
    with ExitStack() as stack:
        written: dict[Path, Path] = {}
        for path, text in snapshots.items():
            path.parent.mkdir(exist_ok=True)
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
            written[path] = stack.enter_context(staged(path))
            written[path].write_bytes(encoded(text))
        for path, temporary in written.items():
            move_over(temporary, path)


def _stale(places: Iterable[str], records: Iterable[Path], encoding: str | None = None) -> list[Path]:
    """The snapshots, in these folders or beside these files, whose record is gone."""
    folders = {record.parent / SNAPSHOTS for record in records}
    folders |= {
        Path(root) for place in places for root, _, _ in os.walk(place) if Path(root).name == SNAPSHOTS
    }
    found = (path for folder in folders if folder.is_dir() for path in folder.iterdir())
    return sorted(
        path
        for path in found
        if (name := _NAME.fullmatch(path.name)) and not _is_there(path.parent.parent / name[1], encoding)
    )


def _is_there(path: Path, encoding: str | None) -> bool:
    return path.is_file() and (
        path.suffix.lower() not in (".md", ".markdown") or holds_records(path, encoding)
    )
