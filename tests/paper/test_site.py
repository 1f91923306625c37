"""A site built with Material for MkDocs, and with the default theme, in Chromium."""

import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from threading import Thread

import pytest

from tests.support import SAMPLES, needs

CONFIG = """\
site_name: Lessons
site_url: {}
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette: {{scheme: slate}}
markdown_extensions: [handrec]
"""
PLAIN_CONFIG = """\
site_name: Lessons
site_dir: site/plain
theme: {name: mkdocs, highlightjs: false}
markdown_extensions: [handrec]
"""
RECORD = (SAMPLES / "bridge-finesse.hand").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    needs(find_spec("material"), "mkdocs-material")
    folder = tmp_path_factory.mktemp("site")
    handler = partial(SimpleHTTPRequestHandler, directory=folder / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        (folder / "mkdocs.yml").write_text(CONFIG.format(address))
        (folder / "docs").mkdir()
        for name, other in (("index", "next"), ("next", "index")):
            blocks = "".join(f"```handrec {look}\n{RECORD}```\n\n" for look in ("diagram", "player"))
            (folder / f"docs/{name}.md").write_text(f"# {name}\n\n[on]({other}.md)\n\n{blocks}", "utf-8")
        (folder / "plain.yml").write_text(PLAIN_CONFIG)
        for config in ("mkdocs.yml", "plain.yml"):
            build = [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", config]
            subprocess.run(build, cwd=folder, check=True)
        Thread(target=server.serve_forever, daemon=True).start()
        yield address
        server.shutdown()


@pytest.fixture
def page(browser, site):
    page = browser.new_page(viewport={"width": 360, "height": 640}, color_scheme="light")
    page.goto(site, wait_until="networkidle")
    yield page
    page.close()


def test_the_auction_keeps_its_four_columns(page):
    auction = page.locator(".hr-auction").first
    south, call = (auction.locator(f"{cell}:nth-child(4)").first.bounding_box() for cell in ("th", "td"))
    assert south["x"] == call["x"]
    assert south["x"] + south["width"] <= 360


def test_the_page_follows_the_sites_dark_mode_and_not_the_browsers(page):
    colours = page.eval_on_selector_all("body, .hr-hand", "all => all.map(it => getComputedStyle(it).color)")
    assert len(set(colours)) == 1
    ink = page.eval_on_selector(".hr-live", "it => getComputedStyle(it).color.match(/[\\d.]+/)[0]")
    assert float(ink) > 180


def test_instant_navigation_starts_the_next_player_with_no_error(page):
    faults = []
    page.on("pageerror", lambda fault: faults.append(fault))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.evaluate("window.stayed = true")
    for name in ("next", "index"):
        page.get_by_role("link", name="on", exact=True).click()
        page.wait_for_selector(f"h1#{name}")
        page.click("[data-act=forward]")
        assert page.input_value(".hr-scrub") == "1"
    assert (faults, page.evaluate("window.stayed")) == ([], True)


def test_search_has_the_story_and_no_code(page, site):
    text = " ".join(
        each["text"] for each in page.request.get(f"{site}search/search_index.json").json()["docs"]
    )
    assert "Lead toward honours" in text
    assert not {"{", "}"} & set(text)


@pytest.mark.parametrize("theme", ["", "plain/"], ids=["material", "default"])
def test_a_shared_link_brings_its_player_into_view(page, site, theme):
    prefix = page.get_attribute(".hr-player", "data-prefix")
    page.goto("about:blank")
    page.goto(f"{site}{theme}#{prefix}stop-20", wait_until="networkidle")
    menu, controls = (page.locator(part).bounding_box() for part in (".hr-view", ".hr-controls"))
    header = page.locator(".md-header, .navbar.fixed-top").bounding_box()
    assert header["height"] <= menu["y"] < controls["y"] <= 640 - controls["height"]
    assert menu["height"] >= 44
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_player_follows_the_default_themes_switch_and_not_the_browsers(page, site):
    page.goto(f"{site}plain/")
    for theme, system, surface in [("dark", "light", "34, 38, 36"), ("light", "dark", "255, 255, 255")]:
        page.emulate_media(color_scheme=system)
        page.evaluate("(theme) => document.documentElement.dataset.bsTheme = theme", theme)
        assert surface in page.eval_on_selector(".hr-stage", "it => getComputedStyle(it).backgroundColor")
