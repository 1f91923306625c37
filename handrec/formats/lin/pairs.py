"""LIN as a row of `key|value|` pairs."""

from collections.abc import Iterator
from itertools import count

from handrec.problems import Unreadable, quote

SEAT_ORDER = (2, 3, 0, 1)  # hands and names run South, West, North, East
VULNERABILITY = "oneb"
# The nine fields of `vg` that a record keeps as tags, by position.
MATCH_TAGS = {1: "Stage", 5: "HomeTeam", 6: "HomeCarryOver", 7: "VisitTeam", 8: "VisitCarryOver"}
SCORINGS = {"I": "IMP", "P": "Pairs", "B": "BAM"}
_LONGEST_PROSE = 10_000


def check_prose(text: str) -> None:
    """Some words outside any pair are usual in a movie. A great many are not LIN."""
    if len(text.strip()) > _LONGEST_PROSE:
        raise Unreadable(f"{quote(text)} is part of no `key|value|` pair, and is too long to pass over.")


def pairs(fields: list[str]) -> Iterator[tuple[str, int]]:
    """Each key, and the position of its value among the fields between the bars."""
    keys = fields[:-1:2]
    if all(len(key) == 2 and key.islower() for key in set(keys)):
        return zip(keys, count(1, 2))
    return _untidy_pairs(fields)


def _untidy_pairs(fields: list[str]) -> Iterator[tuple[str, int]]:
    at, last = 0, len(fields) - 1
    while at < last:
        key = fields[at]
        if len(key) != 2:
            # A surplus bar, or prose outside any pair. A key may still stand at its end.
            check_prose(key)
            key = (key.rsplit(None, 1) or [""])[-1]
            if len(key) != 2:
                at += 1
                continue
        yield key.lower(), at + 1
        at += 2
