"""The Play tab's ops: a person's moves, the robots' answers, and what the person is shown."""

import json
import re

import pytest

import handrec
from handrec import resources
from handrec.analysis import solver
from handrec.games import GAMES, presets
from handrec.model.cards import CODES, cards_in
from handrec.model.problems import RequestError
from handrec.robots.host import host_for
from handrec.studio.playing import OPS
from handrec.studio.sitting import Sitting, deals_in

NORTH, EAST, SOUTH, WEST = range(4)
HANDS = "N: AKQJ.432.432.432\nE: T98.AKQJ.765.765\nS: 765.T98.AKQJ.T98\nW: 432.765.T98.AKQJ\n"
SPADES = f"game: spades\ndealer: E\n{HANDS}"


def ask(op, table=None, **fields):
    return json.loads(json.dumps(OPS[f"play-{op}"]((table["state"] if table else {}) | fields)))


def dealt(game, seed=1, seat=SOUTH, **fields):
    return ask("deal", game=game, seed=seed, seat=seat, **fields)


def sample(name):
    return (resources.folder("samples") / f"{name}.hand").read_text(encoding="utf-8")


def frames(table):
    return table["data"]["deals"][0][0]["frames"]


def outcome(table):
    return deals_in(table["state"]["record"])[-1]


def plain(prose):
    if isinstance(prose, dict):
        return plain(next(iter(prose.values())))
    return prose if isinstance(prose, str) else "".join(map(plain, prose))


def hinted(table):
    move = ask("hint", table)["move"]
    return ask("move", table, move=move) if move else ask("show", table, looked=True)


def played_out(table, check=lambda table: None):
    """By the hints. Past the second trick no table is drawn, which would take most of the time."""
    while not table["over"] and frames(table)[-1]["played"] < 8:
        check(table)
        table = hinted(table)
    sitting = Sitting.at(table["state"]["record"], table["state"]["seat"])
    while sitting.due:
        sitting = sitting.after(host_for(sitting.now.rules).bot.advise(sitting.view).move)
    return ask("show", table, record=sitting.text)


def keeps_its_secrets(table):
    now, data = outcome(table), table["data"]
    may_see = {table["state"]["seat"], table["player"]}
    if table["ask"]["by"] != "count" and now.opening.shows_dummy(now.cards_played):
        may_see.add(now.opening.dummy)
    held = now.play.hands if now.play else now.holdings.after_passing(now.opening.passed).known
    were_mine = now.holdings.known[table["player"]]
    for passed in now.opening.passed:
        were_mine |= passed.cards if passed.receiver == table["player"] else 0
    hidden = {CODES[card] for seat in {0, 1, 2, 3} - may_see for card in cards_in(held[seat] & ~were_mine)}
    texts = json.dumps(data["texts"])
    if {now.declarer, now.opening.dummy} <= may_see:
        # Declarer's count names the honours that are missing, and not who has them.
        texts = re.sub(r"Driving out the [^.]*? promotes", "", texts)
    shown = json.dumps([data["deals"], table["ask"], table["note"]]) + texts
    assert set(table["seen"]) <= may_see
    assert hidden.isdisjoint(shown.replace('"', " ").split())
    last = frames(table)[-1]
    assert last.get("mover", last["turn"]) == table["player"]
    assert all(data["texts"][each["what"]] and data["texts"][each["next"]] for each in frames(table))


@pytest.mark.parametrize(
    ("game", "preset"),
    [(name, each) for name in ("spades", "minibridge", "bridge") for each in presets(GAMES[name])],
)
def test_every_preset_is_played_to_its_score_with_the_other_hands_hidden(game, preset):
    table = played_out(dealt(game, seed=len(preset), rules=preset), keeps_its_secrets)
    (result,) = handrec.validate(handrec.parse(table["state"]["record"]), require_complete=True)
    assert (result.valid, result.problems) == (True, [])
    assert "score:" in table["state"]["record"]
    assert frames(table)[-1]["kind"] == "score"
    assert "hr-diagram" in ask("story", table)["html"]


def test_a_match_keeps_its_score_and_moves_the_deal_on():
    table = ask("from", record="game: spades\noption deals: 2\n\ndeal 1\n" + SPADES.partition("\n")[2])
    table = played_out(table)
    assert table["goesOn"]
    table = played_out(ask("next", table, seed=5))
    first, second = handrec.validate(handrec.parse(table["state"]["record"]))
    assert (first.dealer, second.dealer, second.valid) == ("E", "S", True)
    assert second.total == {side: first.score[side] + second.score[side] for side in ("NS", "EW")}
    assert not table["goesOn"]
    assert "win the match" in plain(table["note"])
    assert "hr-score-sheet" in ask("story", table)["html"]
    with pytest.raises(RequestError, match="no next deal"):
        ask("next", table, seed=6)


@pytest.mark.parametrize("game", ["minibridge", "bridge"])
def test_declarer_plays_dummy_and_a_defender_only_one_hand(game):
    def turns(role):
        seats = set()
        played_out(dealt(game, role=role), lambda table: seats.add(frames(table)[-1]["turn"]))
        return seats

    assert (turns("declare"), turns("defend")) == ({NORTH, SOUTH}, {SOUTH})


def test_dummy_takes_declarers_place():
    table = ask("from", record=f"game: bridge\n{HANDS}contract: 1NT by N\n", seat=SOUTH)
    assert table["player"] == NORTH
    assert plain(table["note"]) == "South is dummy, so you play both hands as North."


def test_an_illegal_move_is_refused_with_its_rule():
    table = ask("from", record=SPADES + "bids: S 3, W 3, N 3, E 3\n")
    assert "broken" in plain(ask("move", table, move="S7")["refused"])
    assert "No spade has been played" in plain(table["data"]["texts"][frames(table)[-1]["barred"]])
    assert "refused" in ask("move", table, move="banana")


def test_a_wrong_count_is_refused_without_the_answer():
    table = dealt("minibridge")
    assert table["seen"] == [SOUTH]
    assert plain(ask("move", table, move="36")["refused"]).startswith("That is not your count.")


def test_a_blind_bid_is_made_before_the_cards_are_seen():
    table = ask("from", record=SPADES.replace("dealer", "option blind-nil: 200\nstart: NS 0, EW 200\ndealer"))
    assert (table["seen"], [move for move, _ in table["ask"]["moves"]]) == ([], ["blind nil"])
    looked = ask("show", table, looked=True)
    assert looked["seen"] == [SOUTH]
    assert "blind nil" not in dict(looked["ask"]["moves"])
    assert "may not bid blind" in plain(ask("move", looked, move="blind nil")["refused"])


def test_a_nil_passes_cards_one_at_a_time():
    table = ask("from", record=SPADES.replace("dealer", "option nil-pass: 2\ndealer"))
    table = ask("move", ask("move", table, move="nil"), move="DA")
    assert (table["ask"]["by"], frames(table)[-1]["sizes"]) == ("card", [14, 13, 12, 13])
    assert outcome(played_out(table, keeps_its_secrets)).valid


@pytest.mark.parametrize("name", ["bridge-finesse", "game-in-spades", "spades-nil"])
def test_a_record_is_played_from_any_move(name):
    points = ask("points", record=sample(name))["points"]
    assert len(points) >= 52
    for left, (move, _) in list(enumerate(reversed(points), 1))[::-9]:
        table = ask("from", record=sample(name), move=move)
        assert outcome(table).cards_played == max(0, 52 - left)
        keeps_its_secrets(table)


def test_a_record_that_cannot_be_played_says_why():
    assert "No deal is open" in ask("points", record=" ")["why"]
    assert "need every card" in ask("points", record="game: spades\nN: AKQJ.432.432.432\n")["why"]
    assert "not understood" in ask("points", record="game: spades\nhouse: ours\n\ndeal 1\n" + HANDS)["why"]
    with pytest.raises(RequestError, match="Nobody sits"):
        dealt("spades", rules="two", seat=WEST)


def test_the_story_waits_for_the_end():
    with pytest.raises(RequestError, match="not over"):
        ask("story", dealt("spades"))


def test_the_costly_cards_are_the_persons_own():
    pytest.importorskip("endplay")
    table = dealt("bridge", role="declare")
    while not table["over"]:
        table = ask("move", table, move=frames(table)[-1]["legal"].split()[-1])
    cards = ask("costly", table)["cards"]
    assert cards
    assert {outcome(table).steps.cards[index].seat for index, _ in cards} <= {NORTH, SOUTH}


def test_without_the_solver_it_judges_the_ending(monkeypatch):
    monkeypatch.setattr(solver.dds, "folder", lambda: None)
    table = played_out(ask("from", record=sample("game-in-spades"), move=999))
    assert "Searched from trick 7" in plain(ask("costly", table)["said"])
