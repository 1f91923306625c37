"""Why a Spades player bids as the robot does, and passes the card that it does."""

from handrec.engine.seat_view import SeatView
from handrec.games.spades.bidder import partners_bid
from handrec.games.spades.nils import dangers_in
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.valuation import SIDE_SUITS, counted_tricks
from handrec.model.cards import SPADES, TEN, Card
from handrec.model.words import Message


def _say(name: str, **facts: object) -> Message:
    return Message(f"spades/hints.{name}", **facts)


def why_bid(view: SeatView, bidding: SpadesOpening, bid: str) -> list[Message]:
    tricks, is_blind = 0 if bid.endswith("nil") else int(bid.split()[-1]), view.seat not in view.in_view
    said = _say("bid", tricks=tricks, blind=is_blind)
    if is_blind:
        return [said, *_blind(view, bidding, tricks)]
    if len(view.moves) == 1:
        return [said, _say("only_bid")]
    if not tricks:
        is_first = partners_bid(view.rules, view.seat, bidding) is None
        one_must = [_say("one_must")] if view.rules.options.bidding == "suicide" and is_first else []
        return [said, *one_must, *_nil(view)]
    count = counted_tricks(view.hand, view.pack)
    counted = _say("count", honours=count.honours, long=count.long, ruffs=count.ruffs, total=count.total)
    return [said, counted, *_gap(view, bidding, tricks, count.total)]


def _blind(view: SeatView, bidding: SpadesOpening, tricks: int) -> list[Message]:
    if all(move.startswith("blind") for move in view.moves):
        return [_say("must_be_blind")]
    behind, partners = (
        _say("far_behind", points=view.rules.options.blind_behind),
        partners_bid(view.rules, view.seat, bidding),
    )
    if tricks or not partners:
        return [behind]
    return [
        behind,
        _say("blind_help", partners=partners, passed=view.rules.options.cards_to_pass(blind=True)),
    ]


def _nil(view: SeatView) -> list[Message]:
    lowest = tuple(view.mine(suit)[0] for suit in SIDE_SUITS if view.mine(suit))
    high = [card for danger in dangers_in(view.hand, view.pack) for card in danger.cards]
    shape = _say("nil_hand", spades=tuple(view.mine(SPADES)[::-1]), lowest=lowest)
    return [shape, _say("nil_risks", cards=tuple(high), passed=view.rules.options.nil_pass)]


def _gap(view: SeatView, bidding: SpadesOpening, bid: int, count: int) -> list[Message]:
    """Why the bid is not the count."""
    numbers = [int(move) for move in view.moves if move.isdecimal()]
    partners, options = partners_bid(view.rules, view.seat, bidding), view.rules.options
    if bid == count:
        return []
    if count not in numbers and bid == min(numbers, key=lambda number: abs(number - count)):
        return [_say("nearest_bid", risky_nil=not count and "nil" in view.moves)]
    if bid < count:
        others = [each.value for each in bidding.bids if each]
        is_crowded = others and sum(others) * view.seating.size > len(others) * view.tricks_left + 5
        return [
            _say("crowded", bid=sum(others), fewer=count - bid)
            if is_crowded
            else _say("careful", fewer=count - bid)
        ]
    if options.ten_for and partners and partners + bid == 10:
        return [_say("ten_for", partners=partners, points=options.ten_for)]
    if view.seating.size < 4:
        return [_say("small_table", players=view.seating.size, more=bid - count)]
    counted = counted_tricks(view.hand, view.pack).honours
    held = [card for suit in (SPADES, *SIDE_SUITS) for card in view.mine(suit)[::-1]]
    extras = tuple(card for card in held if card not in counted and view.pack.rank[card] > TEN)
    short = tuple(suit for suit in SIDE_SUITS if len(view.mine(suit)) < 3 and view.mine(SPADES))
    return [_say("hopeful", more=bid - count, cards=extras, short=short)]


def why_pass(view: SeatView, card: Card, *, nil: bool) -> list[Message]:
    suit = view.pack.suit[card]
    said, mine = Message("hints.give", card=card), view.mine(suit)
    if not nil:
        return [said, _say("pass_low", spade=suit == SPADES)]
    if card != mine[-1]:
        return [said, Message("hints.no_reason")]
    return [said, _say("pass_high", suit=suit, lower=len(mine) - 1)]
