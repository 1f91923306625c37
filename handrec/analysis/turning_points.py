"""The cards that cost a trick, with all cards seen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played
from handrec.model.cards import Card, cards_in, mask_of
from handrec.model.seating import Seat

# By the number of cards played so far, the tricks that each legal card would cost.
Costs = Mapping[int, Mapping[Card, int]]


class TurningPoint(NamedTuple):
    trick: int
    seat: Seat
    card: Card
    cost: int
    better: tuple[Card, ...]


def turning_point(outcome: Outcome, costs: Costs, played: Played) -> TurningPoint | None:
    choices = costs.get(played.index, {})
    if not (cost := choices.get(played.card)):
        return None
    better = tuple(cards_in(mask_of(card for card, lost in choices.items() if not lost)))
    return TurningPoint(
        played.trick_number + outcome.deal.first_trick, played.seat, played.card, cost, better
    )


def common_point(points: Sequence[TurningPoint]) -> TurningPoint | None:
    """Of one card in several layouts: the least that it costs, if some card is better in them all."""
    if not points:
        return None
    better = tuple(card for card in points[0].better if all(card in each.better for each in points))
    return points[0]._replace(cost=min(each.cost for each in points), better=better) if better else None


def turning_points(outcome: Outcome, costs: Costs) -> list[TurningPoint]:
    return [point for played in outcome.steps.cards if (point := turning_point(outcome, costs, played))]
