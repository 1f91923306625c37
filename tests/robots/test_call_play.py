"""The play in a lesson on bidding."""

from dataclasses import replace

import pytest

from handrec.analysis.played_deal import PlayedDeal
from handrec.engine.deal import replay
from handrec.games.bridge.call_play import _played, both_played, has_odd_cards, is_tidy
from handrec.model.cards import CODES, HEARTS, suit_of
from handrec.robots.host import host_for
from tests.support import needs_solver, outcome

A_WINNER_IS_RUFFED = """dealer: S
N: ♠QT962 ♥T3 ♦83 ♣KQT7
E: ♠8 ♥KQ98 ♦A976 ♣9864
S: ♠AJ75 ♥A2 ♦KJT5 ♣AJ2
W: ♠K43 ♥J7654 ♦Q42 ♣53
auction: 1D P 1S P 4S P P P
play:
1. E: HK HA H4 H3
2. S: CA C3 C7 C4
3. S: S5 S3 SQ S8
4. N: S2 C6 SA S4
5. S: CJ C5 CQ C8
6. N: CK C9 C2 SK
7. W: HJ HT HQ H2
8. E: DA D5 D2 D3
9. E: H9 S7 H5 D8
10. S: DK D4 CT D6
11. S: SJ H6 S6 D7
12. S: DT DQ S9 D9
13. N: ST H8 DJ H7
"""
DUMMY_RUFFS_A_WINNER = """dealer: N
N: ♠87 ♥A932 ♦AKJ5 ♣AK7
E: ♠T6543 ♥K7 ♦QT97 ♣86
S: ♠J9 ♥QJT86 ♦82 ♣QJ42
W: ♠AKQ2 ♥54 ♦643 ♣T953
auction: 1D P 1H P 4H P P P
play:
1. W: SA S7 S3 S9
2. W: SK S8 S4 SJ
3. W: C3 CK C6 C2
4. N: DA D7 D2 D3
5. N: HA H7 H6 H4
6. N: H2 HK H8 H5
7. E: ST HT S2 C7
8. S: HQ D4 H3 C8
9. S: CQ C5 CA D9
10. N: DK DT D8 D6
11. N: D5 DQ HJ C9
12. S: CJ CT DJ S5
13. S: C4 SQ H9 S6
"""
A_DEFENDER_BARES_A_KING = """dealer: S
N: ♠92 ♥953 ♦AQJ64 ♣Q96
E: ♠K6 ♥T874 ♦532 ♣AK42
S: ♠AQJ8 ♥AQ2 ♦K987 ♣75
W: ♠T7543 ♥KJ6 ♦T ♣JT83
auction: 1NT P 2NT P 3NT P P P
play:
1. W: CJ CQ CK C5
2. E: CA C7 C3 C6
3. E: C2 H2 CT C9
4. W: C8 H3 C4 D7
5. W: DT D4 D2 DK
6. S: D9 S3 D6 D3
7. S: D8 S4 DJ D5
8. N: DA H4 S8 S5
9. N: DQ S6 HQ H6
10. N: S2 SK SA S7
11. S: HA HJ H5 H7
12. S: SQ ST S9 H8
13. S: SJ HK H9 HT
"""
THIRD_HAND_PLAYS_LOW = """dealer: S
N: ♠K92 ♥93 ♦Q972 ♣J843
E: ♠AT85 ♥J74 ♦JT5 ♣AK6
S: ♠QJ643 ♥AKT8 ♦K6 ♣T9
W: ♠7 ♥Q652 ♦A843 ♣Q752
auction: 1S P 1NT P 2H P 2S P P P
play:
1. W: H2 H3 H7 H8
2. S: HA H5 H9 H4
3. S: HK H6 C3 HJ
4. S: HT HQ SK D5
5. N: S2 SA S3 S7
6. E: DJ DK DA D2
7. W: CQ C4 C6 C9
8. W: C2 C8 CK CT
9. E: CA S4 C5 CJ
10. S: SQ D3 S9 S5
11. S: SJ D4 D7 S8
12. S: S6 D8 D9 ST
13. E: DT D6 C7 DQ
"""
A_PLAIN_GAME = """dealer: E
N: ♠87 ♥JT75 ♦KQT7 ♣653
E: ♠KJ642 ♥KQ83 ♦85 ♣A4
S: ♠Q3 ♥A962 ♦J9 ♣K9872
W: ♠AT95 ♥4 ♦A6432 ♣QJT
auction: 1S P 4S P P P
play:
1. S: C7 CT C3 C4
2. W: SA S7 S2 S3
3. W: S5 S8 SK SQ
4. E: CA C2 CJ C5
5. E: D5 D9 DA D7
6. W: H4 H5 HQ HA
7. S: CK CQ C6 S4
8. E: HK H2 D2 H7
9. E: H3 H6 S9 HT
10. W: D3 DQ D8 DJ
11. N: DK S6 H9 D4
12. E: H8 C8 ST HJ
13. W: D6 DT SJ C9
"""
EAST_OPENS_A_SPADE = """dealer: E
N: ♠653 ♥KQ7 ♦JT5 ♣A982
E: ♠AQ974 ♥A843 ♦K9 ♣Q3
S: ♠KT8 ♥5 ♦AQ8432 ♣J75
W: ♠J2 ♥JT962 ♦76 ♣KT64
auction: 1S 2D P 3D P P P
"""
EAST_OPENS_A_HEART = """dealer: E
N: ♠652 ♥T6 ♦Q84 ♣KQT76
E: ♠KJ ♥AK732 ♦K92 ♣J53
S: ♠QT7 ♥J954 ♦AJ73 ♣A9
W: ♠A9843 ♥Q8 ♦T65 ♣842
auction: 1H P 1S P 1NT P P P
"""
THIRD_HAND_KEEPS_AN_ACE = """dealer: N
N: ♠AKT6 ♥KT2 ♦84 ♣A965
E: ♠QJ87 ♥765 ♦A95 ♣KJT
S: ♠42 ♥983 ♦K763 ♣Q742
W: ♠953 ♥AQJ4 ♦QJT2 ♣83
auction: 1S P P P
play:
1. E: H5 H3 HJ HK
2. N: SA S7 S2 S3
3. N: C5 CK C2 C3
4. E: H6 H8 HQ H2
5. W: D2 D4 DA D3
6. E: CJ C4 C8 CA
7. N: SK S8 S4 S5
8. N: S6 SJ D6 S9
9. E: SQ D7 DT ST
10. E: H7 H9 HA HT
11. W: H4 C6 D5 C7
12. W: DJ D8 D9 DK
13. S: CQ DQ C9 CT
"""
A_QUEEN_DOES_NOT_DROP = """dealer: S
N: ♠T842 ♥AT ♦AJ42 ♣A64
E: ♠KQ7 ♥QJ84 ♦Q986 ♣T8
S: ♠AJ63 ♥K65 ♦K5 ♣Q532
W: ♠95 ♥9732 ♦T73 ♣KJ97
auction: 1NT P 3NT P P P
play:
1. W: H2 HA H4 H5
2. N: S2 S7 SJ S5
3. S: DK D3 D2 D6
4. S: D5 D7 DA D8
5. N: S4 SQ SA S9
6. S: S3 H3 S8 SK
7. E: HQ HK H7 HT
8. S: S6 C7 ST H8
9. N: CA C8 C2 C9
10. N: D4 D9 H6 DT
11. W: H9 C4 HJ C3
12. E: DQ C5 CJ DJ
13. E: CT CQ CK C6
"""
THE_CLUBS_ARE_OPEN = """dealer: E
N: ♠T52 ♥T852 ♦KJ5 ♣AT8
E: ♠AKQ ♥KQ96 ♦8732 ♣Q9
S: ♠J64 ♥4 ♦QT94 ♣KJ653
W: ♠9873 ♥AJ73 ♦A6 ♣742
auction: 1NT P 2NT P 3NT P P P
play:
1. S: C5 C2 CA C9
2. N: CT CQ CK C4
3. S: CJ C7 C8 D2
4. S: C6 H3 S2 D3
5. S: C3 D6 H2 D7
6. S: S4 S3 ST SQ
7. E: H6 H4 HJ H5
8. W: HA H8 H9 D4
9. W: DA D5 D8 D9
10. W: S7 S5 SK S6
11. E: SA SJ S8 HT
12. E: HK DT H7 DJ
13. E: HQ DQ S9 DK
"""
A_DEFENDER_DUCKS = """dealer: E
N: ♠KJT84 ♥KJT9 ♦A3 ♣T5
E: ♠A ♥AQ83 ♦K7542 ♣J83
S: ♠972 ♥652 ♦QJ6 ♣KQ62
W: ♠Q653 ♥74 ♦T98 ♣A974
auction: 1D P 1S P 2D P P P
play:
1. S: CK CA C5 C3
2. W: H4 H9 HQ H2
3. E: D2 DJ D8 D3
4. S: D6 D9 DA D4
5. N: CT CJ C2 C4
6. E: SA S2 S3 S4
7. E: HA H5 H7 HT
8. E: H3 H6 DT HJ
9. W: S5 ST D5 S7
10. E: DK DQ S6 S8
11. E: D7 C6 C7 SJ
12. E: H8 S9 C9 HK
13. N: SK C8 CQ SQ
"""
A_SIX_IS_FINESSED = """dealer: N
N: ♠A9843 ♥QJ5 ♦J9 ♣AQ5
E: ♠62 ♥AKT742 ♦763 ♣KT
S: ♠JT7 ♥3 ♦KQT52 ♣9872
W: ♠KQ5 ♥986 ♦A84 ♣J643
auction: 1S 2H 2S 3H P P P
play:
1. S: SJ SQ SA S2
2. N: S8 S6 S7 SK
3. W: H6 H5 H2 H3
4. W: H8 HJ HK D2
5. E: HA C2 H9 HQ
6. E: HT D5 C3 S3
7. E: H7 C7 D4 S4
8. E: D3 DT DA D9
9. W: C4 CA CT C8
10. N: DJ D6 DQ D8
11. S: DK S5 S9 D7
12. S: ST C6 C5 H4
13. E: CK C9 CJ CQ
"""


def line(text):
    return outcome("game: bridge\nsystem: sayc\n" + text)


def unplayed(text, auction=None):
    """The deal at the end of its auction, and the robots' host."""
    needs_solver()
    start = line(text.partition("play:")[0])
    deal = replace(start.deal, auction=tuple(auction.split())) if auction else start.deal
    return replay(deal, start.rules), host_for(start.rules, {})


@pytest.mark.parametrize(
    "text",
    [A_WINNER_IS_RUFFED, DUMMY_RUFFS_A_WINNER, A_DEFENDER_BARES_A_KING, A_DEFENDER_DUCKS, A_SIX_IS_FINESSED],
    ids=["ruffed", "wasted", "bared", "gift", "deep finesse"],
)
def test_play_that_a_teacher_would_apologise_for_is_no_model(text):
    assert is_tidy(PlayedDeal(line(A_PLAIN_GAME))) and not is_tidy(PlayedDeal(line(text)))


def test_third_hand_does_not_let_a_small_card_win():
    assert has_odd_cards(PlayedDeal(line(THIRD_HAND_PLAYS_LOW)))
    assert not has_odd_cards(PlayedDeal(line(A_PLAIN_GAME)))


def test_declarer_draws_trumps_when_that_costs_nothing():
    model = _played(*unplayed(DUMMY_RUFFS_A_WINNER))
    assert PlayedDeal(model).leads_in_time[0].suit == model.trumps


def test_the_opening_lead_is_in_the_suit_that_partner_bid():
    assert CODES[_played(*unplayed(EAST_OPENS_A_SPADE)).deal.play[0]] == "SJ"


def test_a_slip_in_the_level_alone_is_played_with_the_same_cards():
    (right, host), (erring, _) = unplayed(A_PLAIN_GAME), unplayed(A_PLAIN_GAME, "1S P 2S P P P")
    model, erred = both_played(right, erring, host)
    assert erred.deal.play == model.deal.play and erred.score != model.score


def test_a_weak_suit_that_declarer_has_bid_is_not_led():
    assert suit_of(_played(*unplayed(EAST_OPENS_A_HEART)).deal.play[0]) != HEARTS


def test_third_hand_does_not_keep_back_an_ace_against_a_suit():
    assert has_odd_cards(PlayedDeal(line(THIRD_HAND_KEEPS_AN_ACE)))


@pytest.mark.parametrize(
    ("text", "reason", "is_told"),
    [(A_QUEEN_DOES_NOT_DROP, "does not drop", False), (THE_CLUBS_ARE_OPEN, "take the first five", True)],
    ids=["luck", "the contract"],
)
def test_a_lessons_story_blames_the_contract_or_nothing(cli, text, reason, is_told):
    plain = "game: bridge\n" + text
    lesson = "game: bridge\ntag Theme: stayman\n" + text.replace("auction: ", "auction: {? What call? } ")
    assert [reason in cli("render", "-", stdin=each).out for each in (plain, lesson)] == [True, is_told]


@pytest.mark.parametrize(("lead", "is_odd"), [("HK", True), ("C3", False)])
def test_the_opening_lead_is_not_a_lone_honour_from_two_cards(lead, is_odd):
    hands = "N: Q842.52.K8632.J6\nE: K7.AQJ4.T4.AKQ74\nS: AT65.K9.J9.T8532\nW: J93.T8763.AQ75.9"
    trick = "HK H3 H2 HA" if lead == "HK" else "C3 C9 CJ CQ"
    assert (
        has_odd_cards(PlayedDeal(line(f"dealer: E\n{hands}\nauction: 1C P P P\nplay:\n{trick}\n"))) == is_odd
    )


@pytest.mark.parametrize(("trick", "is_odd"), [("SQ SA S5 S2", True), ("HA H7 H3 H5", False)])
def test_an_ace_and_king_are_not_passed_over_for_the_lead_against_a_suit(trick, is_odd):
    hands = "N: A4.T987.J862.875\nE: K865.643.973.K63\nS: T72.J5.AK5.AQJT4\nW: QJ93.AKQ2.QT4.92"
    deal = PlayedDeal(line(f"dealer: S\n{hands}\nauction: 1C P P P\nplay:\n{trick}\n"))
    assert has_odd_cards(deal) == is_odd
