"""No work is lost and no hidden hand is shown, from the server or in an export."""

import json
from pathlib import Path

import pytest

import handrec
from tests.studio.support import PHONE, ask, expect, started, violations
from tests.studio.test_play_tab import cards_of, make_a_move, my_turn
from tests.studio.test_shell import MINE, box, button, save_as, saved
from tests.support import SAMPLES

THEIRS = "game: bridge\ntitle: Theirs\n"
SAMPLE = (SAMPLES / "game-in-spades.hand").read_text(encoding="utf-8")
BEGUN = SAMPLE.partition("\n3. ")[0] + "\n"
# A tab that sleeps hears nothing of the others.
ASLEEP = """for (const type of ["storage", "focus", "pageshow", "visibilitychange"]) {
  addEventListener(type, (event) => window.awake || event.stopImmediatePropagation());
}"""
FILL_UP = """() => {
  for (let size = 2 ** 22, key = 0; size >= 1; ) {
    try { localStorage.setItem(`other-${key++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


def another(page, script=""):
    other = page.context.new_page()
    other.add_init_script(script)
    other.goto(page.url)
    return started(other)


def turn_to(page, tab):
    page.get_by_role("tab", name=tab).click()


def open_file(page, name, text):
    page.set_input_files("#st-file", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})
    expect(page.locator("#st-status")).to_contain_text(name)


def reopen(page, words):
    page.locator("[data-dialog=st-open]").click()
    page.locator("#st-earlier button", has_text=words).first.click()


def sit_down(page, game="spades"):
    turn_to(page, "Play")
    page.locator("#tab-play [name=game]").select_option(game)
    button(page, "Sit down").click()
    assert my_turn(page)


def game_of(page):
    my_turn(page)
    return save_as(page, "text")[1].decode()


def test_tabs_keep_one_record_and_a_clash_keeps_both(studio):
    awake, asleep = another(studio), another(studio, ASLEEP)
    box(studio).fill(MINE)
    expect(box(awake)).to_have_value(MINE)
    box(awake).fill(MINE + "# more\n")
    expect(box(studio)).to_have_value(MINE + "# more\n")
    assert studio.evaluate("Studio.earlier()") == []

    asleep.wait_for_function("Studio.kept('text')?.includes('more')")
    box(asleep).fill(THEIRS)
    expect(asleep.locator("#st-warning")).to_contain_text("Both versions are kept")
    expect(box(studio)).to_have_value(THEIRS)
    reopen(studio, "Mine")
    expect(box(awake)).to_have_value(MINE + "# more\n")
    assert studio.evaluate("Studio.earlier()") == [THEIRS]


def test_a_write_that_crossed_another_is_kept(studio):
    other = another(studio)
    box(studio).fill(MINE)
    expect(box(other)).to_have_value(MINE)
    other.evaluate("text => (Studio.keep('text-writers', ['0:1']), 0)", THEIRS)
    box(other).fill(THEIRS)
    expect(box(studio)).to_have_value(THEIRS)
    assert studio.evaluate("Studio.earlier()") == [MINE]


def test_tabs_keep_one_game_and_a_game_that_is_left_can_be_resumed(studio):
    sit_down(studio)
    awake, asleep = another(studio), another(studio, ASLEEP)
    assert my_turn(awake)
    assert my_turn(asleep)
    studio.locator("[data-move='3']").click()
    first = game_of(studio)
    expect(awake.locator("#tab-play .hr-legal").first).to_be_visible()
    assert game_of(awake) == first

    asleep.locator("[data-move='5']").click()
    expect(asleep.locator("#st-warning")).to_contain_text("Both versions are kept")
    second = game_of(asleep)
    studio.wait_for_function("text => Studio.inView().text === text", arg=second)
    reopen(studio, "Spades against the robots, as South")
    assert game_of(studio) == first != second

    button(studio, "New game").click()
    sit_down(studio, "bridge")
    assert [each["state"]["record"] for each in studio.evaluate("Studio.kept('earlier-games')")] == [
        first,
        second,
    ]


def test_undo_and_redo_cover_typing_and_touch_and_show_the_change(studio):
    studio.set_viewport_size(PHONE)
    two = BEGUN + "\nboard 2\ndealer: E\n"
    open_file(studio, "two.hand", two)
    button(studio, "Table").click()
    studio.locator("#rc-table .hr-legal").first.tap(position={"x": 8, "y": 8})
    expect(box(studio)).not_to_have_value(two)
    touched = box(studio).input_value()
    box(studio).press("Control+End")
    studio.evaluate("() => { performance.now = () => 0; }")  # a pause in typing would begin another change
    studio.keyboard.type("# ok")
    expect(studio.locator("#rc-deal")).to_have_value("1")
    studio.keyboard.press("Control+z")
    expect(box(studio)).to_have_value(touched)
    expect(studio.locator("#st-status")).to_contain_text("took out “# ok”")

    studio.reload()
    started(studio)
    button(studio, "Undo").click()
    expect(box(studio)).to_have_value(two)
    expect(studio.locator("#rc-deal")).to_have_value("0")
    button(studio, "Redo").click()
    expect(studio.locator(".rc-changed")).to_contain_text("3. S:")
    assert violations(studio) == []
    button(studio, "Redo").click()
    expect(box(studio)).to_have_value(touched + "# ok")

    studio.locator("#rc-deal").select_option("0")
    button(studio, "Take back").click()
    expect(box(studio)).to_have_value(two + "# ok")
    button(studio, "Undo").click()
    expect(box(studio)).to_have_value(touched + "# ok")


def test_what_was_undone_outlasts_the_next_change(studio):
    box(studio).fill(MINE)
    box(studio).fill(MINE + SAMPLE)
    button(studio, "Undo").click()
    box(studio).fill(MINE + "# else")
    assert studio.evaluate("Studio.earlier()") == [MINE + SAMPLE]


def test_new_and_any_number_of_files_lose_nothing(studio):
    open_file(studio, "Thursday.hand", MINE)
    button(studio, "New").click()
    expect(button(studio, "Record a deal")).to_be_visible()
    button(studio, "Undo").click()
    assert save_as(studio, "text") == ("Thursday.hand", MINE.encode())
    for number in range(12):
        open_file(studio, f"{number}.hand", f"{THEIRS}board {number + 1}\n")
    studio.reload()
    started(studio)
    reopen(studio, "Thursday.hand")
    assert save_as(studio, "text") == ("Thursday.hand", MINE.encode())

    studio.set_viewport_size(PHONE)
    studio.locator("[data-dialog=st-open]").click()
    assert violations(studio) == []
    studio.get_by_role("button", name="Delete").first.click()
    assert len(studio.evaluate("Studio.earlier()")) == 12
    button(studio, "Delete for good?").press("Enter")
    assert len(studio.evaluate("Studio.earlier()")) == 11


def test_save_writes_the_tab_in_view_under_its_own_name(studio):
    open_file(
        studio,
        "Club night.pbn",
        ask("save", text=ask("sample", name="bridge-finesse")["text"], to="pbn")["text"],
    )
    assert [save_as(studio, to)[0] for to in ("text", "pbn")] == ["Club night.hand", "Club night.pbn"]
    sit_down(studio)
    name, text = save_as(studio, "text")
    assert (name, [each.game for each in handrec.validate(handrec.parse(text))]) == (
        "played.hand",
        ["spades"],
    )
    turn_to(studio, "Lesson")
    studio.locator("[data-dialog=st-save]").click()
    expect(studio.locator("#st-status")).to_contain_text("no record yet")
    studio.evaluate("text => Studio.keep('lesson', text)", SAMPLE)
    studio.reload()
    started(studio)
    assert save_as(studio, "text") == ("game-in-spades.hand", SAMPLE.encode())


def quiz(studio, **options):
    page = studio.context.new_page()
    page.set_content(handrec.render(handrec.parse(SAMPLE), to="html", studio=studio.url, **options))
    return page


@pytest.mark.parametrize(
    ("options", "seat"), [({"seat": "E"}, 1), ({"seat": "S", "hide": "EW"}, 2), ({"hide": "EW"}, 2)]
)
def test_a_link_from_a_quiz_seats_the_pupil_and_shows_no_other_hand(studio, options, seat):
    box(studio).fill(MINE)
    page = quiz(studio, **options)
    page.locator("[data-act=forward-trick]").click()
    studio.goto(page.locator(".hr-studio").get_attribute("href"))
    assert my_turn(studio)
    assert [each for each in (1, 2, 3) if cards_of(studio, each)] == [seat]
    assert set(cards_of(studio, seat)) >= {1: {"DJ", "CA"}, 2: {"SK", "HA"}}[seat]
    assert studio.locator("#st-warning").is_visible() == ("hide" in options)
    make_a_move(studio)
    turn_to(studio, "Record")
    expect(box(studio)).to_have_value(MINE)


@pytest.mark.parametrize("studio", ["server"], indirect=True)
def test_dummy_is_not_offered_declarers_hand(studio):
    assert [quiz(studio, seat=seat).locator(".hr-studio").is_visible() for seat in "NS"] == [False, True]


def test_full_storage_is_said_at_once_and_spoils_nothing_that_is_stored(studio):
    studio.evaluate("() => { navigator.storage.persist = async () => (window.asked = true); }")
    box(studio).fill(SAMPLE)
    assert studio.evaluate("window.asked")
    studio.evaluate("Studio.keep('history', null)")
    studio.evaluate(FILL_UP)
    studio.set_viewport_size(PHONE)
    open_file(studio, "mine.hand", MINE)
    notice = studio.locator("#st-unkept")
    expect(notice).to_be_visible()
    assert violations(studio) == []
    assert saved(studio, notice.get_by_text("Save the text")) == ("mine.hand", MINE.encode())
    expect(box(another(studio))).to_have_value(SAMPLE)

    studio.evaluate("localStorage.removeItem('other-0')")
    box(studio).fill(MINE + "#")
    expect(notice).to_be_hidden()
    assert another(studio).evaluate("[Studio.text, Studio.earlier()]") == [MINE + "#", [SAMPLE]]


def test_refused_storage_is_said_before_any_work_and_undo_still_works(studio):
    page = another(studio, "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })")
    expect(page.locator("#st-unkept")).to_be_visible()
    box(page).fill(MINE)
    button(page, "New").click()
    button(page, "Undo").click()
    expect(box(page)).to_have_value(MINE)


def test_what_the_first_studio_kept_opens_whole(studio):
    stored = json.loads(Path(__file__).with_name("kept-by-49ed3d3.json").read_text(encoding="utf-8"))
    stored = {key.removeprefix("handrec:/:"): value for key, value in stored.items()}
    kept = {key: json.loads(value) for key, value in stored.items()}
    put = """if (top === window) for (const [key, value] of Object.entries(%s))
        localStorage[`handrec:${location.pathname}:${key}`] = value"""
    studio.add_init_script(put % json.dumps(stored))
    studio.reload()
    page = started(studio)
    expect(box(page)).to_have_value(kept["text"])
    expect(page.locator("#rc-table .hr-centre .hr-card")).to_have_count(2)
    for before in kept["record-undo"]["before"]:
        button(page, "Undo").click()
        expect(box(page)).to_have_value(before)
    button(page, "Undo that").click()
    expect(box(page)).to_have_value(kept["earlier"][0])

    turn_to(page, "Lesson")
    expect(page.frame_locator("#lesson-page").locator("body")).to_contain_text("Week one")
    expect(page.locator("#lesson-form [name=title]")).to_have_value("Week one")
    assert save_as(page, "text")[1].decode() == kept["lesson"]

    turn_to(page, "Play")
    for step, held in zip(kept["play"][::-1], (11, 12, 13, 13), strict=True):
        assert (game_of(page), len(cards_of(page, 3))) == (step["state"]["record"], held)
        button(page, "Undo").click(force=True)
    my_turn(page)
    button(page, "New game").click()
    expect(page.locator("#tab-play [name=seat]")).to_have_value("3")
