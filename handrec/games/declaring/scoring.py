"""What tricks are worth."""

from handrec.engine.results import Item
from handrec.model.cards import CLUBS, DIAMONDS, NOTRUMP, Suit
from handrec.model.contracts import TRICKS
from handrec.model.seating import BySide, Side


def trick_value(strain: Suit) -> int:
    return 20 if strain in (DIAMONDS, CLUBS) else 30


def trick_items(side: Side, strain: Suit, odd_tricks: int, times: int = 1) -> list[Item]:
    each = trick_value(strain) * times
    items = [Item(side, "tricks", odd_tricks * each, odd_tricks, each)]
    return [*items, Item(side, "notrump", 10 * times)] if strain == NOTRUMP else items


def split_tricks(side: Side, tricks: int) -> BySide:
    """The tricks of both sides, given those of one."""
    return (TRICKS - tricks, tricks) if side else (tricks, TRICKS - tricks)


def split_score(north_south: int) -> BySide:
    """A net score as each side's own, of which one is 0."""
    return max(north_south, 0), max(-north_south, 0)
