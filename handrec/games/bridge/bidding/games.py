"""General rules: bidding game, looking for the right one, and inviting it."""

from handrec.games.bridge.bidding.patterns import UPWARDS, bid_of
from handrec.games.bridge.bidding.sums import FIT, MAJORS, HandSums, game_level
from handrec.games.bridge.bidding.system import GAME, INVITE, ROUND
from handrec.games.bridge.bidding.terms import Term, Way, length, points
from handrec.model.cards import NOTRUMP, Suit

# Points between the two hands. For a suit they count shortness.
IN_NOTRUMP, IN_A_MAJOR, IN_A_MINOR = 25, 26, 29
# A hand invites when partner could make up the difference, if that is at most this.
_SHORT_IN_NOTRUMP, _SHORT_IN_A_MAJOR = 4, 3


def _hoping(sums: HandSums, strain: Suit) -> int:
    """An invitation is taken at the middle of its range. With no room to invite, a player guesses."""
    if sums.invited:
        low, high = sums.high_cards
        return 2 if strain == NOTRUMP and high - low > 1 and sums.at.me.suits else 1
    return sums.at.cheapest[strain] >= game_level(strain) and sums.at.has_acted(2)


def _values(sums: HandSums) -> Way:
    return () if sums.at.game_forced else sums.with_points(IN_NOTRUMP, hoping=_hoping(sums, NOTRUMP))


def _in_suit(sums: HandSums, suit: Suit, trumps: int = FIT) -> list[Way]:
    """Game values, with a fit."""
    held = length(suit, trumps - sums.partners[suit])
    if suit not in MAJORS:
        return sums.with_fit(suit, IN_A_MINOR, trumps, hoping=_hoping(sums, suit))
    if sums.at.game_forced:
        return [(held,)]
    counted = sums.with_fit(suit, IN_A_MAJOR + FIT - trumps, trumps, hoping=_hoping(sums, suit))
    return [*counted, (*sums.with_points(IN_NOTRUMP), held)]


def _game(sums: HandSums, strain: Suit, ways: list[Way]) -> None:
    sums.offer(bid_of(game_level(strain), strain), "accept" if sums.invited else "game", ways)


def correct_game(sums: HandSums) -> None:
    """From 3NT to a major that partner did not know to be a fit."""
    at = sums.at
    if at.contract.strain == NOTRUMP and at.contract.level == 3:
        for suit in sums.majors:
            if sums.partners[suit] + sums.mine[suit] < FIT:
                ways = [(length(suit, FIT - max(sums.partners[suit], 1)),)]
                sums.offer(bid_of(4, suit), "better-game", ways)


def bid_game(sums: HandSums) -> None:
    at, values = sums.at, _values(sums)
    for suit in sums.majors:
        if sums.partners[suit] > 1 or sums.mine[suit] > 5 or not at.answering:
            _game(sums, suit, _in_suit(sums, suit))
    if at.has_acted(2):
        _look_for_a_major(sums, values)
    for suit in sums.majors:
        if sums.mine[suit] > 4 or not at.answering or at.cheapest[suit] > 3:
            _game(sums, suit, [(*way, length(suit, 6)) for way in _in_suit(sums, suit, FIT - 1)])
    if at.game_forced and at.cheapest[NOTRUMP] < 3:
        _describe(sums)
    shapely = Term("even", 0, 0)
    for suit in () if sums.notrump_is_ours() else sums.minors:
        _game(sums, suit, [(*way, shapely) for way in _in_suit(sums, suit, FIT + 1)])
    natural = sums.notrump_is_ours() or not at.unbid or len(at.unbid) > 2 or sums.contested
    _game(sums, NOTRUMP, [(*values, *sums.guards, *(() if natural else (Term("even"),)))])
    if at.has_acted(2) and not sums.invited:
        _new_suits(sums, values, sums.minors)
    _game(sums, NOTRUMP, [(*values, *sums.guards)])
    for suit in sums.minors:
        _game(sums, suit, _in_suit(sums, suit))
    if at.has_acted(2) and not any(each.artificial for each in at.calls_of(2)[:1]):
        for suit in at.theirs:
            if at.cheapest[suit] <= 3 and Term("stopper", suit=suit) in sums.guards:
                sums.offer(sums.cheapest(suit), "cue-bid", [values], GAME, artificial=True)
    if at.cheapest[NOTRUMP] > 3 or at.game_forced:
        for suit in sums.majors:
            if at.cheapest[suit] > 3:
                _game(sums, suit, _in_suit(sums, suit, FIT - 1))
    if not at.game_forced:
        _game(sums, NOTRUMP, [(*values, *sums.against_their_suits)])


def _new_suits(sums: HandSums, values: Way, suits: list[Suit]) -> None:
    at = sums.at
    competing = sums.contested and not at.ours and at.has_acted(4)
    if not at.game_forced and (competing or at.answering):
        return  # here a new suit promises no extra strength
    for held in (5, 4):
        for suit in suits if held == 5 else [suit for suit in UPWARDS if suit in suits]:
            may_fit = held + sums.may_have(suit) >= FIT or suit not in MAJORS
            if suit in at.unbid and sums.mine[suit] < 4 and at.cheapest[suit] <= 3 and may_fit:
                sums.offer(sums.cheapest(suit), "new-suit", [(*values, length(suit, held))], ROUND)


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
        return at.cheapest[strain] < level or (at.cheapest[strain] == level and at.ours and not at.answering)

    for trumps in (FIT, FIT - 1):
        for suit in sums.majors:
            ways = sums.with_fit(suit, IN_A_MAJOR + FIT - trumps, trumps, hoping=_SHORT_IN_A_MAJOR)
            if trumps < FIT:
                ways = [(*way, length(suit, 6)) for way in ways]
            if is_spare(3, suit) and (trumps == FIT or sums.mine[suit] > 3):
                sums.offer(bid_of(3, suit), "invite", ways, INVITE)
    low, high = sums.high_cards
    values = sums.with_points(IN_NOTRUMP, hoping=min(max(high - low, 2), _SHORT_IN_NOTRUMP))
    for suit in sums.minors:
        if is_spare(3, suit) and sums.partners[suit] > 3:
            ways = [(*values, length(suit, FIT - sums.partners[suit]), Term("balanced", 0, 0))]
            sums.offer(bid_of(3, suit), "invite", ways, INVITE)
    for suit in sums.minors:
        if is_spare(3, suit) and sums.mine[suit] > 2:
            sums.offer(bid_of(3, suit), "invite", [(*values, length(suit, 6))], INVITE)
    if at.cheapest[NOTRUMP] <= 2 and (is_spare(2, NOTRUMP) or not at.answering):
        # At the bottom of the range a hand needs a long suit.
        light = (*values, points(values[0].low + 1, count="length"))
        # With no suit of partner's to rely on, it must be fit for notrump itself.
        shape = [Term("even")] if sums.contested and not (at.partner.suits or sums.notrump_is_ours()) else []
        sums.offer("2NT", "invite", [(*light, *shape, *sums.against_their_suits)], INVITE)
