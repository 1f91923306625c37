"""Masters and equals, which every story, lesson and robot asks the pack about."""

import pytest

from handrec.model.cards import BIG_JOKER, CODES, NOTRUMP, SPADES, mask_of
from handrec.model.pack import pack_for

PLAIN, WITH_TOP_TRUMPS = pack_for(NOTRUMP), pack_for(SPADES, (BIG_JOKER, CODES.index("D2")))


def cards(codes):
    return mask_of(map(CODES.index, codes.split()))


@pytest.mark.parametrize(
    ("pack", "held", "rivals", "masters"),
    [
        (PLAIN, "SA SQ HK C2", "SK HQ", "SA HK C2"),
        (WITH_TOP_TRUMPS, "SA BJ DA", "D2", "BJ DA"),
    ],
)
def test_masters(pack, held, rivals, masters):
    assert pack.masters(cards(held), cards(rivals)) == cards(masters)


@pytest.mark.parametrize(
    ("pack", "card", "held", "rivals", "equals"),
    [
        (PLAIN, "SQ", "SA SQ S9 S7 HQ", "SK S8", "SQ S9"),
        (PLAIN, "SA", "SA HA", "", "SA"),
        (WITH_TOP_TRUMPS, "SA", "SA D2 DA SQ", "BJ SK", "SA D2"),
    ],
)
def test_equals(pack, card, held, rivals, equals):
    assert pack.equals(CODES.index(card), cards(held), cards(rivals)) == cards(equals)
