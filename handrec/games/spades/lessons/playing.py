"""Finding a lesson in card play among the endings of robots' deals."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from handrec.analysis.ending_search import ENDINGS
from handrec.analysis.open_table import OpenTable
from handrec.engine.moves import continued, with_move
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import view_at
from handrec.games.spades.lessons.endings import CardDecision, EndingIdea, say
from handrec.games.spades.lessons.goals import is_fair
from handrec.games.spades.lessons.manners import looks_odd_after, plain_player, plainest
from handrec.games.spades.lessons.table import LessonTable, bids_made
from handrec.games.spades.nils import danger_cards
from handrec.games.spades.verbs import nil_bidders
from handrec.lessons.teacher import Lesson, asked_at, mistake_at, tagged
from handrec.model.cards import CODES, mask_of
from handrec.model.record import Deal, Figure, Figures
from handrec.model.seating import Seat

_FEWEST = 3  # tricks left at the question


def lessons_in(
    idea: EndingIdea, theme: str, at: LessonTable, board: Deal, random: Random, *, is_exception: bool
) -> Iterator[Lesson]:
    """Those of a few deals, which seldom have any."""
    for dealt in at.fights(board, random, idea.cover):
        yield from _of_one_deal(idea, theme, at, dealt, random, is_exception=is_exception)


def _of_one_deal(
    idea: EndingIdea, theme: str, at: LessonTable, dealt: Deal, random: Random, *, is_exception: bool
) -> Iterator[Lesson]:
    counts = at.counts(dealt)
    if idea.most_bid and sum(counts.values()) > idea.most_bid:
        return
    start = at.opened(dealt)
    if nil_bidders(start) != (() if at.nil is None else (at.nil,)):
        return
    if idea.most_bid:
        bids = tuple(bid._replace(value=counts[bid.who or ""]) for bid in start.deal.bids)
        start = at.judged(replace(start.deal, bids=bids))
    if not start.valid or not at.has_plain_bids(start.deal):
        return
    first = start.play
    assert first
    table = TrickPlay(first.hands, first.pack, first.turn, first.seating, first.lead_rule)
    dangers = 0 if at.nil is None else mask_of(danger_cards(start, at.nil))
    while (left := table.hands[table.turn].bit_count()) >= _FEWEST and at.nil not in table.winners:
        if at.nil is not None and not table.trick and not table.hands[at.nil] & dangers:
            return  # the fight is over
        natural, seat = plain_player(start, table), table.turn
        if left <= min(idea.reach, ENDINGS.reach) and table.legal().bit_count() > 1:
            choice = CardDecision(view_at(start, table), at.nil)
            if idea.arises(choice) and (found := _proved(idea, choice, OpenTable.of(table))):
                own = tagged(dealt, theme, seat, is_exception=is_exception).own
                own = own if idea.has_nil else replace(own, start=_one_bag_short(at, seat, random))
                so_far = at.judged(replace(continued(start.deal, table), own=own))
                lesson = _taught(idea, at, replace(dealt, own=own), so_far, found)
                # Fairness is by far the dearest test.
                goal, answers = idea.goal(found), mask_of(found.right)
                if lesson and is_fair(goal, found.view, OpenTable.of(table), answers, at.nil):
                    yield lesson
        table.play(natural)


def _one_bag_short(at: LessonTable, seat: Seat, random: Random) -> Figures:
    """A match under way, in which only the pupil's side is near a penalty."""
    options, seating = at.rules.options, at.rules.seating
    bags = [(options.bag_limit - 1) * (seat in seats) for seats in seating.sides]
    tens = max(options.target // 25, 1)
    return tuple(
        Figure(code, 10 * random.randint(tens // 2, tens) + held * options.bag_score, held)
        for code, held in zip(seating.side_codes, bags, strict=True)
    )


def _proved(idea: EndingIdea, choice: CardDecision, table: OpenTable) -> CardDecision | None:
    goal, view = idea.goal(choice), choice.view
    good = goal.successes(table, view.won)
    choice = choice._replace(right=tuple(card for card in view.legal if good >> card & 1))
    return None if good in (0, table.legal) or idea.wrong(choice) is None else choice


def _taught(
    idea: EndingIdea, at: LessonTable, dealt: Deal, so_far: Outcome, choice: CardDecision
) -> Lesson | None:
    view = choice.view._replace(standing=so_far.before)
    choice, answers, place = choice._replace(view=view), mask_of(choice.right), len(view.played)
    wrong, player = idea.wrong(choice), idea.goal(choice).player
    assert wrong is not None
    model, erred = (
        at.finished(at.judged(with_move(so_far, view.due, CODES[card])), player)
        for card in (plainest(view, answers), wrong)
    )
    side, made = view.seating.side_of(view.seat), bids_made(model)
    expected = [each and not (idea.loses_the_bid and place == side) for place, each in enumerate(made)]
    if not (made[side] if idea.loses_the_bid else all(made)) or bids_made(erred) != expected:
        return None
    if not idea.has_nil and _takes_a_bag(model, side):
        return None
    if looks_odd_after(model, place) or looks_odd_after(erred, place):
        return None
    if not (reasons := idea.reasons(choice, wrong, model, erred)):
        return None
    played = replace(model.deal, marks=asked_at(place, idea.question(choice), answers, reasons[0]))
    mistake = mistake_at(place, erred, say("mistake", name=idea.mistake), reasons[1])
    return Lesson(dealt, at.with_result(played, model), at.with_result(mistake, erred))


def _takes_a_bag(line: Outcome, side: int) -> bool:
    return bool(line.settlement.bags and line.settlement.bags[side])
