"""Each player's bids against tricks over all the deals, in a game that keeps them."""

from dataclasses import dataclass

from handrec.engine.outcome import Outcome
from handrec.engine.results import BidAndTricks
from handrec.model.seating import SEATS


@dataclass
class PlayerTotals:
    name: str | None
    seats: str  # `N` or `NS`, where the player first sat
    deals: int = 0
    bid: int = 0
    tricks: int = 0
    nils: int = 0
    nils_made: int = 0
    bags: int = 0

    def add(self, showing: BidAndTricks) -> None:
        self.deals += 1
        self.bid += showing.bid
        self.tricks += showing.tricks
        self.nils += showing.nils
        self.nils_made += showing.nils_made
        self.bags += showing.bags


class Players:
    """A named player is followed from seat to seat. Two at one table who share a name are kept apart."""

    def __init__(self) -> None:
        self._totals: dict[tuple[str | None, str | None], PlayerTotals] = {}

    def add(self, outcome: Outcome) -> None:
        own = outcome.rules.game.parts.players()
        showings = list(own(outcome)) if own else []
        names = [_name(outcome, showing) for showing in showings]
        for showing, name in sorted(zip(showings, names, strict=True), key=lambda each: each[0].seats):
            seats = "".join(SEATS[seat] for seat in showing.seats)
            key = name, None if name and names.count(name) == 1 else seats
            self._totals.setdefault(key, PlayerTotals(name, seats)).add(showing)

    @property
    def totals(self) -> list[PlayerTotals]:
        return list(self._totals.values())


def _name(outcome: Outcome, showing: BidAndTricks) -> str | None:
    details = outcome.deal.details()
    team = details.teams[outcome.seating.side_of(showing.seats[0])] if len(showing.seats) > 1 else None
    return team or " & ".join(filter(None, (details.players[seat] for seat in showing.seats))) or None
