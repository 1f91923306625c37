"""The count of points, and who it makes declarer."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self

from handrec.analysis.by_points import ALL_POINTS, Points, side_points
from handrec.engine.findings import Findings
from handrec.engine.game import Dealt
from handrec.games.declaring.declaration import Declaration
from handrec.games.minibridge.options import Options
from handrec.games.speaking import report_out_of_turn, who_speaks
from handrec.model.seating import ALL_SEATS, PARTNERSHIPS, SIDES, BySide, Seat, side_of
from handrec.model.words import Message

MOST_IN_A_HAND = 37


@dataclass(frozen=True, kw_only=True)
class MinibridgeOpening(Declaration):
    points: Points = (None,) * 4
    speakers: tuple[Seat, ...] = ()  # who made each announcement that was in turn, through every count

    @property
    def side_points(self) -> BySide | None:
        return side_points(self.points)

    @property
    def level(self) -> bool:
        """Whether each side holds half of the points."""
        return self.side_points == (ALL_POINTS // 2,) * 2

    def shows_dummy(self, cards_played: int) -> bool:
        return self.declarer is not None

    def seen_from(self, seats: Collection[Seat], phase: str = "over") -> Self:
        """The replay knows declarer from the hands, but the table does not until all have announced."""
        return type(self)() if phase == "points" else self

    def points_of(self, seats: Sequence[Seat]) -> int | None:
        totals = self.side_points
        return self.points[seats[0]] if len(seats) == 1 else totals[side_of(seats[0])] if totals else None


def check_counts(dealt: Dealt[Options], findings: Findings) -> MinibridgeOpening:
    """Check whose turn it is in every count, and the numbers of the last."""
    counts, speakers = dealt.deal.points, tuple[Seat, ...]()
    for number, count in enumerate(counts, 1):
        spot = ("points", len(speakers))
        if any(figure.who in SIDES for figure in count):
            findings.fatal("syntax", spot, Message("minibridge/errors.points_by_side"))
            return MinibridgeOpening(speakers=speakers, stopped=True)
        in_turn, fault = who_speaks(count, dealt.dealer, PARTNERSHIPS, gaps=True)
        speakers += in_turn
        if fault:
            verb = Message("minibridge/errors.announces")
            report_out_of_turn(fault, ("points", len(speakers)), verb, dealt.dealer, findings)
            return MinibridgeOpening(speakers=speakers, stopped=True)
        if number < len(counts) and sum(figure.value for figure in count) == ALL_POINTS:
            findings.fatal("points", spot, Message("minibridge/errors.needless_recount"))
            return MinibridgeOpening(speakers=speakers, stopped=True)
    return check_last_count(dealt, MinibridgeOpening(speakers=speakers), findings)


def check_last_count(
    dealt: Dealt[Options], opening: MinibridgeOpening, findings: Findings
) -> MinibridgeOpening:
    """The opening with each player's points: from the hand where it is known, and else as announced."""
    count = dealt.deal.points[-1] if dealt.deal.points else ()
    first = len(opening.speakers) - len(count)
    points, wrong = [dealt.holdings.points(seat) for seat in ALL_SEATS], []
    for index, figure in enumerate(count, first):
        seat = opening.speakers[index]
        if points[seat] is None and 0 <= figure.value <= MOST_IN_A_HAND:
            points[seat] = figure.value
        elif points[seat] != figure.value:
            wrong.append((index, seat, figure.value))
    known = [each for each in points if each is not None]
    if sum(known) > ALL_POINTS or (len(known) == 4 and sum(known) != ALL_POINTS):
        message = Message("minibridge/errors.wrong_sum", total=sum(known))
        findings.fatal("points", ("points", first), message, ALL_POINTS, sum(known))
        return replace(opening.refuting("points"), stopped=True)
    if wrong:
        index, seat, said = wrong[0]
        message = Message("minibridge/errors.wrong_points", seat=seat, said=said, held=points[seat])
        findings.error("points", ("points", index), message, points[seat], said)
        opening = opening.refuting("points")
    if len(known) == 3:
        points[points.index(None)] = ALL_POINTS - sum(known)
    return replace(opening, points=tuple(points))
