"""`handrec score`: the working, IMPs, matchpoints, and sheets for a spreadsheet."""

import csv
import io
import json

import pytest
from support import HANDS, SAMPLES

DEAL = "N:A752.K843.62.QT4 6.972.JT873.A962 KQJ84.A6.KQ5.J73 T93.QJT5.A94.K85"
OTHER_DEAL = DEAL.replace("N:", "E:")
MATCH = """\
game: spades
option target: 200
deal 1
dealer: N
bids: E nil, S 4, W 5, N 3
tricks: N 4, E 0, S 4, W 5
deal 2
bids: S 4, W 3, N 3, E 3
tricks: N 3, E 3, S 3, W 4
"""


def board(number=1, result=10, **tags):
    known = {"Board": number, "Dealer": "N", "Vulnerable": "None", "Deal": DEAL}
    known |= {"Declarer": "S", "Contract": "4S", "Result": result}
    return "".join(f'[{name} "{value}"]\n' for name, value in (known | tags).items()) + "\n"


def with_table(number, *rows, columns="PairId_NS;PairId_EW;Contract;Declarer;Result;Score_NS"):
    head = f'[Board "{number}"]\n[Dealer "N"]\n[Vulnerable "None"]\n[Deal "{DEAL}"]\n'
    return f'{head}[ScoreTable "{columns}"]\n' + "".join(f"{row}\n" for row in rows) + "\n"


@pytest.fixture
def sheet(cli):
    def score(text):
        ran = cli("score", "-", "--json", stdin=text)
        assert ran.status == 0, ran.err
        return json.loads(ran.out)

    return score


def test_the_working_adds_up_to_the_score(cli):
    [deal] = json.loads(cli("score", SAMPLES / "game-in-spades.hand", "--json").out)["deals"]
    assert deal["score"] == {"NS": 420, "EW": 0}
    assert [(item["side"], item["amount"]) for item in deal["working"]] == [("NS", 120), ("NS", 300)]
    assert all(item["words"] for item in deal["working"])


def test_a_spades_match_has_totals_bags_and_a_winner(cli):
    deals = json.loads(cli("score", "-", "--json", stdin=MATCH).out)["deals"]
    assert [deal["total"] for deal in deals] == [{"NS": 71, "EW": 150}, {"NS": 1, "EW": 211}]
    assert (deals[1]["bags"], deals[1]["winner"]) == ({"NS": 1, "EW": 1}, "EW")
    assert "N–S 1 (1 bag), E–W 211 (1 bag)" in cli("score", "-", stdin=MATCH).out


def test_two_tables_are_compared_by_imps(cli, sheet):
    teams = {"HomeTeam": "Ash", "VisitTeam": "Elm"}
    text = board(1, 9, Room="Closed", **teams) + board(1, 10, Room="Open", **teams)
    text += board(2, 10, Room="Open", **teams) + board(2, 11, Room="Closed", **teams)
    found = sheet(text)
    assert found["matches"] == [{"teams": ["Ash", "Elm"], "imps": [10, 1]}]
    assert [line["imps"]["NS"] for line in found["boards"][0]["results"]] == [-10, 10]
    assert found["ranking"] == []
    assert cli("score", "-", stdin=text).out.endswith("IMPs: Ash 10, Elm 1\n")


def test_the_tables_may_be_in_files_of_their_own(cli, tmp_path):
    (tmp_path / "a.pbn").write_text(board(1, 10))
    (tmp_path / "b.pbn").write_text(board(1, 9))
    assert json.loads(cli("score", tmp_path, "--json").out)["matches"] == [
        {"teams": [None, None], "imps": [10, 0]}
    ]


def test_a_team_with_no_name_goes_by_its_pair_wherever_it_sits(sheet):
    first = {"North": "Al", "South": "Bo", "East": "Robot", "West": "Robot"}
    turned = {"West": "Al", "East": "Bo", "North": "Robot", "South": "Robot"}
    text = board(1, 10, **first) + board(1, 9) + board(2, 10, **turned) + board(2, 11)
    assert sheet(text)["matches"] == [{"teams": ["Al & Bo", "Robot"], "imps": [11, 0]}]


def test_two_matches_on_the_same_boards_are_kept_apart(sheet):
    text = "".join(
        board(1, tricks, HomeTeam=home, VisitTeam=away)
        for home, away, tricks in (("A", "B", 10), ("C", "D", 10), ("A", "B", 9), ("C", "D", 12))
    )
    assert [match["imps"] for match in sheet(text)["matches"]] == [[10, 0], [0, 2]]


def test_pairs_get_matchpoints_and_a_ranking(cli, sheet):
    text = with_table(1, "1 2 4S S 11 450", "3 4 4S S 10 420", "5 6 4S S 10 420")
    text += with_table(2, "1 4 4S S 10 420", "3 6 4S S 9 -50", "5 2 2S S 10 170")
    found = sheet(text)
    assert [[line["matchpoints"]["NS"] for line in each["results"]] for each in found["boards"]] == [
        [4, 1, 1],
        [4, 0, 2],
    ]
    assert [(rank["place"], rank["pair"], rank["percent"]) for rank in found["ranking"]] == [
        *((1, "1", 100), (2, "6", 87.5), (3, "4", 37.5), (3, "5", 37.5), (5, "2", 25), (6, "3", 12.5)),
    ]
    assert "87.50" in cli("score", "-", stdin=text).out


def test_pairs_with_one_number_in_each_direction_are_told_apart(sheet):
    ranking = sheet(with_table(1, "1 1 4S S 10 420", "2 2 4S S 9 -50"))["ranking"]
    earned = {rank["pair"]: rank["matchpoints"] for rank in ranking}
    assert earned == {"1 NS": 2, "1 EW": 0, "2 NS": 0, "2 EW": 2}


def test_a_row_may_stand_for_many_tables(sheet):
    columns = "Contract;Declarer;Result;Score_NS;Multiplicity"
    [found] = sheet(with_table(1, "4S S 10 420 3", "4S S 9 -50 1", columns=columns))["boards"]
    assert (found["top"], [line["matchpoints"]["NS"] for line in found["results"]]) == (6, [4, 0])


def test_an_artificial_score_is_shown_and_not_compared(sheet):
    [found] = sheet(with_table(1, "1 2 4S S 10 420", "3 4 4S S 9 -50", "5 6 - - - 60%"))["boards"]
    assert (found["top"], found["results"][2]["matchpoints"]) == (2, None)
    assert "60%" in found["results"][2]["adjusted"]


def test_a_ranking_says_when_the_event_was_scored_another_way(cli):
    text = with_table(1, "1 2 4S S 10 420", "3 4 4S S 9 -50")
    assert "scored by IMPs" not in cli("score", "-", stdin=text).out
    assert "scored by IMPs" in cli("score", "-", stdin='[Scoring "IMP;Butler"]\n' + text).out


def test_a_fouled_board_is_a_warning_and_is_not_compared(cli):
    ran = cli("score", "-", "--json", stdin=board() + board(Deal=OTHER_DEAL))
    assert (ran.status, json.loads(ran.out)["boards"]) == (0, [])
    assert "<stdin>:12:" in ran.err
    assert ran.err.count("warning[fouled-board]") == 1


def test_another_event_has_its_own_board_one(sheet):
    assert sheet(board(Event="Monday") + board(Event="Friday", Deal=OTHER_DEAL))["problems"] == []


def test_a_class_at_minibridge_gets_matchpoints(sheet):
    table = f"board 1\ndealer: N\n{HANDS}contract: game in spades by South\nresult: "
    [found] = sheet(f"game: minibridge\n{table}10\n{table}9\n")["boards"]
    assert [line["matchpoints"]["NS"] for line in found["results"]] == [2, 0]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_a_name_never_becomes_a_formula(cli, name):
    [row] = csv.DictReader(io.StringIO(cli("score", "-", "--csv", stdin=board(North=name)).out))
    assert row["pair_ns"] == f"'{name}"


def test_a_negative_number_stays_a_number(cli):
    rows = list(csv.DictReader(io.StringIO(cli("score", "-", "--csv", stdin=board(1, 9) + board()).out)))
    assert [(row["score_ew"], row["imps_ns"]) for row in rows] == [("50", "-10"), ("0", "10")]


def test_a_wrong_score_fails_and_the_sheet_has_the_right_one(cli):
    ran = cli("score", "-", stdin=board(Score="NS 450"))
    assert (ran.status, "420" in ran.out, "error[score]" in ran.err) == (1, True, True)
