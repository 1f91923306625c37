"""The ideas of card play: where each arises, the card that a beginner plays instead, and the reasons."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from handrec.analysis.ending_search import Aim
from handrec.engine.outcome import Outcome
from handrec.engine.seat_view import SeatView
from handrec.engine.steps import Trick
from handrec.games.spades.lessons.goals import Goal
from handrec.games.spades.lessons.manners import throws_a_winner
from handrec.games.spades.lessons.table import Cover
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.play import Aims
from handrec.model.cards import SPADES, Card, Suit, mask_of
from handrec.model.seating import Seat
from handrec.model.words import Message
from handrec.robots.following import still_to_play


def say(macro: str, /, **facts: object) -> Message:
    return Message(f"spades/lessons.{macro}", **facts)


class CardDecision(NamedTuple):
    """A decision, with its cards lowest first."""

    view: SeatView
    nil: Seat | None
    right: tuple[Card, ...] = ()

    @property
    def winners(self) -> list[Card]:
        return self.view.winners()

    @property
    def losers(self) -> list[Card]:
        return [card for card in self.view.legal if card not in self.winners]

    @property
    def idle_card(self) -> Card | None:
        """What a player who saw no need to win would play. Nobody is tempted to throw a winner."""
        return next((card for card in self.losers if not throws_a_winner(self.view, card)), None)

    @property
    def side(self) -> tuple[Seat, ...]:
        seating = self.view.seating
        return seating.sides[seating.side_of(self.view.seat)]

    def needs(self, seat: Seat) -> int:
        assert isinstance(self.view.opening, SpadesOpening)
        return Aims(self.view, self.view.opening).needs(seat)

    def unseen_below(self, card: Card) -> tuple[int, int]:
        """How many cards of its suit are out, and how many of those are lower."""
        out = self.view.unseen & self.view.pack.masks[self.view.pack.suit[card]]
        return out.bit_count(), (out & ~self.view.pack.above[card]).bit_count()

    def low_cards(self, suit: Suit) -> tuple[Card, ...]:
        """Those held that beat no more than half of the suit's unseen cards, highest first."""
        counts = {card: self.unseen_below(card) for card in self.view.mine(suit)[::-1]}
        return tuple(card for card, (out, lower) in counts.items() if 2 * lower <= out)


class EndingIdea(ABC):
    mistake: ClassVar[str]
    reach: ClassVar[int] = 7  # the most tricks left at the question
    one_in: ClassVar[int] = 4  # a card that is played before the nil's matters on fewer layouts
    has_nil: ClassVar[bool] = True
    cover: ClassVar[Cover] = "none"
    most_bid: ClassVar[int | None] = None  # by the whole table
    loses_the_bid: ClassVar[bool] = False  # otherwise every bid comes out the same in both lines

    @abstractmethod
    def arises(self, at: CardDecision) -> bool:
        """From what the seat sees, and before anything is searched."""

    @abstractmethod
    def wrong(self, at: CardDecision) -> Card | None:
        """The tempting card, if the right ones are those of the idea."""

    @abstractmethod
    def reasons(
        self, at: CardDecision, wrong: Card, model: Outcome, erred: Outcome
    ) -> tuple[Message, Message] | None:
        """For the right cards and the wrong one, if the lines bear them out."""

    def goal(self, at: CardDecision) -> Goal:
        assert at.nil is not None
        return Goal(Aim(at.view.seating.opponents_of(at.nil), (at.nil,)), 1, self.one_in)

    def question(self, at: CardDecision) -> Message:
        return say("nil_question", seat=at.view.seat, nil=at.nil)


def first_won(line: Outcome, seat: Seat | None) -> Trick:
    return next(trick for trick in line.steps.tricks if trick.winner == seat)


def broken(trick: Trick) -> Message:
    return say("broken", nil=trick.winner, card=trick.best.card, trick=trick.best.trick_number + 1)


class ShedADanger(EndingIdea):
    mistake = "kept"
    reach = 6  # earlier, the proof takes too long

    def arises(self, at: CardDecision) -> bool:
        view = at.view
        is_void = view.led is not None and not view.mine(view.led)
        suits = {view.pack.suit[card] for card in at.losers} if view.seat == at.nil and is_void else set()
        return len(suits) > 1 and any(self._looks_dangerous(at, suit) for suit in suits - {SPADES})

    def _looks_dangerous(self, at: CardDecision, suit: Suit) -> bool:
        """Its top card beats most of the unseen ones, and has at most one low card to play before it."""
        return len(at.low_cards(suit)) < min(2, len(at.view.mine(suit)))

    def wrong(self, at: CardDecision) -> Card | None:
        pack, suit = at.view.pack, at.view.pack.suit[at.right[-1]]
        if suit == SPADES or list(at.right) != at.view.mine(suit)[-1:]:
            return None
        if not self._looks_dangerous(at, suit):
            return None
        wrong = next((card for card in at.losers[::-1] if pack.suit[card] not in (suit, SPADES)), None)
        return wrong if wrong is not None and self._why_safer(at, wrong) else None

    def _why_safer(self, at: CardDecision, card: Card) -> Message | None:
        """None unless the seat can see that this card is less of a danger than the right ones."""
        suit, (out, lower) = at.view.pack.suit[card], at.unseen_below(card)
        low = at.low_cards(suit)
        if not out:
            return say("suit_is_gone", card=card, suit=suit)
        if 2 * lower < out:
            return say("is_low", card=card, suit=suit, out=out, higher=out - lower)
        return say("is_sheltered", card=card, low=low) if low and card not in low else None

    def reasons(
        self, at: CardDecision, wrong: Card, model: Outcome, erred: Outcome
    ) -> tuple[Message, Message] | None:
        view, danger, trick = at.view, at.right[-1], first_won(erred, at.nil)
        if trick.best.card not in at.right:
            return None
        suit, (out, lower) = view.pack.suit[danger], at.unseen_below(danger)
        beneath = tuple(view.mine(suit)[-2::-1])
        why = say("shed", card=danger, led=view.led, suit=suit, out=out, lower=lower, beneath=beneath)
        safer = self._why_safer(at, wrong)
        return why, say("kept_danger", card=wrong, danger=trick.best.card, safer=safer, broken=broken(trick))


class CoverANil(EndingIdea):
    mistake = "uncovered"
    cover: ClassVar[Cover] = "trump"

    def arises(self, at: CardDecision) -> bool:
        view = at.view
        return view.partner == at.nil == view.winning and view.plays_last and bool(at.winners and at.losers)

    def wrong(self, at: CardDecision) -> Card | None:
        return at.idle_card if list(at.right) == at.winners else None

    def reasons(
        self, at: CardDecision, wrong: Card, model: Outcome, erred: Outcome
    ) -> tuple[Message, Message] | None:
        view = at.view
        trumps = view.pack.suit[at.right[0]] != view.led
        why = say("cover", seat=view.seat, nil=at.nil, top=view.top, cards=at.right[::-1], trumps=trumps)
        return why, say("left_uncovered", card=wrong, nil=at.nil, top=view.top)


class OvertakeANil(CoverANil):
    cover = "higher"

    def arises(self, at: CardDecision) -> bool:
        return super().arises(at) and at.view.pack.suit[at.winners[0]] == at.view.led


class CoverInAdvance(EndingIdea):
    """The nil has yet to play, and needs a high card to play under."""

    mistake = "played-low"
    one_in = 8
    cover: ClassVar[Cover] = "trump"

    def arises(self, at: CardDecision) -> bool:
        view = at.view
        return view.partner == at.nil and len(view.trick) == 1 and bool(at.winners and at.losers)

    def wrong(self, at: CardDecision) -> Card | None:
        return at.idle_card if list(at.right) == at.winners[-len(at.right) :] else None

    def reasons(
        self, at: CardDecision, wrong: Card, model: Outcome, erred: Outcome
    ) -> tuple[Message, Message] | None:
        view = at.view
        now, lost = model.steps.tricks[sum(view.won)], first_won(erred, at.nil)
        if lost.number != now.number or now.winner != view.seat:
            return None
        trumps = view.pack.suit[at.right[0]] != view.led
        why = say(
            "cover_first", seat=view.seat, nil=at.nil, top=view.top, cards=at.right[::-1], trumps=trumps
        )
        return why, say("played_low", card=wrong, nil=at.nil, top=lost.best.card)


class StayUnder(EndingIdea):
    mistake = "overtook"

    def arises(self, at: CardDecision) -> bool:
        view = at.view
        return at.nil in view.opponents and view.winning == at.nil and bool(at.winners and at.losers)

    def wrong(self, at: CardDecision) -> Card | None:
        # To throw a winner away is right, but would be a lesson of its own.
        wastes = any(throws_a_winner(at.view, card) for card in at.losers)
        return at.winners[0] if list(at.right) == at.losers and not wastes else None

    def reasons(
        self, at: CardDecision, wrong: Card, model: Outcome, erred: Outcome
    ) -> tuple[Message, Message] | None:
        view = at.view
        if first_won(model, at.nil).best.card != view.top:
            return None
        last = None if view.plays_last else still_to_play(view)[-1]
        why = say("stay_under", nil=at.nil, top=view.top, cards=at.right[::-1], last=last)
        return why, say("overtook", card=wrong, nil=at.nil, top=view.top)


class _WithBags(EndingIdea):
    reach = 6
    has_nil = False

    def question(self, at: CardDecision) -> Message:
        view = at.view
        side = view.seating.side_of(view.seat)
        bid, won, bags = (
            view.opening.needed_by(side),
            view.won_by_side_of(view.seat),
            view.standing.bags[side],
        )
        return say("bag_question", seat=view.seat, alone=view.partner is None, bid=bid, won=won, bags=bags)

    def _can_win_or_lose(self, at: CardDecision) -> bool:
        view = at.view
        return view.winning != view.partner and bool(at.winners and at.losers)

    def _top_spades(self, at: CardDecision) -> tuple[Card, ...]:
        view = at.view
        return tuple(card for card in view.mine(SPADES)[::-1] if not view.pack.above[card] & view.unseen)

    def _bid(self, at: CardDecision) -> int:
        return at.view.won_by_side_of(at.view.seat) + at.needs(at.view.seat)


class AvoidTheBag(_WithBags):
    mistake = "bag"
    most_bid = 10  # so that both sides can be home before the end

    def arises(self, at: CardDecision) -> bool:
        view = at.view
        if not self._can_win_or_lose(at):
            return False
        # Or else it might pay to take the bag and defeat their bid.
        are_home = all(at.needs(seat) <= 0 for seat in view.opponents)
        sure = self._top_spades(at)
        return are_home and at.needs(view.seat) == len(sure) and not set(sure) & set(view.legal)

    def goal(self, at: CardDecision) -> Goal:
        return Goal(Aim(at.view.opponents, at.side), self._bid(at) + 1)

    def wrong(self, at: CardDecision) -> Card | None:
        if list(at.right) != at.losers:
            return None  # which loser to keep would be a lesson of its own
        is_ruff = at.view.pack.suit[at.winners[0]] != at.view.led
        return at.winners[0] if at.view.plays_last or is_ruff else at.winners[-1]

    def reasons(
        self, at: CardDecision, wrong: Card, model: Outcome, erred: Outcome
    ) -> tuple[Message, Message] | None:
        view, options, sure = at.view, at.view.rules.options, self._top_spades(at)
        if erred.steps.tricks[sum(view.won)].winner != view.seat:
            return None
        price = say("price", limit=options.bag_limit, penalty=options.bag_penalty)
        why = say("duck", cards=at.right[::-1], sure=sure, price=price)
        return why, say("took_a_bag", card=wrong, sure=sure, price=price, seat=view.seat)


class MakeTheBid(_WithBags):
    """The bags are a worry, but the bid still needs this trick."""

    mistake = "ducked"
    loses_the_bid = True

    def arises(self, at: CardDecision) -> bool:
        # Nobody would think of ducking when nearly every trick is needed.
        is_short = at.view.tricks_left - 1 > at.needs(at.view.seat) > len(self._top_spades(at))
        return at.view.plays_last and self._can_win_or_lose(at) and is_short

    def goal(self, at: CardDecision) -> Goal:
        return Goal(Aim(at.side, at.side), self._bid(at))

    def wrong(self, at: CardDecision) -> Card | None:
        return at.losers[-1] if mask_of(at.right) == mask_of(at.winners) else None

    def reasons(
        self, at: CardDecision, wrong: Card, model: Outcome, erred: Outcome
    ) -> tuple[Message, Message] | None:
        view = at.view
        assert erred.tricks
        won = erred.tricks[view.seating.side_of(view.seat)]
        why = say("bid_first", cards=at.right[::-1], needs=at.needs(view.seat), left=view.tricks_left)
        return why, say("ducked_too_soon", card=wrong, bid=self._bid(at), won=won)
