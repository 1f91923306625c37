"""The episodes that may take in several tricks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from handrec.analysis import verbs
from handrec.engine.steps import Played, Trick
from handrec.model.cards import Suit
from handrec.model.words import Message
from handrec.narrate.cast import Cast, Listing
from handrec.narrate.episodes import Episode, last_trick
from handrec.narrate.sentences import COMPOUND, Clause, Shape


def _only_suit(tricks: Sequence[Trick]) -> Suit | None:
    return tricks[0].suit if all(trick.suit == tricks[0].suit for trick in tricks) else None


@dataclass(frozen=True)
class Stretch(Episode):
    def span(self, cast: Cast) -> Listing:
        """The first, the next or the last so many tricks."""
        tricks = len(self.tricks)
        if cast.is_last(self.tricks[-1]):
            return Listing(Message("story.last_tricks", tricks=tricks), 20, Shape.PLAIN)
        if self.opens:
            return Listing(Message("story.first_tricks", tricks=tricks), 21, Shape.PLAIN)
        return Listing(Message("story.next_tricks", tricks=tricks), 20, Shape.SEQUEL)

    def side_takes(self, cast: Cast, means: Message | None = None) -> Clause:
        who, span = cast.winners(self.tricks), self.span(cast)
        words = Message("story.takes_tricks", plural=who.plural, span=span.words, means=means)
        return Clause(who, words, 6 + span.weight, span.shape)

    def cards_take(self, cast: Cast) -> Clause:
        cards, span = cast.winning_cards(self.tricks), self.span(cast)
        words = Message("story.cards_take", cards=cards.words, span=span.words)
        return Clause(None, words, 6 + cards.weight + span.weight, cards.shape | span.shape)


@dataclass(frozen=True)
class Winners(Stretch):
    """Masters are led, and win."""

    thrown: tuple[Played, ...] = ()  # from the leader's other hand, all of one suit

    def discarding(self, cast: Cast, clause: Clause) -> Clause:
        if not self.thrown:
            return clause
        suit, from_dummy = verbs.suit_of(self.thrown[0]), self.thrown[0].seat == cast.dummy
        return clause.adding(
            Message("story.discarding", cards=len(self.thrown), suit=suit, from_dummy=from_dummy), 31
        )


@dataclass(frozen=True)
class Cash(Winners):
    def clause(self, cast: Cast, nth: int) -> Clause:
        if last := last_trick(cast, self.tricks[0]):
            return last
        who = cast.winners(self.tricks)
        cards = cast.winning_cards(self.tricks, who.seat)
        if self.opens:
            words, weight = Message("story.starts_by_cashing", plural=who.plural, cards=cards.words), 18
        elif nth % 3 == 1:
            words, weight = Message("story.takes_cards", plural=who.plural, cards=cards.words), 6
        else:
            words, weight = Message("story.cashes", plural=who.plural, cards=cards.words), 7
        return self.discarding(cast, Clause(who, words, weight + cards.weight, cards.shape))


@dataclass(frozen=True)
class Run(Winners):
    def clause(self, cast: Cast, nth: int) -> Clause:
        who, first = cast.winners(self.tricks), self.tricks[0]
        from_dummy, closes = first.winner == cast.dummy, cast.is_last(self.tricks[-1])
        words = Message(
            "story.runs",
            plural=who.plural,
            cards=len(self.tricks),
            suit=first.suit,
            opens=self.opens,
            closes=closes,
            from_dummy=from_dummy,
        )
        weight = (30 if self.opens else 17) + (11 if from_dummy else 0) + (27 if closes else 0)
        return self.discarding(cast, Clause(who, words, weight))


@dataclass(frozen=True)
class Crossruff(Stretch):
    def clause(self, cast: Cast, nth: int) -> Clause:
        who, span = cast.winners(self.tricks), self.span(cast)
        words = Message("story.crossruffs", plural=who.plural, span=span.words)
        return Clause(who, words, 15 + span.weight, span.shape)


@dataclass(frozen=True)
class TheRest(Stretch):
    def clause(self, cast: Cast, nth: int) -> Clause:
        if all(verbs.is_trump(trick.best) for trick in self.tricks):
            means = Listing(cast.trumps(verbs.suit_of(self.tricks[0].best)), 6, Shape.PLAIN)
        elif len(self.tricks) == 2:
            means = cast.winning_cards(self.tricks, cast.winners(self.tricks).seat)
        else:
            return self.side_takes(cast)
        clause = self.side_takes(cast, means.words)
        return clause._replace(own_weight=clause.own_weight + 6 + means.weight, shape=means.shape)


@dataclass(frozen=True)
class RuffsBetween(Stretch):
    """One side wins a trick, and the same player on the other ruffs the next, again and again."""

    def clause(self, cast: Cast, nth: int) -> Clause:
        won, ruffed = self.tricks[::2], self.tricks[1::2]
        who, ruffer = cast.winners(won), ruffed[0].winner
        cards = cast.winning_cards(won, who.seat)
        words = Message(
            "story.ruffs_between",
            plural=who.plural,
            cards=cards.words,
            player=cast.player(ruffer).name,
            suit=_only_suit(ruffed),
            in_dummy=ruffer == cast.dummy,
        )
        return Clause(who, words, 50 + cards.weight, COMPOUND)


@dataclass(frozen=True)
class Takes(Stretch):
    """Plain tricks to one side."""

    def clause(self, cast: Cast, nth: int) -> Clause:
        who, suit, tricks = cast.winners(self.tricks), _only_suit(self.tricks), len(self.tricks)
        if suit is not None and tricks > 2:
            return Clause(who, Message("story.takes_suit", plural=who.plural, tricks=tricks, suit=suit), 24)
        if tricks > 3 or (tricks == 3 and who.plural):
            return self._by_suit(self.side_takes(cast))
        if nth % 2:
            return self.cards_take(cast)
        cards = cast.winning_cards(self.tricks, who.seat)
        words = Message("story.takes_more", plural=who.plural, tricks=tricks, cards=cards.words)
        return Clause(who, words, 27 + cards.weight, cards.shape)

    def _by_suit(self, clause: Clause) -> Clause:
        """With the suits, if that makes a short list."""
        suits = tuple(Counter(trick.suit for trick in self.tricks).items())
        if len(suits) == 2 or (len(suits) == 3 and len(self.tricks) > 4):
            return clause.adding(Message("story.by_suit", suits=suits), 4 + 15 * len(suits))
        return clause


@dataclass(frozen=True)
class Exchange(Stretch):
    """Plain tricks that go back and forth."""

    def clause(self, cast: Cast, nth: int) -> Clause:
        if nth % 2:
            return self.cards_take(cast)
        cards, span = cast.winning_cards(self.tricks), self.span(cast)
        words = Message("story.tricks_go_to", span=span.words, cards=cards.words)
        return Clause(None, words, 7 + cards.weight + span.weight, cards.shape | span.shape)
