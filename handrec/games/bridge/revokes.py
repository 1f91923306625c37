"""Law 64: the tricks that move after a revoke that stood."""

from collections.abc import Sequence

from handrec.engine.results import Revoked
from handrec.model.contracts import TRICKS
from handrec.model.seating import Seat, opposite, side_of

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
