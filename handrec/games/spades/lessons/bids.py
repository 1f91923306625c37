"""Lessons in bidding: counting a hand, and whether it will do for a nil."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import ClassVar, NamedTuple

from handrec.analysis.verbs import is_in_suit
from handrec.engine.outcome import Outcome
from handrec.games.spades.lessons.endings import broken, first_won, say
from handrec.games.spades.lessons.table import SMALL, LessonTable, bids_made, looks_like_a_nil, score_of
from handrec.games.spades.nils import dangers_in, nils_broken
from handrec.games.spades.valuation import (
    SIDE_SUITS,
    counted_tricks,
    likely_tricks,
    nil_chance,
    ranks_in,
    spades_above,
)
from handrec.games.spades.verbs import nil_bidders
from handrec.lessons.teacher import Lesson, tagged
from handrec.model.cards import JACK, QUEEN, SPADES, SUITS, TEN, Card, cards_in, high_card_points
from handrec.model.pack import Pack
from handrec.model.record import Deal, Head, Mark
from handrec.model.seating import SEATS, Seat, Seating
from handrec.model.words import Message

_SAFE, _HOPELESS = 0.8, 0.35  # the chances of a nil that leave no doubt


class HandToBid(NamedTuple):
    seat: Seat
    hand: int
    pack: Pack
    seating: Seating

    def cards(self, suit: int) -> tuple[Card, ...]:
        """Highest first."""
        held = cards_in(self.hand & self.pack.masks[suit])
        return tuple(sorted(held, key=self.pack.rank.__getitem__, reverse=True))

    @property
    def plain_count(self) -> int | None:
        """The count of tricks, unless experience of such hands says more or fewer."""
        count = counted_tricks(self.hand, self.pack).total
        return count if -0.1 <= likely_tricks(self.hand, self.pack, self.seating) - count < 0.5 else None

    @property
    def counted(self) -> Message:
        count = counted_tricks(self.hand, self.pack)
        facts = {"honours": count.honours, "long": count.long, "ruffs": count.ruffs, "total": count.total}
        return Message("spades/hints.count", **facts)

    @property
    def nil_chance(self) -> float:
        return nil_chance(self.hand, self.pack, self.seating)


class BidIdea(ABC):
    mistake: ClassVar[str]
    has_nil: ClassVar[bool] = False

    @abstractmethod
    def bids(self, held: HandToBid) -> tuple[int, int] | None:
        """The right bid and the tempting one, if the hand is a clear case. Nil is 0."""

    @abstractmethod
    def reasons(self, held: HandToBid, model: Outcome, erred: Outcome) -> tuple[Message, Message] | None:
        """For each bid, if the lines bear them out."""


def _won(line: Outcome, seat: Seat) -> int:
    return sum(trick.winner == seat for trick in line.steps.tricks)


class CountYourTricks(BidIdea):
    mistake = "overbid"

    def _pictures(self, held: HandToBid) -> tuple[Card, ...]:
        side = (card for suit in SIDE_SUITS for card in held.cards(suit))
        return tuple(card for card in side if held.pack.rank[card] in (QUEEN, JACK))

    def bids(self, held: HandToBid) -> tuple[int, int] | None:
        count, pictures, rank = held.plain_count, self._pictures(held), held.pack.rank
        if not count or count < 2 or len(pictures) != 2 or not self._is_plain(held):
            return None
        if self._ruffs_with_a_guard(held):
            return None
        # Nobody counts on jacks alone, or on a picture with no card beside it.
        tempts = any(rank[card] == QUEEN for card in pictures)
        is_guarded = all(len(held.cards(held.pack.suit[card])) > 1 for card in pictures)
        return (count, count + len(pictures)) if tempts and is_guarded else None

    def _ruffs_with_a_guard(self, held: HandToBid) -> bool:
        """Whether the count needs one small spade twice: to guard an honour, and to trump with."""
        count, spades = counted_tricks(held.hand, held.pack), held.cards(SPADES)
        above = spades_above(held.hand, held.pack)
        guards = [above[at] for at, card in enumerate(spades) if card in count.honours]
        spare = len(spades) - len(guards) - max(guards, default=0) - count.long
        return len(count.ruffs) > max(spare, 0)

    def _is_plain(self, held: HandToBid) -> bool:
        """Whether the count leaves out no void, long suit or high card that a player might add."""
        counted, rank = counted_tricks(held.hand, held.pack).honours, held.pack.rank
        if not all(0 < len(held.cards(suit)) < 6 for suit in SUITS):
            return False
        spades = [card for card in held.cards(SPADES) if rank[card] >= QUEEN]
        top = held.cards(SPADES)[0]
        are_thin = len(held.cards(SPADES)) > 3 + len(spades)
        if rank[top] == QUEEN or are_thin:
            return False  # many players would count such spades for one trick fewer
        kings = [card for card in cards_in(held.hand) if rank[card] > QUEEN]
        ranks = (ranks_in(held.hand, held.pack, suit) for suit in SIDE_SUITS)
        has_a_good_queen = any(QUEEN in each[1:] for each in ranks)  # beside the ace or king
        return set(spades + kings) <= set(counted) and not has_a_good_queen

    def reasons(self, held: HandToBid, model: Outcome, erred: Outcome) -> tuple[Message, Message] | None:
        seat, pictures, side = held.seat, self._pictures(held), held.seating.side_of(held.seat)
        won_with = {trick.best.card for trick in model.steps.tricks}
        count = held.plain_count
        if _won(model, seat) != count or bids_made(erred)[side] or won_with & set(pictures):
            return None
        mine = {trick.best.card for trick in model.steps.tricks if trick.winner == seat}
        honours = set(counted_tricks(held.hand, held.pack).honours)
        if not honours <= mine <= honours | set(held.cards(SPADES)):
            return None  # the tricks must come from the cards that were counted
        assert model.tricks and erred.tricks
        if erred.deal.play != model.deal.play:
            return None  # the bid alone is to blame
        if model.tricks[side] != model.opening.needed_by(side):
            return None  # a bid of one more would have scored better
        needed = erred.opening.needed_by(side)
        queen = [card for card in held.cards(SPADES) if held.pack.rank[card] == QUEEN]
        return say("count", counted=held.counted, pictures=pictures, queen=tuple(queen), bid=count), say(
            "overbid",
            pictures=pictures,
            bid=count + len(pictures),
            needed=needed,
            won=erred.tricks[side],
            alone=not held.seating.partners,
        )


def _is_safe(ranks: list[int]) -> bool:
    """Whether a jack has two small cards to play before it, and a queen or king three."""
    pictures = [rank for rank in ranks if rank >= JACK]
    return all(sum(each <= SMALL for each in ranks) >= 2 + (rank > JACK) for rank in pictures)


class BidNil(BidIdea):
    mistake = "timid"
    has_nil = True

    def bids(self, held: HandToBid) -> tuple[int, int] | None:
        is_plain = looks_like_a_nil(held.hand, held.pack) and not dangers_in(held.hand, held.pack)
        sides = (ranks_in(held.hand, held.pack, suit) for suit in SIDE_SUITS)
        return (0, 1) if is_plain and all(map(_is_safe, sides)) and held.nil_chance >= _SAFE else None

    def reasons(self, held: HandToBid, model: Outcome, erred: Outcome) -> tuple[Message, Message] | None:
        scores = score_of(model, held.seat), score_of(erred, held.seat)
        if nils_broken(model) or _won(erred, held.seat) or scores[0] <= scores[1]:
            return None
        side = held.seating.side_of(held.seat)
        assert erred.tricks
        if erred.tricks[side] < (model.opening.needed_by(side) or 0):
            return None  # partner would be to blame too
        lowest = tuple(held.cards(suit)[-1] for suit in SIDE_SUITS if held.cards(suit))
        high = tuple(card for suit in SIDE_SUITS for card in held.cards(suit) if held.pack.rank[card] > TEN)
        why = say("nil", spades=held.cards(SPADES), lowest=lowest, high=high, worth=model.rules.options.nil)
        return why, say("timid", seat=held.seat, score=scores[1], instead=scores[0])


class RefuseNil(BidIdea):
    """The hand is weak, but its spades will win a trick."""

    mistake = "rash"
    _WEAK = 6  # high-card points

    def bids(self, held: HandToBid) -> tuple[int, int] | None:
        hand, pack = held.hand, held.pack
        if high_card_points(hand) > self._WEAK or held.nil_chance > _HOPELESS:
            return None
        has_the_top = 0 in spades_above(hand, pack)  # nobody would bid nil with that
        is_in_spades = any(danger.suit == SPADES for danger in dangers_in(hand, pack))
        return (1, 0) if is_in_spades and not has_the_top and counted_tricks(hand, pack).total == 1 else None

    def reasons(self, held: HandToBid, model: Outcome, erred: Outcome) -> tuple[Message, Message] | None:
        if not (nils_broken(erred) and _won(model, held.seat)):
            return None
        trick, spades = first_won(erred, held.seat), held.cards(SPADES)
        if trick.best.card not in spades:
            return None
        earlier = (each for each in erred.steps.cards[: trick.best.index] if each.seat == held.seat)
        if any(each.card in spades and not is_in_suit(each) for each in earlier):
            return None  # the reason says that spades cannot be thrown away
        worth = model.rules.options.nil
        return say("no_nil", spades=spades, counted=held.counted), say(
            "rash", broken=broken(trick), worth=worth
        )


def lessons_in(
    idea: BidIdea, theme: str, at: LessonTable, board: Deal, random: Random, *, is_exception: bool
) -> Iterator[Lesson]:
    """Those of one deal, which seldom has any."""
    seating, pack = at.rules.seating, at.rules.pack(SPADES)
    seat = random.choice(seating.seats) if at.nil is None else at.nil
    dealt = at.dealt(board, random, seat, lambda hand: bool(idea.bids(HandToBid(seat, hand, pack, seating))))
    hand = dealt.hands[seat]
    assert hand
    held = HandToBid(seat, hand.cards, pack, seating)
    bids = idea.bids(held)
    assert bids
    dealt = tagged(dealt, theme, seat, is_exception=is_exception)
    start = at.opened(dealt)
    said = start.deal.bids
    place = next(place for place, bid in enumerate(said) if bid.who == SEATS[seat])
    if said[place].value != bids[0] or set(nil_bidders(start)) - {seat}:
        return
    if not at.has_plain_bids(start.deal):
        return
    # The other bids stand, so that the lines differ by one bid alone.
    changed = (*said[:place], said[place]._replace(value=bids[1]), *said[place + 1 :])
    if not at.judged(replace(dealt, bids=changed)).valid:
        return
    model, erred = at.finished(start), at.finished(at.opened(replace(dealt, bids=changed)))
    others = (made for side, made in enumerate(bids_made(erred)) if side != seating.side_of(seat))
    if not all(bids_made(model)) or not all(others) or not (reasons := idea.reasons(held, model, erred)):
        return
    spot, answer = ("bids", place), str(bids[0] or "nil")
    question = Mark("question", spot, str(say("bid_question", seat=seat)), before=True, answer=answer)
    played = replace(model.deal, marks=(question, Mark("note", spot, str(reasons[0]))))
    line, own = erred.deal, Head(title=str(say("mistake", name=idea.mistake)))
    mistake = Deal(own=own, bids=line.bids, passed=line.passed, marks=(Mark("note", spot, str(reasons[1])),))
    mistake = replace(mistake, play=line.play, leaders=line.leaders, trick_size=line.trick_size)
    yield Lesson(dealt, at.with_result(played, model), at.with_result(mistake, erred))
