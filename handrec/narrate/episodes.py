"""What an episode and an aside are, and the episodes of a single trick."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from handrec.analysis import verbs
from handrec.engine.steps import Played, Trick
from handrec.model.cards import JACK, LITTLE_JOKER, Card, rank_of
from handrec.model.words import Message
from handrec.narrate.cast import Cast
from handrec.narrate.sentences import COMPOUND, Clause, Shape


@dataclass(frozen=True)
class Episode(ABC):
    """Some tricks in a row that are told in one clause."""

    tricks: tuple[Trick, ...]
    stands_alone: ClassVar[bool] = False  # no longer episode may take it in

    @property
    def opens(self) -> bool:
        return self.tricks[0].number == 0

    @abstractmethod
    def clause(self, cast: Cast, nth: int) -> Clause:
        """`nth` is how many of its kind came before, so that the wording can vary."""


@dataclass(frozen=True)
class Aside(ABC):
    """Something that a trick changed, told after its episode."""

    trick: Trick
    stands_alone: ClassVar[bool] = True  # its trick is told by itself

    @abstractmethod
    def sentence(self, cast: Cast, *, at_once: bool) -> Message:
        """`at_once` if it comes straight after the clause for its own trick."""

    def folded_into(self, episode: Episode, clause: Clause) -> Clause | None:
        """The episode's clause with this said too, if it needs no sentence of its own."""
        return None


@dataclass(frozen=True)
class RevokeAside(Aside):
    played: Played

    def sentence(self, cast: Cast, *, at_once: bool) -> Message:
        return Message("story.revoke", seat=self.played.seat, card=self.played.card)


def last_trick(cast: Cast, trick: Trick) -> Clause | None:
    """At the last trick nobody has a choice, so only its winner is told."""
    if not trick.number or not cast.is_last(trick):
        return None
    return Clause(None, Message("story.last_trick", card=cast.played(trick.best)), 30)


@dataclass(frozen=True)
class OneTrick(Episode):
    def clause(self, cast: Cast, nth: int) -> Clause:
        return last_trick(cast, self.tricks[0]) or self.told(cast, self.tricks[0], nth)

    @abstractmethod
    def told(self, cast: Cast, trick: Trick, nth: int) -> Clause: ...


def _wins(cast: Cast, trick: Trick) -> Message:
    return Message("story.card_wins", card=cast.played(trick.best))


@dataclass(frozen=True)
class Ruff(OneTrick):
    master: Played | None  # an opponent's honour that would have won

    def told(self, cast: Cast, trick: Trick, nth: int) -> Clause:
        best, winner = trick.best, cast.player(trick.winner)
        is_honour = best.card >= LITTLE_JOKER or rank_of(best.card) >= JACK
        card, in_dummy = cast.own(best) if is_honour else None, best.seat == cast.dummy
        weight = 12 if is_honour else 9 if in_dummy else 0

        def ruffs(what: Message | None = None) -> Message:
            return Message("story.ruffs", what=what, card=card, in_dummy=in_dummy)

        if self.opens:
            return cast.after_lead(trick.lead, Clause(winner, ruffs(), weight).whole)
        if self.master:
            return Clause(winner, ruffs(cast.played(self.master)), 16 + weight)
        if nth % 2 and (leads := cast.relation(trick.lead)):
            words = Message("story.leads_which", leads=leads, player=winner.name, does=ruffs())
            return Clause(cast.player(trick.lead.seat), words, 36 + weight, Shape.PAUSE)
        if nth % 3 == 2 and verbs.was_played_before(cast.outcome, trick):
            return Clause(
                winner, ruffs(Message("story.next_card_of", suit=trick.suit)), 21 + weight, Shape.SEQUEL
            )
        return Clause(winner, ruffs(Message("story.a_card_of", suit=trick.suit)), 14 + weight)


@dataclass(frozen=True)
class Overruff(OneTrick):
    first_ruff: Played

    def told(self, cast: Cast, trick: Trick, nth: int) -> Clause:
        ruffer = cast.player(self.first_ruff.seat)
        what = None if self.opens else Message("story.a_card_of", suit=trick.suit)
        ruffs = Message("story.ruffs", what=what, card=None, in_dummy=self.first_ruff.seat == cast.dummy)
        winner = cast.player(trick.winner).name
        words = Message("story.overruffed", ruffs=ruffs, player=winner, card=cast.own(trick.best))
        return _after_opening_lead(cast, trick, Clause(ruffer, words, 50, COMPOUND))


def _after_opening_lead(cast: Cast, trick: Trick, clause: Clause) -> Clause:
    if trick.number:
        return clause
    words = Message("story.leads_then", leads=cast.leads(trick.lead), then=clause.whole)
    return Clause(cast.player(trick.lead.seat), words, 15 + clause.weight, clause.shape)


@dataclass(frozen=True)
class DrivesOut(OneTrick):
    spent: Played

    def told(self, cast: Cast, trick: Trick, nth: int) -> Clause:
        leader, won = cast.player(trick.lead.seat), cast.played(trick.best)
        if nth % 2 or cast.player(self.spent.seat) != leader:
            return Clause(None, Message("story.card_drives_out", spent=cast.played(self.spent), won=won), 31)
        return Clause(
            leader, Message("story.drives_out", spent=cast.played(self.spent, leader.seat), won=won), 33
        )


@dataclass(frozen=True)
class Duck(OneTrick):
    low: Played
    kept: Card
    holds_up: bool

    def told(self, cast: Cast, trick: Trick, nth: int) -> Clause:
        seat = self.low.seat
        wins = Message("story.lead_wins") if self.opens and trick.best is trick.lead else _wins(cast, trick)
        if self.holds_up and nth % 2 == 0:
            words = Message("story.holds_up", card=cast.card(seat, self.kept, seat), wins=wins)
        else:
            words = Message("story.ducks", suit=trick.suit, wins=wins)
        return _after_opening_lead(cast, trick, Clause(cast.player(seat), words, 35, COMPOUND))


@dataclass(frozen=True)
class LeadHolds(OneTrick):
    """A lead that is no master wins."""

    def told(self, cast: Cast, trick: Trick, nth: int) -> Clause:
        winner = cast.player(trick.winner)
        if self.opens:
            return Clause(
                winner, Message("story.leads_and_holds", leads=cast.leads(trick.lead)), 25, Shape.PAUSE
            )
        return Clause(winner, Message("story.wins_a_trick", card=cast.own(trick.best)), 25)


@dataclass(frozen=True)
class PartnerWins(OneTrick):
    def told(self, cast: Cast, trick: Trick, nth: int) -> Clause:
        lead, outcome = trick.lead, cast.outcome
        turns = cast.relation(lead) and (verbs.switches(outcome, lead) or verbs.continues(outcome, lead))
        if turns or not verbs.follows(trick.best):
            return cast.after_lead(lead, _wins(cast, trick))
        leader = cast.player(lead.seat)
        words = Message("story.leads_to", leads=cast.leads(lead), card=cast.played(trick.best, leader.seat))
        return Clause(leader, words, 35 if lead.seat == cast.dummy else 28)


@dataclass(frozen=True)
class Lost(OneTrick):
    """An opponent of the leader wins."""

    honour: bool  # an honour is led and beaten in its suit, and is worth naming

    def told(self, cast: Cast, trick: Trick, nth: int) -> Clause:
        lead, leader, won = trick.lead, cast.player(trick.lead.seat), cast.played(trick.best)
        if self.opens:
            return cast.after_lead(lead, _wins(cast, trick))
        if self.honour and nth % 2 == 0:
            return Clause(leader, Message("story.loses", what=cast.own(lead), won=won), 27)
        if nth % 2 and (leads := cast.relation(lead)):
            return Clause(leader, Message("story.leads_won_by", leads=leads, won=won), 36, Shape.PAUSE)
        if nth % 3 == 1:
            what = Message("story.a_card_of", suit=trick.suit)
            return Clause(leader, Message("story.loses", what=what, won=won), 27)
        winner, card = cast.player(trick.winner), cast.own(trick.best)
        if nth % 3 == 2 or not verbs.was_played_before(cast.outcome, trick):
            words = Message("story.wins_next_trick", suit=trick.suit, card=card)
            return Clause(winner, words, 42, Shape.SEQUEL | Shape.PAUSE)
        return Clause(winner, Message("story.wins_next", suit=trick.suit, card=card), 32, Shape.SEQUEL)
