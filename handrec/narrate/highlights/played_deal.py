"""The course of a deal whose every card is known, as the finders of its events ask about it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from handrec.analysis import verbs
from handrec.analysis.count import TrickCount, TrickSource
from handrec.analysis.declarer import finesses, gives_up_guard
from handrec.analysis.ledger import ledger_of, short_trump_hand
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.model.cards import SUIT_MASKS, Card, Suit, card_of, cards_in
from handrec.model.seating import Seat, left_of, opposite, right_of, same_side, side_of
from handrec.model.words import Message
from handrec.narrate.cast import Cast

LAST_CHOICE = 10  # counted from 0. After this trick, too few cards are left for technique


class Event(NamedTuple):
    """One thing that a story can tell, in one sentence."""

    theme: str | None
    at: int  # the trick, counted from 0, that gives it its place in the story
    weight: float  # roughly the tricks that it decided
    words: Message
    tricks: tuple[Trick, ...] = ()  # those whose outcome it tells
    source: TrickSource | None = None  # the one in the count that it bears on


class PlayedDeal:
    def __init__(self, outcome: Outcome, count: TrickCount, cast: Cast) -> None:
        assert outcome.declarer is not None and outcome.trumps is not None and outcome.holdings
        self.outcome, self.count, self.cast = outcome, count, cast
        self.declarer, self.dummy, self.trumps = outcome.declarer, opposite(outcome.declarer), outcome.trumps
        self.defenders = (left_of(self.declarer), right_of(self.declarer))
        self.dealt, self.tricks = outcome.holdings.known, outcome.steps.tricks
        self.ledger, self.short_hand = ledger_of(outcome, count), short_trump_hand(outcome, count)
        self.won = [trick for trick in self.tricks if self.is_ours(trick.winner)]
        self.lost = [trick for trick in self.tricks if not self.is_ours(trick.winner)]

    def is_ours(self, seat: Seat) -> bool:
        return same_side(seat, self.declarer)

    def says(self, name: str, **arguments: object) -> Message:
        return Message(f"declaring/highlights.{name}", **arguments)

    def card(self, card: Card) -> Message:
        """With its owner, unless that is declarer."""
        return self.cards([card])

    def cards(self, cards: Iterable[Card]) -> Message:
        """Each owner is named once, and declarer only among others."""
        by_seat: dict[Seat, list[Card]] = {}
        for card in cards:
            seat = next(seat for seat, hand in enumerate(self.dealt) if hand >> card & 1)
            by_seat.setdefault(seat, []).append(card)
        alone = self.declarer if len(by_seat) == 1 else None
        groups = tuple(
            Message("story.cards", first=self.cast.card(seat, first, alone), more=tuple(more))
            for seat, (first, *more) in by_seat.items()
        )
        nested = len(groups) > 1 and any(len(each) > 1 for each in by_seat.values())
        return Message("story.groups", groups=groups, nested=nested)

    @cached_property
    def fails(self) -> bool:
        target, tricks = self.outcome.opening.target, self.outcome.tricks
        return bool(target and tricks and tricks[side_of(self.declarer)] < target)

    def length(self, seat: Seat, suit: Suit, hands: Sequence[int] | None = None) -> int:
        return ((hands or self.dealt)[seat] & SUIT_MASKS[suit]).bit_count()

    def split(self, suit: Suit) -> tuple[int, int]:
        shorter, longer = sorted(self.length(seat, suit) for seat in self.defenders)
        return longer, shorter

    def theirs(self, hands: Sequence[int], suit: Suit) -> int:
        return (hands[self.defenders[0]] | hands[self.defenders[1]]) & SUIT_MASKS[suit]

    def ours(self, hands: Sequence[int], suit: Suit) -> int:
        return (hands[self.declarer] | hands[self.dummy]) & SUIT_MASKS[suit]

    def is_ruff(self, trick: Trick) -> bool:
        return verbs.ruffs(self.outcome, trick.best)

    def rounds(self, suit: Suit) -> list[Trick]:
        return [trick for trick in self.tricks if trick.suit == suit]

    def masters(self, hands: Sequence[int], suit: Suit) -> list[Card]:
        best = self.theirs(hands, suit).bit_length()
        return [card for card in cards_in(self.ours(hands, suit)) if card >= best]

    def made_good(self, trick: Trick, suit: Suit) -> list[Card]:
        """The cards that this trick makes masters, beyond the sure ones, and that then win or still could."""
        before = self.masters(trick.lead.hands, suit)
        new = [card for card in self.masters(trick.after.hands, suit) if card not in before]
        return [card for card in new if card in self._extra_winners]

    @cached_property
    def _extra_winners(self) -> set[Card]:
        cards = {t.best.card for t in self.won if self.ledger[t.number] != "sure" and not self.is_ruff(t)}
        end = self.tricks[-1].after.hands
        for suit, combination in enumerate(self.count.suits):
            rounds = max(self.length(seat, suit, end) for seat in (self.declarer, self.dummy))
            sure = [card_of(suit, rank) for rank in combination.best[: combination.sure]]
            cards |= set(self.masters(end, suit)[:rounds]).difference(sure)
        return cards

    @cached_property
    def finessed(self) -> dict[int, Played]:
        """By trick, the card that was finessed, where the trick was won in its suit."""
        tricks = [trick for trick in self.tricks[: LAST_CHOICE + 1] if verbs.is_in_suit(trick.best)]
        return {trick.number: card for trick in tricks if (card := finesses(self.outcome, trick))}

    @cached_property
    def unguarded(self) -> dict[Suit, Played]:
        """By suit, a defender's first discard that gave declarer a trick there."""
        discards = [
            played for trick in self.tricks for played in trick.cards if not self.is_ours(played.seat)
        ]
        return {
            verbs.suit_of(each): each for each in reversed(discards) if gives_up_guard(self.outcome, each)
        }
