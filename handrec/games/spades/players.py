"""How each player did on a deal, for the end of a score sheet."""

from collections.abc import Iterator, Sequence

from handrec.engine.outcome import Outcome
from handrec.engine.results import BidAndTricks
from handrec.games.spades.opening import SpadesOpening
from handrec.model.seating import Seat


def showings(outcome: Outcome) -> Iterator[BidAndTricks]:
    """Where a pad gives only a side's bid or tricks, the side stands as one."""
    opening, settlement = outcome.opening, outcome.settlement
    assert isinstance(opening, SpadesOpening)
    if not (opening.contracts and settlement.tricks and settlement.bags):
        return
    for side, seats in enumerate(outcome.seating.sides):
        won, bags = settlement.tricks_by_seat, settlement.bags[side]
        if won and all(opening.bids[seat] for seat in seats):
            yield from _by_player(outcome, opening, seats, won, bags)
            continue
        nils = [
            item.reason for item in settlement.working or () if item.side == side and item.seat is not None
        ]
        made = sum(reason.endswith("made") for reason in nils)
        bid, tricks = opening.contracts[side], settlement.tricks[side]
        yield BidAndTricks(seats, bid, tricks, len(nils), made, bags, _is_set(outcome, seats))


def _by_player(
    outcome: Outcome, opening: SpadesOpening, seats: Sequence[Seat], won: Sequence[int], bags: int
) -> Iterator[BidAndTricks]:
    """A side's bags go to whoever took more than they bid, a nil bidder first if those tricks count."""
    shares = {}
    for seat in sorted(seats, key=opening.is_nil, reverse=outcome.rules.options.nil_tricks != "ignored"):
        bid = opening.bids[seat]
        assert bid
        shares[seat] = bid.value, min(bags, max(0, won[seat] - bid.value))
        bags -= shares[seat][1]
    for seat in seats:
        bid_value, own_bags = shares[seat]
        nil = opening.is_nil(seat)
        made = int(nil and not won[seat])
        yield BidAndTricks((seat,), bid_value, won[seat], int(nil), made, own_bags, _is_set(outcome, seats))


def _is_set(outcome: Outcome, seats: Sequence[Seat]) -> bool:
    side = outcome.seating.side_of(seats[0])
    return any(item.side == side and "set" in item.reason.split("-") for item in outcome.working or ())
