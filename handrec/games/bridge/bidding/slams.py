"""General rules: slams."""

from handrec.games.bridge.bidding.offers import CallOffer
from handrec.games.bridge.bidding.patterns import bid_of
from handrec.games.bridge.bidding.sums import FIT, HandSums
from handrec.games.bridge.bidding.system import GAME, INVITE, ROUND, SIGNOFF
from handrec.games.bridge.bidding.terms import Term
from handrec.model.cards import NOTRUMP, SUITS
from handrec.model.contracts import BIDS, HEIGHT, PASS

ASKING = frozenset({"blackwood", "gerber"})  # the ids of the calls that ask for aces
SLAM, GRAND_SLAM = 32, 37
SUIT_GRAND = 35
WITH_ACES = 29
SUIT_SLAM = 31  # counting shortness
TRY = 2
_HIGH_CARDS = 27  # the fewest for a slam in a suit


def bid_slam(sums: HandSums) -> None:
    at = sums.at
    if at.ours and at.contract.level >= 6:
        return
    hoping = 2 * (sums.invited and at.at_game)
    enough = sums.with_points(_HIGH_CARDS)
    may_ask = "blackwood" in at.system.answered and not sums.notrump_is_ours() and at.allows("4NT")
    if at.me.points[1] + sums.high_cards[1] < _HIGH_CARDS:
        return
    sums.offer("7NT", "slam", [(*sums.with_points(GRAND_SLAM), *sums.guards)])
    for suit in (*sums.majors, *sums.minors):
        ways = [(*way, *enough) for way in sums.with_fit(suit, SUIT_SLAM, hoping=hoping)]
        if may_ask and suit == asked_in(sums):
            lighter = sums.with_fit(suit, WITH_ACES, hoping=hoping) if sums.partners[suit] > 2 else []
            ways += [(*way, *enough, Term("aces", 3)) for way in lighter]
            sums.offer("4NT", "blackwood", ways, ROUND, artificial=True)
        elif suit in sums.majors or not sums.notrump_is_ours():
            sums.offer(
                bid_of(6, suit), "slam", ways if sums.partners[suit] > 1 and not at.game_forced else []
            )
    sums.offer("6NT", "slam", [(*sums.with_points(SLAM, hoping=hoping // 2), *sums.guards)] * _settled(sums))
    _show_a_control(sums)
    low, high = sums.high_cards
    if sums.notrump_is_ours() and at.contract.level < 4 and 1 < high - low < 5:
        sums.offer("4NT", "invite-slam", [sums.with_points(SLAM, hoping=2)], INVITE)


def _show_a_control(sums: HandSums) -> None:
    """Once a major is agreed, a hand that is close to slam says so on the way to game."""
    at = sums.at
    agreed = [suit for suit in sums.majors if sums.partners[suit] + sums.mine[suit] >= FIT]
    low, high = sums.with_shortness
    if not (agreed and at.ours and at.contract.level > 1) or high - low < 2 or "control" in at.ago(4).ids:
        return
    trumps = agreed[0]
    bids = [bid for bid in BIDS if HEIGHT[bid_of(3, trumps)] < HEIGHT[bid] < HEIGHT[bid_of(4, trumps)]]
    for bid in bids:
        if (suit := BIDS[bid].strain) != NOTRUMP:
            close = sums.with_fit(trumps, SUIT_SLAM - min(TRY, high - low))
            sums.offer(
                bid, "control", [(*way, Term("ace", suit=suit)) for way in close], GAME, artificial=True
            )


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
    asked = ASKING.intersection(id for each in at.calls_of(4)[:2] for id in each.ids)
    if not asked or not at.ago(2).artificial:
        return any(ASKING & each.ids for each in at.calls_of(2)[1:]) and not at.must_bid
    suit = None if "gerber" in asked else asked_in(sums)
    trumps = NOTRUMP if suit is None else suit
    shown = at.partner.honours[-1] if at.partner.honours else ()
    kind = "kings" if "ask-kings" in at.ago(4).ids else "aces"
    fewest = min((term.low for way in shown for term in way if term.kind == kind), default=0)
    all_four = Term(kind, len(SUITS) - fewest)
    if kind == "kings":
        sums.offer(bid_of(7, trumps), "slam", [(all_four,)], SIGNOFF)
    elif suit is not None:
        ways = [(*way, all_four, *sums.with_points(SLAM - 2)) for way in sums.with_fit(suit, SUIT_GRAND)]
        sums.offer(bid_of(7, suit), "slam", ways, SIGNOFF)
    enough = () if kind == "kings" else (Term("aces", max(0, 3 - fewest)),)
    sums.offer(bid_of(6, trumps), "slam", [enough], SIGNOFF)
    if at.cheapest[trumps] <= 5 and fewest < 3:
        sums.offer(sums.cheapest(trumps), "two-aces-missing", [(Term("aces", 0, 2 - fewest),)], SIGNOFF)
    elif at.contract.strain == trumps and not at.forced:
        sums.offers.add(CallOffer(PASS, "content", ((),)))
    else:
        sums.offer(sums.cheapest(trumps), "forced", [()], SIGNOFF)
    return True
