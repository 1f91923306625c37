"""The move that is due in a deal under way, and the record with that move made."""

from dataclasses import replace

from handrec.engine.holdings import Holdings
from handrec.engine.match import judge_deal
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.results import Turn
from handrec.model.cards import CODES, is_real
from handrec.model.problems import Problem, Unreadable, errors_in
from handrec.model.record import Deal, Mark, in_order
from handrec.model.seating import SEATS, Seat
from handrec.model.spelling.words import parse_card
from handrec.model.words import Message


def due_in(outcome: Outcome) -> Turn | None:
    """In any phase. None once the deal is over."""
    steps = outcome.steps
    if steps.turn or outcome.complete or not steps.end:
        return steps.turn
    return Turn(steps.end.seat, "play", [CODES[card] for card in steps.end.playable])


def hands_now(outcome: Outcome) -> Holdings | None:
    """The hands to ask whether a card is hidden. Half-way through a pass, those of the play are uneven."""
    return outcome.holdings if outcome.steps.turn else outcome.cardplay.holdings or outcome.holdings


def why_stuck(outcome: Outcome) -> Message | None:
    """Why nobody can be asked for the next move of an unfinished deal."""
    deal, due = outcome.deal, due_in(outcome)
    if outcome.halted or outcome.cards_played < len(deal.play):
        return Message("errors/playing.cards_not_followed")
    if due is None or due.seat is None:
        lacks = "no_start" if deal.ending else "no_dealer" if outcome.dealer is None else "no_declarer"
        return Message(f"errors/playing.{lacks}")
    return Message("errors/playing.no_opening") if deal.play and due.part != "play" else None


def resumed(outcome: Outcome) -> Deal:
    """The deal ready to go on: with no mark for the move that it awaits, and with a dealer."""
    deal = outcome.deal
    deal = replace(deal, marks=tuple(mark for mark in deal.marks if mark.kind != "awaited"))
    needs_dealer = outcome.dealer is None and not outcome.play and not deal.ending
    return replace(deal, dealer=outcome.seating.seats[0]) if needs_dealer else deal


def after_move(outcome: Outcome, move: str, by: Seat | None = None) -> Outcome | Problem:
    """The deal replayed with one more move, or the rule that the move breaks."""
    due = due_in(outcome)
    if due is None or due.seat is None:
        return Problem("turn", Message("errors/table.deal_is_over"))
    player = outcome.opening.player_of(due.seat) if due.part == "play" else due.seat
    if by is not None and by not in (due.seat, player):
        message = Message("errors/table.not_your_turn", due=due.seat, seat=by)
        return Problem("turn", message, expected=SEATS[due.seat], actual=SEATS[by])
    try:
        after = judge_deal(with_move(outcome, due, move), outcome.rules, outcome.before)
    except Unreadable as fault:
        return Problem(fault.rule, fault.message)
    if errors := errors_in(after.problems):
        return errors[0]
    deal = outcome.deal
    if due.part == "play" and after.play and (deal.seats or deal.winners or deal.marks):
        return judge_deal(continued(deal, after.play), outcome.rules, outcome.before)
    return after


def with_move(outcome: Outcome, due: Turn, move: str) -> Deal:
    """Legal or not. Raises Unreadable for no move."""
    deal, size = outcome.deal, outcome.seating.size
    if due.part != "play":
        return outcome.rules.game.with_move(deal, due, move)
    card = parse_card(move)
    if not is_real(card):
        raise Unreadable(Message("errors/table.not_a_move", move=move))
    leaders = deal.leaders if len(deal.play) % size else (*deal.leaders, due.seat)
    return replace(deal, play=(*deal.play, card), leaders=leaders, trick_size=size)


def continued(deal: Deal, table: TrickPlay) -> Deal:
    """The record with the table's further cards. What a log says of each card and trick goes on too."""
    cards = range(len(deal.play), len(table.cards))

    def in_place(mark: Mark) -> Mark:
        came_last = mark.kind == "taken-back" and not mark.before
        return mark._replace(spot=("play", cards.start), before=True) if came_last and cards else mark

    return replace(
        deal,
        play=(*deal.play, *table.cards[cards.start :]),
        leaders=(*deal.leaders, *table.leaders[len(deal.leaders) :]),
        trick_size=table.seating.size,
        seats=deal.seats and (*deal.seats, *map(table.seat_of, cards)),
        winners=deal.winners and (*deal.winners, *table.winners[len(deal.winners) :]),
        marks=in_order(map(in_place, deal.marks)),
    )
