"""Pads and travellers as people lay them out: each is read rightly, or refused with the cause."""

import json

import pytest

import handrec
from handrec.engine.outcome import Outcome
from tests.support import HANDS, judged

SIDES = "deal,Us bid,Us tricks,Them bid,Them tricks"
ONE, TWO = "1,5,6,7,7\n", "2,6,6,6,7\n"
PAD = f"{SIDES}\n{ONE}{TWO}"
SCORED = "deal,Us bid,Us tricks,Us score,Them bid,Them tricks,Them score\n1,5,6,51,7,7,70\n2,6,6,60,6,7,61\n"
FOUR = "deal,Ada bid,Ada tricks,Cy bid,Cy tricks,Bo bid,Bo tricks,Di bid,Di tricks\n1,3,4,2,2,4,4,3,3\n"
TABLE = "board,NS,EW,contract,declarer"
FIRST, BOTH = (51, 70), (111, 131)


def outcomes(text):
    return [each for each in judged(text, "csv") if isinstance(each, Outcome)]


def errors(text):
    found = [problem for each in judged(text, "csv") for problem in getattr(each, "problems", [each])]
    return [problem.message for problem in found if problem.severity == "error"]


def traveller(columns, *results, contract="4S"):
    rows = (f"1,{at},{at + 10},{contract},N,{result}\n" for at, result in enumerate(results, 1))
    return f"{TABLE},{columns}\n{''.join(rows)}"


TOTALS = {
    "sums with no label": (SCORED + ",,,111,,,131\n", [FIRST, BOTH]),
    "every column summed": (PAD + ",11,12,13,14\n", [FIRST, BOTH]),
    "a subtotal": (f"{SIDES}\n{ONE}Subtotal,5,6,7,7\n{TWO}Grand total,11,12,13,14\n", [FIRST, BOTH]),
    "formulas copied down": (SCORED + "3,,,0,,,0\n4,,,,,,\n", [FIRST, BOTH]),
    "columns of sums": (f"{SIDES},Total bid,Total tricks\n1,5,6,7,7,12,13\n", [FIRST]),
    "a second page": (f"{SIDES}\n{ONE}{SIDES}\n{TWO}", [FIRST, BOTH]),
    "a second header": (PAD + PAD, [FIRST, BOTH] * 2),
    "numbers that start again": (PAD + ONE, [FIRST, BOTH, FIRST]),
    "a caption": (f"{SIDES}\n{ONE}Game 2\n{TWO}", [FIRST, (60, 61)]),
    "other players": (PAD + "Rematch\n" + PAD.replace("Us", "Reds"), [FIRST, BOTH] * 2),
    "a column of games": (f"game,{SIDES}\n1,{ONE},{TWO}2,{ONE}", [FIRST, BOTH, FIRST]),
    "a remark": (PAD + "Good game everyone\n", [FIRST, BOTH]),
    "a deal that is called final": (f"{SIDES},mood\n1,5,6,7,7,final push\n", [FIRST]),
    "a column of penalties": (f"{SIDES},Them penalty\n1,5,6,7,7,50\n", [(51, 20)]),
    "a penalty that names its side": (f"{SIDES},penalty\n1,5,6,7,7,Them -50\n", [(51, 20)]),
    "a row for a penalty": (SCORED + "Penalty,,,50,,,\n,,,61,,,131\n", [FIRST, (61, 131)]),
    "a score brought forward": (SCORED.replace("\n1,", "\nStart,,,100,,,200\n1,"), [(151, 270), (211, 331)]),
    "partners in a heading": (FOUR.replace("\n", ",Ada & Cy score,Bo/Di score\n", 1), [FIRST]),
    "partners in the title": ("Ada & Cy v Bo & Di\n" + FOUR, [FIRST]),
    "a title that only lists them": ("Ada, Cy, Bo and Di\n" + FOUR, [(71, 50)]),
    "a row for each team": ("Us:,Ada,Cy\nThem:,Bo,Di\n" + FOUR, [FIRST]),
    "one pair of partners": ("Partners: Ada & Cy\n" + FOUR, [FIRST]),
    "totals alone": (SCORED.splitlines()[0] + "\n1,5,6,,7,7,\n2,6,6,,6,7,\n,,,111,,,131\n", [FIRST, BOTH]),
    "teams above the names": (",Us,,,,Them\n" + FOUR, [FIRST]),
    "seats above the names": (",North,,South,,East,,West\n" + FOUR, [FIRST]),
    "seats in brackets": (
        FOUR.replace("Ada", "Ada (Us)")
        .replace("Cy", "Cy (Us)")
        .replace("Bo", "Bo (Them)")
        .replace("Di", "Di (Them)"),
        [FIRST],
    ),
    "players beside their side": (
        "deal,Ada bid,Cy bid,Us bid,Us tricks,Bo bid,Di bid,Them bid,Them tricks\n1,3,2,5,6,4,3,7,7\n",
        [FIRST],
    ),
    "a name given once": ("Hand,We bid,Made,Score,They bid,Made,Score\n1,5,6,51,7,7,70\n", [FIRST]),
    "figures above the names": (",Bid,,Tricks,\nHand,Us,Them,Us,Them\n1,5,7,6,7\n", [FIRST]),
}


@pytest.mark.parametrize("layout", TOTALS)
def test_a_pad_has_the_right_totals(layout):
    text, totals = TOTALS[layout]
    assert ([each.after.total for each in outcomes(text)], errors(text)) == (totals, [])


ACBL = "NS Pair,Contract,By,Made,Down,NS,EW,EW Pair\n"
SCORES = {
    "doubles": (traveller("dbl,tricks", "X,8", ",8", "xx,8", "no,8"), [-300, -100, -600, -100]),
    "made and down": (traveller("made,down", "4,", ",1", "5,-"), [420, -50, 450]),
    "made, in tricks": (traveller("made,down", "10,0", "0,2", "9,1"), [420, -100, -50]),
    "over and under": (traveller("overtricks,undertricks", "0,0", "0,2", "1,"), [420, -100, 450]),
    "a plus that was lost": (traveller("result", 0, -1, 1), [420, -50, 450]),
    "beside an equals sign": (traveller("tricks", "=", 1), [420, 450]),
    "counted from the book": (traveller("result", 4, -1, 5), [420, -50, 450]),
    "explained by another column": (traveller("result,tricks", "0,10", "1,11"), [420, 450]),
    "a mixture": (traveller("tricks", 10, -1, 8), [420, -50, -100]),
    "each side's tricks": (traveller("NS tricks,EW tricks", "10,3"), [420]),
    "a penalty": (traveller("tricks,NS penalty", "10,50"), [370]),
    "vulnerability on one row": (traveller("tricks,vul", "10,", "11,Both vul", '10,""""'), [620, 650, 620]),
    "passed out": (f"{TABLE},tricks,score\n1,1,2,PO,-,0,PO\n", [0]),
    "subtotals": (traveller("tricks,score", "10,420", "9,-50") + ",,,,,,370\nTotal,,,,,19,370\n", [420, -50]),
    "a round beside the board": (f"round,{TABLE},tricks\n1,2,1,2,4S,N,10\n", [620]),
    "all in one cell": (
        "Bd,N/S,E/W,Contract\nBoard 2,1,2,4S N +1\n,3,4,4SX by N-2\n,5,6,N 3NT=\n",
        [650, -500, 600],
    ),
    "level and suit": ("board,NS,EW,level,suit,doubled?,by,+/-,MP NS\n1,1,2,4,spades,yes,N,0,2\n", [590]),
    "a traveller for each board": (
        f"Board 1,,Vul: Both\n{ACBL}1,4S,N,4,,620,,3\n2,4SX,N,,1,,200,4\nBoard 3\n{ACBL}1,3NT,N,3,,400,,4\n",
        [620, -200, 400],
    ),
    "a header of two rows": (
        "Board,Pair,,Contract,By,Tricks,Score,\n,NS,EW,,,,NS,EW\n1,1,2,4S,N,10,420,\n",
        [420],
    ),
}


@pytest.mark.parametrize("layout", SCORES)
def test_results_have_the_right_scores(layout):
    text, scores = SCORES[layout]
    assert ([each.score[0] - each.score[1] for each in outcomes(text)], errors(text)) == (scores, [])


@pytest.mark.parametrize(
    "text", [text for text, _ in (*TOTALS.values(), *SCORES.values())], ids=[*TOTALS, *SCORES]
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_what_was_read_survives_as_text(text):
    record = handrec.parse(text, format="csv")
    assert handrec.parse(handrec.dumps(record, to="text")) == record


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SCORED + ",,,-50,,,\n", "a sum, a penalty or a deal"),
        (SCORED + "3,,,111,,,131\n", "a sum, a penalty or a deal"),
        (SCORED + "3,,,-50,,,\n", "a sum, a penalty or a deal"),
        (traveller("tricks,notes", "8,doubled"), "whether it was doubled"),
        (traveller("tricks,NS vul", "10,yes", "10,"), "could not be read"),
        (traveller("tricks,notes", "8,It was doubled by West."), "whether it was doubled"),
        *(
            (f"{TABLE},tricks\n{each},1,2,4S,N,10\n", "no board number")
            for each in ("2a", "?", "N/A", "#REF!")
        ),
        ("round,NS,EW,contract,by,tricks\n1,1,2,4S,N,10\n2,3,4,4S,N,10\n", "no board number"),
        (PAD + "Us reneged\n", "may bear on a score"),
        (f"{SIDES},notes\n{ONE}Penalty,,,,,Us\n", "may bear on a score"),
        (PAD + TWO, "may be a repeat"),
        (f"{SIDES}\n{TWO}{ONE}", "out of order"),
        (f"{SIDES[5:]}\n{ONE[2:]}" * 2, "starts another game"),
        (f"{SIDES},Us nil\n1,5,6,7,7,yes\n", "under `Us nil`"),
        (f"{SIDES},swept\n1,5,6,7,7,Them\n", "under `swept`"),
        (f"{SIDES},penalty\n1,5,6,7,7,-50\n", "does not give a side"),
        (f"{SIDES},Us penalty\n1,4,9,4,4\n2,4,9,4,4,100\n", "ten bags"),
        (traveller("result", 0, 1), "does not show which"),
        (traveller("result", -1, 2, contract="2S"), "two overtricks, or eight tricks"),
        (traveller("made,down", "4,1"), "a different result"),
        (traveller("made,down", ",0"), "how many tricks"),
        (traveller("tricks,kontra", "8,ja"), "under `kontra`"),
        (traveller("tricks,extra", "8,2"), "under `extra`"),
        (traveller("tricks,zone", "10,both", "10,"), "could not be read"),
        (traveller("tricks,vul", "10,both", "10,-"), "more than one vulnerability"),
        (traveller("dbl,tricks", "no,8", contract="4SX"), "whether it was doubled"),
        (traveller("tricks,NS penalty", "10,1"), "points, tricks or matchpoints"),
        ("Board 1 (we were vulnerable)\n" + traveller("tricks", 10), "could not be read"),
        ("NS,EW,contract,by,tricks\n1,2,4S,N,10\n", "no board number"),
    ],
)
def test_a_deal_in_doubt_has_an_error_and_no_score(text, cause):
    last = outcomes(text)[-1]
    assert last.score is None
    assert any(cause in each.message and each.severity == "error" for each in last.problems)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{SIDES},date\n1,,,,,2024-05-01\n2,,,,\n", "no deal is filled in"),
        (ONE + f"{SIDES}\n{TWO}", "above the header"),
        ("Us 120 Them 90\n" + PAD, "may bear on a score"),
        (
            "Ada & Bo v Cy & Di\n" + FOUR.replace("\n", ",Ada & Cy score,Bo & Di score\n", 1),
            "who are partners",
        ),
        (traveller("tricks,score", "10,420") + ",,,,,,77\n", "not the sum"),
    ],
)
def test_a_sheet_in_doubt_has_an_error(text, cause):
    assert any(cause in each for each in errors(text))


def test_a_row_for_a_penalty_keeps_its_note_and_names_what_it_cannot_keep():
    [deal] = outcomes(f"{SIDES},Us penalty,notes,date\n{ONE},,,,,50,Card shown,Friday\n")
    assert (deal.score, [mark.text for mark in deal.deal.marks]) == ((1, 70), ["Card shown"])
    assert ["Friday" in each.message for each in deal.problems] == [True]


def test_the_turn_to_deal_seats_partners_who_stand_side_by_side():
    header, row = FOUR.splitlines()
    text = f"Ada & Cy v Bo & Di\n{header},dealer\n{row},Ada\n2{row[1:]},Di\n"
    assert (outcomes(text)[0].deal.head.players, errors(text)) == (("Ada", "Di", "Cy", "Bo"), [])


@pytest.mark.parametrize(
    ("column", "cell", "said"), [("vul", "EW", "East–West vulnerable"), ("dealer", "W", "West the dealer")]
)
def test_a_result_that_contradicts_its_board_is_an_error_and_is_not_ranked(cli, tmp_path, column, cell, said):
    (tmp_path / "boards.hand").write_text(f"game: bridge\nboard 1\ndealer: N\nvul: NS\n{HANDS}", "utf-8")
    (tmp_path / "sheet.csv").write_text(traveller(f"tricks,{column}", f"10,{cell}", "9,"), "utf-8")
    files = [str(tmp_path / name) for name in ("sheet.csv", "boards.hand")]
    checked, scored = cli("validate", *files), cli("score", "--json", *files)
    assert (checked.status, scored.status, said in checked.out + checked.err) == (1, 1, True)
    assert not json.loads(scored.out)["ranking"]
