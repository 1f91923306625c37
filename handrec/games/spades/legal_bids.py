"""Which bids may be made. `why_not` is the one place that says so, for a player or for a side."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from handrec.engine.game import Dealt, Rules
from handrec.engine.results import Turn
from handrec.games.spades.opening import Bids
from handrec.games.spades.options import Options
from handrec.model.cards import SPADES
from handrec.model.record import Figure
from handrec.model.seating import Seat, Side
from handrec.model.spelling.figures import bid_words
from handrec.model.words import Message

BOARD = 4  # the usual least bid, where the rules set none
SUICIDE_BID = 4


def with_value(options: Options, bid: Figure) -> Figure:
    """A bid of `board` as a number."""
    return bid._replace(value=options.minimum_bid or BOARD, board=False) if bid.board else bid


def spades_held(dealt: Dealt[Options], seats: Sequence[Seat]) -> int | None:
    holdings, spades = dealt.holdings, dealt.rules.pack(SPADES).masks[SPADES]
    if any(holdings.blank[seat] for seat in seats):
        return None
    return sum((holdings.known[seat] & spades).bit_count() + holdings.small[seat][SPADES] for seat in seats)


class _Bidder(NamedTuple):
    """All that decides what a player may bid."""

    rules: Rules[Options]
    behind: int | None  # the points by which the side trails, where that is known and matters
    partners: Figure | None
    spades: int | None


def _behind(dealt: Dealt[Options], side: Side) -> int | None:
    total = dealt.before.total
    return max(total) - total[side] if total and dealt.rules.options.blind_behind else None


def _bidder(dealt: Dealt[Options], bids: Bids, seat: Seat) -> _Bidder:
    rules, partner = dealt.rules, dealt.rules.seating.partner_of(seat)
    spades = None if rules.options.bidding == "free" else spades_held(dealt, [seat])
    partners = None if partner is None else bids[partner]
    return _Bidder(rules, _behind(dealt, rules.seating.side_of(seat)), partners, spades)


def why_not(dealt: Dealt[Options], bids: Bids, seat: Seat, bid: Figure) -> Message | None:
    """Why a player's bid is not allowed after these, or None."""
    return _why_not(_bidder(dealt, bids, seat), bid)


def _why_not(bidder: _Bidder, bid: Figure) -> Message | None:
    rules, behind, partners, spades = bidder
    options, size = rules.options, rules.setup.hand_size
    if bid.blind and (why := _why_not_blind(options, behind, nil=not bid.value)):
        return why
    if not 0 <= bid.value <= size:
        return Message("spades/errors.out_of_range", most=size)
    if why := _why_not_this_way(options, bid, partners, spades):
        return why
    if partners:
        return _why_not_together(options, partners, bid)
    is_alone = not rules.seating.partners
    return _why_not_contract(options, bid.value, bid.blind) if is_alone and bid.value else None


def why_not_for_side(dealt: Dealt[Options], side: Side, bid: Figure) -> Message | None:
    """The same for a score pad, which gives one bid for two partners."""
    options, seats = dealt.rules.options, dealt.rules.seating.sides[side]
    least, most = max(1, options.minimum_bid), len(seats) * dealt.rules.setup.hand_size
    if not least <= bid.value <= most:
        return Message("spades/errors.side_out_of_range", least=least, most=most, nil=not bid.value)
    if options.bidding == "suicide":
        return Message("spades/errors.suicide_by_side")
    held = spades_held(dealt, seats)
    if options.bidding in ("mirror", "whiz") and held is not None and bid.value != held:
        return Message("spades/errors.not_the_spades", held=held, or_nil=False)
    if bid.blind:
        why = _why_not_blind(options, _behind(dealt, side), nil=False)
        return why or _why_not_contract(options, bid.value, blind=True)
    return None


def _why_not_blind(options: Options, behind: int | None, *, nil: bool) -> Message | None:
    if not (options.blind_nil if nil else options.blind_bid):
        return Message("spades/errors.no_blind_nil" if nil else "spades/errors.no_blind_bid")
    if behind is not None and behind < options.blind_behind:
        return Message("spades/errors.not_behind", behind=behind, needed=options.blind_behind)
    return None


def _why_not_this_way(
    options: Options, bid: Figure, partners: Figure | None, spades: int | None
) -> Message | None:
    """Mirror, whiz and suicide."""
    if options.bidding == "suicide":
        if partners and bool(partners.value) == bool(bid.value):
            return Message("spades/errors.suicide_one_nil", both=not bid.value)
        return (
            Message("spades/errors.suicide_too_low", least=SUICIDE_BID)
            if 0 < bid.value < SUICIDE_BID
            else None
        )
    or_nil = options.bidding == "whiz"
    if options.bidding == "free" or spades in (None, bid.value) or (or_nil and not bid.value):
        return None
    return Message("spades/errors.not_the_spades", held=spades, or_nil=or_nil)


def _why_not_together(options: Options, first: Figure, second: Figure) -> Message | None:
    """A blind nil is one player's affair, but a blind contract is the side's."""
    blind_contract = any(bid.blind and bid.value for bid in (first, second))
    if blind_contract and not (first.blind and second.blind):
        return Message("spades/errors.blind_together")
    return _why_not_contract(options, first.value + second.value, blind_contract)


def _why_not_contract(options: Options, contract: int, blind: bool) -> Message | None:
    if blind and contract < options.blind_bid:
        return Message("spades/errors.blind_too_low", contract=contract, least=options.blind_bid)
    if contract < options.minimum_bid:
        return Message("spades/errors.below_minimum", contract=contract, least=options.minimum_bid)
    return None


@lru_cache(1024)
def _legal_bids(bidder: _Bidder) -> tuple[Figure, ...]:
    numbers = range(bidder.rules.setup.hand_size + 1)
    every = [Figure(None, 0, blind=True), *(Figure(None, tricks) for tricks in numbers)]
    every += [Figure(None, tricks, blind=True) for tricks in numbers[1:] if bidder.rules.options.blind_bid]
    return tuple(bid for bid in every if not _why_not(bidder, bid))


def legal_bids(dealt: Dealt[Options], bids: Bids, seat: Seat) -> tuple[Figure, ...]:
    return _legal_bids(_bidder(dealt, bids, seat))


def turn_to_bid(dealt: Dealt[Options], bids: Bids, seat: Seat) -> Turn:
    legal = legal_bids(dealt, bids, seat)
    return Turn(seat, "bids", list(map(bid_words, legal)), [bid_words(bid) for bid in legal if bid.blind])
