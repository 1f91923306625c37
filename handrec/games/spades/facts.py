"""The bids, as a snapshot stores them. No line of this may change."""

from collections.abc import Iterator

from handrec.engine.outcome import Outcome
from handrec.games.spades.opening import SpadesOpening
from handrec.model.seating import SEATS
from handrec.model.spelling.figures import bid_words


def opening_facts(outcome: Outcome) -> Iterator[tuple[str, str]]:
    opening = outcome.opening
    assert isinstance(opening, SpadesOpening)
    yield "bids", ", ".join(f"{SEATS[seat]} {bid_words(bid)}" for seat, bid in enumerate(opening.bids) if bid)
    contracts = outcome.seating.keyed_by_side(opening.contracts) or {}
    yield "contract", ", ".join(f"{side} {tricks}" for side, tricks in contracts.items())
