"""Find a row that can never apply."""

from collections.abc import Iterator, Sequence
from itertools import islice

from handrec.games.bridge.auction import EVERY_CALL, Auction
from handrec.games.bridge.bidding.hand_sets import EVERY_HAND, HandSet
from handrec.games.bridge.bidding.patterns import (
    AuctionPattern,
    Bids,
    Letters,
    Made,
    Step,
    is_row_name,
    matched,
)
from handrec.games.bridge.bidding.plain_yaml import fault_at
from handrec.games.bridge.bidding.position import AuctionPosition, Past
from handrec.games.bridge.bidding.system import System, SystemRow
from handrec.games.bridge.bidding.terms import by_honours, hands_for
from handrec.model.contracts import PASS
from handrec.model.seating import NORTH
from handrec.model.words import Message, not_one_of

ASKING_RULES = ("blackwood",)  # the general rules that a row may answer
_EXAMPLES = 40  # auctions tried for one pattern
_TRIES = 2000  # calls tried in finding them
_NEEDS_THE_AUCTION = ("together", "unbid", "longest", "stoppers")


def check_rows(system: System, rows: Sequence[SystemRow]) -> None:
    """Raises RequestError for the first of these rows that is of no use."""
    ids = sorted({*ASKING_RULES, *(row.id for row in system.rows if row.id)})
    examples: dict[AuctionPattern, list[tuple[AuctionPosition, Letters]] | None] = {}
    # By auction, the hands that earlier rows are sure to take, and the line of the latest to take any.
    taken: dict[tuple[AuctionPattern, int], tuple[HandSet, SystemRow]] = {}
    wanted = set(rows)
    patterns = {pattern for row in rows for pattern in row.after}
    for row in system.ranked:
        for pattern in patterns.intersection(row.after):
            if pattern not in examples:
                examples[pattern] = _examples(pattern, system)
            unknown = sorted(pattern.names.difference(ids))
            cause = _why_never(row, pattern, examples[pattern], taken)
            if unknown:
                cause = not_one_of(unknown[0], Message("bridge/systems.a_call_or_id"), ids)
            if cause and row in wanted:
                raise fault_at(row.file, row.line, cause)


def _why_never(
    row: SystemRow,
    pattern: AuctionPattern,
    examples: list[tuple[AuctionPosition, Letters]] | None,
    taken: dict[tuple[AuctionPattern, int], tuple[HandSet, SystemRow]],
) -> Message | None:
    if examples is None:
        return None
    offers = [
        (place, offer)
        for place, (position, letters) in enumerate(examples)
        for offer in position.offers_of(row, letters)
        if pattern.open_ended or position.allows(offer.call)
    ]
    if not offers:
        return Message("bridge/systems.never_legal" if examples else "bridge/systems.no_such_auction")
    if not pattern.open_ended and not _seat_is_possible(row, pattern):
        return Message("bridge/systems.never_that_seat")
    vague = any(wanted.kind in _NEEDS_THE_AUCTION for way in row.shows for wanted in way)
    always = not (vague or row.seats) and row.vulnerable is None and row.passed is None
    counted_with_partner = any(wanted.kind == "together" for way in row.shows for wanted in way)
    possible, useful, rival = False, counted_with_partner, None
    for place, offer in offers:
        for way in offer.ways:
            gone, rival = taken.get((pattern, place), (0, rival or row))
            hands = hands_for(tuple(term for term in way if term.kind != "longest"))
            possible, useful = possible or bool(hands), useful or bool(hands & (EVERY_HAND ^ gone))
            if always and not by_honours(way) and hands & (EVERY_HAND ^ gone):
                taken[pattern, place] = gone | hands, row
    if not possible and not counted_with_partner:
        return Message("bridge/systems.no_such_hand")
    return None if useful else Message("bridge/systems.outranked")


def _seat_is_possible(row: SystemRow, pattern: AuctionPattern) -> bool:
    """Up to three passes come before the pattern."""
    for passes in range(4):
        before = passes + len(pattern.steps)
        own = pattern.steps[-4::-4] if len(pattern.steps) >= 4 else ()
        may_have_passed = before >= 4 and all(matched(step, Made(PASS), {}) is not None for step in own)
        may_have_bid = before < 4 or any(step != (PASS,) for step in own)
        by_passing = {None: True, True: may_have_passed, False: may_have_bid}[row.passed]
        if by_passing and (not row.seats or before % 4 + 1 in row.seats):
            return True
    return False


def _examples(pattern: AuctionPattern, system: System) -> list[tuple[AuctionPosition, Letters]] | None:
    """Some auctions that match. None if there may be others, so that nothing can be concluded."""
    budget = iter(range(_TRIES))
    found: list[tuple[list[str], Letters]]
    if pattern.open_ended or pattern.names:
        steps = [step for step in pattern.steps if all(isinstance(choice, Bids) for choice in step)]
        found = [([], letters) for _, letters in islice(_auctions(steps, [], {}, budget), _EXAMPLES)]
        if not pattern.open_ended or any(
            is_row_name(each) and len(step) > 1 for step in steps for each in step
        ):
            return None
    else:
        found = list(islice(_auctions(pattern.steps, [], {}, budget), _EXAMPLES))
    if not found and next(budget, None) is None:
        return None
    return [
        (AuctionPosition(NORTH, None, system, tuple(map(Past, calls))), letters) for calls, letters in found
    ]


def _auctions(
    steps: Sequence[Step], calls: list[str], letters: Letters, budget: Iterator[int]
) -> Iterator[tuple[list[str], Letters]]:
    auction = Auction(calls)
    if auction.over or next(budget, None) is None:
        return
    if not steps:
        yield calls, letters
        return
    for call in EVERY_CALL:
        if (bound := matched(steps[0], Made(call), letters)) is not None and not auction.why_not(call):
            yield from _auctions(steps[1:], [*calls, call], bound, budget)
