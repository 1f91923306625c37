"""One person at a table of robots. A sitting is a record whose last deal is under way, and a seat."""

from dataclasses import dataclass, replace
from functools import cached_property

from handrec.batch.judging import judge, outcomes_in
from handrec.commands.playing import obstacles
from handrec.engine.match import judge_deal
from handrec.engine.moves import after_move, due_in, with_move
from handrec.engine.outcome import Outcome
from handrec.engine.results import Turn
from handrec.engine.seat_view import SeatView, view_of
from handrec.files.defaults import NO_DEFAULTS
from handrec.files.inputs import from_text
from handrec.formats.text.write import write
from handrec.model.problems import HandrecError, Problem, RequestError, errors_in
from handrec.model.record import Deal
from handrec.model.seating import Seat
from handrec.model.words import Message
from handrec.robots.bot import next_move
from handrec.robots.host import host_for


def deals_in(text: str) -> list[Outcome]:
    """There is at least one, though it may break a rule."""
    if not text.strip():
        raise RequestError(Message("studio/play.no_record"))
    judged = list(judge(from_text(text).chunks(None), NO_DEFAULTS))
    # A head that cannot be read may hold the rules.
    if errors := errors_in(each for each in judged if isinstance(each, Problem)):
        raise HandrecError(errors[0])
    if not (outcomes := outcomes_in(judged)):
        raise RequestError(Message("studio/play.no_record"))
    return outcomes


def check_playable(outcome: Outcome) -> None:
    if problems := outcome.faults or obstacles([outcome]):
        raise RequestError(problems[0].said, problems[0].rule)


@dataclass(frozen=True)
class Sitting:
    earlier: tuple[Outcome, ...]
    now: Outcome
    seat: Seat
    looked: bool = False  # at the cards, and so gave up any blind bid

    @classmethod
    def at(cls, text: str, seat: Seat, *, looked: bool = False) -> "Sitting":
        *earlier, now = deals_in(text)
        check_playable(now)
        if seat not in now.seating.seats:
            raise RequestError(Message("studio/play.empty_seat", seat=seat))
        return cls(tuple(earlier), now, seat, looked)

    @property
    def text(self) -> str:
        return "".join(write([each.deal for each in (*self.earlier, self.now)]))

    @property
    def due(self) -> Turn | None:
        return due_in(self.now)

    @property
    def is_counting(self) -> bool:
        """The engine knows declarer from the hands, but the table does not until all have announced."""
        turn = self.now.steps.turn
        return turn is not None and turn.part == "points"

    @property
    def player(self) -> Seat:
        """Whose decisions the person makes. Dummy has none, and so takes declarer's."""
        return self.seat if self.is_counting else self.now.opening.player_of(self.seat)

    @property
    def is_mine(self) -> bool:
        due = self.due
        if due is None or due.seat is None:
            return False
        return self.player == (self.now.opening.player_of(due.seat) if due.part == "play" else due.seat)

    @cached_property
    def view(self) -> SeatView:
        """What the person sees."""
        due = self.due
        seat = due.seat if due and due.seat is not None and self.is_mine else self.player
        return view_of(self.now, seat, looked=self.looked)

    @property
    def is_unseen(self) -> bool:
        return not self.view.in_view

    @property
    def goes_on(self) -> bool:
        """Whether the match has a deal after this one."""
        after = self.now.after
        return self.due is None and self.now.deal.running and after is not None and not after.over

    @property
    def counts(self) -> bool:
        """Whether a finished deal is one of the match's, and not thrown in to be dealt again."""
        return self.now.after is None or self.now.after.played > self.now.before.played

    def holding(self, deal: Deal) -> "Sitting":
        return replace(self, now=judge_deal(deal, self.now.rules, self.now.before))

    def after(self, move: str) -> "Sitting | Message":
        """The table when the person's next turn comes, or why this move may not be made."""
        due = self.due
        if due is None or not self.is_mine:
            return Message("studio/play.not_yours" if due else "errors/table.deal_is_over")
        moved = after_move(self.now, move)
        if isinstance(moved, Problem):
            is_count = moved.rule == "points"  # its own message would give the answer
            return Message("studio/play.count_again") if is_count else moved.said
        if due.blind and not self.is_unseen and moved.steps.spoken[-1].move in due.blind:
            return Message("studio/play.has_looked")
        return replace(self, now=moved).with_robots()

    def with_robots(self) -> "Sitting":
        """The robots move until it is the person's turn. If the deal ends, its result is written down."""
        sitting, host = self, host_for(self.now.rules)
        while not sitting.is_mine and (due := sitting.due) and due.seat is not None:
            sitting = sitting.holding(with_move(sitting.now, due, next_move(sitting.now, host.bot).move))
            check_playable(sitting.now)
        now = sitting.now
        if sitting.due or not now.score or not now.play:
            return sitting
        return sitting.holding(host.with_result(now.deal, now))
