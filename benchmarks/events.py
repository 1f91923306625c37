"""Time `handrec score` on an evening of 27 boards, at 100 tables and at ten times as many."""

import random
import sys
import tempfile
from pathlib import Path

from speed import run

BOARDS, TABLES = 27, 100
MOST_SECONDS, MOST_GROWTH = 3, 12
PLAYED = ("CONTRACT", "PLAYED_BY", "TRICKS", "LEAD")


def lines(board, tables):
    chance = random.Random(board)
    for table in range(tables):
        contract = f"{chance.randint(1, 5)}{chance.choice(['S', 'H', 'D', 'C', 'NT'])}"
        pairs = table + 1, tables + 1 + (table + board // 3) % tables
        yield *pairs, contract, chance.choice("NESW"), chance.randint(6, 12), chance.choice(["SA", "H5"])


def pbn(tables):
    for board in range(1, BOARDS + 1):
        yield f'\n[Board "{board}"]\n[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result;Lead"]\n'
        yield from (" ".join(map(str, line)) + "\n" for line in lines(board, tables))


def usebio(tables):
    yield '<USEBIO><EVENT EVENT_TYPE="MP_PAIRS">\n'
    for board in range(1, BOARDS + 1):
        yield f"<BOARD><BOARD_NUMBER>{board}</BOARD_NUMBER>\n"
        for line in lines(board, tables):
            cells = zip(("NS_PAIR_NUMBER", "EW_PAIR_NUMBER", *PLAYED), line, strict=True)
            inside = "".join(f"<{tag}>{text}</{tag}>" for tag, text in cells)
            yield f"<TRAVELLER_LINE>{inside}</TRAVELLER_LINE>\n"
        yield "</BOARD>\n"
    yield "</EVENT></USEBIO>\n"


def sheet(tables):
    yield "board,NS,EW,contract,declarer,tricks,lead\n"
    for board in range(1, BOARDS + 1):
        yield from (",".join(map(str, (board, *line))) + "\n" for line in lines(board, tables))


def main():
    missed = False
    print(f"| input | method | {TABLES} tables | ten times as many |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        for name, write, method in (
            ("a.pbn", pbn, "matchpoints"),
            ("a.pbn", pbn, "cross-imps"),
            ("a.xml", usebio, "butler"),
            ("a.csv", sheet, "matchpoints"),
        ):
            path, seconds = Path(scratch, name), []
            for tables in (TABLES, 10 * TABLES):
                path.write_text("".join(write(tables)))
                seconds.append(run("-m", "handrec", "score", path, "--method", method)[0])
            growth = seconds[1] / seconds[0]
            missed |= seconds[0] > MOST_SECONDS or growth > MOST_GROWTH
            print(f"| {name} | {method} | {seconds[0]:.2f} s | {growth:.1f} times as long |", flush=True)
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
