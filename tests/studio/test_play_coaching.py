"""What the Play tab tells a learner: primers, meanings, the rules and how a match stands."""

import pytest

import handrec
from handrec.games import GAMES, presets
from handrec.model.problems import RequestError
from handrec.narrate.guide import guide_for
from handrec.robots.host import host_for
from handrec.studio import coaching, sitting_down
from tests.studio.test_playing import HANDS, SOUTH, SPADES, ask, dealt, outcome, plain, played_out

BRIDGE = f"game: bridge\ndealer: W\n{HANDS}"


def primers(table):
    return [each["name"].partition("/")[2] for each in table["primers"]]


@pytest.mark.parametrize(
    ("game", "preset"),
    [(name, each) for name in ("spades", "minibridge", "bridge") for each in presets(GAMES[name])],
)
def test_every_decision_has_a_primer_whose_chapter_is_on_the_rules_page(game, preset):
    sitting, met = sitting_down.fresh(GAMES[game], preset, SOUTH, 1, "any", 3), {}
    while sitting.due and sitting.now.cards_played < 24:
        overview, *now = coaching.primers_for(sitting)
        assert now
        met |= {each.name: each for each in (overview, *now)}
        sitting = sitting.after(host_for(sitting.now.rules).bot.advise(sitting.view).move)
    chapters = {chapter.name for chapter in guide_for(sitting.now.rules).chapters()}
    assert {each.chapter for each in met.values()} <= chapters
    assert all(str(each.what) and str(each.advice) for each in met.values())


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (SPADES, ["bid"]),
        (SPADES.replace("dealer", "option blind-nil: 200\ndealer"), ["blind"]),
        (
            SPADES.replace("dealer", "option nil-pass: 2\ndealer") + "bids: S nil, W 3, N 3, E 3\n",
            ["passing"],
        ),
        (SPADES + "bids: S 3, W 3, N 3, E 3\n", ["lead"]),
        (SPADES + "bids: S nil, W 3, N 3, E 3\n", ["own_nil", "lead"]),
        (SPADES + "bids: S 3, W 3, N nil, E 3\n", ["partners_nil", "lead"]),
        (SPADES + "bids: S 3, W nil, N 3, E 3\n", ["their_nil", "lead"]),
        (SPADES + "bids: S 1, W 3, N nil, E 3\nplay:\n1. S: DA D8 D2 D5\n", ["partners_nil", "bags", "lead"]),
        (SPADES + "bids: S nil, W 3, N 1, E 3\nplay:\n1. S: DA D8 D2 D5\n", ["lead"]),
        (BRIDGE, ["auction", "stakes"]),
        (BRIDGE + "contract: 1NT by E\n", ["defending", "lead"]),
        (BRIDGE + "contract: 1NT by S\n", ["declaring", "follow"]),
    ],
)
def test_a_primer_comes_with_the_decision_that_needs_it(record, expected):
    table = ask("from", record=record, seat=SOUTH)
    assert primers(table) == ["game", *expected]
    assert all(plain(each["said"][0]) for each in table["primers"])


def test_a_primer_and_the_rules_page_keep_to_the_house_rules():
    table = ask("from", record=SPADES.replace("dealer", "option nil: 65\ndealer"))
    assert "wins or loses 65" in plain(table["primers"][1]["said"])
    assert "your side wins 65" in ask("rules", table)["html"]
    assert "three players" in ask("rules", game="spades", rules="three")["html"]


@pytest.mark.parametrize(("system", "points"), [("sayc", "15–17"), ("acol", "12–14")])
def test_a_call_has_its_meaning_in_the_chosen_system_before_it_is_made(system, points):
    tables = (dealt("bridge", seed, system=system) for seed in range(20))
    table = next(each for each in tables if not outcome(each).deal.auction)
    assert outcome(table).deal.systems.names == (system, system)
    assert points in plain(ask("meaning", table, move="1NT")["said"])
    assert plain(table["ask"]["calls"]["1NT"]["make"]) == "Bid 1NT"
    assert points in ask("system", table)["html"]
    with pytest.raises(RequestError, match="cannot be made"):
        ask("meaning", table, move="XX")


def test_bridge_is_bid_unless_one_asks_otherwise_and_a_system_is_never_a_path():
    [bridge] = [each for each in ask("games")["games"] if each["game"] == "bridge"]
    assert (bridge["roles"][0][0], bridge["systems"]) == ("any", [["sayc", "SAYC"], ["acol", "Acol"]])
    with pytest.raises(RequestError, match="acol"):
        dealt("bridge", system="ours.yaml")


def test_a_robots_call_is_explained():
    table = ask("from", record=BRIDGE + "auction: P 1S\n", seat=SOUTH)
    said = table["data"]["deals"][0][0]["said"][1]
    assert "spades" in plain(table["data"]["texts"][said["shows"]])


def match_after(start, deals):
    head = f"game: spades\noption deals: {deals}\nstart: {start}\n\ndeal 1\n"
    return played_out(ask("from", record=head + SPADES.partition("\n")[2]))


def test_a_match_says_how_far_it_has_come_and_offers_no_deal_after_its_last():
    table = match_after("NS 0, EW 300", 2)
    assert (table["onward"], plain(table["note"])) == ("Next deal", "The match has one deal to come.")
    table = match_after("NS 0, EW 300", 1)
    assert (table["goesOn"], table["onward"]) == (False, "New match")


def test_only_a_tie_takes_a_match_past_its_last_deal_and_it_says_so():
    ours, theirs = outcome(match_after("NS 0, EW 0", 1)).score
    table = match_after(f"NS {theirs}, EW {ours}", 1)
    assert (table["goesOn"], table["onward"]) == (True, "Break the tie")
    assert "to break the tie" in plain(table["note"])


def test_the_last_deal_of_a_match_is_still_the_last_when_it_is_played_again():
    first = match_after("NS 0, EW 300", 2)
    record = played_out(ask("next", first, seed=5))["state"]["record"]
    assert played_out(ask("from", record=record, deal=1))["goesOn"]
    assert not played_out(ask("from", record=record, deal=2))["goesOn"]


def test_a_deal_that_is_thrown_in_is_dealt_again_under_its_own_number():
    record = f"game: minibridge\noption deals: 4\n\ndeal 4\ndealer: S\n{HANDS}"
    table = ask("move", record=record, seat=SOUTH, move="10")
    assert plain(table["note"]).startswith("This deal does not count")
    table = ask("next", table, seed=1)
    assert outcome(table).label == "4"
    assert [each.problems for each in handrec.validate(handrec.parse(table["state"]["record"]))] == [[], []]
