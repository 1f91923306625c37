"""An Excel workbook gives what its CSV would."""

import io
import zipfile
from datetime import datetime
from importlib.util import find_spec

import pytest

import handrec
from tests.support import HANDS, needs

HEADER = ["board", "NS", "EW", "contract", "declarer", "tricks"]
ROWS = [HEADER, [1, 1, 2, "4S", "S", 10.0], [1, 3, 4, "3NT", "N", 8]]
CSV = "board,NS,EW,contract,declarer,tricks\n1,1,2,4S,S,10\n1,3,4,3NT,N,8\n"


@pytest.fixture
def book(tmp_path):
    needs(find_spec("openpyxl"), "openpyxl")
    from openpyxl import Workbook

    def save(merge=None, **sheets):
        made = Workbook()
        made.remove(made.active)
        for name, rows in sheets.items():
            sheet = made.create_sheet(name)
            for row in rows:
                sheet.append(row)
            if merge:
                sheet.merge_cells(merge)
        made.save(tmp_path / "club.xlsx")
        return tmp_path / "club.xlsx"

    return save


def repacked(path, change):
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as old, zipfile.ZipFile(path, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return path


def problems(path):
    return [problem for each in handrec.validate(path) for problem in each.problems]


def test_it_equals_its_csv(book):
    assert handrec.read(book(Monday=ROWS)) == handrec.parse(CSV)
    assert handrec.parse(book(Monday=ROWS).read_bytes()) == handrec.parse(CSV)


def test_a_merged_board_number_is_that_of_each_row(book):
    assert handrec.read(book("A2:A3", Monday=ROWS)) == handrec.parse(CSV)


def test_it_takes_the_cards_from_a_file_beside_it(book, tmp_path, cli):
    (tmp_path / "a.hand").write_text(f"game: bridge\nboard 1\n{HANDS}", "utf-8")
    assert cli("boards", book(Monday=ROWS), tmp_path / "a.hand").out.count("KQJ84") == 2


def test_a_date_for_a_count_names_its_cell(book):
    [problem] = problems(book(Monday=[*ROWS, [], [2, 1, 2, "4S", "S", datetime(2024, 3, 1)]]))
    assert problem.path == "sheet `Monday`, row 5, column `tricks`"
    assert "2024-03-01" in problem.message


def test_a_formula_gives_its_saved_value_or_an_error(book):
    path = book(Monday=[*ROWS[:2], [1, 3, 4, "3NT", "N", "=4+4"]])
    assert "F3 has no saved value" in problems(path)[0].message
    repacked(path, lambda xml: xml.replace(b"</f>", b"</f><v>8</v>"))
    assert handrec.read(path) == handrec.parse(CSV)


def test_a_failed_formula_is_named(book, cli):
    assert "B4 failed" in cli("validate", book(Monday=[*ROWS, [1, "#REF!", 6, "4S", "S", 9]])).out


def test_every_worksheet_is_read_or_named(book, cli):
    path = book(Notes=[["Tea at four"]], One=ROWS, Two=ROWS)
    assert [deal.details().event for deal in handrec.read(path).deals] == ["One", "One", "Two", "Two"]
    assert "`Notes` is not read" in cli("validate", path).out


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: xml + b" " * (33 << 20),
        lambda xml: xml.replace(b"</row>", b"<c/>" * 400_000 + b"</row>"),
        lambda xml: xml.replace(b"</sheetData>", b'<row><c r="XFD9"/></row>' * 300 + b"</sheetData>"),
    ],
    ids=["bytes", "elements", "cells"],
)
def test_past_a_limit_it_is_refused(book, change, monkeypatch):
    monkeypatch.setattr("handrec.formats.workbook.MOST_CELLS", 50_000)
    assert [each.rule for each in problems(repacked(book(Monday=ROWS), change))] == ["limit"]


def test_a_cut_workbook_and_a_missing_extra_are_named(book, cli, monkeypatch):
    path = book(Monday=ROWS)
    path.write_bytes(path.read_bytes()[:-99])
    assert "cut short" in problems(path)[0].message
    monkeypatch.setattr("handrec.formats.workbook.find_spec", lambda name: None)
    ran = cli("validate", path)
    assert (ran.status, "handrec[sheets]" in ran.err) == (2, True)
