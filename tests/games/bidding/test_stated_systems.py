"""A record's system: how it is kept, who bids it, and where it explains calls."""

import json
import warnings
from itertools import islice
from random import Random

import pytest

import handrec
from handrec.analysis.layouts import layouts
from handrec.engine.seat_view import view_of
from handrec.model.cards import SUIT_MASKS, high_card_points, mask_of
from handrec.studio.entry import answer
from tests.support import HANDS, outcome

NORTH, EAST, SOUTH, WEST = range(4)
OWN = """\
extends: sayc
rows:
  - {after: "", call: 1NT, shows: 15-17 balanced, priority: 99, says: "%s"}
"""


def board(calls="1NT P 3NT P P P", system="system: sayc\n"):
    return f"game: bridge\n{system}dealer: S\nvul: none\n{HANDS}" + (calls and f"auction: {calls}\n")


def walkthrough(text, **options):
    return handrec.render(handrec.parse(text), style="walkthrough", **options)


@pytest.mark.parametrize("to", ["text", "json", "yaml", "pbn"])
@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("system: acol # ours\n", ("acol", "acol")),
        ("System EW: Precision\nsystem N-S: sayc\n", ("sayc", "Precision")),
        ("system EW: my file.yaml\n", (None, "my file.yaml")),
    ],
)
def test_the_line_survives(to, lines, names):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        again = handrec.parse(handrec.dumps(handrec.parse(board(system=lines)), to=to))
    assert again.deals[0].systems.names == names and handrec.validate(again)[0].valid


def test_lin_names_the_loss():
    with pytest.warns(UserWarning, match="bidding system"):
        handrec.dumps(handrec.parse(board()), to="lin")


def test_above_the_first_key_only_a_sure_system_is_no_prose():
    assert not any(handrec.parse("System: we play Acol\n" + board(system="")).deals[0].systems.names)
    assert all(handrec.parse("system: acol\n" + board(system="")).deals[0].systems.names)


def test_calls_are_explained_only_by_a_stated_system():
    assert "15–17 points" in walkthrough(board())
    assert "15–17" not in walkthrough(board(system=""))
    assert "12–14 points" in walkthrough(board(system=""), system="acol")
    assert "15–17" not in walkthrough(board(system="system EW: sayc\n"))
    assert "15–17" not in walkthrough(board("1NT {= Strong } P 3NT P P P"))


def test_a_turned_table_keeps_each_side_its_system():
    text = board("P 1NT P P P", "system NS: sayc\nsystem EW: acol\n")
    assert "South opens 1NT. 12–14 points" in walkthrough(text, south=True)


def test_a_remark_is_seen_only_with_the_hand():
    text = board(system="system: acol\n")
    assert "South has 16" in walkthrough(text) and handrec.validate(handrec.parse(text))[0].valid
    for to in ("markdown", "html"):
        assert "South has" not in walkthrough(text, hide="S", to=to)


def test_the_story_tells_what_was_shown_and_why_the_auction_stopped():
    story = handrec.render(handrec.parse(board("1NT P 2NT P P P")), style="story")
    assert "South's calls show 15" in story and "2NT invites South to go on, and South declines" in story
    assert "calls show" not in handrec.render(handrec.parse(board(system="")), style="story")


@pytest.mark.parametrize("tries", [1, 40])
def test_layouts_fit_the_calls(tries):
    view = view_of(outcome(board("1S P 3S P 4S P P P") + "lead: HQ\n"), EAST)
    found = [
        hands[SOUTH] | mask_of(view.played_by(SOUTH)) for hands in islice(layouts(view, Random(1), tries), 60)
    ]
    assert all((hand & SUIT_MASKS[0]).bit_count() >= 5 and high_card_points(hand) >= 10 for hand in found)
    assert len(set(found)) > 20


def test_calls_that_cannot_be_true_are_ignored():
    view = view_of(outcome(board("P 2C P P P") + "lead: SA\n"), SOUTH)
    for hands in islice(layouts(view, Random(1)), 10):
        assert hands[WEST].bit_count() == 13 and hands[WEST] | hands[NORTH] == view.unseen


def test_a_path_starts_from_the_record_and_its_words_stay_text(tmp_path, cli):
    (tmp_path / "own.yaml").write_text(OWN % "<b>*Ours*</b>")
    (tmp_path / "a.hand").write_text(board(system="system: own.yaml\n"))
    (tmp_path / "a.md").write_text(f"```handrec walkthrough system=own.yaml\n{board(system='')}```\n")
    commands = [("render", tmp_path / name, "--style", "walkthrough") for name in ("a.hand", "a.md")]
    for command in (*commands, ("rules", "bridge", "--system", tmp_path / "own.yaml")):
        for to in ("markdown", "html"):
            page = cli(*command, "--to", to).out
            assert "*Ours" in page and "<b>*Ours" not in page.replace("\\<", "")


def test_a_written_record_finds_its_system(tmp_path, cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.yaml").write_text(OWN % "Ours")
    (tmp_path / "out").mkdir()
    cli("deal", "--game", "bridge", "--system", "own.yaml", "-o", "out/a.hand")
    assert "system: ../own.yaml" in (tmp_path / "out/a.hand").read_text()
    assert cli("hint", "out/a.hand").status == 0


@pytest.mark.parametrize("command", ["play", "convert", "find", "boards"])
def test_a_record_written_elsewhere_still_finds_its_system(tmp_path, cli, command):
    (tmp_path / "own.yaml").write_text(OWN % "Ours")
    (tmp_path / "a.hand").write_text(board(system="system NS: own.yaml\nsystem EW: acol\n"))
    written = tmp_path / "out" / "b.hand"
    written.parent.mkdir()
    assert cli(command, tmp_path / "a.hand", "-o", written).status == 0
    assert "system NS: ../own.yaml\nsystem EW: acol\n" in written.read_text()
    assert "Ours" in cli("render", written, "--style", "walkthrough").out


def test_a_record_saved_by_a_program_still_finds_its_system(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN % "Ours")
    (tmp_path / "a.hand").write_text(board(system="system: own.yaml\n"))
    text = handrec.dumps(handrec.read(tmp_path / "a.hand"), path=tmp_path / "out" / "b.hand")
    assert "system: ../own.yaml\n" in text


def test_text_and_the_studio_read_no_file(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN % "Secret")
    line = f"system: {(tmp_path / 'own.yaml').as_posix()}\n"
    with pytest.warns(UserWarning, match="explains no call"):
        assert "Secret" not in walkthrough(board(system=line))
    state = {"record": board("", line), "seat": SOUTH}
    assert "sayc, acol" in json.loads(answer(json.dumps({"op": "play-hint", **state})))["error"]


def test_a_system_that_cannot_be_used(cli):
    text = board("", "system: gone.yaml\n")
    assert cli("render", "-", stdin=text).status == 0
    assert (
        cli("play", "-", stdin=text).status and cli("play", "-", "--system", "acol", stdin=text).status == 0
    )
    assert "sayc, acol" in cli("deal", "--game", "bridge", "--system", "nope").err
    assert "no auction" in cli("rules", "spades", "--system", "acol").err
    page = cli("render", "-", stdin=f"```handrec system=nope\n{board()}```\n")
    assert page.status and page.err.count("sayc, acol") == 1
    foreign = handrec.dumps(handrec.parse(board("", "system: Precision\n")), to="pbn")
    assert cli("play", "-", stdin=foreign).status == 0


def test_only_an_order_that_fixes_the_contract_goes_without_an_auction(cli):
    def dealt(*flags):
        return outcome(cli("deal", "--game", "bridge", "--seed", 1, *flags).out)

    bid, given = dealt("--play"), dealt("--play", "--declarer", "W")
    assert (
        bid.deal.auction and bid.deal.head.system == ("sayc", "sayc") and bid.deal.hands == dealt().deal.hands
    )
    assert not given.deal.auction and not any(given.deal.head.system)
    both = dealt("--play", "--declarer", "W", "--system", "acol")
    assert both.deal.auction and both.declarer == WEST


def test_a_robot_bids_its_own_system_or_else_the_tables():
    hands = dict(line.split(": ") for line in HANDS.splitlines())
    view = handrec.Table("bridge", hands=hands, dealer="S", system="acol").view("S")
    assert handrec.robot().advise(view).move == "1S"
    flat = hands | {"S": "KQJ8.A6.KQ54.J73", "E": "64.972.JT87.A962", "W": "T93.QJT5.A93.K85"}
    view = handrec.Table("bridge", hands=flat, dealer="S", system="acol").view("S")
    assert handrec.robot().advise(view).move != "1NT" == handrec.robot(system="sayc").advise(view).move


def test_in_the_studio_a_person_bids_with_robots():
    table = json.loads(answer(json.dumps({"op": "play-deal", "game": "bridge", "seed": 1, "seat": SOUTH})))
    assert "system: sayc" in table["state"]["record"]
    hint = json.loads(answer(json.dumps({"op": "play-hint", **table["state"]})))
    after = json.loads(answer(json.dumps({"op": "play-move", "move": hint["move"], **table["state"]})))
    assert "points" in json.dumps(hint["said"]) and handrec.parse(after["state"]["record"]).deals[0].auction


@pytest.mark.parametrize("name", ["sayc", "acol"])
def test_a_shipped_card_is_whole(name, cli):
    card = cli("rules", "bridge", "--system", name, "--section", "card").out
    assert "Stayman" in card and "Blackwood" in card and "no room" not in card


@pytest.mark.parametrize(
    ("calls", "system", "lead"),
    [
        ("1S P P 2D 2S P P P", "system: sayc\n", "♦A"),
        ("1S P P 2D 2S P P P", "", "♥Q"),
        ("1S P 2S P P P", "system: sayc\n", "♥Q"),
    ],
)
def test_the_opening_lead_heeds_the_suits_that_a_stated_system_bid(cli, calls, system, lead):
    hint = cli("hint", "-", stdin=board(calls, system)).out
    assert f"Lead the {lead}" in hint
    assert ("Partner bid diamonds" in hint) == (lead == "♦A")
