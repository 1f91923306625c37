"""Double-dummy analysis: what the rest of handrec asks of the DDS solver."""

import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handrec.analysis import dds
from handrec.analysis.dds import Wanted
from handrec.analysis.ending_search import ENDINGS
from handrec.analysis.open_table import OpenTable, Solver
from handrec.engine.game import AnyGame
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.steps import Position
from handrec.model.cards import Card, Suit, cards_in, mask_of, rank_of, suit_of
from handrec.model.problems import RequestError
from handrec.model.seating import Seat, left_of, side_of
from handrec.model.words import Message, sentences

TrickTable = list[list[int]]  # by strain and by declarer, the tricks that can be made

_LAST_PYTHON = (3, 13)  # for which endplay has a wheel. On a later one, the `solver` extra installs nothing


class DoubleDummy:
    """DDS, which plays whole deals, but only for two partnerships and with the plain pack."""

    reach = 13

    def values(self, table: OpenTable) -> dict[Card, int]:
        return dds.solve(table.hands, table.seat, table.trick, table.pack.trumps, Wanted.EVERY_CARD)


DDS: Solver = DoubleDummy()


def require_solver(instead: Message | None = None) -> None:
    """`instead` says what can be done without it."""
    if dds.folder():
        return
    if sys.version_info[:2] > _LAST_PYTHON:
        last = "{}.{}".format(*_LAST_PYTHON)
        missing = Message("errors/robots.solver_for_older_python", last=last)
    else:
        missing = Message("errors/robots.no_solver")
    raise RequestError(sentences(missing, instead), "unsupported")


def is_analysed(game: AnyGame) -> bool:
    return game.solvable or game.reviewed


def can_solve(outcome: Outcome) -> bool:
    return outcome.rules.game.solvable and bool(outcome.holdings and outcome.holdings.whole)


def solver_at_hand(outcome: Outcome) -> Solver:
    """DDS, if it is installed and plays the game."""
    return DDS if outcome.rules.game.solvable and dds.folder() else ENDINGS


def trick_table(hands: Sequence[int]) -> TrickTable:
    return dds.trick_table(hands)


def card_values(position: Position) -> dict[Card, int]:
    """For each legal card, the tricks that the player's side can take from this one on."""
    return DDS.values(OpenTable.at(position))


def best_cards(table: TrickPlay) -> int:
    """The legal cards that cost no trick."""
    best = dds.solve(table.hands, table.turn, table.trick, table.pack.trumps, Wanted.ALL_THAT_REACH)
    return mask_of(best) or table.legal()


def cards_that_reach(table: TrickPlay, target: int) -> int:
    """The legal cards after which the player's side can still end with this many tricks."""
    needed = target - table.won_by(side_of(table.turn))
    if needed <= 0:
        return table.legal()
    if needed > table.hands[table.turn].bit_count():
        return 0
    solved = dds.solve(table.hands, table.turn, table.trick, table.pack.trumps, Wanted.ALL_THAT_REACH, needed)
    return mask_of(card for card, tricks in solved.items() if tricks >= needed)


def can_make(hands: Sequence[int], declarer: Seat, trumps: Suit, target: int) -> bool:
    """Whether declarer takes this many tricks against any lead. It is quicker than counting them."""
    to_beat = hands[declarer].bit_count() - target + 1
    solved = dds.solve(hands, left_of(declarer), (), trumps, Wanted.ONE_THAT_REACHES, to_beat)
    return all(tricks < to_beat for tricks in solved.values())


class Choice(NamedTuple):
    """A point in the play with more than one legal card."""

    place: int
    table: OpenTable


def choices_in(outcome: Outcome, solver: Solver = DDS) -> list[Choice]:
    """Those within the solver's reach."""
    tables = (
        (at.index, OpenTable.at(at)) for at in (regular_positions(outcome) if can_solve(outcome) else ())
    )
    return [
        Choice(place, table)
        for place, table in tables
        if table.legal.bit_count() > 1 and table.tricks_left <= solver.reach
    ]


def costs_of(choices: Sequence[Choice], solver: Solver = DDS) -> dict[int, dict[Card, int]]:
    costs = {}
    for place, table in choices:
        values = solver.values(table)
        assert mask_of(values) == table.legal  # the solver and the engine agree on the rules
        costs[place] = {card: max(values.values()) - tricks for card, tricks in values.items()}
    return costs


def card_costs(outcome: Outcome, solver: Solver = DDS) -> dict[int, dict[Card, int]]:
    """For each point in the play where there is a choice, what each legal card would cost."""
    return costs_of(choices_in(outcome, solver), solver)


def regular_positions(outcome: Outcome) -> Iterator[Position]:
    """The table at each card and after the last, as far as the first revoke or lead out of turn."""
    steps = outcome.steps
    on_lead = [outcome.opening.leader, *(trick.winner for trick in steps.tricks)]
    for played in steps.cards:
        if not played.trick and played.seat != on_lead[played.trick_number]:
            return
        yield played
        if played.why_not(played.seat, played.card):
            return
    if steps.end:
        yield steps.end


def nearest(natural: Card, allowed: int) -> Card:
    """The natural card if it is allowed, and else a low one, in the same suit if that can be."""
    return min(
        cards_in(allowed),
        key=lambda card: (card != natural, suit_of(card) != suit_of(natural), rank_of(card)),
    )
