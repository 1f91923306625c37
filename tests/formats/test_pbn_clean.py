"""The short way through a clean PBN board gives just what the full reader does, or nothing."""

import re
from random import Random

import pytest

from handrec.formats.chunks import bare_head
from handrec.formats.pbn.fast_path import read_clean
from handrec.formats.pbn.read import read_board, read_in_full
from handrec.formats.pbn.split import Cut
from handrec.formats.stream import Piece
from handrec.model.record import DEAL_PARTS, NoSource

BRIDGE = bare_head(None)
CLEAN = """\
[Event "Club teams"]
[Site "?"]
[Board "1"]
[West "Wen"]
[Dealer "N"]
[Vulnerable "None"]
[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"]
[Scoring "IMP"]
[Declarer "N"]
[Contract "1S"]
[Result "13"]
[Room "Open"]
[Score "NS 260"]
[Auction "N"]
1S Pass Pass Pass
[Play "E"]
""" + "".join(f"H{rank} D{rank} C{rank} S{rank}\n" for rank in "23456789TJQKA")
WORDS = [
    *('"', '""', "[", "]", "{", "}", ";", "%", "\\", "\n", " ", "", "?", "-", "*", "+", "^", "=1=", "!"),
    *("N", "E", "S", "NS", "All", "Pass", "AP", "X", "4H", "4HS", "HA", "Sx", "LJ", "0", "13", "Rubber"),
    *("Note", "GameCode", "Title", "Table", "ScoreTable", "Vul", "Board", "Play", "Auction", "dealer"),
]


def is_read_alike(text):
    """Whether the short way took the board. If it did, it must agree with the full reader."""
    if not read_clean(text, BRIDGE, True, NoSource()):
        return False
    cut = Cut(Piece(text, 1))
    assert read_board(cut, {}, None, True) == [read_in_full(cut, {}, BRIDGE, True)], text
    return True


def test_a_clean_board_takes_the_short_way_and_has_the_same_places():
    assert is_read_alike(CLEAN)
    assert is_read_alike(CLEAN + "*\n\n")
    cut = Cut(Piece(CLEAN, 7))
    [short], full = read_board(cut, {}, None, True), read_in_full(cut, {}, BRIDGE, True)
    spots = [("tags", 1), ("play", 5), *((part, 0) for part in DEAL_PARTS)]
    assert list(map(short.deal.source.locate, spots)) == list(map(full.deal.source.locate, spots))


def test_rows_in_the_order_played_are_left_to_the_full_reader():
    assert not is_read_alike(CLEAN.replace("H3 D3 C3 S3", "S3 H3 D3 C3"))


@pytest.mark.parametrize("seed", range(3))
def test_a_changed_board_is_read_alike(seed):
    random, words, taken = Random(seed), re.findall(r"\w+|\W", CLEAN), 0
    for _ in range(2000):
        changed = words.copy()
        for _ in range(random.randint(1, 2)):
            at = random.randrange(len(words) if random.random() < 0.3 else words.index("H2"))
            changed[at] = random.choice(("", changed[at])) + random.choice(WORDS)
        taken += is_read_alike("".join(changed))
    assert taken > 50
