"""The player on a phone, in the dark, on paper and to a screen reader."""

import json

import pytest

import handrec
from handrec import resources
from handrec.pages.folding import packed
from tests.player.support import AUCTION, CARD_QUIZ, CONTRACT_QUIZ, LAST, LESSON, MATCH, PHONE, PLAIN, html
from tests.support import SAMPLES, needs, random_table

NAMES = "player N: Bartholomew\nplayer E: Mary Ann Smith-Jones\nplayer S: Ada\nplayer W: Christopher\n"
LONG_SUITS = """\
game: bridge
N: ♠AKQJT987 ♥2 ♦32 ♣32
E: ♠6 ♥AKQJT9 ♦- ♣T98765
S: ♠5432 ♥43 ♦AKQJ ♣AKQ
W: ♠- ♥8765 ♦T987654 ♣J4
contract: 6S by S
play:
1. W: D4 D2 S6 DJ
2. E: HA H3 H5 H2
"""
# Over some stops: how many places the controls take, and whatever is cut off, covered or too small to touch.
MEASURE = """([count, narrowest]) => {
  const box = (node) => node.getBoundingClientRect(), all = (selector) => [...document.querySelectorAll(selector)];
  const places = new Set(), faults = new Set(), felt = box(all(".hr-felt")[0]);
  for (let stop = 0; stop < count; stop++) {
    places.add(JSON.stringify(all("[data-act], .hr-scrub, select").map(box)));
    if (document.documentElement.scrollWidth > innerWidth) faults.add("page");
    for (const node of all(".hr-card, .hr-plate > :not(.hr-sitter), .hr-status > *, .hr-rounds")) {
      const { left, right, top, bottom, width } = box(node);
      const strays = left < felt.left || right > felt.right || top < felt.top || bottom > felt.bottom;
      if (width && node.closest(".hr-felt") && strays) faults.add("strays: " + node.textContent);
    }
    for (const card of all("button.hr-card")) {
      const { left, top } = box(card), slot = box(card.parentNode), wide = card.closest(".hr-rows") ? narrowest : 24;
      const hits = [[3, 3], [wide - 1, 3], [3, 21], [wide - 1, 21], [12, 1.5], [12, 22.5]].map(([x, y]) => document.elementFromPoint(left + x, top + y));
      if (slot.width < wide - .1 || slot.height < 23.9) faults.add("small: " + card.dataset.card);
      if (slot.top !== box(card.closest(".hr-group").firstChild).top && !card.closest(".hr-columns")) faults.add("wraps: " + card.dataset.card);
      if (!hits.every((hit) => card.contains(hit))) faults.add("covered: " + card.dataset.card);
    }
    all('[data-act="forward"]')[0].click();
  }
  return [places.size, [...faults]];
}"""  # noqa: E501


def spades(rules):
    return handrec.dumps(random_table("spades", 2, rules=rules, moves=16).record())


TABLES = {
    "lesson": LESSON,
    "long suits": LONG_SUITS,
    "auction": AUCTION,
    "names": spades(None).replace("game: spades\n", "game: spades\n" + NAMES),
    **{rules: spades(rules) for rules in ("two", "three", "solo")},
}


@pytest.mark.parametrize("size", [PHONE, None], ids=["phone", "wide"])
@pytest.mark.parametrize("table", TABLES)
def test_nothing_is_cut_off_and_every_card_can_be_touched(show, table, size):
    narrowest = 18 if size and table == "long suits" else 24  # a phone has room for eleven cards across
    assert show(html(TABLES[table]), size=size).evaluate(MEASURE, [16, narrowest]) == [1, []]


def test_a_joker_fits_the_list_of_moves_and_its_card(show, cli):
    page = show(cli("rules", "spades", "--rules", "jokers", "--to", "html").out, size=PHONE)
    jokers = page.locator('.hr-log button:has([aria-label$="joker"]), .hr-face-named')
    spare = "(all) => all.map((each) => each.clientWidth - each.firstChild.getBoundingClientRect().width)"
    assert jokers.count() == 5
    assert min(jokers.evaluate_all(spare)) >= 3


@pytest.mark.parametrize("style", ["story", "worksheet", "sheet"])
def test_paper_styles_fit_a_phone(show, style):
    page = show(html(LESSON, style=style), size=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def violations(page):
    try:
        from axe_playwright_python.sync_playwright import Axe
    except ImportError:
        needs(False, "axe-playwright-python")
    found = Axe().run(page).response["violations"]
    return [(each["id"], node["html"], node["failureSummary"]) for each in found for node in each["nodes"]]


@pytest.mark.parametrize(
    ("text", "fragment", "size", "scheme"),
    [
        (LESSON, f"stop-{CARD_QUIZ + 1}", None, "light"),
        (LESSON, f"stop-{CONTRACT_QUIZ}", PHONE, "dark"),
        (MATCH, "deal-2-stop-9", None, "dark"),
        (AUCTION, "seat-S-stop-4", PHONE, "light"),
    ],
    ids=["player", "phone", "match", "auction"],
)
def test_axe_finds_nothing(show, text, fragment, size, scheme):
    assert violations(show(html(text), fragment, size, scheme)) == []


def test_in_print_and_without_a_script_it_is_an_article(browser, show):
    printed = show(html(PLAIN))
    printed.emulate_media(media="print")
    plain = browser.new_page(java_script_enabled=False)
    plain.goto(printed.url)
    for page in (printed, plain):
        assert not page.locator(".hr-player").is_visible()
        assert page.locator(".hr-diagram").is_visible()
        assert page.locator(".hr-stops > li:visible").count() == LAST + 1
    plain.close()


@pytest.mark.parametrize("deals", [2, 3])
def test_every_deal_is_printed_and_every_stop_of_one_or_two(show, deals):
    deal = PLAIN[PLAIN.index("dealer:") :]
    page = show(html("game: minibridge\n" + "".join(f"deal {n + 1}\n{deal}" for n in range(deals))))
    data = json.loads(page.eval_on_selector(".hr-player template", "it => it.content.textContent"))
    stops = sum(len(lines[0]["frames"]) for lines in data["deals"])
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(".hr-diagram:visible").count() == page.locator(".hr-tricks:visible").count() == deals
    assert page.locator(".hr-stops > li:visible").count() == (stops if deals < 3 else 0)


def test_a_sites_own_dark_mode_outranks_the_systems(show):
    page = show(html(PLAIN), scheme="dark")
    surfaces = """() => ["slate", "default"].map((scheme) => {
      document.body.dataset.mdColorScheme = scheme;
      return getComputedStyle(document.querySelector(".hr-stage")).backgroundColor;
    })"""
    assert page.evaluate(surfaces) == ["rgb(34, 38, 36)", "rgb(255, 255, 255)"]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.hand")), ids=lambda path: path.stem)
def test_one_deals_player_is_under_150_kb(cli, path):
    page = cli("render", path, "--to", "html", "--index", 1, "--studio", "https://example.org/studio").out
    assert 40_000 < len(page.encode()) < 150_000


def test_a_packed_style_sheet_selects_what_its_source_does(tab):
    """Inside `@container` the packer drops the space in `a :is(b)`, so that is written `a *:is(b)`."""
    selectors = """(text) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      const within = (rule) => [rule.selectorText, rule.style?.length, [...rule.cssRules ?? []].map(within)];
      return within(sheet);
    }"""
    for path in (resources.folder("templates") / "assets").glob("*.css"):
        source = path.read_text(encoding="utf-8")
        assert tab.evaluate(selectors, packed(path.name, source)) == tab.evaluate(selectors, source)
