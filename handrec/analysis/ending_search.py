"""An exact search of the last tricks, in plain Python. It plays any table, any pack, and for any aim.

Only the order of the cards that are left matters. So a suit is the seats that hold its cards, lowest first,
and endings that differ only in their spot cards share one entry in the table of results.
"""

import sys
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from handrec.analysis.open_table import OpenTable
from handrec.model.cards import SUITS, Card, Suit, cards_in
from handrec.model.seating import ALL_SEATS, Seat, Seating

Owners = bytes  # of one suit
Suits = tuple[Owners, ...]

_MOST_KEPT = 100_000  # positions for one aim, at about 300 bytes each
_CACHED = 1 << 15
_WIDTH = 32  # the bits for each suit, in a mask of the cards on the table
_ONE_SUIT = (1 << _WIDTH) - 1
_RUFF = _WIDTH  # added to a trump's place, it beats any card of the suit led


class Aim(NamedTuple):
    """`players` want `takers` to win tricks, and everybody else plays together to stop them."""

    players: tuple[Seat, ...]
    takers: tuple[Seat, ...]


class EndingSolver(NamedTuple):
    """The reach is in tricks and not in seconds, so that a deal gets the same answer on every run."""

    reach: int

    def values(self, table: OpenTable) -> dict[Card, int]:
        """Where more than two sides play, these are the tricks that the others together cannot prevent."""
        seating = table.seating
        side = seating.sides[seating.side_of(table.seat)]
        if len(seating.sides) > 2 or seating.seats[0] in side:
            return self.tricks(table, Aim(side, side))
        # One side's loss is the other's gain, so both can use one table of results.
        others = seating.opponents_of(table.seat)
        theirs = self.tricks(table, Aim(tuple(sorted(others)), tuple(sorted(others))))
        return {card: table.tricks_left - tricks for card, tricks in theirs.items()}

    def tricks(self, table: OpenTable, aim: Aim, enough: int | None = None) -> dict[Card, int]:
        """For each legal card, the takers' tricks from this one on. They are counted only up to `enough`."""
        if table.tricks_left > self.reach:
            raise ValueError(f"{table.tricks_left} tricks are beyond a reach of {self.reach}")
        most = table.tricks_left if enough is None else min(enough, table.tricks_left)
        return _search(aim, table.seating, table.pack.trumps).values(table, most)

    def first_to_reach(self, table: OpenTable, aim: Aim, need: int, cards: Iterable[Card]) -> Card | None:
        """The first of these cards after which the takers win so many tricks. It counts no further."""
        reaches = _search(aim, table.seating, table.pack.trumps).asking(table)
        return next((card for card in cards if reaches(card, need)), None)


ENDINGS = EndingSolver(6 if sys.platform == "emscripten" else 7)


class _Holding(NamedTuple):
    """One player's part of a suit."""

    places: tuple[int, ...]  # lowest first, and only one of any equal cards
    length: int
    top: int  # the place of the highest card, or -1
    masters: int


@lru_cache(_CACHED)
def _holdings(owners: Owners) -> tuple[_Holding, ...]:
    """By seat."""
    return tuple(
        _Holding(
            tuple(at for at, who in enumerate(owners) if who == seat and (not at or owners[at - 1] != seat)),
            owners.count(seat),
            owners.rfind(seat),
            len(owners) - len(owners.rstrip(bytes([seat]))),
        )
        for seat in ALL_SEATS
    )


@lru_cache(_CACHED)
def _without(owners: Owners, gone: int) -> Owners:
    return bytes(who for at, who in enumerate(owners) if not gone >> at & 1)


class _Search:
    """Alpha-beta that asks only whether the takers can win so many tricks."""

    def __init__(self, aim: Aim, seating: Seating, trumps: Suit) -> None:
        self.seating, self.next_seat, self.trumps = seating, seating.next_seat, trumps
        self.plays_for = tuple(seat in aim.players for seat in ALL_SEATS)
        self.counts = tuple(seat in aim.takers for seat in ALL_SEATS)
        self.wants_tricks = tuple(self.plays_for[seat] == self.counts[seat] for seat in ALL_SEATS)
        # A lone seat on which the others try to force tricks. To it a lower card is never worse to keep.
        self.ducker = aim.takers[0] if len(aim.takers) == 1 and aim.takers[0] not in aim.players else None
        self.bounds: dict[tuple[Suits, Seat, bool], tuple[int, int]] = {}  # the least and the most tricks
        self.followers = lru_cache(_CACHED)(self._followers)
        self.leads_in = lru_cache(_CACHED)(self._leads_in)

    def asking(self, table: OpenTable) -> Callable[[Card, int], bool]:
        """Whether the takers can win so many tricks after a card."""
        if len(self.bounds) > _MOST_KEPT:
            self.bounds = {}
        pack, seat, left = table.pack, table.seat, table.tricks_left
        leader = self.seating.right_of(seat, len(table.trick))
        holder = {card: each for each in self.seating.seats for card in cards_in(table.hands[each])}
        holder |= zip(table.trick, self.seating.clockwise(leader), strict=False)
        ranked = [sorted((c for c in holder if pack.suit[c] == s), key=pack.rank.__getitem__) for s in SUITS]
        suits = tuple(bytes(holder[card] for card in cards) for cards in ranked)
        place = {card: at for cards in ranked for at, card in enumerate(cards)}

        def reaches(card: Card, need: int) -> bool:
            trick = (*table.trick, card)
            led, wins = pack.suit[trick[0]], pack.winner(trick)
            best = place[trick[wins]] + _RUFF * (pack.suit[trick[wins]] != led)
            gone = sum(1 << _WIDTH * pack.suit[card] + place[card] for card in trick)
            winner, turn = holder[trick[wins]], self.next_seat[seat]
            return self.follow(suits, leader, table.unbroken, need, left, turn, led, best, winner, gone)

        return reaches

    def values(self, table: OpenTable, most: int) -> dict[Card, int]:
        reaches, values, tricks = self.asking(table), {}, most // 2
        for card in cards_in(table.legal):  # each begins from the last one's value, which is seldom far off
            while tricks < most and reaches(card, tricks + 1):
                tricks += 1
            while tricks and not reaches(card, tricks):
                tricks -= 1
            values[card] = tricks
        return values

    def lead(self, suits: Suits, leader: Seat, unbroken: bool, need: int, left: int) -> bool:
        key = suits, leader, unbroken
        bounds = self.bounds.get(key)
        if bounds is None:
            bounds = self.bounds[key] = self._sure_bounds(suits, leader, unbroken, left)
        least, most = bounds
        if need <= least or need > most:
            return need <= least
        leads_in, trumps = self.leads_in, self.trumps
        trump_suit = suits[trumps] if trumps in SUITS else b""
        ruffers = (0 in trump_suit, 1 in trump_suit, 2 in trump_suit, 3 in trump_suit)
        leads = [lead for suit in SUITS for lead in leads_in(suits[suit], suit, leader, ruffers)]
        if unbroken:
            leads = [lead for lead in leads if lead[1] != trumps] or leads
        leads.sort()
        wanted, turn = self.plays_for[leader], self.next_seat[leader]
        result = not wanted
        for _, suit, at in leads:
            gone = 1 << _WIDTH * suit + at
            if self.follow(suits, leader, unbroken, need, left, turn, suit, at, leader, gone) == wanted:
                result = wanted
                break
        self.bounds[key] = (need, most) if result else (least, need - 1)
        return result

    def follow(
        self,
        suits: Suits,
        leader: Seat,
        unbroken: bool,
        need: int,
        left: int,
        seat: Seat,
        led: Suit,
        best: int,
        winner: Seat,
        gone: int,
    ) -> bool:
        """`suits` are as the trick began. `gone` is the cards played to it, `best` the top one."""
        if seat == leader:
            need -= self.counts[winner]
            if need <= 0 or need >= left:
                return need <= 0
            spades, hearts, diamonds, clubs = suits
            after = (
                _without(spades, played) if (played := gone & _ONE_SUIT) else spades,
                _without(hearts, played) if (played := gone >> _WIDTH & _ONE_SUIT) else hearts,
                _without(diamonds, played) if (played := gone >> 2 * _WIDTH & _ONE_SUIT) else diamonds,
                _without(clubs, played) if (played := gone >> 3 * _WIDTH) else clubs,
            )
            unbroken = unbroken and not gone >> _WIDTH * self.trumps & _ONE_SUIT
            return self.lead(after, winner, unbroken, need, left - 1)
        wanted, turn = self.plays_for[seat], self.next_seat[seat]
        cards = self.followers(suits[led], led, seat, leader, best, winner)
        for power, bit in cards or self._ruffs_and_discards(suits, seat, best, winner):
            if power > best:
                result = self.follow(suits, leader, unbroken, need, left, turn, led, power, seat, gone | bit)
            else:
                result = self.follow(suits, leader, unbroken, need, left, turn, led, best, winner, gone | bit)
            if result == wanted:
                return wanted
        return not wanted

    def _sure_bounds(self, suits: Suits, leader: Seat, unbroken: bool, left: int) -> tuple[int, int]:
        """What the top trumps must win, and what the leader can cash."""
        sure = [0, 0]  # tricks that do not count, and tricks that do
        trumps = suits[self.trumps] if self.trumps in SUITS else b""
        held = _holdings(trumps)
        if trumps:
            sure[self.counts[trumps[-1]]] = held[trumps[-1]].masters
        if self.wants_tricks[leader]:
            cashed = drawn = 0 if unbroken else held[leader].masters
            ruffers = [seat for seat in ALL_SEATS if seat != leader and held[seat].length > drawn]
            for suit, owners in enumerate(suits):
                if suit != self.trumps and owners and owners[-1] == leader:
                    cards = _holdings(owners)
                    cashed += min([cards[leader].masters, *[cards[seat].length for seat in ruffers]])
            sure[self.counts[leader]] = max(cashed, sure[self.counts[leader]])
        return sure[True], left - sure[False]

    # The order in which cards are tried changes only the time taken.

    def _tops(self, owners: Owners, seat: Seat, leader: Seat) -> tuple[int, int]:
        """The highest cards of this seat's friends and of its foes, among those still to play."""
        held, tops, later = _holdings(owners), [-1, -1], self.next_seat[seat]
        while later != leader:
            is_foe = self.plays_for[later] != self.plays_for[seat]
            tops[is_foe] = max(tops[is_foe], held[later].top)
            later = self.next_seat[later]
        return tops[False], tops[True]

    def _leads_in(
        self, owners: Owners, suit: Suit, leader: Seat, ruffers: tuple[bool, ...]
    ) -> list[tuple[int, Suit, int]]:
        """Each with a number, which is lowest for the most promising."""
        held = _holdings(owners)
        if not self.wants_tricks[leader]:
            return [(at, suit, at) for at in held[leader].places]
        friend, foe = self._tops(owners, leader, leader)
        penalty = 0
        for seat in self.seating.clockwise(leader)[1:]:
            is_foe = self.plays_for[seat] != self.plays_for[leader]
            if not held[seat].length and ruffers[seat] and suit != self.trumps:
                penalty += 40 if is_foe else -30
            elif is_foe:
                penalty += 2 * len(held[seat].places) or 6
        return [
            (penalty + (-25 if at > max(foe, friend) else at - 20 * (friend > foe)), suit, at)
            for at in held[leader].places
        ]

    def _followers(
        self, owners: Owners, led: Suit, seat: Seat, leader: Seat, best: int, winner: Seat
    ) -> list[tuple[int, int]]:
        """The power and the bit of each card that follows suit."""
        places = _holdings(owners)[seat].places
        if self.wants_tricks[seat]:
            friend, foe = self._tops(owners, seat, leader)
            if self.plays_for[winner] != self.plays_for[seat]:
                foe = max(foe, best)
            elif self.wants_tricks[winner]:
                friend = max(friend, best)
            first = [] if friend > foe else [at for at in places if at > max(foe, best)][:1]
        else:
            first = [at for at in places if at < best][-1:]
            if seat == self.ducker:  # of the cards that are sure to lose, it need try only the highest
                places = tuple(at for at in places if at > best)
        return [(at, 1 << _WIDTH * led + at) for at in dict.fromkeys((*first, *places))]

    def _ruffs_and_discards(self, suits: Suits, seat: Seat, best: int, winner: Seat) -> list[tuple[int, int]]:
        wants = self.wants_tricks[seat]
        is_ours = self.plays_for[winner] == self.plays_for[seat] and self.wants_tricks[winner]
        cards = []
        for suit, owners in enumerate(suits):
            places, length, _, _ = _holdings(owners)[seat]
            for at in places[-1:] if seat == self.ducker and suit != self.trumps else places:
                if suit != self.trumps:
                    cards.append((at - length if wants else -at, -1, 1 << _WIDTH * suit + at))
                else:
                    gains = wants and not is_ours and at + _RUFF > best
                    cards.append((at - 50 if gains else at + 20, at + _RUFF, 1 << _WIDTH * suit + at))
        cards.sort()
        return [(power, bit) for _, power, bit in cards]


_search = lru_cache(4)(_Search)
