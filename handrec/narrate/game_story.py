"""A game's thread through a story. This one tells a plain trick game, and a game's `story` may extend it."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from handrec.analysis.themes import Theme
from handrec.analysis.turning_points import TurningPoint
from handrec.engine.outcome import Outcome
from handrec.model.seating import BySide, Seating
from handrec.model.words import Message
from handrec.narrate.cast import Cast
from handrec.narrate.plot import Plot
from handrec.narrate.wording import results_of

T = TypeVar("T")
Sentences = Iterator[Message]


class GameStory:
    plot_type: type[Plot] = Plot

    def __init__(
        self,
        outcome: Outcome,
        turning_points: Sequence[TurningPoint] | None = None,
        main: Outcome | None = None,
    ) -> None:
        """For a variation, `main` is the deal that it departs from."""
        self.main = main
        self.outcome, self.seating, self.turning_points = outcome, outcome.seating, turning_points

    @cached_property
    def cast(self) -> Cast:
        return Cast(self.outcome)

    # Before the play

    def paragraphs(self) -> Iterator[Sentences]:
        if self.outcome.holdings:
            yield self._position(self.outcome.holdings.size) if self.outcome.deal.ending else self.opening()

    def opening(self) -> Sentences:
        yield from self.who_deals()
        if self.outcome.trumps is not None:
            yield Message("story.trumps", suit=self.outcome.trumps)

    def who_deals(self) -> Sentences:
        if self.outcome.dealer is not None:
            yield Message("story.deals", dealer=self.outcome.dealer)

    def _position(self, cards: int) -> Sentences:
        outcome = self.outcome
        yield Message("story.ending", cards=cards, trumps=outcome.trumps)
        if outcome.opening.leader is not None and not outcome.cards_played:
            yield Message("story.on_lead", seat=outcome.opening.leader)

    def terms(self) -> Hashable:
        """What the play is for. A variation that changes this tells its `departure`."""
        return None

    def departure(self) -> Sentences:
        return iter(())

    def advice(self) -> list[Message]:
        return []

    def count(self) -> Message | None:
        """The tricks in sight as the play begins. It gives nothing of the play away."""
        return None

    def plan(self) -> Message | None:
        """The count as a story tells it, which may favour what the play goes on to use."""
        return self.count()

    # The play

    def tells(self, theme: Theme) -> bool:
        """Whether the theme is in this deal, and the story finds room for it."""
        return theme.is_in(self.outcome)

    def highlights(self, start: int) -> list[Message]:
        """The play after `start` tricks, told by what decided it. With none, it is told trick by trick."""
        return []

    def key_moment(self) -> Message | None:
        """What the solver's turning points come to, if more can be said than a list of them."""
        return None

    def tally(self, won: BySide) -> Message:
        """The tricks so far, when the sides are not level."""
        return Message("story.tally", tricks=sum(won), won=by_side(self.seating, won))

    def claim(self, won: BySide) -> Message | None:
        """How the play ends early, if the players agreed on the rest."""
        return None

    # The result

    def closing(self) -> Sentences:
        outcome, deal = self.outcome, self.outcome.deal
        if outcome.tricks:
            yield from self._result()
        elif not deal.play and self.is_ready():
            stated = bool(deal.result or deal.claim is not None or deal.tricks or deal.score)
            yield Message("story.no_play", stated=stated)

    def is_ready(self) -> bool:
        """Whether all is settled that must come before the play."""
        return True

    def reckoning(self) -> Sentences:
        """Where the tricks came from. It stands between their count and the score."""
        return iter(())

    def hindsight(self) -> Sentences:
        """What else the deal might have scored."""
        return iter(())

    def _result(self) -> Sentences:
        outcome, results = self.outcome, results_of(self.outcome)
        if not outcome.deal.play and any(outcome.deal.hands):
            yield Message("story.play_not_recorded")
        if outcome.revokes:
            yield results.penalty
        yield results.tricks
        yield from self.reckoning()
        if outcome.working:
            yield results.scores
        yield from self.hindsight()
        yield results.standing


def by_side(seating: Seating, values: Sequence[T]) -> tuple[tuple[str, T], ...]:
    """Each value with its side's code, for a message."""
    return tuple(zip(seating.side_codes, values, strict=True))
