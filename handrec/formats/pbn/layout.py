"""Which tag stands where in a PBN board. A program writes all its boards alike, so this is found once."""

from functools import lru_cache
from typing import NamedTuple

from handrec.model.record import TOP, Spot
from handrec.model.seating import SEAT_NAMES
from handrec.model.words import nearest

# The tags that a record has a place of its own for.
SPOTS: dict[str, Spot] = {
    "Title": TOP,
    "Board": TOP,
    "Vulnerable": ("vul", 0),
    "Deal": ("hands", 3),
    **{name: ("players", seat) for seat, name in enumerate(SEAT_NAMES)},
    **{
        name: (name.lower(), 0)
        for name in ("Event", "Site", "Date", "Dealer", "Declarer", "Contract", "Result", "Score")
    },
    "Auction": ("auction", 0),
    "Play": ("play", 0),
}
_PROPER = {name.lower(): name for name in (*SPOTS, "Note", "Scoring") if name != "Title"}
_CHECKED = ("dealer", "vulnerable", "deal", "declarer", "contract", "result", "score", "auction", "play")
_MOST_COMPARED = 60  # tags of one board
_USUAL_SIZE = 1 << 14  # the layout of a longer board is not worth its memory


class Layout(NamedTuple):
    """Items are counted from the start of the board."""

    names: tuple[str | None, ...]  # in their proper case; None for an item that is no tag
    items: dict[str, int]  # the first of each name, which is the one that counts
    known: tuple[tuple[str, int], ...]  # those of them that are in SPOTS
    unknown: tuple[tuple[str, int], ...]
    repeats: tuple[int, ...]
    notes: tuple[tuple[str, int], ...]  # each Note, and the section that it follows
    remarks: tuple[int, ...]  # comments and strings
    misspelt: tuple[tuple[int, str], ...]  # unknown tags, each with the missing one that it is like
    read_as: tuple[tuple[int, str], ...] = ()  # a misspelt Vulnerable, as it was written


@lru_cache(maxsize=512)
def _meant(name: str) -> str | None:
    """`ScoreMP` and `DealId` hold the name of a checked tag, but are no slips for it."""
    word = name.lower()
    if word in ("vul", "vuln"):
        return "Vulnerable"
    close = nearest(word, _CHECKED, 0.75)
    return close.title() if close and (close not in word or len(word) == len(close) + 1) else None


def _layout(written: tuple[str | None, ...]) -> Layout:
    names = tuple(name and _PROPER.get(name.lower(), name) for name in written)
    items: dict[str, int] = {}
    repeats, notes, remarks, section = [], [], [], "Auction"
    for at, name in enumerate(names):
        if name is None:
            remarks.append(at)
        elif name == "Note":
            notes.append((section, at))
        elif items.setdefault(name, at) != at:
            repeats.append(at)
        elif name in ("Auction", "Play"):
            section = name
    known = tuple(item for item in items.items() if item[0] in SPOTS)
    unknown = tuple(item for item in items.items() if item[0] not in SPOTS)
    guesses = [(at, _meant(name[:40])) for name, at in unknown[:_MOST_COMPARED]]
    misspelt = tuple((at, meant) for at, meant in guesses if meant and meant not in items)
    slip = next((at for at, meant in misspelt if meant == "Vulnerable"), None)
    if slip is not None:  # nothing else would show that the score is wrong without it
        mended = _layout((*written[:slip], "Vulnerable", *written[slip + 1 :]))
        return mended._replace(read_as=((slip, written[slip] or ""),))
    return Layout(names, items, known, unknown, tuple(repeats), tuple(notes), tuple(remarks), misspelt)


_remembered = lru_cache(maxsize=128)(_layout)


def layout_of(names: list[str | None], size: int) -> Layout:
    return (_remembered if size < _USUAL_SIZE else _layout)(tuple(names))
