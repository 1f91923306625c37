"""What one suit is worth to two hands, with entries ignored. A holding is its ranks, from high to low."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from math import comb
from typing import NamedTuple

from handrec.analysis.suit_layout import at_worst, top_tricks
from handrec.model.cards import ACE, JACK, QUEEN, Suit, holding_in, mask_of

Ranks = tuple[int, ...]

_SMALL = -99  # any card too low for a finesse to turn on
_FINESSE_ROUNDS = 4
_RANKS = range(ACE, -1, -1)
_WHOLE_SUIT = mask_of(_RANKS)


def ranks_in(hand: int, suit: Suit) -> Ranks:
    holding = holding_in(hand, suit)
    return tuple([rank for rank in _RANKS if holding >> rank & 1])


class Combination(NamedTuple):
    hand: Ranks
    dummy: Ranks

    @property
    @lru_cache(maxsize=256)  # noqa: B019 (a count asks for the same few again and again)
    def ours(self) -> Ranks:
        return tuple(sorted(self.hand + self.dummy, reverse=True))

    @property
    @lru_cache(maxsize=256)  # noqa: B019
    def missing(self) -> Ranks:
        ours = self.hand + self.dummy
        return tuple([rank for rank in _RANKS if rank not in ours])

    @property
    def is_longer_in_dummy(self) -> bool:
        return len(self.dummy) > len(self.hand)

    @property
    def best(self) -> Ranks:
        """One card for each round that the longer hand can play."""
        return self.ours[: max(len(self.hand), len(self.dummy))]

    @lru_cache(maxsize=256)  # noqa: B019
    def losses(self, length: int | None = None) -> tuple[int | None, ...]:
        """Played from the top: the card that each round is lost to, or None if it is won.

        One defender has the best `length` of the missing cards. With no length, he never runs out.
        """
        theirs, losses = list(self.missing[:length]), []
        for rank in self.best:
            higher = [each for each in theirs if each > rank]
            winner = higher[-1] if higher else None
            losses.append(winner)
            if winner is not None:
                theirs.remove(winner)
            elif theirs and length is not None:
                theirs.pop()
        return tuple(losses)

    @property
    @lru_cache(maxsize=256)  # noqa: B019
    def sure(self) -> int:
        hand, dummy = mask_of(self.hand), mask_of(self.dummy)
        return top_tricks(at_worst(hand, dummy, _WHOLE_SUIT ^ hand ^ dummy))

    @property
    @lru_cache(maxsize=256)  # noqa: B019
    def promoted(self) -> list[int]:
        """The rounds, counted from 0, that high cards win once higher ones are gone."""
        best, losses = self.best, self.losses()
        return [at for at in range(self.sure, len(best)) if losses[at] is None and self._is_high(best[at])]

    def _is_high(self, rank: int) -> bool:
        return all(each in self.hand or each in self.dummy for each in range(rank + 1, JACK + 1))

    def won(self, length: int) -> int:
        """The rounds won from the top if neither defender has more cards than this."""
        return self.losses(length).count(None)

    def finesses(self) -> Iterator[tuple[int, bool]]:
        """Each missing honour that yields a trick if well placed, and whether that is in front of dummy."""
        missing = self.missing
        if not missing or missing[0] < QUEEN:
            return
        rounds = min(len(self.best), len(missing), _FINESSE_ROUNDS)
        # Cards are renumbered by how many missing ones beat them, so that like suits are solved once.
        theirs = tuple(-1 - 2 * at for at in range(rounds))
        hand, dummy = (_renumbered(holding, missing, rounds) for holding in self)
        one_more = next(needed for needed in count(1) if not _wins(needed, hand, dummy, theirs, None, rounds))
        for rank, honour in zip(missing, theirs, strict=False):
            others = tuple(each for each in theirs if each != honour)
            for before_dummy, (under, over) in ((True, (hand, dummy)), (False, (dummy, hand))):
                if rank >= QUEEN and _wins(one_more, under, over, others, honour, rounds):
                    yield rank, before_dummy


def _renumbered(holding: Ranks, missing: Ranks, rounds: int) -> Ranks:
    beaten_by = [sum([each > rank for each in missing]) for rank in holding[:rounds] + holding[rounds:][-1:]]
    return tuple(-2 * higher if higher < rounds else _SMALL for higher in beaten_by)


def split_chance(missing: int, longest: int) -> float:
    """The chance that neither defender has more than `longest` of the missing cards."""
    lengths = range(missing - longest, longest + 1)
    return sum(comb(missing, each) * comb(26 - missing, 13 - each) for each in lengths) / comb(26, 13)


@lru_cache(maxsize=10_000)
def _plays(holding: Ranks, beating: int = _SMALL) -> list[tuple[int, Ranks]]:
    """The lowest card and each that beats partner's, with what it leaves."""
    ranks = {rank for rank in holding if rank > beating or rank == holding[-1]}
    plays = [(rank, holding[: (at := holding.index(rank))] + holding[at + 1 :]) for rank in ranks]
    return plays or [(_SMALL, ())]


@lru_cache(maxsize=100_000)
def _wins(needed: int, under: Ranks, over: Ranks, others: Ranks, honour: int | None, rounds: int) -> bool:
    """Whether so many rounds can be won with open cards, against defenders who never run out.

    `honour` lies in front of the hand `over`. The other missing cards lie wherever they do most harm.
    """
    if not needed:
        return True
    high = [rank for rank in sorted(under + over, reverse=True) if rank != _SMALL]
    spare = min(rounds, max(len(under), len(over)), len(high)) - needed
    # Each card above the lowest winner takes a round and a high card to drive out.
    if spare < 0 or (spare < len(others) and others[spare] > high[needed - 1]):
        return False

    def finish(ours: int, under: Ranks, over: Ranks, placed: int | None, plays_last: bool) -> bool:
        """With entries ignored, the defenders gain nothing by ducking."""
        if ours == _SMALL:
            return _wins(needed, under, over, others, placed, rounds - 1)
        beaten = plays_last and placed is not None and placed > ours
        if beaten and not _wins(needed, under, over, others, None, rounds - 1):
            return False
        if higher := [rank for rank in others if rank > ours]:
            return _wins(needed, under, over, (*higher[:-1], *others[len(higher) :]), placed, rounds - 1)
        return beaten or _wins(needed - 1, under, over, others, placed, rounds - 1)

    for lead, rest in _plays(under) if under else ():
        thirds = [(max(lead, third), kept) for third, kept in _plays(over, lead)]
        if any(finish(ours, rest, kept, honour, False) for ours, kept in thirds) and (
            honour is None
            or any(
                finish(ours if ours > honour else _SMALL, rest, kept, None, False) for ours, kept in thirds
            )
        ):
            return True
    # With no honour placed, it is all one which hand leads.
    return any(
        finish(max(lead, third), kept, rest, honour, True)
        for lead, rest in (_plays(over) if over and (honour is not None or not under) else ())
        for third, kept in _plays(under, lead)
    )
