"""`handrec boards`, and `deal --dealer`."""

from dataclasses import replace

import pytest

import handrec
from tests.support import HANDS, SAMPLES

PBN = """\
[Board "1"]
[North "Ada"]
[Dealer "N"]
[Vulnerable "None"]
[Deal "N:A752.K843.62.QT4 6.972.JT873.A962 KQJ84.A6.KQ5.J73 T93.QJT5.A94.K85"]
[OptimumScore "NS 420"]
[Minimax "4SS420"]
[DoubleDummyTricks "11111222223333344444"]
[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result;Score_NS;Score_EW"]
1 2 4S S 10 420 -
3 4 4S N 9 - 50
"""
LESSON = f"""\
game: bridge
board 1
{HANDS}contract: 4S by South {{ West leads against N-S. }}
play:
1. W: {{? What does West lead? => HQ }} HQ HK H2 H6
result: 10
score: NS 420

variation: North plays it
contract: 3NT by North
result: 9
score: NS 400
"""


def made(cli, text, *flags):
    ran = cli("boards", "-", *flags, stdin=text)
    assert ran.status == 0, ran.err
    record = handrec.parse(ran.out)
    assert [problem for each in handrec.validate(record) for problem in each.problems] == []
    return record.deals, ran


def test_notes_variations_and_scores_go_with_the_cards(cli):
    _, ran = made(cli, LESSON, "--renumber", "4")
    for words in ("dealer: W", "South leads against E-W", "What does South lead?", "EW 620"):
        assert words in ran.out
    assert ("West plays it" in ran.out, "score: EW 600" in ran.out) == (True, True)
    assert "Board 4 (was 1): the vulnerability changed to both sides" in ran.err


def test_tags_turn_with_the_table(cli):
    [deal], ran = made(cli, PBN, "--renumber", "14")
    tags = {tag.name: tag for tag in deal.details().tags}
    assert deal.details().players == (None, "Ada", None, None)
    assert (tags["OptimumScore"].value, tags["Minimax"].value) == ("EW 420", "4SW-420")
    assert tags["DoubleDummyTricks"].value == "44444333331111122222"
    assert tags["ScoreTable"].value == "PairId_EW;PairId_NS;Contract;Declarer;Result;Score_EW;Score_NS"
    assert tags["ScoreTable"].rows == ("1 2 4S W 10 420 -", "3 4 4S E 9 - 50")
    assert "vulnerability" not in ran.err


def test_par_and_table_scores_go_when_the_vulnerability_changes(cli):
    [deal], ran = made(cli, PBN, "--renumber", "5")
    assert [tag.name for tag in deal.details().tags] == ["DoubleDummyTricks", "ScoreTable"]
    assert deal.details().tags[1].rows == ("1 2 4S S 10", "3 4 4S N 9")
    assert "OptimumScore, Minimax, the scores" in ran.err


@pytest.mark.parametrize("game", ["bridge", "minibridge"])
@pytest.mark.parametrize("first", ["2", "7", "12"])
def test_played_boards_stay_legal_and_can_be_turned_back(cli, game, first):
    text = cli("deal", "--game", game, "--seed", "3", "--count", "4", "--play").out
    _, there = made(cli, text, "--renumber", first)
    back = made(cli, there.out, "--renumber", "1")[0]
    assert [replace(deal, points=()) for deal in back] == [
        replace(deal, points=()) for deal in made(cli, text)[0]
    ]


def test_declarer_sits_where_asked(cli):
    [deal], ran = made(cli, LESSON, "--declarer", "W")
    assert (deal.declarer, deal.dealer, "EW 420" in ran.out) == (3, 1, True)
    assert cli("boards", "-", "--declarer", "W", "--to", "dup", stdin=LESSON).status == 2


def test_a_machines_copy_of_a_board_adds_no_table(cli, tmp_path):
    cli("convert", "-", "-o", tmp_path / "a.dup", stdin=PBN)
    assert len(made(cli, PBN, tmp_path / "a.dup")[0]) == 1


def test_minibridge_keeps_no_stale_vulnerability(cli):
    assert (
        "Vulnerable"
        not in made(cli, PBN[: PBN.index("[Opt")], "--game", "minibridge", "--renumber", "4")[1].out
    )


def test_labels_choose_and_order(cli):
    text = cli("deal", "--game", "bridge", "--seed", "3", "--count", "6").out
    assert [deal.label for deal in made(cli, text, "--deal", "6, 2-4")[0]] == ["6", "2", "3", "4"]
    assert "`7`" in cli("boards", "-", "--deal", "5-999999999", stdin=text).err


def test_tables_share_a_number_and_other_deals_do_not(cli):
    other = SAMPLES / "bridge-finesse.hand"
    assert "two different deals" in cli("boards", "-", other, stdin=PBN).err
    deals, _ = made(cli, f"{PBN}\n{PBN}", other, "--renumber", "9")
    assert [deal.label for deal in deals] == ["9", "9", "10"]
    assert len(cli("boards", "-", "--to", "bri", stdin=f"{PBN}\n{PBN}").out) == 128


@pytest.mark.parametrize(("game", "dealers"), [("bridge", [2, 2, 2]), ("spades", [2, 3, 0])])
def test_deal_takes_a_dealer_and_deals_the_same_cards(cli, game, dealers):
    deal = ("deal", "--game", game, "--seed", "5", "--count", "3")
    usual, ordered = (handrec.parse(cli(*deal, *more).out).deals for more in ((), ("--dealer", "south")))
    assert [each.dealer for each in ordered] == dealers
    assert [each.hands for each in ordered] == [each.hands for each in usual]
