"""The files of one week. It needs no terminal, no disk and no other process."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from markupsafe import Markup

from handrec.analysis.solver import require_solver
from handrec.commands.converting import convert
from handrec.commands.course.syllabus import Week
from handrec.commands.dealing import LessonSeries, game_names
from handrec.commands.for_machines import is_board
from handrec.commands.rules_page import explain
from handrec.commands.systems import or_default_system
from handrec.engine.match import Referee, judge_deal
from handrec.engine.outcome import Outcome
from handrec.files.defaults import Defaults
from handrec.files.output import encoded
from handrec.formats.chunks import Losses
from handrec.lessons.drills import drilled
from handrec.lessons.teacher import Topic, topics_of
from handrec.model.record import Deal, Head
from handrec.model.seating import SOUTH
from handrec.model.words import Message
from handrec.narrate.guide import guide_for
from handrec.narrate.notes import Note
from handrec.pages.document import Document, PageOptions, own_renderer
from handrec.robots.fresh import empty_board
from handrec.robots.host import host_for

Files = dict[str, bytes]

_WORKSHEET_DEALS = 3
_MACHINE_FILES = ("pbn", "dup", "bri")


class ThemePage(NamedTuple):
    """A theme, as a week's page teaches it."""

    title: str
    summary: Note
    text: Note


class Course(NamedTuple):
    defaults: Defaults  # the game, and any system
    seed: int
    weeks: tuple[Week, ...]
    own_title: str | None = None

    @property
    def title(self) -> str:
        [game] = game_names([self.defaults.rules().game])
        return self.own_title or str(Message("course.title", game=game))

    @property
    def topics(self) -> list[Topic]:
        """Those that its weeks use. A drill is none."""
        used = {name for week in self.weeks for name in week.themes + week.review}
        return [topic for name, topic in topics_of(self.defaults.rules().game).items() if name in used]

    @property
    def has_bidding(self) -> bool:
        return any(topic.needs_system for topic in self.topics)

    def can_bid_in(self, week: Week) -> bool:
        """Once a class has met the auction, every deal has one."""
        so_far = self._replace(weeks=self.weeks[: week.number])
        return so_far.has_bidding or (bool(self.defaults.system) and not self.has_bidding)

    def check(self) -> None:
        """Raises RequestError if a week could not be dealt."""
        if any(topic.needs_solver for topic in self.topics):
            require_solver()

    def idea(self, theme: str) -> ThemePage:
        """Its file has a heading, a paragraph that sums it up, and the rest."""
        environment = own_renderer().words.environment
        page = environment.get_template(f"words/course/{theme}.md").render()
        heading, summary, text = page.split("\n\n", 2)
        return ThemePage(heading.removeprefix("# "), _prose(summary), _prose(text))

    def title_of(self, week: Week) -> str:
        titles = tuple(self.idea(theme).title for theme in week.themes)
        return week.title or str(Message("course.week_title", titles=titles))

    def taught_in(self, theme: str) -> Week | None:
        return next((week for week in self.weeks if theme in week.themes), None)


def _prose(text: str) -> Note:
    return Note("note", text, ("", 0))


def folder_of(week: Week) -> str:
    return f"week-{week.number:02}"


def week_files(course: Course, week: Week) -> Files:
    """By name. The class has the worked deals and the worksheet's, and the quiz has deals of its own."""
    random = Random(f"{course.seed} week {week.number}")
    topics, unmixed = topics_of(course.defaults.rules().game), week._replace(mixed=False)
    worked = list(_deals(course, week, list(map(Assignment, week.themes)), random))
    on_paper = list(
        _deals(course, week, in_turn(unmixed, topics, _WORKSHEET_DEALS, random), random, len(worked))
    )
    homework = list(_deals(course, week, in_turn(week, topics, week.deals, random), random))
    boards = worked + on_paper
    machine_files = _MACHINE_FILES if is_board(boards[0]) else ()

    def page(name: str, outcomes: Sequence[Outcome], look: PageOptions, **more: object) -> bytes:
        renderer = own_renderer()
        doc = Document(outcomes, [], look, renderer.words, None)
        context = {"doc": doc, "look": look, "course": course, "week": week, "folder_of": folder_of}
        return encoded(renderer.template("html", f"course/{name}", **context, **more))

    sheet, text = PageOptions("html", "worksheet"), week.text and _prose(week.text)
    files = {
        "index.html": page(
            "lesson", worked, PageOptions("html", "story"), rules=rule_sections(course, week), text=text
        ),
        "quiz.html": page("quiz", homework, PageOptions("html", "walkthrough", seat=SOUTH)),
        "worksheet.html": page("worksheet", on_paper, sheet),
        "answers.html": page("answers", on_paper, sheet),
        "play.html": page("play", boards, PageOptions("html", "walkthrough")),
        "boards.html": page(
            "boards", boards, PageOptions("html", "sheet", by_seat=True), files=machine_files
        ),
    }
    cards = [_cards_of(each.deal) for each in boards]
    return files | {
        f"boards.{name}": encoded("".join(convert(cards, name, Losses()))) for name in machine_files
    }


class Assignment(NamedTuple):
    """What one deal is to be about."""

    theme: str
    is_wrong: bool = False  # the idea only seems to apply


def in_turn(week: Week, topics: Mapping[str, Topic], count: int, random: Random) -> list[Assignment]:
    """The week's own themes have the larger share, in an order that tells nothing."""
    review = random.sample(week.review, len(week.review))
    themes = [*week.themes, *review, *(week.themes or review) * count][:count]
    mixed = [name for name in week.themes or review if week.mixed and name in topics]
    places = [[at for at, each in enumerate(themes) if each == name] for name in mixed]
    places = [each for each in places if each and topics[themes[each[0]]].has_exception]
    # An idea is wrong on every third of its deals, or on the second of two. In revision one deal will do.
    wrong = {at for each in places for at in each[2::3] or each[1:]}
    if not week.themes and not wrong:
        wrong = {each[0] for each in places[::2]}
    return random.sample([Assignment(name, at in wrong) for at, name in enumerate(themes)], count)


def _deals(
    course: Course, week: Week, wanted: Sequence[Assignment], random: Random, before: int = 0
) -> Iterator[Outcome]:
    """They are numbered on from `before`."""
    rules, seed = course.defaults.rules(), random.getrandbits(40)
    topics, host, plain = topics_of(rules.game), host_for(rules), Head(game=rules.game.name)
    head = or_default_system(course.defaults).applied_to(plain) if course.can_bid_in(week) else plain
    for number, (theme, is_wrong) in enumerate(wanted, before + 1):
        if theme in topics:
            deal = LessonSeries(head, (), (theme,), seed, is_wrong=is_wrong).record(True, True, number)
        else:
            deal = drilled(theme, empty_board(plain, host, number), host, Random(f"{seed} {number}"))
        yield _alone(deal, course).numbered(number)


def _alone(deal: Deal, course: Course) -> Outcome:
    """The deals of a week make no match."""
    rules = course.defaults.rules()
    before = Referee().judge(replace(deal, opens_record=True), rules).before
    return judge_deal(replace(deal, running=False, total=()), rules, before)


def _cards_of(deal: Deal) -> Deal:
    """A dealing file is seen by whoever makes up the boards, so it holds no theme and no play."""
    return Deal(
        Head(game=deal.head.game), label=deal.label, dealer=deal.dealer, vul=deal.vul, hands=deal.hands
    )


def rule_sections(course: Course, week: Week) -> list[tuple[Message, Markup]]:
    """Each section's heading, and its text."""
    defaults, look = course.defaults._replace(system=None), PageOptions("html", "rules", True, assets=False)
    headings = {each.name: each.heading for each in guide_for(defaults.rules()).chapters()}
    return [
        (headings[name], Markup(explain(None, defaults, look, own_renderer(), name))) for name in week.rules
    ]
