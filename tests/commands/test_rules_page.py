"""The rules page speaks of the rules in force, in the words that errors use."""

import pytest

from handrec.engine.rule_words import rule_name, rule_sentence
from handrec.files.defaults import Defaults
from handrec.games import GAMES as ALL_GAMES
from handrec.games.minibridge.guide import point_odds
from handrec.model.problems import ERROR_IDS
from handrec.narrate.guide import guide_for, rule_ids
from tests.support import GAMES, HANDS


def test_point_odds_are_exact():
    odds = {chance.value: chance.share for chance in point_odds()}
    assert sum(odds.values()) == pytest.approx(1)
    assert sum(points * chance for points, chance in odds.items()) == pytest.approx(10)
    assert odds[37] == 4 / 635_013_559_600
    assert round(odds[10], 6) == 0.094051
    assert round(point_odds()[20].at_least, 5) == 0.01445


def test_every_error_is_a_rule_of_some_game():
    assert set(ERROR_IDS) <= set(rule_ids(ALL_GAMES.values()))


@pytest.mark.parametrize("game", GAMES)
def test_a_game_words_every_rule_that_it_has(game):
    rules = Defaults().rules(game)
    ids = rule_ids([rules.game])
    assert set(guide_for(rules).listed()) <= set(ids)
    assert len({str(rule_name(rules, rule)) for rule in ids}) == len(ids)
    assert all(str(rule_sentence(rules, rule)).endswith(".") for rule in ids)


def test_a_rule_is_told_only_for_the_games_that_have_it(cli):
    assert "**Minibridge, Bridge.** A claim ends the play" in cli("rules", "claim").out
    ran = cli("rules", "bags", "--game", "bridge")
    assert (ran.status, ran.err) == (2, "handrec: error: Bridge has no rule `bags`.\n")


@pytest.mark.parametrize("game", GAMES)
def test_the_page_and_an_error_share_one_sentence(game, cli):
    opening = {
        "spades": "dealer: S",
        "minibridge": "contract: game in spades",
        "bridge": "contract: 4S by S",
    }[game]
    error = cli("validate", "-", stdin=f"game: {game}\n{HANDS}{opening}\nplay:\nHQ SA").out
    sentence = error.split("\n")[3].partition("Legal here")[0].strip()
    assert "suit led" in sentence
    assert sentence in cli("rules", game).out


def test_the_page_has_the_numbers_in_force(cli, tmp_path):
    (tmp_path / "ours.yaml").write_text("nil: 65\ntarget: 350\nbag-limit: 0\n")
    page = cli("rules", "spades", "--rules", tmp_path / "ours.yaml").out
    assert all(words in page for words in ("A nil wins 65", "350 or more", "bags carry no penalty", "| 105 "))


@pytest.mark.parametrize("rules", ["ebu", "acbl", "ebu-slam", "children", "sliding"])
def test_every_preset_has_a_page_with_a_deal_on_it(rules, cli):
    ran = cli("rules", "minibridge", "--rules", rules, "--to", "html")
    assert ran.status == 0
    assert 'class="hr-player"' in ran.out
    assert "The step to bridge" in ran.out


@pytest.mark.parametrize(
    ("game", "preset", "said", "unsaid"),
    [
        ("spades", "standard", "Partners sit opposite", "joker"),
        ("spades", "jokers", "Take out the ♣2 and ♥2", "swap"),
        ("spades", "jokers-and-deuces", "little joker, ♦2 and ♠2", "swap"),
        ("spades", "solo", "Four people play, each alone", "partner"),
        ("spades", "three", "there are 17 tricks", "partner"),
        ("spades", "two", "drawn, not dealt", "partner"),
        ("spades", "whiz", "two choices", "bid anything"),
        ("spades", "mirror", "no choice", "suits nil"),
        ("spades", "suicide", "exactly one partner", "Bid 7 and took"),
        ("minibridge", "ebu", "Choose game", "slam"),
        ("minibridge", "acbl", "250 more", "300 for"),
        ("minibridge", "ebu-slam", "800 for the slam", "250 more"),
        ("minibridge", "children", "There is no target", "Choose game"),
        ("minibridge", "sliding", "8 from 23", "Choose game"),
    ],
)
def test_a_page_teaches_the_rules_in_force(cli, game, preset, said, unsaid):
    page = cli("rules", game, "--rules", preset).out
    lesson = page.partition("## A sample deal")[0] + page.partition("## Glossary")[2]
    assert said in lesson
    assert not any(words in lesson for words in (unsaid, "record", "claim"))


@pytest.mark.parametrize(
    ("rules", "wanted"),
    [
        ("players: 4", {"partners": "yes", "empty-seat": "—"}),
        ("players: 3", {"partners": "no", "empty-seat": "west"}),
        ("players: 2", {"partners": "no", "empty-seat": "—"}),
        ("nil-pass: 2\nblind-nil: 200", {"blind-nil-pass": "2"}),
    ],
)
def test_the_table_of_options_is_true_of_the_table_that_plays(cli, tmp_path, rules, wanted):
    (tmp_path / "ours.yaml").write_text(rules)
    page = cli("rules", "spades", "--rules", tmp_path / "ours.yaml", "--section", "variants").out
    here = {row.split("`")[1]: row.split("|")[2].strip() for row in page.split("\n") if row.startswith("| `")}
    assert wanted.items() <= here.items()


def test_a_diagram_has_the_top_trumps_above_the_spades_and_in_no_other_suit(cli):
    record = "game: spades\nrules: jokers-and-deuces\nN: ♠A2 ♥AKQ ♦AK2 ♣AKQ LJ BJ\n"
    page = cli("render", "-", "--style", "diagram", "--to", "markdown", stdin=record).out
    assert "North\nbig joker, little joker, ♦2, ♠2\n♠ A\n♥ A K Q\n♦ A K\n" in page
