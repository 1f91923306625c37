"""Play as a textbook gives it. A step offers the cards that carry it out, likeliest first."""

from collections.abc import Callable, Sequence

from handrec.analysis.finesse import finessable
from handrec.engine.seat_view import SeatView
from handrec.model.cards import (
    NOTRUMP,
    SUIT_MASKS,
    SUITS,
    TEN,
    Card,
    Suit,
    cards_in,
    mask_of,
    rank_of,
    suit_of,
)
from handrec.model.seating import Seat
from handrec.robots.following import discards, sure_winners, try_to_win

Step = Callable[[SeatView], list[Card]]


def _partners(view: SeatView, suit: Suit) -> list[Card]:
    """Lowest first, as every holding here is."""
    return view.may_hold(view.partner, suit)


def _masters(view: SeatView, cards: Sequence[Card]) -> list[Card]:
    return list(filter(view.is_master, cards))


def top_cards(view: SeatView, suit: Suit) -> list[Card]:
    """The side's best card in a suit, and its equals."""
    ours = view.known.side_holds(view.seat) & SUIT_MASKS[suit]
    return cards_in(ours and view.pack.equals(ours.bit_length() - 1, ours, view.unseen))


def _can_cash(view: SeatView, suit: Suit) -> int:
    """The rounds that the side wins with masters."""
    mine, partners = view.mine(suit), _partners(view, suit)
    return min(len(_masters(view, mine + partners)), max(len(mine), len(partners)))


def _leads_in(view: SeatView, suit: Suit) -> list[Card]:
    """High cards from the short hand first."""
    mine, partners, tops = view.mine(suit), _partners(view, suit), top_cards(view, suit)
    high = mine[-1:] if mine and mine[-1] in tops else []
    low = mine[:1] if partners and partners[-1] in tops else []
    return high + low if len(mine) <= len(partners) else low + high


def _crossings(view: SeatView, avoid: Suit) -> list[Card]:
    """Low cards towards partner's winners, in trumps for choice, and else where it gives up no guard."""
    suits = sorted(SUITS, key=lambda suit: (suit != view.trumps, -_can_cash(view, suit)))
    lows = [view.mine(suit)[0] for suit in suits if suit != avoid and view.mine(suit)]
    return [low for low in lows if view.beaten_by(low, _masters(view, _partners(view, suit_of(low))))]


def _has_ruffed(view: SeatView, seat: Seat) -> bool:
    tricks = zip(view.played_by(seat), view.leads, strict=False)
    return any(suit_of(card) == view.trumps != lead.suit for card, lead in tricks)


def play_suit(suit: Suit, until_gone: int) -> Step:
    """Lead a suit for as long as the defenders hold any of these cards."""

    def step(view: SeatView) -> list[Card]:
        if view.trick or not view.unseen & until_gone or not (tops := top_cards(view, suit)):
            return []
        if not view.mine(suit):
            return _crossings(view, suit)
        are_small = len(tops) == 1 and not view.is_master(tops[0])
        return view.mine(suit)[:1] if are_small else _leads_in(view, suit)

    return step


def draw_trumps(view: SeatView) -> list[Card]:
    """A last trump that is a winner anyway is left out."""
    out = view.against(view.trumps)
    if not out or (len(out) == 1 and not _can_cash(view, view.trumps)):
        return []
    return play_suit(view.trumps, view.unseen)(view)


def cash(suits: Sequence[Suit]) -> Step:
    """Take the winners in these suits, finishing one suit before starting the next."""

    def step(view: SeatView) -> list[Card]:
        if view.trick:
            return []
        ready = [suit for suit in suits if _can_cash(view, suit)]
        ready.sort(key=lambda suit: suit != view.leads[-1].suit or suit == view.trumps)
        return [card for suit in ready for card in _leads_in(view, suit)]

    return step


def finesse(card: Card) -> Step:
    """Lead towards a card and play it, for as long as that is a finesse."""
    suit = suit_of(card)

    def step(view: SeatView) -> list[Card]:
        mine, partners = view.mine(suit), _partners(view, suit)
        under, over = (partners + list(view.trick[:1]), mine) if card in mine else (mine, partners)
        if card not in finessable(view.pack, suit, mask_of(under), mask_of(over), view.unseen):
            return []
        if view.trick:
            is_due = view.led == suit and len(view.trick) == 2 and not view.is_master(view.trick[0])
            return [card] if is_due and card in view.winners() else []
        if card in partners:
            return _masters(view, mine)[-1:] or mine[:1]
        return mine[:1] if _masters(view, partners) else _crossings(view, suit)

    return step


def rise(card: Card) -> Step:
    """Refuse the finesse of this card, and play the suit from the top."""
    return lambda view: _masters(view, view.legal)[:1] if view.trick and finesse(card)(view) else []


def ruff_in(dummy: Seat, suit: Suit) -> Step:
    """Play a suit until the seat `dummy` has none, and then ruff a loser there."""

    def step(view: SeatView) -> list[Card]:
        mine = view.mine(suit)
        if _has_ruffed(view, dummy):
            return []
        if view.trick:
            return view.winners() if view.seat == dummy and view.led == suit and not mine else []
        if not mine:
            return _crossings(view, suit)
        return _leads_in(view, suit) if _can_cash(view, suit) else mine[:1]

    return step


def hold_up(suit: Suit, rounds: int) -> Step:
    return lambda view: view.mine(suit)[:1] if view.led == suit and len(view.leads) <= rounds else []


def win_at_once(suit: Suit) -> Step:
    return lambda view: _masters(view, view.mine(suit)) if view.led == suit else []


def take_the_trick(view: SeatView) -> list[Card]:
    return sure_winners(view)[:1] if view.trick and view.winning != view.partner else []


def lead_from(seat: Seat, suit: Suit, *, high: bool = False) -> Step:
    """Make the first lead of a suit from one hand, crossing to it if need be."""

    def step(view: SeatView) -> list[Card]:
        if view.trick or any(lead.suit == suit for lead in view.leads):
            return []
        mine = view.mine(suit)
        return (mine[-1:] if high else mine[:1]) if view.seat == seat else _crossings(view, suit)

    return step


def play(card: Card) -> Step:
    """Play this card when its suit is led."""
    return lambda view: [card] if view.led == suit_of(card) and card in view.legal else []


def low(suit: Suit) -> Step:
    return lambda view: view.mine(suit)[:1] if view.led == suit else []


def high(suit: Suit) -> Step:
    return lambda view: view.mine(suit)[-1:] if view.led == suit else []


def lead_low(suit: Suit) -> Step:
    return lambda view: [] if view.trick else view.mine(suit)[:1]


def lead_high(suit: Suit) -> Step:
    return lambda view: [] if view.trick else view.mine(suit)[-1:]


def go_on_with_the_lead(view: SeatView) -> list[Card]:
    """Against notrump, the defenders keep to the suit that they began."""
    mine = view.mine(view.leads[0].suit) if view.trumps == NOTRUMP and not view.trick else []
    is_sequence = len(mine) > 1 and mine[-1] - mine[-2] == 1 and rank_of(mine[-1]) >= TEN
    return mine[-1:] if len(mine) <= 2 or is_sequence or view.is_master(mine[-1]) else mine[:1]


def discard_from(suit: Suit) -> Step:
    return lambda view: view.mine(suit)[:1] if view.led is not None and not view.mine(view.led) else []


def keep(suit: Suit) -> Step:
    """Throw nothing from a suit that has yet to be set up."""

    def step(view: SeatView) -> list[Card]:
        is_due = view.led is not None and not view.mine(view.led) and not _can_cash(view, suit)
        return [card for card in follow(view) if suit_of(card) != suit] if is_due else []

    return step


def at_trick(number: int, step: Step) -> Step:
    """Counted from 1."""
    return lambda view: step(view) if len(view.played) // view.seating.size + 1 == number else []


def follow(view: SeatView) -> list[Card]:
    """By the maxims. Where their card will not do, declarer may overtake, or throw from another suit."""
    if view.led is None:
        return []
    card = try_to_win(view)
    if view.mine(view.led):
        return [card, *(sure_winners(view) or view.winners())[:1]]
    if card in view.winners():
        return view.winners()
    lows = [each for each in discards(view) if each == view.mine(suit_of(each))[0]]
    return sorted([each for each in lows if each not in view.winners()], key=is_honour)


def is_honour(card: Card) -> bool:
    return rank_of(card) > TEN


def cash_all(view: SeatView) -> list[Card]:
    """The longest run first, and trumps last."""
    return cash(sorted(SUITS, key=lambda suit: (suit == view.trumps, -_can_cash(view, suit))))(view)


def cross_by_ruffing(view: SeatView) -> list[Card]:
    """A hand with no trump left reaches the other by a suit that it can ruff."""
    is_stuck = not view.trick and not view.mine(view.trumps)
    suits = [suit for suit in view.side_suits if is_stuck and view.can_ruff(view.partner, suit)]
    return [card for suit in suits for card in view.mine(suit)[:1]]


ROUTINE: tuple[Step, ...] = (follow, draw_trumps, cash_all, cross_by_ruffing)
