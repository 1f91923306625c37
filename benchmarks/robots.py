"""The tricks that the Minibridge robots throw away, by the double-dummy solver, and their CPU time.

Usage: python benchmarks/robots.py [--quick DEALS] [--expert DEALS] [--seed N] [--game bridge]
"""

from argparse import ArgumentParser
from statistics import mean, stdev
from time import process_time

from handrec.analysis.solver import card_costs
from handrec.commands.arena import arena_for
from handrec.files.defaults import defaults_from
from handrec.model.seating import same_side, side_of


def thrown(outcome):
    """By declarer, on the opening lead, and in the later defence."""
    tricks, costs = [0, 0, 0], card_costs(outcome)
    for played in outcome.steps.cards:
        if played.index in costs:
            column = 0 if same_side(played.seat, outcome.declarer) else 2 if played.index else 1
            tricks[column] += costs[played.index][played.card]
    return tricks


def row(name, game, seed, count):
    """With one bot in every seat, the arena's second table would only repeat the first."""
    arena, outcomes, start = arena_for(defaults_from(game, None), (name, name), seed), [], process_time()
    for board in arena.boards(count):
        outcome, failure = arena.play(board)
        assert not failure, str(failure)
        if outcome.play:  # a bridge deal may be passed out
            outcomes.append(outcome)
    seconds = (process_time() - start) / count
    columns = zip(*map(thrown, outcomes), strict=True)
    figures = " | ".join(f"{mean(each):.2f} ± {stdev(each) / len(each) ** 0.5:.2f}" for each in columns)
    made = mean(each.tricks[side_of(each.declarer)] >= each.opening.target for each in outcomes)
    return f"| {name.title()} | {count} | {figures} | {made:.0%} | {seconds:.3f} s |"


def main():
    parser = ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--quick", type=int, default=200, metavar="DEALS")
    parser.add_argument("--expert", type=int, default=50, metavar="DEALS")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--game", default="minibridge", choices=("minibridge", "bridge"))
    asked = parser.parse_args()
    print("| Robot | Deals | Declarer | Lead | Later defence | Made | CPU a deal |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for name, count in (("quick", asked.quick), ("expert", asked.expert)):
        if count > 1:
            print(row(name, asked.game, asked.seed, count), flush=True)


if __name__ == "__main__":
    main()
