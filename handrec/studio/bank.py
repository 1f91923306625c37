"""Lessons that are dealt when a site is exported, since a browser has no solver."""

import gzip
import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from handrec.analysis import dds
from handrec.analysis.solver import DDS, can_solve
from handrec.batch.spread import in_order
from handrec.commands.converting import convert
from handrec.commands.dealing import MIXED, LessonSeries
from handrec.commands.systems import or_default_system
from handrec.engine.match import judge_deal
from handrec.files.defaults import Defaults
from handrec.formats.chunks import Losses
from handrec.games import GAMES, rules_for
from handrec.lessons.teacher import EXCEPTION_TAG, pupil_of, tagged, teacher_type, topics_of, with_harmless
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Head
from handrec.model.seating import ALL_SEATS
from handrec.narrate.questions import theme_of
from handrec.narrate.refutations import harmless
from handrec.narrate.turning import Rotation
from handrec.robots.fresh import empty_board
from handrec.robots.host import Host, host_for
from handrec.studio.sitting_down import systems

FILE = "handrec/studio/bank.json.gz"  # in an export's archive, and nowhere else
_ATTEMPTS = 5
_FOR_EXCEPTIONS = 17  # a board whose seed no other deal of the bank has

Bank = dict[str, dict[str, list[str]]]  # each deal's record, by game and shelf


class BankEntry(NamedTuple):
    game: str
    theme: str
    number: int  # 0 for a deal on which the idea is wrong
    system: str | None = None  # for a theme on the bidding

    @property
    def head(self) -> Head:
        return Defaults(system=self.system).applied_to(Head(game=self.game))


def shelf_for(head: Head, theme: str) -> str:
    """Where a bank has a theme's deals. Those on the bidding have a shelf for each system but the default."""
    game = rules_for(head).game
    topic, known = topics_of(game).get(theme), game.parts.systems()
    if not (known and topic and topic.needs_system):
        return theme
    return ",".join([theme, *sorted({name for name in head.system if name} - {known.default})])


def exceptions(shelf: str) -> str:
    """Where it has the deals on which that idea is wrong."""
    return f"{shelf},{MIXED}"


def has_solver() -> bool:
    return dds.folder() is not None


def objection_to(theme: str, head: Head, host: Host) -> RequestError | None:
    """Why the rules, the orders or the head's system rule a theme out."""
    teacher = teacher_type(host.rules.game)
    assert teacher
    try:
        teacher(host).check(theme)
    except RequestError as fault:
        return fault
    lack = teacher(host).lacks(theme, empty_board(head, host, 1))
    return RequestError(lack) if lack else None


def on_theme(series: LessonSeries, number: int) -> Deal:
    """A lesson with its mistake. One on the bidding is in the default system, if its head names none."""
    if series.topic(number).needs_system and not any(series.head.system):
        system = or_default_system(Defaults(game=rules_for(series.head).game.name))
        series = series._replace(head=system.applied_to(series.head))
    return series.record(True, True, number)


def on_board(deal: Deal, host: Host, number: int) -> Deal:
    """Turned and scored for the dealer and vulnerability that are printed on a board of this number."""
    board = empty_board(deal.head, host, number)
    if host.plays_matches or board.dealer is None or deal.dealer is None:
        return deal
    turn = Rotation((board.dealer - deal.dealer) % len(ALL_SEATS))
    pupil, theme = turn.seat(pupil_of(deal)), theme_of(deal)
    assert pupil is not None and theme
    own = tagged(deal, theme, pupil, is_exception=bool(deal.own.tag(EXCEPTION_TAG))).own
    deal = replace(turn.deal(deal), own=own, label=board.label, vul=board.vul)
    scored = judge_deal(deal, host.rules, host.rules.fresh)
    lines = tuple(map(host.with_result, deal.variations, scored.variations))
    return replace(host.with_result(deal, scored), variations=lines)


def orders_for(size: int) -> list[BankEntry]:
    """So many deals on each theme that can be dealt here, and an exception if it has any."""
    orders = [
        BankEntry(name, topic.name, number, system)
        for name, game in GAMES.items()
        for topic in topics_of(game).values()
        if has_solver() or not topic.needs_solver
        for system in (systems(game) if topic.needs_system else [None])
        for number in range(not (size and topic.has_exception), size + 1)
    ]
    return [
        each for each in orders if not objection_to(each.theme, each.head, host_for(rules_for(each.head)))
    ]


def _record_for(order: BankEntry, attempt: int = 1) -> str:
    """A search can run out of luck, and that must not end an export."""
    seed = attempt * len(GAMES) + list(GAMES).index(order.game)  # no two games share their cards
    series = LessonSeries(order.head, (), (order.theme,), seed, is_wrong=not order.number)
    try:
        deal = on_theme(series, order.number or _FOR_EXCEPTIONS)
    except RequestError:
        if attempt == _ATTEMPTS:
            raise
        return _record_for(order, attempt + 1)
    return "".join(convert([_for_no_solver(deal)], "text", Losses()))


def _for_no_solver(lesson: Deal) -> Deal:
    """Only the solver knows which cards a quiz should not mark wrong, so they go with the record."""
    rules = rules_for(lesson.head)
    line = judge_deal(lesson, rules, rules.fresh)
    places = [mark.spot[1] for mark in lesson.marks if mark.kind == "question" and mark.spot[0] == "play"]
    if not (can_solve(line) and has_solver()):
        return lesson
    return with_harmless(lesson, {place: harmless(line, line.steps.cards[place], DDS) for place in places})


def dealt(orders: Iterable[BankEntry], jobs: int, advance: Callable[[], object]) -> Bank:
    bank: Bank = {}
    orders = list(orders)
    for order, text in zip(orders, in_order(_record_for, orders, jobs), strict=True):
        shelf = shelf_for(order.head, order.theme)
        name = shelf if order.number else exceptions(shelf)
        bank.setdefault(order.game, {}).setdefault(name, []).append(text)
        advance()
    return bank


def packed(bank: Bank) -> bytes:
    return gzip.compress(json.dumps(bank, ensure_ascii=False).encode(), mtime=0)


@cache
def carried() -> Bank:
    """Empty, except in an export."""
    path = Path(__file__).with_name(Path(FILE).name)
    bank: Bank = json.loads(gzip.decompress(path.read_bytes())) if path.exists() else {}
    return bank
