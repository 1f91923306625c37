"""Double-dummy analysis, and what happens without the solver."""

import json
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from tests.support import HANDS, SAMPLES, json_lines, needs

SAMPLE = SAMPLES / "game-in-spades.hand"
# North's ace wins one trick at once, or two after the finesse.
ENDING = """\
game: bridge
ending: S to lead
trumps: none
N: ♠AQ ♥- ♦- ♣-
E: ♠32 ♥- ♦- ♣-
S: ♠54 ♥- ♦- ♣-
W: ♠K6 ♥- ♦- ♣-
play:
S: S4 S6 SA S2
"""
# South throws the ace of hearts on dummy's king.
WASTEFUL = (
    f"game: minibridge\ndealer: N\n{HANDS}contract: game in spades by South\nplay:\n1. W: HQ HK H2 HA\n"
)


@pytest.fixture
def solver():
    needs(find_spec("endplay"), "the `solver` extra")


@pytest.mark.usefixtures("solver")
class TestWithTheSolver:
    def test_what_each_contract_makes(self, cli):
        found = json.loads(cli("analyse", SAMPLE, "--json").out)
        assert (found["tricks"]["S"]["S"], found["tricks"]["S"]["NT"], found["costs"]) == (10, 8, [])
        assert found["best"] == [{"declarer": "S", "contract": "game S", "tricks": 10, "score": 420}]

    def test_the_other_spelling_and_standard_input(self, cli):
        ran = cli("analyze", "-", stdin=WASTEFUL)
        assert "    South  10   7   6   7   8\n" in ran.out
        assert "Trick 1: South's ♥A costs a trick. Better: ♥6." in ran.out

    def test_each_side_at_bridge(self, cli):
        best = json.loads(cli("analyse", "-", "--json", stdin=f"game: bridge\nvul: all\n{HANDS}").out)["best"]
        assert [(each["contract"], each["score"]) for each in best] == [("4S", 620), ("1D", 70)]

    def test_the_card_that_cost_a_trick_in_an_ending(self, cli):
        found = json.loads(cli("analyse", "-", "--json", stdin=ENDING).out)
        assert [(each["seat"], each["card"], each["cost"], each["better"]) for each in found["costs"]] == [
            ("N", "SA", 1, ["SQ"])
        ]

    @pytest.mark.parametrize("to", ["markdown", "html"])
    def test_render_marks_the_turning_point(self, cli, to):
        plain = cli("render", "-", "--to", to, stdin=ENDING)
        marked = cli("render", "-", "--to", to, "--analyse", stdin=ENDING)
        assert marked.status == 0
        assert marked.out.lower().count("all cards seen") > plain.out.lower().count("all cards seen")

    def test_perfect_play_costs_no_trick(self, cli):
        record = cli("deal", "--game", "minibridge", "--seed", "2", "--perfect").out
        result = json.loads(cli("validate", "-", "--json", stdin=record).out)
        found = json.loads(cli("analyse", "-", "--json", stdin=record).out)
        declarer, strain = result["declarer"], result["contract"].split()[1]
        assert (result["valid"], result["cards_played"], found["costs"]) == (True, 52, [])
        assert result["tricks"]["NS" if declarer in "NS" else "EW"] == found["tricks"][declarer][strain]

    def test_play_is_analysed_up_to_an_error(self, cli):
        ran = cli("analyse", "-", stdin=ENDING.replace("SA S2", "SA HA"))
        assert (ran.status, "error[card-not-held]" in ran.err) == (1, True)

    def test_play_is_analysed_up_to_a_revoke(self, cli):
        revoked = WASTEFUL.replace("HK H2 HA", "HK C2 HA") + "revoke: trick 1 by East\n"
        found = json.loads(cli("analyse", "-", "--json", stdin=revoked).out)
        assert (
            json.loads(cli("validate", "-", "--json", stdin=revoked).out)["cards_played"],
            found["costs"],
        ) == (4, [])

    def test_hidden_hands_are_not_analysed(self, cli):
        ran = cli("analyse", "-", stdin="game: bridge\ncontract: 4S by South\n")
        assert (ran.status, "needs all four hands" in ran.out) == (0, True)

    def test_spades_with_no_play_stops_no_other_deal(self, cli):
        spades = f"game: spades\n{HANDS}"
        ran = cli("analyse", "-", stdin=spades)
        assert (ran.status, "none was played" in ran.out) == (0, True)
        ran = cli("analyse", "-", "--json", stdin=f"```handrec\n{spades}```\n```handrec\n{ENDING}```\n")
        assert [bool(each["costs"]) for each in json_lines(ran.out)] == [False, True]


@pytest.mark.parametrize("call", [("analyse", SAMPLE), ("deal", "--game", "bridge", "--perfect")])
def test_without_the_solver_one_line_says_how_to_get_it(cli, monkeypatch, call):
    monkeypatch.setitem(sys.modules, "endplay", None)
    ran = cli(*call)
    assert (ran.status, ran.out, ran.err.count("\n"), "'.[solver]'" in ran.err) == (2, "", 1, True)
    assert cli("render", SAMPLE).status == 0


@pytest.mark.parametrize(("python", "too_new"), [((3, 13, 5), False), ((3, 14, 0), True)])
def test_where_the_extra_installs_nothing_the_advice_is_another_python(cli, monkeypatch, python, too_new):
    monkeypatch.setitem(sys.modules, "endplay", None)
    monkeypatch.setattr("handrec.analysis.solver.sys", SimpleNamespace(version_info=python))
    assert ("python3.13 -m venv" in cli("analyse", SAMPLE).err) == too_new
