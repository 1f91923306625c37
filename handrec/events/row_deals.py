"""Each row of a score table as the deal that its table played, for those who ask questions of deals."""

import re
from collections.abc import Iterator

from handrec.engine.outcome import Outcome
from handrec.events.contestants import Roster
from handrec.events.stated import stated_in
from handrec.events.table_results import TableResult, occasion_of, results_of
from handrec.model.record import Deal, Head, StatedTricks
from handrec.model.seating import ALL_SEATS, PARTNERSHIPS, SIDES


class RowDeals:
    """It sees a file's deals in order, since the first may name the pairs of all."""

    def __init__(self) -> None:
        self.roster = Roster()

    def of(self, outcome: Outcome) -> Iterator[Deal]:
        deal, details = outcome.deal, outcome.deal.details()
        occasion = occasion_of("", details)
        if totals := details.tag("TotalScoreTable"):
            self.roster = Roster()
            self.roster.add(list(stated_in(totals, deal, occasion)), "")
        listed = results_of(outcome, details, occasion) if outcome.rows else []
        return (
            Deal(
                deal.head,
                own=Head(players=self._players(result)),
                label=deal.label,
                dealer=deal.dealer,
                vul=deal.vul,
                hands=deal.hands,
                contract=result.row.contract,
                declarer=result.row.declarer,
                result=None if result.tricks is None else StatedTricks(result.tricks),
            )
            for result in listed
            if result.in_score_table
        )

    def _players(self, result: TableResult) -> tuple[str | None, ...]:
        names = [
            each.names or self.roster.names_of(result.occasion, each.number, SIDES[each.side])
            for each in result.entrants
        ]
        if result.individual:
            return tuple(names)
        seated = {
            seat: name
            for seats, pair in zip(PARTNERSHIPS.sides, names, strict=True)
            for seat, name in zip(seats, re.split(" [&-] ", pair or "", maxsplit=1), strict=False)
        }
        return tuple(seated.get(seat) or None for seat in ALL_SEATS)
