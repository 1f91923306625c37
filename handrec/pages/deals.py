"""The write-ups of a page, of which only a few are held at once."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache

from handrec.analysis.turning_points import Costs
from handrec.engine.outcome import Outcome
from handrec.formats.choices import Choices
from handrec.pages.showing import Presentation
from handrec.pages.writeup import Analyser, WriteUp

_HELD = 16


def _with_own_steps(outcome: Outcome) -> Outcome:
    """Steps keep all that is asked of them. Those of a copy go when its write-up does."""
    variations = tuple(map(_with_own_steps, outcome.variations))
    return replace(outcome, steps=copy(outcome.steps), variations=variations)


def _asked_once(analyser: Analyser) -> Analyser:
    """The solver is slow, and its answers are small."""
    costs: dict[int, Costs] = {}

    def remembered(outcome: Outcome) -> Costs:
        if id(outcome.deal) not in costs:
            costs[id(outcome.deal)] = analyser(outcome)
        return costs[id(outcome.deal)]

    return remembered


class WriteUps:
    """Like a list, but a write-up is made again whenever a template comes back to it."""

    def __init__(self, shown: Sequence[Presentation], analyser: Analyser | None, choices: Choices) -> None:
        self.shown, self.outcomes = shown, [each.outcome for each in shown]
        solver = _asked_once(analyser) if analyser else None

        def write_up(each: Presentation) -> WriteUp:
            return WriteUp(_with_own_steps(each.outcome), solver, None, each, choices)

        self._write_up = lru_cache(_HELD)(write_up)

    def __len__(self) -> int:
        return len(self.outcomes)

    def __getitem__(self, index: int) -> WriteUp:
        return self._write_up(self.shown[index])

    def __iter__(self) -> Iterator[WriteUp]:
        return map(self._write_up, self.shown)
