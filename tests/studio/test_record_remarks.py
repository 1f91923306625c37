"""Notes, questions and variations by touch, the pad's corrections, and what Save and Share take."""

from random import Random

import pytest

import handrec
from handrec.pages.writeup import WriteUp
from handrec.studio.draft import read_draft
from tests.studio import support
from tests.studio.test_recording import BRIDGE, HANDS, PLAYING, SAMPLES, TABLES, ask, dealt, offered, on_pad

AWKWARD = "} a {brace} \\ => #1 <b>\nboard 2\nvariation: no\n?"
PLAYED = f"{BRIDGE}auction: P P 1S P 3S! $2 P 4S AP # mine\nplay:\n1. W: HQ HK H2 H6\n2. N: SA S6\n"


def sample(name):
    return (SAMPLES / f"{name}.hand").read_text(encoding="utf-8")


def remark(text, kind, at, words="", moves="", **fields):
    return ask("remark", text, kind=kind, at=at, words=words, moves=moves, **fields)


def places(text, kind, **fields):
    return ask("places", text, kind=kind, **fields)["places"]


def errors(view):
    return [each["message"] for each in view["problems"] if each["severity"] == "error"]


def each_record():
    for name in ("game-in-spades", "minibridge-lesson", "spades-nil", "spades-pass", "spades-for-three"):
        yield pytest.param(sample(name), id=name)
    yield pytest.param(PLAYED, id="alerts")
    yield pytest.param(f"{PLAYING}lead: HQ\n", id="lead")
    yield pytest.param(f"{PLAYING}play:\n1. W: ♥Q N: ♥K E: ♥2 S: ♥6 won by N\n", id="log")


RECORDS = list(each_record())


def spread(found):
    return [*found[:10], *found[11:-1:17], found[-1]]


@pytest.mark.parametrize("text", RECORDS)
def test_a_note_stays_text_at_any_move_and_can_be_taken_out(text):
    for place in spread(places(text, "note", deal=0)):
        noted = remark(text, "note", place["at"], AWKWARD, deal=0)
        assert errors(noted) == []
        [there] = [each for each in places(noted["text"], "note", deal=0) if each["words"] == AWKWARD]
        assert there["at"] == place["at"]
        if not place["words"]:
            assert remark(noted["text"], "note", place["at"], deal=0)["text"] == text


@pytest.mark.parametrize("text", RECORDS)
def test_a_question_is_asked_before_its_move_with_the_answers_that_were_ticked(text):
    for place in spread(places(text, "question", deal=0)):
        right = [move for move, _ in place["moves"]][-2:]
        asking = remark(text, "question", place["at"], AWKWARD, ",".join(right), deal=0)
        assert errors(asking) == []
        stops = WriteUp(read_draft(asking["text"], 0).outcome).stops
        [(stop, quiz)] = [
            (at, quiz)
            for at, each in enumerate(stops)
            for quiz in each.quizzes
            if quiz.question.text == AWKWARD
        ]
        assert list(quiz.named) == right
        again = ask("places", asking["text"], kind="question", stop=stop, deal=0)
        assert again["places"][again["chosen"]] == place | {"words": AWKWARD, "right": right}


@pytest.mark.parametrize("text", RECORDS)
def test_a_variation_parts_at_any_move_and_leaves_the_deal_as_it_was(text):
    for place in spread(places(text, "variation", deal=0)):
        move = place["moves"][-1][0]
        view = remark(text, "variation", place["at"], "{Try} #2", move, deal=0)
        if "passed" in text and place["name"].endswith("nil"):  # the pass and the play rest on that bid
            assert "pass" in view["error"]
            continue
        assert errors(view) == []
        assert view["ways"][view["way"]].endswith(": {Try} #2")
        theirs = places(view["text"], "question", deal=0, way=view["way"])
        assert next(each["right"] for each in theirs if each["at"] == place["at"]) == [move]
        assert ask("drop-variation", view["text"], deal=0, way=view["way"])["text"] == text


@pytest.mark.parametrize(("game", "preset"), TABLES)
def test_variations_are_played_on_at_each_kind_of_table(game, preset):
    random = Random(7)
    view = dealt(game, preset, random)

    def go_on(view, moves):
        for _ in range(moves):
            if open_to := offered(view):
                view = ask("move", view["text"], move=random.choice(open_to[:4]), way=view["way"])
                assert errors(view) == []
        return view

    view = go_on(view, 22)
    main = view["text"]
    for pick in (-1, -2, 0):  # each from the one before, and the last from the deal's first choice
        way = view["way"] if pick else 0
        place = places(view["text"], "variation", way=way)[pick]
        view = go_on(remark(view["text"], "variation", place["at"], "", place["moves"][0][0], way=way), 7)
        assert view["text"].startswith(main)
    assert (len(view["ways"]), errors(view)) == (4, [])


def test_a_variation_has_its_own_moves_notes_and_take_back():
    view = remark(PLAYED, "variation", 9, moves="H3")
    assert view["text"] == f"{PLAYED}\nvariation: With ♥3 instead\nplay:\n1. W: HQ H3\n"
    assert not ask("take-back", view["text"], way=1)["desk"]["undo"]
    text = remark(ask("move", view["text"], move="H2", way=1)["text"], "note", 9, "Duck.", way=1)["text"]
    assert text.endswith("1. W: HQ H3 { Duck. } H2\n")
    assert ask("take-back", text, way=1)["text"].endswith("1. W: HQ H3 { Duck. }\n")
    assert ask("move", text, move="S4")["text"] == text.replace("SA S6", "SA S6 S4")
    assert [ask("check", text, line=line)["way"] for line in (9, 13)] == [0, 1]


def test_a_question_on_the_move_that_is_due_waits_for_it():
    text = remark(PLAYING, "question", 0, "Your lead?", "HQ,HJ")["text"]
    [lead] = [each for each in places(ask("move", text, move="HQ")["text"], "question") if each["words"]]
    assert (lead["name"], lead["right"]) == ("Trick 1: West, ♥Q", ["HQ", "HJ"])


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        (("note", 0, " "), "Type the note first."),
        (("question", 0, "Well?"), "Choose at least one right answer."),
        (("question", 9, "Well?", "SA"), "SA` is not one of the moves"),
        (("variation", 9, "", "HK"), "HK"),
        (("variation", 9), "Choose the move"),
        (("note", 99, "Late"), "not in this line"),
    ],
)
def test_what_is_missing_is_named(fields, said):
    assert said in remark(PLAYED, *fields)["error"]


def correct(text, row, **figures):
    form = ask("check", text, row=row)["pad"]["form"]["players"]
    fields = {f"{key}-{each['seat']}": each[key] for each in form for key in ("bid", "tricks")}
    return ask("pad", text, row=row, **fields | {key.replace("_", "-"): to for key, to in figures.items()})


def totals(view):
    return [cell[2] for cell in view["pad"]["rows"][-1]["cells"]]


MATCH = """game: spades
players: Ada, Bo, Cy, Dee

deal 1
bids: Ada 4, Bo 3, Cy nil, Dee 4 { Bold. }
tricks: N 5, E 4, S 0, W 4
score: NS 141, EW 71

deal 2
bids: NS 6, EW 6
tricks: NS 6, EW 7
total: NS 201 bags 1, EW 132 bags 2
"""


def test_a_deal_with_no_hands_or_no_dealer_takes_notes_too():
    noted = remark(remark(MATCH, "note", None, "First.")["text"], "note", None, "Second.")["text"]
    assert noted == MATCH.replace("deal 2\n", "deal 2\n{ Second. }\n")
    assert places("game: bridge\nauction: 1S AP\n", "note")[-1]["name"] == "Move 2: Pass"


def test_an_earlier_figure_is_corrected_and_the_stated_scores_follow():
    view = correct(MATCH, 0, tricks_N="4", tricks_S="1")
    assert (errors(view), totals(view)) == ([], ["1", "132"])
    assert "bids: Ada 4, Bo 3, Cy nil, Dee 4 { Bold. }" in view["text"]
    assert "score: NS -59, EW 71" in view["text"]
    assert totals(correct(MATCH, 1, bid_EW="7")) == ["201", "141"]
    assert "13" in correct(MATCH, 0, tricks_N="6")["error"]
    assert correct(MATCH, 1, tricks_EW="")["error"] == "Bo & Dee's tricks are missing."
    assert "not on the score pad" in ask("pad", MATCH, row=2)["error"]


def test_a_penalty_is_added_changed_and_taken_out():
    fined = correct(MATCH, 0, adjust_EW="−50")
    assert (errors(fined), totals(fined)) == ([], ["201", "82"])
    assert fined["pad"]["rows"][0]["cells"][1][0].endswith("penalty 50")
    noted = fined["text"].replace("adjust: EW -50", "adjust: EW -50 { Shown. }")
    assert correct(noted, 0)["text"] == noted
    assert "adjust: NS 10, EW -50 { Shown. }" in correct(noted, 0, adjust_NS="10")["text"]
    assert totals(correct(fined["text"], 0, adjust_EW="")) == ["201", "132"]
    assert "number" in correct(MATCH, 0, adjust_EW="5, NS 7")["error"]


def test_a_slip_in_a_stated_score_is_mended_by_writing_its_row_again():
    slipped = MATCH.replace("NS 141", "NS 140")
    assert errors(ask("check", slipped))
    assert errors(correct(slipped, 0)) == []


@pytest.mark.parametrize(
    ("text", "row", "expected"),
    [
        (MATCH, 0, ["301", "112"]),
        (MATCH.replace("game: spades", "game: spades\nstart: NS 0, EW 0"), 0, ["301", "112"]),
        (MATCH.replace("deal 2", "deal 2\nstart: NS 141 bags 1, EW 71 bags 1"), 1, ["160", "41"]),
        (MATCH + "\nmatch: Second\n" + MATCH[MATCH.index("deal 1") :], 2, ["301", "112"]),
    ],
    ids=["none", "in the head", "in a deal", "a second match"],
)
def test_the_starting_score_is_set_where_it_applies(text, row, expected):
    assert ask("check", text, row=row)["pad"]["start"]["row"] == row
    figures = {"total-NS": "100", "bags-NS": "2", "total-EW": "-20", "bags-EW": ""}
    view = ask("start", text, row=row, **figures)
    assert (errors(view), totals(view), view["text"].count("start:")) == ([], expected, 1)
    assert row == 1 or view["pad"]["rows"][0]["cells"][0] == ["Carried over", "", "100", "2 bags"]
    assert "start: NS 100 bags 2, EW -20" in view["text"]
    assert "fewer than 0" in ask("start", text, row=row, **figures | {"bags-NS": "-1"})["error"]


def test_a_bid_is_corrected_in_a_deal_whose_cards_were_recorded():
    text = sample("spades-match")
    assert errors(view := correct(text, 0, bid_N="1")) == []
    assert view["pad"]["rows"][0] != ask("check", text)["pad"]["rows"][0]


def test_the_target_decides_when_the_winners_are_named():
    won = ask("target", MATCH, points="200")
    assert won["pad"]["verdict"] == "Ada & Cy win the match, 201 to 132."
    assert (won["pad"]["target"], won["pad"]["form"]) == ("200", None)
    assert correct(won["text"], 1, bid_NS="5")["pad"]["verdict"] == "Played to 200."
    assert ask("target", won["text"], points="300")["text"] == won["text"].replace("200", "300")
    assert ask("target", MATCH, points="100")["pad"]["verdict"].endswith("141 to 71. It ended at deal 1.")
    for points in ("", "0", "2.5", "9" * 5000):
        assert "whole number" in ask("target", MATCH, points=points)["error"]


def test_a_deal_that_the_pad_has_finished_offers_no_cards():
    view = on_pad(ask("new", game="spades")["text"], "4 3 nil 4", "5 4 0 4")
    assert offered(view) == []
    assert offered(ask("check", f"{PLAYING}result: 10\n"))


@pytest.mark.parametrize(("lines", "vul"), [("board 1\nvul: EW", "EW"), ("board 4", "both")])
def test_a_board_is_vulnerable_while_it_is_being_dealt(lines, vul):
    assert ask("check", f"game: bridge\n{lines}\nN: SA\n")["desk"]["vul"] == vul


@pytest.mark.parametrize(
    ("tables", "names"),
    [
        (("tag Room: Open", "tag Room: Closed"), ["open room", "closed room"]),
        (("pairs: NS 1, EW 2", "players: Ann, Bo, Cy, Di"), ["1 v 2", "Ann v Bo"]),
        (("", ""), ["table 1", "table 2"]),
    ],
)
def test_two_tables_of_a_board_are_told_apart(tables, names):
    text = "game: bridge\n" + "".join(f"board 1\n{each}\n{HANDS}" for each in tables) + "board 2\n"
    assert ask("check", text)["deals"] == [*(f"Board 1, {name}" for name in names), "Board 2"]


@pytest.mark.parametrize("text", [MATCH, sample("spades-match"), sample("minibridge-lesson")], ids=range(3))
def test_a_shared_deal_stands_alone_with_its_own_score(text):
    for place, whole in enumerate(read_draft(text).outcomes):
        [alone] = read_draft(ask("check", text, deal=place)["alone"] or text).outcomes
        assert (alone.valid, alone.dealer, alone.score) == (True, whole.dealer, whole.score)
        assert (alone.after and alone.after.total) == (whole.after and whole.after.total)
        assert alone.deal.marks == whole.deal.marks


def test_the_image_is_of_the_deal_in_view():
    text = f"game: bridge\nboard 1\n{HANDS}board 7\n{HANDS}"
    image = support.ask("save", text=text, to="svg", deal=1)
    assert (image["name"], "Board 7" in image["text"], "Board 1" in image["text"]) == (
        "record-2.svg",
        True,
        False,
    )


def test_the_quiz_is_saved_from_a_seat_and_says_if_it_asks_that_seat_nothing():
    text = sample("bridge-finesse")
    west, south = (support.ask("save", text=text, to="quiz", seat=seat, name="nt.hand") for seat in "WS")
    assert (west["name"], west["notes"]) == ("nt-quiz.html", [])
    assert west["text"] == handrec.render(handrec.parse(text), to="html", seat="W")
    assert south["notes"] == ["The quiz asks South nothing: its questions are for West."]
    assert (
        "Nobody sits West"
        in support.ask("save", text=sample("spades-for-three"), to="quiz", seat="W")["error"]
    )
