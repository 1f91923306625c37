"""The first exercises of a course."""

from random import Random

from handrec.games import rules_for
from handrec.lessons.drills import drilled
from handrec.model.record import Head
from handrec.robots.fresh import empty_board
from handrec.robots.host import host_for


def test_a_drill_in_spades_has_no_nil_which_is_a_later_lesson():
    head = Head(game="spades")
    host = host_for(rules_for(head), {})
    deals = [drilled("win-a-trick", empty_board(head, host, 1), host, Random(seed)) for seed in range(12)]
    assert min(bid.value for deal in deals for bid in deal.bids) == 1


def test_only_one_card_is_the_cheapest():
    head = Head(game="spades")
    host = host_for(rules_for(head), {})
    deals = [drilled("trump-a-trick", empty_board(head, host, 1), host, Random(seed)) for seed in range(12)]
    assert {len(deal.marks[0].answer.split()) for deal in deals} == {1}
