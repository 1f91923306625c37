"""Find a row that can never apply. Where that cannot be proved, the row stands."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from handrec.games.bridge.auction import EVERY_CALL, Auction
from handrec.games.bridge.bidding.hand_sets import HandSet
from handrec.games.bridge.bidding.patterns import AuctionPattern, Bids, Letters, Made, Step, matched
from handrec.games.bridge.bidding.position import AuctionPosition, Past
from handrec.games.bridge.bidding.system import System, SystemRow
from handrec.games.bridge.bidding.terms import by_honours, hands_for
from handrec.model.contracts import PASS
from handrec.model.plain_yaml import fault_at
from handrec.model.seating import ALL_SEATS, NORTH
from handrec.model.words import Message, not_one_of

ASKING_RULES = ("blackwood",)  # the general rules that a row may answer
_MOST_EXAMPLES = 50  # auctions tried for one pattern
_MOST_TRIES = 200  # calls tried in finding them
_NEED_THE_AUCTION = ("together", "unbid", "longest", "stoppers")


class _Examples(NamedTuple):
    auctions: list[tuple[AuctionPosition, Letters]]
    complete: bool  # there are no others
    taken: dict[tuple[int, int], HandSet]  # by file and auction, the hands that earlier rows are sure to take


def check_rows(system: System, rows: Sequence[SystemRow]) -> None:
    """Raises RequestError for the first of these rows, which are in order of rank, that is of no use."""
    ids = sorted({*ASKING_RULES, *(row.id for row in system.rows if row.id)})
    examples = {
        pattern: _examples(pattern, system) for pattern in {each for row in rows for each in row.after}
    }
    for row in rows:
        for name in sorted({name for pattern in row.after for name in pattern.names}.difference(ids)):
            raise fault_at(row.file, row.line, not_one_of(name, Message("bridge/systems.a_call_or_id"), ids))
        causes = [_why_never(row, pattern, examples[pattern]) for pattern in row.after]
        if all(causes) and causes[0]:
            raise fault_at(row.file, row.line, causes[0])


def _why_never(row: SystemRow, pattern: AuctionPattern, examples: _Examples) -> Message | None:
    if not pattern.open_ended and not _seat_is_possible(row, pattern):
        return Message("bridge/systems.never_that_seat")
    vague = any(term.kind in _NEED_THE_AUCTION for way in row.shows for term in way)
    plain = row._replace(
        shows=tuple(tuple(t for t in way if t.kind not in _NEED_THE_AUCTION) for way in row.shows)
    )
    ways = [
        ((row.layer, place), way)
        for place, (position, letters) in enumerate(examples.auctions)
        for offer in position.offers_of(plain, letters)
        if pattern.open_ended or position.allows(offer.call)
        for way in offer.ways
    ]
    if not ways:
        cause = "bridge/systems.never_legal" if examples.auctions else "bridge/systems.no_such_auction"
        return Message(cause) if examples.complete else None
    if not any(hands_for(way) for _, way in ways):
        return Message("bridge/systems.no_such_hand")
    useful = any(hands_for(way) & ~examples.taken.get(place, 0) for place, way in ways)
    always = not (vague or row.seats) and row.vulnerable is None and row.passed is None
    if always and examples.complete:
        for place, way in ways:
            examples.taken[place] = examples.taken.get(place, 0) | (0 if by_honours(way) else hands_for(way))
    return None if useful else Message("bridge/systems.outranked")


def _seat_is_possible(row: SystemRow, pattern: AuctionPattern) -> bool:
    """Up to three passes come before the pattern."""
    round = len(ALL_SEATS)
    own = pattern.steps[-round::-round] if len(pattern.steps) >= round else ()
    for before in range(len(pattern.steps), len(pattern.steps) + round):
        has_passed = before >= round and all(matched(step, Made(PASS), {}) is not None for step in own)
        has_not = before < round or any(step != (PASS,) for step in own)
        by_passing = {None: True, True: has_passed, False: has_not}[row.passed]
        if by_passing and (not row.seats or before % round + 1 in row.seats):
            return True
    return False


def _examples(pattern: AuctionPattern, system: System) -> _Examples:
    """Where earlier calls are not known, only the letters are: the auction is left empty."""
    tries, known = iter(range(_MOST_TRIES)), not (pattern.open_ended or pattern.names)
    steps = [step for step in pattern.steps if known or all(isinstance(choice, Bids) for choice in step)]
    found = list(islice(_auctions(steps, [], {}, tries), _MOST_EXAMPLES))
    auctions = [
        (AuctionPosition(NORTH, None, system, tuple(map(Past, calls if known else ()))), letters)
        for calls, letters in found
    ]
    return _Examples(auctions, known and len(found) < _MOST_EXAMPLES and next(tries, None) is not None, {})


def _auctions(
    steps: Sequence[Step], calls: list[str], letters: Letters, tries: Iterator[int]
) -> Iterator[tuple[list[str], Letters]]:
    auction = Auction(calls)
    if auction.over or next(tries, None) is None:
        return
    if not steps:
        yield calls, letters
        return
    for call in EVERY_CALL:
        if (bound := matched(steps[0], Made(call), letters)) is not None and not auction.why_not(call):
            yield from _auctions(steps[1:], [*calls, call], bound, tries)
