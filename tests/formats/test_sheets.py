"""Score pads and results, as spreadsheets save them."""

import json
from random import Random

import pytest
from typer.testing import CliRunner

import handrec
from handrec.cli.app import app
from handrec.model.problems import ERROR_IDS
from tests.support import HANDS, json_lines, judged, rules_broken

PAD = """\
deal,Zoë bid,Zoë tricks,Bo bid,Bo tricks,Cy bid,Cy tricks,Di bid,Di tricks
1,3,4,4,4,2,2,3,3
2,nil,0,5,4,4,6,4,3
"""
RESULTS = """\
board,NS,EW,contract,declarer,tricks
1,1,3,4S,S,10
1,2,4,3NT,S,8
"""
SAVED_AS = {
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
    "capitals": lambda text: text.upper().encode(),
    "spaces": lambda text: text.replace(",", " , ").encode(),
    "quoted": lambda text: "".join(f'"{row}"\n'.replace(",", '","') for row in text.splitlines()).encode(),
    "a title": lambda text: f"Friday,,,\n,,,\n{text}".encode(),
    "empty rows": lambda text: text.replace("\n", "\n,,,\n\n").encode(),
    "ruled rows": lambda text: text.replace("\n", "\n-,,---\n").encode(),
    "empty columns": lambda text: "".join(f",{row},,\n" for row in text.splitlines()).encode(),
    "a separator line": lambda text: f"sep=;\n{text.replace(',', ';')}".encode(),
    "the header again": lambda text: (text + text.splitlines()[0]).encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "unicode text": lambda text: text.replace(",", "\t").encode("utf-16"),
}


def checked(*arguments):
    return json_lines(CliRunner().invoke(app, ["validate", "--json", *map(str, arguments)]).stdout)


def saved(folder, data, name="sheet.csv"):
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder / name


def problems(text):
    return [problem for each in judged(text, "csv") for problem in getattr(each, "problems", [each])]


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_pad_saved_in_any_way_has_the_same_totals(tmp_path, way):
    deals = checked(saved(tmp_path, SAVED_AS[way](PAD)))
    assert [deal["total"] for deal in deals] == [{"NS": 51, "EW": 70}, {"NS": 193, "EW": -20}]
    assert not any(deal["problems"] for deal in deals)


@pytest.mark.parametrize("way", SAVED_AS)
def test_results_saved_in_any_way_have_the_same_scores(tmp_path, way):
    deals = checked(saved(tmp_path, SAVED_AS[way](RESULTS)))
    assert [deal["score"] for deal in deals] == [{"NS": 420, "EW": 0}, {"NS": 0, "EW": 50}]
    assert not any(deal["problems"] for deal in deals)


def test_four_names_sit_clockwise_from_north(tmp_path):
    text = handrec.dumps(handrec.read(saved(tmp_path, PAD)), to="json")
    assert json.loads(text)["players"] == {"N": "Zoë", "E": "Bo", "S": "Cy", "W": "Di"}


def test_a_name_may_stand_over_its_two_columns(tmp_path):
    [deal] = checked(saved(tmp_path, ",Us,,Them,\nhand,bid,books,bid,books\n1,6,7,6,6\n"))
    assert deal["score"] == {"NS": 61, "EW": 60}


def test_two_names_are_two_players_under_rules_for_two(tmp_path):
    pad = saved(tmp_path, "deal,Ada bid,Ada tricks,Bo bid,Bo tricks\n1,6,7,6,6\n")
    assert checked(pad, "--rules", "two")[0]["score"] == {"N": 61, "S": 60}


def test_a_wrong_total_names_its_row_and_column():
    [problem] = problems("deal,NS bid,NS tricks,NS total,EW bid,EW tricks\n1,6,7,60,6,6\n")
    assert (problem.rule, problem.line, problem.column) == ("score", 2, 7)
    assert problem.path == "row 2, column `NS total`"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PAD.replace("Bo tricks", "Bob tricks"), "spelt in two ways"),
        (PAD.replace("Cy bid", "Bo bid"), "Two columns are headed"),
        (PAD.replace("Cy", "S"), "name seats and others players"),
        (PAD.replace("2,3,3", "2,3,3,7"), "no heading"),
        (PAD.replace("nil", '"nil'), "quotation mark"),
        (PAD.replace("nil", "3.5"), "3.5"),
        (RESULTS.replace("4S", "4S by N"), "another declarer"),
        ("when,where\n1,2\n", "No row here is a header"),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused_with_the_cause(text, cause):
    assert any(cause in str(each.message) and each.severity == "error" for each in problems(text))


def test_a_column_that_is_left_out_is_named():
    [problem] = problems("deal,NS bid,NS tricks,EW bid,EW tricks,snacks\n1,6,7,6,6,nuts\n")
    assert (problem.severity, "snacks" in str(problem.message)) == ("warning", True)


def test_results_take_the_cards_and_vulnerability_of_the_boards_beside_them(tmp_path):
    boards = saved(tmp_path, f"game: bridge\nboard 1\nvul: NS\n{HANDS}", "boards.hand")
    first, second, missing, _ = checked(saved(tmp_path, RESULTS + "9,1,3,2H,S,8\n"), boards)
    assert (first["score"]["NS"], second["score"]["EW"]) == (620, 100)
    assert first["hands"]["N"] == "A752.K843.62.QT4"
    assert [each["rule"] for each in missing["problems"]] == ["unchecked"]


def test_a_folder_is_not_searched_for_sheets(tmp_path):
    saved(tmp_path, PAD)
    saved(tmp_path, f"game: bridge\n{HANDS}", "board.hand")
    assert [deal["game"] for deal in checked(tmp_path)] == ["bridge"]


def test_a_sheet_past_the_limit_is_refused():
    assert rules_broken(PAD + "\n" * (9 << 20), "csv") == ["limit"]


@pytest.mark.parametrize("sheet", [PAD, RESULTS], ids=["pad", "results"])
def test_no_damage_to_a_sheet_raises(sheet):
    random, splinters = Random(1), [*',;\t"\n-=x0\0é', "nil", " bid", "total", "99999999999", "blind ", ""]
    for _ in range(300):
        text = sheet
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(text))
            text = text[:at] + random.choice(splinters) + text[at + random.randint(0, 3) :]
        assert set(rules_broken(text, "csv")) <= set(ERROR_IDS) - {"internal"}, text


def test_the_score_sheet_of_a_pad_goes_by_its_names(tmp_path):
    printed = CliRunner().invoke(app, ["score", str(saved(tmp_path, PAD))]).stdout
    assert printed.startswith("N–S: Zoë & Cy · E–W: Bo & Di\n")
    assert "Total: Zoë & Cy 193 (3 bags), Bo & Di −20 (0 bags)" in printed
