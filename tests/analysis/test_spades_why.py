"""Why a card gave up a bid or a nil in Spades, and whether its player could have known."""

import pytest

import handrec
from handrec.analysis.ending import ending_of
from handrec.analysis.ending_search import Aim
from handrec.analysis.open_table import OpenTable
from handrec.analysis.verdict import view_before
from handrec.analysis.why.reasons import REASONS
from handrec.games.spades.guesses import likely_layouts
from handrec.games.spades.stakes import Stake
from handrec.games.spades.why import NIL_REASONS, explain_stake
from handrec.model.cards import CODES
from handrec.model.seating import EAST, SOUTH, WEST
from handrec.model.words import own_words
from tests.support import SAMPLES, json_lines, outcome, random_table

SOUTHS_NIL = Stake("nil", (SOUTH,), Aim((EAST, WEST), (SOUTH,)), 1)
THEIR_BID = Stake("bid", (EAST, WEST), Aim((EAST, WEST), (EAST, WEST)), 2)


def explained(hands, play, stake=SOUTHS_NIL, rules="standard"):
    """The last card of an ending. The hands run from North."""
    held = "".join(f"{seat}: {hand}\n" for seat, hand in zip("NESW", hands.split(), strict=True))
    found = outcome(f"game: spades\nrules: {rules}\nending: {play[0]} to lead\n{held}play:\n{play}\n")
    assert found.valid
    played = found.steps.cards[-1]
    worth = stake.worth(OpenTable.at(played))
    better = [card for card in worth if worth[card] > worth[played.card]]
    return explain_stake(found, played, stake, better)


NILS = [
    (
        "did-not-cover",
        "4.9.. ..KJ. 3.4.. .KQ..",
        "E: DK S3 HQ H9",
        "South's ♠3 was winning the trick, and North did not beat it.",
    ),
    (
        "did-not-cover",
        "6..4. J.K.. .5.K. 7.3..",
        "N: D4",
        "On that lead, South could be made to win this very trick.",
    ),
    (
        "overtook-the-nil",
        "7.8.. ..93. 3..T. 8..8.",
        "N: H8 D3 S3 S8",
        "South's ♠3 was winning the trick, and West beat it.",
    ),
    ("did-not-duck", ".J.J. 3.8.. 4..7. 7.9..", "N: HJ H8 S4", "South beat the ♥J, with no need to."),
    (
        "did-not-duck",
        ".J3.. 4..7. ..J6. 6..4.",
        "S: DJ",
        "South led a card that could be left to win the trick.",
    ),
    (
        "missed-the-attack",
        "..K6. 4.5.. .8.Q. T..4.",
        "E: S4",
        "The right heart lead could have made South win",
    ),
    (
        "missed-the-attack",
        ".T.J. 7.5.. 5..5. .7.6.",
        "N: DJ H5",
        "could have won this trick, and then led a heart",
    ),
    ("kept-a-danger", "7.6.. .5.J. .K3.. K.Q..", "W: SK S7 H5 H3", "South kept the ♥K"),
    ("missed-a-discard", "J.3.. .8.9. 7.4.. ..J3.", "N: SJ", "South could have been safely rid of the ♥4"),
    (
        "spent-the-cover",
        ".T.J. K..6. 7..9. 9.Q..",
        "S: S7 S9 DJ",
        "could have kept that card, to cover a diamond",
    ),
    (
        "spent-a-low-card",
        ".5.7. ..K4. ..QT. .8.3.",
        "W: H8 H5 D4",
        "could have kept that low card, to play it later under a higher diamond of South's",
    ),
    (
        "spent-a-low-card",
        ".T94.. ..KT6. 4..73. T.K.J.",
        "S: D3",
        "could have kept that low card, to duck a later",
    ),
    ("let-a-danger-go", "..64. .Q.8. ..K9. ..QT.", "E: HQ", "South could now be safely rid of the ♦K"),
    (None, "6.3.. 4.J.. ..T9. K..6.", "E: HJ", "could have been made to win a trick with a diamond"),
]
BIDS = [
    ("lead-gave-a-trick", "7..J. .Q7.. 9..8. J3...", "W: S3", "Leading that spade could give away a trick"),
    (
        "lead-gave-a-trick",
        ".Q4.. T..J. 6.K.. .J3..",
        "E: DJ",
        "South could ruff that lead, and that would give",
    ),
    (
        "threw-a-winner",
        ".T6.. 5.7.. .4.J. .K9..",
        "E: S5 DJ HK",
        "West threw away a card that could have won",
    ),
    ("threw-a-winner", "T.8.. Q6... 74... .5.T.", "E: SQ S7", "Here East could beat it."),
    (
        "ducked-a-trick",
        "4..3. 5.5.. .4.4. 6.Q..",
        "E: H5 H4 HQ D3",
        "West could then take the trick with the ♥Q.",
    ),
]


@pytest.mark.parametrize(("reason", "hands", "play", "said"), NILS)
def test_a_reason_for_a_nil(reason, hands, play, said):
    found = explained(hands, play)
    assert (found.reason, said in str(found.cause)) == (reason, True)


@pytest.mark.parametrize(("reason", "hands", "play", "said"), BIDS)
def test_a_reason_for_a_bid_with_any_pack(reason, hands, play, said):
    found = explained(hands, play, THEIR_BID, "jokers")
    assert (found.reason, said in str(found.cause)) == (reason, True)


def test_one_of_several_high_cards_is_not_the_danger():
    hands = "963...8762 AK4.4.A96. 7.KQT975.. J.J6.Q75.5"
    assert explained(hands, "E: H4").reason is None
    assert explained(hands, "E: H4 H5").reason == "spent-a-low-card"


ONLY_THE_NIL_CAN_RUFF = """\
game: spades
dealer: N
N: ♠QJ8 ♥Q4 ♦A9 ♣KQ9842
E: ♠9732 ♥2 ♦K74 ♣AT653
S: ♠T6 ♥AKJT9875 ♦3 ♣J7
W: ♠AK54 ♥63 ♦QJT8652 ♣-
bids: E 4, S nil, W 3, N 5
play:
1. E: H2 H5 H3 HQ
2. N: DA D4 D3 D2
3. N: CQ CA CJ H6
4. E: C3 C7 DT C8
5. N: CK C5 H7 S4
6. W: D5 D9 DK H8
7. E: S2 S6 S5 S8
8. N: C2 C6 H9 D6
9. E: CT HT D8 C4
10. E: D7
"""


def test_a_trick_that_a_live_nil_would_have_to_win_is_no_reason_for_a_bid():
    [card] = ending_of(outcome(ONLY_THE_NIL_CAN_RUFF), 4, judged=True).review.cards
    assert (card.stake, card.judgement.explanation.cause) == ("bid", None)


def test_with_the_plain_pack_a_bid_has_the_reasons_of_bridge():
    found = explained("5.K..5 4.2..T ..QT.4 AK2...", "S: DT S2", THEIR_BID._replace(needs=3))
    assert str(found.cause) == "West ruffed with the ♠2, low enough for North to overruff with the ♠5."


def test_every_reason_has_a_position_and_a_name_for_the_summary():
    assert {each[0] for each in NILS} == {*NIL_REASONS, None}
    assert {*REASONS, *NIL_REASONS} == set(own_words().module("why").HABITS)


def test_analyse_gives_a_verdict_and_counts_it(cli):
    path = SAMPLES / "spades-nil.hand"
    [found] = json_lines(cli("analyse", path, "--json").out)
    assert [each["verdict"] for each in found["costs"]] == ["guess", "guess"]
    assert found["costs"][0]["why"].endswith("but that was not clear from that seat.")
    assert "West: no mistakes, one guess." in cli("analyse", path).out
    [brief] = json_lines(cli("analyse", path, "--json", "--brief").out)
    assert [sorted(each) for each in brief["costs"]] == [
        ["better", "card", "cost", "seat", "stake", "trick"]
    ] * 2


@pytest.mark.parametrize("rules", [None, "jokers", "two", "solo"])
def test_every_table_gets_verdicts_and_a_better_card_that_is_one(rules):
    deals = (outcome(handrec.dumps(random_table("spades", seed, rules=rules).record())) for seed in range(12))
    cards = [card for deal in deals for card in ending_of(deal, 3, judged=True).review.cards]
    assert "mistake" in {card.judgement.verdict for card in cards}
    assert all(card.judgement.explanation.better in card.point.better for card in cards)


def test_a_seat_knows_where_the_cards_that_it_passed_are():
    texts = (
        handrec.dumps(random_table("spades", seed, rules={"nil-pass": 2}).record()) for seed in range(99)
    )
    deal = next(each for each in map(outcome, texts) if each.opening.passed)
    giver, _, cards = deal.opening.passed[-1]
    guesses = list(likely_layouts(view_before(deal, next(x for x in deal.steps.cards if x.seat == giver))))
    assert guesses and not any(
        hands[seat] & cards for hands in guesses for seat in deal.seating.opponents_of(giver)
    )


TWO_NILS = """\
game: spades
dealer: N
N: ♠763 ♥K43 ♦T93 ♣QJ83
E: ♠JT4 ♥Q952 ♦AKJ ♣764
S: ♠AKQ982 ♥AJT ♦Q4 ♣K9
W: ♠5 ♥876 ♦87652 ♣AT52
bids: E 2, S 7, W nil, N nil
play:
1. E: DK D4 D8 DT
2. E: DA DQ D7 D9
3. E: DJ S2 D6 D3
4. S: HA H8 HK H2
5. S: SQ S5 S7 S4
6. S: SK H6 S6 ST
7. S: SA H7 S3 SJ
8. S: S8 CA CJ C4
"""
CRASHED_KING = """\
game: spades
dealer: S
N: ♠T64 ♥Q653 ♦Q82 ♣842
E: ♠K852 ♥4 ♦KJ965 ♣T65
S: ♠3 ♥KT82 ♦AT743 ♣AQ3
W: ♠AQJ97 ♥AJ97 ♦- ♣KJ97
bids: W 6, N nil, E 2, S 3
play:
1. W: H7 H6 H4 H8
2. S: DA S7 DQ D5
3. W: H9 H5 S2 H2
4. E: S5 S3 S9 S6
5. W: HJ H3 S8 HT
6. E: C5 CA C7 C8
7. S: CQ CK C4 C6
8. W: C9 C2 CT C3
9. E: D6 DT SJ D8
10. W: SQ ST SK D3
"""


def costly(text):
    return {CODES[card.point.card]: card for card in ending_of(outcome(text), 7, judged=True).review.cards}


def test_nobody_is_told_to_break_a_nil_with_a_trick_from_partners_nil():
    assert set(costly(TWO_NILS)) == {"H7"}


def test_a_spade_lead_is_not_blamed_when_another_spade_gives_nothing_away():
    assert costly(CRASHED_KING)["SQ"].judgement.explanation.reason is None


def test_a_bid_that_needs_a_trick_from_a_safe_nil_is_not_let_through():
    hands = "N: J83.AJ.KT83.J542\nE: 96542.8.A96.AKQ6\nS: AKQ7.9743.QJ75.3\nW: T.KQT652.42.T987\n"
    play = "CQ C3 CT C2\nCK S7 C9 C4\nH3 H2 HA H8\nC5 CA SQ C8\nH4 H5 HJ S2\nDA D5 D4 D3\nD9 D7 D2 DT\n"
    play += "S3 S9 SK ST\nH7 H6 S8 D6\nD8 S4 DJ HT"
    text = f"game: spades\ndealer: N\n{hands}bids: E 5, S 4, W nil, N 2\nplay:\n{play}\n"
    found = costly(text)
    assert "H7" not in found and found["S8"].stake == "bid"


def told(seed, nil_tricks):
    table = random_table("spades", seed, rules={"nil-tricks": nil_tricks})
    review = ending_of(outcome(handrec.dumps(table.record())), 5).review
    return " ".join(map(str, (*review.outlook, *(card.loss for card in review.cards))))


@pytest.mark.parametrize(
    ("seed", "nil_tricks", "said"),
    [
        (0, "bags", "needed four more tricks, not counting any won by East, who bid nil, and could be kept"),
        (36, "bags", "could now be held to none, not counting any won by West, who bid nil."),
        (23, "partner", "who needed three more tricks and could now take them."),  # five, with the nil's
        (179, "partner", "needed one more trick, and could take it, but only by breaking West's nil."),
        (227, "partner", "and could now take them, but only by breaking South's nil."),
    ],
)
def test_a_count_for_a_bid_says_what_it_does_with_a_nil_bidders_tricks(seed, nil_tricks, said):
    assert said in told(seed, nil_tricks)


def test_a_nil_bidders_tricks_are_not_left_out_where_they_count():
    assert "not counting" not in told(0, "partner")
