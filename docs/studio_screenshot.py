"""Make the README's picture of the studio: `python -m docs.studio_screenshot [OUTPUT]`.

Needs the `studio` extra, Playwright, and Chromium on PATH.
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from docs.screenshot import DOCS, OFFLINE, SAMPLE
from tests.studio.support import running, started

MOVES = 24  # declarer is to play, in the middle of a trick


def main(output: Path) -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        sys.exit("The screenshot needs chromium on PATH.")
    with running() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        page = browser.new_page(viewport={"width": 1000, "height": 640}, reduced_motion="reduce")
        page.goto(address)
        record = SAMPLE.read_text(encoding="utf-8")
        started(page).evaluate("([text, moves]) => Studio.playFrom(text, moves)", [record, MOVES])
        page.wait_for_selector(".pl-primer")
        while page.locator(".pl-primer").is_visible():
            page.get_by_role("button", name="Got it").click()
        page.get_by_role("button", name="Hint").click()
        page.wait_for_selector(".pl-hinted")
        page.screenshot(path=output, clip={"x": 0, "y": 0, "width": 1000, "height": 600})


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else DOCS / "studio.png")
