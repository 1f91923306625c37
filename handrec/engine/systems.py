"""What shared code may ask of a game's bidding systems."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar

from handrec.engine.seat_view import SeatView
from handrec.model.record import StatedSystems
from handrec.model.seating import Seat
from handrec.model.words import Message

# How far a hand, as it was dealt, is from what its player's calls have shown. Nothing, if it fits.
Distance = Callable[[int], int]


class BiddingSystems(ABC):
    default: ClassVar[str]  # what the robots bid where no system is stated

    @abstractmethod
    def built_in(self) -> Mapping[str, str]:
        """The title of each system that needs no file, by its name."""

    @abstractmethod
    def meaning(self, view: SeatView, call: str) -> Message:
        """What a legal call would say, from the seat whose turn it is. The hand plays no part in it."""

    @abstractmethod
    def fault(self, name: str, stated: StatedSystems) -> Message | None:
        """Why this system cannot be used."""

    @abstractmethod
    def shown(self, view: SeatView) -> Mapping[Seat, Distance]:
        """For each seat with a system, what its calls have shown."""

    @abstractmethod
    def page(self, name: str, stated: StatedSystems) -> object:
        """What the `system` templates show."""
