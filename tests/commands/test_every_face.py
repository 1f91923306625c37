"""Every command and every face shows every problem, and none scores a deal that could not be read."""

import json
import logging
import warnings
from pathlib import Path

import pytest

import handrec
from handrec.batch.judging import judge
from handrec.commands.scoring import Scoring
from handrec.files.defaults import NO_DEFAULTS
from handrec.files.inputs import from_text
from handrec.formats.chunks import Chunk, Entry, ready
from handrec.model.problems import Problem
from handrec.model.words import Message
from handrec.studio.entry import answer
from tests.formats.pbn_boards import game
from tests.support import HANDS, json_lines, needs_solver, outcome

STRAYS = ["weather", "tea", "biscuits", "hall", "lighting", "parking", "raffle"]
SHEET = f"board,NS,EW,contract,declarer,tricks,{','.join(STRAYS)}\n1,1,3,4S,S,8{',good' * len(STRAYS)}\n"
BOARD = f"game: bridge\ndealer: S\nvul: none\n{HANDS}"

# Each record, and a word from each of its warnings.
WARNED = {
    "of the file": (SHEET, STRAYS),
    "of a deal's text": (game().replace("[Contract ", '[Dealer "W"]\n[Contract '), ["given twice"]),
    "of the replay": (f"{BOARD}auction: 4S\nplay: HQ\n", ["passes"]),
}
COMMANDS = [
    *("validate", "validate --json", "score", "score --json", "score --csv", "score -o out.html"),
    *("find", "find --contract 7NT", "render", "render --to html", "analyse", "analyse --json"),
    *("play", "convert --to json", "snapshot", "snapshot --style story"),
]
ONLY_READ = ("convert --to json", "api dumps", "studio open", "studio save json", "studio record-as-text")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def studio(op, text, to=None):
    return json.loads(answer(json.dumps({"op": op, "text": text, "to": to})))


def by_api(name, text):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        found = getattr(handrec, name)(handrec.parse(text))
    assert all(each.filename == __file__ for each in caught)
    if name == "validate":
        return [str(problem) for result in found for problem in result.problems]
    return [str(each.message) for each in caught]


@pytest.fixture
def shown_by(cli, caplog):
    """All that a face says of a record, apart from the record or the page that it makes."""

    def shown(face, text):
        kind, *words = face.split()
        if kind == "api":
            return str(by_api(words[0], text))
        if kind == "studio":
            reply = studio(words[0], text, *words[1:])
            return str([reply.get("notes"), reply.get("problems")])
        if kind == "markdown":
            markdown = pytest.importorskip("markdown")
            with caplog.at_level(logging.INFO):
                markdown.markdown(f"```handrec\n{text}\n```\n", extensions=["handrec"])
            return caplog.text
        if kind == "analyse":
            needs_solver()
        Path("record.txt").write_text(text, "utf-8")
        ran = cli(kind, "record.txt", *words)
        if "--json" in words:
            assert json.loads(ran.out) if kind == "score" else json_lines(ran.out)
        elif kind != "validate":
            assert "warning[" not in ran.out
        return ran.out if kind == "validate" else ran.err

    return shown


FACES = [
    *(*COMMANDS, "markdown", "api validate", "api render", "api dumps"),
    *("studio open", "studio record-check", "studio record-as-text", "studio save story", "studio save json"),
]


def can_meet(face, kind):
    """A block holds only the text format, and a conversion replays nothing."""
    text = WARNED[kind][0]
    return text.startswith("game:") if face == "markdown" else not (face in ONLY_READ and "replay" in kind)


@pytest.mark.parametrize(
    ("face", "kind"),
    [(face, kind) for face in FACES for kind in WARNED if can_meet(face, kind)],
)
def test_every_face_shows_every_warning_once(shown_by, face, kind):
    text, words = WARNED[kind]
    messages = [
        problem.message for each in handrec.validate(handrec.parse(text)) for problem in each.problems
    ]
    assert len(messages) == len(words)
    shown = shown_by(face, text)
    for word, message in zip(words, messages, strict=True):
        assert (word in message, shown.count(message)) == (True, 1)


@pytest.mark.parametrize("command", COMMANDS)
def test_an_error_hides_no_warning(shown_by, command):
    shown = shown_by(command, f"{SHEET}1,2,4,4Z,S,8\n")
    assert ("`4Z`" in shown, STRAYS[-1] in shown) == (True, True)


def test_the_error_from_reading_has_the_warnings_too():
    with pytest.raises(handrec.HandrecError) as caught:
        handrec.parse(f"{SHEET}1,2,4,4Z,S,8\n")
    assert [each.severity for each in caught.value.problems] == ["error"] + ["warning"] * len(STRAYS)


@pytest.mark.parametrize("to", ["markdown", "html"])
def test_a_page_calls_a_warning_a_warning(cli, to):
    ran = cli("render", "-", "--to", to, stdin=SHEET)
    assert (ran.status, "Error:" in ran.out, ran.out.count("Warning:")) == (0, False, len(STRAYS))


BLANK_PAD = "deal,Us bid,Us tricks,Them bid,Them tricks,weather\n1,,,,\n2,,,,\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_a_blank_pad_is_an_error(cli, command):
    if "analyse" in command:
        needs_solver()
    Path("pad.csv").write_text(BLANK_PAD)
    assert cli(*command.split(), "pad.csv").status == 1


@pytest.mark.parametrize("request_", ["save json", "save story", "record-as-text"])
def test_the_studio_refuses_a_blank_pad(request_):
    op, *to = request_.split()
    assert "error" in studio(op, BLANK_PAD, *to)


def test_the_studio_opens_a_blank_pad_as_it_is():
    assert studio("open", BLANK_PAD)["text"] == BLANK_PAD
    assert "error" in [each["severity"] for each in studio("record-check", BLANK_PAD)["problems"]]


def test_an_outcome_keeps_the_readers_problems_apart():
    found = outcome("game: bridge\nboard 3 dealer: N\nscore: NS 420\n")
    assert [each.rule for each in found.reader_problems] == ["quirk"]
    assert [each.rule for each in found.replay_problems] == ["unchecked"]


TABLES = '[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result"]\n1 2 4S S 10\n3 4 4S S 9\n'


class Misread:
    """A file whose deals are whole, though the reader has an error for each."""

    name = "misread"

    def __init__(self, text, problems):
        self.text, self.problems = text, problems

    def chunks(self, game=None):
        entries = (entry for chunk in from_text(self.text).chunks() for entry in Chunk.parse(chunk))
        return [ready(Entry(entry.deal, self.problems)) for entry in entries]


@pytest.mark.parametrize(
    "text",
    [
        f'[Board "1"]\n{TABLES}',
        "".join(f'[Board "1"]\n[PairNS "{n}"]\n[PairEW "1{n}"]\n[ScorePercentage "NS 60"]\n\n' for n in "12"),
        "board,NS,EW,contract,declarer,tricks\n1,1,2,4S,S,10\n1,3,4,4S,S,9\n",
    ],
)
@pytest.mark.parametrize("severity", ["error", "warning"])
def test_a_deal_with_a_readers_error_has_no_score_and_no_rank(text, severity):
    source = Misread(text, (Problem("syntax", Message("errors/reading.empty"), severity=severity),))
    scoring = Scoring([source], NO_DEFAULTS, in_text=False)
    list(scoring.deals())
    assert bool(scoring.sheet.session.rankings) == (severity == "warning")
    if severity == "error":
        assert not any(each.score or each.rows for each in judge(source.chunks(), NO_DEFAULTS))


@pytest.mark.parametrize(
    ("above", "scored"),
    [
        ("option: nil=50", False),
        ("start: NS x", False),
        ("player Q: Ann\noption: nil=50", False),
        ("match\nstart: NS x", False),
        ("player Q: Ann\n# at home\nsite: Home", True),
    ],
)
def test_no_deal_is_scored_below_rules_that_cannot_be_read(above, scored):
    Path("pad.hand").write_text(f"game: spades\n{above}\ndeal 1\nbids: NS 6, EW 6\ntricks: NS 6, EW 7\n")
    fault, deal = handrec.validate("pad.hand")
    assert (fault.valid, deal.valid, bool(deal.score)) == (False, scored, scored)


@pytest.mark.parametrize("command", ["analyse", "analyse --json", "render --analyse --style sheet"])
def test_no_par_is_given_where_the_vulnerability_cannot_be_read(cli, command):
    needs_solver()
    assert "420" in cli(*command.split(), "-", stdin=BOARD).out
    assert "420" not in cli(*command.split(), "-", stdin=BOARD.replace("none", "purple")).out
