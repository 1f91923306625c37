"""Why an answer is wrong, and what follows from it: by the author's variation, or else by the solver."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from handrec.analysis.best_play import Line, best_line
from handrec.analysis.open_table import OpenTable, Solver
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Position
from handrec.model.cards import CODES, Card, cards_in
from handrec.model.seating import same_side
from handrec.model.words import Message, sentences
from handrec.narrate.notes import Note
from handrec.narrate.questions import Quiz, spoken_quiz, theme_of
from handrec.narrate.stops import Stop
from handrec.narrate.wording import results_of


class Refutation(NamedTuple):
    moves: Sequence[str]  # those that it is true of
    reason: Message | None
    notes: Sequence[Note]  # the author's, on the wrong move
    result: Message
    tricks: Sequence[Message]  # the play that follows, from this trick on


def notes_on(quiz: Quiz, notes: Sequence[Note]) -> list[Note]:
    """Those that follow the move that is asked for, and so explain it."""
    if not quiz.question.before:
        return []
    return [n for n in notes if n.spot == quiz.question.spot and n.kind != "question" and not n.before]


def by_variation(outcome: Outcome, stop: Stop, line: Outcome, notes: Sequence[Note]) -> list[Refutation]:
    """If this line parts from the deal at the move that is asked for. `notes` are the line's own."""
    quiz, at, moves = stop.quizzes[-1], stop.choice.position, _parting_moves(outcome, stop, line)
    if not moves or line.faults:
        return []
    title, results = line.deal.own.title, results_of(line)
    cards = [each.card for each in line.steps.cards[at.index :]] if at else []
    is_lesson = theme_of(outcome.deal)  # its note has named the contract, or the price
    is_news, has_score = not (at or is_lesson) and line.contract, not (line.contract or is_lesson)
    result = sentences(
        Message("quiz.leads_to", contract=results.contract) if is_news else None,
        sentences(results.tricks, results.scores if has_score else None) if line.tricks else None,
    )
    tricks = what_follows(line, stop)
    # A lesson's title for a call or a contract only repeats the answer that was given.
    reason = Message("quiz.mistake", name=title) if title and (at or not is_lesson) else None
    found = Refutation(moves, reason, notes_on(quiz, notes), result, tricks)
    if not cards or len(moves) == 1:
        return [found]
    # The notes and the play name the line's own card, which may not be the one that was touched.
    own, alike = CODES[cards[0]], sentences(Message("quiz.same_as", card=cards[0]), reason)
    return [
        found._replace(moves=[own]),
        found._replace(moves=[move for move in moves if move != own], reason=alike),
    ]


def what_follows(line: Outcome, stop: Stop) -> list[Message]:
    """Any calls and cards of a line, from the move that is asked for."""
    at, calls = stop.choice.position, line.deal.auction[stop.spoken :]
    played = () if line.irregular else line.steps.cards[at.index if at else 0 :]
    return [
        *([Message("quiz.calls", calls=calls)] if calls and not at else ()),
        *(_tricks(line, played[0], [each.card for each in played]) if played else ()),
    ]


def _parting_moves(outcome: Outcome, stop: Stop, line: Outcome) -> list[str]:
    at, turn, question = stop.choice.position, stop.choice.turn, stop.quizzes[-1].question
    ours, theirs = ([each.move for each in way.steps.spoken] for way in (outcome, line))
    if line.deal.hands != outcome.deal.hands or ours[: stop.spoken] != theirs[: stop.spoken]:
        return []
    if at:
        is_shared = line.contract == outcome.contract and line.declarer == outcome.declarer
        if not is_shared or line.deal.play[: at.index] != outcome.deal.play[: at.index]:
            return []
        played = line.steps.cards[at.index : at.index + 1]
        equals = at.known.equals(at.seat, played[0].card, at.trick) if played else 0
        return [CODES[card] for card in cards_in(equals)]
    move = next(iter(theirs[stop.spoken :]), line.contract.words if line.contract else None)
    made = spoken_quiz(outcome.rules.game, turn, question, move).made
    return [made] if made else []


def harmless(outcome: Outcome, at: Position, solver: Solver) -> list[Card]:
    """The cards that leave the contract's fate as it was. The textbook judges an opening lead."""
    target = outcome.opening.target
    if not (at.index and target):
        return []
    values = solver.values(OpenTable.at(at))
    makes = {card: _declarers_tricks(outcome, at, tricks) >= target for card, tricks in values.items()}
    return [card for card in values if makes[card] == makes[max(values, key=values.__getitem__)]]


def by_solver(outcome: Outcome, at: Position, cards: Sequence[Card], solver: Solver) -> Iterator[Refutation]:
    """For each of these cards, with its equals."""
    from handrec.analysis.why import explain

    table, left = OpenTable.at(at), set(cards)
    values = solver.values(table)
    # A lesson has its own plan for declarer, and one made with all cards seen may go against it.
    has_plan = theme_of(outcome.deal) and outcome.opening.player_of(at.seat) == outcome.declarer
    for card in sorted(cards):
        if card not in left:
            continue
        alike = [each for each in cards_in(at.known.equals(at.seat, card, at.trick)) if each in left]
        left -= set(alike)
        moves, cost = [CODES[each] for each in alike], max(values.values()) - values[card]
        if not cost:
            yield Refutation(moves, None, (), Message("quiz.costs_nothing"), ())
            continue
        found = (
            explain(outcome, replace(at, card=card), solver)
            if isinstance(at, Played) and not has_plan
            else None
        )
        result = _result(outcome, at, values[card], cost)
        line = best_line(table, card, solver)
        reason = (found.cause if found else None) or _defenders_tricks(outcome, line)
        yield Refutation(moves, reason, (), result, list(_tricks(outcome, at, line.cards)))


def _defenders_tricks(outcome: Outcome, line: Line) -> Message | None:
    """Where no cause is proved, a lesson's pupil is told which tricks the defenders go on to take."""
    declarer = outcome.declarer
    if declarer is None or not theme_of(outcome.deal):
        return None
    theirs = [trick for trick in line.tricks if not same_side(trick.winner, declarer)]
    suits = Counter(trick.suit for trick in theirs if not trick.is_ruffed)
    return Message("quiz.defenders_take", suits=tuple(suits.items()), ruffs=len(theirs) - suits.total())


def _result(outcome: Outcome, at: Position, to_come: int, cost: int) -> Message:
    target = outcome.opening.target
    if outcome.declarer is None or target is None or outcome.deal.ending:
        return Message("labels.cost", tricks=cost)
    won = _declarers_tricks(outcome, at, to_come)
    return Message("quiz.at_best", cost=cost, tricks=won, over=won - target)


def _declarers_tricks(outcome: Outcome, at: Position, to_come: int) -> int:
    """In all, if the side on play takes so many more."""
    declarer = outcome.declarer
    assert declarer is not None
    won = sum(same_side(trick.winner, declarer) for trick in outcome.steps.tricks[: at.trick_number])
    return won + (to_come if same_side(at.seat, declarer) else OpenTable.at(at).tricks_left - to_come)


def _tricks(outcome: Outcome, at: Position, cards: Sequence[Card]) -> Iterator[Message]:
    size, pack, seating = outcome.seating.size, at.known.pack, outcome.seating
    played, leader = (*at.trick, *cards), seating.left_of(at.seat, size - len(at.trick))
    for start in range(0, len(played), size):
        trick, number = (
            played[start : start + size],
            at.trick_number + start // size + outcome.deal.first_trick,
        )
        winner = seating.left_of(leader, pack.winner(trick))
        yield Message(
            "quiz.trick",
            number=number,
            leader=leader,
            cards=trick,
            winner=winner if len(trick) == size else None,
        )
        leader = winner
