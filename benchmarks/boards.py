"""Write random, fully played bridge boards, with the names, auction and score that a real archive has.

Usage: python benchmarks/boards.py FOLDER COUNT
"""

import sys
from dataclasses import replace
from pathlib import Path
from random import Random

from handrec.commands.converting import convert
from handrec.engine.deal import replay
from handrec.formats.chunks import Losses
from handrec.games import rules_for
from handrec.games.bridge.auction import Auction
from handrec.model.boards import board_vulnerability
from handrec.model.cards import cards_in
from handrec.model.contracts import BIDS
from handrec.model.record import Deal, Head, Tag
from handrec.model.seating import NORTH, left_of
from handrec.robots.dealing import as_hands, shuffled
from handrec.robots.host import host_for
from handrec.robots.playing import played_out

HEAD = Head(game="bridge")
OWN = Head(
    event="Club teams", date="2026.03.10", players=("Ana", "Ben", "Cy", "Dee"), tags=(Tag("Scoring", "IMP"),)
)
FORMATS = {"pbn": "pbn", "hand": "text", "lin": "lin", "jsonl": "jsonl"}


def random_auction(random):
    auction, calls = Auction(), []
    while not auction.over:
        bids = [call for call in auction.legal() if call in BIDS][:4]
        wants = not auction.bid or (bids and random.random() < 0.45 and len(calls) < 12)
        calls.append(random.choice(bids) if wants else "P")
        auction.add(calls[-1])
    return tuple(calls)


def boards(count):
    random, rules = Random(1), rules_for(HEAD)
    host = host_for(rules)
    for number in range(1, count + 1):
        dealer, hands = left_of(NORTH, number - 1), as_hands(shuffled(rules, random))
        deal = Deal(
            HEAD, own=OWN, label=str(number), dealer=dealer, vul=board_vulnerability(number), hands=hands
        )
        deal = replace(deal, auction=random_auction(random), opens_record=number == 1)
        deal = played_out(replay(deal, rules), lambda _, table: random.choice(cards_in(table.legal())))
        outcome = replay(deal, rules, rules.fresh)
        yield host.with_result(replace(deal, contract=outcome.contract, declarer=outcome.declarer), outcome)


def main(folder, count):
    deals = list(boards(count))
    for suffix, name in FORMATS.items():
        text = "".join(convert(deals, name, Losses()))
        (folder / f"boards.{suffix}").write_text(text, encoding="utf-8", newline="")
        joint = {"pbn": "\r\n", "hand": "\nrecord:\n"}.get(suffix, "")
        (folder / f"tenfold.{suffix}").write_text(joint.join([text] * 10), encoding="utf-8", newline="")
    (folder / "small").mkdir()
    for at in range(0, count, 5):
        text = "".join(convert(deals[at : at + 5], "pbn", Losses()))
        (folder / "small" / f"{at:06}.pbn").write_text(text, encoding="utf-8", newline="")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
