"""Trick play. `TrickPlay.legal` is the one place that says which cards may be played."""

from collections.abc import Sequence

from handrec.cards import Card, Seat
from handrec.pack import Pack

FOLLOW_SUIT, NOT_BROKEN, NOT_HELD = "follow-suit", "spades-not-broken", "card-not-held"


class TrickPlay:
    """The cards still held, as far as they are known, and the trick on the table."""

    __slots__ = (
        *(
            "_best",
            "_power",
            "barred",
            "cards",
            "follow",
            "hands",
            "leaders",
            "pack",
            "turn",
            "winners",
            "winning",
        ),
    )

    def __init__(self, hands: Sequence[int], pack: Pack, leader: Seat, barred_lead: bool = False) -> None:
        self.hands, self.pack, self.turn = list(hands), pack, leader
        self.barred = pack.masks[pack.trumps] if barred_lead else 0  # trumps, until they are broken
        self.follow = 0  # the cards of the suit led, while a trick is under way
        self.cards: list[Card] = []
        self.leaders: list[Seat] = []
        self.winners: list[Seat] = []
        self.winning, self._best, self._power = leader, 0, pack.power[0]

    def legal(self) -> tuple[int, str | None]:
        """The cards that may be played now, and the rule that bars the rest of the hand."""
        hand = self.hands[self.turn]
        if self.follow:
            if following := hand & self.follow:
                return following, FOLLOW_SUIT
        elif self.barred and (others := hand & ~self.barred):
            return others, NOT_BROKEN
        return hand, None

    def refusal(self, card: Card) -> str | None:
        """The rule that bars a card, or None."""
        legal, rule = self.legal()
        if legal >> card & 1:
            return None
        return rule if self.hands[self.turn] >> card & 1 else NOT_HELD

    def play(self, card: Card) -> None:
        """Play a card that is held. It need not be legal, since a revoke may stand."""
        turn, cards = self.turn, self.cards
        self.hands[turn] ^= 1 << card
        cards.append(card)
        if self.barred and self.barred >> card & 1:
            self.barred = 0
        if not self.follow:
            suit = self.pack.suit[card]
            self.follow, self._power = self.pack.masks[suit], self.pack.power[suit]
            self.winning, self._best = turn, self._power[card]
            self.leaders.append(turn)
        elif self._power[card] > self._best:
            self.winning, self._best = turn, self._power[card]
        if len(cards) & 3:
            self.turn = (turn + 1) & 3
        else:
            self.turn, self.follow = self.winning, 0
            self.winners.append(self.winning)

    @property
    def trick(self) -> list[Card]:
        """The cards of the trick that is under way."""
        return self.cards[len(self.cards) & ~3 :]

    def seat_of(self, index: int) -> Seat:
        return (self.leaders[index >> 2] + index) & 3

    def won_by_seat(self) -> list[int]:
        return [self.winners.count(seat) for seat in range(4)]

    def won_by_side(self) -> tuple[int, int]:
        north_south = self.winners.count(0) + self.winners.count(2)
        return north_south, len(self.winners) - north_south
