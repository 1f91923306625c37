"""The scoring tables, against figures worked out from the rules."""

import pytest

from handrec.engine.results import total_of
from handrec.games.bridge.scoring import duplicate_score
from handrec.model.boards import board_vulnerability
from handrec.model.contracts import BIDS
from handrec.model.seating import VULNERABILITIES
from tests.support import HANDS, judged, needs_solver, outcome, rules_broken


def net(text):
    score = outcome(text).score
    return score[0] - score[1]


@pytest.mark.parametrize(
    ("contract", "tricks", "plain", "vulnerable"),
    [
        ("1C", 7, 70, 70),
        ("1NT", 9, 150, 150),
        ("2S X", 8, 470, 670),
        ("2D X", 8, 180, 180),
        ("1NT XX", 8, 760, 1160),
        ("3NT", 9, 400, 600),
        ("4H", 11, 450, 650),
        ("4S X", 11, 690, 990),
        ("5C", 11, 400, 600),
        ("6D", 12, 920, 1370),
        ("6NT", 13, 1020, 1470),
        ("7S", 13, 1510, 2210),
        ("7NT XX", 13, 2280, 2980),
        ("4S", 7, -150, -300),
        ("4S X", 9, -100, -200),
        ("4S X", 7, -500, -800),
        ("4S X", 6, -800, -1100),
        ("7NT XX", 0, -7000, -7600),
    ],
)
def test_bridge(contract, tricks, plain, vulnerable):
    deal = f"game: bridge\ncontract: {contract} by South\nresult: {tricks}\nvul: "
    assert (net(deal + "EW"), net(deal + "NS")) == (plain, vulnerable)


def test_bridge_agrees_with_endplay_on_every_result():
    needs_solver()
    from endplay import types

    for bid, contract in BIDS.items():
        for doubled in range(3):
            for tricks in range(14):
                theirs = types.Contract(f"{bid}N{'x' * doubled}=")
                theirs.result = tricks - 6 - contract.level
                for vulnerable, vul in ((False, types.Vul.none), (True, types.Vul.both)):
                    ours = total_of(
                        duplicate_score(contract._replace(doubled=doubled), 0, vulnerable, tricks)
                    )
                    assert ours[0] - ours[1] == theirs.score(vul)


def test_the_cycle_of_boards():
    law_2 = "none NS EW both NS EW both none EW both none NS both none NS EW none"
    assert " ".join(VULNERABILITIES[board_vulnerability(board)] for board in range(1, 18)) == law_2


@pytest.mark.parametrize(
    ("rules", "contract", "tricks", "score"),
    [
        ("ebu", "part-score in clubs", 7, (70, 0)),
        ("ebu", "part-score in notrump", 9, (150, 0)),
        ("ebu", "game in notrump", 9, (400, 0)),
        ("ebu", "game in hearts", 12, (480, 0)),
        ("ebu", "game in diamonds", 8, (0, 150)),
        ("acbl", "game in spades", 10, (420, 0)),
        ("ebu-slam", "slam in spades", 12, (980, 0)),
        ("children", "spades", 8, (8, 5)),
        ("sliding", "notrump", 9, (400, 0)),
        ("sliding", "spades", 10, (170, 0)),
        ("sliding", "spades", 8, (0, 50)),
    ],
)
def test_minibridge(rules, contract, tricks, score):
    assert (
        outcome(f"game: minibridge\nrules: {rules}\n{HANDS}contract: {contract}\nresult: {tricks}").score
        == score
    )


def test_acbl_shows_the_game_bonus_in_two_parts():
    found = outcome("game: minibridge\nrules: acbl\ncontract: game in spades by S\nresult: =")
    assert [item.amount for item in found.working] == [120, 50, 250]


@pytest.mark.parametrize(
    ("head", "bids", "tricks", "score", "bags"),
    [
        ("", "3 4", "4 4", 71, 1),
        ("", "3 4", "3 3", -70, 0),
        ("", "nil 4", "0 5", 141, 1),
        ("", "nil 4", "1 3", -60, 0),
        ("", "nil nil", "0 2", 2, 2),
        ("start: NS 0 bags 9", "3 4", "4 4", -29, 0),
        ("start: NS 0 bags 9", "1 1", "6 7", -169, 0),
        ("option nil: 50", "nil 4", "0 4", 90, 0),
        ("option nil-tricks: bags", "nil 4", "1 3", -139, 1),
        ("option nil-tricks: ignored", "nil 4", "2 4", -60, 0),
        ("option set: short", "3 4", "2 3", -20, 0),
        ("option set: zero", "3 4", "2 3", 0, 0),
        ("option ten-for: 200", "5 5", "5 6", 201, 1),
        ("option bag-limit: 0\nstart: NS 0 bags 9", "3 4", "4 5", 72, 11),
        ("option bag-limit: 5\noption bag-penalty: 50\nstart: NS 0 bags 4", "3 4", "4 5", 22, 1),
    ],
)
def test_spades(head, bids, tricks, score, bags):
    (north, south), (won, too) = bids.split(), map(int, tricks.split())
    text = f"game: spades\n{head}\ndeal 1\nbids: N {north}, E 1, S {south}, W 1\n"
    found = outcome(text + f"tricks: N {won}, E {13 - won - too}, S {too}, W 0")
    assert (found.score[0], found.after.bags[0]) == (score, bags)


def pad(head, *deals):
    return f"game: spades\n{head}\n" + "".join(f"deal {n}\n{deal}\n" for n, deal in enumerate(deals, 1))


MADE = "bids: NS 7, EW 5\ntricks: NS 8, EW 5"  # 71 and 50


@pytest.mark.parametrize(
    ("head", "winner"),
    [
        ("start: NS 429, EW 0", 0),
        ("start: NS 428, EW 0", None),
        ("start: NS 440, EW 470", 1),
        ("start: NS 429, EW 450", None),
        ("start: NS 0, EW -250", 0),
        ("start: NS 0, EW -250\noption floor: none", None),
        ("option target: 70", 0),
        ("option deals: 1", 0),
    ],
)
def test_the_end_of_a_spades_match(head, winner):
    assert outcome(pad(head, MADE)).after.winner == winner


def test_a_deal_after_the_end():
    assert rules_broken(pad("option deals: 1", MADE, MADE)) == ["match-over"]


def test_only_the_first_match_begins_at_the_records_start():
    first, second = judged(pad("start: NS 100, EW 0", MADE) + f"match: Two\ndeal 1\n{MADE}")
    assert (first.after.total, second.after.total) == ((171, 50), (71, 50))


def test_a_pad_that_carries_on_from_one_slip_has_one_error():
    text = pad("", MADE + "\nscore: NS 81, EW 50\ntotal: NS 81, EW 50", MADE + "\ntotal: NS 152, EW 100")
    assert rules_broken(text) == ["score"]


def test_totals_wait_for_a_total_line_after_a_broken_deal():
    found = judged(pad("", "bids: N 14, E 1, S 1, W 1", MADE + "\ntotal: NS 9 bags 1, EW 9 bags 0", MADE))
    assert [each.after.total for each in found] == [None, (9, 9), (80, 59)]
    assert [each.valid for each in found] == [False, True, True]


def test_a_score_error_names_the_option_that_makes_the_whole_match_fit():
    nil = "bids: N nil, E 4, S 4, W 4\ntricks: N 0, E 4, S 4, W 5\nscore: NS {}, EW 81"
    assert "`option nil: 50`" in judged(pad("", nil.format(90), MADE, nil.format(90)))[0].problems[0].message
    assert "option" not in judged(pad("", nil.format(90), nil.format(140)))[0].problems[0].message


def test_deals_after_a_broken_one_are_scored_before_any_bag_penalty():
    _, second, third = judged(
        pad("", "bids: NS 6, EW 6\ntricks: NS 7, EW 7", MADE + "\ntotal: NS 9, EW 9", MADE)
    )
    assert (second.score, third.score) == ((71, 50), (71, 50))
    assert "bags-unknown" in [item.reason for item in third.working]
    assert third.after.total is None  # the penalty may have fallen
