"""Mistake or guess, and what `analyse` prints of it."""

import json
from importlib.util import find_spec
from itertools import cycle

import pytest

from handrec.analysis.ending_search import ENDINGS
from handrec.analysis.layouts import chance_for, layouts
from handrec.analysis.verdict import LAYOUTS, HeadToHead, tallies_of, view_before
from handrec.model.cards import CODES
from tests.support import HANDS, json_lines, needs, outcome

GUESSED = """\
game: minibridge
players: Nia, Ed, Sue, Wes
ending: S to lead
N: ♠KJ ♥2
E: ♠Q3 ♥4
S: ♠54 ♥A
W: ♠A2 ♥3
contract: game in notrump by South
play:
S4 S2 SJ
"""
THROWN = """\
game: minibridge
players: Nia, Ed, Sue, Wes
ending: S to lead
N: ♠A2
E: ♠43
S: ♠K5
W: ♠76
contract: game in notrump by South
play:
SK S6 SA
"""
PLAYED = f"game: minibridge\ndealer: N\n{HANDS}contract: game in spades by South\nplay:\n"


@pytest.mark.parametrize(
    ("wins", "losses", "reason", "verdict"),
    [
        (24, 8, None, "mistake"),
        (23, 8, None, "unclear"),
        (16, 1, None, "unclear"),
        (8, 0, None, "mistake"),
        (7, 0, "missed-finesse", "unclear"),
        (2, 0, "did-not-draw-trumps", "mistake"),
        (2, 1, "did-not-draw-trumps", "guess"),
        (16, 8, None, "guess"),
        (17, 8, None, "unclear"),
    ],
)
def test_the_thresholds(wins, losses, reason, verdict):
    assert HeadToHead(wins, losses, wins - losses, LAYOUTS).verdict(reason) == verdict


class Watched:
    reach = ENDINGS.reach

    def __init__(self):
        self.tables = []

    def values(self, table):
        self.tables.append(table)
        return ENDINGS.values(table)


def test_the_verdict_rests_on_the_seats_view_alone():
    solved = []
    for text in (GUESSED, GUESSED.replace("♠Q3 ♥4", "♠AQ3").replace("♠A2 ♥3", "♠2 ♥43")):
        found, solver = outcome(text), Watched()
        played, view = found.steps.cards[-1], view_before(found, found.steps.cards[-1])
        [tally] = tallies_of(
            played, [CODES.index("SK")], layouts(view, chance_for(view)), solver.values
        ).values()
        assert tally.verdict(None) == "guess"
        solved.append(solver.tables)
    assert solved[0] == solved[1]


def lines_of(ran):
    return [" ".join(line.split()) for line in ran.out.rstrip().splitlines()]


def test_a_guess_is_not_blamed(cli):
    [cost] = json.loads(cli("analyse", "-", "--ending", "--json", stdin=GUESSED).out)["costs"]
    assert (cost["reason"], cost["verdict"]) == ("losing-finesse", "guess")
    assert cost["why"].endswith(
        "Putting up the ♠K would have saved a trick, but that was not clear from that seat."
    )
    assert "A mistake" not in cli("analyse", "-", "--ending", stdin=GUESSED).out


def test_brief_has_no_reasons_or_verdicts(cli):
    [cost] = json.loads(cli("analyse", "-", "--ending", "--json", "--brief", stdin=THROWN).out)["costs"]
    assert cost == {"trick": 1, "seat": "N", "card": "SA", "cost": 1, "better": ["S2"]}
    assert "mistake" not in cli("analyse", "-", "--ending", "--brief", stdin=THROWN).out


def test_the_summary_counts_mistakes_apart_from_guesses(cli, tmp_path):
    for name, text in {"a": THROWN, "b": THROWN, "c": GUESSED}.items():
        (tmp_path / f"{name}.hand").write_text(text, encoding="utf-8")
    ran = cli("analyse", tmp_path, "--ending")
    lines = lines_of(ran)
    assert "Trick 1: dummy's ♠A costs a trick. Better: ♠2." in lines
    assert (
        "Sue: two mistakes, one guess. "
        "Most frequent reason for a mistake: choosing the wrong card of a suit (twice)."
    ) in lines
    assert lines[-1].endswith("dummy's ♠J, played by Sue, costs a trick. It was not clear from that seat.")
    assert cli("analyse", tmp_path, "--ending", "--jobs", "2").out == ran.out


class TestWhatCannotBeProved:
    @pytest.fixture(autouse=True)
    def solver(self):
        needs(find_spec("endplay"), "the `solver` extra")

    def test_an_opening_lead_is_left_unclear(self, cli):
        [cost] = json.loads(
            cli("analyse", "-", "--json", stdin=PLAYED.replace("spades", "notrump") + "DA\n").out
        )["costs"]
        assert (cost["card"], cost["verdict"]) == ("DA", "unclear")

    @pytest.mark.parametrize(
        ("rest", "limit"),
        [
            (
                "HQ H3 H2 HA\nclaim: 11\n",
                "The play stops at trick 2, so no later card can be judged. "
                "With best play, declarer wins nine of the last twelve tricks.",
            ),
            (
                "HQ H3 C2 HA\nrevoke: trick 1 by East\n",
                "East revokes in trick 1. The play from there on is not analysed.",
            ),
            (
                "HQ H3 H2 HA\nN: ^L S2 S6 SK S3\n",
                "North leads out of turn to trick 2. The play from there on is not analysed.",
            ),
            ("HQ H3 C2 HA\n", "A card in trick 1 breaks the rules. The play from there on is not analysed."),
        ],
    )
    def test_play_that_ends_early_or_goes_wrong(self, cli, rest, limit):
        [found] = json_lines(cli("analyse", "-", "--json", stdin=PLAYED + rest).out)
        assert (found["costs"], found["limit"]) == ([], limit)
        lines = lines_of(cli("analyse", "-", stdin=PLAYED + rest))
        assert lines[lines.index(limit) - 1] == "No card costs a trick, as far as the play can be analysed."

    def test_hidden_hands(self, cli):
        hidden = "\n".join(line for line in PLAYED.splitlines() if line[:2] not in ("E:", "W:"))
        [found] = json_lines(cli("analyse", "-", "--json", stdin=hidden + "\nHQ H3 H2 HA\n").out)
        assert found["costs"] is None
        assert found["limit"] == "Not analysed: the solver needs all four hands."
        told = cli("analyse", "-", stdin=hidden + "\nHQ H3 H2 HA\nH6 HT HK S6\n").out
        assert ("ruff" in told, "cost" in told) == (True, False)


@pytest.mark.parametrize(("needs", "verdict"), [(1, "unclear"), (2, "mistake")])
def test_making_sure_of_the_contract_is_no_mistake(needs, verdict):
    """The card played always makes one trick. The other mostly makes two, and sometimes none."""
    played = outcome(GUESSED).steps.cards[-1]
    king, instead = CODES.index("SK"), cycle([0, 2, 2, 2, 2, 2])
    guesses = ([number] * 4 for number in range(LAYOUTS))
    tallies = tallies_of(played, [king], guesses, lambda _: {played.card: 1, king: next(instead)}, needs)
    assert tallies[king].verdict(None) == verdict
