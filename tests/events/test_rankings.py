"""Rankings: fields, methods, teams, what a file states, and what is no table."""

import json

import pytest

from tests.support import HANDS


def table(number, *rows, columns="PairId_NS;PairId_EW;Score_NS"):
    return f'[Board "{number}"]\n[ScoreTable "{columns}"]\n' + "".join(f"{row}\n" for row in rows) + "\n"


def scores(number, *values):
    return table(number, *(f"{at} {at + 10} {value}" for at, value in enumerate(values, 1)))


@pytest.fixture
def score(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*flags, **files):
        names = [name.replace("_", ".") for name in files]
        for name, text in zip(names, files.values(), strict=True):
            (tmp_path / name).write_text(text)
        ran = cli("score", *names, "--json", *flags)
        assert ran.status == 0, ran.err
        return json.loads(ran.out)

    return run


def column(sheet, *names):
    return [tuple(each[name] for name in names) for each in sheet["ranking"]]


def imps(sheet):
    return [each["imps"]["NS"] for each in sheet["boards"][0]["results"]]


def reasons(sheet):
    return [each["reason"] for each in sheet["notes"]]


MITCHELL = scores(1, 450, 420, -50)
SWITCHED = MITCHELL + table(2, "11 1 100", "2 13 50", "3 12 0")


@pytest.mark.parametrize(
    "text, flags, places",
    [
        (MITCHELL, [], [(1, "NS"), (2, "NS"), (3, "NS"), (1, "EW"), (2, "EW"), (3, "EW")]),
        (MITCHELL, ["--winners", "1"], [(place, None) for place in (1, 1, 3, 3, 5, 5)]),
        (SWITCHED, [], [(place, None) for place in (1, 1, 3, 3, 3, 6)]),
        (SWITCHED, ["--winners", "2"], [(1, "NS"), (1, "NS"), (3, "NS"), (1, "EW"), (1, "EW"), (3, "EW")]),
    ],
)
def test_there_are_two_winners_unless_a_pair_sits_both_ways(score, text, flags, places):
    assert column(score(*flags, a_pbn=text), "place", "field") == places


@pytest.mark.parametrize(
    "scoring, earned",
    [
        ("IMP;Butler-2", [13, 4, -4, -8]),  # against 290
        ("IMP;Butler", [12, 1, -6, -10]),  # against 390
        ("IMP;Butler;Median", [13, 4, -4, -8]),
        ("IMP;Cross", [41, 5, -16, -30]),
        ("IMP;Cross1", [10.25, 1.25, -4, -7.5]),
        ("IMP;Cross2", [13.67, 1.67, -5.33, -10]),
    ],
)
def test_each_form_of_imps(score, scoring, earned):
    sheet = score(a_pbn=f'[Scoring "{scoring}"]\n' + scores(1, 1050, 420, 150, -50))
    assert imps(sheet) == earned
    assert column(sheet, "imps", "percent")[0] == (earned[0], None)


@pytest.mark.parametrize(
    "values, datum", [((-100, -110), -110), ((100, 110), 110), ((0, 50, 60, 70, 900), 60)]
)
def test_a_datum_rounds_away_from_zero(score, values, datum):
    assert score("--method", "butler", a_pbn=scores(1, *values))["boards"][0]["datum"] == datum


def test_an_average_earns_three_imps_and_a_short_card_is_scaled_up(score):
    sheet = score("--method", "cross-imps", a_pbn=scores(1, 420, -50, "A6060") + scores(2, 420, 420))
    assert sheet["boards"][0]["results"][2]["imps"] == {"NS": 3, "EW": 3}
    assert column(sheet, "pair", "imps")[:3] == [("1", 10), ("3", 6), ("2", -10)]


@pytest.mark.parametrize("scoring", ["IMP", "IMP;Experts", "Rubber", "BAM", "IMP_1948;Butler"])
def test_a_method_that_is_lacking_gives_no_ranking_unless_one_is_chosen(score, scoring):
    text = f'[Scoring "{scoring}"]\n{MITCHELL}'
    sheet = score(a_pbn=text)
    assert (sheet["ranking"], sheet["notes"][0]["words"][:10]) == ([], "No ranking")
    assert column(score("--method", "matchpoints", a_pbn=text), "percent")[0] == (100,)


def test_a_stated_ranking_stands_for_its_own_method_alone(score):
    stated = '[TotalScoreTable "Rank;PairId;TotalScoreIMP"]\n1 2 0\n2 1 -4\n3 3 -10.01\n'
    text = f'[Scoring "IMP;Butler-2"]\n{stated}{MITCHELL}'
    sheet = score(a_pbn=text)
    assert column(sheet, "place", "pair", "imps")[:3] == [(1, "2", 0), (2, "1", -4), (3, "3", -10.01)]
    assert [(each["line"], each["expected"]["place"]) for each in sheet["problems"]] == [(3, 2), (4, 1)]
    other = score("--method", "matchpoints", a_pbn=text)
    assert (column(other, "pair")[0], other["problems"]) == (("1",), [])


def test_three_teams_get_a_table_by_net_imps(score):
    columns = "TeamId_Home;TeamId_Away;Room;Score_NS"
    swings = (1, "Ash Elm", 420, -50), (2, "Ash Fir", 620, 650), (3, "Elm Fir", -50, 420)
    text = "".join(
        table(number, f"{teams} Open {first}", f"{teams} Closed {second}", columns=columns)
        for number, teams, first, second in swings
    )
    assert column(score(a_pbn=text), "pair", "method", "imps", "vps", "boards") == [
        ("Fir", "teams", 11, None, 2),
        ("Ash", "teams", 9, None, 2),
        ("Elm", "teams", -20, None, 2),
    ]


HEADER = "board,round,NS,EW,contract,declarer,tricks,NS score,EW score\n"
SHEET = HEADER + "1,1,1,4,4S,S,10,420,\n1,2,2,5,4S,S,9,,50\n"


@pytest.mark.parametrize(
    "cells", [",,,A+,A-", ",,,60%,40%", "A6040,,,,", ",,,60/40,", "Ave+,-,-,-,-", ",,A+/A-,,"]
)
def test_a_sheet_may_give_an_average_and_a_round(score, cells):
    sheet = score(a_csv=f"{SHEET}1,3,3,6,{cells}\n")
    assert column(sheet, "pair", "percent")[:3] == [("1", 87.5), ("3", 60), ("2", 12.5)]
    assert [each["round"] for each in sheet["boards"][0]["results"]] == ["1", "2", "3"]


def test_the_line_of_a_lesson_is_no_table(score):
    lesson = f"game: bridge\nboard 1\ndealer: N\n{HANDS}contract: 4S by South\nresult: 11\n"
    sheet = score(class_csv=SHEET, lesson_hand=lesson)
    assert (column(sheet, "pair", "percent")[0], reasons(sheet)) == (("1", 100), ["model-line"])


def test_two_weeks_are_two_events_but_two_pages_are_one(score):
    weeks = score(one_csv=SHEET, two_csv=SHEET.replace("10,420,", "8,,100"))
    assert [each for each in column(weeks, "event", "pair", "percent") if each[1] == "1"] == [
        ("one.csv", "1", 100),
        ("two.csv", "1", 0),
    ]
    pages = score(one_csv=SHEET, two_csv=HEADER + "1,3,3,6,4S,S,11,,\n1,4,7,8,4S,S,8,,\n")
    assert (len(pages["boards"]), set(column(pages, "event"))) == (1, {(None,)})


def test_a_second_game_has_a_heading(cli, tmp_path):
    (tmp_path / "pad.csv").write_text(
        "game,hand,NS bid,NS tricks,EW bid,EW tricks\n1,1,6,7,6,6\n2,1,5,5,7,8\n"
    )
    assert cli("score", tmp_path / "pad.csv").out.count("-- Game 2") == 1


@pytest.mark.parametrize(
    "flags, found",
    [
        (["--contract", "slam"], ["2"]),
        (["--player", "Ann Lee", "--down"], ["1"]),
        (["--player", "Ann Ray"], []),
        (["--contract", "slam", "--down"], []),
    ],
)
def test_find_sees_each_row_of_a_score_table(cli, flags, found):
    columns = "PairId_NS;PairId_EW;Contract;Declarer;Result"
    text = '[TotalScoreTable "PairId;Names"]\n1 "Ann Lee;Bo Ray"\n'
    text += table(1, "1 3 4S S 9", "2 4 4S S 10", columns=columns)
    text += table(2, "1 4 6S S 12", "2 3 4S S 9", columns=columns)
    out = cli("find", "-", *flags, stdin=text).out
    assert [line.split()[1] for line in out.splitlines() if line.startswith("board ")] == found
