"""The calls that a class takes for granted. Every call of a lesson but the one asked for must be such."""

from handrec.analysis.guidelines import FIT, GAME_POINTS
from handrec.games.bridge.bidding import AuctionReading, hand_sets
from handrec.games.bridge.bidding.offers import CallOffer
from handrec.games.bridge.bidding.system import INVITE
from handrec.games.bridge.bidding.terms import Way
from handrec.games.bridge.call_themes import Seen
from handrec.model.cards import NOTRUMP, high_card_points
from handrec.model.contracts import BIDS, PASS, Contract

# High-card points
MINIMUM = 13  # the most that a minimum opening has
_WORTH_A_BID, _WORTH_A_RAISE, _WORTH_A_DOUBLE, _STRONG, _TOO_GOOD_TO_SELL_OUT = 6, 8, 11, 14, 16
_WORTH_A_LIMIT_RAISE = 10
_GOOD_SUIT = 4
_WORTH_AN_OVERCALL = {1: 8, 2: 10, 3: 12}  # by level
_BORROWED = 3  # by the last player, who would otherwise let one of a suit be passed out


def is_clear(way: Way, hand: int) -> bool:
    """Teachers differ on points for shape, so the high cards alone must be enough."""
    return all(term.low <= high_card_points(hand) for term in way if term.kind == "points")


def is_tame(hand: int, longest: int) -> bool:
    """No void, no second long suit, and none longer than this: such hands are bid by judgement."""
    shortest, _, second, first = sorted(hand_sets.shape_of(hand))
    return shortest > 0 and second < 5 and first <= longest


def _withholds_support(seen: Seen) -> bool:
    """Whether a player who has yet to bid has the cards to raise the suit that partner has just bid."""
    bid = BIDS.get(seen.reading.position.ago(2).call)
    return bool(
        bid and bid.strain != NOTRUMP and seen.shape[bid.strain] >= 3 and seen.points >= _WORTH_A_RAISE
    )


def _sells_out(seen: Seen) -> bool:
    """Whether a player with four cards in partner's suit leaves the opponents in a low contract."""
    at = seen.reading.position
    fits = [suit for suit in at.partner.suits if seen.shape[suit] > 3]
    is_cheap = seen.points >= _WORTH_A_RAISE and any(at.cheapest[suit] < 3 for suit in fits)
    is_unshown = any(
        seen.points >= (_WORTH_A_BID if seen.shape[suit] > 4 else _WORTH_A_LIMIT_RAISE)
        for suit in fits
        if at.cheapest[suit] <= 3 and suit not in at.me.suits
    )
    return not at.ours and (is_cheap or is_unshown)


def _keeps_quiet(seen: Seen) -> bool:
    """Whether many would come in with this hand, on its strength, its suit or its shape for a double."""
    at = seen.reading.position
    is_last = at.is_last_chance and at.contract.level == 1
    points = seen.points + _BORROWED * (is_last and at.contract.strain != NOTRUMP)
    has_suit = any(
        seen.shape[suit] > 4
        and points >= _WORTH_AN_OVERCALL.get(at.cheapest[suit], _STRONG)
        and (seen.points_in(suit) >= _GOOD_SUIT or points > _WORTH_A_DOUBLE)
        for suit in at.unbid
    )
    has_shape = any(seen.shape[suit] < 3 for suit in at.theirs) and all(
        seen.shape[suit] > 2 for suit in at.unbid
    )
    return has_suit or points >= (_WORTH_A_DOUBLE if has_shape else _STRONG)


def _drops_a_response(seen: Seen) -> bool:
    """Whether an opener leaves a passed partner in a new suit, with points to spare or no support."""
    at = seen.reading.position
    if "new-suit" not in at.ago(2).ids or not at.ours:
        return False
    return seen.points > MINIMUM or seen.shape[at.contract.strain] < 3


def _is_plain_pass(seen: Seen) -> bool:
    at = seen.reading.position
    if not at.auction.bid:
        return True
    if _drops_a_response(seen):
        return False
    if at.ours and at.contract.strain == NOTRUMP and at.me.suits and min(seen.shape) < 2:
        return False
    if at.ours and at.partner.is_balanced and not at.has_acted(4):
        return seen.points + at.partner.points[1] < GAME_POINTS  # or many would invite
    if at.has_acted(4):
        return at.ours or not (_sells_out(seen) or seen.points >= _TOO_GOOD_TO_SELL_OUT)
    return not (_withholds_support(seen) or _sells_out(seen) or (not at.ours and _keeps_quiet(seen)))


def is_jump(call: str, reading: AuctionReading) -> bool:
    return BIDS[call].level > reading.position.cheapest[BIDS[call].strain]


def _is_plain_rebid(bid: Contract, seen: Seen) -> bool:
    """By a player who has bid before, with the opponents silent."""
    at = seen.reading.position
    has_opened_a_suit = bool(at.me.suits) and at.me.points[0] > _WORTH_A_RAISE
    if at.ago(2).force == INVITE and has_opened_a_suit and seen.points <= MINIMUM:
        return False  # many would decline
    if (agreed := set(at.me.suits) & set(at.partner.suits)) and bid.strain not in agreed:
        return False
    if bid.strain == NOTRUMP:
        is_partners = any(each.call.endswith("NT") for each in at.calls_of(2))
    else:
        is_partners = bid.strain in at.partner.suits or at.partner.lengths[bid.strain][0] > 3
    if is_partners:
        return bid.strain == NOTRUMP or at.partner.lengths[bid.strain][0] + seen.shape[bid.strain] >= FIT - 1
    is_due = has_opened_a_suit and (at.forced or at.ago(2).call == "1NT")
    is_reverse = is_due and bid.level == 2 and bid.strain < at.me.suits[0]
    return is_due and not is_reverse and not is_jump(bid.code, seen.reading)


def _is_plain_bid(offer: CallOffer, seen: Seen) -> bool:
    """A reply that partner has asked for, a sound first bid, a simple rebid, or more of partner's suit."""
    at, bid = seen.reading.position, BIDS[offer.call]
    is_contested, jumps = at.has_acted(1) or at.has_acted(3), is_jump(offer.call, seen.reading)
    if bid.strain == NOTRUMP and (is_contested or min(seen.shape) < 2):
        return False
    if at.taking_out:
        return True
    if at.ago(2).artificial:
        return not jumps
    if offer.artificial:
        return False
    if not at.has_acted(4):
        # Over an opponent, books differ on whether a jump to three is weak or strong.
        return seen.points >= _WORTH_A_BID and not (jumps and is_contested and bid.size == "part-score")
    if is_contested:  # to bid on against them takes judgement
        return at.ours and bid.strain == at.contract.strain and bid.size == "game"
    return _is_plain_rebid(bid, seen)


def is_plain(offer: CallOffer, way: Way, seen: Seen) -> bool:
    if offer.call == PASS:
        return _is_plain_pass(seen)
    if offer.force == INVITE and not is_clear(way, seen.hand):
        return False
    return offer.call in BIDS and _is_plain_bid(offer, seen)
