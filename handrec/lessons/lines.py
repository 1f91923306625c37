"""A lesson's lines of play. Declarer follows the textbook, and the solver says only whether that works."""

from collections.abc import Sequence
from typing import NamedTuple

from handrec.analysis.declarer import is_declaring
from handrec.analysis.solver import best_cards, cards_that_reach, nearest
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import SeatView, view_at
from handrec.lessons.recipe import Idea
from handrec.lessons.textbook import ROUTINE, Step, is_honour
from handrec.model.cards import NOTRUMP, Card, suit_of
from handrec.model.record import Deal
from handrec.model.seating import side_of
from handrec.robots.playing import Player, played_out


class UnsuitableDeal(Exception):
    """These cards do not teach the lesson."""


class KeyCard(NamedTuple):
    place: int  # in the play
    answers: int


def tricks_over(line: Outcome) -> int:
    assert line.tricks and line.declarer is not None and line.opening.target
    return line.tricks[side_of(line.declarer)] - line.opening.target


def at_best(robot: Player) -> Player:
    """A natural opening lead, and then no card that costs a trick."""

    def player(outcome: Outcome, table: TrickPlay) -> Card:
        natural = robot(outcome, table)
        is_free = not table.cards or table.legal().bit_count() == 1
        return natural if is_free else nearest(natural, best_cards(table))

    return player


def _offered(steps: Sequence[Step], view: SeatView) -> list[Card]:
    return next(filter(None, (step(view) for step in steps)), [])


def _first_of(cards: Sequence[Card], allowed: int) -> Card | None:
    return next((card for card in cards if allowed >> card & 1), None)


def _throws_honour(view: SeatView, card: Card) -> bool:
    return view.led is not None and suit_of(card) not in (view.led, view.trumps) and is_honour(card)


class Lines:
    """Each method raises UnsuitableDeal as soon as its line goes otherwise than the lesson needs."""

    def __init__(self, start: Outcome, idea: Idea, robot: Player) -> None:
        assert start.opening.target
        self.start, self.idea, self.target = start, idea, start.opening.target
        self.best = at_best(robot)
        self.key: KeyCard | None = None

    def right(self) -> tuple[Deal, KeyCard]:
        deal = played_out(self.start, self._right_card)
        if not self.key:
            raise UnsuitableDeal
        return deal, self.key

    def wrong(self, shared: Sequence[Card]) -> Deal:
        """The same cards up to the key card, and then the mistake."""

        def player(outcome: Outcome, table: TrickPlay) -> Card:
            at = len(table.cards)
            return shared[at] if at < len(shared) else self._wrong_card(outcome, table)

        return played_out(self.start, player)

    def _right_card(self, outcome: Outcome, table: TrickPlay) -> Card:
        if not is_declaring(outcome, table.turn):
            card = self.best(outcome, table)
            if not table.cards and self.idea.lead not in (None, suit_of(card)):
                raise UnsuitableDeal
            return card
        view, safe = view_at(outcome, table), cards_that_reach(table, self.target)
        is_made = table.won_by(side_of(table.turn)) >= self.target
        offered = _offered(ROUTINE if is_made else (*self.idea.steps, *ROUTINE), view)
        if is_made and not offered:
            return self.best(outcome, table)
        chosen = _first_of(offered, safe)
        if chosen is None or (not is_made and _throws_honour(view, chosen)):
            raise UnsuitableDeal
        if not self.key and (self.idea.key(view) if self.idea.key else not table.trick):
            self.key = self._key_card(table, chosen, safe)
        return chosen

    def _key_card(self, table: TrickPlay, chosen: Card, safe: int) -> KeyCard:
        idea = self.idea
        # The question speaks of the count, which tricks that the defenders have cashed would have changed.
        is_late = not idea.key and len(table.winners) > (1 if table.pack.trumps == NOTRUMP else 3)
        if is_late or not idea.answers >> chosen & 1 or (idea.only_way and safe & ~idea.answers):
            raise UnsuitableDeal
        return KeyCard(len(table.cards), safe & idea.answers)

    def _wrong_card(self, outcome: Outcome, table: TrickPlay) -> Card:
        """Declarer makes no second mistake, so it is the first that sinks the contract."""
        if not is_declaring(outcome, table.turn):
            return self.best(outcome, table)
        view, safe = view_at(outcome, table), cards_that_reach(table, self.target)
        erring = _offered(self.idea.mistake, view)
        offered = erring or _offered((*self.idea.steps, *ROUTINE), view)
        if (chosen := _first_of(offered, safe)) is not None:
            return chosen
        is_doomed = bool(offered) and not safe
        still_hopes = table.won_by(side_of(table.turn)) + table.hands[table.turn].bit_count() >= self.target
        if erring or (is_doomed and still_hopes and not table.trick):
            return offered[0]
        chosen = _first_of(offered, best_cards(table)) if is_doomed else None
        return self.best(outcome, table) if chosen is None else chosen
