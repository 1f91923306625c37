"""`analyse --ending`, and the post-mortem of Spades."""

import sys

import pytest

import handrec
from handrec.analysis.ending import ending_of
from handrec.analysis.ending_search import ENDINGS
from handrec.analysis.open_table import OpenTable
from handrec.commands.analysing import analyses_of, size_of
from handrec.games.spades.verbs import nil_bidders, nil_is_live
from handrec.model.cards import card_symbol
from tests.robots.test_ending_search import Aim, by_trying_all
from tests.support import HANDS, SAMPLES, json_lines, needs_solver, outcome, random_table

CONTRACT = f"game: minibridge\ndealer: N\n{HANDS}contract: game in spades by South\n"


def record(game, seed, **more):
    return handrec.dumps(random_table(game, seed, **more).record())


@pytest.fixture
def no_solver(monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)


def test_the_ending_has_the_costs_that_dds_finds_there(cli):
    needs_solver()
    text = record("minibridge", 1)
    [whole], [end] = (
        json_lines(cli("analyse", "-", "--json", *flag, stdin=text).out) for flag in ((), ["--ending"])
    )

    def costs(found):
        return [(each["card"], each["cost"], each["better"]) for each in found["costs"] if each["trick"] >= 7]

    assert costs(whole) == costs(end) != []
    assert (end["ending"]["from_trick"], len(end["costs"]), whole["ending"]) == (7, len(costs(end)), None)


@pytest.mark.usefixtures("no_solver")
class TestWithNoSolver:
    def test_the_refusal_offers_the_ending(self, cli):
        assert "--ending" in cli("analyse", "-", stdin=CONTRACT).err

    def test_before_the_ending_nothing_is_said_to_cost(self, cli):
        ran = cli("analyse", "-", "--ending", stdin=record("minibridge", 1))
        before, after = ran.out.split("Searched from trick 7")
        assert (ran.status, "cost" in before, "cost" in after) == (0, False, True)
        assert "only the last seven tricks" in after

    @pytest.mark.parametrize(
        ("text", "said"),
        [
            (CONTRACT, "none was played"),
            (CONTRACT + "play:\n1. W: HQ HK H2 HA\n", "the play stops at trick 1"),
            (CONTRACT + "play:\n1. W: HQ HK H2 HA\nclaim: 10\n", "ends with a claim at trick 1"),
            ("game: bridge\ncontract: 4S by South\n", "needs every hand"),
        ],
    )
    def test_a_deal_that_never_gets_there_says_so(self, cli, text, said):
        assert said in cli("analyse", "-", "--ending", stdin=text).out
        [found] = json_lines(cli("analyse", "-", "--ending", "--json", stdin=text).out)
        assert (found["costs"], found["ending"]["from_trick"]) == (None, None)

    def test_a_page_judges_the_ending_and_says_so(self, cli):
        text = record("minibridge", 1)
        [found] = json_lines(cli("analyse", "-", "--ending", "--json", stdin=text).out)
        judged = [each for each in found["costs"] if each["verdict"] != "unclear"]
        for style in ("story", "walkthrough", "player"):
            ran = cli("render", "-", "--analyse", "--style", style, "--to", "html", stdin=text)
            assert (ran.status, "only the last 7 tricks" in ran.err) == (0, True)
            assert ran.out.count("A mistake.") + ran.out.count("A guess.") >= min(len(judged), 2) > 0

    def test_a_page_of_spades_says_why(self, cli):
        for style in ("story", "walkthrough"):
            ran = cli(
                "render", SAMPLES / "spades-nil.hand", "--analyse", "--style", style, "--to", "markdown"
            )
            assert (ran.err, "♥Q gave up a sure way to break South's nil" in ran.out) == ("", True)

    def test_spades_needs_no_flag(self, cli):
        [found] = json_lines(cli("analyse", SAMPLES / "spades-nil.hand", "--json").out)
        assert [(each["card"], each["stake"]) for each in found["costs"]] == [("HQ", "nil"), ("S9", "bid")]
        assert found["costs"][0]["why"].startswith("West's ♥Q gave up a sure way to break South's nil.")


@pytest.mark.parametrize(
    ("play", "said"),
    [
        ("1. W: HQ H3 H2 HA\n2. S: H6 H5 HK H7\n3. N: H4 H9 S4 HT\n", "South ruffed East's winning ♥9."),
        ("1. W: S3 S2 S6 SK\n2. S: SQ S9 S5 CA\n", "East threw away the ♣A, the highest club left."),
    ],
)
def test_what_happened_earlier(play, said):
    assert [str(each.said) for each in ending_of(outcome(f"{CONTRACT}play:\n{play}"), 7).earlier] == [said]


def test_a_lost_finesse_is_told():
    hands = "N: ♠AQ3 ♥- ♦- ♣-\nE: ♠K87 ♥- ♦- ♣-\nS: ♠542 ♥- ♦- ♣-\nW: ♠96 ♥2 ♦- ♣-\n"
    text = f"game: bridge\nending: S to lead\ncontract: 3NT by South\n{hands}play:\nS: S2 S6 SQ SK\n"
    [event] = ending_of(outcome(text), 2).earlier
    assert str(event.said) == "The finesse of the ♠Q lost to East's ♠K."


@pytest.mark.parametrize("rules", [None, {"nil-tricks": "bags"}, "jokers", "three", "two", "solo"])
def test_each_card_that_is_blamed_in_spades_lost_what_is_said(rules):
    checked = 0
    for seed in range(25):
        deal = outcome(record("spades", seed, rules=rules))
        for _, point, stake, *_ in ending_of(deal, 4).review.cards:
            played = next(each for each in deal.steps.cards if each.card == point.card)
            assert any(_is_lost(played, point.better, *each) for each in _stakes(deal, played, stake))
            checked += 1
    assert checked


def _stakes(deal, played, kind):
    """Each as the aim, and the takers' tricks that decide it."""
    seating, won = deal.seating, [trick.winner for trick in deal.steps.tricks[: played.trick_number]]
    for side, seats in enumerate(seating.sides):
        takers = [
            s for s in seats if deal.rules.options.nil_tricks == "partner" or not deal.opening.is_nil(s)
        ]
        if kind == "bid":
            yield Aim(seats, tuple(takers)), deal.opening.contracts[side] - sum(map(won.count, takers))
        else:
            live = (seat for seat in seats if nil_is_live(deal, seat, played.trick_number))
            yield from ((Aim(seating.opponents_of(seat), (seat,)), 1) for seat in live)


def _is_lost(played, better, aim, needs):
    tricks, wants = by_trying_all(OpenTable.at(played), aim), played.seat in aim.players
    return (tricks[played.card] >= needs) != wants and all(
        (tricks[card] >= needs) == wants for card in better
    )


def test_the_search_reaches_seven_tricks():
    assert ending_of(outcome(record("spades", 1)), ENDINGS.reach).first_trick == 7


def test_a_nil_that_broke_before_the_search_is_mentioned(cli):
    def early(found):
        return [trick for trick in found.steps.tricks[:6] if trick.winner in nil_bidders(found)]

    texts = (record("spades", seed) for seed in range(40))
    text = next(each for each in texts if early(outcome(each)))
    first = early(outcome(text))[0]
    said = " ".join(cli("analyse", "-", stdin=text).out.split())
    assert f"nil was already broken: the {card_symbol(first.best.card)} won trick {first.number + 1}." in said


def cut_short(text, tricks, hidden):
    """A record with only its first tricks, and without some hands."""
    head, play = text.split("play:\n")
    head = [line for line in head.splitlines() if line[:2] not in hidden]
    return "\n".join([*head, "play:", *play.splitlines()[:tricks], ""])


def test_with_a_few_cards_unseen_what_costs_however_they_lay_is_listed(cli):
    proved = doubtful = 0
    for seed in range(6):
        text = record("minibridge", seed)
        [whole], [part] = (
            json_lines(
                cli("analyse", "-", "--ending", "--json", "--brief", stdin=cut_short(text, 10, hidden)).out
            )
            for hidden in ((), ("E:", "W:"))
        )
        true = {each["card"]: each for each in whole["costs"]}
        for each in part["costs"]:
            assert 0 < each["cost"] <= true[each["card"]]["cost"]
        proved, doubtful = proved + len(part["costs"]), doubtful + len(true) - len(part["costs"])
    assert proved and doubtful
    assert "costs however they lay" in part["limit"]
    said = cli("analyse", "-", "--ending", stdin=cut_short(text, 10, ("E:", "W:"))).out
    assert not any(claim in said for claim in ("No card costs", "No card from there", "Tricks thrown"))


def test_progress_moves_within_a_deal():
    deals, steps = [outcome(record("minibridge", 1))], []
    list(analyses_of(deals, by=ENDINGS, brief=True, advance=steps.append))
    assert (sum(steps), len(steps) > 20) == (size_of(deals[0]), True)
