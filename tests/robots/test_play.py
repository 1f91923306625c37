"""`handrec play`, and the robots' next move."""

from dataclasses import replace

import pytest

import handrec
from handrec.commands.playing import finished
from handrec.engine.deal import replay
from handrec.model.cards import CODES
from handrec.model.record import Given
from handrec.robots.host import host_for
from tests.support import GAMES, HANDS, judged, needs_solver, outcome, random_table

MINIBRIDGE = f"game: minibridge\ndealer: N\n{HANDS}"
BRIDGE = f"game: bridge\ndealer: N\n{HANDS}"
TWO_TRICKS = f"{MINIBRIDGE}contract: game in spades\nplay:\nHQ HK H2 H6\nC4 C2\n"


def played(cli, text, *flags):
    ran = cli("play", "-", *flags, stdin=text)
    assert (ran.status, ran.err) == (0, "")
    found = judged(ran.out)
    assert all(each.complete and not each.problems for each in found)
    return found


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("moves", [0, 1, 3, 4, 5, 14, 31, 999])
def test_a_deal_is_finished_from_any_move(game, moves, cli):
    [start] = (record := random_table(game, 3, moves=moves).record()).deals
    [end] = played(cli, handrec.dumps(record))
    assert end.cards_played == 52
    for part in ("auction", "bids", "play"):
        assert getattr(end.deal, part)[: len(getattr(start, part))] == getattr(start, part)


@pytest.mark.parametrize("rules", ["two", "three", "solo", "jokers"])
def test_other_tables_are_finished(rules, cli):
    text = cli("deal", "--game", "spades", "--rules", rules, "--seed", 1, "--count", 2).out
    assert [each.steps.finished for each in played(cli, text)] == [True, True]


def test_a_pass_is_finished():
    start = outcome(f"game: spades\noption nil-pass: 2\ndealer: S\n{HANDS}bids: W 3, N nil, E 2, S 5\n")
    ace, host = CODES.index("SA"), host_for(start.rules)
    start = replay(replace(start.deal, passed=(Given(0, (ace,)),)), start.rules)
    end = replay(finished(start, host, host.choose), start.rules)
    assert [len(given.cards) for given in end.deal.passed] == [2, 2]
    assert (end.deal.passed[0].cards[0], end.problems, end.cards_played) == (ace, (), 52)


@pytest.mark.parametrize("game", GAMES)
def test_dealing_and_then_playing_is_the_same_as_dealing_with_play(game, cli):
    dealing = ("deal", "--game", game, "--seed", 4, "--count", 3)
    assert cli("play", "-", stdin=cli(*dealing).out).out == cli(*dealing, "--play").out


@pytest.mark.parametrize(
    ("lines", "contract", "declarer", "calls"),
    [
        ("declarer: E\n", "2D", 1, 0),
        ("auction: P P P P\n", "PASS", None, 4),
        ("contract: 3NT\n", "3NT", 2, 0),
    ],
)
def test_in_bridge_a_stated_contract_or_declarer_gets_no_auction(lines, contract, declarer, calls, cli):
    [end] = played(cli, BRIDGE + lines)
    assert (end.contract.code.upper(), end.declarer, len(end.deal.auction)) == (contract, declarer, calls)
    assert not any(end.deal.systems.names)


@pytest.mark.parametrize("calls", ["", "P", "P 1D X"])
def test_robots_finish_an_auction_and_name_their_system(calls, cli):
    [end] = played(cli, BRIDGE + (calls and f"auction: {calls}\n"))
    assert " ".join(end.deal.auction).startswith(calls) and end.complete and end.contract.code[:2] == "4S"
    assert end.deal.head.system == ("sayc", "sayc")


def test_notes_survive(cli):
    text = TWO_TRICKS.replace("HK", "HK {A hasty king.}") + "# to be continued\n"
    [end] = played(cli, text)
    assert [mark.text for mark in end.deal.marks] == [mark.text for mark in outcome(text).deal.marks] != []


def test_a_match_keeps_its_score(cli):
    pad = "game: spades\ndeal 1\ndealer: E\nbids: S 3, W 3, N 3, E 3\ntricks: NS 7, EW 6\n"
    first, second = played(cli, f"{pad}deal 2\n{HANDS}bids: W 3\n")
    assert [figure.value for figure in second.deal.total] == [61 + second.score[0], 60 + second.score[1]]
    assert first.deal == outcome(pad).deal


def test_an_ending_is_finished(cli):
    ending = "game: bridge\nending: S to lead\ntrumps: notrump\nN: ♠AQ\nE: ♠43\nS: ♠65\nW: ♠KJ\n"
    assert played(cli, ending)[0].cards_played == 8


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TWO_TRICKS.replace("H2", "D3"), "follow-suit"),
        ("\n".join(line for line in TWO_TRICKS.split("\n") if line[:2] not in ("E:", "W:")), "East and West"),
        (TWO_TRICKS + "score: NS 7\n", "no longer holds"),
    ],
)
def test_what_cannot_be_played_says_why_and_writes_nothing(text, words, cli, tmp_path):
    ran = cli("play", "-", "-o", tmp_path / "out.hand", stdin=text)
    assert (ran.status, ran.out, (tmp_path / "out.hand").exists()) == (1, "", False)
    assert words in ran.err


def test_the_solver_is_asked_for_by_name(cli, monkeypatch):
    monkeypatch.setattr("handrec.analysis.dds.folder", lambda: None)
    ran = cli("play", "-", "--expert", stdin=TWO_TRICKS)
    assert (ran.status, ran.out, ran.err.count("\n"), "`solver` extra" in ran.err) == (2, "", 1, True)


def test_the_expert_plays_the_same_on_any_number_of_processes(cli):
    needs_solver()
    [whole] = played(cli, TWO_TRICKS)
    start = replace(
        whole.deal, play=whole.deal.play[:24], leaders=whole.deal.leaders[:6], result=None, score=()
    )
    text = handrec.dumps(handrec.Record((start,)))
    assert played(cli, text, "--expert")[0].deal == played(cli, text, "--expert", "--jobs", 2)[0].deal


def test_a_record_may_stop_while_the_hands_are_uneven(cli):
    bids = "bids: W 3, N nil, E 2, S 5\npassed N: SA HK\n"
    [end] = played(cli, f"game: spades\noption nil-pass: 2\ndealer: S\n{HANDS}{bids}")
    assert ([len(given.cards) for given in end.deal.passed], end.cards_played) == ([2, 2], 52)
