"""Each event of a declarer's story, on suits where it must and must not be told."""

import re

import pytest

import handrec
from handrec.analysis.themes import themes_of
from handrec.narrate.story import themes_told, thread_of
from tests.support import HANDS, SAMPLES, needs_solver, outcome

RANKS = "AKQJT98765432"


def record(hands, play, contract):
    """South declares. The hands run North, East, South, West, and are filled up with the other cards."""
    held = [[*hand.split("."), "", "", ""][:4] for hand in hands.split()]
    for suit in range(4):
        for rank in (rank for rank in RANKS if all(rank not in hand[suit] for hand in held)):
            min(held, key=lambda hand: len("".join(hand)))[suit] += rank
    seats = "".join(f"{seat}: {'.'.join(hand)}\n" for seat, hand in zip("NESW", held, strict=True))
    return f"game: bridge\n{seats}contract: {contract} by S\nplay:\n" + play.replace(", ", "\n")


def events(hands, play, contract="3NT"):
    found = outcome(record(hands, play, contract))
    assert not found.faults
    return " ".join(str(event.words) for event in thread_of(found).events)


# West leads a heart to South's ace, and then the spades are played.
def spades(layout, play, contract="3NT"):
    hearts = ("543", "876", "AKQ2", "JT9")
    hands = " ".join(f"{suit.strip('-')}.{heart}" for suit, heart in zip(layout.split(), hearts, strict=True))
    return events(hands, f"HJ H3 H6 HA, {play}", contract)


@pytest.mark.parametrize(
    ("layout", "play", "told"),
    [
        (
            "AQ2 JT98 543 K76",
            "S3 S6 SQ S8",
            "South finesses dummy's ♠Q, which wins because West has the king.",
        ),
        (
            "AQ2 T986 543 KJ7",
            "S3 SJ SQ S6",
            "South finesses dummy's ♠Q, which wins because West has the king.",
        ),
        (
            "AQ2 KT98 543 J76",
            "S3 S6 SQ S8",
            "South finesses dummy's ♠Q, which wins although East has the king.",
        ),
        ("AQ2 KT98 543 J76", "S3 S6 SQ SK", "A finesse of dummy's ♠Q loses to East's ♠K."),
        (
            "KJ2 AT98 543 Q76",
            "S3 S6 SJ SA",
            "A finesse of dummy's ♠J forces out East's ♠A, because West has the queen.",
        ),
        (
            "A32 9854 QJT K76",
            "SQ SK SA S4",
            "South leads the ♠Q for a finesse: West's ♠K covers and dummy's ♠A wins, "
            "which makes the ♠J and ♠10 good.",
        ),
        (
            "K32 QJT9 654 A87",
            "S4 S7 SK S9",
            "South leads towards dummy's ♠K, a finesse that wins because West, "
            "with the ace, has to play first.",
        ),
        ("432 JT98 KQ5 A76", "SK SA S2 S8", "The ♠K drives out West's ♠A, which promotes the ♠Q."),
        ("432 JT98 KQ5 A76", "S5 SA S2 S8", "Once West's ♠A has won, the ♠K and ♠Q are good."),
        ("432 T98765 AKJ Q", "SA SQ S2 S5", "West's ♠Q drops under the ♠A, which makes the ♠J good."),
        ("432 T9876 AKJ Q5", "SA SQ S2 S6", "West's ♠Q falls to the ♠A, which makes the ♠J good."),
        (
            "543 JT9 AKQ2 876",
            "SA S6 S3 S9, SK S7 S4 ST, SQ S8 S5 SJ",
            "The spades split 3–3, which sets up the ♠2.",
        ),
        (
            "543 JT98 AKQ2 76",
            "SA S6 S3 S8, SK S7 S4 S9, SQ H9 S5 ST",
            "The spades split 4–2, not 3–3.",
        ),
        (
            "432 T98 AKJ Q765",
            "SA S5 S2 S8, SK S6 S3 S9, SJ SQ S4 ST",
            "South plays the ♠A and ♠K, but West's ♠Q does not drop.",
        ),
        ("432 T98 AKJ Q765", "SA S5 S2 S8, SK S6 S3 S9", ""),
        ("AQ2 JT98 543 K76", "S3 S6 SA S8", ""),
        ("432 QJT9 K65 A87", "SK SA S2 S9", ""),
        ("432 T98765 AKQ J", "SA SJ S2 S5", ""),
        ("543 JT9 AKQ2 876", "SA S6 S3 S9, SK S7 S4 ST", ""),
    ],
)
def test_one_suit(layout, play, told):
    assert spades(layout, play) == told


@pytest.mark.parametrize(
    ("layout", "play", "told"),
    [
        ("5432 JT9 AKQ6 87", "SA S7 S2 S9, SK S8 S3 ST, SQ H9 S4 SJ", "South draws trumps in three rounds."),
        ("5432 JT9 AKQ6 87", "SA S7 S2 S9, SK S8 S3 ST", ""),
        ("5432 JT98 AKQ6 7", "SA S7 S2 S8, SK H9 S3 S9", "Trumps split 4–1, and West shows out."),
        ("5432 JT98 AKQ6 7", "SA S7 S2 S8", ""),
    ],
)
def test_trumps(layout, play, told):
    assert spades(layout, play, "4S") == told


@pytest.mark.parametrize(
    ("play", "told"),
    [
        (
            "SK S2 S4 S7, SQ S3 S5 S8, SJ H2 S6 SA",
            "South holds up the ♠A until the third round, which leaves East with no spade to lead.",
        ),
        ("SK S2 S4 SA", ""),
    ],
)
def test_hold_up(play, told):
    assert events("32.2 654 A87 KQJT9", play) == told


def test_a_suit_that_cannot_be_stopped():
    told = events("432 765 T98 AKQJ", "SA S2 S5 S8, SK S3 S6 S9, SQ S4 S7 ST")
    assert told == "South cannot stop the spades, and the defenders take three of them."


def test_a_suit_is_run_from_where_its_tricks_come_in_a_row():
    hands = "83.AJ54.JT32.AJ2 65.T83.K97.T9653 A974.KQ.Q65.KQ74 KQJT2.9762.A84.8"
    play = "SK S3 S5 SA, DQ D4 D2 DK, S6 S4 ST S8, SQ D3 C3 S7, SJ DT C5 S9, S2 C2 C6 D5"
    told = events(hands, f"{play}, DA DJ D7 D6, D8 H4 D9 C4")
    assert told == "Once the ♠A is gone, the defenders take four spades."


SHORT_HEARTS = "432.2.AK2.876543 765.9876.QJT.KQJ AKQJT.A43.3.AT92 98.KQJT5.987654."


@pytest.mark.parametrize(
    ("play", "told"),
    [
        ("HK H2 H6 HA, H3 H5 S2 H7", "South ruffs a heart in dummy."),
        ("HK H2 H6 HA, H3 H5 C3 H7", "South lets East's ♥7 win, and throws a club instead of ruffing."),
        ("D9 DA DT D3, DK DJ H3 D4", "South throws a heart on dummy's ♦K."),
        ("D9 DA DT D3, DK DJ ST D4", ""),
        ("HK H2 H6 HA, CA S8 C3 CJ", "West ruffs South's ♣A."),
    ],
)
def test_ruffs_and_discards(play, told):
    assert events(SHORT_HEARTS, play, "4S") == told


@pytest.mark.parametrize(
    ("second", "told"),
    [
        ("HQ H3 H7 ST", "South stops the hearts by ruffing West's ♥Q."),
        ("H2 HJ H7 ST", ""),
        ("HQ H3 H7 D2", ""),
    ],
)
def test_a_ruff_stops_a_suit_only_if_their_master_is_led(second, told):
    hands = "432.J43.AKQ.5432 765.A876.JT9.KQJ AKQJT.5.432.AT98 98.KQT92.8765.76"
    assert events(hands, f"HK H4 H6 H5, {second}", "4S") == told


def test_a_ruff_that_stops_a_suit_and_promotes_a_card_is_told_once():
    hands = "432.Q43.AKQ.5432 765.J876.JT9.KQJ AKQJT.5.432.AT98 98.AKT92.8765.76"
    told = events(hands, "HK H4 H6 H5, HA H3 H7 ST, D2 D5 DA D9, HQ H8 C8 H2", "4S")
    assert "South stops the hearts by ruffing West's ♥A, which makes dummy's ♥Q good." in told
    assert told.count("♥A") == 1


def test_a_crossruff_takes_three_ruffs_in_turn():
    hands = "AKQ2..5432.65432 543.KQJT.KQJT.KQ JT98.A5432..AJT9 76.9876.A9876.87"
    play = "DA D2 DT S8, H2 H6 S2 HT, D3 DJ S9 D6"
    assert "crossruffs" not in events(hands, play, "4S")
    assert "crossruffs" in events(hands, play + ", H3 H7 SQ HJ", "4S")


@pytest.mark.parametrize(("ending", "stranded"), [("C5 HT SJ CJ, CT C6 DJ SQ", True), ("C5 HT SJ CJ", False)])
def test_winners_are_stranded_only_if_their_hand_never_gets_in(ending, stranded):
    hands = "QJ32.432.432.432 98.765.765.JT987 AK.AKQ.AKQ.AKQ65 T7654.JT98.JT98."
    play = "HJ H2 H5 HA, SA S4 S2 S8, SK S5 S3 S9, HK H8 H3 H6, HQ H9 H4 H7, DA D8 D2 D5, DK D9 D3 D6, "
    play += f"DQ DT D4 D7, CA S6 C2 C7, CK S7 C3 C8, CQ ST C4 C9, {ending}"
    assert ("Dummy's ♠Q and ♠J are good but stranded" in events(hands, play, "6NT")) == stranded


def sample(name):
    return (SAMPLES / f"{name}.hand").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "ledger", "themes"),
    [
        (
            "game-in-spades",
            "the seven sure tricks, a promoted diamond, a promoted club and a ruff in dummy",
            {"draw-trumps", "promotion", "ruff-in-dummy"},
        ),
        (
            "bridge-finesse",
            "the four sure tricks, two promoted diamonds, a promoted heart, a long club "
            "and two clubs by finesse",
            {"finesse", "long-suit"},
        ),
    ],
)
def test_the_ledger_and_themes_of_the_samples(name, ledger, themes):
    assert f" are {ledger}." in handrec.render(handrec.parse(sample(name)))
    assert themes_told(outcome(sample(name))) == themes
    assert themes <= themes_of(outcome(sample(name)))


def test_a_question_comes_before_the_paragraph_that_answers_it():
    play = "play:\n{? Which lead? } HQ HK H2 H6\n{? What now? } S2 { A note. } S6 SK S3"
    text = handrec.render(
        handrec.parse(f"game: minibridge\n{HANDS}{{? Which contract? }}\ncontract: game in spades\n{play}")
    )
    order = [
        "Which contract?",
        "South chooses",
        "Which lead?",
        "What now?",
        "sure tricks",
        "West leads",
        "A note.",
    ]
    assert sorted(order, key=text.index) == order


def analysed(hands, play, contract):
    needs_solver()
    text = record(hands, play, contract)
    assert not outcome(text).faults
    return handrec.render(handrec.parse(text), analyse=True)


@pytest.mark.parametrize(
    ("east", "west", "squeezed"),
    [("87654.T987.87.T9", "KQT9.Q65.T965.87", True), ("87654.QT87.87.T9", "KQT9.965.T965.87", False)],
)
def test_a_squeeze_is_named_only_if_every_discard_loses(east, west, squeezed):
    play = "C7 C2 C9 CA, CK C8 C3 CT, D3 D5 DA D7, DK D8 D4 D6, D2 S4 DJ D9, H2 H5 HA H7, HK H8 H4 H6"
    play += ", DQ S5 C5 DT, C4 S6 CQ S9, CJ ST S2 S7, C6 SQ H3 S8, S3 SK SA HT"
    last = "SJ H9 HJ HQ" if squeezed else "SJ HQ HJ H9"
    text = analysed(f"AJ2.AK3.AKQ2.432 {east} 3.J42.J43.AKQJ65 {west}", f"{play}, {last}", "7NT")
    assert ("The ♣6 squeezes West in spades and hearts" in text) == squeezed
    assert ("West discards the ♠Q" in text) != squeezed


@pytest.mark.parametrize(("east", "west", "endplayed"), [("876", "KJ9", True), ("K76", "J98", False)])
def test_an_endplay_is_named_only_if_every_return_loses(east, west, endplayed):
    hands = f"5432.432.432.432 {east}.765.765.8765 AQT.AKQ.AKQ.AKQJ {west}.JT98.JT98.T9"
    play = "HJ H2 H5 HA, HK H8 H3 H6, HQ H9 H4 H7, DA D8 D2 D5, DK D9 D3 D6, DQ DT D4 D7, CA C9 C2 C5"
    play += ", CK CT C3 C6, CQ HT C4 C7, CJ DJ S2 C8, ST SJ S3 S6, S9 S4 S7 SQ"
    assert ("West wins trick 11 with the ♠J and is endplayed" in analysed(hands, play, "6NT")) == endplayed


def test_the_key_moment_leads_the_play():
    needs_solver()
    slip = (
        sample("game-in-spades")
        .split("8. S:")[0]
        .replace("7. S: DQ D4 D6 D8", "7. S: D5 D9 D6 D8\n8. W: HT H4 H9 S4")
    )
    text = handrec.render(handrec.parse(slip), analyse=True)
    assert re.search(
        "the deal turns at trick 7. [^\n]*♦5[^\n]*game in spades cannot be made; the ♦Q[^.]* would", text
    )
    assert text.index("the deal turns") < text.index("deals and")
    assert "the deal turns" not in handrec.render(handrec.parse(slip))


def test_trumps_drawn_after_an_interruption_are_placed_by_their_trick():
    hands = "T98.543.5432.543 32.876.9876.9876 KQJ76.AKQ.AKQ.AK A54.JT92.JT.QJT2"
    told = events(hands, "HJ H3 H6 HA, SK SA S8 S2, HT H4 H7 HK, SQ S4 S9 S3, SJ S5 ST H8", "4S")
    assert "South finishes drawing trumps at trick 5." in told


ON_TOP = "432.432.AKQJ.432 876.876.8765.876 AKQ.A5.432.AKQJT JT95.KQJT9.T9.95"
CASHED = "HK H2 H6 HA, SA S5 S2 S6, SK S9 S3 S7, SQ ST S4 S8, CA C5 C2 C6, CK C9 C3 C7"


def test_top_tricks_are_told_only_if_the_lead_is_never_lost():
    assert "South takes seven sure tricks in a row" in events(ON_TOP, f"{CASHED}, CQ SJ C4 C8", "1NT")
    assert "in a row" not in events(ON_TOP, f"{CASHED}, CQ SJ C4 C8", "2NT")
    assert "in a row" not in events(ON_TOP, f"{CASHED}, H5 H9 H3 H7, DT DA D5 D2", "1NT")


def test_a_queen_that_wins_under_the_king_is_no_top_trick():
    hands = ON_TOP.replace(".A5.", ".AQ.").replace("KQJT9", "KJT95")
    play = CASHED.replace("HK H2 H6 HA", "HJ H2 H6 HQ")
    assert "in a row" not in events(hands, f"{play}, CQ SJ C4 C8", "1NT")


@pytest.mark.parametrize(("play", "captured"), [("S9 SQ SK S3", True), ("S9 S2 SK S3", False)])
def test_an_honour_is_captured_on_the_defenders_lead(play, captured):
    told = events("AQ2.543 KJT.876 543.AKQ2 9876.JT9", play)
    assert ("Dummy's ♠Q loses to East's ♠K, which lies behind it." in told) == captured
