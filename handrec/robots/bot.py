"""A bot does one thing: given what a seat has seen, it advises a move."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property, partial

from handrec.engine.moves import due_in
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import LOOK, SeatView, view_at, view_of
from handrec.model.cards import CODES, Card
from handrec.model.words import Message, sentences
from handrec.robots.following import try_to_win
from handrec.robots.leading import natural_lead
from handrec.robots.playing import Player
from handrec.robots.reasons.choice import CardChoice
from handrec.robots.reasons.following import why_follow
from handrec.robots.reasons.leads import why_lead


class Advice:
    """A move, spelt as in `legal_moves`, and what is to be said for it.

    Robots that only play never read the reasons, so a function may stand in until they are asked for.
    """

    def __init__(self, move: str, said: Message | Callable[[], Sequence[Message]]) -> None:
        self.move, self._said = move, said

    @cached_property
    def claims(self) -> tuple[Message, ...]:
        """Each sentence as data: its arguments are the facts that it states."""
        return (self._said,) if isinstance(self._said, Message) else tuple(self._said())

    @property
    def said(self) -> Message:
        return sentences(*self.claims)

    @property
    def why(self) -> str:
        """In words. It tells nothing that the seat cannot see."""
        return str(self.said)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Advice) and (self.move, self.claims) == (other.move, other.claims)

    def __hash__(self) -> int:
        return hash(self.move)

    def __repr__(self) -> str:
        return f"Advice(move={self.move!r})"


class Bot(ABC):
    @abstractmethod
    def advise(self, view: SeatView) -> Advice:
        """One of the view's moves, of which there is at least one."""

    def reasons(self, choice: CardChoice) -> list[Message]:
        """What speaks for a card, whoever chose it. There may be nothing."""
        if choice.view.trick:
            return why_follow(choice)
        return [found] if (found := why_lead(choice)) else []

    def advice_to_play(self, view: SeatView, card: Card) -> Advice:
        return Advice(CODES[card], partial(self._explained, view, card))

    def _explained(self, view: SeatView, card: Card) -> list[Message]:
        choice = CardChoice(view, card)
        if len(view.legal) == 1:
            return [_action(choice)]
        if choice.is_no_choice:
            return [_action(choice), Message("hints.equals", cards=tuple(reversed(view.legal)))]
        return [_action(choice), *(self.reasons(choice) or [Message("hints.no_reason")])]


class QuickBot(Bot):
    """It needs no solver. As it stands it plays a plain game of tricks, and a game adds what it knows."""

    def advise(self, view: SeatView) -> Advice:
        if view.phase != "play":
            return self.before_play(view)
        return self.advice_to_play(view, view.legal[0] if len(view.legal) == 1 else self.card(view))

    def before_play(self, view: SeatView) -> Advice:
        return plain_advice(view, view.moves[0])

    def card(self, view: SeatView) -> Card:
        """One of several legal cards."""
        return try_to_win(view) if view.trick else natural_lead(view)


def _action(choice: CardChoice) -> Message:
    view = choice.view
    if len(view.legal) == 1:
        does = "forced"
    elif choice.suit == choice.led:
        does = "follows" if view.trick else "leads"
    else:
        does = "trumps" if choice.is_trump and choice.beats else "discards"
    return Message("hints.play", card=choice.card, does=does, from_dummy=view.seat == view.opening.dummy)


def plain_advice(view: SeatView, move: str) -> Advice:
    """For a move of any phase, with no more to say than what it is."""
    if move == LOOK:
        return Advice(move, Message("hints.look"))
    if view.phase == "play":
        return Advice(move, _action(CardChoice(view, CODES.index(move))))
    if view.phase == "passed":
        return Advice(move, Message("hints.give", card=CODES.index(move)))
    return Advice(move, Message("hints.choose", move=view.rules.game.move_name(view.due, move)))


def next_move(outcome: Outcome, bot: Bot) -> Advice:
    """A seat's move must be due. A blind bid is offered first, and only then are the cards shown."""
    due = due_in(outcome)
    assert due and due.seat is not None
    advice = bot.advise(view_of(outcome, due.seat, looked=False))
    return bot.advise(view_of(outcome, due.seat)) if advice.move == LOOK else advice


def seated(bot: Bot) -> Player:
    """The bot at a table that is being played out. It is not asked about a card that is forced."""

    def player(outcome: Outcome, table: TrickPlay) -> Card:
        legal = table.legal()
        if legal.bit_count() == 1:
            return legal.bit_length() - 1
        return CODES.index(bot.advise(view_at(outcome, table)).move)

    return player
