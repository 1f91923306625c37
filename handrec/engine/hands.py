"""Check the hands as they were written: their sizes, and that each card is dealt once."""

from collections.abc import Sequence

from handrec.engine.findings import Findings
from handrec.engine.game import AnyRules
from handrec.engine.holdings import Holdings
from handrec.model.cards import (
    CODES,
    FULL_PACK,
    JOKERS,
    SUITS,
    Card,
    Hand,
    Suit,
    cards_in,
    holder,
    mask_of,
    suit_of,
)
from handrec.model.record import Deal
from handrec.model.seating import Seat
from handrec.model.words import Message, sentences


def check_hands(deal: Deal, rules: AnyRules, findings: Findings) -> Holdings | None:
    """None if the hands cannot have been dealt."""
    size = _size_of_ending(deal, rules) if deal.ending else rules.setup.hand_size
    hands, seats, held, cards = deal.hands, rules.seating.seats, 0, 0
    for seat, hand in enumerate(hands):
        if hand is None:
            continue
        if hand.size != size or seat not in seats:
            _wrong_size(deal, rules, seat, hand, size, findings)
            return None
        held, cards = held | hand.cards, cards + size
    if held.bit_count() != cards and not check_dealt_once(hands, findings):
        return None
    in_use = _cards_in_use(deal, rules, held, findings)
    if in_use is None:
        return None
    holdings = Holdings(hands, in_use, size, rules.seating)
    return holdings if holdings.whole or _enough_small_cards(holdings, findings) else None


def check_dealt_once(hands: Sequence[Hand | None], findings: Findings) -> bool:
    held = 0
    for seat, hand in enumerate(hands):
        if hand and (hand.twice or hand.cards & held):
            _dealt_twice(hands, seat, hand.twice or cards_in(hand.cards & held), findings)
            return False
        held |= hand.cards if hand else 0
    return True


def _size_of_ending(deal: Deal, rules: AnyRules) -> int:
    """The commonest size of hand or, with no hands, the number of tricks."""
    sizes = [hand.size for hand in deal.hands if hand]
    return min(rules.setup.hand_size, max(sizes, key=sizes.count) if sizes else len(deal.leaders))


def _undealt(hands: Sequence[Hand | None]) -> tuple[Card, ...]:
    held = mask_of(card for hand in hands if hand for card in cards_in(hand.cards))
    return tuple(cards_in(FULL_PACK & ~held))


def _wrong_size(deal: Deal, rules: AnyRules, seat: Seat, hand: Hand, size: int, findings: Findings) -> None:
    due = size if seat in rules.seating.seats else 0
    sizes, missing = [each.size for each in deal.hands if each], _undealt(deal.hands)
    clue = None
    if len(sizes) == rules.seating.size and due > hand.size and len(set(sizes)) == 1:
        clue = Message("errors/hands.perhaps_an_ending")
    elif len(sizes) == rules.seating.size and 0 < len(missing) < 4 and not rules.setup.top_trumps:
        clue = Message("errors/hands.nobody_holds", cards=missing)
    message = Message("errors/hands.wrong_size", seat=seat, held=hand.size, due=due)
    others = [each for at, each in enumerate(deal.hands) if each and at != seat]
    twice = [card for each in others for card in cards_in(each.cards & hand.cards)]
    suit = _one_suit(twice if hand.size > due else missing if clue else ())
    findings.fatal("hand-size", ("hands", seat), sentences(message, clue), due, hand.size, suit=suit)


def _one_suit(cards: Sequence[Card]) -> Suit | None:
    suits = set(map(suit_of, cards))
    return suits.pop() if len(suits) == 1 else None


def _dealt_twice(hands: Sequence[Hand | None], seat: Seat, cards: Sequence[Card], findings: Findings) -> None:
    card, missing = cards[0], _undealt(hands)
    message = Message("errors/hands.dealt_twice", card=card, first=holder(hands, card), second=seat)
    clue = Message("errors/hands.nobody_holds", cards=missing) if len(missing) == 1 else None
    said = sentences(message, clue)
    findings.fatal("duplicate-card", ("hands", seat), said, None, CODES[card], suit=_one_suit([card]))


def _cards_in_use(deal: Deal, rules: AnyRules, held: int, findings: Findings) -> int | None:
    top_trumps = rules.setup.top_trumps
    if held & JOKERS and (strays := held & JOKERS & ~mask_of(top_trumps)):
        seat = _holders(deal, strays)[0]
        findings.fatal("unsupported", ("hands", seat), Message("errors/hands.joker", seat=seat))
        return None
    # The play can show which cards are out only where the hands leave that open.
    played = 0 if held == FULL_PACK else mask_of(deal.play)
    in_use = rules.game.cards_in_use(rules, held, played)
    if isinstance(in_use, Message):
        twos = mask_of(13 * suit for suit in SUITS) & ~mask_of(top_trumps)
        findings.fatal("duplicate-card", ("hands", max(_holders(deal, twos), default=0)), in_use)
        return None
    return in_use


def _holders(deal: Deal, cards: int) -> list[Seat]:
    return [seat for seat, hand in enumerate(deal.hands) if hand and hand.cards & cards]


def _enough_small_cards(holdings: Holdings, findings: Findings) -> bool:
    for suit in SUITS:
        if holdings.spare_small(suit) < 0:
            seat = max(seat for seat in holdings.seating.seats if holdings.small[seat][suit])
            findings.fatal(
                "duplicate-card",
                ("hands", seat),
                Message("errors/hands.too_many_small", suit=suit),
                suit=suit,
            )
            return False
    return True


_NOT_CHECKED = (
    "bids",
    "passed",
    "points",
    "auction",
    "play",
    "revokes",
    "claim",
    "result",
    "tricks",
    "score",
)


def check_excerpt(deal: Deal, findings: Findings) -> bool:
    """Of a few cards shown for their own sake nothing is replayed. Whether none is dealt twice."""
    for line in _NOT_CHECKED:
        if getattr(deal, line) not in (None, ()):
            findings.warn("unchecked", (line, 0), Message("errors/deal.excerpt_unchecked"))
    return check_dealt_once(deal.hands, findings)
