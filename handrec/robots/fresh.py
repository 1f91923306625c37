"""A run of fresh deals, bid and played if that is wanted."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from handrec.analysis.solver import can_make, cards_that_reach, nearest
from handrec.engine.deal import replay
from handrec.engine.game import AnyRules
from handrec.engine.match import Referee, judge_deal
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.model.cards import Card
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Head, Mark
from handrec.model.seating import Seat
from handrec.model.words import Message
from handrec.robots.dealing import as_hands
from handrec.robots.host import Host, host_for, host_type, ordered_seat
from handrec.robots.playing import Player, played_out

SAMPLE_SEED = 7
_TRIES_TO_MAKE = 60


def fresh_deals(
    head: Head,
    host: Host,
    seed: int,
    count: int,
    player: Player | None = None,
    *,
    both_ways: bool = False,
    makes: bool = False,
    dealer: Seat | None = None,
) -> Iterator[Deal]:
    """Where deals make a match, the next begins when one is won. Without a player they are only dealt."""
    rules, random, referee = host.rules, Random(seed), Referee()
    match, matches, number = None, 1, 0
    for index in range(count):
        before = referee.standing or rules.fresh
        if opens_match := before.over:
            before, matches, number = rules.fresh, matches + 1, 0
            match = Head(title=str(Message("dealing.match", number=matches)))
        number += 1
        deal = replace(
            empty_board(head, host, number, dealer),
            match=match,
            opens_record=not index,
            opens_match=opens_match,
        )
        deal = _to_order(deal, host, random, makes=makes)
        if player:
            # In a match the standing can change the bidding.
            speaks = host.plays_matches or any(head.system)
            deal, *others = [host.opened(deal, before)] if speaks else host.openings(deal)
            if (start := replay(deal, rules, before)).play:  # or else it is passed out
                deal = played_out(start, _kept_safe(player) if makes else player)
                outcome = referee.judge(deal, rules)
                deal = host.with_result(deal, outcome)
            if both_ways:
                deal = replace(deal, variations=(_variation(others[0], host, player, outcome),))
        yield deal


def empty_board(head: Head, host: Host, number: int, dealer: Seat | None = None) -> Deal:
    """A `dealer` deals every board, but only the first deal of a match."""
    rules = host.rules
    if dealer is None or host.plays_matches:
        dealer = rules.seating.left_of(rules.seating.seats[0] if dealer is None else dealer, number - 1)
    return Deal(
        head,
        opens_record=number == 1,
        running=host.plays_matches,
        label=str(number),
        dealer=dealer,
        vul=rules.game.vulnerability(number),
    )


def _to_order(board: Deal, host: Host, random: Random, *, makes: bool) -> Deal:
    """Cards on which any auction finds the declarer that was ordered, and the contract makes if it must."""
    bids = any(board.head.system)
    declarer = ordered_seat(host.orders, "declarer") if bids else None
    for _ in range(_TRIES_TO_MAKE):
        hands = host.deal(random)
        deal = replace(board, hands=as_hands(hands))
        if not makes and declarer is None:
            return deal
        start = replay(host.opened(deal) if bids else host.openings(deal)[0], host.rules)
        if bids and (start.declarer is None or declarer not in (None, start.declarer)):
            continue
        if not start.opening.target:
            raise RequestError(Message("dealing.nothing_to_make"))
        assert start.declarer is not None and start.trumps is not None
        if not makes or can_make(hands, start.declarer, start.trumps, start.opening.target):
            return deal
    raise RequestError(
        Message("dealing.none_makes" if makes else "dealing.none_is_bid", tries=_TRIES_TO_MAKE)
    )


def _kept_safe(player: Player) -> Player:
    """The same player, but for a card of declarer's that would let the contract go."""

    def safe(outcome: Outcome, table: TrickPlay) -> Card:
        natural, declarer, target = player(outcome, table), outcome.declarer, outcome.opening.target
        assert declarer is not None and target
        if not table.seating.same_side(table.turn, declarer):
            return natural
        return nearest(natural, cards_that_reach(table, target))

    return safe


def _compared(main: Outcome, other: Outcome) -> tuple[Mark, ...]:
    """A note, if the other trumps are no worse: a class would look for a reason that is not there."""
    assert main.score and other.score and main.declarer is not None
    side = main.seating.side_of(main.declarer)
    first, second = (2 * score[side] - sum(score) for score in (main.score, other.score))
    if second < first:
        return ()
    words = Message("dealing.does_as_well", trumps=other.trumps, chosen=main.trumps, better=second > first)
    return (Mark("note", ("score", 0), str(words)),)


def _variation(opened: Deal, host: Host, player: Player, main: Outcome) -> Deal:
    deal = played_out(replay(opened, host.rules), player)
    outcome = replay(deal, host.rules)
    own = Head(title=str(Message("dealing.other_way", trumps=outcome.trumps)))
    variation = Deal(own=own, contract=deal.contract, declarer=deal.declarer, marks=_compared(main, outcome))
    variation = replace(variation, play=deal.play, leaders=deal.leaders, trick_size=deal.trick_size)
    return host.with_result(variation, outcome)


def sample_deal(rules: AnyRules, head: Head) -> Outcome:
    """A played deal that shows the game off, and is the same every time."""
    host = host_for(rules, host_type(rules.game).sample_orders)
    return judge_deal(next(fresh_deals(head, host, SAMPLE_SEED, 1, host.choose)), rules, rules.fresh)
