"""A lesson, a deal at a time, and then its handouts."""

import re
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import NamedTuple

from handrec.batch.judging import Reading, judge
from handrec.commands.converting import convert
from handrec.commands.course.syllabus import Week
from handrec.commands.dealing import themes_for
from handrec.engine.deal import replay
from handrec.engine.game import AnyGame
from handrec.engine.outcome import Outcome
from handrec.files.defaults import NO_DEFAULTS, Defaults
from handrec.files.inputs import from_text
from handrec.formats.chunks import Losses
from handrec.games import GAMES, presets, rules_for
from handrec.lessons.teacher import topics_of
from handrec.model.cards import CODES
from handrec.model.problems import Problem, RequestError
from handrec.model.record import Deal, Head, Mark, Tag, in_order
from handrec.model.seating import SOUTH, Seat
from handrec.model.words import Message
from handrec.narrate.questions import theme_of
from handrec.pages.document import Document, PageOptions, own_renderer
from handrec.robots.dealing import as_hands
from handrec.robots.fresh import empty_board
from handrec.robots.host import Host, host_for, host_type
from handrec.robots.playing import played_out
from handrec.studio import asked, bank, files, ideas, sitting_down
from handrec.studio.teaching import (
    EVERY_THEME,
    WEEK_TAG,
    LessonPlan,
    course_of,
    for_lessons,
    unfit_themes,
    weeks_of,
)

MOST_DEALS = 36
SEEDS = 10**9
HANDOUTS = ("idea", "worksheet", "quiz", "sheet")
_QUIZ = files.Page("-quiz.html", PageOptions("html", "walkthrough", south=True, seat=SOUTH))
_FLAG = re.compile(r"--(?=[a-z])")


class PresetOffer(NamedTuple):
    seats: tuple[Seat, ...]
    barred: list[str]  # the weeks and themes that cannot be had with it


class LessonOffer(NamedTuple):
    """What the form offers for one game. Systems, weeks and themes are titles, by the form's values."""

    game: AnyGame
    presets: dict[str, PresetOffer]
    systems: Mapping[str, str]
    orders: tuple[str, ...]
    weeks: dict[str, str]
    themes: dict[str, str]
    lacking: set[str]  # the values that need a solver, where there is none and no bank
    banked: int  # deals on each theme that needs one


def _resting_on(themes: set[str], weeks: dict[str, Week]) -> set[str]:
    """These, and each other value of the form that needs one of them."""
    using = {value for value, week in weeks.items() if themes & {*week.themes, *week.review}}
    return themes and themes | using | {EVERY_THEME}


def _offer(game: AnyGame, kept: dict[str, list[str]], *, solver: bool) -> LessonOffer:
    course, weeks = course_of(game), weeks_of(game)
    proved = {name for name, topic in topics_of(game).items() if topic.needs_solver and not solver}
    lacking = proved - kept.keys()

    def preset(name: str, *, is_usual: bool) -> PresetOffer:
        head = Head(game=game.name, rules=name)
        barred = unfit_themes(head) | (lacking if is_usual else proved)
        return PresetOffer(tuple(rules_for(head).seating.seats), sorted(_resting_on(barred, weeks)))

    return LessonOffer(
        game,
        {name: preset(name, is_usual=not place) for place, name in enumerate(presets(game))},
        sitting_down.systems(game),
        host_type(game).takes,
        {value: ideas.week_title(course, week) for value, week in weeks.items()},
        {name: course.idea(name).title for name in themes_for(game)},
        _resting_on(lacking, weeks),
        min((len(for_lessons(kept, name)) for name in proved), default=0),
    )


def offers(carried: bank.Bank, *, solver: bool) -> list[LessonOffer]:
    return [_offer(game, carried.get(name, {}), solver=solver) for name, game in GAMES.items()]


def _head(request: asked.Request, game: AnyGame) -> Head:
    usual, *others = presets(game)
    preset = asked.choice(request, "rules", (usual, *others), usual)
    title = " ".join(asked.text(request, "title", "").split()) or None
    systems = sitting_down.systems(game)
    system = asked.choice(request, "system", systems) if systems and request.get("system") else None
    defaults = Defaults(preset=None if preset == usual else preset, system=system)
    return defaults.applied_to(Head(game=game.name, title=title))


def _plan(head: Head, orders: dict[str, str], theme: str, seed: int, count: int) -> LessonPlan:
    game = rules_for(head).game
    if week := weeks_of(game).get(theme):
        if unfit_themes(head) & {*week.themes, *week.review}:
            raise RequestError(Message("studio/lesson.week_unfit"))
        # The title names the week alone, since the quiz and the worksheet must not name the idea.
        title = head.title or str(Message("course.week", number=week.number))
        head = replace(head, title=title, tags=(Tag(WEEK_TAG, str(week.number)),))
        return LessonPlan.of_week(head, orders, seed, week, count)
    if theme != EVERY_THEME:
        return LessonPlan(head, orders, seed, (theme,))
    unfit = unfit_themes(head)
    # If none is fit, the first says why.
    return LessonPlan(
        head, orders, seed, tuple(each for each in themes_for(game) if each not in unfit) or themes_for(game)
    )


def _to_order(head: Head, host: Host, seed: int, number: int) -> Deal:
    """It stands alone, even in a game of matches, and has a seed of its own."""
    hands = as_hands(host.deal(Random(f"{seed} {number}")))
    board = replace(empty_board(head, host, number), hands=hands, running=False)
    deal = played_out(replay(host.openings(board)[0], host.rules), host.choose)
    return host.with_result(deal, replay(deal, host.rules))


def _text(deals: list[Deal]) -> str:
    record = [replace(deal, opens_record=not index) for index, deal in enumerate(deals)]
    return "".join(convert(record, "text", Losses()))


def deal(request: asked.Request) -> asked.Reply:
    """The deal with this `number`, `of` so many, as a record of its own."""
    game = GAMES[asked.choice(request, "game", GAMES)]
    head = _head(request, game)
    seed, number = asked.number(request, "seed", 0, SEEDS), asked.number(request, "number", 1, MOST_DEALS)
    themes = themes_for(game)
    theme = asked.choice(
        request, "theme", ("", *themes, *weeks_of(game), EVERY_THEME) if themes else ("",), ""
    )
    typed = {name: asked.text(request, name, "").strip() for name in host_type(game).takes}
    orders = {name: text for name, text in typed.items() if text}
    try:
        if theme:
            count = asked.number(request, "of", 1, MOST_DEALS, MOST_DEALS)
            return {"text": _text([_plan(head, orders, theme, seed, count).deal(number)])}
        return {"text": _text([_to_order(head, host_for(rules_for(head), orders), seed, number)])}
    except RequestError as fault:
        # The form's fields are named as the command's flags are.
        return {"error": _FLAG.sub("", fault.problems[0].message)}


def joined(request: asked.Request) -> asked.Reply:
    """The lesson so far, `text`, with one more `deal`."""
    texts = (asked.text(request, "text", ""), asked.text(request, "deal"))
    return {"text": _text([each for text in texts if text for each in files.deals_in(from_text(text))])}


def _questions(outcome: Outcome, seat: Seat) -> list[Mark]:
    """At each choice that the seat has before the play, and at its first choice of a lead."""
    steps = outcome.steps
    spoken, lead = (str(Message(f"studio/lesson.{id}")) for id in ("what_to_say", "what_to_lead"))
    choices = [each for each in steps.spoken if each.turn.seat == seat and len(each.turn.moves) > 1]
    leads = [at for at in steps.cards if at.seat == seat and not at.trick and len(at.playable) > 1]
    return [
        *(Mark("question", each.spot, spoken, before=True) for each in choices),
        *(Mark("question", ("play", at.index), lead, before=True, answer=CODES[at.card]) for at in leads[:1]),
    ]


def _quizzed(deal: Deal) -> Deal:
    """A deal on a theme has its question already. The quiz turns the table so that South declares."""
    if any(mark.kind == "question" for mark in deal.marks):
        return deal
    outcome = replay(deal, rules_for(deal.head))
    seat = SOUTH if outcome.declarer is None else outcome.declarer
    return replace(deal, marks=in_order([*deal.marks, *_questions(outcome, seat)]))


def _questions_alone(text: str) -> asked.Reply:
    judged, renderer = list(judge(from_text(text).chunks(), NO_DEFAULTS)), own_renderer()
    outcomes, faults = files.readable(judged), [each for each in judged if isinstance(each, Problem)]
    look = files.PAGES["worksheet"].look
    doc = Document(outcomes, faults, look, renderer.words, None)
    return {
        "name": f"{files.file_stem(outcomes[0].deal)}-questions.html",
        "text": renderer.template("html", "studio-questions", doc=doc, look=look),
        "notes": files.problem_notes(judged),
    }


def _handout(text: str, kind: str, *, no_answers: bool) -> asked.Reply:
    if kind == "idea":
        return ideas.page_for(text)
    if kind == "quiz":
        return files.page_of(_text([_quizzed(each) for each in files.deals_in(from_text(text))]), _QUIZ)
    if kind == "worksheet" and no_answers:
        return _questions_alone(text)
    return files.page_of(text, files.PAGES[kind])


def handout(request: asked.Request) -> asked.Reply:
    """`has_idea` says whether the lesson has a page of that kind."""
    text, kind = asked.text(request, "text"), asked.choice(request, "kind", HANDOUTS)
    page = _handout(text, kind, no_answers=asked.flag(request, "no_answers"))
    deals = Reading(from_text(text).chunks(), NO_DEFAULTS, lambda problem: None)
    return page | {"has_idea": any(map(theme_of, deals))}


OPS: dict[str, asked.Op] = {"lesson-deal": deal, "lesson-join": joined, "lesson-handout": handout}
