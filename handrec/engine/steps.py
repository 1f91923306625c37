"""A deal move by move, with the whole table in view. Steps are built once, and only if someone looks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from handrec.engine.game import Dealt
from handrec.engine.holdings import Holdings
from handrec.engine.knowledge import Knowledge, from_record
from handrec.engine.play import NOT_HELD, CardPlay, TrickPlay, legal_cards, rule_in_force
from handrec.engine.results import Opening, Spoken, Turn
from handrec.model.cards import CODES, NOTRUMP, SOME_SMALL, SUITS, Card, Suit, cards_in, is_real
from handrec.model.record import Mark
from handrec.model.seating import Seat


@dataclass(frozen=True, slots=True)
class Position:
    """The table when a card is due."""

    index: int  # how many cards have been played
    seat: Seat
    known: Knowledge
    trick: tuple[Card, ...]  # the cards on the table
    winning: Seat | None
    legal: int  # a suit's x's count as one stand-in card, `SOME_SMALL + suit`
    rule: str | None  # what bars the rest of the hand
    unbroken: bool  # trumps may not be led yet

    @property
    def hands(self) -> tuple[int, ...]:
        return self.known.holds

    @property
    def trick_number(self) -> int:
        """Counted from 0."""
        return self.index // self.known.seating.size

    @property
    def led(self) -> Suit | None:
        return self.known.pack.suit[self.trick[0]] if self.trick else None

    @property
    def playable(self) -> list[Card]:
        """The legal cards in the order of a diagram, and then the stand-ins."""
        stand_ins = [SOME_SMALL + suit for suit in SUITS if self.legal >> SOME_SMALL + suit & 1]
        return cards_in(self.legal & self.hands[self.seat]) + stand_ins

    def why_not(self, seat: Seat, card: Card) -> str | None:
        """The rule that this seat would break by playing this card, as far as the known cards show."""
        if is_real(card) and not self.known.may_hold[seat] >> card & 1:
            return NOT_HELD
        if seat != self.seat:
            return "turn"
        return self.rule if (self.hands[seat] & ~self.legal) >> card & 1 else None


@dataclass(frozen=True, slots=True)
class Played(Position):
    """A card, and the table just before it."""

    card: Card


PositionT = TypeVar("PositionT", bound=Position)


class TakenBack(NamedTuple):
    position: Position
    seat: Seat
    card: Card
    rule: str | None  # what it broke, if anything
    mark: Mark


class Trick(NamedTuple):
    number: int  # from 0
    cards: tuple[Played, ...]
    suit: Suit
    best: Played
    after: Position

    @property
    def lead(self) -> Played:
        return self.cards[0]

    @property
    def winner(self) -> Seat:
        return self.best.seat


@lru_cache(maxsize=16)
def _stand_ins(small: tuple[int, ...]) -> tuple[int, ...]:
    """By strain, the bit that stands for a hand's x's."""
    return tuple(
        1 << SOME_SMALL + suit if suit in SUITS and small[suit] else 0 for suit in range(NOTRUMP + 1)
    )


def position_of(table: TrickPlay, holdings: Holdings) -> Position:
    """The table as it stands. It serves a live deal as well as a recorded one."""
    return _position(Position, table, holdings)


def _position(
    kind: Callable[..., PositionT], table: TrickPlay, holdings: Holdings, **more: Card
) -> PositionT:
    stand_ins, trick = _stand_ins(holdings.small[table.turn]), tuple(table.trick)
    hand = table.hands[table.turn] | sum(stand_ins)
    follow = table.follow and table.follow | stand_ins[table.pack.suit[trick[0]]]
    barred = table.barred and table.barred | stand_ins[table.pack.trumps]
    return kind(
        index=len(table.cards),
        seat=table.turn,
        known=from_record(table, holdings),
        trick=trick,
        winning=table.winning if follow else None,
        legal=legal_cards(hand, follow, barred),
        rule=rule_in_force(hand, follow, barred, table.lead_rule),
        unbroken=bool(barred),
        **more,
    )


class Steps:
    """`dealt` is None where the hands themselves are at fault, and then there are no steps."""

    def __init__(self, dealt: Dealt[Any] | None, opening: Opening, play: CardPlay) -> None:
        self._dealt, self._opening, self._play = dealt, opening, play

    @cached_property
    def spoken(self) -> tuple[Spoken, ...]:
        """The legal moves before the play."""
        dealt = self._dealt
        return tuple(dealt.rules.game.spoken(dealt, self._opening)) if dealt and not dealt.deal.ending else ()

    @cached_property
    def turn(self) -> Turn | None:
        """What is still to be said before the play, where the record stops or goes wrong."""
        dealt = self._dealt
        return dealt.rules.game.turn(dealt, self._opening) if dealt and not dealt.deal.ending else None

    @cached_property
    def cards(self) -> tuple[Played, ...]:
        played, holdings = self._play.table, self._play.holdings
        if not played or not holdings:
            return ()
        table = TrickPlay(holdings.known, played.pack, played.turn, played.seating, played.lead_rule)
        steps = []
        for index, card in enumerate(played.cards):
            table.turn = played.seat_of(index)  # a lead out of turn may have stood
            steps.append(_position(Played, table, holdings, card=card))
            table.play(card)
        return tuple(steps)

    @cached_property
    def end(self) -> Position | None:
        """The table where the replay ends. None if the play never got as far as having one."""
        table, holdings = self._play.table, self._play.holdings
        return position_of(table, holdings) if table and holdings else None

    @property
    def finished(self) -> bool:
        """Whether every card has been played."""
        table, holdings = self._play.table, self._play.holdings
        return bool(table and holdings and len(table.winners) == holdings.size)

    def position(self, index: int) -> Position | None:
        """The table after this many cards, if the replay got there."""
        if index < len(self.cards):
            return self.cards[index]
        return self.end if index == len(self.cards) else None

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """Those that were finished."""
        table, end = self._play.table, self.end
        if not table or not end:
            return ()
        size, tricks = table.seating.size, []
        for number, winner in enumerate(table.winners):
            cards = self.cards[number * size : (number + 1) * size]
            best = next(played for played in cards if played.seat == winner)
            after = self.position((number + 1) * size) or end
            tricks.append(Trick(number, cards, table.pack.suit[cards[0].card], best, after))
        return tuple(tricks)

    @cached_property
    def taken_back(self) -> tuple[TakenBack, ...]:
        deal, found = self._dealt and self._dealt.deal, []
        for mark in deal.marks if deal else ():
            if deal and mark.kind == "taken-back":
                position = self.position(mark.spot[1] if mark.before else len(deal.play))
                if position:
                    seat, card = position.seat if mark.seat is None else mark.seat, CODES.index(mark.text)
                    found.append(TakenBack(position, seat, card, position.why_not(seat, card), mark))
        return tuple(found)
