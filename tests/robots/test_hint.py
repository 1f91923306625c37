"""`handrec hint`."""

import pytest

from tests.support import HANDS, json_lines, needs_solver

N, E, S, W = (line + "\n" for line in HANDS.splitlines())
COUNT = "dealer: N\npoints: N 9, E 5, S 16, W 10\n"
SPADES, BRIDGE = "game: spades\ndealer: S\n{}", "game: bridge\n{}contract: 4S by South\n"
BIDS = "bids: W 3, N nil, E 2, S 5\n"
MINIBRIDGE = "game: minibridge\n{}" + COUNT


@pytest.mark.parametrize(
    ("record", "hands", "seat", "why"),
    [
        (SPADES, W, "W", "a promise to win"),
        (SPADES + BIDS, W, "W", "Lead the"),
        (SPADES + BIDS + "play:\nHQ", N, "N", "Play as high as you can under the ♥Q"),
        ("game: spades\noption nil-pass: 2\ndealer: S\n{}" + BIDS, N, "N", "♠A to partner. It is your"),
        ("game: minibridge\n{}dealer: N\npoints: N 9\n", E, "E", "you hold 5 points."),
        (MINIBRIDGE, N + S, "S", "25 is usually enough for game. You have nine spades between you"),
        (MINIBRIDGE + "contract: game in spades\n", N + W, "W", "Lead the"),
        (MINIBRIDGE + "contract: game in spades\nplay:\nHQ HK", N + E, "E", "cannot beat the ♥K"),
        ("game: bridge\n{}dealer: N\nauction: 1S\n", E, "E", "5 points"),
        (BRIDGE, W, "W", "Lead the"),
        (BRIDGE + "play:\nHQ", N + S, "N", "Your ♥A is still to come"),
        (BRIDGE + "play:\nHQ H3 H2", N + S, "S", "first in the hand that has fewer hearts"),
    ],
)
def test_a_hint_needs_only_the_cards_that_the_seat_can_see(cli, record, hands, seat, why):
    [hint] = json_lines(cli("hint", "--json", "-", stdin=record.format(hands)).out)
    assert (hint["seat"], why in hint["why"]) == (seat, True), hint
    assert json_lines(cli("hint", "--json", "-", stdin=record.format(HANDS)).out) == [hint]


def test_the_expert_needs_no_more(cli):
    needs_solver()
    record = BRIDGE + "play:\nHQ H3 H2 HA"
    few, every = (cli("hint", "--expert", "-", stdin=record.format(hands)).out for hands in (N + S, HANDS))
    assert few == every
    assert few.startswith("Deal 1, South: Lead the")


@pytest.mark.parametrize(
    ("record", "said"),
    [
        (BRIDGE.format(S), "West is to move, and that hand is hidden"),
        (BRIDGE.format(E) + "play:\nHQ HK", "can see North's hand, which is hidden"),
        (f"game: bridge\n{N}", "depends on the dealer"),
        (f"game: spades\n{N}", "depends on the dealer"),
        (f"game: bridge\n{HANDS}contract: 4S\n", "dealer"),
        (BRIDGE.format(HANDS) + "play:\nSA", "card-not-held"),
        ("game: bridge\nnonsense: 3\n", "syntax"),
    ],
)
def test_where_there_is_no_hint_it_says_why(cli, record, said):
    ran = cli("hint", "-", stdin=record)
    assert (ran.status, ran.out) == (1, "")
    assert said in ran.err


def test_each_unfinished_deal_has_a_line(cli):
    boards = f"game: bridge\nboard 1\n{N}board 2\ncontract: 4S by S\nresult: =\nboard 3\n{N}board 4\n{W}"
    ran = cli("hint", "--json", "-", stdin=boards)
    assert [(each["deal"], each["seat"], each["move"]) for each in json_lines(ran.out)] == [
        ("1", "N", "P"),
        ("4", "W", "P"),
    ]
    assert (ran.status, "deal 3" in ran.err) == (1, True)
