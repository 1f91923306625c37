"""Write a record in another format."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO, NamedTuple

from handrec import formats
from handrec.batch.heeding import idle_defaults
from handrec.batch.judging import Reading
from handrec.commands.export_limits import for_lin, for_pbn
from handrec.commands.systems import with_systems_named_from
from handrec.engine.match import Referee
from handrec.engine.outcome import Outcome
from handrec.files.defaults import Defaults
from handrec.files.inputs import Input
from handrec.files.output import encoded
from handrec.formats.chunks import Losses
from handrec.formats.stream import MB, RECORD_LIMITS
from handrec.games import rules_for
from handrec.model.cards import is_real
from handrec.model.problems import HandrecError, Problem, RequestError
from handrec.model.record import Deal, StatedTricks
from handrec.model.seating import ALL_SEATS, Seat
from handrec.model.words import Message, not_one_of

_FITTERS = {"pbn": for_pbn, "lin": for_lin, "url": for_lin}


class Converted(NamedTuple):
    failed: bool  # if so, what was written is not whole
    losses: Losses
    warnings: list[Message]


def convert_input(
    source: Input,
    defaults: Defaults,
    name: str,
    file: IO[bytes],
    report: Callable[[Problem], object],
    *,
    analyse: bool = False,
    output: Path | None = None,
) -> Converted:
    """Read a file, and write each deal that can be read."""
    losses, warnings = Losses(), list[Message]()
    deals = Reading(source.chunks(defaults.game), defaults.beside(source), report)
    moved = with_systems_named_from(output, deals)
    for text in convert(_analysed(moved, name, warnings) if analyse else moved, name, losses):
        file.write(encoded(text))
    if (limit := RECORD_LIMITS.get(name)) and file.tell() > limit:
        warnings.append(Message("commands.past_limit", format=name, megabytes=limit // MB))
    return Converted(deals.failed, losses, warnings + idle_defaults(defaults, deals.setups))


def _analysed(deals: Iterable[Deal], name: str, warnings: list[Message]) -> Iterator[Deal]:
    from handrec.analysis.solver import require_solver
    from handrec.commands.optimum import with_optimum

    if name != "pbn":
        raise RequestError(Message("analysis.only_into_pbn"))
    require_solver()
    return with_optimum(deals, warnings)


def convert(deals: Iterable[Deal], name: str, losses: Losses) -> Iterator[str]:
    if name not in formats.WRITABLE:
        raise RequestError(not_one_of(name, Message("errors/converting.a_written_format"), formats.WRITABLE))
    deals = _with_unread_told(deals, losses)
    if name in formats.MACHINES:
        from handrec.commands.for_machines import for_machine

        deals = for_machine(deals, name, losses)
    return formats.write(_as_boards(deals, name, losses) if name in _FITTERS else deals, name, losses)


def _with_unread_told(deals: Iterable[Deal], losses: Losses) -> Iterator[Deal]:
    """A file may hold more than its reader keeps."""
    for deal in deals:
        if left_out := getattr(deal.source, "left_out", None):
            losses.changes.append(left_out)
        yield deal


def _as_boards(deals: Iterable[Deal], name: str, losses: Losses) -> Iterator[Deal]:
    """Each deal as a bridge board, with what PBN and LIN need filled in from the replay."""
    referee = Referee()
    for deal in deals:
        rules = rules_for(deal.head)
        outcome = referee.judge(deal, rules)
        _note_losses(deal, losses)
        fitted = _FITTERS[name](_filled(outcome), outcome, losses)
        board = rules.game.as_bridge_board(rules, outcome.opening, fitted)
        if board is None:
            message = Message("errors/converting.cannot_hold", format=name, game=rules.game.title)
            raise HandrecError(Problem("unsupported", message))
        for loss in board.losses:
            losses.note(loss)
        yield board.deal


def _note_losses(deal: Deal, losses: Losses) -> None:
    losses.note(Message("errors/losses.variations"), deal.variations)
    losses.note(Message("errors/losses.taken_back"), any(mark.kind == "taken-back" for mark in deal.marks))
    losses.note(Message("errors/losses.expect"), deal.expect)
    losses.note(Message("errors/losses.match"), deal.running or deal.total or deal.head.start)


def _filled(outcome: Outcome) -> Deal:
    """What was stated stays, even if it is wrong. Only the gaps are filled."""
    deal, holdings = outcome.deal, outcome.holdings
    declarer = outcome.declarer if deal.declarer is None else deal.declarer
    return replace(
        deal,
        dealer=outcome.dealer if deal.dealer is None else deal.dealer,
        vul=outcome.vul if deal.vul is None else deal.vul,
        hands=tuple(map(holdings.hand, ALL_SEATS)) if holdings and outcome.valid else deal.hands,
        contract=deal.contract or outcome.contract,
        declarer=declarer,
        leaders=_leaders(outcome),
        result=_result(outcome, declarer),
    )


def _result(outcome: Outcome, declarer: Seat | None) -> StatedTricks | None:
    """Declarer's tricks, counted from none."""
    stated, tricks, target = outcome.deal.result, outcome.tricks, outcome.opening.target
    if tricks and declarer is not None and not outcome.deal.ending and not outcome.refutes("result", "claim"):
        return StatedTricks(tricks[outcome.seating.side_of(declarer)], agreed=bool(stated and stated.agreed))
    if stated and stated.relative and target:
        return StatedTricks(max(0, target + stated.value))
    return stated


def _leaders(outcome: Outcome) -> tuple[Seat | None, ...]:
    """The replay's leaders. Past an illegal card, each is stated or won the last trick."""
    stated = outcome.deal.leaders
    leaders: list[Seat | None] = list(outcome.play.leaders[: len(stated)]) if outcome.play else []
    for leader in stated[len(leaders) :]:
        leaders.append(_due_to_lead(outcome, leaders) if leader is None else leader)
    return tuple(leaders)


def _due_to_lead(outcome: Outcome, earlier: list[Seat | None]) -> Seat | None:
    if not earlier:
        return outcome.opening.leader
    seating, leader = outcome.seating, earlier[-1]
    trick = outcome.deal.play[seating.size * (len(earlier) - 1) : seating.size * len(earlier)]
    if (
        leader is None
        or leader not in seating.seats
        or outcome.trumps is None
        or not all(map(is_real, trick))
    ):
        return None
    return seating.left_of(leader, outcome.rules.pack(outcome.trumps).winner(trick))
