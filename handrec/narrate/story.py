"""A deal's story, as the blocks that a layout sets out in order."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from handrec.analysis.turning_points import TurningPoint
from handrec.engine.outcome import Outcome
from handrec.engine.rule_words import rule_sentence
from handrec.engine.steps import TakenBack
from handrec.model.problems import Problem
from handrec.model.record import HEAD_PARTS
from handrec.model.words import Message, sentences
from handrec.narrate.game_story import GameStory, Sentences
from handrec.narrate.notes import Note
from handrec.narrate.passages import Passage, passages_of

_SETTING = (*HEAD_PARTS, "dealer", "vul", "ending", "trumps", "hands")
_OPENING = ("bids", "points", "auction", "contract", "declarer")


class Prose(NamedTuple):
    text: Message
    kind: Literal["paragraph", "advice", "analysis"] = "paragraph"


class Notes(NamedTuple):
    notes: Sequence[Note]
    placed: bool = False  # each is shown with its trick
    kind: Literal["notes"] = "notes"


class Mistake(NamedTuple):
    problem: Problem
    expected: bool
    kind: Literal["fault"] = "fault"


Block = Prose | Notes | Mistake


def thread_of(
    outcome: Outcome, turning_points: Sequence[TurningPoint] | None = None, main: Outcome | None = None
) -> GameStory:
    return (outcome.rules.game.parts.story() or GameStory)(outcome, turning_points, main)


def themes_told(outcome: Outcome) -> set[str]:
    """The themes of a deal that its story finds room for."""
    thread = thread_of(outcome)
    return {theme.name for theme in outcome.rules.game.parts.themes() if thread.tells(theme)}


def story_of(
    outcome: Outcome,
    notes: Sequence[Note],
    main: Outcome | None = None,
    turning_points: Sequence[TurningPoint] | None = None,
) -> list[Block]:
    """A variation leaves out what it shares with `main`, its deal."""
    thread = thread_of(outcome, turning_points, main)
    passages = passages_of(thread, main)
    # An explained call is a footnote to the auction.
    notes = [note for note in notes if note.kind != "explanation" or note.spot[0] != "auction"]
    placed = (*_SETTING, *_OPENING, "play") if passages else (*_SETTING, *_OPENING)
    # What decided the deal opens the story, unless it might answer a question.
    key_moment = thread.key_moment()
    opens = key_moment if not _questions(notes) else None
    blocks: list[Block] = [
        Notes([note for note in notes if note.spot[0] in _SETTING]),
        *([Prose(opens, "analysis")] if opens else []),
        *_before_the_play(thread, main, [note for note in notes if note.spot[0] in _OPENING]),
        *_the_play(thread, main, passages, [note for note in notes if note.spot[0] == "play"]),
        *(() if opens else _afterword(thread, key_moment)),
        *(Prose(sentences(*_taken_back(outcome, slip))) for slip in outcome.steps.taken_back),
        *(Mistake(problem, problem in outcome.expected) for problem in outcome.faults),
        *_paragraph(() if outcome.halted else thread.closing()),
        Notes([note for note in notes if note.spot[0] not in placed]),
    ]
    return [block for block in blocks if not isinstance(block, Notes) or block.notes]


def _paragraph(said: Iterable[Message]) -> list[Prose]:
    said = tuple(said)
    return [Prose(sentences(*said))] if said else []


def _questions(notes: Iterable[Note]) -> list[Note]:
    return [note for note in notes if note.kind == "question"]


def _remarks(notes: Iterable[Note]) -> list[Note]:
    return [note for note in notes if note.kind != "question"]


def _has_own_terms(thread: GameStory, main: Outcome | None) -> bool:
    return not main or thread.terms() != thread_of(main).terms()


def _before_the_play(thread: GameStory, main: Outcome | None, notes: Sequence[Note]) -> Iterator[Block]:
    """A question comes before the paragraph that answers it. The last paragraph names the contract."""
    is_told = _has_own_terms(thread, main)
    paragraphs = [] if not is_told else [thread.departure()] if main else list(thread.paragraphs())
    yield Notes([note for note in _questions(notes) if note.spot[0] != "contract"])
    for paragraph in paragraphs[:-1]:
        yield from _paragraph(paragraph)
    yield Notes([note for note in _questions(notes) if note.spot[0] == "contract"])
    for paragraph in paragraphs[-1:]:
        yield from _paragraph(paragraph)
    if is_told and (advice := thread.advice()):
        yield Prose(sentences(*advice), "advice")
    yield Notes(_remarks(notes))


def _the_play(
    thread: GameStory, main: Outcome | None, passages: Sequence[Passage], notes: Sequence[Note]
) -> Iterator[Block]:
    size = thread.seating.size
    # The plan would answer a question, so those of the first passage come before it.
    early = [
        note
        for first in passages[:1]
        for note in _questions(notes)
        if first.until is None or note.spot[1] < first.until * size
    ]
    notes = [note for note in notes if note not in early]
    yield Notes(early, placed=True)
    if _has_own_terms(thread, main) and (plan := thread.plan()):
        yield Prose(plan)
    for passage in passages:
        end = None if passage.until is None else passage.until * size
        here = [note for note in notes if end is None or note.spot[1] < end]
        yield Notes(_questions(here), placed=True)
        yield from _paragraph(passage.sentences)
        yield Notes(_remarks(here), placed=True)
        notes = [note for note in notes if end is not None and note.spot[1] >= end]


def _afterword(thread: GameStory, key_moment: Message | None) -> Iterator[Block]:
    if thread.turning_points is not None:
        yield Prose(key_moment, "analysis") if key_moment else _analysis(thread, thread.turning_points)


def _taken_back(outcome: Outcome, slip: TakenBack) -> Sentences:
    trick = slip.position.trick_number + outcome.deal.first_trick
    yield Message("story.taken_back", trick=trick, seat=slip.seat, card=slip.card)
    if slip.rule == "turn":
        yield Message("story.out_of_turn", seat=slip.seat)
    elif slip.rule:
        yield rule_sentence(outcome.rules, slip.rule)


def _analysis(thread: GameStory, points: Sequence[TurningPoint]) -> Prose:
    seating = thread.seating
    costs = tuple(
        Message(
            "story.costs",
            card=thread.cast.card(point.seat, point.card),
            trick=point.trick,
            side=seating.side_codes[seating.side_of(point.seat)],
            cost=point.cost,
            better=point.better if len(point.better) < 4 else (),
        )
        for point in points
    )
    return Prose(Message("story.all_cards_seen", costs=costs), "analysis")
