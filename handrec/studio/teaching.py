"""What the Lesson tab can teach: a theme, or a week of the game's course. And the deals for it."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from handrec.commands.course.syllabus import Week, read_syllabus
from handrec.commands.course.weeks import Course, in_turn
from handrec.commands.dealing import LessonSeries, themes_for
from handrec.engine.game import AnyGame
from handrec.files.defaults import Defaults
from handrec.files.inputs import from_text
from handrec.games import rules_for
from handrec.lessons.drills import DRILLS, drilled
from handrec.lessons.teacher import teacher_type, topics_of
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Head
from handrec.model.words import Message
from handrec.robots.fresh import empty_board
from handrec.robots.host import host_for
from handrec.studio import bank, files

EVERY_THEME = "all"
WEEK_TAG = "Week"


def course_of(game: AnyGame) -> Course:
    defaults = Defaults(game=game.name)
    return Course(defaults, 0, read_syllabus(defaults.rules()).weeks if themes_for(game) else ())


def weeks_of(game: AnyGame) -> dict[str, Week]:
    """By the value that the form gives each."""
    return {f"week-{week.number}": week for week in course_of(game).weeks}


class LessonPlan(NamedTuple):
    head: Head
    orders: dict[str, str]
    seed: int
    themes: tuple[str, ...]  # the deals take them in turn
    mixed: tuple[str, ...] = ()  # those whose idea may be wrong on a deal

    @classmethod
    def of_week(cls, head: Head, orders: dict[str, str], seed: int, week: Week, count: int) -> "LessonPlan":
        return cls(head, orders, seed, tuple(in_turn(week, count, Random(seed))), week.mixed_themes)

    def theme(self, number: int) -> str:
        return self.themes[(number - 1) % len(self.themes)]

    def series(self, number: int) -> LessonSeries:
        orders, theme = tuple(self.orders.items()), self.theme(number)
        return LessonSeries(self.head, orders, (theme,), self.seed, mixed=theme in self.mixed)

    def deal(self, number: int) -> Deal:
        """It stands alone and names its own system, since the next may be on any theme."""
        deal = self._dealt(number)
        own = replace(deal.own, system=deal.head.system) if any(deal.head.system) else deal.own
        return replace(deal, head=self.head, own=own, label=str(number))

    def _dealt(self, number: int) -> Deal:
        host, theme = host_for(rules_for(self.head), self.orders), self.theme(number)
        if theme in DRILLS:
            board = replace(empty_board(self.head, host, number), running=False)
            return drilled(theme, board, host, Random(f"{self.seed} {number}"))
        game = host.rules.game
        teacher = teacher_type(game)
        assert teacher
        teacher(host).check(theme)
        kept = bank.carried().get(game.name, {})
        is_usual = not (self.orders or self.head.rules)
        if is_usual and (text := self._drawn(kept, number)):
            return files.deals_in(from_text(text))[0]
        if topics_of(game)[theme].needs_solver and not bank.has_solver():
            if theme not in kept:
                raise RequestError(Message("studio/lesson.no_solver"))
            why = "bank_used_up" if is_usual else "bank_takes_no_orders"
            raise RequestError(Message(f"studio/lesson.{why}", count=len(kept[theme])))
        return bank.on_theme(self.series(number), number)

    def _drawn(self, kept: dict[str, list[str]], number: int) -> str | None:
        """None is drawn twice. A board gets the deal that was dealt with its number, if that is left."""
        theme, text = self.theme(number), None
        left, exceptions = dict(enumerate(kept.get(theme, ()), 1)), [*kept.get(bank.exceptions(theme), ())]
        for each in range(1, number + 1):
            if self.theme(each) != theme:
                continue
            if exceptions and self.series(each).is_exception(each):
                text = exceptions.pop()
            else:
                text = left.pop(each if each in left else min(left), None) if left else None
        return text
