"""The results of an event as a page: the ranking or the matches first, and then the travellers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.events.contestants import Ambiguous, identify
from handrec.events.contests import contests
from handrec.events.score_sheet import rounded
from handrec.events.session import Session
from handrec.events.table_results import Entrant, TableResult
from handrec.model.problems import Problem
from handrec.model.seating import Side, side_of
from handrec.pages.document import Document, PageOptions, own_renderer

Names = dict[tuple[int, Entrant], str | None]  # by the id of a result, and who sat there


class Line(NamedTuple):
    """A line of a traveller."""

    result: TableResult
    names: Names

    @property
    def tricks(self) -> int | None:
        row = self.result.row
        return row.tricks[side_of(row.declarer)] if row.tricks and row.declarer is not None else None

    def seated(self, side: Side) -> Iterator[tuple[str | None, str | None]]:
        """The number and the names of a pair, or of each player."""
        for each in self.result.entrants:
            if each.side == side:
                yield each.number, each.names or self.names.get((id(self.result), each))


def results_page(session: Session, outcomes: Sequence[Outcome], problems: Sequence[Problem]) -> str:
    """Deals that are compared with no other table get the score sheet of a write-up."""
    renderer, look, names = own_renderer(), PageOptions("html", "sheet"), _ranked_names(session)
    return renderer.template(
        "html",
        "results",
        doc=Document(outcomes, problems, look, renderer.words, None),
        look=look,
        session=session,
        travellers=[(board, [Line(each, names) for each in board.results]) for board in session.travellers],
        rounded=rounded,
    )


def _ranked_names(session: Session) -> Names:
    """A traveller may give only numbers, where the ranking has found the names."""
    ranked = {(each.title, rank.contestant): rank.names for each in session.rankings for rank in each.ranks}
    names: Names = {}
    for contest in contests([each for each in session.boards if each.results or each.missing]):
        with suppress(Ambiguous):  # the session has a note of it
            for who, sitting in identify([each for each in contest.travellers if each.tables > 1]):
                names[id(sitting.result), sitting.entrant] = ranked.get((contest.title, who))
    return names
