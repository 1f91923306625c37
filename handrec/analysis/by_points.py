"""Who the points make declarer. It is the rule in Minibridge, and the robots' custom in bridge."""

from handrec.model.seating import NORTH, PARTNERSHIPS, BySide, Seat, Side, side_of

ALL_POINTS = 40
Points = tuple[int | None, ...]  # by seat


def side_points(points: Points) -> BySide | None:
    """Either side's two counts give both totals."""
    for side, (one, other) in enumerate(PARTNERSHIPS.sides):
        first, second = points[one], points[other]
        if first is not None and second is not None:
            held = first + second
            return (ALL_POINTS - held, held) if side else (held, ALL_POINTS - held)
    return None


def stronger_side(totals: BySide) -> Side:
    return totals.index(max(totals))


def possible_declarers(points: Points, dealer: Seat | None, *, may_choose: bool = False) -> list[Seat]:
    """Who may declare, as far as the points show. Tied partners come in the order that they announced."""
    order, totals = PARTNERSHIPS.clockwise(NORTH if dealer is None else dealer), side_points(points)
    if totals is None:
        return list(order)
    first, second = (seat for seat in order if side_of(seat) == stronger_side(totals))
    one, other = points[first], points[second]
    if one is None or other is None:
        return [first, second]
    if one != other:
        return [first if one > other else second]
    return [first, second] if dealer is None or may_choose else [first]
