"""Make the README's picture of the player: `python docs/screenshot.py [OUTPUT]`.

Needs Playwright, and Chromium on PATH.
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

import handrec

DOCS = Path(__file__).parent
SAMPLE = DOCS.parent / "samples" / "game-in-spades.hand"
STOP = 29  # in the middle of the fifth trick
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def main(output: Path) -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        sys.exit("The screenshot needs chromium on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        page = browser.new_page(viewport={"width": 1000, "height": 700}, reduced_motion="reduce")
        page.set_content(handrec.render(handrec.read(SAMPLE), to="html"))
        page.add_style_tag(content="html { background: none } .hr-stage { box-shadow: none !important }")
        page.locator(".hr-scrub").fill(str(STOP))
        page.locator(".hr-scrub").blur()
        page.locator(".hr-stage").screenshot(path=output, omit_background=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DOCS / "player.png")
