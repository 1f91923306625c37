"""That a story explains its result, and that its count, its play and its ledger agree."""

import re

import pytest

import handrec
from tests.narrate.test_highlights import analysed, events, record, spades
from tests.support import outcome


def story(hands, play, contract, auction=None):
    text = record(hands, play, contract)
    if auction:
        text = text.replace("contract:", f"dealer: S\nauction: {auction} P P P\ncontract:")
    assert not outcome(text).faults
    return handrec.render(handrec.parse(text))


# South has eleven sure tricks, and a fourth diamond if they split 3–3.
ELEVEN = "432.432.543.5432 876.876.J876.876 AKQ.A5.AKQ2.AKQJ JT95.KQJT9.T9.T9"
CASHED = "HK H2 H6 HA, SA S5 S2 S6, SK S9 S3 S7, SQ ST S4 S8, CA C9 C2 C6, CK CT C3 C7, CQ SJ C4 C8"
DIAMONDS = "DA D9 D3 D6, DK DT D4 D7, DQ H9 D5 D8, CJ HT C5 H7, D2 HJ H3 DJ, H8 H5 HQ H4"


def test_a_failed_contract_is_told_what_denied_it():
    told = story(ELEVEN, f"{CASHED}, {DIAMONDS}", "6NT")
    assert "the diamonds split 4–2 instead of 3–3." in told
    assert "not 3–3" not in told
    assert "instead of" not in story(ELEVEN, f"{CASHED}, {DIAMONDS}", "5NT")


def test_a_split_is_not_the_reason_for_more_tricks_than_it_denied():
    told = story(ELEVEN, f"{CASHED}, {DIAMONDS}", "7NT")
    assert "split 4–2 instead of 3–3; the defenders drive out the ♥A and take a heart." in told
    assert "sets the contract" not in told


def test_with_the_solver_a_hopeless_contract_blames_nobody():
    told = analysed(ELEVEN, f"{CASHED}, {DIAMONDS}", "7NT")
    assert "7NT cannot be made against best defence, which holds South to eleven tricks" in told
    assert told.index("cannot be made") < told.index("The contract is")
    assert "cost" not in told


TOP_LOSERS = "5432.432.432.432 876.765.765.8765 AKQJT.98.AKQ.AKQ 9.AKQJT.JT98.JT9"
TWO_HEARTS = "HA H2 H5 H8, HK H3 H6 H9, HQ H4 H7 ST, SA S9 S2 S6, SK HT S3 S7, SQ HJ S4 S8\nclaim: 11"


def test_top_losers_are_the_reason_and_come_in_their_place():
    told = story(TOP_LOSERS, TWO_HEARTS, "6S")
    assert " only one trick, and the defenders take two top winners." in told
    assert "start with two hearts. That already sets the contract." in told


@pytest.mark.parametrize(
    ("auction", "compared"),
    [("2S P 6S", True), ("2S P 5S P 6S", True), ("2S 6H 6S", False), ("2S P 6C P 6S", False), (None, False)],
)
def test_a_lower_contract_is_compared_only_if_the_auction_allowed_it(auction, compared):
    assert ("In 5♠" in story(TOP_LOSERS, TWO_HEARTS, "6S", auction)) == compared


def test_a_trick_cut_short_by_a_claim_is_told_whole():
    play = TWO_HEARTS.replace("\nclaim", ", DA D8 D2\nclaim")
    assert "South then leads the ♦A, and West's ♦8 and dummy's ♦2 are played to it." in story(
        TOP_LOSERS, play, "6S"
    )


@pytest.mark.parametrize(("contract", "counted"), [("5S", True), ("6S", False)])
def test_a_source_that_loses_too_many_tricks_is_not_counted(contract, counted):
    hands = "5432.432.432.432 876.765.765.8765 AKQJT.AK.QJT.AKQ 9.QJT98.AK98.JT9"
    assert ("Driving out the ♦A and ♦K" in story(hands, "HQ H2 H5 HA", contract)) == counted


def test_the_ledger_says_what_became_of_a_sure_trick_and_counts_every_ruff():
    hands = "432.2.AK32.86543 765.9876.QJT.KQJ AKQJT.A43.4.AT92 98.KQJT5.98765.7"
    play = "C7 C3 CJ CA, HA H5 H2 H6, H3 HT S2 H7, DA DT D4 D5, D2 DJ ST D6, H4 HJ S3 H8, DK DQ C2 D7"
    play += ", S4 S5 SA S8, SK S9 C4 S6, SQ D8 C5 S7, SJ D9 C6 H9, C9 HQ C8 CQ, CK CT HK D3"
    assert " are the nine sure tricks and two ruffs in dummy." in story(hands, play, "4S")
    play = "C7 C3 CJ CA, HA H5 H2 H6, H3 HT S2 H7, DA DT D4 D5, D2 DJ ST D6, H4 HJ S3 H8, S4 S5 SA S8"
    play += ", SK S9 C4 S6, SQ D8 DK S7, SJ D9 C6 H9, C9 HQ C8 CQ, CK CT HK C5, DQ C2 D7 D3"
    assert "eight of the nine sure tricks (a diamond is thrown away) and two ruffs" in story(
        hands, play, "4S"
    )


@pytest.mark.parametrize(("east", "west", "second"), [("65", "QJT98", "S5"), ("6", "QJT985", "H3")])
def test_a_hold_up_cuts_off_only_a_defender_who_had_a_card_left(east, west, second):
    told = events(f"432.AK {east}.5432 AK7.QJ {west}.T9", f"SQ S2 S6 S7, SJ S3 {second} SK")
    assert "holds up" in told
    assert ("leaves East with no spade" in told) == (second == "S5")


def test_a_king_that_could_win_is_held_up():
    told = events("3.AKQ AQJ8542 K97 T6", "ST S3 SJ S7")
    assert told == "South holds up the ♠K and lets East's ♠J win; the spades are 7–2."


def test_a_finesse_is_marked_once_a_defender_shows_out():
    told = spades("AKT2 4 Q653 J987", "SQ S7 S2 S4, S3 S8 SK H7, H4 H8 HK H9, S5 S9 ST C8")
    assert "The spades split 4–1, and once East shows out South can safely finesse dummy's ♠10" in told


def test_a_run_that_is_interrupted_is_told_in_two_parts():
    hands = "432.AKQ 765.432 T98.765 AKQJ.JT98"
    told = events(hands, "SA S2 S5 S8, SK S3 S6 S9, HJ HA H2 H5, S4 S7 ST SQ")
    assert "take two of them, with one more to come" in told


# South has eight sure tricks, and more in clubs once the ace is gone.
CLUBS_TO_SET_UP = "432.432.432.QJT9 876.876.8765.A87 AKQ.AKQ.AK.K6543 JT95.JT95.QJT9.2"
TOPS = (
    "DQ D2 D5 DA, SA S5 S2 S6, SK S9 S3 S7, SQ ST S4 S8, HA H5 H2 H6, HK H9 H3 H7, HQ HT H4 H8, DK D9 D3 D6"
)


def test_the_card_that_lost_the_ending_is_named_without_the_solver():
    play = f"{TOPS}, C3 C2 C9 CA, D7 C4 DT D4, DJ CT D8 C5, SJ CJ C7 C6, HJ CQ C8 CK"
    told = story(CLUBS_TO_SET_UP, play, "3NT")
    assert "the cards lie, cashing the ♦K" in told
    assert "rick 8" in told
    assert "leading the ♣3" in told


def test_stoppers_that_are_led_out_are_the_reason():
    play = "DQ D2 D5 DA, DK D9 D3 D6, SA S5 S2 S6, SK S9 S3 S7, SQ ST S4 S8, HA H5 H2 H6, HK H9 H3 H7"
    play += ", HQ HT H4 H8, C3 C2 C9 CA, D7 C4 DT D4, DJ CT D8 C5, SJ CJ C7 C6, HJ CQ C8 CK"
    hands = "432.432.432.QJT9 876.876.8765.A87 AKQ.AKQ.AK.K6543 JT95.JT95.QJT9.2"
    assert "rick 8" in story(hands, play, "3NT")
    assert "uses up the diamond stoppers before setting up the clubs" in story(hands, play, "5NT")


def test_top_cards_in_declarers_own_long_suit_are_not_a_suit_that_runs():
    hands = "KQ82.QT.T9874.AJ J94.KJ95.J32.865 A753.A63.Q5.K973 T6.8742.AK6.QT42"
    play = "DA D4 D2 D5, DK D7 D3 DQ, D6 D8 DJ S3, H5 H3 H2 HT\nclaim: 8"
    assert not re.search("cannot stop|nothing stops", story(hands, play, "3NT"))


def test_a_suit_that_runs_is_said_to_have_been_stopped_once():
    hands = "Q42.AQT97.Q3.Q98 KJ753.K4.J97.T42 A98.862.K42.AKJ5 T6.J53.AT865.763"
    play = "D6 D3 DJ DK, H6 H5 H7 HK, D9 D2 DA DQ, DT S2 D7 D4, D8 S4 S3 S8, D5 H9 S5 H8\nclaim: 8"
    assert "nothing stops the defenders' diamonds after declarer has won one round" in story(
        hands, play, "3NT"
    )


def test_a_suit_that_the_defenders_run_is_told_once_with_its_stopper():
    hands = "432.432.432.QJT9 9876.9876.87.A87 AKQ.AKQ.A6.K5432 JT5.JT5.KQJT95.6"
    play = "DK D2 D7 DA, C2 C6 C9 CA, D8 D6 D9 D3, DQ D4 S6 C3, DJ S2 S7 C4, DT S3 H6 C5\nclaim: 7"
    told = story(hands, play, "3NT")
    assert "nothing stops the defenders' diamonds once the ♦A is gone" in told
    assert "the defenders take four diamonds" not in told.lower()


def test_a_split_that_was_never_tested_is_not_given_beside_a_real_reason():
    hands = "432.432.5432.AQ2 876.876.J876.K87 AKQ.AKQ.AKQ.6543 JT95.JT95.T9.JT9"
    told = story(hands, "SJ S2 S6 SA, C3 C9 CQ CK, S7 SK S5 S3, HA H5 H2 H6, HK H9 H3 H7\nclaim: 11", "6NT")
    assert "the club finesse loses to East's ♣K." in told
    assert "A finesse of" not in told
    assert "split 4–2" not in told


def test_winners_with_no_entry_are_the_reason():
    hands = "432.432.43.QJT98 876.876.8765.765 AKQ.AKQ5.AK92.AK JT95.JT9.QJT.432"
    play = (
        "DQ D3 D5 DA, CA C2 C8 C5, CK C3 C9 C6, DK DT D4 D6, D2 DJ S2 D7, SJ S3 S6 SA, SK S5 S4 S7, "
        "SQ S9 H2 S8, HA H9 H3 H6, HK HT H4 H7, HQ HJ CT H8, H5 C4 CJ C7, D9 ST CQ D8"
    )
    assert "there is no entry to cash dummy's ♣Q, ♣J and ♣10" in story(hands, play, "7NT")


def test_an_honour_that_does_not_drop_is_the_reason():
    hands = "AJT9.432.432.432 76.876.8765.8765 K854.AK5.AKQ.AKQ Q32.QJT9.JT9.JT9"
    play = "HQ H2 H6 HA, SK S2 S9 S6, S4 S3 SA S7, SJ H7 S5 SQ, HJ H3 H8 HK\nclaim: 12"
    told = story(hands, play, "7S")
    assert "West's ♠Q, well placed for a finesse, does not drop under the ♠K and ♠A" in told
    assert told.count("does not drop") == 1


def test_only_an_honour_is_led_away_from():
    assert "leads the ♠3, away from the ace, and South's ♠K wins" in events(
        "754.543 J62.876 KT.AKQ2 AQ983.JT9", "S3 S4 SJ SK"
    )
    hands = "8.AJ7.QJ75.Q9764 Q97652.Q984.A93. T43.K63.KT84.AK3 AKJ.T52.62.JT852"
    assert "♦9" not in events(hands, "SA S8 S2 S3, D2 D7 DA D4, D3 D8 D6 D5", "1C")


def test_a_declarer_who_had_enough_is_told_so():
    hands = "432.432.432.AQ32 876.876.876.KJT9 AKQ.AKQ.AK5.7654 JT95.JT95.QJT9.8"
    play = "SJ S2 S6 SA, C4 C8 CQ CK\nclaim: 8"
    assert re.search("trick 2 with enough winners|winners from trick 2", story(hands, play, "3NT"))
    assert "winners" not in story(hands, play, "4NT")


def test_an_honour_is_not_blamed_for_a_trick_that_came():
    hands = "A42.432.432.5432 JT9.876.8765.987 Q87.AKQ.AKQ.AKQ6 K653.JT95.JT9.JT"
    play = "HJ H2 H6 HA, S7 SK S2 S9, HT H3 H7 HK, SQ S3 S4 ST, S8 S5 SA SJ\nclaim: 11"
    assert "wrong side" not in story(hands, play, "6NT")


def test_an_honour_that_goes_up_in_second_seat_was_not_spared_a_finesse():
    hands = "Q87.432.432.5432 J96.876.8765.987 AT4.AKQ.AKQ.AKQ6 K532.JT95.JT9.JT"
    assert "no finesse taken" not in story(hands, "HJ H2 H6 HA, ST SK S7 S6\nclaim: 11", "6NT")


def test_a_trump_split_is_not_blamed_for_a_ruff():
    hands = "5432.432.432.432 6.A5.765.AQJT985 AKQJ.KQ6.AKQ.K76 T987.JT987.JT98."
    play = "DJ D2 D5 DA, H6 H7 H2 HA, CQ CK S7 C2, D8 D3 D6 DK, SA S8 S2 S6, SK S9 S3 C5\nclaim: 11"
    assert "a 7–0 club split gives West a ruff." in story(hands, play, "6S")
    assert "and trumps split" not in story(hands, play, "6S")


def test_a_winner_that_declarer_ruffs_is_not_thrown_away():
    hands = "432.2.AK32.86543 765.9876.QJT.KQJ AKQJT.A43.4.AT92 98.KQJT5.98765.7"
    play = "C7 C3 CJ CA, HA H5 H2 H6, H3 HT S2 H7, DA DT D4 D5, DK DJ ST D6, H4 HJ S3 H8, S4 S5 SA S8"
    play += ", SK S9 C4 S6, SQ D7 C5 S7, SJ D8 C6 H9, C2 D9 C8 CQ, CK C9 HQ D2, DQ CT HK D3"
    assert "(a diamond is ruffed by declarer)" in story(hands, play, "4S")


KING_UNDER_A_RUFF = """\
game: minibridge
dealer: N
N: ♠J96432 ♥JT4 ♦AT9 ♣9
E: ♠A875 ♥A97532 ♦5 ♣KT
S: ♠KQT ♥6 ♦432 ♣J87543
W: ♠- ♥KQ8 ♦KQJ876 ♣AQ62
contract: game in hearts by West
play:
1. N: C9 CT CJ CQ
2. W: C2 H4 CK C3
3. N: DA D5 D2 D6
4. N: HJ H2 H6 HQ
5. W: HK HT H3 C4
6. W: DK D9 S5 D3
7. W: CA S2 S7 C5
8. W: DQ DT H9 D4
9. E: SA ST D7 S3
10. E: S8 SQ H8 S4
11. W: DJ S6 H5 C7
12. E: HA SK C6 S9
13. E: H7 C8 D8 SJ
"""


def test_a_winner_that_falls_under_a_ruff_is_lost_to_it():
    assert "(a club is lost to a ruff)" in handrec.render(handrec.parse(KING_UNDER_A_RUFF))


TOO_HIGH = """\
game: bridge
dealer: S
vul: none
N: ♠53 ♥92 ♦K42 ♣KT5432
E: ♠QT2 ♥KT876 ♦AQ986 ♣-
S: ♠A9876 ♥A43 ♦T53 ♣J8
W: ♠KJ4 ♥QJ5 ♦J7 ♣AQ976
auction: 2NT P P P
play:
1. W: C7 C2 D6 C8
2. S: CJ CA C3 H6
3. W: H5 H9 HK H3
4. E: HT HA HJ H2
5. S: SA S4 S3 S2
6. S: S6 SJ S5 SQ
7. E: H7 H4 HQ C4
8. W: SK C5 ST S7
9. W: D7 D2 DQ D3
10. E: H8 S8 C6 CT
11. E: DA D5 DJ D4
12. E: D8 DT C9 DK
13. N: CK D9 S9 CQ
"""


def test_a_contract_far_beyond_its_points_says_so():
    assert "declarer's side has only 15 of the 40 points" in handrec.render(handrec.parse(TOO_HIGH))


def test_a_split_is_not_blamed_when_declarers_own_card_lost_the_contract():
    hands = "432.432.543.5432 876.876.JT98.876 AKQ.AQ.AKQ2.AKQJ JT95.KJT95.76.T9"
    play = "HJ H2 H6 HA, DA D6 D3 D8, DK D7 D4 D9, DQ H5 D5 DT, SA S5 S2 S6, SK S9 S3 S7, SQ ST S4 S8"
    play += ", CA C9 C2 C6, CK CT C3 C7, CQ SJ C4 C8, CJ H9 C5 H7, D2 HT H3 DJ, H8 HQ HK H4"
    assert "instead of 3–3" in story(hands, play, "6NT")
    told = analysed(hands, play, "6NT")
    assert "the deal turns at trick 1" in told
    assert "instead of 3–3" not in told


def test_a_lone_doubled_undertrick_is_not_the_first():
    assert "**100** for one undertrick." in story(ELEVEN, f"{CASHED}, {DIAMONDS}", "6NTX")


ACE_RUFFED_IN_DUMMY = """\
game: minibridge
dealer: E
N: ♠Q ♥JT76 ♦AQ954 ♣643
E: ♠A7652 ♥A84 ♦J7 ♣AQT
S: ♠KJT ♥KQ5 ♦862 ♣J852
W: ♠9843 ♥932 ♦KT3 ♣K97
contract: part-score in spades by East
play:
1. S: HK H2 H6 HA
2. E: CQ C2 C7 C3
3. E: SA ST S3 SQ
4. E: CT CJ CK C4
5. W: S4 D4 S5 SJ
6. S: D2 D3 DQ D7
7. N: HJ H4 H5 H3
8. N: H7 H8 HQ H9
9. S: SK S8 C6 S2
10. S: D6 DT DA DJ
11. N: HT S6 C5 C9
12. E: CA C8 S9 D5
13. W: DK D9 S7 D8
"""


def test_a_winner_that_dummy_ruffs_is_ruffed_in_dummy():
    assert "(a club is ruffed in dummy)" in handrec.render(handrec.parse(ACE_RUFFED_IN_DUMMY))


KING_AFTER_THE_RUFF = """\
game: spades
dealer: W
N: ♠A5 ♥AT8752 ♦KQT ♣Q9
E: ♠Q83 ♥J64 ♦AJ53 ♣T65
S: ♠K9762 ♥- ♦9862 ♣J832
W: ♠JT4 ♥KQ93 ♦74 ♣AK74
bids: N 3, E 2, S 3, W 4
play:
1. N: HA H4 D2 H3
2. N: H2 H6 S2 H9
3. S: D6 D4 DQ DA
4. E: D3 D8 D7 DT
5. N: DK D5 D9 S4
6. W: CA C9 C5 C2
7. W: CK CQ C6 C3
8. W: C4 S5 CT C8
9. N: H5 HJ S6 HQ
10. S: CJ C7 H7 S3
11. E: DJ S7 ST SA
12. N: HT S8 S9 HK
13. S: SK SJ H8 SQ
"""


def test_a_king_played_after_the_ruff_falls_under_it():
    told = handrec.render(handrec.parse(KING_AFTER_THE_RUFF))
    assert "West's ♥K falls under South's ruff at trick 12" in told


def test_a_guard_that_is_thrown_is_the_reason_for_the_run():
    hands = "Q4.AKQJ.432.5432 65.8765.8765.A76 T932.32.AKQ.KQJT AKJ87.T94.JT9.98"
    play = "HT HA H5 H2, HK H6 H3 H4, HQ H7 S2 H9, C2 CA CT C8, S6 S3 SJ S4, SA SQ S5 S9, SK D2 D5 ST"
    told = story(hands, f"{play}, S8 D3 D6 CJ, S7 D4 D7 CQ\nclaim: 7", "3NT")
    assert "winners" not in told
    assert "the discard of the ♠2 at trick 3 gives up a guard, and the defenders take five spades" in told
    assert "cannot stop" not in told


def test_a_lead_that_wins_is_named_once():
    hands = "5432.432.432.432 876.765.AK5.8765 AKQJT.98.876.AKQ 9.AKQJT.QJT9.JT9"
    play = "HA H2 H5 H8, DQ D2 DA D7, C5 CA C9 C2, SA S9 S2 S6, SK HT S3 S7, SQ HJ S4 S8\nclaim: 10"
    assert "leads the ♥A, which wins, and the defenders then take the ♦A." in story(hands, play, "4S")


def test_trumps_are_drawn_after_the_finesses_that_draw_them():
    hands = "A876.543.5432.54 32.876.9876.9876 QJT95.AKQ.AK.AK3 K4.JT92.QJT.QJT2"
    told = story(hands, "HJ H3 H6 HA, SQ S4 S6 S2, SJ SK SA S3, D2 D6 DA DT, DK DJ D3 D7\nclaim: 13", "6S")
    assert told.index("finesses the ♠Q") < told.index("covers") < told.index("draws trumps in two rounds")


def test_a_jack_is_not_won_by_finesse_when_the_queen_is_ruffed_out():
    hands = "53.9743.AKQ2.A32 Q97.86.JT9.KQJT9 AJT6.AKQJ.543.54 K842.T52.876.876"
    play = "C8 CA C9 C4, S3 S7 ST SK, C7 C2 CK C5, CQ HJ C6 C3, SA S2 S5 S9, S6 S4 H3 SQ, H4 H6 HA H2"
    play += ", HK H5 H7 H8, HQ HT H9 CT, SJ S8 D2 CJ, D3 D6 DA D9, DK DT D4 D7, DQ DJ D5 D8"
    told = story(hands, play, "4H")
    assert "a promoted spade" in told
    assert "by finesse" not in told
