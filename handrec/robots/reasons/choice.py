"""A card that a seat means to play, and what the seat can tell about it."""

from dataclasses import dataclass

from handrec.engine.seat_view import SeatView
from handrec.model.cards import Card, Suit, mask_of
from handrec.model.seating import Seat
from handrec.robots.following import still_to_play


@dataclass(frozen=True)
class CardChoice:
    view: SeatView
    card: Card

    @property
    def suit(self) -> Suit:
        return self.view.pack.suit[self.card]

    @property
    def mine(self) -> list[Card]:
        """This hand's cards of the suit, lowest first."""
        return self.view.mine(self.suit)

    @property
    def partners(self) -> list[Card]:
        return self.view.may_hold(self.view.partner, self.suit)

    @property
    def theirs(self) -> list[Card]:
        return self.view.against(self.suit)

    @property
    def mate(self) -> str:
        """What the player calls the hand opposite."""
        if not self.view.sees_partner:
            return "partner"
        return "hand" if self.view.seat == self.view.opening.dummy else "dummy"

    @property
    def equals(self) -> list[Card]:
        same = self.view.known.equals(self.view.seat, self.card, self.view.trick)
        return [card for card in self.mine if same >> card & 1]

    @property
    def is_lowest(self) -> bool:
        return self.mine[0] in self.equals

    @property
    def is_highest(self) -> bool:
        return self.mine[-1] in self.equals

    @property
    def is_master(self) -> bool:
        return self.view.is_master(self.card)

    @property
    def is_trump(self) -> bool:
        return self.suit == self.view.trumps

    @property
    def beats(self) -> bool:
        """Whether it would be winning the trick so far."""
        return self.card in self.view.winners()

    @property
    def partner_is_winning(self) -> bool:
        return self.view.winning is not None and self.view.winning == self.view.partner

    @property
    def waiting(self) -> list[Seat]:
        """The opponents who have yet to play to this trick."""
        return [seat for seat in still_to_play(self.view) if seat in self.view.opponents]

    @property
    def led(self) -> Suit:
        return self.suit if self.view.led is None else self.view.led

    def above(self, card: Card, cards: list[Card]) -> tuple[Card, ...]:
        """Those of a suit's cards that outrank this one, highest first."""
        return tuple(each for each in reversed(cards) if self.view.pack.above[card] >> each & 1)

    def threats(self, card: Card) -> tuple[Card, ...]:
        """The higher cards of its suit that a waiting opponent may play."""
        view, suit = self.view, self.view.pack.suit[card]
        seats = [seat for seat in self.waiting if suit == self.led or self._may_trump(seat)]
        return self.above(card, view.by_rank({each for seat in seats for each in view.may_hold(seat, suit)}))

    def _may_trump(self, seat: Seat) -> bool:
        view = self.view
        follows = seat in view.in_view and view.may_hold(seat, self.led)
        return self.led != view.trumps and not follows and bool(view.may_hold(seat, view.trumps))

    def may_be_trumped(self, card: Card) -> bool:
        return self.view.pack.suit[card] != self.view.trumps and any(map(self._may_trump, self.waiting))

    @property
    def trumper(self) -> Seat | None:
        """A waiting opponent who is known to be out of the suit led, and may have a trump."""
        return next((seat for seat in self.waiting if self.view.can_ruff(seat, self.led)), None)

    def holds(self, card: Card) -> bool:
        """Whether only a ruff that nothing foretells can beat a card that is winning."""
        return not self.threats(card) and (self.trumper is None or not self.may_be_trumped(card))

    @property
    def is_no_choice(self) -> bool:
        return mask_of(self.equals) == mask_of(self.view.legal)
