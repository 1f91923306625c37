"""The stops of one deal as they are added, with each of the author's notes put at its own."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from handrec.analysis.turning_points import Costs
from handrec.engine.outcome import Outcome
from handrec.engine.results import Spoken, Turn
from handrec.engine.steps import Position
from handrec.model.record import Spot
from handrec.model.words import Message
from handrec.narrate.notes import Note
from handrec.narrate.questions import Quiz, card_quiz, spoken_quiz, theme_of
from handrec.narrate.stops.stop import NextMove, Phase, Stop

_FRESH_FOR = 10  # stops, which is two tricks


class StopList:
    def __init__(
        self, outcome: Outcome, notes: Sequence[Note], costs: Costs, causes: Mapping[int, Message]
    ) -> None:
        self.outcome, self.costs, self.causes = outcome, costs, causes
        self.stops: list[Stop] = []
        self.phase: Phase = "before"
        self.played = self.spoken = self.passed = 0
        self.dummy_down = False
        self.unplaced: dict[Spot, list[Note]] = defaultdict(list)
        self._late_questions: list[Note] = []  # those that follow their move, and so ask about no move
        for note in notes:
            self.unplaced[note.spot].append(note)

    def add(self, kind: str, happened: Message, rule: str, *spots: Spot) -> Stop:
        """A new stop, with the notes on these spots of the record."""
        stop = Stop(kind, happened, rule, self.phase, self.played, self.spoken, self.dummy_down, self.passed)
        stop.rule_was_given = any(each.rule == rule for each in self.stops[-_FRESH_FOR:])
        for spot in spots:
            for note in self.unplaced.pop(spot, ()):
                (self._late_questions if note.kind == "question" else stop.notes).append(note)
        self.stops.append(stop)
        return stop

    def add_spoken(self, kind: str, move: Spoken, happened: Message, rule: str, shown: Message) -> Stop:
        self.ask(move.spot, move.move)
        self.spoken += 1
        stop = self.add(kind, happened, rule, move.spot)
        stop.said = move.turn.seat, shown
        return stop

    def spots_on(self, *lines: str) -> list[Spot]:
        """Where notes on these lines of the record are still to be placed."""
        return [spot for spot in self.unplaced if spot[0] in lines]

    def offer(self, choice: NextMove) -> None:
        """Say what can be done after the last stop."""
        self.stops[-1].choice = choice

    def offer_turn(self, turn: Turn, words: Message) -> None:
        self.offer(NextMove(words, turn=turn))

    def offer_nothing(self, why: Message) -> None:
        self.offer(NextMove(why))

    def ask(self, spot: Spot, move: str | None = None) -> None:
        """Put the questions about a move, and the notes that go with them, on the stop before it."""
        stop = self.stops[-1]
        for note in self.unplaced.pop(spot, ()):
            if not note.before:
                self.unplaced[spot].append(note)
            elif note.kind == "question":
                stop.quizzes.append(self._quiz(stop.choice.position, stop.choice.turn, note, move))
            else:
                stop.notes.append(note)

    def ask_late_questions(self) -> None:
        stop, questions, self._late_questions = self.stops[-1], self._late_questions, []
        stop.quizzes += [self._quiz(stop.choice.position, stop.choice.turn, each, None) for each in questions]

    def _quiz(self, position: Position | None, turn: Turn | None, question: Note, move: str | None) -> Quiz:
        if position:
            is_lesson = bool(theme_of(self.outcome.deal))
            return card_quiz(position, question, self.costs.get(position.index), is_lesson=is_lesson)
        return spoken_quiz(self.outcome.rules.game, turn, question, move)

    def finish(self) -> list[Stop]:
        """The stops, with every note that is left on the last."""
        self.stops[-1].notes += [note for notes in self.unplaced.values() for note in notes]
        self.stops[-1].notes += self._late_questions
        return self.stops
