"""The leads of a player who cannot see partner's hand."""

from collections.abc import Collection

from handrec.engine.seat_view import SeatView
from handrec.model.cards import ACE, NOTRUMP, TEN, Card, Suit, mask_of


def natural_lead(view: SeatView, theirs: Collection[Suit] = ()) -> Card:
    """`theirs` are suits that the opponents have bid. One of those must be much the best."""
    merits = {s: _merit(view, s) - 2.5 * (s in theirs) for s in view.side_suits if view.mine(s)}
    return lead_in(view, max(merits, key=merits.__getitem__, default=view.trumps))


def _touching_honours(view: SeatView, mine: list[Card]) -> bool:
    pack, others = view.pack, ~mask_of(mine)
    return len(mine) > 1 and pack.rank[mine[-1]] > TEN and pack.are_equals(mine[-1], mine[-2], others)


def lead_in(view: SeatView, suit: Suit) -> Card:
    """A winner, the top of touching honours or of two cards, or else the fourth best or the lowest."""
    mine = view.mine(suit)
    touching = _touching_honours(view, mine)
    keeps_entry = view.trumps == NOTRUMP and not view.leads and not touching
    if touching or len(mine) <= 2 or (view.is_master(mine[-1]) and not keeps_entry):
        return mine[-1]
    return mine[max(0, len(mine) - 4)]


def _merit(view: SeatView, suit: Suit) -> float:
    """How good a suit is to lead. The opening lead is chosen from the leader's own cards alone."""
    mine, under_way = view.mine(suit), bool(view.leads)
    if under_way and view.they_ruff(suit):
        return -5 if all(view.can_ruff(seat, suit) for seat in view.opponents) else -2
    leaders = {lead.seat for lead in view.leads if lead.suit == suit}
    ours, theirs = bool(leaders.difference(view.opponents)), bool(leaders.intersection(view.opponents))
    touching, winner = _touching_honours(view, mine), under_way and view.is_master(mine[-1])
    if view.trumps == NOTRUMP:
        runs = winner and view.is_master(mine[0])
        return len(mine) + 1.5 * touching + 4 * ours - 3 * theirs + 3 * runs + winner
    early_singleton = len(mine) == 1 and len(view.leads) < 3 and bool(view.mine(view.trumps))
    ruff = early_singleton or (under_way and view.can_ruff(view.partner, suit))
    bare_ace = view.pack.rank[mine[-1]] == ACE and not touching and len(view.leads) < 4
    height = touching * (view.pack.rank[mine[-1]] - ACE) / 3  # of two sequences, the higher is the safer
    return 3 * touching + height + 3 * ruff + 2 * ours - theirs + 3 * winner - 4 * bare_ace + len(mine) / 10
