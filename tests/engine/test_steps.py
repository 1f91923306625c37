"""Steps, and what is known at each."""

import dataclasses

import pytest

from handrec.engine.results import Passed
from handrec.engine.seat_view import view_of
from handrec.model.cards import CODES, cards_in, mask_of
from handrec.model.seating import EAST, NORTH, SOUTH, WEST
from tests.support import HANDS, outcome

BRIDGE = f"game: bridge\ndealer: N\n{HANDS}auction: P P 4S AP\nplay:\n"
BRIDGE += "HQ HK (S6) H2 H6\nS2 S6 SK S3\nSQ S9 S5 C2\n"
card = CODES.index


def codes(cards):
    return " ".join(CODES[each] for each in cards)


def test_the_steps_of_a_deal():
    steps = outcome(BRIDGE + "D5").steps
    assert [(step.turn.seat, step.move) for step in steps.spoken] == [
        (0, "P"),
        (1, "P"),
        (2, "4S"),
        (3, "AP"),
    ]
    assert steps.spoken[-1].turn.moves[:3] == ["P", "X", "4NT"]
    assert [(trick.lead.seat, trick.winner) for trick in steps.tricks] == [
        (WEST, NORTH),
        (NORTH, SOUTH),
        (SOUTH, SOUTH),
    ]
    assert (steps.end.seat, steps.end.winning, codes(steps.end.playable)) == (WEST, SOUTH, "DA D9 D4")
    assert [(step.seat, step.card, step.rule) for step in steps.taken_back] == [
        (EAST, card("S6"), "follow-suit")
    ]
    assert (steps.turn, steps.finished) == (None, False)


def test_steps_are_built_once_and_only_when_asked_for():
    steps = outcome(BRIDGE.replace("(S6) ", "")).steps
    assert "cards" not in vars(steps)
    assert steps.tricks[0].lead is steps.cards[0]


def test_an_outcome_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        outcome(BRIDGE).score = (1, 0)


def test_a_stand_in_for_small_cards_keeps_unbroken_spades_barred():
    steps = outcome("game: spades\ndealer: W\nN: ♠AKQJT ♥xxxx ♦xxxx ♣-\nbids: 1 2 3 4").steps
    assert (codes(steps.end.playable), steps.end.rule) == ("Hx Dx", "spades-not-broken")


def test_the_record_knows_the_masters_and_the_equals():
    known = outcome(BRIDGE).steps.end.known
    assert [known.is_master(SOUTH, card(code)) for code in ("SJ", "S8", "HA", "DK")] == [
        True,
        False,
        True,
        False,
    ]
    assert codes(cards_in(known.equals(SOUTH, card("DQ")))) == "DK DQ"


def test_with_hands_hidden_a_card_is_a_master_only_if_that_is_proved():
    known = outcome("game: bridge\nS: ♠KQJ84 ♥A6 ♦KQ5 ♣J73\ncontract: 4S by S").steps.end.known
    assert [known.is_master(SOUTH, card(code)) for code in ("HA", "SK")] == [True, False]


def test_a_seat_knows_who_has_shown_out_and_no_more():
    known = view_of(outcome(BRIDGE), SOUTH).known
    assert (known.holds[WEST], known.holds[EAST]) == (0, 0)
    assert known.may_hold[WEST] ^ known.may_hold[EAST] == 1 << card("ST")


def test_a_pass_changes_the_hands_that_are_played_and_not_those_dealt():
    dealt = outcome(BRIDGE).holdings
    passes = [Passed(SOUTH, NORTH, mask_of([card("SK")])), Passed(NORTH, SOUTH, mask_of([card("C4")]))]
    after = dealt.after_passing(passes)
    assert (after.holder(card("SK")), after.holder(card("C4")), after.is_known(SOUTH)) == (NORTH, SOUTH, True)
    assert dealt.holder(card("SK")) == SOUTH
