"""The counts of points, as a snapshot stores them. No line of this may change."""

from collections.abc import Iterator

from handrec.engine.outcome import Outcome
from handrec.games.minibridge.points import MinibridgeOpening
from handrec.model.seating import SEATS


def opening_facts(outcome: Outcome) -> Iterator[tuple[str, str]]:
    opening = outcome.opening
    assert isinstance(opening, MinibridgeOpening)
    counts = (f"{SEATS[seat]} {points}" for seat, points in enumerate(opening.points) if points is not None)
    yield "points", ", ".join(counts)
