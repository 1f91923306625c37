"""A seat's view, the robots that read it, and a table that goes back or goes on."""

import gc
import json
from dataclasses import replace
from random import Random
from types import FunctionType, ModuleType

import pytest

import handrec
from handrec import HandrecError, Table
from handrec.engine.holdings import Holdings
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.steps import Steps
from handrec.model.record import Deal
from tests.support import GAMES, HANDS, needs_solver

BLIND = {"blind-nil": "200", "nil-pass": "2"}
TABLES = [
    *((game, None, ()) for game in GAMES),
    ("spades", BLIND, ("blind nil", "3", "4", "nil")),
    ("spades", {"players": "3"}, ()),
    ("spades", {"players": "2"}, ()),
]


def moves_of(game, rules, first, seed):
    table, random, moves = Table(game, seed=seed, rules=rules), Random(seed), []
    while table.turn:
        legal = [move for move in table.legal_moves() if "nil" not in move] or table.legal_moves()
        legal = legal[:2] if table.phase == "auction" else legal
        moves.append(first[len(moves)] if len(moves) < len(first) else random.choice(legal))
        table.play(moves[-1])
    return moves


def look_alike(game, rules, hands, moves, seen, random):
    """A table where two cards that the seat has not seen have changed hands, if the moves allow it."""
    for _ in range(6):
        hidden = [(seat, card) for seat in hands for card in hands[seat] if card not in seen]
        (one, card), (other, instead) = random.sample(hidden, 2) if len(hidden) > 1 else [(0, 0)] * 2
        if one == other:
            continue
        swap = {card: instead, instead: card}
        dealt = {seat: [swap.get(each, each) for each in hand] for seat, hand in hands.items()}
        table = Table(game, hands=dealt, rules=rules)
        try:
            for move in moves:
                table.play(swap.get(move, move))
        except HandrecError:
            continue
        return table
    return None


def cards_seen(table, seat, said):
    """Worked out from the table and the rules of the games, apart from the view that is on trial."""
    partner, seats = "NESW"[("NESW".index(seat) + 2) % 4], {seat}
    seen = {move for by, phase, move in said if phase == "play" or by in (seat, partner)}
    declarer, game = table.result().declarer, table.record().game
    if declarer and (table.phase == "contract" or table.phase == "play"):
        dummy = "NESW"[("NESW".index(declarer) + 2) % 4]
        if game == "minibridge" or any(phase == "play" for _, phase, _ in said):
            seats |= {dummy, declarer} if seat == dummy == table.turn else {dummy}
    return seen.union(*map(table.hand, seats))


@pytest.mark.parametrize(("game", "rules", "first"), TABLES)
def test_deals_that_look_alike_give_equal_views_and_advice(game, rules, first):
    table, random, moves = Table(game, seed=4, rules=rules), Random(0), moves_of(game, rules, first, 4)
    seats = list(table.view("N").won)
    hands, said, compared = {seat: table.hand(seat) for seat in seats}, [], set()
    for count, move in enumerate(moves[:26]):
        for seat in {table.turn, seats[count % len(seats)]}:
            twin = look_alike(game, rules, hands, moves[:count], cards_seen(table, seat, said), random)
            if twin and twin.turn == table.turn:
                compared.add(table.phase)
                ours, theirs = table.view(seat), twin.view(seat)
                assert (ours, hash(ours), ours.to_dict()) == (theirs, hash(theirs), theirs.to_dict())
                assert reachable(ours) == reachable(theirs)
                for name in ("quick", "random") if seat == table.turn else ():
                    assert handrec.robot(name).advise(ours) == handrec.robot(name).advise(theirs)
        said.append((table.turn, table.phase, move))
        table.play(move)
    assert len(seats) == 2 or compared == {phase for _, phase, _ in said}


def reachable(view):
    """Every number and text that can be reached from a view, but for the rules, which hold no deal."""
    found, todo = (
        [],
        list(view._seen._replace(rules=None, seating=None, pack=None, known=view._seen.known[2:])),
    )
    while todo:
        each = todo.pop()
        assert not isinstance(each, Outcome | Deal | TrickPlay | Holdings | Steps | FunctionType)
        if isinstance(each, int | str):
            found.append(repr(each))
        elif not isinstance(each, type | ModuleType):
            todo += vars(each).values() if hasattr(each, "__dict__") else gc.get_referents(each)
    return sorted(found)


def test_a_view_is_a_value():
    table = Table("spades", seed=1)
    view = table.view("E")
    table.play("3")
    assert (view.seat, list(view.hand), view.legal_moves[:2]) == ("E", table.hand("E"), ("nil", "1"))
    assert view == Table("spades", seed=1).view("E") != table.view("E")
    assert (table.view("E").legal_moves, table.view("S").spoken) == ((), (("E", "bids", "3"),))
    assert json.loads(json.dumps(view.to_dict())) == view.to_dict()
    with pytest.raises(AttributeError):
        view.hand = ()


def bridge(play=""):
    return Table.from_record(handrec.parse(f"game: bridge\n{HANDS}contract: 4S by South\n{play}"))


def test_dummy_is_faced_after_the_lead_and_shows_what_declarer_sees():
    table = bridge()
    assert [list(table.view(seat).hands) for seat in "NESW"] == [["N"], ["E"], ["S"], ["W"]]
    table.play("HQ")
    dummy = table.view("N")
    assert (list(dummy.hands), list(dummy.legal_moves)) == (["N", "S"], table.legal_moves())
    assert (dummy.trick, dummy.contract, dummy.trumps, dummy.declarer) == ((("W", "HQ"),), "4S", "S", "S")
    assert list(table.view("E").hands) == ["N", "E"]


def test_a_declarer_named_before_the_auction_shows_dummy_nothing():
    table = Table.from_record(handrec.parse(f"game: bridge\ndealer: N\n{HANDS}declarer: S\n"))
    assert list(table.view("N").hands) == ["N"]


def test_a_blind_bid_is_offered_only_with_the_cards_face_down():
    table = Table("spades", seed=1, rules=BLIND)
    blind, sighted = table.view("E", blind=True), table.view("E")
    assert (blind.hand, blind.legal_moves) == ((), ("blind nil", "look"))
    assert blind == Table("spades", seed=2, rules=BLIND).view("E", blind=True)
    assert reachable(blind) == reachable(Table("spades", seed=2, rules=BLIND).view("E", blind=True))
    assert (len(sighted.hand), "blind nil" in sighted.legal_moves) == (13, False)
    assert handrec.robot().advise(blind).move == "look"


@pytest.mark.parametrize("name", ["quick", "random"])
@pytest.mark.parametrize(("game", "rules", "first"), TABLES)
def test_a_robot_plays_a_whole_deal_and_every_move_can_be_taken_back(game, rules, first, name):
    table, robot, views = Table(game, seed=2, rules=rules), handrec.robot(name), []
    while table.turn:
        views.append(table.view(table.turn))
        advice = robot.advise(views[-1])
        assert advice.why.endswith(".")
        table.play(first[len(views) - 1] if len(views) <= len(first) else advice.move)
    assert table.result().complete
    for view in reversed(views):
        table.undo()
        assert table.view(table.turn) == view
    with pytest.raises(HandrecError, match="none to take back"):
        table.undo()


def test_a_robot_says_what_it_cannot_do():
    with pytest.raises(HandrecError, match="East's turn"):
        handrec.robot().advise(Table("spades", seed=1).view("N"))
    with pytest.raises(HandrecError, match="quick"):
        handrec.robot("quik")
    needs_solver()
    with pytest.raises(HandrecError, match="does not play Spades"):
        handrec.robot("expert").advise(Table("spades", seed=1).view("E"))


def test_a_table_goes_on_with_a_match_and_keeps_its_score(cli):
    record = handrec.parse(cli("deal", "--game", "spades", "--seed", 1, "--count", 3, "--play").out)
    *earlier, last = record.deals
    cut = replace(last, play=last.play[:49], tricks=())
    table = Table.from_record(replace(record, deals=(*earlier, cut)))
    while table.turn:
        table.play(table.legal_moves()[0])
    assert table.result().total == handrec.validate(record)[-1].total
    assert [each.valid for each in handrec.validate(handrec.parse(handrec.dumps(table.record())))] == [
        True
    ] * 3
    assert Table.from_record(record, deal="2").result().score == handrec.validate(record)[1].score
    assert Table.from_record(record, index=1).phase == "over"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("game: bridge\nS: KQJ84.A6.KQ5.J73\ncontract: 4S by S", "needs every card"),
        (f"game: bridge\n{HANDS}contract: 4S by South\nplay:\nSA", "does not hold|dealt to"),
        (f"game: bridge\n{HANDS}contract: 4S\n", "cannot go on"),
    ],
)
def test_a_table_cannot_go_on_with_every_record(text, said):
    with pytest.raises(HandrecError, match=said):
        Table.from_record(handrec.parse(text))
