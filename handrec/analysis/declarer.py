"""The verbs that are kept for declarer's side, which sees two hands: drawing trumps and finessing."""

from collections.abc import Sequence

from handrec.analysis import verbs
from handrec.analysis.one_suit import Combination, ranks_in
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.model.cards import NINE, TEN, Card, Suit, cards_in, mask_of
from handrec.model.seating import Seat, left_of, opposite, right_of, same_side


def is_declaring(outcome: Outcome, seat: Seat) -> bool:
    return outcome.declarer is not None and same_side(seat, outcome.declarer)


def trumps_out(trick: Trick) -> int:
    """How many trumps the leader's opponents are known to hold as the trick begins."""
    known = trick.lead.known
    theirs = sum(known.holds[seat] for seat in known.seating.opponents_of(trick.lead.seat))
    return (theirs & verbs.trump_cards(known)).bit_count()


def trump_round(outcome: Outcome, trick: Trick) -> bool:
    """Declarer's side leads a trump and wins, while a defender still has one."""
    ours = is_declaring(outcome, trick.lead.seat) and is_declaring(outcome, trick.winner)
    return ours and verbs.is_trump(trick.lead) and trumps_out(trick) > 0


def draws_trumps(outcome: Outcome, tricks: Sequence[Trick]) -> bool:
    if not tricks or not all(trump_round(outcome, trick) for trick in tricks):
        return False
    after = tricks[-1].after.known
    return not after.against(tricks[0].lead.seat) & verbs.trump_cards(after)


def finesses(outcome: Outcome, trick: Trick) -> Played | None:
    """The card that declarer's side finesses. It is the lead, too, if that `is_covered`."""
    lead, second, third = trick.cards[:3]
    above, holdings = lead.known.pack.above, outcome.holdings
    if not is_declaring(outcome, lead.seat) or not verbs.follows(second) or not verbs.follows(third):
        return None
    if not holdings or holdings.blank[lead.seat] or holdings.blank[third.seat]:
        return None
    ours = lead if is_covered(trick) else verbs.leaders_best(trick)
    missing = cards_in(above[ours.card] & lead.known.against(lead.seat))
    if verbs.rank_of(ours) < NINE or not 0 < len(missing) <= 2:
        return None
    if ours is lead and verbs.rank_of(lead) >= TEN and not has_touching_card(lead):
        return None
    if is_covered(trick):
        return lead
    kept = third.hands[third.seat] & ~(1 << third.card)
    return ours if not verbs.outranks(second, ours) and any(above[card] & kept for card in missing) else None


def is_covered(trick: Trick) -> bool:
    """Whether second hand covers an honour that is led, and third hand captures the cover."""
    lead, second, third = trick.cards[:3]
    is_captured = verbs.outranks(third, second) and third.known.is_master(third.seat, third.card)
    return verbs.rank_of(lead) >= TEN and verbs.outranks(second, lead) and is_captured


def has_touching_card(played: Played) -> bool:
    """Whether the side keeps another card that the same opposing cards beat."""
    known, above = played.known, played.known.pack.above
    theirs = known.against(played.seat) | mask_of(played.trick)
    others = known.side_holds(played.seat) & known.pack.masks[verbs.suit_of(played)] & ~(1 << played.card)
    return any(above[card] & theirs == above[played.card] & theirs for card in cards_in(others))


def top_tricks_in(hands: Sequence[int], seat: Seat, suit: Suit) -> int:
    """The rounds of a suit that this seat's side can win from the top as the cards lie, entries ignored."""
    ours = Combination(ranks_in(hands[seat], suit), ranks_in(hands[opposite(seat)], suit)).best
    theirs = [ranks_in(hands[each], suit) for each in (left_of(seat), right_of(seat))]
    stopped = (
        at for at, rank in enumerate(ours) if any(len(held) > at and held[0] > rank for held in theirs)
    )
    return next(stopped, len(ours))


def unguards(played: Played, card: Card) -> bool:
    """Whether throwing this card would give the other side another top trick in its suit."""
    hands, rival, suit = list(played.hands), left_of(played.seat), played.known.pack.suit[card]
    before = top_tricks_in(hands, rival, suit)
    hands[played.seat] &= ~(1 << card)
    return top_tricks_in(hands, rival, suit) > before


def gives_up_guard(outcome: Outcome, played: Played) -> bool:
    """A discard that gives the other side a top trick, which it goes on to take."""
    if not (outcome.holdings and outcome.holdings.whole and verbs.discards(outcome, played)):
        return False
    suit, rival = verbs.suit_of(played), left_of(played.seat)
    later = outcome.steps.tricks[played.trick_number + 1 :]
    won = sum(
        each.suit == suit and verbs.is_in_suit(each.best) and same_side(each.winner, rival) for each in later
    )
    return unguards(played, played.card) and won > top_tricks_in(played.hands, rival, suit)
