"""How the bidding systems do on seeded deals: their promises, what a teacher would query, speed, and par.

Usage: python benchmarks/bidding.py [--deals N] [--par N] [--seed N] [--show KIND] [SYSTEM...]
"""

from argparse import ArgumentParser
from collections import Counter
from random import Random
from statistics import mean, stdev
from time import process_time

from handrec.analysis.guidelines import stops
from handrec.analysis.solver import trick_table
from handrec.engine.deal import replay
from handrec.engine.results import total_of
from handrec.engine.seat_view import view_of
from handrec.events.imps import imps
from handrec.games import rules_for
from handrec.games.bridge.auction import Auction
from handrec.games.bridge.bidding import KNOWN, advise, load_system, read_auction
from handrec.games.bridge.bidding.slams import ASKING
from handrec.games.bridge.bidding.terms import fits
from handrec.games.bridge.par import par
from handrec.games.bridge.scoring import duplicate_score
from handrec.model.boards import board_vulnerability
from handrec.model.cards import (
    ACE,
    HEARTS,
    NOTRUMP,
    SPADES,
    SUITS,
    Hand,
    card_of,
    cards_in,
    high_card_points,
    length_in,
    mask_of,
)
from handrec.model.contracts import BIDS, PASS, declarer_of
from handrec.model.record import Deal, Head
from handrec.model.seating import ALL_SEATS, is_vulnerable, left_of, opposite, side_of
from handrec.robots.dealing import as_hands, shuffled

HEAD = Head(game="bridge")
RULES = rules_for(HEAD)


def boards(count, seed):
    random = Random(seed)
    for number in range(1, count + 1):
        yield shuffled(RULES, random), left_of(0, number - 1), board_vulnerability(number)


def bid(hands, dealer, vul, systems):
    reading = read_auction((), dealer, vul, systems)
    while not reading.position.auction.over:
        call = reading.advise(hands[reading.position.seat]).move
        assert not reading.position.auction.why_not(call), f"illegal: {reading.calls} {call}"
        reading = read_auction((*reading.calls, call), dealer, vul, systems)
    return reading


def broken_promises(reading, hands, random):
    """Each passed force and false explanation; and one call, if it changes when the hidden cards move."""
    calls, meanings = reading.calls, reading.meanings
    for at, meaning in enumerate(meanings):
        hand = hands[meaning.seat]
        if not (meaning.known and any(fits(way, hand) for way in meaning.ways)) or reading.remark(at, hand):
            yield "false explanation"
        if meaning.force in ("round", "game") and calls[at + 1 : at + 3] == (PASS, PASS):
            yield "passed force"
    final = Auction(calls)
    if final.bid:
        ours = meanings[final.bid_at % 2 :: 2]
        if any(each.force == "game" for each in ours) and final.contract.size == "part-score":
            yield "passed force"
        bidder, strain = meanings[final.bid_at].seat, final.contract.strain
        shown = [reading.shown(seat) for seat in (bidder, opposite(bidder))]
        playable = strain == NOTRUMP or any(
            strain in each.suits or each.lengths[strain][0] > 3 for each in shown
        )
        if meanings[final.bid_at].artificial and not playable:
            yield "artificial contract"
    if not all(reading.shown(seat).fits(hands[seat]) for seat in ALL_SEATS):
        yield "false inference"
    at = random.randrange(len(calls))
    if with_hidden_cards_moved(reading, at, hands, random) != calls[at]:
        yield "peeking"


def with_hidden_cards_moved(reading, at, hands, random):
    seat = left_of(reading.dealer, at)
    hidden = cards_in(sum(hands) - hands[seat])
    random.shuffle(hidden)
    moved = [mask_of(hidden[start::3]) for start in range(3)]
    moved.insert(seat, hands[seat])
    deal = Deal(
        HEAD, dealer=reading.dealer, vul=reading.vul, hands=as_hands(moved), auction=reading.calls[:at]
    )
    return advise(view_of(replay(deal, RULES), seat), reading.systems).move


def tally(reading, hands):
    """Yields the counts that a deal adds to."""
    contract, declarer = Auction(reading.calls).contract, declarer_of(reading.calls, reading.dealer)
    bidders = {side_of(each.seat) for each in reading.meanings if each.call != PASS}
    for seat in (0, 1):
        if high_card_points(hands[seat] | hands[opposite(seat)]) >= 26 and bidders <= {side_of(seat)}:
            yield "strong"
            yield from ["game"] * (contract.size in ("game", "slam"))
    if contract.played and contract.strain != NOTRUMP:
        yield "trumps"
        yield from ["short"] * (length_in(hands[declarer] | hands[opposite(declarer)], contract.strain) < 7)


def doubtful_calls(reading, hands):
    """Yields the kinds of call that a teacher would query."""
    for at, meaning in enumerate(reading.meanings):
        before = read_auction(reading.calls[:at], reading.dealer, reading.vul, reading.systems).position
        if meaning.call in BIDS and not (before.answering or before.ago(2).force == "invite"):
            if before.last_action(4).ids & {"preempt", "weak-two"}:
                yield "a pre-emptor bids again"
            if before.last_action(2).force == "signoff":
                yield "a bid after a sign-off"
        if (
            meaning.ids & ASKING
            and high_card_points(hands[meaning.seat] | hands[opposite(meaning.seat)]) < 26
        ):
            yield "aces asked on under 26"


def doubtful_contract(reading, hands):
    """Yields what is wrong with where the auction stopped. With all four hands in view, some must be."""
    contract = reading.position.contract
    if not contract.played:
        return
    declarer, strain = declarer_of(reading.calls, reading.dealer), contract.strain
    pair = [hands[declarer], hands[opposite(declarer)]]
    ours, points = sum(pair), high_card_points(sum(pair))
    bidders = {each.seat for each in reading.meanings if each.call != PASS}
    first_calls = {each.seat: each for each in reversed(reading.meanings) if each.call != PASS}
    both_bid = bidders >= {declarer, opposite(declarer)}
    trumps = 0 if strain == NOTRUMP else length_in(ours, strain)
    theirs = [
        suit for seat in ALL_SEATS if side_of(seat) != side_of(declarer) for suit in reading.shown(seat).suits
    ]
    unstopped = any(not any(stops(Hand(hand), suit) for hand in pair) for suit in theirs)
    aces = sum(ours >> card_of(suit, ACE) & 1 for suit in SUITS)
    long_major = max(length_in(ours, suit) for suit in (SPADES, HEARTS)) > 8
    is_game, is_slam = contract.size == "game", contract.size == "slam"
    kinds = {
        "a light slam": is_slam and points < (32 if strain == NOTRUMP else 26),
        "a slam off two aces": is_slam and aces < 3,
        "no slam on 34": not is_slam and points >= 34,
        "no game on 27": contract.size == "part-score" and points >= 27,
        "game on under 21 with no fit": is_game and points < 21 and trumps < 8,
        "a nine-card major missed": is_game and both_bid and long_major and strain not in (SPADES, HEARTS),
        "3NT with their suit open": is_game and strain == NOTRUMP and unstopped,
        "a fit under seven": both_bid and strain != NOTRUMP and trumps < 7,
        "27 points sell out": not contract.doubled and high_card_points(sum(hands)) - points >= 27,
        "13 points never answer": any(
            high_card_points(hands[opposite(seat)]) >= 13 and opposite(seat) not in bidders
            for seat, first in first_calls.items()
            if first.ids & {"open-major", "open-minor", "open-suit"}
        ),
        "18 points never act": any(high_card_points(hands[s]) >= 18 for s in set(ALL_SEATS) - bidders),
    }
    yield from (kind for kind, found in kinds.items() if found)


def from_par(reading, tricks):
    contract, score = Auction(reading.calls).contract, 0
    if not BIDS.keys().isdisjoint(reading.calls):
        declarer = declarer_of(reading.calls, reading.dealer)
        side, won = side_of(declarer), tricks[contract.strain][declarer]
        north_south, east_west = total_of(
            duplicate_score(contract, side, is_vulnerable(reading.vul, side), won)
        )
        score = north_south - east_west
    return abs(imps(score - par(tricks, reading.vul, reading.dealer).score))


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", default=KNOWN)
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--par", type=int, default=0, help="how many of the deals to solve")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--show", metavar="KIND", help="print the queried auctions whose kind has these words"
    )
    asked = parser.parse_args()
    tables = [trick_table(hands) for hands, _, _ in boards(asked.par, asked.seed)]
    for name in asked.systems:
        systems, random = (load_system(name),) * 2, Random(asked.seed)
        counts, faults, queries, swings, seconds = Counter(), Counter(), Counter(), [], 0
        for number, (hands, dealer, vul) in enumerate(boards(asked.deals, asked.seed)):
            start = process_time()
            reading = bid(hands, dealer, vul, systems)
            seconds += process_time() - start
            counts.update(tally(reading, hands))
            for fault in broken_promises(reading, hands, random):
                faults[fault] += 1
                print(f"deal {number + 1}: {fault}: {' '.join(reading.calls)}")
            kinds = {*doubtful_calls(reading, hands), *doubtful_contract(reading, hands)}
            queries.update(kinds)
            counts["queried"] += bool(kinds)
            if asked.show and any(asked.show in kind for kind in kinds):
                print(f"deal {number + 1}: {', '.join(sorted(kinds))}: {' '.join(reading.calls)}")
            swings += [from_par(reading, tricks) for tricks in tables[number : number + 1]]
        print(
            f"{name}: {asked.deals} deals, {faults.total()} broken promises,",
            f"{1000 * seconds / asked.deals:.1f} ms an auction,",
            f"game on {counts['game'] / max(counts['strong'], 1):.1%} of uncontested deals with 26 points,",
            f"{counts['short'] / max(counts['trumps'], 1):.1%} of trump fits under seven cards",
        )
        found = "; ".join(f"{kind}: {count}" for kind, count in queries.most_common())
        print(f"  {counts['queried'] / asked.deals:.1%} of auctions queried ({found})")
        if len(swings) > 1:
            print(f"  {mean(swings):.2f} ± {stdev(swings) / len(swings) ** 0.5:.2f} IMPs from par")


if __name__ == "__main__":
    main()
