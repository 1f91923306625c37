"""Suits, cards and hands. A card is a small int, and a set of cards is a bit mask."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from handrec.model.seating import Seat

Suit = int
Card = int

SPADES, HEARTS, DIAMONDS, CLUBS, NOTRUMP = range(5)
SUITS = (SPADES, HEARTS, DIAMONDS, CLUBS)
STRAINS = ("S", "H", "D", "C", "NT")
STRAIN_NAMES = ("spades", "hearts", "diamonds", "clubs", "notrump")  # as a record spells them
SYMBOLS = "♠♥♦♣"
RANKS = "23456789TJQKA"
NINE, TEN, JACK, QUEEN, KING, ACE = range(7, 13)

LITTLE_JOKER, BIG_JOKER = 52, 53
# Outside the pack, for a record that cannot say which card was played.
SOME_SMALL = 54  # plus a suit: "a small heart"
UNKNOWN = 58

CODES = (*(s + r for s in "SHDC" for r in RANKS), "LJ", "BJ", "Sx", "Hx", "Dx", "Cx", "?")
FULL_PACK = (1 << 52) - 1
JOKERS = 3 << 52
SUIT_MASKS = tuple(0x1FFF << 13 * suit for suit in range(4))
SMALL_MASKS = tuple(0xFF << 13 * suit for suit in range(4))
NO_SMALL = (0, 0, 0, 0)
_ONE_OF_EACH_SUIT = sum(1 << 13 * suit for suit in range(4))


class Hand(NamedTuple):
    """A hand as it was written."""

    cards: int
    small: tuple[int, ...] = NO_SMALL  # for each suit, how many cards were written as x
    twice: tuple[Card, ...] = ()  # cards that were written again

    @property
    def size(self) -> int:
        cards, small, twice = self
        return cards.bit_count() + (0 if small is NO_SMALL else sum(small)) + len(twice)


# As printed on the card. In a deal with jokers or top trumps, ask the `Pack`. These run in the hottest loops.
suit_of: Callable[[Card], Suit] = tuple(card // 13 for card in range(len(CODES))).__getitem__
rank_of: Callable[[Card], int] = tuple(card % 13 for card in range(len(CODES))).__getitem__


def card_of(suit: Suit, rank: int) -> Card:
    return 13 * suit + rank


def holding_in(cards: int, suit: Suit) -> int:
    """One suit of a mask, with a bit for each rank."""
    return cards >> 13 * suit & 0x1FFF


def length_in(cards: int, suit: Suit) -> int:
    return (cards & SUIT_MASKS[suit]).bit_count()


def mask_of(cards: Iterable[Card]) -> int:
    return sum({1 << card for card in cards})


def cards_in(mask: int) -> list[Card]:
    """The cards of a mask in the order of a diagram: by suit, from high to low, jokers last."""
    cards = []
    while mask:
        card = mask.bit_length() - 1
        cards.append(card)
        mask ^= 1 << card
    return sorted(cards, key=suit_of)


def is_real(card: Card) -> bool:
    """Whether this is a card of the pack, and no mark for one that is not known."""
    return card < SOME_SMALL


def holder(hands: Sequence[Hand | None], card: Card) -> Seat | None:
    """Who was dealt a card, if the hands say so."""
    return next((seat for seat, hand in enumerate(hands) if hand and hand.cards >> card & 1), None)


def is_ending(hands: Sequence[Hand | None]) -> bool:
    """Whether hands from a format with no mark for an ending look like one, even with a hand miscounted."""
    if hands[0] and hands[0].cards.bit_count() == 13:
        return False
    sizes = [hand.size for hand in hands if hand]
    return len(sizes) > 2 and max(sizes) < (13 if len(set(sizes)) == 1 else 12)


def high_card_points(mask: int) -> int:
    return sum((mask & _ONE_OF_EACH_SUIT << rank).bit_count() * (rank - TEN) for rank in range(JACK, 13))


def _all_holdings() -> list[str]:
    holdings = [""]
    for rank in RANKS:
        holdings += [rank + lower for lower in holdings]
    return holdings


HOLDINGS = _all_holdings()  # the ranks, from high to low, of each 13-bit mask


def holdings(hand: Hand) -> list[str]:
    """The ranks of each suit as a file has them, then `B` and `L` if the hand has jokers."""
    cards = hand.cards
    groups = [HOLDINGS[cards >> shift & 0x1FFF] for shift in (0, 13, 26, 39)]
    if cards & JOKERS:
        groups.append(("", "L", "B", "BL")[cards >> 52])
    for card in hand.twice:
        groups[card // 13] += RANKS[card % 13] if card < LITTLE_JOKER else CODES[card][0]
    if hand.small != NO_SMALL:
        for suit, count in enumerate(hand.small):
            groups[suit] += "x" * count
    return groups


def dotted(hand: Hand) -> str:
    return ".".join(holdings(hand))


def rank_name(card: Card) -> str:
    return RANKS[card % 13].replace("T", "10")


def card_symbol(card: Card) -> str:
    """A card that has a suit, as a reader sees it: `♥10`, `♥x`."""
    return SYMBOLS[card // 13] + rank_name(card) if is_real(card) else SYMBOLS[card - SOME_SMALL] + "x"
