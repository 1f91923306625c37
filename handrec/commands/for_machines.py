"""Fit deals to a dealing machine's file, which holds a run of whole boards and nothing else."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from handrec.commands.moving import moved, steps_to_number
from handrec.engine.match import Referee
from handrec.engine.outcome import Outcome
from handrec.formats.chunks import Losses
from handrec.games import rules_for
from handrec.model.cards import FULL_PACK, Hand
from handrec.model.problems import HandrecError, Problem
from handrec.model.record import NO_HEAD, TOP, Deal
from handrec.model.seating import ALL_SEATS
from handrec.model.words import Message

_LAST_BOARD = {"dup": 999, "dlm": 99}  # the others state no number, and count from 1


def _refusal(message: Message, outcome: Outcome | None = None) -> HandrecError:
    problem = Problem("unsupported", message)
    return HandrecError(replace(problem, span=outcome.deal.source.locate(TOP)) if outcome else problem)


def is_board(outcome: Outcome) -> bool:
    """Whether its game is played on bridge boards."""
    return outcome.rules.game.as_bridge_board(outcome.rules, outcome.opening, outcome.deal) is not None


def all_hands(outcome: Outcome) -> tuple[Hand | None, ...]:
    """With a fourth hand that the other three give."""
    holdings = outcome.holdings
    return tuple(map(holdings.hand, ALL_SEATS)) if holdings else outcome.deal.hands


def for_machine(deals: Iterable[Deal], name: str, losses: Losses) -> Iterator[Deal]:
    """A deal with no number follows the one before it."""
    referee, boards, number = Referee(), dict[int, Deal](), 0
    for deal in deals:
        outcome = referee.judge(deal, rules_for(deal.head))
        game, number = outcome.rules.game, deal.number or number + 1
        if not is_board(outcome):
            raise _refusal(Message("errors/converting.cannot_hold", format=name, game=game.title))
        if number in boards:
            raise _refusal(Message("errors/machines.twice", format=name, label=number), outcome)
        hands = all_hands(outcome)
        if not _whole(hands) or any(hand and hand.size != 13 for hand in deal.hands):
            message = Message("errors/machines.not_whole", format=name, label=deal.label or number)
            raise _refusal(message, outcome)
        losses.note(Message("errors/machines.all_but_cards"), has_more_than_cards(deal))
        cards = Deal(label=deal.label, vul=deal.vul, hands=hands, contract=deal.contract)
        steps, vul = steps_to_number(outcome, number), game.vulnerability(number)
        boards[number] = moved(replace(outcome, deal=cards), str(number), steps, vul, losses.changes)
    numbers = sorted(boards)
    _check_run(numbers, name)
    yield from (boards[number] for number in numbers)


def _whole(hands: tuple[Hand | None, ...]) -> bool:
    masks = [hand.cards for hand in hands if hand and hand.size == hand.cards.bit_count() == 13]
    return len(masks) == 4 and masks[0] | masks[1] | masks[2] | masks[3] == FULL_PACK


def has_more_than_cards(deal: Deal) -> bool:
    moves = deal.auction or deal.points or deal.contract or deal.play or deal.variations or deal.score
    return bool(moves or deal.marks or deal.details() != NO_HEAD)


def _check_run(numbers: list[int], name: str) -> None:
    for before, after in pairwise(numbers):
        if after != before + 1:
            raise _refusal(Message("errors/machines.gap", format=name, before=before, after=after))
    if numbers and name not in _LAST_BOARD and numbers[0] != 1:
        raise _refusal(Message("errors/machines.from_one", format=name, first=numbers[0]))
    if numbers and name in _LAST_BOARD and numbers[-1] > (most := _LAST_BOARD[name]):
        raise _refusal(Message("errors/machines.past_last", format=name, last=numbers[-1], most=most))
