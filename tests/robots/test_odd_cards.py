"""The cards that no lesson may show."""

import pytest

from handrec import parse
from handrec.analysis.played_deal import PlayedDeal
from handrec.engine.match import judge_deal
from handrec.files.defaults import defaults_from
from handrec.lessons.odd_cards import odd_cards
from handrec.model.cards import CODES

RECORD = """game: minibridge
dealer: N
N: ♠K842 ♥A73 ♦J964 ♣72
E: ♠975 ♥Q64 ♦K832 ♣J95
S: ♠AQJ3 ♥K52 ♦AQ5 ♣AK3
W: ♠T6 ♥JT98 ♦T7 ♣QT864
contract: game in {} by South
play:
{}
"""
CLUBS = "1. W: C6 C2 CJ CA\n2. S: CK C4 C7 C5\n"


@pytest.mark.parametrize(
    ("strain", "play", "odd"),
    [
        ("notrump", CLUBS + "3. S: SA S6 S2 S5", []),
        ("notrump", "1. W: HJ HA HQ H2", ["HQ"]),
        ("notrump", "1. W: C6 C2 CJ CA\n2. S: S3 ST S2 S5", []),
        ("notrump", "1. W: C6 C2 CJ CA\n2. S: D5 DT DJ D2", []),
        ("notrump", "1. W: C6 C2 CJ CA\n2. S: S3 S6 S8 S5", ["S5"]),
        ("notrump", "1. W: C6 C2 CJ CA\n2. S: C3 C8 C7 C5", ["C3"]),
        ("notrump", "1. W: D7 D4 DK DA\n2. S: H2 H8 H3 HQ\n3. E: CJ CA C4 C2", ["CJ"]),
        ("notrump", "1. W: C6 C2 C9 CA", ["C9"]),
        ("spades", CLUBS + "3. S: C3 C8 HA C9", ["HA"]),
        ("spades", "1. W: C6 C2 CJ CA\n2. S: C3 C8 C7 C5\n3. W: HJ H3 H4 HK\n4. S: CK C4 S2 C9", ["S2"]),
    ],
)
def test_which_cards_are_odd(strain, play, odd):
    rules = defaults_from("minibridge", None).rules()
    record = parse(RECORD.format(strain, play))
    line = judge_deal(record.deals[0], rules, rules.fresh)
    assert not line.faults
    assert [CODES[each.card] for each in odd_cards(PlayedDeal(line), 0)] == odd
