"""Who sits at a table of Spades, and which cards are dealt there."""

from handrec.model.cards import CLUBS, DIAMONDS, FULL_PACK, HEARTS, JOKERS, SPADES, Card, mask_of
from handrec.model.record import Deal
from handrec.model.seating import PARTNERSHIPS, SEATS, Seating
from handrec.model.spelling.people import alone
from handrec.model.spelling.words import parse_seat

_TWOS = [13 * suit for suit in (CLUBS, HEARTS, DIAMONDS, SPADES)]  # in the order that they come out


def seating_for(players: int, partners: bool, empty_seat: str) -> Seating:
    return PARTNERSHIPS if partners and players == 4 else alone(players, parse_seat(empty_seat))


def hand_size(players: int, top_trumps: tuple[Card, ...]) -> int:
    """Three share out as much of the pack as they can."""
    return (FULL_PACK | mask_of(top_trumps)).bit_count() // 3 if players == 3 else 13


def _spare_twos(kept: int, played: int) -> list[Card]:
    return sorted((two for two in _TWOS if not kept >> two & 1), key=lambda two: played >> two & 1)


def with_jokers(top_trumps: tuple[Card, ...], held: int = 0, played: int = 0) -> int | None:
    """The cards in use: each joker takes the place of a two that nobody holds. None if there is none."""
    if not top_trumps:
        return FULL_PACK
    jokers, spare = mask_of(top_trumps) & JOKERS, _spare_twos(held | mask_of(top_trumps), played)
    if len(spare) < jokers.bit_count():
        return None
    return FULL_PACK & ~mask_of(spare[: jokers.bit_count()]) | jokers


def for_three(top_trumps: tuple[Card, ...], held: int = 0, played: int = 0) -> int:
    """The lowest twos are out. If one of those is seen to be in, any card may be the one that is out."""
    pack = FULL_PACK | mask_of(top_trumps)
    out = mask_of(_spare_twos(mask_of(top_trumps), 0)[: pack.bit_count() % 3])
    return pack if out & (held | played) else pack & ~out


def players_shown(deal: Deal) -> int | None:
    """How many play, each alone, if the lines of a deal say so plainly."""
    hands = {SEATS[seat]: hand.size for seat, hand in enumerate(deal.hands) if hand}
    tricks = {figure.who: figure.value for figure in deal.tricks}
    named = {*hands, *tricks, *(figure.who for figure in (*deal.bids, *deal.score, *deal.total))} - {None}
    sizes = {*hands.values(), sum(tricks.values())}
    if named <= {"N", "E", "S"} and sizes & {17, 18} and not deal.ending:
        return 3
    if named == {"N", "S"} and (sum(tricks.values()) == 13 or deal.trick_size == 2):
        return 2
    scored_alone = any(figure.who in SEATS for figure in (*deal.score, *deal.total))
    return 4 if scored_alone and named == set(SEATS) else None
