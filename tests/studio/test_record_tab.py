"""The Record tab in a browser."""

import re

import handrec
from handrec import resources
from tests.studio.support import PHONE, expect, started, violations
from tests.studio.test_recording import BRIDGE

SAMPLE = (resources.folder("samples") / "game-in-spades.hand").read_text(encoding="utf-8")
HANDS = ("A752.K843.62.QT4", "6.972.JT873.A962", "KQJ84.A6.KQ5.J73")


def box(page):
    return page.get_by_role("textbox", name="Record", exact=True)


def drawn(page):
    expect(page.locator("#rc-table")).not_to_have_attribute("aria-busy", "true")


def press(page, name):
    drawn(page)
    page.locator("#tab-record").get_by_role("button", name=name, exact=True).tap()
    drawn(page)


def touch(page, target):
    drawn(page)
    before = box(page).input_value()
    target.click()  # two taps on one spot, this close together, would be one
    expect(box(page)).not_to_have_value(before)


def play_cards(page, count):
    for _ in range(count):
        touch(page, page.locator("#rc-table .hr-legal").last)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_deal_is_recorded_by_touch_on_a_phone_and_outlasts_a_reload(studio):
    studio.set_viewport_size(PHONE)
    studio.locator("#rc-game").select_option("bridge")
    press(studio, "Record a deal")
    cards = [
        suit + rank
        for hand in HANDS
        for suit, ranks in zip("SHDC", hand.split("."), strict=True)
        for rank in ranks
    ]
    touch(studio, studio.locator(f"[data-deal={cards[0]}]"))
    assert (violations(studio), fits(studio)) == ([], True)
    # All at once, so that each touch comes before the answer to the last.
    studio.evaluate(
        "cards => cards.forEach(card => document.querySelector(`[data-deal=${card}]`).click())", cards[1:]
    )
    expect(box(studio)).to_have_value(re.compile("W: ♠T93 ♥QJT5 ♦A94 ♣K85"))

    for call in ("P", "P", "4S", "P", "P", "P"):
        expect(studio.locator("[data-move='XX']")).to_have_count(0)
        touch(studio, studio.locator(f"[data-move='{call}']"))
    touch(studio, studio.locator("#rc-table [data-card=HQ]"))
    drawn(studio)
    studio.locator("#rc-table [data-card=C4]").tap()
    expect(studio.locator("#rc-refusal")).to_contain_text("heart")
    box(studio).fill(box(studio).input_value().replace("HQ", "HQ { Top of a sequence. } # check this"))
    noted = box(studio).input_value()
    play_cards(studio, 1)

    studio.reload()
    started(studio)
    expect(studio.locator("#rc-table .hr-centre .hr-card")).to_have_count(2)
    assert (violations(studio), fits(studio)) == ([], True)
    press(studio, "Undo")
    expect(box(studio)).to_have_value(noted)
    play_cards(studio, 51)
    [result] = handrec.validate(handrec.parse(box(studio).input_value()))
    assert (result.valid, result.cards_played, result.contract) == (True, 52, "4S")
    expect(studio.locator("#rc-table .hr-plaque")).to_contain_text(str(max(result.score.values())))
    assert re.search(r"HQ \{ Top of a sequence. \} H3 H. H. # check this", box(studio).input_value())


def test_by_keyboard_cards_are_dealt_and_played_and_a_problem_is_marked_at_its_line(studio):
    press(studio, "Record a deal")
    studio.locator("[data-deal=SA]").focus()
    for key in ("Enter", "ArrowDown", "ArrowRight", "Space"):
        studio.keyboard.press(key)
    expect(box(studio)).to_have_value(re.compile("N: ♠A ♥K ♦- ♣-"))
    expect(studio.locator("[data-deal=HK]")).to_be_focused()
    box(studio).fill(SAMPLE[: SAMPLE.index("play:")])
    press(studio, "Table")
    studio.locator("#rc-table [data-card=HQ].hr-legal").press("Enter")
    expect(studio.locator("#rc-table [data-card=HK]")).to_be_focused()

    press(studio, "Story")
    wrong = SAMPLE.replace("HQ HK", "HQ SA")
    line = wrong[: wrong.index("HQ SA")].count("\n") + 1
    box(studio).fill(wrong)
    marked = studio.locator(f"#rc-mirror > :nth-child({line})")
    expect(marked).to_have_attribute("data-rule", "follow-suit")
    expect(marked.locator("mark")).to_have_text("SA")
    expect(studio.locator("#rc-write-up .hr-diagram").first).to_be_visible()
    assert violations(studio) == []
    studio.get_by_role("button", name=f"Line {line} follow-suit").click()
    studio.keyboard.type("HK")
    expect(box(studio)).to_have_value(SAMPLE)
    expect(studio.locator("#rc-summary")).to_have_text("1 deal, no problems.")
    expect(studio.locator("#rc-mirror mark")).to_have_count(0)

    press(studio, "Player")
    for _ in range(2):
        studio.locator("#rc-write-up [data-act=forward-trick]").click()
    assert violations(studio) == []
    studio.evaluate("Studio.onPlayFrom(text => window.sent = text)")
    press(studio, "Play from here")
    assert "1. W: HQ HK H2 H6\n2." in studio.wait_for_function("window.sent").json_value()


def test_a_spades_table_keeps_its_score(studio):
    studio.set_viewport_size(PHONE)
    press(studio, "Keep score")
    studio.locator("#rc-names").get_by_label("North").fill("<b>Ada")
    studio.keyboard.press("Tab")
    for name, bid in {"<b>Ada": "4", "East": "3", "South": "nil", "West": "4"}.items():
        studio.get_by_label(f"Bid: {name}").select_option(bid)
    touch(studio, studio.get_by_role("button", name="Write it down"))
    studio.reload()
    started(studio)
    for name, won in {"<b>Ada": "5", "East": "4", "South": "0", "West": "5"}.items():
        studio.get_by_label(f"Tricks won: {name}").select_option(won)
    press(studio, "Write it down")
    expect(studio.locator("#rc-refusal")).to_contain_text("do not add up to 13")
    studio.get_by_label("Tricks won: West").select_option("4")
    touch(studio, studio.get_by_role("button", name="Write it down"))
    expect(studio.locator("#rc-scores b")).to_have_text(["141", "71"])
    expect(studio.locator("#rc-scores thead")).to_contain_text("<b>Ada & South")
    expect(studio.locator("#rc-entry h3")).to_have_text("Deal 2: East deals")
    press(studio, "Correct deal 1")
    expect(studio.get_by_label("Tricks won: West")).to_have_value("4")
    studio.get_by_label("Bid: West").select_option("5")
    touch(studio, studio.get_by_role("button", name="Write it down"))
    press(studio, "Correct deal 1")
    studio.get_by_text("A penalty or an award").tap()
    studio.get_by_label("Penalty or award: East & West").fill("-50")
    touch(studio, studio.get_by_role("button", name="Write it down"))
    expect(studio.locator("#rc-scores")).to_contain_text("penalty 50")
    studio.get_by_text("The score before deal 1").tap()
    studio.get_by_label("Points: East & West").fill("50")
    press(studio, "Set the score")
    expect(box(studio)).to_have_value(re.compile("start: NS 0, EW 50\n.*adjust: EW -50", re.DOTALL))
    studio.get_by_label("Play to").fill("100")
    studio.keyboard.press("Enter")
    expect(studio.locator("#rc-prompt")).to_have_text("<b>Ada & South win the match, 141 to 80.")
    assert (violations(studio), fits(studio)) == ([], True)


def write_in(page, kind, words, *moves, at=None):
    press(page, kind)
    form = page.locator("#rc-remark")
    if at:
        form.get_by_role("combobox").select_option(label=at)
    form.get_by_role("textbox").fill(words)
    for move in moves:
        form.locator(f"[value='{move}']").check()
    touch(page, form.get_by_role("button", name="Write it in"))


def test_a_question_and_a_variation_are_written_by_touch_and_shared_at_a_move(studio):
    studio.set_viewport_size(PHONE)
    studio.context.grant_permissions(["clipboard-read", "clipboard-write"])
    board = "board 2\ndealer: S\n" + "".join(
        f"{seat}: {hand}\n" for seat, hand in zip("NES", HANDS, strict=True)
    )
    box(studio).fill(f"game: bridge\nboard 1\n{board}auction: 4S P P P\nplay:\n1. W: HQ HK H2 H6")
    press(studio, "Table")
    press(studio, "Question")
    press(studio, "Write it in")
    expect(studio.locator("#rc-remark-refusal")).to_have_text("Type the question first.")
    assert (violations(studio), fits(studio)) == ([], True)
    press(studio, "Close")
    write_in(studio, "Question", "Your {lead}?", "HJ", at="Trick 1: West, ♥Q")
    write_in(studio, "Variation", "Duck", "H3", at="Trick 1: North, ♥K")
    play_cards(studio, 1)
    written = box(studio).input_value()
    assert re.search(
        r"\{\? Your \\\{lead\\\}\? => HQ, HJ \} HQ HK.*\n\nvariation: Duck\nplay:\n1. W: HQ H3 H.$", written
    )
    press(studio, "Undo")
    expect(box(studio)).to_have_value(written[:-3])

    press(studio, "Player")
    studio.locator("#rc-write-up [data-way='1']").click()
    studio.locator("#rc-write-up .hr-scrub").fill("6")
    studio.locator("#rc-write-up [data-act=copy]").click()
    expect(studio.locator("#st-status")).to_contain_text("copied")
    link = studio.evaluate("navigator.clipboard.readText()")
    press(studio, "New")
    studio.goto(link)
    expect(box(studio)).to_have_value(re.compile(r"^game: bridge\s+board 2"))
    expect(studio.locator("#rc-write-up .hr-player")).to_have_attribute("data-stop", "6")
    expect(studio.locator("#rc-write-up [data-way='1']")).to_have_attribute("aria-pressed", "true")


def test_a_double_tap_makes_one_move(studio):
    box(studio).fill(BRIDGE)
    press(studio, "Table")
    passing = studio.locator("[data-move='P']")
    passing.dblclick()
    press(studio, "Hands")
    touch(studio, studio.locator("[data-deal=SA]"))  # requests keep their order, so every pass is in by now
    assert "auction: P\n" in box(studio).input_value()


def test_the_table_is_busy_until_it_shows_the_text_that_an_undo_left(studio):
    box(studio).fill(SAMPLE[: SAMPLE.index("play:")])
    press(studio, "Table")
    play_cards(studio, 2)
    drawn(studio)
    undo = "document.getElementById('rc-undo').click(), document.getElementById('rc-table').ariaBusy"
    assert studio.evaluate(undo) == "true"
    drawn(studio)
    assert studio.locator("#rc-table .hr-centre .hr-card").count() == 1


def test_a_card_that_is_pressed_while_a_reply_comes_is_not_lost(studio):
    press(studio, "Record a deal")
    studio.locator("#rc-names").get_by_label("North").fill("Ada")
    studio.locator("[data-deal=SA]").hover()
    studio.clock.install(time=0)
    studio.clock.pause_at(3600)  # or on a busy machine the press would count as a long one
    studio.mouse.down()  # the name is sent as its field loses the focus
    studio.wait_for_timeout(400)  # a slow press, during which the reply comes
    studio.mouse.up()
    studio.clock.resume()
    expect(box(studio)).to_have_value(re.compile("Ada.*N: ♠A", re.DOTALL))


def test_a_card_that_is_pressed_by_the_space_bar_while_a_reply_comes_is_not_lost(studio):
    press(studio, "Record a deal")
    studio.locator("[data-deal=SA]").focus()
    studio.clock.install(time=0)
    studio.clock.pause_at(3600)
    # The key goes down before the reply to the first card can come.
    studio.evaluate("""() => addEventListener("keydown",
      () => document.querySelector("[data-deal=SK]").click(), { once: true })""")
    studio.keyboard.down("Space")
    studio.wait_for_timeout(400)
    studio.keyboard.up("Space")
    studio.clock.resume()
    expect(box(studio)).to_have_value(re.compile("N: ♠AK"))
