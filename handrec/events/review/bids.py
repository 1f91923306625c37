"""One player's bids, nils, sets and bags, in a game that keeps them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.engine.results import BidAndTricks
from handrec.events.review.subjects import is_among, one_name, seat_or_name
from handrec.model.seating import SEAT_NAMES, Seat


class BidDeal(NamedTuple):
    outcome: Outcome
    seats: tuple[Seat, ...]  # the player's own, or a team's
    showing: BidAndTricks  # the whole side's, where a pad gives no more

    @property
    def score(self) -> int | None:
        """The side's."""
        score = self.outcome.score
        return score[self.outcome.seating.side_of(self.seats[0])] if score else None

    @property
    def went_wrong(self) -> bool:
        return self.showing.is_set or self.showing.nils > self.showing.nils_made or (self.score or 0) < 0


def showings_in(outcome: Outcome) -> list[BidAndTricks]:
    own = outcome.rules.game.parts.players()
    return list(own(outcome)) if own else []


def names_at(outcome: Outcome) -> dict[tuple[Seat, ...], str]:
    """Each player, or the seat of one who has no name, and each team that has one."""
    details, seating = outcome.deal.details(), outcome.seating
    names: dict[tuple[Seat, ...], str] = {
        (seat,): details.players[seat] or SEAT_NAMES[seat] for seat in seating.seats
    }
    teams = zip(seating.sides, details.teams, strict=True) if seating.partners else ()
    return names | {seats: team for seats, team in teams if team}


def deals_of(name: str, outcomes: Sequence[Outcome]) -> tuple[str, list[BidDeal]]:
    """The player's name as the records spell it, and the deals that have a result. Raises `RequestError`."""
    known = [each for outcome in outcomes for each in names_at(outcome).values()]
    person = one_name(seat_or_name(name) if seat_or_name(name) in known else name, known)
    return person, [deal for outcome in outcomes for deal in _deal_of(person, outcome)]


def _deal_of(person: str, outcome: Outcome) -> Iterator[BidDeal]:
    seats = next((seats for seats, name in names_at(outcome).items() if is_among(person, [name])), ())
    own = [each for each in showings_in(outcome) if set(each.seats) & set(seats)]
    if own:
        together = tuple(seat for each in own for seat in each.seats)
        bid, tricks, nils, made, bags = (sum(each) for each in zip(*(each[1:6] for each in own), strict=True))
        yield BidDeal(outcome, seats, BidAndTricks(together, bid, tricks, nils, made, bags, own[0].is_set))
