"""A system's rows, in words, for a learner's page."""

from typing import NamedTuple

from handrec.games.bridge.bidding.patterns import ANY, AuctionPattern, Bids, Choice, bid_of, is_row_name
from handrec.games.bridge.bidding.reading import read_auction
from handrec.games.bridge.bidding.system import System, SystemRow
from handrec.games.bridge.bidding.wording import any_of, joined, say, term_said, ways_said
from handrec.model.contracts import PASS
from handrec.model.seating import NORTH
from handrec.model.words import Message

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
    listed: dict[str, list[ListedRow]] = {}
    for row in system.rows:
        listed.setdefault(row.section, []).append(_entry(row, system))
    return tuple(SystemSection(title, tuple(rows)) for title, rows in listed.items())


def _choice(choice: Choice, system: System) -> Message:
    if isinstance(choice, Bids):
        return say("bids", low=choice.low, high=choice.high, strain=choice.strain)
    if not is_row_name(choice):
        return say("any_call") if choice == ANY else Message("names.call", value=choice)
    row = next((row for row in system.rows if row.id == choice), None)
    calls = {row.call for row in system.rows if row.id == choice}
    call = _choice(row.call.choice, system) if row and len(calls) == 1 else None
    return say("by_id", id=choice, call=call)


def _auction(pattern: AuctionPattern, system: System) -> Message:
    steps = [
        say("step", choices=tuple(_choice(choice, system) for choice in step), theirs=theirs)
        for at, step in enumerate(pattern.steps)
        if not (theirs := (len(pattern.steps) - at) % 2 == 1) or step != (PASS,)
    ]
    return say("auction", steps=tuple(steps))


def _example(pattern: AuctionPattern, system: System, depth: int = 6) -> list[str] | None:
    """The one auction that a pattern's first choices spell, if they name no suit by a letter."""
    calls: list[str] = []
    for choice, *_ in pattern.steps:
        if is_row_name(choice):
            row = next((row for row in system.rows if row.id == choice), None)
            before = _example(row.after[0], system, depth - 1) if row and depth and not calls else None
            if row is None or before is None:
                return None
            calls, choice = before, row.call.choice
        if choice == ANY or (isinstance(choice, Bids) and isinstance(choice.strain, str)):
            return None
        calls.append(choice if isinstance(choice, str) else bid_of(choice.low, int(choice.strain)))
    return calls


def _shows(row: SystemRow, system: System) -> Message | None:
    """Points counted with partner's are given as the player's own, where only one auction leads here."""
    together = any(wanted.kind == "together" for way in row.shows for wanted in way)
    first = row.after[0].steps[:1]
    if together and len(row.after) == 1 and all(len(step) == 1 for step in first):
        calls = _example(row.after[0], system)
        offers = read_auction(calls, NORTH, None, (system, system)).offers if calls else []
        own = [offer for offer in offers if offer.row is row]
        if len(own) == 1:
            return ways_said(own[0].ways)
    bid = row.call.choice.strain if isinstance(row.call.choice, Bids) and not row.artificial else None
    return any_of(
        joined(term_said(each, "bid" if isinstance(bid, str) and each.suit == bid else None) for each in way)
        for way in row.shows
    )


def _entry(row: SystemRow, system: System) -> ListedRow:
    after = None
    auctions = tuple(_auction(pattern, system) for pattern in row.after if pattern.steps)
    if auctions:
        after = say("any_of", parts=auctions)
    call = say(
        "row_call",
        call=_choice(row.call.choice, system),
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
