"""The contract that the guidelines choose, and where declarer's choice departs from them."""

from collections.abc import Iterator

from handrec.analysis.guidelines import FIT, GAME_POINTS, SLAM_POINTS, Partnership, side_holding
from handrec.engine.outcome import Outcome
from handrec.games.minibridge.options import Options
from handrec.games.minibridge.points import MinibridgeOpening
from handrec.model.cards import CLUBS, DIAMONDS, HEARTS, NOTRUMP, SPADES
from handrec.model.contracts import Contract
from handrec.model.seating import side_of
from handrec.model.words import Message

MAJORS, MINORS = (SPADES, HEARTS), (DIAMONDS, CLUBS)


def count_of(outcome: Outcome) -> MinibridgeOpening:
    assert isinstance(outcome.opening, MinibridgeOpening)
    return outcome.opening


def advised_contracts(held: Partnership, options: Options) -> list[Contract]:
    """A contract in every strain, best first."""
    if "game" not in options.kinds:
        return [Contract("trumps", strain) for strain in held.strains("part-score")]
    kind = held.kind(slams="slam" in options.kinds)
    return [Contract(kind, strain) for strain in held.strains(kind)]


def on_contract(outcome: Outcome) -> list[Message]:
    contract, declarer, totals = outcome.contract, outcome.declarer, count_of(outcome).side_points
    if not contract or not contract.played or contract.kind == "bid" or declarer is None:
        return []
    side = side_holding(outcome.holdings, side_of(declarer))
    return [
        *(_on_level(outcome.rules.options, contract, totals[side_of(declarer)]) if totals else ()),
        *(_on_strain(contract, side) if side else ()),
    ]


def _on_level(options: Options, contract: Contract, points: int) -> Iterator[Message]:
    if contract.kind == "game" and points < GAME_POINTS:
        yield Message("minibridge/story.thin_game", usual=GAME_POINTS, points=points)
    elif contract.kind == "slam" and points < SLAM_POINTS:
        yield Message("minibridge/story.thin_slam", usual=SLAM_POINTS, points=points)
    elif contract.kind == "part-score" and points >= GAME_POINTS:
        yield Message("minibridge/story.missed_game", points=points)
    elif contract.kind == "game" and points >= SLAM_POINTS and "slam" in options.kinds:
        yield Message("minibridge/story.missed_slam", points=points)


def _on_strain(contract: Contract, side: Partnership) -> Iterator[Message]:
    strain, best = contract.strain, next(iter(side.fits), None)
    is_short = strain != NOTRUMP and side.lengths[strain] < FIT
    if is_short:
        yield Message("minibridge/story.short_trumps", fit=FIT, cards=side.lengths[strain], suit=strain)
    if best is not None and best in MAJORS and (strain not in MAJORS or is_short):
        yield Message("minibridge/story.missed_major", cards=side.lengths[best], suit=best)
    elif strain in MINORS and contract.kind == "game" and not side.exposed:
        yield Message("minibridge/story.minor_game", suit=strain)
