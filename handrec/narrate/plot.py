"""Group the tricks of a deal into the episodes of its story. A game adds its own in a subclass."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile

from handrec.analysis import verbs
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.model.cards import JACK, NOTRUMP
from handrec.narrate.episodes import (
    Aside,
    DrivesOut,
    Duck,
    Episode,
    LeadHolds,
    Lost,
    Overruff,
    PartnerWins,
    RevokeAside,
    Ruff,
)
from handrec.narrate.stretches import Cash, Crossruff, Exchange, RuffsBetween, Run, Takes, TheRest

_KEEPS_THE_LEAD = (Cash, LeadHolds, PartnerWins)
_PLAIN = (*_KEEPS_THE_LEAD, Lost)
_EARLY = range(1, 8)  # the tricks, counted from 0, at which setting up a winner is news


class Plot:
    def __init__(self, outcome: Outcome) -> None:
        self.outcome, self.seating, self.tricks = outcome, outcome.seating, outcome.steps.tricks

    def episodes(self, start: int = 0) -> Iterator[Episode]:
        """Those after the first `start` tricks. The first finder to match wins."""
        finders = (
            *(self.own_stretch, self._crossruff, self._suit_run, self._ruffs_between),
            *(self._the_rest, self._taking, self._cashing, self._exchange),
        )
        while start < len(self.tricks):
            episode = next(filter(None, (find(start) for find in finders)), self.singles[start])
            yield episode
            start += len(episode.tricks)

    def asides_in(self, episode: Episode) -> list[Aside]:
        return [aside for trick in episode.tricks for aside in self._asides[trick.number]]

    # What a game may change

    def card_asides(self, trick: Trick, played: Played) -> Iterator[Aside]:
        if verbs.revokes(self.outcome, played):
            yield RevokeAside(trick, played)

    def trick_asides(self, trick: Trick) -> Iterator[Aside]:
        return iter(())

    def own_stretch(self, start: int) -> Episode | None:
        """An episode of the game's own that begins at this trick. It comes before any other."""
        return None

    def single(self, trick: Trick) -> Episode:
        """A trick, as it would be told by itself."""
        outcome, lead, best = self.outcome, trick.lead, trick.best
        if beaten := verbs.overruffed(outcome, best):
            return Overruff((trick,), beaten)
        if verbs.ruffs(outcome, best):
            master = verbs.ruffed_master(trick)
            return Ruff((trick,), master if master and verbs.rank_of(master) >= JACK else None)
        # At the last two tricks there is too little choice for technique to be news.
        is_late = trick.number >= outcome.rules.setup.hand_size - 2
        if not is_late and verbs.suit_of(best) == trick.suit and (episode := self.technique(trick)):
            return episode
        if best is lead:
            cashes = verbs.cashes(trick, sees_partner=self._sees_partner(trick))
            return Cash((trick,), self.thrown_on([trick])) if cashes else LeadHolds((trick,))
        if self.seating.same_side(best.seat, lead.seat):
            return PartnerWins((trick,))
        return Lost((trick,), verbs.follows(best) and self.is_notable(lead))

    def technique(self, trick: Trick) -> Episode | None:
        """What there is to remark in a trick that is won in the suit led."""
        if trick.number in _EARLY and self.is_building(trick) and (spent := verbs.drives_out(trick)):
            return DrivesOut((trick,), spent)
        return self.duck(trick)

    def duck(self, trick: Trick) -> Duck | None:
        for played in trick.cards[1:]:
            if (kept := verbs.ducks(trick, played)) is not None:
                return Duck((trick,), played, kept, verbs.holds_up(trick, played) is not None)
        return None

    def is_building(self, trick: Trick) -> bool:
        """Whether a winner that the leader sets up is likely to matter."""
        return trick.lead.known.pack.trumps == NOTRUMP

    def is_notable(self, lead: Played) -> bool:
        """Whether a lead that loses is worth naming."""
        return verbs.rank_of(lead) >= JACK

    def thrown_on(self, tricks: Sequence[Trick]) -> tuple[Played, ...]:
        """The discards on these winners that are worth telling."""
        return ()

    # Finding the episodes

    @cached_property
    def singles(self) -> list[Episode]:
        return [self.single(trick) for trick in self.tricks]

    @cached_property
    def _asides(self) -> list[list[Aside]]:
        return [
            [
                *(aside for played in trick.cards for aside in self.card_asides(trick, played)),
                *self.trick_asides(trick),
            ]
            for trick in self.tricks
        ]

    def stretch(self, start: int, fits: Callable[[Trick], bool]) -> tuple[Trick, ...]:
        """The tricks from `start` that all fit, stopping at one that must be told for itself."""

        def may_join(trick: Trick) -> bool:
            asides = self._asides[trick.number]
            alone = self.singles[trick.number].stands_alone or any(aside.stands_alone for aside in asides)
            return not alone and fits(trick)

        return tuple(takewhile(may_join, self.tricks[start:]))

    def is_a(self, trick: Trick, *kinds: type[Episode]) -> bool:
        return isinstance(self.singles[trick.number], kinds)

    def _sees_partner(self, trick: Trick) -> bool:
        dummy = self.outcome.opening.dummy
        return dummy is not None and self.seating.same_side(trick.lead.seat, dummy)

    def _same_winners(self, start: int, trick: Trick) -> bool:
        return self.seating.same_side(trick.winner, self.tricks[start].winner)

    def _is_free(self, start: int, trick: Trick) -> bool:
        """Whether no better episode begins at a later trick."""
        return trick.number == start or not (self.own_stretch(trick.number) or self._suit_run(trick.number))

    def _crossruff(self, start: int) -> Episode | None:
        tricks = self.stretch(start, lambda t: self.is_a(t, Ruff, Overruff) and self._same_winners(start, t))
        return Crossruff(tricks) if verbs.crossruffs(self.outcome, tricks) else None

    def _suit_run(self, start: int) -> Episode | None:
        tricks = self.stretch(start, lambda t: t.suit == self.tricks[start].suit and self.is_a(t, Cash))
        runs = verbs.runs(tricks, sees_partner=self._sees_partner(self.tricks[start]))
        return Run(tricks, self.thrown_on(tricks)) if runs else None

    def _the_rest(self, start: int) -> Episode | None:
        tricks = self.stretch(start, lambda t: self.is_a(t, *_PLAIN, Ruff) and self._same_winners(start, t))
        fits = start and 1 < len(tricks) < 5 and not verbs.tricks_left(self.outcome, tricks[-1])
        return TheRest(tricks) if fits else None

    def _ruffs_between(self, start: int) -> Episode | None:
        tricks = self.stretch(start, lambda trick: self.is_a(trick, *_PLAIN, Ruff))

        def fits(pair: tuple[Trick, Trick]) -> bool:
            won, ruffed = pair
            same_players = self._same_winners(start, won) and ruffed.winner == tricks[1].winner
            is_ruffed = self.is_a(ruffed, Ruff) and not self.is_a(won, Ruff)
            return same_players and is_ruffed and not self._same_winners(start, ruffed)

        pairs = list(takewhile(fits, zip(tricks[::2], tricks[1::2], strict=False)))
        return RuffsBetween(tricks[: 2 * len(pairs)]) if start and len(pairs) > 1 else None

    def _cashing(self, start: int) -> Episode | None:
        tricks = self.stretch(start, lambda t: self.is_a(t, Cash) and self._is_free(start, t))[:4]
        return Cash(tricks, self.thrown_on(tricks)) if len(tricks) > 1 else None

    def _taking(self, start: int) -> Episode | None:
        def fits(trick: Trick) -> bool:
            ours = self.is_a(trick, *_KEEPS_THE_LEAD) and self._same_winners(start, trick)
            return ours and self._is_free(start, trick)

        tricks, cashed = self.stretch(start, fits)[:7], self._cashing(start)
        return Takes(tricks) if start and len(tricks) > (len(cashed.tricks) if cashed else 1) else None

    def _exchange(self, start: int) -> Episode | None:
        tricks = self.stretch(start, lambda t: self.is_a(t, *_PLAIN) and self._is_free(start, t))[:4]
        turns = sum(self.is_a(trick, Lost) for trick in tricks[1:])
        return Exchange(tricks) if start and turns > 1 else None
