"""Fit the weights of the quick robot's features, and write them to its `weights.json`. Needs the solver.

Usage: python benchmarks/tune.py FOLDER [SEED ...]

For each seed, the robots play 200 deals, and the solver prices every card that they could have played.
That is kept in FOLDER, and the weights are fitted to all that it holds. Those in use were fitted to 11,400
Minibridge deals with seeds from 1000 up, so measure the robot on lower seeds.
"""

import json
import pickle
import sys
from collections import defaultdict
from pathlib import Path
from random import Random

from fitting import Sample, fitted

from handrec.analysis.solver import card_values
from handrec.batch.spread import in_order
from handrec.engine.deal import replay
from handrec.engine.seat_view import view_at
from handrec.engine.steps import position_of
from handrec.games import rules_for
from handrec.model.cards import NOTRUMP, Hand
from handrec.model.contracts import Contract
from handrec.model.record import Deal, Head
from handrec.robots.cardplay import choice
from handrec.robots.cardplay.merit import WEIGHTS_FILE
from handrec.robots.fresh import fresh_deals
from handrec.robots.host import host_for
from handrec.robots.playing import played_out

DEALS = 200
MORE_NOTRUMP = 0.08  # of the suit contracts are played in notrump, which would else be too rare to learn
HEAD = Head(game="minibridge")
RULES = rules_for(HEAD)


def solved_deals(seed):
    host, random = host_for(RULES), Random(seed)
    for dealt in fresh_deals(HEAD, host, seed, DEALS):
        openings, costs = host.openings(dealt), {}
        if random.random() < MORE_NOTRUMP:
            openings = [each for each in openings if each.contract.strain == NOTRUMP]

        def player(outcome, table, costs=costs):
            if table.cards and len(choice.candidates(view_at(outcome, table))) > 1:
                values = card_values(position_of(table, outcome.holdings))
                costs[len(table.cards)] = {card: max(values.values()) - each for card, each in values.items()}
            return host.choose(outcome, table)

        deal = played_out(replay(openings[0], RULES), player)
        hands = tuple(hand.cards for hand in deal.hands)
        yield hands, deal.dealer, deal.declarer, tuple(deal.contract), deal.play, costs


def solved(seed):
    return list(solved_deals(seed))


def choices(deals):
    """Where the card mattered: the situation, and each candidate's cost and features."""
    for hands, dealer, declarer, contract, play, costs in deals:
        deal = Deal(
            HEAD,
            dealer=dealer,
            declarer=declarer,
            contract=Contract(*contract),
            hands=tuple(map(Hand, hands)),
        )
        outcome = replay(deal, RULES)
        for index, card in enumerate(play):
            if any(costs.get(index, {}).values()):
                view = view_at(outcome, outcome.play)
                cards = choice.candidates(view)
                prices = [costs[index][each] for each in cards]
                if len(set(prices)) > 1:
                    features = choice.features_of(view, cards)
                    yield choice.situation(view), prices, [features[each] for each in cards]
            outcome.play.play(card)


def samples_in(path):
    by_situation = defaultdict(list)
    for situation, prices, features in choices(pickle.loads(path.read_bytes())):
        by_situation[situation].append((prices, features))
    return {situation: Sample.of(rows) for situation, rows in by_situation.items()}


def write_weights(table):
    """As JSON, with a line for each feature."""
    situations = (
        f"{json.dumps(situation)}: {{\n"
        + ",\n".join(f"  {json.dumps(name)}: {json.dumps(row)}" for name, row in weights.items())
        + "\n}"
        for situation, weights in table.items()
    )
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(situations) + "\n}\n", encoding="utf-8")


def main(folder, seeds):
    folder.mkdir(exist_ok=True)
    for seed, deals in zip(seeds, in_order(solved, seeds, jobs=0), strict=True):
        (folder / f"{seed}.pickle").write_bytes(pickle.dumps(deals))
    by_situation = defaultdict(list)
    for samples in in_order(samples_in, sorted(folder.glob("*.pickle")), jobs=0):
        for situation, sample in samples.items():
            by_situation[situation].append(sample)
    if not by_situation:
        sys.exit(f"{folder} holds no deals, so the weights are left alone. Give some seeds.")
    write_weights(
        {situation: fitted(Sample.joined(each)) for situation, each in sorted(by_situation.items())}
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(seed) for seed in sys.argv[2:]])
