"""Work out which results belong to one pair or player. A number alone is seldom enough."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from handrec.events.stated import Stated
from handrec.events.table_results import EAST_WEST, NORTH_SOUTH, Entrant, Occasion, TableResult
from handrec.events.travellers import Traveller
from handrec.model.seating import SIDES, Side

# Where sections are not marked, one of these may tell two pairs with the same number apart.
_STAND_INS = ("event", "site", "stage", "file", "names")


class Contestant(NamedTuple):
    name: str  # its number, or else its names
    section: str | None = None
    direction: str | None = None  # in a Mitchell movement, where each direction has a pair 1

    @property
    def label(self) -> str:
        return " ".join(filter(None, (self.section, self.name, self.direction)))


class Appearance(NamedTuple):
    """One pair or player on one board."""

    board: Traveller
    result: TableResult
    entrant: Entrant

    @property
    def points(self) -> Fraction | None:
        """Its matchpoints, IMPs or share of the board."""
        points = self.result.points
        return points[self.entrant.side] if points else None


class Ambiguous(Exception):
    """One number played a board twice, and nothing tells the two apart."""

    def __init__(self, contestant: Contestant, board: str) -> None:
        self.contestant, self.board = contestant, board


class Roster:
    """The names that each `TotalScoreTable` gives to numbers."""

    def __init__(self) -> None:
        self.names: dict[tuple[str | None, ...], set[str]] = defaultdict(set)

    def add(self, lines: Sequence[Stated], file: str) -> None:
        for line in lines:
            if line.names and not line.team:
                for where in (file, None):
                    self.names[where, line.section, line.number, line.direction].add(line.names)
                    self.names[where, line.section, line.number, None].add(line.names)

    def names_of(self, occasion: Occasion, number: str | None, direction: str | None) -> str | None:
        for file in (occasion.file, None):
            for section, way in ((occasion.section, direction), (occasion.section, None), (None, None)):
                found = self.names.get((file, section, number, way), ())
                if len(found) == 1:
                    return next(iter(found))
        return None


def identify(travellers: Sequence[Traveller]) -> list[tuple[Contestant, Appearance]]:
    """Who earned each result that names anyone. Raises `Ambiguous`."""
    sittings = [
        Appearance(board, result, entrant)
        for board in travellers
        for result in board.results
        for entrant in result.entrants
        if result.points
    ]
    numbered = [each for each in sittings if each.entrant.number]
    found = list(zip(_by_number(numbered), numbered, strict=True))
    # A record with no numbers may still name a pair that has one elsewhere.
    known = {_partners(each.entrant.names): who for who, each in found if each.entrant.names}
    for each in sittings:
        if each.entrant.names and not each.entrant.number:
            found.append(
                (known.setdefault(_partners(each.entrant.names), Contestant(each.entrant.names)), each)
            )
    return found


def _partners(names: str) -> frozenset[str]:
    """Partners who change seats are still one pair."""
    return frozenset(names.casefold().split(" & "))


def _by_number(sittings: Sequence[Appearance]) -> list[Contestant]:
    clashes = []
    for stand_in in (None, *_STAND_INS):
        contestants = _with_directions(sittings, _sections(sittings, stand_in))
        clash = _first_clash(contestants, sittings)
        if clash is None:
            return contestants
        clashes.append(clash)
    contestant, board = clashes[0]
    raise Ambiguous(contestant, board.label)


def _sections(sittings: Sequence[Appearance], stand_in: str | None) -> list[str | None]:
    """What to put before each number. A section that everyone is in needs no mention."""
    several = len({each.result.occasion.section for each in sittings}) > 1
    sections = []
    for each in sittings:
        occasion = each.result.occasion
        extra = each.entrant.names if stand_in == "names" else stand_in and getattr(occasion, stand_in)
        sections.append(" ".join(filter(None, (extra, occasion.section if several else None))) or None)
    return sections


def _with_directions(sittings: Sequence[Appearance], sections: Sequence[str | None]) -> list[Contestant]:
    plain = [Contestant(each.entrant.number or "", at) for each, at in zip(sittings, sections, strict=True)]
    mitchells = _mitchell_sections(plain, sittings)
    # After an arrow switch a pair sits the other way, and only its names show who it is.
    seats = Counter(
        (who, each.entrant.names, each.entrant.side) for who, each in zip(plain, sittings, strict=True)
    )
    return [
        who._replace(direction=SIDES[_usual_side(who, each.entrant, seats)])
        if who.section in mitchells
        else who
        for who, each in zip(plain, sittings, strict=True)
    ]


def _usual_side(
    who: Contestant, entrant: Entrant, seats: Mapping[tuple[Contestant, str | None, Side], int]
) -> Side:
    north_south, east_west = (seats[who, entrant.names, side] for side in (NORTH_SOUTH, EAST_WEST))
    if not entrant.names or north_south == east_west:
        return entrant.side
    return EAST_WEST if east_west > north_south else NORTH_SOUTH


def _mitchell_sections(contestants: Sequence[Contestant], sittings: Sequence[Appearance]) -> set[str | None]:
    """The sections in which most numbers that sit both ways stand for two pairs. In a Howell none does."""
    boards: dict[tuple[Contestant, Side], set[Traveller]] = defaultdict(set)
    names: dict[tuple[Contestant, Side], set[str]] = defaultdict(set)
    for who, (board, result, entrant) in zip(contestants, sittings, strict=True):
        if not result.individual:
            boards[who, entrant.side].add(board)
            names[who, entrant.side].update(_partners(entrant.names) if entrant.names else ())
    votes: Counter[str | None] = Counter()
    for who in dict.fromkeys(contestants):
        if boards[who, NORTH_SOUTH] and boards[who, EAST_WEST]:
            strangers = (
                names[who, NORTH_SOUTH]
                and names[who, EAST_WEST]
                and names[who, NORTH_SOUTH].isdisjoint(names[who, EAST_WEST])
            )
            votes[who.section] += 1 if strangers or boards[who, NORTH_SOUTH] & boards[who, EAST_WEST] else -1
    return {section for section, lead in votes.items() if lead > 0}


def _first_clash(
    contestants: Sequence[Contestant], sittings: Sequence[Appearance]
) -> tuple[Contestant, Traveller] | None:
    seen = set()
    for who, sitting in zip(contestants, sittings, strict=True):
        if (who, sitting.board) in seen:
            return who, sitting.board
        seen.add((who, sitting.board))
    return None
