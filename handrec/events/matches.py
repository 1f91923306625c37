"""Team matches, by IMPs (Law 78B) or at board-a-match."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from handrec.events.imps import imps
from handrec.events.table_results import TableResult


@dataclass
class Match:
    teams: tuple[str | None, str | None]
    by_boards: bool  # board-a-match: one point for a board won, and a half for a tie
    points: list[Fraction]
    vps: dict[str, Fraction] = field(default_factory=dict)  # as stated, by team


def meetings(results: Sequence[TableResult]) -> list[list[TableResult]]:
    """One board's results, by match. Several matches may play it, and the teams tell them apart."""
    if len(results) == 2 and not all(any(each.teams) for each in results):
        return [list(results)]
    found: dict[frozenset[str | None], list[TableResult]] = defaultdict(list)
    for result in results:
        found[frozenset(result.teams)].append(result)
    return list(found.values())


def open_room_first(result: TableResult) -> int:
    """A room that is misspelt, or not named, is the one that the other table is not in."""
    return {"open": 0, "o": 0, "closed": 2, "c": 2}.get((result.room or "").lower(), 1)


class Matches:
    def __init__(self) -> None:
        self.found: dict[tuple[object, ...], Match] = {}

    def add(
        self, meeting: Sequence[TableResult], by_boards: bool, event: str | None, file: str | None = None
    ) -> Match | None:
        """Score one board of one match, if it can be. `file` is given if no other file continues it."""
        if len(meeting) != 2:
            return None
        first, second = sorted(meeting, key=open_room_first)
        same_room = all(first.teams) and first.room and first.room == second.room
        if first.net is None or second.net is None or same_room:
            return None
        difference = first.net - second.net
        if by_boards:
            won = Fraction(1, 2) if difference == 0 else Fraction(difference > 0)
            first.boards_won, second.boards_won = gains = won, 1 - won
        else:
            swing = Fraction(imps(difference))
            first.imps, second.imps = (swing, -swing), (-swing, swing)
            gains = max(swing, Fraction(0)), max(-swing, Fraction(0))
        # The home team sits North–South in the open room. Without names, it is whoever sits there.
        teams = next((each for each in (first.teams, second.teams, first.pairs) if all(each)), (None, None))
        home, away = map(_members, teams)
        key = by_boards, frozenset((home, away)), None if all(teams) else event, file
        match = self.found.setdefault(key, Match(teams, by_boards, [Fraction(0), Fraction(0)]))
        for side, gain in enumerate(gains if _members(match.teams[0]) == home else gains[::-1]):
            match.points[side] += gain
        return match


def _members(team: str | None) -> frozenset[str]:
    """A team with no name goes by its pair, who may change seats."""
    return frozenset((team or "").split(" & "))
