"""What a Spades robot says before the play: its bid, and the cards that it passes."""

from collections.abc import Sequence

from handrec.engine.game import Rules
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.options import Options
from handrec.games.spades.valuation import likely_tricks, nil_chance, too_strong_for_nil
from handrec.model.cards import SPADES, Card, cards_in
from handrec.model.seating import Seat

CAUTION = 0.4  # a bid falls short of the hand's likely tricks, since a set costs more than a bag
FAR_BEHIND = 100  # a rule that lets only a side this far behind bid blind shows that it needs to


def blind_bid(rules: Rules[Options], seat: Seat, so_far: SpadesOpening, moves: Sequence[str]) -> str | None:
    """It is chosen before the hand is seen, and so only by a side that is far behind."""
    options, partners = rules.options, partners_bid(rules, seat, so_far)
    numbers = [move for move in moves if move.startswith("blind") and move != "blind nil"]
    if not any(not move.startswith("blind") for move in moves):
        return numbers[0] if numbers else moves[0]  # partner has begun a blind contract
    if options.blind_behind < FAR_BEHIND:
        return None
    if "blind nil" in moves and partners and (partners >= 6 or options.cards_to_pass(blind=True) > 1):
        return "blind nil"
    share = f"blind {(options.blind_bid + 1) // 2}"
    return (
        share
        if rules.seating.partners and partners is None and options.blind_bid <= 6 and share in moves
        else None
    )


def partners_bid(rules: Rules[Options], seat: Seat, so_far: SpadesOpening) -> int | None:
    partner = rules.seating.partner_of(seat)
    bid = None if partner is None else so_far.bids[partner]
    return bid.value if bid else None


def nil_is_better(rules: Rules[Options], seat: Seat, hand: int, so_far: SpadesOpening, number: int) -> bool:
    """Than a bid of this number. Not if partner's nil needs cover."""
    options, pack, partners = rules.options, rules.pack(SPADES), partners_bid(rules, seat, so_far)
    if partners == 0 or too_strong_for_nil(hand, pack, options.nil_pass):
        return False
    for _ in range(options.nil_pass):
        hand ^= 1 << card_to_pass(rules, hand, nil=True)
    chance, likely = nil_chance(hand, pack, rules.seating), likely_tricks(hand, pack, rules.seating)
    if options.bidding == "suicide":
        return chance > 0.35  # or else partner has to, with a hand unseen
    forced_too_high = max(0.0, number - likely - 1)
    left_to_partner = max(0, options.minimum_bid - 3) if partners is None else 0
    plain = 10 * min(number, likely) - 40 * forced_too_high + 15 * left_to_partner
    return options.nil * (2 * chance - 1) > plain


def number_to_bid(
    rules: Rules[Options], seat: Seat, hand: int, so_far: SpadesOpening, numbers: Sequence[int]
) -> int:
    options, seating, partners = rules.options, rules.seating, partners_bid(rules, seat, so_far)
    wanted = likely_tricks(hand, rules.pack(SPADES), seating)
    others = [bid.value for bid in so_far.bids if bid]
    share = rules.setup.hand_size / seating.size
    # Where the others have bid much, this hand's cards are worth less.
    wanted -= 0.15 * sum(max(bid, 1) + CAUTION - share for bid in others)
    wanted -= CAUTION * {"bid": 1, "short": -1, "zero": 0}[options.set] if options.bag_score >= 0 else 0
    wanted -= 0 if options.bag_limit or options.bag_score < 0 else CAUTION
    if options.ten_for > 150 and partners and 10 - partners in numbers and partners + wanted >= 8.8:
        return max(10 - partners, round(wanted))
    return min(numbers, key=lambda number: abs(number - wanted))


def card_to_pass(rules: Rules[Options], hand: int, *, nil: bool) -> Card:
    """A nil bidder gives the card that helps the nil most, and partner gives a low one back."""
    pack, seating = rules.pack(SPADES), rules.seating
    if nil:
        return max(
            cards_in(hand),
            key=lambda card: (
                nil_chance(hand ^ 1 << card, pack, seating),
                pack.suit[card] == SPADES,
                pack.rank[card],
            ),
        )
    return min(cards_in(hand), key=lambda card: (pack.suit[card] == SPADES, pack.rank[card]))
