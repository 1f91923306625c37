"""A club's results on the Lesson tab."""

import base64
import json
import sys

import pytest

from handrec.studio.entry import answer
from tests.studio.support import ask

SHEET = """board,NS,EW,contract,declarer,tricks,NS names,EW names
1,1,2,4S,N,10,José & 李明,Cy & Di
1,3,4,4S,N,9,Ed & Flo,Gus & Hal
"""


def given(text, name="club.csv"):
    return [{"name": name, "data": base64.b64encode(text.encode()).decode()}]


@pytest.fixture(autouse=True)
def as_in_a_browser(monkeypatch):
    monkeypatch.setitem(sys.modules, "rich.cells", None)
    monkeypatch.setattr("handrec.analysis.dds.folder", lambda: None)


def test_each_ranked_pair_has_a_review():
    ranking = ask("club-ranking", files=given(SHEET))
    assert "José" in ranking["text"]
    assert sorted(each["said"][0] for each in ranking["entries"]) == ["1", "2", "3", "4"]
    reviews = {each["said"]: ask("club-review", files=given(SHEET), **each) for each in ranking["entries"]}
    assert "100" in reviews["1: José & 李明"]["text"]
    assert len({each["text"] for each in reviews.values()}) == 4


def test_a_review_tells_its_progress():
    told = []
    answer(
        json.dumps({"op": "club-review", "files": given(SHEET), "pair": "3"}), lambda *said: told.append(said)
    )
    assert told == [(0, 4), (1, 4), (2, 4)]


def test_spades_has_players_and_no_pairs():
    files = given(ask("sample", name="spades-match")["text"], "match.hand")
    entries = ask("club-ranking", files=files)["entries"]
    assert len(entries) == 4
    assert entries[0]["player"] in ask("club-review", files=files, **entries[0])["text"]


@pytest.mark.parametrize("files", [None, [], "club.pbn", [1], given(""), given("Dear members,")])
def test_what_holds_no_results_is_refused(files):
    assert list(ask("club-ranking", files=files)) == ["error"]
