"""LIN as Handviewer wants it, and as it comes out of links."""

import warnings
from itertools import product
from urllib.parse import quote, quote_plus

import pytest

import handrec
from tests.formats.lin_boards import (
    CALLS,
    CARDS,
    HANDS,
    MADE,
    VIEWER,
    board,
    deal,
    deals,
    marks,
    match,
    problems,
    results,
    table,
)
from tests.support import judged

DEALT = "game: bridge\nN: A752.K843.62.QT4\nE: 6.972.JT873.A962\nS: KQJ84.A6.KQ5.J73\nvul: none\n"


def as_lin(text):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return handrec.dumps(handrec.parse(text), to="lin")


def contracts(text):
    return [(found.contract, found.declarer) for found in results(text)]


@pytest.mark.parametrize("text", ["dt|P4SS|" + board(CARDS + "mc|10|"), board(f"dt|p4ss|{CARDS}mc|10|")])
def test_a_contract_with_no_auction(text):
    [found] = results(text)
    assert (found.score, found.problems) == (MADE, [])


@pytest.mark.parametrize(
    "layout", ["dt|{}|md|3HANDS|", "dt|{}|\nmd|3HANDS|\n", "md|3HANDS|dt|{}|\n", "qx|o1|md|3HANDS|dt|{}|"]
)
def test_each_dt_goes_to_its_own_board(layout):
    text = "".join(layout.format(code).replace("HANDS", HANDS) for code in ("P4SS", "P3NN"))
    assert contracts(text) == [("4S", "S"), ("3NT", "N")]


def test_dt_denies_no_double():
    assert contracts(match("4SSx=", table("o17", "dt|P4SS|"))) == [("4SX", "S")]


def test_other_values_of_dt():
    assert problems("dt|NSA|" + board()) == []
    assert problems("dt|P4ZS|" + board(CARDS)) == ["error syntax"]
    assert problems("dt|P4HS|" + board()) == ["error contract"]


@pytest.mark.parametrize(("dealer", "declarer", "double"), list(product("NESW", "NE", ("", "X", "XX"))))
def test_the_shortest_auction_is_made_up_and_says_so(dealer, declarer, double):
    text = as_lin(f"{DEALT}dealer: {dealer}\ncontract: 3NT{double} by {declarer}\nresult: 7\n")
    assert (contracts(text), problems(text)) == ([(f"3NT{double}", declarer)], [])
    assert "rs|" not in text
    assert "made up" in marks(text)[0][2]


def test_an_auction_that_breaks_off_is_completed():
    text = as_lin(f"{DEALT}dealer: S\nauction: 1S P 2S\ncontract: 4S by S\nlead: HQ\n")
    assert " ".join(deal(text).auction) == "1S P 2S P 4S P P P"


def test_no_dealer_is_made_up():
    text = as_lin(f"{DEALT}contract: 4S by S\nlead: HQ\nclaim: 10\n")
    assert ("dt|P4SS|" in text, "mb|" in text, results(text)[0].score) == (True, False, MADE)


def test_an_ending_keeps_its_leader_and_play():
    ending = deal("dt|PWH|md|0SAK,SQJ,S3H2,ST9|pc|SQ|pc|S3|pc|S9|pc|SA|")
    again = deal(handrec.dumps(handrec.Record((ending,)), to="lin"))
    assert (again.on_lead, again.trumps, len(again.play)) == (3, 1, 4)


@pytest.mark.parametrize(
    "escape",
    [lambda lin: quote(lin, safe="|"), quote, quote_plus, lambda lin: "lin=" + quote(lin), lambda lin: lin],
)
def test_lin_copied_out_of_a_link(escape):
    lin = "pn|Ada Lee,Bo,Cy,Di|" + board(CALLS + "nt|5+ cards, 50%25 or so|mc|10|").strip()
    assert handrec.parse(f"{escape(lin)}\n{escape(lin)}\n").deals == deals(f"{lin}\n{lin}\n")
    assert marks(escape(lin))[0][2] == "5+ cards, 50%25 or so"


def test_a_link_in_a_note_is_text():
    link = f"{VIEWER}lin={quote(board())}"
    assert marks(board(f"nt|{link}|"))[0][2] == link


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("pi%u0119%u0107%20pik%F3w", "pięć pików"),
        ("pik%C3%B3w", "pików"),
        ("%uD83D%uDE00%25u0119", "😀%u0119"),
    ],
)
def test_escapes_in_a_link(written, meant):
    assert marks(f"{VIEWER}a=1S({written})")[0][2] == meant
    assert marks(f"{VIEWER}lin=md|3{HANDS}|mb|1S|an|{written}|")[0][2] == meant


def test_a_name_is_decoded_once():
    assert deal(f"{VIEWER}a=1S&nn=A%2BB+C%2520").own.players[0] == "A+B C%20"


@pytest.mark.parametrize(
    "link", ["https://example.org/b.html?deal=(A752.K843)", "https://example.org/?s=my+deal"]
)
def test_a_link_of_another_kind(link):
    [problem] = judged(link, "lin")
    assert (problem.rule, "only the links" in problem.message) == ("unsupported", True)


@pytest.mark.parametrize("moves", ["mb|1S|mv|d|mb|ppp|mc|7|", "mb|1S||d|mb|ppp|mc|7|", CALLS + "mc|10|sv|b|"])
def test_a_slip_that_would_change_the_score(moves):
    [found] = judged(board(moves), "lin")
    assert (found.valid, found.score) == (False, None)


def test_a_second_claim_after_more_play_stands():
    [found] = results(board(f"{CALLS}mc|11|{CARDS}mc|10|"))
    assert (found.valid, found.score) == (True, MADE)


@pytest.mark.parametrize("template", [VIEWER + "a=1s?{}", board("mb|1S|mb|?|mb|{}|")])
def test_a_question_mark_ends_the_calls(template):
    assert problems(template.format("")) == []
    assert problems(template.format("ppp")) == ["error syntax"]
