"""That a story names the cause a teacher would, and no other."""

import pytest

import handrec
from tests.narrate.test_results import story

SECOND_FINESSE = """\
game: minibridge
dealer: W
N: ♠J75 ♥A65 ♦AQT9 ♣KJ2
E: ♠963 ♥Q74 ♦83 ♣T7543
S: ♠T4 ♥JT83 ♦K764 ♣AQ6
W: ♠AKQ82 ♥K92 ♦J52 ♣98
contract: game in diamonds by North
play:
1. E: C4 C6 C8 CJ
2. N: DQ D3 D4 D2
3. N: DT D8 DK D5
4. S: D6 DJ DA C3
5. N: C2 C5 CQ C9
6. S: HJ H2 H5 HQ
7. E: CT CA S2 CK
8. S: H3 H9 HA H4
9. N: H6 H7 H8 HK
10. W: SA S5 S3 S4
11. W: SK S7 S6 ST
12. W: SQ SJ S9 D7
13. S: HT S8 D9 C7
"""
FINESSE_THEN_DROP = """\
game: minibridge
dealer: W
N: ♠97 ♥Q962 ♦AJ85 ♣K73
E: ♠T8653 ♥K3 ♦T6 ♣T962
S: ♠AJ ♥AJ4 ♦KQ942 ♣854
W: ♠KQ42 ♥T875 ♦73 ♣AQJ
contract: game in notrump by South
play:
1. W: SK S7 S3 SJ
2. W: S2 S9 ST SA
3. S: D2 D3 DJ D6
4. N: D8 DT DQ D7
5. S: D4 CJ D5 C2
6. N: DA S5 D9 S4
7. N: HQ H3 H4 H5
8. N: H2 HK HA H7
9. S: DK CQ H6 S6
10. S: HJ H8 H9 S8
11. S: C4 CA C3 C6
12. W: SQ C7 C9 C5
13. W: HT CK CT C8
"""
CLUBS_NEVER_BID = """\
game: bridge
system: sayc
dealer: N
vul: none
N: ♠T9742 ♥A9432 ♦A6 ♣4
E: ♠AQ ♥KQ87 ♦KQ9754 ♣Q
S: ♠83 ♥6 ♦T832 ♣AKJT87
W: ♠KJ65 ♥JT5 ♦J ♣96532
auction: P 1D P 1S P 2H P 3H P 3NT P P P
play:
1. S: CA C2 C4 CQ
2. S: CK C3 S2 D4
3. S: CJ C5 H2 D5
4. S: D2 DJ DA D7
5. N: HA H7 H6 H5
6. N: D6 DQ D3 C6
7. E: SQ S3 S5 S4
8. E: SA S8 S6 S7
9. E: DK D8 C9 H3
10. E: HK C7 HT H4
11. E: H8 C8 HJ H9
12. W: SK S9 D9 CT
13. W: SJ ST HQ DT
"""
THIRD_HEART = """\
game: spades
dealer: N
N: ♠KQ965 ♥T64 ♦973 ♣J2
E: ♠J73 ♥9 ♦AKQT852 ♣86
S: ♠842 ♥KQJ83 ♦4 ♣T543
W: ♠AT ♥A752 ♦J6 ♣AKQ97
bids: E 3, S nil, W 4, N 3
play:
1. E: D2 D4 D6 D7
2. N: CJ C6 CT CQ
3. W: H2 HT H9 H8
4. N: H6 C8 H3 H7
5. W: H5 H4 DQ HK
6. S: HJ HA D9 D5
7. W: CA C2 D8 C5
8. W: CK D3 DT C4
9. W: C7 S5 S7 C3
10. E: DA HQ DJ SK
11. N: S6 S3 S2 SA
12. W: ST S9 SJ S8
13. E: DK S4 C9 SQ
"""
SPADES_BEATEN = """\
game: spades
dealer: N
N: ♠AT8 ♥754 ♦KQ85 ♣KQ2
E: ♠7 ♥QT98 ♦A73 ♣AJ854
S: ♠Q543 ♥A632 ♦T94 ♣T7
W: ♠KJ962 ♥KJ ♦J62 ♣963
bids: E 2, S 3, W 4, N 3
play:
1. E: DA D4 D2 D5
2. E: CA C7 C3 C2
3. E: D3 D9 DJ DQ
4. N: CK C4 CT C6
5. N: CQ C5 DT C9
6. N: DK D7 H2 D6
7. N: H4 H8 HA HJ
8. S: H3 HK H5 H9
9. W: S2 S8 S7 S3
10. N: H7 HT H6 S6
11. W: S9 ST C8 S4
12. N: SA CJ S5 SJ
13. N: D8 HQ SQ SK
"""
SIX_LOST = """\
game: bridge
system: sayc
dealer: N
vul: none
N: ♠KQ987 ♥98763 ♦J9 ♣T
E: ♠AJ6 ♥54 ♦AT732 ♣864
S: ♠5432 ♥KJT ♦K4 ♣QJ75
W: ♠T ♥AQ2 ♦Q865 ♣AK932
auction: P P P 1C 2C P 2S X P 3S 4S X P P P
play:
1. W: CA CT C4 C5
2. W: ST SQ SA S2
3. E: H4 HT HQ H3
4. W: D5 DJ DA D4
5. E: H5 HJ HA H6
6. W: H2 H7 S6 HK
7. E: DT DK D6 D9
8. S: S3 C2 SK SJ
9. N: H9 D2 C7 C3
10. N: H8 D3 S4 D8
11. S: CQ CK S7 C6
12. N: S9 C8 S5 C9
13. N: S8 D7 CJ DQ
"""


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (SECOND_FINESSE, "can spare only two tricks, but loses four:"),
        (SECOND_FINESSE, "The others are two spades."),
        (SECOND_FINESSE, "no second finesse is taken against West's ♥K, which is well placed."),
        (FINESSE_THEN_DROP, "a promoted heart and a heart by finesse."),
        (CLUBS_NEVER_BID, "West's show 6–7 points, four spades and three hearts."),
        (THIRD_HEART, "on the third round of hearts: North's lead at trick 4 uses up the ♥3."),
        (SPADES_BEATEN, "West bid four and took three: spades were lost to the ♠8, ♠10 and ♠A."),
        (SIX_LOST, "the defenders take four top winners and two other tricks."),
    ],
    ids=["sum", "others", "second-finesse", "ledger", "unbid-suit", "nil", "long-spades", "all-lost"],
)
def test_the_cause_is_named(text, said):
    assert said in handrec.render(handrec.parse(text))


@pytest.mark.parametrize(
    ("east", "west", "falls", "is_set_up"), [("JT", "8643", "DJ", True), ("J6", "T843", "DJ", False)]
)
def test_a_claim_is_explained_by_the_honour_that_falls(east, west, falls, is_set_up):
    hands = f"5432.5432.A5.432 T98.T98.{east}.JT987 AKQ.AK.KQ972.AKQ J76.QJ76.{west}.65"
    play = f"C6 C2 C7 CA, D2 D3 DA D{east[1]}, D5 {falls}\nclaim: 12"
    assert ("That sets up the diamonds." in story(hands, play, "3NT")) == is_set_up


def test_a_finesse_that_would_save_no_loser_is_not_blamed():
    # East's ♦K is in front of the queen, but wins a trick whether or not South leads towards it.
    hands = "5432.432.A432.32 T9.T98.KJ9.JT987 AKQJ8.AK5.Q5.AK4 76.QJ76.T876.Q65"
    play = (
        "S6 S2 S9 SA, SK S7 S3 ST, CA C5 C2 C7, CK C6 C3 C8, C4 CQ S4 C9, H2 H8 HA H6, HK H7 H3 H9, "
        "H5 HJ H4 HT, D6 D2 DK D5, CJ S8 D7 D3, SQ D8 S5 CT, SJ HQ D4 D9, DQ DT DA DJ"
    )
    told = story(hands, play, "6S")
    assert "♦K" in told.rpartition("can spare")[2]
    assert "no finesse is taken" not in told
