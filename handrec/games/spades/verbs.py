"""The verbs that only Spades has: breaking, nils and bags."""

from handrec.analysis import verbs
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.scoring import counts_for_contract
from handrec.model.cards import Card
from handrec.model.seating import Seat


def bidding_of(outcome: Outcome) -> SpadesOpening:
    assert isinstance(outcome.opening, SpadesOpening)
    return outcome.opening


def breaks_spades(played: Played) -> bool:
    return played.unbroken and verbs.is_trump(played)


def nil_is_live(outcome: Outcome, seat: Seat, tricks: int) -> bool:
    """Whether a player bid nil and has won none of the first tricks."""
    return bidding_of(outcome).is_nil(seat) and all(
        each.winner != seat for each in outcome.steps.tricks[:tricks]
    )


def covers_nil(outcome: Outcome, played: Played) -> bool:
    partner = outcome.seating.partner_of(played.seat)
    if partner is None or played.winning != partner or not nil_is_live(outcome, partner, played.trick_number):
        return False
    return would_win(played, played.card)


def breaks_nil(outcome: Outcome, trick: Trick) -> bool:
    return nil_is_live(outcome, trick.winner, trick.number)


def is_wasted(outcome: Outcome, trick: Trick) -> bool:
    """Whether a trick does nothing for its winner's contract."""
    return not counts_for_contract(outcome.rules.options, bidding_of(outcome).is_nil(trick.winner))


def takes_bag(outcome: Outcome, trick: Trick) -> bool:
    side = outcome.seating.side_of(trick.winner)
    target = verbs.target(outcome, side)
    if target is None or is_wasted(outcome, trick):
        return target is not None and outcome.rules.options.nil_tricks == "bags"
    return verbs.counted(outcome, trick, side) > target


def bidders(outcome: Outcome) -> tuple[Seat, ...]:
    """The seats in the order that they speak."""
    seating = outcome.seating
    return seating.seats if outcome.dealer is None else seating.clockwise(seating.left_of(outcome.dealer))


def nil_bidders(outcome: Outcome) -> tuple[Seat, ...]:
    return tuple(filter(bidding_of(outcome).is_nil, bidders(outcome)))


def side_bids(outcome: Outcome) -> tuple[tuple[str, int, bool], ...]:
    """Each side that bid as one: its code, its contract, and whether that was blind."""
    bidding, seating = bidding_of(outcome), outcome.seating
    return tuple(
        (seating.side_codes[side], contract, side in bidding.blind)
        for side, contract in enumerate(bidding.contracts or ())
        if not all(bidding.bids[seat] for seat in seating.sides[side])
    )


def would_win(played: Played, card: Card) -> bool:
    """Whether this card, in place of the one played, beats those on the table."""
    return played.known.pack.winner((*played.trick, card)) == len(played.trick)
