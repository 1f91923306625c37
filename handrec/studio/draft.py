"""A record as it is being written: its text, what the replay makes of it, and the deal in hand."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import Any

from handrec.batch.judging import judge, outcomes_in
from handrec.engine.outcome import Outcome
from handrec.files.defaults import Defaults
from handrec.files.inputs import from_text
from handrec.formats.text.source import TextSource
from handrec.model.problems import Problem, RequestError, errors_in
from handrec.model.record import TOP, Deal
from handrec.model.words import Message

PROBLEMS_LISTED = 100
_UNREAD = ("syntax", "limit", "unsupported", "internal")


@dataclass(frozen=True)
class Draft:
    text: str
    outcomes: list[Outcome]
    file_problems: list[Problem]
    place: int  # of the deal in hand, from 0
    way: int = 0  # the variation in hand, from 1

    @property
    def outcome(self) -> Outcome:
        if not self.outcomes:
            raise RequestError(Message("studio/record.no_deal"))
        return self.outcomes[self.place]

    @property
    def line(self) -> Outcome:
        """The line of play in hand: the deal, or one of its variations."""
        return (self.outcome, *self.outcome.variations)[self.way]

    @property
    def written(self) -> Deal:
        """What that line's own text says."""
        return (self.outcome.deal, *self.outcome.deal.variations)[self.way]

    def in_way(self, way: int) -> "Draft":
        """With that variation in hand, if there is one."""
        return replace(self, way=way if self.outcomes and way <= len(self.outcome.variations) else 0)

    @property
    def is_text(self) -> bool:
        """Whether it is in the text format, which alone can be edited in place."""
        return isinstance(self.outcome.deal.source, TextSource)

    @property
    def is_readable(self) -> bool:
        """Whether every line of the deal in hand was understood."""
        return not any(problem.rule in _UNREAD for problem in errors_in(self.outcome.own_problems))

    @property
    def is_being_dealt(self) -> bool:
        """Whether all that is wrong with the deal in hand is that some hands are still short."""
        deal, size = self.outcome.deal, self.outcome.rules.setup.hand_size
        has_moves = deal.bids or deal.points or deal.auction or deal.contract or deal.play
        short = all(hand.size <= size for hand in deal.hands if hand)
        return short and not has_moves and [each.rule for each in self.outcome.faults] == ["hand-size"]

    def problems(self) -> list[Problem]:
        found = self.file_problems + [problem for each in self.outcomes for problem in each.problems]
        return sorted(found, key=lambda problem: (problem.line or 0, problem.column or 0))

    def edited(self, text: str) -> "Draft":
        return read_draft(text, self.place).in_way(self.way)


def read_draft(text: str, place: int | None = None, line: int | None = None) -> Draft:
    """The deal in hand is the one at `line`, or else at `place`, or else the last."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    judged = list(judge(from_text(text).chunks(), Defaults())) if text.strip() else []
    outcomes = outcomes_in(judged)
    if line is not None:
        place = bisect_right(outcomes, line, key=first_line) - 1
    last = len(outcomes) - 1
    problems = [each for each in judged if isinstance(each, Problem)]
    draft = Draft(text, outcomes, problems, max(0, last if place is None else min(place, last)))
    if line is not None and outcomes:
        return draft.in_way(bisect_right(draft.outcome.variations, line, key=first_line))
    return draft


def first_line(outcome: Outcome) -> int:
    return outcome.deal.source.locate(TOP).line or 0


def problem_rows(draft: Draft) -> dict[str, Any]:
    """The first problems, each with its place, and a line that counts them all."""
    problems = draft.problems()
    waiting = draft.outcome.faults if draft.outcomes and draft.is_being_dealt else []
    rows = [
        problem.to_dict() | {"length": problem.span.length, "waiting": problem in waiting}
        for problem in problems[:PROBLEMS_LISTED]
    ]
    errors = len(errors_in(problems))
    summary = Message(
        "studio/record.summary",
        deals=len(draft.outcomes),
        errors=errors - len(waiting),
        warnings=len(problems) - errors,
        dealing=bool(waiting),
        unlisted=len(problems) - len(rows),
    )
    return {"problems": rows, "summary": str(summary)}
