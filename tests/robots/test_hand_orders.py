"""Orders for one hand, and the note on trumps that do as well."""

import pytest

from handrec.commands.dealing import DealRequest, deals_for
from handrec.engine.match import judge_deal
from handrec.files.defaults import defaults_from
from handrec.model.cards import high_card_points, holdings
from handrec.robots.hand_orders import read_hand_orders

DEFAULTS = defaults_from("minibridge", None)


def test_each_hand_is_as_ordered():
    orders = {"hand": "S: 15-17 balanced; N: 6+ spades, 0-1 clubs", "declarer": "S"}
    for deal in deals_for(DealRequest(orders, 3, 5, play=True), DEFAULTS):
        north, _, south, _ = ([len(suit) for suit in holdings(hand)] for hand in deal.hands)
        assert sorted(south) in ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])
        assert 15 <= high_card_points(deal.hands[2].cards) <= 17
        assert (north[0] >= 6, north[3] <= 1, deal.declarer) == (True, True, 2)


@pytest.mark.parametrize("typed", ["south 15–17 HCP and 5+♠", "s:5+ spades,15-17 points", "S: 15-17; S: 5+s"])
def test_orders_as_people_type_them(typed):
    assert read_hand_orders(typed) == read_hand_orders("S: 15-17 5+ spades")


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("15-17", "not an order for a hand"),
        ("S: 5 spuds", "not an order for a hand"),
        ("S: 4333", "not an order for a hand"),
        ("S: 17-15", "lower number first"),
        ("S: 38+", "0 to 37"),
        ("S: balanced 6+ hearts", "shape ordered for South"),
        ("S: 7+ hearts 7+ clubs", "shape ordered for South"),
        ("S: 21+; W: 20+", "the 40 in the pack"),
        ("S: 7 hearts; N: 7 hearts", "hearts ordered"),
    ],
)
def test_an_order_that_cannot_be_met_says_why(cli, order, cause):
    ran = cli("deal", "--game", "bridge", "--hand", order)
    assert (ran.status, ran.out, cause in ran.err) == (2, "", True)


def test_a_note_says_when_the_other_trumps_do_as_well():
    rules, seen = DEFAULTS.rules(), set()
    for deal in deals_for(DealRequest({"declarer": "S"}, 7, 14, both_ways=True), DEFAULTS):
        main = judge_deal(deal, rules, rules.fresh)
        first, second = (line.score[0] - line.score[1] for line in (main, *main.variations))
        seen.add((second >= first, bool(deal.variations[0].marks)))
    assert seen == {(True, True), (False, False)}
