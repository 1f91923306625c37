"""The score sheet of some files, as the fields of `score --json` and the rows of `score --csv`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from fractions import Fraction
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.events.matches import Match
from handrec.events.methods import Method
from handrec.events.players import Players
from handrec.events.rankings import Rank, Ranking
from handrec.events.session import Session
from handrec.events.table_results import TableResult, team_names
from handrec.events.travellers import Traveller
from handrec.model.cards import CODES
from handrec.model.problems import Problem
from handrec.model.seating import SIDES, seat_code
from handrec.model.words import Message
from handrec.pages.fields import Fields, fields, row_fields

_KEPT = (
    *("game", "valid", "complete", "dealer", "declarer", "contract", "bids"),
    *("tricks", "score", "total", "bags", "winner"),
)
_BY_SIDE = ("tricks", "score", "total", "bags")
_PAIRED = (*_BY_SIDE, "matchpoints")
COLUMNS = (
    *("file", "index", "deal", "game", "pair_ns", "pair_ew", "contract", "declarer"),
    *(f"{name}_{side}" for name in _PAIRED for side in ("ns", "ew")),
    *("imps_ns", "adjusted", "working", "section", "boards_won_ns", "no_total"),
)


class SheetEntry(NamedTuple):
    """One deal on the sheet."""

    fields: Fields
    results: list[TableResult]
    warning: Problem | None  # that the board was fouled
    no_total: Message | None


def rounded(value: Fraction) -> int | float:
    """A whole number stays one. Any other has two decimals, and a half goes away from zero."""
    if value.denominator == 1:
        return int(value)
    hundredths = (200 * abs(value.numerator) + value.denominator) // (2 * value.denominator)
    return (hundredths if value.numerator > 0 else -hundredths) / 100


def _figure(value: Fraction | None) -> int | float | None:
    return None if value is None else rounded(value)


class ScoreSheet:
    def __init__(self, method: Method | None = None, winners: int | None = None) -> None:
        self.session = Session(method, winners)
        self.players = Players()
        self.entries: list[SheetEntry] = []
        self._gap: Message | None = None  # why the match under way has no total

    def add(self, file: str, outcome: Outcome) -> SheetEntry:
        results, warning = self.session.add(file, outcome)
        self.players.add(outcome)
        found: Fields = dict(fields(outcome))
        seating, no_total = outcome.seating, self._why_no_total(outcome)
        pairs = seating.keyed_by_side(team_names(outcome.deal.details(), seating))
        deal: Fields = {"file": file, "index": outcome.index, "deal": outcome.label, "pairs": pairs}
        deal |= {name: found[name] for name in _KEPT}
        deal |= {"working": _working_fields(outcome), "no_total": no_total and str(no_total)}
        self.entries.append(SheetEntry(deal, results, warning, no_total))
        return self.entries[-1]

    def _why_no_total(self, outcome: Outcome) -> Message | None:
        if outcome.after is None or outcome.after.total:
            return None
        if outcome.before.total or self._gap is None:
            if outcome.score:
                self._gap = Message("events.bags_unknown", deal=outcome.label)
            else:
                self._gap = Message("events.deal_unscored", deal=outcome.label)
        return self._gap

    def disputes(self) -> Iterator[tuple[str, Problem]]:
        """A warning for each line of a stated ranking that the results do not give, with its file."""
        for file, rank in self.session.disputed:
            if rank.stated and rank.worked_out:
                ours = {"place": rank.worked_out[0], "figure": _figure(rank.worked_out[1])}
                theirs = {"place": rank.place, "figure": _figure(rank.total.figure)}
                message = Message(
                    "events.disputed",
                    who=rank.contestant.label,
                    ours=tuple(ours.values()),
                    stated=tuple(theirs.values()),
                )
                yield file, Problem("listed", message, rank.stated.span, "warning", ours, theirs)

    def notes(self) -> list[Fields]:
        return [
            {"reason": note.reason, "event": note.event, "boards": note.boards} | {"words": str(note.said)}
            for note in self.session.notes
        ]

    def comparisons(self) -> Fields:
        session = self.session
        return {
            "boards": [_board_fields(each) for each in session.travellers],
            "matches": [_match_fields(each) for each in session.matches.found.values()],
            "ranking": [rank_fields(rank, each) for each in session.rankings for rank in each.ranks],
            "players": [asdict(each) for each in self.players.totals],
            "notes": self.notes(),
        }

    def to_dict(self) -> Fields:
        return {"deals": [entry.fields for entry in self.entries]} | self.comparisons()

    def rows(self) -> Iterator[list[object]]:
        """A heading, then a row for each result. A side of one player gets columns after the usual ones."""
        sides = dict.fromkeys(side for entry in self.entries for side in entry.fields["pairs"])
        more = [
            f"{name}_{side.lower()}" for name in ("pair", *_BY_SIDE) for side in sides if side not in SIDES
        ]
        columns = [*COLUMNS, *more]
        yield list(columns)
        for entry in self.entries:
            if entry.results and all(each.repeats for each in entry.results):
                continue
            for row in [_with_result(entry.fields, each) for each in entry.results] or [entry.fields]:
                flat = _flattened(row)
                yield [flat.get(column) for column in columns]


def _working_fields(outcome: Outcome) -> list[Fields] | None:
    if outcome.working is None:
        return None
    return [
        {
            "side": outcome.seating.side_codes[item.side],
            "reason": item.reason,
            "amount": item.amount,
            "seat": seat_code(item.seat),
            "words": str(outcome.rules.game.says("score.reason", item=item)),
        }
        for item in outcome.working
    ]


def _points(points: Sequence[Fraction] | None) -> Fields | None:
    return dict(zip(SIDES, map(rounded, points), strict=True)) if points else None


def _result_fields(result: TableResult) -> Fields:
    won = result.boards_won
    return {
        **row_fields(result.row),
        "pairs": dict(zip(SIDES, result.pairs, strict=True)),
        "adjusted": result.adjusted,
        "section": result.occasion.section,
        "round": result.round,
        "room": result.room,
        "lead": None if result.lead is None else CODES[result.lead],
        "tables": result.row.weight,
        "matchpoints": _points(result.matchpoints),
        "imps": _points(result.imps),
        "boards_won": None if won is None else _points((won, 1 - won)),
    }


def _board_fields(traveller: Traveller) -> Fields:
    results = [_result_fields(each) for each in traveller.results]
    return {"board": traveller.label, "top": traveller.top, "datum": traveller.datum, "results": results}


def _match_fields(match: Match) -> Fields:
    points = [rounded(each) for each in match.points]
    scores = {"imps": None, "boards_won": points} if match.by_boards else {"imps": points}
    vps = {"vps": [_figure(match.vps.get(team or "")) for team in match.teams]} if match.vps else {}
    return {"teams": match.teams, **scores, **vps}


def rank_fields(rank: Rank, ranking: Ranking) -> Fields:
    total = rank.total
    return {
        "place": rank.place,
        "pair": rank.contestant.label,
        "names": rank.names,
        "matchpoints": _figure(total.matchpoints),
        "top": total.top,
        "percent": None if total.percent is None else float(rounded(total.percent)),
        "boards": rank.boards,
        "section": rank.contestant.section,
        "direction": rank.contestant.direction,
        "event": ranking.title,
        "field": ranking.field,
        "method": ranking.method,
        "imps": _figure(total.imps),
        "vps": _figure(total.vps),
        "boards_won": _figure(total.boards_won),
    }


def _with_result(deal: Fields, result: TableResult) -> Fields:
    """The deal's working is for its own table, and not for a row of its score table."""
    return deal | _result_fields(result) | ({"working": None} if result.in_score_table else {})


def _flattened(row: Fields) -> Fields:
    flat = {
        f"{name}_{side.lower()}": (row.get(name) or {}).get(side)
        for name in (*_PAIRED, "imps", "boards_won")
        for side in row["pairs"]
    }
    contract, working = row["contract"], row["working"] or ()
    if isinstance(contract, dict):
        contract = " ".join(f"{side} {tricks}" for side, tricks in contract.items())
    return {
        **row,
        **flat,
        **{f"pair_{side.lower()}": names for side, names in row["pairs"].items()},
        "contract": contract,
        "working": "; ".join(f"{item['side']} {item['amount']} {item['words']}" for item in working),
    }
