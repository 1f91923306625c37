"""A lesson, a deal at a time, and then its handouts."""

import re
from dataclasses import replace
from importlib.util import find_spec
from random import Random
from typing import NamedTuple

from handrec.commands.converting import convert
from handrec.commands.dealing import LessonSeries, themes_for
from handrec.engine.deal import replay
from handrec.engine.game import AnyGame
from handrec.engine.outcome import Outcome
from handrec.files.defaults import Defaults
from handrec.files.inputs import from_text
from handrec.formats.chunks import Losses
from handrec.games import GAMES, presets, rules_for
from handrec.lessons.teacher import teacher_type
from handrec.model.cards import CODES
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Head, Mark, in_order
from handrec.model.seating import SOUTH, Seat
from handrec.model.words import Message
from handrec.pages.document import PageOptions
from handrec.robots.dealing import as_hands
from handrec.robots.fresh import empty_board
from handrec.robots.host import Host, host_for, host_type
from handrec.robots.playing import played_out
from handrec.studio import asked, files

MOST_DEALS = 36
SEEDS = 10**9
EVERY_THEME = "all"
_QUIZ = files.Page("-quiz.html", PageOptions("html", "walkthrough", south=True, seat=SOUTH))
_FLAG = re.compile(r"--(?=[a-z])")


class LessonOffer(NamedTuple):
    """What the form offers for one game."""

    game: AnyGame
    presets: tuple[str, ...]
    themes: tuple[str, ...]
    orders: tuple[str, ...]


def offers() -> list[LessonOffer]:
    return [
        LessonOffer(game, tuple(presets(game)), themes_for(game), host_type(game).takes)
        for game in GAMES.values()
    ]


def has_solver() -> bool:
    return find_spec("endplay") is not None


def _head(request: asked.Request, game: AnyGame) -> Head:
    usual, *others = presets(game)
    preset = asked.choice(request, "rules", (usual, *others), usual)
    title = " ".join(asked.text(request, "title", "").split()) or None
    defaults = Defaults(preset=None if preset == usual else preset)
    return defaults.applied_to(Head(game=game.name, title=title))


def _on_theme(head: Head, orders: dict[str, str], theme: str, seed: int, number: int) -> Deal:
    host = host_for(rules_for(head), orders)
    teacher = teacher_type(host.rules.game)
    assert teacher
    if not has_solver():
        raise RequestError(Message("studio/lesson.no_solver"))
    themes = themes_for(host.rules.game) if theme == EVERY_THEME else (theme,)
    for each in themes:
        teacher(host).check(each)
    return (
        LessonSeries(head, tuple(orders.items()), themes, seed)
        .lesson(number)
        .record(play=True, both_ways=True)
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
    """The deal with this `number`, as a record of its own."""
    game = GAMES[asked.choice(request, "game", GAMES)]
    head = _head(request, game)
    seed, number = asked.number(request, "seed", 0, SEEDS), asked.number(request, "number", 1, MOST_DEALS)
    themes = themes_for(game)
    theme = asked.choice(request, "theme", ("", *themes, EVERY_THEME) if themes else ("",), "")
    typed = {name: asked.text(request, name, "").strip() for name in host_type(game).takes}
    orders = {name: text for name, text in typed.items() if text}
    try:
        if theme:
            return {"text": _text([_on_theme(head, orders, theme, seed, number)])}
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


def handout(request: asked.Request) -> asked.Reply:
    text, kind = asked.text(request, "text"), asked.choice(request, "kind", ("worksheet", "quiz", "sheet"))
    if kind == "quiz":
        return files.page_of(_text([_quizzed(each) for each in files.deals_in(from_text(text))]), _QUIZ)
    return files.page_of(text, files.PAGES[kind])


OPS: dict[str, asked.Op] = {"lesson-deal": deal, "lesson-join": joined, "lesson-handout": handout}
