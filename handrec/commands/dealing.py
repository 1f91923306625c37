"""Fresh deals, to order if that is wanted, and perhaps played by robots."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from handrec.analysis.solver import require_solver
from handrec.batch.spread import in_order
from handrec.commands.systems import or_default_system
from handrec.engine.game import AnyGame
from handrec.files.defaults import Defaults
from handrec.games import GAMES, rules_for
from handrec.lessons.teacher import Lesson, Teacher, Topic, teacher_type, topics_of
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

LIST, MIXED = "list", "mixed"  # what --theme takes besides the themes
_MIXED_ALONE = 4  # deals, if no theme is named beside it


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
    def is_mixed(self) -> bool:
        return MIXED in self.theme_names

    @property
    def named_themes(self) -> list[str]:
        return [name for name in self.theme_names if name != MIXED]

    @property
    def fixes_contract(self) -> bool:
        by_orders = "declarer" in self.orders or "fit" in self.orders
        return by_orders or self.themes is not None or self.makes or self.both_ways

    @property
    def total(self) -> int:
        named = len(self.named_themes)
        return self.how_many or ((2 * named or _MIXED_ALONE) if self.is_mixed else named) or 1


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
    topics = topics_of(rules.game)
    if any(topics[name].needs_system for name in request.theme_names if name in topics):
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
    return tuple(topics_of(game))


def theme_list(defaults: Defaults) -> str:
    """The game's catalogue, a line for each theme that its bidding system can teach."""
    rules = defaults.rules()
    topics, teacher, host = _catalogue(rules.game), teacher_type(rules.game), host_for(rules, {})
    assert teacher
    board = empty_board(or_default_system(defaults).applied_to(Head(game=rules.game.name)), host, 1)
    return _listed([topic for name, topic in topics.items() if not teacher(host).lacks(name, board)])


def every_theme() -> str:
    """Each theme once, under the games that have it."""
    shared: dict[tuple[AnyGame, ...], dict[str, Topic]] = {}
    for game in GAMES.values():
        for name, topic in topics_of(game).items():
            owners = tuple(each for each in GAMES.values() if name in topics_of(each))
            shared.setdefault(owners, {})[name] = topic
    return "\n".join(
        f"{Message('dealing.themes_of', games=game_names(games))}\n{_listed(list(topics.values()))}"
        for games, topics in shared.items()
    )


def _listed(topics: list[Topic]) -> str:
    rows = [(each.name, Message("dealing.theme_role", role=each.role), each.line) for each in topics]
    if any(each.has_exception for each in topics):
        rows.append((MIXED, Message("dealing.theme_role", role=None), Message("dealing.mixed_line")))
    names, roles = (max(len(str(row[column])) for row in rows) for column in (0, 1))
    return "".join(f"{name:{names}}  {role!s:{roles}}  {line}\n" for name, role, line in rows)


def _catalogue(game: AnyGame) -> dict[str, Topic]:
    if topics := topics_of(game):
        return topics
    games = game_names(filter(themes_for, GAMES.values()))
    raise RequestError(Message("dealing.only_for", flags=("--theme",), games=games))


def check_theme(theme: str, game: AnyGame) -> None:
    """Raises RequestError, with a list of the game's own, for a theme that it does not have."""
    topics = _catalogue(game)
    if theme in topics:
        return
    if owners := [other for other in GAMES.values() if theme in themes_for(other)]:
        games, (own,) = game_names(owners), game_names([game])
        raise RequestError(
            Message("dealing.foreign_theme", theme=theme, games=games, game=own, themes=tuple(topics))
        )
    raise RequestError(not_one_of(theme, Message("dealing.a_theme"), topics))


def _themes_asked(request: DealRequest, teacher: Teacher, seed: int) -> list[str]:
    game, themes = teacher.host.rules.game, request.named_themes
    if request.is_mixed and not themes:
        themes = [topic.name for topic in teacher.topics if topic.has_exception]
        Random(seed).shuffle(themes)
        themes = themes[: request.total]
    for theme in themes or [MIXED if request.is_mixed else request.themes or ""]:
        check_theme(theme, game)
        teacher.check(theme)
    if request.is_mixed and not any(topics_of(game)[theme].has_exception for theme in themes):
        mixable = tuple(topic.name for topic in teacher.topics if topic.has_exception)
        raise RequestError(Message("dealing.nothing_to_mix", themes=mixable))
    return themes


def _course(request: DealRequest, head: Head, host: Host, seed: int, dealer: Seat | None) -> Iterator[Deal]:
    topics, teacher = _catalogue(host.rules.game), teacher_type(host.rules.game)
    assert teacher
    themes = _themes_asked(request, teacher(host), seed)
    for theme in themes:
        if lack := teacher(host).lacks(theme, empty_board(head, host, 1)):
            raise RequestError(lack)
    if request.total < len(themes):
        raise RequestError(Message("dealing.too_few_deals", themes=len(themes), count=request.total))
    if request.perfect or request.expert:
        raise RequestError(
            Message("dealing.theme_has_its_line", flag="--perfect" if request.perfect else "--expert")
        )
    if any(topics[theme].needs_solver for theme in themes):
        require_solver()
    course = LessonSeries(head, tuple(request.orders.items()), tuple(themes), seed, dealer, request.is_mixed)
    numbers = range(1, request.total + 1)
    return in_order(partial(course.record, request.play, request.both_ways), numbers, request.jobs)


class LessonSeries(NamedTuple):
    head: Head
    orders: tuple[tuple[str, str], ...]
    themes: tuple[str, ...]
    seed: int
    dealer: Seat | None = None
    mixed: bool = False  # on one of each two deals that allow it, the idea is wrong
    is_wrong: bool = False  # it is wrong on every deal that allows it

    def topic(self, number: int) -> Topic:
        return topics_of(rules_for(self.head).game)[self.themes[(number - 1) % len(self.themes)]]

    def is_exception(self, number: int) -> bool:
        """Which of the two is left to chance, or a pupil would learn the pattern."""
        if not (self.mixed and self.topic(number).has_exception):
            return self.is_wrong and self.topic(number).has_exception
        pair, is_second = divmod(sum(self.topic(each).has_exception for each in range(1, number)), 2)
        return Random(f"{self.seed} {pair} mixed").randrange(2) == is_second

    def record(self, play: bool, both_ways: bool, number: int) -> Deal:
        return self.lesson(number).record(play=play, both_ways=both_ways)

    def lesson(self, number: int) -> Lesson:
        """Each has a seed of its own, so that any process can deal it."""
        host = host_for(rules_for(self.head), dict(self.orders))
        teacher, theme = teacher_type(host.rules.game), self.topic(number).name
        assert teacher
        board, random = (
            empty_board(self.head, host, number, self.dealer),
            Random(f"{self.seed} {number} {theme}"),
        )
        teach = teacher(host).exception if self.is_exception(number) else teacher(host).lesson
        return teach(theme, board, random)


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
