"""What the general rules work with: the sums that a player can do, and the calls that are still free."""

from collections.abc import Iterable
from functools import cached_property

from handrec.games.bridge.bidding import hand_sets
from handrec.games.bridge.bidding.offers import CallOffer, Offers
from handrec.games.bridge.bidding.patterns import bid_of
from handrec.games.bridge.bidding.position import AuctionPosition
from handrec.games.bridge.bidding.system import INVITE, PREEMPTS, ROUND, SIGNOFF
from handrec.games.bridge.bidding.terms import Term, Way, length, points, stoppers
from handrec.model.cards import CLUBS, DIAMONDS, HEARTS, NOTRUMP, SPADES, SUITS, Suit
from handrec.model.contracts import BIDS, BOOK, GAME_TARGETS, PASS
from handrec.robots.hand_orders import Span

MAJORS, MINORS = (SPADES, HEARTS), (DIAMONDS, CLUBS)
FIT = 8
_WEAK = 11  # the most that a pre-empt shows
_UNSEEN = 5  # the points to hope for from a partner who has promised none, unless both opponents have bid


def game_level(strain: Suit) -> int:
    return GAME_TARGETS[strain] - BOOK


class HandSums:
    """Adds a hand to what partner has shown, and turns the answers into offers."""

    def __init__(self, at: AuctionPosition, offers: Offers) -> None:
        self.at, self.offers = at, offers
        self._rows = {offer.call for offer in offers.listed if offer.hands}
        self.invited = at.ago(2).force == INVITE
        self.contested = at.has_acted(1) or at.has_acted(3)
        self.mine = [low for low, _ in at.me.likely_lengths]
        self.partners = [low for low, _ in at.partner.likely_lengths]
        for suit in MAJORS:
            chosen = suit in at.partner.suits and suit not in at.me.suits
            if chosen and (self.partners[suit] == 3 or max(self.partners[suit], self.mine[suit]) < 4):
                self.partners[suit] = 4  # it is bid with fewer only for want of anything else
        if "takeout-double" in at.ago(2).ids:  # it asks for a suit, so support is taken on trust
            for suit in at.unbid:
                self.partners[suit] = max(self.partners[suit], 4 if suit in MAJORS else 3)
        # The longer fit first, and of two alike the higher.
        self.suits = sorted(
            (suit for suit in SUITS if suit not in at.theirs or self.partners[suit] + self.mine[suit] > 4),
            key=lambda suit: -self.partners[suit] - self.mine[suit],
        )
        self.majors = [suit for suit in self.suits if suit in MAJORS]
        self.minors = [suit for suit in self.suits if suit in MINORS]

    @property
    def partner_is_shapely(self) -> bool:
        """Whether partner has shown two suits or a long one, and so may be void in another."""
        return max(self.partners) > 5 or sum(sorted(self.partners)[2:]) >= FIT

    @property
    def has_fit(self) -> bool:
        """Whether the calls alone have shown one."""
        return any(mine + partners >= FIT for mine, partners in zip(self.mine, self.partners, strict=True))

    def has_preempted(self, turns: int) -> bool:
        """Of the player who called so many turns ago."""
        shown = self.at.me if turns == 4 else self.at.partner
        return shown.points[1] <= _WEAK and any(each.ids & PREEMPTS for each in self.at.calls_of(turns))

    @cached_property
    def has_settled(self) -> bool:
        """Whether this side was ready to stop in a part-score, and has learned nothing since."""
        at = self.at
        if not at.has_acted(2):
            return at.last_action(4).call.endswith("NT") and at.me.is_limited
        both_have_bid = at.last_action(2).call in BIDS and at.last_action(4).call in BIDS
        no_news = at.ago(2).call == PASS or (at.ago(2).ids == {"compete"} and at.ago(4).call == PASS)
        is_forcing = at.game_forced or at.last_action(4).force == ROUND
        was_left = at.ago(2).call == PASS and PASS in (at.ago(3).call, at.ago(4).call)
        return no_news and both_have_bid and (self.has_fit or was_left) and not is_forcing

    @property
    def partner_is_unknown(self) -> bool:
        """Whether partner may have nothing at all."""
        return hand_sets.points_span(self.at.partner.likely)[0] == 0

    def _strength(self, count: str) -> Span:
        low, high = hand_sets.points_span(self.at.partner.likely, count)
        hoped = _UNSEEN - 2 * all(each.points[0] >= _UNSEEN for each in self.at.opponents)
        return max(low, min(hoped, high - _UNSEEN)), high

    @cached_property
    def high_cards(self) -> Span:
        """Partner's. A light hand that has promised a long suit is worth a point more."""
        low, high = self._strength("hcp")
        return min(max(low, self._strength("length")[0]), low + 1, high), high

    @cached_property
    def with_shortness(self) -> Span:
        """Partner's."""
        return self._strength("shortness")

    def _in_support(self, suit: Suit) -> Span:
        """Partner's, with this suit as trumps. If the hand may be lighter with more trumps, those count."""
        low, high = self.with_shortness
        shortest = self.at.partner.likely & hand_sets.with_length(suit, 0, self.partners[suit])
        if not shortest or self.partners[suit] < 3:
            return low, high
        return max(low, min(hand_sets.points_span(shortest, "shortness")[0], low + 3)), high

    def _to_stop(self, suits: Iterable[Suit]) -> Way:
        partners = {term.suit for term in self.at.partner.promised("stopper") if term.low}
        return stoppers(suit for suit in suits if suit not in partners)

    @cached_property
    def against_their_suits(self) -> Way:
        """The stoppers that any notrump contract needs from this hand."""
        return self._to_stop(self.at.theirs)

    @cached_property
    def guards(self) -> Way:
        """Those, or the fourth suit once this side has bid three, for that will be the lead."""
        at = self.at
        has_bid_notrump = any(each.call.endswith("NT") for each in at.calls_of(2))
        lone = len(at.unbid) == 1 and not (at.theirs or has_bid_notrump)
        return self._to_stop(at.unbid) if lone else self.against_their_suits

    def may_have(self, suit: Suit) -> int:
        return self.at.partner.likely_lengths[suit][1]

    def cheapest(self, strain: Suit) -> str:
        return bid_of(self.at.cheapest[strain], strain)

    def with_fit(self, suit: Suit, together: int, trumps: int = FIT, *, hoping: int = 0) -> list[Way]:
        """The ways to hold so many trumps and points between the two hands. A further trump is worth a point.

        `hoping` is how far above its minimum partner's hand is taken to be.
        """
        low, high = self._in_support(suit)
        needed, fewest = together - min(low + hoping, high), max(trumps - self.partners[suit], 0)
        ways: list[Way] = []
        for held in range(fewest, fewest + 3):
            # Shortness in trumps is worth nothing.
            own = needed - (held - fewest) + max(0, 3 - held)
            ways.append((points(own, count="shortness"), length(suit, held)))
        return ways

    def with_own_suit(self, suit: Suit, together: int, *, hoping: int = 0) -> list[Way]:
        """With six cards or more, for which a singleton opposite will do."""
        trumps = FIT - 1 - (self.partners[suit] == 0 < self.may_have(suit) and not self.partner_is_shapely)
        return [(*way, length(suit, 6)) for way in self.with_fit(suit, together + 1, trumps, hoping=hoping)]

    def with_points(self, together: int, *, hoping: int = 0) -> Way:
        low, high = self.high_cards
        return (points(together - min(low + hoping, high)),)

    def _longer_of_two(self, call: str) -> Way:
        """Offered both minors or both majors by partner, a hand does not choose its shorter."""
        suit = BIDS[call].strain if call in BIDS else NOTRUMP
        for one, other in (MINORS, MAJORS):
            if suit in (one, other) and self.partners[one] == self.partners[other] > 4:
                return (Term("longer", 0, suit=suit, others=(one if suit == other else other,)),)
        return ()

    def offer(
        self, call: str, id: str, ways: Iterable[Way], force: str | None = None, *, artificial: bool = False
    ) -> None:
        """Unless the call is spoken for. Only calls that ask nothing of partner may have two uses."""
        if not self.at.allows(call) or (call in self._rows and call != PASS):
            return
        if id == "preference" and BIDS[call].strain in self.at.me.suits:
            id = "again"
        choice = () if artificial else self._longer_of_two(call)
        offer = CallOffer(call, id, tuple((*way, *choice) for way in ways), force, artificial)
        for other in self.offers.listed:
            if other.call == call and other.hands and not _can_share(offer, other):
                return
        if offer.ways:
            self.offers.add(offer)

    def is_free(self, call: str) -> bool:
        """Whether a natural bid that promises nothing could be offered."""
        plain = CallOffer(call, "", ())
        rivals = (other for other in self.offers.listed if other.call == call and other.hands)
        return call in BIDS and call not in self._rows and all(_can_share(plain, other) for other in rivals)

    def notrump_is_ours(self) -> bool:
        return self.at.ours and self.at.contract.strain == NOTRUMP and not self.at.stranded


def _can_share(one: CallOffer, other: CallOffer) -> bool:
    plain = {one.force, other.force} <= {None, SIGNOFF} and not (one.artificial or other.artificial)
    return plain or (one.id, one.force) == (other.id, other.force) or one.call == PASS
