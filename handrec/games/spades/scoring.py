"""The score of a deal of Spades."""

from collections.abc import Sequence
from typing import NamedTuple

from handrec.engine.game import Dealt
from handrec.engine.results import Item, Revoked, Working
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.options import Options
from handrec.model.seating import BySide, Seat, Side

REVOKE_TRICKS = 3
BAGS_UNKNOWN = "bags-unknown"  # the reason of an item that stands in for a penalty that may have fallen


class Nil(NamedTuple):
    seat: Seat
    blind: bool
    tricks: int


class SideResult(NamedTuple):
    """What one side bid and took."""

    side: Side
    contract: int
    tricks: int
    nils: Sequence[Nil] = ()
    revokes: int = 0
    blind: bool = False


class Scored(NamedTuple):
    working: Working
    bags: BySide


def counts_for_contract(options: Options, nil: bool) -> bool:
    """Whether a trick helps its winner's side to its contract."""
    return not nil or options.nil_tricks == "partner"


def score_deal(
    dealt: Dealt[Options],
    opening: SpadesOpening,
    tricks: BySide,
    by_seat: Sequence[int] | None,
    revokes: Sequence[Revoked],
) -> Scored | None:
    if not opening.contracts and not opening.bids_itself:
        return None
    options, working, bags = dealt.rules.options, list[Item](), list[int]()
    for side, seats in enumerate(dealt.rules.seating.sides):
        won = tricks[side]
        items, taken = [Item(side, "first-hand", 10 * won, won, 10)], 0
        if opening.contracts:
            bids = [(seat, opening.bids[seat]) for seat in seats]
            nils = [
                Nil(seat, bid.blind, by_seat[seat] if by_seat else 0)
                for seat, bid in bids
                if bid and not bid.value
            ]
            revoked = sum(revoke.seat in seats for revoke in revokes)
            items, taken = score_side(
                options, SideResult(side, opening.contracts[side], won, nils, revoked, side in opening.blind)
            )
        if options.boston and options.boston != "win" and side == boston_by(dealt, tricks, revokes):
            items.append(Item(side, "boston", options.boston, won))
        working += [*items, *_penalty_for_bags(dealt, side, sum(item.amount for item in items), taken)]
        bags.append(taken)
    return Scored(tuple(working), tuple(bags))


def boston_by(dealt: Dealt[Options], tricks: BySide, revokes: Sequence[Revoked]) -> Side | None:
    """The side that took every trick, unless it revoked on the way."""
    size, seating = dealt.rules.setup.hand_size, dealt.rules.seating
    side = tricks.index(size) if size in tricks else None
    return None if any(seating.side_of(revoke.seat) == side for revoke in revokes) else side


def score_side(options: Options, result: SideResult) -> tuple[list[Item], int]:
    """The working before any penalty for bags, and the bags taken."""
    nil_tricks = sum(nil.tricks for nil in result.nils)
    counted = result.tricks if counts_for_contract(options, nil=True) else result.tricks - nil_tricks
    needed = _tricks_needed(options, result)
    if needed is not None and counted >= needed:
        items, bags = _for_making(options, result), counted - needed
    else:
        items, bags = [_for_failing(options, result, None if needed is None else needed - counted)], 0
    if options.nil_tricks == "bags":
        bags += nil_tricks
    if bags:
        items.append(Item(result.side, "bags", bags * options.bag_score, bags, options.bag_score))
    return [*items, *(_for_nil(options, result.side, nil) for nil in result.nils)], bags


def _tricks_needed(options: Options, result: SideResult) -> int | None:
    """None if a revoke has put the contract out of reach."""
    if result.revokes and options.revoke == "set":
        return None
    return result.contract + (REVOKE_TRICKS * result.revokes if options.revoke == "three" else 0)


def _for_making(options: Options, result: SideResult) -> list[Item]:
    side, contract = result.side, result.contract
    if result.blind:
        return [Item(side, "blind-bid", 20 * contract, contract, 20)]
    if options.ten_for and contract >= 10:
        return [Item(side, "ten-for", options.ten_for, contract)]
    return [Item(side, "bid", 10 * contract, contract, 10)] if contract else []


def _for_failing(options: Options, result: SideResult, short: int | None) -> Item:
    if result.blind:
        each = 20 if options.blind_set == "double" else 10
        return Item(result.side, "blind-set", -each * result.contract, result.contract, each)
    if options.set == "zero":
        return Item(result.side, "set-zero", 0, result.contract)
    if options.set == "short" and short is not None:
        return Item(result.side, "set-short", -10 * short, short, 10)
    return Item(result.side, "set", -10 * result.contract, result.contract, 10)


def _for_nil(options: Options, side: Side, nil: Nil) -> Item:
    value, kind = (options.blind_nil, "blind-nil") if nil.blind else (options.nil, "nil")
    if nil.tricks:
        return Item(side, f"{kind}-lost", -value, nil.tricks, value, nil.seat)
    return Item(side, f"{kind}-made", value, 0, value, nil.seat)


def bag_penalty(options: Options, side: Side, held: int, taken: int) -> list[Item]:
    limit = options.bag_limit
    times = (held % limit + taken) // limit if limit else 0
    return (
        [Item(side, "bag-penalty", -times * options.bag_penalty, times, options.bag_penalty)] if times else []
    )


def _penalty_for_bags(dealt: Dealt[Options], side: Side, score: int, taken: int) -> list[Item]:
    options, held = dealt.rules.options, dealt.before.bags[side]
    if held is not None or not taken or not options.bag_limit:
        return bag_penalty(options, side, held or 0, taken)
    # A broken deal has left the count unknown, so only the stated score can show whether a penalty fell.
    code = dealt.rules.seating.side_codes[side]
    score += sum(figure.value for figure in dealt.deal.adjust if figure.who == code)
    stated = next((figure.value for figure in dealt.deal.score if figure.who == code), None)
    if stated is None:
        return [Item(side, BAGS_UNKNOWN, 0)]
    possible = [bag_penalty(options, side, count, taken) for count in (0, options.bag_limit - 1)]
    return min(possible, key=lambda items: abs(score + sum(item.amount for item in items) - stated))
