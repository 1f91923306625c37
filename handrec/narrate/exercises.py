"""The questions of a worksheet: those that any deal poses, then the author's own."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from handrec.analysis.turning_points import TurningPoint
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played
from handrec.model.cards import Card
from handrec.model.seating import Seat
from handrec.model.words import Message, sentences
from handrec.narrate.game_story import by_side
from handrec.narrate.notes import Note
from handrec.narrate.questions import Quiz
from handrec.narrate.stops import Stop
from handrec.narrate.wording import results_of


class Exercise(NamedTuple):
    question: Message
    answer: Message
    asked: Note | None = None  # the author's question, which `question` leads up to
    calls: int = 0  # how much of the auction to show with it, if the sheet has not shown that much
    played: int = 0  # and how many cards
    covered: tuple[Card, ...] = ()  # those of them that answer earlier questions


class Worksheet:
    """The worksheet of a plain trick game. A game's `worksheet` may extend it."""

    def __init__(self, outcome: Outcome, stops: Sequence[Stop], points: Sequence[TurningPoint] = ()) -> None:
        self.outcome, self.stops, self.turning_points = outcome, stops, points

    @cached_property
    def exercises(self) -> list[Exercise]:
        outcome, results = self.outcome, results_of(self.outcome)
        asked, is_whole = list(self._asked()), not outcome.deal.ending
        exercises = [
            *(self.before_the_play() if is_whole else ()),
            *(exercise for in_play, exercise in asked if not in_play),
            *(self.on_the_count() if is_whole and not self.hides_calls else ()),
            *(exercise for in_play, exercise in asked if in_play),
        ]
        if self._key_card:
            exercises.append(self._key_card)
        if outcome.deal.ending and outcome.tricks:
            question = Message("worksheet.ending", leader=outcome.opening.leader, trumps=outcome.trumps)
            exercises.append(Exercise(question, results.tricks))
        if outcome.working and not outcome.revokes and not self.hides_calls:
            exercises.append(Exercise(sentences(self._adjustments(), self.score_question()), results.scores))
        return exercises

    def _adjustments(self) -> Message | None:
        figures = tuple((figure.who, figure.value) for figure in self.outcome.deal.adjust)
        return Message("worksheet.adjusted", figures=figures) if figures else None

    def asks_about(self, part: str) -> bool:
        return any(quiz.part == part for stop in self.stops for quiz in stop.quizzes)

    @cached_property
    def _key_card(self) -> Exercise | None:
        """An author who asks about the play has chosen the moment."""
        in_play = any(stop.quizzes and (stop.played or stop.choice.position) for stop in self.stops)
        return None if in_play or self.hides_calls or self.outcome.deal.ending else self.key_card()

    @property
    def cards_shown(self) -> int | None:
        """How much of the play the questions show. None if they do not reach it, nor show who leads."""
        asked = [stop.played for stop in self.stops if stop.quizzes and (stop.played or stop.choice.position)]
        return max(asked, default=self._key_card.played if self._key_card else None)

    @property
    def open_calls(self) -> int:
        """How many calls or bids come before the author's first question."""
        return next((stop.spoken for stop in self.stops if stop.quizzes), self.all_calls)

    @property
    def hides_calls(self) -> bool:
        """If so, a question that needs all of the bidding would answer the author's, and is left out."""
        return self.open_calls < self.all_calls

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

    def lead_in(self, stop: Stop, quiz: Quiz, seat: Seat) -> Message | None:
        """What a pupil must know to answer the author's question, which is about this seat's move."""
        if quiz.part == "play":
            return Message("worksheet.trumps_and_turn", trumps=self.outcome.trumps, seat=seat)
        return Message("worksheet.turn", seat=seat)

    def _asked(self) -> Iterator[tuple[bool, Exercise]]:
        """The author's questions, each with whether it is about the play."""
        shown, answers = self.open_calls, tuple[Card, ...]()
        for stop in self.stops:
            for quiz in stop.quizzes:
                seat = stop.choice.seat
                exercise = Exercise(
                    sentences(None if seat is None else self.lead_in(stop, quiz, seat)),
                    quiz.answer or Message("worksheet.no_answer"),
                    quiz.question,
                    stop.spoken if stop.spoken > shown else 0,
                    stop.played,
                    answers,
                )
                yield quiz.part == "play" or stop.played > 0, exercise
                shown = stop.spoken
            if stop.quizzes and isinstance(stop.choice.position, Played):
                answers += (stop.choice.position.card,)


def worksheet_of(outcome: Outcome, stops: Sequence[Stop], points: Sequence[TurningPoint] = ()) -> Worksheet:
    return (outcome.rules.game.parts.worksheet() or Worksheet)(outcome, stops, points)
