"""What each card would make, and the better line."""

import json
import re

import pytest

import handrec
from handrec.analysis.solver import card_costs, card_values
from handrec.analysis.what_if import final_tricks
from handrec.model.seating import SOUTH
from tests.player.support import PHONE, PLAIN, cards, html, said, stops, touch
from tests.player.test_looks import violations
from tests.support import HANDS, SAMPLES, needs_solver, outcome, random_table

# South throws the ace of hearts on dummy's king.
OPENING = f"game: minibridge\ndealer: N\n{HANDS}contract: game in spades by South\nplay:\n"
WASTEFUL = f"{OPENING}1. W: HQ HK H2 HA\n"
ASKED = OPENING + "1. W: HQ HK H2 {? Which heart? => H6 } HA\n"
CHOICE, COSTLY = 5, 6


@pytest.fixture(autouse=True)
def solver():
    needs_solver()


def frames_of(page):
    data = json.loads(re.search(r'application/json">(.*?)</script>', page, re.S)[1])
    return data["deals"][0][0]["frames"]


def test_the_totals_are_those_that_the_solver_gives_at_each_choice():
    deal = outcome(handrec.dumps(random_table("minibridge", 3).record()))
    totals = final_tricks(deal, card_costs(deal), 0)
    for played in deal.steps.cards[12:]:
        won = sum(trick.winner % 2 == 0 for trick in deal.steps.tricks[: played.trick_number])
        left, values = 13 - played.trick_number, card_values(played)
        ours = {card: won + (left - tricks if played.seat % 2 else tricks) for card, tricks in values.items()}
        assert totals.get(played.index) == (ours if len(ours) > 1 else None)


def test_the_values_come_on_request_and_stay(show):
    page = show(html(WASTEFUL, analyse=True), f"stop-{CHOICE}")
    assert not page.locator(".hr-values").count()
    page.locator("[data-values]").press("Enter")
    assert page.locator(".hr-values :is(dt, dd)").all_inner_texts() == [
        *("10 tricks, just made", "♥6"),
        *("9 tricks, one down", "♥A"),
    ]
    assert page.locator("[data-values]:focus").get_attribute("aria-expanded") == "true"
    page.keyboard.press("ArrowLeft")
    assert "East's cards" in said(page, "values")


def test_the_better_line_is_stepped_through_and_left(show):
    page = show(html(WASTEFUL, analyse=True), f"stop-{COSTLY}", PHONE)
    page.locator("[data-better]").press("Enter")
    assert cards(page, ".hr-centre .hr-card") == ["HQ", "HK", "H2", "H6"]
    assert said(page, "live") == "South plays the ♥6. North wins the trick."
    assert violations(page) == []
    page.keyboard.press("End")
    assert page.locator(".hr-tally b").all_inner_texts() == ["10", "3"]
    assert page.url.endswith(f"#stop-{COSTLY}")
    page.keyboard.press("Escape")
    assert (stops(page), cards(page, ".hr-centre .hr-card")[-1]) == ([COSTLY], "HA")


def test_a_step_back_from_its_first_card_leaves_the_better_line(show):
    page = show(html(WASTEFUL, analyse=True), f"stop-{COSTLY}")
    page.click("[data-better]")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowRight")
    assert cards(page, ".hr-centre .hr-card")[-1] == "HA"


def test_a_question_keeps_the_values_back_until_it_is_answered(show):
    page = show(html(ASKED, analyse=True), f"stop-{CHOICE - 1}", PHONE, "dark")
    page.click("[data-values]")
    assert violations(page) == []
    page.keyboard.press("ArrowRight")
    assert said(page, "what-if") == ""
    touch(page, "H6")
    page.keyboard.press("ArrowLeft")
    assert "just made" in said(page, "what-if")


@pytest.mark.parametrize("stop", [CHOICE, COSTLY])
def test_one_seat_is_offered_nothing(show, stop):
    page = show(html(WASTEFUL, analyse=True, seat="S"), f"stop-{stop}")
    assert (said(page, "what-if"), "all cards seen" in said(page).lower()) == ("", False)


@pytest.mark.filterwarnings("ignore:--analyse does nothing")
@pytest.mark.parametrize("options", [{}, {"analyse": True, "hide": "EW"}])
def test_a_page_without_analysis_or_without_a_hand_holds_none_of_it(options):
    assert not any({"values", "better"} & set(frame) for frame in frames_of(html(PLAIN, **options)))


def test_the_walkthrough_gives_the_reason():
    text = (
        f"{OPENING}1. W: HQ H3 H2 HA\n2. S: SK S3 S2 S6\n3. S: H6 HT H4 H7\n"  # dummy's king lets the ten win
    )
    page = handrec.render(handrec.parse(text), style="walkthrough", analyse=True)
    [line] = [each for each in page.split("\n") if "this costs" in each]
    assert re.search(r"would not\. .*♥4.*♥10", line)


def test_spades_shows_what_each_card_does_to_a_nil_and_the_line_that_breaks_it(show):
    source = html((SAMPLES / "spades-nil.hand").read_text(encoding="utf-8"), analyse=True)
    costly = next(at for at, frame in enumerate(frames_of(source)) if "better" in frame)
    page = show(source, f"stop-{costly - 1}")
    page.click("[data-values]")
    assert page.locator(".hr-values :is(dt, dd)").all_inner_texts() == [
        *("South's nil can be broken.", "♠8 ♠7 ♠3 ♠2 ♣7 ♣2"),
        *("South's nil is safe.", "♥Q"),
    ]
    page.keyboard.press("ArrowRight")
    page.click("[data-better]")
    assert "What if West plays the ♠8? South's nil can be broken." in page.locator(".hr-branch").inner_text()
    assert SOUTH in [winner for _, winner, _ in frames_of(source)[costly]["better"]["tricks"]]
