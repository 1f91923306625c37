"""Diagrams pasted from a page, and Handviewer addresses with a parameter for each part."""

import re
from random import Random

import pytest

import handrec
from handrec.model.problems import ERROR_IDS
from tests.support import judged, rules_broken

DEAL = {
    "N": "A752.K843.62.QT4",
    "E": "6.972.JT873.A962",
    "S": "KQJ84.A6.KQ5.J73",
    "W": "T93.QJT5.A94.K85",
}
NAMES = {"N": "North", "E": "East", "S": "South", "W": "West"}
COLUMN = """\
Both vulnerable. South deals.

            NORTH
            ♠ A 7 5 2
            ♥ K 8 4 3
            ♦ 6 2
            ♣ Q 10 4
WEST                    EAST
♠ 10 9 3                ♠ 6
♥ Q J 10 5              ♥ 9 7 2
♦ A 9 4                 ♦ J 10 8 7 3
♣ K 8 5                 ♣ A 9 6 2
            SOUTH
            ♠ K Q J 8 4
            ♥ A 6
            ♦ K Q 5
            ♣ J 7 3

South   West    North   East
1♠      Pass    3♠*     Pass
4♠      All Pass

*Invites game

Opening lead: Queen of hearts
"""
ADDRESS = (
    "https://www.bridgebase.com/tools/handviewer.html?"
    "n=sA752hK843d62cQT4&s=sKQJ84hA6dKQ5cJ73&w=sT93hQJT5dA94cK85&d=s&v=n&b=7&a=1sp4sppp&p=HQHKH2H6&c=10"
)


def result(text):
    [found] = handrec.validate(handrec.parse(text))
    return found


def shuffled(random):
    pack = [(suit, rank) for suit in range(4) for rank in range(13)]
    random.shuffle(pack)

    def hand(cards):
        return ".".join(
            "".join("AKQJT98765432"[r] for s, r in sorted(cards) if s == suit) for suit in range(4)
        )

    return {seat: hand(pack[at::4]) for at, seat in enumerate("NESW")}


def laid_out(deal, random):
    """The deal as a compass or a row, in a house style picked at random."""
    marks = random.choice(
        [["♠", "♥", "♦", "♣"], ["♠ ", "♡ ", "♢ ", "♣ "], ["S: ", "H: ", "D: ", "C: "], [""] * 4]
    )
    gap, ten, void = random.choice(["", " "]), random.choice(["T", "10"]), random.choice(["-", "—", "void"])
    width, labelled = random.randint(28, 36), random.random() < 0.5
    compass = [{"N": width // 2}, {"W": 0, "E": width}, {"S": width // 2}]
    bands = random.choice([compass, [{seat: at * width for at, seat in enumerate("NESW")}]])

    def rows(seat):
        suits = [gap.join(suit).replace("T", ten) or void for suit in deal[seat].split(".")]
        return [NAMES[seat] if labelled else "", *map(str.__add__, marks, suits)]

    lines = []
    for band in bands:
        for cells in zip(*map(rows, band), strict=True):
            line = ""
            for column, cell in zip(band.values(), cells, strict=True):
                line = line.ljust(column) + cell
            lines.append(line)
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(4))
def test_a_deal_is_read_from_its_geometry_in_any_house_style(seed):
    random = Random(seed)
    for _ in range(40):
        deal = shuffled(random)
        text = laid_out(deal, random)
        assert result(text).hands == deal, text


def test_the_captions_auction_and_lead_of_a_column_are_read():
    found = result(COLUMN)
    assert (found.hands, found.dealer, found.contract, found.cards_played) == (DEAL, "S", "4S", 1)
    written = handrec.dumps(handrec.parse(COLUMN))
    assert "Invites game" in written
    assert "vul: both" in written


@pytest.mark.parametrize(
    "pasted",
    [
        COLUMN.replace(" ", "\xa0"),
        COLUMN.replace("\n", "\r\n"),
        COLUMN.replace("\n", "\n\n"),
        COLUMN.replace("♥", "♥\ufe0f"),
        "\n".join(" ".join(line.split()) for line in COLUMN.split("\n")),
        "\n".join(f"> {line}" for line in COLUMN.split("\n")),
        re.sub("([♥♦]|vulnerable)", "\x1b[31m\\1\x1b[0m", COLUMN),
    ],
    ids=[
        "hard spaces",
        "windows",
        "double spaced",
        "emoji",
        "spaces collapsed",
        "quoted in mail",
        "coloured",
    ],
)
def test_what_pasting_does_to_a_column_changes_nothing(pasted):
    found = result(pasted)
    assert (found.hands, found.contract, found.valid) == (DEAL, "4S", True)


def test_a_card_that_is_printed_twice_is_reported_and_not_mended():
    assert "duplicate-card" in rules_broken(COLUMN.replace("♠ 6", "♠ 7"))


def test_hands_whose_seats_are_not_shown_are_refused():
    hands = ["\n".join(map(str.__add__, "♠♥♦♣", DEAL[seat].split("."))) for seat in "NES"]
    [found] = judged("\n\n".join(hands))
    assert "do not show whose" in str(found.problems[0].message)


def test_a_hand_record_has_a_deal_under_each_board_number():
    found = handrec.validate(handrec.parse(f"Board 1\n{COLUMN}\nBoard 2\n{COLUMN}"))
    assert [(each.deal, each.hands) for each in found] == [("1", DEAL), ("2", DEAL)]


@pytest.mark.parametrize(
    "more", ["\nwords" * 400, "x" * 3000, "x" * (2 << 20)], ids=["long", "wide", "large"]
)
def test_a_diagram_past_the_limits_is_refused(more):
    assert rules_broken(COLUMN + more, "diagram") == ["limit"]


def test_an_address_gives_each_part_in_its_own_parameter():
    found = result(ADDRESS)
    assert (found.hands, found.deal, found.cards_played, found.score) == (DEAL, "7", 4, {"NS": 620, "EW": 0})


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (ADDRESS + "&d=w", "gives `d=` twice"),
        (ADDRESS.replace("v=n", "v=q"), "not understood in `v=`"),
        (ADDRESS.replace("4sppp", "4zppp"), "not understood in `a=`"),
        (ADDRESS.partition("?")[0] + "?myhand=M-1", "holds no deal"),
    ],
)
def test_a_faulty_address_names_its_parameter(address, cause):
    [found] = judged(address)
    assert cause in str(getattr(found, "problems", [found])[0].message)


@pytest.mark.parametrize(
    ("source", "format"), [(COLUMN, "diagram"), (ADDRESS, "lin")], ids=["column", "address"]
)
def test_no_damage_raises(source, format):
    random, splinters = (
        Random(1),
        [*"♠♥\t\n-x0&=%({", "10", "North", "Dealer: ", "Pass", "Board 2\n", "    ", ""],
    )
    for _ in range(200):
        text = source
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(text))
            text = text[:at] + random.choice(splinters) + text[at + random.randint(0, 9) :]
        assert set(rules_broken(text, format)) <= set(ERROR_IDS) - {"internal"}, text


@pytest.mark.parametrize("mark", [", ", ",", "-"])
def test_ranks_may_be_parted_by_commas_or_hyphens(mark):
    assert result(re.sub(r"(?<=[\dAKQJ]) (?=[\dAKQJ])", mark, COLUMN)).hands == DEAL


def in_one_row(seat):
    return " ".join(map(str.__add__, "♠♥♦♣", DEAL[seat].split(".")))


def test_a_hand_may_be_one_row_with_a_label_or_a_place():
    north, east, south, west = map(in_one_row, "NESW")
    assert result(f"West   {west}\nNorth  {north}\nEast   {east}\nSouth  {south}").hands == DEAL
    assert result(f"{north:>40}\n{west:<40}{east}\n{south:>40}").hands == DEAL
    assert rules_broken(f"{north}\n{east}\n{south}\n{west}", "diagram") == ["syntax"]


def test_a_hand_that_the_prose_quotes_is_not_part_of_the_diagram():
    assert result(f"{COLUMN}\nWhat would you lead from {in_one_row('W')} against game?").hands == DEAL


def test_a_compass_may_fall_between_wests_spades_and_easts():
    copied = COLUMN.replace("♠ 10 9 3                ♠ 6", "♠ 10 9 3\nN\nW   E\nS\n♠ 6")
    assert result(re.sub("NORTH|EAST|SOUTH|WEST", "", copied)).hands == DEAL


@pytest.mark.parametrize("card", ["heart queen", "queen of hearts", "♥Q"])
def test_the_lead_may_be_a_sentence(card):
    assert result(COLUMN.replace("Opening lead: Queen of hearts", f"West led the {card}.")).cards_played == 1


@pytest.mark.parametrize("slip", ["♦ K Q 6", "♦ K Q", "♦ K K 5", "♦ K Q 6 5"])
def test_a_fault_in_a_hand_is_placed_at_the_row_of_its_suit(slip):
    text = COLUMN.replace("♦ K Q 5", slip)
    [problem] = [each for each in result(text).problems if each.severity == "error"]
    assert text.split("\n")[problem.line - 1][problem.column - 1 :] == slip
