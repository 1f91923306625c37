"""`handrec arena`, with the robots and with a user's own bots."""

import json
import sys
from pathlib import Path
from statistics import mean, stdev

import pytest

import handrec
from handrec.events.imps import imps
from tests.support import GAMES

BOTS = """\
import os
import random

import handrec

NOT_A_FUNCTION = 3
seen = []


def first(view):
    seen.append(view)
    return view.legal_moves[0]


def lucky(view):
    print("thinking")
    return random.choice(view.legal_moves)


def advised(view):
    return handrec.robot().advise(view)


def opens(view):
    return "1NT" if "1NT" in view.legal_moves else "P" if view.phase == "auction" else advised(view)


def tires(view, fault):
    seen.append(view)
    return fault() if len(seen) > 70 else view.legal_moves[0]


def cheats(view):
    return tires(view, lambda: "ZZ")


def forgets(view):
    return tires(view, lambda: None)


def breaks(view):
    return tires(view, lambda: 1 / 0)


def quits(view):
    return tires(view, exit)


def peeks(view):
    return "look" if "look" in view.legal_moves else "blind nil"


def counts(view):
    return len(view.hand) // 4 if view.phase == "bids" else view.legal_moves[0].lower()


def hurries(view):
    return "AP"


def dies(view):
    os._exit(3)
"""


@pytest.fixture
def arena(cli, tmp_path, monkeypatch):
    """In a folder that holds `bots.py`, and is not on the path."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [each for each in sys.path if each])
    Path("bots.py").write_text(BOTS, encoding="utf-8")
    yield lambda game, *more, deals=3: cli("arena", "--game", game, "--deals", deals, "--seed", 5, *more)
    sys.modules.pop("bots", None)


def result(ran):
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


def scores_by_bot(path):
    """For each table, each bot's points."""
    for deal, judged in zip(handrec.read(path).deals, handrec.validate(path), strict=True):
        assert judged.valid and judged.complete and not judged.problems
        points = dict.fromkeys(deal.own.players, 0)
        for side, score in judged.score.items():
            points[deal.own.players["NESW".index(side[0])]] += score
        yield points


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("bots", ["random random", "bots:lucky bots:lucky", "bots:advised quick"])
def test_equal_bots_gain_nothing(arena, game, bots):
    found = result(arena(game, "--json", *bots.split(), deals=2))
    assert (found["gain"], found["error"], found["deals"]) == (0, 0, 2)


@pytest.mark.parametrize(
    ("game", "rules", "sides"),
    [
        ("minibridge", "ebu", 2),
        ("spades", "jokers", 2),
        ("spades", "two", 2),
        ("spades", "three", 3),
        ("spades", "solo", 4),
    ],
)
def test_the_gain_is_what_the_record_shows(arena, game, rules, sides):
    found = result(arena(game, "--rules", rules, "--json", "-o", "r.hand", "quick", "random"))
    leads = [points["quick"] - points["random"] for points in scores_by_bot("r.hand")]
    gains = [(one + other) / sides for one, other in zip(leads[::2], leads[1::2], strict=True)]
    assert found["gain"] == pytest.approx(mean(gains)) and found["gain"] > 0
    assert (found["error"], found["unit"]) == (pytest.approx(stdev(gains) / 3**0.5), "points")
    deals = handrec.read("r.hand").deals
    for one, other in zip(deals[::2], deals[1::2], strict=True):
        assert (one.hands, one.dealer, one.own.start) == (other.hands, other.dealer, other.own.start)
        assert all(a != b for a, b in zip(one.own.players, other.own.players, strict=True) if a)


def test_bridge_is_scored_in_imps(arena):
    found = result(arena("bridge", "--json", "-o", "r.pbn", "bots:opens", "quick"))
    leads = [points["bots:opens"] - points["quick"] for points in scores_by_bot("r.pbn")]
    swings = [imps(one + other) for one, other in zip(leads[::2], leads[1::2], strict=True)]
    assert any(swings)
    assert (found["gain"], found["unit"]) == (pytest.approx(mean(swings)), "imps")


def test_a_bot_that_never_bids_is_named(arena):
    assert "bots:first passed in every auction" in arena("bridge", "quick", "bots:first", deals=1).out
    assert "every deal was passed out" in arena("bridge", "bots:first", "bots:first").out


def test_spades_deals_start_with_bags_where_bags_bring_a_penalty(arena):
    arena("spades", "-o", "r.hand", "random", "random")
    assert len({figure.bags for deal in handrec.read("r.hand").deals for figure in deal.own.start}) > 1


def test_jobs_change_nothing(arena):
    one, two = (arena("spades", "-j", n, "-o", f"{n}.hand", "bots:lucky", "bots:first") for n in (1, 2))
    assert (one.status, one.out) == (0, two.out)
    assert Path("1.hand").read_bytes() == Path("2.hand").read_bytes()


def test_the_order_of_the_bots_only_turns_the_sign(arena):
    one, other = (
        result(arena("spades", "--json", *bots)) for bots in (("quick", "random"), ("random", "quick"))
    )
    assert one["gain"] == -other["gain"] != 0


def test_a_bot_gets_the_view_that_a_table_gives(arena):
    arena("minibridge", "-o", "r.hand", "bots:first", "quick", deals=1)
    table = handrec.Table("minibridge", seed=1)
    assert {type(view) for view in sys.modules["bots"].seen} == {type(table.view("N"))}
    assert {view.seat for view in sys.modules["bots"].seen} == set("NESW")


@pytest.mark.parametrize(
    ("bot", "why"),
    [
        ("cheats", "`ZZ` is illegal"),
        ("forgets", "`None` is illegal"),
        ("breaks", "ZeroDivisionError"),
        ("quits", "SystemExit"),
    ],
)
def test_a_failing_bot_is_named_and_the_record_is_kept(arena, bot, why):
    ran = arena("spades", "--json", "-o", "r.hand", "quick", f"bots:{bot}")
    assert (ran.status, ran.out) == (1, "")
    assert f"`bots:{bot}` failed on deal 2 of seed 5" in ran.err and why in ran.err
    assert [(each.valid, each.complete) for each in handrec.validate("r.hand")] == [(True, True)] * 2 + [
        (True, False)
    ]


def test_a_blind_bid_is_offered_before_the_cards_and_never_after(arena):
    Path("blind.yaml").write_text("blind-nil: 200\n", encoding="utf-8")
    ran = arena("spades", "--rules", "blind.yaml", "bots:peeks", "quick")
    assert ran.status == 1 and "`blind nil` is illegal" in ran.err
    arena("spades", "--rules", "blind.yaml", "-o", "r.hand", "bots:counts", "bots:first", deals=1)
    bids = {bid.who: (bid.value, bid.blind) for bid in handrec.read("r.hand").deals[0].bids}
    assert (bids["N"], bids["E"]) == ((3, False), (0, True))


def test_a_bot_cannot_pass_for_the_others(arena):
    ran = arena("bridge", "bots:hurries", "bots:opens")
    assert ran.status == 1 and "`AP` is illegal" in ran.err


def test_a_process_that_dies_is_reported(arena):
    ran = arena("spades", "-j", 2, "bots:dies", "quick")
    assert ran.status == 1 and "`bots:dies`" in ran.err and "deal 1 of seed 5" in ran.err


@pytest.mark.parametrize(
    ("bot", "why"),
    [
        ("clever", "is not a bot"),
        ("absent:move", "No module named 'absent'"),
        ("bots:absent", "no attribute 'absent'"),
        ("bots:NOT_A_FUNCTION", "not a function"),
        ("expert", "does not play Spades"),
    ],
)
def test_a_bot_that_cannot_play_is_refused_at_once(arena, bot, why):
    ran = arena("spades", "-o", "r.hand", "quick", bot)
    assert ran.status == 2 and why in ran.err and not Path("r.hand").exists()


def test_one_deal_has_no_error_to_show(arena):
    assert result(arena("spades", "--json", "quick", "random", deals=1))["error"] is None
