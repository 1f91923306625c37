"""All that stands around a pasted diagram's hands is read, kept as a note, or named in a problem."""

import re
from random import Random

import pytest

import handrec
from handrec.files.inputs import from_text
from handrec.formats.diagram import hands
from tests.support import HANDS, judged, outcome, rules_broken

COMPASS = """\
           ♠ A 7 5 2
           ♥ K 8 4 3
           ♦ 6 2
           ♣ Q 10 4
♠ 10 9 3              ♠ 6
♥ Q J 10 5            ♥ 9 7 2
♦ A 9 4               ♦ J 10 8 7 3
♣ K 8 5               ♣ A 9 6 2
           ♠ K Q J 8 4
           ♥ A 6
           ♦ K Q 5
           ♣ J 7 3
"""
SEATS = "South  West  North  East\n"
AUCTION = f"{SEATS}1♠     Pass  4♠     All Pass\n"
PLAYED = f"{AUCTION}Opening lead: ♥Q\nResult: 10\n"
DEALT = outcome(f"game: bridge\n{HANDS}").deal.hands


def read(above="", below=PLAYED):
    return checked(f"{above}\n{COMPASS}{below}")


def checked(text):
    found = outcome(text)
    assert ([str(problem) for problem in problems(text)], found.deal.hands) == ([], DEALT)
    return found


def problems(text):
    """As `validate` reports them."""
    entries = [entry for chunk in from_text(text, format="diagram").chunks() for entry in chunk.parse()]
    of_the_replay = [each for found in judged(text, "diagram") for each in getattr(found, "problems", ())]
    return list(
        {str(each): each for each in [*(p for e in entries for p in e.problems), *of_the_replay]}.values()
    )


def note(found):
    return " ".join(mark.text for mark in found.deal.marks if mark.kind == "note")


def refusal(text):
    """What the first error says, and the text that it points at."""
    [found] = judged(text, "diagram")
    assert found.score is None
    error = next(problem for problem in problems(text) if problem.severity == "error")
    return error.message, text.split("\n")[error.line - 1][error.column - 1 :][: error.span.length]


@pytest.mark.parametrize(
    ("caption", "vul"),
    [
        ("Dealer South. North and South vulnerable", 1),
        ("South is the dealer and both sides are vulnerable.", 3),
        ("South deals with neither side vulnerable", 0),
        ("South dealt; no one vulnerable", 0),
        ("Dealer South N-S vulnerable", 1),
        ("Dealer: S    Vul: E/W", 2),
        ("Dlr: S/Vul: Both", 3),
        ("Dlr: S Vul: -", 0),
        ("Dealer/Vul: S/N-S", 1),
        ("S/EW", 2),
        ("South / All", 3),
        ("Dealer South : Game All", 3),
        ("Love all, dealer South", 0),
        ("East-West game; dealer South", 2),
        ("Dealt by South — Vulnerability: East & West", 2),
        ("Vulnerable: Neither\nDealer: South", 0),
        ("Dealer:\nSouth\nVulnerable:\nNorth-South", 1),
        ("Dealer:\tSouth\nVul:\tBoth", 3),
        ("Dealer:        South\nVulnerable:    N-S", 1),
        ("**Dealer:** South, **Vul:** All", 3),
        ("(South deals, only North-South vulnerable)", 1),
        ("DEALER SOUTH - EVERYONE VULNERABLE", 3),
        ("Dealer South, N.S. vul.", 1),
        ("Dealer = S, Vuln = None", 0),
        ("Dealer\nSouth\nVul\nBoth", 3),
        ("South deals. Vulnerable: N-S and E-W", 3),
        ("South deals. N-S vulnerable, E-W not vulnerable", 1),
        ("South deals. Both sides non-vulnerable", 0),
    ],
)
def test_the_dealer_and_vulnerability_in_other_words(caption, vul):
    found = read(caption)
    assert (found.deal.dealer, found.deal.vul, note(found)) == (2, vul, "")
    assert tuple(found.score) == (620 if vul & 1 else 420, 0)


@pytest.mark.parametrize(
    ("captions", "score"),
    [
        ("Contract: 4♠ by South\nResult: made", (420, 0)),
        ("Final contract: four spades doubled, played by South, making five", (690, 0)),
        ("Contract: 4♠ (doubled)\nDeclarer: South\nTricks: 9", (0, 100)),
        ("Contract 4S  Declarer S  Lead HQ  Made 11 tricks", (450, 0)),
        ("Contract: 4♠ by South, doubled\nDown two.", (0, 300)),
        ("Contract: 4SX S -1", (0, 100)),
        ("Contract: 3 no trump by North\nResult: one overtrick", (430, 0)),
        ("Contract:\n4♠ by South\nResult:\n10 tricks", (420, 0)),
        ("4♠ by South, down 1", (0, 50)),
        ("4♠X-1 by South", (0, 100)),
        ("4SS+1", (450, 0)),
        ("Contract: 4♠   X   by South\nDeclarer tricks: 10", (590, 0)),
        ("Contract  Declarer  Lead  Tricks\n4♠        S         ♥Q    10", (420, 0)),
        ("| W | N | E | S |\n|-|-|-|-|\n| | | | 4♠ |\n| AP | | | |\nResult: 10", (420, 0)),
        (f"{SEATS}1S  No bid  3S (limit)  No\n4S  End\nMade ten tricks\nResult: =", (420, 0)),
        ("South plays 4♠. West leads the ♥Q. Making 4, +420", (420, 0)),
        ("Result: 4♠ by South, made with an overtrick, NS +450", (450, 0)),
        ("Contract: 4♠ – South\nResult: 2 off (100 to E-W)", (0, 100)),
        (f"{AUCTION}Lead — heart queen\nResult: made 10", (420, 0)),
        (f"{AUCTION}Opening lead: ♥Q (top of a sequence)\nResult: 4♠=\nTricks: 10", (420, 0)),
        (f"{AUCTION}Result: 10\nPar contract: 4♠ by North\nPar: 5♣X-3 by East, NS +500", (420, 0)),
        (f"{AUCTION}Result: 10\nScore: 62.5%", (420, 0)),
        ("Dealer: South\nBidding: 1♠ - Pass - 4♠ - All pass\nResult: =", (420, 0)),
        (f"{SEATS}1 spade  Pass  4 spades  Dbl\nAll pass\nNS +590, 10 tricks", (590, 0)),
    ],
)
def test_the_contract_and_result_in_other_words(captions, score):
    assert tuple(read(below=captions).score) == score


@pytest.mark.parametrize(
    "prose",
    [
        "Both sides play strong notrump.",
        "It pays to bid a thin game when vulnerable. None of the players knew that.",
        "West dealt the contract a blow with the lead of a trump.",
        "He would have gone on with\nboth sides vulnerable, but not here.",
        "If both sides were vulnerable, East would pass.",
        "At the other table, down one.",
        "Could he have finessed instead? Down one.",
        "Board 4 was the one that they lost.",
        "They gained it back on board 4.",
        "South won in dummy and drew trumps before turning to\nthe diamonds.\nIt was not\nenough for\nEast.",
        "North has 9 points... and a fit | just.",
        "* Nothing refers to this",
        "Well played!",
        "Their teammates bid five with the expected\nresult: down one.",
        "4♠ is cold.",
    ],
)
@pytest.mark.parametrize("caption", ["Dealer: South\nVul: none", "South deals. Neither side vulnerable."])
def test_prose_is_kept_whole_and_sets_nothing(caption, prose):
    for found in (
        read(caption, PLAYED + prose),
        read(f"{caption}\n{prose}"),
        read(caption, f"{AUCTION}{prose}\n\nResult: 10"),
    ):
        assert (tuple(found.score), found.deal.label, note(found)) == (
            (420, 0),
            None,
            " ".join(prose.split()),
        )


@pytest.mark.parametrize(
    ("above", "below", "cause", "at"),
    [
        ("Vul: None\nBoth vulnerable", PLAYED, "disagrees with `Vul: None` on line 1", "Both vulnerable"),
        ("Dealer: South\tEast deals", PLAYED, "disagrees", "East deals"),
        ("", f"{PLAYED}Down one", "disagrees", "Down one"),
        ("Vul: purple", PLAYED, "is not understood", "Vul: purple"),
        ("Vul: none of us", PLAYED, "is not understood", "Vul: none of us"),
        ("Dealer: Sam", PLAYED, "is not understood", "Dealer: Sam"),
        ("", f"{AUCTION}Result: a disaster", "is not understood", "Result: a disaster"),
        ("", "Contract: 4♠ or 5♠ by South\nResult: 10", "is not understood", "Contract: 4♠ or 5♠ by South"),
        ("Dealer:\tSam", PLAYED, "is not understood", "Dealer:\tSam"),
        (
            "With both sides vulnerable, South opened the bidding.",
            PLAYED,
            "No caption",
            "both sides vulnerable",
        ),
        ("IMPs, red vs. white", PLAYED, "No caption", "red vs. white"),
        ("Gefahr: Alle", PLAYED, "No caption", "Gefahr: Alle"),
        ("Dealer South, N-S", PLAYED, "No caption", "N-S"),
        ("", f"{PLAYED}Penalty: 50", "is not understood", "Penalty: 50"),
        ("", f"{SEATS}1♠  Pass\nA pause.\n4♠  All Pass\nResult: 10", "who made these calls", "4♠"),
        ("South deals. Both vulnerabel", PLAYED, "No caption", "Both vulnerabel"),
        ("We are vulnerable", PLAYED, "No caption", "We are vulnerable"),
        ("", "Contract: 4♠ by South\nResult: 10\nWest doubled, of course.", "no double", "doubled"),
        ("", f"{AUCTION}Making 1", "less than the contract", "Making 1"),
        ("", f"{SEATS}1♠  Pass  2Z  Pass\n3♦  Pass  4♠  All Pass\nResult: 10", "not a call", "2Z"),
        ("", f"{SEATS}\t\t\tPas\n1♠\tPass\t4♠\tAll Pass\nResult: 10", "not a call", "Pas"),
        ("", f"{SEATS}1♠\ufe0f\tPass\t8♠\tAll Pass\nResult: 10", "not a call", "8♠"),
        ("", f"{SEATS}1♠  Pass  4♠  Pass\nPass  Dubble\nResult: 10", "not a call", "Dubble"),
        (
            "",
            f"{SEATS}1♣  Pass  1♥  Pass\nPass  1♠  Pass\n4♠  All Pass\nResult: 10",
            "3 calls",
            "Pass  1♠  Pass",
        ),
        ("", f"{SEATS}1♠  Pass  ?  Pass\n4♠  All Pass\nResult: 10", "after a gap", "Pass"),
        ("", "West North East South\n4♠ All Pass\nResult: 10", "who called first", "4♠"),
        ("Dealer: West", "South West North East\n1♠ Pass 4♠ All Pass\nResult: 10", "West", "1♠"),
        ("", f"{AUCTION}\n{SEATS}3NT  All Pass\nResult: 10", "second auction", SEATS.strip()),
        ("Dealer: South", "Bidding: 1♠-2♠-4♠-AP\nResult: 10", "who made these calls", "1♠"),
    ],
)
def test_what_bears_on_the_score_and_is_in_doubt_is_an_error_in_its_place(above, below, cause, at):
    message, text = refusal(f"{above}\n{COMPASS}{below}")
    assert cause in message
    assert text == at


def test_a_lead_that_cannot_be_read_leaves_the_score():
    text = COMPASS + PLAYED.replace("♥Q", "♥Z")
    assert ([problem.severity for problem in problems(text)], outcome(text).score[0]) == (["warning"], 420)


def test_a_doubt_is_only_a_warning_where_there_is_no_score_to_change():
    [problem] = problems(f"South, who saw that both sides were vulnerable, opened.\n{COMPASS}{AUCTION}")
    assert (problem.severity, problem.column) == ("warning", 21)


@pytest.mark.parametrize("font", ["xuvw", "[]{}", "ª©¨§", "\uf0aa\uf0a9\uf0a8\uf0a7", "zyxw"])
@pytest.mark.parametrize("collapsed", [False, True])
def test_the_letters_of_a_font_are_suits(font, collapsed):
    text = f"Both vulnerable. South deals.\n{COMPASS}{PLAYED}".replace("♥Q", "Queen of ♥")
    text = text.translate(str.maketrans("♠♥♦♣", font))
    found = checked(re.sub(" +", " ", text) if collapsed else text)
    assert (tuple(found.score), len(found.deal.play), note(found)) == ((620, 0), 1, "")


@pytest.mark.parametrize("count", ["({} HCP)", "{} HCP", "HCP: {}", "[{}]", "({})", "{} pts", "{} points"])
@pytest.mark.parametrize("gap", [" ", "   "])
def test_a_point_count_beside_a_hand_is_no_card(count, gap):
    counts = [gap + count.format(points) for points in (9, 5, 16, 10)]
    listed = "\n".join(map(str.__add__, HANDS.splitlines(), counts))
    rows = COMPASS.splitlines()
    beside = [
        row + more
        for row, more in zip(
            rows, ["", "", "", counts[0], *[""] * 3, counts[1], *[""] * 3, counts[2]], strict=True
        )
    ]
    assert note(checked(listed)) == note(checked("\n".join(beside))) == ""


def test_a_hand_that_cannot_be_made_out_is_not_filled_in():
    assert "no hand" in refusal(COMPASS.replace("           ♥ A 6\n", "") + PLAYED)[0]


@pytest.mark.parametrize("seed", range(4))
def test_no_word_put_anywhere_is_lost_or_changes_the_score_in_silence(seed):
    random = Random(seed)
    lines = f"Board 7\nDealer: South   Vul: N-S\n{COMPASS}{SEATS}1♠  Pass  3♠*  Pass\n4♠  All Pass".split(
        "\n"
    )
    lines += ["* Invites game", "Opening lead: ♥Q", "Result: 10"]
    phrases = [
        "{}",
        "{} and more",
        "({})",
        "{}:",
        "South {} here",
        "{} is vulnerable to a ruff",
        "3 {}",
        "- {} -",
    ]
    for _ in range(100):
        changed, word = list(lines), random.choice(["quorum", "Zebra", "Wombat7", "élan"])
        at, added = random.randrange(len(lines)), random.choice(phrases).format(word)
        gap = random.choice([" ", "    ", "\t", "\n"])
        cut = random.choice([0, len(lines[at]), *(space.start() for space in re.finditer(" +", lines[at]))])
        changed[at] = f"{lines[at][:cut]}{gap}{added}{gap}{lines[at][cut:]}".strip("\n")
        text = "\n".join(changed)
        [found] = judged(text, "diagram")
        line = text.count("\n", 0, text.index(word)) + 1
        kept = [*(mark.text for mark in found.deal.marks), *filter(None, found.deal.own.players)]
        assert word in " ".join(kept) or line in [problem.line for problem in problems(text)], text
        if not problems(text):
            assert found.deal.hands == DEALT, text
        assert found.score is None or tuple(found.score) == (620, 0), text


@pytest.mark.parametrize(
    "rows",
    ["A\nK\nQ\nJ\n" + ("AK  " * 490 + "\n") * 28, "".join(f"{suit}A " * 600 + "\n" for suit in "♠♥♦♣") * 7],
)
def test_more_cards_than_a_deal_has_are_refused_before_any_hand_is_tried(rows, monkeypatch):
    monkeypatch.setattr(hands, "Stack", None)
    assert rules_broken(rows, "diagram") == ["syntax"]


def test_the_captions_above_a_boards_number_are_that_boards():
    boards = [f"Vul: {vul}\nBoard {number}\n{COMPASS}{PLAYED}" for vul, number in (("Both", 1), ("None", 2))]
    assert [found.score[0] for found in judged("".join(boards))] == [620, 420]


def test_hands_listed_above_an_auction_table_are_a_diagram_and_no_text_record():
    assert checked(f"North and South vulnerable\n{HANDS}{PLAYED}").score[0] == 620


def test_a_footnote_may_run_over_two_lines():
    found = read(below=f"{SEATS}1♠(1)  Pass  4♠(2)  All Pass\n(1) Five cards,\nor more\n(2) Weak")
    assert [mark.text for mark in found.deal.marks] == ["Five cards, or more", "Weak"]


def test_an_ending_takes_a_caption_before_its_prose_and_keeps_the_prose():
    prose = "If West leads with hearts as trumps, it fails."
    found = outcome(f"♠ A\n♥ 2\n♦ 2\n♣ -\n\n♠ K\n♥ 3\n♦ 3\n♣ -\n{prose}\nNotrump. South to lead.")
    assert (found.deal.on_lead, found.deal.trumps, note(found)) == (2, 4, prose)


def test_a_note_survives_conversion():
    record = handrec.parse(f"{COMPASS}{PLAYED}It was not\nenough.")
    assert "It was not enough." in handrec.dumps(record)


def test_a_board_named_only_in_the_prose_leaves_the_vulnerability_in_doubt():
    [problem] = problems(f"Here is board 7 from Tuesday.\n{COMPASS}{PLAYED}")
    assert (problem.severity, "`board 7`" in problem.message) == ("error", True)
