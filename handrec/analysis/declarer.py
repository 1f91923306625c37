"""The verbs that need a declarer: drawing trumps, and giving up a guard."""

from collections.abc import Sequence

from handrec.analysis import verbs
from handrec.analysis.one_suit import Combination, ranks_in
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.model.cards import Card, Suit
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
    return won > 0 and won > top_tricks_in(played.hands, rival, suit) and unguards(played, played.card)
