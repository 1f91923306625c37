"""What trumps did: drawn, split badly, used for ruffs by either side, or left to guard a discard."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from handrec.analysis import verbs
from handrec.analysis.declarer import draws_trumps, trump_round, trumps_out
from handrec.engine.steps import Played, Trick
from handrec.model.cards import JACK, Suit
from handrec.model.seating import Seat, opposite
from handrec.narrate.highlights.played_deal import LAST_CHOICE, Event, PlayedDeal

_BAD_BREAK = 3


def _by_suit(suits: Sequence[Suit]) -> tuple[tuple[Suit, int], ...]:
    return tuple(Counter(suits).items())


def drawing(course: PlayedDeal) -> Iterator[Event]:
    outcome = course.outcome
    for is_round, run in groupby(course.tricks, lambda trick: trump_round(outcome, trick)):
        tricks = tuple(run)
        if is_round and draws_trumps(outcome, tricks) and tricks[0].number <= LAST_CHOICE:
            again = course.rounds(course.trumps)[0] is not tricks[0]
            left = trumps_out(tricks[0]) if again else None
            words = course.says(
                "draws",
                declarer=course.declarer,
                rounds=len(tricks),
                left=left,
                trick=course.cast.number(tricks[-1]),
            )
            yield Event("draw-trumps", tricks[-1].number if again else tricks[0].number, 0, words, tricks)


def bad_break(course: PlayedDeal) -> Iterator[Event]:
    longer, shorter = split = course.split(course.trumps)
    short, long = sorted(course.defenders, key=lambda seat: course.length(seat, course.trumps))
    for trick in course.rounds(course.trumps) if longer - shorter >= _BAD_BREAK else ():
        if not course.length(short, course.trumps, trick.lead.hands) and course.theirs(
            trick.lead.hands, course.trumps
        ):
            costs = sum(each.winner == long and verbs.is_trump(each.best) for each in course.lost)
            words = course.says("bad_break", split=split, seat=short)
            yield Event("bad-break", trick.number, 0.7 + costs * (1 if course.fails else 0.4), words)
            return


def _is_needed(course: PlayedDeal, ruff: Trick) -> bool:
    """Ruffing the side's own master gains nothing."""
    partners = next(each for each in ruff.cards if each.seat == opposite(ruff.winner))
    is_master = verbs.is_in_suit(partners) and ruff.lead.known.is_master(partners.seat, partners.card)
    return not is_master or verbs.overruffs(course.outcome, ruff.best)


def ruffs(course: PlayedDeal) -> Iterator[Event]:
    every = [trick for trick in course.won if course.is_ruff(trick)]
    needed = [trick for trick in every if _is_needed(course, trick)]
    by_seat = {seat: [t for t in every if t.winner == seat] for seat in (course.dummy, course.declarer)}
    suits = {seat: _by_suit([trick.suit for trick in tricks]) for seat, tricks in by_seat.items()}
    if _is_crossruff(course, needed):
        in_dummy, in_hand = suits.values()
        words = course.says("crossruffs", declarer=course.declarer, in_dummy=in_dummy, in_hand=in_hand)
        yield Event("crossruff", needed[1].number, 1 + 0.6 * len(needed), words, (*every,))
        return
    for seat, tricks in by_seat.items():
        gains = [trick for trick in tricks if trick in needed]
        is_short, is_dummy = seat == course.short_hand, seat == course.dummy
        if len(gains) >= (1 if is_short else 3):
            words = course.says("ruffs", declarer=course.declarer, suits=suits[seat], in_dummy=is_dummy)
            weight = 0.6 + 0.8 * len(gains) if is_short else 0.27 * len(gains)
            theme, source = "ruff-in-dummy" if is_dummy else None, course.count.source("ruff", gains[0].suit)
            yield Event(theme, gains[0].number, weight, words, (*tricks,), source)


def stopping_ruff(course: PlayedDeal) -> Iterator[Event]:
    """The defenders go on with a suit, and the long trump hand ruffs their master."""
    for before, trick in pairwise(course.tricks[: LAST_CHOICE + 1]):
        lead = trick.lead
        goes_on = before in course.lost and before.suit == trick.suit
        is_master = lead.known.is_master(lead.seat, lead.card)
        stops = goes_on and is_master and trick in course.won and course.is_ruff(trick)
        if stops and not any(trick in told.tricks for told in ruffs(course)):
            card = course.cast.played(lead)
            words = course.says("stops_by_ruffing", declarer=course.declarer, card=card, suit=trick.suit)
            yield Event(None, trick.number, 1, words, (trick,))
            return


def _is_crossruff(course: PlayedDeal, ruffs: Sequence[Trick]) -> bool:
    """Somewhere, declarer leads and ruffs three times running, in one hand and then the other."""
    led = [trick for trick in ruffs if course.is_ours(trick.lead.seat) and trick.number <= LAST_CHOICE + 1]
    threes = [course.tricks[trick.number : trick.number + 3] for trick in led]
    return any(
        verbs.crossruffs(course.outcome, three) and all(each in led for each in three) for three in threes
    )


def _is_loser_thrown(course: PlayedDeal, trick: Trick, thrown: Played) -> bool:
    """The defenders have the suit's master, and the discard leaves a hand that can ruff it sooner."""
    hands, suit, seat = trick.lead.hands, verbs.suit_of(thrown), thrown.seat
    theirs, ours = course.theirs(hands, suit), course.ours(hands, suit)
    held = course.length(seat, suit, hands)
    winners = len(course.masters(hands, suit))
    has_long_trumps = course.length(seat, course.trumps) > course.length(opposite(seat), course.trumps)
    is_short = held <= course.length(opposite(seat), suit, hands) or has_long_trumps
    can_lose = theirs.bit_length() > thrown.card and held > winners and (theirs > ours or held <= winners + 2)
    return can_lose and is_short and bool(course.length(seat, course.trumps, hands))


def losers_thrown(course: PlayedDeal) -> Iterator[Event]:
    thrown: dict[Seat, list[tuple[Trick, Played]]] = {}
    for trick in (each for each in course.won if each.number < LAST_CHOICE):
        card = next(each for each in trick.cards if each.seat == opposite(trick.winner))
        on_master = not verbs.is_trump(trick.best) and trick.lead.known.is_master(
            trick.winner, trick.best.card
        )
        if on_master and verbs.discards(course.outcome, card) and _is_loser_thrown(course, trick, card):
            thrown.setdefault(card.seat, []).append((trick, card))
    for seat, pairs in thrown.items():
        tricks, cards = zip(*pairs, strict=True)
        words = course.says(
            "throws",
            declarer=course.declarer,
            honours=tuple(each.card for each in cards if verbs.rank_of(each) >= JACK),
            suits=_by_suit([verbs.suit_of(each) for each in cards if verbs.rank_of(each) < JACK]),
            from_dummy=seat == course.dummy,
            on=course.cards(trick.best.card for trick in tricks),
        )
        yield Event(
            "discard",
            tricks[0].number,
            0.8 + 0.6 * len(cards),
            words,
            tricks,
            course.count.source("discard", tricks[0].suit),
        )


def defenders_ruffs(course: PlayedDeal) -> Iterator[Event]:
    for seat in course.defenders:
        tricks = [trick for trick in course.lost if trick.winner == seat and course.is_ruff(trick)]
        # A master trump would have taken a trick in any case.
        gains = [trick for trick in tricks if not trick.lead.known.is_master(seat, trick.best.card)]
        if not gains:
            continue
        first = tricks[0]
        beaten = first.cards[first.lead.known.pack.winner(first.best.trick)]
        is_winner = course.is_ours(beaten.seat) and first.lead.known.is_master(beaten.seat, beaten.card)
        words = course.says(
            "defender_ruffs",
            seat=seat,
            suits=_by_suit([trick.suit for trick in tricks]),
            over=all(verbs.overruffs(course.outcome, trick.best) for trick in tricks),
            master=course.cast.played(beaten)
            if len(tricks) == 1 and is_winner and verbs.is_in_suit(beaten)
            else None,
        )
        yield Event(
            "defensive-ruff", first.number, len(gains) * (1.9 if course.fails else 1), words, (*tricks,)
        )
