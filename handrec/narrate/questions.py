"""The author's questions, with the answers that count as right."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from handrec.engine.game import AnyGame
from handrec.engine.notes import answer_cards
from handrec.engine.outcome import Outcome
from handrec.engine.results import Turn
from handrec.engine.steps import Played, Position
from handrec.model.cards import CODES, SMALL_MASKS, Card, cards_in, is_real
from handrec.model.problems import Unreadable
from handrec.model.record import Deal
from handrec.model.words import Message
from handrec.narrate.notes import Note

_MOST_ANSWERS = 40


class Quiz(NamedTuple):
    """Its moves are spelt as in a text record."""

    question: Note
    part: str | None  # the kind of move that is asked for, if the reader can make one
    choices: Sequence[tuple[str, Message]] = ()  # for a move that is not a card: each, and its name
    named: Sequence[str] = ()  # the answers as the author gave them, or the move that was made
    right: Sequence[str] = ()  # and every card equal to one of those
    answer: Message | None = None
    costs: Mapping[str, int] | None = None
    made: str | None = None  # the move that the record goes on with


def theme_of(deal: Deal) -> str | None:
    """What a deal was dealt to teach."""
    tag = deal.details().tag("Theme")
    return tag.value if tag else None


def lesson_asks_in(deal: Deal) -> set[str]:
    """The parts of the record that hold a lesson's questions. A deal with no theme has none."""
    return {mark.spot[0] for mark in deal.marks if mark.kind == "question" and theme_of(deal)}


def card_quiz(
    at: Position, question: Note, costs: Mapping[Card, int] | None, *, is_lesson: bool = False
) -> Quiz:
    """A lesson's opening lead goes by the textbook, since partner reads which of equal cards is led."""
    is_exact = is_lesson and not at.index and bool(question.answer)
    named = [at.card] if isinstance(at, Played) else []
    if question.answer:
        with suppress(Unreadable):
            named = list(filter(is_real, answer_cards(question.answer)))
    right = 0
    for card in named:
        if at.legal >> card & 1:
            right |= 1 << card if is_exact else at.known.equals(at.seat, card, at.trick)
    return Quiz(
        question,
        "play",
        named=[CODES[card] for card in named],
        right=[CODES[card] for card in cards_in(right)],
        answer=Message("labels.cards_answer", cards=tuple(named)) if named else None,
        costs={CODES[card]: cost for card, cost in costs.items()} if costs and not is_exact else None,
        made=CODES[at.card] if isinstance(at, Played) else None,
    )


def spoken_quiz(game: AnyGame, turn: Turn | None, question: Note, made: str | None) -> Quiz:
    if turn is None:
        return Quiz(question, None)

    def meaning(move: str) -> Deal | None:
        with suppress(Unreadable):
            return game.with_move(Deal(), turn, move.strip())
        return None

    # Several answers are apart by commas or `or`, or by spaces where each is one word.
    phrases = re.split(r"[,;]|\bor\b", question.answer or made or "")[:_MOST_ANSWERS]
    moves = [
        move for words in phrases for move in ([words] if meaning(words) else words.split()[:_MOST_ANSWERS])
    ]
    answers = list(map(meaning, moves))
    names = {move: game.move_name(turn, move) for move in turn.moves}
    right = [move for move in turn.moves if meaning(move) in answers]
    answer = Message("labels.moves_answer", moves=tuple(names[move] for move in right)) if right else None
    recorded = next((move for move in turn.moves if made and meaning(move) == meaning(made)), None)
    return Quiz(question, turn.part, list(names.items()), right, right, answer, made=recorded)


def praise(quiz: Quiz, outcome: Outcome, at: Position | None) -> dict[str, Message]:
    """Every move that counts as right, with what to tell the pupil who makes it."""
    reasons = dict.fromkeys((move for move, cost in (quiz.costs or {}).items() if not cost), "free")
    if isinstance(at, Played) and not quiz.question.answer:
        reasons |= dict.fromkeys((CODES[card] for card in _spare_cards(outcome, at)), "spare")
    reasons |= dict.fromkeys(quiz.right, "equal")
    reasons |= dict.fromkeys((move for move in quiz.named if move in quiz.right), "named")

    def name(move: str) -> Message:
        if quiz.choices:
            return dict(quiz.choices)[move]
        return Message("labels.the_card", card=CODES.index(move))

    return {
        move: Message(
            "labels.right",
            reason=reason,
            move=name(move),
            instead=name(quiz.made) if quiz.made and quiz.made != move else None,
            as_good=quiz.made in reasons,
        )
        for move, reason in reasons.items()
    }


def _spare_cards(outcome: Outcome, at: Played) -> Iterator[Card]:
    """Declarer's small cards that could change places with this one, and leave every trick to its winner.

    A defender's small cards are not alike, since they signal.
    """
    pack, declarer = at.known.pack, outcome.declarer
    if outcome.opening.player_of(at.seat) != declarer:
        return
    small = at.legal & pack.masks[pack.suit[at.card]] & sum(SMALL_MASKS)
    for other in outcome.steps.cards[at.index + 1 :]:
        if small >> at.card & small >> other.card & 1:
            swap = {at.card: other.card, other.card: at.card}
            tricks = ([each.card for each in trick.cards] for trick in outcome.steps.tricks)
            if all(pack.winner([swap.get(c, c) for c in cards]) == pack.winner(cards) for cards in tricks):
                yield other.card
