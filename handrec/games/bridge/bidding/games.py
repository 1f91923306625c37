"""General rules: bidding game, looking for the right one, and inviting it."""

from handrec.games.bridge.bidding.hand_sets import points_span
from handrec.games.bridge.bidding.patterns import UPWARDS, bid_of
from handrec.games.bridge.bidding.sums import FIT, MAJORS, MINORS, HandSums, game_level
from handrec.games.bridge.bidding.system import GAME, INVITE, PREEMPTS, ROUND
from handrec.games.bridge.bidding.terms import Term, Way, length, points
from handrec.model.cards import NOTRUMP, SUITS, Suit
from handrec.model.contracts import BIDS, PASS

# Points between the two hands. For a suit they count shortness.
IN_NOTRUMP, IN_A_MAJOR, IN_A_MINOR = 25, 26, 29
# A hand invites when partner could make up the difference, if that is at most this.
_SHORT_IN_NOTRUMP, _SHORT_IN_A_MAJOR = 3, 3
_TO_RESPOND, _OPENING, _STRONG = 6, 12, 15
_WITH_NINE = 24  # with nine trumps in a major, this will do once the opponents are in
_TO_OBSTRUCT = 20  # with ten trumps, game is bid on this once the opponents are in


def _hoping(sums: HandSums, strain: Suit) -> int:
    """An invitation is taken at the middle of its range. With no room to invite, a player guesses."""
    at = sums.at
    low, high = sums.high_cards if strain == NOTRUMP else sums.with_shortness
    if sums.invited:
        is_wide = high - low > 1 and at.me.suits if strain == NOTRUMP else high - low > 2 and strain in MAJORS
        return 2 if is_wide else 1
    if strain == NOTRUMP and sums.partner_is_unknown:
        return -1 if at.has_acted(2) else -2
    if at.cheapest[strain] >= game_level(strain) and at.has_acted(2):
        return 1 + (high - low > 2 and (not sums.contested or "negative-double" in at.ago(2).ids))
    return strain in MAJORS and at.cheapest[strain] == 3 and not at.ours and not sums.partner_is_unknown


def _values(sums: HandSums) -> Way:
    if sums.at.game_forced:
        return ()
    [needed] = sums.with_points(IN_NOTRUMP, hoping=_hoping(sums, NOTRUMP))
    [sure] = sums.with_points(IN_NOTRUMP)
    low, high = sums.at.me.points
    has_responded = low >= _TO_RESPOND and high - low > 2
    is_doubtful = sums.high_cards[0] < _STRONG if sums.at.me.suits else has_responded
    # Partner would not have invited if the bottom of this hand's range were enough.
    above_minimum = min(low + 2, sure.low) if sums.invited and is_doubtful else 0
    return (points(max(needed.low, above_minimum)),)


def _in_suit(sums: HandSums, suit: Suit, trumps: int = FIT) -> list[Way]:
    """Game values, with a fit."""
    held = length(suit, trumps - sums.partners[suit])
    if suit not in MAJORS:
        ways = sums.with_fit(suit, IN_A_MINOR, trumps, hoping=_hoping(sums, suit))
        return [(*way, *sums.with_points(IN_NOTRUMP - 1, hoping=1)) for way in ways]
    if sums.at.game_forced:
        return [(held,)]
    counted = sums.with_fit(suit, IN_A_MAJOR + FIT - trumps, trumps, hoping=_hoping(sums, suit))
    if trumps == FIT and sums.contested and sums.partners[suit] > 2:  # the law of total tricks
        counted += sums.with_fit(suit, _WITH_NINE, FIT + 1, hoping=_hoping(sums, suit))
    # A hand that would have to guess 3NT prefers the fit.
    must_guess = sums.at.ours and sums.at.cheapest[NOTRUMP] == 3 and sums.at.partner.is_balanced
    return [*counted, (*sums.with_points(IN_NOTRUMP, hoping=sums.invited or must_guess), held)]


def _in_own_major(sums: HandSums, suit: Suit) -> list[Way]:
    """Game values, and a suit that needs little support: seven cards, or six good ones."""
    ways = [(*way, length(suit, 6)) for way in _in_suit(sums, suit, FIT - 1)]
    at = sums.at
    if not sums.partners[suit] and sums.partner_is_shapely and not at.game_forced:
        ways = [(*way, term) for way in ways for term in (Term("good", suit=suit), points(_OPENING - 1))]
    elif not sums.partners[suit] and not sums.partner_is_shapely and at.has_acted(2):
        alone = [()] if at.game_forced else sums.with_own_suit(suit, IN_A_MAJOR, hoping=_hoping(sums, suit))
        ways += [(*way, length(suit, 6), Term("good", suit=suit)) for way in alone]
    if at.game_forced or sums.invited:
        return ways
    # Shortness is worth less with no known fit, unless there is a seventh trump to use it.
    sound = (*sums.with_points(IN_NOTRUMP - 1), length(suit, 7))
    solid = (points(_STRONG + 1), length(suit, 7), Term("tops", 3, suit=suit))  # nine tricks, or nearly
    good = (points(_OPENING + 1), length(suit, 7), Term("good", suit=suit))
    eight = (points(_OPENING - 1), length(suit, 8), Term("tops", 2, suit=suit))
    two_suits = [(*good, length(side, 5)) for side in SUITS if side != suit]
    strong = (points(_STRONG + 5), length(suit, 6), Term("tops", 2, suit=suit), Term("even", 0, 0))
    return [*((*way, term) for way in ways for term in sound), solid, *two_suits, strong, eight]


def _game(sums: HandSums, strain: Suit, ways: list[Way]) -> None:
    me = sums.at.me
    low = points_span(me.hands, "shortness" if me.counts_shortness else "hcp")[0]
    if sums.invited and strain in MAJORS and low <= _TO_RESPOND and not sums.at.game_forced:
        above_minimum = points(max(low + 2, _TO_RESPOND), count="shortness")
        ways = [(*way, above_minimum) for way in ways]
    elif sums.invited and sums.at.contract.strain == strain in MAJORS and me.is_balanced:
        ways = [(*way, points(me.points[0] + 1)) for way in ways]
    if "takeout-double" in sums.at.ago(2).ids and strain in MAJORS:  # partner may have only three trumps
        sound = [(points(_OPENING - 2),), (points(_OPENING - 4), length(strain, 5)), (length(strain, 6),)]
        ways = [(*way, *more) for way in ways for more in sound]
    sums.offer(bid_of(game_level(strain), strain), "accept" if sums.invited else "game", ways)


def correct_game(sums: HandSums) -> None:
    """To a fit that partner did not know of, or to the long suit of a strong doubler."""
    at, now = sums.at, sums.at.contract.strain
    if now in MAJORS and at.contract.level == 4 and "takeout-double" in at.ago(4).ids:
        for suit in sums.suits:
            if suit != now:
                sums.offer(sums.cheapest(suit), "long-suit", [(length(suit, 6), length(now, 0, 2))])
    if at.contract.strain == NOTRUMP and at.contract.level == 3:
        for suit in sums.majors:
            if sums.partners[suit] + sums.mine[suit] < FIT:
                ways: list[Way] = [(length(suit, FIT - max(sums.partners[suit], 1)),)]
                if sums.mine[suit] < 6 and sums.may_have(suit) > 1 and not sums.partner_is_shapely:
                    ways.append((length(suit, 6), Term("good", suit=suit), Term("even", 0, 0)))
                ways.append((length(suit, 6), Term("tops", 3, suit=suit), Term("even", 0, 0)))
                sums.offer(bid_of(4, suit), "better-game", ways)


def bid_game(sums: HandSums) -> None:
    at, values = sums.at, _values(sums)
    are_still_in = {at.ago(1).call, at.ago(3).call} != {PASS}
    may_obstruct = are_still_in and not any(each.ids & PREEMPTS for each in at.past[::-2])
    for suit in sums.majors:
        if sums.partners[suit] > 1 or sums.mine[suit] > 5 or not at.answering:
            _game(sums, suit, _in_suit(sums, suit))
        if may_obstruct and sums.partners[suit] > 4 and at.ago(2).call != PASS and not at.has_acted(4):
            ways = sums.with_fit(suit, _TO_OBSTRUCT, FIT + 2)
            sums.offer(bid_of(4, suit), "compete", ways)
    if at.game_forced and sums.high_cards[0] > _STRONG + 2 and not sums.has_fit:
        _support_a_strong_hand(sums)
    if at.ago(2).ids == {"cue-bid"} and at.partner.suits and at.cheapest[NOTRUMP] == 3:
        _game(sums, NOTRUMP, [sums.guards])  # partner asks for a stopper
    if at.has_acted(2):
        _look_for_a_major(sums, values)
    for suit in sums.majors:
        if sums.mine[suit] > 4 or not at.answering or at.cheapest[suit] > 3:
            _game(sums, suit, _in_own_major(sums, suit))
    if at.game_forced and at.cheapest[NOTRUMP] < 3:
        _describe(sums)
    shapely = Term("even", 0, 0)
    if at.has_acted(2) and not (sums.contested or sums.invited or sums.notrump_is_ours()):
        for suit in (suit for suit in UPWARDS if suit in at.unbid and at.cheapest[suit] <= 2):
            # Eleven tricks are a last resort, so a strong hand with a short suit hears more first.
            way = (*values, points(_STRONG), length(suit, 4), shapely)
            sums.offer(sums.cheapest(suit), "new-suit", [way], ROUND)
    for suit in () if sums.notrump_is_ours() else sums.minors:
        _game(sums, suit, [(*way, shapely) for way in _in_suit(sums, suit, FIT + 1)])
    if at.ours and not (sums.notrump_is_ours() or sums.invited or at.answering):
        # With a fit in a major and a point too few for it, a hand invites there.
        majors = [suit for suit in sums.majors if sums.partners[suit] > 4 and at.cheapest[suit] <= 3]
        values += tuple(length(suit, 0, FIT - 1 - sums.partners[suit]) for suit in majors)
    natural = sums.notrump_is_ours() or not at.unbid or len(at.unbid) > 2 or sums.contested
    _game(sums, NOTRUMP, [(*values, *sums.guards, *(() if natural else (Term("even"),)))])
    if at.has_acted(2) and not sums.invited:
        _new_suits(sums, values, sums.minors)
    _game(sums, NOTRUMP, [(*values, *sums.guards)])
    if values and at.partner.is_limited and not sums.partner_is_unknown:
        for suit in sums.minors:  # one that may run makes up for a point
            tricks = (points(values[0].low - 1), length(suit, 6), Term("tops", 2, suit=suit))
            longer = (points(values[0].low - 3), length(suit, 7), Term("tops", 2, suit=suit))
            ways = [tricks, longer] if sums.invited and sums.notrump_is_ours() else [tricks]
            if at.partner.is_balanced and sums.high_cards[0] >= _STRONG and not sums.invited:
                ways.append((points(values[0].low - 1), length(suit, 7), Term("ace", suit=suit)))
            _game(sums, NOTRUMP, [(*way, *sums.guards) for way in ways])
    for suit in sums.minors:
        _game(sums, suit, [(*way, shapely) for way in _in_suit(sums, suit)])
    has_asked = any("cue-bid" in each.ids for each in at.past[-2::-2])
    if at.has_acted(2) and not (has_asked or at.ago(2).artificial):
        for suit in at.theirs:
            if at.cheapest[suit] <= 3 and Term("stopper", suit=suit) in sums.guards:
                # It may lead to eleven tricks, which is too far for a hand that only just accepts.
                sound = sums.with_points(IN_NOTRUMP, hoping=1) if sums.invited else ()
                sums.offer(sums.cheapest(suit), "cue-bid", [(*values, *sound)], GAME, artificial=True)
    for suit in sums.minors:
        _game(sums, suit, _in_suit(sums, suit))
    for suit in sums.minors if at.game_forced else ():
        if at.cheapest[NOTRUMP] == 3 and suit in at.me.suits and at.cheapest[suit] > 3:
            _game(sums, suit, [(length(suit, 7), Term("good", suit=suit))])
        if sums.partners[suit] > 2 and sums.partners[suit] + sums.mine[suit] < FIT and at.cheapest[suit] < 5:
            sums.offer(sums.cheapest(suit), "support", [(length(suit, FIT - sums.partners[suit]),)])
        elif sums.partners[suit] + sums.mine[suit] >= FIT and at.cheapest[NOTRUMP] > 3:
            _game(sums, suit, [()])
    if (at.cheapest[NOTRUMP] > 3 and not sums.partner_is_unknown) or at.game_forced:
        for suit in sums.majors:
            if at.cheapest[suit] > 3:
                no_long_minor = [length(minor, 0, 6) for minor in MINORS]
                _game(sums, suit, [(*way, *no_long_minor) for way in _in_suit(sums, suit, FIT - 1)])
    if not at.game_forced:
        # Asked for a bid, a hand with six cards in its suit says so, and does not gamble on the fourth.
        has_no_rebid = [length(suit, 0, 5) for suit in at.me.suits if at.answering and at.cheapest[suit] <= 3]
        _game(sums, NOTRUMP, [(*values, *sums.against_their_suits, *has_no_rebid)])
        if at.ours and at.cheapest[NOTRUMP] > 2 and not sums.partner_is_unknown:
            _make_do(sums)


def _support_a_strong_hand(sums: HandSums) -> None:
    """Opposite a jump shift or a strong opening, a good fit in a minor is shown, in case there is a slam."""
    for suit in sums.minors:
        if sums.partners[suit] > 3 and sums.at.cheapest[suit] < 5:
            fit = FIT - sums.partners[suit]
            ways = [(points(_OPENING - 1), length(suit, max(fit, 4))), (length(suit, 5), Term("even", 0, 0))]
            sums.offer(sums.cheapest(suit), "support", ways)


def _make_do(sums: HandSums) -> None:
    """With points to spare but no fit and no stopper, some game must still be bid."""
    values = sums.with_points(IN_NOTRUMP + 1)
    for suit in sums.majors:
        if sums.partners[suit] > 4:
            _game(sums, suit, [(*values, length(suit, FIT - 1 - sums.partners[suit]))])
    for suit in sums.majors:
        _game(sums, suit, [(*values, length(suit, 5), Term("tops", 3, suit=suit))])
    for suit in sums.minors:
        _game(sums, suit, [(*values, length(suit, 6), Term("good", suit=suit))])


def _new_suits(sums: HandSums, values: Way, suits: list[Suit]) -> None:
    at = sums.at
    competing = sums.contested and not at.ours and at.has_acted(4)
    if not at.game_forced and (competing or at.answering):
        return  # here a new suit promises no extra strength
    # After Stayman, or an invitation in notrump, no fit of four and four is left to find.
    too_late = sums.invited and sums.notrump_is_ours() and at.me.is_limited
    comes_in_late = sums.contested and not at.has_acted(4)  # and so partner will raise with three
    for held in (5,) if too_late or comes_in_late or "stayman" in at.ago(4).ids else (5, 4):
        for suit in suits if held == 5 else [suit for suit in UPWARDS if suit in suits]:
            may_fit = held + sums.may_have(suit) >= FIT or suit not in MAJORS
            if suit in at.unbid and sums.mine[suit] < 4 and at.cheapest[suit] <= 3 and may_fit:
                # A minor is bid on the way to 3NT, so four small cards would mislead.
                honour = (Term("tops", suit=suit),) if held == 4 and suit in MINORS else ()
                sums.offer(sums.cheapest(suit), "new-suit", [(*values, length(suit, held), *honour)], ROUND)


def _look_for_a_major(sums: HandSums, values: Way) -> None:
    at = sums.at
    for suit in sums.majors:
        longer = max(sums.mine[suit] + 1, 5)
        longer += longer == 5 and longer + sums.may_have(suit) < FIT
        may_fit = sums.mine[suit] > 3 and longer + sums.may_have(suit) >= FIT and longer < 7
        if may_fit and at.game_forced and at.cheapest[suit] <= 3:
            sums.offer(sums.cheapest(suit), "rebid", [(length(suit, longer),)])
        elif may_fit and longer == 5 and at.cheapest[suit] == 3 and sums.notrump_is_ours():
            sums.offer(sums.cheapest(suit), "choice-of-games", [(*values, length(suit, 5, 5))], GAME)
    _new_suits(sums, values, sums.majors)
    for suit in sums.majors:
        may_fit = suit in at.partner.suits[:1] and sums.partners[suit] == 4 < sums.may_have(suit)
        if may_fit and sums.mine[suit] < 3 and at.cheapest[suit] <= 3 and not sums.contested:
            _show_three_card_support(sums, suit, values)


def _show_three_card_support(sums: HandSums, suit: Suit, values: Way) -> None:
    """On the way to 3NT, in case partner has five."""
    at = sums.at
    if sums.notrump_is_ours() or (at.contract.strain not in MAJORS and (sums.invited or sums.has_fit)):
        sums.offer(bid_of(3, suit), "choice-of-games", [(*values, length(suit, 3, 3))], GAME)
    elif at.answering and at.contract.strain != suit and len(at.partner.suits) > 1 and at.cheapest[suit] == 3:
        sums.offer(bid_of(3, suit), "preference", [(length(suit, 3),)])


def _describe(sums: HandSums) -> None:
    """In a game force there is no hurry."""
    _new_suits(sums, (Term("balanced", 0, 0),), sums.minors)
    for suit in sums.minors:
        if sums.mine[suit] > 2 and sums.mine[suit] < 6:
            sums.offer(sums.cheapest(suit), "rebid", [(length(suit, 6),)])


def invite(sums: HandSums) -> None:
    """With enough for game if partner is better than minimum."""
    at = sums.at
    declined = any(each.force == INVITE for each in (*at.calls_of(2), *at.calls_of(4)))
    if at.game_forced or declined or not at.has_acted(2):
        return

    def is_spare(level: int, strain: Suit) -> bool:
        """Whether the bid is not needed just to answer or to compete."""
        is_free = at.ours and at.ago(2).call in BIDS and at.ago(1).call == PASS and not at.answering
        is_second_suit = at.contract.level == level and at.contract.strain not in at.me.suits
        goes_back = is_second_suit and strain in at.partner.suits
        return at.cheapest[strain] < level or (at.cheapest[strain] == level and is_free and not goes_back)

    majors = [suit for suit in sums.majors if is_spare(3, suit)]
    for suit in majors:
        # A second suit may hide a strong hand, so a fit for it is worth another bid.
        is_wide = at.partner.suits[1:2] == (suit,) and at.cheapest[suit] == 3 and not at.partner.is_limited
        ways = sums.with_fit(suit, IN_A_MAJOR, hoping=_SHORT_IN_A_MAJOR + 2 * is_wide)
        sound = [(points(_TO_RESPOND + 2 * is_wide),), (points(_TO_RESPOND), length(suit, 5))]
        sums.offer(bid_of(3, suit), "invite", [(*way, *more) for way in ways for more in sound], INVITE)
    for suit in majors:
        if sums.mine[suit] > 3:
            ways = sums.with_own_suit(suit, IN_A_MAJOR, hoping=_SHORT_IN_A_MAJOR)
            ways += [(*sums.with_points(IN_NOTRUMP, hoping=2), length(suit, 6))]
            if at.cheapest[suit] < 3 and at.me.points[0] >= _OPENING - 2:  # an opener's jump shows extras
                ways = [(*way, points(_OPENING + 2)) for way in ways]
            sums.offer(bid_of(3, suit), "invite", ways, INVITE)
    low, high = sums.high_cards
    may_be_light = low < _OPENING < high - _SHORT_IN_NOTRUMP
    values = sums.with_points(IN_NOTRUMP, hoping=min(max(high - low, 2), _SHORT_IN_NOTRUMP + may_be_light))
    for suit in sums.minors:
        if is_spare(3, suit) and sums.partners[suit] > 3:
            ways = [
                (points(values[0].low - 1), length(suit, FIT - sums.partners[suit]), Term("balanced", 0, 0))
            ]
            sums.offer(bid_of(3, suit), "invite", ways, INVITE)
    for suit in sums.minors:
        if is_spare(3, suit) and sums.mine[suit] > 2:
            longer = (points(values[0].low - 2), length(suit, 7), Term("good", suit=suit))
            sums.offer(bid_of(3, suit), "invite", [(*values, length(suit, 6)), longer], INVITE)
    if at.cheapest[NOTRUMP] <= 2 and (is_spare(2, NOTRUMP) or not at.answering):
        # At the bottom of the range a hand needs a long suit.
        light = (*values, points(values[0].low + (high - low > 1), count="length"))
        # With no suit of partner's to rely on, it must be fit for notrump itself.
        shape = [Term("even")] if sums.contested and not (at.partner.suits or sums.notrump_is_ours()) else []
        if not at.ours and sums.high_cards[0] > _STRONG:  # it may just compete
            shape += [points(_TO_RESPOND), *(length(suit, 2) for suit in at.theirs)]
        no_long_suit = [length(suit, 0, 5) for suit in MAJORS] + [
            length(suit, 0, 6) for suit in sums.minors if suit in at.me.suits
        ]
        if not at.ours and at.me.points[0] >= _OPENING - 2:  # an opener with a minimum can pass
            shape.append(points(_STRONG))
        may_lack = () if sums.contested else SUITS if sums.notrump_is_ours() else at.partner.suits[:1]
        usual = (*shape, *no_long_suit, *(length(suit, 1) for suit in SUITS if suit not in may_lack))
        unguarded = (points(values[0].low + 1), *sums.against_their_suits)
        sums.offer("2NT", "invite", [(*usual, *light, *sums.guards), (*usual, *unguarded)], INVITE)
    for suit in sums.minors:
        is_partners = sums.partners[suit] > 3 or (sums.partners[suit] == 3 and suit in at.partner.suits)
        if is_spare(3, suit) and is_partners and not sums.notrump_is_ours():
            sums.offer(
                bid_of(3, suit), "invite", [(*values, length(suit, FIT - sums.partners[suit]))], INVITE
            )
