"""An auction as the player whose turn it is understands it, from the calls alone."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from handrec.games.bridge.auction import Auction
from handrec.games.bridge.bidding import hand_sets
from handrec.games.bridge.bidding.offers import CallOffer, Shown
from handrec.games.bridge.bidding.patterns import UPWARDS, Letters, Made, bid_of, with_the_others
from handrec.games.bridge.bidding.system import GAME, ROUND, TAKEOUT, System, SystemRow
from handrec.games.bridge.bidding.terms import Setting
from handrec.model.cards import NOTRUMP, SUITS, Suit
from handrec.model.contracts import BIDS, DOUBLE, HEIGHT, PASS, Contract
from handrec.model.seating import ALL_SEATS, Seat, is_vulnerable, left_of, opposite, right_of, side_of

TOP_LEVEL = 7


class Past(NamedTuple):
    """A call that has been made, as far as later calls depend on it."""

    call: str
    ids: frozenset[str] = frozenset()
    force: str | None = None
    artificial: bool = False
    expected: bool = True


class AuctionPosition:
    def __init__(
        self,
        dealer: Seat,
        vul: int | None,
        system: System,
        past: tuple[Past, ...] = (),
        shown: tuple[Shown, ...] = (Shown(),) * len(ALL_SEATS),
    ) -> None:
        self.system, self.past, self.shown = system, past, shown
        self.seat = left_of(dealer, len(past))
        self.vulnerable = is_vulnerable(vul, side_of(self.seat))
        self.auction = Auction(each.call for each in past)
        self.me, self.partner = shown[self.seat], shown[opposite(self.seat)]
        self.opponents = shown[left_of(self.seat)], shown[right_of(self.seat)]

    def ago(self, turns: int) -> Past:
        """1 is the call on the right, 2 is partner's. Before the auction everybody has passed."""
        return self.past[-turns] if turns <= len(self.past) else Past(PASS)

    def calls_of(self, turns: int) -> tuple[Past, ...]:
        """Those of the player who called so many turns ago, latest first."""
        return self.past[-turns::-4] if turns <= len(self.past) else ()

    def has_acted(self, turns: int) -> bool:
        return any(each.call != PASS for each in self.calls_of(turns))

    def last_action(self, turns: int) -> Past:
        return next((each for each in self.calls_of(turns) if each.call != PASS), Past(PASS))

    @property
    def is_last_chance(self) -> bool:
        """Whether the last two calls were passes, so that after a bid a third would end the auction."""
        return self.ago(1).call == self.ago(2).call == PASS

    @property
    def contract(self) -> Contract:
        return self.auction.contract

    @cached_property
    def ours(self) -> bool:
        """Whether the last bid is this side's."""
        return bool(self.auction.bid) and (len(self.past) - self.auction.bid_at) % 2 == 0

    @cached_property
    def at_game(self) -> bool:
        """Whether this side has bid a game that it could stay in."""
        return self.ours and self.contract.size != "part-score" and not self.stranded

    @property
    def stranded(self) -> bool:
        """Whether this side's last bid is artificial, and so no place to play."""
        return self.ours and self.past[self.auction.bid_at].artificial

    @cached_property
    def game_forced(self) -> bool:
        ours = self.past[-2::-2] if len(self.past) > 1 else ()
        reached = any(each.call in BIDS and BIDS[each.call].size != "part-score" for each in ours)
        return any(each.force == GAME for each in ours) and not reached and not self.penalising

    @property
    def penalising(self) -> bool:
        """Whether this side has doubled the opponents' contract, and means to beat it."""
        return not self.ours and self.auction.doubled > 0 and self.ago(2).force != TAKEOUT

    @cached_property
    def forced(self) -> bool:
        """Whether a pass is ruled out. An opponent's bid lifts a force for one round, but not one to game."""
        asked = self.ago(2).force in (ROUND, GAME) and self.ago(1).call not in BIDS
        return self.game_forced or asked

    @property
    def must_bid(self) -> bool:
        """Only a row may pass an artificial bid."""
        return self.forced or self.stranded

    @property
    def taking_out(self) -> bool:
        return self.ago(2).force == TAKEOUT and self.ago(1).call == PASS

    @property
    def answering(self) -> bool:
        """Whether the cheapest bids are needed for hands with nothing extra."""
        return self.must_bid or self.taking_out

    @cached_property
    def cheapest(self) -> tuple[int, ...]:
        """By strain, the lowest level at which it can be bid."""
        last = self.auction.bid
        level = BIDS[last].level if last else 1
        return tuple(
            level + bool(last and HEIGHT[bid_of(level, strain)] <= HEIGHT[last])
            for strain in (*SUITS, NOTRUMP)
        )

    @cached_property
    def theirs(self) -> tuple[Suit, ...]:
        """The suits that the opponents have bid, or shown five cards in."""
        return tuple(
            suit
            for suit in SUITS
            if any(suit in each.suits or each.lengths[suit][0] > 4 for each in self.opponents)
        )

    @cached_property
    def unbid(self) -> tuple[Suit, ...]:
        return tuple(
            suit for suit in SUITS if suit not in (*self.theirs, *self.me.suits, *self.partner.suits)
        )

    def allows(self, call: str) -> bool:
        if call == PASS:
            return not self.forced
        return (call in BIDS or call[0] == DOUBLE) and not self.auction.why_not(call)

    @cached_property
    def could_not_open(self) -> bool:
        """Whether this player passed before anybody had bid."""
        first_turn = len(self.past) % len(ALL_SEATS)
        return first_turn < len(self.past) and all(each.call == PASS for each in self.past[: first_turn + 1])

    def _suits_the_row(self, row: SystemRow) -> bool:
        has_passed = len(self.past) >= len(ALL_SEATS) and not self.has_acted(4)
        return (
            (not row.seats or len(self.past) % len(ALL_SEATS) + 1 in row.seats)
            and row.vulnerable in (None, self.vulnerable)
            and row.passed in (None, has_passed)
        )

    def from_rows(self) -> Iterator[CallOffer]:
        """What the rows offer here, best first. A file overrules those that it builds on, call by call."""
        first = next((at for at, each in enumerate(self.past) if each.call != PASS), len(self.past))
        made = [Made(each.call, each.ids) for each in self.past[first:]]
        offers = [
            (row.layer, offer)
            for row, letters in self.system.rows_after(made)
            if self._suits_the_row(row)
            for offer in self.offers_of(row, letters)
            if self.allows(offer.call)
        ]
        by_layer = sorted(offers, key=lambda each: each[0])
        layers = {offer.call: layer for layer, offer in by_layer}
        ids = {offer.call: offer.id for _, offer in by_layer if offer.id}
        for layer, offer in offers:
            if layer == layers[offer.call]:
                yield offer if offer.id else offer._replace(id=ids.get(offer.call, ""))

    def offers_of(self, row: SystemRow, letters: Letters) -> Iterator[CallOffer]:
        calls = [each for each in row.call.calls(letters, self.cheapest) if in_rank(row, each[1])]
        # A letter that the auction has not fixed is for a suit of one's own: not theirs, and no raise.
        taken = (*self.theirs, *self.partner.suits)
        calls = [each for each in calls if each[1] == letters or BIDS[each[0]].strain not in taken]
        if row.higher_first:
            calls.sort(key=lambda each: BIDS[each[0]].strain if each[0] in BIDS else 0)
        for call, bound in calls:
            ways = []
            for way in row.shows:
                together = next((wanted.counting for wanted in way if wanted.kind == "together"), None)
                partner = hand_sets.points_span(self.partner.likely, together)[0] if together else 0
                setting = Setting(tuple(with_the_others(bound).items()), partner, self.theirs, self.unbid)
                ways.append(tuple(term for wanted in way for term in wanted.terms(setting)))
            force = None if row.id == "new-suit" and self.could_not_open else row.force
            yield CallOffer(call, row.id, tuple(ways), force, row.artificial, row)


def in_rank(row: SystemRow, letters: Letters) -> bool:
    def rank(suit: Suit | str) -> int:
        return UPWARDS.index(with_the_others(letters)[suit] if isinstance(suit, str) else suit)

    return all(rank(lower) < rank(higher) for lower, higher in row.ranks)
