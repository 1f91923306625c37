"""A run of deals on themes."""

from abc import ABC, abstractmethod
from dataclasses import replace
from random import Random
from typing import ClassVar, NamedTuple

from handrec.engine.game import AnyGame
from handrec.model.record import Deal
from handrec.robots.host import Host


class Lesson(NamedTuple):
    dealt: Deal
    played: Deal  # with a question at the key card
    mistake: Deal  # a variation of it

    def record(self, *, play: bool, both_ways: bool) -> Deal:
        if both_ways:
            return replace(self.played, variations=(self.mistake,))
        return self.played if play else self.dealt


class Teacher(ABC):
    """A game with themes has a subclass of this among its parts."""

    themes: ClassVar[tuple[str, ...]]

    def __init__(self, host: Host) -> None:
        self.host = host

    @abstractmethod
    def check(self, theme: str) -> None:
        """Raises RequestError if the robot's orders rule the theme out."""

    @abstractmethod
    def lesson(self, theme: str, board: Deal, random: Random) -> Lesson:
        """Cards for a board that has none. Raises RequestError if none are found."""


def teacher_type(game: AnyGame) -> type[Teacher] | None:
    return game.parts.teacher()
