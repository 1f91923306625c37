"""What a card's features come to. `benchmarks/tune.py` fits the weights.

Each feature has a weight of its own, and one in each of a few patterns. A pattern counts only while its sum
is positive, which lets features depend on each other: to draw trumps is good, unless a ruff is still needed.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from operator import mul
from pathlib import Path

from handrec.robots.cardplay.features import Features

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
PATTERNS = 8  # for a card, and as many against it

Weights = Mapping[str, Sequence[float]]  # by feature: its own, in the patterns for, and in those against


@cache
def weights_by_situation() -> dict[str, Weights]:
    found: dict[str, Weights] = json.loads(WEIGHTS_FILE.read_bytes())
    return found


def merit(features: Features, weights: Weights) -> float:
    held = [name for name, amount in features.items() if amount and name in weights]
    amounts, rows = [features[name] for name in held], [weights[name] for name in held]
    own, *patterns = [sum(map(mul, amounts, column)) for column in zip(*rows, strict=True)]
    in_favour, against = patterns[:PATTERNS], patterns[PATTERNS:]
    return float(
        own + sum([each for each in in_favour if each > 0]) - sum([each for each in against if each > 0])
    )
