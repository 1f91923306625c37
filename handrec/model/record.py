"""What was written. A record is frozen, knows no rule, and holds nothing that was worked out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from handrec.model.cards import Card, Hand, Suit
from handrec.model.contracts import Contract
from handrec.model.problems import NOWHERE, Problem, Span
from handrec.model.seating import Seat, Side

FORMAT = 1
GAME_NAMES: list[str] = []  # what a `game:` line may say; each game adds itself as it registers

# A spot names a part of a record: ("play", 5) is the sixth card, and ("hands", 2) South's hand.
# Notes hang on spots, and so do problems, until a Source turns the spot into a line and a column.
Spot = tuple[str, int]
TOP: Spot = ("top", 0)
HEAD_PARTS = (
    *("top", "game", "title", "id", "event", "site", "date", "players", "teams", "pairs"),
    *("system", "tags", "meta", "rules", "options", "start"),
)
DEAL_PARTS = (
    *("dealer", "vul", "excerpt", "ending", "trumps", "hands"),
    *("bids", "passed", "points", "auction", "contract", "declarer"),
    *("play", "revokes", "claim", "result", "tricks", "listed", "adjust", "score", "total", "expect"),
)
_PART_ORDER = {part: place for place, part in enumerate(HEAD_PARTS + DEAL_PARTS)}


class Source(Protocol):
    """Where a head or a deal came from."""

    @property
    def format(self) -> str: ...

    def locate(self, spot: Spot) -> Span: ...


class NoSource:
    """The source of a record that a program built."""

    format = ""

    def locate(self, spot: Spot) -> Span:
        return NOWHERE


MarkKind = Literal[
    "note", "question", "comment", "explanation", "alert", "nag", "taken-back", "accepted", "awaited"
]


class Mark(NamedTuple):
    """Anything written beside a move or a line."""

    kind: MarkKind
    spot: Spot
    text: str = ""  # for a NAG its number, and for a card taken back its code
    before: bool = False  # it stands before its move, as a question does
    answer: str | None = None
    seat: Seat | None = None  # who played a card that was taken back, if that was out of turn


def in_order(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """Marks in the order of a written record, so that equal records compare equal."""
    return tuple(sorted(marks, key=lambda mark: (_PART_ORDER[mark.spot[0]], mark.spot[1], not mark.before)))


@runtime_checkable
class NoteSource(Protocol):
    """A source whose notes stand apart from the spots that they hang on."""

    def locate_note(self, mark: Mark) -> Span: ...


def note_span(source: Source, mark: Mark) -> Span:
    return source.locate_note(mark) if isinstance(source, NoteSource) else source.locate(mark.spot)


@runtime_checkable
class SuitSource(Protocol):
    """A source that gives each suit of a hand a row of its own."""

    def locate_suit(self, seat: Seat, suit: Suit) -> Span: ...


class Figure(NamedTuple):
    """A number said by or of a seat or a side: a bid, a count, tricks or a score."""

    who: str | None
    value: int
    bags: int | None = None
    blind: bool = False
    board: bool = False  # a bid of `board`, whose value the rules give


Figures = tuple[Figure, ...]


class StatedTricks(NamedTuple):
    """Stated tricks: declarer's, or those of `side`, or counted from the target if `relative`."""

    value: int
    relative: bool = False
    side: Side | None = None
    agreed: bool = False  # the players knew that it differs from the play


class Listed(NamedTuple):
    """What a separate list of results says of a board. It fills gaps, and never overrules the play."""

    contract: Contract
    declarer: Seat | None = None
    result: StatedTricks | None = None


class Given(NamedTuple):
    """The cards that one player passed to partner."""

    seat: Seat
    cards: tuple[Card, ...]


class Revoke(NamedTuple):
    trick: int
    seat: Seat


class Tag(NamedTuple):
    """Any other fact. A PBN table keeps its lines in `rows`."""

    name: str
    value: str
    rows: tuple[str, ...] = ()


NO_SYSTEM: tuple[str | None, ...] = (None, None)


class StatedSystems(NamedTuple):
    """The bidding systems that a deal names."""

    names: tuple[str | None, ...] = NO_SYSTEM  # by side
    folder: Path | None = None  # where a path starts. With none, no file is read
    foreign: bool = False  # another program named them, so that an unknown name is no mistake
    bounds: Path | None = None  # a folder that no path may leave


@dataclass(frozen=True, slots=True)
class Head:
    """The lines that describe a record, a match or one board."""

    game: str | None = None
    title: str | None = None
    event: str | None = None
    site: str | None = None
    date: str | None = None
    players: tuple[str | None, ...] = (None,) * 4
    tags: tuple[Tag, ...] = ()
    rules: str | None = None
    options: tuple[tuple[str, str], ...] = ()
    start: Figures = ()
    teams: tuple[str | None, ...] = (None, None)  # the names of NS and EW
    pairs: tuple[str | None, ...] = (None, None)  # who sat NS and EW in a pairs event, usually by number
    id: str | int | None = None  # a log's own
    meta: str | None = None  # whatever else a log keeps, as JSON
    system: tuple[str | None, ...] = NO_SYSTEM  # what NS and EW bid
    folder: Path | None = field(default=None, compare=False, repr=False)  # where a system's path starts
    bounds: Path | None = field(default=None, compare=False, repr=False)  # and what it may not leave
    marks: tuple[Mark, ...] = ()
    source: Source = field(default=NoSource(), compare=False, repr=False)

    def tag(self, name: str) -> Tag | None:
        return next((tag for tag in self.tags if tag.name == name), None)


NO_HEAD = Head()


@dataclass(frozen=True, slots=True)
class Deal:
    """One deal or variation, with the heads that it stands under."""

    head: Head = NO_HEAD
    match: Head | None = None  # what its `match:` line and the lines below that say
    own: Head = NO_HEAD  # set again for this deal; its title is a variation's name
    opens_record: bool = False
    opens_match: bool = False
    running: bool = False  # a `deal` of a match, and not a `board`
    label: str | None = None

    dealer: Seat | None = None
    vul: int | None = None
    excerpt: bool = False  # the hands show only some of their cards
    ending: bool = False
    on_lead: Seat | None = None
    trumps: Suit | None = None
    hands: tuple[Hand | None, ...] = (None,) * 4
    bids: Figures = ()
    passed: tuple[Given, ...] = ()
    points: tuple[Figures, ...] = ()  # each count; the last one stands
    auction: tuple[str, ...] = ()
    first_caller: Seat | None = None
    contract: Contract | None = None
    declarer: Seat | None = None
    swapped: bool = False  # declarer and dummy changed places, and `declarer` played it
    play: tuple[Card, ...] = ()
    leaders: tuple[Seat | None, ...] = ()  # one for each trick of `play`
    trick_size: int = field(default=4, compare=False)  # the cards in each trick of `play`, as it is laid out
    flat: bool = field(default=False, compare=False)  # `play` was one list, and is yet to be cut into tricks
    seats: tuple[Seat | None, ...] = ()  # if a log says who played: one for each card of `play`
    winners: tuple[Seat | None, ...] = ()  # if a log says who won: one for each trick
    first_trick: int = 1
    revokes: tuple[Revoke, ...] = ()
    claim: int | None = None
    result: StatedTricks | None = None
    tricks: Figures = ()
    listed: Listed | None = None
    adjust: Figures = ()  # penalties and awards at the table
    score: Figures = ()
    total: Figures = ()
    expect: str | None = None
    marks: tuple[Mark, ...] = ()
    variations: tuple["Deal", ...] = ()
    source: Source = field(default=NoSource(), compare=False, repr=False)

    @property
    def number(self) -> int | None:
        """The board's number, if its label is one."""
        label = self.label
        return int(label) or None if label and len(label) < 10 and label.isdecimal() else None

    def head_marks(self) -> list[Mark]:
        """The marks on the heads of the record and of the match, if this deal opens them."""
        heads = [self.head] * self.opens_record + [self.match] * self.opens_match
        return [mark for head in heads if head for mark in head.marks]

    def details(self) -> Head:
        """The event, site, date, names and tags in force for this deal, and its own title."""
        heads = [head for head in (self.own, self.match, self.head) if head]

        def first(values: Iterable[str | None]) -> str | None:
            return next((value for value in values if value is not None), None)

        tags: list[Tag] = []
        for head in heads:
            nearer = {tag.name for tag in tags}
            tags += [tag for tag in head.tags if tag.name not in nearer]
        return Head(
            title=self.own.title,
            event=first(head.event for head in heads),
            site=first(head.site for head in heads),
            date=first(head.date for head in heads),
            players=tuple(first(head.players[seat] for head in heads) for seat in range(4)),
            teams=tuple(first(head.teams[side] for head in heads) for side in range(2)),
            pairs=tuple(first(head.pairs[side] for head in heads) for side in range(2)),
            system=self.systems.names,
            tags=tuple(tags),
        )

    @property
    def systems(self) -> StatedSystems:
        """Those in force for this deal."""
        levels = zip(self.own.system, (self.match or NO_HEAD).system, self.head.system, strict=True)
        names = tuple([own or match or record for own, match, record in levels])
        return StatedSystems(names, self.head.folder, self.source.format == "pbn", self.head.bounds)

    @property
    def id(self) -> str | int | None:
        """The deal's own id, or else that of its match or its record."""
        if self.own.id is not None:
            return self.own.id
        return self.match.id if self.match and self.match.id is not None else self.head.id


@dataclass(frozen=True)
class Record:
    """The deals of one file, as written. Two records are equal if they say the same."""

    deals: tuple[Deal, ...]
    warnings: Mapping[int, tuple[Problem, ...]] = field(default_factory=dict, compare=False)  # the reader's

    @property
    def game(self) -> str:
        """The game of the first deal."""
        return self.deals[0].head.game or ""

    @property
    def title(self) -> str | None:
        return self.deals[0].head.title

    def __len__(self) -> int:
        return len(self.deals)

    def __repr__(self) -> str:
        return f"<Record of {self.game}, {len(self)} deal(s)>"
