"""That the count and the ledger of a lesson's story bear out its moral."""

import handrec

UNBLOCK = """\
game: minibridge
dealer: N
N: ♠A6 ♥Q5 ♦AK872 ♣A963
E: ♠KJ9753 ♥73 ♦Q ♣QJT5
S: ♠T42 ♥AKJ82 ♦T3 ♣742
W: ♠Q8 ♥T964 ♦J9654 ♣K8
contract: game in notrump by North
play:
S7 S2 SQ SA, H5 H3 HJ H4, HA H6 HQ H7, HK H9 S6 S3, D3 D4 DK DQ, DA S5 DT D5, CA C5 C2 C8
D2 S9 S4 D6, S8 D7 SJ ST, SK C4 D9 C3, CQ C7 CK C6, DJ D8 CT H2, HT C9 CJ H8
"""

FIFTH_DIAMOND = """\
game: minibridge
dealer: N
N: ♠K3 ♥AT975 ♦KJ8 ♣Q83
E: ♠A976 ♥82 ♦T963 ♣T65
S: ♠42 ♥J4 ♦AQ742 ♣AK74
W: ♠QJT85 ♥KQ63 ♦5 ♣J92
contract: game in notrump by South
play:
SQ SK SA S2
"""

RUFFED_TWICE = """\
game: minibridge
tag Theme: give-a-ruff
dealer: N
N: ♠A976 ♥KT5 ♦AKQT6 ♣T
E: ♠842 ♥2 ♦J43 ♣K86532
S: ♠KQT5 ♥QJ97 ♦985 ♣J4
W: ♠J3 ♥A8643 ♦72 ♣AQ97
contract: game in spades by North
play:
H2 HJ HA H5, {? Which card? } H3 HK S2 H7, C2 C4 CA CT, H4 HT S4 H9, CK CJ C7 S6, S7 S8 SQ S3, S5 SJ SA C3
DA D3 D5 D2, DK D4 D8 D7, DQ DJ D9 H6, DT C5 HQ H8, S9 C6 ST C9, SK CQ D6 C8
"""

DISCARD = """\
game: minibridge
dealer: N
N: ♠98 ♥J943 ♦A752 ♣T52
E: ♠KQJT5 ♥K2 ♦KQJ ♣A87
S: ♠A6 ♥T875 ♦T86 ♣KQJ9
W: ♠7432 ♥AQ6 ♦943 ♣643
contract: game in spades by East
play:
CK C3 C2 CA, HK H5 H6 H3, H2 H7 HQ H4, HA H9 C7 H8, S2 S8 ST SA, CQ C4 C5 C8, CJ C6 CT S5
SK S6 S3 S9, DK D6 D3 DA, HJ SJ HT D4, DQ D8 D9 D2, DJ DT S4 D5, S7 D7 SQ C9
"""

IN_CLUBS = """\
game: minibridge
dealer: N
N: ♠KQ92 ♥K42 ♦A97 ♣743
E: ♠T63 ♥A98 ♦KQ8 ♣KQ52
S: ♠8754 ♥QT65 ♦T642 ♣T
W: ♠AJ ♥J73 ♦J53 ♣AJ986
contract: game in clubs by East
play:
S4 SA S2 S3, CJ C3 C2 CT, C9 C4 C5 D2, D3 D7 DQ D4, CK D6 C6 C7, D8 DT DJ DA, SK S6 S5 SJ
SQ ST S7 C8, CA H2 CQ H5, H3 H4 HA H6, DK HT D5 D9, H8 HQ H7 HK, S9 H9 S8 HJ
"""

SIX_HEARTS = """\
game: minibridge
tag Theme: choose-trumps
dealer: N
N: ♠7 ♥AQJT64 ♦J2 ♣JT86
E: ♠842 ♥83 ♦Q973 ♣K532
S: ♠T95 ♥K972 ♦KT85 ♣97
W: ♠AKQJ63 ♥5 ♦A64 ♣AQ4
{? Which game? }
contract: game in notrump by West
play:
HT H3 HK H5, H9 D4 H4 H8, H7 C4 HJ C2, HA D3 H2 D6, HQ S2 D5 S3, H6 D7 S5 S6, DJ D9 D8 DA
SA S7 S4 S9, CA C6 C3 C7, SK D2 S8 ST, SQ C8 C5 C9, SJ CT DQ DT, CQ CJ CK DK
"""

LOW_IN_THIRD_SEAT = """\
game: minibridge
dealer: S
N: ♠K3 ♥AT54 ♦KJ985 ♣94
E: ♠AJ72 ♥K862 ♦74 ♣QJ7
S: ♠QT98 ♥973 ♦Q62 ♣T86
W: ♠654 ♥QJ ♦AT3 ♣AK532
contract: game in notrump by West
play:
D8 D4 D2 DT, C2 C4 CJ C6, CQ C8 C3 C9, C7 CT CK D5, CA H4 H2 H3, C5 H5 S2 H7, HQ HA H6 H9
DK D7 D6 DA, HJ HT H8 S8, D3 D9 S7 DQ, S9 S4 SK SA, HK ST S5 S3, SJ SQ S6 DJ
"""


def story(text):
    return handrec.render(handrec.parse(text.replace(", ", "\n")))


def test_a_sure_trick_that_falls_under_another_is_not_said_to_be_left_uncashed():
    assert "(a heart is played under another winner)" in story(UNBLOCK)


def test_winners_that_fall_together_only_after_a_discard_were_thrown_away():
    assert "(two spades and a club are thrown away)" in story(SIX_HEARTS)


def test_a_long_card_that_is_all_but_sure_comes_before_a_slow_promotion():
    told = story(FIFTH_DIAMOND)
    assert ("one more in diamonds" in told, "Driving out" in told) == (True, False)


def test_the_plan_of_a_beaten_declarer_is_not_made_of_what_came_too_late():
    assert "Driving out the ♥A promotes three hearts" in story(RUFFED_TWICE)


def test_two_promotions_leave_room_in_the_plan_for_the_discard():
    assert "A loser can go on dummy's hearts" in story(DISCARD)


def test_a_suit_is_listed_once_among_the_losers():
    assert "loses the ♦A, two spades and the second heart" in story(IN_CLUBS)


def test_a_lesson_on_the_contract_gives_no_second_reason_and_counts_a_run_once():
    assert "the defenders take six of them. That already sets the contract.\n" in story(SIX_HEARTS)


def test_a_cheap_trick_is_put_down_to_the_last_defender_who_could_have_stopped_it():
    assert "The ♦10 wins trick 1, although South holds the queen." in story(LOW_IN_THIRD_SEAT)
