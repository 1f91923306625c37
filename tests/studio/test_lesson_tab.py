"""The Lesson tab in a browser."""

import pytest

from tests.studio.support import PHONE, expect, violations
from tests.studio.test_club import SHEET


def test_a_week_is_edited_and_printed_and_a_club_is_reviewed(studio):
    def press(name):
        studio.locator("#tab-lesson").get_by_role("button", name=name, exact=True).click()

    page, tab = studio.frame_locator("#lesson-page").locator("body"), studio.get_by_role("tab", name="Lesson")
    studio.set_viewport_size(PHONE)
    tab.click()
    studio.select_option("#lesson-form [name=game]", "spades")
    for rules, choices, has_nils in (("two", 3, False), ("standard", 5, True)):
        studio.select_option("#lesson-form [name=rules]:enabled", rules)
        assert studio.locator("#lesson-form [name=nil] option:enabled").count() == choices
        assert studio.locator("fieldset:enabled [value=bid-nil]:enabled").count() == has_nils
    studio.select_option("#lesson-form [name=theme]:enabled", "week-1")
    studio.get_by_label("Number of deals").fill("1")
    press("Make the lesson")
    page.locator(".hr-answers").wait_for()
    studio.get_by_label("With the answers").uncheck()
    page.locator(".hr-answers").wait_for(state="detached")

    press("The idea")
    page.get_by_role("heading", name="The whole deal").wait_for()

    press("Edit the deals")
    box = studio.locator("#tab-record textarea").first
    box.fill(box.input_value().replace("{?", "{? Think hard."))
    tab.click()
    page.get_by_text("Think hard.").first.wait_for()
    studio.evaluate("Studio.setText('game: bridge', {undoable: true}); Studio.setText('game: spades')")
    assert "Think hard." in studio.evaluate("Studio.kept('lesson')")

    sheet = {"name": "club.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    studio.set_input_files("#lesson-club-files", sheet)
    page.get_by_text("Gus & Hal").first.wait_for()
    studio.select_option("#lesson-club-page", label="1: José & 李明")
    page.get_by_role("heading", level=1, name="José").wait_for()
    studio.evaluate("Studio.warn('A line to check.\\n'.repeat(30))")
    assert violations(studio) == []
    assert studio.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


@pytest.mark.parametrize("studio", ["server"], indirect=True)
def test_a_long_request_shows_how_far_it_has_got(studio):
    held = []
    studio.route("**/answer?*", lambda route: held.append(route))
    studio.route("**/progress?*", lambda route: route.fulfill(json=[2, 9]))
    studio.get_by_role("tab", name="Lesson").click()
    sheet = {"name": "club.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    studio.set_input_files("#lesson-club-files", sheet)
    expect(studio.locator("#lesson-page-busy")).to_have_text("Working it out: 3 of 9")
    held[0].continue_()
    expect(studio.locator("#lesson-page-busy")).to_be_hidden()
