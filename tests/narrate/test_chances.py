"""What is proved without DDS: winners that can be cashed, and the card that lost an ending."""

import pytest

from handrec.analysis import chances
from handrec.analysis.cashing import can_cash
from handrec.analysis.incidents import best_for_declarer
from handrec.analysis.played_deal import played_deal
from handrec.analysis.solver import card_values
from handrec.model.cards import NOTRUMP, SPADES
from tests.narrate.test_count import hand
from tests.narrate.test_stories import deals
from tests.support import needs_solver


@pytest.mark.parametrize(
    ("hands", "trumps", "most"),
    [
        ("AK.32/QJ32.4 T987.A/654.KQ", NOTRUMP, 2),
        ("AK.432/QJ32.A T987.K/654.QJ", NOTRUMP, 5),
        ("KQ.432/AJ92.5 T876.A/543.KQ", NOTRUMP, 3),
        ("KQ.432/AJ92.5 T87.AJ/543.KQ", NOTRUMP, 4),  # the suit runs out
        ("AQ.2/32.3 K.AK/654", NOTRUMP, 1),  # nobody knows that the king is bare
        ("AK.AKQ/32.432 QJ.5.AK/T9.JT9", SPADES, 5),
        ("AK.AKQ/32.432 QJ8.5.A/T9.JT9", SPADES, 3),  # the second heart is ruffed
        (".AKQ/32.2 ..AKQ/.JT9", SPADES, 1),  # dummy has to ruff the second heart
    ],
)
def test_cashing(hands, trumps, most):
    (leader, partner), rivals = ([*map(hand, side.split("/"))] for side in hands.split())
    assert can_cash(leader, partner, rivals, trumps, most)
    assert not can_cash(leader, partner, rivals, trumps, most + 1)


def test_dds_agrees_with_every_chance_that_is_claimed():
    needs_solver()
    cashed = slips = 0
    for deal in map(played_deal, deals("minibridge", 250)):
        if not deal.fails:
            continue

        def needed(number, deal=deal):
            return deal.outcome.opening.target - sum(trick.number < number for trick in deal.won)

        if trick := chances.last_chance_to_cash(deal):
            cashed += 1
            assert best_for_declarer(deal.outcome, trick.lead) >= needed(trick.number)
        if slip := chances.slip_in_the_ending(deal, 6):
            slips += 1
            values = card_values(slip.played)
            assert values[slip.played.card] < needed(slip.played.trick_number) <= values[slip.better]
    assert cashed and slips
