"""A lesson at a call: a deal on which the system's call leads to a better result than a pupil's slip."""

from dataclasses import replace
from random import Random

from handrec.analysis.guidelines import FIT, GAME_POINTS, Partnership, partnership
from handrec.analysis.solver import can_make
from handrec.engine.deal import replay
from handrec.engine.outcome import Outcome
from handrec.games.bridge.bidding import AuctionReading, Systems, read_auction
from handrec.games.bridge.bidding.meanings import Meaning
from handrec.games.bridge.bidding.offers import CallOffer
from handrec.games.bridge.bidding.system import INVITE
from handrec.games.bridge.bidding.terms import fits
from handrec.games.bridge.bidding.wording import fact, joined, ways_said
from handrec.games.bridge.call_play import both_played
from handrec.games.bridge.call_themes import CALL_THEMES, CallTheme, Seen
from handrec.games.bridge.plain_calls import MINIMUM, is_clear, is_jump, is_plain, is_tame
from handrec.games.bridge.stated_systems import systems_to_bid
from handrec.lessons.teacher import Lesson, tagged
from handrec.model.cards import (
    FULL_PACK,
    HEARTS,
    NOTRUMP,
    SPADES,
    cards_in,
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

_MOST_DEALS, _FOR_VARIETY, _REDEALS, _MOST_HANDS = 2000, 150, 12, 400
_WORTH_TELLING = 100  # points between the two results
_AVERAGE = 10  # points
_FEWEST = 18  # with fewer points between them, a side gets a contract only from timid opponents
_SLAM = 12  # tricks
_MOST_BIDS = 3  # after the pupil's call
_MOST_DOWN = 2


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


def _makes(line: Outcome, hands: Hands, down: int = 0) -> bool:
    assert line.declarer is not None and line.trumps is not None and line.opening.target
    return can_make(hands, line.declarer, line.trumps, line.opening.target - down)


def _is_underbid(line: Outcome) -> bool:
    """Whether so many tricks are won that a class would ask about the game or the slam."""
    assert line.contract and line.tricks and line.declarer is not None and line.trumps is not None
    too_many = _SLAM if line.contract.size == "game" else GAME_TARGETS[line.trumps]
    return line.tricks[side_of(line.declarer)] >= too_many


def _declaring_side(line: Outcome, hands: Hands) -> Partnership:
    assert line.declarer is not None
    return partnership(hands[line.declarer], hands[opposite(line.declarer)])


def _is_by_the_book(line: Outcome, hands: Hands, *, on_shape: bool) -> bool:
    """Whether a class that saw both hands would choose this contract: a major fit first, and game on 25."""
    assert line.contract
    side = _declaring_side(line, hands)
    majors = [suit for suit in side.fits if suit in (SPADES, HEARTS)]
    if line.trumps not in (majors or (*side.fits, NOTRUMP)):
        return False
    if line.contract.size == "game":
        return on_shape or side.points >= GAME_POINTS - (line.trumps != NOTRUMP)
    return _FEWEST <= side.points < GAME_POINTS


def _finds_as_good_a_fit(wrong: Outcome, right: Outcome, hands: Hands) -> bool:
    """If the slip finds one, it loses only by luck. A minor is not so good as a major."""
    majors = (SPADES, HEARTS)
    return wrong.trumps in _declaring_side(wrong, hands).fits and (
        wrong.trumps in majors or right.trumps not in majors
    )


def _stumbles_on_a_fit(wrong: Outcome, right: Outcome, hands: Hands) -> bool:
    """A bid that finds a fit, where the right pass misses it, would look better than the pass."""
    return wrong.trumps != right.trumps and wrong.trumps in _declaring_side(wrong, hands).fits


def _is_on_shape(call: str, seen: Seen) -> bool:
    return call in BIDS and BIDS[call].level == 4 and seen.points < _AVERAGE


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
        self.trumps = None if is_exception else self.theme.trumps
        self.dealer = NORTH if board.dealer is None else board.dealer
        # A passed hand bids differently, so the pupil's call is the seat's first.
        seats = 2 if is_exception and not self.theme.turns else 3  # in third seat, players open light
        self.place = random.randrange(self.theme.turns, seats)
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
            partners = hands[opposite(seat)]
            draws = (mask_of(self.random.sample(cards, HAND)) for _ in range(tries))
            suiting = (hand for hand in draws if self._suits(place, Seen(hand, reading), partners))
            hands[seat] = kept.get(place) or next(suiting, 0)
            if not hands[seat]:
                return None
            left &= ~hands[seat]
            if place in (self.place, self.place - self.theme.turns):
                kept[place] = hands[seat]
            if place < self.place:
                calls.append(reading.choose(hands[seat])[0].call)
        return hands, Seen(hands[self.pupil], self._read(*calls))

    def _suits(self, place: int, seen: Seen, partners: int) -> bool:
        """`partners` is the hand opposite, or 0 if that is yet to be drawn."""
        if not is_tame(seen.hand, 6 if place == self.place else 5):
            return False
        if partners and (place - self.place) % 2 == 0 and self.trumps:
            pupil = seen if place == self.place else seen._replace(hand=partners)
            if all(s != NOTRUMP and length_in(seen.hand | partners, s) < FIT for s in self.trumps(pupil)):
                return False
        if self.is_exception and abs(place - self.place) == 2 and seen.points not in self.theme.misled:
            return False
        if self.level == 4 and place == self.place - 2 and seen.points > MINIMUM:
            return False  # a stronger opener would go on to game after any raise
        if place >= self.place:
            return place > self.place or bool(self._slips(seen))
        offer, way = seen.reading.choose(seen.hand)
        if self.theme.opening and place == self.place - self.theme.turns:
            is_sound = is_clear(way, seen.hand) and seen.sound_points == seen.points
            is_usual = offer.call != "1NT" or seen.major < 5
            return self.theme.opening(offer, seen.reading) and is_sound and is_usual
        return offer.call == PASS and is_plain(offer, way, seen)

    def _slips(self, seen: Seen) -> list[str]:
        """Calls that tempt, and that would tell partner something untrue of the hand, or nothing at all."""
        theme, reading = self.theme, seen.reading
        offer, way = reading.choose(seen.hand)
        slips = theme.exception if self.is_exception else theme.slips
        if not slips or self._is_themed(offer, reading) == self.is_exception:
            return []
        level = BIDS[offer.call].level if offer.call in BIDS else None
        # A raise to game is made on shape, and its theme asks for plenty.
        if not (is_clear(way, seen.hand) or level == 4) or self.level not in (None, level):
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
            seen = Seen(hands[reading.position.seat], reading)
            offer, way = reading.choose(seen.hand)
            has_erred = reading.position.seat == self.pupil and calls[self.place] != right
            # A pupil who was too timid to bid at first may stay so, unless partner bids.
            stays_out = has_erred and {offer.call, *calls[self.place :: 2]} == {PASS}
            if not (stays_out or is_plain(offer, way, seen)):
                return None
            if has_erred and self._errs_again(seen, offer.call):
                return None
            if offer.call != PASS and self._distracts(seen):
                return None
            calls = (*calls, offer.call)
        line = replay(replace(dealt, auction=calls), self.host.rules)
        is_usual = line.contract and line.play and not line.contract.doubled and line.contract.level < 5
        return line if is_usual else None

    def _errs_again(self, seen: Seen, call: str) -> bool:
        """After the slip no call fits the hand, so any bid but an opener's forced one is a second error."""
        at = seen.reading.position
        if call == PASS:
            is_invited = at.ago(2).force == INVITE and seen.points >= MINIMUM
            return at.contract.size == "part-score" and (is_invited or seen.together >= GAME_POINTS)
        return bool(self.theme.turns) or not at.forced or is_jump(call, seen.reading)

    def _distracts(self, seen: Seen) -> bool:
        """Whether any bid here would be one too many, or come from a side that has no part in the idea."""
        at, since = seen.reading.position, seen.reading.calls[self.place :]
        if sum(call != PASS for call in since[1:]) == _MOST_BIDS:
            return True
        if side_of(at.seat) == side_of(self.pupil):
            return at.seat == self.pupil and since[0] == PASS and bool(self.theme.turns)
        has_not_opened = since[0] == PASS and not (self.theme.turns or self.is_exception)
        return self.theme.turns != 1 and not has_not_opened

    def _shows_the_idea(self, right: Outcome, wrong: Outcome, hands: Hands, seen: Seen) -> bool:
        """Whether the side plays in the strain that the theme looks for, and the slip misses it."""
        if not self.trumps:
            return True
        if right.trumps not in self.trumps(seen):
            return False
        reply = BIDS.get(right.deal.auction[self.place + 2])
        is_at_once = reply is not None and reply.strain == right.trumps
        if right.trumps == NOTRUMP:
            return is_at_once or not reply
        if not (is_at_once or (reply and not self.theme.turns)):  # an opener may have to repeat the suit
            return False
        return not (self._declares(wrong) and _finds_as_good_a_fit(wrong, right, hands))

    def _is_telling(self, right: Outcome, wrong: Outcome, hands: Hands, seen: Seen) -> bool:
        """Whether the right call leads to a plus score, and the slip to a minus or a missed game."""
        assert right.contract and wrong.contract
        is_ours, call = self._declares(right), right.deal.auction[self.place]
        has_dropped_out = call == PASS and self.theme.turns
        if right.contract == wrong.contract or not (is_ours or has_dropped_out):
            return False
        if has_dropped_out and self._declares(wrong) and _stumbles_on_a_fit(wrong, right, hands):
            return False
        if not self._shows_the_idea(right, wrong, hands, seen):
            return False  # the class would draw another moral
        if not has_dropped_out and not _is_by_the_book(right, hands, on_shape=_is_on_shape(call, seen)):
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
        if not (lines := both_played(right, erring, host)):
            return None
        model, erred = lines
        if score_for(model, self.pupil) - score_for(erred, self.pupil) < _WORTH_TELLING:
            return None
        if _is_underbid(model) or (not self._declares(erred) and _is_underbid(erred)):
            return None
        if self.trumps and model.trumps != NOTRUMP and _trumps_gain_nothing(model, erred):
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
        # The points come first, and once: a count with shortness gives the high cards too.
        counts = sorted((term for term in terms if term.kind == "points"), key=lambda t: t.counting == "hcp")
        terms = [*counts[:1], *(term for term in terms if term.kind != "points")]
        return say(
            "why",
            seat=self.pupil,
            has=joined(fact(term, seen.hand, "had") for term in terms),
            partner=_partners_opening(seen.reading) if self.theme.turns == 2 else None,
            call=right,
            opens=not self.theme.turns,
            slip=BIDS[wrong].strain if wrong in BIDS else None,
            longest=seen.longest,
            name=meaning.name,
            shows=ways_said(meaning.ways[:1]) if is_usual else meaning.shows,
            usually=is_usual,
            force=offer.force,
            on_shape=_is_on_shape(right, seen),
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
        sells_out = self._declares(model) and not self._declares(erred)
        return say(
            "leads_to", wrong=result(erred), right=result(model), misses_game=misses_game, sells_out=sells_out
        )
