"""A lesson and its handouts."""

import gzip
import json
import zipfile

import pytest

import handrec
from handrec.cli import run
from handrec.cli.studio import LESSONS
from handrec.games import GAMES, presets
from handrec.lessons.teacher import topics_of
from handrec.model.record import Head
from handrec.studio import bank
from handrec.studio.lessons import offers
from handrec.studio.teaching import LessonPlan, bank_orders, weeks_of, worked_deal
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
    monkeypatch.setattr("handrec.studio.bank.has_solver", lambda: False)
    assert "solver" in ask("lesson-deal", game="bridge", theme="finesse", seed=1, number=1)["error"]


def test_a_bad_order_names_its_field_and_no_flag():
    reply = ask("lesson-deal", game="bridge", points="lots", seed=1, number=1)
    assert reply == {"error": "Write points like 25, 25-27 or 25+."}


def themes_in(text):
    return [each.own.tag("Theme").value for each in handrec.parse(text).deals]


def is_sound(text):
    return all(each.complete and not each.problems for each in handrec.validate(handrec.parse(text)))


@pytest.fixture(scope="module")
def small_bank():
    needs_solver()
    orders = [each for each in bank_orders(2) if each[:2] == ("bridge", "draw-trumps")]
    return bank.dealt(orders, 1, lambda: None)


@pytest.fixture
def in_a_browser(small_bank, monkeypatch):
    monkeypatch.setattr(bank, "has_solver", lambda: False)
    monkeypatch.setattr(bank, "carried", lambda: small_bank)


def test_a_bank_has_every_theme_that_can_be_dealt(monkeypatch):
    every = {(name, theme) for name in GAMES for theme in topics_of(GAMES[name])}
    monkeypatch.setattr(bank, "has_solver", lambda: True)
    assert {each[:2] for each in bank.orders_for(1)} == every
    assert bank.orders_for(0) == []
    monkeypatch.setattr(bank, "has_solver", lambda: False)
    left = {each[:2] for each in bank.orders_for(1)}
    assert ("spades", "bid-nil") in left
    assert ("bridge", "finesse") not in left


def test_a_browser_draws_on_the_bank_and_says_where_it_ends(in_a_browser):
    asked = {"game": "bridge", "theme": "draw-trumps"}
    text = lesson(2, **asked, title="Trumps")
    first, second = handrec.parse(text).deals
    assert is_sound(text)
    assert (first.head.title, first.hands != second.hands, "Exception" in text) == ("Trumps", True, False)
    assert "only two deals" in ask("lesson-deal", **asked, seed=7, number=3)["error"]
    assert "clear the orders" in ask("lesson-deal", **asked, seed=7, number=1, declarer="E")["error"]


def test_a_mixed_lesson_draws_each_deal_once(in_a_browser):
    plan = LessonPlan(Head(game="bridge"), {}, 7, ("draw-trumps",), wrong_on=(2,))
    deals = [plan.deal(number) for number in (1, 2, 3)]
    assert len({each.hands for each in deals}) == 3
    assert sum(bool(each.own.tag("Exception")) for each in deals) == 1


def test_the_form_greys_what_the_bank_lacks(small_bank):
    [offer] = [each for each in offers(small_bank, solver=False) if each.game.name == "bridge"]
    assert {"finesse", "week-2", "all"} <= offer.lacking
    assert not {"draw-trumps", "week-1"} & offer.lacking
    assert not any(each.lacking for each in offers({}, solver=True))


def test_an_export_says_that_it_had_no_solver(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(bank, "has_solver", lambda: False)
    monkeypatch.setattr(bank, "dealt", lambda orders, *_: {"spades": {"bid-nil": [str(len(orders))]}})
    assert run(["studio", "--export", str(tmp_path)]) == 0
    assert "solver is not installed" in capsys.readouterr().err
    with zipfile.ZipFile(next(tmp_path.glob("*/handrec.zip"))) as archive:
        assert json.loads(gzip.decompress(archive.read(bank.FILE)))["spades"]["bid-nil"] == [
            str(len(bank_orders(LESSONS)))
        ]


@pytest.mark.parametrize(("game", "number"), [("spades", 8), ("minibridge", 1), ("bridge", 5)])
def test_a_week_follows_the_syllabus(game, number):
    needs_solver()
    week = weeks_of(GAMES[game])[f"week-{number}"]
    text = lesson(3, game=game, theme=f"week-{number}", of=3)
    assert is_sound(text)
    assert set(themes_in(text)) == {*week.themes, *week.review}
    idea = ask("lesson-handout", text=text, kind="idea")
    assert idea["has_idea"]
    assert f"<h1>Week {number}: " in idea["text"]
    for kind in ("worksheet", "quiz", "sheet"):
        assert ask("lesson-handout", text=text, kind=kind)["notes"] == []


def test_a_week_is_taught_under_any_rules_that_suit_its_themes():
    text = lesson(1, game="spades", rules="jokers", theme="week-2", of=1)
    assert is_sound(text)
    assert "BJ" in text
    idea = ask("lesson-handout", text=text, kind="idea")["text"]
    assert all(words in idea for words in ("joker", "told for the usual rules", 'class="hr-moment"'))
    reply = ask("lesson-deal", game="spades", rules="three", theme="week-4", seed=1, number=1)
    assert "cannot be taught under these rules" in reply["error"]
    [offer] = [each for each in offers({}, solver=True) if each.game.name == "spades"]
    assert [week in offer.presets["three"].barred for week in ("week-2", "week-4")] == [False, True]


def test_a_week_is_bid_in_the_system_that_was_chosen():
    needs_solver()
    [deal] = handrec.parse(text := lesson(1, game="bridge", theme="open-1nt", system="acol")).deals
    assert (deal.systems.names, "12–14" in text) == (("acol", "acol"), True)
    assert (
        "The system is Acol." in ask("lesson-handout", text=text, kind="worksheet", no_answers=True)["text"]
    )
    assert "12–14" in ask("lesson-handout", text=text, kind="idea")["text"]


def test_a_bank_has_the_bidding_in_each_system(monkeypatch):
    needs_solver()
    kept = bank.dealt([each for each in bank_orders(1) if each.theme == "open-1nt" and each.number], 1, list)
    monkeypatch.setattr(bank, "has_solver", lambda: False)
    monkeypatch.setattr(bank, "carried", lambda: kept)
    for system, points in (("sayc", "15–17"), ("acol", "12–14")):
        text = lesson(1, game="bridge", theme="open-1nt", system=system)
        assert (is_sound(text), points in text) == (True, True)
        assert points in ask("lesson-handout", text=text, kind="idea")["text"]


def test_a_theme_that_a_system_lacks_is_not_banked_and_says_why(in_a_browser, monkeypatch):
    assert (
        "Acol has no row"
        in ask("lesson-deal", game="bridge", theme="transfer", system="acol", seed=1, number=1)["error"]
    )
    monkeypatch.setattr(bank, "has_solver", lambda: True)
    assert {each.system for each in bank_orders(1) if each.theme == "transfer"} == {"sayc"}


def test_the_worked_deal_of_a_bank_is_none_of_its_lessons(in_a_browser):
    text = lesson(2, game="bridge", theme="draw-trumps")
    worked = worked_deal(Head(game="bridge"), "draw-trumps")
    assert worked.hands not in [each.hands for each in handrec.parse(text).deals]
    assert 'class="hr-moment"' in ask("lesson-handout", text=text, kind="idea")["text"]


def test_the_answers_can_be_left_off():
    text = lesson(1, game="spades")
    whole, bare = (
        ask("lesson-handout", text=text, kind="worksheet", no_answers=off) for off in (False, True)
    )
    assert ['class="hr-answers"' in each["text"] for each in (whole, bare)] == [True, False]
    assert 'class="hr-exercises"' in bare["text"]
    assert not whole["has_idea"]
