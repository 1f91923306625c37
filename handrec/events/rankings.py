"""Place the pairs, players or teams of an event. A ranking that the file states stands, and is checked."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from handrec.events.contestants import Appearance, Contestant, Roster, identify
from handrec.events.matches import Match
from handrec.events.methods import Method, Total
from handrec.events.stated import Stated
from handrec.events.travellers import Traveller
from handrec.model.seating import SIDES

_ROUNDING = Fraction(2, 100)  # programs round each board before they add


@dataclass(eq=False)
class Rank:
    """A pair, a player or a team, with all that it played."""

    contestant: Contestant
    names: str | None = None
    sittings: list[Appearance] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)  # a team's
    total: Total = field(default_factory=Total)
    place: int = 0
    stated: Stated | None = None
    worked_out: tuple[int, Fraction | None] | None = None  # our place and figure, where the file's differ

    @property
    def boards(self) -> int:
        return len({each.board for each in self.sittings})

    @property
    def sides(self) -> Counter[str]:
        return Counter(SIDES[each.entrant.side] for each in self.sittings)

    @property
    def way(self) -> str | None:
        """Its field, if there are two. An arrow switch does not change that."""
        usual = next((side for side, _ in self.sides.most_common(1)), None)
        return self.contestant.direction or (self.stated and self.stated.direction) or usual


class Ranking(NamedTuple):
    """One list, best first."""

    title: str | None
    method: str  # a method's name, or `teams`
    ranks: list[Rank]
    field: str | None = None  # `NS` or `EW`, where there are two winners
    individual: bool = False


def pairs_in(boards: Sequence[Traveller], roster: Roster, stated: Sequence[Stated]) -> list[Rank]:
    """Everyone who has a scored result or a stated place. Raises `Ambiguous`."""
    ranks: dict[Contestant, Rank] = {}
    for who, sitting in identify(boards):
        rank = ranks.get(who) or ranks.setdefault(who, Rank(who))
        if sitting.entrant.number and not rank.names:
            rank.names = sitting.entrant.names or roster.names_of(
                sitting.result.occasion, who.name, who.direction
            )
        rank.sittings.append(sitting)
    lines: dict[tuple[str | None, str], dict[str | None, Stated]] = defaultdict(dict)
    for line in stated:
        lines[line.section, line.number][line.direction] = line
    for who, rank in ranks.items():
        found = lines.get((rank.sittings[0].result.occasion.section, who.name)) or lines[None, who.name]
        rank.stated = found.pop(who.direction or next(iter(found), None), None)
    return [*ranks.values(), *_without_results([each for ways in lines.values() for each in ways.values()])]


def _without_results(lines: Sequence[Stated]) -> Iterator[Rank]:
    numbers = Counter((each.section, each.number) for each in lines)
    for line in lines:
        if line.place:
            direction = line.direction if numbers[line.section, line.number] > 1 else None
            yield Rank(Contestant(line.number, line.section, direction), line.names, stated=line)


def winners_among(ranks: Sequence[Rank]) -> int:
    """Two where no pair sits both ways, unless the stated places make one list."""
    if any(len(each.sides) > 1 for each in ranks) or {each.way for each in ranks} != set(SIDES):
        return 1
    places = [
        [each.stated.place for each in ranks if each.way == way and each.stated and each.stated.place]
        for way in SIDES
    ]
    if not all(places):
        return 2
    return 2 if all(min(each) == 1 and max(each) <= len(each) for each in places) else 1


def by_field(ranks: list[Rank], winners: int) -> dict[str | None, list[Rank]]:
    fields: dict[str | None, list[Rank]] = {way: [] for way in (*SIDES, None)}
    for rank in ranks:
        fields[rank.way if winners == 2 else None].append(rank)
    return {way: members for way, members in fields.items() if members}


def add_up(ranks: Sequence[Rank], method: Method, tables: int) -> None:
    most_boards = max(len(each.sittings) for each in ranks)
    for rank in ranks:
        if points := [each.points for each in rank.sittings if each.points is not None]:
            rank.total = method.total(points, tables, most_boards)


def placed(ranks: Sequence[Rank], unit: str | None) -> list[Rank]:
    """Best first. `unit` is the figure in which a stated ranking stands, or None if it does not."""
    _place(ranks)
    if unit:
        ours = [(each.place, each.total.figure) for each in ranks]
        for rank in ranks:
            if rank.stated and (figure := getattr(rank.stated.total, unit)) is not None:
                rank.total = rank.total._replace(**{unit: figure})
        _place(ranks)
        for rank, (place, figure) in zip(ranks, ours, strict=True):
            if rank.stated:
                rank.place = rank.stated.place or rank.place
                stands = rank.total.figure
                if figure is not None and (rank.place != place or abs(figure - (stands or 0)) > _ROUNDING):
                    rank.worked_out = place, figure
    return sorted(ranks, key=lambda each: each.place)


def _place(ranks: Sequence[Rank]) -> None:
    """Those who are level share a place, and the next is skipped."""

    def standing(rank: Rank) -> tuple[bool, Fraction | int]:
        return rank.total.figure is not None, rank.total.figure or 0

    place = 1
    for _, group in groupby(sorted(ranks, key=standing, reverse=True), standing):
        level = list(group)
        for rank in level:
            rank.place = place
        place += len(level)
