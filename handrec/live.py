"""A table that is played move by move."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from handrec.api import Result, result_of
from handrec.batch.judging import judge, outcomes_in, record_chunks
from handrec.commands.systems import SystemArgument, with_system
from handrec.engine.match import Referee, judge_deal
from handrec.engine.moves import after_move, due_in, hands_now, resumed, why_stuck
from handrec.engine.outcome import Outcome
from handrec.engine.seat_view import view_of
from handrec.files.defaults import Defaults, RulesArgument, defaults_from
from handrec.formats.data import parts
from handrec.model.cards import CODES, Hand, cards_in
from handrec.model.problems import HandrecError, Problem, RequestError, Unreadable
from handrec.model.record import Deal, Figures, Head, Record, StatedSystems
from handrec.model.seating import SEATS, SIDES, Seat, seat_code
from handrec.model.spelling.figures import parse_total
from handrec.model.spelling.words import parse_seat, parse_taken_seat, parse_vul
from handrec.model.words import Message
from handrec.pages.fields import fields
from handrec.robots.dealing import as_hands, shuffled
from handrec.robots.named import check_name
from handrec.robots.public import Adviser, View


def _given_hands(hands: Mapping[str, str | Sequence[str]]) -> tuple[Hand | None, ...]:
    return parts.by_seat(
        parts.hand, {seat: hand if isinstance(hand, str) else list(hand) for seat, hand in hands.items()}
    )


def _starting_score(start: Mapping[str, int | Mapping[str, int]] | str | None) -> Figures:
    """As a `start:` line gives it, or as JSON does."""
    if isinstance(start, str):
        return parse_total(start)
    return parts.named((*SIDES, *SEATS), dict(start), bags=True) if start else ()


class Table:
    """One deal, live. A move is judged by replaying the record with it, so it meets the very same rules.

    >>> table = Table("bridge", seed=1)
    >>> table.play("1H")
    >>> table.turn, table.why_not("1C").rule
    ('E', 'insufficient-bid')
    """

    def __init__(
        self,
        game: str,
        *,
        hands: Mapping[str, str | Sequence[str]] | None = None,
        seed: int | None = None,
        dealer: str = "N",
        vul: str | None = None,
        rules: RulesArgument = None,
        start: Mapping[str, int | Mapping[str, int]] | str | None = None,
        system: SystemArgument = None,
    ) -> None:
        if hands is not None and seed is not None:
            warnings.warn(str(Message("unheeded.hands_given")), stacklevel=2)
        settings = with_system(defaults_from(game, rules), system)
        in_force = settings.rules()
        try:
            head = settings.applied_to(Head(game=settings.game, start=_starting_score(start)))
            deal = Deal(
                head,
                opens_record=True,
                dealer=parse_seat(dealer),
                vul=parse_vul(vul) if vul else in_force.game.vulnerability(None),
                hands=as_hands(shuffled(in_force, Random(seed))) if hands is None else _given_hands(hands),
                trick_size=in_force.seating.size,
            )
        except Unreadable as fault:
            raise RequestError(fault.message, fault.rule) from None
        self._begin([], Referee().judge(deal, in_force))

    @classmethod
    def from_record(cls, record: Record, *, deal: str | None = None, index: int | None = None) -> "Table":
        """Go on from where a deal stops: the last, unless one is chosen by its label or its position."""
        from handrec.commands.rendering import select

        judged = list(judge(record_chunks(record), Defaults()))
        chosen = outcomes_in(select(judged, None if deal is None else str(deal), index))
        if not chosen:
            raise RequestError(Message("errors/table.no_deal"))
        last = chosen[-1]
        if last.faults:
            raise HandrecError(*last.faults)
        # What is stated of the end of a deal could only contradict the moves to come.
        going = replace(resumed(last), result=None, tricks=(), score=(), total=(), variations=())
        going = last.deal if last.complete else going
        earlier = outcomes_in(judged)[: last.index - 1] if going.running else []
        if not earlier:
            going = replace(going, opens_record=True, opens_match=going.match is not None)
        table = cls.__new__(cls)
        table._begin(earlier, judge_deal(going, last.rules, last.before))
        return table

    def _begin(self, earlier: Sequence[Outcome], start: Outcome) -> None:
        hands = hands_now(start)
        if not start.valid:
            raise HandrecError(*start.problems)
        if not hands or not hands.whole:
            raise RequestError(Message("errors/table.needs_every_card"), "hand-size")
        if not start.complete and (why := why_stuck(start)):
            message = Message("errors/playing.cannot_go_on", label=start.label, why=why)
            raise RequestError(message, "unsupported")
        self._earlier = tuple(each.deal for each in earlier)  # the deals of its match
        self._history = [start]

    @property
    def _now(self) -> Outcome:
        return self._history[-1]

    @property
    def turn(self) -> str | None:
        """The seat to move, which is dummy when dummy's card is due. None once the deal is over."""
        due = due_in(self._now)
        return seat_code(due.seat) if due else None

    @property
    def phase(self) -> str:
        """`bids`, `passed`, `points`, `contract`, `auction`, `play` or `over`."""
        due = due_in(self._now)
        return due.part if due else "over"

    def _seat(self, seat: str) -> Seat:
        try:
            return parse_taken_seat(seat, self._now.seating)
        except Unreadable as fault:
            raise RequestError(fault.message) from None

    def view(self, seat: str, *, blind: bool = False) -> View:
        """What a seat has seen. To see its cards rules out a blind bid, so `blind` leaves them face down."""
        return View(view_of(self._now, self._seat(seat), looked=not blind))

    def hand(self, seat: str) -> list[str]:
        """The cards that a seat still holds."""
        at = self._seat(seat)
        assert self._now.holdings
        return [
            CODES[card]
            for card in cards_in((self._now.play.hands if self._now.play else self._now.holdings.known)[at])
        ]

    def legal_moves(self) -> list[str]:
        """Every move that `play` would take now. There are none once the deal is over."""
        due = due_in(self._now)
        return list(due.moves) if due else []

    def _after(self, move: str | int, seat: str | None) -> Outcome | Problem:
        try:
            return after_move(self._now, str(move), None if seat is None else parse_seat(seat))
        except Unreadable as fault:
            return Problem(fault.rule, fault.message)

    def why_not(self, move: str | int, *, seat: str | None = None) -> Problem | None:
        """The rule that a move would break, or None if it is legal. Nothing changes."""
        after = self._after(move, seat)
        return after if isinstance(after, Problem) else None

    def play(self, move: str | int, *, seat: str | None = None) -> None:
        """Make a move. An illegal one changes nothing, and raises HandrecError with its id in `rule`."""
        after = self._after(move, seat)
        if isinstance(after, Problem):
            raise HandrecError(after)
        self._history = [*self._history, after]

    def undo(self) -> None:
        """Take back the last move made at this table. Raises HandrecError if there is none."""
        if len(self._history) == 1:
            raise RequestError(Message("errors/table.nothing_to_undo"), "turn")
        self._history = self._history[:-1]

    def record(self) -> Record:
        """The moves so far."""
        return Record((*self._earlier, self._now.deal))

    def result(self) -> Result:
        """What the moves so far come to."""
        now = outcomes_in(judge(record_chunks(self.record()), Defaults()))[-1]
        return result_of(fields(now), None, now.index, now.label)


def robot(name: str = "quick", *, system: SystemArgument = None) -> Adviser:
    """The `quick`, `expert` or `random` robot. The expert needs the solver.

    It bids `system`, or else the table's, or else SAYC.
    """
    check_name(name)
    chosen = with_system(Defaults(), system)
    names = (chosen.system,) * len(SIDES)
    return Adviser(name, StatedSystems(names, Path().absolute()) if chosen.system else None)
