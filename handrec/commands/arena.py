"""Two bots on the same deals, each holding every hand once."""

import os
import random
import secrets
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, field, replace
from pkgutil import resolve_name
from statistics import fmean, stdev
from typing import NamedTuple

from handrec.batch.spread import in_order
from handrec.commands.systems import or_default_system
from handrec.engine.game import AnyRules
from handrec.engine.match import Referee
from handrec.engine.moves import after_move, due_in, with_move
from handrec.engine.outcome import Outcome
from handrec.engine.results import Turn
from handrec.engine.seat_view import LOOK, SeatView, view_of
from handrec.events.imps import imps
from handrec.files.defaults import Defaults
from handrec.games import rules_for
from handrec.model.contracts import PASS
from handrec.model.problems import Problem, RequestError
from handrec.model.record import TOP, Deal, Figure, Head, Mark
from handrec.model.seating import ALL_SEATS
from handrec.model.words import Message
from handrec.robots.bot import Advice
from handrec.robots.dealing import as_hands
from handrec.robots.fresh import empty_board
from handrec.robots.host import host_for
from handrec.robots.named import NAMES, bot_named
from handrec.robots.public import View

Mover = Callable[[SeatView], object]


def mover_named(name: str, rules: AnyRules) -> Mover:
    """Raises RequestError for a bot that cannot be found, or cannot play this game."""
    if name in NAMES:
        return bot_named(name, rules.game).advise
    module, _, function = name.rpartition(":")
    if not module or not function or "/" in module or "\\" in module:
        raise RequestError(Message("arena.no_such_bot", bot=name))
    if os.getcwd() not in sys.path:  # an installed command starts without it
        sys.path.insert(0, os.getcwd())
    try:
        with redirect_stdout(sys.stderr):
            found: object = resolve_name(f"{module.removesuffix('.py')}:{function}")
    except (Exception, SystemExit) as fault:
        raise RequestError(Message("arena.cannot_load", bot=name, fault=_one_line(fault))) from None
    if not callable(found):
        raise RequestError(Message("arena.not_a_function", bot=name))
    return lambda seen: found(View(seen))


def _one_line(fault: BaseException) -> str:
    return traceback.format_exception_only(fault)[-1].strip()


def _raised(fault: BaseException) -> Message:
    """With the last line that was reached in the bot's own file."""
    frames = [frame for frame in traceback.extract_tb(fault.__traceback__) if frame.filename != __file__]
    own = [f"{frame.filename}:{frame.lineno}" for frame in frames if frame.filename == frames[0].filename]
    return Message("arena.raised", fault=_one_line(fault), place=own[-1] if own else None)


def _moved(now: Outcome, due: Turn, mover: Mover, *, looked: bool = False) -> Outcome | Message:
    """The deal with the bot's move, or what the bot did wrong. A blind bid is offered before the cards."""
    assert due.seat is not None
    view = view_of(now, due.seat, looked=looked)
    try:
        with redirect_stdout(sys.stderr):
            answer = mover(view)
    except (Exception, SystemExit) as fault:
        if isinstance(fault, SystemExit) and fault.code == 128 + signal.SIGTERM:  # the run is being stopped
            raise
        return _raised(fault)
    move = str(answer.move if isinstance(answer, Advice) else answer)
    after = after_move(now, move)
    # Any spelling will do, but not all that a record allows: `AP` would pass for the others too.
    if isinstance(after, Outcome) and (
        move in view.moves
        or any(after.deal == with_move(now, due, legal) for legal in view.moves if legal != LOOK)
    ):
        return after
    if LOOK in view.moves:
        return _moved(now, due, mover, looked=True)
    why = after.said if isinstance(after, Problem) else None
    return Message("arena.illegal", move=move[:60], why=why, legal=view.moves)


class Meeting(NamedTuple):
    """One deal, at both tables."""

    tables: tuple[Deal, ...]
    gain: float = 0
    bidders: frozenset[int] = frozenset()  # which of the two bots made a call other than a pass
    failure: Message | None = None  # if so, the last table stops just before it


class Arena(NamedTuple):
    head: Head
    bots: tuple[str, str]
    seed: int

    @property
    def unit(self) -> str:
        return "imps" if "imps" in rules_for(self.head).game.comparisons else "points"

    def boards(self, count: int) -> Iterator[Deal]:
        """The cards that `handrec deal` gives for this seed."""
        rules = rules_for(self.head)
        host, shuffling, bags = (
            host_for(rules),
            random.Random(self.seed),
            random.Random(f"{self.seed} bags"),
        )
        for number in range(1, count + 1):
            board = empty_board(self.head, host, number)
            # From no bags at all a penalty would hardly ever fall, and a bag would only ever gain.
            limit, sides = rules.game.bag_limit(rules), rules.seating.side_codes
            start = tuple(Figure(side, 0, bags.randrange(limit)) for side in sides) if limit else ()
            yield replace(board, running=False, own=Head(start=start), hands=as_hands(host.deal(shuffling)))

    def play(self, board: Deal, way: int = 0) -> tuple[Outcome, Message | None]:
        """One table, and why it stopped short if it did. The bots take the sides in turn."""
        rules = rules_for(self.head)
        seating, movers = rules.seating, [mover_named(name, rules) for name in self.bots]
        bot_at = {seat: (seating.side_of(seat) + way) % 2 for seat in seating.seats}
        players = tuple(self.bots[bot_at[seat]] if seat in bot_at else None for seat in ALL_SEATS)
        own, is_first = replace(board.own, players=players), board.opens_record and not way
        now = Referee().judge(replace(board, own=own, opens_record=is_first), rules)
        random.seed(f"{self.seed} {board.label}")  # the same luck at both tables, on any process
        while (due := due_in(now)) and due.seat is not None:
            after = _moved(now, due, movers[bot_at[due.seat]])
            if not isinstance(after, Outcome):
                bot, deal = players[due.seat], board.label
                return now, Message(
                    "arena.failed", bot=bot, seat=due.seat, deal=deal, seed=self.seed, why=after
                )
            now = after
        return now, None

    def meet(self, board: Deal) -> Meeting:
        tables: list[Outcome] = []
        for way in (0, 1):
            outcome, failure = self.play(board, way)
            if failure:
                return Meeting((*map(_written, tables), outcome.deal), failure=failure)
            tables.append(outcome)
        bidders = frozenset(bot for way, table in enumerate(tables) for bot in _bidders(table, way))
        lead = _lead(tables[0]) - _lead(tables[1])
        gain = imps(lead) if self.unit == "imps" else lead / len(tables[0].seating.sides)
        return Meeting(tuple(map(_written, tables)), gain, bidders)

    def meetings(self, count: int, jobs: int = 1) -> Iterator[Meeting]:
        """Deal by deal. One that fails is the last."""
        from concurrent.futures import BrokenExecutor

        done = 0
        try:
            for meeting in in_order(self.meet, self.boards(count), jobs):
                yield meeting
                if meeting.failure:
                    return
                done += 1
        except BrokenExecutor:
            yield Meeting((), failure=Message("arena.died", bots=self.bots, deal=done + 1, seed=self.seed))


def _bidders(table: Outcome, way: int) -> Iterator[int]:
    for at, call in enumerate(table.deal.auction):
        if call != PASS and table.dealer is not None:
            yield (table.seating.side_of(table.seating.left_of(table.dealer, at)) + way) % 2


def _lead(table: Outcome) -> int:
    """Of the sides that the first bot has at the first table, over the others."""
    score = table.score or ()
    return sum(score[::2]) - sum(score[1::2])


def _written(table: Outcome) -> Deal:
    return host_for(table.rules).with_result(table.deal, table) if table.play else table.deal


def arena_for(defaults: Defaults, bots: tuple[str, str], seed: int | None) -> Arena:
    """Without a seed it draws one. Raises RequestError for a bot that cannot play."""
    rules, seed = defaults.rules(), secrets.randbelow(10**12) if seed is None else seed
    for name in bots:
        mover_named(name, rules)
    comment = Mark("comment", TOP, str(Message("dealing.from_seed", seed=seed)))
    return Arena(
        or_default_system(defaults).applied_to(Head(game=rules.game.name, marks=(comment,))), bots, seed
    )


@dataclass
class ArenaScore:
    """What the meetings so far come to."""

    arena: Arena
    gains: list[float] = field(default_factory=list)
    bidders: frozenset[int] = frozenset()
    failure: Message | None = None

    def add(self, meeting: Meeting) -> None:
        self.gains.append(meeting.gain)
        self.bidders |= meeting.bidders
        self.failure = meeting.failure

    @property
    def gain(self) -> float:
        return fmean(self.gains)

    @property
    def error(self) -> float | None:
        """One deal shows no spread."""
        return stdev(self.gains) / len(self.gains) ** 0.5 if len(self.gains) > 1 else None

    def fields(self) -> dict[str, object]:
        arena = self.arena
        asked = {"game": arena.head.game, "bots": arena.bots, "deals": len(self.gains), "seed": arena.seed}
        found = {"gain": self.gain, "error": self.error, "unit": arena.unit}
        return {**asked, **found}

    def lines(self) -> Iterator[Message]:
        bots, seed, unit, deals = self.arena.bots, self.arena.seed, self.arena.unit, len(self.gains)
        yield Message(
            "arena.result", bots=bots, gain=self.gain, error=self.error, unit=unit, deals=deals, seed=seed
        )
        if not self.bidders and any(self.arena.head.system):
            yield Message("arena.no_bidder")
        if len(self.bidders) == 1:
            yield Message("arena.one_bidder", silent=bots[1 - min(self.bidders)])
