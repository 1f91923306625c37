"""Damaged LIN is never read in silence, and the LIN that is written can be read by others."""

import warnings
from importlib.util import find_spec

import pytest

import handrec
from tests.formats.lin_boards import CALLS, CARDS, HANDS, board, deal, deals, marks, match, problems, table
from tests.support import HANDS as TYPED_HANDS
from tests.support import judged, needs, rules_broken

GOOD = board()


def messages(text):
    return [problem.message for each in judged(text, "lin") for problem in getattr(each, "problems", [each])]


def written(record):
    with warnings.catch_warnings(action="ignore"):
        return handrec.dumps(record, to="lin")


@pytest.mark.parametrize("card", ["S6", "sk", "sa"])
def test_the_card_after_a_pause_with_one_bar_is_still_checked(card):
    text = board(CALLS + f"pc|HQ|pc|H3|pg|pc|{card}|")
    assert problems(text) == ["warning quirk", "error follow-suit" if card == "S6" else "error card-not-held"]


@pytest.mark.parametrize(
    ("old", "new", "problem", "said"),
    [
        ("pc|H3|", "pcH3|", "error syntax", "missing after `pc`"),
        ("H3|pc", "H3pc", "error syntax", "missing before `pc|`"),
        ("pc|H3|", "nt|hmmpc|H3|", "error syntax", "missing before `pc|`"),
        ("1|sv|o", "1sv|o", "error syntax", "missing before `sv|`"),
        ("mc|10", "mc||10", "error syntax", "a bar too many"),
        ("mc|10", "mv|10", "warning quirk", "Did you mean `mc`?"),
        ("mc|10|", "mc|9|mc|10|", "error syntax", "another claim"),
        ("sv|o|", "sv|b|sv|o|", "error syntax", "another vulnerability"),
        ("sv|o|", "sv|o|ah|Board 2|", "warning quirk", "already headed"),
        ("pc|H3|", "nt|yes|or no|pc|H3|", "warning quirk", "`or no` is part of no"),
        ("pc|H3|", "nt|yes|no|pc|H3|", "warning quirk", "`no` is part of no"),
        ("pc|H3|", "\nSome prose\npc|H3|", "warning quirk", "`Some prose` is part of no"),
        ("st||", "pn|Ann,BoCy,Di|st||", "warning quirk", "3 names"),
    ],
)
def test_a_slip_is_named(old, new, problem, said):
    text = GOOD.replace(old, new)
    assert problems(text) == [problem]
    assert said in messages(text)[0]


@pytest.mark.parametrize("extra", ["sk|||", "xy|z|", "sv|o|", "nt|md|", "nt|use the pc|", "\n% saved\n"])
def test_what_hides_nothing_is_silent(extra):
    assert problems(GOOD.replace("mb|4S|", "mb|4S|" + extra)) == []


@pytest.mark.parametrize("start", ["qx|o2|", "pn|a,b,c,d|"])
def test_a_board_that_lost_the_bar_of_its_deal_does_not_vanish(start):
    assert problems(f"{GOOD}{start}md3{HANDS}|sv|n|") == ["error syntax"]


def test_prose_beside_the_boards_is_reported_with_one():
    text = f"qx|intro|Hello there|\n{table('o1')}qx|end|Goodbye now|"
    [found] = judged(text, "lin")
    assert [(problem.severity, problem.line) for problem in found.problems] == [
        ("warning", 1),
        ("warning", 3),
    ]


@pytest.mark.parametrize(
    ("slot", "found"), [("4SS=4SS-1", 1), ("4ZS=", 1), ("A==", 0), ("A+-", 0), ("--", 0)]
)
def test_a_listed_result_that_cannot_be_read(slot, found):
    assert problems(match(slot, table("o17"))) == ["warning unchecked"] * found


def test_a_listed_result_that_belongs_to_no_table():
    assert problems(match("4SS-1", GOOD)) == ["warning unchecked"]


def test_a_broken_board_keeps_its_label():
    text = "qx|B7|md|4H75,JT|\nbn|,33|qx|o2|md|9|\nqx|o3|md|9|ah|Board 12a: Oops|"
    assert [each.deal.label for each in judged(text, "lin")] == ["B7", "33", "12a"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("^*BPlan first.^*N ^-Then lead the @S2.^^", ["Plan first. Then lead the @S2."]),
        ("^cOne^^two", ["One two"]),
        ("^-^^", []),
        ("2^n ways ^_^", ["2^n ways ^_^"]),
    ],
)
def test_layout_codes_are_not_words(text, words):
    assert [each[2] for each in marks(board(f"nt|{text}|"))] == words


def test_a_further_heading_is_kept_as_a_note():
    assert [each[2] for each in marks(board("ah|Teams|" + CALLS + CARDS))] == ["Teams"]


def lesson(opener):
    return handrec.parse(
        f"game: bridge\n{opener}\ndealer: N\nvul: none\n{TYPED_HANDS}{{ One. }} {{ Two. }}\n"
        "auction: { Three. } P P 4S { Four. } P P P\n"
    )


@pytest.mark.parametrize("opener", ["board 1: A finesse, twice", "board A1", "board A1: Plan: draw trumps"])
def test_titles_labels_and_early_notes_come_back(opener):
    [was], back = lesson(opener).deals, deal(written(lesson(opener)))
    assert (back.label, back.own.title) == (was.label, was.own.title)
    assert [mark.text for mark in back.marks] == ["One.", "Two.", "Three.", "Four."]


@pytest.mark.parametrize(("opener", "number"), [("board 7: A finesse", 7), ("board A1: A finesse", None)])
def test_endplay_reads_a_lesson(opener, number):
    needs(find_spec("endplay"), "endplay")
    from endplay.parsers import lin

    [theirs] = lin.loads(written(lesson(opener)))
    assert (theirs.board_num, theirs.contract.level) == (number, 4)


def test_the_play_of_an_ending_is_dropped_and_listed():
    text = (
        "game: bridge\nending: N to lead\nN: SA\nE: SK\nS: SQ\nW: SJ\ncontract: 4S by S\nplay:\nSA SK SQ SJ\n"
    )
    with pytest.warns(UserWarning, match="play and result of an ending"):
        back = handrec.dumps(handrec.parse(text), to="lin")
    assert (deals(back)[0].play, rules_broken(back, "lin")) == ((), [])


@pytest.mark.parametrize("spelt", [str, str.lower, str.upper])
def test_the_ten_of_diamonds_is_a_card_and_no_key(spelt):
    cards = spelt("pc|D4|pc|D2|pc|DT|")
    text = table("o1", CALLS + cards) + table("o2", CALLS + cards)
    assert ([len(each.play) for each in deals(text)], messages(text)) == ([3, 3], [])
