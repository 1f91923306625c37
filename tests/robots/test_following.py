"""The maxims that every robot and lesson shares, and the finesse in declarer's plan."""

import pytest

from handrec.analysis.suit_layout import DECLARER
from handrec.engine.seat_view import view_at
from handrec.model.cards import CODES
from handrec.robots.cardplay.plan import plan_of
from handrec.robots.following import try_to_win
from tests.robots.test_cardplay import deal

HANDS = ("A3.Q32.AQ32.Q432", "QJT2.KJ4.T98.T98", "K54.A65.654.AK65", "9876.T987.KJ7.J7")


def view_after(play):
    found = deal(*HANDS, play)
    assert not found.problems
    return view_at(found, found.play)


@pytest.mark.parametrize(
    ("play", "card"),
    [
        ("H7", "H2"),  # second hand low
        ("S6", "SA"),  # but the short hand's winner first
        ("S6 S3", "ST"),  # third hand high, with the lowest of equals
        ("S6 SA", "S2"),
        ("S6 SA S2", "S4"),  # low on partner's winner
        ("C7 C2 C8", "CK"),  # fourth hand as cheaply as will win
        ("DJ", "DA"),
    ],
)
def test_maxims(play, card):
    assert CODES[try_to_win(view_after(play))] == card


def test_the_plan_leads_towards_a_tenace_or_an_honour_and_not_towards_winners():
    assert [suit.lead_from for suit in plan_of(view_after("S6")).suits] == [None, DECLARER, DECLARER, None]
