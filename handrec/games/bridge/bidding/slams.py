"""General rules: slams."""

from handrec.games.bridge.bidding.hand_sets import points_span
from handrec.games.bridge.bidding.offers import CallOffer
from handrec.games.bridge.bidding.patterns import bid_of
from handrec.games.bridge.bidding.sums import FIT, MINORS, HandSums
from handrec.games.bridge.bidding.system import GAME, INVITE, ROUND, SIGNOFF
from handrec.games.bridge.bidding.terms import Term, Way, length, points
from handrec.model.cards import CLUBS, NOTRUMP, SUITS, Suit
from handrec.model.contracts import BIDS, HEIGHT, PASS, SLAM_LEVEL

ASKING = frozenset({"blackwood", "gerber"})  # the ids of the calls that ask for aces
RAISES = frozenset({"raise-partner", "raise-overcall"})
# Points between the two hands, with partner's least. For a suit they count shortness and extra trumps.
IN_NOTRUMP, GRAND_IN_NOTRUMP = 33, 37
IN_A_SUIT, GRAND_IN_A_SUIT = 31, 35
# The fewest of those that must be in honours.
_HIGH_CARDS, _GRAND_HIGH_CARDS = 28, 30
_TO_TRY, _AFTER_A_RAISE = 27, 29  # to show a control; and for any move when partner has only raised
_ANY_HAND = 2  # what to count on from a partner who has promised nothing
_WEAK, _OPENING, _STRONG = 10, 12, 16
_CLOSE = 3  # so far short of slam, a hand shows an ace; and with three aces it asks


def bid_slam(sums: HandSums) -> None:
    at = sums.at
    invited = sums.invited and at.at_game
    has_told_all = at.me.is_limited and at.last_action(4).force not in (ROUND, GAME)
    has_no_surprise = at.me.points[0] < _STRONG or at.me.is_balanced
    was_placed = has_told_all and has_no_surprise and at.ago(2).ids & {"game", "accept"}
    has_been_placed = at.at_game and (was_placed or at.ago(2).ids == {"better-game"})
    if has_been_placed or (at.ours and at.contract.level >= SLAM_LEVEL):
        return
    only_raised = _has_only_raised(sums)
    enough = _in_honours(sums, _AFTER_A_RAISE if only_raised else _HIGH_CARDS)
    flat = points(enough.low + 1)  # a hand with no shape needs a point more
    shaped: list[Way] = [(enough, Term("balanced", 0, 0)), (flat,)]

    def in_suit(suit: Suit, together: int = IN_A_SUIT) -> list[Way]:
        ways = sums.with_fit(suit, together, _trumps_needed(sums, suit), hoping=2 * invited)
        # A slam try in a minor passes 3NT, which is the usual game.
        in_a_minor: list[Way] = [
            (enough if at.game_forced else flat, Term("even", 0, 0)),
            (points(flat.low + 1 + bool(at.ago(2).ids & RAISES)),),
        ]
        strengths = in_a_minor if suit in MINORS else shaped
        return [(*way, *values, *_alone(sums, suit)) for way in ways for values in strengths]

    if within_reach := at.me.points[1] + sums.high_cards[1] >= _HIGH_CARDS:
        sure = points(GRAND_IN_NOTRUMP - points_span(at.partner.likely)[0])
        sums.offer("7NT", "slam", [(sure, *sums.guards)])
    trumps = asked_in(sums)
    # Where Gerber asks for aces, 4NT is an invitation after Stayman too.
    after_stayman = "stayman-reply" in at.ago(2).ids and "gerber" in at.system.answered
    in_notrump = sums.notrump_is_ours() or after_stayman or (trumps is None and at.partner.is_limited)
    if trumps is not None and "blackwood" in at.system.answered and not in_notrump and _is_captain(sums):
        ways = []
        for suit in (*_other_majors(sums, trumps), trumps):
            is_promising = sums.partners[suit] > 2 and (suit not in MINORS or at.game_forced)
            lighter = in_suit(suit, IN_A_SUIT - _CLOSE) if is_promising else []
            fitting = [*in_suit(suit), *((*way, Term("aces", 3)) for way in lighter)]
            ways += [(*way, *more) for way in fitting for more in _to_ask(sums, suit)]
        cues = [suit for suit in at.theirs if at.cheapest[suit] <= 3 and not at.has_acted(4)]
        for suit in cues[:1]:  # there is time to hear more first
            sums.offer(sums.cheapest(suit), "cue-bid", ways, GAME, artificial=True)
        sums.offer("4NT", "blackwood", ways, ROUND, artificial=True)
    if within_reach:
        # Without asking, the fewer aces a hand has, the more points it needs.
        safe = [(Term("aces", aces), _in_honours(sums, IN_NOTRUMP - 1 - aces)) for aces in (1, 2)]
        # A void does the work of an ace.
        safe += [(Term("aces", 2), length(void, 0, 0)) for void in SUITS if sums.partners[void] < 5]
        for suit in (*sums.majors, *sums.minors):
            can_wait = at.game_forced and not sums.notrump_is_ours() and min(at.cheapest) < 4
            flat_is_notrump = (Term("balanced", 0, 0),) if sums.notrump_is_ours() and suit in MINORS else ()
            if (sums.partners[suit] > 1 or sums.mine[suit] > 3) and not can_wait:
                ways = [(*way, *flat_is_notrump, *aces) for way in in_suit(suit) for aces in safe]
                sums.offer(bid_of(SLAM_LEVEL, suit), "slam", [*ways, *_on_shape(sums, suit)])
        # While the search for a fit goes on, 6NT can wait.
        if in_notrump or at.at_game or at.cheapest[NOTRUMP] > 2 or not at.must_bid:
            cannot_invite = at.partner.is_balanced and at.partner.is_limited and not in_notrump
            sums.offer("6NT", "slam", _in_notrump(sums, hoping=int(cannot_invite)))
        _show_a_control(sums, shaped if only_raised else [(_in_honours(sums, _TO_TRY),)])
    if in_notrump:
        sums.offer("4NT", "invite-slam", _in_notrump(sums, hoping=2), INVITE)


def _is_captain(sums: HandSums) -> bool:
    """Until a fit is known, a hand that has limited itself leaves the asking to a stronger partner."""
    at = sums.at
    return sums.has_fit or not (at.me.points[1] <= _WEAK or (at.me.is_limited and _is_answering(sums)))


def _is_answering(sums: HandSums) -> bool:
    """Whether partner has just forced to game with a suit, and waits to hear more."""
    return sums.at.ago(2).force == GAME and not sums.at.ago(2).artificial and not sums.has_fit


def _on_shape(sums: HandSums, trumps: Suit) -> list[Way]:
    """Two good suits of six and five count losers, not points: a fit and an opening bid cover enough."""
    if sums.partners[trumps] < 2 or sums.high_cards[0] < _OPENING:
        return []
    ways: list[Way] = []
    for side in (suit for suit in SUITS if suit != trumps and suit not in sums.at.theirs):
        good = (Term("tops", 2, suit=suit) for suit in (trumps, side))
        short = (length(suit, 0, 1) for suit in SUITS if suit not in (trumps, side))
        ways.append((points(_OPENING), length(trumps, 6), length(side, 5), Term("aces", 2), *good, *short))
    return ways


def _to_ask(sums: HandSums, trumps: Suit) -> list[Way]:
    """The answer is of no use with a void, or with two quick losers in the opponents' suit."""
    # With fewer aces than this, an answer that rules out the slam may be too high to stop.
    ways: list[Way] = [(Term("aces", 2 if trumps == CLUBS else 1),)]
    if trumps not in MINORS and sums.high_cards[0] >= _STRONG:  # no answer is too high, and partner has aces
        ways.append((Term("kings"),))
    values = (points(_WEAK), *([points(_OPENING + 2, count="length")] if _is_answering(sums) else []))
    ways = [(*way, *values, *(length(suit, 1) for suit in SUITS)) for way in ways]
    for suit in (term.suit for term in sums.against_their_suits):
        return [(*way, guard) for way in ways for guard in (Term("stopper", suit=suit), length(suit, 1, 1))]
    return ways


def _other_majors(sums: HandSums, trumps: Suit) -> list[Suit]:
    """Those that the asker may have in mind instead, if no major is agreed yet."""
    is_agreed = trumps not in MINORS and sums.partners[trumps] + sums.mine[trumps] >= FIT
    others = [] if is_agreed else [suit for suit in sums.majors if suit != trumps]
    return [suit for suit in others if max(sums.partners[suit], sums.mine[suit]) > 3]


def _trumps_needed(sums: HandSums, suit: Suit) -> int:
    """Seven good ones in one hand will do."""
    return FIT - (sums.partners[suit] == 0)


def _alone(sums: HandSums, suit: Suit) -> Way:
    return (Term("good", suit=suit),) if sums.partners[suit] < 2 else ()


def _in_honours(sums: HandSums, together: int) -> Term:
    """Of the points that partner has counted for a suit, two at most are taken to be for shortness."""
    promised = 0 if sums.partner_is_unknown else max(sums.high_cards[0], sums.with_shortness[0] - 2)
    return points(together - max(promised, _ANY_HAND))


def _in_notrump(sums: HandSums, hoping: int) -> list[Way]:
    """A long suit makes up for a point, a good six-card one for two, and so may partner's extras."""
    low, high = points_span(sums.at.partner.likely)
    is_two_notrump = low > _STRONG + 3 and sums.at.ago(2).call == "2NT"  # 11 invites opposite 20 or 21
    needed = IN_NOTRUMP - min(low + hoping, high + is_two_notrump)
    is_wide_try = sums.invited and not sums.at.partner.is_balanced
    may_have_more = sums.high_cards[0] > low or (not hoping and (high - low > 2 or is_wide_try))
    ways: list[Way] = [(points(needed - 1), points(needed - may_have_more, count="length"))]
    if not hoping and high - low > 2 and low >= _STRONG - 2:  # a strong partner is seldom at the very bottom
        ways.append((points(needed - 2), points(needed - 1, count="length")))
    if not hoping:
        ways += [(points(needed - 2), length(suit, 6), Term("good", suit=suit)) for suit in SUITS]
    if sums.invited and sums.at.at_game and sums.at.me.is_limited:  # partner asks for a maximum
        ways.append((points((sum(sums.at.me.points) + 2) // 2),))
    return [(*way, *sums.guards) for way in ways]


def _has_only_raised(sums: HandSums) -> bool:
    """Whether partner has limited the hand with a raise that does not even invite game."""
    return any(
        each.force is None and BIDS[each.call].size == "part-score"
        for each in sums.at.calls_of(2)
        if each.call in BIDS and each.ids & RAISES
    )


def _show_a_control(sums: HandSums, enough: list[Way]) -> None:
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
            ways = [(*way, *values, Term("ace", suit=suit)) for way in close for values in enough]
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
    for major in () if suit is None else _other_majors(sums, suit):
        _place(sums, major, (length(major, _trumps_needed(sums, major) - sums.partners[major]),))
    return _place(sums, NOTRUMP if suit is None else suit, ())


def _place(sums: HandSums, trumps: Suit, fit: Way) -> bool:
    at = sums.at
    shown = at.partner.honours[-1] if at.partner.honours else ()
    kind = "kings" if "ask-kings" in at.ago(4).ids else "aces"
    fewest = min((term.low for way in shown for term in way if term.kind == kind), default=0)
    all_four = Term(kind, len(SUITS) - fewest)
    if kind == "kings":
        sums.offer(bid_of(7, trumps), "slam", [(*fit, all_four)], SIGNOFF)
    elif trumps != NOTRUMP:
        ways = [
            (*way, all_four, *sums.with_points(_GRAND_HIGH_CARDS))
            for way in sums.with_fit(trumps, GRAND_IN_A_SUIT)
        ]
        sums.offer(bid_of(7, trumps), "slam", ways, SIGNOFF)
    slam, stop = bid_of(SLAM_LEVEL, trumps), PASS if at.contract.strain == trumps else sums.cheapest(trumps)
    if kind == "aces" and fewest < 3 and stop != slam:
        sums.offer(slam, "slam", [(*fit, Term("aces", 3 - fewest))], SIGNOFF)
        last = CallOffer(stop, "two-aces-missing", (fit,), SIGNOFF if stop != PASS else None)
    else:
        last = CallOffer(slam, "slam", (fit,), SIGNOFF)
    if settled := at.allows(last.call):
        sums.offers.add(last)
    return settled
