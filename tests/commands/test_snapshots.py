"""`handrec snapshot`, the pytest plugin and the syrupy extensions."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import SAMPLES

RECORD = (SAMPLES / "game-in-spades.hand").read_text("utf-8")
CHANGED = RECORD.replace("HQ HK H2 H6", "HQ HK H7 H6").replace("HJ H3 H7 HA", "HJ H3 H2 HA")
WRONG = RECORD.replace("NS 420", "NS 450")
KEPT = Path("__snapshots__/a.hand.facts.txt")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("a.hand", RECORD)


def write(name, text):
    Path(name).write_text(text, "utf-8")


def kept():
    return {path.name: path.read_bytes() for path in KEPT.parent.iterdir() if path.is_file()}


def test_a_missing_snapshot_fails_until_it_is_approved(cli):
    ran = cli("snapshot", "a.hand")
    assert (ran.status, "has no snapshot" in ran.out, KEPT.parent.exists()) == (1, True, False)
    assert cli("snapshot", "a.hand", "--update").status == 0
    assert cli("snapshot", ".").status == 0
    assert "0 snapshots written, 1 unchanged" in cli("snapshot", ".", "--update").out


def test_the_form_of_the_facts_is_a_promise(cli):
    cli("snapshot", "a.hand", "--update")
    lines = [line.removeprefix("board 1 | ") for line in KEPT.read_text("utf-8").splitlines()]
    assert lines[:10] + lines[-5:] == [
        *("game: minibridge", "dealer: N", "hand N: A752.K843.62.QT4", "hand E: 6.972.JT873.A962"),
        *("hand S: KQJ84.A6.KQ5.J73", "hand W: T93.QJT5.A94.K85", "points: N 9, E 5, S 16, W 10"),
        *("contract: game S", "declarer: S", "trick 1: W leads HQ HK H2 H6, won by N"),
        *("trick 13: S leads CJ C8 C4 C9, won by S", "tricks: NS 10, EW 3"),
        *("working: NS +120 tricks", "working: NS +300 game", "score: NS 420, EW 0"),
    ]


def test_a_diff_names_the_deal_and_the_trick(cli):
    cli("snapshot", ".", "--update")
    before = kept()
    write("a.hand", CHANGED)
    ran = cli("snapshot", ".")
    assert (ran.status, kept()) == (1, before)
    assert "\n-board 1 | trick 1: W leads HQ HK H2 H6, won by N\n" in ran.out
    assert "\n+board 1 | trick 1: W leads HQ HK H7 H6, won by N\n" in ran.out


def test_a_board_played_twice_has_two_names(cli):
    write("a.hand", "game: bridge\n" + "board 4\ncontract: 4S by South\n" * 2)
    cli("snapshot", ".", "--update")
    assert "\nboard 4 (2) | contract: 4S\n" in KEPT.read_text("utf-8")


def test_notes_and_line_ends_change_no_fact(cli):
    cli("snapshot", ".", "--update")
    KEPT.write_bytes(KEPT.read_bytes().replace(b"\n", b"\r\n"))
    write("a.hand", RECORD.replace("H2 H6", "H2 H6 {A fine start.}"))
    assert cli("snapshot", ".").status == 0


@pytest.mark.parametrize(("to", "suffix"), [("markdown", "md"), ("html", "html")])
def test_a_style_keeps_a_write_up(cli, to, suffix):
    look = "--style", "walkthrough", "--to", to
    cli("snapshot", ".", *look, "--update")
    assert kept() == {f"a.hand.walkthrough.{suffix}": cli("render", "a.hand", *look).out.encode()}
    assert cli("snapshot", ".", *look).status == 0
    write("a.hand", CHANGED)
    ran = cli("snapshot", ".", *look)
    assert ran.status == 1
    assert any("Trick 6" in line for line in ran.out.split("\n") if line.startswith("@@"))


def test_an_update_reports_stale_snapshots_and_keeps_them(cli):
    write("b.hand", RECORD)
    cli("snapshot", ".", "--update")
    assert "stale" not in cli("snapshot", "a.hand", "--update").out
    os.remove("b.hand")
    assert "stale: __snapshots__/b.hand.facts.txt" in cli("snapshot", ".", "--update").out.replace("\\", "/")
    assert len(kept()) == 2


def test_an_error_in_any_record_stops_the_whole_update(cli):
    cli("snapshot", ".", "--update")
    before = kept()
    write("a.hand", CHANGED)
    write("b.hand", WRONG)
    assert (cli("snapshot", ".", "--update").status, kept()) == (1, before)
    write("b.hand", WRONG + "expect: score\n")
    assert cli("snapshot", ".", "--update").status == 0


def test_a_write_that_fails_leaves_the_old_snapshots_whole(cli):
    cli("snapshot", ".", "--update")
    before = kept()
    write("a.hand", CHANGED)
    write("b.hand", RECORD)
    os.mkdir("__snapshots__/b.hand.facts.txt")
    ran = cli("snapshot", ".", "--update")
    assert (ran.status, "b.hand.facts.txt" in ran.err, kept()) == (1, True, before)


def test_standard_input_has_no_place_for_a_snapshot(cli):
    assert cli("snapshot", "-", stdin=RECORD).status == 2


def run_pytest(*arguments):
    """With only these two plugins, since others may take seconds to load."""
    command = [sys.executable, "-m", "pytest", "-p", "handrec", "-p", "syrupy", "-v", *arguments]
    environment = os.environ | {
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTEST_ADDOPTS": "",
        "PYTHONUTF8": "1",
    }
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


def test_the_plugin_collects_nothing_unless_asked():
    assert run_pytest().returncode == pytest.ExitCode.NO_TESTS_COLLECTED


def test_the_plugin_makes_a_test_of_each_deal_and_each_snapshot(cli):
    write("b.hand", RECORD)
    cli("snapshot", ".", "--update")
    write("b.hand", CHANGED)
    write("c.hand", WRONG)
    write("d.hand", "")
    out = run_pytest("--handrec", "--handrec-snapshots").stdout
    for line in (
        *("a.hand::board-1 PASSED", "a.hand::snapshot PASSED", "b.hand::snapshot FAILED"),
        *("+board 1 | trick 1", "c.hand::board-1 FAILED", "c.hand:26:8: error[score]"),
        *("c.hand::snapshot FAILED", "d.hand::file FAILED"),
    ):
        assert line in out


def test_the_plugin_collects_a_named_file_in_any_format(cli):
    cli("convert", "a.hand", "-o", "games.jsonl")
    cli("convert", "a.hand", "--to", "json", "-o", "games.log")
    cli("convert", "a.hand", "-o", "unnamed.json")
    write("club.csv", "board,contract,declarer,tricks,weather\n7,4S,S,10,rain\n")
    write("doctests.txt", ">>> 1\n1\n")
    ran = run_pytest("--handrec", "games.jsonl::board-1", "games.log", "club.csv", "doctests.txt")
    for name in ("games.jsonl::board-1", "games.log::board-1", "club.csv::board-7", "doctests.txt"):
        assert f"{name} PASSED" in ran.stdout
    assert (ran.returncode, ran.stdout.count("warning[quirk]")) == (0, 1)
    assert "unnamed" not in run_pytest("--handrec").stdout


def test_an_old_pytest_is_told_what_is_needed_only_if_it_asks():
    write("conftest.py", "import pytest\n\npytest.__version__ = '6.2.5'\n")
    assert run_pytest().returncode == pytest.ExitCode.NO_TESTS_COLLECTED
    assert "needs pytest 7 or later" in run_pytest("--handrec").stderr


SYRUPY_TESTS = """
import handrec
from handrec.testing import FactsSnapshot, WriteUpSnapshot

def test_facts(snapshot):
    assert "a.hand" == snapshot(extension_class=FactsSnapshot)

def test_story(snapshot):
    assert handrec.read("a.hand") == snapshot.use_extension(WriteUpSnapshot)
"""


def test_the_syrupy_extensions(cli):
    write("test_deal.py", SYRUPY_TESTS)
    assert run_pytest("--snapshot-update").returncode == 0
    cli("snapshot", "a.hand", "--update")
    assert Path("__snapshots__/test_deal/test_facts.txt").read_text("utf-8") == KEPT.read_text("utf-8")
    assert Path("__snapshots__/test_deal/test_story.md").read_text("utf-8") == cli("render", "a.hand").out
    write("a.hand", RECORD.replace("title: Game", "title: A game"))
    out = run_pytest().stdout
    assert ("test_facts PASSED" in out, "test_story FAILED" in out) == (True, True)
