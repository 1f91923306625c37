"""A bot does one thing: given what a seat has seen, it advises a move."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from handrec.engine.moves import due_in
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import LOOK, SeatView, view_at, view_of
from handrec.model.cards import CODES, Card
from handrec.model.words import Message
from handrec.robots.following import try_to_win
from handrec.robots.leading import natural_lead
from handrec.robots.playing import Player


@dataclass(frozen=True)
class Advice:
    """A move, spelt as in `legal_moves`, and what is to be said for it."""

    move: str
    said: Message = field(repr=False)

    @property
    def why(self) -> str:
        """In words. It tells nothing that the seat cannot see."""
        return str(self.said)


class Bot(ABC):
    @abstractmethod
    def advise(self, view: SeatView) -> Advice:
        """One of the view's moves, of which there is at least one."""


class QuickBot(Bot):
    """It needs no solver. As it stands it plays a plain game of tricks, and a game adds what it knows."""

    def advise(self, view: SeatView) -> Advice:
        if view.phase != "play":
            return self.before_play(view)
        return advice_to_play(view, view.legal[0] if len(view.legal) == 1 else self.card(view))

    def before_play(self, view: SeatView) -> Advice:
        return plain_advice(view, view.moves[0])

    def card(self, view: SeatView) -> Card:
        """One of several legal cards."""
        return try_to_win(view) if view.trick else natural_lead(view)


def advice_to_play(view: SeatView, card: Card) -> Advice:
    return Advice(CODES[card], Message("hints.play", card=card, does=_what_it_does(view, card), top=view.top))


def _what_it_does(view: SeatView, card: Card) -> str:
    if len(view.legal) == 1:
        return "forced"
    if not view.trick:
        return "leads"
    if view.pack.winner((*view.trick, card)) == len(view.trick):
        return "wins" if view.plays_last else "beats"
    return "partner" if view.winning == view.partner else "loses"


def plain_advice(view: SeatView, move: str) -> Advice:
    """For a move of any phase, with no more to say than what it is."""
    if move == LOOK:
        return Advice(move, Message("hints.look"))
    if view.phase == "play":
        return advice_to_play(view, CODES.index(move))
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
