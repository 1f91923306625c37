"""One pair's boards, each beside the field's results and par."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from handrec.analysis.board import BoardAnalysis, board_analysis
from handrec.engine.outcome import Outcome
from handrec.events.contestants import Appearance
from handrec.events.imps import imps
from handrec.events.matches import meetings
from handrec.events.review.causes import Comparison, Decided, ResultLine, commonest, line_of
from handrec.events.table_results import TableResult
from handrec.model.contracts import Contract
from handrec.model.seating import Side

Unit = Literal["percent", "imps", "won", "par"]  # the last is IMPs against par, where there is no field
# A board nearer than this to average was neither won nor lost.
_NOTABLE = {"percent": Fraction(10), "imps": Fraction(1), "won": Fraction(1, 2), "par": Fraction(1)}
AVERAGE = {"percent": Fraction(50), "imps": Fraction(0), "won": Fraction(1, 2), "par": Fraction(0)}


class ReviewedBoard(NamedTuple):
    sitting: Appearance
    ours: ResultLine | None  # None for an artificial score
    field: Sequence[ResultLine]  # the other tables
    par: ResultLine | None
    figure: Fraction | None  # what we earned
    swing: Fraction | None  # how far above average that is
    cause: Decided | None

    @property
    def side(self) -> Side:
        return self.sitting.entrant.side

    @property
    def usual(self) -> ResultLine | None:
        return commonest(self.field)

    @property
    def margin(self) -> int:
        """In points, against the field's result or par. It tells one bottom from another."""
        other = self.usual or self.par
        return self.ours.score - other.score if self.ours and other else 0

    @property
    def record(self) -> Outcome:
        """Our table's own, if there is one."""
        return _record(self.sitting)

    @property
    def is_recorded(self) -> bool:
        """Whether the play at our table is known."""
        return bool(self.sitting.result.record and self.record.cards_played)


def unit_of(sittings: Sequence[Appearance]) -> Unit:
    results = [each.result for each in sittings]
    if any(each.boards_won is not None for each in results):
        return "won"
    if any(each.matchpoints for each in results):
        return "percent"
    return "imps" if any(each.imps for each in results) else "par"


def by_board(sittings: Sequence[Appearance]) -> list[list[Appearance]]:
    """A team has two tables at each. Boards are in order of their numbers, unless a number comes again."""
    found = defaultdict(list)
    for each in sittings:
        found[each.board, frozenset(each.result.teams)].append(each)
    boards = list(found.values())
    labels = [each[0].board.label for each in boards]
    if len(set(labels)) == len(labels) and all(each.isdecimal() for each in labels):
        return sorted(boards, key=lambda each: each[0].board.label.zfill(9))
    return sorted(boards, key=lambda each: (each[0].result.occasion.file, _record(each[0]).index))


def _record(sitting: Appearance) -> Outcome:
    return sitting.result.record or sitting.board.record


def reviewed(tables: Sequence[Appearance], unit: Unit, *, solve: bool, in_match: bool) -> ReviewedBoard:
    """Of a team's two tables, the one whose own doing is proved, or else the one that declared."""
    solved = board_analysis(tables[0].board.record) if solve else None

    def telling(board: ReviewedBoard) -> tuple[bool, ...]:
        cause = board.cause
        return (
            bool(cause and cause.whose == "us"),
            bool(cause),
            bool(board.ours and board.ours.side == board.side),
        )

    return max((_at_table(each, unit, solved, in_match) for each in tables), key=telling)


def _at_table(sitting: Appearance, unit: Unit, solved: BoardAnalysis | None, in_match: bool) -> ReviewedBoard:
    board, result, side = sitting.board, sitting.result, sitting.entrant.side
    ours, par = line_of(result, side, board.layout.hands), _par(solved, side)
    field = [
        line for each in _other_tables(sitting, in_match) if (line := line_of(each, side, board.layout.hands))
    ]
    figure = sitting.points
    if unit == "par":
        figure = Fraction(imps(ours.score - par.score)) if ours and par else None
    elif unit == "percent":
        figure = 100 * figure / board.top if figure is not None and board.top else None
    swing, cause = None if figure is None else figure - AVERAGE[unit], None
    if ours and swing and abs(swing) >= _NOTABLE[unit] and not result.adjusted:
        scale = imps if unit in ("imps", "par") else _beats
        others = [par] if unit == "par" and par else field
        comparison = Comparison(board.record, side, ours, solved)
        cause = comparison.cause(others, scale, swing > 0, at_par=unit == "par")
    return ReviewedBoard(sitting, ours, field, par, figure, swing, cause)


def _beats(difference: int) -> int:
    return (difference > 0) - (difference < 0)


def _other_tables(sitting: Appearance, in_match: bool) -> Iterator[TableResult]:
    results = sitting.board.results
    if in_match:
        results = next(each for each in meetings(results) if sitting.result in each)
    return (each for each in results if each is not sitting.result)


def _par(solved: BoardAnalysis | None, side: Side) -> ResultLine | None:
    if not solved or not solved.par:
        return None
    score = -solved.par.score if side else solved.par.score
    lines = (
        ResultLine(each.contract, each.declarers[0], each.tricks, score) for each in solved.par.contracts
    )
    return next(lines, ResultLine(Contract("pass"), None, None, score))
