"""Deals to order, and the robots."""

import subprocess
import sys

import pytest

from handrec.engine.deal import replay
from handrec.model.cards import CODES, SUIT_MASKS, high_card_points
from handrec.robots.host import host_for
from handrec.robots.playing import played_out
from tests.support import HANDS, ROOT, json_lines, judged, outcome


def dealt(cli, *arguments):
    ran = cli("deal", *arguments)
    assert (ran.status, ran.err) == (0, "")
    return judged(ran.out)


@pytest.mark.parametrize(("game", "count"), [("spades", 300), ("minibridge", 40), ("bridge", 40)])
def test_robot_deals_validate(game, count, cli):
    text = cli("deal", "--game", game, "--seed", 1, "--count", count, "--play").out
    results = json_lines(cli("validate", "--json", "-", stdin=text).out)
    assert [each["problems"] for each in results] == [[]] * count
    played = [each["cards_played"] for each in results if each["contract"] != "pass"]
    assert set(played) == {52} and len(played) > 0.9 * count


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("spades", "jokers"),
        ("spades", "jokers-and-deuces"),
        ("minibridge", "children"),
        ("minibridge", "sliding"),
    ],
)
def test_robots_keep_house_rules(game, rules, cli):
    found = dealt(cli, "--game", game, "--rules", rules, "--seed", 1, "--count", 20, "--play")
    assert all(each.valid and each.complete and each.rules.preset == rules for each in found)


def test_a_seed_repeats_and_is_printed(cli):
    first = cli("deal", "--game", "bridge").out
    assert cli("deal", "--game", "bridge", "--seed", first.split("\n")[0].split()[-1]).out == first
    assert cli("deal", "--game", "bridge").out != first


@pytest.mark.parametrize(("points", "low", "high"), [("25-27", 25, 27), ("21", 21, 21), ("39+", 39, 40)])
@pytest.mark.parametrize(("fit", "trumps"), [("spades", {0}), ("major", {0, 1}), ("none", {4})])
def test_an_order_is_met(points, low, high, fit, trumps, cli):
    order = ("--points", points, "--fit", fit, "--declarer", "W")
    for each in dealt(cli, "--game", "minibridge", "--seed", 3, "--count", 2, "--play", *order):
        both = each.holdings.known[1] | each.holdings.known[3]
        lengths = [(both & mask).bit_count() for mask in SUIT_MASKS]
        assert (each.declarer, each.trumps in trumps, low <= high_card_points(both) <= high) == (
            3,
            True,
            True,
        )
        assert max(lengths) < 8 if fit == "none" else lengths[each.trumps] >= 8


def test_a_nil_is_dealt_bid_and_mostly_made(cli):
    found = dealt(cli, "--game", "spades", "--seed", 1, "--count", 40, "--nil", "E", "--play")
    assert all(each.opening.bids[1].value == 0 and each.opening.bids[3].value > 0 for each in found)
    assert sum(each.settlement.tricks_by_seat[1] == 0 for each in found) > 26


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("minibridge --points 10-15", "21 to 40"),
        ("bridge --points 30-25", "lower number first"),
        ("bridge --fit trumps", "Allowed: spades"),
        ("bridge --nil S", "is for Spades"),
        ("spades --both-ways", "for Minibridge and bridge"),
    ],
)
def test_an_order_that_cannot_be_met_says_why(arguments, words, cli):
    ran = cli("deal", "--game", *arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


@pytest.mark.parametrize("game", ["minibridge", "bridge"])
def test_both_ways(game, cli):
    for each in dealt(cli, "--game", game, "--seed", 2, "--count", 10, "--both-ways"):
        [other] = each.variations
        assert (each.valid, other.cards_played, other.declarer) == (True, 52, each.declarer)
        assert other.trumps != each.trumps


def next_card(text):
    found = outcome(text)
    return CODES[host_for(found.rules).choose(found, found.play)]


def test_a_robot_wins_cheaply_draws_trumps_and_covers_a_nil():
    game = f"game: minibridge\n{HANDS}contract: game in spades\nplay:\n"
    assert next_card(game + "D4 D2 D7") == "DQ"
    assert next_card(game + "HQ HK H2 H6")[0] == "S"
    assert next_card(f"game: spades\ndealer: S\n{HANDS}bids: W 3, N nil, E 2, S 5\nplay:\nD4 D6 D3") == "DQ"


def test_a_deal_is_played_out_from_the_middle_of_a_trick():
    start = outcome(f"game: minibridge\n{HANDS}contract: game in spades\nplay:\nHQ HK H2 H6\nC4 C2")
    deal = played_out(start, host_for(start.rules).choose)
    end = replay(deal, start.rules)
    assert (deal.play[:6], end.problems, end.cards_played) == (start.deal.play, (), 52)
    assert start.cards_played == 6


def test_commands_start_without_the_robots():
    code = "import sys, handrec.cli, handrec.games; print([name for name in sys.modules if 'robot' in name])"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "[]\n"
