"""A deal with a declarer, played by the rules with every card known. Each fact is worked out once."""

from collections.abc import Sequence
from functools import cached_property

from handrec.analysis import verbs
from handrec.analysis.count import TrickCount, trick_count_of
from handrec.analysis.declarer import gives_up_guard
from handrec.analysis.finesse import Finesse, finesse_in
from handrec.analysis.ledger import Ledger, ledger_of
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.model.cards import (
    SUIT_MASKS,
    SUITS,
    TEN,
    Card,
    Suit,
    card_of,
    cards_in,
    length_in,
    mask_of,
    rank_of,
    suit_of,
)
from handrec.model.contracts import TRICKS
from handrec.model.seating import Seat, left_of, opposite, right_of, side_of

LAST_CHOICE = 10  # counted from 0. After this trick, too few cards are left for most technique
_BAD_BREAK = 3


class PlayedDeal:
    def __init__(self, outcome: Outcome) -> None:
        assert outcome.declarer is not None and outcome.trumps is not None and outcome.holdings
        self.outcome, self.dealt, self.tricks = outcome, outcome.holdings.known, outcome.steps.tricks
        self.declarer, self.dummy, self.trumps = outcome.declarer, opposite(outcome.declarer), outcome.trumps
        self.defenders = (left_of(self.declarer), right_of(self.declarer))
        self.plain_suits = [suit for suit in SUITS if suit != self.trumps]
        self.rounds = [[trick for trick in self.tricks if trick.suit == suit] for suit in SUITS]
        self.won = [trick for trick in self.tricks if self.is_ours(trick.winner)]
        self.lost = [trick for trick in self.tricks if not self.is_ours(trick.winner)]
        self.ruffed = [trick for trick in self.tricks if verbs.ruffs(outcome, trick.best)]

    @cached_property
    def count(self) -> TrickCount:
        count = trick_count_of(self.outcome)
        assert count
        return count

    @cached_property
    def finesses(self) -> dict[int, Finesse]:
        """By the number of the trick."""
        return {trick.number: found for trick in self.tricks if (found := finesse_in(self.outcome, trick))}

    @cached_property
    def ledger(self) -> Ledger:
        return ledger_of(self.outcome, self.count, self.finesses)

    @cached_property
    def short(self) -> int:
        """The tricks by which the contract fails, if the result is known."""
        target, tricks = self.outcome.opening.target, self.outcome.tricks
        return max(0, target - tricks[side_of(self.declarer)]) if target and tricks else 0

    @property
    def fails(self) -> bool:
        return self.short > 0

    @property
    def spare(self) -> int:
        """The tricks that declarer can afford to lose."""
        return TRICKS - (self.outcome.opening.target or 0)

    @cached_property
    def settling_trick(self) -> Trick | None:
        return verbs.settling_trick(self.outcome, side_of(self.declarer))

    def is_in_time(self, trick: Trick) -> bool:
        """Whether the result is still open as it begins."""
        return not self.settling_trick or trick.number <= self.settling_trick.number

    @cached_property
    def leads_in_time(self) -> list[Trick]:
        return [trick for trick in self.tricks if self.is_ours(trick.lead.seat) and self.is_in_time(trick)]

    @cached_property
    def wasted(self) -> list[Card]:
        """Declarer's side-suit masters thrown away, or led and ruffed, while the result is still open."""
        return [
            each.card
            for trick in self.tricks[: LAST_CHOICE + 1]
            for each in (trick.cards if self.is_in_time(trick) else ())
            if self.is_ours(each.seat) and not verbs.is_trump(each) and each is not trick.best
            if not verbs.is_in_suit(each)
            or (each is trick.lead and trick in self.won and trick in self.ruffed)
            if each.known.is_master(each.seat, each.card)
        ]

    @cached_property
    def unguarded(self) -> dict[Suit, Played]:
        """By suit, a defender's first discard that gave declarer a trick there."""
        cards = [each for t in self.tricks for each in t.cards if suit_of(each.card) != t.suit]
        cards = [each for each in cards if not self.is_ours(each.seat)]
        return {verbs.suit_of(each): each for each in reversed(cards) if gives_up_guard(self.outcome, each)}

    def is_ours(self, seat: Seat) -> bool:
        return seat in (self.declarer, self.dummy)

    def discards(self, suit: Suit, before: Trick | None = None) -> list[Played]:
        """Declarer's and dummy's."""
        tricks = self.tricks[: before.number] if before else self.tricks
        cards = (each for trick in tricks if trick.suit != suit for each in trick.cards)
        return [each for each in cards if self.is_ours(each.seat) and suit_of(each.card) == suit]

    def holder(self, card: Card) -> Seat:
        return next(seat for seat, hand in enumerate(self.dealt) if hand >> card & 1)

    def length(self, seat: Seat, suit: Suit, hands: Sequence[int] | None = None) -> int:
        return length_in((hands or self.dealt)[seat], suit)

    def split(self, suit: Suit) -> tuple[int, int]:
        shorter, longer = sorted(self.length(seat, suit) for seat in self.defenders)
        return longer, shorter

    def breaks_badly(self, suit: Suit) -> bool:
        longer, shorter = self.split(suit)
        return longer - shorter >= _BAD_BREAK

    def theirs(self, hands: Sequence[int], suit: Suit) -> int:
        return (hands[self.defenders[0]] | hands[self.defenders[1]]) & SUIT_MASKS[suit]

    def ours(self, hands: Sequence[int], suit: Suit) -> int:
        return (hands[self.declarer] | hands[self.dummy]) & SUIT_MASKS[suit]

    def masters(self, hands: Sequence[int], suit: Suit) -> list[Card]:
        return cards_in(
            self.tricks[0].lead.known.pack.masters(self.ours(hands, suit), self.theirs(hands, suit))
        )

    def made_good(self, trick: Trick, suit: Suit) -> list[Card]:
        """The cards that this trick makes masters, beyond the sure ones, and that then win or still could."""
        if not (extra := self.ours(trick.after.hands, suit) & self._extra_winners):
            return []
        pack = trick.lead.known.pack
        before, after = (pack.masters(extra, self.theirs(at.hands, suit)) for at in (trick.lead, trick.after))
        return cards_in(after & ~before)

    def high_cards_made_good(self, trick: Trick) -> list[Card]:
        """A small card that is good only because the suit has run out belongs to its length."""
        new = self.made_good(trick, trick.suit)
        return [card for card in new if rank_of(card) >= TEN or self.theirs(trick.after.hands, trick.suit)]

    @cached_property
    def _extra_winners(self) -> int:
        cards = {t.best.card for t in self.won if self.ledger[t.number] != "sure" and t not in self.ruffed}
        end = self.tricks[-1].after.hands
        for suit, combination in enumerate(self.count.suits):
            if rounds := max(self.length(seat, suit, end) for seat in (self.declarer, self.dummy)):
                sure = [card_of(suit, rank) for rank in combination.best[: self.count.sure[suit]]]
                cards |= set(self.masters(end, suit)[:rounds]).difference(sure)
        return mask_of(cards)


def played_deal(outcome: Outcome) -> PlayedDeal | None:
    holdings = outcome.holdings
    if outcome.declarer is None or outcome.trumps is None or outcome.deal.ending:
        return None
    is_known = holdings and holdings.whole and holdings.size == 13
    is_played = is_known and not outcome.irregular and not outcome.halted and outcome.steps.tricks
    return PlayedDeal(outcome) if is_played else None
