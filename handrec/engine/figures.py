"""The figures that a note takes from the replay, such as `[[score]]`, so that it cannot go stale."""

import re
from collections.abc import Callable

from handrec.engine.outcome import Outcome
from handrec.engine.steps import Trick
from handrec.model.cards import (
    HOLDINGS,
    NOTRUMP,
    SUIT_MASKS,
    SYMBOLS,
    Suit,
    cards_in,
    high_card_points,
    holding_in,
)
from handrec.model.contracts import Contract
from handrec.model.problems import Unreadable
from handrec.model.seating import Seat
from handrec.model.spelling.contracts import parse_contract
from handrec.model.spelling.words import SEAT_OF, SIDE_OF, STRAIN_OF, plain
from handrec.model.words import Message

_NAMES = r"score|tricks|points|length|winner|winning\s+card|holding|sure[-\s]+tricks|bid|bags"
FIGURE = re.compile(rf"\[\[ ?((?:{_NAMES})\b(?:[^\[\]\n]|\n(?![ \t]*\n)){{0,60}})\]\]", re.IGNORECASE)
_FILLERS = ("IN", "FOR", "OF", "AS", "IF", "A", "AT", "TO", "THE", "TRICK")


def figure_text(outcome: Outcome, words: str, say: Callable[[Message], str] = str) -> str | None:
    """What `[[words]]` becomes, if it can be filled in."""
    try:
        value = figure_value(outcome, words)
    except Unreadable:
        return None
    return say(value) if isinstance(value, Message) else str(value).replace("-", "−")


def figure_value(outcome: Outcome, words: str) -> int | Message:
    """What `[[words]]` stands for. Raises Unreadable if there is nothing."""
    spelt = re.sub(r"^(SURE|WINNING)[-\s]+\w+", r"\1", plain(" ".join(words.split())))
    name, *rest = [word for word in spelt.replace(",", " ").split() if word not in _FILLERS]
    # A lone `S` is South, except as a length, which needs a suit.
    names_who = rest and _is_who(rest[0]) and not (name == "LENGTH" and len(rest) == 1)
    who = rest.pop(0) if names_who and name not in ("WINNER", "WINNING") else None
    seats = seats_meant(outcome, who)
    value: int | Message | None
    if name == "SCORE":
        value = _score(outcome, who, _contract(rest, words) if rest else None)
    elif name in ("WINNER", "WINNING"):
        value = _of_a_trick(outcome, name, rest, words)
    else:
        suit = _suit(name, rest, words)
        value = _OF_SEATS.get(name, number_of)(outcome, name, seats, suit) if seats else None
    if value is None:
        raise Unreadable(Message("errors/notes.figure_not_shown", words=words))
    return value


def _is_who(word: str) -> bool:
    return word in SEAT_OF or word in SIDE_OF or word in ("DECLARER", "DUMMY", "DEFENDERS")


def _suit(name: str, rest: list[str], words: str) -> Suit | None:
    if not rest and name not in ("LENGTH", "HOLDING"):
        return None
    suit = STRAIN_OF.get(" ".join(rest), NOTRUMP)
    if suit == NOTRUMP or name not in ("POINTS", "LENGTH", "HOLDING", "SURE"):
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


def trick_numbered(outcome: Outcome, number: int) -> Trick | None:
    """A finished trick, as the record numbers them. -1 is the last of the deal."""
    tricks, index = outcome.steps.tricks, number - outcome.deal.first_trick
    if number == -1:
        return tricks[-1] if tricks and outcome.steps.finished else None
    return tricks[index] if 0 <= index < len(tricks) else None


def _of_a_trick(outcome: Outcome, name: str, rest: list[str], words: str) -> Message | None:
    if len(rest) != 1 or not (rest[0].isdecimal() or rest[0] == "LAST"):
        raise Unreadable(Message("errors/notes.figure_not_understood", words=words))
    if not (trick := trick_numbered(outcome, -1 if rest[0] == "LAST" else int(rest[0]))):
        return None
    if name == "WINNER":
        return Message("figures.seat", seat=trick.winner)
    return Message("figures.card", card=trick.best.card)


def _holding(outcome: Outcome, name: str, seats: tuple[Seat, ...], suit: Suit | None) -> Message | None:
    holdings = outcome.holdings
    if suit is None or not holdings or any(holdings.blank[seat] for seat in seats):
        return None
    cards = sum(holdings.known[seat] for seat in seats) & _mask(outcome, suit)
    small = "x" * sum(holdings.small[seat][suit] for seat in seats)
    ranks = HOLDINGS[holding_in(cards, suit)].replace("T", "10") + small
    others = sorted(cards_in(cards & ~SUIT_MASKS[suit]), reverse=True)
    return Message("figures.holding", suit=suit, cards=ranks and SYMBOLS[suit] + ranks, others=tuple(others))


def _sure(outcome: Outcome, name: str, seats: tuple[Seat, ...], suit: Suit | None) -> int | None:
    """They are counted for declarer's two hands together."""
    holdings, pair = outcome.holdings, seats_meant(outcome, None)
    if not holdings or outcome.deal.ending or outcome.declarer not in seats or not pair:
        return None
    if not all(map(holdings.is_known, pair)):
        return None
    by_suit = outcome.rules.game.sure_tricks(holdings.known[pair[0]], holdings.known[pair[1]])
    return None if by_suit is None else sum(by_suit) if suit is None else by_suit[suit]


def _bid(outcome: Outcome, name: str, seats: tuple[Seat, ...], suit: Suit | None) -> int | Message | None:
    if len(seats) > 1:
        return None if outcome.contract else outcome.opening.needed_by(outcome.seating.side_of(seats[0]))
    bid = outcome.opening.bid_of(seats[0])
    return bid and Message("figures.bid", bid=bid)


def _bags(outcome: Outcome, name: str, seats: tuple[Seat, ...], suit: Suit | None) -> int | None:
    bags = outcome.settlement.bags
    return bags[outcome.seating.side_of(seats[0])] if bags else None


_OF_SEATS: dict[str, Callable[[Outcome, str, tuple[Seat, ...], Suit | None], int | Message | None]] = {
    "HOLDING": _holding,
    "SURE": _sure,
    "BID": _bid,
    "BAGS": _bags,
}


def _mask(outcome: Outcome, suit: Suit) -> int:
    """With jokers or top trumps, a suit is not just the cards that are printed with it."""
    if outcome.play:
        return outcome.play.pack.masks[suit]
    return SUIT_MASKS[suit]


def number_of(outcome: Outcome, name: str, seats: tuple[Seat, ...], suit: Suit | None = None) -> int | None:
    """The `TRICKS`, `POINTS` or `LENGTH` of a player or a side."""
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
    mask = _mask(outcome, suit)
    return sum((holdings.known[seat] & mask).bit_count() + holdings.small[seat][suit] for seat in seats)
