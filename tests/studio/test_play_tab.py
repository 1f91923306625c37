"""The Play tab in a browser."""

from urllib.parse import quote

import pytest

import handrec
from tests.studio.support import PHONE, started, violations
from tests.studio.test_playing import HANDS, SPADES
from tests.support import SAMPLES

TAB = "#tab-play"


def press(page, name):
    page.locator(TAB).get_by_role("button", name=name, exact=True).click()


def my_turn(page):
    """Skip the robots' pauses. Says whether the deal goes on."""
    page.wait_for_selector(f"{TAB}[data-turn]:not([data-turn=waiting])")
    page.evaluate("document.querySelector('[data-do=skip]:not([hidden])')?.click()")
    return page.get_attribute(TAB, "data-turn") == "mine"


def make_a_move(page):
    if page.locator(".pl-count").is_visible():
        held = [each[1] for each in cards_of(page, 2)]
        page.get_by_label("Your points").fill(str(sum("JQKA".find(rank) + 1 for rank in held)))
        press(page, "Announce")
    elif page.locator(".pl-box").count():
        page.locator("[data-move=P]").tap()
        page.locator("[data-do=call]").tap()
    else:
        page.locator(f"{TAB} :is(.hr-legal, [data-move])").first.tap(position={"x": 8, "y": 8})


def cards_of(page, seat):
    cards = page.locator(f"{TAB} .hr-place[data-seat='{seat}'] [data-card]")
    return cards.evaluate_all("cards => cards.map(card => card.dataset.card)")


def test_each_game_is_played_to_its_score_and_survives_a_reload(studio):
    studio.set_viewport_size(PHONE)
    studio.get_by_role("tab", name="Play").click()
    for game in ("spades", "minibridge", "bridge"):
        studio.locator(f"{TAB} [name=game]").select_option(game)
        if game == "bridge":
            studio.locator(f"{TAB} [name=role]").select_option("declare")
        press(studio, "Sit down")
        moves = 0
        while my_turn(studio):
            assert cards_of(studio, 1) == cards_of(studio, 3) == []
            if (game, moves) == ("bridge", 5):
                table = studio.inner_text(f"{TAB} .hr-felt")
                studio.reload()
                assert my_turn(started(studio))
                assert studio.inner_text(f"{TAB} .hr-felt") == table
            make_a_move(studio)
            moves += 1
        assert moves >= 14
        studio.wait_for_selector(".pl-story .hr-diagram")
        studio.wait_for_selector(".pl-costly p")
        (result,) = handrec.validate(handrec.parse(studio.text_content(".pl-record")))
        assert (result.game, result.valid, result.cards_played) == (game, True, 52)
        assert str(max(map(abs, result.score.values()))) in studio.inner_text(f"{TAB} .hr-felt")
        if game == "bridge":
            assert violations(studio) == []
        press(studio, "New game")


@pytest.mark.parametrize("studio", ["server"], indirect=True)
def test_a_barred_card_says_why_and_a_hint_is_played_and_undone_by_keyboard(studio):
    studio.evaluate("text => Studio.playFrom(text, null)", SPADES + "bids: S 3, W 3, N 3, E 3\n")
    assert my_turn(studio)
    held = cards_of(studio, 2)
    studio.locator(f"{TAB} [data-card=S7]").click(position={"x": 8, "y": 8})
    assert "may not be led" in studio.inner_text(f"{TAB} .hr-replies")
    press(studio, "Hint")
    hinted = studio.wait_for_selector(".pl-hinted")
    assert violations(studio) == []
    card = hinted.get_attribute("data-card")
    hinted.press("Enter")
    assert my_turn(studio)
    assert set(held) - set(cards_of(studio, 2)) == {card}
    assert studio.evaluate("document.activeElement.matches('.hr-legal')")
    press(studio, "Undo")
    assert my_turn(studio)
    assert cards_of(studio, 2) == held


def test_a_link_from_the_player_seats_one_where_its_record_stops(blank, server):
    record = (SAMPLES / "game-in-spades.hand").read_text(encoding="utf-8").partition("\n3. ")[0]
    blank.goto(f"{server}#play={quote(record)}")
    assert my_turn(started(blank))
    assert cards_of(blank, 2)[:4] == ["SQ", "SJ", "S8", "S4"]


def test_a_learner_bids_at_their_own_pace_with_each_call_explained(studio):
    studio.set_viewport_size(PHONE)
    record = f"game: bridge\nsystem: acol\ndealer: N\n{HANDS}auction: 1S P\n"
    studio.evaluate("text => Studio.playFrom(text, null)", record)
    for heading in ("Bridge in brief", "The auction"):
        studio.locator(".pl-primer", has_text=heading).wait_for()
        press(studio, "Got it")
    studio.get_by_label("Robots’ pace").select_option("step")
    studio.locator(f"{TAB} [data-call='0']").click()
    assert "spades" in studio.inner_text(f"{TAB} .hr-replies")

    studio.locator("[data-move='2D']").click()
    studio.locator(".pl-call", has_text="diamonds").wait_for()
    assert "2♦" not in studio.text_content(f"{TAB} .hr-log")
    assert violations(studio) == []
    studio.locator("[data-do=call]").click()
    press(studio, "Next move")
    assert studio.inner_text(f"{TAB} .hr-what").startswith("West")
    assert studio.locator(".pl-said li").first.text_content().startswith("South bids 2♦")
    assert my_turn(studio)
    assert not studio.locator(".pl-primer").is_visible()

    press(studio, "Explain")
    press(studio, "More in the rules")
    studio.frame_locator(".pl-page iframe").locator("#auction:target").wait_for()


@pytest.mark.parametrize("studio", ["server"], indirect=True)
def test_the_last_trick_can_be_seen_again(studio):
    record = SPADES + "bids: S 3, W 3, N 3, E 3\nplay:\n1. S: C8 CA C2 C5\n2. W: CK C3 C6\n"
    studio.evaluate("text => Studio.playFrom(text, null)", record)
    assert my_turn(studio)
    on_table = studio.locator(f"{TAB} .hr-centre [data-card]")
    press(studio, "Last trick")
    assert on_table.evaluate_all("cards => cards.map(card => card.dataset.card)") == ["C8", "CA", "C2", "C5"]
    press(studio, "Back to the play")
    assert on_table.count() == 3


@pytest.mark.parametrize("studio", ["server"], indirect=True)
def test_a_touch_that_comes_before_the_last_reply_is_not_lost(studio):
    def at_once(*selectors):
        studio.evaluate("all => all.forEach((each) => document.querySelector(each).click())", selectors)
        assert my_turn(studio)
        return len(cards_of(studio, 2))

    card, undo = f"{TAB} .hr-legal", "[data-do=undo]"
    studio.evaluate("text => Studio.playFrom(text, null)", SPADES + "bids: S 3, W 3, N 3, E 3\n")
    assert my_turn(studio)
    assert at_once("[data-do=hint]", card) == 12
    assert at_once(card) == 11
    assert at_once(card, undo) == 11
    assert at_once(undo, undo) == 13
