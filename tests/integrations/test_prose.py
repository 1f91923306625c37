"""The word `prose` on a fence: the text below the block is filled in and checked."""

import re

import pytest

import handrec
from tests.support import GAMES, SAMPLES, json_lines, random_table

GAME = (SAMPLES / "game-in-spades.hand").read_text("utf-8")
NIL = (SAMPLES / "spades-nil.hand").read_text("utf-8")
CLAIMED = GAME[: GAME.index("2. N:")] + "claim: 10\n"
FIRST = GAME.count("\n") + 4  # the line where the prose begins


def page(prose, record=GAME, words="diagram prose"):
    return f"```handrec {words}\n{record}```\n\n{prose}\n"


@pytest.fixture
def found(cli):
    def problems(text):
        deals = json_lines(cli("validate", "--json", "-", stdin=text).out)
        return [(each["rule"], each["line"], each["column"]) for deal in deals for each in deal["problems"]]

    return problems


@pytest.mark.parametrize(
    ("record", "words", "value"),
    [
        (GAME, "score", "420"),
        (GAME, "winner 5", "West"),
        (GAME, "winner of the last trick", "South"),
        (GAME, "winning card at trick 5", "♦A"),
        (GAME, "holding W hearts", "♥QJ105"),
        (GAME, "holding NS in spades", "♠AKQJ87542"),
        (GAME, "sure tricks", "7"),
        (GAME, "sure tricks in hearts", "2"),
        (GAME, "points\nNS", "25"),
        (NIL, "bid S", "nil"),
        (NIL, "bid East", "3"),
        (NIL, "bid EW", "7"),
        (NIL, "bags NS", "2"),
        (NIL, "bags EW", "0"),
        ("game: bridge\nN: ♠AKxx ♥- ♦AQxxx ♣Kxxx\n", "holding N spades", "♠AKxx"),
        ("game: bridge\nN: ♠AKxx ♥- ♦AQxxx ♣Kxxx\n", "holding N hearts", "no hearts"),
    ],
)
def test_a_figure_is_filled_in_prose_and_in_notes(cli, record, words, value):
    ran = cli("render", "-", stdin=page(f"It is [[{words}]]!", record))
    assert (ran.out.endswith(f"It is {value}!\n"), ran.err) == (True, "")
    assert f"It is {value}!" in cli("render", "-", stdin=f"{record}{{ It is [[{words}]]! }}").out


@pytest.mark.parametrize(
    "words", ["winner 14", "winner 0", "winner", "bid S", "bid NS", "bags NS", "sure tricks EW", "holding W"]
)
def test_a_figure_that_the_deal_cannot_supply(found, words):
    assert found(page(f"So\nit is [[{words}]].")) == [("figure", FIRST + 1, 7)]


def test_a_figure_begins_no_list(cli):
    assert (
        "South takes\n10. Well"
        in cli("render", "-", "--fragment", stdin=page("South takes\n[[tricks]]. Well")).out
    )


@pytest.mark.parametrize(
    ("record", "sentence", "truth"),
    [
        (GAME, "East's ♦A wins.", "West holds it"),
        (GAME, "East's **♦A** wins.", "West holds it"),
        (GAME, "East's\n<b>♦A</b> wins.", "West holds it"),
        (GAME, "East leads the ♥Q.", "West holds it"),
        (GAME, "West leads the ♥5.", "West plays the ♥5 to trick 10"),
        (CLAIMED, "West leads the ♥J.", "West leads the ♥Q to trick 1"),
        (GAME, "At trick 6, West leads the ♥Q.", "West leads the ♥J to trick 6"),
        (GAME, "The opening lead is the ♥J.", "West leads the ♥Q"),
        (GAME, "East makes the opening lead.", "West makes"),
        (GAME, "North is declarer.", "South is declarer"),
        (GAME, "East is dummy.", "North is dummy"),
        (GAME, "West deals.", "North is the dealer"),
        (GAME, "East wins trick 5.", "West wins trick 5 with the ♦A"),
        (GAME, "West wins the first trick.", "North wins trick 1"),
        (GAME, "West wins with the ♥J.", "South wins trick 6"),
        (GAME, "The ♦K wins trick 5.", "West wins trick 5"),
        (GAME, "Trick 9 goes to West.", "East wins trick 9"),
        (GAME, "West has 11 points.", "West has 10 points"),
        (GAME, "North–South hold 26 high-card points.", "have 25 points"),
        (GAME, "East has two spades.", "East was dealt one spade"),
        (GAME, "South ends with nine tricks.", "take ten tricks"),
        (GAME, "South makes 11 tricks.", "take ten tricks"),
        (GAME, "North–South score 450.", "score 420"),
        (NIL, "South bids 2.", "South bids nil"),
    ],
)
def test_a_false_sentence_is_a_warning_at_its_own_place(cli, record, sentence, truth):
    text = page(f"All is well.\nIt is. {sentence}", record)
    [problem] = json_lines(cli("validate", "--json", "-", stdin=text).out)[0]["problems"]
    place = record.count("\n") + 5, 8
    assert (problem["rule"], problem["severity"]) == ("note-card", "warning")
    assert ((problem["line"], problem["column"]), truth in problem["message"]) == (place, True)


@pytest.mark.parametrize(
    "text",
    [
        "West leads the ♥Q. Later, West leads the ♥J, and South wins trick 6 with the ♥A.",
        "South leads the ♣Q. South wins trick 1. Declarer wins with the ♥K.",
        "South is declarer, and North is dummy. North deals.",
        "South has five spades. West has two hearts. South takes three tricks. North–South score 300.",
        "South wins the tenth trick. West wins the first trick for the defence.",
        "If East's ♦A wins, all is lost.",
        "If West leads the ♥5, East wins trick 1.",
        "If West leads a club, things change. East wins trick 1.",
        "If the aces change places, it fails. Then East's ♦A wins.",
        "Suppose that the aces change places. It is harder. East holds the ♦A.",
        "Suppose this:\n\n- East holds the ♦A.\n- West leads the ♥5.",
        "In notrump, West leads a club, and East wins trick 1.",
        "Suppose that the aces change places.\n\nNow East's ♦A wins.",
        "Which is true?\n\n1. East holds the ♦A.\n2. East wins trick 1.",
        "South fears East's ♦A. It may be East's ♦A.",
        "It is not East's ♦A that wins.",
        "West does not lead the ♥5. West never leads the ♥5. West should lead the ♥5.",
        "West leads the ♥5 or the ♥Q.",
        "West leads the ♥5?",
        'A novice says "West leads the ♥5".',
        "East–West's ♣A wins.",
        "North is declarer's partner.",
        "`East's ♦A` and ``East's ` ♦A [[bags]]`` and <code>East's ♦A</code> and \\[[bags]].",
        "```text\nEast's ♦A [[bags]]\n# no heading\n```",
        "Code:\n\n    East's ♦A [[bags]]",
        "!!! note\n\n    ~~~\n    East's ♦A\n    ~~~",
        "<!-- East's ♦A\n\n[[bags]] -->\nText <!-- East's ♦A -->",
        "## Next\n\nEast's ♦A [[bags]]",
        "East's ♦A [[bags]]\n---\n\nEast's ♦A",
        "<h2>Next</h2>\n\nEast's ♦A",
        page("East's ♦A [[bags]]", words="diagram"),
    ],
)
def test_what_is_true_doubtful_or_no_prose_is_left_alone(cli, found, text):
    assert found(page(text)) == []
    if "handrec" not in text:
        assert cli("render", "-", stdin=page(text)).out.endswith(f"{text}\n")


def test_a_lead_after_the_record_stops_is_not_denied(found):
    assert found(page("West leads the ♥Q. West wins a diamond, and West leads the ♥J.", CLAIMED)) == []


@pytest.mark.parametrize(
    ("before", "column"),
    [
        ("> ", 3),
        ("- One\n- ", 3),
        ("!!! note\n\n    ", 5),
        ("Text\n    ", 5),
        ("| a | b |\n| - | - |\n| If so | ", 11),
        ("```\n# code\n```\n", 1),
        ("If only.\n\n---\n\n", 1),
        ("`x` [a](b.md) ", 15),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_prose_is_followed_wherever_it_stands(found, before, column, line_end):
    text = page(f"{before}East's ♦A wins.").replace("\n", line_end)
    assert found(text) == [("note-card", FIRST + before.count("\n"), column)]


def test_a_page_without_the_word_is_left_alone(cli):
    ran = cli("render", "-", stdin=page("East's ♦A is worth [[score]].", words="diagram"))
    assert (ran.out.endswith("is worth [[score]].\n"), ran.err) == (True, "")


def test_a_block_in_an_admonition_has_prose_inside_and_below_it(cli):
    inside = re.sub(r"(?m)^(?=.)", "    ", page("A [[score]]."))
    assert cli("render", "-", stdin=f"!!! note\n\n{inside}\nB [[score]].").out.endswith(
        "    A 420.\n\nB 420."
    )


def test_each_block_has_its_own_prose(cli):
    out = cli("render", "-", stdin=page("A [[score NS]].") + page("B [[score NS]].\n# C [[score]]", NIL)).out
    assert re.findall(r"[ABC] (\S+)\n", out)[-2:] == ["142.", "[[score]]"]
    assert "\nA 420.\n" in out


def test_prose_needs_one_deal(found):
    two = GAME.replace("dealer: N", "board 1\ndealer: N") + "board 2\ndealer: E\n"
    assert [each[0] for each in found(page("East's ♦A, [[score]]", two))] == ["unchecked", "figure"]
    assert [each[0] for each in found(page("East's ♦A, [[score]]", two, "prose deal=1"))] == ["note-card"]


def test_snapshot_reports_a_false_sentence(cli, tmp_path):
    (tmp_path / "a.md").write_text(page("East's ♦A wins."), "utf-8")
    assert f"a.md:{FIRST}:1: warning[note-card]" in cli("snapshot", tmp_path, "--update").err


def own_words(cli, record, *options):
    story = cli("render", "-", *options, stdin=record).out
    return re.sub(r"(?m)^#+ ", "", story)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.hand")), ids=lambda path: path.stem)
def test_the_samples_stories_and_notes_raise_no_alarm(cli, found, path):
    record = path.read_text("utf-8")
    for place, deal in enumerate(handrec.read(path).deals[:4], 1):
        label = deal.label or str(place)
        story = own_words(cli, record, "--deal", label, "--style", "walkthrough")
        assert (
            found(page(story + own_words(cli, record, "--deal", label), record, f"prose deal={label}")) == []
        )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_the_story_of_a_random_deal_raises_no_alarm(cli, found, game, seed):
    record = handrec.dumps(random_table(game, seed).record())
    assert found(page(own_words(cli, record), record)) == []


def test_a_card_that_was_passed_is_both_players(found):
    record = (SAMPLES / "spades-pass.hand").read_text("utf-8")
    text = page("South's ♦J goes to North. North's ♦J is safe.\nEast's ♦J is not.", record)
    assert found(text) == [("note-card", record.count("\n") + 5, 1)]
