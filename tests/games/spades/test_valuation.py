"""What a Spades hand is worth, and that a story doubts a bid by the estimate that the robot bids on."""

import pytest

from handrec.games.spades.advice import on_bid
from handrec.games.spades.valuation import counted_tricks, sure_tricks
from handrec.model.cards import CODES, SPADES, mask_of
from handrec.model.pack import pack_for
from handrec.model.seating import NORTH
from tests.support import outcome


@pytest.mark.parametrize(
    ("codes", "sure"), [("HA HK HQ", 2), ("HK HQ DA", 1), ("SK SQ SJ", 2), ("SA SQ", 1), ("SK S2", 0)]
)
def test_sure_tricks(codes, sure):
    assert sure_tricks(mask_of(map(CODES.index, codes.split())), pack_for(SPADES)) == sure


@pytest.mark.parametrize(("bid", "is_doubted"), [(6, False), (7, True)])
def test_a_bid_is_doubted_once_it_is_two_above_the_likely_tricks(bid, is_doubted):
    found = outcome(f"game: spades\ndealer: W\nN: 5432.KQ2.KQ2.KQ2\nbids: N {bid}\n")
    assert bool(on_bid(found, NORTH)) == is_doubted


@pytest.mark.parametrize(("spades", "ruffs"), [("SK S2", 0), ("SA S2", 1), ("SK S3 S2", 1), ("SQ S3 S2", 0)])
def test_a_spade_that_guards_an_honour_is_not_counted_for_a_ruff(spades, ruffs):
    hand = mask_of(map(CODES.index, f"{spades} H2 D2 D3 D4 C2 C3 C4".split()))
    assert len(counted_tricks(hand, pack_for(SPADES)).ruffs) == ruffs
