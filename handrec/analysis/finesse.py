"""The finesse: a try to win with a card that is no master, by playing it after the hand that may beat it.

`against` is the definition. The rest asks it of a position or of a trick, or says what one is worth.
"""

from typing import Literal, NamedTuple

from handrec.analysis import verbs
from handrec.analysis.one_suit import Combination
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.model.cards import JACK, NINE, TEN, Card, Suit, card_of, cards_in
from handrec.model.pack import Pack
from handrec.model.seating import same_side


def against(pack: Pack, card: Card, leader: int, third: int, rivals: int) -> int:
    """The opponents' cards against which this one is finessed. There are none if it is no finesse.

    `leader` and `third` are one side's hands as the trick begins, and either may hold the card.
    `rivals` are the cards that the other side may hold.
    """
    suit, honours = pack.masks[pack.suit[card]], pack.above[card] & rivals
    if not 0 < honours.bit_count() <= 2 or not leader & suit:
        return 0
    equals, is_led = pack.equals(card, leader | third, rivals), leader >> card & 1
    if _has_tenace(pack, third, honours):
        # An honour that is led with no equal behind it is only covered.
        is_backed = not is_led or equals.bit_count() > 1 or pack.rank[card] < TEN
        return honours if is_backed and pack.rank[cards_in(equals)[0]] >= NINE else 0
    # A lead towards K x or K Q x. A bare honour has to be played, and K Q J wins as much wherever the ace is.
    is_guarded = not equals & leader and equals.bit_count() <= 2 and third & suit & ~equals
    return honours if is_guarded and pack.rank[card] >= JACK and honours.bit_count() == 1 else 0


def _has_tenace(pack: Pack, hand: int, honours: int) -> bool:
    return any(pack.above[honour] & hand for honour in cards_in(honours))


def finessable(pack: Pack, suit: Suit, leader: int, third: int, rivals: int) -> list[Card]:
    """The cards of a suit that can be finessed if `leader` leads it now, from high to low."""
    ours = cards_in((leader | third) & pack.masks[suit])
    return [card for card in ours if against(pack, card, leader, third, rivals)]


class Offer(NamedTuple):
    honours: tuple[Card, ...]  # one of them must be well placed
    towards_dummy: bool | None  # None if it can be taken either way


def offered(cards: Combination, suit: Suit) -> Offer | None:
    """Whether finessing, on this round or a later one, can win more than playing the suit from the top."""
    if not (found := list(cards.finesses())):
        return None
    ways = {before_dummy for _, before_dummy in found}
    honours = dict.fromkeys(card_of(suit, rank) for rank, _ in found)
    return Offer(tuple(honours), ways.pop() if len(ways) == 1 else None)


# It wins with the honours in front of it, or because fourth hand ducks. It is covered and the cover is
# captured. Of two honours, only the higher is there to beat it. Or it loses.
Fate = Literal["wins", "ducked", "covered", "forces", "loses"]


class Finesse(NamedTuple):
    trick: Trick
    played: Played
    honours: int
    fate: Fate
    has_tenace: bool  # if not, it is a lead towards an honour

    @property
    def suit(self) -> Suit:
        return self.trick.suit

    @property
    def holds(self) -> bool:
        return self.trick.best is self.played


def finesse_in(outcome: Outcome, trick: Trick) -> Finesse | None:
    """The finesse that declarer's side takes, if both its hands are known and nobody ruffs."""
    lead, declarer, holdings = trick.lead, outcome.declarer, outcome.holdings
    if declarer is None or not holdings or not same_side(lead.seat, declarer):
        return None
    second, third = trick.cards[1:3]
    if holdings.blank[lead.seat] or holdings.blank[third.seat]:
        return None
    if not all(map(verbs.is_in_suit, (second, third, trick.best))):
        return None
    known, is_covered = lead.known, _is_covered(trick)
    ours = lead if is_covered else verbs.leaders_best(trick)
    if not is_covered and verbs.outranks(second, ours):
        return None
    pack, behind, rivals = known.pack, known.holds[third.seat], known.against(lead.seat)
    if not (honours := against(pack, ours.card, known.holds[lead.seat], behind, rivals)):
        return None
    fate = "covered" if is_covered else _fate(trick, ours, honours)
    has_tenace = _has_tenace(pack, behind, honours)
    has_equal = pack.equals(ours.card, behind, rivals).bit_count() > 1
    if not has_tenace and fate != "wins" and (has_equal or verbs.rank_of(second) >= JACK):
        return None  # it only drove the higher card out, or covered an honour
    return Finesse(trick, ours, honours, fate, has_tenace)


def _is_covered(trick: Trick) -> bool:
    lead, second, third = trick.cards[:3]
    is_captured = verbs.outranks(third, second) and third.known.is_master(third.seat, third.card)
    return verbs.rank_of(lead) >= TEN and verbs.outranks(second, lead) and is_captured


def _fate(trick: Trick, ours: Played, honours: int) -> Fate:
    in_front, behind = (trick.lead.hands[each.seat] & honours for each in trick.cards[1::2])
    if trick.best is ours:
        return "ducked" if behind else "wins"
    return "forces" if 0 < in_front < 1 << trick.best.card else "loses"
