"""Who sits where on a Spades pad: clockwise in the order of the columns, unless it says who are partners."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from handrec.formats.sheets.header import Block, key
from handrec.model.problems import Unreadable
from handrec.model.seating import SEATS, SIDES
from handrec.model.spelling.figures import WHO, WHOSE
from handrec.model.words import Message

FIGURES = ("bid", "tricks", "score", "total", "bags", "penalty", "adjust")
_AND = r" ?[&+/,] ?| and | with |-"
_AGAINST = r"(?i) (?:vs?\.?|versus|against) "
_BRACKETED = re.compile(r"(.+?) ?\((.+?)\)?")


class Seats(NamedTuple):
    codes: dict[str, str]  # the seat or the side for the key of each name
    players: tuple[str | None, ...] = (None,) * 4
    teams: tuple[str | None, ...] = (None, None)
    two_names: bool = False  # they are two sides, unless the rules have two players


class _Pair(NamedTuple):
    partners: frozenset[str]
    team: str | None = None


def seats_on(block: Block) -> Seats:
    """Raises Unreadable if the headings do not show who sits where."""
    columns = [(at, block.headings[at]) for at in block.columns(*FIGURES) if block.headings[at].who]
    typed = {key(each.who): each.who for _, each in reversed(columns)}
    named = [name for name in dict.fromkeys(key(each.who) for _, each in columns) if name not in WHOSE]
    playing = {key(each.who) for _, each in columns if each.holds in ("bid", "tricks")}
    alone = [name for name in named if name in playing]
    players = [
        name for name in alone if not _partners_in(typed[name], [each for each in alone if each != name])
    ]
    only_bid = [
        name for name in players if all(each.holds == "bid" for _, each in columns if key(each.who) == name)
    ]
    if len(only_bid) == len(SEATS):  # the others are the sides, whose tricks are counted
        players = only_bid
    teams = [name for name in named if name not in players]
    if players and not playing.isdisjoint(SEATS if len(players) == len(SEATS) else WHOSE):
        raise Unreadable(Message("errors/sheets.names_and_seats", name=typed[players[0]]))
    if len(players) == len(SEATS) and len(teams) <= len(SIDES):
        return _four(block, players, teams, typed, sides_play=not playing.isdisjoint(SIDES))
    two_names = len(players) == len(SIDES) and not teams
    if two_names:
        players, teams = [], players
    if len(players) not in (0, 3) or len(teams) not in (0, len(SIDES)):
        raise Unreadable(Message("errors/sheets.how_many_names", names=tuple(typed[name] for name in named)))
    codes = WHO | dict(zip(players, SEATS, strict=False)) | dict(zip(teams, SIDES, strict=False))
    seated = (*(typed[name] for name in players), *[None] * (len(SEATS) - len(players)))
    return Seats(codes, seated, tuple(typed[name] for name in teams) or (None, None), two_names)


def _four(
    block: Block, players: list[str], teams: list[str], typed: dict[str, str], sides_play: bool
) -> Seats:
    """Four named players."""
    names, places = _places(block, players, typed)
    pairs = [
        *(_Pair(two, team) for team in teams if (two := _partners_in(typed[team], players))),
        *_in_captions(block, names),
        *_sharing(places),
    ]
    if not any(pair.team for pair in pairs):
        pairs += _grouped(block, players)
    if set(map(key, places.values())) == set(SEATS):
        order = sorted(players, key=lambda name: SEATS.index(key(places[name])))
    elif sides_play and not any(pair.team in SIDES for pair in pairs):
        raise Unreadable(Message("errors/sheets.names_and_seats", name=typed[players[0]]))
    else:
        order = _as_dealt(block, _opposite(players, pairs), players) if pairs else players
    sides = [frozenset(order[side::2]) for side in range(len(SIDES))]
    if any(pair.partners not in sides for pair in pairs):
        raise Unreadable(Message("errors/sheets.partners_differ"))
    codes = {
        pair.team: SIDES[sides.index(pair.partners)] for pair in pairs if pair.team in teams and pair.team
    }
    unplaced = [team for team in teams if team not in codes]
    if unplaced and (len(teams) < len(SIDES) or any(re.search("[&+/]", team) for team in unplaced)):
        listed = tuple(typed[name] for name in (*players, *teams))
        raise Unreadable(Message("errors/sheets.how_many_names", names=listed))
    codes |= dict(zip(unplaced, (side for side in SIDES if side not in codes.values()), strict=False))
    team_of = {side: typed[team] for team, side in codes.items()}
    for name, seat in zip(order, SEATS, strict=True):
        codes[name] = codes[key(names[name])] = seat
    return Seats(WHO | codes, tuple(names[name] for name in order), tuple(map(team_of.get, SIDES)))


def _places(block: Block, players: list[str], typed: dict[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """Each player's bare name, and the seat or side in brackets after it or in the row above it."""
    names, places = {name: typed[name] for name in players}, {}
    above = block.above[-1].cells if block.above else ()
    for name in players:
        first = next(at for at, each in enumerate(block.headings) if key(each.who) == name)
        if found := _BRACKETED.fullmatch(typed[name]):
            names[name], places[name] = sorted(found.groups(), key=lambda part: key(part) in WHOSE)
        elif over := [cell for cell in above[: first + 1] if cell]:
            places[name] = over[-1]
    return names, places


def _sharing(places: dict[str, str]) -> list[_Pair]:
    """Two players under one team's name, and two under another's."""
    teams = dict.fromkeys(map(key, places.values()))
    pairs = [_Pair(frozenset(name for name in places if key(places[name]) == team), team) for team in teams]
    return pairs if [len(pair.partners) for pair in pairs] == [2, 2] else []


def _partners_in(team: str, players: Sequence[str]) -> frozenset[str] | None:
    """The two players in `Ada & Cy`, or in `A/C`."""
    parts = [key(part.strip("()")) for part in re.split(_AND, team.rpartition("(")[2], flags=re.IGNORECASE)]
    fits = [
        [name for name in players if name == part] or [n for n in players if n.startswith(part)]
        for part in parts
    ]
    found = frozenset(each[0] for each in fits if len(each) == 1)
    return found if len(found) == len(parts) == 2 else None


def _in_captions(block: Block, names: dict[str, str]) -> list[_Pair]:
    """As in the title `Ada & Cy v Bo & Di`. A list of all four names no partners."""
    by_key = {key(name): player for player, name in names.items()}
    name = rf"\b(?:{'|'.join(map(re.escape, names.values()))})\b"

    def named(text: str) -> frozenset[str]:
        return frozenset(by_key.get(key(each), "") for each in re.findall(name, text, re.IGNORECASE))

    joined = re.findall(rf"{name}(?:(?: ?[&+/] ?| and | with ){name})+", block.title or "", re.IGNORECASE)
    says_so = re.search(r"\b(?:partner|team)", block.title or "", re.IGNORECASE)
    for parts in (joined, [part for row in block.above for part in re.split(_AGAINST, row.words)]):
        twos = set(filter(None, map(named, parts)))
        if twos and all(len(two) == 2 for two in twos) and (len(twos) > 1 or says_so):
            return list(map(_Pair, twos))
    return []


def _grouped(block: Block, players: list[str]) -> list[_Pair]:
    """Two players and then a side's own columns, twice over; or each side's columns first."""
    whose = (key(block.headings[at].who) for at in block.columns(*FIGURES) if block.headings[at].who)
    runs = [set(run) for _, run in groupby(whose, key=lambda name: name in players)]
    teams = [run.pop() for run in runs if len(run) == 1 and run.isdisjoint(players)]
    twos = [frozenset(run) for run in runs if len(run) == 2 and run <= set(players)]
    return list(map(_Pair, twos, teams)) if len(runs) == 4 and len(twos) == len(set(teams)) == 2 else []


def _opposite(players: list[str], pairs: list[_Pair]) -> list[str]:
    first = pairs[0]
    ours = [name for name in players if (name in first.partners) == (players[0] in first.partners)]
    theirs = [name for name in players if name not in ours]
    if any(pair.team == ("EW" if ours[0] in pair.partners else "NS") for pair in pairs):
        ours, theirs = theirs, ours
    return [ours[0], theirs[0], ours[1], theirs[1]]


def _as_dealt(block: Block, order: list[str], players: list[str]) -> list[str]:
    """Where partners stand side by side, only the turn to deal tells East from West."""
    dealers = [name for row in block.rows if (name := key(row.cell(block.column("dealer")))) in order]
    if order != players and len(dealers) > 1 and order[order.index(dealers[0]) - 1] == dealers[1]:
        return [order[0], order[3], order[2], order[1]]
    return order
