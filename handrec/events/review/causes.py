"""Where a board was won or lost: in the contract, the lead, the play or the defence."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from statistics import median_high, median_low
from typing import Literal, NamedTuple

from handrec.analysis.board import BoardAnalysis
from handrec.analysis.open_table import OpenTable
from handrec.analysis.solver import DDS
from handrec.engine.outcome import Outcome
from handrec.events.table_results import TableResult
from handrec.model.cards import Card, Suit
from handrec.model.contracts import Contract
from handrec.model.seating import Seat, Side, left_of, side_of
from handrec.model.words import Message

_TRICKS = 13
Part = Literal["contract", "lead", "play", "defence"]
Whose = Literal["us", "them"] | None
Scale = Callable[[int], int]  # what a difference between two scores is worth


class ResultLine(NamedTuple):
    """A result, with its score from our side."""

    contract: Contract | None
    declarer: Seat | None
    tricks: int | None  # declarer's
    score: int
    lead: Card | None = None
    tables: int = 1

    @property
    def side(self) -> Side | None:
        return None if self.declarer is None else side_of(self.declarer)


def line_of(result: TableResult, side: Side, hands: Sequence[int | None]) -> ResultLine | None:
    """None for an artificial score. A lead that the leader did not hold was entered wrongly."""
    row, scores, lead = result.row, result.award.scores, result.lead
    held = None if row.declarer is None else hands[left_of(row.declarer)]
    if lead is not None and (row.declarer is None or (held and not held >> lead & 1)):
        lead = None
    return (
        ResultLine(row.contract, row.declarer, result.tricks, scores[side], lead, row.weight)
        if scores
        else None
    )


def commonest(lines: Sequence[ResultLine]) -> ResultLine | None:
    """The most frequent result, or of several the nearest to the middle score. `tables` counts them."""
    counts: Counter[object] = Counter()
    for each in lines:
        counts[each.contract, each.side, each.score] += each.tables
    if not counts:
        return None
    middle = median_low(each.score for each in lines)
    counted = (
        each._replace(lead=None, tables=counts[each.contract, each.side, each.score]) for each in lines
    )
    return max(counted, key=lambda each: (each.tables, -abs(each.score - middle), each.contract is not None))


class Decided(NamedTuple):
    part: Part
    whose: Whose  # None where the results do not show whose doing it was
    said: Message


class Comparison:
    """Our result against others on the same cards, which may be par alone."""

    def __init__(self, board: Outcome, side: Side, ours: ResultLine, solved: BoardAnalysis | None) -> None:
        self.board, self.side, self.ours, self.solved = board, side, ours, solved
        self.declaring = ours.side == side
        self._score, self._leads = cache(self._scored), cache(self._lead_values)

    def cause(
        self, others: Sequence[ResultLine], scale: Scale, won: bool, *, at_par: bool = False
    ) -> Decided | None:
        """The part that accounts for more than half of what was won, or of what was lost."""
        ours, way = self.ours, 1 if won else -1
        if not self._is_plain(ours):
            return None
        alike = [] if at_par else [each for each in others if self._is_alike(each)]
        usual = self._usual_tricks(alike)
        parts: Counter[str] = Counter()
        rivals, slip = [], 0
        for other in others:
            gap, weight = scale(ours.score - other.score), way * other.tables
            is_alike = not at_par and self._is_alike(other)
            own = self._by_level(other, scale) if is_alike else self._by_strain(other, usual, scale)
            parts["unknown" if own is None else "tricks"] += weight * (gap - (own or 0))
            parts["contract"] += weight * (own or 0)
            rivals += [other] if way * (own or 0) > 0 and way * gap > 0 else []
            if (
                own is not None
                and (fair := self._without_slip(other.tricks if is_alike else usual)) is not None
            ):
                slip += weight * (gap - scale(self._score(ours, fair) - other.score))
        largest = max(parts, key=parts.__getitem__, default="unknown")
        if 2 * parts[largest] <= sum(max(0, each) for each in parts.values()) or largest == "unknown":
            return None
        if largest == "contract":
            return self._contract(rivals, sum(each.tables for each in others), won, at_par)
        return self._tricks(alike, won, slip_decides=2 * slip >= parts["tricks"])

    def _is_plain(self, line: ResultLine) -> bool:
        """Whether its contract and tricks are known, and give its score."""
        if line.contract and not line.contract.played:
            return not line.score
        is_known = line.contract and line.declarer is not None
        return bool(is_known) and line.tricks is not None and self._score(line, line.tricks) == line.score

    def _scored(self, line: ResultLine, tricks: int) -> int:
        """For us, had its contract taken this many tricks."""
        assert line.contract
        rules, opening = (
            self.board.rules,
            replace(self.board.opening, declarer=line.declarer, vul=self.board.vul),
        )
        split = (_TRICKS - tricks, tricks) if line.side else (tricks, _TRICKS - tricks)
        score = rules.game.score_in(rules.options, opening, split, line.contract)
        return score[self.side] - score[1 - self.side] if score else 0

    def _best_play(self, line: ResultLine) -> int | None:
        """Declarer's tricks, with all cards seen."""
        if not self.solved or not line.contract or line.declarer is None:
            return None
        return self.solved.tricks[line.contract.strain][line.declarer]

    def _is_alike(self, other: ResultLine) -> bool:
        """Whether its tricks compare with ours: the same side and strain, from a hand that makes as many."""
        ours = self.ours
        if not (ours.contract and other.contract) or other.declarer is None or not self._is_plain(other):
            return False
        same = other.side == ours.side and other.contract.strain == ours.contract.strain
        return same and self._best_play(other) == self._best_play(ours)

    def _usual_tricks(self, alike: Sequence[ResultLine]) -> int | None:
        taken = [each.tricks for each in alike if each.tricks is not None]
        if not taken:
            return self._best_play(self.ours)
        return min(median_low(taken), median_high(taken), key=lambda n: abs(n - (self.ours.tricks or 0)))

    def _without_slip(self, tricks: int | None) -> int | None:
        """Our declarer's tricks, moved towards these only as far as best play would take them."""
        best, ours = self._best_play(self.ours), self.ours.tricks
        return None if best is None or ours is None or tricks is None else median_low((ours, best, tricks))

    def _by_level(self, other: ResultLine, scale: Scale) -> int | None:
        """The gap between two contracts in one strain, on the same tricks. None if it depends on whose."""
        fair = self._without_slip(other.tricks)
        counts = (self.ours.tricks, other.tricks) if fair is None else (fair,)
        gaps = [scale(self._score(self.ours, n or 0) - self._score(other, n or 0)) for n in counts]
        return min(gaps, key=abs) if gaps[0] * gaps[-1] > 0 or 0 in gaps else None

    def _by_strain(self, other: ResultLine, tricks: int | None, scale: Scale) -> int | None:
        """The gap that would remain had our contract taken these tricks. None if that is not known."""
        ours = self.ours
        gap = scale(ours.score - other.score)
        if not self._is_plain(other):
            return None
        if ours.declarer is None:
            return gap
        if tricks is not None:
            fair = self._without_slip(tricks)
            score, best = self._score(ours, tricks if fair is None else fair), self._best_play(other)
            # A contract that was thrown away or let through is not proved the worse or the better one.
            deserved = other.score if best is None else self._score(other, best)
            is_earned = deserved == other.score or (score - deserved) * (score - other.score) > 0
            return scale(score - other.score) if is_earned else None
        at_the_ends = (self._score(ours, each) - other.score for each in (0, _TRICKS))
        return gap if all(each * gap > 0 for each in at_the_ends) else None

    def _contract(self, rivals: Sequence[ResultLine], tables: int, won: bool, at_par: bool) -> Decided | None:
        ours, rival = self.ours, commonest(rivals)
        if not rival or not rival.contract or not ours.contract:
            return None
        # Where the other side also bid or doubled, either may have made the difference.
        is_plain = ours.side == rival.side and not ours.contract.doubled and not rival.contract.doubled
        whose: Whose = None if not is_plain else "us" if self.declaring else "them"
        said = Message(
            "review.by_contract",
            rival=rival,
            rivals=sum(each.tables for each in rivals),
            among=tables,
            won=won,
            at_par=at_par,
        )
        return Decided("contract", whose, said)

    def _tricks(self, alike: Sequence[ResultLine], won: bool, *, slip_decides: bool) -> Decided | None:
        ours, best = self.ours, self._best_play(self.ours)
        if ours.tricks is None:
            return None
        more = 1 if won == self.declaring else -1  # whether our declarer took more than the others, or fewer
        rivals = [each for each in alike if more * (ours.tricks - (each.tricks or 0)) > 0]
        # Only a slip takes the tricks past what best play gives. Short of that, the other tables slipped.
        slipped = 0 if best is None else more * (ours.tricks - best)
        if not slip_decides if slipped > 0 else not rivals:
            return None
        whose: Whose = None if best is None else "us" if (slipped > 0) != won else "them"
        counted = Message(
            "review.by_tricks",
            declaring=self.declaring,
            tricks=ours.tricks,
            more=more > 0,
            rivals=sum(each.tables for each in rivals),
            alike=sum(each.tables for each in alike),
            strain=ours.contract.strain if ours.contract else None,
            best=best,
        )
        if more > 0 and slipped > 0 and 2 * (cost := self._lead_cost(ours) or 0) > slipped:
            return Decided(
                "lead", whose, Message("review.by_lead", counted=counted, lead=ours.lead, cost=cost)
            )
        costly = sum(each.tables for each in rivals if self._lead_cost(each)) if more < 0 >= slipped else 0
        if 2 * costly > sum(each.tables for each in rivals) and self._lead_cost(ours) == 0:
            said = Message("review.by_safe_lead", counted=counted, lead=ours.lead, costly=costly)
            return Decided("lead", whose, said)
        is_defence = whose is not None and self.declaring == (whose == "them")
        return Decided("defence" if is_defence else "play", whose, counted)

    def _lead_cost(self, line: ResultLine) -> int | None:
        """None without the solver, or for a card that the leader did not hold."""
        if not self.solved or line.lead is None or line.declarer is None or not line.contract:
            return None
        values = self._leads(line.declarer, line.contract.strain)
        return max(values.values()) - values[line.lead] if line.lead in values else None

    def _lead_values(self, declarer: Seat, strain: Suit) -> dict[Card, int]:
        assert self.board.holdings
        hands = tuple(self.board.holdings.known)
        return DDS.values(OpenTable(hands, left_of(declarer), (), self.board.rules.pack(strain)))
