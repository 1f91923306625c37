"""Our bindings to DDS. What could crash or hang runs in a process of its own."""

import os
import subprocess
import sys
from random import Random

import pytest

from handrec.analysis import dds
from handrec.model.cards import CODES, STRAINS, Hand, cards_in, dotted, mask_of
from handrec.model.problems import RequestError
from tests.support import SAMPLES, needs_solver


@pytest.fixture(autouse=True)
def solver():
    needs_solver()


def printed(program, folder, **environment):
    command = [sys.executable, "-c", program, SAMPLES / "game-in-spades.hand"]
    ran = subprocess.run(
        command, capture_output=True, text=True, timeout=120, cwd=folder, env=os.environ | environment
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout.split()


def test_each_card_has_the_value_that_endplay_gives():
    from endplay.dds import solve_board
    from endplay.types import Deal, Denom, Player

    random = Random(1)
    for _ in range(200):
        cards = random.sample(range(52), 4 * random.randint(1, 6))
        hands = [mask_of(cards[seat::4]) for seat in range(4)]
        seat, trumps, trick = random.randrange(4), random.randrange(5), []
        pbn = "N:" + " ".join(dotted(Hand(hand)) for hand in hands)
        theirs = Deal(pbn, first=Player(seat), trump=Denom(trumps))
        for _ in range(random.randrange(4)):
            held = cards_in(hands[seat])
            card = random.choice([card for card in held if trick and card // 13 == trick[0] // 13] or held)
            theirs.play(CODES[card])
            trick.append(card)
            hands[seat] ^= 1 << card
            seat = (seat + 1) % 4
        expected = {CODES.index(STRAINS[card.suit] + card.rank.abbr): n for card, n in solve_board(theirs)}
        assert dds.solve(hands, seat, trick, trumps, dds.Wanted.EVERY_CARD) == expected


def test_four_threads_get_what_one_does(tmp_path):
    program = """
import handrec
from concurrent.futures import ThreadPoolExecutor
from handrec.cli import run

records = []
for seed in "1239":  # quick to solve
    run(["deal", "--game", "minibridge", "--seed", seed, "--play", "-o", f"{seed}.hand"])
    records.append(handrec.read(f"{seed}.hand"))

def page(record):
    return handrec.render(record, analyse=True)

with ThreadPoolExecutor(4) as pool:
    together = list(pool.map(page, records * 2))
print(len(set(together)), together == [page(record) for record in records] * 2)
"""
    assert printed(program, tmp_path)[-2:] == ["4", "True"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_during_a_search_can_solve(tmp_path):
    program = """
import os, signal, sys, threading, time
from random import Random
from handrec.analysis import dds

cards = Random(1).sample(range(52), 52)
hands = [sum(1 << card for card in cards[seat::4]) for seat in range(4)]
search = threading.Thread(target=dds.trick_table, args=[hands])
search.start()
while search.is_alive() and not dds._turn.locked():
    time.sleep(0)
if not os.fork():
    signal.alarm(20)
    print(dds.solve([8, 4, 2, 1], 0, (), 0, dds.Wanted.EVERY_CARD)[3], flush=True)
    os._exit(0)
os.wait()
"""
    assert printed(program, tmp_path) == ["1"]


def test_a_notebooks_matplotlib_is_left_alone(tmp_path):
    program = """
import sys, handrec
handrec.render(handrec.read(sys.argv[1]), analyse=True)
print(*sys.modules)
"""
    loaded = set(printed(program, tmp_path, MPLBACKEND="module://matplotlib_inline.backend_inline"))
    assert loaded & {"handrec.analysis.dds", "endplay", "matplotlib"} == {"handrec.analysis.dds"}


def test_a_library_that_does_not_load_says_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setattr(dds, "folder", lambda: tmp_path)
    with pytest.raises(RequestError, match="force-reinstall endplay"):
        dds._library.__wrapped__()
