"""A flag of `render` that cannot apply gets a warning, and one that applies gets none."""

import pytest

from handrec.commands import rendering
from tests.support import HANDS, SAMPLES

SPADES = (SAMPLES / "spades-nil.hand").read_text("utf-8")
BID = f"game: bridge\ndealer: W\n{HANDS}auction: 1H AP\n"
PLAYED = f"{BID}play: SA\n"
HIDDEN = "game: bridge\ncontract: 1H by W\nplay: SA\n"


@pytest.fixture(autouse=True)
def no_need_of_the_solver(monkeypatch):
    monkeypatch.setattr(rendering, "solver_analyser", lambda advance: lambda outcome: {})


@pytest.mark.parametrize(
    ("text", "flags", "warning"),
    [
        (HIDDEN, "--analyse", "leaves out 1 deal"),
        (BID, "--analyse", "no card is played"),
        (PLAYED, "--analyse --style diagram", "does not show the play"),
        (f"```handrec diagram\n{PLAYED}```\n", "--analyse", "does not show the play"),
        (SPADES, "--south", "no deal has a declarer"),
        (BID, "--by-seat --style story", "--style sheet"),
        (BID, "--style player --to markdown", "needs HTML"),
        (BID, "--game spades", "its own game"),
        ("game: spades\noption target: 300\nbids: 3 3 3 3\n", "--rules jokers", "its own rules"),
        (BID, f"--templates {SAMPLES.name}", "holds no template"),
        (PLAYED, "--analyse --south --game bridge --style player", None),
        (BID, "--by-seat", None),
        (f"```handrec sheet\n{BID}```\n", "--by-seat --style story", None),
        ("game: spades\nbids: 3 3 3 3\n", "--rules jokers --templates templates", None),
    ],
)
def test_a_flag_that_cannot_apply_gets_one_warning(cli, monkeypatch, text, flags, warning):
    monkeypatch.chdir(SAMPLES.parent)
    ran = cli("render", "-", *flags.split(), stdin=text)
    assert (ran.status, bool(ran.out), ran.err.count("\n")) == (0, True, int(bool(warning)))
    assert (warning or "") in ran.err
