"""Deals on a theme, checked with the solver and the story as a teacher would meet them."""

import json
import sys
from functools import cache
from importlib.util import find_spec

import pytest

from handrec.analysis.solver import card_values, trick_table
from handrec.commands.dealing import DealRequest, deals_for, themes_for
from handrec.engine.match import judge_deal
from handrec.files.defaults import defaults_from
from handrec.games import GAMES
from handrec.model.cards import CODES, NOTRUMP, SUIT_MASKS
from handrec.narrate.story import themes_told, thread_of
from tests.support import needs

THEMES = themes_for(GAMES["minibridge"])
MINIBRIDGE = ("deal", "--game", "minibridge", "--seed", "1")


@pytest.fixture
def solver():
    needs(find_spec("endplay"), "the `solver` extra")


@cache
def lesson(theme):
    defaults = defaults_from("minibridge", None)
    (deal,) = deals_for(DealRequest({}, seed=1, both_ways=True, themes=theme), defaults)
    return judge_deal(deal, defaults.rules(), defaults.rules().fresh)


def over(line):
    return line.tricks[line.seating.side_of(line.declarer)] - line.opening.target


@pytest.mark.usefixtures("solver")
class TestWithTheSolver:
    @pytest.mark.parametrize("theme", THEMES)
    def test_the_line_makes_and_the_mistake_fails(self, theme):
        line = lesson(theme)
        (mistake,) = line.variations
        assert (line.valid, mistake.valid, line.contract.kind, over(line)) == (True, True, "game", 0)
        assert over(mistake) < 0
        assert theme in {"choose-trumps", *themes_told(line)}

    @pytest.mark.parametrize("theme", THEMES)
    def test_once_the_mistake_has_cost_the_contract_no_more_is_thrown_away(self, theme):
        (line,) = lesson(theme).variations
        lost = [t for t in line.steps.tricks if not line.seating.same_side(t.winner, line.declarer)]
        for trick in line.steps.tricks[lost[13 - line.opening.target].number + 1 :]:
            for at in (each for each in trick.cards if line.seating.same_side(each.seat, line.declarer)):
                values = card_values(at)
                assert values[at.card] == max(values.values())

    @pytest.mark.parametrize("theme", THEMES)
    def test_the_deal_is_clean_and_makes_against_any_lead(self, theme):
        line = lesson(theme)
        lengths = [[(hand & mask).bit_count() for mask in SUIT_MASKS] for hand in line.holdings.known]
        hand, left, dummy, right = (lengths[seat] for seat in line.seating.clockwise(line.declarer))
        assert all(1 <= length <= 6 for length in hand + left + dummy + right)
        if line.trumps == NOTRUMP:
            assert min(hand + dummy) >= 2
        else:
            assert max(left[line.trumps], right[line.trumps]) <= 3 <= dummy[line.trumps] <= hand[line.trumps]
        assert 13 - max(card_values(line.steps.cards[0]).values()) >= line.opening.target

    @pytest.mark.parametrize("theme", THEMES)
    def test_the_answers_are_the_cards_of_their_suits_that_make(self, theme):
        line = lesson(theme)
        (question,) = (mark for mark in line.deal.marks if mark.kind == "question" and mark.spot[0] == "play")
        at, answers = line.steps.cards[question.spot[1]], set(question.answer.split())
        won = sum(line.seating.same_side(t.winner, at.seat) for t in line.steps.tricks[: at.trick_number])
        makes = {CODES[card] for card, more in card_values(at).items() if won + more >= line.opening.target}
        assert CODES[at.card] in answers
        assert answers == {card for card in makes if card[0] in {each[0] for each in answers}}

    def test_the_lead_gives_away_no_trick_before_the_question(self):
        defaults = defaults_from("minibridge", None)
        for deal in deals_for(DealRequest({}, seed=5, how_many=3, play=True, themes="promotion"), defaults):
            line = judge_deal(deal, defaults.rules(), defaults.rules().fresh)
            assert thread_of(line).course.ledger[0] == "sure"

    def test_every_other_game_fails_by_two(self):
        line = lesson("choose-trumps")
        table = trick_table(line.holdings.known)
        others = [table[each][line.declarer] - need for each, need in enumerate((10, 10, 11, 11, 9))]
        assert sorted(others)[-2] <= -2

    def test_a_course_takes_its_themes_in_turn_and_the_seed_fixes_the_cards(self, cli):
        course = (*MINIBRIDGE, "--theme", "top-tricks, Hold-up", "--count", "3", "--declarer", "W")
        dealt, played = cli(*course).out, cli(*course, "--play", "--jobs", "2").out
        assert [line for line in dealt.splitlines() if line.startswith("tag Theme")] == [
            f"tag Theme: {theme}" for theme in ("top-tricks", "hold-up", "top-tricks")
        ]
        assert set(dealt.splitlines()) < set(played.splitlines())
        assert ("play:" in dealt, "variation" in played, played.count("by West")) == (False, False, 3)

    def test_makes(self, cli):
        record = cli(*MINIBRIDGE, "--count", "4", "--points", "25", "--makes", "--play").out
        results = [json.loads(line) for line in cli("validate", "-", "--json", stdin=record).out.splitlines()]
        scores = [each["score"]["NS" if each["declarer"] in "NS" else "EW"] for each in results]
        assert len(scores) == 4
        assert min(scores) >= 400


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--theme", "finess"), ", ".join(THEMES)),
        (("--theme", ""), "is not a theme"),
        (("--theme", "hold-up", "--fit", "major"), "played in notrump"),
        (("--theme", "draw-trumps", "--fit", "none"), "played in hearts or spades"),
        (("--theme", "finesse", "--points", "21-24"), "25 to 30 points"),
        (("--theme", "finesse", "--hand", "N: 7+ clubs"), "seven-card suit"),
        (("--theme", "finesse", "--rules", "children"), "no such contract"),
        (("--theme", "finesse,hold-up", "--count", "1"), "a deal each"),
        (("--theme", "finesse", "--perfect"), "its own line"),
    ],
)
def test_what_cannot_be_dealt_says_why(cli, flags, cause):
    ran = cli(*MINIBRIDGE, *flags)
    assert (ran.status, ran.out, cause in ran.err) == (2, "", True)


def test_the_list_has_a_line_for_every_theme(cli):
    shown = [line.split()[0] for line in cli(*MINIBRIDGE, "--theme", "list").out.splitlines()]
    assert [name for name in shown if name != "mixed"] == list(THEMES)


@pytest.mark.parametrize("flags", [("--theme", "finesse"), ("--makes",)])
def test_without_the_solver_one_line_says_how_to_get_it(cli, monkeypatch, flags):
    monkeypatch.setitem(sys.modules, "endplay", None)
    ran = cli(*MINIBRIDGE, *flags)
    assert (ran.status, ran.out, ran.err.count("\n"), "`solver` extra" in ran.err) == (2, "", 1, True)
