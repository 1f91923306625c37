"""The tricks at which a nil was in danger, or was lost."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from handrec.analysis import verbs
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.games.spades import nils
from handrec.games.spades.nils import Exit
from handrec.games.spades.verbs import bidding_of, would_win
from handrec.model.cards import TEN, Card
from handrec.model.seating import Seat
from handrec.model.words import Message


class Moment(NamedTuple):
    trick: Trick  # where it comes in the story
    clause: Message


def owned(played: Played) -> tuple[Seat, Card]:
    return played.seat, played.card


def nil_moments(outcome: Outcome, seat: Seat) -> Iterator[Moment]:
    """A hand with no dangers is followed by its highest cards."""
    dangers, exits = nils.danger_cards(outcome, seat), list(nils.exits(outcome, seat))
    dangers = dangers or {each.played.card for each in exits if verbs.rank_of(each.played) >= TEN}
    first_cover = next((each for each in exits if each.how == "covered"), None)
    told = [each for each in exits if each.played.card in dangers or each is first_cover or _is_close(each)]
    if exits[-1].how == "won":
        # The cards that got away matter little beside the suit that broke it.
        suit = verbs.suit_of(exits[-1].played)
        attacked = next(each.trick.number for each in exits if verbs.suit_of(each.played) == suit)
        told = [*[each for each in told if each.trick.number < attacked][:1], exits[-1]]
    for how, group in groupby(told, lambda each: each.how):
        run = list(group)
        if how == "won":
            if attack := _attack(outcome, exits):
                yield Moment(run[0].trick, attack)
            yield Moment(run[0].trick, _broken(outcome, run[0].trick))
        elif how == "overtaken":
            yield from map(_overtaken, run)
        else:
            yield Moment(run[0].trick, _shed(seat, run))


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


def _attack(outcome: Outcome, exits: Sequence[Exit]) -> Message | None:
    """What left the nil with the card that won: leads that used up lower ones, or too few spade leads."""
    *earlier, last = exits
    best, suit = last.played, verbs.suit_of(last.played)
    rounds = [each for each in earlier if each.trick.suit == suit]
    if nils.way_out(last.trick) is not None or not best.trick:
        return None
    if verbs.ruffs(outcome, best):
        held = (outcome.steps.cards[0].hands[best.seat] & verbs.trump_cards(best.known)).bit_count()
        return Message("spades/moments.spades_kept", seat=best.seat, held=held, rounds=len(rounds))
    lower = [each for each in rounds if verbs.outranks(best, each.played)]
    if not lower:
        return None
    return Message(
        "spades/moments.attack",
        seat=best.seat,
        suit=suit,
        leaders=tuple(dict.fromkeys(each.trick.lead.seat for each in lower)),
        numbers=tuple(each.trick.number + 1 for each in lower),
        cards=tuple(each.played.card for each in lower),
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
        how = Message("spades/moments.forced", card=best.card, suit=trick.suit, only=len(best.playable) == 1)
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
    if partner is trick.lead:
        return None
    if partner.index < trick.best.index:
        return Message("spades/moments.has_played", seat=seat, threw=verbs.discards(outcome, partner))
    covers = [card for card in partner.playable if would_win(partner, card)]
    return Message(
        "spades/moments.no_cover",
        seat=seat,
        card=min(covers, key=lambda c: partner.known.pack.rank[c], default=None),
    )
