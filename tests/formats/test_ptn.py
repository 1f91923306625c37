"""Trickster's tables of three, and its first hand that bids itself."""

import pytest

import handrec
from tests.formats.pbn_boards import problems, result, spades

HANDS = ("AKQJT98765432.AKQJ..", ".T98765432.AKQJT987.", "..65432.AKQJT9876543")
ONE_SUIT_EACH = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
ALL_TRICKS = [f"S{rank} H{rank} D{rank} C{rank}" for rank in "AKQJT98765432"]
BIDS_ITSELF = '{"firstHandBidsItself":true}'


def three(dealer, first, hands=HANDS, names="", options="{}"):
    """The dealer holds every spade, and ruffs the first trick."""
    tags = {"GameCode": "Spades", "GameOptionsJson": options, "Dealer": dealer}
    tags |= {name: name[0] for name in names.split()} | {"Deal": f"{dealer}:{' '.join(hands)}"}
    text = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return f'{text}[Auction "{first}"]\n1 2 13\n[Play "{first}"]\nDA D2 S2\n'


@pytest.mark.parametrize(
    ("dealer", "first", "names", "seats"),
    [
        ("S", "W", "", "WES"),
        ("W", "E", "", "ESW"),
        ("E", "S", "", "SWE"),
        ("E", "S", "North East South", "SNE"),
        ("S", "N", "", "NES"),
    ],
)
def test_who_sits_at_a_table_of_three(dealer, first, names, seats):
    text = three(dealer, first, names=names)
    found = result(text)
    assert (found.bids, found.problems) == (dict(zip(seats, (1, 2, 13), strict=True)), [])
    record = handrec.parse(text)
    for name in ("text", "json"):
        assert handrec.parse(handrec.dumps(record, to=name)) == record


def test_a_dash_for_north():
    found = result(three("S", "W", (*HANDS[:2], "-", HANDS[2])))
    assert (found.bids, found.problems) == ({"W": 1, "E": 2, "S": 13}, [])


def test_a_list_of_names_cannot_seat_anyone_in_the_empty_seat():
    text = "game: spades\nrules: three\noption empty-seat: north\nplayers: Ann, Bo, Cy\nbids: S 5, W 5, E 5\n"
    [found] = handrec.validate(handrec.parse(text))
    assert [problem.rule for problem in found.problems] == ["syntax"]


def test_a_first_hand_that_bids_itself():
    found = result(spades(BIDS_ITSELF, None, ALL_TRICKS, Deal=ONE_SUIT_EACH, GameScores="S:0 0 0 0"))
    assert (found.score, found.problems) == ({"NS": 130, "EW": 0}, [])


def test_a_later_hand_of_that_game_has_bids():
    assert problems(spades(BIDS_ITSELF)) == []
    later = spades(BIDS_ITSELF, None, ALL_TRICKS, Deal=ONE_SUIT_EACH, GameScores="S:70 60 70 60")
    assert result(later).score is None
