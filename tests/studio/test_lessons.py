"""A lesson and its handouts."""

import pytest

import handrec
from handrec.games import GAMES, presets
from tests.studio.support import ask
from tests.support import needs_solver


def lesson(count, **fields):
    text = ""
    for number in range(1, count + 1):
        dealt = ask("lesson-deal", seed=7, number=number, **fields)
        assert "error" not in dealt, dealt
        text = ask("lesson-join", text=text, deal=dealt["text"])["text"]
    return text


@pytest.mark.parametrize(("game", "rules"), [(name, each) for name in GAMES for each in presets(GAMES[name])])
def test_every_preset_gives_sound_deals_and_a_quiz(game, rules):
    text = lesson(2, game=game, rules=rules)
    results = handrec.validate(handrec.parse(text))
    assert [(each.deal, each.complete, each.problems) for each in results] == [
        ("1", True, []),
        ("2", True, []),
    ]
    assert results[0].hands != results[1].hands
    quiz = ask("lesson-handout", text=text, kind="quiz")
    assert quiz["notes"] == []
    assert "data-veiled" in quiz["text"]
    assert "The answer is the robot" in quiz["text"]


def test_orders_are_met():
    text = lesson(2, game="minibridge", declarer="E", fit="hearts", points="27-30", title="Week 1")
    assert [each.declarer for each in handrec.validate(handrec.parse(text))] == ["E", "E"]
    assert text.count("in hearts") == 2
    names = [ask("lesson-handout", text=text, kind=kind)["name"] for kind in ("worksheet", "quiz", "sheet")]
    assert names == ["week-1-worksheet.html", "week-1-quiz.html", "week-1-hands.html"]


def test_a_theme_brings_its_own_question():
    needs_solver()
    text = lesson(1, game="minibridge", theme="draw-trumps")
    quiz = ask("lesson-handout", text=text, kind="quiz")["text"]
    assert "Do you lead a trump now" in quiz
    assert "The answer is the robot" not in quiz


def test_a_theme_without_the_solver_says_so(monkeypatch):
    monkeypatch.setattr("handrec.studio.lessons.has_solver", lambda: False)
    assert "solver" in ask("lesson-deal", game="bridge", theme="finesse", seed=1, number=1)["error"]


def test_a_bad_order_names_its_field_and_no_flag():
    reply = ask("lesson-deal", game="bridge", points="lots", seed=1, number=1)
    assert reply == {"error": "Write points like 25, 25-27 or 25+."}
