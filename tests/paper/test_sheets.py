"""Sheets and results, in Chromium."""

import handrec
from tests.support import SAMPLES

BOARD = """\
[Event "Club night"]
[Date "2024.03.05"]
[Board "{}"]
[Deal "N:A752.K843.62.QT4 6.972.JT873.A962 KQJ84.A6.KQ5.J73 T93.QJT5.A94.K85"]
[OptimumScore "NS 420"]
[OptimumResultTable "Declarer;Denomination;Result"]
N S 10
N NT 6
[TotalScoreTable "PairId;Names"]
1 "Ann;<b>Bo"
[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result"]
1 2 4S S 10
3 4 2S S 10

"""
BOARDS = "".join(BOARD.format(number) for number in (1, 8))
BROKEN = """[...document.querySelectorAll('.hr-suit, .hr-who, .hr-board h2, thead th')]
  .filter(each => each.offsetHeight > 2.2 * parseFloat(getComputedStyle(each).fontSize)).length"""


def cells(row):
    return [text.strip() for text in row.locator("th, td").all_inner_texts()]


def test_a_sheet_has_its_date_par_and_makeable_contracts(browser):
    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.set_content(handrec.render(handrec.parse(BOARDS), to="html", style="sheet"))
    assert "2024.03.05" in page.inner_text(".hr-header")
    assert cells(page.locator(".hr-makeable tr").nth(1)) == ["N", "", "", "", "4", "–"]
    assert page.inner_text(".hr-foot") == "Par: NS 420"
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_in_print_the_heading_repeats_and_no_holding_breaks(browser):
    text = "game: bridge\nW: {0} - - -\nE: - {0} - -\nN: - - {0} -\n".format("AKQJT98765432")
    page = browser.new_page(viewport={"width": 680, "height": 900})
    page.emulate_media(media="print")
    page.set_content(handrec.render(handrec.parse(text), to="html", style="sheet"))
    assert page.evaluate(BROKEN) == 0
    assert page.eval_on_selector(".hr-header", "it => getComputedStyle(it).display") == "table-header-group"


def test_results_give_names_to_numbers(browser, cli, tmp_path):
    assert cli("score", "-", "-o", str(tmp_path / "results.html"), stdin=BOARDS).status == 0
    page = browser.new_page()
    page.goto((tmp_path / "results.html").as_uri())
    ranking, traveller = page.locator(".hr-ranking").first, page.locator(".hr-played table").first
    assert cells(ranking.locator("tbody tr").first) == ["1", "1", "Ann & <b>Bo", "4", "4", "100.00"]
    assert cells(traveller.locator("tbody tr").first) == [
        "1 Ann & <b>Bo",
        "2",
        "4♠",
        "S",
        "10",
        "+420",
        "2",
        "0",
    ]


def test_a_match_ends_with_its_bags_and_winner(browser):
    page = browser.new_page()
    page.set_content(handrec.render(handrec.read(SAMPLES / "spades-match.hand"), to="html", style="story"))
    assert cells(page.locator(".hr-scoreboard tr").last) == ["E–W", "3 + 2", "6", "51", "522", "2"]
    assert page.inner_text(".hr-score-sheet p").strip() == "Played to 500. East–West win the match."
