"""General rules: slams."""

from handrec.games.bridge.bidding.offers import CallOffer
from handrec.games.bridge.bidding.patterns import bid_of
from handrec.games.bridge.bidding.sums import FIT, MINORS, HandSums
from handrec.games.bridge.bidding.system import GAME, INVITE, ROUND, SIGNOFF
from handrec.games.bridge.bidding.terms import Term, Way, points
from handrec.model.cards import NOTRUMP, SUITS, Suit
from handrec.model.contracts import BIDS, HEIGHT, PASS, SLAM_LEVEL

ASKING = frozenset({"blackwood", "gerber"})  # the ids of the calls that ask for aces
_RAISES = frozenset({"raise-partner", "raise-overcall"})
# Points between the two hands, with partner's least. For a suit they count shortness and extra trumps.
IN_NOTRUMP, GRAND_IN_NOTRUMP = 33, 37
IN_A_SUIT, GRAND_IN_A_SUIT = 31, 35
_HIGH_CARDS, _GRAND_HIGH_CARDS = 27, 30  # the fewest of those that must be in honours
_AFTER_A_RAISE = 29  # in honours, for any move towards slam when partner has only raised
_CLOSE = 3  # so far short of slam, a hand shows an ace; and with three aces it asks


def bid_slam(sums: HandSums) -> None:
    at = sums.at
    if at.ours and at.contract.level >= SLAM_LEVEL:
        return
    low, high = sums.high_cards
    invited = sums.invited and at.at_game
    only_raised = _has_only_raised(sums)
    enough = sums.with_points(_AFTER_A_RAISE if only_raised else _HIGH_CARDS)

    def in_suit(suit: Suit, together: int = IN_A_SUIT) -> list[Way]:
        return [(*way, *enough) for way in sums.with_fit(suit, together, hoping=2 * invited)]

    def in_notrump(hoping: int, *, informed: bool = False) -> list[Way]:
        """A long suit makes up for one point. So does knowing more than partner's first bid, but not both."""
        [needed] = sums.with_points(IN_NOTRUMP, hoping=hoping)
        long_suit = () if informed else (points(needed.low, count="length"),)
        return [(points(needed.low - 1), *long_suit, *sums.guards)]

    if within_reach := at.me.points[1] + high >= _HIGH_CARDS:
        sums.offer("7NT", "slam", [(*sums.with_points(GRAND_IN_NOTRUMP), *sums.guards)])
    trumps = asked_in(sums)
    if trumps is not None and "blackwood" in at.system.answered and not sums.notrump_is_ours():
        lighter = in_suit(trumps, IN_A_SUIT - _CLOSE) if sums.partners[trumps] > 2 else []
        ways = [*in_suit(trumps), *((*way, Term("aces", 3)) for way in lighter)]
        sums.offer("4NT", "blackwood", ways, ROUND, artificial=True)
    if within_reach:
        for suit in (*sums.majors, *sums.minors):
            can_wait = at.game_forced and not sums.notrump_is_ours()
            flat_is_notrump = (Term("balanced", 0, 0),) if sums.notrump_is_ours() and suit in MINORS else ()
            if sums.partners[suit] > 1 and not can_wait:
                sums.offer(
                    bid_of(SLAM_LEVEL, suit), "slam", [(*way, *flat_is_notrump) for way in in_suit(suit)]
                )
        # While the search for a fit goes on, 6NT can wait.
        if sums.notrump_is_ours() or at.at_game or min(at.cheapest) > 3 or not at.must_bid:
            informed = at.has_acted(4) and not invited
            sums.offer("6NT", "slam", in_notrump(invited or high - low > 2, informed=informed))
        _show_a_control(sums, enough if only_raised else ())
    if sums.notrump_is_ours():
        sums.offer("4NT", "invite-slam", in_notrump(2), INVITE)


def _has_only_raised(sums: HandSums) -> bool:
    """Whether partner has limited the hand with a raise that does not even invite game."""
    return any(
        each.force is None and BIDS[each.call].size == "part-score"
        for each in sums.at.calls_of(2)
        if each.call in BIDS and each.ids & _RAISES
    )


def _show_a_control(sums: HandSums, enough: Way) -> None:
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
            close = sums.with_fit(trumps, IN_A_SUIT - min(_CLOSE, high - low))
            ways = [(*way, *enough, Term("ace", suit=suit)) for way in close]
            sums.offer(bid, "control", ways, GAME, artificial=True)


def asked_in(sums: HandSums) -> Suit | None:
    """The suit that 4NT would agree: one with a known fit, else the last that was bid."""
    known = [suit for suit in sums.suits if sums.partners[suit] + sums.mine[suit] >= FIT]
    return next(iter([*sorted(known), *reversed(sums.at.partner.suits), *reversed(sums.at.me.suits)]), None)


def is_placed(sums: HandSums) -> bool:
    """Whether partner has asked for aces, heard the answer and chosen the contract."""
    return any(ASKING & each.ids for each in sums.at.calls_of(2)[1:]) and not sums.at.must_bid


def place_the_contract(sums: HandSums) -> bool:
    """When partner has shown aces or kings. True if that leaves every hand with a call."""
    at = sums.at
    asked = ASKING.intersection(id for each in at.calls_of(4)[:2] for id in each.ids)
    if not asked or not at.ago(2).artificial:
        return False
    suit = None if "gerber" in asked else asked_in(sums)
    trumps = NOTRUMP if suit is None else suit
    shown = at.partner.honours[-1] if at.partner.honours else ()
    kind = "kings" if "ask-kings" in at.ago(4).ids else "aces"
    fewest = min((term.low for way in shown for term in way if term.kind == kind), default=0)
    all_four = Term(kind, len(SUITS) - fewest)
    if kind == "kings":
        sums.offer(bid_of(7, trumps), "slam", [(all_four,)], SIGNOFF)
    elif suit is not None:
        ways = [
            (*way, all_four, *sums.with_points(_GRAND_HIGH_CARDS))
            for way in sums.with_fit(suit, GRAND_IN_A_SUIT)
        ]
        sums.offer(bid_of(7, suit), "slam", ways, SIGNOFF)
    slam, stop = bid_of(SLAM_LEVEL, trumps), PASS if at.contract.strain == trumps else sums.cheapest(trumps)
    if kind == "aces" and fewest < 3 and stop != slam:
        sums.offer(slam, "slam", [(Term("aces", 3 - fewest),)], SIGNOFF)
        last = CallOffer(stop, "two-aces-missing", ((),), SIGNOFF if stop != PASS else None)
    else:
        last = CallOffer(slam, "slam", ((),), SIGNOFF)
    if settled := at.allows(last.call):
        sums.offers.add(last)
    return settled
