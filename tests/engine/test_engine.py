"""Rules other than scoring: turns, hidden hands, revokes, variations and the author's notes."""

import pytest

from handrec.engine.results import Revoked
from handrec.games.bridge.scoring import transfer
from tests.support import HANDS, SAMPLES, judged, outcome, rules_broken

MINI = f"game: minibridge\ndealer: N\n{HANDS}"
FOUR_SPADES = f"game: bridge\ndealer: N\nvul: none\n{HANDS}"
SPADES = f"game: spades\ndealer: S\n{HANDS}"
WHOLE = (SAMPLES / "game-in-spades.hand").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (MINI.replace("♣K85", "♣K8"), "hand-size"),
        (MINI.replace("♣K85", "♣K84"), "duplicate-card"),
        (MINI.replace("♣K85", "♣K88"), "duplicate-card"),
        (MINI.replace("♣K85", "♣K8 BJ"), "unsupported"),
        (MINI + "points: E 5, S 16, W 10, N 9", "turn"),
        (MINI + "points: N 9, E 6, S 15, W 10", "points"),
        ("game: minibridge\npoints: 9 5 15 10", "points"),
        ("game: minibridge\npoints: 10 10 10 10\ncontract: game in spades", "redeal"),
        (MINI + "contract: redeal", "contract"),
        (MINI + "contract: 4S X", "contract"),
        (MINI + "contract: 6S", "contract"),
        (MINI + "contract: game in spades by North\nplay:\n1. E: C2", "declarer"),
        (MINI + "contract: game in spades\nplay:\nDJ DK D4 D2", "turn"),
        (MINI + "contract: game in spades\nlead: HA", "card-not-held"),
        (MINI + "contract: game in spades\nplay:\nHQ H3 H2 H6\nclaim: 13", "claim"),
        (MINI + "contract: game in spades\nresult: +4", "result"),
        (MINI + "bids: 1 2 3 4", "syntax"),
        (MINI + "expect: turn", "expect"),
        (MINI + "leed: HQ\nexpect: turn", "syntax"),
        (FOUR_SPADES + "auction: 1S 1H", "insufficient-bid"),
        (FOUR_SPADES + "auction: 1S P X", "double"),
        (FOUR_SPADES + "auction: 1S X P XX", "double"),
        (FOUR_SPADES + "auction: 1S X X", "double"),
        (FOUR_SPADES + "auction: 1S P P P P", "auction-over"),
        (FOUR_SPADES + "auction: 1S P 4S AP\ncontract: 4S by South", "declarer"),
        (FOUR_SPADES + "auction: 1S P 4S AP\ncontract: 3S\nresult: 10\nscore: NS 170", "contract"),
        (FOUR_SPADES + "auction: AP\nlead: HQ", "contract"),
        (SPADES + "bids: N 2, W 2, E 2, S 5", "turn"),
        (SPADES + "bids: 2 2 2 14", "bid"),
        (SPADES + "bids: 2 2 2 5\nlead: ST", "spades-not-broken"),
        (SPADES + "bids: 2 2 2 5\ntricks: N 3, E 3, S 3, W 3", "result"),
        (SPADES + "bids: 2 nil 2 5\ntricks: NS 7, EW 6", "result"),
        ("game: spades\noption minimum-bid: 4\nbids: N 1, E 3, S 2, W 3", "bid"),
        ("game: spades\ndeal\ndealer: N\ndeal\ndealer: S\ndeal\ndealer: W", "dealer-rotation"),
    ],
)
def test_one_mistake_gives_one_error(text, rule):
    assert rules_broken(text) == [rule]


@pytest.mark.parametrize(
    "text",
    [
        SPADES + "bids: N 2, E 2, S 5, W 2",
        SPADES.replace("spades", "spades\noption break-spades: no") + "lead: ST",
        "game: spades\nbids: S 3, N 2, W 4, E 1",
        "game: minibridge\ndeal\ndealer: N\npoints: 10 10 10 10\ndeal\ndealer: N",
        MINI + "points: 9 5 15 10\npoints: 9 5 16 10",
        FOUR_SPADES + "auction: 1S P P X P P XX AP\ncontract: 1S XX by North",
        FOUR_SPADES + "auction: 1S ^I 1H P 1S AP",
        "game: bridge\nboard 2\ndealer: W\nvul: none",
    ],
)
def test_what_is_no_error(text):
    assert rules_broken(text) == []


@pytest.mark.parametrize(
    ("option", "word"), [("option nill: 5", "nil"), ("option set: half", "short"), ("rules: vegas", "jokers")]
)
def test_a_bad_rule_lists_what_is_allowed(option, word):
    [problem] = judged(f"game: spades\n{option}\nboard 1\nboard 2")
    assert (problem.rule, problem.line) == ("syntax", 2)
    assert word in problem.message.partition("Allowed:")[2]


def test_a_forced_spade_lead_breaks_spades():
    hands = "N: AKQJT98765432...\nE: .AKQJT98765432..\nS: ..AKQJT98765432.\n"
    assert outcome(f"game: spades\ndealer: W\n{hands}lead: S2").play.barred == 0


def test_a_promoted_two_is_a_spade():
    hands = HANDS.replace("♥972", "♥97").replace("♣A962", "♣A96 BJ LJ")
    text = f"game: spades\nrules: jokers-and-deuces\ndealer: S\n{hands}play:\n"
    assert rules_broken(text + "DA D2") == ["follow-suit"]
    assert outcome(text + "DA D6 D3 D5\nD4 D2 D7 DK\nSA LJ SK S3").play.winners == [3, 0, 1]


class TestHiddenHands:
    def test_the_play_shows_the_hands(self):
        assert outcome(WHOLE.replace(HANDS, "")).holdings.known == outcome(WHOLE).holdings.known

    def test_a_later_card_shows_up_a_revoke(self):
        found = outcome("game: bridge\ncontract: 1NT by S\nplay:\nHA H2 C3 H4\nHK H5 H6 H7")
        assert [(p.rule, p.line, p.column) for p in found.problems] == [("follow-suit", 4, 7)]

    def test_both_hidden_hands_cannot_be_void(self):
        two = "".join(HANDS.splitlines(keepends=True)[::2])
        assert rules_broken(f"game: bridge\n{two}contract: 1NT by S\nplay:\nC5 CQ C2 C3\nHK D3 H6 D4") == [
            "follow-suit"
        ]

    def test_an_x_must_follow_suit(self):
        assert rules_broken("game: bridge\nN: AKQJT98765.x.AK.\ncontract: 1NT by S\nplay:\nHA DA") == [
            "follow-suit"
        ]

    def test_an_x_is_no_honour(self):
        assert rules_broken("game: bridge\nN: AKQJT98765.x.AK.\ncontract: 1NT by S\nplay:\nHA HT") == [
            "card-not-held"
        ]

    def test_points_are_held_to_the_hands_that_the_play_shows(self):
        assert rules_broken(WHOLE.replace(HANDS, "").replace("N 9, E 5", "N 8, E 6")) == ["points"]

    def test_the_replay_stops_at_an_unknown_card(self):
        found = outcome(MINI + "contract: game in spades\nplay:\nHQ ? H2 H6")
        assert (found.cards_played, [p.rule for p in found.problems]) == (1, ["unchecked"])


# South declares. West wins tricks 3 and 6, and East trick 9.
WINNERS = [2, 2, 3, 2, 2, 3, 2, 2, 1, 2, 2, 2, 2]


@pytest.mark.parametrize(
    ("revokes", "moved"),
    [
        ([(2, 3, 0)], 2),  # the offender won that trick, and the side a later one
        ([(8, 1, 0)], 1),  # and no later one
        ([(2, 1, 0)], 1),  # partner won it
        ([(0, 1, 0)], 1),  # the side won only later ones
        ([(9, 1, 0)], 0),  # it won nothing from then on
        ([(3, 2, 0)], -2),
        ([(3, 0, 0)], 0),  # dummy
        ([(11, 2, 0)], 0),  # trick 12
        ([(2, 3, 0), (3, 2, 1)], 0),  # both sides
        ([(0, 1, 0), (1, 1, 0)], 1),  # again in the same suit
        ([(0, 1, 0), (1, 1, 1)], 2),
    ],
)
def test_law_64(revokes, moved):
    assert transfer([Revoked(*each) for each in revokes], WINNERS, 2, 10) == moved


def test_after_a_revoke_another_result_is_a_warning():
    found = outcome(
        FOUR_SPADES + "contract: 4S by S\nplay:\nHQ HK S6 H6\nrevoke: trick 1 by E\nclaim: 9\nresult: 12"
    )
    assert [(p.rule, p.severity) for p in found.problems] == [("result", "warning")]
    assert found.tricks == (12, 1)


@pytest.mark.parametrize(("option", "score"), [("set", -40), ("three", 41), ("none", 44)])
def test_a_revoke_in_spades(option, score):
    text = (
        SPADES.replace("spades", f"spades\noption revoke: {option}") + "bids: 2 2 2 5\nplay:\nHQ HK S6 H6\n"
    )
    assert outcome(text + "revoke: trick 1 by E\ntricks: N 1, E 4, S 4, W 4").score[1] == score


class TestVariations:
    def vary(self, lines):
        return outcome(f"{WHOLE}variation: Another\n{lines}").variations[0]

    def test_the_same_trumps_keep_the_play(self):
        found = self.vary("contract: part-score in spades")
        assert (found.cards_played, found.score) == (52, (170, 0))

    def test_other_trumps_drop_it(self):
        found = self.vary("contract: game in notrump")
        assert (found.cards_played, found.tricks) == (0, None)

    def test_later_play_inherits_the_earlier_tricks(self):
        found = self.vary("play:\n6. W: HT")
        assert (found.cards_played, found.valid, found.complete) == (21, True, False)

    def test_its_error_is_on_its_own_line_and_spoils_the_deal(self):
        found = outcome(f"{WHOLE}variation: Another\nplay:\n6. W: HT SA")
        assert [(p.rule, p.line) for p in found.problems] == [("follow-suit", WHOLE.count("\n") + 3)]

    def test_an_inherited_error_is_reported_once(self):
        assert rules_broken(
            WHOLE.replace("HK H2", "HK S6") + "variation: A\ncontract: part-score in spades"
        ) == ["follow-suit"]


@pytest.mark.parametrize(
    ("note", "warnings"),
    [
        ("East's ♦A", ["note-card"]),
        ("dummy's ♠K", ["note-card"]),
        ("West's ♦A and declarer's ♠A", []),
        ("If East's ♦A were there", []),
        ("East's 2♠ and East's ♠AK", []),
        ("[[score]] [[tricks EW]] [[points S]] [[length NS spades]]", []),
        ("[[length NS]]", ["figure"]),
    ],
)
def test_the_authors_words_are_checked(note, warnings):
    assert [problem.rule for problem in outcome(f"{WHOLE}{{ {note} }}").problems] == warnings


def test_an_answer_that_cannot_be_played():
    assert [p.rule for p in outcome(WHOLE.replace("HQ HK", "HQ {? Now? => SA } HK")).problems] == ["answer"]


def test_a_score_that_nothing_bears_on_is_unchecked():
    found = outcome("game: bridge\ncontract: 4S by S\nscore: NS 420")
    assert (found.valid, [p.rule for p in found.problems]) == (True, ["unchecked"])


def test_a_question_on_the_contract_line_is_about_the_contract():
    [mark] = outcome(MINI + "contract: {? Which? } game in spades\nlead: HQ").deal.marks
    assert (mark.spot, mark.before) == (("contract", 0), True)
