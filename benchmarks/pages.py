"""CPU time to build a page of blocks and their prose, from one file: python benchmarks/pages.py"""

import os
import tempfile
import time
from pathlib import Path

import markdown

from handrec import resources

RECORD = (resources.folder("samples") / "game-in-spades.hand").read_text("utf-8")
LOOKS = ("diagram", "trick=7", "player", "story")
PROSE = "West leads the ♥Q, and North wins trick 1. West's ♦A comes later. `Code` aside, it is [[score]].\n"


def seconds(blocks: int) -> float:
    head, board = RECORD.split("\n\n")
    boards = "".join(f"board {number + 1}\n{board}" for number in range(blocks))
    Path("deals.hand").write_text(f"{head}\n{boards}", "utf-8")
    page = "".join(
        f"```handrec {LOOKS[number % 4]} prose file=deals.hand deal={number + 1}\n```\n\n{PROSE * 5}\n"
        for number in range(blocks)
    )
    start = time.process_time()
    html = markdown.markdown(page, extensions=["handrec"])
    assert html.count("it is 420.") == 5 * blocks
    return time.process_time() - start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        seconds(4)  # it loads the templates
        for blocks in (25, 50, 100, 200):
            spent = seconds(blocks)
            print(f"{blocks} blocks: {spent:.2f} s, {1000 * spent / blocks:.1f} ms each")
