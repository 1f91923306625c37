"""Who leads in an ending, and what is trumps. A puzzle often says so in its prose."""

import re
from collections.abc import Callable
from dataclasses import replace

from handrec.formats.diagram.page import Page, Place
from handrec.formats.diagram.phrases import SEAT, STRAIN
from handrec.model.record import Deal
from handrec.model.spelling.words import parse_seat, parse_strain
from handrec.model.words import Message

_ON_LEAD = re.compile(rf"(?i)\b({SEAT}) (?:is )?(?:to lead|on lead|to play|leads)\b")
_TRUMPS = re.compile(
    rf"(?i)({STRAIN}) (?:are |is |as )?trumps?\b|\btrumps?(?: are)? ?:? {{1,3}}({STRAIN})"
    r"|\b(no[ -]?trumps?|nt)\b"
)


def _stated(page: Page, part: str, pattern: re.Pattern[str], read: Callable[[str], int]) -> int | None:
    """A caption outranks the prose, which is left whole. Two of a kind must agree."""
    captions, prose = list[tuple[Place, re.Match[str]]](), list[tuple[Place, re.Match[str]]]()
    for row, text in enumerate(page.rows):
        for found in pattern.finditer(text):
            start, end = found.span()
            runs_on = re.search(r"\w ?$", text[max(0, start - 2) : start]) or re.match(
                r" ?\w", text[end : end + 2]
            )
            (prose if runs_on else captions).append((Place(row, start, end), found))
    said = [(place, found[0], read(found[found.lastindex or 0])) for place, found in captions or prose]
    if not said:
        return None
    page.places[part, 0], first, value = said[0]
    for place, text, _ in [each for each in said if each[2] != value][:1]:
        line = page.first_line + said[0][0].row
        page.report(place, Message("errors/diagrams.captions_differ", text=text, other=first, line=line))
    for place, _ in captions:
        page.lift(place._replace(end=place.end + page.rows[place.row].startswith((".", ","), place.end)))
    return value


def with_ending(page: Page, deal: Deal) -> Deal:
    on_lead = _stated(page, "ending", _ON_LEAD, parse_seat)
    return replace(deal, ending=True, on_lead=on_lead, trumps=_stated(page, "trumps", _TRUMPS, parse_strain))
