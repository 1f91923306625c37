"""The worksheet of a Minibridge deal, which asks who declares and in what."""

from collections.abc import Iterator

from handrec.analysis.by_points import ALL_POINTS
from handrec.analysis.guidelines import FIT, Partnership
from handrec.engine.steps import Position
from handrec.games.declaring.story import partnership_of
from handrec.games.declaring.worksheet import DeclarerWorksheet
from handrec.games.minibridge.advice import advised_contracts, count_of
from handrec.model.cards import NOTRUMP
from handrec.model.seating import ALL_SEATS, Seat, side_of
from handrec.model.words import Message, sentences
from handrec.narrate.exercises import Exercise
from handrec.narrate.questions import Quiz
from handrec.narrate.stops import Stop


class MinibridgeWorksheet(DeclarerWorksheet):
    @property
    def hides_calls(self) -> bool:
        """The points are announced before anything is decided."""
        return False

    def on_the_contract(self) -> Iterator[Exercise]:
        """A question is left out if a later one, or its table of the play, would have to answer it."""
        if len(self.points) == len(ALL_SEATS) and self.cards_shown is None:
            yield Exercise(Message("minibridge/worksheet.who_declares"), self._who_declares())
        side = partnership_of(self.outcome)
        if side and self._may_ask_contract and (not self.outcome.contract or self._stand_in()):
            answer = Message("minibridge/worksheet.fits", lengths=side.lengths, fits=tuple(side.fits))
            yield Exercise(Message("minibridge/worksheet.any_fit", fit=FIT), answer)
            if not self.asks_about("contract"):
                yield self._which_contract(side)

    @property
    def _may_ask_contract(self) -> bool:
        """A card cannot be chosen without knowing the contract."""
        return self.sees_declarers_side and self.cards_shown is None

    def _who_declares(self) -> Message:
        count, declarer = count_of(self.outcome), self.outcome.declarer
        if declarer is not None and count.side_points:
            side = Message("minibridge/worksheet.side", side=side_of(declarer), points=max(count.side_points))
            return sentences(side, self.who_plays(declarer))
        if count.level:
            return Message("minibridge/worksheet.nobody", each=ALL_POINTS // 2)
        return Message("minibridge/worksheet.partners_level")

    def _which_contract(self, side: Partnership) -> Exercise:
        best = advised_contracts(side, self.outcome.rules.options)[0]
        if best.strain != NOTRUMP:
            why = Message("minibridge/worksheet.length", cards=side.lengths[best.strain], suit=best.strain)
        elif side.fits:
            why = Message("minibridge/worksheet.minor_fit", suit=side.fits[0])
        else:
            why = Message("minibridge/worksheet.no_fit")
        answer = Message("minibridge/worksheet.guidelines_give", contract=best, points=side.points, why=why)
        return Exercise(Message("minibridge/worksheet.which_contract", kind=best.kind), answer)

    def _stand_in(self) -> Message | None:
        """Other words for the contract, if it is the answer to a question."""
        contract, side = self.outcome.contract, partnership_of(self.outcome)
        asked = [quiz for stop in self.stops for quiz in stop.quizzes if quiz.part == "contract"]
        if asked:
            is_answer = contract and any(list(quiz.right) == [contract.words] for quiz in asked)
            return Message("minibridge/worksheet.as_asked") if is_answer else None
        if not self._may_ask_contract:
            return None
        is_advised = side and advised_contracts(side, self.outcome.rules.options)[0] == contract
        return Message("minibridge/worksheet.as_advised") if is_advised else None

    def the_contract(self) -> Message:
        return self._stand_in() or super().the_contract()

    def before_a_card(self, at: Position) -> Message | None:
        """Everyone has heard the points of the hands that are not shown."""
        opening, seats = self.outcome.opening, () if self.asks_about("points") else ALL_SEATS
        heard = ((seat, opening.points_of([seat])) for seat in seats if seat not in self.seen)
        points = tuple((seat, count) for seat, count in heard if count is not None)
        announced = Message("minibridge/worksheet.announced", points=points)
        return sentences(
            super().before_a_card(at), announced if points and self.outcome.deal.points else None
        )

    def lead_in(self, stop: Stop, quiz: Quiz, seat: Seat) -> Message | None:
        if quiz.part == "contract":
            return Message("minibridge/worksheet.you_declare", seat=seat)
        return super().lead_in(stop, quiz, seat)
