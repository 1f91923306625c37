"""The strain that the robots choose."""

import pytest

from handrec.analysis.guidelines import partnership
from handrec.model.cards import CODES, STRAINS, mask_of


def hand(dotted):
    return mask_of(
        CODES.index(s + rank) for s, ranks in zip("SHDC", dotted.split("."), strict=True) for rank in ranks
    )


@pytest.mark.parametrize(
    ("declarer", "dummy", "strain"),
    [
        ("A32.K2.AKQ32.Q32", "K54.543.J654.AK4", "NT"),
        ("AQ2.32.AKQ32.Q32", "K54.654.J654.AK4", "D"),  # hearts are wide open
        ("AQ2.Q2.AKQ32.Q32", "K54.654.J654.AK4", "D"),  # the queen lacks a guard
        ("A432..AKQ32.Q532", "K5.AK43.J654.A64", "D"),  # a void
        ("AQ32.32.AKQ3.Q32", "K54.654.J65.AK54", "NT"),  # there is no fit to turn to
    ],
)
def test_notrump_gives_way_to_a_minor_when_a_suit_is_exposed(declarer, dummy, strain):
    assert STRAINS[partnership(hand(declarer), hand(dummy)).strains("game")[0]] == strain
