"""Judging a block that names a file, picks a deal or has prose. Many blocks share one replay of a file."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.engine.prose import check_prose
from handrec.files.defaults import Defaults
from handrec.formats.chunks import Chunk
from handrec.formats.views import BlockView, Records, in_file
from handrec.model.problems import Problem, Span
from handrec.model.record import Source, Spot
from handrec.model.words import Message

Judge = Callable[[Iterable[Chunk], Defaults], Iterable[Outcome | Problem]]


class _InFile(NamedTuple):
    """The source of a deal that a page took from another file."""

    source: Source
    file: str

    @property
    def format(self) -> str:
        return self.source.format

    def locate(self, spot: Spot) -> Span:
        return self.source.locate(spot)._replace(file=self.file)


class _Replayed(NamedTuple):
    outcomes: list[Outcome]
    by_label: dict[str, list[Outcome]]
    problems: list[Problem]  # of the file as a whole


def judge_view(view: BlockView, defaults: Defaults, judge: Judge) -> list[Outcome | Problem]:
    if not view.records:
        return [view.unread()]
    if view.file:
        defaults = defaults._replace(folder=view.folder, bounds=view.site)
    replay = _replayed_once if view.file else _replayed
    outcomes, by_label, problems = replay(view.records, view.file, view.game, defaults, judge)
    if view.label is not None and outcomes:
        if view.label not in by_label:
            return [*problems, view.no_such_deal(list(by_label), len(outcomes))]
        outcomes = by_label[view.label]
    if view.prose and len(outcomes) == 1:
        outcomes = [outcomes[0].with_problems(*check_prose(outcomes[0], view.prose))]
    elif view.prose and outcomes:
        said = Message("errors/prose.many_deals", count=len(outcomes))
        problems = [*problems, Problem("unchecked", said, view.fence, "warning")]
        problems += check_prose(None, view.prose)
    return [*outcomes, *problems]


def _replayed(
    records: Records, file: str | None, game: str | None, defaults: Defaults, judge: Judge
) -> _Replayed:
    """All of it, since a deal of a match needs the score so far."""
    found = _Replayed([], {}, [])
    for each in judge(records.chunks(game), defaults):
        if isinstance(each, Problem):
            found.problems.extend(in_file([each], file))
        else:
            outcome = _from_file(each, file) if file else each
            found.outcomes.append(outcome)
            found.by_label.setdefault(outcome.label, []).append(outcome)
    return found


_replayed_once = lru_cache(32)(_replayed)  # a file is known by its bytes, so a changed one is another


def _from_file(outcome: Outcome, file: str) -> Outcome:
    return replace(
        outcome.reworded(lambda problem: in_file([problem], file)[0]),
        deal=replace(outcome.deal, source=_InFile(outcome.deal.source, file)),
        expected=in_file(outcome.expected, file),
        variations=tuple(_from_file(each, file) for each in outcome.variations),
    )
