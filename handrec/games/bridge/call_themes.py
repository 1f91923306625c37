"""The bidding themes. The system's rows say what is right; these say where to ask, and what a pupil tries."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from handrec.analysis.guidelines import GAME_POINTS
from handrec.games.bridge.bidding import AuctionReading, hand_sets
from handrec.games.bridge.bidding.offers import CallOffer
from handrec.games.bridge.bidding.system import TAKEOUT
from handrec.model.cards import DIAMONDS, HEARTS, NOTRUMP, SPADES, SUIT_MASKS, SUITS, Suit, high_card_points
from handrec.model.contracts import BIDS, DOUBLE, PASS, Contract

_MAJORS = (SPADES, HEARTS)
_OPENING_POINTS, _ACE_POINTS = 12, 4
_FOR_AN_OVERCALL = 9  # with fewer points, many would pass or jump
_FOR_A_GAME_RAISE = 11  # with a singleton
_MOST_FOR_A_PLAIN_REBID = 15  # with more, a jump or a reverse would be a second idea


class Seen(NamedTuple):
    """The pupil's hand, and the auction so far."""

    hand: int
    reading: AuctionReading

    @property
    def points(self) -> int:
        return high_card_points(self.hand)

    @property
    def sound_points(self) -> int:
        """Without a bare king, queen or jack, which many players do not count."""
        bare = (self.points_in(suit) for suit in SUITS if self.shape[suit] == 1)
        return self.points - sum(points for points in bare if points < _ACE_POINTS)

    @property
    def shape(self) -> tuple[int, ...]:
        return hand_sets.shape_of(self.hand)

    @property
    def opened(self) -> Suit:
        return self.reading.position.contract.strain

    @property
    def longest(self) -> Suit | None:
        """Unless two are equally long, which leaves room for judgement."""
        return self.shape.index(max(self.shape)) if self.shape.count(max(self.shape)) == 1 else None

    @property
    def major(self) -> int:
        """The length of the longer one."""
        return max(self.shape[suit] for suit in _MAJORS)

    @property
    def together(self) -> int:
        return self.points + self.reading.position.partner.points[0]

    def points_in(self, suit: Suit) -> int:
        return high_card_points(self.hand & SUIT_MASKS[suit])

    def cheapest(self, strain: Suit) -> str:
        return Contract("bid", strain, self.reading.position.cheapest[strain]).code

    def strongest_of_four(self) -> list[str]:
        """A bid in a good four-card suit that nobody has bid."""
        named = [BIDS[call].strain for call in self.reading.calls if call in BIDS]
        fours = [suit for suit in SUITS if self.shape[suit] == 4 and suit not in named]
        return [self.cheapest(suit) for suit in fours if self.points_in(suit) >= 5]


CallTest = Callable[[CallOffer, AuctionReading], bool]
Slips = Callable[[Seen, str], Sequence[str]]  # given the right call: what tempts. None for a doubtful hand
Trumps = Callable[[Seen], Sequence[Suit]]


def _natural(offer: CallOffer) -> Contract | None:
    return None if offer.artificial else BIDS.get(offer.call)


def _one_of_a_suit(offer: CallOffer, _: AuctionReading) -> bool:
    return bool((bid := _natural(offer)) and bid.level == 1 and bid.strain != NOTRUMP)


def _one_of_a_major(offer: CallOffer, reading: AuctionReading) -> bool:
    return _one_of_a_suit(offer, reading) and BIDS[offer.call].strain in _MAJORS


def _one_notrump(offer: CallOffer, _: AuctionReading) -> bool:
    return offer.call == "1NT" and not offer.artificial


def _raises(offer: CallOffer, reading: AuctionReading) -> bool:
    return bool((bid := _natural(offer)) and bid.strain == reading.position.contract.strain and bid.level < 5)


def _new_suit(offer: CallOffer, reading: AuctionReading) -> bool:
    at, bid = reading.position, _natural(offer)
    return bool(
        bid and bid.strain not in (NOTRUMP, at.contract.strain) and bid.level == at.cheapest[bid.strain]
    )


def _for_takeout(offer: CallOffer, _: AuctionReading) -> bool:
    return offer.call == DOUBLE and offer.force == TAKEOUT


def _named(id: str) -> CallTest:
    return lambda offer, _: offer.id == id


def _in_longest(seen: Seen, right: str) -> bool:
    return right in BIDS and BIDS[right].strain == seen.longest


def _the_stronger_suit(seen: Seen, right: str) -> Sequence[str]:
    if not _in_longest(seen, right) or max(seen.shape) < 5 or seen.sound_points < _OPENING_POINTS:
        return []
    if seen.points > _MOST_FOR_A_PLAIN_REBID:
        return []
    if right == "1C" and seen.shape[DIAMONDS] == 4:
        return []  # many open 1♦, to have a rebid
    return seen.strongest_of_four() if seen.points_in(BIDS[right].strain) < 5 else []


def _opening_too_light(seen: Seen, right: str) -> Sequence[str]:
    if right != PASS or seen.longest is None or max(seen.shape) != 5 or seen.points not in (8, 9):
        return []
    return [seen.cheapest(seen.longest)]


def _a_suit_for_notrump(seen: Seen, _: str) -> Sequence[str]:
    """The suit that the system would open if it had no 1NT, or else a pass."""
    reading = seen.reading
    suits = [
        each.call for each in reading.offers if _one_of_a_suit(each, reading) and each.way_for(seen.hand)
    ]
    return (suits[:1] or [PASS]) if seen.major < 5 else []


def _notrump_for_a_suit(seen: Seen, right: str) -> Sequence[str]:
    low, high = seen.reading.then("1NT").position.shown[seen.reading.position.seat].points
    if not _in_longest(seen, right) or BIDS[right].level > 1 or seen.points < _OPENING_POINTS:
        return []
    if hand_sets.is_balanced(seen.shape):
        return ["1NT"] if seen.points in (low - 2, low - 3, high + 2, high + 3) else []
    return ["1NT"] if low <= seen.points <= high and min(seen.shape) < 2 and max(seen.shape) < 6 else []


def _the_wrong_raise(seen: Seen, right: str) -> Sequence[str]:
    bid, trumps = BIDS[right], seen.shape[seen.opened]
    least = 3 if seen.points >= _FOR_A_GAME_RAISE else 5  # a strong hand has time to show a fair suit
    has_own_suit = any(seen.shape[s] > 4 and seen.points_in(s) >= least for s in SUITS if s != seen.opened)
    if seen.sound_points < seen.points:
        return []
    if has_own_suit or max(seen.shape) > 5 or min(seen.shape[suit] for suit in _MAJORS) > 3:
        return []  # another suit could be shown first
    if bid.level == 4:
        # With a singleton, every way of counting says that the hand is worth it.
        is_weak = trumps == 5 and seen.points in (6, 7)
        is_strong = trumps == 4 and seen.points >= _FOR_A_GAME_RAISE
        return [bid._replace(level=2).code] if min(seen.shape) == 1 and (is_weak or is_strong) else []
    if trumps != 4 or seen.major > 4 or (bid.level == 2 and seen.points > 8):
        return []
    return [bid._replace(level=2).code] if bid.level == 3 else [bid._replace(level=3).code, "1NT", PASS]


def _raising_on_nothing(seen: Seen, right: str) -> Sequence[str]:
    is_flat = min(seen.shape) > 1 and seen.shape[seen.opened] == 4
    return [seen.cheapest(seen.opened)] if right == PASS and is_flat and seen.points < 4 else []


def _hiding_the_suit(seen: Seen, right: str) -> Sequence[str]:
    """Nobody would try 1NT with a wild hand. With a strong one, the fault would be in the points."""
    if not _in_longest(seen, right) or seen.shape[seen.opened] > 2 or max(seen.shape) > 5:
        return []
    is_plain = (
        BIDS[right].level == 1
        and BIDS[right].strain in _MAJORS
        and 6 <= seen.sound_points <= seen.points < 10
    )
    return ["1NT"] * (min(seen.shape) > 1) + [PASS] * (seen.points < 8) if is_plain else []


def _too_weak_for_two(seen: Seen, right: str) -> Sequence[str]:
    if right != "1NT" or seen.longest is None or max(seen.shape) != 5 or seen.shape[seen.opened] > 2:
        return []
    return [seen.cheapest(seen.longest)] if seen.points < 8 else []


def _straight_to_notrump(seen: Seen, _: str) -> Sequence[str]:
    if seen.major != 4 or min(seen.shape) != 2 or max(seen.shape) > 5 or seen.together < GAME_POINTS - 2:
        return []
    return ["3NT" if seen.together >= GAME_POINTS else "2NT"]


def _asking_on_nothing(seen: Seen, right: str) -> Sequence[str]:
    is_weak = seen.together < GAME_POINTS - 4 and seen.shape[DIAMONDS] < 4
    return ["2C"] if right == PASS and seen.major == 4 and is_weak else []


def _no_transfer(seen: Seen, _: str) -> Sequence[str]:
    if seen.longest not in _MAJORS or min(seen.shape[suit] for suit in _MAJORS) > 3:
        return []
    if seen.together >= GAME_POINTS:
        return ["3NT"]
    return [PASS] if seen.together < GAME_POINTS - 3 else []


def _no_overcall(seen: Seen, right: str) -> Sequence[str]:
    suit = BIDS[right].strain
    is_sound = _in_longest(seen, right) and seen.points_in(suit) >= 5
    is_long_enough = seen.shape[suit] >= 4 + BIDS[right].level
    if not (is_sound and is_long_enough) or not _FOR_AN_OVERCALL <= seen.sound_points <= seen.points < 15:
        return []
    is_off_shape = any(seen.shape[each] < 3 for each in SUITS if each != seen.opened)
    if not is_off_shape:
        return []  # a takeout double would do as well
    if seen.points < _OPENING_POINTS:
        return [PASS]
    if seen.shape[suit] > 5:
        return []  # a player who began with another call would go on to bid them
    has_stopper = seen.points_in(seen.opened) >= 3
    return [DOUBLE, *["1NT"] * (has_stopper and hand_sets.is_balanced(seen.shape))]


def _overcall_on_four(seen: Seen, right: str) -> Sequence[str]:
    return (
        seen.strongest_of_four() if right == PASS and max(seen.shape) == 4 and 9 <= seen.points <= 12 else []
    )


def _no_double(seen: Seen, _: str) -> Sequence[str]:
    """The hand has four cards in a major to offer, and its points are not wasted in their suit."""
    has_the_shape = max(seen.shape) == 4 == seen.major and seen.shape[seen.opened] < 3
    has_the_points = seen.points - seen.points_in(seen.opened) >= _OPENING_POINTS and seen.points < 16
    return [*seen.strongest_of_four(), PASS] if has_the_shape and has_the_points else []


def _double_with_their_suit(seen: Seen, right: str) -> Sequence[str]:
    is_off_shape = seen.shape[seen.opened] > 3 and min(seen.shape[suit] for suit in _MAJORS) < 3
    return [DOUBLE] if right == PASS and is_off_shape and _OPENING_POINTS <= seen.points < 15 else []


def _the_longest(seen: Seen) -> Sequence[Suit]:
    return [] if seen.longest is None else [seen.longest]


def _suits_of_four(among: Sequence[Suit]) -> Trumps:
    return lambda seen: [suit for suit in among if seen.shape[suit] == 4]


class CallTheme(NamedTuple):
    call: CallTest
    slips: Slips
    exception: Slips | None = None  # on a hand for some other call, the theme's own call tempts
    opening: CallTest | None = None  # None if the pupil opens
    turns: int = 0  # from the opening bid to the pupil's call
    trumps: Trumps | None = None  # the strains that the call looks for, with this hand
    misled: range = range(41)  # in an exception, the points with which partner is likely to go too high
    levels: Sequence[int] = ()  # if its point is how high to bid: those that its deals share out
    tempting: Sequence[str] = ()  # the slips that its deals share out


CALL_THEMES = {
    "open-a-suit": CallTheme(
        _one_of_a_suit, _the_stronger_suit, _opening_too_light, trumps=_the_longest, misled=range(13, 15)
    ),
    "open-1nt": CallTheme(_one_notrump, _a_suit_for_notrump, _notrump_for_a_suit, trumps=lambda _: [NOTRUMP]),
    "raise-partner": CallTheme(
        _raises,
        _the_wrong_raise,
        _raising_on_nothing,
        _one_of_a_major,
        2,
        misled=range(18, 21),
        levels=(2, 3, 4),
    ),
    "respond-new-suit": CallTheme(
        _new_suit,
        _hiding_the_suit,
        _too_weak_for_two,
        _one_of_a_suit,
        2,
        _the_longest,
        tempting=("1NT", PASS),
    ),
    "stayman": CallTheme(
        _named("stayman"),
        _straight_to_notrump,
        _asking_on_nothing,
        _one_notrump,
        2,
        _suits_of_four(_MAJORS),
        tempting=("2NT", "3NT"),
    ),
    "transfer": CallTheme(
        _named("transfer"),
        _no_transfer,
        None,
        _one_notrump,
        2,
        _the_longest,
        tempting=(PASS, "3NT"),
    ),
    "overcall": CallTheme(
        _new_suit,
        _no_overcall,
        _overcall_on_four,
        _one_of_a_suit,
        1,
        _the_longest,
        tempting=(PASS, PASS, PASS, "1NT", DOUBLE),
    ),
    "takeout-double": CallTheme(
        _for_takeout, _no_double, _double_with_their_suit, _one_of_a_suit, 1, _suits_of_four(SUITS)
    ),
}
