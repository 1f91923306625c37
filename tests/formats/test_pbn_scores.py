"""What bears on a score in PBN is read rightly, or named."""

import pytest

import handrec
from tests.support import judged

TABLE = '[Board "1"]\n[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result;Score_NS"]\n'
GOOD = "2 5 4S S 9 -50\n"
MADE = '[Contract "4S"]\n[Declarer "S"]\n[Result "10"]\n'
DEAL = '[Deal "N:A752.K843.62.QT4 6.972.JT873.A962 KQJ84.A6.KQ5.J73 T93.QJT5.A94.K85"]\n'


def rows(text):
    [found] = judged(text, "pbn")
    return found.rows, list(found.problems)


@pytest.mark.parametrize(
    ("row", "named"),
    [
        ("1 4 4Z S 10 -", "4Z"),
        ("1 4 8S S 10 420", "8S"),
        ("1 4 4S Q 10 -", "Q"),
        ("1 4 4SN S 10 -", "declarer"),
        ("1 4 4S S 14 -", "14"),
        ("1 4 4S S - -", "no result"),
        ("1 4 4S S 10 42O", "42O"),
        ("1 4 4S 10 420", "fills 5"),
        ("1 4 4S X S 10 590", "fills 7"),
        ("1 4 4S S 10 450", "450"),
    ],
)
def test_a_row_is_named_at_its_line_and_spoils_no_other(row, named):
    found, [problem] = rows(f"{TABLE}{GOOD}{{ {row} }}\n{row}\n{GOOD}")
    assert (problem.line, problem.severity, named in problem.message) == (5, "warning", True)
    assert found[0] == found[2]


@pytest.mark.parametrize(
    ("row", "score"),
    [
        ("1 4 PO - - -", 0),
        ("1 4 P.O. - - PO", 0),
        ('1 4 4S S "EW 3" -', 420),
        ("1 4 4S ^S ^10 -", 420),
        ("1 4 4SN - = -", 420),
        ("1 4 4S\nS 10 420", 420),
        ("1 4 A+/A- - - -", None),
        ("1 4 NP - - -", None),
        ("1 4 ? ? ? ?", None),
    ],
)
def test_a_row_that_is_read(row, score):
    found, problems = rows(f"{TABLE}{GOOD}{row}\n{GOOD}{GOOD}")
    assert (found[1].score and found[1].score[0], problems) == (score, [])


def test_a_misspelt_vulnerability_counts():
    [found] = judged(f'[Vul "NS"]\n{MADE}', "pbn")
    assert (found.score[0], [problem.rule for problem in found.problems]) == (620, ["quirk"])


@pytest.mark.parametrize(
    "text",
    [
        f'[Event "x"]\nVulnerable "NS"]\n{MADE}',
        f'[Vulnerable "NS"]\n\n{DEAL}{MADE}',
        f'{DEAL}{MADE}\n[Vulnerable "NS"]\n',
        MADE.replace("4S", "4SE"),
        '[Result "10"]\n[Auction "N"]\n- 1H - 4S AP\n',
    ],
)
def test_a_slip_that_would_change_the_score(text):
    found = judged(text, "pbn")
    assert [each.score for each in found] == [None] * len(found)
    assert [problem.rule for each in found for problem in each.problems if problem.severity == "error"] == [
        "syntax"
    ]


@pytest.mark.parametrize(
    ("ending", "written"), [("claim: 12", "^13"), ("result: 13", "^13"), ("claim: 10", "^12")]
)
def test_a_result_after_a_revoke_is_marked(ending, written):
    hands = "N: T987.KQJ.KQJ.KQJ\nE: 32.6543.6543.543\nS: AKQJ65.A2.A2.AT2\n"
    play = "play:\n1. W: HT HJ S2 H2\n2. E: S3 SA S4 S7\nrevoke: trick 1 by E\n"
    record = handrec.parse(f"game: bridge\ndealer: S\nvul: none\n{hands}auction: 6S AP\n{play}{ending}\n")
    text = handrec.dumps(record, to="pbn")
    assert f'[Result "{written}"]' in text
    assert handrec.validate(handrec.parse(text))[0].score == handrec.validate(record)[0].score
