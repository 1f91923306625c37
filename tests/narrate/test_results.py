"""That a story explains its result, and that its count, its play and its ledger agree."""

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
ELEVEN = "432.432.5432.432 876.876.J876.876 AKQ.A5.AKQ.AKQJT JT95.KQJT9.T9.95"
CASHED = "HK H2 H6 HA, SA S5 S2 S6, SK S9 S3 S7, SQ ST S4 S8, CA C5 C2 C6, CK C9 C3 C7, CQ SJ C4 C8"
DIAMONDS = "DA D9 D2 D6, DK DT D3 D7, DQ H9 D4 D8, CJ HT H3 H7, CT HJ H4 H8, H5 HQ D5 DJ"


def test_a_failed_contract_is_told_what_denied_it():
    told = story(ELEVEN, f"{CASHED}, {DIAMONDS}", "7NT")
    assert "the diamonds split 4–2 instead of 3–3." in told
    assert "do not split well" not in told
    assert "instead of" not in story(ELEVEN, f"{CASHED}, {DIAMONDS}", "6NT")


def test_with_the_solver_a_hopeless_contract_blames_nobody():
    told = analysed(ELEVEN, f"{CASHED}, {DIAMONDS}", "7NT")
    assert "7NT cannot be made against best defence, which holds South to twelve tricks" in told
    assert told.index("cannot be made") < told.index("The contract is")
    assert "cost" not in told


TOP_LOSERS = "5432.432.432.432 876.765.765.8765 AKQJT.98.AKQ.AKQ 9.AKQJT.JT98.JT9"
TWO_HEARTS = "HA H2 H5 H8, HK H3 H6 H9, HQ H4 H7 ST, SA S9 S2 S6, SK HT S3 S7, SQ HJ S4 S8\nclaim: 11"


def test_top_losers_are_the_reason_and_come_in_their_place():
    told = story(TOP_LOSERS, TWO_HEARTS, "6S")
    assert "South can afford to lose only one trick, and the defenders have two top winners." in told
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
    assert ("once the ace and king are gone" in story(hands, "HQ H2 H5 HA", contract)) == counted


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
    assert "take two of them, with one more to come later" in told
