"""Problems, the places that they point to, and the ids of the rules."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from handrec.model.words import Message

Severity = Literal["error", "warning"]

ERROR_IDS = (
    *("syntax", "limit", "unsupported", "hand-size", "duplicate-card", "dealer-rotation", "turn", "bid"),
    *("points", "redeal", "declarer", "contract", "insufficient-bid", "double", "auction-over"),
    *("card-not-held", "follow-suit", "spades-not-broken", "revoke", "claim", "result", "score"),
    *("match-over", "incomplete", "expect", "internal", "pass", "winner"),
)
WARNING_IDS = ("unchecked", "unfinished", "listed", "quirk", "note-card", "figure", "answer", "fouled-board")


class Span(NamedTuple):
    """A place in the input. Lines and columns count characters from 1."""

    line: int | None = None
    column: int | None = None
    length: int = 1
    text: str = ""  # the line, or the part of a long one that begins at column `shown_from`
    path: str | None = None
    shown_from: int = 1
    file: str | None = None  # only if it is not the input itself, but one that a page's block names


NOWHERE = Span()


def span_in(text: str, first_line: int, offset: int, length: int = 1, first_column: int = 1) -> Span:
    """The span at an offset into a piece of input that begins at `first_line` and `first_column`."""
    start = text.rfind("\n", 0, offset) + 1
    end = text.find("\n", offset)
    end = len(text) if end < 0 else end
    column = offset - start + (1 if start else first_column)
    if end - start > 120:
        start, end = max(start, offset - 50), min(end, offset + 60)
    line = first_line + text.count("\n", 0, offset)
    length = max(1, min(length, end - offset))
    return Span(line, column, length, text[start:end], None, column - (offset - start))


@dataclass(frozen=True)
class Problem:
    """One error or warning. `expected` and `actual` are plain data, or None where they do not apply."""

    rule: str
    said: Message
    span: Span = field(default=NOWHERE, repr=False)
    severity: Severity = "error"
    expected: Any = None
    actual: Any = None
    advice: Message | None = None
    topic: str | None = field(default=None, repr=False)  # the rule that explains it, if that is not `rule`

    @property
    def message(self) -> str:
        return str(self.said)

    @property
    def hint(self) -> str | None:
        return None if self.advice is None else str(self.advice)

    @property
    def line(self) -> int | None:
        return self.span.line

    @property
    def column(self) -> int | None:
        return self.span.column

    @property
    def path(self) -> str | None:
        return self.span.path

    def to_dict(self) -> dict[str, Any]:
        """The problem as `validate --json` prints it."""
        names = ("rule", "severity", "message", "line", "column", "path", "expected", "actual", "hint")
        elsewhere = {"file": self.span.file} if self.span.file else {}
        return {name: getattr(self, name) for name in names} | elsewhere

    def place(self, file: str = "") -> str:
        parts = (self.span.file or file, self.line, self.column, self.path)
        return ":".join(str(part) for part in parts if part)

    def __str__(self) -> str:
        return f"{self.place()}: {self.severity}[{self.rule}]: {self.message}".removeprefix(": ")


def errors_in(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


class HandrecError(Exception):
    """Input that cannot be read, a move that is not legal, or a request that cannot be met."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    @property
    def rule(self) -> str:
        """The rule id of the first problem."""
        return self.problems[0].rule

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class RequestError(HandrecError):
    """The call is at fault, and not a record."""

    def __init__(self, message: Message, rule: str = "syntax") -> None:
        super().__init__(Problem(rule, message))
        self.args = (message, rule)


class Unreadable(Exception):
    """A value that cannot be read. Whoever catches it knows where the value stood."""

    def __init__(self, message: Message, offset: int = 0, length: int = 0, rule: str = "syntax") -> None:
        super().__init__(message)
        self.message, self.offset, self.length, self.rule = message, offset, length, rule


def internal_error(fault: Exception, what: Message | None = None) -> Problem:
    """The problem to report in place of a verdict. With HANDREC_DEBUG set, the fault is raised again."""
    if os.environ.get("HANDREC_DEBUG") or isinstance(fault, MemoryError):
        raise fault
    what = what or Message("errors/internal.this_deal")
    message = Message("errors/internal.kept_from", what=what, fault=f"{fault!r:.200}")
    return Problem("internal", message, advice=Message("errors/internal.please_report"))
