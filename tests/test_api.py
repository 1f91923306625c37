"""The public API: its names and signatures are a promise."""

import doctest
import inspect
import pickle
import subprocess
import sys
from dataclasses import fields

import pytest

import handrec
import handrec.api
import handrec.live
from tests.support import SAMPLES, json_lines

SAMPLE = SAMPLES / "game-in-spades.hand"
CHECKING = "(source, *, game=None, rules=None, require_complete=False, executor=None, encoding=None)"
SIGNATURES = {
    "read": "(path, *, game=None, rules=None, encoding=None)",
    "parse": "(text, *, format=None, game=None, rules=None, encoding=None)",
    "dumps": "(record, *, to='text', path=None)",
    "validate": CHECKING,
    "iter_validate": CHECKING,
    "render": "(record, *, to='markdown', style=None, deal=None, index=None, fragment=False, south=False, "
    "templates=None, analyse=False, seat=None, hide=None, trick=None, studio=None, names=None, system=None)",
    "Table": "(game, *, hands=None, seed=None, dealer='N', vul=None, rules=None, start=None, system=None)",
    "robot": "(name='quick', *, system=None)",
}
TABLE = {
    **dict.fromkeys(("legal_moves", "record", "result", "undo"), "(self)"),
    **dict.fromkeys(("play", "why_not"), "(self, move, *, seat=None)"),
    **dict.fromkeys(("turn", "phase")),
    "hand": "(self, seat)",
    "view": "(self, seat, *, blind=False)",
    "from_record": "(record, *, deal=None, index=None)",
}


def shape(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))


def test_the_names():
    types = ("Record", "Result", "Problem", "HandrecError", "View", "Advice")
    assert set(handrec.__all__) == {*SIGNATURES, *types, "__version__"}
    assert all(getattr(handrec, name).__doc__ for name in handrec.__all__)
    assert not hasattr(handrec, "nothing")


def test_the_signatures():
    assert {name: shape(getattr(handrec, name)) for name in SIGNATURES} == SIGNATURES
    members = {name: getattr(handrec.Table, name) for name in vars(handrec.Table) if name[0] != "_"}
    assert {name: shape(each) if callable(each) else None for name, each in members.items()} == TABLE


def test_the_fields_of_a_result():
    assert [each.name for each in fields(handrec.Result)] == [
        *("file", "index", "deal", "name", "game", "valid", "complete", "dealer", "declarer", "contract"),
        *("hands", "bids", "tricks_by_seat", "cards_played", "tricks", "score", "total", "bags", "winner"),
        *("variations", "results", "problems", "id"),
    ]


@pytest.mark.parametrize("module", [handrec.api, handrec.live])
def test_the_examples_in_docstrings(module):
    failed, tried = doctest.testmod(module, verbose=False)
    assert tried
    assert not failed


def test_a_result_is_what_the_command_prints(cli, tmp_path):
    (tmp_path / "empty.hand").touch()
    results = handrec.validate([SAMPLES, tmp_path])
    assert [each.to_dict() for each in results] == json_lines(
        cli("validate", "--json", SAMPLES, tmp_path).out
    )


def test_a_record_is_judged_as_its_file_is():
    [of_file], [of_record] = handrec.validate(SAMPLE), handrec.validate(handrec.read(SAMPLE))
    assert of_record.to_dict() == of_file.to_dict() | {"file": None}


@pytest.mark.parametrize("to", ["text", "json", "jsonl", "yaml"])
def test_what_is_dumped_parses_back(to):
    record = handrec.read(SAMPLE)
    text = handrec.dumps(record, to=to)
    assert handrec.parse(text) == handrec.parse(text.encode(), format=to) == record


def test_a_loss_is_a_warning():
    with pytest.warns(UserWarning, match="PBN cannot hold"):
        handrec.dumps(handrec.read(SAMPLE), to="pbn")


def test_a_broken_rule_is_a_result_and_not_an_exception():
    [result] = handrec.validate(handrec.parse(SAMPLE.read_text("utf-8").replace("NS 420", "NS 450")))
    assert (result.valid, [(each.rule, each.line) for each in result.problems]) == (False, [("score", 26)])


def test_unreadable_text_raises_with_its_place():
    with pytest.raises(handrec.HandrecError) as caught:
        handrec.parse("game: spades\ndeeler: N\n")
    assert (caught.value.rule, caught.value.problems[0].line) == ("syntax", 2)
    assert pickle.loads(pickle.dumps(caught.value)).problems == caught.value.problems


def test_game_rules_and_require_complete():
    record = handrec.parse("bids: NS 7, EW 5", game="spades", rules={"target": 300})
    assert "target: 300" in handrec.dumps(record)
    assert handrec.validate(record)[0].valid
    assert handrec.validate(record, require_complete=True)[0].problems[0].rule == "incomplete"


def test_render_gives_what_the_command_does(cli):
    record = handrec.read(SAMPLE)
    assert handrec.render(record) == cli("render", SAMPLE).out
    assert handrec.render(record, to="html", style="sheet") == (
        cli("render", SAMPLE, "--to", "html", "--style", "sheet").out
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda record: handrec.read(SAMPLES / "missing.hand"),
        lambda record: handrec.read(SAMPLES),
        lambda record: handrec.iter_validate(SAMPLES / "missing.hand"),
        lambda record: handrec.parse(""),
        lambda record: handrec.parse("game: spades", format="xml"),
        lambda record: handrec.dumps(record, to="xml"),
        lambda record: handrec.validate(record, game="poker"),
        lambda record: handrec.validate(record, rules={"target": "far"}),
        lambda record: handrec.render(record, to="pdf"),
        lambda record: handrec.render(record, style="epic"),
        lambda record: handrec.render(record, index=2),
    ],
)
def test_a_wrong_call_raises_the_one_exception(call):
    with pytest.raises(handrec.HandrecError):
        call(handrec.read(SAMPLE))


def test_checking_a_record_loads_nothing_heavy():
    code = f"import sys, handrec; handrec.validate({str(SAMPLE)!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"jinja2", "yaml", "typer", "endplay", "distributed"} & set(loaded.split())
