"""`handrec score`: the working, IMPs, matchpoints, and sheets for a spreadsheet."""

import csv
import io
import json

import pytest

from tests.support import HANDS, SAMPLES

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


@pytest.mark.parametrize("rooms", [("Clsoed", "Open"), ("Closed", "Opne")])
def test_one_room_tells_which_the_other_is(sheet, rooms):
    teams = {"HomeTeam": "Ash", "VisitTeam": "Elm"}
    text = board(1, 9, Room=rooms[0], **teams) + board(1, 10, Room=rooms[1], **teams)
    assert sheet(text)["matches"] == [{"teams": ["Ash", "Elm"], "imps": [10, 0]}]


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
        *((1, "1", 100), (2, "5", 37.5), (3, "3", 12.5), (1, "6", 87.5), (2, "4", 37.5), (3, "2", 25)),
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


def ranked(found):
    return {rank["pair"]: rank["percent"] for rank in found["ranking"]}


def reasons(found):
    return [(note["reason"], *note["boards"]) for note in found["notes"]]


def points(found, board=0):
    return [tuple((line["matchpoints"] or {}).values()) for line in found["boards"][board]["results"]]


SCORES = "PairId_NS;PairId_EW;Score_NS;Score_EW"
SECTIONS = {"A 1 NS": 100, "A 2 NS": 66.67, "B 2 NS": 33.33, "B 1 NS": 0}
SECTIONS |= {"A 1 EW": 0, "A 2 EW": 33.33, "B 2 EW": 66.67, "B 1 EW": 100}
SECTION_A = with_table(1, "1 1 450 -", "2 2 420 -", columns=SCORES)
SECTION_B = with_table(1, "1 1 - 50", "2 2 170 -", columns=SCORES)


@pytest.mark.parametrize(
    "text",
    [
        with_table(1, "A 1 1 450 -", "A 2 2 420 -", "B 1 1 - 50", "B 2 2 170 -", columns=f"Section;{SCORES}"),
        *(f'[{tag} "A"]\n{SECTION_A}[{tag} "B"]\n{SECTION_B}' for tag in ("Section", "Event", "Site")),
    ],
)
def test_sections_are_told_apart_and_matchpointed_as_one_field(sheet, text):
    assert ranked(sheet(text)) == SECTIONS


def test_each_section_may_have_its_own_file(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "A").write_text(SECTION_A)
    (tmp_path / "B").write_text(SECTION_B)
    assert ranked(json.loads(cli("score", "A", "B", "--json").out)) == SECTIONS


def test_a_howell_and_a_mitchell_may_play_side_by_side(sheet):
    columns = "Section;PairId_NS;PairId_EW;Score_NS"
    text = with_table(1, "A 1 1 450", "B 1 2 420", columns=columns)
    text += with_table(2, "A 1 1 450", "B 2 1 420", columns=columns)
    assert ranked(sheet(text)) == {"A 1 NS": 100, "A 1 EW": 0, "B 1": 50, "B 2": 50}


def test_names_follow_a_pair_through_an_arrow_switch(sheet):
    columns = "PairId_NS;PairId_EW;Names_NS;Names_EW;Score_NS"
    text = "".join(with_table(n, "1 1 Ash Elm 450", "2 2 Fir Oak 420", columns=columns) for n in (1, 2))
    text += with_table(3, "1 1 Elm Ash -50", "2 2 Oak Fir 420", columns=columns)
    assert ranked(sheet(text)) == {"1 NS": 100, "1 EW": 0, "2 NS": 0, "2 EW": 100}


def test_a_number_that_plays_a_board_twice_stops_the_ranking(cli, sheet):
    text = with_table(1, "1 2 420 -", "1 4 - 50", columns=SCORES)
    assert (sheet(text)["ranking"], reasons(sheet(text))) == ([], [("same-number", "1")])
    assert "No ranking: number 1 has two results on board 1." in cli("score", "-", stdin=text).out


@pytest.mark.parametrize("tag, values", [("Event", ("Mon", "Fri")), ("Date", ("2024.01.01", "2024.01.08"))])
def test_events_with_boards_of_their_own_are_ranked_apart(sheet, tag, values):
    first = with_table(1, "1 2 420 -", "3 4 - 50", columns=SCORES)
    second = first.replace(DEAL, OTHER_DEAL).replace("420", "-100")
    found = sheet(f'[{tag} "{values[0]}"]\n{first}[{tag} "{values[1]}"]\n{second}')
    assert [(rank["event"], rank["percent"]) for rank in found["ranking"] if rank["pair"] == "1"] == [
        (values[0], 100),
        (values[1], 0),
    ]
    assert found["problems"] == []


@pytest.mark.parametrize(
    "cells",
    [
        *("A+ A- - - - -", "AVE+ AVE- - - - -", "60% 40% - - - -", "60% - - - - -", "- Avg- - - - -"),
        *("A+/A- - - - - -", "60/40 - - - - -", "A6040 - - - - -", "^60 ^40 - - - -"),
        *("- - ^2.4 ^1.6 - -", "- - - - ^60 ^40", "- - - - 60 40", "420 - - - ^60 ^40", "ADJ - 2,4 1,6 - -"),
    ],
)
def test_an_average_counts_and_the_other_scores_are_factored(sheet, cells):
    columns = f"{SCORES};MP_NS;MP_EW;Percentage_NS;Percentage_EW"
    found = sheet(with_table(1, "1 2 420 - - - - -", "3 4 - 50 - - - -", f"5 6 {cells}", columns=columns))
    assert points(found) == [(3.5, 0.5), (0.5, 3.5), (2.4, 1.6)]
    assert (ranked(found)["5"], found["boards"][0]["top"], found["notes"]) == (60, 4, [])
    assert found["boards"][0]["results"][2]["adjusted"]


def test_stated_matchpoints_may_be_one_for_a_win_and_need_not_add_up(sheet):
    rows = "1 2 420 - 1.75 0.25", "3 4 - 50 0.25 1.75", "5 6 - - 1.2 1.2"
    found = sheet(with_table(1, *rows, columns=f"{SCORES};MP_NS;MP_EW"))
    assert (points(found)[2], found["notes"]) == ((2.4, 2.4), [])


@pytest.mark.parametrize(
    "cells, earned", [("^450 -", (4, 0)), ("PASS -", (2, 2)), ("-100 -450", (0, 0)), ("^50 ^50", (2, 2))]
)
def test_assigned_and_split_scores_are_compared(sheet, cells, earned):
    assert points(sheet(with_table(1, "1 2 420 -", "3 4 - 50", f"5 6 {cells}", columns=SCORES)))[2] == earned


def test_a_board_with_fewer_results_is_factored(sheet):
    rows = [f"{n} {n + 10} {100 * n} -" for n in range(1, 6)]
    found = sheet(with_table(1, *rows, columns=SCORES) + with_table(2, *rows[:4], columns=SCORES))
    assert [north_south for north_south, _ in points(found, 1)] == [0.25, 2.75, 5.25, 7.75]
    assert (ranked(found)["4"], ranked(found)["5"]) == (85.94, 100)


@pytest.mark.parametrize("cells", ["NP NP 0 0", "- - 0 0", "huh - - -"])
def test_a_table_with_no_score_is_left_out_and_named(sheet, cells):
    rows = "1 2 420 - - -", "3 4 - 50 - -", f"5 6 {cells}"
    found = sheet(with_table(1, *rows, columns=f"{SCORES};MP_NS;MP_EW"))
    assert (sorted(ranked(found)), reasons(found)) == (["1", "2", "3", "4"], [("no-score", "1")])


def test_other_stated_percentages_are_noted(sheet):
    text = with_table(1, "1 2 420 - 0", "3 4 - 50 100", columns=f"{SCORES};Percentage_NS")
    assert reasons(sheet(text)) == [("stated-otherwise", "1")]


@pytest.mark.parametrize("change, line", [({"Vulnerable": "All"}, 11), ({"Dealer": "E"}, 10)])
def test_another_dealer_or_vulnerability_fouls_a_board(cli, change, line):
    ran = cli("score", "-", stdin=board() + board(**change))
    assert f"<stdin>:{line}:" in ran.err and "warning[fouled-board]" in ran.err
    assert "IMP" not in ran.out


def test_each_half_of_a_fouled_board_is_factored_to_the_full_top(sheet):
    rows = "1 5 420 -", "2 6 170 -", "3 7 140 -", "4 8 - 50"
    text = with_table(1, *rows, columns=SCORES) + with_table(2, *rows[:2], columns=SCORES)
    found = sheet(text + with_table(2, *rows[2:], columns=SCORES).replace("None", "All"))
    assert points(found, 1) == points(found, 2) == [(5, 1), (1, 5)]


def test_pairs_may_be_named_by_tags(sheet):
    text = board(1, 10, PairNS=1, PairEW=2, North="Al", South="Bo") + board(1, 9, PairNS=3, PairEW=4)
    found = sheet(text)
    assert (ranked(found), found["ranking"][0]["names"]) == ({"1": 100, "2": 0, "3": 0, "4": 100}, "Al & Bo")


def test_pairs_may_be_named_by_columns_in_either_order(sheet):
    columns = "Names_NS;Names_EW;Score_NS"
    text = with_table(1, '"Al;Bo" Elm 420', "Fir Oak -50", columns=columns)
    text += with_table(2, 'Elm "Bo ;Al" 420', "Fir Oak -50", columns=columns)
    assert ranked(sheet(text)) == {"Al & Bo": 50, "Elm": 50, "Fir": 0, "Oak": 100}


def test_a_table_of_totals_names_the_pairs_of_each_direction(sheet):
    totals = '[TotalScoreTable "PairId;Direction;Names"]\n1 N-S "Al;Bo"\n1 E-W "Cy;Di"\n'
    names = {rank["pair"]: rank["names"] for rank in sheet(totals + SECTION_A)["ranking"]}
    assert names == {"1 NS": "Al & Bo", "1 EW": "Cy & Di", "2 NS": None, "2 EW": None}


def test_an_individual_ranks_players(sheet):
    columns = "PlayerId_North;PlayerId_South;PlayerId_East;PlayerId_West;Score_NS"
    text = with_table(1, "1 2 3 4 450", "5 6 7 8 420", columns=columns)
    text += with_table(2, "1 3 2 4 450", "5 7 6 8 420", columns=columns)
    assert ranked(sheet(text)) == {"1": 100, "2": 50, "3": 50, "4": 0, "5": 0, "6": 50, "7": 50, "8": 100}


def test_an_individual_may_name_its_players_in_tags(sheet):
    text = board(1, 10, Competition="Individuals", North="Al", South="Bo", East="Cy", West="Di")
    found = sheet(text + board(1, 9, Competition="Individuals", North="Ed"))
    assert ranked(found) == {"Al": 100, "Bo": 100, "Cy": 0, "Di": 0, "Ed": 0}
    assert reasons(found) == [("some-unnamed", "1")]


def test_a_result_that_is_given_again_counts_once(sheet):
    table = with_table(1, "1 2 420 -", "3 4 - 50", columns=SCORES)
    assert points(sheet(table + table + board(PairNS=1, PairEW=2))) == [(2, 0), (0, 2)]


def test_board_a_match_has_no_imps(cli, sheet):
    tags = {"Scoring": "BAM", "HomeTeam": "Ash", "VisitTeam": "Elm"}
    text = board(1, Room="Open", **tags) + board(1, Room="Closed", Contract="3NT", **tags)
    text += board(2, Room="Open", **tags) + board(2, Room="Closed", **tags)
    assert sheet(text)["matches"] == [{"teams": ["Ash", "Elm"], "imps": None, "boards_won": [0.5, 1.5]}]
    out = cli("score", "-", stdin=text).out
    assert out.endswith("Boards won: Ash 0.5, Elm 1.5\n") and "IMP" not in out


def test_a_match_says_which_boards_it_leaves_out(sheet):
    tags = {"HomeTeam": "Ash", "VisitTeam": "Elm"}
    text = board(1, 10, **tags) + board(1, 9, **tags) + board(2, **tags) + board(2, "?", **tags)
    found = sheet(text + board(3, **tags) + board(3, 9, HomeTeam="Fir", VisitTeam="Oak"))
    assert found["matches"] == [{"teams": ["Ash", "Elm"], "imps": [10, 0]}]
    assert reasons(found) == [("not-in-match", "2", "3")]


def test_results_that_name_nobody_say_so_in_every_form(cli):
    text = with_table(1, "420", "-50", columns="Score_NS")
    for flags in ([], ["--json"], ["--csv"]):
        ran = cli("score", "-", *flags, stdin=text)
        assert "No ranking: the results do not say who played." in ran.out + ran.err


def test_deals_after_a_broken_one_show_their_scores_and_why_there_is_no_total(cli):
    deal = "deal {}\nbids: NS 6, EW 6\ntricks: NS 7, EW {}\n"
    text = "game: spades\n" + deal.format(1, 7) + deal.format(2, 6)
    why = "No total: deal 1 has no score."
    out = cli("score", "-", stdin=text).out
    assert "61" in out and why in out
    last = json.loads(cli("score", "-", "--json", stdin=text).out)["deals"][1]
    assert (last["score"], last["total"], last["no_total"]) == ({"NS": 61, "EW": 60}, None, why)


@pytest.mark.parametrize("flags", [[], ["--json"], ["--csv"]])
def test_terminal_codes_reach_no_output(cli, flags):
    table = "board \\u001b[31mred\nplayer N: \\u009b0;x\\u0007\ncontract: 4S by S\nresult: 10\n"
    out = cli("score", "-", *flags, stdin="game: bridge\n" + table * 3).out
    assert "red" in out
    assert [code for code in ("\x1b", "\x9b", "\x07", "u001b", "u0007") if code in out] == []


def test_csv_lines_end_once_where_the_console_adds_a_return(cli, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\r\n")
    monkeypatch.setattr("sys.stdout", console)
    cli("score", "-", "--csv", stdin=board())
    console.flush()
    written = console.buffer.getvalue()
    assert written.count(b"\r") == written.count(b"\r\n") == 2


def test_a_score_table_of_victory_points_is_no_traveller(cli, sheet):
    text = with_table(1, "1 2 14 6", "3 4 10 10", columns="TeamId_Home;TeamId_Away;VP_Home;VP_Away")
    assert sheet(text)["boards"] == []
    assert cli("score", "-", stdin=text).out.startswith("Board 1: no result")


@pytest.mark.parametrize(("name", "as_wide"), [("山田太郎", "Yamamoto"), ("Zoe\u0331", "Zoe")])
def test_wide_letters_and_loose_accents_keep_the_columns_straight(cli, name, as_wide):
    def sheet_for(north):
        return cli("score", "-", stdin=f"player N: {north}\nteam NS: {north}\n{MATCH}").out

    assert sheet_for(name).count(name) > 3
    assert sheet_for(name).replace(name, as_wide) == sheet_for(as_wide)
