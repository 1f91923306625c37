"""What a game can teach, and what any lesson holds."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import ClassVar, Literal, NamedTuple

from handrec.engine.game import AnyGame
from handrec.engine.outcome import Outcome
from handrec.model.cards import CODES, Card, cards_in
from handrec.model.record import Deal, Head, Mark, Tag
from handrec.model.seating import Seat
from handrec.model.words import Message
from handrec.narrate.refutations import Refutation
from handrec.narrate.stops import Stop
from handrec.robots.host import Host

Role = Literal["declarer", "defender", "bidder", "player"]

THEME_TAG, PUPIL_TAG, EXCEPTION_TAG = "Theme", "Pupil", "Exception"
_HARMLESS_TAG = "Harmless"  # such as `17:C9 17:SA`, by the place in the play
_SEATS = ("N", "E", "S", "W")


class Topic(NamedTuple):
    """A theme, as its game's catalogue lists it."""

    name: str
    role: Role  # the pupil's
    line: Message  # the idea, in a line
    needs_solver: bool = False
    needs_system: bool = False
    has_exception: bool = False  # whether there are deals that look like it, on which the idea is wrong


class Lesson(NamedTuple):
    dealt: Deal  # from `tagged`
    played: Deal  # with a question at each decision, and a note on the right answer
    mistake: Deal  # a variation of it, with a note on the wrong answer

    def record(self, *, play: bool, both_ways: bool) -> Deal:
        if both_ways:
            return replace(self.played, variations=(self.mistake,))
        return self.played if play else self.dealt


class Teacher(ABC):
    """A game with themes has a subclass of this among its parts."""

    topics: ClassVar[tuple[Topic, ...]]  # in an order in which they can be taught

    def __init__(self, host: Host) -> None:
        self.host = host

    @abstractmethod
    def check(self, theme: str) -> None:
        """Raises RequestError if the rules or the robot's orders rule the theme out."""

    def lacks(self, theme: str, board: Deal) -> Message | None:
        """Why the board's bidding system cannot teach the theme, if it cannot."""
        return None

    @abstractmethod
    def lesson(self, theme: str, board: Deal, random: Random) -> Lesson:
        """Cards for a board that has none. Raises RequestError if none are found."""

    def exception(self, theme: str, board: Deal, random: Random) -> Lesson:
        """A lesson in which the theme's idea is the mistake, for a topic that has one."""
        raise NotImplementedError

    def refutations(self, lesson: Outcome, stop: Stop, moves: Sequence[str]) -> Iterator[Refutation]:
        """Where these wrong answers lead. Cards that the solver can play out are not asked about."""
        return iter(())


def teacher_type(game: AnyGame) -> type[Teacher] | None:
    return game.parts.teacher()


def topics_of(game: AnyGame) -> dict[str, Topic]:
    teacher = teacher_type(game)
    return {topic.name: topic for topic in teacher.topics} if teacher else {}


def tagged(board: Deal, theme: str, pupil: Seat, *, is_exception: bool = False) -> Deal:
    tags = [Tag(THEME_TAG, theme), Tag(PUPIL_TAG, _SEATS[pupil])]
    tags += [Tag(EXCEPTION_TAG, "yes")] * is_exception
    return replace(board, own=Head(tags=(*tags, *filter(None, [board.own.tag(_HARMLESS_TAG)]))))


def with_harmless(lesson: Deal, cards: Mapping[int, Sequence[Card]]) -> Deal:
    """For a quiz with no solver: by each question's place, the cards that do not cost the contract."""
    listed = " ".join(f"{place}:{CODES[card]}" for place in cards for card in cards[place])
    tags = (*lesson.own.tags, Tag(_HARMLESS_TAG, listed))
    return replace(lesson, own=replace(lesson.own, tags=tags)) if listed else lesson


def listed_as_harmless(lesson: Deal, place: int) -> list[Card]:
    tag = lesson.own.tag(_HARMLESS_TAG)
    listed = tag.value.split() if tag else ()
    return [card for card, code in enumerate(CODES) if f"{place}:{code}" in listed]


def pupil_of(deal: Deal) -> Seat | None:
    """Whose lesson it is. A declarer answers for dummy too."""
    tag = deal.own.tag(PUPIL_TAG)
    return _SEATS.index(tag.value) if tag and tag.value in _SEATS else None


def before_the_play(deal: Deal) -> Deal:
    """A lesson with no card played and no contract named, from which to try another line."""
    return Deal(
        deal.head,
        own=deal.own,
        label=deal.label,
        dealer=deal.dealer,
        vul=deal.vul,
        hands=deal.hands,
        points=deal.points,
    )


def asked_at(place: int, question: Message, answers: int, why: Message) -> tuple[Mark, Mark]:
    """A question on the card at this place in the play, and the reason for its answers."""
    spot, codes = ("play", place), " ".join(CODES[card] for card in cards_in(answers))
    return Mark("question", spot, str(question), before=True, answer=codes), Mark("note", spot, str(why))


def mistake_at(place: int, line: Outcome, name: Message, why: Message) -> Deal:
    """A line as a variation, from the trick of its wrong card, which has the reason as a note."""
    deal, size = line.deal, line.seating.size
    shared = place // size
    return Deal(
        own=Head(title=str(name)),
        play=deal.play[shared * size :],
        leaders=deal.leaders[shared:],
        trick_size=size,
        first_trick=shared + 1,
        marks=(Mark("note", ("play", place - shared * size), str(why)),),
    )
