"""What every reader yields: chunks that can be parsed apart, on any process."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from handrec.model.problems import Problem
from handrec.model.record import Deal, Head
from handrec.model.words import Message

MAX_VARIATIONS = 1000
TOO_MANY_VARIATIONS = Message("errors/sizes.variations", most=MAX_VARIATIONS)
MAX_REVOKES = 52
TOO_MANY_REVOKES = Message("errors/sizes.revokes", most=MAX_REVOKES)


class Entry(NamedTuple):
    """A deal and what was wrong with its text. With no deal, the problems are those of the file."""

    deal: Deal | None
    problems: tuple[Problem, ...] = ()


# What a chunk does to the running score: nothing, start it afresh, or carry it on.
Role = Literal["alone", "opens", "follows"]


class Chunk(NamedTuple):
    parser: Callable[..., Sequence[Entry]]
    arguments: tuple[Any, ...]
    size: int = 0
    role: Role = "alone"

    @property
    def parsed(self) -> bool:
        """Such a chunk is not worth sending to another process."""
        return self.parser is _as_they_are

    def parse(self) -> Sequence[Entry]:
        return self.parser(*self.arguments)


def _as_they_are(*entries: Entry) -> Sequence[Entry]:
    return entries


def ready(entry: Entry, role: Role = "alone") -> Chunk:
    """A chunk that has been parsed already."""
    return Chunk(_as_they_are, (entry,), 0, role)


def file_error(problem: Problem) -> Chunk:
    """A problem with the file as a whole."""
    return ready(Entry(None, (problem,)))


@lru_cache(maxsize=8)
def bare_head(game: str | None) -> Head:
    """The head for a format that has none. Its boards are bridge unless another game was asked for."""
    return Head(game=game or "bridge")


class Losses(dict[Message, int]):
    """What a writer had to leave out, and on how many deals."""

    def __init__(self) -> None:
        self.changes: list[Message] = []  # what it had to alter, each a sentence

    def note(self, what: Message, present: object = True) -> None:
        if present:
            self[what] = self.get(what, 0) + 1
