"""“How did we do?”: who is meant, where each board was won or lost, and the four forms."""

import json
import re
from functools import cache

import pytest

from handrec.analysis import dds
from handrec.model.words import Message
from handrec.pages.columns import width
from tests.support import SAMPLES, needs_solver

# Spades make ten tricks, or eleven if East leads a small heart. Notrump: North nine, South seven.
BOARD = """[Board "4"]
[Dealer "W"]
[Vulnerable "All"]
[Deal "W:K82.9732.983.AJ4 AT95.AJ4.JT42.KT Q73.KQT85.Q65.72 J64.6.AK7.Q98653"]
"""
COLUMNS = "PairId_NS;PairId_EW;Contract;Declarer;Result;Lead"


def evening(*results, head=BOARD):
    """Pair 1 plays pair 11, and so on."""
    rows = (f"{at} {at + 10} {each}{' -' * (4 - len(each.split()))}\n" for at, each in enumerate(results, 1))
    return f'{head}[ScoreTable "{COLUMNS}"]\n' + "".join(rows)


_solved_once = cache(dds.trick_table)


@pytest.fixture
def review(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(dds, "trick_table", _solved_once)

    def run(text, *flags, name="club.pbn"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return cli("review", tmp_path / name, *flags)

    return run


@pytest.fixture
def no_solver(monkeypatch):
    monkeypatch.setattr(dds, "folder", lambda: None)


def verdict(review, pair, *results, flags=()):
    board = json.loads(review(evening(*results), "--pair", pair, "--json", *flags).out)["boards"][0]
    return board["where"], board["whose"]


@pytest.mark.parametrize("method", ["matchpoints", "butler", "cross-imps"])
@pytest.mark.parametrize(
    ("results", "declaring", "defending"),
    [
        (("2S N 10", "4S N 10", "4S N 10"), ("contract", "us"), ("contract", "them")),
        (("4S N 9", "4S N 10", "4S N 10"), ("play", "us"), ("play", "them")),
        (("4S N 11 HK", "4S N 10", "4S N 10"), ("defence", "them"), ("defence", "us")),
        (("4S N 11 H5", "4S N 10", "4S N 10"), ("lead", "them"), ("lead", "us")),
        # East does not hold the lead that was entered.
        (("4S N 11 H2", "4S N 10", "4S N 10"), ("defence", "them"), ("defence", "us")),
        # Nobody at our table slipped, so the losers are not blamed.
        (("4S N 10", "4S N 9", "4S N 9"), ("play", "us"), ("play", "them")),
        (("4S N 10", "4S N 11", "4S N 11"), ("defence", "them"), ("defence", "us")),
        (("4S N 10 HK", "4S N 11 H5", "4S N 11 H8"), ("lead", "them"), ("lead", "us")),
        # The overtrick was a gift, but the game was cold and nobody else bid it.
        (("4S N 11", "3S N 9", "3S N 9"), ("contract", "us"), ("contract", "them")),
        # A contract that should have made is not the wrong contract.
        (("3NT N 8", "2S N 10", "2S N 10"), ("play", "us"), ("play", "them")),
        (("2S N 10", "3NT N 8", "3NT N 8"), (None, None), (None, None)),
        (("3NT S 7", "3NT N 9", "3NT N 9"), ("contract", "us"), ("contract", "them")),
        (("4S N 10", "4S N 10", "4S N 10"), (None, None), (None, None)),
    ],
)
def test_where_a_board_was_won_or_lost(review, method, results, declaring, defending):
    needs_solver()
    flags = "--method", method
    assert verdict(review, "1", *results, flags=flags) == declaring
    assert verdict(review, "11", *results, flags=flags) == defending


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        (("2S N 10", "4S N 10", "4S N 10"), ("contract", "us")),
        (("4S N 9", "4S N 10", "4S N 10"), ("play", None)),
        (("3NT N 8", "4S N 10", "4S N 10"), (None, None)),
        (("1NT N 8", "4S N 10", "4S N 10"), ("contract", "us")),  # even thirteen tricks would lose
        (("4S N 11", "3S N 9", "3S N 9"), (None, None)),
    ],
)
def test_the_field_alone_proves_less(review, no_solver, results, expected):
    assert verdict(review, "1", *results) == expected


def test_par_is_from_our_side_and_needs_the_solver(review, monkeypatch):
    needs_solver()
    text = evening("4S N 10", "4S N 9")
    assert json.loads(review(text, "--pair", "11", "--json").out)["boards"][0]["par"]["score"] == -620
    monkeypatch.setattr(dds, "folder", lambda: None)
    ran = review(text, "--pair", "11")
    assert (ran.status, "Par:" in ran.out, "Par is left out" in ran.out) == (0, False, True)


def test_the_place_and_the_costliest_boards(review, no_solver):
    ours = ("4S N 9", "4S N 11", "4S N 10", "4S N 7", "4S N 8", "4S N 9")
    boards = (
        evening(each, "4S N 10", "4S N 10", head=f'[Board "{at}"]\n') for at, each in enumerate(ours, 1)
    )
    found = json.loads(review("\n".join(boards), "--pair", "1", "--json").out)
    assert [found["ranking"][key] for key in ("place", "of", "percent", "field")] == [3, 3, 25.0, "NS"]
    assert [each["figure"] for each in found["boards"]] == [0, 100, 50, 0, 0, 0]
    assert found["costliest"] == ["4", "5", "1"]
    assert found["boards"][0]["field"] | {"lead": 0} == {
        "contract": "4S",
        "declarer": "N",
        "tricks": 10,
        "lead": 0,
        "score": 420,
        "tables": 2,
        "of": 2,
    }


MITCHELL = "board,NS,EW,contract,declarer,tricks\n1,1,1,4S,N,10\n1,3,3,4S,N,9\n"
NAMED = (
    "board,NS,EW,contract,declarer,tricks\n1,Ann Lee & Bo,Ann Wu & Cy,4S,N,10\n1,Di & Ed,Bob & Flo,4S,N,9\n"
    "1,Gus,Hal,4S,N,9\n"
)


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        (MITCHELL, ["--pair", "3"], "fits more than one pair: 3 EW, 3 NS."),
        (MITCHELL, ["--pair", "9"], "There is no pair `9`. The choices are 1 EW, 1 NS, 3 EW, 3 NS."),
        (MITCHELL, [], "Give --pair N or --player NAME."),
        (MITCHELL, ["--player", "Ann"], "name no players"),
        (NAMED, ["--player", "ann"], "fits more than one player: Ann Lee, Ann Wu."),
        (NAMED, ["--player", "Zoe"], "The players are Ann Lee, Ann Wu, Bo, Bob, Cy, Di, Ed, Flo, Gus, Hal."),
        (NAMED, ["--player", "Bo", "--pair", "1"], "--pair"),
    ],
)
def test_an_unclear_request_lists_the_choices(review, text, flags, words):
    ran = review(text, *flags, name="sheet.csv")
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


@pytest.mark.parametrize(
    ("text", "flags", "pair"),
    [
        *((MITCHELL, ["--pair", each], "3 EW") for each in ("3EW", "3 ew", "03 E-W")),
        (NAMED, ["--player", "bo"], "Ann Lee & Bo"),
        (NAMED, ["--player", "WU"], "Ann Wu & Cy"),
    ],
)
def test_a_pair_is_found_as_people_type_it(review, text, flags, pair):
    assert json.loads(review(text, *flags, "--json", name="sheet.csv").out)["pair"] == pair


def table(room, contract, tricks, players=""):
    return (
        f'{BOARD}[HomeTeam "Ash"]\n[VisitTeam "Oak"]\n[Room "{room}"]\n{players}'
        f'[Declarer "N"]\n[Contract "{contract}"]\n[Result "{tricks}"]\n\n'
    )


def test_a_team_has_one_line_for_its_two_tables(review):
    needs_solver()
    text = table("Open", "4S", 10) + table("Closed", "4S", 9)
    lines = [json.loads(review(text, "--pair", team, "--json").out)["boards"] for team in ("ash", "oak")]
    assert [[(b["figure"], b["where"], b["whose"]) for b in each] for each in lines] == [
        [(12, "play", "us")],
        [(-12, "play", "us")],
    ]


def test_a_name_in_both_rooms_counts_each_board_once(review, no_solver):
    rooms = table("Open", "4S", 10, '[North "Bot"]\n') + table("Closed", "4S", 9, '[East "Bot"]\n')
    found = json.loads(review(re.sub(r".*Team.*\n", "", rooms), "--player", "bot", "--json").out)
    assert (found["total"], len(found["boards"])) == (12, 1)


def test_own_hands_go_by_par_and_name_the_card(review):
    needs_solver()
    play = '[Declarer "N"]\n[Contract "4S"]\n[Result "11"]\n[Play "E"]\nH5 H6 H9 HJ\n*\n'
    text = f'{BOARD}[East "me"]\n{play}'
    found = json.loads(review(text, "--player", "me", "--json").out)
    board = found["boards"][0]
    assert (found["unit"], found["total"], board["field"], board["where"]) == ("par", -1, None, "lead")
    assert [(each["seat"], each["card"], each["cost"]) for each in board["cards"]] == [("E", "H5", 1)]
    assert "East's ♥5 costs a trick" in review(text, "--player", "me").out


def test_spades_has_bids_nils_sets_and_bags(cli):
    def totals(name):
        return json.loads(cli("review", SAMPLES / "spades-match.hand", "--player", name, "--json").out)[
            "totals"
        ]

    assert totals("south") == {
        "deals": 6,
        "bid": 23,
        "tricks": 23,
        "nils": 0,
        "nils_made": 0,
        "bags": 0,
        "sets": 1,
    }
    assert [totals("E")[key] for key in ("nils", "nils_made", "bags")] == [1, 1, 2]


def test_names_stay_text_and_wide_letters_keep_the_columns(review, no_solver):
    rows = "{0},<i>A</i> & **B**,C & D,4S,N,9\n{0},E & F,G & H,4S,N,10\n{0},I & J,K & L,4S,N,10\n"
    text = "board,NS,EW,contract,declarer,tricks\n" + rows.format("1") + rows.format("決勝2")
    plain, markdown, html = (
        review(text, "--player", "**B**", "--to", to, name="sheet.csv").out
        for to in ("text", "markdown", "html")
    )
    assert plain.startswith("How did we do? <i>A</i> & **B**\n")
    assert markdown.startswith("# How did we do? &lt;i&gt;A&lt;/i&gt; &amp; \\*\\*B\\*\\*\n")
    assert "\n**Place 3 of 3 N–S, with 0.00%.**\n" in markdown
    assert "<h1>How did we do? &lt;i&gt;A&lt;/i&gt; &amp; **B**</h1>" in html
    assert len({width(each) for each in re.findall(r"(?m)^.*│", plain)}) == 1
    assert len({width(each) for each in re.findall(r"(?m)^\|.*", markdown)}) == 1


def test_a_damaged_board_is_reported_and_the_rest_count(review, no_solver):
    text = evening("4S N 9", "4S N 10") + '\n[Board "5"]\n[Deal "N:AK"]\n'
    ran = review(text, "--pair", "1")
    assert (ran.status, "club.pbn:" in ran.err, "Board 4: 0%" in ran.out) == (1, True, True)


def test_the_boards_of_a_part_add_up():
    parts = (("contract", 7, 5, 1), ("lead", 2, 1, 1))
    said = str(Message("review.tally", won=False, parts=parts))
    assert "7 in the contract (5 ours, 1 theirs, 1 unclear), 2 in the lead (1 ours, 1 theirs)." in said
