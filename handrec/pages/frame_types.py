"""The shape of the player's data. A `TextId` is a place in `Shared.texts`, and a card is its code."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from handrec.model.seating import Seat

TextId = int
Values = tuple[TextId, list[tuple[TextId, str]]]  # a heading; then each result, best first, and its cards
TrickData = tuple[
    list[tuple[Seat, str]], Seat, Sequence[int]
]  # the cards, the winner, and each side's tricks


class BetterLineData(TypedDict):
    offer: TextId
    title: TextId
    tricks: list[TrickData]  # the first begins with the better card


class WrongData(TypedDict):
    moves: Sequence[str]
    reason: TextId
    html: str  # the author's notes on the move
    result: TextId
    tricks: list[TextId]


class HomeworkData(TypedDict):
    """A deal's part in the marks of a quiz."""

    id: str  # it changes with the cards and the questions
    name: str
    idea: str
    stops: list[int]  # at which the pupil is asked
    says: str | None  # whose seat the pupil takes, if that needs saying


class QuizData(TypedDict):
    html: str
    choices: list[tuple[str, str]]  # each move, and its name
    grid: NotRequired[list[tuple[str, str]]]  # for contracts: the row of each choice, and its strain
    right: dict[str, TextId]  # each move that counts, and what is said to it
    answer: str | None
    costs: dict[str, TextId]
    why: str  # the author's notes on the right move, as HTML
    wrong: list[WrongData]
    harmless: list[str]  # a lesson's cards that are not asked for and do not cost the contract: never marked


class Said(TypedDict):
    """A bid, a call or an announcement."""

    seat: Seat | None
    text: str
    alert: NotRequired[bool]
    blind: NotRequired[bool]  # made before the player had looked at the hand
    meaning: NotRequired[str]  # as HTML
    shows: NotRequired[TextId]  # what the system says of a call that the record does not explain


class Status(TypedDict, total=False):
    """What the script carries from frame to frame. A frame leaves out what stays as it was."""

    hands: list[tuple[str, ...]]  # by seat and by suit, with the cards that have been played
    sizes: list[int]  # by seat, how many cards it began with, known or not
    played: int
    gathered: int  # how many of the cards played have left the table
    spoken: int
    dummy: bool
    trick: int
    tricks: Sequence[int] | None  # by side
    won: Sequence[int] | None  # by seat
    total: TextId
    contract: TextId
    settled: bool
    rule: int  # a place in `Shared.rules`
    sitter: Seat  # whose view the pupil of a quiz has
    given: bool  # that rule was stated a moment ago


class Frame(Status, total=False):
    kind: str
    what: TextId
    next: TextId
    blind: TextId  # `next`, for a reader who cannot see the hand
    barred: TextId
    unplayed: TextId  # the answer to a touch on a legal card, where the record has no next card
    blindRule: int
    turn: Seat
    mover: Seat  # who plays for `turn`, if another does
    legal: str
    closing: Literal["laid-out", "as-left"]
    winner: Seat
    tried: tuple[Seat, str]
    insight: TextId
    count: TextId  # for those who see declarer's hand
    record: tuple[int, str]  # how many lines of the last frame's record stand, and the text after them
    problem: str
    advice: str
    notes: str
    quiz: QuizData
    values: Values
    better: BetterLineData


class LineOfPlay(TypedDict):
    """A deal as it was played, or one of its variations."""

    name: str | None
    board: str | None  # what the table is called, among others
    contract: str
    result: str
    plaque: list[str]  # the result again, a part to a line
    seats: Sequence[Seat]
    sides: list[str]
    players: Sequence[str | None]
    dealer: Seat | None
    declarer: Seat | None
    dummy: Seat | None
    firstTrick: int
    trumps: int | None  # a place among a hand's suits
    vulnerable: list[Seat]
    others: list[TextId]  # by the seat that is to play, the answer to a touch on another hand; then by nobody
    plays: list[tuple[Seat, str]]
    said: list[Said]
    auction: bool
    frames: list[Frame]
    homework: NotRequired[HomeworkData]


class Shared(TypedDict):
    """What all the deals of a page refer to."""

    texts: list[str]
    rules: list[tuple[str, str, str]]  # the name, the sentence and the anchor
    cards: dict[str, tuple[str, str]]  # as it is written, and as it is spoken
    suits: dict[str, str]
    seats: Sequence[str]
    initials: Sequence[str]
    words: Mapping[str, object]
