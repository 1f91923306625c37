"""A worksheet asks about the play, and gives none of its answers away."""

import re
from dataclasses import replace
from random import Random

import pytest

import handrec
from handrec.analysis.turning_points import TurningPoint
from handrec.model.record import Mark, Record, in_order
from handrec.narrate.exercises import worksheet_of
from tests.support import GAMES, HANDS, SAMPLES, outcome, random_table

STRAINS = "spades|hearts|diamonds|clubs|notrump"


def halves(record, to="markdown"):
    page = handrec.render(record, style="worksheet", to=to)
    return re.sub(r"(?s)<style.*?</style>", "", page).split("Answers")


@pytest.mark.parametrize("to", ["markdown", "html"])
def test_the_title_and_the_opening_note_wait_for_the_answers(to):
    text = f"game: minibridge\ntitle: A spade game\n{{ Nine trumps. }}\n\n{HANDS}contract: game in spades\n"
    questions, answers = halves(handrec.parse(text), to)
    assert not re.search("spade game|Nine trumps", questions)
    assert re.search("(?s)spade game.*Nine trumps", answers)


def test_the_count_is_asked_for_and_answered():
    questions, answers = halves(handrec.parse(f"game: minibridge\n{HANDS}contract: game in spades\n"))
    assert re.search("(?s)Which contract.*Count the sure tricks.*How many more", questions)
    assert "Seven: five spades and two hearts." in answers
    assert "Three, to make ten. Driving out the ♦A" in answers


def test_the_solver_sets_the_card_that_decided_the_contract():
    found = outcome((SAMPLES / "game-in-spades.hand").read_text(encoding="utf-8"))
    found = replace(found, deal=replace(found.deal, marks=()))
    lead = found.steps.tricks[5].lead
    points = [TurningPoint(6, lead.seat, lead.card, 1, (lead.card + 1,))]
    asked = [[each.played for each in worksheet_of(found, [], given).exercises] for given in ([], points)]
    assert (max(asked[0]), max(asked[1])) == (0, 20)


def test_spades_sets_a_cover_where_the_author_asks_nothing():
    text = re.sub(r"(?s)\{.*?\}", "", (SAMPLES / "spades-nil.hand").read_text(encoding="utf-8"))
    questions, answers = halves(handrec.parse(text))
    assert "Which is the cheapest card that saves South's nil?" in questions
    assert ("♦10" in questions, "3. The ♦10." in answers) == (False, True)


@pytest.mark.parametrize("game", GAMES)
def test_nothing_gives_away_an_earlier_answer(game):
    tables = 0
    for seed in range(30):
        [deal] = random_table(game, seed).record().deals
        spots = sorted(Random(seed).sample(range(len(deal.play)), seed % 3 if deal.play else 0))
        marks = in_order(Mark("question", ("play", at), text="Which?", before=True) for at in spots)
        questions, answers = halves(Record((replace(deal, marks=marks),)))
        asked = re.split(r"\*\*\d+\.\*\*", questions)[1:]
        given = re.findall(r"(?m)^\d+\. (.*)", answers)[: len(asked)]
        for at, (question, answer) in enumerate(zip(asked, given, strict=True)):
            later = "".join(asked[at + 1 :])
            tables += "| Trick" in later
            if "Which?" in question:
                assert not any(
                    re.search(rf"\| \**{card}\b", later) for card in re.findall(r"[♠♥♦♣]\w+", answer)
                )
            elif "ho leads" in question:
                assert not re.search(r"\| Trick|'s turn", later)
            elif re.search("Which contract|What is the contract|Is there a fit", question):
                assert not re.search(rf"{STRAINS}|\d[♠♥♦♣]|\dNT", later)
    assert tables > 10


def hands_in(text):
    return "".join(
        re.findall(r"(?m)(?:^|  )([NESW])(?:orth|ast|outh|est)\b(?=$|  )", "".join(text.split("```")[1::2]))
    )


BRIDGE = f"game: bridge\ndealer: S\n{HANDS}"


@pytest.mark.parametrize(
    ("moves", "seen"),
    [
        ("auction: 1S P {? Now? } 4S AP\n", "N"),
        ("auction: 1S P 4S AP\nplay: {? Now? } HQ HK H2 H6\n", "W"),
        ("auction: 1S P 4S AP\nplay: HQ {? Now? } HK H2 H6\n", "NS"),
        ("auction: 1S P 4S AP\nplay: HQ HK {? Now? } H2 H6\n", "NE"),
    ],
)
def test_a_question_comes_with_only_the_hands_that_its_seat_sees(moves, seen):
    questions, answers = halves(handrec.parse(BRIDGE + moves))
    assert (hands_in(questions), hands_in(answers)) == (seen, "NWES")
    assert ("sure tricks" in questions) == (seen == "NS")


def test_hide_none_shows_every_hand():
    record = handrec.parse(BRIDGE + "auction: 1S P {? Now? } 4S AP\n")
    assert hands_in(handrec.render(record, style="worksheet", hide="none").split("Answers")[0]) == "NWES"


def test_a_question_that_shows_more_cards_starts_a_new_page():
    record = handrec.parse(BRIDGE + "auction: {? Open? } 1S P 4S AP\nplay: HQ {? Now? } HK\n")
    first, second = halves(record, "html")[0].split("hr-overleaf")
    assert ("hr-seat-0" in first, "hr-seat-0" in second, "Now?" in second) == (False, True, True)


def test_no_question_states_a_count_that_another_asks_for():
    played = BRIDGE + "auction: 1S P 4S AP\nplay: HQ {? You have seven winners. Now? } HK\nclaim: 10\n"
    assert not re.search("Count the|score", halves(handrec.parse(played))[0])
    questions, _ = halves(handrec.parse(BRIDGE + "auction: 1S P 4S AP\nresult: 10\n"))
    assert ("How many more" in questions, "ten" in questions, "no overtricks" in questions) == (
        True,
        False,
        True,
    )


def test_a_lesson_sets_its_first_question_alone_and_does_not_name_its_event():
    text = (
        BRIDGE
        + "event: Finesses\ntag Theme: finesse\n"
        + "auction: 1S P 4S AP\nplay: HQ {? First? } HK H2 {? Next? } H6\n"
    )
    questions, _ = halves(handrec.parse(text))
    assert re.findall(r"(?i)first\?|next\?|finesse", questions) == ["First?"]


def test_an_ending_shows_the_other_hands_only_after_the_authors_question():
    ending = "ending: S to lead\ntrumps: none\nN: AJ K - -\nE: - - - 765\nS: 4 2 - A\nW: KQ A - -\n"
    play = "play: {? Now? } CA HA SJ C5\nH2 SQ HK C6\nSA C7 S4 SK\n"
    questions, _ = halves(handrec.parse(f"game: bridge\n{ending}{play}"))
    first, second = questions.split("shows more cards")
    assert (hands_in(first), "Now?" in first, hands_in(second)) == ("NS", True, "NWES")


def test_a_story_asks_about_the_play_before_it_counts_the_tricks():
    played = BRIDGE + "auction: 1S P 4S AP\nplay: HQ HK H2 H6\n{? Now? } S2 S6 SK S3\nclaim: 10\n"
    story = handrec.render(handrec.parse(played), style="story", to="markdown")
    assert story.index("Now?") < story.index("sure tricks")
