"""The lessons of bridge: those in card play, and those at a call, which the side's system answers."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import ClassVar

from handrec.engine.outcome import Outcome
from handrec.games.bridge.call_lessons import CallLessons, missing_from_system, say
from handrec.games.bridge.call_themes import CALL_THEMES
from handrec.games.bridge.wrong_calls import wrong_calls
from handrec.lessons.declaring import DeclaringTeacher
from handrec.lessons.teacher import Lesson, Topic
from handrec.model.problems import RequestError
from handrec.model.record import Deal
from handrec.model.words import Message
from handrec.narrate.questions import theme_of
from handrec.narrate.refutations import Refutation
from handrec.narrate.stops import Stop

_BIDDING = tuple(
    Topic(
        name,
        "bidder",
        say("line", theme=name),
        needs_solver=True,
        needs_system=True,
        has_exception=bool(theme.exception),
    )
    for name, theme in CALL_THEMES.items()
)


class BridgeTeacher(DeclaringTeacher):
    topics: ClassVar[tuple[Topic, ...]] = (*DeclaringTeacher.topics, *_BIDDING)

    def check(self, theme: str) -> None:
        if theme not in CALL_THEMES:
            super().check(theme)
        elif self.host.orders:
            raise RequestError(say("no_orders", theme=theme, order=next(iter(self.host.orders))))

    def lacks(self, theme: str, board: Deal) -> Message | None:
        return missing_from_system(theme, board) if theme in CALL_THEMES else None

    def lesson(self, theme: str, board: Deal, random: Random) -> Lesson:
        if theme not in CALL_THEMES:
            return super().lesson(theme, board, random)
        return CallLessons(self.host, theme, board, random, is_exception=False).find()

    def exception(self, theme: str, board: Deal, random: Random) -> Lesson:
        if theme not in CALL_THEMES:
            return super().exception(theme, board, random)
        return CallLessons(self.host, theme, board, random, is_exception=True).find()

    def refutations(self, lesson: Outcome, stop: Stop, moves: Sequence[str]) -> Iterator[Refutation]:
        if stop.choice.turn and stop.choice.turn.part == "auction" and theme_of(lesson.deal) in CALL_THEMES:
            return wrong_calls(lesson, stop, moves)
        return super().refutations(lesson, stop, moves)
