"""The tricks at which a nil was in danger, or was lost."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from handrec.analysis import verbs
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.games.spades import nils
from handrec.games.spades.nils import Exit
from handrec.games.spades.verbs import bidding_of, would_win
from handrec.model.cards import LITTLE_JOKER, TEN, Card, mask_of, suit_of
from handrec.model.seating import Seat
from handrec.model.words import Message

_NOT_LOW = 3  # the rank of a five. A suit that goes lower is not blamed for its lowest card


class Moment(NamedTuple):
    trick: Trick  # where it comes in the story
    clause: Message
    spans: bool = False  # it tells later tricks too


def owned(played: Played) -> tuple[Seat, Card]:
    return played.seat, played.card


def nil_moments(outcome: Outcome, seat: Seat, between: Sequence[int] = ()) -> Iterator[Moment]:
    """A hand with no dangers is followed by its highest cards. No sentence spans a trick of `between`."""
    dangers, exits = nils.danger_cards(outcome, seat), list(nils.exits(outcome, seat))
    early = [each.played for each in exits if verbs.tricks_left(outcome, each.trick) > 1]
    dangers = dangers or {each.card for each in early if verbs.rank_of(each) >= TEN}
    first_cover = next((each for each in exits if _was_needed(each)), None)
    told = [each for each in exits if each.played.card in dangers or each is first_cover or _is_close(each)]
    if exits[-1].how == "won":
        # The cards that got away matter little beside the suit that broke it.
        suit = verbs.suit_of(exits[-1].played)
        attacked = next(each.trick.number for each in exits if verbs.suit_of(each.played) == suit)
        told = [each for each in told if each.played.card in nils.danger_cards(outcome, seat)]
        told = [*[each for each in told if each.trick.number < attacked][:1], exits[-1]]
    for (how, _), group in groupby(told, lambda each: (each.how, bisect_left(between, each.trick.number))):
        run = list(group)
        if how == "won":
            yield Moment(run[0].trick, _attack(outcome, exits))
            yield Moment(run[0].trick, _broken(outcome, run[0].trick))
        elif how == "overtaken":
            yield from map(_overtaken, run)
        else:
            yield Moment(run[0].trick, _shed(seat, run), len(run) > 1)


def _was_needed(exit: Exit) -> bool:
    """A cover without which the nil's card would have won, the other cards being as they were."""
    others = [each for each in exit.trick.cards[len(exit.played.trick) + 1 :] if each is not exit.by]
    trick = (*exit.played.trick, exit.played.card, *(each.card for each in others))
    return exit.how == "covered" and exit.played.known.pack.winner(trick) == len(exit.played.trick)


def _is_close(exit: Exit) -> bool:
    """The card won, or was saved by an opponent when nobody else could."""
    is_last = exit.by is exit.trick.cards[-1] and exit.by.known.seating.size > 2
    return exit.how == "won" or (exit.how == "overtaken" and is_last and not nils.losing_cards(exit.by))


def _shed(seat: Seat, run: Sequence[Exit]) -> Message:
    """Cards in a row that left in the same way."""
    suits = {each.trick.suit for each in run}
    cards = tuple(
        (each.played.card, each.trick.number + 1, owned(each.by), not verbs.outranks(each.by, each.played))
        for each in run
    )
    if run[0].how == "thrown":
        return Message(
            "spades/moments.thrown", seat=seat, cards=cards, void=suits.pop() if len(suits) == 1 else None
        )
    if run[0].how == "covered":
        return Message("spades/moments.covered", seat=seat, cards=cards)
    return Message("spades/moments.under", seat=seat, cards=cards)


def _overtaken(exit: Exit) -> Moment:
    by = exit.by
    clause = Message(
        "spades/moments.overtaken",
        number=exit.trick.number + 1,
        nil=owned(exit.played),
        by=owned(by),
        ruffs=not verbs.outranks(by, exit.played),
        must=not nils.losing_cards(by),
    )
    return Moment(exit.trick, clause)


def _attack(outcome: Outcome, exits: Sequence[Exit]) -> Message:
    """What left the nil with the card that won: lower ones used up or never held, or too few spade leads."""
    *earlier, last = exits
    best, suit = last.played, verbs.suit_of(last.played)
    say = partial(Message, seat=best.seat, suit=suit)
    if nils.way_out(last.trick) is not None or not best.trick:
        return say("spades/moments.broken_in")
    if verbs.ruffs(outcome, best):
        spades = (outcome.steps.cards[0].hands[best.seat] & verbs.trump_cards(best.known)).bit_count()
        rounds = sum(each.trick.suit == suit for each in earlier)
        return say("spades/moments.spades_kept", held=spades, rounds=rounds)
    pack, others = best.known.pack, [each.card for each in last.trick.cards if each is not best]
    spent = [each for each in earlier if verbs.suit_of(each.played) == suit]
    # Only a card that would have lost this trick was worth keeping.
    lower = [each for each in spent if pack.above[each.played.card] & mask_of(others)]
    rounds = sum(each.trick.suit == suit for each in exits)
    if not lower:
        held = [*best.playable, *(each.played.card for each in spent)]
        lowest = min(held, key=pack.rank.__getitem__)
        if lowest in best.playable or pack.rank[lowest] >= _NOT_LOW:
            return say("spades/moments.nothing_low", card=lowest, round=rounds)
        return say("spades/moments.too_long", held=len(held), round=rounds)
    led = [each for each in lower if each.trick.suit == suit]
    return say(
        "spades/moments.attack",
        round=rounds,
        leaders=tuple(dict.fromkeys(each.trick.lead.seat for each in led)),
        numbers=tuple(each.trick.number + 1 for each in led),
        cards=tuple(each.played.card for each in led),
        thrown=tuple(each.played.card for each in lower if each not in led),
    )


def _broken(outcome: Outcome, trick: Trick) -> Message:
    best, other = trick.best, nils.way_out(trick)
    if not best.trick:
        how = Message("spades/moments.led", card=best.card)
    elif other is not None:
        how = Message("spades/moments.chosen", card=best.card, other=other)
    elif verbs.ruffs(outcome, best):
        how = Message(
            "spades/moments.must_ruff",
            card=best.card,
            last=len(best.playable) == 1 == best.hands[best.seat].bit_count(),
        )
    else:
        promoted = best.card < LITTLE_JOKER and suit_of(best.card) != trick.suit  # the ♦2, as a spade
        how = Message(
            "spades/moments.forced", card=best.card, promoted=promoted, only=len(best.playable) == 1
        )
    return Message(
        "spades/moments.broken",
        number=trick.number + 1,
        seat=best.seat,
        lead=owned(trick.lead) if best.trick else None,
        by_partner=outcome.seating.partner_of(best.seat) == trick.lead.seat,
        how=how,
        partner=_no_cover(outcome, trick),
    )


def _no_cover(outcome: Outcome, trick: Trick) -> Message | None:
    seat = outcome.seating.partner_of(trick.winner)
    if seat is None or bidding_of(outcome).is_nil(seat):
        return None
    partner = nils.card_of(trick, seat)
    # Nobody expects a player who must follow suit to cover a ruff.
    if partner is trick.lead or (verbs.ruffs(outcome, trick.best) and verbs.follows(partner)):
        return None
    if partner.index < trick.best.index:
        return Message("spades/moments.has_played", seat=seat, threw=verbs.discards(outcome, partner))
    covers = [card for card in partner.playable if would_win(partner, card)]
    return Message(
        "spades/moments.no_cover",
        seat=seat,
        card=min(covers, key=lambda c: partner.known.pack.rank[c], default=None),
    )
