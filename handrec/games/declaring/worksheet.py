"""What the worksheets of games with a declarer share: the points, the count and the key card."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from handrec.analysis import verbs
from handrec.analysis.count import TrickCount, count_tricks
from handrec.games.declaring.plan import affordable, source_sentences
from handrec.games.declaring.story import partnership_of
from handrec.model.cards import NOTRUMP
from handrec.model.seating import ALL_SEATS, Seat, left_of, opposite, side_of
from handrec.model.words import Message, sentences
from handrec.narrate.exercises import Exercise, Worksheet
from handrec.narrate.highlights.key_moment import key_moment
from handrec.narrate.questions import Quiz
from handrec.narrate.stops import Stop


class DeclarerWorksheet(Worksheet, ABC):
    @abstractmethod
    def on_the_contract(self) -> Iterator[Exercise]:
        """The questions between the count of points and the count of tricks."""

    def before_the_play(self) -> Iterator[Exercise]:
        if points := self.points:
            question = Message("declaring/worksheet.points", all_seen=len(points) == len(ALL_SEATS))
            yield Exercise(question, Message("worksheet.by_seat", values=points))
        yield from self.on_the_contract()

    @property
    def points(self) -> tuple[tuple[int, int], ...]:
        """The seats whose points can be counted, each with its points."""
        holdings = self.outcome.holdings
        counts = [
            (seat, holdings.points(seat)) for seat in ALL_SEATS if holdings and not holdings.blank[seat]
        ]
        return tuple((seat, points) for seat, points in counts if points is not None)

    @property
    def shows_trumps(self) -> bool:
        """Whether a table of the play has a ruff in it."""
        shown = self.outcome.steps.cards[: self.cards_shown or 0]
        return any(verbs.ruffs(self.outcome, played) for played in shown)

    def on_the_count(self) -> Iterator[Exercise]:
        outcome, declarer, holdings = self.outcome, self.outcome.declarer, self.outcome.holdings
        if declarer is None or not holdings or not partnership_of(outcome):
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
        return Message("declaring/worksheet.score", tricks=tricks, contract=self.the_contract())

    def the_contract(self) -> Message:
        """A game overrides this where naming the contract would answer an earlier question."""
        return Message("declaring/worksheet.a_contract", contract=self.outcome.contract)

    def lead_in(self, stop: Stop, quiz: Quiz, seat: Seat) -> Message | None:
        if quiz.part != "play" or not self.outcome.contract:
            return super().lead_in(stop, quiz, seat)
        return Message("declaring/worksheet.turn_in", contract=self.the_contract(), seat=seat)

    def who_plays(self, declarer: Seat) -> Message:
        return Message("declaring/worksheet.who_plays", declarer=declarer, leader=left_of(declarer))


def _the_rest(count: TrickCount, target: int) -> Message:
    needs = Message(
        "declaring/worksheet.needs", target=target, more=target - count.total, found=bool(count.sources)
    )
    return sentences(
        needs, *source_sentences(count, affordable(count, target) if target > count.total else ())
    )
