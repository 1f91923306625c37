"""Opening and saving, and requests that make no sense."""

import base64
import json

import pytest

import handrec
from handrec.formats import MACHINES, WRITABLE
from handrec.studio import entry
from handrec.studio.files import PAGES
from tests.studio.support import ask
from tests.support import SAMPLES

BRIDGE = (SAMPLES / "bridge-finesse.hand").read_text(encoding="utf-8")
SPADES = (SAMPLES / "spades-nil.hand").read_text(encoding="utf-8")


def open_file(name, data):
    return ask("open", name=name, data=base64.b64encode(data).decode())


def outline(text):
    return [(each.hands, each.score, each.cards_played) for each in handrec.validate(handrec.parse(text))]


@pytest.mark.parametrize("to", [name for name in WRITABLE if name not in MACHINES])
def test_what_is_saved_opens_as_text(to):
    saved = ask("save", text=BRIDGE, to=to)
    assert saved["name"] == f"building-tricks-in-notrump.{'hand' if to == 'text' else to}"
    text = open_file(saved["name"], saved["text"].encode())["text"]
    assert "game: bridge\n" in text
    assert outline(text) == outline(BRIDGE)


@pytest.mark.parametrize("to", MACHINES)
def test_a_dealing_machines_file_opens_as_text(to):
    text = open_file(f"a.{to}", ask("save", text=BRIDGE, to=to)["text"].encode())["text"]
    assert "game: bridge\n" in text
    assert outline(text)[0][0] == outline(BRIDGE)[0][0]


@pytest.mark.parametrize("to", PAGES)
def test_each_page_and_image_is_of_the_record(to):
    saved = ask("save", text=SPADES, to=to)
    assert "Covering a nil" in saved["text"]
    assert saved["notes"] == []


def test_text_opens_as_it_was_typed_whatever_its_encoding():
    typed = "game: spades   # Zoë’s\nbids: 3 nil\n"
    assert open_file("a.txt", typed.replace("\n", "\r\n").encode("utf-16")) == {"text": typed, "notes": []}


def test_a_file_with_a_bad_deal_is_kept_whole():
    pbn = ask("save", text=BRIDGE, to="pbn")["text"] + '\n[Board "2"]\n[Deal "N:nonsense"]\n'
    reply = open_file("club.pbn", pbn.encode())
    assert reply["text"] == pbn.replace("\r\n", "\n")
    assert "cannot be read" in reply["notes"][0]


@pytest.mark.parametrize("data", [b"", b"%PDF-1.7\n\0\0", b"\x89PNG\r\n\x1a\n" + bytes(99)])
def test_what_is_no_record_is_refused(data):
    assert list(open_file("deal.hand", data)) == ["error"]


def test_half_a_record_is_saved_as_text_and_as_nothing_else():
    typed = "game: spades\nbids: 3 wh"
    assert ask("save", text=typed, to="text")["text"] == typed
    assert "at line 2" in ask("save", text=typed, to="json")["error"]


def test_what_a_format_drops_is_said():
    text = (SAMPLES / "minibridge-lesson.hand").read_text(encoding="utf-8")
    assert any("variation" in note for note in ask("save", text=text, to="pbn")["notes"])


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ("", "JSON object"),
        ("[" * 100_000, "JSON object"),
        ("{}", "no `op`"),
        ('{"op": "sav"}', "save"),
        ('{"op": "save", "text": 1}', "must be text"),
        ('{"op": "open", "data": "*"}', "base64"),
        ('{"op": "sample", "name": "../README"}', "spades-nil"),
        ('{"op": "lesson-deal", "game": "bridge", "seed": true}', "whole number"),
    ],
    ids=lambda each: each[:20],
)
def test_a_bad_request_is_told_why(request_, cause):
    assert cause in json.loads(entry.answer(request_))["error"]


def test_a_fault_in_handrec_is_a_message(monkeypatch):
    monkeypatch.delenv("HANDREC_DEBUG", raising=False)
    monkeypatch.setitem(entry.OPS, "save", lambda request: 1 / 0)
    assert ask("save")["error"].startswith("internal error: ZeroDivisionError")


def test_what_was_skipped_in_opening_a_file_is_said():
    pbn = ask("save", text=BRIDGE, to="pbn")["text"].replace("[Contract ", '[Dealer "W"]\n[Contract ', 1)
    assert (
        "Line 16: The tag `Dealer` is given twice. The first one counts."
        in open_file("a.pbn", pbn.encode())["notes"]
    )
