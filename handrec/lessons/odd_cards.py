"""Cards and turns of play that would puzzle a pupil. They may cost nothing, but no lesson shows one."""

from handrec.analysis import themes, verbs
from handrec.analysis.played_deal import PlayedDeal
from handrec.engine.steps import Played, Trick
from handrec.lessons.textbook import is_honour
from handrec.model.cards import (
    ACE,
    KING,
    NOTRUMP,
    QUEEN,
    SUIT_MASKS,
    TEN,
    Card,
    Suit,
    length_in,
    rank_of,
    suit_of,
)

_ENDING_FROM = 8  # tricks. From here a hand may have nothing left to spare


def odd_cards(line: PlayedDeal, decision: int) -> list[Played]:
    """Up to the card at this place in the play, the lesson has a script for all but third hand."""
    before = (_is_low_in_third_seat,)
    after = (
        *(_falls_needlessly, _throws_a_high_card, _ruffs_partner, _lets_it_go, _is_a_rash_lead),
        *(_gives_up_a_guard, *before),
    )
    return [
        each
        for trick in line.tricks
        for each in trick.cards
        if each.index != decision and each.legal.bit_count() > 1
        if any(test(line, trick, each) for test in (after if each.index > decision else before))
    ]


def has_another_moral(line: PlayedDeal, suit: Suit, decision: int | None) -> bool:
    """Whether a gift, a defender's discards or a stranded winner would distract from this suit and trick."""
    if any(kind == "gift" and number != decision for number, kind in line.ledger.items()):
        return True
    thrown = (fact for fact in themes.long_suits(line) if themes.owes_to_a_discard(line, fact))
    stranded = (fact for fact in themes.stranded(line) if fact.suit != suit)
    return any(line.is_in_time(fact.trick) for fact in (*thrown, *stranded))


def _winners(each: Played) -> list[Card]:
    """The legal cards that would be winning the trick, lowest first."""
    pack = each.known.pack
    return sorted(card for card in each.playable if pack.winner((*each.trick, card)) == len(each.trick))


def _is_master(each: Played, card: Card) -> bool:
    return each.known.is_master(each.seat, card)


def _falls_needlessly(line: PlayedDeal, trick: Trick, each: Played) -> bool:
    """An honour that cannot win, from a hand with a lower card of the suit."""
    lower = each.legal & SUIT_MASKS[suit_of(each.card)] & (1 << each.card) - 1
    is_lowest = not lower & ~each.known.equals(each.seat, each.card)
    return is_honour(each.card) and not is_lowest and each.card not in _winners(each)


def _throws_a_high_card(line: PlayedDeal, trick: Trick, each: Played) -> bool:
    if suit_of(each.card) in (trick.suit, line.trumps) or not is_honour(each.card):
        return False
    losers = [card for card in each.playable if suit_of(card) != line.trumps and not _is_master(each, card)]
    if rank_of(each.card) == ACE:
        return True
    if _is_master(each, each.card) and line.is_ours(each.seat):
        return bool(losers)
    return trick.number < _ENDING_FROM and any(rank_of(card) < TEN for card in losers)


def _ruffs_partner(line: PlayedDeal, trick: Trick, each: Played) -> bool:
    if not verbs.ruffs(line.outcome, each) or not each.legal & ~SUIT_MASKS[line.trumps]:
        return False
    top = trick.cards[each.known.pack.winner(each.trick)]
    return line.is_ours(top.seat) == line.is_ours(each.seat) and _is_master(top, top.card)


def _lets_it_go(line: PlayedDeal, trick: Trick, each: Played) -> bool:
    """Last to play, it could win cheaply. An ace or a king may be held up."""
    if each is not trick.cards[-1] or line.is_ours(trick.winner) == line.is_ours(each.seat):
        return False
    return any(rank_of(card) < KING for card in _winners(each))


def _is_low_in_third_seat(line: PlayedDeal, trick: Trick, each: Played) -> bool:
    """On small cards, a defender keeps back an honour, and declarer wins in last seat."""
    if len(each.trick) != 2 or trick.best.seat != line.declarer or trick.best is not trick.cards[-1]:
        return False
    are_small = all(rank_of(card) < TEN for card in (*each.trick, each.card))
    has_honour = any(is_honour(card) and suit_of(card) == trick.suit for card in _winners(each))
    return are_small and has_honour and trick.number < _ENDING_FROM


def _gives_up_a_guard(line: PlayedDeal, trick: Trick, each: Played) -> bool:
    """A defender's discard makes a winner for declarer. Even if it is forced, that is another lesson."""
    is_discard = not line.is_ours(each.seat) and verbs.discards(line.outcome, each)
    return is_discard and line.is_in_time(trick) and line.unguarded.get(suit_of(each.card)) is each


def _is_a_rash_lead(line: PlayedDeal, trick: Trick, each: Played) -> bool:
    """An honour with nothing to back it, or declarer's lead of the suit that the defenders want to run."""
    card, suit = each.card, trick.suit
    if each is not trick.lead or trick.number >= _ENDING_FROM or _is_master(each, card):
        return False
    is_ours, is_theirs = line.is_ours(each.seat), suit == line.tricks[0].suit
    if is_theirs and line.trumps == NOTRUMP:
        return is_ours and line.is_in_time(trick)
    seen = line.ours(each.hands, suit) if is_ours else each.hands[each.seat]
    others = sum(each.hands) & ~seen
    is_backed = each.known.pack.equals(card, seen, others).bit_count() > 1
    is_short = length_in(each.hands[each.seat], suit) <= (2 if rank_of(card) < QUEEN else 1)
    return is_honour(card) and not is_backed and not is_short
