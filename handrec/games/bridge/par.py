"""Par: where the auction ends if both sides see every card, and double whatever fails."""

from handrec.analysis.board import Par, ParContract
from handrec.analysis.solver import TrickTable
from handrec.engine.outcome import Outcome
from handrec.engine.results import total_of
from handrec.games.bridge.scoring import duplicate_score, target_of
from handrec.model.contracts import BIDS, Contract
from handrec.model.seating import NORTH, PARTNERSHIPS, Seat, Side, other_side, side_of

_SIDES = (0, 1)


def par_of(outcome: Outcome, tricks: TrickTable) -> Par:
    return par(tricks, outcome.vul or 0, NORTH if outcome.dealer is None else outcome.dealer)


def par(tricks: TrickTable, vul: int, dealer: Seat) -> Par:
    """The dealer matters only where both sides make the same contract."""
    left_in = [[_left_in(bid, side, tricks, vul) for bid in BIDS.values()] for side in _SIDES]
    scores = [[score for _, score in ladder] for ladder in left_in]
    first = side_of(dealer)
    score = _bid_out(scores, first)
    contracts: dict[tuple[Side, int], ParContract] = {}
    for side, own in ((first, score), (other_side(first), -score)):
        for height, (contract, result) in enumerate(left_in[side]):
            if result == own and all(higher <= -own for higher in scores[other_side(side)][height + 1 :]):
                contracts.setdefault((side, contract.contract.strain), contract)
    return Par(-score if first else score, tuple(contracts.values()))


def _left_in(bid: Contract, side: Side, tricks: TrickTable, vul: int) -> tuple[ParContract, int]:
    """A bid as its side's better declarer plays it, and that side's score."""
    seats, by_seat = PARTNERSHIPS.sides[side], tricks[bid.strain]
    won = max(by_seat[seat] for seat in seats)
    contract = bid._replace(doubled=int(won < target_of(bid)))
    score = total_of(duplicate_score(contract, side, bool(vul >> side & 1), won))
    declarers = tuple(seat for seat in seats if by_seat[seat] == won)
    return ParContract(contract, declarers, won, won - target_of(bid)), score[side] - score[other_side(side)]


def _bid_out(scores: list[list[int]], first: Side) -> int:
    """The score of the side that speaks first, worked back from 7NT."""
    best = [scores[side][-1] for side in _SIDES]  # that a side can get by a bid at this height or above
    for height in reversed(range(len(BIDS) - 1)):
        best = [max(best[side], min(scores[side][height], -best[other_side(side)])) for side in _SIDES]
    return max(best[first], min(0, -best[other_side(first)]))
