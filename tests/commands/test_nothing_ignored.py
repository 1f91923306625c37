"""What is asked for is done, refused, or said to do nothing."""

import json
from pathlib import Path

import pytest

import handrec
from handrec.engine.registry import presets
from handrec.games import GAMES
from handrec.studio.entry import answer
from tests.support import HANDS, needs_solver

BOARD = f"game: bridge\ndealer: S\nvul: none\n{HANDS}auction: 4S AP\n"
THREE = "game: spades\nrules: three\nbids: N 3, E 4, S 5\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("board.hand").write_text(BOARD, "utf-8")
    Path("three.hand").write_text(THREE, "utf-8")


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("deal --game spades --rules three --nil W", "Nobody sits at `W`"),
        ("deal --game spades --rules two --nil E", "Nobody sits at `E`"),
        ("deal --game spades --nil=", "seat"),
        ("deal --game bridge --points=", "points"),
        ("rules spades --game bridge", "--game bridge"),
    ],
)
def test_what_cannot_be_done_is_refused(cli, command, said):
    ran = cli(*command.split())
    assert (ran.status, ran.out, said in ran.err) == (2, "", True)


@pytest.mark.parametrize("preset", presets(GAMES["spades"]))
def test_the_nil_that_is_asked_for_is_bid(cli, preset):
    for seed in range(4):
        ran = cli("deal", "--game", "spades", "--rules", preset, "--nil", "S", "--play", "--seed", seed)
        assert handrec.validate(handrec.parse(ran.out))[0].bids["S"] == 0


@pytest.mark.parametrize(
    ("command", "flag"),
    [
        ("deal --game bridge", "--jobs 2"),
        ("play board.hand", "--jobs 2"),
        ("play board.hand", "--seed 0"),
        ("snapshot board.hand", "--to html"),
        ("snapshot board.hand", "--templates ."),
        *(
            (f"{command} {file}", flag)
            for command in ("validate", "score", "find", "render", "play", "convert --to json", "snapshot")
            for file, flag in (("board.hand", "--game spades"), ("three.hand", "--rules jokers"))
        ),
        ("validate board.hand --jobs 2", "--game spades"),
        ("analyse board.hand", "--game minibridge"),
    ],
)
def test_a_flag_with_no_effect_gets_a_warning(cli, command, flag):
    if "analyse" in command:
        needs_solver()
    assert "does nothing" not in cli(*command.split()).err
    assert f"warning: {flag.split()[0]} does nothing" in cli(*command.split(), *flag.split()).err


def test_rules_that_bear_on_one_file_of_several_get_none(cli):
    Path("plain.hand").write_text("game: spades\nbids: 3 3 3 3\n")
    assert cli("validate", "three.hand", "plain.hand", "--rules", "jokers").err == ""


def test_a_block_says_which_of_its_options_does_nothing(cli):
    ran = cli("render", "-", "--to", "html", stdin=f"# Title\n\n```handrec seat=W\n{THREE}```\n")
    assert ran.err == "<stdin>:3:1: warning[quirk]: seat does nothing here, because nobody sits West.\n"


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: handrec.read("board.hand", game="spades"), "game"),
        (lambda: handrec.parse(THREE, rules="jokers"), "rules"),
        (lambda: handrec.parse(THREE, encoding="cp1251"), "encoding"),
        (lambda: handrec.validate("three.hand", rules="jokers"), "rules"),
        (lambda: handrec.validate(handrec.parse(THREE), encoding="cp1251"), "encoding"),
        (lambda: handrec.render(handrec.parse(THREE), south=True), "south"),
        (lambda: handrec.render(handrec.parse(THREE), templates="."), "templates"),
        (lambda: handrec.render(handrec.parse(THREE), to="html", seat="W"), "seat"),
        (lambda: handrec.Table("bridge", hands=handrec.validate("board.hand")[0].hands, seed=1), "seed"),
    ],
)
def test_an_argument_with_no_effect_gets_a_warning(call, name):
    with pytest.warns(UserWarning, match=f"{name} does nothing"):
        call()


def test_an_empty_seat_has_no_hand():
    with pytest.raises(handrec.HandrecError, match="Nobody sits"):
        handrec.Table("spades", rules="three").hand("W")


@pytest.mark.parametrize(
    "request_",
    [
        {"op": "lesson-deal", "game": "spades", "rules": "three", "seed": 1, "number": 1, "nil": "W"},
        {"op": "record-pad", "text": "game: spades\nrules: three\ndeal 1\n"}
        | {f"bid-{s}": "3" for s in "NESW"},
    ],
)
def test_the_studio_refuses_an_empty_seat(request_):
    assert "Nobody sits" in json.loads(answer(json.dumps(request_)))["error"]
