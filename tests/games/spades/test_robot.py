"""The Spades robot, in the positions where a careless one blunders."""

import pytest

import handrec
from handrec.model.cards import CODES
from handrec.robots.bot import next_move
from handrec.robots.host import host_for
from tests.support import json_lines, outcome

HANDS = """\
N: ♠AK52 ♥- ♦AT8642 ♣K32
E: ♠63 ♥9732 ♦J973 ♣964
S: ♠QJ84 ♥AK654 ♦5 ♣AJ7
W: ♠T97 ♥QJT8 ♦KQ ♣QT85
"""


def card_played(dealer, bids, play="", options=""):
    found = outcome(f"game: spades\n{options}\ndealer: {dealer}\n{HANDS}bids: {bids}\nplay:\n{play}")
    assert found.valid
    return CODES[host_for(found.rules).choose(found, found.play)]


def test_it_ruffs_low():
    assert card_played("S", "2 5 1 4", "HQ") == "S2"


def test_it_does_not_ruff_partners_winner():
    assert card_played("E", "4 2 5 1", "HA H8")[0] != "S"


def test_it_leads_low_against_a_nil_and_cashes_otherwise():
    assert card_played("E", "4 2 5 nil") in ("H4", "D5")
    assert card_played("E", "4 2 5 1") in ("HA", "CA")


def test_it_leaves_a_nil_with_the_trick():
    assert card_played("N", "nil 4 2 5", "C9") == "C7"


def test_a_nil_that_scores_nothing_is_not_worth_attacking():
    assert card_played("N", "nil 4 2 5", "C9", "option nil: 0") == "CA"


def test_it_covers_with_a_low_spade_and_keeps_the_high_ones():
    assert card_played("N", "1 nil 2 5", "H2 H4 H8") == "S2"
    assert card_played("W", "5 1 nil 2") == "DA"


def test_it_avoids_bags_only_where_they_cost():
    taken = "HA H8 D2 H2\nHK HT D4 H3\n"
    assert card_played("E", "1 1 1 1", taken) != "CA"
    assert card_played("E", "1 1 1 1", taken, "option bag-limit: 0") == "CA"


@pytest.mark.parametrize(
    "rules",
    [
        "solo",
        "three",
        "two",
        "whiz",
        "mirror",
        "suicide",
        "nil-pass: 2",
        "first-hand: itself",
        "{blind-bid: 6, blind-behind: 100}",
    ],
)
def test_robots_play_at_every_table(cli, tmp_path, rules):
    if ":" in rules:
        (tmp_path / "rules.yaml").write_text(rules, encoding="utf-8")
        rules = tmp_path / "rules.yaml"
    record = cli("deal", "--game", "spades", "--rules", rules, "--seed", 1, "--count", 25, "--play").out
    found = json_lines(cli("validate", "--json", "--require-complete", "-", stdin=record).out)
    assert [each["problems"] for each in found] == [[]] * 25
    assert handrec.parse(handrec.dumps(handrec.parse(record), to="json")) == handrec.parse(record)


def test_it_bids_no_nil_that_the_advice_would_fault():
    hands = "N: T6543.8.Q42.AKT8\nE: Q97.A76.AKT753.3\nS: K.T952.J86.Q9765\nW: AJ82.KQJ43.9.J42"
    found = outcome(f"game: spades\ndealer: N\n{hands}")
    assert next_move(found, host_for(found.rules).bot).move == "4"


def test_it_drops_no_top_spade_that_its_bid_counts_on():
    found = outcome("""\
game: spades
dealer: N
N: ♠KQT87 ♥T53 ♦A8 ♣AJ3
E: ♠AJ65 ♥QJ6 ♦J742 ♣K6
S: ♠943 ♥AK8 ♦KT96 ♣Q82
W: ♠2 ♥9742 ♦Q53 ♣T9754
bids: E 3, S 3, W nil, N 5
play:
1. E: CK C2 CT CA
2. N: C3 C6 C8 C7
3. S: D6 D5 DA D2
4. N: H3 HQ HK H9
5. S: D9 D3 D8 DJ
6. E: HJ HA H7 H5
7. S: DT DQ HT D4
8. W: H2 S7 H6 H8
9. N: CJ S5 CQ C4
10. E: SA S3 S2
""")
    assert CODES[host_for(found.rules).choose(found, found.play)] not in ("SK", "SQ")
