"""The PBN tags of a board that is turned, or whose vulnerability changes."""

import re

from handrec.commands.optimum import ANALYSIS, BY_SIDE
from handrec.model.record import Tag
from handrec.model.seating import SEATS
from handrec.model.tables import cell, columns_of, is_table, read_table
from handrec.narrate.turning import Rotation

_SEAT_IN_NAME = re.compile(r"^(?:North|East|South|West)(?=[A-Z]|$)|(?<=[a-z_])(?:NS|EW)\b")
_SEATS = re.compile(r"\b(?:NS|EW|[NESW])\b")
_DECLARED = re.compile(r"(\d(?:NT?|[SHDC])[XDR]{0,2}(?: by | )?)([NESW])(?![A-Z])", re.IGNORECASE)
_FIGURE = re.compile(r"(?:Score|MP|IMP|Percentage|Rank|Butler|Cross)", re.IGNORECASE)
_BY_VULNERABILITY = re.compile("score|boardscore")
_TRICK_TABLES = ("optimumresulttable", "doubledummytricks", "ability")
_OTHER_ROOM = {"open": "Closed", "closed": "Open"}


def turned_tag(tag: Tag, turn: Rotation) -> Tag | None:
    """None for one that speaks of seats in a way that is not known."""
    name, value = tag.name.lower(), tag.value
    if not turn.steps:
        return tag
    if is_table(tag.name):
        return _turned_table(tag, turn)
    if name == "room" and turn.swaps_sides:  # the home team sits North–South in the open room
        return tag._replace(value=_OTHER_ROOM.get(value.lower(), value))
    if name in ("hidden", "student") and set(value) <= set(SEATS):
        return tag._replace(value="".join(map(turn.name, value)))
    if name == "doubledummytricks" and len(value) == 20:
        by_seat = {turn.seat(seat): value[5 * at : 5 * at + 5] for at, seat in enumerate(BY_SIDE)}
        return tag._replace(value="".join(by_seat[seat] for seat in BY_SIDE))
    if name == "minimax" and (found := re.fullmatch(r"(\d\w+)([NESW])(-?\d+)", value)):
        score = -int(found[3]) if turn.swaps_sides else found[3]
        return tag._replace(value=f"{found[1]}{turn.name(found[2])}{score}")
    if ANALYSIS.match(name) or name.startswith("score") or name in ("boardscore", "listedresult"):
        return _turned_figures(tag, turn)
    return tag._replace(name=_seats_in_name(tag.name, turn))


def _seats_in_name(text: str, turn: Rotation) -> str:
    return _SEAT_IN_NAME.sub(lambda found: turn.name(found[0]), text)


def _turned_figures(tag: Tag, turn: Rotation) -> Tag | None:
    """Only where each part begins with whose it is, as in `EW 4S=; E 3N+1`."""
    if tag.value.lower() in ("", "?", "pass"):
        return tag
    if not all(_SEATS.match(part.strip()) for part in tag.value.split(";")):
        return None
    return tag._replace(value=_SEATS.sub(lambda found: turn.name(found[0]), tag.value))


def _turned_table(tag: Tag, turn: Rotation) -> Tag | None:
    columns, rows = columns_of(tag), read_table(tag)
    if not all(rows):
        return None

    def turned(column: str, text: str) -> str:
        if column in ("Declarer", "Direction", "Result"):
            return _SEATS.sub(lambda found: turn.name(found[0]), text.upper())
        if turn.swaps_sides and (shares := re.fullmatch(r"A(\d\d)(\d\d)", text)):
            return f"A{shares[2]}{shares[1]}"
        if column == "Contract":
            return _DECLARED.sub(lambda found: found[1] + turn.name(found[2].upper()), text)
        return text

    cells = [[turned(column, row.get(column, "-")) for column in columns] for row in rows]
    value = ";".join(_seats_in_name(column, turn) for column in tag.value.split(";"))
    return Tag(tag.name, value, tuple(map(_line, cells)))


def _line(cells: list[str]) -> str:
    escaped = (text.replace("\\", "\\\\").replace('"', '\\"') for text in cells)
    return " ".join(text if re.fullmatch(r"[\w+=.?^-]+", text) else f'"{text}"' for text in escaped)


def for_other_vulnerability(tag: Tag) -> Tag | None:
    """What is still true of it. Contracts and tricks are, and scores and par are not."""
    name = tag.name.lower()
    if name == "scoretable":
        return _without_figures(tag)
    stale = name not in _TRICK_TABLES and ANALYSIS.match(name)
    return None if stale or _BY_VULNERABILITY.match(name) else tag


def _without_figures(tag: Tag) -> Tag | None:
    rows, columns = read_table(tag), dict(zip(columns_of(tag), tag.value.split(";"), strict=True))
    kept = [column for column in columns if not _FIGURE.match(column)]
    if len(kept) == len(columns):
        return tag
    if not all(cell(row, "Contract") for row in rows):
        return None
    lines = tuple(_line([row.get(column, "-") for column in kept]) for row in rows)
    return Tag(tag.name, ";".join(columns[column] for column in kept), lines)
