"""How the Spades robot bids and plays in the arena, against itself or another bot.

Usage: python benchmarks/spades.py [--deals N] [--seed N] [--rules PRESET] [--against BOT]
"""

from argparse import ArgumentParser
from time import process_time

from handrec.commands.arena import ArenaScore, arena_for
from handrec.engine.match import Referee
from handrec.files.defaults import defaults_from


def row(name, hands):
    """`hands` has the working of each side that this bot played."""
    items = [item for working in hands for item in working]
    count = [item.reason for item in items].count
    made, nils = count("bid"), count("nil-made") + count("nil-lost")
    bags = sum(item.number for item in items if item.reason == "bags")
    return (
        f"| {name} | {made / max(1, made + count('set')):.0%} | {nils / len(hands):.2f} | "
        f"{count('nil-made') / max(1, nils):.0%} | {bags / len(hands):.2f} |"
    )


def main():
    parser = ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rules")
    parser.add_argument("--against", default="quick", metavar="BOT")
    asked, began = parser.parse_args(), process_time()
    defaults = defaults_from("spades", asked.rules)
    arena, rules = arena_for(defaults, ("quick", asked.against), asked.seed), defaults.rules()
    score, hands = ArenaScore(arena), {name: [] for name in arena.bots}
    for meeting in arena.meetings(asked.deals):
        if meeting.failure:
            raise SystemExit(str(meeting.failure))
        score.add(meeting)
        for deal in meeting.tables:
            working = Referee().judge(deal, rules).working
            for side, seats in enumerate(rules.seating.sides):
                hands[deal.own.players[seats[0]]].append([item for item in working if item.side == side])
    print("| Bot | Contracts made | Nils a deal | Nils made | Bags a deal |\n| --- | --- | --- | --- | --- |")
    print(*(row(name, each) for name, each in hands.items()), "", *score.lines(), sep="\n")
    print(f"CPU: {(process_time() - began) / asked.deals / 2:.3f} s a table.")


if __name__ == "__main__":
    main()
