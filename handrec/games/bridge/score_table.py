"""The results of other tables, from a PBN `ScoreTable`."""

from collections.abc import Callable
from typing import TypeVar

from handrec.engine.findings import Findings
from handrec.engine.results import ScoreTableRow, total_of
from handrec.games.bridge.scoring import duplicate_score, target_of
from handrec.games.declaring.counting import declarers_tricks
from handrec.games.declaring.scoring import split_score, split_tricks
from handrec.model.contracts import TRICKS
from handrec.model.problems import Problem, Unreadable
from handrec.model.record import Figure, Figures, Spot, Tag
from handrec.model.seating import SIDES, BySide, is_vulnerable, side_of
from handrec.model.spelling.contracts import is_passed_out, parse_contract, parse_result
from handrec.model.spelling.figures import figure_words
from handrec.model.spelling.words import parse_number, parse_seat
from handrec.model.tables import TableRow, cell, columns_of, row_span, rows_of
from handrec.model.words import Message

T = TypeVar("T")
_SIGNS = {"Score_NS": 1, "Score_EW": -1}


def _cell(row: dict[str, str], column: str, parse: Callable[[str], T]) -> T | None:
    """A cell that cannot be read may be an adjustment of some kind, and is never an error."""
    text = cell(row, column)
    try:
        return None if text is None else parse(text[:40])
    except Unreadable:
        return None


def read_rows(tag: Tag, spot: Spot, vul: int, findings: Findings) -> tuple[ScoreTableRow, ...]:
    def warn(
        rule: str, written: TableRow, message: Message, right: str | None = None, given: str | None = None
    ) -> None:
        if not findings.full:
            span = row_span(findings.source, spot, written)
            findings.problems.append(Problem(rule, message, span, "warning", right, given))

    rows, width = [], len(columns_of(tag))
    for number, written in enumerate(rows_of(tag), 1):
        stated, adjusted = _stated(written.cells)
        row = _row(written.cells, vul, adjusted)
        if stated and row.score and stated != row.score:
            right, given = _as_written(row.score), _as_written(stated)
            expected, actual = (", ".join(map(figure_words, figures)) for figures in (right, given))
            message = Message("bridge/errors.wrong_row", row=number, right=right, stated=given)
            warn("score", written, message, expected, actual)
            row = row._replace(adjusted=actual)
        elif not row.score and not _is_award(written.cells):
            if written.size != width:
                why: Message | None = Message("errors/pbn.row_size", size=written.size, width=width)
            else:
                why = _unread(written.cells, row, bool(stated))
            if why:
                warn("unchecked", written, Message("errors/pbn.unread_row", row=number, why=why))
        rows.append(row._replace(score=row.score or stated, awarded=stated or row.score))
    return tuple(rows)


def _is_award(cells: dict[str, str]) -> bool:
    from handrec.model.spelling.awards import is_not_played, parse_averages  # fractions are slow to load

    scores, contract = [cell(cells, column) for column in _SIGNS], cell(cells, "Contract")
    if any(map(is_not_played, (*scores, contract))):
        return True
    return bool(parse_averages(scores) or parse_averages([contract, None]))


def _unread(cells: dict[str, str], row: ScoreTableRow, has_score: bool) -> Message | None:
    """Why a row has no score of its own making. None if it does not claim to have one."""
    for column in _SIGNS:
        text = cell(cells, column)
        if text and not is_passed_out(text) and _cell(cells, column, _assigned_score) is None:
            return Message("errors/pbn.row_cell", column=column, text=text)
    if row.tricks or not cell(cells, "Contract"):
        return None
    if not row.contract or not 1 <= row.contract.level <= 7:
        column = "Contract"
    else:
        column = "Declarer" if row.declarer is None else "Result"
    if text := cell(cells, column):
        return Message("errors/pbn.row_cell", column=column, text=text)
    return None if has_score or row.adjusted else Message("errors/pbn.row_lacks", column=column)


def _assigned_score(text: str) -> int:
    return parse_number(text.removeprefix("^"))


def _as_written(score: BySide) -> Figures:
    both = tuple(map(Figure, SIDES, score))
    return tuple(figure for figure in both if figure.value) or both


def _row(cells: dict[str, str], vul: int, adjusted: str | None) -> ScoreTableRow:
    declared = _cell(cells, "Contract", parse_contract)
    contract = declared.contract if declared and declared.contract.kind in ("bid", "pass") else None
    declarer = _cell(cells, "Declarer", lambda text: parse_seat(text.removeprefix("^")))
    if contract and not contract.played:
        declarer = None
    elif declared and declared.declarer is not None:
        declarer = (
            declared.declarer if cell(cells, "Declarer") is None or declarer == declared.declarer else None
        )
    result = _cell(cells, "Result", lambda text: parse_result(text.removeprefix("^")))
    tricks: BySide | None = None
    score: BySide | None = None
    if contract and not contract.played:
        score = (0, 0)
    elif contract and 1 <= contract.level <= 7 and declarer is not None and result:
        side = side_of(declarer)
        count = declarers_tricks(result, side, target_of(contract))
        if count is not None and 0 <= count <= TRICKS:
            tricks = split_tricks(side, count)
            score = total_of(duplicate_score(contract, side, is_vulnerable(vul, side), count))
    pairs = _cell(cells, "PairId_NS", str), _cell(cells, "PairId_EW", str)
    weight = max(1, _cell(cells, "Multiplicity", parse_number) or 1)
    return ScoreTableRow(
        pairs, contract, declarer, tricks, None if adjusted else score, adjusted, None, weight
    )


def _stated(cells: dict[str, str]) -> tuple[BySide | None, str | None]:
    """The score that a row states, or else the words of an artificial one."""
    given = {column: text for column in _SIGNS if (text := cell(cells, column))}
    nets = set()
    for column, text in given.items():
        value = 0 if is_passed_out(text) else _cell(cells, column, parse_number)
        nets.add(None if value is None else _SIGNS[column] * value)
    if len(nets) > 1:
        nets.discard(0)
    if None in nets or len(nets) > 1:
        return None, " / ".join(given.values())
    net = nets.pop() if nets else None
    return None if net is None else split_score(net), None
