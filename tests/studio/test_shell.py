"""The studio's frame in a browser: files, links and lessons, and that nothing is lost."""

from urllib.parse import quote

import pytest

import handrec
from handrec.studio.export import RUNTIME_FILES, export
from tests.studio.support import PHONE, ask, expect, hosted, running, started, violations
from tests.support import SAMPLES

MINE = "game: spades\ntitle: Mine\n"
HOSTILE = "game: spades\ntitle: <img src=x onerror='top.hit=1'></script> 100% (é).\nbids: 3 3 3 3"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def box(page):
    return page.get_by_role("textbox", name="Record", exact=True)


def saved(page, clicked):
    with page.expect_download() as download:
        clicked.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def save_as(page, to):
    page.locator("[data-dialog=st-save]").click()
    return saved(page, page.locator(f"#st-save [data-to={to}]"))


@pytest.fixture
def page(server, blank):
    """For what does not depend on where Python runs."""
    blank.goto(server)
    return started(blank)


def test_a_file_is_opened_and_saved_and_a_lesson_is_made(studio, tmp_path):
    pbn = ask("save", text=ask("sample", name="bridge-finesse")["text"], to="pbn")["text"]
    (tmp_path / "club.pbn").write_text(pbn, encoding="utf-8")
    studio.set_input_files("#st-file", tmp_path / "club.pbn")
    studio.wait_for_function("Studio.text.includes('game: bridge')")
    assert handrec.parse(save_as(studio, "yaml")[1]) == handrec.parse(box(studio).input_value())
    assert save_as(studio, "png")[1].startswith(b"\x89PNG")

    studio.get_by_role("tab", name="Lesson").click()
    studio.get_by_label("Number of deals").fill("2")
    button(studio, "Make the lesson").click()
    expect(studio.locator("#lesson-state")).to_contain_text("ready")
    button(studio, "Quiz").click()
    expect(studio.frame_locator("#lesson-page").locator(".hr-player[data-veiled]")).to_be_visible()
    assert saved(studio, button(studio, "Download"))[0] == "record-quiz.html"
    button(studio, "Edit the deals").click()
    assert [each.complete for each in handrec.validate(handrec.parse(box(studio).input_value()))] == [
        True
    ] * 2


def test_a_link_over_work_can_be_undone_after_the_tab_is_closed(page, server):
    box(page).fill(MINE)
    page.goto(f"{server}#record={quote(HOSTILE)}")
    expect(box(page)).to_have_value(HOSTILE)
    started(page).locator("[data-dialog=st-share]").click()
    link = page.locator("#st-link").input_value()
    assert page.evaluate("link => [decodeURIComponent(link.split('#record=')[1]), window.hit]", link) == [
        HOSTILE,
        None,
    ]
    again = page.context.new_page()
    page.close()
    again.goto(server)
    expect(box(again)).to_have_value(HOSTILE)
    button(again, "Undo that").click()
    expect(box(again)).to_have_value(MINE)
    again.locator("[data-dialog=st-open]").click()
    again.locator("#st-earlier button").first.click()
    expect(box(again)).to_have_value(HOSTILE)


def test_a_stopped_lesson_keeps_its_deals_and_the_lesson_before(page):
    page.get_by_role("tab", name="Lesson").click()
    page.get_by_label("Number of deals").fill("1")
    button(page, "Make the lesson").click()
    expect(page.locator("#lesson-state")).to_contain_text("ready")
    first = page.evaluate("Studio.kept('lesson')")
    page.get_by_label("Number of deals").fill("36")
    page.evaluate("['make', 'stop'].forEach((id) => document.getElementById(`lesson-${id}`).click())")
    expect(page.locator("#lesson-state")).to_contain_text("Stopped after 1 of 36")
    page.reload()
    expect(page.frame_locator("#lesson-page").get_by_role("heading", level=1)).to_be_visible()
    assert page.evaluate("Studio.earlier()") == [first]


def test_a_damaged_link_leaves_the_work_alone(page, server):
    box(page).fill(MINE)
    page.goto(f"{server}#record=game%3")
    expect(page.locator("#st-fault")).to_contain_text("cut short")
    expect(box(page)).to_have_value(MINE)


def test_a_drop_and_a_paste_are_opened(page):
    carrying = """([type, text]) => {
        const data = new DataTransfer();
        if (type === "drop") data.items.add(new File([text], "a.json"));
        else data.setData("text/plain", text);
        const how = {dataTransfer: data, clipboardData: data, bubbles: true};
        document.body.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, how));
    }"""
    for kind, game in [("drop", "spades"), ("paste", "bridge")]:
        page.evaluate(carrying, [kind, f'{{"game": "{game}", "deals": [{{"dealer": "E"}}]}}'])
        page.wait_for_function("game => Studio.text.includes(`game: ${game}`)", arg=game)


def test_a_given_file_opens_once_and_a_stopped_server_loses_nothing(blank):
    with running(SAMPLES / "spades-nil.hand") as address:
        blank.goto(address)
        assert "Covering a nil" in box(blank).input_value()
        box(blank).fill(MINE)
        blank.reload()
        expect(box(started(blank))).to_have_value(MINE)
    box(blank).fill(MINE + "# more")
    expect(blank.locator("#st-fault")).to_contain_text("server has stopped")
    assert saved(blank, button(blank, "Save the text")) == ("spades-nil.hand", (MINE + "# more").encode())
    assert save_as(blank, "text") == ("spades-nil.hand", (MINE + "# more").encode())


def test_a_runtime_that_does_not_load_loses_nothing(blank, tmp_path):
    (tmp_path / "runtime").mkdir()
    for name in RUNTIME_FILES:
        (tmp_path / "runtime" / name).write_text("cut short")
    export(tmp_path / "site", tmp_path / "runtime")
    with hosted(tmp_path / "site") as address:
        blank.goto(address)
        expect(blank.locator("#st-fault")).to_contain_text("could not be loaded")
        box(blank).fill(MINE)
        assert saved(blank, button(blank, "Save the text")) == ("record.hand", MINE.encode())


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_a_phone_and_by_keyboard_axe_finds_nothing(page, scheme):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=scheme)
    box(page).fill(MINE)
    page.locator("[data-dialog=st-open]").click()
    page.locator("[data-sample=spades-nil]").click()
    expect(button(page, "Undo that")).to_be_visible()
    page.get_by_role("tab", name="Record").press("End")
    expect(page.get_by_role("tabpanel", name="Lesson")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert violations(page) == []
    page.locator("[data-dialog=st-open]").press("Enter")
    assert violations(page) == []
