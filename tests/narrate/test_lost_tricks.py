"""That each lost trick is put down to its own cause, and told once."""

import pytest

import handrec
from handrec.analysis.count import trick_count_of
from handrec.games.declaring.plan import count_message
from handrec.model.cards import SPADES
from tests.narrate.test_highlights import record
from tests.narrate.test_results import story
from tests.support import outcome

CLUB_KING_BEHIND = """\
game: minibridge
dealer: N
N: ♠- ♥A98752 ♦8532 ♣K62
E: ♠98 ♥KQ63 ♦AKT ♣9853
S: ♠KJ652 ♥JT ♦QJ76 ♣74
W: ♠AQT743 ♥4 ♦94 ♣AQJT
contract: game in spades by West
play:
1. N: D2 DK D6 D4
2. E: S8 S2 SQ H2
3. W: H4 HA H3 HT
4. N: H5 HQ HJ CT
5. E: S9 SJ SA H7
6. W: ST D3 C3 SK
7. S: C4 CJ CK C5
8. N: C2 C8 C7 CQ
9. W: S7 C6 DT S5
10. W: D9 D5 DA D7
11. E: HK S6 CA H8
12. S: DQ S3 D8 H6
13. W: S4 H9 C9 DJ
"""

CLUB_QUEEN_IN_FRONT = """\
game: minibridge
dealer: S
N: ♠AK74 ♥K63 ♦Q76 ♣532
E: ♠- ♥A975 ♦T8532 ♣Q864
S: ♠QJ98 ♥QT8 ♦9 ♣AKJT7
W: ♠T6532 ♥J42 ♦AKJ4 ♣9
contract: game in spades by South
play:
1. W: DA D6 D2 D9
2. W: H2 H3 HA H8
3. E: DT S8 D4 D7
4. S: SQ S2 S4 D3
5. S: HT H4 HK H5
6. N: C2 C4 CK C9
7. S: SJ S3 S7 D5
8. S: S9 S5 SK C6
9. N: SA H7 C7 S6
10. N: H6 H9 HQ HJ
11. S: CJ DJ C3 CQ
12. E: D8 CT DK DQ
13. W: ST C5 C8 CA
"""

NO_TRUMP_FOR_THE_RUFF = """\
game: bridge
dealer: N
vul: EW
N: ♠Q65 ♥KQ93 ♦A ♣AK963
E: ♠KJ9 ♥865 ♦T8742 ♣Q7
S: ♠T32 ♥AJ742 ♦J65 ♣T2
W: ♠A874 ♥T ♦KQ93 ♣J854
auction: 1C P 1H P 4H P P P
play:
1. W: DK DA D2 D5
2. N: HK H5 H2 HT
3. N: H9 H6 H4 S4
4. N: H3 H8 HJ D3
5. S: C2 C4 CK C7
6. N: CA CQ CT C5
7. N: C9 D4 H7 C8
8. S: D6 D9 HQ D7
9. N: C3 D8 HA CJ
10. S: DJ DQ C6 DT
11. W: SA S5 S9 S2
12. W: S7 S6 SJ S3
13. E: SK ST S8 SQ
"""

ONE_LEAD = """\
game: bridge
dealer: E
vul: both
N: ♠T ♥J62 ♦KQT65 ♣QJT6
E: ♠J93 ♥Q987 ♦A ♣K9432
S: ♠KQ2 ♥AKT3 ♦932 ♣A85
W: ♠A87654 ♥54 ♦J874 ♣7
auction: P 1NT P 2NT P 3NT P P P
play:
1. W: S6 ST SJ SQ
2. S: D2 D4 DQ DA
3. E: S9 S2 S4 H2
4. E: S3 SK SA C6
5. W: S8 D5 C2 H3
6. W: S7 D6 C3 D3
7. W: S5 CT H7 C5
8. W: H4 HJ HQ HK
9. S: HA H5 H6 H8
10. S: HT D7 CJ H9
11. S: D9 DJ DK C4
12. N: DT C9 C8 D8
13. N: CQ CK CA C7
"""

ACE_TOLD_ALREADY = """\
game: minibridge
dealer: E
N: ♠97654 ♥T ♦Q754 ♣T95
E: ♠QT8 ♥K5 ♦KJT6 ♣Q832
S: ♠AJ32 ♥AJ742 ♦8 ♣AJ7
W: ♠K ♥Q9863 ♦A932 ♣K64
contract: part-score in diamonds by West
play:
1. N: HT HK HA H3
2. S: HJ HQ D4 H5
3. N: S4 ST SA SK
4. S: CA C4 C5 C2
5. S: S2 C6 S9 SQ
6. E: D6 D8 DA D5
7. W: D2 D7 DK S3
8. E: C3 C7 CK C9
9. W: H6 CT DT H2
10. E: DJ H4 D3 DQ
11. N: S5 S8 SJ D9
12. W: H9 S6 C8 H7
13. W: H8 S7 CQ CJ
"""

FIVE_DISCARDS = """\
game: bridge
dealer: E
vul: NS
N: ♠543 ♥AKJ8 ♦6 ♣AQJ32
E: ♠K9762 ♥976 ♦742 ♣64
S: ♠J ♥543 ♦AKQJ9853 ♣5
W: ♠AQT8 ♥QT2 ♦T ♣KT987
auction: P 1D X XX 1S 3D P 3H P 4H P P P
play:
1. E: S6 SJ SA S3
2. W: H2 HJ H6 H3
3. N: CA C4 C5 C7
4. N: S4 S7 H4 S8
5. S: H5 HT HK H7
6. N: HA H9 D3 HQ
7. N: D6 D7 DJ DT
8. S: DA C8 S5 D2
9. S: DK ST C2 D4
10. S: DQ C9 C3 S2
11. S: D9 SQ CJ C6
12. S: D8 CT CQ S9
13. S: D5 CK H8 SK
"""

SMALL_DIAMONDS = """\
game: minibridge
dealer: E
N: ♠K9765 ♥A92 ♦AQT ♣J6
E: ♠AQJ8 ♥6 ♦9764 ♣8753
S: ♠T42 ♥T87543 ♦J5 ♣92
W: ♠3 ♥KQJ ♦K832 ♣AKQT4
contract: game in notrump by West
play:
1. N: S6 S8 ST S3
2. S: H3 HJ HA H6
3. N: H9 D4 H4 HQ
4. W: CA C6 C3 C2
5. W: CK CJ C5 C9
6. W: C4 S5 C7 S2
7. E: SA S4 D2 S7
8. E: C8 H5 CT S9
9. W: CQ DT D6 H7
10. W: HK H2 SJ H8
11. W: DK DA D9 D5
12. N: SK SQ DJ D3
13. N: DQ D7 HT D8
"""

SAFE_NIL = """\
game: spades
dealer: N
N: ♠T2 ♥QT874 ♦Q74 ♣AQ7
E: ♠AQJ987 ♥AK2 ♦A6 ♣K6
S: ♠643 ♥- ♦JT98532 ♣T43
W: ♠K5 ♥J9653 ♦K ♣J9852
bids: E 8, S nil, W 1, N 1
play:
1. E: H2 CT HJ HQ
2. N: H4 HK C3 H3
3. E: C6 C4 C2 C7
4. N: H7 HA D8 H5
5. E: DA DJ DK D4
6. E: D6 D5 S5 D7
7. W: C5 CA CK D2
8. N: HT S7 S3 H6
9. E: SA S6 SK S2
10. E: SQ S4 C8 ST
11. E: S8 D3 C9 H8
12. E: S9 D9 CJ DQ
13. E: SJ DT H9 CQ
"""


@pytest.mark.parametrize(
    ("text", "said", "unsaid"),
    [
        (CLUB_KING_BEHIND, "loses four: North's ♣K is badly placed. The others", "sets the contract"),
        (CLUB_QUEEN_IN_FRONT, "no finesse is taken against East's ♣Q, which is well placed", "badly"),
        (NO_TRUMP_FOR_THE_RUFF, "dummy has no trump left to ruff the third diamond", "no entry to cash"),
        (ONE_LEAD, "nothing stops the defenders' spades", "does not start on"),
        (SMALL_DIAMONDS, "West can spare only four tricks", "before setting up"),
        (ACE_TOLD_ALREADY, "The defenders' other tricks are the ♣A and the ♦Q.", "later win"),
        (FIVE_DISCARDS, "a spade and four clubs on dummy's diamonds.", "♦9 and ♦8"),
        (SAFE_NIL, "♦J goes under", "at trick 13"),
    ],
    ids=["behind", "in-front", "no-ruff", "no-time", "small-cards", "told-once", "discards", "last-card"],
)
def test_what_is_blamed_and_what_is_not(text, said, unsaid):
    told = handrec.render(handrec.parse(text))
    assert said in told
    assert unsaid not in told


NINE_TRUMPS = "AJT9.432.432.432 7.8765.8765.8765 K8543.AK.AKQ.AKQ Q62.QJT9.JT9.JT9"
FROM_THE_TOP = "HQ H2 H5 HA, SK S2 S9 S7, S3 S6 SA H6, SJ H7 S4 SQ, HJ H3 H8 HK\nclaim: 12"


def test_a_trump_split_that_the_count_hoped_for_is_answered():
    assert "Trumps split 3–1, not 2–2." in story(NINE_TRUMPS, FROM_THE_TOP, "6S")


def test_the_count_finds_no_more_tricks_in_a_suit_than_it_has_rounds():
    # Five spades: two sure, two promoted, and the last by a finesse or a split, but not by both.
    hands = "KT654.432.432.32 .8765.8765.87654 AJ987.AKQ.AKQ.AK Q32.JT9.JT9.QJT9"
    played = outcome(record(hands, "HJ H2 H5 HA", "6S"))
    count = trick_count_of(played)
    told = str(count_message(played, count, [each for each in count.sources if each.suit == SPADES]))
    assert "promotes two spades" in told
    assert ("A finesse" in told) != ("Length gives" in told)


LOST_ENDING = """\
game: minibridge
dealer: W
N: ♠9852 ♥KJ765 ♦K4 ♣72
E: ♠AKJT4 ♥98 ♦Q7 ♣J965
S: ♠73 ♥Q4 ♦T8632 ♣K843
W: ♠Q6 ♥AT32 ♦AJ95 ♣AQT
contract: game in notrump by West
play:
1. N: H6 H8 HQ HA
2. W: SQ S2 S4 S3
3. W: S6 S8 ST S7
4. E: SA D2 D5 S5
5. E: SK D3 H2 S9
6. E: SJ D6 H3 C2
7. E: D7 D8 DJ DK
8. N: HK H9 H4 HT
9. N: HJ C5 C3 CT
10. N: H7 C6 C4 CQ
11. N: H5 C9 DT D9
12. N: C7 CJ C8 CA
13. W: DA D4 DQ CK
"""


def test_the_card_that_lost_the_ending_is_told_with_its_harm():
    told = handrec.render(handrec.parse(LOST_ENDING))
    assert "♦7 at trick 7 lets the defenders in for five tricks; as the cards lie, the ♣5 succeeds" in told


def test_a_claim_at_the_first_trick_is_not_of_the_last_tricks():
    assert "gives South twelve of the thirteen tricks" in story(NINE_TRUMPS, "HQ H2\nclaim: 12", "6S")


# South has nine tricks outside diamonds.
DIAMONDS = "5432.432.A432.32 T9.T98.J.JT98765 AKQJ.AKQ.KQ65.AK 876.J765.T987.Q4"
TRUMPS_DRAWN = "CQ C2 C5 CA, SA S6 S2 S9, SK S7 S3 ST, SQ S8 S4 C6"


def test_a_bad_side_suit_split_is_told_though_the_count_never_named_it():
    play = (
        f"{TRUMPS_DRAWN}, DK D7 D2 DJ, DQ D8 D3 C7, D5 D9 DA C8, D4 C9 D6 DT, "
        "C4 C3 CT CK, HA H5 H2 H8, HK H6 H3 H9, HQ H7 H4 HT, SJ HJ S5 CJ"
    )
    assert "the diamonds split 4–1 instead of 3–2." in story(DIAMONDS, play, "7S")


def test_a_slow_loser_is_told_with_the_card_that_won_it():
    hands = "5432.432.5432.32 T9.T98.J6.JT9876 AKQJ.AK5.AKQ.AK5 876.QJ76.T987.Q4"
    play = (
        "CQ C2 C6 CA, CK C4 C3 C7, SA S6 S2 S9, SK S7 S3 ST, SQ S8 S4 C8, C5 H6 S5 C9, "
        "D2 D6 DA D7, DK D8 D3 DJ, DQ D9 D4 CT, HA H7 H2 H8, HK HJ H3 H9, H5 HQ H4 HT, DT D5 CJ SJ"
    )
    assert "loses the third heart (to the ♥Q)." in story(hands, play, "7S")


def test_an_early_claim_names_the_cards_that_it_gives_up():
    hands = "5432.432.5432.32 T9.AT9.J6.JT9876 AKQJ.KQ5.AKQ.AK5 876.J876.T987.Q4"
    play = "CQ C2 C6 CA, SA S6 S2 S9\nclaim: "
    assert "the defenders still hold the ♥A." in story(hands, play + "12", "4S")
    assert "still hold" not in story(hands, play + "11", "4S")


TWO_RUFFS_ONE_FROM_LENGTH = """\
game: bridge
dealer: N
vul: NS
N: ♠Q72 ♥A87 ♦T764 ♣J74
E: ♠- ♥QJ43 ♦AKJ3 ♣AKT32
S: ♠AJT3 ♥KT962 ♦95 ♣Q6
W: ♠K98654 ♥5 ♦Q82 ♣985
auction: P 1C 1H P 2H P P P
play:
1. W: S6 S7 H3 S3
2. E: DA D5 D2 D4
3. E: DK D9 D8 D6
4. E: CA C6 C5 C4
5. E: D3 H2 DQ D7
6. S: H6 H5 HA H4
7. N: H7 HJ HK S4
8. S: SA S5 S2 HQ
9. E: CK CQ C8 C7
10. E: DJ H9 S8 DT
11. S: SJ SK SQ C2
12. W: S9 H8 C3 ST
13. N: CJ CT HT C9
"""


def test_too_few_points_do_not_hide_a_bad_break():
    told = handrec.render(handrec.parse(TWO_RUFFS_ONE_FROM_LENGTH))
    assert "East ruffs two spades" in told
    assert "only 17 of the 40 points, and trumps split 4–1" in told
