"""The problems that one replay finds. It is a log: what the replay does next never depends on it."""

from typing import Any, NamedTuple

from handrec.model.cards import Suit
from handrec.model.problems import Problem, Severity, errors_in
from handrec.model.record import Mark, Source, Spot, SuitSource, note_span
from handrec.model.words import Message

MOST_WARNINGS = 50  # from checks that a long note or table could set off without end


class Fault(NamedTuple):
    """The error at which a replay stopped."""

    spot: Spot
    problem: Problem


class Findings:
    __slots__ = ("fault", "problems", "source")

    def __init__(self, source: Source) -> None:
        self.source = source
        self.problems: list[Problem] = []
        self.fault: Fault | None = None

    @property
    def full(self) -> bool:
        return len(self.problems) >= MOST_WARNINGS

    def error(
        self,
        rule: str,
        spot: Spot,
        message: Message,
        expected: Any = None,
        actual: Any = None,
        hint: Message | None = None,
        *,
        severity: Severity = "error",
        topic: str | None = None,
        suit: Suit | None = None,
    ) -> None:
        """`suit` is the one at fault, if the spot is a hand."""
        if suit is not None and isinstance(self.source, SuitSource):
            span = self.source.locate_suit(spot[1], suit)
        else:
            span = self.source.locate(spot)
        self.problems.append(Problem(rule, message, span, severity, expected, actual, hint, topic))

    def fatal(
        self,
        rule: str,
        spot: Spot,
        message: Message,
        expected: Any = None,
        actual: Any = None,
        hint: Message | None = None,
        *,
        suit: Suit | None = None,
    ) -> None:
        """An error that the replay cannot get past."""
        self.error(rule, spot, message, expected, actual, hint, suit=suit)
        self.fault = Fault(spot, self.problems[-1])

    def warn(self, rule: str, spot: Spot, message: Message, expected: Any = None, actual: Any = None) -> None:
        self.error(rule, spot, message, expected, actual, severity="warning")

    def warn_of_note(
        self, rule: str, mark: Mark, message: Message, expected: Any = None, actual: Any = None
    ) -> None:
        self.problems.append(
            Problem(rule, message, note_span(self.source, mark), "warning", expected, actual)
        )

    def unchecked(self, spot: Spot, message: Message) -> None:
        """Say that a line cannot be checked. After an error, that is no news."""
        if not errors_in(self.problems):
            self.warn("unchecked", spot, message)
