"""The page that `score -o results.html` writes."""

import pytest

from tests.formats.test_usebio import EVENING

COLUMNS = "Section;PairId_NS;PairId_EW;Contract;Declarer;Result;Lead;Score_NS"
WIDE = f'[Event "Cup"]\n[Board "1"]\n[ScoreTable "{COLUMNS}"]\n'
WIDE += f"A 101 102 7NTXX S 0 ST -\nB {'W' * 40} 104 4SX S 10 HT ^620\nB 105 106 - - - - A6040\n"


@pytest.fixture
def opened(browser, cli, tmp_path):
    def open_page(text):
        assert cli("score", "-", "-o", tmp_path / "results.html", stdin=text).status == 0
        page = browser.new_page(viewport={"width": 360, "height": 700})
        page.goto((tmp_path / "results.html").as_uri())
        return page

    return open_page


def test_each_pair_leads_to_its_scorecard_and_that_to_the_boards(opened):
    page = opened(EVENING)
    assert page.locator(".hr-header").inner_text().split("\n\n") == ["Monday Pairs", "9 March 2026"]
    assert page.locator(".hr-ranking").count() == 2
    page.get_by_role("link", name='Zoë & <b>" & Bo').click()
    assert "Place 1 of 3 N–S · 62.50%" in page.locator(":target").inner_text()
    page.locator(":target .hr-col-board a").first.click()
    assert page.locator(":target .hr-hand").count() == 4
    assert page.locator(":target td.hr-col-lead").first.inner_text() == "♥Q"


@pytest.mark.parametrize("text", [EVENING, WIDE], ids=["usual", "wide"])
def test_nothing_is_cut_off_on_a_phone(opened, text):
    assert opened(text).evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(
    "text, why",
    [
        ("game: bridge\nboard 1\ncontract: 4S by S\nresult: 10\n", "no board has results from two tables"),
        (EVENING.replace("MP_PAIRS", "AGGREGATE"), "“Aggregate”"),
    ],
    ids=["one table", "method"],
)
def test_a_page_with_nothing_to_rank_says_why(opened, text, why):
    assert why in opened(text).get_by_text("No ranking").inner_text()
