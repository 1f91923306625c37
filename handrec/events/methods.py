"""The methods by which pairs are compared: what a result earns, and what a pair's results add up to."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import floor
from typing import ClassVar, Literal, NamedTuple

from handrec.events.imps import STEPS, imps
from handrec.events.matchpoints import matchpoint
from handrec.events.table_results import EAST_WEST, NORTH_SOUTH
from handrec.events.travellers import Traveller
from handrec.model.seating import Side

_IMPS_FOR_A_TOP = 30  # so that 60% earns 3 IMPs, and 40% loses 3 (Law 12C2b)


class Total(NamedTuple):
    """What a pair or a team has earned. Each method fills in its own figures."""

    percent: Fraction | None = None
    vps: Fraction | None = None
    boards_won: Fraction | None = None
    imps: Fraction | None = None
    matchpoints: Fraction | None = None
    top: int | None = None

    @property
    def figure(self) -> Fraction | None:
        """The one that decides the place."""
        figures = self.percent, self.vps, self.boards_won, self.imps
        return next((each for each in figures if each is not None), None)


class Method(ABC):
    name: ClassVar[str]
    unit: ClassVar[str]  # the field of `Total` by which it ranks

    @abstractmethod
    def score(self, board: Traveller, tables: int) -> None:
        """Give each result its points. `tables` is the most that played any board."""

    @abstractmethod
    def total(self, points: Sequence[Fraction], tables: int, most_boards: int) -> Total:
        """From a pair's points on each board that it played."""


@dataclass(frozen=True)
class Matchpoints(Method):
    name = "matchpoints"
    unit = "percent"

    def score(self, board: Traveller, tables: int) -> None:
        matchpoint(board, tables)

    def total(self, points: Sequence[Fraction], tables: int, most_boards: int) -> Total:
        earned, top = sum(points, Fraction(0)), 2 * (tables - 1) * len(points)
        return Total(percent=100 * earned / top, matchpoints=earned, top=top)


class _ByImps(Method):
    unit = "imps"

    @abstractmethod
    def _scale(self, board: Traveller, side: Side) -> Callable[[int], Fraction]:
        """What a score of this side earns."""

    def score(self, board: Traveller, tables: int) -> None:
        if any(each.award.scores for each in board.results):
            ours, theirs = (cache(self._scale(board, side)) for side in (NORTH_SOUTH, EAST_WEST))
        for result in board.results:
            if scores := result.award.scores:
                result.imps = ours(scores[0]), theirs(scores[1])
            elif shares := result.award.shares:
                north_south, east_west = (_IMPS_FOR_A_TOP * (each - Fraction(1, 2)) for each in shares)
                result.imps = north_south, east_west

    def total(self, points: Sequence[Fraction], tables: int, most_boards: int) -> Total:
        return Total(imps=sum(points, Fraction(0)) * most_boards / len(points))


class _Scores:
    """One side's scores on a board, lowest first. A line may stand for any number of tables."""

    def __init__(self, counts: Counter[int]) -> None:
        self.values, self.count = sorted(counts), counts.total()
        self.sum = sum(score * count for score, count in counts.items())
        self._before = [0, *accumulate(counts[score] for score in self.values)]

    def at(self, position: int) -> int:
        return self.values[bisect_right(self._before, position) - 1]

    def at_most(self, score: int) -> int:
        return self._before[bisect_right(self.values, score)]

    def at_least(self, score: int) -> int:
        return self.count - self._before[bisect_left(self.values, score)]


@dataclass(frozen=True)
class Butler(_ByImps):
    """IMPs against a datum."""

    name = "butler"
    drops_extremes: bool = True
    median: bool = False

    def _scale(self, board: Traveller, side: Side) -> Callable[[int], Fraction]:
        datum = self._datum(_Scores(board.scores(side)))
        if side == NORTH_SOUTH:
            board.datum = datum
        return lambda score: Fraction(imps(score - datum))

    def _datum(self, scores: _Scores) -> int:
        if self.median:
            middle = Fraction(scores.at((scores.count - 1) // 2) + scores.at(scores.count // 2), 2)
        elif self.drops_extremes and scores.count > 2:
            middle = Fraction(scores.sum - scores.values[0] - scores.values[-1], scores.count - 2)
        else:
            middle = Fraction(scores.sum, scores.count)
        tens = floor(abs(middle) / 10 + Fraction(1, 2))
        return 10 * tens if middle > 0 else -10 * tens


@dataclass(frozen=True)
class CrossImps(_ByImps):
    """IMPs against every other score."""

    name = "cross-imps"
    divided_by: Literal["comparisons", "scores"] | None = "comparisons"

    def _scale(self, board: Traveller, side: Side) -> Callable[[int], Fraction]:
        scores = _Scores(board.scores(side))
        divisor = {"comparisons": scores.count - 1, "scores": scores.count, None: 1}[self.divided_by] or 1
        # Each step of the scale is one IMP against every score that far away, which keeps the time linear.
        return lambda score: Fraction(
            sum(scores.at_most(score - step) - scores.at_least(score + step) for step in STEPS), divisor
        )


METHODS: dict[str, Method] = {each.name: each for each in (Matchpoints(), Butler(), CrossImps())}

_NAMED: dict[str, Method] = {
    r"butler ?-? ?2": Butler(),
    r"butler(?! ?-? ?\d)": Butler(drops_extremes=False),
    r"\bcross ?1": CrossImps("scores"),
    r"\bcross ?2|\b(?:cross|x)[-_ ]?imp": CrossImps(),
    r"\bcross\b": CrossImps(None),
    r"\b(?:old)?mp|match[-_ ]?point": Matchpoints(),
}
_NO_METHOD = r"\b(?:pairs?|teams?|individuals?|duplicate|mitchell\d?|howell|(?:mini)?bridge|none)\b"


class Lacking(Exception):
    """The records name a method that is not among these, or several methods."""

    def __init__(self, scorings: Iterable[str]) -> None:
        self.named = ", ".join(sorted(scorings))


def stated_method(scorings: Iterable[str]) -> Method:
    """The method that some `Scoring` tags name, or matchpoints if they name none. Raises `Lacking`."""
    named = {each: _method(each) for each in scorings if re.search("[a-z]", _without_movement(each))}
    methods = set(named.values()) - {None}
    if len(methods) > 1 or (named and not methods):
        raise Lacking(named)
    return next(filter(None, methods), Matchpoints())


def _without_movement(scoring: str) -> str:
    return re.sub(_NO_METHOD, "", scoring.lower())


def _method(scoring: str) -> Method | None:
    words = scoring.lower()
    if re.search(r"imp_19|instant", words):  # other scales
        return None
    if "median" in words and "experts" not in words:
        return Butler(median=True)
    return next((method for sign, method in _NAMED.items() if re.search(sign, words)), None)
