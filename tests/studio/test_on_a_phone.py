"""What a narrow screen and a slow start must not hide."""

from urllib.parse import quote

import pytest

from tests.studio.support import PHONE, expect, started, violations
from tests.studio.test_club import SHEET
from tests.studio.test_playing import SPADES
from tests.studio.test_shell import button, saved

CLUB = {"name": "club.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
IS_UNCOVERED = """node => {
  const { x, y } = node.getBoundingClientRect();
  return node.contains(document.elementFromPoint(x + 5, y + 5));
}"""


@pytest.fixture
def phone(server, blank):
    blank.set_viewport_size(PHONE)
    blank.goto(server)
    return started(blank)


def reload_without_python(page):
    """Gives the function that lets Python answer."""
    page.add_init_script("""{
      const [send, gate] = [fetch, new Promise((resolve) => (window.letAnswer = resolve))];
      window.fetch = (...request) => gate.then(() => send(...request));
    }""")
    page.reload()
    return lambda: page.evaluate("letAnswer()")


def test_save_takes_the_clubs_page_that_is_on_the_screen(studio):
    studio.evaluate("text => Studio.keep('lesson', text)", SPADES)
    studio.reload()
    started(studio).get_by_role("tab", name="Lesson").click()
    studio.set_input_files("#lesson-club-files", CLUB)
    expect(studio.locator("#lesson-club-show")).to_be_visible()
    button(studio, "Share").click()
    expect(studio.locator("#st-status")).to_contain_text("no link")
    name, page = saved(studio, button(studio, "Save"))
    assert name.endswith(".html")
    assert b"Gus &amp; Hal" in page


def test_the_welcome_is_there_before_python_and_a_touch_on_it_counts(phone):
    let_answer = reload_without_python(phone)
    phone.select_option("#rc-rules", label="Three players")
    button(phone, "Keep score").click()
    let_answer()
    expect(phone.locator("#rc-entry select[name^=bid]")).to_have_count(3)


def test_a_kept_game_is_named_until_its_table_is_laid(phone):
    phone.get_by_role("tab", name="Play").click()
    button(phone, "Sit down").click()
    expect(phone.locator(".pl-game")).to_be_visible()
    let_answer = reload_without_python(phone)
    expect(phone.locator(".pl-kept:visible")).to_contain_text("No card played")
    assert violations(phone) == []
    let_answer()
    expect(phone.locator(".pl-game")).to_be_visible()
    expect(phone.locator(".pl-kept")).to_be_hidden()


def test_a_kept_lesson_comes_into_view_and_its_record_opens_at_the_top(phone):
    phone.evaluate("text => Studio.keep('lesson', text)", SPADES)
    phone.reload()
    started(phone).get_by_role("tab", name="Lesson").click()
    expect(button(phone, "Edit the deals")).to_be_in_viewport()
    button(phone, "Edit the deals").click()
    expect(phone.locator("#rc-write-up > *").first).to_be_visible()
    assert phone.evaluate("scrollY") == 0


def test_a_notice_does_not_cover_the_table(phone):
    seen = "".join(line for line in SPADES.splitlines(keepends=True) if not line.startswith(("E:", "W:")))
    phone.evaluate("link => (location.hash = link)", "#play=" + quote(seen + "# seat: N\n"))
    expect(phone.locator("#st-warning")).to_contain_text("dealt at random")
    card = phone.locator("#tab-play [data-card]").first
    assert card.evaluate(IS_UNCOVERED)
    card.evaluate("card => card.scrollIntoView()")
    assert card.evaluate(IS_UNCOVERED)


def test_the_pads_refusal_goes_when_a_figure_is_changed(phone):
    button(phone, "Keep score").click()
    phone.get_by_label("Bid: East").select_option("3")
    button(phone, "Write it down").click()
    expect(phone.locator("#rc-refusal")).not_to_be_empty()
    phone.get_by_label("Bid: South").select_option("3")
    expect(phone.locator("#rc-refusal")).to_be_empty()
