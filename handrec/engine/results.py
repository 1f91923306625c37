"""What a game returns: its opening, its settlement and a match's standing. What is None is not known."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any, NamedTuple, Self

from handrec.model.cards import Suit
from handrec.model.contracts import Contract
from handrec.model.record import Figure, Figures, Spot
from handrec.model.seating import BySide, Seat, Seating, Side


class Turn(NamedTuple):
    """Who speaks next before the play, and what may be said, spelt as in a text record."""

    seat: Seat | None
    part: str  # the line of the record that the move goes on
    moves: Sequence[str]
    blind: Sequence[str] = ()  # those of the moves that are made before the hand is seen


class Spoken(NamedTuple):
    """A move before the play: a bid, a call, an announcement or the naming of a contract."""

    turn: Turn
    move: str
    spot: Spot


class Passed(NamedTuple):
    """Cards that change hands before the play."""

    giver: Seat
    receiver: Seat
    cards: int


@dataclass(frozen=True, kw_only=True)
class Opening:
    """All that is settled before the first card. A game adds its own facts in a subclass."""

    trumps: Suit | None = None
    leader: Seat | None = None
    contract: Contract | None = None
    declarer: Seat | None = None
    target: int | None = None  # the tricks that declarer needs
    vul: int | None = None
    passed: tuple[Passed, ...] = ()
    mixed: tuple[Seat, ...] = ()  # seats that have exchanged cards, where it is not known which
    stopped: bool = False  # by an illegal move
    irregular: bool = False  # an illegal move was allowed to stand
    refuted: frozenset[str] = frozenset()  # the lines of the record that it proves wrong

    @property
    def dummy(self) -> Seat | None:
        """The hand that is played face up by its partner."""
        return None

    def shows_dummy(self, cards_played: int) -> bool:
        """Whether dummy is face up by this point in the play."""
        return False

    def seen_from(self, seats: Collection[Seat], phase: str = "over") -> Self:
        """As much of it as these seats know in this phase. Cards that pass between others stay hidden."""
        secret = [each for each in self.passed if each.giver not in seats and each.receiver not in seats]
        if not secret:
            return self
        mixed = {*self.mixed, *(seat for each in secret for seat in (each.giver, each.receiver))}
        passed = tuple(each for each in self.passed if each not in secret)
        return replace(self, passed=passed, mixed=tuple(sorted(mixed)))

    def player_of(self, seat: Seat) -> Seat:
        """Who chooses this seat's cards."""
        return self.declarer if seat == self.dummy and self.declarer is not None else seat

    def needed_by(self, side: Side) -> int | None:
        """The tricks that a side has undertaken to win."""
        return None

    def bid_of(self, seat: Seat) -> Figure | None:
        """The tricks that a player has bid, in a game where each does."""
        return None

    def points_of(self, seats: Sequence[Seat]) -> int | None:
        """The high-card points that the opening shows for a player or a side."""
        return None

    def fields(self, seating: Seating) -> dict[str, Any]:
        """Its share of `validate --json`."""
        return {"contract": self.contract and self.contract.code, "bids": None}


class Revoked(NamedTuple):
    trick: int  # counted from 0
    seat: Seat
    suit: Suit | None


class Item(NamedTuple):
    """One line of a score's working. The game's templates have the words for each reason."""

    side: Side
    reason: str
    amount: int
    number: int = 0  # how many there are of what is scored
    each: int = 0
    seat: Seat | None = None


Working = tuple[Item, ...]
ADJUSTMENT = "adjustment"  # the one reason that every game has


def total_of(working: Working, sides: int = 2) -> BySide:
    sums = [0] * sides
    for item in working:
        sums[item.side] += item.amount
    return tuple(sums)


@dataclass(frozen=True, kw_only=True)
class Settlement:
    """How a deal came out."""

    complete: bool = False
    tricks: BySide | None = None  # after any penalty
    tricks_by_seat: tuple[int, ...] | None = None  # where each player's own tricks count
    working: Working | None = None
    provisional: bool = False  # the score leaves out something that an earlier broken deal has put in doubt
    score_as_stated: BySide | None = None  # what it would be, had a refuted line been right
    moved: int = 0  # tricks that a revoke gave to declarer's side, or took from it
    bags: BySide | None = None  # taken on this deal
    wins_match: Side | None = None  # outright, whatever the totals
    vul: int | None = None  # where only the stated score shows it
    irregular: bool = False  # the table agreed on a result that the play does not give
    refuted: frozenset[str] = frozenset()


UNSETTLED = Settlement()


class BidAndTricks(NamedTuple):
    """What one player undertook and took on one deal, or one side where no more is known."""

    seats: tuple[Seat, ...]
    bid: int
    tricks: int
    nils: int
    nils_made: int
    bags: int
    is_set: bool  # the side fell short of its bid


class Standing(NamedTuple):
    """A match between two deals. None is for what a broken deal has left unknown."""

    total: BySide | None
    bags: tuple[int | None, ...] = ()  # empty in a game that carries none
    carried: bool = False  # it comes from a `start:` or from earlier deals
    played: int = 0
    over: bool = False
    winner: Side | None = None
    dealers: tuple[Seat, ...] = ()  # who is due to deal; more than one after a muddle
    slips: tuple[int, ...] = ()  # how far a score pad has gone astray: in each total, then in each bag count

    def figures(self, seating: Seating) -> Figures:
        """As a `start:` or `total:` line states it."""
        return tuple(map(Figure, seating.side_codes, self.total or (), self.bags or repeat(None)))


class ScoreTableRow(NamedTuple):
    """One table's result, from a score table."""

    pairs: tuple[str | None, str | None]
    contract: Contract | None
    declarer: Seat | None
    tricks: BySide | None
    score: BySide | None
    adjusted: str | None  # an artificial or adjusted score, as written
    awarded: BySide | None  # what counts against other tables: the stated score, if there is one
    weight: int  # how many tables had this result
