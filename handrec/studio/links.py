"""Sitting down to a "Play it yourself" link, whose record may name a seat and may lack hands."""

import re
from dataclasses import replace
from random import Random

from handrec.engine.holdings import Holdings
from handrec.engine.match import judge_deal
from handrec.engine.moves import due_in
from handrec.engine.outcome import Outcome
from handrec.model.cards import SMALL_MASKS, cards_in, high_card_points, suit_of
from handrec.model.seating import ALL_SEATS, SEATS, Seat
from handrec.robots.dealing import Hands, as_hands
from handrec.studio import sitting_down
from handrec.studio.sitting import Sitting, deals_in

# A comment, so that what follows `#play=` is a record to any reader.
_SEAT = re.compile(r"^# seat: ([NESW])$", re.MULTILINE)
_TRIES = 20_000


def sitting_for(text: str, random: Random) -> tuple[Sitting, tuple[Seat, ...]]:
    """The sitting, and the seats whose hands had to be made up."""
    outcome = deals_in(text)[-1]
    named, holdings = _SEAT.search(text), outcome.holdings
    seat = SEATS.index(named[1]) if named else _seat_in_view(outcome)
    lacking = tuple(each for each in outcome.seating.seats if holdings and not holdings.is_known(each))
    if holdings and lacking and not outcome.faults:
        outcome = _dealt_out(outcome, holdings, random)
    return sitting_down.from_record(outcome, None, seat), lacking


def _seat_in_view(outcome: Outcome) -> Seat | None:
    """Of a page that hides hands, one that it shows: the next to move, and dummy last."""
    seating, due, hands = outcome.seating, due_in(outcome), outcome.deal.hands
    first = seating.seats[0] if due is None or due.seat is None else outcome.opening.player_of(due.seat)
    shown = [seat for seat in seating.clockwise(first) if hands and hands[seat]]
    if len(shown) == seating.size:
        return None
    return min(shown, key=lambda seat: seat == outcome.opening.dummy, default=None)


def _dealt_out(outcome: Outcome, holdings: Holdings, random: Random) -> Outcome:
    """With the unknown cards dealt so that all that was said and played stays lawful, if that can be done."""
    barred, size = [0] * len(ALL_SEATS), outcome.seating.size
    if table := outcome.play:
        for at, played in enumerate(cards := outcome.steps.cards):
            led = table.pack.masks[table.pack.suit[cards[at - at % size].card]]
            barred[played.seat] |= 0 if led >> played.card & 1 else led
    announced = [(seat, outcome.opening.points_of([seat])) for seat in outcome.seating.seats]
    for _ in range(_TRIES):
        hands = _guess(holdings, barred, random)
        if hands and all(points in (None, high_card_points(hands[seat])) for seat, points in announced):
            whole = judge_deal(replace(outcome.deal, hands=as_hands(hands)), outcome.rules, outcome.before)
            if not whole.faults:
                return whole
    return outcome


def _guess(holdings: Holdings, barred: list[int], random: Random) -> Hands | None:
    """Each x becomes a small card. Then the cards with the fewest places to go are dealt first."""
    hands, blank, small = list(holdings.known), list(holdings.blank), list(map(list, holdings.small))
    cards = cards_in(holdings.free)
    random.shuffle(cards)
    for card in sorted(cards, key=lambda card: -sum(each >> card & 1 for each in barred)):
        suit = suit_of(card)
        crosses = [seat for seat in ALL_SEATS if SMALL_MASKS[suit] >> card & 1 and small[seat][suit]]
        room = [0 if barred[seat] >> card & 1 else blank[seat] for seat in ALL_SEATS]
        if crosses:
            seat = crosses[0]
            small[seat][suit] -= 1
        elif any(room):
            [seat] = random.choices(ALL_SEATS, room)
            blank[seat] -= 1
        else:
            continue
        hands[seat] |= 1 << card
    return None if any(blank) else hands
