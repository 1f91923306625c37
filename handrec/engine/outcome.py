"""What the replay of one deal found. It is a value: nothing changes it once it is made."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from handrec.engine.findings import Fault
from handrec.engine.game import AnyRules
from handrec.engine.holdings import Holdings
from handrec.engine.play import CardPlay, TrickPlay
from handrec.engine.results import Opening, Revoked, ScoreTableRow, Settlement, Standing, Working
from handrec.engine.steps import Steps
from handrec.model.cards import Suit
from handrec.model.contracts import Contract
from handrec.model.problems import Problem, errors_in
from handrec.model.record import Deal
from handrec.model.seating import BySide, Seat, Seating


@dataclass(frozen=True, eq=False, slots=True)
class Outcome:
    """One deal, replayed. What is None is not known."""

    deal: Deal
    rules: AnyRules
    before: Standing
    dealer: Seat | None
    dealers: tuple[Seat, ...]  # for the rotation: who dealt, unless that is only a guess
    holdings: Holdings | None  # as dealt
    opening: Opening
    cardplay: CardPlay
    settlement: Settlement
    score: BySide | None  # the sum of the settlement's working
    steps: Steps
    halted: bool  # the replay could not reach the end of the record
    replay_problems: tuple[Problem, ...]
    fault: Fault | None = None
    rows: tuple[ScoreTableRow, ...] = ()
    after: Standing | None = None
    expected: tuple[Problem, ...] = ()  # errors that `expect:` promised
    variations: tuple["Outcome", ...] = ()
    index: int = 1  # its position in its file
    reader_problems: tuple[Problem, ...] = ()  # after an error among them, nothing is proved or scored

    @property
    def own_problems(self) -> tuple[Problem, ...]:
        return self.reader_problems + self.replay_problems

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Its own and those of its variations. One in an inherited line comes once."""
        if not self.variations:
            return self.reader_problems + self.replay_problems
        seen = {(problem.rule, problem.span) for problem in self.own_problems}
        theirs = {(p.rule, p.span): p for variation in self.variations for p in variation.problems}
        return self.own_problems + tuple(problem for key, problem in theirs.items() if key not in seen)

    @property
    def valid(self) -> bool:
        problems = self.problems
        return not problems or not errors_in(problems)

    @property
    def misread(self) -> bool:
        """Whether the reader found an error, so that what the deal says is not all known."""
        return bool(errors_in(self.reader_problems))

    @property
    def faults(self) -> list[Problem]:
        """The errors in this line of play, promised or not."""
        return errors_in((*self.expected, *self.own_problems))

    def refutes(self, *lines: str) -> bool:
        """Whether the replay proves any of these lines of the record wrong."""
        return not (self.opening.refuted | self.settlement.refuted).isdisjoint(lines)

    def with_problems(self, *problems: Problem) -> "Outcome":
        return replace(self, replay_problems=self.replay_problems + problems) if problems else self

    def reworded(self, reword: Callable[[Problem], Problem]) -> "Outcome":
        """With each of its own problems put another way."""
        return replace(
            self,
            reader_problems=tuple(map(reword, self.reader_problems)),
            replay_problems=tuple(map(reword, self.replay_problems)),
            fault=self.fault and self.fault._replace(problem=reword(self.fault.problem)),
        )

    def numbered(self, index: int) -> "Outcome":
        return replace(self, index=index, variations=tuple(each.numbered(index) for each in self.variations))

    @property
    def label(self) -> str:
        return self.deal.label or str(self.index)

    @property
    def seating(self) -> Seating:
        return self.rules.seating

    @property
    def contract(self) -> Contract | None:
        return self.opening.contract

    @property
    def declarer(self) -> Seat | None:
        return self.opening.declarer

    @property
    def trumps(self) -> Suit | None:
        return self.opening.trumps

    @property
    def vul(self) -> int | None:
        return self.opening.vul if self.settlement.vul is None else self.settlement.vul

    @property
    def play(self) -> TrickPlay | None:
        return self.cardplay.table

    @property
    def cards_played(self) -> int:
        return len(self.cardplay.table.cards) if self.cardplay.table else 0

    @property
    def revokes(self) -> tuple[Revoked, ...]:
        return self.cardplay.revokes

    @property
    def irregular(self) -> bool:
        """Whether something stood that the rules do not allow."""
        return self.opening.irregular or self.cardplay.irregular or self.settlement.irregular

    @property
    def complete(self) -> bool:
        return self.settlement.complete

    @property
    def tricks(self) -> BySide | None:
        return self.settlement.tricks

    @property
    def working(self) -> Working | None:
        return self.settlement.working
