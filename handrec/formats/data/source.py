"""Find a spot in a JSON or YAML document again."""

from typing import Any, NamedTuple

from handrec.formats.data import parts, values
from handrec.formats.data.encode import BY_SEAT, BY_SIDE, LISTS
from handrec.formats.data.values import (
    Path,
)
from handrec.formats.fields import FULL_TRICK
from handrec.model.problems import Problem, Span, Unreadable
from handrec.model.record import Spot
from handrec.model.seating import SEATS, SIDES


class ValueStarts(NamedTuple):
    """Where the outer values of a document begin: a line and a column, from 0."""

    lines: list[str]
    starts: dict[Path, tuple[int, int]]

    def span(self, line: int, column: int) -> Span:
        shown = self.lines[line] if line < len(self.lines) else ""
        return Span(line + 1, column + 1, 1, shown if len(shown) < 200 else "")

    def nearest(self, path: Path) -> Span:
        while path not in self.starts:
            path = path[:-1]
        return self.span(*self.starts[path])


class DataSource(NamedTuple):
    """Names a spot by its path, and by its line where that is known."""

    data: Any
    path: Path
    line: int | None
    places: ValueStarts | None = None
    format: str = "data"
    trick_size: int = FULL_TRICK

    def within(self, *steps: str | int) -> "DataSource":
        data = self.data
        for step in steps:
            data = data[step]
        return DataSource(data, (*self.path, *steps), self.line, self.places)

    def span(self, steps: Path = ()) -> Span:
        path = (*self.path, *steps)
        span = self.places.nearest(path) if self.places else Span(self.line)
        return span._replace(path=values.path_name(path) or None)

    def locate(self, spot: Spot) -> Span:
        part, index = spot
        if part in ("leaders", "winners"):
            part, index = "play", self.trick_size * index
        part = "contract" if part == "declarer" and part not in self.data else part
        value = self.data.get(part)
        if value is None:
            return self.span()
        if part == "play" and not parts.is_flat_play(value):
            index //= self.trick_size
        if part == "points":
            index -= sum(map(len, self.data.get("miscounts") or ()))
        if part in BY_SEAT:
            return self.span((part, SEATS[index]))
        if part in BY_SIDE:
            return self.span((part, SIDES[index]))
        if part == "options":
            return self.span((part, list(value)[index]))
        return self.span(
            (part, index) if part in LISTS and isinstance(value, list) and index >= 0 else (part,)
        )

    def problem(self, fault: Unreadable) -> Problem:
        span = self.span(getattr(fault, "path", ()))
        if fault.rule != "limit" and values.too_deep(self.data, values.MAX_DEPTH - len(self.path)):
            return Problem("limit", values.TOO_DEEP, span)
        return Problem(fault.rule, fault.message, span)
