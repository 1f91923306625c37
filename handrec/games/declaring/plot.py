"""The episodes and asides of declarer's play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from handrec.analysis import verbs
from handrec.analysis.declarer import (
    draws_trumps,
    gives_up_guard,
    is_declaring,
    trump_round,
    trumps_out,
)
from handrec.analysis.finesse import Finesse, finesse_in
from handrec.engine.steps import Played, Trick
from handrec.model.seating import side_of
from handrec.model.words import Message
from handrec.narrate.cast import Cast
from handrec.narrate.episodes import Aside, Episode, OneTrick
from handrec.narrate.plot import Plot
from handrec.narrate.sentences import COMPOUND, Clause, Shape

_LAST_DISCARD = 9  # the last trick, counted from 0, at which a discard is news


@dataclass(frozen=True)
class Finessing(OneTrick):
    finesse: Finesse

    def told(self, cast: Cast, trick: Trick, nth: int) -> Clause:
        declarer = cast.player(trick.lead.seat)
        card = cast.played(self.finesse.played, declarer.seat)
        if self.finesse.fate == "covered":
            cover, won = cast.played(trick.cards[1]), cast.played(trick.best, declarer.seat)
            words = Message("declaring/story.finesse_covered", card=card, cover=cover, won=won)
            return Clause(declarer, words, 70, COMPOUND)
        if not self.finesse.holds:
            words = Message("declaring/story.finesse_loses", card=card, won=cast.played(trick.best))
            return Clause(declarer, words, 44, Shape.PAUSE)
        if nth:
            return Clause(None, Message("declaring/story.another_finesse", card=card), 34, Shape.PAUSE)
        return Clause(declarer, Message("declaring/story.finesse_wins", card=card), 30, Shape.PAUSE)


@dataclass(frozen=True)
class DrawsTrumps(Episode):
    again: bool  # trumps have been led before

    def clause(self, cast: Cast, nth: int) -> Clause:
        declarer, rounds = cast.winners(self.tricks), len(self.tricks)
        cards = cast.winning_cards(self.tricks, declarer.seat)
        if self.again:
            words = Message(
                "declaring/story.draws_last", trumps=trumps_out(self.tricks[0]), cards=cards.words
            )
            return Clause(declarer, words, 40 + cards.weight, cards.shape)
        if rounds > 3:
            return Clause(declarer, Message("declaring/story.draws", rounds=rounds, cards=None), 28)
        words = Message("declaring/story.draws", rounds=rounds, cards=cards.words)
        return Clause(declarer, words, 34 + cards.weight, cards.shape)


@dataclass(frozen=True)
class TrumpRounds(Episode):
    """Rounds of trumps that leave some out."""

    again: bool

    def clause(self, cast: Cast, nth: int) -> Clause:
        declarer = cast.winners(self.tricks)
        cards = cast.winning_cards(self.tricks, declarer.seat)
        words = Message(
            "declaring/story.rounds", rounds=len(self.tricks), again=self.again, cards=cards.words
        )
        return Clause(declarer, words, 38 + cards.weight, cards.shape | Shape.PAUSE)


@dataclass(frozen=True)
class ContractMade(Aside):
    won: int
    stands_alone = False

    def sentence(self, cast: Cast, *, at_once: bool) -> Message:
        if at_once:
            return Message("declaring/story.that_makes", won=self.won)
        return Message("declaring/story.makes_at", trick=cast.number(self.trick))


@dataclass(frozen=True)
class ContractSet(Aside):
    lost: int
    stands_alone = False

    def sentence(self, cast: Cast, *, at_once: bool) -> Message:
        if at_once:
            return Message("declaring/story.that_sets", lost=self.lost)
        return Message("declaring/story.sets_at", trick=cast.number(self.trick))


@dataclass(frozen=True)
class Unguard(Aside):
    played: Played

    def sentence(self, cast: Cast, *, at_once: bool) -> Message:
        played = self.played
        return Message(
            "declaring/story.unguards", seat=played.seat, card=played.card, suit=verbs.suit_of(played)
        )


class DeclarerPlot(Plot):
    def card_asides(self, trick: Trick, played: Played) -> Iterator[Aside]:
        yield from super().card_asides(trick, played)
        if not is_declaring(self.outcome, played.seat) and gives_up_guard(self.outcome, played):
            yield Unguard(trick, played)

    def trick_asides(self, trick: Trick) -> Iterator[Aside]:
        outcome = self.outcome
        # At the last trick, the score says it better.
        if outcome.declarer is None or not verbs.tricks_left(outcome, trick):
            return
        side = side_of(outcome.declarer)
        if verbs.makes(outcome, trick, side):
            yield ContractMade(trick, verbs.counted(outcome, trick, side))
        if verbs.sets(outcome, trick, side):
            yield ContractSet(trick, trick.number + 1 - verbs.counted(outcome, trick, side))

    def own_stretch(self, start: int) -> Episode | None:
        tricks = self.stretch(start, lambda t: trump_round(self.outcome, t) and not self.is_a(t, Finessing))
        if not tricks:
            return None
        again = any(verbs.is_trump(trick.lead) for trick in self.tricks[:start])
        if draws_trumps(self.outcome, tricks):
            return DrawsTrumps(tricks, again)
        return TrumpRounds(tricks, again) if len(tricks) > 1 else None

    def single(self, trick: Trick) -> Episode:
        finesse = finesse_in(self.outcome, trick)
        return Finessing((trick,), finesse) if finesse else super().single(trick)

    def is_building(self, trick: Trick) -> bool:
        return is_declaring(self.outcome, trick.lead.seat) or super().is_building(trick)

    def is_notable(self, lead: Played) -> bool:
        is_defender = self.outcome.declarer is not None and not is_declaring(self.outcome, lead.seat)
        return not is_defender and super().is_notable(lead)

    def thrown_on(self, tricks: Sequence[Trick]) -> tuple[Played, ...]:
        """What declarer throws from the other hand, if it is all of one suit."""
        outcome = self.outcome
        if not is_declaring(outcome, tricks[0].winner) or tricks[-1].number > _LAST_DISCARD:
            return ()
        thrown = tuple(
            each for each in map(verbs.partners_card, tricks) if each and verbs.discards(outcome, each)
        )
        return thrown if len(set(map(verbs.suit_of, thrown))) == 1 else ()
