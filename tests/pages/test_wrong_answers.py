"""In a lesson's quiz every answer is told something, and a wrong one where it leads."""

import pytest

from handrec.commands.dealing import DealRequest, deals_for
from handrec.engine.match import Referee
from handrec.files.defaults import defaults_from
from handrec.lessons.teacher import pupil_of
from handrec.model.cards import CODES
from handrec.pages.document import Document, PageOptions, own_renderer
from handrec.pages.quiz import Replies
from tests.support import needs_solver


def replies(game, themes):
    """For each question: its deal, the moves that may be made, and what they are told."""
    if game != "spades":
        needs_solver()
    defaults = defaults_from(game, None)
    for deal in deals_for(DealRequest({}, seed=4, both_ways=True, themes=themes), defaults):
        yield from replies_in(deal, defaults.rules())


def replies_in(deal, rules):
    look, words = PageOptions("html", "walkthrough", seat=pupil_of(deal)), own_renderer().words
    written = Document([Referee().judge(deal, rules)], [], look, words, None).deals[0]
    for stop in (stop for stop in written.stops if stop.quizzes):
        told = Replies(words, lambda note: note.text, str).at(written, stop)
        at = stop.choice.position
        yield deal, [CODES[card] for card in at.playable] if at else dict(told["choices"]), told


@pytest.mark.parametrize(
    ("game", "theme"),
    [
        ("minibridge", "choose-trumps"),
        ("minibridge", "finesse"),
        ("bridge", "stayman"),
        ("spades", "count-your-tricks"),
        ("spades", "cover-a-nil"),
        ("spades", "avoid-the-tenth-bag"),
    ],
)
def test_each_move_is_right_or_harmless_or_told_where_it_leads(game, theme):
    for _, moves, told in replies(game, theme):
        wrong = [move for each in told["wrong"] for move in each["moves"]]
        assert sorted([*told["right"], *told["harmless"], *wrong]) == sorted(moves)
        assert all(each["result"] for each in told["wrong"])
        assert theme == "choose-trumps" or all(each["tricks"] for each in told["wrong"])


def test_a_wrong_card_with_no_proved_cause_is_told_what_the_defenders_take():
    [(_, _, told)] = replies("minibridge", "discard-a-loser")
    reasons = [each["reason"] for each in told["wrong"] if not each["html"]]
    assert reasons and all(each.startswith("From here the defenders take ") for each in reasons)


def test_a_wrong_call_is_told_what_it_shows_and_how_the_bidding_goes_on():
    [(_, _, told)] = replies("bridge", "stayman")
    [transfer] = [each for each in told["wrong"] if each["moves"] == ["2H"]]
    assert "five or more spades" in transfer["reason"]
    assert transfer["tricks"][0].startswith("The bidding goes on: 2♥, Pass, ")


def test_a_finesse_that_is_not_needed_is_asked_as_one_that_is():
    asked = {}
    for deal, _, told in replies("minibridge", "finesse,mixed"):
        asked.setdefault(bool(deal.own.tag("Exception")), []).append(told)
    needed, needless = ([each["html"] for each in asked[is_wrong]] for is_wrong in (False, True))
    assert (needed, len(needed)) == (needless, 2)
    reasons = " ".join(told[0]["why"].lower() for told in asked.values())
    assert "finesse" not in reasons and "before" not in reasons
