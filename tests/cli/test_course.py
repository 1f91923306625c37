"""A course: its syllabus, its pages, and the folder that it is written to."""

import re
from pathlib import Path
from random import Random

import pytest

import handrec
from handrec.commands.course import site
from handrec.commands.course.syllabus import read_syllabus
from handrec.commands.course.weeks import Course, in_turn
from handrec.files.defaults import Defaults
from handrec.files.whole_folder import write_folder
from handrec.lessons.drills import DRILLS
from handrec.lessons.teacher import topics_of
from handrec.model.problems import RequestError
from handrec.model.record import GAME_NAMES
from tests.support import needs_solver

ONE_WEEK = """\
weeks:
  - title: First <steps>
    text: Bring a **pencil**.
    rules: tricks
    theme: win-a-trick
    deals: 2
"""


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture
def build(cli, tmp_path):
    def run(syllabus=ONE_WEEK, *more, game="minibridge", to="site"):
        (tmp_path / "plan.yaml").write_text(syllabus, encoding="utf-8")
        return cli(
            "course",
            "--game",
            game,
            "--seed",
            3,
            "--syllabus",
            tmp_path / "plan.yaml",
            "-j",
            1,
            "-o",
            tmp_path / to,
            *more,
        )

    return run


def test_a_week_has_its_pages_and_boards_and_the_same_seed_gives_them_again(build, tmp_path):
    assert "Week 1 of 1" in build().err
    files = contents(tmp_path / "site")
    pages = {name: data.decode() for name, data in files.items() if name.endswith(".html")}
    for name, page in pages.items():
        for link in re.findall(r'<a href="([^"#]+)', page):
            assert (tmp_path / "site" / name).parent.joinpath(link).is_file(), (name, link)
    lesson, sheet, answers = (pages[f"week-01/{name}.html"] for name in ("index", "worksheet", "answers"))
    assert re.search(
        "(?s)First &lt;steps.*<strong>pencil.*What a trick is.*Winning a trick.*A worked deal", lesson
    )
    assert "&amp;" not in lesson
    assert ("is enough" in sheet, "is enough" in answers) == (False, True)
    assert not re.search("Winning a trick|First &lt;", sheet + pages["week-01/quiz.html"])
    pbn, dup = (handrec.read(tmp_path / f"site/week-01/boards.{name}").deals for name in ("pbn", "dup"))
    assert len(pbn) == 4
    assert [deal.hands for deal in pbn] == [deal.hands for deal in dup]
    (tmp_path / "site/week-01/quiz.html").unlink()
    assert build().status == 0
    assert contents(tmp_path / "site") == files


def test_spades_has_hand_records_in_place_of_a_dealing_file(build, tmp_path):
    assert build(game="spades").status == 0
    assert [path.name for path in tmp_path.glob("site/week-01/boards.*")] == ["boards.html"]


def test_a_themes_week_shows_its_mistake(build, tmp_path):
    needs_solver()
    assert build("weeks:\n- theme: draw-trumps\n  deals: 2\n").status == 0
    assert "The mistake: " in (tmp_path / "site/week-01/index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", GAME_NAMES)
def test_each_game_has_a_syllabus_and_each_theme_its_page(game):
    defaults = Defaults(game)
    weeks, topics = read_syllabus(defaults.rules()).weeks, topics_of(defaults.rules().game)
    assert "tricks" in weeks[0].rules
    roles = {topics[theme].role for week in weeks[:8] for theme in week.themes if theme in topics}
    assert roles >= {topic.role for topic in topics.values()}
    assert set(topics) - {theme for week in weeks for theme in week.themes} <= {"choose-trumps"}
    for at, week in enumerate(weeks):
        assert set(week.review) <= {theme for earlier in weeks[:at] for theme in earlier.themes}
    for theme in (*DRILLS, *topics):
        assert len(Course(defaults, 1, weeks).idea(theme).text.text.split()) > 100


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_mixed_quiz_has_each_idea_right_twice_and_wrong_once(game):
    rules = Defaults(game).rules()
    for week in (week for week in read_syllabus(rules).weeks if week.mixed):
        deals = in_turn(week, topics_of(rules.game), week.deals, Random(week.number))
        assert any(each.is_wrong for each in deals)
        for theme in week.themes:
            assert sorted(each.is_wrong for each in deals if each.theme == theme) == [False, False, True]


def test_card_play_has_an_auction_once_the_class_has_met_one(build, tmp_path):
    needs_solver()
    weeks = "".join(f"- theme: {theme}\n  deals: 2\n" for theme in ("top-tricks", "open-1nt", "top-tricks"))
    assert build(f"weeks:\n{weeks}", game="bridge").status == 0
    sheets = [(tmp_path / f"site/week-0{week}/worksheet.html").read_text(encoding="utf-8") for week in (1, 3)]
    assert ['<table class="hr-auction' in each for each in sheets] == [False, True]


@pytest.mark.parametrize(
    ("syllabus", "line", "cause"),
    [
        ("weeks:\n- finesse\n- theme: finese\n", 3, "finesse"),
        ("weeks:\n- theme:\n  - finesse\n  - cover-a-nil\n", 4, "not a theme of Minibridge"),
        ("weeks:\n- theme: finesse\n  rule: tricks\n", 3, "rules"),
        ("weeks:\n- theme: finesse\n  rules: nil\n", 3, "section"),
        ("weeks:\n- theme: finesse\n  deals: many\n", 3, "from 2 to 12"),
        ("weeks:\n- finesse\n- title: Rest\n", 3, "needs a `theme`"),
        ("title: Ours\ngame: spades\nweeks: [finesse]\n", 2, "--game is minibridge"),
        ("weeks:\n- theme: [finesse\n", 2, "YAML"),
        ("", 1, "needs `weeks:`"),
        ("weeks:\n" + "- finesse\n" * 53, 54, "at most 52"),
    ],
    ids=range(10),
)
def test_a_fault_in_a_syllabus_names_its_line(build, tmp_path, syllabus, line, cause):
    ran = build(syllabus)
    assert (ran.status, f"plan.yaml, line {line}: " in ran.err, cause in ran.err) == (2, True, True)
    assert not (tmp_path / "site").exists()


def test_a_theme_that_the_system_lacks_is_refused_in_a_teachers_syllabus_and_left_out_of_ours(build):
    ran = build("weeks:\n- stayman\n- transfer\n", "--system", "acol", game="bridge")
    assert "line 3: Acol has no row" in ran.err
    weeks = read_syllabus(Defaults("bridge").rules(), None, {"transfer": "No row."}).weeks
    assert not any("transfer" in week.themes + week.review for week in weeks)
    assert [week.number for week in weeks] == list(range(1, 26))


def test_more_weeks_than_the_syllabus_has_are_refused(build):
    assert "the syllabus has 1" in build(ONE_WEEK, "--weeks", 2).err


@pytest.mark.parametrize("name", ["notes.txt", "week-01/notes.txt", "week-01/index.html"])
def test_another_file_or_a_changed_one_is_not_written_over(tmp_path, name):
    write_folder(tmp_path, {"week-01/index.html": b"first"})
    (tmp_path / name).write_text("mine", encoding="utf-8")
    before = contents(tmp_path)
    with pytest.raises(RequestError, match=name):
        write_folder(tmp_path, {"week-01/index.html": b"second"})
    assert contents(tmp_path) == before


def test_a_run_that_is_stopped_while_it_deals_leaves_nothing(build, tmp_path, monkeypatch):
    def stop(course, week):
        if week.number == 2:
            raise KeyboardInterrupt
        return {"index.html": b"done"}

    monkeypatch.setattr(site, "week_files", stop)
    assert build("weeks: [win-a-trick, win-a-trick]\n").status == 130
    assert [path.name for path in tmp_path.iterdir()] == ["plan.yaml"]


@pytest.mark.parametrize("moves", range(5))
def test_a_run_that_is_stopped_while_it_writes_leaves_the_old_course(tmp_path, monkeypatch, moves):
    write_folder(tmp_path, {"index.html": b"old", "week-01/index.html": b"old"})
    before, rename, count = contents(tmp_path), Path.rename, iter(range(99))

    def stopping(path, target):
        if next(count) == moves:
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", stopping)
    with pytest.raises(KeyboardInterrupt):
        write_folder(tmp_path, {"index.html": b"new", "week-02/index.html": b"new"})
    assert contents(tmp_path) == before
