"""What each game adds to the stops, and the words for a table that is not two partnerships."""

import pytest

from handrec.model.words import Message
from handrec.narrate.notes import notes_of
from handrec.narrate.stops import stops_of
from handrec.narrate.wording import results_of
from tests.support import HANDS, SAMPLES, outcome

THREE_ALONE = ((0,), (1,), (2,))


def stops(text):
    found = outcome(text)
    return stops_of(found, notes_of(found.deal.marks, found), {})


@pytest.mark.parametrize(
    ("game", "moves", "kinds"),
    [
        ("spades", "bids: 3 1 6 2", "bid bid bid bid"),
        ("minibridge", "points: 9 5 16 10\ncontract: game in spades", "points " * 4 + "declarer contract"),
        ("bridge", "auction: P P 1S AP", "call call call call contract"),
    ],
)
def test_each_game_gives_its_own_stops_before_the_play(game, moves, kinds):
    _, *opening, _ = stops(f"game: {game}\ndealer: N\n{HANDS}{moves}\n")
    assert [stop.kind for stop in opening] == kinds.split()
    assert [stop for stop in opening if stop.settles] == opening[-1:]
    assert opening[-1].choice.position.index == 0


def test_a_quiz_on_the_points_does_not_give_its_answer_away():
    first, *_ = stops(f"game: minibridge\ndealer: N\n{HANDS}points: {{? How many? }} 9 5 16 10\n")
    [quiz] = first.quizzes
    assert (len(quiz.choices), quiz.right) == (38, ["9"])


def test_a_stop_blames_the_same_player_as_the_error_for_a_card_taken_back():
    found = stops(f"game: bridge\n{HANDS}contract: 4S by S\nplay: HQ (D3) HK\n")
    [taken_back] = [stop for stop in found if stop.kind == "taken-back"]
    assert str(taken_back.happened) == "North plays the ♦3, which is not in that hand, and takes it back."
    assert str(found[-2].problem.said).startswith("North takes back the ♦3")


@pytest.mark.parametrize(
    ("start", "said"),
    [
        ("NS 0, EW 0", "North–South now lead 91 to 30; they carry one bag."),
        ("NS 50, EW 60", "North–South take the lead, 141 to 90; they carry one bag."),
        ("NS 0, EW 200", "East–West stay ahead, 230 to 91; North–South carry one bag."),
    ],
)
def test_the_standing_says_how_the_lead_has_moved(start, said):
    text = f"game: spades\nstart: {start}\ndeal 1\nbids: NS 9, EW 3\ntricks: NS 10, EW 3\n"
    assert str(results_of(outcome(text)).standing) == said


@pytest.mark.parametrize(
    ("message", "said"),
    [
        (
            Message("stops.tricks_so_far", sides=THREE_ALONE, won=(1, 0, 2)),
            "North has 1, East 0 and South 2.",
        ),
        (
            Message("score.tricks_taken", sides=THREE_ALONE, tricks=(9, 0, 8)),
            "North takes nine tricks, East none and South eight.",
        ),
        (
            Message("score.match_won", seats=(2,), totals=(8, 6, 3)),
            "That ends the match: South wins it by 8 to 6 and 3.",
        ),
    ],
)
def test_the_shared_words_serve_players_who_have_no_partner(message, said):
    assert str(message) == said


def sample_stops(name):
    return stops((SAMPLES / f"{name}.hand").read_text(encoding="utf-8"))


def rule_of(found, words):
    return next(stop.rule for stop in found if words in str(stop.happened))


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("leads the ♦2", "leading"),
        ("ruffs with the ♠6", "spades-not-broken"),
        ("ruffs with the ♠8", "ruffing"),
        ("covers South's nil", "nil"),
        ("a bag: a trick more than was bid", "bags"),
        ("the nil is made", "nil"),
    ],
)
def test_a_stop_in_spades_names_the_rule_that_its_move_turned_on(words, rule):
    assert rule_of(sample_stops("spades-nil"), words) == rule


def test_only_the_first_bag_is_defined():
    bags = [str(stop.happened) for stop in sample_stops("spades-nil") if stop.rule == "bags"]
    assert ["than was bid" in each for each in bags] == [True, False]


def test_only_the_last_pass_ends_the_auction():
    found = stops(f"game: bridge\ndealer: N\n{HANDS}auction: P 1S P P P\n")
    assert [stop.rule for stop in found[1:6]] == [
        "passing",
        "insufficient-bid",
        "passing",
        "passing",
        "auction-over",
    ]


@pytest.mark.parametrize(("contract", "rule"), [("3NT", "notrump"), ("4S", "winning")])
def test_notrump_has_no_rule_about_trumps(contract, rule):
    assert (
        rule_of(stops(f"game: bridge\n{HANDS}contract: {contract} by S\nplay: HQ HK H2 H6"), "wins") == rule
    )


def test_a_rule_that_was_just_given_is_only_named():
    follows = [stop.rule_was_given for stop in sample_stops("spades-nil") if stop.rule == "follow-suit"]
    assert follows[:3] == [False, True, True]


@pytest.mark.parametrize(("name", "played"), [("game-in-spades", 0), ("bridge-finesse", 1)])
def test_the_count_comes_once_dummy_and_the_contract_are_known(name, played):
    [stop] = [stop for stop in sample_stops(name) if stop.count]
    assert (stop.played, "sure trick" in str(stop.count)) == (played, True)


def test_passed_cards_are_named_only_to_a_reader_who_sees_the_hands():
    moves = "bids: 3 nil 6 2\npassed E: CA\npassed W: C5\n"
    found = stops(f"game: spades\noption nil-pass: 1\ndealer: W\n{HANDS}{moves}")
    first, second = (stop for stop in found if stop.kind == "pass")
    assert (str(first.happened), str(*first.insights)) == (
        "East passes one card to West, face down.",
        "It is the ♣A.",
    )
    assert (first.passed, second.passed) == (1, 2)


def test_a_mirror_bid_is_offered_without_showing_the_hand():
    first, *_ = stops(f"game: spades\nrules: mirror\ndealer: W\n{HANDS}")
    assert str(first.choice.words) == "North must bid the number of spades in the hand."
