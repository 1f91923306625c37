"""What every command promises: exit statuses, inputs, outputs, and house rules."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import handrec
from handrec.model.problems import ERROR_IDS, WARNING_IDS
from tests.support import GAMES, HANDS, SAMPLES, json_lines

RECORD = (SAMPLES / "game-in-spades.hand").read_text("utf-8")
WRONG = RECORD.replace("HQ HK H2 H6", "HQ HK S6 H6")
NIL = "game: spades\ndealer: W\nbids: 3 nil 4 5\ntricks: N 3, E 0, S 5, W 5\n"
COMMANDS = ("validate", "score", "render", "convert", "snapshot", "deal", "analyse", "rules")
READERS = ("validate", "score", "render", "convert --to json")
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("good.hand", RECORD)
    write("wrong.hand", WRONG)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)


def test_version(cli):
    assert cli("--version") == (0, f"handrec {handrec.__version__}\n", "")


@pytest.mark.parametrize("command", COMMANDS)
def test_help(cli, command):
    [summary] = [line for line in cli("--help").out.split("\n") if line.startswith(f"  {command} ")]
    assert not summary.endswith("...")
    assert cli(command, "-h").out.startswith(f"Usage: handrec {command} ")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("va", "validate"), ("render --style w", "walkthrough worksheet"), ("rules fol", "follow-suit")],
)
def test_completion(cli, monkeypatch, typed, offered):
    monkeypatch.setenv("_HANDREC_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"handrec {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert cli().out.split() == offered.split()


def test_a_problem_as_a_person_sees_it(cli):
    ran = cli("validate", "wrong.hand")
    first, line, pointer, rule, count = ran.out.splitlines()
    assert first.startswith("wrong.hand:12:13: error[follow-suit]: East ")
    assert (line, pointer) == ("  12 | 1. W: HQ HK S6 H6", "     |             ^^")
    assert rule.endswith("Legal here: ♥9, ♥7, ♥2.")
    assert (ran.status, count) == (1, "1 deal in 1 file: 1 error.")


def test_a_record_cannot_send_codes_to_the_terminal(cli):
    text = "game: bridge\nboard \x1b[2J\ntitle: \x1b[31m\ncontract: \x1b[0m\n"
    for command in ("validate", "score"):
        assert "\x1b" not in "".join(cli(command, "-", stdin=text)[1:])


@pytest.mark.parametrize("command", READERS)
def test_statuses_and_standard_input(cli, command):
    words = command.split()
    assert cli(*words, "-", stdin=RECORD) == cli(*words, "good.hand")
    assert cli(*words, "good.hand").status == 0
    assert cli(*words, "wrong.hand").status == (0 if "convert" in words else 1)
    assert cli(*words, "missing.hand") == (
        2,
        "",
        "handrec: error: There is no file or folder 'missing.hand'.\n",
    )


@pytest.mark.parametrize("data", [b"", bytes(range(256)), b"Dear Sir,\n", b'{"deals": ['])
@pytest.mark.parametrize("command", [*READERS, "snapshot", "score --csv"])
def test_what_is_no_record_is_an_error(cli, command, data):
    write("odd", data)
    ran = cli(*command.split(), "odd")
    assert (ran.status, "error[syntax]" in ran.out + ran.err) == (1, True)


def test_strict_and_require_complete(cli):
    warned = RECORD.replace("H2 H6", "H2 H6 {East's ♦A is a threat.}")
    assert [cli("validate", "-", *flag, stdin=warned).status for flag in ([], ["--strict"])] == [0, 1]
    unplayed = f"game: bridge\n{HANDS}"
    assert cli("validate", "-", "--strict", stdin=unplayed).status == 0
    assert "error[incomplete]" in cli("validate", "-", "--require-complete", stdin=unplayed).out


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("nonsense", "No such command"),
        ("validate", "Missing argument"),
        ("validate good.hand --jobs -1", "--jobs"),
        ("validate good.hand --jobs 2 --scheduler nowhere", "not both"),
        ("validate good.hand --game poker", "spades, minibridge, bridge"),
        ("validate good.hand --rules joker", "Did you mean `jokers`?"),
        ("validate good.hand --rules missing.yaml", "missing.yaml"),
        ("score good.hand --json --csv", "not both"),
        ("render .", "folder"),
        ("render good.hand --style epic", "story, walkthrough"),
        ("render good.hand --to pdf", "html, markdown"),
        ("render good.hand --deal 9", "There is 1 deal"),
        ("render good.hand --templates missing", "missing"),
        ("render good.hand -o missing/out.md", "cannot be written"),
        ("render good.hand -o .", "folder"),
        ("convert good.hand", "--to"),
        ("deal --game spades --perfect", "Minibridge and bridge"),
        ("rules folow-suit", "Did you mean `follow-suit`?"),
        ("rules spades --rules acbl", "standard, jokers"),
    ],
)
def test_a_wrong_call_says_what_is_allowed(cli, call, said):
    ran = cli(*call.split())
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err


@pytest.mark.parametrize("command", [*READERS, "validate --json"])
def test_output_goes_to_a_file_and_never_over_the_input(cli, command):
    words = [*command.split(), "good.hand"]
    assert cli(*words, "-o", "out") == (0, "", "")
    assert Path("out").read_text("utf-8") == cli(*words).out
    os.link("good.hand", "same")
    for name in ("good.hand", "./good.hand", "same"):
        assert cli(*words, "-o", name).status == 2
    assert Path("good.hand").read_text("utf-8") == RECORD


@pytest.mark.parametrize("command", ["deal --game spades", "rules spades", "validate -"])
def test_a_rules_file_is_an_input_too(cli, command):
    write("club.yaml", "target: 300\n")
    assert cli(*command.split(), "--rules", "club.yaml", "-o", "club.yaml", stdin=NIL).status == 2
    assert Path("club.yaml").read_text() == "target: 300\n"


@posix
@pytest.mark.parametrize("command", READERS)
def test_a_file_on_standard_input_is_not_replaced(command, monkeypatch):
    with open("good.hand") as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert handrec.cli.run([*command.split(), "-", "-o", "good.hand"]) == 2
    assert Path("good.hand").read_text("utf-8") == RECORD


def test_a_failure_leaves_the_old_output_and_nothing_else(cli):
    write("late.hand", "game: bridge\n" + f"board\n{HANDS}" * 3 + "board\nnonsense\n")
    write("out.json", "old")
    names = set(os.listdir())
    assert cli("convert", "late.hand", "-o", "out.json").status == 1
    assert cli("render", "-", "-o", "out.json", stdin="").status == 1
    assert cli("convert", "late.hand", "--to", "json").out == ""
    assert (Path("out.json").read_text(), set(os.listdir())) == ("old", names)


def test_a_folder_is_read_in_order_and_only_its_records(cli):
    record = handrec.parse(RECORD)
    for name in ("b.hand", "a/c.hand", ".git/d.hand", "__snapshots__/e.hand", "notes.txt"):
        write(f"site/{name}", RECORD)
    write("site/f.json", handrec.dumps(record, to="json"))
    write("site/g.yaml", handrec.dumps(record, to="yaml"))
    write("site/package.json", '{"name": "site"}')
    write("site/README.md", "# Prose\n")
    write("site/scores.json", cli("score", "good.hand", "--json").out)
    found = json_lines(cli("validate", "site", "--json").out)
    assert [Path(each["file"]).name for each in found] == ["b.hand", "f.json", "g.yaml", "c.hand"]


def test_a_folder_with_no_record_is_an_error(cli):
    os.mkdir("empty")
    ran = cli("validate", "empty", "good.hand", "--json")
    assert (ran.status, [each["deal"] for each in json_lines(ran.out)]) == (1, [None, "1"])


def test_game_is_for_a_record_that_names_none(cli):
    def game_of(text):
        return json.loads(cli("validate", "-", "--json", "--game", "spades", stdin=text).out)["game"]

    assert (game_of(HANDS), game_of(RECORD)) == ("spades", "minibridge")


@pytest.mark.parametrize(
    "rules", ["nil: 50", "game: spades\noptions:\n  nil: 50", "rules: standard\nnil: 50"]
)
def test_a_rules_file_is_for_a_record_that_names_no_rules(cli, rules):
    def score(text):
        return json.loads(cli("validate", "-", "--json", "--rules", "club.yaml", stdin=text).out)["score"][
            "EW"
        ]

    write("club.yaml", rules)
    assert score(NIL) == 100
    assert score(NIL.replace("dealer", "option nil: 75\ndealer")) == 125


def test_a_preset(cli):
    assert "error[contract]" in cli("validate", "good.hand", "--rules", "children").out
    assert "rules: acbl" in cli("convert", "good.hand", "--to", "text", "--rules", "acbl").out


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("tagret: 300", "Allowed: target, "),
        ("target: far", "a whole number"),
        ("rules: none-such", "standard, jokers"),
        ("[1", "not valid YAML"),
        ("- target", "a list of options"),
        ("", "a list of options"),
    ],
)
def test_a_bad_rules_file(cli, rules, said):
    write("club.yaml", rules)
    ran = cli("validate", "-", "--rules", "club.yaml", stdin=NIL)
    assert (ran.status, said in ran.err) == (2, True)


@pytest.mark.parametrize("subject", [*ERROR_IDS, *WARNING_IDS, *GAMES])
def test_every_rule_and_game_is_explained(cli, subject):
    ran = cli("rules", subject)
    heading, _, text = ran.out.partition("\n\n")
    assert (ran.status, subject in heading.lower(), len(text) > 20) == (0, True, True)


@posix
@pytest.mark.parametrize(("call", "status"), [("- <&-", 1), ("good.hand >&-", 0), ("missing 2>&-", 2)])
def test_a_closed_stream_gives_no_traceback(call, status):
    command = ["sh", "-c", f'"$0" -m handrec validate {call}', sys.executable]
    ran = subprocess.run(command, capture_output=True)
    assert (ran.returncode, ran.stderr) == (status, b"")


@pytest.mark.parametrize("debug", ["", "1"])
def test_a_bug_gives_a_traceback_only_when_asked(debug):
    code = "from handrec import cli; cli.run = lambda: 1 / 0; cli.main()"
    environment = os.environ | {"HANDREC_DEBUG": debug}
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=environment)
    assert (ran.returncode, "ZeroDivision" in ran.stderr, "Traceback" in ran.stderr) == (1, True, bool(debug))


def test_suits_are_written_whatever_the_locale():
    command = [sys.executable, "-m", "handrec", "validate", "wrong.hand"]
    ran = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "♥9" in ran.stdout.decode()


@pytest.mark.parametrize(("record", "status"), [(RECORD, 0), (WRONG, 1)], ids=["right", "wrong"])
def test_the_plainest_render_skips_the_parser_and_does_the_same(cli, tmp_path, record, status):
    path, quick, usual = (tmp_path / name for name in ("deal.hand", "quick.html", "usual.html"))
    path.write_text(record, encoding="utf-8")
    assert cli("render", path) == cli("render", "--", path)
    ran = cli("render", path, "-o", quick)
    assert ran == cli("render", "--output", usual, path)
    assert (ran.status, quick.read_bytes()) == (status, usual.read_bytes())
