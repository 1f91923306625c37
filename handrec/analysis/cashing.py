"""Whether winners can really be cashed, given the entries between the two hands."""

from collections.abc import Iterator, Sequence
from functools import cache

from handrec.model.cards import SUIT_MASKS, SUITS, Card, Suit, cards_in, length_in


def can_cash(leader: int, partner: int, rivals: Sequence[int], trumps: Suit, needed: int) -> bool:
    """Whether so many tricks come in a row, against any defence, with no finesse and no ruff."""
    side_suits = sum(SUIT_MASKS[suit] for suit in SUITS if suit != trumps)
    rounds_in = [max(length_in(leader, suit), length_in(partner, suit)) for suit in SUITS]

    def to_beat(suit: Suit, played: int) -> int:
        """Their cards count until both have run out, since nobody can know that an honour will drop."""
        is_held = any(length_in(hand, suit) > played for hand in rivals)
        return sum(rivals) & SUIT_MASKS[suit] if is_held else 0

    def is_ruffed(suit: Suit, played: Sequence[int]) -> bool:
        void = (hand for hand in rivals if length_in(hand, suit) <= played[suit])
        return trumps in SUITS and any(length_in(hand, trumps) > played[trumps] for hand in void)

    def at_most(suit: Suit) -> int:
        best = cards_in((leader | partner) & SUIT_MASKS[suit])[: rounds_in[suit]]
        return next((at for at, card in enumerate(best) if 1 << card < to_beat(suit, at)), len(best))

    @cache
    def reaches(on_lead: int, other: int, played: tuple[int, ...]) -> bool:
        if sum(played) == needed:
            # Each hand has been discarding the cards that it never played, and none may be a trump.
            left = leader.bit_count() - needed
            return all((hand & ~side_suits).bit_count() <= left for hand in (on_lead, other))
        for suit in (each for each in SUITS if not is_ruffed(each, played)):
            then = (*played[:suit], played[suit] + 1, *played[suit + 1 :])
            for lead, third in _winning_rounds(on_lead, other, suit, to_beat(suit, played[suit])):
                hands = on_lead & ~lead, other & ~third
                if reaches(*(hands if lead > third else hands[::-1]), then):
                    return True
        return False

    return sum(map(at_most, SUITS)) >= needed and reaches(leader, partner, (0, 0, 0, 0))


def _winning_rounds(leader: int, partner: int, suit: Suit, to_beat: int) -> Iterator[tuple[int, int]]:
    """A lead and partner's card, each as a mask. Partner plays low or just overtakes."""
    leads, thirds = (_low_to_high(cards_in(hand & SUIT_MASKS[suit])) for hand in (leader, partner))
    for lead in dict.fromkeys(leads[:1] + leads[-1:]):
        winners = [card for card in thirds if card > max(lead, to_beat)]
        for third in dict.fromkeys((thirds[:1] or [0]) + winners[:1]):
            if max(lead, third) > to_beat:
                yield lead, third


def _low_to_high(cards: Sequence[Card]) -> list[int]:
    return [1 << card for card in sorted(cards)]
