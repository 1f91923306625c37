"""Duplicate scoring (Law 77), revokes (Law 64) and the cycle of boards (Law 2)."""

from collections.abc import Sequence
from functools import cache

from handrec.engine.results import Item, Revoked, Working
from handrec.games.declaring.scoring import trick_items, trick_value
from handrec.model.contracts import BOOK, TRICKS, Contract
from handrec.model.seating import Seat, Side, opposite, other_side, side_of


def target_of(contract: Contract) -> int:
    return BOOK + contract.level


@cache
def duplicate_score(contract: Contract, side: Side, vulnerable: bool, tricks: int) -> Working:
    over, doubled = tricks - target_of(contract), contract.doubled
    if over < 0:
        return _undertricks(other_side(side), -over, vulnerable, doubled)
    items = trick_items(side, contract.strain, contract.level, 2**doubled)
    if sum(item.amount for item in items) >= 100:
        items.append(Item(side, "game", 500 if vulnerable else 300))
    else:
        items.append(Item(side, "part-score", 50))
    if contract.level == 6:
        items.append(Item(side, "slam", 750 if vulnerable else 500))
    if contract.level == 7:
        items.append(Item(side, "grand-slam", 1500 if vulnerable else 1000))
    if doubled:
        items.append(Item(side, "doubled" if doubled == 1 else "redoubled", 50 * doubled))
    if over:
        each = doubled * (200 if vulnerable else 100) if doubled else trick_value(contract.strain)
        items.append(Item(side, "overtricks", over * each, over, each))
    return tuple(items)


def _undertricks(side: Side, short: int, vulnerable: bool, doubled: int) -> Working:
    if not doubled:
        each = 100 if vulnerable else 50
        return (Item(side, "short", short * each, short, each),)
    bands = ((1, 200), (12, 300)) if vulnerable else ((1, 100), (2, 200), (10, 300))
    items: list[Item] = []
    for width, each in bands:
        if count := min(short, width):
            reason = "more-short" if items else "first-short"
            items.append(Item(side, reason, count * each * doubled, count, each * doubled))
        short -= count
    return tuple(items)


TWELFTH_TRICK = 11


def transfer(revokes: Sequence[Revoked], winners: Sequence[Seat], declarer: Seat, tricks: int) -> int:
    """The tricks that move to declarer's side, or from it if negative. `tricks` may include claimed ones."""
    offenders, *others = {side_of(revoke.seat) for revoke in revokes}
    if others:
        return 0  # both sides revoked
    defending = offenders != side_of(declarer)
    won = [trick for trick, winner in enumerate(winners) if side_of(winner) == offenders]
    claimed = (TRICKS - tricks if defending else tricks) - len(won)
    won += range(TRICKS - claimed, TRICKS)
    moved, punished = 0, set()
    for trick, seat, suit in sorted(revokes, key=lambda revoke: revoke.trick):
        repeated = suit is not None and (seat, suit) in punished
        if seat == opposite(declarer) or trick >= TWELFTH_TRICK or repeated:
            continue
        punished.add((seat, suit))
        due = 2 if trick < len(winners) and winners[trick] == seat else 1
        for taken in [later for later in won if later >= trick][:due]:
            won.remove(taken)
            moved += 1
    return moved if defending else -moved
