"""What a game brings besides its rules, and when it is loaded."""

import subprocess
import sys

import pytest

import handrec
from handrec.engine.parts import GameParts
from handrec.games import GAMES
from tests.support import ROOT

MATCH = "game: spades\ndeal 1\nbids: N 3, E 3, S 3, W 3\ntricks: NS 8, EW 5\n"  # NS 62, EW -60


def modules_after(call):
    code = f"import sys, pathlib, handrec\nfor path in pathlib.Path('samples').glob('*.hand'): {call}"
    command = [sys.executable, "-c", f"{code}\nprint(*sys.modules)"]
    return set(subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split())


def modules_of(*fields):
    parts = (getattr(game.parts, field)() for game in GAMES.values() for field in fields)
    code = (each[0][1] if isinstance(each, tuple) else each for each in parts if each)  # a theme's predicate
    return {each.__module__ for each in code}


def test_checking_a_record_loads_no_part():
    assert modules_after("handrec.validate(path)") & modules_of(*GameParts._fields) == set()


def test_a_story_loads_no_robot_lesson_or_rules_page():
    loaded = modules_after("handrec.render(handrec.read(path), style='story')")
    assert loaded & modules_of("story")
    assert loaded & modules_of("host", "teacher", "guide", "worksheet") == set()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_built_in_game_falls_back_on_a_plain_part(game):
    own = {field for field, load in game.parts._asdict().items() if load()}
    assert own >= {"story", "stops", "wording", "worksheet", "guide", "host"}


def test_the_game_says_who_leads_a_match(monkeypatch):
    def story():
        return handrec.render(handrec.parse(MATCH), style="story")

    assert "North–South now lead 62 to −60" in story()
    monkeypatch.setattr(GAMES["spades"], "ranking", lambda total: sorted((0, 1), key=total.__getitem__))
    assert "East–West now lead −60 to 62" in story()
