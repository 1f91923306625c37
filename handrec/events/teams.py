"""The table of an event for teams: by the victory points that it states, or else by net IMPs."""

from collections.abc import Sequence
from fractions import Fraction

from handrec.events.contestants import Appearance, Contestant
from handrec.events.matches import Match, open_room_first
from handrec.events.methods import Total
from handrec.events.rankings import Rank, placed
from handrec.events.stated import Stated
from handrec.events.table_results import TableResult
from handrec.events.travellers import Traveller


class TeamTable:
    def __init__(self) -> None:
        self.teams: dict[str, Rank] = {}
        self.stated: list[Stated] = []
        self._vps: dict[tuple[object, frozenset[str]], dict[str, Fraction]] = {}  # by round and teams

    def _team(self, name: str) -> Rank:
        return self.teams.get(name) or self.teams.setdefault(name, Rank(Contestant(name)))

    def add_board(self, board: Traveller, meeting: Sequence[TableResult], match: Match) -> None:
        """A board of a match, once it is scored."""
        tables = sorted(meeting, key=open_room_first)
        named = next((each.teams for each in tables if all(each.teams)), ())
        for away, name in enumerate(filter(None, named)):
            team = self._team(name)
            if not any(each is match for each in reversed(team.matches)):
                team.matches.append(match)
            for closed, result in enumerate(tables):
                seated = (each for each in result.entrants if each.side == away ^ closed)
                team.sittings.append(Appearance(board, result, next(seated)))

    def add_victory_points(self, when: object, points: dict[str, Fraction]) -> None:
        """Every line of a match may repeat them."""
        self._vps[when, frozenset(points)] = points

    def ranks(self) -> list[Rank]:
        """Nothing for a single match, whose score says it all."""
        for team in self.teams.values():
            team.total = _earned(team)
        self._count_victory_points()
        for line in self.stated:
            name = line.number if line.number in self.teams else line.team
            if name and (name in self.teams or line.place):
                team = self._team(name)
                team.stated, team.names = line, line.names if name == line.team else line.team
        teams = list(self.teams.values())
        if len(teams) < 3:
            return []
        by_vps = self._vps or any(each.total.vps is not None for each in self.stated)
        return placed(teams, "vps" if by_vps else "imps")

    def _count_victory_points(self) -> None:
        names = {each.number: each.team for each in self.stated if each.team and each.team in self.teams}
        for stated in self._vps.values():
            points = {names.get(team, team): vps for team, vps in stated.items()}
            for name, vps in points.items():
                team = self._team(name)
                team.total = team.total._replace(vps=(team.total.vps or 0) + vps)
                for match in (each for each in team.matches if set(each.teams) == set(points)):
                    match.vps[name] = match.vps.get(name, 0) + vps
        for team in self.teams.values() if self._vps else ():
            team.total = team.total._replace(vps=team.total.vps or Fraction(0))

    def lacking_victory_points(self) -> list[Match]:
        """The matches that state none, where others do."""
        matches = {id(each): each for team in self.teams.values() for each in team.matches}
        return [each for each in matches.values() if not each.vps] if self._vps else []


def _earned(team: Rank) -> Total:
    """Both of a board's tables have the swing."""
    earned = Fraction(sum(each.points or 0 for each in team.sittings), 2)
    return Total(boards_won=earned) if any(each.by_boards for each in team.matches) else Total(imps=earned)
