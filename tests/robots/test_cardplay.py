"""The quick robot in Minibridge and bridge, and its guesses at the hidden hands."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from handrec.analysis import suit_layout
from handrec.analysis.layouts import layouts
from handrec.engine.deal import replay
from handrec.engine.seat_view import view_at
from handrec.model.cards import CODES, HEARTS, SUIT_MASKS, high_card_points
from handrec.model.seating import EAST, WEST
from handrec.robots.cardplay.plan import plan_after, plan_of
from handrec.robots.cardplay.safety import safe_cards
from handrec.robots.host import host_for
from handrec.robots.playing import played_out
from tests.support import HANDS, outcome


def deal(north, east, south, west, play, contract="3NT"):
    hands = f"N: {north}\nE: {east}\nS: {south}\nW: {west}\n"
    return outcome(f"game: bridge\n{hands}contract: {contract} by South\nplay:\n{play}\n")


def sight_of(found):
    assert not found.problems
    return view_at(found, found.play)


def at_the_end(found):
    return replay(played_out(found, host_for(found.rules).choose), found.rules)


@pytest.mark.parametrize(
    ("holders", "top", "in_the_end"),
    [
        ("2121300323", 1, 2),  # the ace-queen behind the king
        ("2321330011", 1, 1),  # and in front of it
        ("1000222133", 0, 2),  # king, queen and jack drive out the ace
        ("0001313130222", 4, 4),  # a long card, when the rest are 3-3
        ("0001311130222", 3, 3),  # and none when they are 4-2
    ],
)
def test_what_one_suit_is_worth(holders, top, in_the_end):
    assert (suit_layout.top_tricks(holders), suit_layout.tricks(holders)) == (top, in_the_end)


def test_fourth_hand_overtakes_when_it_has_nothing_lower():
    assert suit_layout.finish_round("3102", (2, 1, 3), suit_layout.RIGHT, 1)[1] == suit_layout.RIGHT


BLOCKED = ("432.432.KQJ32.32", "JT98.JT9.T98.JT9", "AK5.AK5.A4.A7654", "Q76.Q876.765.KQ8")


def test_the_plan_sees_winners_stranded():
    view = sight_of(deal(*BLOCKED, "H6 H2 H9 HK"))
    plan = plan_of(view)
    stranded = {code: plan_after(view, plan, CODES.index(code)).stranded for code in ("DA", "D4")}
    assert (plan.sure, plan.stranded, stranded) == (8, 0, {"DA": 0, "D4": 2})


def test_declarer_cashes_the_short_hand_first():
    assert at_the_end(deal(*BLOCKED, "H6 H2 H9 HK")).tricks[0] >= 10


ON_TOP = ("432.32.AQJ2.KQ32", "T98.Q54.K98.T987", "AKQ.A6.T543.AJ54", "J765.KJT987.76.6")


def test_declarer_takes_no_finesse_with_the_contract_on_top():
    start = deal(*ON_TOP, "HJ H2 HQ HA\nD3 D6")
    view = sight_of(start)
    assert [CODES[card] for card in safe_cards(view, view.legal)] == ["DA"]
    assert at_the_end(start).tricks[0] >= 9


def test_declarer_finesses_when_the_contract_needs_it():
    start = deal(*ON_TOP, "HJ H2 HQ HA\nD3 D6", "4NT")
    assert CODES[host_for(start.rules).choose(start, start.play)] in ("DJ", "DQ")


def test_a_defender_takes_the_setting_trick():
    view = sight_of(deal(*ON_TOP, "HJ H2 H4 HA\nD3 D6 DQ", "7NT"))
    assert [CODES[card] for card in safe_cards(view, view.legal)] == ["DK"]


def test_guesses_fit_the_points_the_voids_and_the_cards_played():
    play = "HQ HK H2 H6\nS2 S6 SK S3\nSQ S9 S5 H7\nSJ ST"
    found = outcome(f"game: minibridge\n{HANDS}contract: game in spades\nplay:\n{play}\n")
    true, guessed = found.play.hands, list(islice(layouts(sight_of(found), Random(1)), 200))
    for hands in guessed:
        assert sum(hands) == sum(true)
        for measure in (int.bit_count, high_card_points):
            assert list(map(measure, hands)) == list(map(measure, true))
    assert len(Counter(hands[WEST] & SUIT_MASKS[HEARTS] for hands in guessed)) > 3


def test_a_player_who_has_shown_out_is_guessed_no_card_of_the_suit():
    found = outcome(f"game: bridge\n{HANDS}contract: 4S by South\nplay:\nST SA S6 S4\nS2 H2 SK S3\n")
    guessed = list(islice(layouts(sight_of(found), Random(1)), 50))
    assert not any(hands[EAST] & SUIT_MASKS[found.trumps] for hands in guessed)
    assert len({high_card_points(hands[EAST]) for hands in guessed}) > 3
