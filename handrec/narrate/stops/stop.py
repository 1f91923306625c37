"""What a stop is."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from handrec.engine.results import Turn
from handrec.engine.steps import Position
from handrec.model.cards import Card
from handrec.model.problems import Problem
from handrec.model.seating import Seat
from handrec.model.words import Message
from handrec.narrate.notes import Note
from handrec.narrate.questions import Quiz

Phase = Literal["before", "play", "after"]


class NextMove(NamedTuple):
    """What can be done next."""

    words: Message
    blind: Message | None = None  # other words, for a reader who cannot see that player's hand
    position: Position | None = None  # if a card is due
    turn: Turn | None = None  # if a move before the play is
    barred: Message | None = None  # why the player's other cards may not be played

    @property
    def seat(self) -> Seat | None:
        due = self.position or self.turn
        return due.seat if due else None


NOTHING_MORE = NextMove(Message("stops.nothing_more"))


@dataclass(slots=True)
class Stop:
    kind: str
    happened: Message  # only what every seat can see
    rule: str
    phase: Phase
    played: int  # how many cards
    spoken: int  # how many bids, calls or announcements
    dummy_down: bool
    passed: int = 0  # how many of the opening's passes have been made
    choice: NextMove = NOTHING_MORE
    position: Position | None = None  # the table before the card that the stop is about
    said: tuple[Seat | None, Message] | None = None  # who spoke, and what the table shows for it
    meaning: Message | None = None  # what a stated system says that the call shows
    settles: bool = False  # from here on it is known what is to be played
    winner: Seat | None = None
    tried: tuple[Seat, Card] | None = None  # a card that was taken back, or that broke a rule
    blind_rule: str | None = None  # if only those who see the hand can know that `rule` applies
    rule_was_given: bool = False  # a moment ago, so that its name is enough
    count: Message | None = None  # declarer's tricks, for a reader who sees both of those hands
    problem: Problem | None = None
    insights: list[Message] = field(default_factory=list)  # these need every hand in view
    advice: list[Message] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    quizzes: list[Quiz] = field(default_factory=list)

    @property
    def notes_and_questions(self) -> list[Note]:
        return self.notes + [quiz.question for quiz in self.quizzes]
