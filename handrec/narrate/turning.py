"""Turn a table of four, so that every seat is renamed."""

import re
from copy import copy
from dataclasses import replace
from itertools import count as counter
from typing import TypeVar

from handrec.engine.outcome import Outcome
from handrec.model.record import Deal, Figures, Head, Mark, StatedTricks, in_order
from handrec.model.seating import (
    SEAT_NAMES,
    SEATS,
    SIDES,
    SOUTH,
    VULNERABILITIES,
    Seat,
    left_of,
    other_side,
    seat_code,
    side_of,
)
from handrec.model.spelling.figures import by_name

T = TypeVar("T")
_NAMED = re.compile(
    r"\b(North[-–/]South|East[-–/]West|N[-–/]S|E[-–/]W|NS|EW|North|East|South|West)\b"
    r"|(?:(?<=\[\[points )|(?<=\[\[length )|(?<=\[\[tricks ))([NESW])\b"
)


class Rotation:
    def __init__(self, steps: int) -> None:
        self.steps = steps
        self.swaps_sides = side_of(left_of(SOUTH, steps)) != side_of(SOUTH)

    def seat(self, seat: Seat | None) -> Seat | None:
        return None if seat is None else left_of(seat, self.steps)

    def by_seat(self, values: tuple[T, ...]) -> tuple[T, ...]:
        return values[-self.steps :] + values[: -self.steps]

    def by_side(self, pair: tuple[T, ...]) -> tuple[T, ...]:
        return pair[::-1] if self.swaps_sides else pair

    def name(self, name: str) -> str:
        for names in (SEATS, SEAT_NAMES, SIDES):
            if name in names:
                return names[(names.index(name) + self.steps) % len(names)]
        one, joint, _ = re.split("([-–/])", name)
        names = SEATS if one in SEATS else SEAT_NAMES
        return joint.join(names[(names.index(one) + self.steps) % 2 :: 2])

    def words(self, text: str) -> str:
        return _NAMED.sub(lambda found: self.name(found[0]), text)

    def figures(self, figures: Figures) -> Figures:
        turned = tuple(figure._replace(who=figure.who and self.name(figure.who)) for figure in figures)
        # A list in the order N, E, S, W says nothing of who spoke first, and so must stay in that order.
        named = [figure.who for figure in figures]
        return by_name(turned) if named == [seat for seat in SEATS if seat in named] else turned

    def marks(self, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
        """A note that speaks of West must go on speaking of the same hand."""
        turned = (
            m._replace(
                seat=self.seat(m.seat), text=self.words(m.text), answer=m.answer and self.words(m.answer)
            )
            for m in marks
        )
        return in_order(turned)

    def result(self, result: StatedTricks | None) -> StatedTricks | None:
        if not result or result.side is None or not self.swaps_sides:
            return result
        return result._replace(side=other_side(result.side))

    def vul(self, vul: int | None) -> int | None:
        if vul is None or VULNERABILITIES[vul] not in SIDES:
            return vul
        return VULNERABILITIES.index(self.name(VULNERABILITIES[vul]))

    def head(self, deal: Deal) -> Head:
        names = deal.details()
        teams, pairs = self.by_side(names.teams), self.by_side(names.pairs)
        title = deal.own.title and self.words(deal.own.title)
        own = replace(deal.own, title=title, system=self.by_side(names.system))
        return replace(own, players=self.by_seat(names.players), teams=teams, pairs=pairs)

    def deal(self, deal: Deal) -> Deal:
        return replace(
            deal,
            head=replace(deal.head, marks=self.marks(deal.head.marks), system=self.by_side(deal.head.system)),
            match=deal.match and replace(deal.match, system=self.by_side(deal.match.system)),
            own=self.head(deal),
            dealer=self.seat(deal.dealer),
            vul=self.vul(deal.vul),
            on_lead=self.seat(deal.on_lead),
            hands=self.by_seat(deal.hands),
            points=tuple(map(self.figures, deal.points)),
            first_caller=self.seat(deal.first_caller),
            declarer=self.seat(deal.declarer),
            leaders=tuple(map(self.seat, deal.leaders)),
            revokes=tuple(revoke._replace(seat=left_of(revoke.seat, self.steps)) for revoke in deal.revokes),
            result=self.result(deal.result),
            listed=deal.listed
            and deal.listed._replace(
                declarer=self.seat(deal.listed.declarer), result=self.result(deal.listed.result)
            ),
            tricks=self.figures(deal.tricks),
            score=self.figures(deal.score),
            total=(),
            adjust=self.figures(deal.adjust),
            seats=tuple(map(self.seat, deal.seats)),
            winners=tuple(map(self.seat, deal.winners)),
            marks=self.marks(deal.marks),
            variations=tuple(map(self.deal, deal.variations)),
        )


def said_outright(outcome: Outcome) -> Deal:
    """The deal, naming the seats that it only implied."""
    # The copy finds the speakers, and leaves the outcome itself as light as it was.
    speakers = {each.spot: each.turn.seat for each in copy(outcome.steps).spoken}
    place = counter()
    points = tuple(
        tuple(f._replace(who=seat_code(speakers.get(("points", next(place)))) or f.who) for f in count)
        for count in outcome.deal.points
    )
    # What the board's number or the rotation gave must be said outright, to turn with the rest.
    return replace(outcome.deal, dealer=outcome.dealer, vul=outcome.vul, points=points)
