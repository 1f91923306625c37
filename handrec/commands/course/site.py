"""A whole course: its weeks, dealt side by side, and the pages that they share."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from handrec.batch.spread import in_order
from handrec.commands.course.syllabus import Syllabus, Week, read_syllabus
from handrec.commands.course.weeks import Course, Files, folder_of, week_files
from handrec.commands.rules_page import explain
from handrec.commands.systems import or_default_system
from handrec.files.defaults import Defaults
from handrec.files.output import encoded
from handrec.files.whole_folder import refuse_other_files, write_folder
from handrec.lessons.teacher import teacher_type, topics_of
from handrec.model.problems import RequestError
from handrec.model.record import Head
from handrec.model.words import Message
from handrec.pages.document import Document, PageOptions, own_renderer
from handrec.robots.fresh import empty_board
from handrec.robots.host import host_for

USUAL_WEEKS = 8


def planned(defaults: Defaults, syllabus: Syllabus, weeks: int | None, seed: int | None) -> Course:
    """`weeks` takes the first so many. A seed of None draws one, which the index then states."""
    if weeks and weeks > len(syllabus.weeks):
        raise RequestError(Message("course.too_few_weeks", asked=weeks, weeks=len(syllabus.weeks)))
    seed = secrets.randbelow(10**6) if seed is None else seed
    course = Course(defaults, seed, syllabus.weeks[:weeks], syllabus.title)
    course.check()
    return course


def _lacking(defaults: Defaults) -> dict[str, Message]:
    """The themes for which the bidding system has no row, each with the words to say so."""
    rules = defaults.rules()
    host, teacher = host_for(rules), teacher_type(rules.game)
    board = empty_board(or_default_system(defaults).applied_to(Head(game=rules.game.name)), host, 1)
    lacks = ((name, teacher(host).lacks(name, board)) for name in topics_of(rules.game) if teacher)
    return {name: lack for name, lack in lacks if lack}


def shared_files(course: Course) -> Files:
    renderer, look = own_renderer(), PageOptions("html", "story")
    doc, rules = Document([], [], look, renderer.words, None), PageOptions("html", "rules")
    pages = {"rules.html": explain(None, course.defaults._replace(system=None), rules, renderer)}
    if course.has_bidding:
        pages["system.html"] = explain(None, or_default_system(course.defaults), rules, renderer)
    pages["index.html"] = renderer.template(
        "html", "course/index", doc=doc, look=look, course=course, folder_of=folder_of
    )
    return {name: encoded(text) for name, text in pages.items()}


def write_course(
    folder: Path,
    defaults: Defaults,
    own_syllabus: Path | None,
    weeks: int | None,
    seed: int | None,
    jobs: int,
    done: Callable[[Course, Week], None],
) -> None:
    """Nothing is written until every week is ready. `done` hears of each."""
    syllabus = read_syllabus(defaults.rules(), own_syllabus, _lacking(defaults))
    course = planned(defaults, syllabus, weeks or (None if own_syllabus else USUAL_WEEKS), seed)
    refuse_other_files(folder)
    files = {"syllabus.yaml": syllabus.source}
    for number, made in enumerate(in_order(partial(week_files, course), course.weeks, jobs)):
        week = course.weeks[number]
        files |= {f"{folder_of(week)}/{name}": data for name, data in made.items()}
        done(course, week)
    write_folder(folder, files | shared_files(course))
