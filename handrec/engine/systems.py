"""What shared code may ask of a game's bidding systems."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar

from handrec.engine.seat_view import SeatView
from handrec.model.record import StatedSystems
from handrec.model.seating import Seat
from handrec.model.words import Message


class BiddingSystems(ABC):
    default: ClassVar[str]  # what the robots bid where no system is stated

    @abstractmethod
    def fault(self, name: str, stated: StatedSystems) -> Message | None:
        """Why this system cannot be used."""

    @abstractmethod
    def shown(self, view: SeatView) -> Mapping[Seat, Callable[[int], bool]]:
        """For each seat with a system, whether a hand as dealt fits its calls."""
