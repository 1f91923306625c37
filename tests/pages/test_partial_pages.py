"""A page says no more than the record does, and a worksheet no more than the pupil should see."""

import json
import re

import pytest

import handrec
from tests.support import HANDS


def render(text, **options):
    return handrec.render(handrec.parse(text), **options)


def last_turn(text):
    """The player's last frame in which a card is due, and the page's texts."""
    data = json.loads(re.search(r'application/json">(.*?)</script>', render(text, to="html"))[1])
    return [frame for frame in data["deals"][0][0]["frames"] if "legal" in frame][-1], data["texts"]


@pytest.mark.parametrize(
    ("hands", "play", "lit", "why"),
    [
        ("N: ♠AK ♥xxxx ♦xxxx ♣xxx", "", "Hx Dx Cx", "a spade may not be led"),
        ("N: ♠Axx ♥Kxx ♦xxxx ♣xxx", "", "HK Hx Dx Cx", "a spade may not be led"),
        ("E: ♠AK ♥xxxx ♦Axxx ♣xxx", "play: HA", "Hx", "A heart was led"),
        ("E: ♠AK ♥Kxxx ♦Axxx ♣xxx", "play: HA", "HK Hx", "A heart was led"),
        ("E: ♠AKxx ♦Axxx ♣KQxxx", "play: HA", "SA SK DA CK CQ Sx Dx Cx", None),
    ],
)
def test_the_player_lights_only_legal_cards_in_a_hand_with_x_cards(hands, play, lit, why):
    frame, texts = last_turn(f"game: spades\ndealer: W\n{hands}\nbids: 3 3 3 3\n{play}\n")
    assert set(frame["legal"].split()) == set(lit.split())
    assert why in texts[frame["barred"]][-1] if why else "barred" not in frame


def questions_and_answers(text, to):
    """A worksheet's two halves, as bare words."""
    page = re.sub(r"(?s)<style>.*?</style>|<[^>]*>", "", render(text, to=to, style="worksheet"))
    return " ".join(page.split()).split("Answers")


@pytest.mark.parametrize("to", ["markdown", "html"])
def test_a_worksheet_shows_the_auction_only_as_far_as_each_question(to):
    auction = "auction: P P {? Open? } 1S P {? Respond? } 2S P 4S AP\nresult: =\n"
    questions, answers = questions_and_answers(f"game: bridge\ndealer: N\nvul: none\n{HANDS}{auction}", to)
    first, rest = questions.split("Open?")
    assert (first.count("Pass"), "1♠" in first, "1♠" in rest) == (2, False, False)
    assert not re.search("[24]♠|contract|declarer", questions)
    assert re.search("1♠.*2♠.*4♠.*All pass", answers)


@pytest.mark.parametrize("to", ["markdown", "html"])
def test_a_question_on_the_play_leaves_the_auction_whole(to):
    text = f"game: bridge\ndealer: S\n{HANDS}auction: 1S P 4S AP\nplay: {{? Lead? }} HQ\n"
    questions, _ = questions_and_answers(text, to)
    assert (questions.count("4♠"), "What is the contract" in questions) == (1, True)


def test_a_worksheet_shows_only_the_bids_before_a_question():
    text = (
        f"game: spades\ndealer: W\n{HANDS}bids: N 3, E 1, {{? Bid? }} S 6, W 2\ntricks: N 3, E 1, S 7, W 2\n"
    )
    questions, answers = questions_and_answers(text, "markdown")
    assert "North bids 3 and East 1. It is South's turn." in questions
    assert ("South 6" in questions, "South 6" in answers) == (False, True)


@pytest.mark.parametrize(
    ("text", "style", "said"),
    [
        ("game: bridge\ncontract: 4S\n", "story", "no play and no result"),
        ("game: bridge\ncontract: 4S\nresult: 10\n", "story", "too little to work out the result"),
        (f"game: bridge\n{HANDS}contract: 4S by S\nplay: HQ\n", "story", "rest of the play is not recorded"),
        (f"game: bridge\n{HANDS}contract: 4S by S\nplay: HQ HK\n", "story", "before the end of that trick"),
        (f"game: bridge\n{HANDS}contract: 4S by S\nplay: HQ ? H2 HA\n", "story", "a card that is not known"),
        ("game: spades\nbids: NS 6, EW 5\n", "walkthrough", "only what each side bid"),
    ],
)
def test_a_page_does_not_deny_what_the_record_holds(text, style, said):
    assert said in render(text, style=style)


@pytest.mark.parametrize("to", ["markdown", "html"])
@pytest.mark.parametrize("style", ["story", "walkthrough", "worksheet", "sheet", "diagram"])
def test_an_ending_that_names_no_trumps_is_not_called_notrump(style, to):
    ending = '[Deal "N:AQ.2.. 54.3.. 32.4.. K6.5.."]\n'
    claims = "there are no trumps|Ending in notrump"
    assert not re.search(claims, render(ending, style=style, to=to))
    assert "there are no trumps" in render(f'{ending}[Contract "NT"]\n')


@pytest.mark.parametrize("to", ["markdown", "html"])
def test_lines_are_compared_only_when_one_has_a_result(to):
    text = f"game: bridge\n{HANDS}contract: 4S by S\nplay:\n1. W: HQ\n{{}}\nvariation: A\nplay:\n1. W: S3\n"
    sign = {"markdown": "| As played", "html": "The results compared</caption>"}[to]
    assert sign not in render(text.format(""), to=to)
    assert sign in render(text.format("result: 10\n"), to=to)
