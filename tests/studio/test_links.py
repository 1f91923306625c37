"""Whom a "Play it yourself" link seats, and with what cards."""

import pytest

import handrec
from handrec.formats.choices import Choices
from handrec.pages.showing import showing
from handrec.pages.so_far import records_so_far
from handrec.pages.writeup import WriteUps
from handrec.studio.sitting import deals_in
from tests.studio.support import ask
from tests.support import SAMPLES

N, E, S, W = range(4)


def linked_records(name, hide):
    """The record in the link at each stop of a page that hides these hands."""

    [outcome, *_] = deals_in((SAMPLES / f"{name}.hand").read_text(encoding="utf-8"))
    deal, lines = WriteUps([showing(outcome, "walkthrough", hide, south=False)], None, Choices())[0], []
    for kept, more in records_so_far(deal.outcome, deal.stops, deal.details):
        lines[kept:] = more.split("\n")
        yield "\n".join(lines)


@pytest.mark.parametrize("name", ["bridge-finesse", "game-in-spades", "spades-nil"])
@pytest.mark.parametrize("hide", [(E, W), (W,), (N, E, W)], ids=["EW", "W", "NEW"])
def test_hidden_hands_are_dealt_to_fit_the_play(name, hide):
    for record in list(linked_records(name, hide))[::7]:
        reply = ask("play-link", record=record, seed=1)
        assert "error" not in reply, record
        before, after = (handrec.parse(each).deals[0] for each in (record, reply["state"]["record"]))
        assert reply["state"]["seat"] not in hide
        assert all(after.hands[seat] == before.hands[seat] for seat in range(4) if seat not in hide)
        assert after.play[: len(before.play)] == before.play or len(before.play) == 52
        assert all(each.valid for each in handrec.validate(handrec.parse(reply["state"]["record"])))


def test_made_up_hands_are_owned_up_to_and_differ_from_time_to_time():
    record = next(linked_records("spades-nil", (E, W)))
    one, other = (ask("play-link", record=record, seed=seed) for seed in (1, 2))
    assert "cards of East and West" in one["madeUp"]
    assert len({handrec.parse(each["state"]["record"]).deals[0].hands[E] for each in (one, other)}) == 2


@pytest.mark.parametrize("seat", [N, E, S, W])
def test_the_named_seat_is_taken_whoever_is_to_move(seat):
    record = list(linked_records("spades-nil", ()))[6] + f"# seat: {'NESW'[seat]}\n"
    reply = ask("play-link", record=record, seed=1)
    assert (reply["player"], reply["seen"], reply["madeUp"]) == (seat, [seat], None)
