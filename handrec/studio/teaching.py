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
from handrec.lessons.teacher import topics_of
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Head
from handrec.model.words import Message
from handrec.robots.fresh import empty_board
from handrec.robots.host import host_for
from handrec.studio import bank, files

EVERY_THEME = "all"
WEEK_TAG = "Week"
_WORKED_SEED = -1  # which no lesson has


def course_of(game: AnyGame) -> Course:
    defaults = Defaults(game=game.name)
    return Course(defaults, 0, read_syllabus(defaults.rules()).weeks if themes_for(game) else ())


def weeks_of(game: AnyGame) -> dict[str, Week]:
    """By the value that the form gives each."""
    return {f"week-{week.number}": week for week in course_of(game).weeks}


def bank_orders(size: int) -> list[bank.BankEntry]:
    """With one more on each theme, to be its worked deal."""
    return bank.orders_for(size and size + 1)


def for_lessons(kept: dict[str, list[str]], shelf: str) -> list[str]:
    """Without the worked deal, whose answer the class has been shown."""
    return kept.get(shelf, [])[:-1]


def unfit_themes(head: Head) -> set[str]:
    """Those that cannot be taught under these rules, or in this system."""
    host = host_for(rules_for(head))
    return {theme for theme in topics_of(host.rules.game) if bank.objection_to(theme, head, host)}


def worked_deal(head: Head, theme: str) -> Deal | None:
    """Always the same one, as in a book. None if it needs a solver that is not here."""
    game = rules_for(head).game
    kept = bank.carried().get(game.name, {}).get(bank.shelf_for(head, theme))
    plan = LessonPlan(head, {}, _WORKED_SEED, (theme,))
    if kept and plan.is_usual:
        return files.deals_in(from_text(kept[-1]))[0]
    try:
        return plan.deal(1)
    except RequestError:
        return None


class LessonPlan(NamedTuple):
    head: Head
    orders: dict[str, str]
    seed: int
    themes: tuple[str, ...]  # the deals take them in turn
    wrong_on: tuple[int, ...] = ()  # the numbers of the deals on which the idea is wrong

    @classmethod
    def of_week(cls, head: Head, orders: dict[str, str], seed: int, week: Week, count: int) -> "LessonPlan":
        deals = in_turn(week, topics_of(rules_for(head).game), count, Random(seed))
        wrong_on = tuple(number for number, each in enumerate(deals, 1) if each.is_wrong)
        return cls(head, orders, seed, tuple(each.theme for each in deals), wrong_on)

    def theme(self, number: int) -> str:
        return self.themes[(number - 1) % len(self.themes)]

    @property
    def is_usual(self) -> bool:
        """Whether a bank's deal will do."""
        return not (self.orders or self.head.rules or self.head.options)

    def deal(self, number: int) -> Deal:
        """It stands alone, and names any system that the lesson does not."""
        deal = self._dealt(number)
        names_own = any(deal.head.system) and not any(self.head.system)
        own = replace(deal.own, system=deal.head.system) if names_own else deal.own
        return replace(deal, head=self.head, own=own, label=str(number))

    def _dealt(self, number: int) -> Deal:
        host, theme = host_for(rules_for(self.head), self.orders), self.theme(number)
        if theme in DRILLS:
            board = replace(empty_board(self.head, host, number), running=False)
            return drilled(theme, board, host, Random(f"{self.seed} {number}"))
        game = host.rules.game
        if objection := bank.objection_to(theme, self.head, host):
            raise objection
        kept, shelf = bank.carried().get(game.name, {}), bank.shelf_for(self.head, theme)
        if self.is_usual and (text := self._drawn(kept, shelf, number)):
            return bank.on_board(files.deals_in(from_text(text))[0], host, number)
        if topics_of(game)[theme].needs_solver and not bank.has_solver():
            if shelf not in kept:
                raise RequestError(Message("studio/lesson.no_solver"))
            why = "bank_used_up" if self.is_usual else "bank_takes_no_orders"
            raise RequestError(Message(f"studio/lesson.{why}", count=len(for_lessons(kept, shelf))))
        orders, is_wrong = tuple(self.orders.items()), number in self.wrong_on
        series = LessonSeries(self.head, orders, (theme,), self.seed, is_wrong=is_wrong)
        return bank.on_theme(series, number)

    def _drawn(self, kept: dict[str, list[str]], shelf: str, number: int) -> str | None:
        """None is drawn twice. When the deals on which the idea is wrong run out, it is right."""
        theme, text = self.theme(number), None
        left, exceptions = [*for_lessons(kept, shelf)], [*kept.get(bank.exceptions(shelf), ())]
        for each in range(1, number + 1):
            if self.theme(each) == theme:
                pile = exceptions if each in self.wrong_on and exceptions else left
                text = pile.pop(0) if pile else None
        return text
