"""The score sheet of some files, as text, JSON or CSV."""

import csv
import io
import json
from collections.abc import Iterator
from typing import Any

from handrec.cards import SIDES, by_side, seat_code
from handrec.engine.outcome import Outcome
from handrec.problems import Problem
from handrec.tasks.fields import Fields, fields, row_fields
from handrec.tasks.travellers import Line, Session, Traveller, pair_names
from handrec.writeups.wording import own_words

_KEPT = (
    *("game", "valid", "complete", "dealer", "declarer", "contract", "bids"),
    *("tricks", "score", "total", "bags", "winner"),
)
_PAIRED = ("tricks", "score", "total", "bags", "matchpoints")
COLUMNS = (
    *("file", "index", "deal", "game", "pair_ns", "pair_ew", "contract", "declarer"),
    *(f"{name}_{side}" for name in _PAIRED for side in ("ns", "ew")),
    *("imps_ns", "adjusted", "working"),
)


def working_fields(outcome: Outcome) -> list[Fields] | None:
    say = own_words().say
    if outcome.working is None:
        return None
    return [
        {
            "side": SIDES[i.side],
            "reason": i.reason,
            "amount": i.amount,
            "seat": seat_code(i.seat),
            "words": say("score", "reason", i),
        }
        for i in outcome.working
    ]


def _line_fields(line: Line) -> Fields:
    extra = {"room": line.room, "tables": line.row.weight, "matchpoints": by_side(line.matchpoints)}
    return (
        row_fields(line.row)
        | extra
        | {"imps": None if line.imps is None else by_side((line.imps, -line.imps))}
    )


def no_formula(cell: Any) -> Any:
    """A spreadsheet would run text that begins like a formula."""
    risky = isinstance(cell, str) and (cell.lstrip()[:1] in ("=", "+", "-", "@") or cell[:1] in ("\t", "\r"))
    return f"'{cell}" if risky else cell


class ScoreSheet:
    def __init__(self) -> None:
        self.session = Session()
        self.deals: list[tuple[Fields, list[Line]]] = []

    def add(self, file: str, outcome: Outcome) -> Problem | None:
        """The problem is a warning that this board had other cards at another table."""
        lines, warning = self.session.add(outcome)
        found, pairs = fields(outcome), dict(zip(SIDES, pair_names(outcome), strict=True))
        place = {"file": file, "index": outcome.index, "deal": outcome.label, "pairs": pairs}
        self.deals.append(
            (place | {name: found[name] for name in _KEPT} | {"working": working_fields(outcome)}, lines)
        )
        return warning

    def json(self, problems: list[Fields]) -> str:
        session = self.session

        def board(each: Traveller) -> Fields:
            return {"board": each.label, "top": each.top, "results": list(map(_line_fields, each.lines))}

        data = {
            "deals": [deal for deal, _ in self.deals],
            "boards": list(map(board, session.travellers)),
            "matches": [
                {"teams": [team or None for team in each.teams], "imps": each.imps} for each in session.teams
            ],
            "ranking": [rank._asdict() | {"percent": rank.percent} for rank in session.ranking],
            "problems": problems,
        }
        return json.dumps(data, ensure_ascii=False, indent=2) + "\n"

    def _rows(self) -> Iterator[Fields]:
        for deal, lines in self.deals:
            for line in lines if lines else (None,):
                row = deal | ({} if line is None else _line_fields(line))
                contract, working = row["contract"], () if line and line.numbered else row["working"] or ()
                flat = {
                    f"{name}_{side.lower()}": (row.get(name) or {}).get(side)
                    for name in (*_PAIRED, "imps")
                    for side in SIDES
                }
                yield (
                    row
                    | flat
                    | {
                        "pair_ns": row["pairs"]["NS"],
                        "pair_ew": row["pairs"]["EW"],
                        "contract": f"NS {contract['NS']} EW {contract['EW']}"
                        if isinstance(contract, dict)
                        else contract,
                        "working": "; ".join(
                            f"{item['side']} {item['amount']} {item['words']}" for item in working
                        ),
                    }
                )

    def csv(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerows(
            [COLUMNS, *([no_formula(row.get(column)) for column in COLUMNS] for row in self._rows())]
        )
        return text.getvalue()
