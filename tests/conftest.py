import io
import os
import sys
import tempfile
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from handrec.cli import run

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=20_000)
settings.load_profile("seeded")

# Set before any test module is imported, since some word a message as they load.
CACHE = tempfile.TemporaryDirectory(prefix="handrec-cache-")
os.environ["HANDREC_CACHE_DIR"] = CACHE.name

# A test is named here by itself, by its file, or by a fixture that it uses.
LIBRARY = {"test_workers.py", "test_markdown.py", "test_snapshots.py", "test_server.py"}
SLOW = {
    "browser",
    "test_course.py",
    "test_call_lessons.py",
    "test_dds.py",
    "test_spades_lessons.py",
    "test_translation.py",
    "test_wrong_answers.py",
    "test_zensical.py",
    "test_a_page_comes_in_pieces_and_keeps_no_steps",
    "test_every_episode_is_true",
    "test_every_event_is_true_and_the_ledger_sums_to_the_tricks",
    "test_every_moment_is_true_and_every_set_and_broken_nil_is_told",
    "test_no_word_put_anywhere_is_lost_or_changes_the_score_in_silence",
    "test_robot_deals_validate",
    "test_the_examples_work_as_shown",
}


@pytest.hookimpl(tryfirst=True)  # before `-m` looks at the marks
def pytest_collection_modifyitems(items):
    for item in items:
        names = {item.name.partition("[")[0], item.path.name, *getattr(item, "fixturenames", ())}
        if names & (SLOW | LIBRARY):
            item.add_marker("slow")
        if names & LIBRARY and not names & SLOW:
            item.add_marker("library")


def pytest_xdist_auto_num_workers(config):
    """The whole suite takes every core. Tests asked for by name run at once, in this process."""
    return 0 if config.args_source is config.ArgsSource.ARGS else None


@pytest.fixture(autouse=True)
def crashes_are_raised(monkeypatch):
    """Otherwise a crash would pass for one more error in a damaged record."""
    monkeypatch.setenv("HANDREC_DEBUG", "1")


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command on this process: `cli("validate", path, stdin="…")`."""

    def call(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return call
