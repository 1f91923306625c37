"""Targets and scores in Minibridge."""

from handrec.engine.results import Item, Working
from handrec.games.declaring.scoring import split_tricks, trick_items
from handrec.games.minibridge.options import Options
from handrec.model.contracts import BOOK, GAME_TARGETS, Contract, Kind
from handrec.model.seating import BySide, Side, other_side

PART_SCORE_TARGET, SLAM_TARGET = 7, 12
PART_SCORE_BONUS, GAME_BONUS, UNDERTRICK = 50, 300, 50


def target_of(options: Options, contract: Contract, side_points: BySide | None) -> int | None:
    """The tricks that declarer needs."""
    if options.targets:
        if side_points is None:
            return None
        reached = (tricks for least, tricks in options.targets if max(side_points) >= least)
        return max(reached, default=PART_SCORE_TARGET)
    targets = {"part-score": PART_SCORE_TARGET, "game": GAME_TARGETS[contract.strain], "slam": SLAM_TARGET}
    return targets.get(contract.kind)


def as_minibridge(options: Options, contract: Contract) -> Contract:
    """Written as in bridge, a contract is the highest kind that its level reaches: `4S` is a game."""
    if contract.kind != "bid" or contract.doubled or not 1 <= contract.level <= 7:
        return contract
    if options.kinds == ("trumps",):
        return Contract("trumps", contract.strain)
    tricks = BOOK + contract.level
    return Contract(
        "slam" if tricks >= SLAM_TARGET else _kind_reached(options, contract, tricks), contract.strain
    )


def _kind_reached(options: Options, contract: Contract, target: int) -> Kind:
    if options.slam and target >= SLAM_TARGET:
        return "slam"
    return "game" if target >= GAME_TARGETS[contract.strain] else "part-score"


def score_contract(
    options: Options, contract: Contract, target: int | None, side: Side, tricks: int
) -> Working | None:
    if options.scoring == "tricks":
        return tuple(
            Item(each, "tricks-won", won, won, 1) for each, won in enumerate(split_tricks(side, tricks))
        )
    if target is None:
        return None
    if tricks < target:
        return (Item(other_side(side), "short", UNDERTRICK * (target - tricks), target - tricks, UNDERTRICK),)
    kind = _kind_reached(options, contract, target)
    bonus = {"part-score": PART_SCORE_BONUS, "game": GAME_BONUS, "slam": options.slam}[kind]
    items = trick_items(side, contract.strain, tricks - BOOK)
    if options.game_bonus == "split":
        items.append(Item(side, "making", PART_SCORE_BONUS))
        bonus -= PART_SCORE_BONUS
    return (*items, Item(side, kind, bonus)) if bonus else tuple(items)
