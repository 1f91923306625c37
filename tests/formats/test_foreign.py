"""A format that handrec knows and does not read is named, with what to give it instead."""

import gzip
import io
import json
import zipfile
from pathlib import Path

import pytest

import handrec
from handrec.formats.sniff import sniff
from tests.support import SAMPLES

RECORD = (SAMPLES / "game-in-spades.hand").read_text("utf-8")


def zipped(name):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, RECORD)
    return data.getvalue()


FILES = [
    ("RBN", b"% RBN 3.2\nT A match\n"),
    ("RBN", b"B 1\nH W:T93.QJT5.A94.K85:A752.K843.62.QT4:6.972.JT873.A962:\n"),
    ("BWS", b"\0\x01\0\0Standard Jet DB\0" + bytes(99)),
    ("zip", zipped("deal.hand")),
    ("compressed", gzip.compress(RECORD.encode())),
    ("Word", zipped("word/document.xml")),
    ("Excel", zipped("xl/workbook.bin")),
    ("Word or Excel", bytes.fromhex("d0cf11e0a1b11ae1") + bytes(99)),
    ("RTF", b"{\\rtf1\\ansi\ngame: bridge\\\n}"),
    ("PDF", b"%PDF-1.7\n"),
    ("image", b"\x89PNG\r\n\x1a\n" + bytes(9)),
    ("image", b"\xff\xd8\xff\xe0\0\x10JFIF"),
    ("HTML", b"<!doctype html>\n<title>Results</title>\ngame: pairs\n"),
    ("XML", b'<?xml version="1.0"?>\n<results/>'),
]


@pytest.mark.parametrize(("name", "data"), FILES, ids=[name for name, _ in FILES])
def test_it_is_named_by_its_content(cli, name, data):
    [problem] = json.loads(cli("validate", "--json", "-", stdin=data).out)["problems"]
    assert (problem["rule"], name in problem["message"]) == ("unsupported", True), problem


def test_a_suffix_counts_only_if_the_content_is_no_record(tmp_path):
    for text, rules in (("T A match\n", ["unsupported"]), (RECORD, [])):
        (tmp_path / "a.rbn").write_text(text, "utf-8")
        assert [each.rule for each in handrec.validate(tmp_path / "a.rbn")[0].problems] == rules


def test_pbn_in_a_page_is_read():
    assert sniff('<html>\n<pre>\n[Board "1"]\n</pre>', ".html") == "pbn"


@pytest.mark.parametrize("order", ["le", "be"])
@pytest.mark.parametrize("to", ["text", "json"])
def test_utf_16_with_no_mark_names_the_flag(cli, tmp_path, order, to):
    path = tmp_path / ("a.hand" if to == "text" else "a.json")
    path.write_bytes(handrec.dumps(handrec.parse(RECORD), to=to).encode(f"utf-16-{order}"))
    assert f"--encoding utf-16-{order}." in cli("validate", tmp_path).out


@pytest.mark.parametrize(
    "opening", ["// by hand\n{", "/* by\nhand */ {", "# by hand\n{", "{ // by hand", "```json\n{"]
)
def test_json_with_a_comment_or_a_fence_is_not_taken_for_yaml(opening):
    assert sniff(opening + '\n "game": "bridge",\n "deals": [{"board": 1}]\n}', ".json") == "json"


@pytest.mark.parametrize(
    "command",
    ["render -", "validate -", "analyse -", "score -", "convert -", "deal --game spades", "rules spades"],
)
@pytest.mark.parametrize("suffix", [".docx", ".PDF", ".xlsx", ".jpg", ".zip"])
def test_text_is_not_written_under_a_binary_suffix(cli, tmp_path, command, suffix):
    ran = cli(*command.split(), "-o", tmp_path / f"deal{suffix}", stdin=RECORD)
    assert (ran.status, list(tmp_path.iterdir())) == (2, [])
    assert f"does not write {suffix.lower()} files" in ran.err


def test_a_named_format_is_written_under_any_suffix(cli, tmp_path):
    assert cli("render", "-", "--to", "html", "-o", tmp_path / "deal.doc", stdin=RECORD).status == 0
    assert "hr-player" in Path(tmp_path, "deal.doc").read_text("utf-8")
