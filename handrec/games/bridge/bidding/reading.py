"""An auction read by each side's system. The same offers choose a call, explain it and check it."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from handrec.engine.seat_view import SeatView
from handrec.games.bridge.bidding.general import add_general_rules
from handrec.games.bridge.bidding.hand_sets import points_of, shape_of
from handrec.games.bridge.bidding.loading import DEFAULT, load_system
from handrec.games.bridge.bidding.meanings import Meaning, meaning_of, name_of, shown_after
from handrec.games.bridge.bidding.offers import CallOffer, Offers, Shown
from handrec.games.bridge.bidding.patterns import bid_of
from handrec.games.bridge.bidding.position import AuctionPosition, Past
from handrec.games.bridge.bidding.system import System
from handrec.games.bridge.bidding.terms import Way, fits
from handrec.games.bridge.bidding.wording import all_of, fact, facts, joined, say
from handrec.model.cards import SUITS
from handrec.model.contracts import ALL_PASS, BIDS, PASS, SKIPPED
from handrec.model.seating import ALL_SEATS, Seat, left_of, other_side, side_of
from handrec.model.words import Message
from handrec.robots.bot import Advice

Systems = tuple[System | None, System | None]  # by side
_FAIR_VALUES = 10


class AuctionReading:
    """Made by `read_auction`. A side with no system gets no meanings, though a robot must guess at them."""

    def __init__(
        self,
        dealer: Seat,
        vul: int | None,
        systems: Systems,
        meanings: tuple[Meaning, ...] = (),
        shown: tuple[Shown, ...] = (Shown(),) * len(ALL_SEATS),
    ) -> None:
        self.dealer, self.vul, self.systems, self._meanings = dealer, vul, systems, meanings
        side = side_of(left_of(dealer, len(meanings)))
        system = systems[side] or systems[other_side(side)] or load_system(DEFAULT)
        past = tuple(
            Past(each.call, each.ids, each.force, each.artificial, each.expected) for each in meanings
        )
        self.position = AuctionPosition(dealer, vul, system, past, shown)

    @property
    def calls(self) -> tuple[str, ...]:
        return tuple(each.call for each in self._meanings)

    @property
    def meanings(self) -> tuple[Meaning | None, ...]:
        return tuple(each if self.systems[side_of(each.seat)] else None for each in self._meanings)

    def shown(self, seat: Seat) -> Shown:
        return self.position.shown[seat] if self.systems[side_of(seat)] else Shown()

    @cached_property
    def offers(self) -> list[CallOffer]:
        """Best first. The last fits any hand."""
        offers = Offers(self.position.me.hands)
        for offer in self.position.from_rows():
            offers.add(offer)
        add_general_rules(self.position, offers)
        return offers.listed

    def _offers_of(self, call: str) -> list[CallOffer]:
        """Those that the caller's earlier calls have ruled out count only if there is no other."""
        offers = [offer for offer in self.offers if offer.call == call]
        return [offer for offer in offers if offer.hands] or [each for each in offers if each.row] or offers

    def then(self, call: str) -> "AuctionReading":
        at, offers = self.position, self._offers_of(call)
        meaning = meaning_of(offers, at) if offers else Meaning(at.seat, call)
        shown = list(at.shown)
        cue_bid = call in BIDS and BIDS[call].strain in at.theirs
        shown[at.seat] = shown_after(at.me, call, offers, cue_bid)
        return AuctionReading(self.dealer, self.vul, self.systems, (*self._meanings, meaning), tuple(shown))

    def choose(self, hand: int) -> tuple[CallOffer, Way]:
        return next((offer, way) for offer in self.offers if (way := offer.way_for(hand)) is not None)

    def advise(self, hand: int) -> Advice:
        """The next call, with the facts of the hand that lead to it."""
        at = self.position
        offer, way = self.choose(hand)
        counts_on_partner = not offer.row and at.has_acted(2) and at.partner.points[0] > 0
        said = say(
            "hint",
            facts=facts(way, hand),
            partner=at.partner.said if counts_on_partner else None,
            call=offer.call,
            opens=not at.auction.bid,
            name=None if offer.id in ("pass", "no-opening") else name_of(offer),
            rather=self._why_not_bid(hand) if offer.id in ("pass", "no-opening") else None,
        )
        return Advice(offer.call, said)

    def _why_not_bid(self, hand: int) -> Message:
        """A hand that passes is told what it lacks for a bid of its longest suit."""
        at, shape = self.position, shape_of(hand)
        suit = max(SUITS, key=lambda suit: (suit not in at.theirs, shape[suit]))
        # A four-card suit tempts only at a low level, and with fair values it is shape that the hand lacks.
        too_weak = points_of(hand) < _FAIR_VALUES and at.cheapest[suit] < 3
        if shape[suit] > 4 or too_weak or not at.auction.bid:
            call = bid_of(at.cheapest[suit], suit)
            meaning = meaning_of(offers, at) if (offers := self._offers_of(call)) else None
            if meaning and not meaning.artificial and not any(fits(way, hand) for way in meaning.ways):
                return say("would_show", call=call, shows=meaning.shows)
        return say("nothing_fits")

    def remark(self, index: int, hand: int) -> Message | None:
        """On a call that does not fit the hand that made it."""
        meaning = self.meanings[index]
        before = _reading(self.calls[:index], self.dealer, self.vul, self.systems)
        offer, way = before.choose(hand)
        if meaning is None or offer.call == meaning.call:
            return None
        offers = before._offers_of(meaning.call)
        true = any(fits(way, hand) for way in meaning.ways)
        if true and any(each.row and each.way_for(hand) is not None for each in offers):
            return None
        # What is told of a call is short. If the hand fits that, the fault is in what was left out.
        ways = [way for each in offers if each.row for way in each.ways] if true else meaning.ways
        missed = min(([term for term in way if not term.holds(hand)] for way in ways), key=len, default=[])
        return say(
            "remark",
            call=meaning.call,
            seat=meaning.seat,
            known=meaning.known,
            forced=meaning.call == PASS and before.position.forced,
            shows=all_of(missed) if true or len(ways) == 1 else meaning.shows,
            has=joined(fact(term, hand, "had") for term in missed),
            instead=offer.call,
            name=name_of(offer) if offer.call != PASS else None,
            facts=facts(way, hand, "had"),
        )


@lru_cache(256)
def _reading(calls: tuple[str, ...], dealer: Seat, vul: int | None, systems: Systems) -> AuctionReading:
    if not calls:
        return AuctionReading(dealer, vul, systems)
    return _reading(calls[:-1], dealer, vul, systems).then(calls[-1])


def read_auction(calls: Sequence[str], dealer: Seat, vul: int | None, systems: Systems) -> AuctionReading:
    """It stops at a call that is not legal. `AP` is read as the passes that it stands for."""
    reading = _reading((), dealer, vul, systems)
    for call in calls:
        if call == SKIPPED or reading.position.auction.why_not(call):
            break
        while call == ALL_PASS and not reading.position.auction.over:
            reading = _reading((*reading.calls, PASS), dealer, vul, systems)
        if call != ALL_PASS:
            reading = _reading((*reading.calls, call), dealer, vul, systems)
    return reading


def advise(view: SeatView, systems: Systems) -> Advice:
    """For a seat whose call is due."""
    assert view.dealer is not None
    calls = [each.move for each in view.heard if each.part == "auction" and each.move]
    reading = read_auction(calls, view.dealer, view.opening.vul, systems)
    if len(reading.calls) < len(calls):
        return Advice(PASS, say("irregular"))
    return reading.advise(view.hand)
