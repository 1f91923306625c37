"""The values of a PBN board's tags, and the draft of the deal that they go into."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from handrec.formats.pbn.board_text import SPOTS, BoardText
from handrec.formats.pbn.remarks import Remarks
from handrec.model.cards import Card, Hand, Suit
from handrec.model.contracts import Contract
from handrec.model.record import NO_HEAD, Deal, Figures, Head, Mark, Revoke, Source, StatedTricks, Tag
from handrec.model.seating import SEAT_NAMES, Seat
from handrec.model.words import Message

T = TypeVar("T")

NOTHING = frozenset(("", "?", "-"))
DETAILS = ("Title", "Event", "Site", "Date", *SEAT_NAMES)
SYSTEM_TAGS = ("BidSystemNS", "BidSystemEW")


@dataclass(slots=True)
class BoardDraft:
    """The fields of a `Deal` that PBN can give."""

    head: Head
    own: Head = NO_HEAD
    label: str | None = None
    dealer: Seat | None = None
    vul: int | None = None
    ending: bool = False
    on_lead: Seat | None = None
    trumps: Suit | None = None
    hands: tuple[Hand | None, ...] = (None,) * 4
    bids: Figures = ()
    auction: tuple[str, ...] = ()
    first_caller: Seat | None = None
    contract: Contract | None = None
    declarer: Seat | None = None
    swapped: bool = False
    play: tuple[Card, ...] = ()
    leaders: tuple[Seat, ...] = ()
    trick_size: int = 4
    revokes: tuple[Revoke, ...] = ()
    claim: int | None = None
    result: StatedTricks | None = None
    score: Figures = ()
    marks: tuple[Mark, ...] = ()

    def finished(self, source: Source, opens_record: bool) -> Deal:
        fields = {name: getattr(self, name) for name in self.__slots__}
        return Deal(opens_record=opens_record, source=source, **fields)


class Tags:
    def __init__(self, board: BoardText, inherited: dict[str, str]) -> None:
        self.board, self.items, values = board, board.layout.items, board.values
        self.reading = ""  # the name of the tag being read, for an error to point at
        self.kept = {name: values[at] for name, at in board.layout.unknown}  # as they are
        # The tags that say something. For the vulnerability alone, a dash does.
        self.stated = {
            name: text
            for name, at in board.layout.known
            if (text := values[at].strip()) not in NOTHING or (text == "-" and name == "Vulnerable")
        }
        self._check_names()
        for name, value in inherited.items():
            self._inherit(name, value)

    def _check_names(self) -> None:
        board, layout = self.board, self.board.layout
        for at in layout.repeats:
            name = layout.names[at] or ""
            if board.values[at] != board.values[self.items[name]] or board.bodies[at].strip():
                board.complain(at, Message("errors/pbn.tag_twice", name=name))
        for at, written in layout.read_as:
            board.complain(at, Message("errors/pbn.read_as", name=written, meant=layout.names[at]))
        if "Vulnerable" not in self.items and "ulnerable" in board.text:
            self._check_brackets()
        for at, meant in layout.misspelt:
            board.complain(at, Message("errors/pbn.misspelt_tag", name=layout.names[at], meant=meant))

    def _check_brackets(self) -> None:
        board = self.board
        for at, before in enumerate((board.lead_in, *board.bodies)[:-1]):
            if before.split()[-1:] == ["Vulnerable"] and (board.others[at] or "").startswith('"'):
                board.complain(at, Message("errors/pbn.lost_vulnerability"), "error")

    def _inherit(self, name: str, value: str) -> None:
        if name not in SPOTS:
            self.kept[name] = value
        elif value.strip() not in NOTHING or (name, value) == ("Vulnerable", "-"):
            self.stated[name] = value.strip()
        else:
            self.stated.pop(name, None)

    def value(self, name: str, parse: Callable[[str], T]) -> T | None:
        self.reading = name
        text = self.stated.get(name)
        return None if text is None else parse(text)

    def keep(self, name: str) -> None:
        """Hold a tag as it is, though the record has a place for it."""
        self.kept[name] = self.stated.pop(name)

    def warn(self, name: str, message: Message, rule: str = "quirk") -> None:
        self.board.complain(self.items.get(name, 0), message, rule=rule)

    def details(self, remarks: Remarks) -> Head:
        """The event, the players and the kept tags with their rows."""
        tags = []
        for name, value in self.kept.items():
            item = self.items.get(name)
            bare = item is None or (self.board.bodies[item] == "\n" and not name.endswith("Table"))
            rows = () if bare or item is None else remarks.rows(name, item)
            tags.append(Tag(name, value, rows))
        return own_head(self.stated, tags)


def own_head(stated: dict[str, str], kept: list[Tag]) -> Head:
    """Export form makes every board carry a Scoring tag, so an empty one is not worth keeping."""
    tags = tuple(tag for tag in kept if tag.name != "Scoring" or tag.value not in NOTHING)
    title, event, site, date, *players = details = [stated.get(name) for name in DETAILS]
    named = {
        tag.name: name
        for tag in tags
        if tag.name in SYSTEM_TAGS and not tag.rows and (name := tag.value.strip()) not in NOTHING
    }
    if named:
        tags, system = tuple(tag for tag in tags if tag.name not in named), tuple(map(named.get, SYSTEM_TAGS))
        return Head(None, title, event, site, date, tuple(players), tags, system=system)
    return Head(None, title, event, site, date, tuple(players), tags) if tags or any(details) else NO_HEAD
