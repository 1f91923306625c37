"""General rules: slams."""

from handrec.games.bridge.bidding.patterns import bid_of
from handrec.games.bridge.bidding.sums import FIT, HandSums
from handrec.games.bridge.bidding.system import INVITE, ROUND, SIGNOFF
from handrec.games.bridge.bidding.terms import Term, Way
from handrec.model.cards import NOTRUMP, SUITS
from handrec.model.contracts import BIDS, PASS

ASKING = frozenset({"blackwood", "gerber"})  # the ids of the calls that ask for aces
SLAM, GRAND_SLAM = 33, 37
SUIT_SLAM = 32  # counting shortness
_HIGH_CARDS = 27  # the fewest for a slam in a suit


def _aces(low: int, high: int = 4) -> Term:
    return Term("aces", max(low, 0), high)


def bid_slam(sums: HandSums) -> None:
    at = sums.at
    if at.ours and at.contract.level >= 6:
        return
    hoping = 2 * (sums.invited and at.at_game)
    enough = sums.with_points(_HIGH_CARDS)
    may_ask = "blackwood" in at.system.answered and not sums.notrump_is_ours() and at.allows("4NT")
    if not at.me.hands or at.me.points[1] + sums.high_cards[1] < _HIGH_CARDS:
        return
    sums.offer("7NT", "slam", [(*sums.with_points(GRAND_SLAM), *sums.guards)])
    for suit in (*sums.majors, *sums.minors):
        ways = [(*way, *enough) for way in sums.with_fit(suit, SUIT_SLAM, hoping=hoping)]
        if may_ask and suit == asked_in(sums):
            sums.offer("4NT", "blackwood", ways, ROUND, artificial=True)
        elif suit in sums.majors or not sums.notrump_is_ours():
            sums.offer(
                bid_of(6, suit), "slam", ways if sums.partners[suit] > 1 and not at.game_forced else []
            )
    sums.offer("6NT", "slam", [(*sums.with_points(SLAM, hoping=hoping // 2), *sums.guards)] * _settled(sums))
    low, high = sums.high_cards
    if sums.notrump_is_ours() and at.contract.level < 4 and 1 < high - low < 5:
        sums.offer("4NT", "invite-slam", [sums.with_points(SLAM, hoping=2)], INVITE)


def _settled(sums: HandSums) -> bool:
    """Whether the search for a fit is over."""
    return sums.notrump_is_ours() or sums.at.at_game or min(sums.at.cheapest) > 3 or not sums.at.must_bid


def asked_in(sums: HandSums) -> int | None:
    """The suit that 4NT would agree: one with a known fit, else partner's last."""
    known = [suit for suit in sums.suits if sums.partners[suit] + sums.mine[suit] >= FIT]
    return next(iter([*sorted(known), *reversed(sums.at.partner.suits)]), None)


def after_asking(sums: HandSums) -> bool:
    """Place the contract when partner has shown aces. False if nobody has asked."""
    at = sums.at
    if ASKING & at.ago(6).ids and at.ago(2).call in BIDS and not at.must_bid:
        sums.offer(PASS, "content", [()])
        return True
    if not ASKING & at.ago(4).ids or not at.ago(2).artificial:
        return False
    suit = None if "gerber" in at.ago(4).ids else asked_in(sums)
    trumps = NOTRUMP if suit is None else suit
    shown = at.partner.honours[-1] if at.partner.honours else ()
    fewest = min((term.low for way in shown for term in way if term.kind == "aces"), default=0)
    if suit is not None:
        every_ace: Way = (_aces(len(SUITS) - fewest), *sums.with_points(SLAM))
        sums.offer(bid_of(7, suit), "slam", [(*way, *every_ace) for way in sums.with_fit(suit, GRAND_SLAM)])
    sums.offer(bid_of(6, trumps), "slam", [(_aces(3 - fewest),)], SIGNOFF)
    if at.cheapest[trumps] <= 5:
        sums.offer(sums.cheapest(trumps), "two-aces-missing", [(_aces(0, 2 - fewest),)], SIGNOFF)
    elif at.contract.strain != trumps:
        sums.offer(sums.cheapest(trumps), "forced", [()], SIGNOFF)
    return True
