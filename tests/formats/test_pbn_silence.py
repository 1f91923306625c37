"""Nothing that a PBN or PTN file states is skipped in silence."""

import pytest

import handrec
from tests.formats.pbn_boards import (
    CALLS,
    FULL,
    MADE,
    ROWS,
    bare,
    deal,
    deals,
    game,
    problems,
    result,
    spades,
)
from tests.support import judged

QUIRK = ["warning quirk"]


def said(text):
    return [problem for each in judged(text, "pbn") for problem in each.problems]


@pytest.mark.parametrize("score", ["990 NS", "42O", "NS", "NS 420 NS 450", "N 420", "NS 420?"])
def test_a_score_that_cannot_be_read(score):
    [problem] = said(game(Score=score))
    assert (problem.rule, problem.line, score in problem.message) == ("quirk", 8, True)
    assert deal(game(Score=score)).own.tag("Score").value == score


@pytest.mark.parametrize("score", ["A+", "Ave-", "60%/40%", "NS A+ EW A-", "^420"])
def test_an_adjusted_score_is_no_slip(score):
    assert problems(game(Score=score)) == []


@pytest.mark.parametrize("tags", [{"Contract": "Pass"}, {"Contract": None, "calls": "AP"}])
def test_tricks_in_a_deal_that_was_passed_out(tags):
    assert problems(game(**tags)) == ["error result"]
    assert problems(game(**tags, Result="NS 0 EW 0")) == []


def test_boards_with_no_deal_and_no_line_between():
    text = game(Deal=None, Score="420") + game(Board="2", Deal=None, Score="9990")
    assert [each.label for each in deals(text)] == ["1", "2"]
    assert [(each.rule, each.line) for each in said(text)] == [("quirk", 8), ("score", 14)]


def test_tables_with_no_deal_and_no_line_between():
    text = game(Deal=None) + game(Deal=None, Result="9")
    assert ([each.result.value for each in deals(text)], problems(text)) == ([10, 9], QUIRK)


@pytest.mark.parametrize("tag", ["Dealer", "Deal ", "Declarer", "Result", "Auction", "Play"])
def test_an_empty_line_inside_a_board_is_named(tag):
    text = FULL.replace(f"[{tag}", f"\n[{tag}")
    line = text.split("\n").index("") + 1
    assert [each.line for each in said(text) if f"empty line {line} " in each.message] == [line]


@pytest.mark.parametrize("tail", ['[ScoreTable "Round;Table"]\n1 1\n', '[Annotator "Bo"]\n'])
def test_tags_that_are_no_board_join_their_neighbour(tail):
    assert deals(f"{game()}\n{tail}") == deals(game() + tail)
    assert deals(f'[Event "Cup"]\n\n{game()}') == deals(f'[Event "Cup"]\n{game()}')


def test_a_result_that_is_the_tricks_so_far():
    text = game(CALLS, ROWS[:2], Result="2")
    found = result(text)
    assert (found.complete, found.score, found.cards_played, found.problems) == (False, None, 8, [])
    assert result(handrec.dumps(handrec.parse(text), to="pbn")).score is None
    assert result(game(CALLS, ROWS[:2], Result="EW 0")).score is None


def test_a_result_that_is_final():
    down_eight = {"NS": 0, "EW": 400}
    assert result(game(CALLS, [*ROWS[:2], "*"], Result="2")).score == down_eight
    assert result(game(CALLS, ROWS[:2], Result="2", Score="-400")).score == down_eight
    assert result(game(CALLS, ROWS[:2])).score == MADE


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (game(CALLS, [*ROWS[:2], "+"], Result="1"), "won 2 so far"),
        (game(Vulnerable=None, Vulnerability="NS"), "`Vulnerable`"),
        (game(Scroe="9990"), "`Score`"),
        (game(Room="Open", tail="9990\n"), "part of no tag"),
        (game(BCFlags="1f", tail='Score "9990"]\n'), "lost its `["),
        (game(tail="HQ H3 H2 HA\n*\n"), "no Play tag"),
        (game(CALLS.replace("2S", '"7NT" 2S')), "no move"),
        (game(CALLS.replace("2S", "2S }")), "closes no comment"),
        (game(CALLS + " ^I"), "no move"),
        (game(CALLS, ["HQ H3 H2 HA {one", "S3 S2 S6 SK {two}"]), "lost its `}`"),
        (game(CALLS.replace("2S", "2S =1="), tail='[Note "1:weak"]\n[Note "1:strong"]\n'), "twice"),
        (game().replace('"4S"', "“4S”"), "should look like"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_slip_is_one_warning_that_names_it(text, named):
    assert [(each.severity, named in each.message) for each in said(text)] == [("warning", True)]


def test_tags_that_only_resemble_a_checked_one():
    assert problems(bare(Deal=None, DealId="7", ScoreMP="3", ParContract="4S", Player="Bo")) == []


def test_a_problem_with_a_note_is_placed_on_it():
    found = deal(game(tail='[Room "Open"]\n{South holds the ace.}\n'))
    span = found.source.locate_note(found.marks[0])
    assert (span.line, span.column, span.length) == (9, 2, 20)


@pytest.mark.parametrize(
    "setting",
    ['"tenBonus":1', '"nilPoints":50', '"mercyRule":2', '"failBidScoring":0', '"playTo":[1]', '"odd":0.5'],
)
def test_a_ptn_setting_that_is_not_known(setting):
    [problem] = said(spades(f"{{{setting}}}"))
    assert (problem.severity, setting.split('"')[1] in problem.message) == ("warning", True)


def test_ptn_settings_that_change_nothing():
    assert problems(spades('{"players":4,"tenBagsPenalty":true,"mercyRule":0,"noChat":true}')) == []


def test_spades_with_no_game_code():
    assert ["GameCode" in each.message for each in said(spades(GameCode=None))] == [True]


def test_ptn_bids_that_begin_at_the_wrong_seat():
    assert problems(spades(Auction="S")) == ["error turn"]


def test_rows_in_the_order_played_are_named():
    found = said(game(CALLS, [ROWS[0], "SK S3 S2 S6"]))
    assert [each.rule for each in found] == ["quirk", "card-not-held"]
    assert "order played" in found[0].message
