"""Bridge calls, and the contracts of every game."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from handrec.model.cards import CLUBS, DIAMONDS, HEARTS, NOTRUMP, SPADES, STRAIN_NAMES, STRAINS, Suit
from handrec.model.seating import Seat, left_of

PASS, DOUBLE, REDOUBLE, ALL_PASS = "P", "X", "XX", "AP"
SKIPPED = "^S"  # this seat lost its turn to a call out of turn that was accepted

TRICKS = 13
BOOK = 6  # the tricks that score nothing
SLAM_LEVEL = 6
GAME_TARGETS = (10, 10, 11, 11, 9)  # by strain

Kind = Literal["bid", "pass", "redeal", "part-score", "game", "slam", "trumps"]


class Contract(NamedTuple):
    """`bid` and `pass` are bridge. The other kinds are Minibridge, where `trumps` names no target."""

    kind: Kind
    strain: Suit = NOTRUMP
    level: int = 0
    doubled: int = 0

    @property
    def played(self) -> bool:
        return self.kind not in ("pass", "redeal")

    @property
    def size(self) -> Kind:
        """Its kind, with a bid taken for a part-score, a game or a slam by its level alone."""
        if self.kind != "bid":
            return self.kind
        if self.level >= SLAM_LEVEL:
            return "slam"
        return "game" if BOOK + self.level >= GAME_TARGETS[self.strain] else "part-score"

    @property
    def code(self) -> str:
        """The form for programs: `3NTX`, `game S`."""
        strain = STRAINS[self.strain]
        if self.kind == "bid":
            return f"{self.level}{strain}{'X' * self.doubled}"
        if self.kind == "trumps":
            return strain
        return f"{self.kind} {strain}" if self.played else self.kind

    @property
    def words(self) -> str:
        """The form of a text record: `3NT X`, `game in spades`."""
        if self.kind == "bid":
            return f"{self.level}{STRAINS[self.strain]} {'X' * self.doubled}".rstrip()
        if self.kind == "trumps":
            return STRAIN_NAMES[self.strain]
        if self.played:
            return f"{self.kind} in {STRAIN_NAMES[self.strain]}"
        return "passed out" if self.kind == "pass" else "redeal"


PASSED_OUT, REDEAL = Contract("pass"), Contract("redeal")
BIDS = {
    f"{level}{STRAINS[strain]}": Contract("bid", strain, level)
    for level in range(1, 8)
    for strain in (CLUBS, DIAMONDS, HEARTS, SPADES, NOTRUMP)
}
HEIGHT = {bid: height for height, bid in enumerate(BIDS)}
_BIDS_IN_THE_STRAIN_OF = {bid: {other for other in BIDS if other[1:] == bid[1:]} for bid in BIDS}


def auction_is_over(calls: Sequence[str]) -> bool:
    """Three passes end an auction once there has been a bid, and four before."""
    if calls and calls[-1] == ALL_PASS:
        return True
    if len(calls) < 4 or not calls[-1] == calls[-2] == calls[-3] == PASS:
        return False
    return calls[-4] == PASS or not BIDS.keys().isdisjoint(calls)


def trumps_named(calls: Sequence[str], stated: Contract | None) -> Suit | None:
    """The trumps: those of a finished auction, else of the stated contract, else of the last bid."""
    if not auction_is_over(calls) and stated and stated.played:
        return stated.strain
    for call in reversed(calls):
        if call in BIDS:
            return BIDS[call].strain
    return None


def declarer_of(calls: Sequence[str], dealer: Seat) -> Seat | None:
    """The first player of the side that bid last to have named its strain."""
    last = len(calls) - 1
    while last >= 0 and calls[last] not in BIDS:
        last -= 1
    if last < 0:
        return None
    first = last % 2
    while calls[first] not in _BIDS_IN_THE_STRAIN_OF[calls[last]]:
        first += 2
    return left_of(dealer, first)
