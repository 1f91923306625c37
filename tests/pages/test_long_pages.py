"""A long page is written in pieces, from a few write-ups at a time."""

import gc

import pytest

from handrec.pages import folding
from handrec.pages.document import PageOptions, own_renderer
from handrec.pages.scoreboard import labels_apart
from handrec.pages.writeup import WriteUp
from tests.support import HANDS, judged

BOARD = f"{HANDS}contract: 4S by S\nplay:\nHQ HK H2 H6\n"
BOARDS = "game: bridge\n" + "".join(f"board {number}\n{BOARD}" for number in range(1, 61))


def write_ups_alive():
    gc.collect()
    return sum(isinstance(each, WriteUp) for each in gc.get_objects())


def test_a_page_comes_in_pieces_and_keeps_no_steps():
    outcomes, before = judged(BOARDS), write_ups_alive()
    pieces = [
        (len(piece), write_ups_alive() - before)
        for piece in own_renderer().stream(outcomes, [], PageOptions("html"))
    ]
    sizes, held = zip(*pieces, strict=True)
    assert max(sizes) < sum(sizes) / 2
    assert max(held) < 30
    assert not any("cards" in vars(each.steps) for each in outcomes)


def test_each_deal_is_analysed_once():
    asked = []
    own_renderer().write_up(judged(BOARDS), [], PageOptions("html"), lambda o: asked.append(o.index) or {})
    assert sorted(asked) == list(range(1, 61))


@pytest.mark.parametrize("batch", [1, 2, 5, 1000])
def test_where_the_pieces_end_makes_no_difference(monkeypatch, batch):
    monkeypatch.setattr(folding, "_BATCH", batch)
    html = ["\n ", "<p>a", "\n", "\n  ", "</p>", "<pre>", "b\n", "\n c", "</pre>", " \n"]
    assert "".join(folding.folded(html, html=True)) == "<p>a\n</p><pre>b&#10;&#10; c</pre>\n"
    assert "".join(folding.folded("\n\n a  \n\n \n\nb\x1bc\n\n", html=False)) == " a\n\nb c\n"


def test_a_charts_labels_do_not_overlap():
    assert labels_apart([100, 50]) == [100, 50]
    assert labels_apart([52, 50]) == [58, 44]
    assert labels_apart([50, 50, 50]) == [64, 50, 36]
