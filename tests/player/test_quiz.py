"""A pupil answers the author's questions."""

import pytest

from tests.player.support import (
    AUCTION,
    CARD_QUIZ,
    CONTRACT_QUIZ,
    LESSON,
    OPENING,
    PASSING,
    PHONE,
    html,
    said,
    sample,
    stops,
    touch,
)
from tests.support import needs_solver


def test_the_quiz_waits_and_takes_an_equal_card(show):
    page = show(html(LESSON, seat="S"))
    page.click('[data-act="last"]')
    assert stops(page) == [CONTRACT_QUIZ]
    page.get_by_role("button", name="game in hearts").click()
    assert stops(page) == [CONTRACT_QUIZ]
    page.get_by_role("button", name="game in spades").click()
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    assert stops(page) == [CARD_QUIZ]
    touch(page, "D5")
    assert "Not ♦5" in said(page, "reply")
    touch(page, "DQ")
    right = "Right. The ♦Q does the same work. The record goes on with the ♦K, which is right too."
    assert said(page, "reply") == right
    assert stops(page) == [CARD_QUIZ + 1]


def at_question(show, text, size=None, **options):
    page = show(html(text, seat="S", **options), "stop-6", size)
    page.click('[data-act="last"]')
    return page


def test_the_lesson_takes_any_trump_and_right_looks_unlike_wrong(show):
    page = at_question(show, sample("minibridge-lesson"))
    looks = []
    for code, verdict in [("DK", "Not ♦K."), ("H7", "Right. The record goes on with the ♥2")]:
        touch(page, code)
        assert said(page, "reply").startswith(verdict)
        looks.append(page.locator(".hr-reply").evaluate("(node) => getComputedStyle(node).backgroundColor"))
    assert looks[0] != looks[1]


def test_a_small_card_that_makes_no_difference_is_right_unless_the_author_names_the_answer(show):
    for answers, verdict in [("", "makes no difference"), ("=> H2", "Not ♥7")]:
        page = at_question(show, sample("minibridge-lesson").replace("=> H2 H4 H5 H7", answers))
        touch(page, "H7")
        assert verdict in said(page, "reply")


def test_with_analysis_any_card_that_costs_nothing_is_right(show, cli):
    needs_solver()
    text = OPENING + "play:\n1. W: HQ HK H2 H6\n2. N: {? Now? } S2\n"
    page = show(cli("render", "-", "--to", "html", "--seat", "S", "--analyse", stdin=text).out)
    page.keyboard.press("End")
    touch(page, "H3")
    assert "the ♥3 costs no trick" in said(page, "right")


CALL = AUCTION.replace("P 1S", "P {? Your call? } 1S")
# The record, the stop that asks, a wrong answer and the right one.
QUESTIONS = {
    "contract": (LESSON, CONTRACT_QUIZ, "game in hearts", "game in spades"),
    "call": (CALL, 1, "6NT", "1S"),
    "bid": (PASSING.replace("S 5", "{? How many? } S 5"), 1, "13", "5"),
    "card": (LESSON, CARD_QUIZ, "five of diamonds", "king of diamonds"),
}
PLACES = """(all) => [scrollY, ...all.map((each) => JSON.stringify(each.getBoundingClientRect()))]"""


@pytest.mark.parametrize("size", [PHONE, {"width": 900, "height": 500}], ids=["phone", "wide"])
@pytest.mark.parametrize("question", QUESTIONS)
def test_nothing_moves_when_an_answer_is_judged(show, question, size):
    text, stop, *answers = QUESTIONS[question]
    page = show(html(text, seat="S"), f"stop-{stop}", size)
    frame = ".hr-stage, .hr-felt, [data-act]"
    for name, verdict, still in zip(
        answers, ("wrong", "right"), (f"{frame}, .hr-choices button, .hr-cards button", frame), strict=True
    ):
        answer = page.locator(f'[data-move="{name}"], button[aria-label="{name}"]')
        answer.scroll_into_view_if_needed()
        before = page.eval_on_selector_all(still, PLACES)
        answer.click(position={"x": 8, "y": 8})
        assert page.locator(f".hr-{verdict}").is_visible()
        assert page.eval_on_selector_all(still, PLACES) == before


@pytest.mark.parametrize("question", QUESTIONS)
def test_on_a_phone_the_cards_the_commentary_and_the_choices_are_in_view(show, question):
    text, stop, *_ = QUESTIONS[question]
    page = show(html(text, seat="S"), f"stop-{stop}", PHONE)
    felt, asked, news, choices = (
        page.locator(f".hr-{part}").bounding_box() for part in ("felt", "quiz", "what", "choices")
    )
    assert 0 <= felt["y"] < asked["y"] < news["y"]
    assert news["y"] + min(news["height"], 36) <= choices["y"] <= PHONE["height"] - choices["height"]
