"""What one suit is worth to two hands, with entries ignored. A holding is its ranks, from high to low."""

from collections.abc import Iterator
from functools import lru_cache
from math import comb
from typing import NamedTuple

from handrec.model.cards import ACE, JACK, QUEEN, Suit, card_of

Ranks = tuple[int, ...]

_SMALL = -99  # any card too low for a finesse to turn on
_FINESSE_ROUNDS = 4


def ranks_in(hand: int, suit: Suit) -> Ranks:
    return tuple(rank for rank in range(ACE, -1, -1) if hand >> card_of(suit, rank) & 1)


class Combination(NamedTuple):
    hand: Ranks
    dummy: Ranks

    @property
    def ours(self) -> Ranks:
        return tuple(sorted(self.hand + self.dummy, reverse=True))

    @property
    def missing(self) -> Ranks:
        return tuple(sorted(set(range(ACE + 1)).difference(self.hand, self.dummy), reverse=True))

    @property
    def best(self) -> Ranks:
        """One card for each round that the longer hand can play."""
        return self.ours[: max(len(self.hand), len(self.dummy))]

    def losses(self, length: int | None = None) -> list[int | None]:
        """Played from the top: the card that each round is lost to, or None if it is won.

        One defender has the best `length` of the missing cards. With no length, he never runs out.
        """
        theirs, losses = list(self.missing[:length]), []
        for rank in self.best:
            winner = min((each for each in theirs if each > rank), default=None)
            losses.append(winner)
            if winner is not None:
                theirs.remove(winner)
            elif theirs and length is not None:
                theirs.pop()
        return losses

    @property
    def sure(self) -> int:
        losses = self.losses(len(self.missing))
        return next((at for at, lost in enumerate(losses) if lost is not None), len(losses))

    @property
    def promoted(self) -> list[int]:
        """The rounds, counted from 0, that high cards win once higher ones are gone."""
        best, losses = self.best, self.losses()
        return [at for at in range(self.sure, len(best)) if losses[at] is None and self._is_high(best[at])]

    def _is_high(self, rank: int) -> bool:
        return all(each in self.ours for each in range(rank + 1, JACK + 1))

    def won(self, length: int) -> int:
        """The rounds won from the top if neither defender has more cards than this."""
        return self.losses(length).count(None)

    def finesses(self) -> Iterator[tuple[int, bool]]:
        """Each missing honour that yields a trick if well placed, and whether that is in front of dummy."""
        missing = self.missing
        rounds = min(len(self.best), len(missing), _FINESSE_ROUNDS)
        # Cards are renumbered by how many missing ones beat them, so that like suits are solved once.
        theirs = tuple(-1 - 2 * at for at in range(rounds))
        hand, dummy = (_renumbered(holding, missing, rounds) for holding in self)
        from_the_top = _most(hand, dummy, theirs, None, rounds)
        for rank, honour in zip(missing, theirs, strict=False):
            others = tuple(each for each in theirs if each != honour)
            for before_dummy, (under, over) in ((True, (hand, dummy)), (False, (dummy, hand))):
                if rank >= QUEEN and _most(under, over, others, honour, rounds) > from_the_top:
                    yield rank, before_dummy


def _renumbered(holding: Ranks, missing: Ranks, rounds: int) -> Ranks:
    beaten_by = [sum(each > rank for each in missing) for rank in holding[:rounds] + holding[rounds:][-1:]]
    return tuple(-2 * higher if higher < rounds else _SMALL for higher in beaten_by)


def split_chance(missing: int, longest: int) -> float:
    """The chance that neither defender has more than `longest` of the missing cards."""
    lengths = range(missing - longest, longest + 1)
    return sum(comb(missing, each) * comb(26 - missing, 13 - each) for each in lengths) / comb(26, 13)


def _plays(holding: Ranks) -> Iterator[tuple[int, Ranks]]:
    """Each card that can be played, and what it leaves."""
    for rank in set(holding):
        at = holding.index(rank)
        yield rank, holding[:at] + holding[at + 1 :]
    if not holding:
        yield _SMALL, ()


@lru_cache(maxsize=100_000)
def _most(under: Ranks, over: Ranks, others: Ranks, honour: int | None, rounds: int) -> int:
    """The rounds won with open cards, against defenders who never run out.

    `honour` lies in front of the hand `over`. The other missing cards lie wherever they do most harm.
    """
    if not rounds or max(under + over, default=_SMALL) == _SMALL:
        return 0

    def finish(ours: int, left: tuple[Ranks, Ranks], placed: int | None, plays_last: bool) -> int:
        if ours == _SMALL:
            return _most(*left, others, placed, rounds - 1)
        results = [1 + _most(*left, others, placed, rounds - 1)]
        if higher := [rank for rank in others if rank > ours]:
            kept = tuple(rank for rank in others if rank != higher[-1])
            results.append(_most(*left, kept, placed, rounds - 1))
        if plays_last and placed is not None and placed > ours:
            results.append(_most(*left, others, None, rounds - 1))
        return min(results)

    def towards(lead: int, rest: Ranks) -> int:
        thirds = [(max(lead, third), (rest, kept)) for third, kept in _plays(over)]
        if_low = max(finish(ours, left, honour, False) for ours, left in thirds)
        if honour is None:
            return if_low
        if_high = max(finish(ours if ours > honour else _SMALL, left, None, False) for ours, left in thirds)
        return min(if_low, if_high)

    results = [towards(lead, rest) for lead, rest in _plays(under) if under]
    for lead, rest in _plays(over) if over else ():
        results += [finish(max(lead, third), (kept, rest), honour, True) for third, kept in _plays(under)]
    return max(results)
