"""Collect `.hand` files as tests, when asked to. It is loaded with every pytest run, so it imports late."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from handrec.batch.judging import OutcomeOrProblem
    from handrec.files.inputs import Input


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("handrec")
    group.addoption("--handrec", action="store_true", help="Collect .hand files, with a test for each deal.")
    group.addoption(
        "--handrec-snapshots",
        action="store_true",
        help="Also hold each .hand file to its `handrec snapshot`.",
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    asked = parent.config.getoption("handrec") or parent.config.getoption("handrec_snapshots")
    return HandFile.from_parent(parent, path=file_path) if asked and file_path.suffix == ".hand" else None


class HandFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from handrec.batch.judging import judge
        from handrec.engine.outcome import Outcome
        from handrec.files.defaults import Defaults
        from handrec.files.inputs import Input
        from handrec.pages.facts import deal_name

        source, names = Input(self.path.name, self.path), set[str]()
        for position, each in enumerate(judge(source.chunks(), Defaults()), 1):
            name = "-".join(deal_name(each)) if isinstance(each, Outcome) else "file"
            name = name.encode("unicode_escape").decode()
            if name in names:
                name += f"-at-{position}"
            names.add(name)
            yield HandItem.from_parent(self, name=name, faults=partial(self._errors, each))
        if self.config.getoption("handrec_snapshots"):
            yield HandItem.from_parent(self, name="snapshot", faults=partial(self._changes, source))

    def _errors(self, judged: "OutcomeOrProblem") -> str:
        from handrec.commands.reports import problem_text, problems_with_rules

        file = self.nodeid or self.path.name
        return "".join(
            problem_text(file, problem, rule)
            for problem, rule in problems_with_rules([judged])
            if problem.severity == "error"
        )

    def _changes(self, source: "Input") -> str:
        from handrec.commands.snapshots import compare_facts
        from handrec.files.defaults import Defaults
        from handrec.model.words import Message

        found = compare_facts(source, Defaults())
        if found.old == found.new:
            return ""
        lines = [Message("snapshots.there_is_none")] if found.old is None else found.difference()
        return "\n".join(map(str, [*lines, Message("snapshots.how_to_approve", path=str(self.path))]))


class HandItem(pytest.Item):
    def __init__(self, *, name: str, parent: pytest.Collector, faults: "partial[str]") -> None:
        super().__init__(name, parent)
        self.faults = faults

    def runtest(self) -> None:
        if text := self.faults():
            pytest.fail(text, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name}: {self.name}"
