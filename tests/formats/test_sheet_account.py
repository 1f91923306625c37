"""Every cell of a sheet is read, kept, or named in a problem."""

from random import Random

import pytest

from handrec.formats import sheets

UNKNOWN = ["weather", "extra", "Us bonus", "zone", ""]
KEPT = ["notes", "date", "table", "section", "scorer"]
CELLS = ["3", "17", "-50", "X", "both", "rain", "Us", "yes", "2024-05-01"]


def pad_row(random, number):
    tricks = random.randint(3, 10)
    row = {"deal": number, "Us bid": random.randint(1, 7), "Us tricks": tricks, "Them bid": 4}
    return row | {
        "Them tricks": 13 - tricks,
        "Us score": 50,
        "Us total": 90,
        "Them penalty": 20,
        "dealer": "N",
    }


def result_row(random, number):
    row = {"board": number, "NS": 1, "EW": 2, "contract": random.choice(["4S", "3NT"]), "declarer": "S"}
    return row | {
        "tricks": random.randint(7, 12),
        "dbl": "X",
        "vul": "NS",
        "lead": "HQ",
        "NS score": 420,
        "round": 1,
    }


def sheet(random, make_row):
    """The first five columns always, any of the rest, and rows that are not deals among those that are."""
    known = list(make_row(random, 1))
    titles = known[:5] + random.sample(known[5:] + UNKNOWN + KEPT, random.randint(0, 6))
    random.shuffle(titles)
    rows = [titles]
    for number in range(1, random.randint(2, 5)):
        cells = make_row(random, number)
        rows.append([str(cells.get(title, random.choice([*CELLS, ""]))) for title in titles])
        if random.random() < 0.4:
            rows.append([random.choice([*CELLS, "Total", "Penalty", *[""] * 30]) for _ in titles])
    return rows


def read(rows):
    text = "".join(",".join(row) + "\n" for row in rows)
    entries = [entry for chunk in sheets.split([text]) for entry in chunk.parse()]
    return [each.deal for each in entries], [problem for each in entries for problem in each.problems]


def is_named(problems, line, title):
    return any(each.line == line or (each.line == 1 and f"`{title}`" in each.message) for each in problems)


@pytest.mark.parametrize("make_row", [pad_row, result_row])
def test_no_cell_changes_unseen(make_row):
    """Change any one cell. Either the deals change, or a problem names its row or its column."""
    random = Random(1)
    for _ in range(40):
        rows = sheet(random, make_row)
        deals, _ = read(rows)
        for line, row in enumerate(rows[1:], 2):
            for at, cell in enumerate(row):
                row[at] = random.choice([each for each in ("8", "9", "zebra", "E") if each != cell])
                changed, problems = read(rows)
                is_waiting = [each for each in row if each] == [row[at]] and rows[0][at] in (
                    "deal",
                    "board",
                    "section",
                    "date",
                )
                assert is_waiting or changed != deals or is_named(problems, line, rows[0][at]), (
                    rows,
                    line,
                    at,
                )
                row[at] = cell


@pytest.mark.parametrize("make_row", [pad_row, result_row])
def test_a_figure_in_an_unknown_column_is_never_only_a_warning(make_row):
    random = Random(2)
    for _ in range(60):
        cells = make_row(random, 1) | {
            random.choice(UNKNOWN): random.choice(["3", "-50", "X", "both", "yes", "*"])
        }
        titles = random.sample(list(cells), len(cells))
        _, problems = read([titles, [str(cells[title]) for title in titles]])
        assert [each.severity for each in problems if each.line == 2] == ["error"], cells
