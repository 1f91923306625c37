"""What a call means: everything that its offers have in common."""

from collections.abc import Sequence
from typing import NamedTuple

from handrec.games.bridge.bidding import hand_sets
from handrec.games.bridge.bidding.hand_sets import HandSet
from handrec.games.bridge.bidding.offers import LIMITED, CallOffer, Shown
from handrec.games.bridge.bidding.position import AuctionPosition
from handrec.games.bridge.bidding.system import GAME, INVITE, ROUND
from handrec.games.bridge.bidding.terms import Term, Way, by_honours, hands_for, length, points
from handrec.games.bridge.bidding.wording import is_just_points, say, ways_said
from handrec.model.cards import NOTRUMP, SUITS, Suit
from handrec.model.contracts import BIDS, PASS
from handrec.model.seating import Seat
from handrec.model.words import Message
from handrec.robots.hand_orders import NO_LIMIT

_MOST_WAYS = 3  # more alternatives than this are summed up
_BY_STRENGTH = ("game", "accept", "invite")  # the rules whose level depends on the points
_STRONG = 16  # a pass that denies only this much tells partner nothing
_WEAK = 11
_BY_RULE = ("two-suits", "spades")  # the counts of the rules of 20 and 15
_WIDE, _FEW = 10, 5  # nor does the top of a range so wide, or a bottom so low


class Meaning(NamedTuple):
    seat: Seat
    call: str
    ids: frozenset[str] = frozenset()
    name: Message | None = None
    ways: tuple[Way, ...] = ((),)  # as they are told: one of them is true of the hand
    force: str | None = None
    artificial: bool = False
    alert: bool = False
    expected: bool = False  # whether the system would make it here with any hand

    @property
    def known(self) -> bool:
        return bool(self.ids)

    @property
    def shows(self) -> Message | None:
        return ways_said(self.ways)

    @property
    def usual_points(self) -> tuple[Term, ...]:
        """Those of the first way, if the others are for lighter hands. A double has no usual strength."""
        first, *others = (
            [term for term in way if term.kind == "points" and term.counting not in _BY_RULE]
            for way in self.ways or ((),)
        )
        is_most = first and all(term.low <= first[0].low for terms in others for term in terms)
        return (first[0],) if is_most and self.call in BIDS else ()

    @property
    def told(self) -> Message:
        if not self.known:
            return say("no_meaning")
        return say("told", name=self.name, shows=self.shows, force=self.force)

    @property
    def said(self) -> Message:
        return say("call_means", call=self.call, told=self.told)


def name_of(offer: CallOffer) -> Message | None:
    if offer.row:
        return say("own_words", text=offer.row.says) if offer.row.says else None
    return say("rule", id=offer.id)


def hands_of(offers: Sequence[CallOffer]) -> HandSet:
    hands = 0
    for offer in offers:
        hands |= offer.hands
    return hands


def _tells_length(term: Term) -> bool:
    return term.kind == "length" and (term.low > 1 or term.high < 4)


def _summed_up(call: str, ways: Sequence[Way], hands: HandSet, at: AuctionPosition) -> Way:
    """The bounds of some hands, in the measures that their ways use."""
    terms = [term for way in ways for term in way]
    counts = {term.counting for term in terms if term.kind == "points"}
    count = "shortness" if "shortness" in counts and call != PASS else "hcp"
    low, high = hand_sets.points_span(hands, count)
    if low < _FEW:  # a hand that may have nothing is better told by its high cards
        count, (low, high) = "hcp", hand_sets.points_span(hands)
    if call == PASS:
        limits = high < min(at.me.points[1] - 1, _STRONG)
        return (points(0, high),) if limits else ()
    wide = high > LIMITED or high - low > _WIDE
    wide = wide or (low < _FEW and high > _WEAK) or (low == high and count != "hcp")
    strength = (points(low if low >= _FEW else 0, NO_LIMIT if wide else high, count),)
    suits = []
    for suit in dict.fromkeys(term.suit for term in terms if _tells_length(term)):
        least, most = hand_sets.length_span(hands, suit)
        named = call in BIDS and BIDS[call].strain == suit
        if least > (1 if named and suit in at.partner.suits else 2):
            if not named and least <= at.me.lengths[suit][0]:
                continue
            suits.append(length(suit, least))
        elif most < 3 and not named and call != "4NT":
            suits.append(length(suit, 0, 2))  # no fit, which is all that the call means to say
    common = [term for term in ways[0] if term.kind not in ("points", "length", "aces", "kings")]
    return (*strength, *suits, *(term for term in common if all(term in way for way in ways)))


def _by_length(told: Way, suit: Suit, hands: HandSet) -> tuple[Way, ...]:
    """If further trumps make up for points, those needed without them are told first."""
    strength, *rest = told
    least = next((term.low for term in rest if term.kind == "length" and term.suit == suit), 0)
    most = max(least, 3)  # a raise on fewer is the exception
    usual = hands & hand_sets.with_length(suit, 0, most) if least else 0
    lightest = hand_sets.points_span(hands, strength.counting)[0]
    needed = hand_sets.points_span(usual, strength.counting)[0] if usual else 0
    if needed < max(lightest + 2, _FEW + 1):
        return (told,)
    lighter = (points(lightest, needed - 1, strength.counting), length(suit, most + 1))
    return ((strength._replace(low=needed), *rest), lighter)


def _acceptances(offers: Sequence[CallOffer], at: AuctionPosition) -> tuple[Way, ...]:
    """If only a long suit lets a minimum accept, that is told apart, or every hand would seem to accept."""
    live = [offer for offer in offers if offer.hands]
    long = [each for each in live if all(any(t.kind == "tops" for t in way) for way in each.ways)]
    usual = [each for each in live if each not in long]
    if not (long and usual):
        return ()
    lightest, least = (hand_sets.points_span(hands_of(group))[0] for group in (long, usual))
    if not lightest == at.me.points[0] < least:
        return ()
    told = _summed_up("3NT", [way for each in usual for way in each.ways], hands_of(usual), at)
    suits = (tuple(t for t in way if t.kind == "length") for each in long for way in each.ways)
    return (told, *((points(lightest, least - 1), *suit) for suit in suits))


def _are_too_many(offers: Sequence[CallOffer], ways: Sequence[Way]) -> bool:
    """A bid that only forces to game, or ends the auction in 3NT, needs no list of the hands that make it."""
    if all(offer.artificial and offer.force == GAME for offer in offers):
        return len(ways) > 1
    return len(ways) > _MOST_WAYS - (offers[0].call == "3NT") and not any(map(is_just_points, ways))


def _are_shades(call: str, ways: Sequence[Way]) -> bool:
    """Whether the ways are all for the suit that is bid, and only trade points against length or honours."""
    strain = BIDS[call].strain if call in BIDS else None
    by_rule = any(term.counting in _BY_RULE for way in ways for term in way)
    natural = all(any(term.kind == "length" and term.suit == strain for term in way) for way in ways)
    three_suited = any(sum(term.kind == "length" and term.low > 3 for term in way) > 2 for way in ways)
    any_strength = not all(any(term.kind == "points" for term in way) for way in ways)
    return len(ways) > 1 and natural and not (by_rule or three_suited or any_strength)


def _choice(offers: Sequence[CallOffer], at: AuctionPosition) -> str | None:
    """A suit that partner asked for, and has not bid, is neither raised nor gone back to."""
    if any(each.row or each.force for each in offers) or {"support", "preference"}.isdisjoint(
        e.id for e in offers
    ):
        return None
    if BIDS[offers[0].call].strain in (*at.partner.suits, *at.me.suits):
        return None
    return "answer" if at.taking_out else "chooses" if at.ago(2).artificial else None


def _name(offers: Sequence[CallOffer], at: AuctionPosition) -> Message | None:
    """A call with several uses is named for what they share."""
    names, call = {name_of(offer) for offer in offers}, offers[0].call
    if chosen := _choice(offers, at):
        return say("rule", id=chosen)
    if len(names) == 1:
        return names.pop()
    if call == PASS:
        return say("rule", id="penalty-pass" if at.taking_out else "pass")
    if call not in BIDS or any(offer.artificial for offer in offers):
        return None
    bid = BIDS[call]
    if bid.size != "part-score":
        if at.taking_out and bid.strain != NOTRUMP and bid.level == at.cheapest[bid.strain]:
            return say("rule", id="answer")  # there was no lower bid in the suit, so it claims no game
        if any(each.id == "accept" for each in offers) and at.ago(1).call == PASS:
            return say("rule", id="accept")
        return say("rule", id="game-or-save" if any(each.id == "compete" for each in offers) else bid.size)
    if any(each.id == "compete" for each in offers):
        return say("rule", id="competing")
    partners = [suit for suit in SUITS if suit in at.partner.suits or at.partner.lengths[suit][0] > 4]
    suits = {"again": at.me.suits, "back": partners, "notrump": (NOTRUMP,)}
    otherwise = "answer" if at.taking_out else "natural"
    return say("rule", id=next((id for id in suits if bid.strain in suits[id]), otherwise))


def _is_news(term: Term, call: str, before: Shown) -> bool:
    """A row may ask for less of a side suit than its bidder has promised, or for next to no points."""
    if term.kind == "points":
        return term.low > 2 or term.high != NO_LIMIT
    if term.kind != "length" or term.high != NO_LIMIT:
        return True
    if call in BIDS and BIDS[call].strain == term.suit and (term.low > 3 or term.suit not in before.suits):
        return True
    return term.low > max(before.lengths[term.suit][0], 1)


def _within(term: Term, before: Shown) -> Term:
    """A row that two systems share may allow more points than an earlier call did."""
    most = before.points[1]
    is_capped = (
        term.kind == "points" and term.counting == "hcp" and (term.high != NO_LIMIT or term.low == most)
    )
    return term._replace(high=min(term.high, most)) if is_capped else term


def _is_covered(at: int, ways: Sequence[Way]) -> bool:
    """Whether another way takes in every hand that this one does. Of two alike, the first stays."""
    own = hands_for(ways[at])
    return any(
        not own & ~hands_for(other)
        and set(by_honours(other)) <= set(ways[at])
        and (place < at or own != hands_for(other) or by_honours(other) != by_honours(ways[at]))
        for place, other in enumerate(ways)
        if place != at
    )


def _force(offers: Sequence[CallOffer]) -> str | None:
    forces = {offer.force for offer in offers}
    return forces.pop() if len(forces) == 1 else ROUND if forces == {ROUND, GAME} else None


def meaning_of(offers: Sequence[CallOffer], at: AuctionPosition) -> Meaning:
    """From the offers of one call, of which there is at least one."""
    call, hands, before = offers[0].call, hands_of(offers), at.me
    # Which suit is the longer decides between calls, and is not worth a reader's time.
    ways = every_way = tuple(
        tuple(term for term in way if term.kind not in ("longest", "longer"))
        for offer in offers
        for way in offer.ways
    )
    if hands:
        ways = tuple(way for way in ways if hands_for(way) & before.hands)
    ways = tuple(way for place, way in enumerate(ways) if not _is_covered(place, ways))
    if not all(offer.row for offer in offers):
        ways = (_summed_up(call, every_way, hands or _hands_in(ways), at),)
        if call == "3NT" and at.ago(2).force == INVITE:
            ways = _acceptances(offers, at) or ways
        elif hands and not at.answering and any(offer.id in _BY_STRENGTH for offer in offers):
            ways = _by_length(ways[0], BIDS[call].strain, hands)
    elif _are_too_many(offers, ways) or _are_shades(call, ways):
        ways = (_summed_up(call, ways, _hands_in(ways), at),)
    elif hands:
        ways = tuple(
            tuple(_within(each, before) for each in way if _is_news(each, call, before)) for way in ways
        )
    return Meaning(
        at.seat,
        call,
        frozenset(offer.id for offer in offers),
        _name(offers, at),
        ways,
        _force(offers),
        any(offer.artificial for offer in offers),
        any(offer.row and offer.row.alert for offer in offers),
        bool(hands),
    )


def _hands_in(ways: Sequence[Way]) -> HandSet:
    hands = 0
    for way in ways:
        hands |= hands_for(way)
    return hands or hand_sets.EVERY_HAND


def shown_after(before: Shown, call: str, offers: Sequence[CallOffer], cue_bid: bool) -> Shown:
    """A person may make a call that their earlier calls denied. Then the latest is believed."""
    suit = BIDS[call].strain if call in BIDS else None
    natural = suit is not None and suit < len(before.lengths) and not any(each.artificial for each in offers)
    suits = (*before.suits, suit) if suit is not None and natural and not cue_bid else before.suits
    if not offers:
        guess: list[Term] = [] if call == PASS else [points(6)]
        if suit is not None and len(suits) > len(before.suits):
            is_short = BIDS[call].level == 1 or (before.suits and suit not in before.suits)
            guess.append(length(suit, 4 if is_short else 5 + (suit in before.suits)))
        guessed = before.guessed & hands_for(tuple(guess))
        return Shown(before.hands, before.honours, suits, guessed, before.counts_shortness, before.named)
    ways = tuple(way for offer in offers for way in offer.ways)
    hands = hands_of(offers) or before.hands & _hands_in(ways)
    honours = (ways,) if any(map(by_honours, ways)) else ()
    long = ({t.suit for t in way if t.kind == "length" and t.low > 2} for way in ways)
    named = frozenset(SUITS).intersection(*long)
    if all(any(t.kind == "balanced" and t.low for t in way) for way in ways):
        named |= {NOTRUMP}
    if not hands:
        return Shown(_hands_in(ways), honours, suits, named=named)
    shortness = call != PASS and any(term.counting == "shortness" for way in ways for term in way)
    shortness = shortness or before.counts_shortness
    return Shown(hands, before.honours + honours, suits, before.guessed, shortness, before.named | named)
