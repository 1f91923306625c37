"""A lesson's lines of play. The players follow the textbook, and the solver says only whether that works."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from typing import NamedTuple

from handrec.analysis.best_play import cashing
from handrec.analysis.declarer import is_declaring
from handrec.analysis.open_table import OpenTable
from handrec.analysis.solver import best_cards, cards_that_reach, nearest
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import SeatView, view_at
from handrec.lessons.recipe import Idea
from handrec.lessons.textbook import ROUTINE, Step, go_on_with_the_lead, is_honour
from handrec.model.cards import NOTRUMP, SUIT_MASKS, TEN, Card, cards_in, rank_of, suit_of
from handrec.model.contracts import TRICKS
from handrec.model.record import Deal
from handrec.model.seating import left_of, opposite, side_of
from handrec.robots.playing import Player, played_out

_LATEST = 5  # tricks, before a defender's question
_ENDING = 6  # tricks, in which a habit plays as naturally as the robot, and far more quickly


class UnsuitableDeal(Exception):
    """These cards do not teach the lesson."""


class Decision(NamedTuple):
    """The point at which the two lines part."""

    view: SeatView
    table: TrickPlay
    right: Card
    wrong: Card
    safe: int  # the cards after which the pupil's side still reaches its target, as the cards lie

    @property
    def place(self) -> int:
        return len(self.table.cards)


def tricks_over(line: Outcome) -> int:
    assert line.tricks and line.declarer is not None and line.opening.target
    return line.tricks[side_of(line.declarer)] - line.opening.target


def at_best(robot: Player) -> Player:
    """A natural opening lead, and then no card that costs a trick."""

    def player(outcome: Outcome, table: TrickPlay) -> Card:
        if table.legal().bit_count() == 1:
            return table.legal().bit_length() - 1
        if not table.cards:
            return robot(outcome, table)
        best = best_cards(table)
        best = best & ~_ruffs_and_discards(table) or best
        if best.bit_count() == 1 or table.hands[table.turn].bit_count() <= _ENDING:
            return min(cards_in(best), key=partial(cashing, OpenTable.of(table)))
        return _plainly(nearest(robot(outcome, table), best), best, table)

    return player


def _ruffs_and_discards(table: TrickPlay) -> int:
    """The leads that either opponent could ruff while the other throws a loser."""
    trumps, left = table.pack.trumps, left_of(table.turn)
    one, other = table.hands[left], table.hands[opposite(left)]
    if table.trick or trumps == NOTRUMP or not (one & SUIT_MASKS[trumps] and other & SUIT_MASKS[trumps]):
        return 0
    return sum(mask for mask in SUIT_MASKS if not (one | other) & mask)


def _plainly(card: Card, allowed: int, table: TrickPlay) -> Card:
    """The lowest of the suit, in place of a card that cannot win or a middling one in second seat."""
    wins = table.pack.winner((*table.trick, card)) == len(table.trick)
    is_idle = not wins or (len(table.trick) == 1 and rank_of(card) < TEN and _has_rival(card, table))
    return min(cards_in(allowed & SUIT_MASKS[suit_of(card)])) if is_idle else card


def _has_rival(card: Card, table: TrickPlay) -> bool:
    return not table.pack.is_master(card, table.hands[left_of(table.turn)])


def _offered(steps: Sequence[Step], view: SeatView) -> list[Card]:
    return next(filter(None, (step(view) for step in steps)), [])


def _first_of(cards: Sequence[Card], allowed: int) -> Card | None:
    return next((card for card in cards if allowed >> card & 1), None)


def is_discard(view: SeatView, card: Card) -> bool:
    return view.led is not None and suit_of(card) not in (view.led, view.trumps)


class Lines:
    """Each method raises UnsuitableDeal as soon as its line goes otherwise than the lesson needs."""

    def __init__(self, start: Outcome, idea: Idea, robot: Player) -> None:
        assert start.opening.target
        self.start, self.idea, self.robot, self.best = start, idea, robot, at_best(robot)
        self.target = start.opening.target  # of the pupil's side
        self.plan = (*idea.steps, *ROUTINE)
        self.decision: Decision | None = None

    def has_its_lead(self) -> bool:
        """The opening lead is the robot's, which goes by the textbook."""
        assert self.start.play
        return self.idea.lead is None or self.idea.lead == suit_of(self.robot(self.start, self.start.play))

    def right(self) -> Deal:
        return played_out(self.start, self._right_card)

    def wrong(self, decision: Decision) -> Deal:
        """The same cards up to the mistake, and after it none that costs a trick."""
        shared = (*decision.table.cards, decision.wrong)

        def player(outcome: Outcome, table: TrickPlay) -> Card:
            at = len(table.cards)
            return shared[at] if at < len(shared) else self._card_after_the_mistake(outcome, table)

        return played_out(self.start, player)

    def _card_after_the_mistake(self, outcome: Outcome, table: TrickPlay) -> Card:
        """A declarer who still has hope goes on with the plan, so that the line shows why it now fails."""
        if not is_declaring(outcome, table.turn):
            return self._sound_card((), outcome, table)
        card = self._sound_card(self.idea.after, outcome, table)
        has_hope = table.won_by(side_of(left_of(table.turn))) <= TRICKS - self.target
        if self.idea.pupil is None and has_hope and not table.trick:
            planned = _offered((*self.idea.after, *self.idea.steps), view_at(outcome, table))
            if planned and card not in planned:
                raise UnsuitableDeal
        return card

    def _sound_card(self, first: Sequence[Step], outcome: Outcome, table: TrickPlay) -> Card:
        """Each side keeps to its plan wherever that costs nothing."""
        if table.cards and table.legal().bit_count() > 1:
            is_ours = is_declaring(outcome, table.turn)
            steps = self.plan if is_ours else (*self.idea.defence, go_on_with_the_lead)
            view = view_at(outcome, table)
            offered = [card for step in (*first, *steps) for card in step(view)]
            if offered and (chosen := _first_of(offered, best_cards(table))) is not None:
                return chosen
        return self.best(outcome, table)

    def _right_card(self, outcome: Outcome, table: TrickPlay) -> Card:
        if not is_declaring(outcome, table.turn):
            is_scripted = self.idea.defence and table.cards and not self.decision
            scripted = _offered(self.idea.defence, view_at(outcome, table)) if is_scripted else []
            return scripted[0] if scripted else self._sound_card((), outcome, table)
        idea, view, safe = self.idea, view_at(outcome, table), cards_that_reach(table, self.target)
        is_made = table.won_by(side_of(table.turn)) >= self.target
        offered = _offered(ROUTINE if is_made else self.plan, view)
        if is_made and not offered:
            return self.best(outcome, table)
        chosen = _first_of(offered, safe)
        if chosen is None or (not is_made and is_discard(view, chosen) and is_honour(chosen)):
            raise UnsuitableDeal
        if idea.mistake and not self.decision and (idea.key(view) if idea.key else not table.trick):
            # The question speaks of the count, which the defenders' tricks would have changed.
            if not idea.key and len(table.winners) > (1 if table.pack.trumps == NOTRUMP else 3):
                raise UnsuitableDeal
            self._decide(view, table, chosen, safe)
        return chosen

    def _decide(self, view: SeatView, table: TrickPlay, right: Card, safe: int) -> None:
        idea = self.idea
        assert idea.mistake
        wrong = _first_of(idea.mistake(view), ~safe)
        if (
            wrong is None
            or not (safe & idea.answers) >> right & 1
            or (idea.only_way and safe & ~idea.answers)
        ):
            raise UnsuitableDeal
        kept = deepcopy(table, {id(table.pack): table.pack, id(table.seating): table.seating})
        self.decision = Decision(view, kept, right, wrong, safe)


class DefenceLines(Lines):
    """Declarer's steps and the defenders' are a script, which leads to the pupil's decision."""

    def __init__(self, start: Outcome, idea: Idea, robot: Player) -> None:
        super().__init__(start, idea, robot)
        self.target, self.plan = TRICKS - self.target + 1, idea.steps

    def _right_card(self, outcome: Outcome, table: TrickPlay) -> Card:
        if self.decision:
            return self._sound_card((), outcome, table)
        idea, view = self.idea, view_at(outcome, table)
        if len(table.winners) > _LATEST:
            raise UnsuitableDeal
        if is_declaring(outcome, table.turn):
            # A contract that was there to be made would be set by declarer's error, and not by the pupil.
            if len(table.cards) == 1 and cards_that_reach(table, TRICKS - self.target + 1):
                raise UnsuitableDeal
            offered = _offered(idea.steps, view)
            if not (offered or table.trick):
                raise UnsuitableDeal
            return offered[0] if offered else _plainly(self.robot(outcome, table), table.legal(), table)
        assert idea.key
        if table.turn != idea.pupil or not (rights := idea.key(view)):
            if not table.cards:
                return self.robot(outcome, table)
            if not table.trick:
                raise UnsuitableDeal  # a lead by the defence would be a decision of its own
            offered = _offered(idea.defence, view)
            return offered[0] if offered else _plainly(self.robot(outcome, table), table.legal(), table)
        safe = cards_that_reach(table, self.target)
        if (right := _first_of(rights, safe)) is None:
            raise UnsuitableDeal
        self._decide(view, table, right, safe)
        return right
