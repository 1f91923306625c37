"""The rest of a deal with best play by all four, choosing among equally good cards as a player would."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from handrec.analysis.open_table import OpenTable, Solver
from handrec.model.cards import Card, Suit, cards_in, mask_of
from handrec.model.seating import Seat, left_of, opposite, same_side

Habit = Callable[[OpenTable, Card], tuple[int, ...]]  # of the best cards, the least by this is played


class LineTrick(NamedTuple):
    hands: tuple[int, ...]  # as it begins
    leader: Seat
    cards: tuple[Card, ...]
    suit: Suit
    winner: Seat
    best: Card
    is_ruffed: bool

    def card_from(self, seat: Seat) -> Card:
        return next(card for card in self.cards if self.hands[seat] >> card & 1)


class Line(NamedTuple):
    cards: tuple[Card, ...]  # from the card that it starts with
    tricks: tuple[LineTrick, ...]  # the first is the whole of that card's trick

    def winners(self, *seats: Seat) -> int:
        """The cards with which these seats win tricks."""
        return mask_of(trick.best for trick in self.tricks if trick.winner in seats)

    def ruffs(self, *seats: Seat) -> list[LineTrick]:
        return [trick for trick in self.tricks if trick.is_ruffed and trick.winner in seats]


def rivals_of(hands: tuple[int, ...], seat: Seat) -> int:
    return hands[left_of(seat)] | hands[opposite(left_of(seat))]


def as_trick_began(table: OpenTable) -> tuple[int, ...]:
    hands = list(table.hands)
    for back, card in enumerate(reversed(table.trick), 1):
        hands[table.seating.right_of(table.seat, back)] |= 1 << card
    return tuple(hands)


def _is_master(table: OpenTable, card: Card) -> bool:
    rivals = sum(table.hands[seat] for seat in table.seating.opponents_of(table.seat))
    return table.pack.is_master(card, rivals)


def _holds_the_trick(table: OpenTable, card: Card) -> bool:
    """Whether the side has the trick after this card, unless an opponent still to play ruffs."""
    pack, trick = table.pack, (*table.trick, card)
    place, later = pack.winner(trick), table.hands[left_of(table.seat)] if len(trick) < 4 else 0
    if pack.suit[trick[place]] != pack.suit[trick[0]] and later & pack.masks[pack.suit[trick[0]]]:
        later = 0
    return same_side(place, len(table.trick)) and pack.is_master(trick[place], later)


def _cheapness(table: OpenTable, card: Card) -> tuple[int, ...]:
    return table.pack.suit[card] == table.pack.trumps, _is_master(table, card), table.pack.rank[card]


def _length(table: OpenTable, card: Card, *seats: Seat) -> int:
    return sum((table.hands[seat] & table.pack.masks[table.pack.suit[card]]).bit_count() for seat in seats)


def cashing(table: OpenTable, card: Card) -> tuple[int, ...]:
    """Take winners at once, trumps first, and win any trick that can be won."""
    if table.trick:
        return not _holds_the_trick(table, card), *_cheapness(table, card)
    pack, is_master = table.pack, _is_master(table, card)
    draws = pack.suit[card] == pack.trumps and rivals_of(table.hands, table.seat) & pack.masks[pack.trumps]
    return not is_master, not (is_master and draws), -pack.rank[card] if is_master else pack.rank[card]


def building(table: OpenTable, card: Card) -> tuple[int, ...]:
    """Work on the side's longest suit, play low in second seat, and discard from length."""
    pack, seat = table.pack, table.seat
    if not table.trick:
        is_master = _is_master(table, card)
        return -_length(table, card, seat, opposite(seat)), pack.suit[card], not is_master, pack.rank[card]
    waits = len(table.trick) == 1 and pack.suit[card] == pack.suit[table.trick[0]]
    is_trump, is_winner, rank = _cheapness(table, card)
    return (
        not (waits or _holds_the_trick(table, card)),
        is_trump,
        is_winner,
        -_length(table, card, seat),
        rank,
    )


def saving(table: OpenTable, card: Card) -> tuple[int, ...]:
    """Lead from the hand's own length, keeping trumps back, and discard the lowest card."""
    if table.trick:
        return cashing(table, card)
    is_trump, is_master, rank = _cheapness(table, card)
    return is_trump, -_length(table, card, table.seat), table.pack.suit[card], not is_master, rank


HABITS: tuple[Habit, ...] = (cashing, building)


def best_line(table: OpenTable, card: Card, solver: Solver, habit: Habit = cashing) -> Line:
    """This card, and then best play to the end."""
    cards: list[Card] = []
    tricks: list[LineTrick] = []
    hands, pack = as_trick_began(table), table.pack
    while True:
        cards.append(card)
        trick, leader, table = (*table.trick, card), table.seating.left_of(table.seat), table.after(card)
        if not table.trick:
            suit, best = pack.suit[trick[0]], trick[pack.winner(trick)]
            tricks.append(LineTrick(hands, leader, trick, suit, table.seat, best, pack.suit[best] != suit))
            hands = table.hands
        if not table.tricks_left:
            return Line(tuple(cards), tuple(tricks))
        card = min(_best_cards(table, solver), key=partial(habit, table))


def _best_cards(table: OpenTable, solver: Solver) -> list[Card]:
    legal = cards_in(table.legal)
    others = (sum(table.hands) | mask_of(table.trick)) & ~table.legal
    if table.pack.equals(legal[0], table.legal, others) == table.legal:
        return legal
    values = solver.values(table)
    most = max(values.values())
    return [card for card in legal if values[card] == most]
