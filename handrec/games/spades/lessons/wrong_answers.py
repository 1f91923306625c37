"""What a quiz tells of any wrong bid or card: how the deal goes on from there, and what it scores."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from handrec.engine.moves import with_move
from handrec.engine.outcome import Outcome
from handrec.engine.seat_view import view_at
from handrec.games.spades.lessons.endings import CardDecision, EndingIdea, broken, first_won, say
from handrec.games.spades.lessons.table import LessonTable, score_of
from handrec.games.spades.valuation import counted_tricks
from handrec.games.spades.verbs import nil_bidders
from handrec.lessons.teacher import before_the_play
from handrec.model.cards import SPADES
from handrec.model.seating import Seat
from handrec.model.words import Message, sentences
from handrec.narrate.refutations import Refutation, what_follows
from handrec.narrate.stops import Stop


def wrong_bids(at: LessonTable, lesson: Outcome, stop: Stop, moves: Sequence[str]) -> Iterator[Refutation]:
    """The other bids stand, where the rules let them."""
    deal, turn, place = lesson.deal, stop.choice.turn, stop.spoken
    assert turn and turn.seat is not None
    so_far = replace(before_the_play(deal), bids=deal.bids[:place])
    count = counted_tricks(lesson.steps.cards[0].hands[turn.seat], at.rules.pack(SPADES)).total
    for move in moves:
        bids = (*at.rules.game.with_move(so_far, turn, move).bids, *deal.bids[place + 1 :])
        if at.judged(changed := replace(so_far, bids=bids)).valid:
            line = at.finished(at.opened(changed))
            told = _told(move, lesson, line, stop, turn.seat, _bid_comes_out(line, turn.seat))
            yield told._replace(reason=_against_the_count(move, count))


def _against_the_count(move: str, count: int) -> Message | None:
    """It does not tell the count, since the pupil may try again."""
    if move == "nil":
        return say("too_good_for_nil") if count else None
    if not move.isdecimal() or int(move) == count:
        return None
    return say("too_high" if int(move) > count else "too_low")


def wrong_cards(
    ideas: Sequence[EndingIdea], at: LessonTable, lesson: Outcome, stop: Stop, moves: Sequence[str]
) -> Iterator[Refutation]:
    deal, position, nil = lesson.deal, stop.choice.position, next(iter(nil_bidders(lesson)), None)
    assert position
    leaders = deal.leaders[: position.trick_number + bool(position.trick)]
    so_far = replace(before_the_play(deal), bids=deal.bids, passed=deal.passed, trick_size=deal.trick_size)
    start = at.judged(replace(so_far, play=deal.play[: position.index], leaders=leaders))
    assert start.play
    choice = CardDecision(view_at(start, start.play), nil)
    idea = next((each for each in ideas if each.has_nil == (nil is not None) and each.arises(choice)), None)
    if not idea or choice.view.tricks_left > idea.reach:
        return  # a teacher's own question
    player = idea.goal(choice).player
    for move in moves:
        line = at.finished(at.judged(with_move(start, choice.view.due, move)), player)
        how = _bid_comes_out(line, position.seat if nil is None else nil)
        yield _told(move, lesson, line, stop, position.seat, how)


def _bid_comes_out(line: Outcome, seat: Seat) -> Message:
    if seat in nil_bidders(line):
        is_broken = any(trick.winner == seat for trick in line.steps.tricks)
        return broken(first_won(line, seat)) if is_broken else say("nil_made", nil=seat)
    assert line.tricks
    side = line.seating.side_of(seat)
    needed, alone = line.opening.needed_by(side), not line.seating.partners
    return say("comes_out", needed=needed, won=line.tricks[side], alone=alone)


def _told(move: str, lesson: Outcome, line: Outcome, stop: Stop, pupil: Seat, how: Message) -> Refutation:
    def lead(deal: Outcome) -> int:
        assert deal.score
        return 2 * score_of(deal, pupil) - sum(deal.score)

    score, instead = score_of(line, pupil), score_of(lesson, pupil)
    result = sentences(
        how,
        say("scores", score=score, instead=instead) if score < instead else None,
        Message("quiz.luckily") if score >= instead and lead(line) >= lead(lesson) else None,
    )
    return Refutation([move], None, (), result, what_follows(line, stop))
