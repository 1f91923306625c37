"""A system's rows, in words, for a learner's page."""

from collections.abc import Sequence
from typing import NamedTuple

from handrec.games.bridge.bidding.patterns import ANY, AuctionPattern, Bids, Choice, bid_of, is_row_name
from handrec.games.bridge.bidding.reading import read_auction
from handrec.games.bridge.bidding.system import System, SystemRow
from handrec.games.bridge.bidding.terms import RowTerm, Setting
from handrec.games.bridge.bidding.wording import alternatives, say, term_said
from handrec.model.cards import HEARTS
from handrec.model.contracts import PASS
from handrec.model.seating import NORTH
from handrec.model.words import Message

_MOST_EXAMPLES = 8
LEGEND = say("legend")  # what the letters and brackets stand for


class ListedRow(NamedTuple):
    id: str
    after: Message | None
    call: Message
    name: Message | None
    shows: Message | None
    force: str | None
    artificial: bool
    alert: bool
    card: bool

    @property
    def force_said(self) -> Message | None:
        return say("force", force=self.force) if self.force else None


class SystemSection(NamedTuple):
    title: str
    rows: tuple[ListedRow, ...]


def sections(system: System) -> tuple[SystemSection, ...]:
    """The rows for one auction stand together, in the order in which they are tried."""
    listed: dict[str, list[ListedRow]] = {title: [] for title in system.sections}
    auctions = {after: place for place, after in enumerate(dict.fromkeys(row.after for row in system.rows))}
    for row in sorted(system.ranked, key=lambda row: auctions[row.after]):
        listed.setdefault(row.section, []).append(_entry(row, system))
    return tuple(SystemSection(title, tuple(rows)) for title, rows in listed.items() if rows)


def _call(choice: Choice) -> Message:
    if isinstance(choice, Bids):
        return say("bids", low=choice.low, high=choice.high, strain=choice.strain)
    return say("call_name", call=choice)


def _first_row(id: Choice, system: System) -> SystemRow | None:
    return next((row for row in system.rows if row.id == id), None)


def _choice(choice: Choice, system: System, depth: int) -> Message:
    """An id is given by its row's name, or else spelt out as calls."""
    if not is_row_name(choice):
        return _call(choice)
    row = _first_row(choice, system)
    if row is None:
        return say("asking_rule", id=choice)
    rows = {(each.after, each.call) for each in system.rows if each.id == choice}
    one_auction = len(rows) == 1 and all(len(step) == 1 for step in row.after[0].steps[:1])
    if (row.says and not one_auction) or not depth:
        return say("own_words", text=row.says.partition(",")[0] or row.id)
    return say("auction", steps=(*_steps(row.after[0], system, depth - 1), _call(row.call.choice)))


def _steps(pattern: AuctionPattern, system: System, depth: int = 3) -> list[Message]:
    """Where an opponent may pass, that turn is left out. Only the first step can stand for earlier calls."""
    return [
        say("step", choices=tuple(_choice(each, system, 0 if at else depth) for each in step), theirs=theirs)
        for at, step in enumerate(pattern.steps)
        if not (theirs := (len(pattern.steps) - at) % 2 == 1) or {PASS, ANY}.isdisjoint(step)
    ]


def _examples(pattern: AuctionPattern, system: System, depth: int = 4) -> list[list[str]]:
    """An auction for each way to begin the pattern, with the first choice at each later turn."""
    if not pattern.steps:
        return [[]]
    auctions = []
    for first in pattern.steps[0]:
        row = _first_row(first, system) if is_row_name(first) else None
        rivals = {each.after for each in system.rows if each.id == first}
        before = _examples(row.after[0], system, depth - 1) if row and depth and len(rivals) == 1 else []
        if is_row_name(first) and not before:
            return []
        choices = [row.call.choice if row else first, *(step[0] for step in pattern.steps[1:])]
        if any(is_row_name(each) or each == ANY for each in choices):
            return []
        auctions += [[*calls, *map(_one_call, choices)] for calls in before or [[]]]
    return auctions[:_MOST_EXAMPLES]


def _one_call(choice: Choice) -> str:
    if isinstance(choice, str):
        return choice
    return bid_of(choice.low, HEARTS if isinstance(choice.strain, str) else choice.strain)


def _partners_points(row: SystemRow, system: System) -> int | None:
    """The fewest that partner has shown, if that is the same however the auction began."""
    auctions = [calls for pattern in row.after for calls in _examples(pattern, system) or [[]]]
    readings = [read_auction(calls, NORTH, None, (system, system)) for calls in auctions]
    fewest = {reading.position.partner.points[0] for reading in readings}
    return fewest.pop() or None if len(fewest) == 1 else None


def _shows(row: SystemRow, system: System) -> Message | None:
    together = any(term.kind == "together" for way in row.shows for term in way)
    partner = _partners_points(row, system) if together else None
    bid = row.call.choice.strain if isinstance(row.call.choice, Bids) and not row.artificial else None

    def said(term: RowTerm, way: Sequence[RowTerm]) -> Message:
        if partner and term.kind == "together" and term.counting == "hcp":
            return term_said(term.terms(Setting(partner=partner))[0])
        return term_said(term, way, "bid" if isinstance(bid, str) and term.suit == bid else None)

    shows = alternatives([[said(each, way) for each in way if each.kind != "longest"] for way in row.shows])
    longest = [said(each, way) for way in row.shows for each in way if each.kind == "longest"]
    return (
        say("and_also", first=shows, then=longest[0]) if shows and len(longest) == len(row.shows) else shows
    )


def _entry(row: SystemRow, system: System) -> ListedRow:
    after = None
    auctions = tuple(
        say("auction", steps=tuple(_steps(pattern, system))) for pattern in row.after if pattern.steps
    )
    if auctions:
        after = say("any_of", parts=auctions)
    call = say(
        "row_call",
        call=_call(row.call.choice),
        any_level=isinstance(row.call.choice, Bids) and row.call.choice[:2] == (1, 7),
        jumps=row.call.jumps,
        seats=tuple(sorted(row.seats)),
        vulnerable=row.vulnerable,
        passed=row.passed,
        ranks=row.ranks,
    )
    name = say("own_words", text=row.says) if row.says else None
    return ListedRow(
        row.id, after, call, name, _shows(row, system), row.force, row.artificial, row.alert, row.card
    )
