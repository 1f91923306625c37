"""Notes, questions and variations at any move, written for an author who types no syntax."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from handrec.engine.outcome import Outcome
from handrec.engine.results import Spoken, Turn
from handrec.formats.text.marks import mark_of
from handrec.formats.text.write import mark_words, write
from handrec.model.cards import CODES
from handrec.model.contracts import ALL_PASS, PASS
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Head, Mark, MarkKind, Spot
from handrec.model.words import Message
from handrec.narrate.notes import Note
from handrec.narrate.questions import card_quiz, spoken_quiz
from handrec.narrate.stops import Stop
from handrec.studio.draft import Draft
from handrec.studio.taps import CANNOT_EDIT, cards_open, lawful, pencil_for, turn_of
from handrec.studio.text_editor import TextEditor

NO_SUCH_MOVE = Message("studio/record.no_such_move")
_ON_THE_HANDS: Spot = ("hands", 3)
_VARIED = ("bids", "auction", "contract", "play")  # an announcement is a fact, and no choice


# The moves


def moves_of(draft: Draft) -> list[Spoken]:
    """Those of the line in hand, and last the one that is due, with no move."""
    line = draft.line
    said = (each for each in line.steps.spoken if each.turn.part != "passed")
    moves = [each._replace(move=PASS) if each.move == ALL_PASS else each for each in said]
    moves += [
        Spoken(Turn(each.seat, "play", cards_open(line, each)), CODES[each.card], ("play", each.index))
        for each in line.steps.cards
    ]
    turn = turn_of(line)
    if not turn or turn.part == "passed":
        return moves
    return [*moves, Spoken(turn, "", (turn.part, sum(each.turn.part == turn.part for each in moves)))]


def moves_before(moves: Sequence[Spoken], stop: Stop) -> int:
    said = sum(each.turn.part != "play" and bool(each.move) for each in moves)
    return min(stop.spoken, said) if stop.phase == "before" and not stop.settles else said + stop.played


def _own_spot(draft: Draft, move: Spoken) -> Spot | None:
    """Where the line's own text has the move. None if it has it from the deal above, or not at all."""
    (part, index), own = move.spot, draft.written
    if part == "play":
        index -= len(draft.line.deal.play) - len(own.play)
    return (part, index) if move.move and index >= 0 and getattr(own, part) else None


def _mark_at(draft: Draft, kind: MarkKind, move: Spoken | None) -> Mark | None:
    """The one that a second visit changes."""
    marks = [mark for mark in draft.written.marks if mark.kind == kind]
    if move is None:
        parts = ("hands",) if any(draft.written.hands) else ("top", "dealer", "vul")
        return next((mark for mark in marks if mark.spot[0] in parts), None)
    if not move.move:
        return next((mark for mark in marks if not mark.before), None)
    spot = _own_spot(draft, move)
    return next((mark for mark in marks if mark.spot == spot and mark.before == (kind == "question")), None)


def _name(line: Outcome, turn: Turn, move: str) -> Message:
    if turn.part == "play":
        return Message("studio/record.card", card=CODES.index(move))
    return line.rules.game.move_name(turn, move)


def _named_answers(line: Outcome, move: Spoken, mark: Mark) -> Sequence[str]:
    question = Note("question", mark.text, mark.spot, mark.answer)
    if move.turn.part != "play":
        return spoken_quiz(line.rules.game, move.turn, question, move.move or None).named
    position = line.steps.cards[move.spot[1]] if move.move else line.steps.end
    return card_quiz(position, question, None).named if position else ()


def places(draft: Draft, kind: str) -> list[dict[str, Any]]:
    """Where one of this kind can go, with what stands there now. `at` is None for the hands."""
    line, found = draft.line, list[dict[str, Any]]()
    players, size = line.deal.details().players, line.seating.size
    if kind == "note" and not draft.way:
        mark = _mark_at(draft, "note", None)
        name = str(Message("studio/record.on_the_hands"))
        found.append({"at": None, "name": name, "words": mark.text if mark else "", "moves": [], "right": []})
    for at, move in enumerate(moves_of(draft)):
        if not _takes(draft, kind, move):
            continue
        turn = move.turn
        label = Message(
            "studio/record.move_place",
            trick=line.deal.first_trick + move.spot[1] // size if turn.part == "play" else None,
            number=at + 1,
            seat=turn.seat,
            players=players,
            move=_name(line, turn, move.move) if move.move else None,
        )
        mark = None if kind == "variation" else _mark_at(draft, _kind(kind), move)
        offered = {"note": (), "question": turn.moves}.get(kind, _others(move))
        right = _named_answers(line, move, mark) if mark and kind == "question" else [move.move]
        found.append(
            {
                "at": at,
                "name": str(label),
                "words": mark.text if mark else "",
                "moves": [(each, _face(line, turn, each)) for each in offered],
                "right": [each for each in right if each in offered],
            }
        )
    return found


def _face(line: Outcome, turn: Turn, move: str) -> dict[str, str] | str:
    return {"card": move} if turn.part == "play" else str(_name(line, turn, move))


def _kind(name: str) -> MarkKind:
    return "question" if name == "question" else "note"


def _others(move: Spoken) -> list[str]:
    return [each for each in move.turn.moves if each != move.move]


def _takes(draft: Draft, kind: str, move: Spoken) -> bool:
    if kind == "variation":
        return move.turn.part in _VARIED and bool(_others(move))
    return _own_spot(draft, move) is not None if move.move else kind == "question"


def _move_at(draft: Draft, kind: str, at: int) -> Spoken:
    moves = moves_of(draft)
    if at >= len(moves) or not _takes(draft, kind, moves[at]):
        raise RequestError(NO_SUCH_MOVE)
    return moves[at]


def _offered(moves: Sequence[str], chosen: Sequence[str]) -> None:
    for each in chosen:
        if each not in moves:
            raise RequestError(Message("studio/record.not_offered", move=each))


# Notes and questions


def _said(draft: Draft) -> Counter[tuple[str, str, str | None]]:
    return Counter((mark.kind, mark.text, mark.answer) for mark in draft.written.marks)


def _reread(draft: Draft, text: str) -> Draft:
    after = draft.edited(text)
    if len(after.outcomes) != len(draft.outcomes) or not after.is_readable:
        raise RequestError(CANNOT_EDIT)
    return after


def _without(draft: Draft, mark: Mark) -> Draft:
    """Two remarks may have the same words, so the right one is known by what is left."""
    pencil, left = pencil_for(draft, in_line=True), list(draft.written.marks)
    left.remove(mark)
    for remark in pencil.remarks():
        if mark_of(remark.text, mark.spot).text == mark.text:
            after = _reread(draft, pencil.without(remark))
            if _placed(after.written.marks, mark.kind) == _placed(left, mark.kind):
                return after
    raise RequestError(CANNOT_EDIT)


def _placed(marks: Sequence[Mark], kind: str) -> list[Mark]:
    return [mark for mark in marks if mark.kind == kind]


def _written(draft: Draft, pencil: TextEditor, move: Spoken | None, mark: Mark) -> str:
    words, spot = mark_words(mark, ""), move and _own_spot(draft, move)
    if move is None:
        return pencil.add_line(_ON_THE_HANDS, words)
    if spot is None:
        return pencil.add_line((move.turn.part, len(draft.written.points)), words)
    return pencil.before(spot, words) if mark.kind == "question" else pencil.after(spot, words)


def annotate(draft: Draft, kind: str, at: int | None, words: str, answers: Sequence[str]) -> Draft:
    """Write the note or the question at a move, in place of the one that is there. No words take it out."""
    pencil_for(draft)
    if at is None and (kind != "note" or draft.way):
        raise RequestError(NO_SUCH_MOVE)
    move, words = None if at is None else _move_at(draft, kind, at), words.strip()
    old = _mark_at(draft, _kind(kind), move)
    if not words and not old:
        raise RequestError(Message("studio/record.no_words", kind=kind))
    answer = None
    if words and move and kind == "question":
        if not answers:
            raise RequestError(Message("studio/record.no_answer"))
        _offered(move.turn.moves, answers)
        answer = ", ".join(answers)
    draft = _without(draft, old) if old else draft
    if not words:
        return draft
    mark = Mark(_kind(kind), _ON_THE_HANDS, words, answer=answer)
    after = _reread(draft, _written(draft, pencil_for(draft, in_line=True), move, mark))
    is_there = move is None or _mark_at(after, mark.kind, move)
    same_moves = replace(after.written, marks=(), variations=()) == replace(
        draft.written, marks=(), variations=()
    )
    if not is_there or not same_moves or _said(after) != _said(draft) + Counter([(kind, words, answer)]):
        raise RequestError(CANNOT_EDIT)
    return after


# Variations


def _parting(draft: Draft, move: Spoken, instead: str) -> Deal:
    """What a variation must state, to follow the line in hand up to this move and then make another."""
    line, (part, index) = draft.line, move.spot
    deal, game, size = line.deal, line.rules.game, line.seating.size
    own = draft.written if draft.way else Deal()
    kept = Deal(
        dealer=own.dealer,
        vul=own.vul,
        hands=own.hands,
        trumps=own.trumps,
        on_lead=own.on_lead,
        ending=own.ending,
        points=own.points,
    )
    if part == "auction":
        return replace(kept, auction=(*deal.auction[:index], instead), first_caller=deal.first_caller)
    if part == "bids":  # the other players' bids stand, and so does the play
        bid = game.with_move(Deal(), move.turn, instead).bids
        return replace(kept, bids=(*deal.bids[:index], *bid, *deal.bids[index + 1 :]), passed=deal.passed)
    if part == "contract":
        named = game.with_move(Deal(), move.turn, instead)
        return replace(kept, contract=named.contract, declarer=named.declarer)
    trick = min(index, len(deal.play) - len(own.play)) // size
    turns = [*(each.seat for each in line.steps.cards[:index]), move.turn.seat]
    return replace(
        kept,
        bids=own.bids,
        passed=own.passed,
        auction=own.auction,
        contract=own.contract,
        declarer=own.declarer,
        play=(*deal.play[trick * size : index], CODES.index(instead)),
        leaders=tuple(turns[trick * size :: size]),
        first_trick=deal.first_trick + trick,
        trick_size=size,
    )


def add_variation(draft: Draft, at: int, instead: str, name: str) -> Draft:
    """The draft with the new variation in hand."""
    pencil, move = pencil_for(draft), _move_at(draft, "variation", at)
    if not instead:
        raise RequestError(Message("studio/record.no_other_move"))
    _offered(_others(move), [instead])
    name = " ".join(name.split()) or str(
        Message("studio/record.variation_name", move=_name(draft.line, move.turn, instead))
    )
    own = replace(_parting(draft, move, instead), own=Head(title=name))
    written = "".join(write([Deal(variations=(own,))]))
    after = _reread(draft, pencil.append(written[written.index("variation:") :].rstrip()))
    if len(after.outcome.variations) != len(draft.outcome.variations) + 1:
        raise RequestError(CANNOT_EDIT)
    return lawful(replace(after, way=len(after.outcome.variations)))


def drop_variation(draft: Draft) -> Draft:
    if not draft.way:
        raise RequestError(Message("studio/record.no_variation"))
    return replace(_reread(draft, pencil_for(draft, in_line=True).without_variation()), way=0)
