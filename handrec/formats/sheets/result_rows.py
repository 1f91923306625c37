"""Read the cells of one table's result."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from handrec.formats.sheets.account import Account, adjustments
from handrec.formats.sheets.header import Block, Heading, heading, key
from handrec.formats.sheets.rows import Row, RowSource, is_dash, number_in, whole_number
from handrec.formats.sheets.trick_counts import Way, agree, failed, from_contract, readings, ways_of
from handrec.model.contracts import Contract
from handrec.model.problems import Unreadable, errors_in
from handrec.model.record import Deal, Figure, Figures, Head, StatedTricks, Tag
from handrec.model.seating import SEATS, SIDES, Seat, side_of
from handrec.model.spelling.awards import is_not_played, parse_averages
from handrec.model.spelling.contracts import is_passed_out, parse_contract, parse_result
from handrec.model.spelling.figures import by_name, parse_score
from handrec.model.spelling.words import parse_card, parse_label, parse_seat, plain
from handrec.model.words import Message

COUNTS = ("tricks", "result", "made")
_RESULTS = (*COUNTS, "down", "over")
_ALONE = (
    *("deal", "dealer", "vul", "contract", "level", "strain", "doubled", "redoubled", "declarer", "lead"),
    *(*_RESULTS, "score", "penalty", "adjust"),
)
_BY_SIDE = ("pair", "names", "tricks", "score", "penalty", "adjust")
_LINE_OF = dict.fromkeys(_RESULTS, "result") | {"lead": "play", "deal": "top", "level": "contract"}
_YES, _NO = ("Y", "YES", "TRUE", "✓", "✔"), ("N", "NO", "FALSE", "NONE", "UNDOUBLED")
_DOUBLED = {
    **dict.fromkeys((*_NO, "0"), 0),
    **dict.fromkeys((*_YES, "1", "X", "×", "*", "D", "DBL", "DBLD", "DOUBLE", "DOUBLED"), 1),
    **dict.fromkeys(("XX", "××", "**", "R", "RD", "RDBL", "REDBL", "REDOUBLE", "REDOUBLED"), 2),
}
_WITH_RESULT = re.compile(r"(.+?)[ ,]*(=|[-+] ?\d+|(?:DOWN|MADE|MAKING) \w+)")
_SAYS_DOUBLED = re.compile(
    r"(?:(?:\w+ )?(?:was|were|got) )?(?:xx?|(?:re?)?dbld?|(?:re)?doubled)(?: by \w+)?[.!]?", re.IGNORECASE
)
_AWARD = re.compile(r"[ABP%/^]|\d-", re.IGNORECASE)  # every way to write one has one of these
_SEAT_FIRST = re.compile(r"(NORTH|EAST|SOUTH|WEST|[NESW])[ :]+(\d.*)")


@dataclass
class ResultSource(RowSource):
    """The source of one table's result, whose board may be in another file."""


class _Played(NamedTuple):
    contract: Contract | None = None
    declarer: Seat | None = None
    result: StatedTricks | None = None


def _played(cell: str) -> _Played:
    """A contract, which may bring its declarer and its result: `4SX by N -1`."""
    words, result = plain(cell[:60]).replace("×", "X"), None
    if found := _WITH_RESULT.fullmatch(words):
        words, result = found[1], parse_result(found[2])
    if found := _SEAT_FIRST.fullmatch(words):
        words = f"{found[2]} BY {found[1]}"
    try:
        declared = parse_contract(words if len(cell) <= 60 else "")
    except Unreadable:
        declared = parse_contract(cell)  # so that the message quotes it as typed
    return _Played(declared.contract, declared.declarer, result)


def _doubling(cell: str) -> int:
    if plain(cell) not in _DOUBLED:
        raise Unreadable(Message("errors/sheets.not_a_double", text=cell))
    return _DOUBLED[plain(cell)]


def _with_scores_found(block: Block) -> list[Heading]:
    """`NS`, `EW` and `result` may head scores, which show by being round numbers."""

    def holds_scores(at: int) -> bool:
        numbers = [number for row in block.rows if (number := number_in(row.cell(at))) is not None]
        return any(abs(each) >= 50 for each in numbers) and not any(each % 10 for each in numbers)

    headings = [each._replace(who=key(each.who)) for each in block.headings]
    for at, each in enumerate(headings):
        second = (
            each.holds == "pair" and headings.count(each) > 1 and not any(row.cell(at) for row in block.rows)
        )
        as_score = each._replace(holds="score")
        if as_score not in headings and (second or (each.holds in ("pair", "result") and holds_scores(at))):
            headings[at] = as_score
    return headings


def _counts_rounds(block: Block) -> bool:
    """Whether each row has a round of its own and no board, as on the traveller of one board."""
    at = block.column("deal")
    labels = {row.cell(at) for row in block.rows}
    is_round = at is not None and heading(block.titles[at]).holds in ("round", "row")
    return is_round and 1 < len(labels) == len(block.rows)


class ResultColumns:
    def __init__(self, block: Block) -> None:
        block.headings = _with_scores_found(block)
        self.block = block
        read = {
            at: holds
            for at, (holds, who) in enumerate(block.headings)
            if holds and (holds in (_BY_SIDE if who in SIDES else () if who else _ALONE) or holds == "player")
        }
        self.account = Account(block, read)
        self.places = {(_LINE_OF.get(holds, holds), 0): at for at, holds in reversed(read.items())}
        self.figures = block.columns(*_RESULTS, "score", "penalty", "adjust")
        self.table = block.columns("pair", "names", "player", "contract", "level", "strain", "declarer")
        self.for_awards = block.columns("score", "contract", *COUNTS)
        self.only_rounds = _counts_rounds(block)
        self.contracts = [self._contract(self.source(row)).contract for row in block.rows]

    def source(self, row: Row) -> ResultSource:
        return ResultSource(row, self.block.titles, self.places)

    def counts(self, holds: str) -> Iterator[tuple[str, Contract]]:
        """Each cell of a column of tricks, with its contract."""
        at = self.block.column(holds)
        for row, contract in zip(self.block.rows, self.contracts, strict=True):
            if contract and not (holds == "made" and self._went_down(row)):
                yield row.cell(at), contract

    def _went_down(self, row: Row) -> bool:
        return bool(number_in(row.cell(self.block.column("down"))))

    def deal(self, source: RowSource, ways: dict[str, list[Way]]) -> Deal:
        """All but what the row shares with its board."""
        at = self.block.column
        awarded = self._awarded(source)
        contract, named, in_contract = self._contract(source)
        contract = self._doubled(source, contract)
        for note in self.block.columns("note"):
            if contract and not contract.doubled and _SAYS_DOUBLED.fullmatch(source.row.cell(note)):
                source.report(note, Message("errors/sheets.double_differs"))
        declarer = source.value(at("declarer"), parse_seat, or_dash=True)
        if named is not None and declarer not in (None, named):
            source.report(at("declarer"), Message("errors/sheets.two_declarers"))
        declarer = named if declarer is None else declarer
        played = _Played(contract, declarer, in_contract)
        lead = source.value(at("lead"), parse_card, or_dash=True)
        result, adjust = (
            self._result(source, played, ways),
            adjustments(self.block, source, {s: s for s in SIDES}),
        )
        if (
            result
            and not errors_in(source.problems)
            and (not contract or (contract.level and declarer is None))
        ):
            lacks = "declarer" if contract else "contract"
            source.report(at(lacks), Message("errors/sheets.result_lacks", what=lacks))

        def names(holds: str, codes: Sequence[str]) -> tuple[str | None, ...]:
            return tuple(source.value(at(holds, who), parse_label) for who in codes)

        return Deal(
            own=Head(
                pairs=names("pair", SIDES),
                teams=names("names", SIDES),
                players=names("player", SEATS),
                tags=awarded,
            ),
            contract=contract,
            declarer=declarer,
            play=() if lead is None else (lead,),
            leaders=() if lead is None else (None,),
            result=None if awarded else result,
            adjust=adjust,
            score=self._score(source, contract),
            source=source,
        )

    def _awarded(self, source: RowSource) -> tuple[Tag, ...]:
        """A director's average may stand for the scores, the contract or the result."""
        if not any(_AWARD.search(source.row.cell(each)) for each in self.for_awards):
            return ()
        at = self.block.column
        places = (
            [at("score", side) for side in SIDES],
            *([at(each), None] for each in ("score", "contract", *COUNTS)),
        )
        tags: tuple[Tag, ...] = ()
        for columns in places:
            cells = [None if is_dash(cell) else cell for cell in map(source.row.cell, columns)]
            if all(not cell or number_in(cell) is not None for cell in cells):
                continue
            if (shares := parse_averages(cells)) or any(map(is_not_played, cells)):
                source.taken.update(each for each in columns if each is not None)
            if shares and not tags:
                words = (f"{side} {float(100 * share):g}" for side, share in zip(SIDES, shares, strict=True))
                tags = (Tag("ScorePercentage", " ".join(words)),)
        return tags

    def _contract(self, source: RowSource) -> _Played:
        whole, level, strain = map(self.block.column, ("contract", "level", "strain"))
        first = level if whole is None else whole
        if first is not None and first in source.taken:
            return _Played()
        suit = source.take(strain) if first is not None and source.row.cell(first) else ""
        if is_dash(suit):
            return source.value(first, _played) or _Played()
        joint = " " if number_in(source.row.cell(first)) else " in "
        return source.value(first, lambda cell: _played(cell + joint + suit)) or _Played()

    def _doubled(self, source: RowSource, contract: Contract | None) -> Contract | None:
        once, twice = self.block.column("doubled"), self.block.column("redoubled")
        doubled = source.value(once, _doubling, or_dash=True)
        doubled = 2 if source.value(twice, _doubling, or_dash=True) else doubled
        if doubled is None or (not doubled and not contract):
            return contract
        if not contract or contract.doubled not in (0, doubled) or (doubled and not contract.level):
            if not errors_in(source.problems):
                source.report(twice if once is None else once, Message("errors/sheets.double_differs"))
            return contract
        return contract._replace(doubled=doubled)

    def _result(self, source: RowSource, played: _Played, ways: dict[str, list[Way]]) -> StatedTricks | None:
        """Several columns may give it, and must then agree."""
        contract, side = played.contract, None if played.declarer is None else side_of(played.declarer)
        went_down = self._went_down(source.row)
        if went_down:
            ways = ways | {"made": ["all"]}
        said: dict[int | None, dict[Way, StatedTricks]] = (
            {None: {"all": played.result}} if played.result else {}
        )
        zeros: dict[str | None, int] = {}  # a 0 may only fill a cell that does not apply
        for at in filter(self.account.read.__contains__, self.block.columns(*_RESULTS)):
            if at in source.taken:
                continue
            column, cell = self.block.headings[at], source.take(at)
            is_zero = number_in(cell) == 0
            if contract and not contract.played and (is_zero or is_passed_out(cell)):
                continue
            if is_zero and (column.holds in ("down", "over") or (column.holds == "made" and went_down)):
                zeros[column.holds] = at
            elif found := source.value(at, partial(_count, column, contract, ways), or_dash=True):
                said[at] = found
        if "over" in zeros and not any(
            failed(one, contract) for each in said.values() for one in each.values()
        ):
            said[zeros["over"]] = {"contract": StatedTricks(0, relative=True)}
        if "down" in zeros and not said and not errors_in(source.problems):
            source.report(zeros["down"], Message("errors/sheets.made_how_many"), "result")
        return _agreed(said, source, partial(agree, contract=contract, side=side)) if said else None

    def _score(self, source: RowSource, contract: Contract | None) -> Figures:
        at = self.block.column
        if contract and not contract.played:
            for column in self.block.columns("score"):
                if is_passed_out(source.row.cell(column)):
                    source.take(column)
        sides = [side for side in SIDES if at("score", side) not in source.taken]
        scores = ((side, source.value(at("score", side), whole_number, or_dash=True)) for side in sides)
        by_side = by_name(Figure(side, score) for side, score in scores if score is not None)
        if at("score") in source.taken:
            return by_side
        return by_side + (source.value(at("score"), _unsided_score, or_dash=True) or ())


def _agreed(
    said: dict[int | None, dict[Way, StatedTricks]],
    source: RowSource,
    same: Callable[[StatedTricks, StatedTricks], bool],
) -> StatedTricks | None:
    """The one result that every column can mean."""
    (at, first), *others = said.items()
    fitting = {
        way: result
        for way, result in first.items()
        if all(any(same(result, other) for other in each.values()) for _, each in others)
    }
    if len(fitting) == 1:
        return next(iter(fitting.values()))
    if fitting:
        number = number_in(source.row.cell(at))
        source.report(at, Message("errors/sheets.counted_how", number=number, ways=tuple(fitting)))
    else:
        source.report(others[-1][0], Message("errors/sheets.two_results"), "result")
    return None


def _count(
    column: Heading, contract: Contract | None, ways: dict[str, list[Way]], cell: str
) -> dict[Way, StatedTricks]:
    if column.who:
        return {"all": parse_result(f"{column.who} {cell}")}
    if column.holds in COUNTS:
        return readings(cell, contract, ways[column.holds])
    return {"contract": from_contract(cell, down=column.holds == "down")}


def _unsided_score(cell: str) -> Figures:
    number = number_in(cell)
    return parse_score(cell) if number is None else (Figure(None, number),)


def ways_in(tables: Sequence[ResultColumns]) -> dict[str, list[Way]]:
    """A sheet counts tricks in one way, however many headers it has."""
    return {
        holds: ways_of(holds, [cell for each in tables for cell in each.counts(holds)]) for holds in COUNTS
    }
