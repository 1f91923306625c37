"""A robot knows what its seat may know, and no more."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from handrec.engine import seat_view
from handrec.engine.deal import replay
from handrec.engine.results import Passed
from handrec.engine.seat_view import view_at
from handrec.games import rules_for
from handrec.model.cards import CODES, HEARTS, Hand, cards_in
from handrec.model.record import Head
from handrec.model.seating import ALL_SEATS, EAST, NORTH, SOUTH, WEST, opposite
from handrec.robots.bot import seated
from handrec.robots.expert import Expert
from handrec.robots.fresh import fresh_deals
from handrec.robots.host import host_for
from handrec.robots.playing import perfected
from tests.support import GAMES, HANDS, needs_solver, outcome


def hidden_seats(now):
    """Worked out apart from SeatView, which is on trial."""
    seat, seen = now.play.turn, {now.play.turn}
    if now.declarer is not None:
        dummy = opposite(now.declarer)
        if now.cards_played or now.rules.game.name == "minibridge":
            seen |= {dummy, now.declarer} if seat == dummy else {dummy}
    return [each for each in ALL_SEATS if each not in seen]


def with_hidden_cards_moved(now, random):
    """Another deal that looks the same from this seat: every bid, announcement and card is still legal."""
    pairs = list(permutations(hidden_seats(now), 2))
    for _ in range(8):
        seats, hands = random.choice(pairs), list(now.deal.hands)
        held = [cards_in(now.play.hands[seat]) for seat in seats]
        swapped = sum(1 << random.choice(cards) for cards in held)
        for seat in seats:
            hands[seat] = Hand(hands[seat].cards ^ swapped)
        other = replay(replace(now.deal, hands=tuple(hands)), now.rules)
        now = other if other.valid else now
    return now


def moves_changed(game, deals=2, player_for=lambda host: host.choose, cards=range(44)):
    """Over a few deals, how often the hidden cards were moved, and how often that changed the move."""
    head, random = Head(game=game), Random(0)
    host, moved, changed = host_for(rules_for(head)), 0, 0
    player = player_for(host)
    for deal in fresh_deals(head, host, 5, deals, host.choose):
        unscored = replace(deal, score=(), total=(), tricks=(), result=None)
        for count in cards:
            so_far = replace(unscored, play=deal.play[:count], leaders=deal.leaders[: (count + 3) // 4])
            now = replay(so_far, host.rules)
            other = with_hidden_cards_moved(now, random)
            moved += other.deal.hands != deal.hands
            changed += player(now, now.play) != player(other, other.play)
    return moved, changed


@pytest.mark.parametrize("game", GAMES)
def test_moving_the_hidden_cards_changes_no_move(game):
    moved, changed = moves_changed(game)
    assert moved > 70
    assert changed == 0


@pytest.mark.parametrize("game", GAMES)
def test_a_robot_that_peeps_is_caught(game, monkeypatch):
    fair = seat_view._known
    monkeypatch.setattr(seat_view, "_known", lambda table, _, unseen: fair(table, ALL_SEATS, unseen))
    assert moves_changed(game)[1] > 0


@pytest.mark.parametrize("game", ["minibridge", "bridge"])
def test_moving_the_hidden_cards_changes_no_move_of_the_experts(game):
    needs_solver()
    moved, changed = moves_changed(
        game, 1, lambda host: seated(Expert(host.bot, seed=3, guesses=2)), range(8, 44)
    )
    assert moved > 25
    assert changed == 0


def test_perfect_play_is_caught_peeping():
    needs_solver()
    assert moves_changed("bridge", 2, lambda host: perfected(host.choose), range(12, 44))[1] > 0


def view_in(text):
    found = outcome(text)
    return view_at(found, found.play)


def test_dummy_comes_into_view_when_the_game_says():
    assert view_in(f"game: minibridge\n{HANDS}contract: game in spades\n").in_view == {WEST, NORTH}
    bridge = f"game: bridge\n{HANDS}contract: 4S by South\n"
    assert view_in(bridge).in_view == {WEST}
    assert view_in(bridge + "play:\nHQ").in_view == {NORTH, SOUTH}
    assert view_in(bridge + "play:\nHQ HK").in_view == {EAST, NORTH}


def test_a_player_who_shows_out_is_remembered():
    seen = view_in(f"game: bridge\n{HANDS}contract: 4S by South\nplay:\nST SA S6 S4\nS2 H2 SK S3")
    assert (seen.may_hold(EAST, seen.trumps), seen.may_hold(WEST, seen.trumps)) == ([], [CODES.index("S9")])
    assert seen.may_hold(EAST, HEARTS) == seen.may_hold(WEST, HEARTS) != []


def test_the_opening_and_the_house_rules_are_known():
    counted = view_in(f"game: minibridge\n{HANDS}contract: game in spades\n").opening
    assert (counted.points, counted.target) == ((9, 5, 16, 10), 10)
    seen = view_in(f"game: spades\noption nil: 50\ndealer: S\n{HANDS}bids: W 3, N nil, E 2, S 5\n")
    assert (seen.opening.is_nil(NORTH), seen.opening.contracts, seen.rules.options.nil) == (True, (5, 5), 50)


def test_only_the_two_players_see_a_card_passed():
    found = outcome(f"game: spades\ndealer: S\n{HANDS}bids: W 3, N nil, E 2, S 5\n")
    ours, theirs = Passed(EAST, WEST, 1), Passed(NORTH, SOUTH, 2)
    found = replace(found, opening=replace(found.opening, passed=(ours, theirs)))
    assert view_at(found, found.play).opening.passed == (ours,)
