"""Tricks from length, for either side, and the winners that could not be reached."""

from collections.abc import Iterator
from itertools import pairwise

from handrec.analysis import verbs
from handrec.analysis.ledger import LONG_SUIT
from handrec.engine.steps import Trick
from handrec.model.cards import KING, NOTRUMP, SUITS, TEN, Card, Suit, rank_of
from handrec.model.seating import Seat, opposite
from handrec.narrate.highlights.played_deal import LAST_CHOICE, Event, PlayedDeal


def _plain_suits(course: PlayedDeal) -> list[Suit]:
    return [suit for suit in SUITS if suit != course.trumps]


def long_suits(course: PlayedDeal) -> Iterator[Event]:
    for suit in _plain_suits(course):
        last = next((trick for trick in course.tricks if not course.theirs(trick.after.hands, suit)), None)
        if not last or suit in course.unguarded:
            continue
        long = [card for card in course.made_good(last, suit) if rank_of(card) < TEN]
        hand = next((seat for seat, cards in enumerate(course.dealt) if long and cards >> long[0] & 1), None)
        if hand is not None and course.length(hand, suit) >= LONG_SUIT:
            yield _long_suit(course, suit, last, hand, long)


def _long_suit(course: PlayedDeal, suit: Suit, last: Trick, hand: Seat, long: list[Card]) -> Event:
    rounds = [trick for trick in course.rounds(suit) if trick.number <= last.number]
    ruffed = [trick for trick in rounds if course.is_ruff(trick) and course.is_ours(trick.winner)]
    split = course.split(suit)
    words = course.says(
        "long_suit",
        suit=suit,
        split=split,
        thrown=len(rounds) < split[0],
        lost=sum(trick in course.lost for trick in rounds),
        ruffed=len(ruffed),
        cards=course.cards(long),
    )
    # Those before declarer's first trick are told with the opening lead.
    conceded = tuple(trick for trick in rounds if course.won and trick.number > course.won[0].number)
    return Event(
        "long-suit", last.number, 0.9 + 0.6 * len(long), words, conceded, course.count.source("length", suit)
    )


def suits_that_do_not_split(course: PlayedDeal) -> Iterator[Event]:
    """The count hoped for length, declarer tried the suit, and a defender showed out too soon."""
    for suit in _plain_suits(course):
        source, split = course.count.source("length", suit), course.split(suit)
        led = [trick for trick in course.rounds(suit) if course.is_ours(trick.lead.seat)]
        shown = [
            trick
            for trick in led
            if not course.is_ruff(trick) and not all(verbs.is_in_suit(each) for each in trick.cards[1::2])
        ]
        gained = any(course.ledger[trick.number] == "length" for trick in led if trick in course.won)
        is_long = course.trumps == NOTRUMP or len(course.count.suits[suit].best) > LONG_SUIT
        if source and source.split and split > source.split and is_long and shown and not gained:
            seat = max(course.defenders, key=lambda each: course.length(each, suit))
            words = course.says("no_split", suit=suit, split=split, seat=seat)
            yield Event(
                None,
                shown[0].number,
                1.5 if course.fails else 0.5,
                words,
                (),
                course.count.source("length", suit),
            )


def hold_ups(course: PlayedDeal) -> Iterator[Event]:
    """A master is kept back from the first round of the opponents' suit, and wins a later one."""
    for suit in _plain_suits(course):
        rounds = course.rounds(suit)
        kept = [(t, each) for t in rounds for each in t.cards[1:] if verbs.holds_up(t, each) is not None]
        if not kept:
            continue
        trick, low = kept[0]
        held = low.hands[low.seat] & low.known.pack.above[trick.best.card]
        later = [t for t in rounds if trick.number < t.number <= LAST_CHOICE and t.winner == low.seat]
        if later and held >> later[0].best.card & 1 and verbs.rank_of(later[0].best) >= KING:
            yield _hold_up(course, trick, later[0])


def _hold_up(course: PlayedDeal, first: Trick, taken: Trick) -> Event:
    rounds, ours, suit = course.rounds(first.suit), course.is_ours(taken.winner), first.suit
    after = taken.after.hands
    left = {
        seat: course.length(seat, suit, after) for seat in course.outcome.seating.opponents_of(taken.winner)
    }
    cut_off = min(left, key=left.__getitem__) if min(left.values()) == 0 < max(left.values()) else None
    words = course.says(
        "holds_up",
        seat=course.declarer if ours else taken.winner,
        card=course.cast.own(taken.best),
        round=rounds.index(taken) + 1,
        suit=suit,
        cut_off=cut_off if ours else None,
    )
    weight = (1.8 if course.trumps == NOTRUMP else 0.8) if ours else 1.3 if course.fails else 0.5
    ducked = [trick for trick in rounds if first.number <= trick.number <= taken.number]
    return Event("hold-up" if ours else None, first.number, weight, words, (taken,) if ours else (*ducked,))


def defenders_suits(course: PlayedDeal) -> Iterator[Event]:
    """In notrump, the defenders take several tricks in a suit once declarer cannot stop it."""
    for suit in SUITS if course.trumps == NOTRUMP else ():
        rounds = course.rounds(suit)
        stops = [trick for trick in rounds if trick in course.won]
        run = [trick for trick in rounds if not stops or trick.number > stops[-1].number]
        in_a_row = [one for one, other in pairwise(run) if one.number + 1 == other.number]
        if not in_a_row or course.masters(run[0].lead.hands, suit):
            continue
        never = not stops and not course.count.suits[suit].won(course.split(suit)[0])
        if not (stops or never):
            run = run[run.index(in_a_row[0]) :]  # a trick given up long before is no part of it
        if len(run) >= (2 if stops else 3):
            words = course.says(
                "unstopped",
                suit=suit,
                tricks=len(run),
                more=len(rounds) > len(run) + len(stops),
                stopper=course.card(stops[-1].best.card) if stops else None,
                declarer=course.declarer,
                never=never,
            )
            yield Event("unstopped", run[0].number, len(run) * (1 if course.fails else 0.45), words, (*run,))


def stranded(course: PlayedDeal) -> Iterator[Event]:
    """One hand is on lead with none of a suit in which the other has masters, and the other never gets in."""
    for suit in _plain_suits(course) if course.outcome.steps.finished else ():
        for trick in course.tricks[: LAST_CHOICE + 1]:
            hands, leader = trick.lead.hands, trick.lead.seat
            if not course.is_ours(leader) or course.length(leader, suit, hands):
                continue
            later = course.tricks[trick.number :]
            lost = min(
                len(masters := course.masters(hands, suit)), sum(each in course.lost for each in later)
            )
            is_safe = course.trumps == NOTRUMP or not course.theirs(hands, course.trumps)
            if lost and is_safe and all(each.winner != opposite(leader) for each in later):
                words = course.says(
                    "stranded",
                    cards=course.cards(masters),
                    several=len(masters) > 1,
                    in_dummy=leader != course.dummy,
                )
                yield Event("stranded", trick.number, lost * (1.3 if course.fails else 0.4), words)
                break
