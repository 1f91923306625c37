"""One predicate for each verb of a story. With hands unknown, each holds only if the known cards prove it.

A verb that only one game has is in that game's own `verbs`.
"""

from collections.abc import Collection, Sequence
from itertools import pairwise

from handrec.engine.knowledge import Knowledge
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.model.cards import KING, TEN, Card, Suit, cards_in
from handrec.model.seating import Seat, Side

# One card


def suit_of(played: Played) -> Suit:
    return played.known.pack.suit[played.card]


def rank_of(played: Played) -> int:
    return played.known.pack.rank[played.card]


def is_trump(played: Played) -> bool:
    return suit_of(played) == played.known.pack.trumps


def trump_cards(known: Knowledge) -> int:
    return known.pack.masks[known.pack.trumps]


def outranks(one: Played, other: Played) -> bool:
    """A higher card of the same suit."""
    return bool(one.known.pack.above[other.card] >> one.card & 1)


def follows(played: Played) -> bool:
    return suit_of(played) == played.led


def is_in_suit(played: Played) -> bool:
    """It is the lead, or follows it."""
    return not played.trick or follows(played)


def revokes(outcome: Outcome, played: Played) -> bool:
    return any((each.trick, each.seat) == (played.trick_number, played.seat) for each in outcome.revokes)


def _is_void(outcome: Outcome, played: Played) -> bool:
    return bool(played.trick) and not follows(played) and not revokes(outcome, played)


def ruffs(outcome: Outcome, played: Played) -> bool:
    return is_trump(played) and _is_void(outcome, played)


def on_the_table(outcome: Outcome, played: Played) -> Sequence[Played]:
    """The cards that came before this one in its trick."""
    return outcome.steps.cards[played.index - len(played.trick) : played.index]


def overruffed(outcome: Outcome, played: Played) -> Played | None:
    """The last ruff by an opponent, if this ruff beats every trump on the table."""
    trumps = [each for each in on_the_table(outcome, played) if is_trump(each)]
    if not ruffs(outcome, played) or not all(outranks(played, each) for each in trumps):
        return None
    opponents = outcome.seating.opponents_of(played.seat)
    return next((each for each in reversed(trumps) if each.seat in opponents and ruffs(outcome, each)), None)


def overruffs(outcome: Outcome, played: Played) -> bool:
    return overruffed(outcome, played) is not None


def discards(outcome: Outcome, played: Played) -> bool:
    return not is_trump(played) and _is_void(outcome, played)


def shows_out(outcome: Outcome, played: Played) -> bool:
    """The deal's first failure to follow in this suit."""
    earlier = outcome.steps.cards[: played.index]
    return _is_void(outcome, played) and all(follows(each) for each in earlier if each.led == played.led)


# A lead


def _last_led(outcome: Outcome, lead: Played, seats: Collection[Seat | None]) -> Suit | None:
    earlier = reversed(outcome.steps.tricks[: lead.trick_number])
    return next((trick.suit for trick in earlier if trick.lead.seat in seats), None)


def continues(outcome: Outcome, lead: Played) -> bool:
    return suit_of(lead) == _last_led(outcome, lead, [lead.seat])


def returns(outcome: Outcome, lead: Played) -> bool:
    return suit_of(lead) == _last_led(outcome, lead, [outcome.seating.partner_of(lead.seat)])


def switches(outcome: Outcome, lead: Played) -> bool:
    side = [lead.seat, outcome.seating.partner_of(lead.seat)]
    if _last_led(outcome, lead, side) in (None, suit_of(lead)):
        return False
    return outcome.steps.tricks[lead.trick_number - 1].suit != suit_of(lead)


def was_played_before(outcome: Outcome, trick: Trick) -> bool:
    """Whether its suit has been led to an earlier trick, so that this is "the next" of them."""
    return any(each.suit == trick.suit for each in outcome.steps.tricks[: trick.number])


# A trick, or several


def cashes(trick: Trick, *, sees_partner: bool = False) -> bool:
    lead, known = trick.lead, trick.lead.known
    return trick.best is lead and known.is_master(lead.seat, lead.card) and (sees_partner or _is_top(lead))


def _is_top(played: Played) -> bool:
    """Whether a player's own hand proves a master: no higher card is out, even with partner."""
    known = played.known
    others = [known.may_hold[seat] for seat in known.seating.seats if seat != played.seat]
    return all(known.pack.is_master(played.card, hand) for hand in others)


def runs(tricks: Sequence[Trick], *, sees_partner: bool = False) -> bool:
    all_cashed = all(cashes(trick, sees_partner=sees_partner) for trick in tricks)
    return len(tricks) >= 3 and all_cashed and all(trick.suit == tricks[0].suit for trick in tricks)


def crossruffs(outcome: Outcome, tricks: Sequence[Trick]) -> bool:
    alternate = all(one.winner == outcome.seating.partner_of(other.winner) for one, other in pairwise(tricks))
    return len(tricks) >= 3 and alternate and all(ruffs(outcome, trick.best) for trick in tricks)


def wins_as_master(trick: Trick) -> bool:
    return trick.lead.known.is_master(trick.winner, trick.best.card)


def ruffed_master(trick: Trick) -> Played | None:
    """The opponent's master that was winning until the ruff."""
    known = trick.lead.known
    beaten = trick.cards[known.pack.winner(trick.best.trick)]
    is_theirs = not known.seating.same_side(beaten.seat, trick.winner)
    return beaten if is_theirs and known.is_master(beaten.seat, beaten.card) else None


def card_from(trick: Trick, seat: Seat) -> Played:
    return next(played for played in trick.cards if played.seat == seat)


def partners_card(trick: Trick) -> Played | None:
    """What the leader's partner plays."""
    partner = trick.lead.known.seating.partner_of(trick.lead.seat)
    return None if partner is None else card_from(trick, partner)


def leaders_best(trick: Trick) -> Played:
    """The higher of the leading side's cards in the suit led."""
    partners = partners_card(trick)
    return partners if partners and outranks(partners, trick.lead) else trick.lead


def _has_master(known: Knowledge, seat: Seat, suit: Suit) -> bool:
    return bool(known.pack.masters(known.side_holds(seat) & known.pack.masks[suit], known.against(seat)))


def _may_have_master(known: Knowledge, seat: Seat, suit: Suit) -> bool:
    """As `_has_master`, if every unknown card lies where it helps this side."""
    return _has_master(known._replace(holds=known.may_hold, may_hold=known.holds), seat, suit)


def drives_out(trick: Trick) -> Played | None:
    """The leading side's losing card, if it was one of equals and has made a master of another."""
    seat, before, after, ours = trick.lead.seat, trick.lead.known, trick.after.known, leaders_best(trick)
    if ours.index > trick.best.index:  # partner's card only fell under the winner
        ours = trick.lead
    if before.seating.same_side(trick.winner, seat) or not follows(trick.best) or rank_of(ours) < TEN:
        return None
    has_equal = before.pack.equals(ours.card, after.side_holds(seat), before.against(seat))
    gains = not _may_have_master(before, seat, trick.suit) and _has_master(after, seat, trick.suit)
    return ours if has_equal and gains else None


def _may_be_ruffed(trick: Trick, played: Played) -> bool:
    """Whether an opponent who has yet to play could ruff."""
    known, waiting = played.known, trick.cards[len(played.trick) + 1 :]
    return trick.suit != known.pack.trumps and any(
        not known.holds[each.seat] & known.pack.masks[trick.suit]
        and known.may_hold[each.seat] & trump_cards(known)
        for each in waiting
        if not known.seating.same_side(each.seat, played.seat)
    )


def ducks(trick: Trick, played: Played) -> Card | None:
    """The master that a player keeps, following low to a trick that the opponents are winning and take."""
    seat, known = played.seat, played.known
    opponents = known.seating.opponents_of(seat)
    if played.winning not in opponents or trick.winner not in opponents or _may_be_ruffed(trick, played):
        return None
    top = trick.cards[known.pack.winner(played.trick)]
    if not follows(played) or suit_of(top) != trick.suit or outranks(played, top):
        return None
    winners = cards_in(known.holds[seat] & known.pack.above[top.card])
    return next((card for card in winners if known.is_master(seat, card)), None)


def holds_up(trick: Trick, played: Played) -> Card | None:
    """The ace or king that a player keeps back in a suit that the opponents led."""
    known, lead = played.known, trick.lead
    if known.seating.same_side(lead.seat, played.seat) or (kept := ducks(trick, played)) is None:
        return None
    partner = known.seating.partner_of(played.seat)
    if (
        len(played.trick) == 1
        and partner is not None
        and known.may_hold[partner] & known.pack.above[lead.card]
    ):
        return None  # the lead is left to run to partner
    return kept if known.pack.rank[kept] >= KING else None


# A side's target


def counts(outcome: Outcome, trick: Trick, side: Side) -> bool:
    """Whether a trick helps a side to its target."""
    if outcome.seating.side_of(trick.winner) != side:
        return False
    return outcome.rules.game.counts_for_target(outcome.rules.options, outcome.opening, trick.winner)


def counted(outcome: Outcome, trick: Trick, side: Side) -> int:
    """The tricks toward a side's target, up to and including this one."""
    return sum(counts(outcome, each, side) for each in outcome.steps.tricks[: trick.number + 1])


def target(outcome: Outcome, side: Side) -> int | None:
    """None too after a revoke, whose penalty makes the count at the table unsafe."""
    if outcome.deal.revokes or outcome.deal.ending or outcome.irregular:
        return None
    return outcome.opening.needed_by(side)


def tricks_left(outcome: Outcome, trick: Trick) -> int:
    """How many come after this one."""
    return (outcome.holdings.size if outcome.holdings else 0) - trick.number - 1


def settling_trick(outcome: Outcome, side: Side) -> Trick | None:
    """The one that reaches a side's target, or puts it out of reach."""
    needed, won = target(outcome, side), 0
    for trick in outcome.steps.tricks if needed else ():
        won += (helps := counts(outcome, trick, side))
        if needed == (won if helps else won + tricks_left(outcome, trick) + 1):
            return trick
    return None


def makes(outcome: Outcome, trick: Trick, side: Side) -> bool:
    return counts(outcome, trick, side) and settling_trick(outcome, side) is trick


def sets(outcome: Outcome, trick: Trick, side: Side) -> bool:
    return not counts(outcome, trick, side) and settling_trick(outcome, side) is trick
