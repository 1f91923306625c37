"""The yardstick: endplay reads a PBN file, plays out each board, checks for revokes and scores it.

Usage: python benchmarks/peer.py FILE.pbn
Prints the CPU seconds, leaving out endplay's import, and North–South's net score.
"""

import sys
import time

from endplay.parsers import pbn


def net_score(board):
    table, contract = board.deal.copy(), board.contract
    table.trump, table.first = contract.denom, contract.declarer.lho
    side, taken = contract.declarer % 2, 0
    for start in range(0, 52, 4):
        trick = board.play[start : start + 4]
        for card in trick:
            if card.suit != trick[0].suit and len(table.curhand[trick[0].suit]):
                raise ValueError("a revoke")
            table.play(card)
        taken += table.first % 2 == side
    contract.result = taken - contract.level - 6
    return contract.score(board.vul) * (1, -1)[side]


if __name__ == "__main__":
    began = time.process_time()
    with open(sys.argv[1], encoding="utf-8") as file:
        net = sum(map(net_score, pbn.load(file)))
    print(time.process_time() - began, net)
