"""Records as pytest's tests: one for each deal, and one for a file's snapshot."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from handrec.batch.judging import OutcomeOrProblem, judge
from handrec.commands.reports import problem_text, problems_with_rules
from handrec.commands.snapshots import compare_facts
from handrec.engine.outcome import Outcome
from handrec.files.defaults import NO_DEFAULTS
from handrec.files.inputs import Input, gather
from handrec.formats.sniff import SUFFIXES, sniff
from handrec.formats.text.openings import has_first_key
from handrec.model.problems import HandrecError
from handrec.model.words import Message
from handrec.pages.facts import deal_name

_NAMED = pytest.StashKey[dict[Path, Input]]()
_SECTION = "handrec"


def pytest_collection(session: pytest.Session) -> None:
    """The named records are gathered together, so that a sheet finds the file of its boards."""
    config = session.config
    paths = (
        Path(os.path.abspath(config.invocation_params.dir / each.split("::")[0])) for each in config.args
    )
    records = gather(path for path in dict.fromkeys(paths) if _is_record(path))
    config.stash[_NAMED] = {each.path: each for each in records if each.path}


def _is_record(path: Path) -> bool:
    """Text and Markdown may have been named for another plugin, such as doctest."""
    source, suffix = Input(path.name, path), path.suffix.lower()
    if suffix == ".py" or not path.is_file():
        return False
    if suffix in SUFFIXES and suffix != ".txt":
        return not source.is_plain_page
    with suppress(OSError, HandrecError):
        start = next(source.blocks(), "")
        return sniff(start, "") not in (None, "text") or has_first_key(start)
    return False


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() == ".hand" or file_path in parent.config.stash.get(_NAMED, {}):
        return RecordFile.from_parent(parent, path=file_path)
    return None


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """A deal with only warnings passes, so they are shown at the end."""
    for report in terminalreporter.getreports("passed"):
        for _, text in report.get_sections(f"Captured {_SECTION}"):
            terminalreporter.write_line(text.rstrip())


class Found(NamedTuple):
    text: str
    fails: bool


class RecordFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        source = self.config.stash.get(_NAMED, {}).get(self.path) or Input(self.path.name, self.path)
        names = set[str]()
        for position, each in enumerate(judge(source.chunks(), NO_DEFAULTS), 1):
            name = "-".join(deal_name(each)) if isinstance(each, Outcome) else "file"
            name = name.encode("unicode_escape").decode()
            if name in names:
                name += f"-at-{position}"
            names.add(name)
            yield RecordItem.from_parent(self, name=name, check=partial(self._problems, each))
        if self.config.getoption("handrec_snapshots"):
            yield RecordItem.from_parent(self, name="snapshot", check=partial(self._changes, source))

    def _problems(self, judged: OutcomeOrProblem) -> Found:
        file, found = self.nodeid or self.path.name, list(problems_with_rules([judged]))
        text = "".join(problem_text(file, problem, rule) for problem, rule in found)
        return Found(text, any(problem.severity == "error" for problem, _ in found))

    def _changes(self, source: Input) -> Found:
        found = compare_facts(source, NO_DEFAULTS)
        if found.old == found.new:
            return Found("", fails=False)
        lines = [Message("snapshots.there_is_none")] if found.old is None else found.difference()
        advice = Message("snapshots.how_to_approve", path=str(self.path))
        return Found("\n".join(map(str, [*lines, advice])), fails=True)


class RecordItem(pytest.Item):
    def __init__(self, *, name: str, parent: pytest.Collector, check: Callable[[], Found]) -> None:
        super().__init__(name, parent)
        self.check = check

    def runtest(self) -> None:
        found = self.check()
        if found.fails:
            pytest.fail(found.text, pytrace=False)
        self.add_report_section("call", _SECTION, found.text)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name}: {self.name}"
