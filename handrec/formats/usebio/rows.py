"""Travellers and rankings as rows of the tables that PBN has for them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from handrec.formats.usebio.tree import Element
from handrec.model.record import Tag
from handrec.model.seating import SEAT_NAMES, SEATS, SIDES
from handrec.model.spelling.contracts import is_passed_out
from handrec.model.tables import quoted_cell

Cells = dict[str, str]


class ElementRow(NamedTuple):
    cells: Cells
    element: Element


def table(name: str, rows: Sequence[ElementRow]) -> Tag:
    """A column with nothing in it is left out."""
    named = dict.fromkeys(column for row in rows for column in row.cells)
    columns = [column for column in named if any(row.cells.get(column) for row in rows)]
    lines = (" ".join(quoted_cell(row.cells.get(column, "")) for column in columns) for row in rows)
    return Tag(name, ";".join(columns), tuple(lines))


def _names(holder: Element) -> str:
    names = [name for each in (holder, *holder.within("PLAYER")) if (name := each.get("PLAYER_NAME"))]
    return (" & " if any(";" in each or " & " in each for each in names) else ";").join(names)


class Participants:
    """Those of one event, with its ranking."""

    def __init__(self, scoring: str) -> None:
        self.by_matchpoints = scoring == "MP"
        self.rows: list[ElementRow] = []
        self.pairs: dict[str, tuple[str, str]] = {}  # in a team: its id and its names, by the pair's number
        self.teams: dict[str, str] = {}  # what to call each id

    def add(self, holder: Element, section: str) -> None:
        for team in holder.each("TEAM"):
            self._add_team(team)
        for each in (*holder.each("PAIR"), *holder.each("PLAYER")):
            who = "PairId" if each.name == "PAIR" else "PlayerId"
            cells = {"Rank": each.get("PLACE"), "Section": section, who: each.get(f"{each.name}_NUMBER")}
            cells |= {"Direction": each.get("DIRECTION"), "Names": _names(each)}
            cells |= {"TotalPercentage": each.get("PERCENTAGE")}
            cells["TotalScoreMP" if self.by_matchpoints else "TotalScoreIMP"] = each.get("TOTAL_SCORE")
            if cells[who]:
                self.rows.append(ElementRow(cells, each))

    def _add_team(self, team: Element) -> None:
        number, name = team.get("TEAM_ID"), team.get("TEAM_NAME")
        if name in self.teams.values():
            name = f"{name} ({number})"
        self.teams[number] = name or number
        self.pairs |= {each.get("PAIR_NUMBER"): (number, _names(each)) for each in team.each("PAIR")}
        cells = {"Rank": team.get("PLACE"), "TeamId": number, "TeamName": name, "Roster": _names(team)}
        if number or name:
            self.rows.append(ElementRow(cells | {"TotalScoreVP": team.get("TOTAL_SCORE")}, team))

    def ranking(self, *, by_victory_points: bool) -> list[ElementRow]:
        for row in () if by_victory_points else self.rows:
            if "TotalScoreVP" in row.cells:
                row.cells["TotalScoreIMP"] = row.cells.pop("TotalScoreVP")
        return self.rows

    def match_rows(self, match: Element, lines: Sequence[Element], section: str) -> Iterator[ElementRow]:
        """The team that a match names first sits North–South in the open room."""
        home, away = match.get("TEAM"), match.get("OPPOSING_TEAM")
        shared = {
            "Round": match.get("ROUND_NUMBER"),
            "TeamId_Home": self.teams.get(home, home),
            "TeamId_Away": self.teams.get(away, away),
            "VP_Home": match.get("TEAM_SCORE"),
            "VP_Away": match.get("OPPOSING_TEAM_SCORE"),
        }
        for position, line in enumerate(lines):
            cells = line_cells(line, section)
            (team, ours), (_, theirs) = (self.pairs.get(cells[f"PairId_{way}"], ("", "")) for way in SIDES)
            way = line.get("DIRECTION").upper()[:1]
            is_open = way in ("N", "S") if way else team == home if team else position == 0
            names = {"Names_NS": ours, "Names_EW": theirs, "Room": "Open" if is_open else "Closed"}
            yield ElementRow(shared | names | cells, line)


def line_cells(line: Element, section: str) -> Cells:
    cells = {"Section": section} | {f"PairId_{side}": line.get(f"{side}_PAIR_NUMBER") for side in SIDES}
    if round_ := line.get("ROUND_NUMBER"):
        cells["Round"] = round_
    if not cells["PairId_NS"]:
        cells |= {
            f"PlayerId_{name}": line.get(f"{seat}_PLAYER_NUMBER")
            for seat, name in zip(SEATS, SEAT_NAMES, strict=True)
        }
    cells |= _played(line)
    return cells | {"Score_NS": line.get("SCORE")} | _points(line)


def _played(line: Element) -> Mapping[str, str]:
    contract, declarer, tricks, lead = map(line.get, ("CONTRACT", "PLAYED_BY", "TRICKS", "LEAD"))
    if not contract or is_passed_out(contract):
        contract, declarer, tricks, lead = contract and "Pass", "", "", ""
    lead = lead.upper().replace("10", "T")
    if len(lead) == 2 and lead[1] in "SHDC":
        lead = lead[::-1]
    return {"Contract": contract.upper(), "Declarer": declarer.upper(), "Result": tricks, "Lead": lead}


def _points(line: Element) -> Cells:
    """An average's points are left to be worked out, as some programs state them on another top."""
    points = {}
    for side in SIDES:
        points[f"MP_{side}"] = line.get(f"{side}_MATCH_POINTS")
        points[f"IMP_{side}"] = line.get(f"{side}_BUTLER_POINTS") or line.get(f"{side}_CROSS_IMP_POINTS")
    return {} if line.get("SCORE")[:1].isalpha() else points
