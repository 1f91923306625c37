"""The search of endings, against DDS and against trying every card."""

import random
from functools import cache

import pytest

import handrec
from handrec.analysis import dds
from handrec.analysis.ending_search import ENDINGS, Aim, EndingSolver
from handrec.analysis.open_table import OpenTable
from handrec.analysis.solver import DDS
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import view_at
from handrec.model.cards import BIG_JOKER, CODES, LITTLE_JOKER, SPADES, cards_in, mask_of
from handrec.model.pack import pack_for
from handrec.model.seating import PARTNERSHIPS, Seating
from handrec.robots.cardplay import choice
from tests.support import outcome, random_table

TOP_TRUMPS = (BIG_JOKER, LITTLE_JOKER, CODES.index("D2"), CODES.index("S2"))
TABLES = {
    "partners": PARTNERSHIPS,
    "four alone": Seating(partners=False),
    "three": Seating((0, 1, 3), partners=False),
    "two": Seating((0, 2), partners=False),
}


def ending(rng, tricks, pack, seating=PARTNERSHIPS, lead_rule=None, cards=range(52)):
    """Some way into its first trick."""
    dealt = iter(rng.sample(list(cards), tricks * seating.size))
    hands = [mask_of(next(dealt) for _ in range(tricks * (seat in seating.seats))) for seat in range(4)]
    play = TrickPlay(hands, pack, rng.choice(seating.seats), seating, lead_rule)
    for _ in range(rng.randrange(seating.size)):
        play.play(rng.choice(cards_in(play.legal())))
    return play


def spades_endings(seating, count):
    rng = random.Random(seating.size)
    for number in range(count):
        tops = TOP_TRUMPS if number % 2 else ()
        cards = {*tops, *rng.sample(range(52), 18)}
        rule = "spades-not-broken" if number % 3 else None
        yield ending(rng, {4: 4, 3: 4, 2: 6}[seating.size], pack_for(SPADES, tops), seating, rule, cards)


def by_trying_all(start, aim):
    @cache
    def values(table):
        found = {}
        for card in cards_in(table.legal):
            after = table.after(card)
            best = max if after.seat in aim.players else min
            won = not after.trick and after.seat in aim.takers
            found[card] = won + best(values(after).values(), default=0)
        return found

    return values(start)


@pytest.mark.skipif(not dds.folder(), reason="needs the solver")
def test_it_agrees_with_dds():
    rng = random.Random(1)
    for number in range(140):
        table = OpenTable.of(ending(rng, 1 + number % 7, pack_for(rng.randrange(5))))
        assert ENDINGS.values(table) == DDS.values(table)


@pytest.mark.parametrize("seating", TABLES.values(), ids=TABLES)
def test_a_side_in_spades_takes_what_trying_every_card_gives(seating):
    for table in map(OpenTable.of, spades_endings(seating, 30)):
        side = seating.sides[seating.side_of(table.seat)]
        assert ENDINGS.values(table) == by_trying_all(table, Aim(side, side))


@pytest.mark.parametrize("seating", TABLES.values(), ids=TABLES)
def test_a_nil_breaks_when_trying_every_card_breaks_it(seating):
    seen = set()
    for number, table in enumerate(map(OpenTable.of, spades_endings(seating, 30))):
        bidder = seating.seats[number % seating.size]
        tricks = by_trying_all(table, aim := Aim(seating.opponents_of(bidder), (bidder,)))
        assert ENDINGS.tricks(table, aim, 1) == {card: min(each, 1) for card, each in tricks.items()}
        seen |= {each > 0 for each in tricks.values()}
    assert seen == {True, False}


def test_a_nil_may_do_better_to_play_high_and_be_covered_than_to_duck():
    hands = ("S8 S4 HJ H6 CA C7 C3", "SQ S9 S6 S3 S2 DT D8", "SJ S7 D9 D7 D4 D3 CQ", "SA SK ST HQ H8 H7 CT")
    masks = [mask_of(map(CODES.index, hand.split())) for hand in hands]
    table = OpenTable.of(TrickPlay(masks, pack_for(SPADES), 3, PARTNERSHIPS))
    assert ENDINGS.tricks(table, Aim((1, 3), (0,)), 1)[CODES.index("H8")] == 0


def test_a_partners_tricks_may_be_left_out():
    aim = Aim((0, 2), (2,))
    for table in map(OpenTable.of, spades_endings(PARTNERSHIPS, 20)):
        assert ENDINGS.tricks(table, aim) == by_trying_all(table, aim)


@pytest.mark.parametrize("seating", TABLES.values(), ids=TABLES)
def test_an_open_table_plays_as_the_engine_does(seating):
    rng = random.Random(2)
    for play in spades_endings(seating, 20):
        table = OpenTable.of(play)
        while play.legal():
            assert table.legal == play.legal()
            card = rng.choice(cards_in(table.legal))
            play.play(card)
            table = table.after(card)
            assert table == OpenTable.of(play)


def test_it_refuses_an_ending_beyond_its_reach():
    with pytest.raises(ValueError, match="beyond"):
        EndingSolver(3).values(OpenTable.of(ending(random.Random(1), 4, pack_for(SPADES))))


def test_the_quick_robot_throws_fewer_tricks_for_searching_the_last_ones(monkeypatch):
    deals = [outcome(handrec.dumps(random_table("minibridge", seed).record())) for seed in range(25)]
    deals = [deal for deal in deals if deal.cards_played]

    def thrown(deal):
        first, cards, total = deal.steps.cards[0], deal.play.cards, 0
        play = TrickPlay(first.hands, deal.play.pack, first.seat)
        play.play_all(cards[:-16])
        for card in cards[-16:]:
            values = ENDINGS.values(OpenTable.of(play))
            total += max(values.values()) - values[choice.best_card(view_at(deal, play))]
            play.play(card)
        return total

    searching = sum(map(thrown, deals))
    monkeypatch.setattr(choice, "_SOLVED", 0)
    assert searching < sum(map(thrown, deals))
