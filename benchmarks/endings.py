"""CPU time for the plain search to value every lead of a random ending: python benchmarks/endings.py"""

import random
import statistics
import time

from handrec.analysis.ending_search import EndingSolver
from handrec.analysis.open_table import OpenTable
from handrec.model.cards import mask_of
from handrec.model.pack import pack_for

ENDINGS = 60


def seconds(rng: random.Random, tricks: int) -> float:
    cards = rng.sample(range(52), 4 * tricks)
    table = OpenTable(tuple(mask_of(cards[seat::4]) for seat in range(4)), 0, (), pack_for(rng.randrange(5)))
    start = time.process_time()
    EndingSolver(tricks).values(table)
    return time.process_time() - start


if __name__ == "__main__":
    for tricks in (6, 7):
        rng = random.Random(tricks)
        times = [seconds(rng, tricks) for _ in range(ENDINGS)]
        print(f"{tricks} tricks: median {statistics.median(times):.3f} s, worst {max(times):.3f} s")
