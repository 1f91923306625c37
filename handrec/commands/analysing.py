"""What each contract makes, which card cost a trick, and why."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from handrec.analysis import solver
from handrec.analysis.board import Par, whole_hands, with_par
from handrec.analysis.ending import Ending, StakedCard, ending_of
from handrec.analysis.ending_search import ENDINGS
from handrec.analysis.open_table import Solver
from handrec.analysis.solver import TrickTable
from handrec.analysis.turning_points import TurningPoint
from handrec.batch.judging import OutcomeOrProblem, judge, outcomes_in
from handrec.batch.spread import in_order
from handrec.commands.costly_cards import CostlyCard, costly_cards, limit_of
from handrec.commands.dealing import game_names
from handrec.commands.rendering import select
from handrec.engine.game import AnyGame
from handrec.engine.outcome import Outcome
from handrec.files.defaults import Defaults
from handrec.files.inputs import Input
from handrec.games import GAMES
from handrec.model.cards import CODES, STRAINS
from handrec.model.problems import HandrecError, Problem, RequestError
from handrec.model.seating import SEATS, Seat
from handrec.model.words import Message
from handrec.narrate.wording import results_of
from handrec.pages.document import own_renderer
from handrec.robots.host import BestContract, host_for


class AnalysedLine(NamedTuple):
    """The play of a deal, or of one of its variations."""

    outcome: Outcome
    costly: list[CostlyCard]
    limit: Message | None  # why the rest of the play is not analysed
    ending: Ending | None = None  # if only the last tricks were solved

    @property
    def is_judged(self) -> bool:
        return self.ending is None or self.ending.first_trick is not None

    def cost_fields(self) -> list[dict[str, object]] | None:
        if self.ending and self.ending.review:
            return [_staked_fields(card) for card in self.ending.review.cards]
        return [_judged_fields(card) for card in self.costly] if self.is_judged else None

    @property
    def contract(self) -> Message:
        return results_of(self.outcome).contract


class Analysis(NamedTuple):
    outcome: Outcome
    why_not: Message | None = None  # why the solver could do nothing
    table: TrickTable | None = None  # an ending has none
    best: Sequence[BestContract] = ()
    lines: Sequence[AnalysedLine] = ()
    par: Par | None = None

    @property
    def room(self) -> str | None:
        tag = self.outcome.deal.details().tag("Room")
        return tag.value if tag else None

    @property
    def name(self) -> Message:
        return results_of(self.outcome).name

    @property
    def tricks_by_declarer(self) -> dict[Seat, list[int]]:
        """The table's rows, with partners together."""
        seats = [seat for side in self.outcome.seating.sides for seat in side]
        return {seat: [strain[seat] for strain in self.table] for seat in seats} if self.table else {}

    def text(self, file: str | None = None) -> str:
        return own_renderer().template("text", "analysis", found=self, file=file)

    def fields(self) -> dict[str, object]:
        """As `analyse --json` prints it."""
        rows = sorted(self.tricks_by_declarer.items())
        costs = {line.outcome: line.cost_fields() for line in self.lines}
        endings = {line.outcome: _ending_fields(line.ending) for line in self.lines if line.ending}
        limit = self.why_not or (self.lines[0].limit if self.outcome in costs else None)
        return {
            "index": self.outcome.index,
            "deal": self.outcome.label,
            "tricks": {SEATS[seat]: dict(zip(STRAINS, row, strict=True)) for seat, row in rows} or None,
            "best": [
                each._asdict() | {"declarer": SEATS[each.declarer], "contract": each.contract.code}
                for each in self.best
            ],
            "par": _par_fields(self.par) if self.par else None,
            "costs": costs.get(self.outcome),
            "limit": str(limit) if limit else None,
            "ending": endings.get(self.outcome),
            "variations": [
                {"name": each.deal.own.title, "costs": costs.get(each), "ending": endings.get(each)}
                for each in self.outcome.variations
            ],
        }


def _cost_fields(point: TurningPoint) -> dict[str, object]:
    return {
        "trick": point.trick,
        "seat": SEATS[point.seat],
        "card": CODES[point.card],
        "cost": point.cost,
        "better": [CODES[card] for card in point.better],
    }


def _judged_fields(card: CostlyCard) -> dict[str, object]:
    fields = _cost_fields(card.point)
    if judged := card.judgement:
        fields |= {"reason": judged.explanation.reason, "verdict": judged.verdict, "why": str(judged.why)}
    return fields


def _staked_fields(card: StakedCard) -> dict[str, object]:
    why = str(card.why)
    return _cost_fields(card.point) | {"reason": None, "verdict": "unclear", "why": why, "stake": card.stake}


def _ending_fields(ending: Ending) -> dict[str, object]:
    earlier = [{"trick": each.trick, "what": str(each.said)} for each in ending.earlier]
    return {"from_trick": ending.first_trick, "note": str(ending.said), "earlier": earlier}


def _par_fields(par: Par) -> dict[str, object]:
    contracts = [
        {"contract": each.contract.code, "declarer": SEATS[seat], "tricks": each.tricks}
        for each in par.contracts
        for seat in each.declarers
    ]
    return {"score": par.score, "contracts": contracts}


class ReadFile(NamedTuple):
    name: str
    judged: list[OutcomeOrProblem]  # the chosen deals, and any problem with the file


def read_for_analysis(
    sources: Sequence[Input], defaults: Defaults, label: str | None, index: int | None
) -> list[ReadFile]:
    """The deals are refused only if no file has the one asked for, or the solver plays the game of none."""
    files, lacking = [], []
    for source in sources:
        judged = list(judge(source.chunks(defaults.game), defaults.beside(source)))
        try:
            files.append(ReadFile(source.name, select(judged, label, index)))
        except RequestError as fault:
            lacking.append(fault)
    if lacking and not files:
        raise lacking[0]
    outcomes = [outcome for file in files for outcome in outcomes_in(file.judged)]
    if outcomes and not any(_is_analysed(each.rules.game) for each in outcomes):
        games = game_names(game for game in GAMES.values() if _is_analysed(game))
        message = Message("errors/robots.solver_plays_others", games=games, game=outcomes[0].rules.game.title)
        raise HandrecError(Problem("unsupported", message))
    return files


def _is_analysed(game: AnyGame) -> bool:
    return game.solvable or game.reviewed


def solver_for(outcomes: Sequence[Outcome], ending: bool) -> Solver:
    """Raises RequestError if DDS is needed and missing."""
    if ending or not any(each.rules.game.solvable for each in outcomes):
        return ENDINGS
    solver.require_solver(Message("ending.instead"))
    return solver.DDS


class Solved(NamedTuple):
    """The slow part of an analysis, in a form that passes between processes."""

    table: TrickTable | None
    lines: list[tuple[list[CostlyCard], Message | None]]  # for the deal, and then for each variation


def _solve(outcome: Outcome, by: Solver, brief: bool) -> Solved:
    if outcome.misread:
        return Solved(None, [])
    hands, lines = whole_hands(outcome) if by is solver.DDS else None, (outcome, *outcome.variations)
    table = solver.trick_table(hands) if hands else None
    return Solved(table, [(costly_cards(line, by, brief), limit_of(line, by)) for line in lines])


def analyses_of(
    outcomes: Sequence[Outcome], jobs: int = 1, by: Solver = solver.DDS, *, brief: bool = False
) -> Iterator[Analysis]:
    """In the order of the deals, however many processes solve them. A brief one gives no reasons."""
    solve = partial(_solve, by=by, brief=brief)
    for solved, outcome in zip(in_order(solve, outcomes, jobs), outcomes, strict=True):
        yield _analysis(outcome, solved, by)


def _analysis(outcome: Outcome, solved: Solved, by: Solver) -> Analysis:
    if not _is_analysed(outcome.rules.game):
        return Analysis(outcome, Message("analysis.other_game", game=outcome.rules.game.title))
    if outcome.misread:
        return Analysis(outcome, Message("analysis.misread"))
    if by is not solver.DDS or not outcome.rules.game.solvable:
        lines = [
            AnalysedLine(line, *found, ending_of(line, ENDINGS.reach))
            for line, found in zip((outcome, *outcome.variations), solved.lines, strict=True)
        ]
        return Analysis(outcome, lines=lines)
    if not solver.can_solve(outcome):
        # What happened in the play can still be told.
        told = [AnalysedLine(outcome, [], None, ending_of(outcome, by.reach))] if outcome.cards_played else []
        return Analysis(outcome, Message("analysis.hidden_hands"), lines=told)
    lines = [
        AnalysedLine(line, *found)
        for line, found in zip((outcome, *outcome.variations), solved.lines, strict=True)
        if line.cards_played
    ]
    if not (table := solved.table):
        return Analysis(outcome, lines=lines)
    best = host_for(outcome.rules).best_contracts(outcome, table)
    return Analysis(outcome, None, table, best, lines, with_par(outcome, table).par)
