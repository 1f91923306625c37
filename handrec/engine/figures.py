"""The figures that a note takes from the replay, such as `[[score]]`, so that it cannot go stale."""

import re

from handrec.engine.outcome import Outcome
from handrec.model.cards import NOTRUMP, SUIT_MASKS, Suit, high_card_points
from handrec.model.contracts import Contract
from handrec.model.problems import Unreadable
from handrec.model.seating import Seat
from handrec.model.spelling.contracts import parse_contract
from handrec.model.spelling.words import SEAT_OF, SIDE_OF, STRAIN_OF, plain
from handrec.model.words import Message

FIGURE = re.compile(r"\[\[ ?((?:score|tricks|points|length)\b[^\[\]\n]{0,40})\]\]", re.IGNORECASE)
_FILLERS = ("IN", "FOR", "OF", "AS", "IF", "A")


def figure_value(outcome: Outcome, words: str) -> int:
    """The number that `[[words]]` stands for. Raises Unreadable if there is none."""
    name, *rest = [word for word in plain(words).replace(",", " ").split() if word not in _FILLERS]
    # A lone `S` is South, except as a length, which needs a suit.
    names_who = rest and _is_who(rest[0]) and not (name == "LENGTH" and len(rest) == 1)
    who = rest.pop(0) if names_who else None
    if name == "SCORE":
        value = _score(outcome, who, _contract(rest, words) if rest else None)
    else:
        suit, seats = _suit(name, rest, words), seats_meant(outcome, who)
        value = _value(outcome, name, seats, suit) if seats else None
    if value is None:
        raise Unreadable(Message("errors/notes.figure_not_shown", words=words))
    return value


def _is_who(word: str) -> bool:
    return word in SEAT_OF or word in SIDE_OF or word in ("DECLARER", "DUMMY", "DEFENDERS")


def _suit(name: str, rest: list[str], words: str) -> Suit | None:
    if not rest and name in ("TRICKS", "POINTS"):
        return None
    suit = STRAIN_OF.get(" ".join(rest), NOTRUMP)
    if suit == NOTRUMP or name not in ("POINTS", "LENGTH"):
        raise Unreadable(Message("errors/notes.figure_not_understood", words=words))
    return suit


def _contract(rest: list[str], words: str) -> Contract:
    try:
        named = parse_contract(" ".join(rest))
    except Unreadable:
        named = None
    if not named or named.declarer is not None or not named.contract.played:
        raise Unreadable(Message("errors/notes.figure_not_understood", words=words))
    return named.contract


def _score(outcome: Outcome, who: str | None, contract: Contract | None) -> int | None:
    score = outcome.score
    if contract:
        rules, tricks = outcome.rules, None if outcome.deal.ending else outcome.tricks
        score = rules.game.score_in(rules.options, outcome.opening, tricks, contract) if tricks else None
    if score and who is None and sum(map(bool, score)) <= 1:
        return sum(score)
    seats = seats_meant(outcome, who)
    return score[outcome.seating.side_of(seats[0])] if score and seats else None


def seats_meant(outcome: Outcome, who: str | None) -> tuple[Seat, ...]:
    """The seats behind a name in upper case. No name at all is declarer's side."""
    declarer, dummy = outcome.declarer, outcome.opening.dummy
    if who in SIDE_OF:
        return outcome.seating.sides[SIDE_OF[who]] if outcome.seating.partners else ()
    if who in SEAT_OF:
        return (SEAT_OF[who],) if SEAT_OF[who] in outcome.seating.seats else ()
    if declarer is None or dummy is None:
        return ()
    roles: dict[str | None, tuple[Seat, ...]] = {
        None: (declarer, dummy),
        "DECLARER": (declarer,),
        "DUMMY": (dummy,),
        "DEFENDERS": outcome.seating.opponents_of(declarer),
    }
    return roles.get(who, ())


def _value(outcome: Outcome, name: str, seats: tuple[Seat, ...], suit: Suit | None) -> int | None:
    side = outcome.seating.side_of(seats[0])
    if name == "TRICKS":
        by_seat = outcome.settlement.tricks_by_seat
        if len(seats) == 1 and outcome.rules.game.tricks_by_seat:
            return by_seat[seats[0]] if by_seat else None
        return outcome.tricks[side] if outcome.tricks else None
    if name == "POINTS" and suit is None and (announced := outcome.opening.points_of(seats)) is not None:
        return announced
    holdings = outcome.holdings
    if not holdings or any(holdings.blank[seat] for seat in seats):
        return None
    if suit is None:
        return sum(holdings.points(seat) or 0 for seat in seats)
    if name == "POINTS":
        return sum(high_card_points(holdings.known[seat] & SUIT_MASKS[suit]) for seat in seats)
    mask = outcome.play.pack.masks[suit] if outcome.play else SUIT_MASKS[suit]
    return sum((holdings.known[seat] & mask).bit_count() + holdings.small[seat][suit] for seat in seats)
