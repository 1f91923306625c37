"""The auction, as a snapshot stores it. No line of this may change."""

from collections.abc import Iterator

from handrec.engine.outcome import Outcome
from handrec.games.bridge.opening import BridgeOpening


def opening_facts(outcome: Outcome) -> Iterator[tuple[str, str]]:
    opening = outcome.opening
    assert isinstance(opening, BridgeOpening)
    yield "auction", " ".join(outcome.deal.auction[: opening.calls])
