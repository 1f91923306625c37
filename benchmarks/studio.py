"""How long the studio takes to start and to answer: `python -m benchmarks.studio [--runtime DIR]`.

Times two visits in Chromium, with the browser closed between them. On the first, after a pause such as a
reader makes, it times each request from the page to its reply, first uses included. With `--runtime`, the
folder of the `pyodide` npm package, it times the export instead of the server. Exits with 1 if a 95th
percentile or the second visit is over its aim.
"""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from handrec import resources
from handrec.model.cards import CODES
from handrec.studio.export import export
from tests.player.conftest import OFFLINE
from tests.studio.support import compiled_code_is_kept, hosted, running

SERVER_AIM, EXPORT_AIM = 100, 300  # ms
SECOND_VISIT_AIM, PAUSE = 4, 5  # seconds
KEYSTROKES, SEEDS, PAD_ROWS = 20, (1, 2, 3), 8
GAMES = ("spades", "minibridge", "bridge")
SAMPLE = (resources.folder("samples") / "game-in-spades.hand").read_text(encoding="utf-8")
TIMED = """async ([op, fields]) => {
  const start = performance.now();
  const reply = await Studio.ask(op, fields);
  return [performance.now() - start, JSON.stringify(reply)];
}"""
ANSWERED = "Studio.ask('record-setup').then(() => performance.now() / 1000)"
SHOWN = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd / 1000"


class Stopwatch:
    def __init__(self, page: Page) -> None:
        self.page, self.times = page, defaultdict[str, list[float]](list)

    def ask(self, measure: str, op: str, **fields: object) -> dict:
        spent, reply = self.page.evaluate(TIMED, [op, fields])
        self.times[measure].append(spent)
        return json.loads(reply)


def type_a_record(watch: Stopwatch) -> None:
    for typed in range(len(SAMPLE) - KEYSTROKES, len(SAMPLE)):
        watch.ask("a keystroke, checked", "record-check", text=SAMPLE[:typed])
        watch.ask("a keystroke, written up", "record-write-up", text=SAMPLE[:typed], style="story")


def touch_a_record(watch: Stopwatch) -> None:
    touch, remark = "a touch under Record", "a note, question or variation"
    view = watch.ask(touch, "record-new", game="spades")
    for card in range(39):
        view = watch.ask(touch, "record-deal-card", text=view["text"], card=CODES[card], seat="NES"[card % 3])
    for _ in range(4):
        view = watch.ask(touch, "record-move", text=view["text"], move="3")
    watch.ask(touch, "record-take-back", text=view["text"])
    for kind in ("note", "question", "variation"):
        places = watch.ask(remark, "record-places", text=SAMPLE, kind=kind)["places"]
        for place in places[-12:-6]:
            moves = [move for move, _ in place["moves"]]
            fields = {"kind": kind, "at": place["at"], "words": "Why?", "moves": ",".join(moves[:1])}
            watch.ask(remark, "record-remark", text=SAMPLE, **fields)


def keep_score(watch: Stopwatch) -> None:
    def figures(*tricks: int) -> dict[str, str]:
        won = {f"tricks-{seat}": str(count) for seat, count in zip("NESW", tricks, strict=True)}
        return won | {f"bid-{seat}": "3" for seat in "NESW"}

    measure = "a row of the score pad"
    text = watch.ask(measure, "record-new", game="spades")["text"]
    for _ in range(PAD_ROWS):
        text = watch.ask(measure, "record-pad", text=text, **figures(4, 3, 3, 3))["text"]
    for row in range(PAD_ROWS):
        text = watch.ask(measure, "record-pad", text=text, row=row, **figures(3, 4, 3, 3))["text"]


def play(watch: Stopwatch, game: str) -> None:
    watch.ask("a page of rules", "play-rules", game=game)
    for seed in SEEDS:
        table = watch.ask("a fresh deal", "play-deal", game=game, seat=2, seed=seed)
        watch.ask("a page of rules", "play-rules", **table["state"])
        while not table["over"]:
            move = watch.ask("a hint", "play-hint", **table["state"])["move"]
            if "calls" in table["ask"]:
                watch.ask("a call's meaning", "play-meaning", **table["state"], move=move)
            measure = f"a move in {game}, with the robots' answers"
            table = watch.ask(measure, "play-move", **table["state"], move=move)


def timings(page: Page) -> dict[str, list[float]]:
    watch = Stopwatch(page)
    for work in (type_a_record, touch_a_record, keep_score):
        work(watch)
    for game in GAMES:
        play(watch, game)
    return watch.times


def visit(name: str, page: Page, address: str) -> float:
    """Gives the seconds to Python's first answer."""
    page.goto(address)
    answered, shown = page.evaluate(ANSWERED), page.evaluate(SHOWN)
    print(f"{name}: the page and any saved work in {shown:.1f} s, and the first answer in {answered:.1f} s")
    return answered


def main(runtime: Path | None, pause: float) -> int:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if runtime:
            export(folder / "studio", runtime)
        address = stack.enter_context(hosted(folder / "studio") if runtime else running())
        chromium = stack.enter_context(sync_playwright()).chromium
        launch = {"executable_path": shutil.which("chromium"), "args": OFFLINE}
        with chromium.launch_persistent_context(folder / "profile", **launch) as browser:
            page = browser.pages[0]
            visit("First visit", page, address)
            time.sleep(pause)
            times = timings(page)
            page.evaluate("text => Studio.setText(text)", SAMPLE)
            if runtime:
                compiled_code_is_kept(page)
        with chromium.launch_persistent_context(folder / "profile", **launch) as browser:
            second_visit = visit("Second visit", browser.pages[0], address)
    print("\n| measure | median | 95th percentile | slowest |\n| --- | --- | --- | --- |")
    highs = [statistics.quantiles(spent, n=20, method="inclusive")[-1] for spent in times.values()]
    for (measure, spent), high in zip(times.items(), highs, strict=True):
        print(f"| {measure} | {statistics.median(spent):.0f} ms | {high:.0f} ms | {max(spent):.0f} ms |")
    return int(max(highs) > (EXPORT_AIM if runtime else SERVER_AIM) or second_visit > SECOND_VISIT_AIM)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runtime", type=Path)
    parser.add_argument(
        "--pause", type=float, default=PAUSE, help="seconds before the first request is timed"
    )
    arguments = parser.parse_args()
    sys.exit(main(arguments.runtime, arguments.pause))
