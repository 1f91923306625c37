"""A deal from the bank, on a board of another number."""

import pytest

import handrec
from handrec.analysis import dds
from handrec.commands.dealing import LessonSeries
from handrec.engine.match import Referee
from handrec.games import rules_for
from handrec.lessons.teacher import pupil_of
from handrec.model.record import Head
from handrec.model.seating import VULNERABILITIES, WEST
from handrec.robots.host import host_for
from handrec.studio import bank
from tests.pages.test_wrong_answers import replies_in
from tests.support import needs_solver


@pytest.mark.parametrize(
    ("game", "theme"), [("bridge", "top-tricks"), ("bridge", "stayman"), ("minibridge", "top-tricks")]
)
def test_it_is_turned_to_that_boards_dealer_and_scored_again(game, theme):
    needs_solver()
    rules = rules_for(head := Head(game=game))
    first = bank.on_theme(LessonSeries(head, (), (theme,), 1), 1)
    fourth = bank.on_board(first, host_for(rules), 4)
    judged = Referee().judge(fourth, rules)
    assert (fourth.dealer, judged.problems, judged.variations[0].problems) == (WEST, (), ())
    assert fourth.hands[pupil_of(fourth)] == first.hands[pupil_of(first)]
    if game == "bridge":
        assert VULNERABILITIES[fourth.vul] == "both"


def test_a_quiz_with_no_solver_still_knows_the_harmless_cards(monkeypatch):
    needs_solver()
    [text] = bank.dealt([bank.BankEntry("minibridge", "finesse", 1)], 1, lambda: None)["minibridge"][
        "finesse"
    ]
    rules = rules_for(Head(game="minibridge"))
    deal = bank.on_board(handrec.parse(text).deals[0], host_for(rules), 4)

    def harmless():
        return [set(told["harmless"]) for _, _, told in replies_in(deal, rules)]

    proved = harmless()
    monkeypatch.setattr(dds, "folder", lambda: None)
    assert harmless() == proved and any(proved)
