"""A costly card beside a better one, each followed by best play: what every reason is tested on."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from handrec.analysis.best_play import Line, as_trick_began, rivals_of
from handrec.analysis.open_table import OpenTable
from handrec.analysis.why.suit_alone import SuitAlone
from handrec.model.cards import Card, Suit, cards_in, suit_of
from handrec.model.seating import ALL_SEATS, Seat, left_of, opposite
from handrec.model.words import Message


class Held(NamedTuple):
    """A card and its holder, as a sentence names them."""

    seat: Seat
    card: Card
    is_dummy: bool


class Cause(NamedTuple):
    said: Message
    move: str  # what the better card does: a key of MOVES in words/why.jinja
    is_roundabout: bool = False  # the better card only prepares for the play that was missed
    forgone: Card | None = None  # the card that it says could have become a trick


@dataclass(frozen=True)
class CostlyPlay:
    table: OpenTable
    card: Card
    best: int  # the cards that cost nothing
    declarer: Seat | None  # an ending may name none
    round: int | None  # of the suit led, counted from 1. An ending does not tell
    to_set: int | None  # the tricks that the defenders still need

    @property
    def seat(self) -> Seat:
        return self.table.seat

    @property
    def partner(self) -> Seat:
        return opposite(self.seat)

    @property
    def us(self) -> tuple[Seat, Seat]:
        return self.seat, self.partner

    @property
    def them(self) -> tuple[Seat, Seat]:
        return left_of(self.seat), left_of(self.partner)

    @property
    def declares(self) -> bool:
        return self.declarer in self.us

    @property
    def defends(self) -> bool:
        return self.declarer in self.them

    @property
    def place(self) -> int:
        """1 for a lead, and so on to 4."""
        return len(self.table.trick) + 1

    @property
    def suit(self) -> Suit:
        return suit_of(self.card)

    @property
    def trumps(self) -> Suit:
        return self.table.pack.trumps

    @cached_property
    def hands(self) -> tuple[int, ...]:
        """As the trick began."""
        return as_trick_began(self.table)

    def mask(self, suit: Suit) -> int:
        return self.table.pack.masks[suit]

    def holding(self, seat: Seat, suit: Suit) -> list[Card]:
        """From high to low, as the trick began."""
        return cards_in(self.hands[seat] & self.mask(suit))

    def held(self, card: Card) -> Held:
        seat = next(seat for seat in ALL_SEATS if self.hands[seat] >> card & 1)
        return Held(seat, card, opposite(seat) == self.declarer)

    def is_master(self, card: Card) -> bool:
        return self.table.pack.is_master(card, rivals_of(self.hands, self.held(card).seat))

    def is_top(self, card: Card) -> bool:
        """Whether no other hand can beat it in its suit, not even partner's."""
        return self.table.pack.is_master(card, sum(self.hands) ^ self.hands[self.held(card).seat])

    def follows(self, card: Card) -> bool:
        return self.place > 1 and suit_of(card) == suit_of(self.table.trick[0])

    def is_ruff(self, card: Card) -> bool:
        return self.place > 1 and not self.follows(card) and suit_of(card) == self.trumps

    def is_discard(self, card: Card) -> bool:
        return self.place > 1 and not self.follows(card) and suit_of(card) != self.trumps

    def plain_move(self, card: Card) -> str:
        if self.place == 1:
            return "lead"
        return "play" if self.follows(card) else "ruff" if self.is_ruff(card) else "discard"

    def cause(self, name: str, move: str, **facts: object) -> Cause:
        return Cause(Message(f"why.{name}", played=self.held(self.card), **facts), move)


@dataclass(frozen=True)
class TwoLines(CostlyPlay):
    better: Card
    bad: Line
    good: Line

    @property
    def same_suit(self) -> bool:
        return suit_of(self.better) == self.suit

    @property
    def better_wins(self) -> bool:
        return self.good.tricks[0].best == self.better

    def saved(self, suit: Suit, *seats: Seat) -> int:
        """How many more tricks these seats win with cards of a suit in the good line than in the bad."""
        good, bad = (line.winners(*seats) & self.mask(suit) for line in (self.good, self.bad))
        return good.bit_count() - bad.bit_count()

    def extra_winners(self, suit: Suit, side: tuple[Seat, Seat]) -> list[Card]:
        """The cards of a suit with which a side wins its extra tricks, in the line that suits it."""
        lines = (self.good, self.bad) if side == self.us else (self.bad, self.good)
        more, fewer = (cards_in(line.winners(*side) & self.mask(suit)) for line in lines)
        rivals, pack = rivals_of(self.hands, side[0]), self.table.pack
        # The same trick may be won with either of two equals, or with another card altogether.
        for card in sorted(fewer, key=lambda card: card not in more):
            equals = [each for each in more if pack.are_equals(card, each, rivals)]
            if more:
                more.remove(card if card in more else (equals or more)[0])
        return more

    def made_good(self, suit: Suit, side: tuple[Seat, Seat]) -> Held | None:
        """The highest of those that was no master."""
        cards = [card for card in self.extra_winners(suit, side) if not self.is_master(card)]
        return self.held(cards[0]) if cards else None

    def alone(self, counted_for: Seat) -> SuitAlone:
        return SuitAlone(self.hands, self.mask(self.suit), counted_for)

    @property
    def leader(self) -> Seat:
        return self.bad.tricks[0].leader

    @cached_property
    def lost_alone(self) -> int:
        """What the card loses with its suit played alone, against the better card or not leading the suit."""
        if self.place > 1 and not (self.follows(self.card) and self.same_suit):
            return 0
        declarers = (self.seat, self.them[0]) if self.declarer is None else (self.declarer,)
        return min(map(self._lost_alone, declarers))

    def _lost_alone(self, declarer: Seat) -> int:
        alone, trick = self.alone(declarer), self.table.trick
        instead = alone.after(self.leader, (*trick, self.better)) if self.same_suit else alone.untouched()
        return (instead - alone.after(self.leader, (*trick, self.card))) * (1 if declarer in self.us else -1)

    @property
    def loses_in_suit(self) -> bool:
        in_lines = self.saved(self.suit, *self.us) > 0 or self.saved(self.suit, *self.them) < 0
        return in_lines and self.lost_alone > 0
