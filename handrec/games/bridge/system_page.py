"""A bidding system as a page for a learner, and as a card to print."""

from typing import NamedTuple

from handrec.games.bridge.bidding import LEGEND, ListedRow, System, sections
from handrec.model.words import Message

_ROOM = 10000  # the characters that fit on the card, with so many more for each of its lines
_A_LINE = 22


class AfterCalls(NamedTuple):
    after: Message | None
    rows: list[ListedRow]


class PageSection(NamedTuple):
    title: str
    groups: list[AfterCalls]


class SystemPage(NamedTuple):
    title: str
    about: str
    legend: Message
    sections: list[PageSection]
    card: list[PageSection]
    left_off: int  # rows that were marked for the card, and did not fit


def _grouped(rows: list[tuple[str, ListedRow]]) -> list[PageSection]:
    found: dict[str, dict[Message | None, list[ListedRow]]] = {}
    for title, row in rows:
        found.setdefault(title, {}).setdefault(row.after, []).append(row)
    return [
        PageSection(title, [AfterCalls(*each) for each in groups.items()]) for title, groups in found.items()
    ]


def _that_fit(rows: list[tuple[str, ListedRow]]) -> list[tuple[str, ListedRow]]:
    room, seen = _ROOM, set[object]()
    for at, (title, row) in enumerate(rows):
        lines = [f"{row.call} {row.name or ''} {row.shows or ''} {row.force_said or ''}"]
        lines += [str(each) for each in (title, row.after) if each and (title, each) not in seen]
        seen |= {(title, title), (title, row.after)}
        room -= sum(len(line) + _A_LINE for line in lines)
        if room < 0:
            return rows[:at]
    return rows


def page_of(system: System) -> SystemPage:
    """A system that marks no row for the card gets its first rows there."""
    rows = [(section.title, row) for section in sections(system) for row in section.rows]
    marked = [each for each in rows if each[1].card] or rows
    card = _that_fit(marked)
    return SystemPage(
        system.title, system.about, LEGEND, _grouped(rows), _grouped(card), len(marked) - len(card)
    )
