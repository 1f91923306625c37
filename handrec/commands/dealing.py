"""Fresh deals, to order if that is wanted, and perhaps played by robots."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from handrec.analysis.solver import require_solver
from handrec.batch.spread import in_order
from handrec.commands.systems import or_default_system
from handrec.engine.deal import replay
from handrec.engine.game import AnyGame
from handrec.files.defaults import Defaults
from handrec.games import GAMES, rules_for
from handrec.lessons.teacher import Lesson, teacher_type
from handrec.model.problems import RequestError
from handrec.model.record import TOP, Deal, Head, Mark
from handrec.model.seating import Seat
from handrec.model.words import Message, not_one_of
from handrec.robots.bot import seated
from handrec.robots.expert import Expert
from handrec.robots.fresh import empty_board, fresh_deals
from handrec.robots.guessing import Spread
from handrec.robots.host import Host, Orders, host_for, host_type, ordered_seat
from handrec.robots.playing import Player, perfected

_TRIES_TO_BID = 60


class DealRequest(NamedTuple):
    orders: Orders
    seed: int | None = None  # None draws one, which the record then states
    how_many: int | None = None  # None is one deal, or one for each theme
    title: str | None = None
    play: bool = False
    perfect: bool = False
    both_ways: bool = False
    expert: bool = False
    spread: Spread = map  # shares out the expert's work
    jobs: int = 1  # processes for the deals of a course
    themes: str | None = None  # as typed, apart by commas; the deals take them in turn
    makes: bool = False
    dealer: str | None = None  # as typed

    @property
    def theme_names(self) -> list[str]:
        return (self.themes or "").lower().replace(",", " ").split()

    @property
    def fixes_contract(self) -> bool:
        by_orders = "declarer" in self.orders or "fit" in self.orders
        return by_orders or self.themes is not None or self.makes or self.both_ways

    @property
    def total(self) -> int:
        return self.how_many or len(self.theme_names) or 1


def deals_for(request: DealRequest, defaults: Defaults) -> Iterator[Deal]:
    """One deal at a time: none is dealt until it is asked for.

    Raises RequestError at once for what cannot be asked, and later for an order that no deal meets.
    """
    rules = defaults.rules()
    _check_orders(request.orders, rules.game)
    host = host_for(rules, request.orders)
    seed = secrets.randbelow(10**12) if request.seed is None else request.seed
    if defaults.system and request.both_ways and request.themes is None:
        raise RequestError(Message("errors/request.not_both", one="--system", other="--both-ways"))
    if (request.play or request.perfect or request.expert) and not request.fixes_contract:
        defaults = or_default_system(defaults)
    comment = Mark("comment", TOP, str(Message("dealing.from_seed", seed=seed)))
    head = defaults.applied_to(Head(game=rules.game.name, title=request.title, marks=(comment,)))
    dealer = (
        None if request.dealer is None else ordered_seat({"dealer": request.dealer}, "dealer", rules.seating)
    )
    if request.themes is not None:
        return _course(request, head, host, seed, dealer)
    player = _player(request, host)
    if request.makes:
        _require_solver_for("--makes", host)
    return fresh_deals(
        head,
        host,
        seed,
        request.total,
        player,
        both_ways=request.both_ways,
        makes=request.makes,
        dealer=dealer,
    )


def themes_for(game: AnyGame) -> tuple[str, ...]:
    teacher = teacher_type(game)
    return teacher.themes if teacher else ()


def _course(request: DealRequest, head: Head, host: Host, seed: int, dealer: Seat | None) -> Iterator[Deal]:
    teacher, themes = teacher_type(host.rules.game), request.theme_names
    if teacher is None:
        games = game_names(filter(themes_for, GAMES.values()))
        raise RequestError(Message("dealing.only_for", flags=("--theme",), games=games))
    for theme in themes or [request.themes or ""]:
        if theme not in teacher.themes:
            raise RequestError(not_one_of(theme, Message("dealing.a_theme"), teacher.themes))
        teacher(host).check(theme)
    if request.total < len(themes):
        raise RequestError(Message("dealing.too_few_deals", themes=len(themes), count=request.total))
    if request.perfect or request.expert:
        raise RequestError(
            Message("dealing.theme_has_its_line", flag="--perfect" if request.perfect else "--expert")
        )
    require_solver()
    course = LessonSeries(head, tuple(request.orders.items()), tuple(themes), seed, dealer)
    if any(head.system):
        return in_order(
            partial(course.with_auction, request.play, request.both_ways),
            range(1, request.total + 1),
            request.jobs,
        )
    lessons = in_order(course.lesson, range(1, request.total + 1), request.jobs)
    return (lesson.record(play=request.play, both_ways=request.both_ways) for lesson in lessons)


class LessonSeries(NamedTuple):
    head: Head
    orders: tuple[tuple[str, str], ...]
    themes: tuple[str, ...]
    seed: int
    dealer: Seat | None = None

    def lesson(self, number: int, attempt: int = 0) -> Lesson:
        """Each has a seed of its own, so that any process can deal it."""
        host = host_for(rules_for(self.head), dict(self.orders))
        teacher, theme = teacher_type(host.rules.game), self.themes[(number - 1) % len(self.themes)]
        assert teacher
        board, random = (
            empty_board(self.head, host, number, self.dealer),
            Random(f"{self.seed} {number} {theme}" + "+" * attempt),
        )
        return teacher(host).lesson(theme, board, random)

    def with_auction(self, play: bool, both_ways: bool, number: int) -> Deal:
        """The first lesson on which the system reaches the lesson's own contract."""
        host = host_for(rules_for(self.head))
        for attempt in range(_TRIES_TO_BID):
            deal = self.lesson(number, attempt).record(play=play, both_ways=both_ways)
            bid = host.opened(replace(empty_board(self.head, host, number, deal.dealer), hands=deal.hands))
            reached = replay(bid, host.rules)
            if (reached.contract, reached.declarer) == (deal.contract, deal.declarer):
                return replace(deal, auction=bid.auction)
        raise RequestError(Message("dealing.none_is_bid", tries=_TRIES_TO_BID))


def _require_solver_for(flag: str, host: Host) -> None:
    if not host.rules.game.solvable:
        games = [game for game in GAMES.values() if game.solvable]
        raise RequestError(Message("dealing.only_for", flags=(flag,), games=game_names(games)))
    require_solver()


def game_names(games: Iterable[AnyGame]) -> tuple[Message, ...]:
    return tuple(game.says("dealing.game_name", title=game.title) for game in games)


def _games_whose_host(test: Callable[[type[Host]], bool]) -> tuple[AnyGame, ...]:
    return tuple(game for game in GAMES.values() if test(host_type(game)))


def _check_orders(orders: Orders, game: AnyGame) -> None:
    foreign = [name for name in orders if name not in host_type(game).takes]
    if foreign:
        games = _games_whose_host(lambda host: foreign[0] in host.takes)
        flags = tuple(f"--{name}" for name in (host_type(games[0]).takes if games else foreign))
        raise RequestError(game.says("dealing.foreign_orders", flags=flags, games=game_names(games)))


def _player(request: DealRequest, host: Host) -> Player | None:
    if (request.both_ways and not host.plays_both_ways) or (request.perfect and not host.rules.game.solvable):
        games = [game for game in _games_whose_host(lambda other: other.plays_both_ways) if game.solvable]
        raise RequestError(
            Message("dealing.only_for", flags=("--both-ways", "--perfect"), games=game_names(games))
        )
    if request.expert:
        if request.perfect:
            raise RequestError(Message("errors/request.not_both", one="--expert", other="--perfect"))
        _require_solver_for("--expert", host)
        return seated(Expert(host.bot, request.seed or 0, spread=request.spread))
    if request.perfect:
        require_solver()
        return perfected(host.choose)
    return host.choose if request.play or request.both_ways else None
