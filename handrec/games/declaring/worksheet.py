"""What the worksheets of games with a declarer share: the points, the count and the key card."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from handrec.analysis import verbs
from handrec.analysis.count import TrickCount, count_tricks
from handrec.engine.steps import Position
from handrec.games.declaring.plan import affordable, source_sentences
from handrec.games.declaring.story import partnership_of
from handrec.model.cards import NOTRUMP
from handrec.model.seating import ALL_SEATS, Seat, left_of, opposite, side_of
from handrec.model.words import Message, sentences
from handrec.narrate.exercises import Exercise, Worksheet
from handrec.narrate.highlights.key_moment import key_moment


class DeclarerWorksheet(Worksheet, ABC):
    @abstractmethod
    def on_the_contract(self) -> Iterator[Exercise]:
        """The questions between the count of points and the count of tricks."""

    def before_the_play(self) -> Iterator[Exercise]:
        if (points := self.points) and not self.states_a_number:
            question = Message("declaring/worksheet.points", all_seen=len(points) == len(ALL_SEATS))
            yield Exercise(question, Message("worksheet.by_seat", values=points))
        yield from self.on_the_contract()

    @property
    def points(self) -> tuple[tuple[int, int], ...]:
        """The seats whose points can be counted, each with its points."""
        holdings = self.outcome.holdings
        counts = [
            (seat, holdings.points(seat))
            for seat in sorted(self.seen)
            if holdings and not holdings.blank[seat]
        ]
        return tuple((seat, points) for seat, points in counts if points is not None)

    def _seen_by(self, seat: Seat | None, dummy_down: bool = False) -> frozenset[Seat]:
        """In an ending that names no declarer, the leader is taken for one."""
        seen, outcome = super()._seen_by(seat, dummy_down), self.outcome
        leader = outcome.opening.leader
        if not outcome.deal.ending or outcome.declarer is not None or leader is None:
            return seen
        return seen | {leader if seat == opposite(leader) else opposite(leader)}

    @property
    def sees_declarers_side(self) -> bool:
        declarer = self.outcome.declarer
        return declarer is not None and {declarer, opposite(declarer)} <= self.seen

    @property
    def shows_trumps(self) -> bool:
        """Whether a table of the play has a ruff in it."""
        shown = self.outcome.steps.cards[: self.cards_shown or 0]
        return any(verbs.ruffs(self.outcome, played) for played in shown)

    def on_the_count(self) -> Iterator[Exercise]:
        outcome, declarer, holdings = self.outcome, self.outcome.declarer, self.outcome.holdings
        if declarer is None or not holdings or not partnership_of(outcome) or not self.sees_declarers_side:
            return
        trumps = NOTRUMP if outcome.trumps is None else outcome.trumps
        count = count_tricks(holdings.known[declarer], holdings.known[opposite(declarer)], trumps)
        suits = tuple((suit, tricks) for suit, tricks in enumerate(count.sure) if tricks)
        answer = Message("declaring/worksheet.tricks_are", tricks=count.total, suits=suits)
        yield Exercise(Message("declaring/worksheet.sure_tricks"), answer)
        if outcome.opening.target is not None:
            question = Message("declaring/worksheet.the_rest", contract=self.the_contract())
            yield Exercise(question, _the_rest(count, outcome.opening.target))

    def key_card(self) -> Exercise | None:
        """The card that decided the contract, or else the dearest."""
        moment = key_moment(self.outcome, self.turning_points)
        point = moment.point if moment else max(self.turning_points, key=lambda each: each.cost, default=None)
        if not point:
            return None
        at = next(played for played in self.outcome.steps.cards if played.card == point.card)
        question = Message("worksheet.key_card", seat=at.seat, leads=not at.trick)
        answer = Message("worksheet.best_cards", best=point.better, played=point.card, cost=point.cost)
        return Exercise(question, answer, played=at.index)

    def score_question(self) -> Message:
        outcome = self.outcome
        if outcome.declarer is None or not outcome.tricks:
            return super().score_question()
        tricks = outcome.tricks[side_of(outcome.declarer)]
        # A number of tricks would answer the count, so the result is told against the contract.
        target = outcome.opening.target
        over = None if target is None else tricks - target
        return Message("declaring/worksheet.score", tricks=tricks, over=over, contract=self.the_contract())

    def the_contract(self) -> Message:
        """A game overrides this where naming the contract would answer an earlier question."""
        return Message("declaring/worksheet.a_contract", contract=self.outcome.contract)

    def before_a_card(self, at: Position) -> Message | None:
        outcome = self.outcome
        if not outcome.contract or outcome.declarer is None:
            return super().before_a_card(at)
        you = outcome.opening.player_of(at.seat)
        return Message(
            "declaring/worksheet.you_are", you=you, declarer=outcome.declarer, contract=self.the_contract()
        )

    def who_plays(self, declarer: Seat) -> Message:
        return Message("declaring/worksheet.who_plays", declarer=declarer, leader=left_of(declarer))


def _the_rest(count: TrickCount, target: int) -> Message:
    needs = Message(
        "declaring/worksheet.needs", target=target, more=target - count.total, found=bool(count.sources)
    )
    return sentences(
        needs, *source_sentences(count, affordable(count, target) if target > count.total else ())
    )
