"""The whole deal as it looks to the player on lead."""

from functools import cached_property

from handrec.analysis.suit_layout import DECLARER, DUMMY, HOLDERS, LEFT, PARTNER, RIGHT
from handrec.model.cards import SUITS, Suit
from handrec.robots.cardplay.forecast import prospects
from handrec.robots.cardplay.guesses import Guesses


class Outlook:
    def __init__(self, guesses: Guesses) -> None:
        self.guesses, self.view = guesses, guesses.view
        self.suits = [prospects(guesses, suit) for suit in SUITS]
        self.declarers_top = sum(suit.declarers_top for suit in self.suits)
        self.defenders_top = sum(suit.defenders_top for suit in self.suits)
        self.declarers_to_come = sum(suit.declarers_to_come for suit in self.suits)
        self.defenders_to_come = sum(suit.defenders_to_come for suit in self.suits)
        self.hurry = min(1, self.declarers_top / self.view.tricks_left) ** 2  # 1 if declarer has the rest

        self.trumps = {holder: guesses.length(holder, self.view.trumps) for holder in HOLDERS}
        self.their_trumps = max(self.trumps[LEFT], self.trumps[RIGHT])  # the longer defender's
        self.short_hand = DUMMY if self.trumps[DUMMY] <= self.trumps[DECLARER] else DECLARER
        self.long_hand = PARTNER[self.short_hand]
        self._lengths = [
            (guesses.length(self.short_hand, suit), guesses.length(self.long_hand, suit)) for suit in SUITS
        ]

    def rounds(self, suit: Suit) -> float:
        """To which both of declarer's hands can follow."""
        return min(self._lengths[suit])

    def is_solid(self, suit: Suit) -> bool:
        return self.suits[suit].declarers_top > max(self._lengths[suit]) - 0.3

    def losers_to_ruff(self, suit: Suit) -> float:
        """Those of the long trump hand that nothing but a ruff can save."""
        short, long = self._lengths[suit]
        return max(0, long - max(short, self.suits[suit].declarers))

    @cached_property
    def ruffs_needed(self) -> float:
        return min(sum(map(self.losers_to_ruff, self.view.side_suits)), self.trumps[self.short_hand])

    @cached_property
    def ruffs_wanted(self) -> float:
        """With those that would save a finesse, or set up a suit."""
        wanted = sum(
            max(0, long - max(short, self.suits[suit].declarers_top))
            for suit, (short, long) in enumerate(self._lengths)
            if suit != self.view.trumps and short <= 2
        )
        return min(wanted, self.trumps[self.short_hand])

    def ruffs_lost(self, ruffs: float, rounds: float) -> float:
        """How many of them are lost by so many rounds of trumps."""
        return max(0, ruffs - max(0, self.trumps[self.short_hand] - rounds))

    def discards(self, suit: Suit) -> float:
        """Those that declarer can take on a side suit at once."""
        return max(0, self.suits[suit].declarers_top - self.rounds(suit))

    def later_discards(self, suit: Suit) -> float:
        return max(0, self.suits[suit].declarers - self.rounds(suit))

    @cached_property
    def all_discards(self) -> float:
        return sum(map(self.discards, self.view.side_suits))

    @cached_property
    def ruff_threat(self) -> float:
        """Roughly the chance that the defenders can soon get a ruff."""
        chances = (
            self.guesses.ruffs_after(holder, suit, rounds) / (1 + rounds)
            for suit in self.view.side_suits
            for holder in (LEFT, RIGHT)
            for rounds in (0, 1)
            if self.their_trumps and self.rounds(suit) > rounds
        )
        return min(1, sum(chances))
