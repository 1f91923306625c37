"""Each player's tricks, from the play or from a `tricks:` line."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from handrec.engine.findings import Findings
from handrec.engine.game import Dealt
from handrec.engine.play import TrickPlay
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.options import Options
from handrec.model.record import Figures
from handrec.model.seating import ALL_SEATS, SEATS, BySide, Seating, seats_named
from handrec.model.words import Message

_SPOT = ("tricks", 0)


class Taken(NamedTuple):
    by_side: BySide | None = None
    by_seat: tuple[int, ...] | None = None
    of_nils: tuple[int, ...] | None = None  # by seat, and right at least for each nil bidder
    refuted: bool = False  # the `tricks:` line is wrong


def count_tricks(
    dealt: Dealt[Options], opening: SpadesOpening, table: TrickPlay | None, findings: Findings
) -> Taken:
    stated, seating, size = dealt.deal.tricks, dealt.rules.seating, dealt.rules.setup.hand_size
    won = table.won_by_seat() if table else (0,) * 4
    left = size - sum(won)
    plausible = _plausible(stated, won, left, findings)
    if not left:
        return Taken(seating.side_totals(won), won, won, not plausible)
    if not stated or not plausible:
        return Taken(refuted=not plausible)
    ways = list(_ways(stated, won, size, seating))
    if not ways:
        message = Message("spades/errors.tricks_do_not_add_up", size=size)
        findings.error("result", _SPOT, message, size, sum(figure.value for figure in stated))
        return Taken(refuted=True)
    by_side = set(map(seating.side_totals, ways))
    nils = [seat for seat in seating.seats if opening.is_nil(seat)]
    if len(by_side) > 1 or any(way[seat] != ways[0][seat] for way in ways for seat in nils):
        findings.error("result", _SPOT, Message("spades/errors.tricks_are_too_few"))
        return Taken(refuted=True)
    return Taken(by_side.pop(), ways[0] if len(ways) == 1 else None, ways[0])


def _share(by_seat: Sequence[int], who: str | None) -> int:
    return sum(by_seat[seat] for seat in seats_named(who or ""))


def _plausible(stated: Figures, won: Sequence[int], left: int, findings: Findings) -> bool:
    for figure in stated:
        so_far = _share(won, figure.who)
        if not so_far <= figure.value <= so_far + left:
            message = Message(
                "spades/errors.wrong_tricks",
                who=figure.who,
                low=so_far,
                high=so_far + left,
                stated=figure.value,
            )
            findings.error("result", _SPOT, message, None if left else so_far, figure.value)
            return False
    return True


def _ways(stated: Figures, won: Sequence[int], size: int, seating: Seating) -> Iterator[tuple[int, ...]]:
    """Every way that the tricks can have gone, by seat, given the play so far and what is stated."""
    given, left = {figure.who: figure.value for figure in stated}, size - sum(won)

    def choices(seat: int) -> Sequence[int]:
        if seat not in seating.seats:
            return [0]
        return [given[SEATS[seat]]] if SEATS[seat] in given else range(won[seat], won[seat] + left + 1)

    *others, last = map(choices, ALL_SEATS)
    for start in product(*others):
        way = (*start, size - sum(start))
        if way[-1] in last and all(_share(way, figure.who) == figure.value for figure in stated):
            yield way
