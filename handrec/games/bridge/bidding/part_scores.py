"""General rules: finding the best part-score, competing for it, and answering when a pass is ruled out."""

from handrec.games.bridge.bidding.offers import CallOffer
from handrec.games.bridge.bidding.patterns import UPWARDS, bid_of
from handrec.games.bridge.bidding.position import TOP_LEVEL
from handrec.games.bridge.bidding.sums import FIT, MAJORS, HandSums, game_level
from handrec.games.bridge.bidding.system import GAME, TAKEOUT
from handrec.games.bridge.bidding.terms import Term, Way, length, points
from handrec.model.cards import NOTRUMP, SUITS, Suit
from handrec.model.contracts import BIDS, BOOK, DOUBLE, HEIGHT, PASS, SLAM_LEVEL
from handrec.robots.hand_orders import NO_LIMIT

# By level, the points that two hands need to compete with eight trumps. They count shortness.
TO_COMPETE = {1: 16, 2: 17, 3: 22, 4: 22, 5: 27}
TRUMP_WORTH = 3  # what each further trump is worth in competition
_OPENING = 12
_TOO_STRONG = 17  # for an overcall, so that the hand doubles first
TO_DOUBLE = 22  # high-card points between the hands, for a penalty double


def bid_part_score(sums: HandSums) -> None:
    at = sums.at
    if at.answering:
        return
    if at.ours:
        _improve(sums)
    else:
        _compete(sums)


def _improve(sums: HandSums) -> None:
    """Partner's bid would end the auction. Is there a better place?"""
    at = sums.at
    level, now = at.contract.level, at.contract.strain
    if at.ago(2).call not in BIDS or (now != NOTRUMP and sums.partners[now] + sums.mine[now] >= FIT):
        return
    if sums.has_preempted(2) or (at.ago(2).ids & {"preference", "again"} and now in at.me.suits):
        return  # partner knows best

    def at_most(trumps: int) -> Way:
        return () if now == NOTRUMP else (length(now, 0, trumps - sums.partners[now]),)

    others = [suit for suit in sums.suits if suit != now and at.cheapest[suit] <= min(3, level + 1)]
    unbalanced = (Term("balanced", 0, 0),) if now == NOTRUMP else ()

    def support(suit: Suit) -> None:
        held = length(suit, FIT - sums.partners[suit])
        better = suit in MAJORS and now not in MAJORS and (at.cheapest[suit] == level or now == NOTRUMP)
        if suit in others and sums.partners[suit] > 2:
            ways = [(held,) if better else (held, *at_most(FIT - 1), *unbalanced)]
            if now != NOTRUMP and at.cheapest[suit] == level:
                ways.append((length(suit, held.low + 1), *at_most(FIT)))
            sums.offer(sums.cheapest(suit), "support", ways)

    for suit in sums.majors:
        support(suit)
    for suit in others:
        sums.offer(sums.cheapest(suit), "long-suit", _to_insist(sums, suit))
    if now == NOTRUMP and level == 1 and len(at.me.suits) == 1 and sums.mine[at.me.suits[0]] > 4:
        for suit in others:
            if suit in at.unbid and UPWARDS.index(suit) < UPWARDS.index(at.me.suits[0]):
                sums.offer(sums.cheapest(suit), "second-suit", [(length(suit, 4), Term("even", 0, 0))])
    # After one's own takeout double, notrump would show a strong hand. After theirs, partner needs no rescue.
    if now != NOTRUMP and at.cheapest[NOTRUMP] == 1 and DOUBLE not in (at.ago(4).call, at.ago(1).call):
        sums.offer("1NT", "notrump", [(points(6), *at_most(FIT - 1), *sums.against_their_suits)])
    if now != NOTRUMP and at.ago(4).force == TAKEOUT and at.cheapest[NOTRUMP] <= 3:
        # A double made on strength alone is corrected, since partner's suit was forced.
        values = points(_TOO_STRONG + (at.cheapest[NOTRUMP] == 3))
        sums.offer(
            sums.cheapest(NOTRUMP), "notrump", [(values, length(now, 0, 2), *sums.against_their_suits)]
        )
    for suit in sums.minors:
        support(suit)
    for suit in others:
        if suit in at.partner.suits and now != NOTRUMP:
            ties = at.cheapest[suit] == level and sums.partners[suit] >= sums.partners[now] > 3
            ways = [
                (length(suit, trumps - sums.partners[suit]), *at_most(trumps - (not ties)))
                for trumps in (FIT - 2, FIT - 1)
                if trumps > FIT - 2 or at.cheapest[suit] == level
            ]
            sums.offer(sums.cheapest(suit), "preference", ways)
    if now != NOTRUMP and at.cheapest[now] <= 2 and sums.mine[now] < 3:
        ways = [(*sums.with_points(18), length(now, max(3, FIT - sums.partners[now])))]
        sums.offer(sums.cheapest(now), "support", ways)


def _to_insist(sums: HandSums, suit: Suit) -> list[Way]:
    """To take partner's contract out into a long suit. A new one would be forcing from an unlimited hand."""
    at = sums.at
    now, is_new, is_high = at.contract.strain, sums.mine[suit] < 3, at.cheapest[suit] > 2
    if now == NOTRUMP:
        return [(length(suit, max(6, sums.mine[suit] + 1)),)]
    if is_new and at.me.points[1] > _OPENING and at.has_acted(4) and is_high:
        return []
    held = length(suit, 7 if is_high and (is_new or sums.partners[now] > 4) else 6)
    short, shortish = (length(now, 0, trumps - sums.partners[now]) for trumps in (FIT - 2, FIT - 1))
    if is_high or sums.mine[suit] > 5:
        ways = [(length(suit, 7), short), (held, short, Term("good", suit=suit))]
    else:
        ways = [
            (held, short),
            (held, shortish, *([Term("good", suit=suit)] if sums.partners[now] > 4 else [])),
        ]
    # With no seven-card fit in sight, a shorter suit will do, as long as partner may have support.
    misfit = [length(each, 0, FIT - 2 - sums.partners[each]) for each in sorted({now, *at.partner.suits})]
    is_safe = at.me.is_limited or not at.has_acted(4) if is_new else at.cheapest[suit] == at.contract.level
    if is_safe and sums.may_have(suit) > 1 and at.ago(1).call == PASS:
        ways.append((length(suit, 6 if is_high or not is_new else 5), *misfit))
    return ways


def _to_compete(sums: HandSums, suit: Suit, fewest: int = 0) -> list[Way]:
    level = sums.at.cheapest[suit]
    low = sums.with_shortness[0]
    ways: list[Way] = []
    for extra in range(3 if level in TO_COMPETE else 0):
        held = max(FIT + extra - sums.partners[suit], fewest)
        needed = TO_COMPETE[level] - TRUMP_WORTH * extra - low + max(0, 3 - held)
        if FIT + extra >= level + BOOK - (level < 4 or level >= game_level(suit)):
            way = (points(needed if extra > 1 else max(needed, 5), count="shortness"), length(suit, held))
            is_second_push = level == 3 and not extra and suit in sums.at.me.suits and sums.at.me.is_limited
            ways.append((*way, Term("balanced", 0, 0)) if is_second_push else way)
    return ways


def _compete(sums: HandSums) -> None:
    """The opponents have bid last. The more trumps a side has, the higher it can afford to go."""
    at = sums.at
    has_pushed = at.last_action(4).ids & {"compete", "long-suit"}
    said_it_all = bool(has_pushed) and at.ago(2).call == PASS
    is_late = not at.has_acted(4) and sum(each.call != PASS for each in at.calls_of(2)) > 1
    has_let_it_go = at.ago(2).call == at.ago(4).call == PASS
    for suit in (*sums.majors, *sums.minors):
        if sums.partners[suit] > 2 or (sums.partners[suit] > 1 and sums.mine[suit] > 4):
            ways = _to_compete(sums, suit)
            is_game = at.cheapest[suit] == game_level(suit)
            if at.cheapest[suit] > 3 and has_let_it_go and not (is_game and at.has_acted(4)):
                continue
            if at.contract.size != "part-score" and at.cheapest[suit] < game_level(suit):
                continue  # a save below game only tells them more
            if at.cheapest[suit] == 3 and has_let_it_go and at.has_acted(4):
                ways = ways[1:]  # a second push needs a ninth trump
            if said_it_all or (at.cheapest[suit] > 3 and (sums.has_settled or is_late)):
                ways = ways[-1:] if at.cheapest[suit] < 5 else []  # only ten trumps are a reason to go on
            sums.offer(sums.cheapest(suit), "compete", ways)
    double(sums)
    if said_it_all:
        for suit in (suit for suit in at.me.suits[:1] if at.cheapest[suit] <= 3):
            _bid_alone(sums, suit, 8)
    else:
        _six_and_five(sums)
    if said_it_all or (at.contract.size != "part-score" and not at.has_acted(2) and not at.has_acted(4)):
        return
    if not (at.has_acted(2) or at.has_acted(4)):
        _preempt(sums)
    second_suits = [
        suit for suit in at.unbid if at.me.suits and at.cheapest[suit] <= at.cheapest[at.me.suits[0]]
    ]
    for held, suits in (
        (8, sums.suits),
        (7, sums.suits),
        (5, second_suits),
        (6, sums.suits),
        (5, sums.suits),
    ):
        for suit in suits:
            _bid_alone(sums, suit, held)
    for suit in at.unbid if len(set(at.me.suits)) == 1 else ():
        first = at.me.suits[0]
        can_go_back = sums.mine[first] > 4 and UPWARDS.index(suit) < UPWARDS.index(first)
        if at.cheapest[suit] <= 2 and sums.may_have(suit) > 3 and (at.has_acted(2) or can_go_back):
            values = points(14 if can_go_back else 16, NO_LIMIT if at.has_acted(2) else 18)
            sums.offer(sums.cheapest(suit), "second-suit", [(values, length(suit, 4))])
    if at.has_acted(2) and at.cheapest[NOTRUMP] == 1:
        sums.offer("1NT", "notrump", [(*sums.with_points(19), Term("even"), *sums.guards)])
    if _is_natural(sums):
        (_refuse_to_sell if at.has_acted(2) and not sums.partner_is_unknown else _double_alone)(sums)


def push_with_nine(sums: HandSums) -> None:
    """Partner's sign-off was for a quiet auction. Nine trumps are still worth the three level."""
    for suit in sums.majors:
        if sums.partners[suit] > 4 and sums.at.cheapest[suit] <= 3 and sums.at.me.is_balanced:
            sums.offer(
                sums.cheapest(suit), "compete", [(length(suit, max(FIT + 1 - sums.partners[suit], 4)),)]
            )


def _six_and_five(sums: HandSums) -> None:
    """A good hand with eleven cards in two suits is not shut out."""
    at = sums.at
    for suit in at.unbid:
        level = at.cheapest[suit]
        if level == 4 and len(set(at.me.suits)) == 1:
            way = (points(_OPENING + 1), length(suit, 5), length(at.me.suits[0], 6))
            sums.offer(sums.cheapest(suit), "long-suit", [way])


def _preempt(sums: HandSums) -> None:
    """A weak hand with eight cards or more in a suit is heard at once, whatever its honours."""
    for held, level in ((9, 5), (8, 4), (8, 3)):
        for suit in sums.suits:
            if sums.at.cheapest[suit] < level <= game_level(suit):
                sums.offer(bid_of(level, suit), "preempt", [(points(4, _OPENING - 2), length(suit, held))])


def _refuse_to_sell(sums: HandSums) -> None:
    """A side with most of the points does not let the opponents play at a low level, even with no fit."""
    at, values = sums.at, (*sums.with_points(TO_DOUBLE), points(9))
    if at.contract.strain == NOTRUMP:
        return
    if at.contract.level == 1:
        sums.offer(DOUBLE, "strength-double", [values], TAKEOUT)
    for suit in sums.suits if sums.high_cards[0] >= _OPENING - 2 or at.me.suits else ():
        if at.cheapest[suit] <= 2 and suit in at.partner.suits and sums.partners[suit] > 3:
            sums.offer(
                sums.cheapest(suit), "preference", [(*values, length(suit, FIT - 1 - sums.partners[suit]))]
            )


def _double_alone(sums: HandSums) -> None:
    """With a strong hand and a silent partner. A bid of notrump has told all already."""
    at = sums.at
    level, now = at.contract.level, at.contract.strain
    if level < 4 and (at.last_action(4).call.endswith("NT") or _they_are_strong(sums)):
        return
    doubles = sum(each.call == DOUBLE for each in at.calls_of(4))
    support = (Term("unbid", 3, others=at.unbid),) if at.unbid else ()
    if now == NOTRUMP:
        if level < 3 and at.has_acted(4):
            sums.offer(DOUBLE, "penalty-double", [(points(18),)])
    elif level <= 3:
        least = 13 + level + 3 * doubles
        doubleton = points(least + (level > 1 and not doubles))
        ways = [(points(least), length(now, 0, 1), *support), (doubleton, length(now, 0, 2), *support)]
        ways.append((points(least + 3), length(now, 0, 3)))
        if level == 3 and not doubles and at.is_last_chance:
            ways += [(points(least - 3 + held), length(now, held, held), *support) for held in (0, 1)]
        if doubles == 1 and not at.has_acted(2):
            ways.append((points(least - 3 + (level > 2)), length(now, 0, 1), *support))
        whatever_the_shape = [(points(least + 2), length(now, 0, 1)), (points(least + 5),)]
        sums.offer(DOUBLE, "takeout-double", [*ways, *whatever_the_shape], TAKEOUT)
    elif level < SLAM_LEVEL:
        ways = [(points(18 + 2 * doubles),), (points(16 + 3 * doubles), length(now, 0, 1))]
        if level == 4 and doubles < 2:
            ways.append((points(15 + doubles), length(now, 0, 0), *support))
        sums.offer(DOUBLE, "strength-double", [(*way, Term("aces", 2)) for way in ways], TAKEOUT)


def _they_are_strong(sums: HandSums) -> bool:
    have_forced = any(each.force == GAME for each in sums.at.past[::-2])
    return have_forced or sum(each.points[0] for each in sums.at.opponents) >= TO_DOUBLE


def _is_natural(sums: HandSums) -> bool:
    return not sums.at.past[sums.at.auction.bid_at].artificial


def double(sums: HandSums) -> None:
    """For penalties. The lower the contract, the better the trumps must be."""
    at = sums.at
    level, now = at.contract.level, at.contract.strain
    is_high_enough = level > 2 or (level == 2 and at.has_acted(4))
    if not (_is_natural(sums) and is_high_enough and at.has_acted(2)) or sums.partner_is_unknown:
        return
    trumps: Way = ()
    if now != NOTRUMP:
        trumps = (length(now, min(4, max(2, 7 - level))), Term("honours", max(4 - level, 0), suit=now))
    ways = [(*sums.with_points(TO_DOUBLE), points(8), *(term for term in trumps if term.low))]
    if level > 2:  # the deal belongs to this side
        bid_game = any(at.last_action(turns).ids in ({"game"}, {"accept"}) for turns in (2, 4))
        ways.append(sums.with_points(TO_DOUBLE + (-1 if bid_game else 2 if level > 3 else 4)))
        if at.is_last_chance and len(at.me.suits) < 2 and at.partner.points[0] >= _OPENING - 2:
            ways.append((*sums.with_points(TO_DOUBLE + 1), points(_OPENING + 1)))
        if now != NOTRUMP:
            ways.append(
                (*sums.with_points(TO_DOUBLE + 1), points(8), length(now, 3), Term("honours", suit=now))
            )
    # A hand that is short in their suit, or has a long suit of its own, is for playing and not for defending.
    defensive = () if now == NOTRUMP else (length(now, 1), *(length(suit, 0, 6) for suit in sums.suits))
    sums.offer(DOUBLE, "penalty-double", [(*way, *defensive) for way in ways])


def _bid_alone(sums: HandSums, suit: Suit, held: int) -> None:
    """A suit in which partner has promised no support. The longer it is, the fewer points it needs."""
    level, is_new = sums.at.cheapest[suit], sums.mine[suit] < 3
    highest = min(held - 3, 5)
    if held == 5:
        highest = 2 + sums.at.has_acted(4) if is_new else 1
    has_shown_balance = sums.at.me.lengths[suit][1] < 6 and any(
        "NT" in each.call for each in sums.at.calls_of(4)
    )
    is_news = sums.mine[suit] < held and held > 4 + sums.at.me.suits.count(suit)
    if is_news and level <= highest and not has_shown_balance:
        together = 7 + 4 * level - 2 * (held - 5) + 2 * is_new - 2 * (level == 3 and held > 5)
        is_risky = (held == 5 and level > 1 and not sums.at.has_acted(4)) or (
            held == 6 and level > 2 and not sums.at.has_acted(2)
        )
        quality = [Term("good", suit=suit)] if is_risky else []
        if level > 2 and _they_are_strong(sums):
            together += 4  # partner has next to nothing, and they know enough to double
        own = max(together - min(sums.high_cards[0], 8), 5)
        if is_new and not sums.at.me.suits and "takeout-double" in sums.at.last_action(4).ids:
            own = max(own, _TOO_STRONG)
        ways = [(points(own), length(suit, held), *quality)]
        if sums.at.contract.strain != NOTRUMP:  # with few losers in their suit, a hand may need less
            short = length(sums.at.contract.strain, 0, 1)
            if held > 6:
                ways.append((points(max(own - 3, 7)), length(suit, held), Term("good", suit=suit), short))
            elif held == 5 and is_new and "minimum-answer" in sums.at.last_action(4).ids:
                ways.append((points(6), length(suit, held), short))
        if held == 6 and is_new and not sums.at.me.suits:  # and so does a hand of six and five
            sides = (length(side, 5) for side in sums.at.unbid if side != suit)
            ways += [(points(max(own - 4, 8)), length(suit, held), side) for side in sides]
        sums.offer(sums.cheapest(suit), "long-suit", ways)


def answer(sums: HandSums) -> None:
    """Partner has asked for a bid: the cheapest that is true, and failing that any."""
    at = sums.at

    def natural(strain: Suit, id: str, way: Way, highest: int) -> None:
        if at.cheapest[strain] <= highest:
            sums.offer(sums.cheapest(strain), id, [way])

    def support(suits: list[Suit], trumps: int, id: str, highest: int) -> None:
        for suit in suits:
            if sums.partners[suit] > 2 or sums.partners[suit] + sums.mine[suit] >= trumps:
                natural(suit, id, (length(suit, trumps - sums.partners[suit]),), highest)

    def new_suits(highest: int) -> None:
        for held in (5, 4):
            for suit in sorted(at.unbid, key=lambda suit: (at.cheapest[suit], UPWARDS.index(suit))):
                id = "second-suit" if at.me.suits else "answer" if at.taking_out else "own-suit"
                natural(suit, id, (length(suit, held),), highest)

    if at.taking_out and at.contract.strain != NOTRUMP:
        theirs = length(at.contract.strain, 4 if at.contract.level > 2 else 5)
        honours = (Term("honours", 2, suit=at.contract.strain), Term("tops", suit=at.contract.strain))
        values = points(7 if at.contract.level == 1 else 0)
        sums.offer(PASS, "penalty-pass", [(values, theirs, *honours), (values, length(theirs.suit, 6))])
        if at.contract.size != "part-score":
            support(list(at.partner.suits), FIT + 1, "support", 5)
            for suit in sums.suits:
                natural(suit, "long-suit", (length(suit, 6 if at.cheapest[suit] > 4 else 5),), 5)
                natural(suit, "long-suit", (length(suit, 5), length(at.contract.strain, 0, 1)), 5)
            for suit in sums.majors:
                natural(suit, "support", (points(5), length(suit, 4), length(at.contract.strain, 0, 2)), 4)
            sums.offers.add(CallOffer(PASS, "penalty-pass", ((),)))
            return
        if at.cheapest[NOTRUMP] == 3:  # with no room to invite
            no_major = (length(suit, 0, 3) for suit in sums.majors)
            sums.offer("3NT", "game", [(points(9), *no_major, *sums.guards)])
    for suit in sums.majors if at.taking_out else ():
        if suit in at.unbid:
            natural(suit, "support", (length(suit, 5),), 4)
    support(sums.majors, FIT, "support", 4)
    if sorted(sums.partners)[-2] > 4 and not at.me.suits:  # partner has two long suits, and asks which
        for trumps in (FIT, FIT - 1):
            support(sorted(sums.suits, key=lambda suit: HEIGHT[sums.cheapest(suit)]), trumps, "preference", 3)
    for suit in at.me.suits:
        natural(suit, "rebid", (length(suit, max(6, sums.mine[suit] + 1)),), 3)
    if len(at.unbid) > 1 or sums.contested:  # the fourth suit would ask, and is no place to play
        new_suits(2)
    enough = (points(3 + 3 * at.cheapest[NOTRUMP]),) if at.taking_out else ()
    natural(NOTRUMP, "notrump", (*enough, Term("even"), *sums.guards), 2)
    support(sums.minors, FIT, "support", 4)
    if not at.taking_out and at.partner.suits:  # a singleton in partner's suit is no bar
        others = (length(suit, 1 if suit in at.partner.suits else 2) for suit in SUITS)
        natural(NOTRUMP, "notrump", (*others, *(length(suit, 0, 5) for suit in SUITS), *sums.guards), 2)
    if at.game_forced and not at.ours and at.contract.level > 2:
        for suit in sums.suits if at.contract.strain != NOTRUMP else ():
            if sums.partners[suit] + sums.mine[suit] >= FIT:
                natural(suit, "compete", (length(at.contract.strain, 0, 0),), 5)
        sums.offer(DOUBLE, "penalty-double", [()])
    if not (at.taking_out or at.game_forced):
        support(list(at.partner.suits[:1]), FIT - 1, "preference", 2)
    for suit in at.me.suits:
        natural(suit, "rebid", (length(suit, max(5, sums.mine[suit] + 1)),), 3)
    if at.taking_out:
        new_suits(4)
        for suit in at.me.suits:
            natural(suit, "rebid", (length(suit, 6),), 4)
        for suit in at.partner.suits:  # it is safer than a suit that the double only suggests
            natural(suit, "preference", (length(suit, min(3, FIT - 1 - sums.partners[suit])),), 3)
    support(sums.suits, FIT - 1, "preference", 3)
    new_suits(3)
    if at.taking_out:
        support(sums.suits, FIT - 2, "preference", 3)
        for suit in at.me.suits:
            natural(suit, "again", (length(suit, 4),), 2)
        for suit in at.unbid:
            natural(suit, "best-suit", (length(suit, 3),), 3)
    natural(NOTRUMP, "notrump", sums.guards, 3)
    support(sums.suits, FIT, "support", TOP_LEVEL)
    support(sums.suits, FIT - 1, "preference", 5)
    for suit in sums.suits:
        natural(suit, "long-suit", (length(suit, 6),), game_level(suit))
    if not sums.has_fit:
        new_suits(4)
    _last_resort(sums)


def _last_resort(sums: HandSums) -> None:
    at = sums.at
    known = [suit for suit in sums.suits if sums.partners[suit] + sums.mine[suit] > 3]
    strains = (*known, NOTRUMP, *sums.suits, *SUITS)
    bids = [bid_of(at.cheapest[strain] + jump, strain) for jump in range(TOP_LEVEL) for strain in strains]
    call = next((bid for bid in bids if sums.is_free(bid)), None)
    if call is None or (not at.ours and BIDS[call].level > 4):
        call = DOUBLE if at.allows(DOUBLE) else call or PASS
    sums.offers.add(CallOffer(call, "forced", ((),)))
