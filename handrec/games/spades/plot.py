"""The episodes and asides that only Spades has, for a deal that must be told trick by trick."""

from collections.abc import Iterator
from dataclasses import dataclass

from handrec.analysis import verbs
from handrec.engine.steps import Played, Trick
from handrec.games.spades.verbs import bidding_of, breaks_nil, breaks_spades, covers_nil
from handrec.model.seating import Side
from handrec.model.words import Message
from handrec.narrate.cast import Cast
from handrec.narrate.episodes import Aside, Duck, Episode, Ruff
from handrec.narrate.plot import Plot
from handrec.narrate.sentences import Clause, Shape

_COVERS_TOLD = 2  # for each nil; the closing counts them all


@dataclass(frozen=True)
class Cover(Episode):
    covered: Played
    again: bool
    stands_alone = True

    def clause(self, cast: Cast, nth: int) -> Clause:
        trick = self.tricks[0]
        words = Message(
            "spades/story.covers",
            again=self.again,
            ruffs=verbs.ruffs(cast.outcome, trick.best),
            covered=cast.played(self.covered),
            card=trick.best.card,
        )
        clause = Clause(cast.player(trick.winner), words, 52 if self.again else 46, Shape.PAUSE)
        return cast.after_lead(trick.lead, clause.whole) if self.opens else clause


@dataclass(frozen=True)
class SpadesBroken(Aside):
    played: Played

    def sentence(self, cast: Cast, *, at_once: bool) -> Message:
        if self.played is self.trick.lead:
            return Message("spades/story.only_spades", seat=self.played.seat)
        return Message("spades/story.breaks", seat=self.played.seat, card=self.played.card)

    def folded_into(self, episode: Episode, clause: Clause) -> Clause | None:
        is_the_ruff = isinstance(episode, Ruff) and self.played is self.trick.best
        return clause.adding(Message("spades/story.breaking"), 17) if is_the_ruff else None


@dataclass(frozen=True)
class NilLost(Aside):
    def sentence(self, cast: Cast, *, at_once: bool) -> Message:
        return Message("spades/story.nil_lost", seat=self.trick.winner, at_once=at_once)


@dataclass(frozen=True)
class BidMade(Aside):
    side: Side
    stands_alone = False

    def sentence(self, cast: Cast, *, at_once: bool) -> Message:
        side = cast.seating.side_codes[self.side]
        if at_once:
            return Message("spades/story.that_makes", side=side, bid=verbs.target(cast.outcome, self.side))
        return Message(
            "spades/story.makes_at", side=side, trick=cast.number(self.trick), last=cast.is_last(self.trick)
        )


@dataclass(frozen=True)
class BidLost(Aside):
    side: Side
    stands_alone = False

    def sentence(self, cast: Cast, *, at_once: bool) -> Message:
        side = cast.seating.side_codes[self.side]
        if at_once:
            return Message("spades/story.that_sets", side=side)
        return Message("spades/story.sets_at", side=side, trick=cast.number(self.trick))


class SpadesPlot(Plot):
    def single(self, trick: Trick) -> Episode:
        outcome, best = self.outcome, trick.best
        if covers_nil(outcome, best):
            earlier = outcome.steps.cards[: best.index]
            before = sum(each.seat == best.seat and covers_nil(outcome, each) for each in earlier)
            if before < _COVERS_TOLD:
                return Cover(
                    (trick,), next(each for each in trick.cards if each.seat == best.winning), before > 0
                )
        return super().single(trick)

    def duck(self, trick: Trick) -> Duck | None:
        """With bags and nils about, letting a trick go is no news."""
        return None if bidding_of(self.outcome).contracts else super().duck(trick)

    def card_asides(self, trick: Trick, played: Played) -> Iterator[Aside]:
        yield from super().card_asides(trick, played)
        if breaks_spades(played):
            yield SpadesBroken(trick, played)

    def trick_asides(self, trick: Trick) -> Iterator[Aside]:
        outcome = self.outcome
        if breaks_nil(outcome, trick):
            yield NilLost(trick)
        for side in range(len(self.seating.sides)):
            if verbs.makes(outcome, trick, side):
                yield BidMade(trick, side)
            if verbs.sets(outcome, trick, side):
                yield BidLost(trick, side)
