"""The count, on single suits whose worth is known."""

import pytest

import handrec
from handrec.analysis.count import count_tricks
from handrec.analysis.one_suit import split_chance
from handrec.games.declaring.plan import _chosen
from handrec.model.cards import CODES, HEARTS, NOTRUMP, SPADES, mask_of
from tests.support import HANDS


def hand(dotted):
    suits = zip("SHDC", dotted.split("."), strict=False)
    return mask_of(CODES.index(suit + rank) for suit, ranks in suits for rank in ranks)


def count(hands, trumps=NOTRUMP):
    return count_tricks(*map(hand, hands.split("/")), trumps)


def ranks(source):
    return "".join(CODES[card][1] for card in source.cards) if source else None


@pytest.mark.parametrize(
    ("hands", "sure"),
    [("AK/QJ", 2), ("AKQ/J432", 4), ("AKQJ2/543", 4), ("AKQJ32/654", 6), ("KQJ/432", 0), ("AQ/32", 1)],
)
def test_sure_tricks(hands, sure):
    assert count(hands).sure[SPADES] == sure


@pytest.mark.parametrize(
    ("hands", "tricks", "to_go"),
    [
        ("KQ5/62", 1, "A"),
        ("QT4/J73", 1, "AK"),
        ("JT98/432", 1, "AKQ"),
        ("AQJ/432", 1, "K"),
        ("KQJT/32", 3, "A"),
        ("K/Q", 0, None),
        ("T987/432", 0, None),
        ("AKQ/432", 0, None),
    ],
)
def test_promotion(hands, tricks, to_go):
    found = count(hands)
    assert (found.tricks_from("promotion", SPADES), ranks(found.source("promotion", SPADES))) == (
        tricks,
        to_go,
    )


@pytest.mark.parametrize(
    ("hands", "length"),
    [
        ("AKQ2/543", (1, (3, 3), 36)),
        ("AKQJ2/43", (1, (4, 2), 84)),
        ("AK432/765", (2, (3, 2), 68)),
        ("AKQ2/43", None),
        ("AKQJ/432", None),
    ],
)
def test_length(hands, length):
    source = count(hands).source("length", SPADES)
    assert (source and (source.tricks, source.split, round(100 * source.chance))) == length


def test_the_chances_of_splits_are_the_textbook_ones():
    assert [round(100 * split_chance(*each), 1) for each in ((2, 1), (3, 2), (4, 2), (5, 5))] == [
        52,
        78,
        40.7,
        100,
    ]


@pytest.mark.parametrize(
    ("hands", "against", "towards_dummy"),
    [
        ("AQ2/543", "K", False),
        ("62/KQ5", "A", True),
        ("QJT/A32", "K", True),
        ("AJT/432", "KQ", False),
        ("KJ2/AT3", "Q", None),
        ("Q32/A54", "K", False),
        ("QJ2/A54", None, None),  # a cover leaves the same two tricks
        ("J/A6", None, None),
        ("AQ/", None, None),  # nothing to lead towards it
        ("AKJ765/T9432", None, None),  # the queen must drop
        ("AKQT/432", None, None),  # only the jack is missing
    ],
)
def test_finesse(hands, against, towards_dummy):
    source = count(hands).source("finesse", SPADES)
    assert (ranks(source), source and source.in_dummy) == (against, towards_dummy)


@pytest.mark.parametrize(
    ("hands", "ruffs"),
    [
        ("AKQ32.KQ5/654.62", 1),
        ("AKQ32.A543/654.2", 3),
        ("AKQ32.A543/6.2", 1),  # one trump to ruff with
        ("AKQ32.KQJ/654.62", 0),
        ("AKQ32.2/654.A543", 0),  # the long hand ruffs
        ("AKQ32.A543/654.762", 0),
    ],
)
def test_ruff(hands, ruffs):
    assert (count(hands, SPADES).tricks_from("ruff", HEARTS), count(hands).source("ruff", HEARTS)) == (
        ruffs,
        None,
    )


@pytest.mark.parametrize(
    ("hands", "discards"),
    [("AKQ32.2.A32/654.AKQ.654", 2), ("AKQ32.2.AK/654.AKQ.654", 0), ("AKQ32.432.A32/654.AKQ.654", 0)],
)
def test_discard(hands, discards):
    assert count(hands, SPADES).tricks_from("discard", HEARTS) == discards


def story(text):
    return handrec.render(handrec.parse(f"game: minibridge\n{text}"))


def test_a_deal_that_stops_early_gets_the_count_and_no_ledger():
    text = story(f"{HANDS}contract: game in spades\nplay:\nHQ HK H2 H6\nclaim: 10")
    assert "seven sure tricks, five spades and two hearts, and needs three more" in text
    assert "promoted" not in text


def test_the_count_needs_declarers_and_dummys_cards_and_no_others():
    north, _, south, _ = HANDS.splitlines()
    assert "seven sure tricks" in story(f"{north}\n{south}\ncontract: game in spades by South")
    assert "sure trick" not in story(f"{south}\ncontract: game in spades by South")


SPADE_RUFF = """\
N: ♠63 ♥Q54 ♦AK87 ♣9765
E: ♠854 ♥K72 ♦Q64 ♣KQJ3
S: ♠AK9 ♥JT3 ♦JT95 ♣AT2
W: ♠QJT72 ♥A986 ♦32 ♣84
contract: part-score in diamonds by South
play:
SQ S3 S4 SK
D5 D2 DK D4
S6 S8 SA S2
S9 ST D7 S5
C5 CJ CA C4
DJ D3 DA D6
C6 CQ C2 C8
DQ D9 H6 D8
H2 H3 HA H4
SJ H5 H7 DT
HJ H8 HQ HK
CK CT H9 C7
C3 HT S7 C9
"""


def test_tricks_that_come_on_any_split_are_not_left_out_for_a_long_card():
    counted = count("AKJT9.KT.J7.Q543/8653.J94.AT6.JT7", SPADES)
    used = [counted.source(kind, SPADES) for kind in ("length", "finesse")]
    assert counted.source("promotion", SPADES) in _chosen(counted, 8, used)


def test_a_story_counts_the_source_that_gave_the_tricks():
    assert "so the third can be ruffed" in story(SPADE_RUFF)
    assert "can be ruffed" not in story(SPADE_RUFF.partition("play:")[0])


@pytest.mark.parametrize(
    ("hands", "stranded"),
    [
        ("KQ.432/AJ92.765", 1),
        ("KQ.432/AJ92.A65", 0),
        ("AK.432/QJ32.765", 2),
        ("AK2.432/QJ43.765", 0),
        (".432/AKQ.765", 3),
    ],
)
def test_sure_tricks_that_cannot_be_reached(hands, stranded):
    assert count(hands).stranded(SPADES) == stranded


@pytest.mark.parametrize(
    ("hands", "out_of_reach"),
    [("K7.432/JT982.765", True), ("K7.432/JT982.K65", False), ("K73.432/QJT92.765", False)],
)
def test_long_cards_that_cannot_be_reached(hands, out_of_reach):
    found = count(hands)
    assert found.is_out_of_reach(found.source("promotion", SPADES)) == out_of_reach


def test_a_story_says_that_a_suit_is_blocked():
    hands = "N: ♠432 ♥432 ♦432 ♣QJ32\nS: ♠AK65 ♥AK65 ♦A65 ♣AK\ncontract: game in notrump by South"
    blocked = "But the clubs are blocked, and dummy has no sure entry for the last two. Length gives"
    assert blocked in story(hands)
