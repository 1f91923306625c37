"""An auction for a board that has only a contract, since most viewers find the declarer in the calls."""

from dataclasses import replace

from handrec.formats.chunks import Losses
from handrec.model.contracts import (
    BIDS,
    DOUBLE,
    HEIGHT,
    PASS,
    REDOUBLE,
    Contract,
    auction_is_over,
    declarer_of,
)
from handrec.model.record import Deal, Mark
from handrec.model.seating import Seat, steps_between
from handrec.model.words import Message


def with_auction(deal: Deal, losses: Losses) -> Deal:
    """A board of results alone needs none, nor does one that stops in the middle of its auction."""
    contract, declarer, dealer = deal.contract, deal.declarer, deal.dealer
    wanted = deal.play or (any(deal.hands) and not deal.auction)
    if not wanted or deal.ending or auction_is_over(deal.auction) or not contract or declarer is None:
        return deal
    if dealer is None or contract._replace(doubled=0).code not in BIDS:
        return deal
    auction = _completed(deal.auction, dealer, contract, declarer)
    if auction is None:
        return deal
    losses.note(Message("errors/losses.no_auction"))
    note = str(Message("errors/losses.made_up", whole=not deal.auction))
    marks = (*deal.marks, Mark("note", ("auction", len(auction) - 1), note))
    return replace(deal, auction=auction, marks=marks)


def _completed(
    begun: tuple[str, ...], dealer: Seat, contract: Contract, declarer: Seat
) -> tuple[str, ...] | None:
    """None if the contract cannot be reached without making up another bid."""
    bid, calls = contract._replace(doubled=0).code, list(begun)
    if bid not in calls:
        if any(HEIGHT.get(call, -1) > HEIGHT[bid] for call in calls):
            return None
        while len(calls) % 2 != steps_between(dealer, declarer) % 2 or (
            declarer_of([*calls, bid], dealer) != declarer and len(calls) < len(begun) + 3
        ):
            calls.append(PASS)
        if auction_is_over(calls):
            return None
        calls.append(bid)
    at = calls.index(bid)
    for odd, double in ((1, DOUBLE), (0, REDOUBLE))[: contract.doubled]:
        if double not in calls[at:]:
            calls += [PASS] * ((len(calls) - at) % 2 != odd)
            if auction_is_over(calls):
                return None
            calls.append(double)
    while not auction_is_over(calls):
        calls.append(PASS)
    reached = BIDS.keys().isdisjoint(calls[at + 1 :]) and declarer_of(calls, dealer) == declarer
    return tuple(calls) if reached else None
