"""The few tricks that decided a finished deal: a nil's, those that cost a side its bid, and the ruffs."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from handrec.analysis import verbs
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.games.spades.nil_moments import Moment, nil_moments, owned
from handrec.games.spades.nils import card_of
from handrec.games.spades.shortfall import missed_by
from handrec.games.spades.verbs import bidding_of, breaks_nil, breaks_spades, nil_bidders
from handrec.model.cards import SPADES
from handrec.model.seating import Seat, Side
from handrec.model.words import Message

_MOST_LOSSES, _MOST_RUFFERS, _LONG_SPADES, _SHORT = 3, 2, 4, 2


def moments_of(outcome: Outcome) -> list[Moment]:
    """In the order of play. A nil leaves little room for the rest."""
    tricks, seats = outcome.steps.tricks, nil_bidders(outcome)
    sides = range(len(outcome.seating.sides))
    sets = [(side, trick) for side in sides for trick in tricks if verbs.sets(outcome, trick, side)]
    losses = _losses(outcome, sets, 2 if seats else _MOST_LOSSES)
    losses += [moment for side, until in sets for moment in _overruffed(outcome, side, until, losses)]
    between = [trick.number for trick in tricks if breaks_nil(outcome, trick)]
    between = sorted([*between, *(moment.trick.number for moment in losses)])
    of_nils = [moment for seat in seats for moment in nil_moments(outcome, seat, between)]
    moments = [*losses, *([] if seats else _trumps_at_work(outcome, losses))]
    after_the_nils = tricks[max((moment.trick.number for moment in of_nils), default=0) :]
    # Among three or four sides, those that get home are beside the point of a set.
    for side in () if sets and len(sides) > 2 else sides:
        makes = (trick for trick in after_the_nils if verbs.makes(outcome, trick, side))
        moments += [_made(outcome, trick, side, [*of_nils, *moments]) for trick in makes]
    for side, trick in sets:
        moments.append(_set(outcome, trick, side, [*of_nils, *moments]))
    return sorted(of_nils + moments, key=lambda moment: moment.trick.number)


# The bids


def _losses(outcome: Outcome, sets: Sequence[tuple[Side, Trick]], most: int) -> list[Moment]:
    """The counted high cards that a set side lost: the highest first, of whoever fell short."""
    tricks, bids, won = outcome.steps.tricks, bidding_of(outcome).bids, outcome.settlement.tricks_by_seat
    until = {seat: trick.number for side, trick in sets for seat in outcome.seating.sides[side]}
    missed = {
        card
        for seat in until
        if seat not in nil_bidders(outcome)
        for card in missed_by(outcome, seat).honours
    }
    has_made = {seat for seat in until if won and (bid := bids[seat]) and won[seat] >= bid.value}
    lost = [each for each in outcome.steps.cards if each.card in missed]
    in_time = [each for each in lost if each.trick_number <= until[each.seat]]
    lost = in_time or [each for each in lost if each.seat not in has_made]
    lost.sort(key=lambda each: (each.seat in has_made, -verbs.rank_of(each)))
    # One sentence tells all that a player throws away, or all that falls to one trick.
    groups: dict[tuple[bool, int], list[Played]] = {}
    told = list(dict.fromkeys(each.trick_number for each in lost))[:most]
    for each in (each for each in lost if each.trick_number in told):
        thrown = verbs.discards(outcome, each)
        groups.setdefault((thrown, each.seat if thrown else each.trick_number), []).append(each)
    return [
        _thrown_away(outcome, cards) if thrown else Moment(tricks[at], _loss(outcome, tricks[at], *cards))
        for (thrown, at), cards in groups.items()
    ]


def _thrown_away(outcome: Outcome, cards: Sequence[Played]) -> Moment:
    cards = sorted(cards, key=lambda each: each.index)
    chances = (
        trick.number + 1
        for trick in outcome.steps.tricks[: cards[0].trick_number]
        if any(_passes_up(outcome, trick, each) for each in cards)
    )
    clause = Message(
        "spades/moments.discarded",
        seat=cards[0].seat,
        cards=tuple(each.card for each in cards),
        numbers=tuple(each.trick_number + 1 for each in cards),
        chance=next(chances, None),
    )
    return Moment(outcome.steps.tricks[cards[0].trick_number], clause, len(cards) > 1)


def _passes_up(outcome: Outcome, trick: Trick, later: Played) -> bool:
    """Its holder follows lower to a trick that goes to an opponent's smaller card of the suit."""
    best, known = trick.best, trick.lead.known
    is_lost = not outcome.seating.same_side(trick.winner, later.seat)
    is_beaten = verbs.suit_of(best) == verbs.suit_of(later) and known.pack.above[best.card] >> later.card & 1
    return bool(is_lost and is_beaten and card_of(trick, later.seat).legal >> later.card & 1)


def _loss(outcome: Outcome, trick: Trick, played: Played, *others: Played) -> Message:
    number, lost = trick.number + 1, owned(played)
    if others and all(map(verbs.is_in_suit, (played, *others))):
        cards = tuple(map(owned, (played, *others)))
        return Message(
            "spades/moments.both_fall",
            number=number,
            lost=cards,
            by=owned(trick.best),
            ruff=verbs.ruffs(outcome, trick.best),
        )
    is_partners = outcome.seating.same_side(trick.winner, played.seat)
    if verbs.overruffed(outcome, trick.best) is played and not is_partners:
        return Message("spades/moments.honour_overruffed", number=number, lost=lost, by=owned(trick.best))
    if not verbs.outranks(trick.best, played):
        if played.index > trick.best.index:
            return Message("spades/moments.under_a_ruff", number=number, lost=lost, seat=trick.winner)
        first = verbs.overruffed(outcome, trick.best)
        seats = (first.seat, trick.winner) if first and first.index > played.index else (trick.winner,)
        return Message("spades/moments.ruffed", number=number, lost=lost, seats=seats)
    if is_partners:
        return Message("spades/moments.crashed", number=number, lost=lost, by=owned(trick.best))
    return Message("spades/moments.captured", number=number, lost=lost, by=owned(trick.best))


def _overruffed(outcome: Outcome, side: Side, until: Trick, told: Sequence[Moment]) -> list[Moment]:
    lost: dict[tuple[Seat, Seat], list[Trick]] = {}
    for trick in outcome.steps.tricks[: until.number + 1]:
        ruff = verbs.overruffed(outcome, trick.best)
        is_lost = ruff and outcome.seating.side_of(ruff.seat) == side != outcome.seating.side_of(trick.winner)
        if ruff and is_lost and all(moment.trick is not trick for moment in told):
            lost.setdefault((trick.winner, ruff.seat), []).append(trick)
    say = partial(Message, "spades/moments.overruffed")
    return [
        Moment(
            tricks[0],
            say(winner=winner, loser=loser, numbers=tuple(t.number + 1 for t in tricks)),
            len(tricks) > 1,
        )
        for (winner, loser), tricks in lost.items()
    ]


def _is_just_told(trick: Trick, told: Sequence[Moment]) -> bool:
    """The sentence before is about this trick and no other, so the next can say "that trick"."""
    same = [moment for moment in told if moment.trick is trick]
    return bool(same) and not same[-1].spans


def _made(outcome: Outcome, trick: Trick, side: Side, told: Sequence[Moment]) -> Moment:
    won = [each for each in outcome.steps.tricks[: trick.number + 1] if verbs.counts(outcome, each, side)]
    plain = Counter(each.suit for each in won if not verbs.ruffs(outcome, each.best))
    clause = Message(
        "spades/moments.made",
        side=outcome.seating.side_codes[side],
        bid=len(won),
        number=trick.number + 1 if verbs.tricks_left(outcome, trick) else None,
        suits=() if nil_bidders(outcome) else tuple(sorted(plain.items())),
        ruffs=0 if nil_bidders(outcome) else len(won) - plain.total(),
        again=_is_just_told(trick, told),
    )
    return Moment(trick, clause)


def _numbers(moment: Moment) -> Sequence[int]:
    """The tricks that it names."""
    numbers = moment.clause.arguments.get("numbers")
    return numbers if isinstance(numbers, tuple) else (moment.trick.number + 1,)


def _set(outcome: Outcome, trick: Trick, side: Side, told: Sequence[Moment]) -> Moment:
    clause = Message(
        "spades/moments.sets",
        side=outcome.seating.side_codes[side],
        bid=verbs.target(outcome, side),
        best=None if any(trick.number + 1 in _numbers(moment) for moment in told) else owned(trick.best),
        again=_is_just_told(trick, told),
        number=trick.number + 1,
        won=verbs.counted(outcome, trick, side),
        left=verbs.tricks_left(outcome, trick),
    )
    return Moment(trick, clause)


# Spades


def _trumps_at_work(outcome: Outcome, losses: Sequence[Moment]) -> list[Moment]:
    """Those who won the most with spades: by ruffing, or by having the most of them."""
    wins = {
        seat: [trick for trick in outcome.steps.tricks if trick.winner == seat and verbs.is_trump(trick.best)]
        for seat in outcome.seating.seats
    }
    found = (_trumps_of(outcome, tricks, losses) for tricks in sorted(wins.values(), key=len, reverse=True))
    return [moment for moment in found if moment][:_MOST_RUFFERS]


def _trumps_of(outcome: Outcome, wins: Sequence[Trick], losses: Sequence[Moment]) -> Moment | None:
    ruffs = [trick for trick in wins if verbs.ruffs(outcome, trick.best)]
    told = {moment.trick.number for moment in losses}
    told |= {trick.number for trick in ruffs if losses and verbs.overruffed(outcome, trick.best)}
    told_suits = {trick.suit for trick in ruffs if trick.number in told}
    untold = [trick for trick in ruffs if trick.suit not in told_suits]
    if len(wins) < _LONG_SPADES and not untold:
        return None
    first, start = (
        next((t for t in ruffs if untold and t.suit == untold[0].suit), wins[0]),
        outcome.steps.cards[0],
    )
    hand, masks = start.hands[first.winner], start.known.pack.masks
    if len(wins) >= _LONG_SPADES:
        held = (hand & masks[SPADES]).bit_count()
        clause = Message(
            "spades/moments.long_spades", seat=first.winner, held=held, wins=len(wins), ruffs=len(ruffs)
        )
        return Moment(wins[0], clause, spans=True)
    numbers = tuple(trick.number + 1 for trick in ruffs if trick.suit == first.suit)
    held = (hand & masks[first.suit]).bit_count()
    if len(numbers) == 1 and (held > _SHORT or not verbs.tricks_left(outcome, first)):
        return None
    clause = Message(
        "spades/moments.ruffs",
        seat=first.winner,
        suit=first.suit,
        held=held,
        numbers=numbers,
        breaks=breaks_spades(first.best) and len(numbers) == 1,
    )
    return Moment(first, clause, len(numbers) > 1)
