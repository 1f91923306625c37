"""A quiz says why, gives nothing away, and keeps its marks."""

import pytest

from tests.player.support import PHONE, html, said, touch
from tests.support import HANDS, needs_solver

BOARD = f"""
board {{number}}
tag Theme: {{theme}}
dealer: S
{HANDS}auction: 1S P 4S AP
play:
1. W: HQ {{{{? Now? => HK }}}} HK {{{{ The king is safe. }}}} H2 H6
2. N: S2 S6 SK S3
claim: 10

variation: Playing low
play:
1. W: HQ H3 {{{{ That wastes the king. }}}} H2 HA
claim: 9
"""
TWO = "game: bridge\ntitle: Kings first\n" + "".join(
    BOARD.format(number=number, theme=theme) for number, theme in ((1, "high-kings"), (2, "safe-kings"))
)


@pytest.fixture(autouse=True)
def fresh_marks(tab):
    yield
    tab.reload()
    tab.evaluate("() => { try { localStorage.clear(); } catch {} }")


def answer(page, *cards):
    page.click("[data-question]")
    for card in cards:
        touch(page, card)


def test_nothing_before_the_question_names_the_idea(show):
    page = show(html(TWO, seat="S"), size=PHONE)
    seen = [page.title()]
    while not page.locator(".hr-quiz").count():
        seen.append(page.inner_text("body"))
        page.keyboard.press("ArrowRight")
    text = " ".join([*seen, page.inner_text("body")]).lower()
    assert [word for word in ("kings", "the count", "sure trick", "is safe") if word in text] == []


def test_a_wrong_answer_is_told_the_reason_and_the_line_and_a_right_one_the_reason(show):
    page = show(html(TWO, seat="S"))
    answer(page, "H4")
    for part in ("Not ♥4", "Playing low.", "That wastes the king.", "West leads: ♥Q ♥3 ♥2 ♥A", "nine tricks"):
        assert part in said(page, "replies")
    assert "It comes to the same as the ♥3." in said(page, "replies")
    touch(page, "H3")
    assert "the same as" not in said(page, "replies")
    touch(page, "HK")
    assert "The king is safe." in said(page, "replies")


def test_the_solver_answers_a_card_that_no_variation_plays(show, cli):
    needs_solver()
    text = f"game: bridge\n{HANDS}contract: 4S by S\nplay:\n1. W: HQ H3 H2 HA\n2. S: {{? Now? }} SK\n"
    page = show(cli("render", "-", "--to", "html", "--seat", "S", "--analyse", stdin=text).out)
    answer(page, "D5")
    assert "2. South leads: ♦5" in said(page, "why")
    assert "13. " in said(page, "why")


def test_dummy_is_asked_declarers_questions_and_a_defender_is_told_that_there_are_none(show):
    text = TWO.replace("tag Theme", "tag Other")
    page = show(html(text, seat="N"))
    answer(page)
    assert "you play for declarer, South" in said(page)
    assert page.locator('[data-card="SK"]').count() == 1
    assert "no question for East" in said(show(html(text, seat="E")))


def test_a_lesson_seats_its_pupil_wherever_the_question_is(show):
    page = show(html(TWO, seat="E"))
    answer(page)
    assert "In this deal you are South." in said(page)
    assert page.locator('[data-card="DJ"]').count() == 0


def test_first_answers_outlast_a_reload_and_end_in_a_line_for_the_teacher(show):
    page = show(html(TWO, seat="S"), size=PHONE)
    requests = []
    page.on("request", lambda request: requests.append(request.url.split(":")[0]))
    answer(page, "H3")
    page.reload()
    touch(page, "HK")
    assert "first answer is the one that counts" in said(page, "why")
    answer(page, "HK")
    page.reload()
    assert "You got 1 of 2 right first time.Ideas to go back to: high kings." in said(page, "marks")
    page.get_by_label("Your name").press_sequentially("Ann Lee")
    assert page.input_value(".hr-hand-in").split(" · ") == [
        "Ann Lee",
        "Kings first",
        "1 of 2",
        "Board 1 wrong (♥3); Board 2 right",
        "Ideas to go back to: high kings.",
    ]
    assert set(requests) == {"file"}
    page.click("[data-restart]")
    answer(page, "HK")
    answer(page, "HK")
    assert "2 of 2 · attempt 2" in page.input_value(".hr-hand-in")


def test_two_quizzes_keep_their_own_marks_and_a_look_at_all_hands_earns_none(show):
    answer(show(html(TWO.replace("Now?", "Well?"), seat="S")), "HK")
    page = show(html(TWO.replace("Now?", "So?"), seat="S"))
    assert "finished 0 of 2 deals" in said(page, "marks")
    page.select_option(".hr-view", "all")
    assert "Board 1: looked at the answer" in said(page, "marks")


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused'); } })",
        "Storage.prototype.getItem = () => '{\"marks\": 7'; Storage.prototype.setItem = () => { throw 1; }",
    ],
)
def test_a_quiz_is_marked_though_storage_fails(show, script):
    page = show(html(TWO, seat="S").replace("<body>", f"<body><script>{script}</script>"))
    answer(page, "HK")
    answer(page, "H3")
    assert "1 of 2 right" in said(page, "marks")
    assert "will not keep your answers" in said(page, "marks")


LEAD = f"""game: bridge
tag Theme: lead-a-sequence
{HANDS}contract: 4S by S
play:
1. W: {{? Lead? => HQ }} HQ
"""


def test_a_lessons_opening_lead_must_be_the_top_of_the_sequence(show):
    page = show(html(LEAD, seat="W"))
    answer(page, "HJ")
    assert "Not ♥J" in said(page, "replies")
    page = show(html(LEAD.replace("tag Theme", "tag Other"), seat="W"))
    answer(page, "HJ")
    assert "Not ♥J" not in said(page, "replies")


SURE = """game: bridge
tag Theme: top-tricks
N: ♠KJ ♥AKT ♦T5 ♣AKQJT8
E: ♠AQ5 ♥83 ♦KJ842 ♣974
S: ♠T9873 ♥J74 ♦A73 ♣65
W: ♠642 ♥Q9652 ♦Q96 ♣32
contract: 3NT by N
play:
1. E: D4 DA D6 D5
2. S: {? Now? => C5 } C5
"""


def test_a_lesson_on_sure_tricks_is_not_answered_with_a_finesse(cli):
    needs_solver()
    page = cli("render", "-", "--to", "html", "--seat", "N", stdin=SURE).out
    assert "It costs three tricks" in page and "when a finesse against" not in page


def test_a_card_that_keeps_the_contract_is_not_marked_and_gives_no_answer_away(show):
    needs_solver()
    board = SURE.removeprefix("game: bridge\n").replace("C5 } C5", "S3 } S3 { The reason. }")
    page = show(html(f"game: bridge\nboard 1\n{board}board 2\n{board}", seat="N"))
    answer(page, "C5")
    assert "Not marked wrong" in said(page, "replies") and "The reason" not in said(page, "replies")
    assert "Board 1: to do" in said(page, "marks")


def test_the_marks_do_not_tell_how_many_questions_a_deal_has_until_it_is_begun(show):
    page = show(html(TWO.replace("N: S2 S6", "N: {? Next? } S2 S6"), seat="S"))
    assert "question" not in said(page, "marks")
    answer(page, "HK")
    assert "Board 1, question 2: to doBoard 2: to do" in said(page, "marks")
