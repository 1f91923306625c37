"""The player's data for a quiz: whose seat the pupil takes, and what each answer is told."""

from collections.abc import Callable, Iterator
from functools import cached_property
from hashlib import sha256

from handrec.analysis import dds
from handrec.analysis.solver import DDS, can_solve, solver_at_hand
from handrec.engine.steps import Position
from handrec.lessons import drills
from handrec.lessons.drills import DRILLS
from handrec.lessons.teacher import Teacher, listed_as_harmless, teacher_type, topics_of
from handrec.model.cards import CODES, Card
from handrec.model.seating import Seat
from handrec.model.spelling.contracts import parse_contract
from handrec.model.words import Message, Words, sentences
from handrec.narrate.notes import Note
from handrec.narrate.questions import praise, theme_of
from handrec.narrate.refutations import Refutation, by_solver, by_variation, harmless, notes_on
from handrec.narrate.stops import Stop
from handrec.pages.frame_types import HomeworkData, QuizData, TextId, WrongData
from handrec.pages.writeup import WriteUp
from handrec.robots.host import host_for


class PupilsDeal:
    """One deal as the pupil of `--seat` takes it."""

    def __init__(self, deal: WriteUp, seat: Seat) -> None:
        self.deal, self.seat, self.opening = deal, seat, deal.outcome.opening
        self.asked = [
            (
                number,
                stop,
                self.opening.player_of(stop.choice.seat) if stop.choice.position else stop.choice.seat,
            )
            for number, stop in enumerate(deal.stops)
            if stop.quizzes and stop.quizzes[-1].right and stop.choice.seat is not None
        ]
        self.askers = list(dict.fromkeys(seat for _, _, seat in self.asked))

    @cached_property
    def _moved_to(self) -> Seat | None:
        """A lesson is dealt for one pupil, who may sit anywhere."""
        is_elsewhere = self.askers and self.seat not in self.askers
        return self.askers[0] if is_elsewhere and theme_of(self.deal.deal) else None

    @cached_property
    def _plays_for_declarer(self) -> bool:
        is_asked = any(stop.dummy_down and seat == self.opening.declarer for _, stop, seat in self.asked)
        return self.seat == self.opening.dummy and is_asked

    def sitter_at(self, stop: Stop) -> Seat:
        if self._moved_to is not None:
            return self._moved_to
        return (
            self.opening.player_of(self.seat) if self._plays_for_declarer and stop.dummy_down else self.seat
        )

    @cached_property
    def questions(self) -> list[int]:
        return [number for number, stop, seat in self.asked if seat == self.sitter_at(stop)]

    @property
    def says(self) -> Message | None:
        if self._moved_to is not None:
            return Message("quiz.you_sit", seat=self._moved_to)
        if self._plays_for_declarer:
            return Message("quiz.for_declarer", seat=self.seat, declarer=self.opening.declarer)
        if self.askers and not self.questions:
            return Message("quiz.none_for", seat=self.seat, others=tuple(self.askers))
        return None

    def data(self, words: Words) -> HomeworkData:
        deal, theme = self.deal.deal, theme_of(self.deal.deal)
        asked = [(self.deal.stops[number].quizzes[-1], number) for number in self.questions]
        facts = (self.seat, deal.hands, deal.play, [(q.question.text, q.right, at) for q, at in asked])
        name = words.say(self.deal.results.name)
        return HomeworkData(
            id=sha256(repr(facts).encode()).hexdigest()[:8],
            name=name,
            idea=words.say(Message("quiz.idea", theme=theme)) if theme else self.deal.title or name,
            stops=self.questions,
            says=words.marked(self.says) if self.says else None,
        )


class Replies:
    def __init__(
        self, words: Words, note_html: Callable[[Note], str], text: Callable[[Message], TextId]
    ) -> None:
        self.words, self.note_html, self.text = words, note_html, text

    def at(self, deal: WriteUp, stop: Stop) -> QuizData:
        quiz, marked = stop.quizzes[-1], self.words.marked
        costs, right = quiz.costs or {}, praise(quiz, deal.outcome, stop.choice.position)
        at = stop.choice.position
        free = [CODES[card] for card in _harmless(deal, at)] if at else []
        refutations = _refutations(deal, stop, {*right, *free}) if right else ()
        in_full = deal.choices.seat is not None  # with all hands up, each line of play has its own button
        data = QuizData(
            html="".join(self.note_html(each.question) for each in stop.quizzes),
            choices=[(move, marked(name)) for move, name in quiz.choices],
            right={move: self.text(said) for move, said in right.items()},
            answer=marked(quiz.answer) if quiz.answer else None,
            costs={code: self.text(Message("labels.cost", tricks=cost)) for code, cost in costs.items()},
            # The note on a move that the author counts wrong is no reason for the right one.
            why="".join(map(self.note_html, notes_on(quiz, deal.notes))) if quiz.made in right else "",
            wrong=[self._wrong(each, in_full=in_full) for each in refutations],
            harmless=[move for move in free if move not in right],
        )
        if quiz.part == "contract":
            named = [parse_contract(move).contract for move, _ in quiz.choices]
            rows = [marked(Message("labels.contract_kind", kind=each.kind)) for each in named]
            strains = [marked(Message("paper.strain", value=each.strain)) for each in named]
            data["grid"] = list(zip(rows, strains, strict=True))
        return data

    def _wrong(self, found: Refutation, *, in_full: bool) -> WrongData:
        return WrongData(
            moves=found.moves,
            reason=self.text(sentences(found.reason)),
            html="".join(map(self.note_html, found.notes)),
            result=self.text(found.result),
            tricks=list(map(self.text, found.tricks)) if in_full else [],
        )


def _refutations(deal: WriteUp, stop: Stop, told: set[str]) -> Iterator[Refutation]:
    outcome, at = deal.outcome, stop.choice.position
    for line in deal.variations:
        found = by_variation(outcome, stop, line.outcome, [n for n in line.notes if n not in deal.notes])
        moves = [move for each in found for move in each.moves]
        if told.isdisjoint(moves):
            told.update(moves)
            yield from found
    cards = [card for card in at.playable if CODES[card] not in told] if at else []
    if at and _is_solved(deal, stop):
        yield from by_solver(outcome, at, cards, solver_at_hand(outcome))
    elif at and theme_of(deal.deal) in DRILLS and _is_set(deal):
        yield from drills.refutations(at, cards)
    elif outcome.complete and (teacher := _teacher_of(deal)):
        moves = [CODES[card] for card in cards] or [move for move, _ in stop.quizzes[-1].choices]
        yield from teacher.refutations(outcome, stop, [move for move in moves if move not in told])


def _harmless(deal: WriteUp, at: Position) -> list[Card]:
    if _is_proved(deal):
        return harmless(deal.outcome, at, DDS)
    return listed_as_harmless(deal.deal, at.index) if _is_set(deal) else []


def _is_set(deal: WriteUp) -> bool:
    """Whether a pupil is to answer, on a whole deal that went by the rules."""
    outcome = deal.outcome
    is_whole = outcome.holdings and outcome.holdings.whole and not outcome.deal.ending
    is_sound = not outcome.faults and not outcome.irregular
    return bool(deal.choices.seat is not None and not deal.main and is_whole and is_sound)


def _teacher_of(deal: WriteUp) -> Teacher | None:
    rules = deal.outcome.rules
    teacher = teacher_type(rules.game) if theme_of(deal.deal) in topics_of(rules.game) else None
    return teacher(host_for(rules)) if teacher and _is_set(deal) else None


def _is_proved(deal: WriteUp) -> bool:
    """A lesson was proved by the solver, so its quiz uses it unasked."""
    return bool(_teacher_of(deal) and can_solve(deal.outcome) and dds.folder())


def _is_solved(deal: WriteUp, stop: Stop) -> bool:
    return bool(deal.choices.seat is not None and stop.quizzes[-1].costs) or _is_proved(deal)
