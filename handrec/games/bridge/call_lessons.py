"""A lesson at a call: a deal on which the system's call leads to a better result than a pupil's slip."""

from dataclasses import replace
from random import Random

from handrec.analysis.guidelines import FIT, GAME_POINTS
from handrec.analysis.solver import can_make
from handrec.engine.deal import replay
from handrec.engine.outcome import Outcome
from handrec.games.bridge.bidding import AuctionReading, Systems, read_auction
from handrec.games.bridge.bidding.meanings import Meaning
from handrec.games.bridge.bidding.offers import CallOffer
from handrec.games.bridge.bidding.system import INVITE
from handrec.games.bridge.bidding.terms import Way, fits
from handrec.games.bridge.bidding.wording import fact, joined, ways_said
from handrec.games.bridge.call_themes import CALL_THEMES, CallTheme, Seen
from handrec.games.bridge.stated_systems import systems_to_bid
from handrec.lessons.lines import at_best
from handrec.lessons.teacher import Lesson, tagged
from handrec.model.cards import (
    FULL_PACK,
    HEARTS,
    NOTRUMP,
    SPADES,
    SUIT_MASKS,
    cards_in,
    high_card_points,
    length_in,
    mask_of,
)
from handrec.model.contracts import BIDS, GAME_TARGETS, PASS
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Head, Mark
from handrec.model.seating import ALL_SEATS, NORTH, Seat, opposite, side_of
from handrec.model.words import Message, sentences
from handrec.robots.dealing import Hands, as_hands
from handrec.robots.hand_orders import HAND
from handrec.robots.host import Host
from handrec.robots.playing import played_out

_MOST_DEALS, _FOR_VARIETY, _REDEALS, _MOST_HANDS = 1200, 90, 5, 400
_WORTH_TELLING = 100  # points between the two results
_WORTH_A_RAISE, _STRONG, _GOOD_SUIT = 8, 15, 5  # high-card points
_WORTH_AN_OVERCALL = {5: 11, 6: 9}  # by the length of a good suit
_MINIMUM = 13  # the most points of a minimum opening
_SLAM = 12  # tricks
_LONGEST_AUCTION, _LONGEST_SUIT, _MOST_DOWN = 14, 6, 3


def say(macro: str, /, **facts: object) -> Message:
    return Message(f"bridge/lessons.{macro}", **facts)


def _has_theme(theme: CallTheme, start: AuctionReading) -> bool:
    """Whether the system has a row for the theme's call, where the theme asks for it."""
    readings = [start]
    if opening := theme.opening:
        calls = {offer.call for offer in start.offers if offer.row and opening(offer, start)}
        readings = [start.then(call) for call in calls]
    if theme.turns == 2:
        readings = [each.then(PASS) for each in readings]
    return any(
        offer.row and offer.hands and theme.call(offer, each) for each in readings for offer in each.offers
    )


def missing_from_system(name: str, board: Deal) -> Message | None:
    systems = systems_to_bid(board.systems, NORTH)
    start = read_auction((), NORTH, board.vul, systems)
    if _has_theme(CALL_THEMES[name], start):
        return None
    others = tuple(other for other, theme in CALL_THEMES.items() if _has_theme(theme, start))
    return say("not_in_system", theme=name, system=start.position.system.title, others=others)


def _is_clear(way: Way, hand: int) -> bool:
    """Teachers differ on points for shape, so the high cards alone must be enough."""
    return all(term.low <= high_card_points(hand) for term in way if term.kind == "points")


def _withholds_support(seen: Seen) -> bool:
    """Whether a player who has yet to bid has the cards to raise the suit that partner has just bid."""
    calls = seen.reading.calls
    bid = BIDS.get(calls[-2]) if len(calls) > 1 else None
    if not bid or bid.strain == NOTRUMP or any(call != PASS for call in calls[-4::-4]):
        return False
    return seen.shape[bid.strain] >= 3 and seen.points >= _WORTH_A_RAISE


def _sells_out(seen: Seen) -> bool:
    """Whether a player with four cards in partner's suit leaves the opponents in a low contract."""
    calls, at = seen.reading.calls, seen.reading.position
    partners = [BIDS[call].strain for call in calls[-2::-4] if call in BIDS and BIDS[call].strain != NOTRUMP]
    is_theirs = len(calls) > 2 and (calls[-1] in BIDS or (calls[-3] in BIDS and calls[-2] == PASS))
    has_values = seen.points >= _WORTH_A_RAISE
    return (
        is_theirs and has_values and any(seen.shape[suit] > 3 and at.cheapest[suit] < 3 for suit in partners)
    )


def _keeps_quiet(seen: Seen) -> bool:
    """Whether a player with a strong hand, or a good suit to bid, has not bid and still does not."""
    calls, suit = seen.reading.calls, seen.longest
    if all(call == PASS for call in calls) or any(call != PASS for call in calls[-4::-4]):
        return False
    if suit is None or seen.points >= _STRONG:
        return seen.points >= _STRONG
    is_unbid = all(BIDS[call].strain != suit for call in calls if call in BIDS)
    is_good = high_card_points(seen.hand & SUIT_MASKS[suit]) >= _GOOD_SUIT
    is_alone = all(call == PASS for call in calls[-2::-4])
    enough = _WORTH_AN_OVERCALL.get(seen.shape[suit], _WORTH_A_RAISE) if is_alone else _WORTH_A_RAISE
    return (
        is_unbid
        and is_good
        and seen.shape[suit] > 4
        and seen.points >= enough
        and seen.reading.position.cheapest[suit] < 3
    )


def _looks_odd(offer: CallOffer, way: Way, seen: Seen) -> bool:
    """A class would query a timid pass, an invitation on shape alone, or notrump with a singleton."""
    if offer.call == PASS:
        return _withholds_support(seen) or _sells_out(seen) or _keeps_quiet(seen)
    if offer.force == INVITE and not _is_clear(way, seen.hand):
        return True
    is_contested = any(call != PASS for call in seen.reading.calls[-1::-2])
    return is_contested and offer.call in BIDS and BIDS[offer.call].strain == NOTRUMP and min(seen.shape) < 2


def _is_jump(call: str, reading: AuctionReading) -> bool:
    return call in BIDS and BIDS[call].level > reading.position.cheapest[BIDS[call].strain]


def _makes(line: Outcome, hands: Hands, down: int = 0) -> bool:
    assert line.declarer is not None and line.trumps is not None and line.opening.target
    return can_make(hands, line.declarer, line.trumps, line.opening.target - down)


def _is_underbid(line: Outcome, hands: Hands) -> bool:
    """Whether so many tricks are won that a class would ask about the game or the slam."""
    assert line.contract and line.tricks and line.declarer is not None and line.trumps is not None
    points = high_card_points(hands[line.declarer] | hands[opposite(line.declarer)])
    is_game, is_near = line.contract.size == "game", points >= GAME_POINTS - 1
    too_many = _SLAM if is_game else min(GAME_TARGETS[line.trumps] + (not is_near), _SLAM - 1)
    return line.tricks[side_of(line.declarer)] >= too_many


def _leaves_the_fit(calls: tuple[str, ...]) -> bool:
    """Whether the last call names another suit after the side has agreed on a major."""
    mine, partners = ({BIDS[call].strain for call in calls[at::-4] if call in BIDS} for at in (-5, -3))
    agreed = mine & partners & {SPADES, HEARTS}
    return bool(agreed) and BIDS[calls[-1]].strain not in agreed


def _has_fit(line: Outcome, hands: Hands) -> bool:
    assert line.declarer is not None and line.trumps is not None
    ours = hands[line.declarer] | hands[opposite(line.declarer)]
    return line.trumps == NOTRUMP or length_in(ours, line.trumps) >= FIT


def _trumps_gain_nothing(model: Outcome, erred: Outcome) -> bool:
    """Whether a slip into notrump takes as many tricks as the fit, which is no lesson in finding one."""
    assert model.tricks and erred.tricks and model.declarer is not None
    side = side_of(model.declarer)
    return erred.trumps == NOTRUMP and erred.tricks[side] >= model.tricks[side]


def score_for(line: Outcome, seat: Seat) -> int:
    """It is negative if the other side scores."""
    assert line.score
    return 2 * line.score[side_of(seat)] - sum(line.score)


def against(meaning: Meaning, hand: int) -> dict[str, object]:
    """What a call chiefly shows, and what the hand has instead, if it fits none of the call's uses."""
    usual, is_true = meaning.ways[0], any(fits(way, hand) for way in meaning.ways)
    has = None if is_true else joined(fact(term, hand, "had") for term in usual if not term.holds(hand))
    return {"shows": ways_said((usual,)), "usually": len(meaning.ways) > 1, "has": has}


def _partners_opening(reading: AuctionReading) -> Message:
    """Its usual meaning, which is the one that a class has been taught."""
    meaning = reading.meanings[-2]
    assert meaning
    return say("opening", shows=ways_said(meaning.ways[:1]), usually=len(meaning.ways) > 1)


class CallLessons:
    def __init__(self, host: Host, name: str, board: Deal, random: Random, *, is_exception: bool) -> None:
        self.host, self.name, self.board, self.random = host, name, board, random
        self.theme, self.is_exception = CALL_THEMES[name], is_exception
        self.dealer = NORTH if board.dealer is None else board.dealer
        # A passed hand bids differently, so the pupil's call is the seat's first.
        self.place = self.theme.turns + random.randrange(3 - self.theme.turns)
        self.pupil: Seat = (self.dealer + self.place) % len(ALL_SEATS)
        self.systems: Systems = systems_to_bid(board.systems, self.pupil)
        self.level: int | None = None  # of the right call, while one is asked for
        self.slip: str | None = None  # likewise

    def _read(self, *calls: str) -> AuctionReading:
        return read_auction(calls, self.dealer, self.board.vul, self.systems)

    def find(self) -> Lesson:
        if lack := missing_from_system(self.name, self.board):
            raise RequestError(lack)
        # Left to chance, the commonest case would come every time. A system may lack the others.
        if not self.is_exception:
            self.level = self.random.choice(self.theme.levels) if self.theme.levels else None
            self.slip = self.random.choice(self.theme.tempting) if self.theme.tempting else None
        for tried in range(_MOST_DEALS):
            if tried == _FOR_VARIETY:
                self.level = self.slip = None
            if lesson := self._attempt():
                return lesson
        raise RequestError(say("none_found", theme=self.name, system=self._read().position.system.title))

    def _attempt(self) -> Lesson | None:
        """The pupil's hand and the opener's are slow to find, and so are tried with several others."""
        kept: dict[int, int] = {}
        for _ in range(_REDEALS):
            if drawn := self._drawn(kept):
                hands, seen = drawn
                if lesson := self._taught(hands, seen, self.random.choice(self._slips(seen))):
                    return lesson
            if self.place not in kept:
                break
        return None

    def _drawn(self, kept: dict[int, int]) -> tuple[Hands, Seen] | None:
        """Each hand is drawn in its turn until it has the call needed. The slow two are kept, by place."""
        hands, calls, left = [0] * len(ALL_SEATS), list[str](), FULL_PACK ^ sum(kept.values())
        for place in range(len(ALL_SEATS)):
            seat, reading, cards = (self.dealer + place) % len(ALL_SEATS), self._read(*calls), cards_in(left)
            tries = _MOST_HANDS if len(cards) > HAND else 1
            draws = (mask_of(self.random.sample(cards, HAND)) for _ in range(tries))
            suiting = (hand for hand in draws if self._suits(place, Seen(hand, reading)))
            hands[seat] = kept.get(place) or next(suiting, 0)
            if not hands[seat]:
                return None
            left &= ~hands[seat]
            if place in (self.place, self.place - self.theme.turns):
                kept[place] = hands[seat]
            if place < self.place:
                calls.append(reading.choose(hands[seat])[0].call)
        return hands, Seen(hands[self.pupil], self._read(*calls))

    def _suits(self, place: int, seen: Seen) -> bool:
        if max(seen.shape) > _LONGEST_SUIT or not min(seen.shape) or sorted(seen.shape)[-2] > 4:
            return False
        if self.is_exception and abs(place - self.place) == 2 and seen.points not in self.theme.misled:
            return False
        if self.level == 4 and place == self.place - 2 and seen.points > _MINIMUM:
            return False  # a stronger opener would go on to game after any raise
        if place >= self.place:
            return place > self.place or bool(self._slips(seen))
        offer, way = seen.reading.choose(seen.hand)
        if self.theme.opening and place == self.place - self.theme.turns:
            return self.theme.opening(offer, seen.reading) and _is_clear(way, seen.hand)
        return offer.call == PASS

    def _slips(self, seen: Seen) -> list[str]:
        """Calls that tempt, and that would tell partner something untrue of the hand, or nothing at all."""
        theme, reading = self.theme, seen.reading
        offer, way = reading.choose(seen.hand)
        slips = theme.exception if self.is_exception else theme.slips
        if not slips or self._is_themed(offer, reading) == self.is_exception:
            return []
        level = BIDS[offer.call].level if offer.call in BIDS else None
        # A raise to game is made on shape, and its theme asks for plenty.
        if not (_is_clear(way, seen.hand) or level == 4) or self.level not in (None, level):
            return []
        calls = [call for call in slips(seen, offer.call) if call != offer.call and self.slip in (None, call)]
        if self.is_exception:
            calls = [call for call in calls if against(self._meaning(seen, call), seen.hand)["has"]]
            calls = [
                call
                for call in calls
                if any(self._is_themed(each, reading) for each in reading.offers if each.call == call)
            ]
        return [call for call in calls if call == PASS or not self._is_true(seen, call)]

    def _is_true(self, seen: Seen, call: str) -> bool:
        return self._read(*seen.reading.calls, call).shown(self.pupil).fits(seen.hand)

    def _is_themed(self, offer: CallOffer, reading: AuctionReading) -> bool:
        return bool(offer.row) and self.theme.call(offer, reading)

    def _bid_out(self, dealt: Deal, hands: Hands, calls: tuple[str, ...], right: str) -> Outcome | None:
        """None for an auction with more in it than a beginner's lesson should have."""
        while not (reading := self._read(*calls)).position.auction.over:
            seat = reading.position.seat
            offer, way = reading.choose(hands[seat])
            has_erred = seat == self.pupil and calls[self.place] != right
            # A pupil who was too timid to bid at first may stay so, unless partner bids.
            stays_out = has_erred and {offer.call, *calls[self.place :: 2]} == {PASS}
            if not stays_out and _looks_odd(offer, way, Seen(hands[seat], reading)):
                return None
            if has_erred and self._errs_again(Seen(hands[seat], reading), offer.call):
                return None
            calls = (*calls, offer.call)
            if len(calls) > _LONGEST_AUCTION or (
                offer.call != PASS and self._distracts(offer, seat, calls, right)
            ):
                return None
        line = replay(replace(dealt, auction=calls), self.host.rules)
        is_plain = line.contract and line.play and not line.contract.doubled and line.contract.level < 5
        return line if is_plain else None

    def _errs_again(self, seen: Seen, call: str) -> bool:
        """After the slip no call fits the hand, so only an opener's one plain rebid is no second error."""
        if call == PASS:
            return seen.together >= GAME_POINTS and seen.reading.position.contract.size == "part-score"
        is_rebid = not self.theme.turns and len(seen.reading.calls) == self.place + len(ALL_SEATS)
        return not is_rebid or _is_jump(call, seen.reading)

    def _distracts(self, offer: CallOffer, seat: Seat, calls: tuple[str, ...], right: str) -> bool:
        """Whether a later call, which is no pass, would bring in a second idea."""
        has_passed = calls[self.place] == PASS
        if offer.call not in BIDS and not has_passed:
            return True  # a double, but for one that comes into an auction that the pupil has left
        if side_of(seat) != side_of(self.pupil):
            return offer.artificial or not (has_passed or self.theme.turns == 1 or self.is_exception)
        if offer.call in BIDS and _leaves_the_fit(calls):
            return True
        if self.theme.names_trumps and len(calls) == self.place + 3 and offer.force == INVITE:
            return True  # partner's first answer is to be a plain one
        if seat == self.pupil and (self.theme.turns == 1 or self.theme.names_trumps) and not has_passed:
            named = calls[-3::-2] if self.theme.turns == 1 else calls[-3::-4]  # a transfer names no suit
            ours = [BIDS[call].strain for call in named if call in BIDS]
            return BIDS[offer.call].strain not in ours  # a new strain takes judgement
        return (offer.artificial and self.name not in offer.id) or (has_passed and seat == self.pupil)

    def _is_telling(self, right: Outcome, wrong: Outcome, hands: Hands, seen: Seen) -> bool:
        """Whether the right call leads to a plus score, and the slip to a minus or a missed game."""
        assert right.contract and wrong.contract
        is_ours = self._declares(right)
        if right.contract == wrong.contract or not (is_ours or right.deal.auction[self.place] == PASS):
            return False
        finds = () if self.is_exception else self.theme.finds
        if finds and (right.trumps not in finds or right.trumps == wrong.trumps):
            return False  # the class would draw another moral
        if finds and self.theme.names_trumps and right.trumps != seen.longest:
            return False
        if is_ours and right.deal.auction[self.place] != PASS and not _has_fit(right, hands):
            return False
        if not self._declares(wrong):
            return is_ours and _makes(wrong, hands) and _makes(right, hands)
        misses_game = is_ours and (right.contract.size, wrong.contract.size) == ("game", "part-score")
        if not misses_game and (_makes(wrong, hands) or not _makes(wrong, hands, _MOST_DOWN)):
            return False
        return _makes(right, hands) == is_ours

    def _taught(self, hands: Hands, seen: Seen, wrong: str) -> Lesson | None:
        host, before, advice = self.host, seen.reading.calls, seen.reading.advise(seen.hand)
        dealt = tagged(
            replace(self.board, hands=as_hands(hands)), self.name, self.pupil, is_exception=self.is_exception
        )
        right = self._bid_out(dealt, hands, (*before, advice.move), advice.move)
        erring = right and self._bid_out(dealt, hands, (*before, wrong), advice.move)
        if not (right and erring and self._is_telling(right, erring, hands, seen)):
            return None
        model, erred = (
            replay(played_out(each, at_best(host.choose)), host.rules) for each in (right, erring)
        )
        if score_for(model, self.pupil) - score_for(erred, self.pupil) < _WORTH_TELLING:
            return None
        if _is_underbid(model, hands):
            return None
        if self.theme.finds and not self.is_exception and _trumps_gain_nothing(model, erred):
            return None
        spot = ("auction", self.place)
        asked = say("question", seat=self.pupil, system=seen.reading.position.system.title)
        question = Mark("question", spot, str(asked), before=True, answer=advice.move)
        why = Mark("note", spot, str(self._why(seen, advice.move, wrong)))
        why_not = sentences(self._misleads(seen, wrong, advice.move), self._leads_to(erred, model))
        line, own = erred.deal, Head(title=str(say("mistake", call=wrong, right=advice.move)))
        mistake = Deal(own=own, auction=line.auction, play=line.play, leaders=line.leaders)
        return Lesson(
            dealt,
            host.with_result(replace(model.deal, marks=(question, why)), model),
            host.with_result(replace(mistake, marks=(Mark("note", spot, str(why_not)),)), erred),
        )

    def _declares(self, line: Outcome) -> bool:
        return line.declarer is not None and side_of(line.declarer) == side_of(self.pupil)

    def _meaning(self, seen: Seen, call: str) -> Meaning:
        meaning = self._read(*seen.reading.calls, call).meanings[-1]
        assert meaning
        return meaning

    def _why(self, seen: Seen, right: str, wrong: str) -> Message:
        not_that = say(
            "not_that", seat=self.pupil, call=wrong, **against(self._meaning(seen, wrong), seen.hand)
        )
        if right == PASS:
            return say("why_pass", not_that=not_that)
        meaning, (offer, way) = self._meaning(seen, right), seen.reading.choose(seen.hand)
        is_usual = len(meaning.ways) > 1 and fits(meaning.ways[0], seen.hand)
        # The reason for an overcall speaks of the suit's quality itself.
        terms = [term for term in way if self.is_exception or term.kind not in ("good", "honours")]
        terms.sort(key=lambda term: term.kind != "points")
        return say(
            "why",
            seat=self.pupil,
            has=joined(fact(term, seen.hand, "had") for term in terms),
            partner=_partners_opening(seen.reading) if self.theme.turns == 2 else None,
            call=right,
            name=meaning.name,
            shows=ways_said(meaning.ways[:1]) if is_usual else meaning.shows,
            usually=is_usual,
            force=offer.force,
            on_shape=right in BIDS and BIDS[right].level == 4 and seen.points <= _WORTH_A_RAISE,
            theme=None if self.is_exception else self.name,
            not_that=not_that if self.is_exception else None,
        )

    def _misleads(self, seen: Seen, wrong: str, right: str) -> Message:
        facts = against(self._meaning(seen, wrong), seen.hand)
        return say("misleads", seat=self.pupil, call=wrong, right=right, theme=self.name, **facts)

    def _leads_to(self, erred: Outcome, model: Outcome) -> Message:
        def result(line: Outcome) -> Message:
            assert line.tricks and line.declarer is not None and line.opening.target
            over = line.tricks[side_of(line.declarer)] - line.opening.target
            return say("result", contract=line.contract, declarer=line.declarer, over=over)

        # It gives no score, so that it stays true on a board with another vulnerability.
        assert erred.contract and model.contract
        sizes = (erred.contract.size, model.contract.size) == ("part-score", "game")
        misses_game = sizes and self._declares(model) and self._declares(erred)
        return say("leads_to", wrong=result(erred), right=result(model), misses_game=misses_game)
