"""How many of the quick robot's real choices come with a reason, and what a hint costs."""

import argparse
import time

import handrec


def measure(game: str, deals: int) -> None:
    robot, choices, explained, spent = handrec.robot(), 0, 0, 0.0
    for seed in range(deals):
        table = handrec.Table(game, seed=seed)
        while table.turn:
            advice = robot.advise(table.view(table.turn))
            began = time.process_time()
            said = {claim.id for claim in advice.claims}
            if len(table.legal_moves()) > 1 and "hints.equals" not in said:
                choices += 1
                explained += "hints.no_reason" not in said
                spent += time.process_time() - began
            table.play(advice.move)
    print(f"{game}: {explained / choices:.1%} of {choices} choices, {1000 * spent / choices:.2f} ms each")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100)
    for name in ("minibridge", "spades"):
        measure(name, parser.parse_args().deals)
