"""What shared code may ask of a game's bidding systems."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Protocol

from handrec.engine.seat_view import SeatView
from handrec.model.record import StatedSystems
from handrec.model.seating import Seat
from handrec.model.words import Message


class ShownHand(Protocol):
    """What a player's calls say of the hand as it was dealt."""

    def fits(self, hand: int) -> bool: ...

    def distance(self, hand: int) -> int:
        """Nothing for a hand that fits, and more the further it is from one."""


class BiddingSystems(ABC):
    default: ClassVar[str]  # what the robots bid where no system is stated

    @abstractmethod
    def fault(self, name: str, stated: StatedSystems) -> Message | None:
        """Why this system cannot be used."""

    @abstractmethod
    def shown(self, view: SeatView) -> Mapping[Seat, ShownHand]:
        """For each seat with a system, what its calls have shown."""

    @abstractmethod
    def page(self, name: str, stated: StatedSystems) -> object:
        """What the `system` templates show."""
