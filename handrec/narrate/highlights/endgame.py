"""Discards that gave up a guard, and what the solver adds: squeezes, endplays and the key moment."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from handrec.analysis import verbs
from handrec.analysis.declarer import is_declaring, unguards
from handrec.analysis.solver import card_values
from handrec.analysis.turning_points import TurningPoint
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Position
from handrec.model.cards import cards_in, suit_of
from handrec.model.words import Message, sentences
from handrec.narrate.cast import Cast
from handrec.narrate.highlights.played_deal import Event, PlayedDeal

_FIRST_ENDPLAY = 6  # counted from 0. Earlier, a lead that costs is no ending


class KeyMoment(NamedTuple):
    point: TurningPoint
    makes: bool  # whether the contract can be made after it


def _best_for_declarer(outcome: Outcome, position: Position) -> int:
    """The tricks that declarer's side takes from here, with all cards seen."""
    left = position.hands[position.seat].bit_count()
    best = max(card_values(position).values()) if left else 0
    return best if is_declaring(outcome, position.seat) else left - best


def _result(outcome: Outcome) -> int:
    """Declarer's tricks, if the play goes on perfectly from where the record ends."""
    assert outcome.steps.end
    won = sum(is_declaring(outcome, trick.winner) for trick in outcome.steps.tricks)
    return won + _best_for_declarer(outcome, outcome.steps.end)


def key_moment(outcome: Outcome, points: Sequence[TurningPoint]) -> KeyMoment | None:
    """The last card that moves the result across the target."""
    target, end = outcome.opening.target, outcome.steps.end
    if target is None or not end or outcome.irregular or outcome.deal.ending or not points:
        return None
    after = _result(outcome)
    for point in reversed(points):
        before = after + (point.cost if is_declaring(outcome, point.seat) else -point.cost)
        if (before >= target) != (after >= target):
            return KeyMoment(point, after >= target)
        after = before
    return None


def key_moment_message(outcome: Outcome, cast: Cast, points: Sequence[TurningPoint]) -> Message | None:
    """The key moment, and every other cost in one line."""
    if outcome.opening.target is None or not points:
        return None
    moment = key_moment(outcome, points)
    others = [point for point in points if not moment or point != moment.point]
    ours = sum(point.cost for point in others if is_declaring(outcome, point.seat))
    costs = {"declarer": ours, "defenders": sum(point.cost for point in others) - ours}
    if not moment:
        makes = _result(outcome) >= outcome.opening.target
        return Message("declaring/highlights.no_key_moment", makes=makes, **costs)
    point = moment.point
    turn = Message(
        "declaring/highlights.key_moment",
        trick=point.trick,
        card=cast.card(point.seat, point.card),
        better=point.better[:3],
        makes=moment.makes,
    )
    return sentences(turn, Message("declaring/highlights.other_costs", **costs) if others else None)


def _is_squeezed(course: PlayedDeal, played: Played, points: Sequence[TurningPoint]) -> bool:
    """Every discard gives up a guard, and the solver finds none that is better."""
    choices = cards_in(played.legal)
    is_forced = all(point.card != played.card for point in points)
    in_two_suits = len({suit_of(card) for card in choices}) > 1
    on_winner = course.is_ours(course.tricks[played.trick_number].winner)
    return is_forced and in_two_suits and on_winner and all(unguards(played, card) for card in choices)


def guards_given_up(course: PlayedDeal, points: Sequence[TurningPoint] | None) -> Iterator[Event]:
    for suit, played in course.unguarded.items():
        trick = course.tricks[played.trick_number]
        later = course.tricks[trick.number :]
        good = [card for each in later for card in course.made_good(each, suit)]
        if not good:
            continue
        told = {
            "seat": played.seat,
            "card": played.card,
            "good": course.cards(good),
            "several": len(good) > 1,
        }
        if points is not None and _is_squeezed(course, played, points):
            suits = tuple(sorted({suit_of(card) for card in cards_in(played.legal)}))
            words = course.says("squeezed", on=course.card(trick.best.card), suits=suits, **told)
            yield Event("squeeze", trick.number, 3, words)
        else:
            words = course.says("unguards", trick=course.cast.number(trick), **told)
            yield Event(None, trick.number, 1.1 + 0.4 * len(good), words)


def endplays(course: PlayedDeal) -> Iterator[Event]:
    """Declarer gives up the lead, and every return yields a trick that declarer could not take alone."""
    for trick, then in pairwise(course.tricks[_FIRST_ENDPLAY:]):
        if not course.is_ours(trick.lead.seat) or course.is_ours(trick.winner) or then not in course.won:
            continue
        on_lead = [replace(trick.after, seat=seat) for seat in course.outcome.seating.seats]
        tricks = {at.seat: _best_for_declarer(course.outcome, at) for at in on_lead}
        if tricks[trick.winner] > max(tricks[course.declarer], tricks[course.dummy]):
            words = course.says(
                "endplayed",
                seat=trick.winner,
                won=trick.best.card,
                trick=course.cast.number(trick),
                suit=verbs.suit_of(then.lead),
            )
            yield Event("endplay", trick.number, 3, words, (trick,))
