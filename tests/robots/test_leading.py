"""The suit that a robot chooses for its opening lead."""

import pytest

from handrec.engine.seat_view import view_of
from handrec.model.cards import CODES
from handrec.model.seating import WEST
from handrec.robots.leading import natural_lead
from tests.support import outcome


@pytest.mark.parametrize(
    ("hand", "lead"),
    [("♠432 ♥QJ54 ♦AK2 ♣765", "DA"), ("♠432 ♥QJ54 ♦KQ2 ♣765", "DK"), ("♠432 ♥QJ54 ♦K32 ♣765", "HQ")],
)
def test_against_a_suit_the_higher_of_two_sequences_is_led(hand, lead):
    found = outcome(f"game: bridge\nW: {hand}\ncontract: 4S by S\n")
    assert CODES[natural_lead(view_of(found, WEST))] == lead
