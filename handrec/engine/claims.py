"""Settle what a sentence claims. A claim is false only if no fair reading of it is true."""

from collections.abc import Callable

from handrec.engine.figures import number_of, seats_meant, trick_numbered
from handrec.engine.outcome import Outcome
from handrec.model.seating import Seat
from handrec.model.spelling.claims import Claim
from handrec.model.spelling.words import STRAIN_OF, plain
from handrec.model.words import Message

Seats = tuple[Seat, ...]
MOST_POINTS = 37  # in one hand. A greater number is a score


def refutation(outcome: Outcome, claim: Claim) -> Message | None:
    """What is so instead, if the replay proves the claim false."""
    seats = seats_meant(outcome, plain(claim.who)) if claim.who else outcome.seating.seats
    return _CHECKS[claim.kind](outcome, claim, tuple(seats)) if seats else None


def _with_dummy(outcome: Outcome, seats: Seats) -> Seats:
    """Declarer is said to lead and to win dummy's cards too."""
    return seats_meant(outcome, None) or seats if seats == (outcome.declarer,) else seats


def _leads(outcome: Outcome, claim: Claim, seats: Seats) -> Message | None:
    leads = outcome.steps.cards[:: outcome.seating.size]
    first, seats = outcome.deal.first_trick, _with_dummy(outcome, seats)
    if not leads or claim.card is None or claim.trick == -1:
        return None
    if any(each.card == claim.card for each in outcome.steps.taken_back):
        return None
    played = next((each for each in outcome.steps.cards if each.card == claim.card), None)
    if claim.kind == "opens" or claim.trick is not None:
        index = (claim.trick or 1) - first
    elif played:
        index = played.trick_number
    else:
        # The record stops short. The lead may yet come, unless the sentence can only mean the first.
        end = outcome.steps.end
        is_next = end and end.seat in seats and not end.trick
        index = 0 if claim.first and leads[0].seat in seats and not is_next else -1
    if not 0 <= index < len(leads) or (leads[index].card == claim.card and leads[index].seat in seats):
        return None
    lead = leads[index]
    if played and claim.kind == "leads" and claim.trick is None and lead != played:
        return Message(
            "errors/prose.not_led", card=claim.card, seat=played.seat, trick=index + first, lead=lead.card
        )
    return Message("errors/prose.led", seat=lead.seat, card=lead.card, trick=index + first)


def _on_lead(outcome: Outcome, claim: Claim, seats: Seats) -> Message | None:
    leader = outcome.steps.cards[0].seat if outcome.steps.cards else outcome.opening.leader
    if leader is None or leader in seats or outcome.deal.ending:
        return None
    return Message("errors/prose.on_lead", seat=leader)


def _wins(outcome: Outcome, claim: Claim, seats: Seats) -> Message | None:
    if claim.trick is None:
        tricks = outcome.steps.tricks
        trick = next((one for one in tricks if any(each.card == claim.card for each in one.cards)), None)
    else:
        trick = trick_numbered(outcome, claim.trick)
    if not trick or (trick.winner in _with_dummy(outcome, seats) and claim.card in (None, trick.best.card)):
        return None
    number = trick.number + outcome.deal.first_trick
    return Message("errors/prose.won", seat=trick.winner, card=trick.best.card, trick=number)


def _role(outcome: Outcome, claim: Claim, seats: Seats) -> Message | None:
    seat = {"declares": outcome.declarer, "dummy": outcome.opening.dummy, "deals": outcome.dealer}[claim.kind]
    doubtful = seat not in outcome.dealers if claim.kind == "deals" else outcome.deal.swapped
    if seat is None or seat in seats or doubtful:
        return None
    return Message(f"errors/prose.{claim.kind}", seat=seat)


def _bids(outcome: Outcome, claim: Claim, seats: Seats) -> Message | None:
    bid = outcome.opening.bid_of(seats[0])
    if not bid or bid.value == claim.number:
        return None
    return Message("errors/prose.bid", seat=seats[0], bid=bid)


def _points(outcome: Outcome, claim: Claim, seats: Seats) -> Message | None:
    """Plain "points" may count shape or be a score, except in a game where they are announced."""
    if claim.kind == "announces" and (
        outcome.opening.points_of(seats) is None or (claim.number or 0) > MOST_POINTS
    ):
        return None
    if any(each.value == claim.number for count in outcome.deal.points[:-1] for each in count):
        return None  # it may tell of a count that was done again
    points = number_of(outcome, "POINTS", seats)
    if points is None or claim.number in (points, number_of(outcome, "POINTS", _with_dummy(outcome, seats))):
        return None
    return Message("errors/prose.points", seats=seats, points=points)


def _length(outcome: Outcome, claim: Claim, seats: Seats) -> Message | None:
    """What a hand "has" may be what is left of a suit, and what declarer has may be tricks, or a fit."""
    suit, both = STRAIN_OF[plain(claim.suit or "")], _with_dummy(outcome, seats)
    length = number_of(outcome, "LENGTH", seats, suit)
    if length is None or outcome.opening.passed or outcome.deal.excerpt or outcome.deal.ending:
        return None
    most = number_of(outcome, "LENGTH", both, suit)
    if claim.number == length or (claim.kind == "has" and (most is None or (claim.number or 0) <= most)):
        return None
    return Message("errors/prose.length", seat=seats[0], suit=suit, length=length)


def _tricks(outcome: Outcome, claim: Claim, seats: Seats) -> Message | None:
    """To "take three tricks" may tell of a part of the play, so only too many is false."""
    side = outcome.seating.sides[outcome.seating.side_of(seats[0])]
    meant = seats if outcome.rules.game.tricks_by_seat else side
    tricks, table = number_of(outcome, "TRICKS", meant), outcome.play
    if tricks is None or outcome.irregular or outcome.deal.ending or not outcome.valid:
        return None
    own = table.won_by_seat()[seats[0]] if table and len(seats) == 1 else None
    if claim.number in (tricks, own) or (claim.kind == "takes" and (claim.number or 0) < tricks):
        return None
    return Message("errors/prose.tricks", seats=meant, tricks=tricks)


def _scores(outcome: Outcome, claim: Claim, seats: Seats) -> Message | None:
    """A sentence may tell of some lines of the working."""
    side = outcome.seating.side_of(seats[0])
    sums = {0}
    for item in outcome.working or ():
        sums |= {each + item.amount for each in sums if item.side == side}
    if not outcome.score or claim.number in sums - {0} or (claim.number or 0) <= 13:
        return None
    return Message("errors/prose.score", seats=outcome.seating.sides[side], score=outcome.score[side])


_CHECKS: dict[str, Callable[[Outcome, Claim, Seats], Message | None]] = {
    **dict.fromkeys(("leads", "opens"), _leads),
    **dict.fromkeys(("declares", "dummy", "deals"), _role),
    **dict.fromkeys(("points", "announces"), _points),
    **dict.fromkeys(("has", "dealt"), _length),
    **dict.fromkeys(("takes", "ends"), _tricks),
    "on-lead": _on_lead,
    "wins": _wins,
    "bids": _bids,
    "scores": _scores,
}
