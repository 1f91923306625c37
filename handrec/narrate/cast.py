"""How a story refers to the players of a deal, and to their cards."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from handrec.analysis import verbs
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.model.cards import Card, Suit
from handrec.model.seating import Seat, Side
from handrec.model.words import Message
from handrec.narrate.sentences import COMPOUND, Clause, Shape, Subject


class Listing(NamedTuple):
    """Several things in a row, with what they add to a clause."""

    words: Message
    weight: int
    shape: Shape


class Cast:
    def __init__(self, outcome: Outcome) -> None:
        self.outcome, self.seating, self.dummy = outcome, outcome.seating, outcome.opening.dummy

    def number(self, trick: Trick) -> int:
        """As a reader counts the tricks."""
        return trick.number + self.outcome.deal.first_trick

    def is_last(self, trick: Trick) -> bool:
        return not verbs.tricks_left(self.outcome, trick)

    def player(self, seat: Seat) -> Subject:
        """Whoever chooses a seat's cards."""
        seat = self.outcome.opening.player_of(seat)
        return Subject(Message("story.seat", seat=seat), seat, 5)

    def partners(self, side: Side) -> Subject:
        return Subject(Message("story.side", side=self.seating.side_codes[side]), None, 10)

    def winners(self, tricks: Sequence[Trick]) -> Subject:
        """The player, or the partners, who won these tricks."""
        first = self.player(tricks[0].winner)
        alone = all(self.player(trick.winner) == first for trick in tricks)
        return first if alone else self.partners(self.seating.side_of(tricks[0].winner))

    def card(self, seat: Seat, card: Card, subject: Seat | None = None) -> Message:
        """A card with its owner, unless that is the subject of the clause."""
        if seat == self.dummy:
            return Message("story.dummys_card", card=card)
        if seat == subject:
            return Message("story.own_card", card=card)
        return Message("story.players_card", seat=seat, card=card)

    def played(self, played: Played, subject: Seat | None = None) -> Message:
        return self.card(played.seat, played.card, subject)

    def own(self, played: Played) -> Message:
        """A card of the clause's subject."""
        return self.played(played, played.seat)

    def winning_cards(self, tricks: Sequence[Trick], subject: Seat | None = None) -> Listing:
        """A player's cards in a row are given their owner once."""
        runs = [list(run) for _, run in groupby((trick.best for trick in tricks), lambda best: best.seat)]
        groups = tuple(
            Message("story.cards", first=self.played(first, subject), more=tuple(each.card for each in more))
            for first, *more in runs
        )
        nested = len(tricks) > len(runs) > 1
        shape = Shape.PAIR if len(tricks) > 1 else Shape.PLAIN
        if nested or len(runs) > 2:
            shape |= COMPOUND if nested else Shape.PAUSE
        owners = sum(4 if run[0].seat == subject else 8 for run in runs)
        weight = owners + 4 * len(tricks) + (1 if len(tricks) > 1 else -2)
        return Listing(Message("story.groups", groups=groups, nested=nested), weight, shape)

    def trumps(self, suit: Suit) -> Message:
        return Message("story.strain", suit=suit)

    def a_card_of(self, suit: Suit) -> Message:
        return Message("story.a_card_of", suit=suit)

    def relation(self, lead: Played) -> Message | None:
        """How a lead stands to the side's earlier ones. Two hands with one player have no such story."""
        outcome, suit = self.outcome, verbs.suit_of(lead)
        if self.dummy is not None and self.seating.same_side(lead.seat, self.dummy):
            return None
        if verbs.switches(outcome, lead):
            return Message("story.switches", suit=suit)
        if verbs.continues(outcome, lead):
            return Message("story.continues", suit=suit)
        return Message("story.returns", suit=suit) if verbs.returns(outcome, lead) else None

    def leads(self, lead: Played) -> Message:
        if not lead.index:
            return Message("story.leads", what=self.own(lead), from_dummy=False)
        what = self.a_card_of(verbs.suit_of(lead))
        return self.relation(lead) or Message("story.leads", what=what, from_dummy=lead.seat == self.dummy)

    def after_lead(self, lead: Played, then: Message) -> Clause:
        """The lead, and a second clause for what came of it."""
        words = Message("story.leads_and", leads=self.leads(lead), then=then)
        return Clause(self.player(lead.seat), words, 40, COMPOUND)
