"""Declarer's tricks, as the play, a claim, a revoke and a stated result narrow them down."""

from typing import NamedTuple

from handrec.engine.findings import Findings
from handrec.engine.play import TrickPlay
from handrec.model.contracts import TRICKS
from handrec.model.record import StatedTricks
from handrec.model.seating import Side
from handrec.model.words import Message


class TrickRange(NamedTuple):
    """The fewest and the most tricks that declarer's side can end with."""

    low: int = 0
    high: int = TRICKS
    moved: int = 0  # to declarer's side by a revoke, or from it if negative
    agreed: bool = False  # by the table, against the play
    refuted: tuple[tuple[str, int], ...] = ()  # each line that was wrong, and the tricks that it gave

    @property
    def tricks(self) -> int | None:
        return self.low if self.low == self.high else None

    def allows(self, tricks: int) -> bool:
        return self.low <= tricks <= self.high

    def exactly(self, tricks: int) -> "TrickRange":
        if self.low == self.high == tricks:
            return self
        return TrickRange(tricks, tricks, self.moved, self.agreed, self.refuted)


def by_play(table: TrickPlay | None, side: Side | None) -> TrickRange:
    if not table or side is None:
        return TrickRange()
    won = table.won_by(side)
    return TrickRange(won, won + TRICKS - len(table.winners))


def with_claim(count: TrickRange, claim: int, side: Side | None, findings: Findings) -> TrickRange:
    return count.exactly(claim) if count.allows(claim) else _refute(count, "claim", claim, side, findings)


def with_penalty(count: TrickRange, moved: int) -> TrickRange:
    return count._replace(low=count.low + moved, high=count.high + moved, moved=moved)


def with_unknown_penalty(count: TrickRange, revokes: int) -> TrickRange:
    """No revoke moves more than two tricks."""
    return count._replace(low=max(0, count.low - 2 * revokes), high=min(TRICKS, count.high + 2 * revokes))


def declarers_tricks(result: StatedTricks, side: Side | None, target: int | None) -> int | None:
    """What a stated result gives declarer, if it can be told."""
    if result.relative:
        return None if target is None else target + result.value
    if result.side is None or result.side == side:
        return result.value
    return None if side is None else TRICKS - result.value


def with_result(
    count: TrickRange, stated: int, side: Side | None, findings: Findings, *, agreed: bool, may_be_ruled: bool
) -> TrickRange:
    if count.allows(stated):
        return count.exactly(stated)
    if agreed and 0 <= stated <= TRICKS:
        return count.exactly(stated)._replace(agreed=True)
    if may_be_ruled and 0 <= stated <= TRICKS:
        message = Message("declaring/errors.taken_as_ruling", low=count.low, high=count.high, stated=stated)
        findings.warn("result", ("result", 0), message, count.tricks, stated)
        return count.exactly(stated)
    if ("claim", stated) in count.refuted:
        return count  # it repeats the claim, which has had its error
    return _refute(count, "result", stated, side, findings)


def _refute(count: TrickRange, line: str, stated: int, side: Side | None, findings: Findings) -> TrickRange:
    low, high = count.low, count.high
    if low == high:
        message = Message(
            "declaring/errors.took", side=side, tricks=low, penalty=bool(count.moved), stated=stated
        )
    elif 0 <= stated <= TRICKS:
        message = Message(
            "declaring/errors.can_end_with", side=side, low=low, high=high, lost=TRICKS - high, stated=stated
        )
    else:
        message = Message("declaring/errors.cannot_take", side=side, stated=stated)
    findings.error(line, (line, 0), message, low if low == high else [low, high], stated)
    return count._replace(refuted=(*count.refuted, (line, stated)))
