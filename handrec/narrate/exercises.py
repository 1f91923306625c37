"""The questions of a worksheet: those that any deal poses, then the author's own.

A question on a move is set with what that player sees, and the other questions keep to those hands.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from handrec.analysis.turning_points import TurningPoint
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Position
from handrec.model.cards import Card
from handrec.model.seating import Seat
from handrec.model.words import Message, sentences
from handrec.narrate.game_story import by_side
from handrec.narrate.notes import Note
from handrec.narrate.questions import Quiz, theme_of
from handrec.narrate.stops import Stop
from handrec.narrate.wording import results_of

_WORD = re.compile(r"[♠♥♦♣]?\w+")  # a card is one word, and no number
_TRICKS_IN_MIND = 2  # after more, a pupil is shown the cards that are left


class Sight(NamedTuple):
    """The hands that go with a question."""

    seats: frozenset[Seat]
    at: Position | None = None  # None for the hands as dealt
    covered: tuple[Card, ...] = ()  # these stay in their hands, where a gap would show them


class Exercise(NamedTuple):
    question: Message
    answer: Message
    asked: Note | None = None  # the author's question, which `question` leads up to
    calls: int = 0  # how much of the auction to show with it, if the sheet has not shown that much
    played: int = 0  # and how many cards
    covered: tuple[Card, ...] = ()  # those of them that answer earlier questions
    covered_calls: tuple[int, ...] = ()  # by their places
    sight: Sight | None = None  # if the diagrams above will not do
    overleaf: bool = False  # it shows a hand that the question before it must not


class Worksheet:
    """The worksheet of a plain trick game. A game's `worksheet` may extend it."""

    def __init__(
        self,
        outcome: Outcome,
        stops: Sequence[Stop],
        points: Sequence[TurningPoint] = (),
        *,
        all_open: bool = False,
    ) -> None:
        self.outcome, self.turning_points, self.all_open = outcome, points, all_open
        asking = [stop for stop in stops if stop.quizzes]
        # A lesson's later questions follow from its first answer, which paper cannot keep back.
        self.stops = asking[:1] if theme_of(outcome.deal) else asking

    @cached_property
    def exercises(self) -> list[Exercise]:
        outcome, results = self.outcome, results_of(self.outcome)
        asked, is_whole = list(self._asked()), not outcome.deal.ending
        counts = is_whole and not self.hides_calls and not self.states_a_number
        exercises = [
            *(self.before_the_play() if is_whole else ()),
            *(exercise for in_play, exercise in asked if not in_play),
            *(self.on_the_count() if counts else ()),
            *(exercise for in_play, exercise in asked if in_play),
        ]
        if key := self._key_card:
            at = outcome.steps.cards[key.played]
            question = sentences(self.before_a_card(at), key.question)
            sight = Sight(self.seen, at) if self._has_moved_on(at) else None
            exercises.append(key._replace(question=question, sight=sight))
        if outcome.deal.ending and outcome.tricks:
            question = Message("worksheet.ending", leader=outcome.opening.leader, trumps=outcome.trumps)
            # To be played out, it needs the hands that the author's questions kept back.
            sight = Sight(self._seen_by(None)) if self.hides_hands else None
            exercises.append(Exercise(question, results.tricks, sight=sight, overleaf=bool(sight)))
        # The tricks that a score is worked from would tell how a question on the play comes out.
        if outcome.working and not outcome.revokes and not self.hides_calls and self.cards_shown is None:
            exercises.append(Exercise(sentences(self._adjustments(), self.score_question()), results.scores))
        return exercises

    def _adjustments(self) -> Message | None:
        figures = tuple((figure.who, figure.value) for figure in self.outcome.deal.adjust)
        return Message("worksheet.adjusted", figures=figures) if figures else None

    def asks_about(self, part: str) -> bool:
        return any(quiz.part == part for stop in self.stops for quiz in stop.quizzes)

    @property
    def states_a_number(self) -> bool:
        """An author's question that does may hold a count of points or tricks."""
        numbers = {str(Message("names.number", value=value)) for value in range(1, 14)}
        texts = (quiz.question.text.lower() for stop in self.stops for quiz in stop.quizzes)
        return any(word in numbers or word.isdecimal() for text in texts for word in _WORD.findall(text))

    @cached_property
    def _in_play(self) -> list[Stop]:
        return [stop for stop in self.stops if stop.played or stop.choice.position]

    @cached_property
    def _key_card(self) -> Exercise | None:
        """An author who asks about the play has chosen the moment."""
        if self._in_play or self.hides_calls or self.outcome.deal.ending:
            return None
        key = self.key_card()
        is_seen = key and (not self.stops or self._seen_at_card(key.played) == self._seen_at(self.stops[0]))
        return key if is_seen else None

    @property
    def cards_shown(self) -> int | None:
        """How much of the play the questions show. None if they do not reach it, nor show who leads."""
        asked = [stop.played for stop in self._in_play]
        return max(asked, default=self._key_card.played if self._key_card else None)

    @property
    def open_calls(self) -> int:
        """How many calls or bids come before the author's first question."""
        return self.stops[0].spoken if self.stops else self.all_calls

    @property
    def hides_calls(self) -> bool:
        """If so, a question that needs all of the bidding would answer the author's, and is left out."""
        return self.open_calls < self.all_calls

    # What the pupil sees

    @cached_property
    def seen(self) -> frozenset[Seat]:
        """The hands at the head of the sheet."""
        if self.stops:
            return self._seen_at(self.stops[0])
        return self._seen_at_card(self._key_card.played) if self._key_card else self._seen_by(None)

    @property
    def hides_hands(self) -> bool:
        return len(self.seen) < self.outcome.seating.size

    def _seen_by(self, seat: Seat | None, dummy_down: bool = False) -> frozenset[Seat]:
        opening = self.outcome.opening
        if seat is None or self.all_open:
            return frozenset(self.outcome.seating.seats)
        if dummy_down and opening.dummy is not None:
            return frozenset((opening.player_of(seat), opening.dummy))
        return frozenset((seat,))

    def _seen_at(self, stop: Stop) -> frozenset[Seat]:
        return self._seen_by(stop.choice.seat, stop.dummy_down)

    def _seen_at_card(self, place: int) -> frozenset[Seat]:
        return self._seen_by(self.outcome.steps.cards[place].seat, self.outcome.opening.shows_dummy(place))

    def _has_moved_on(self, at: Position) -> bool:
        """Whether the hands as dealt are a poor guide to this position."""
        return at.trick_number > _TRICKS_IN_MIND or bool(self.outcome.opening.passed)

    # What a game may change

    @property
    def all_calls(self) -> int:
        return len(self.outcome.steps.spoken)

    def before_the_play(self) -> Iterator[Exercise]:
        leader = self.outcome.opening.leader
        if self.outcome.dealer is not None and leader is not None and self.cards_shown is None:
            yield Exercise(Message("worksheet.who_leads"), Message("worksheet.leads", seat=leader))

    def on_the_count(self) -> Iterator[Exercise]:
        """The questions between the last bid and the first card."""
        return iter(())

    def key_card(self) -> Exercise | None:
        """A card to choose, where the author asks for none."""
        return None

    def score_question(self) -> Message:
        won = by_side(self.outcome.seating, self.outcome.tricks or ())
        return sentences(
            Message("worksheet.tricks_go", won=won),
            Message("worksheet.each_score", alone=not self.outcome.seating.partners),
        )

    def before_a_card(self, at: Position) -> Message | None:
        """What a pupil must know to choose this card, besides the hands and the play."""
        return Message("worksheet.trumps", trumps=self.outcome.trumps)

    def lead_in(self, stop: Stop, quiz: Quiz, seat: Seat) -> Message | None:
        """What a pupil must know to answer the author's question, which is about this seat's move."""
        at = stop.choice.position
        return sentences(self.before_a_card(at) if at else None, Message("worksheet.turn", seat=seat))

    def _asked(self) -> Iterator[tuple[bool, Exercise]]:
        """The author's questions, each with whether it is about the play."""
        shown, seen, cards, calls = self.open_calls, self.seen, tuple[Card, ...](), tuple[int, ...]()
        for stop in self.stops:
            seat, at, sees = stop.choice.seat, stop.choice.position, self._seen_at(stop)
            is_new = sees != seen or bool(at and self._has_moved_on(at))
            for quiz in stop.quizzes:
                exercise = Exercise(
                    sentences(None if seat is None else self.lead_in(stop, quiz, seat)),
                    quiz.answer or Message("worksheet.no_answer"),
                    quiz.question,
                    stop.spoken if stop.spoken > shown else 0,
                    stop.played,
                    cards,
                    calls,
                    Sight(sees, at, cards) if is_new else None,
                    not sees <= seen,
                )
                yield quiz.part == "play" or stop.played > 0, exercise
                shown, seen, is_new = stop.spoken, sees, False
            if isinstance(at, Played):
                cards += (at.card,)
            elif stop.choice.turn:
                calls += (stop.spoken,)


def worksheet_of(
    outcome: Outcome, stops: Sequence[Stop], points: Sequence[TurningPoint] = (), *, all_open: bool = False
) -> Worksheet:
    return (outcome.rules.game.parts.worksheet() or Worksheet)(outcome, stops, points, all_open=all_open)
