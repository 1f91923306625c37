"""What each contract makes, which card cost a trick, and why."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from handrec.analysis import solver
from handrec.analysis.board import Par, whole_hands, with_par
from handrec.analysis.ending import Ending, StakedCard, ending_of
from handrec.analysis.ending_search import ENDINGS
from handrec.analysis.open_table import Solver
from handrec.analysis.solver import TrickTable, is_analysed
from handrec.analysis.turning_points import TurningPoint
from handrec.analysis.unseen import lies_of
from handrec.analysis.verdict import Judgement
from handrec.batch.judging import OutcomeOrProblem, judge, outcomes_in
from handrec.batch.spread import in_order
from handrec.commands.costly_cards import CostlyCard, costly_cards, limit_of
from handrec.commands.dealing import game_names
from handrec.commands.rendering import select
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
    brief: bool = False

    @property
    def is_judged(self) -> bool:
        return self.ending is None or self.ending.first_trick is not None

    @property
    def has_unseen(self) -> bool:
        return not (self.outcome.holdings and self.outcome.holdings.whole)

    def cost_fields(self) -> list[dict[str, object]] | None:
        if self.ending and self.ending.review:
            return [_staked_fields(card, self.brief) for card in self.ending.review.cards]
        return [_judged_fields(card, self.brief) for card in self.costly] if self.is_judged else None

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
        own = self.lines[0] if self.outcome in costs else None
        unjudged = own.ending.said if own and own.ending and not own.is_judged else None
        limit = (own and own.limit) or self.why_not or unjudged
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


def _verdict_fields(judged: Judgement | None, why: Message) -> dict[str, object]:
    reason, verdict = (judged.explanation.reason, judged.verdict) if judged else (None, "unclear")
    return {"reason": reason, "verdict": verdict, "why": str(why)}


def _judged_fields(card: CostlyCard, brief: bool) -> dict[str, object]:
    point, judged = card.point, card.judgement
    why = judged.why if judged else Message("analysis.in_every_lie", point=point, is_dummys=card.is_dummys)
    return _cost_fields(point) | ({} if brief else _verdict_fields(judged, why))


def _staked_fields(card: StakedCard, brief: bool) -> dict[str, object]:
    verdict = {} if brief else _verdict_fields(card.judgement, card.why)
    return _cost_fields(card.point) | verdict | {"stake": card.stake}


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
    if outcomes and not any(is_analysed(each.rules.game) for each in outcomes):
        games = game_names(game for game in GAMES.values() if is_analysed(game))
        message = Message("errors/robots.solver_plays_others", games=games, game=outcomes[0].rules.game.title)
        raise HandrecError(Problem("unsupported", message))
    return files


def solver_for(outcomes: Sequence[Outcome], ending: bool) -> Solver:
    """Raises RequestError if DDS is needed and missing."""
    if ending or not any(each.rules.game.solvable for each in outcomes):
        return ENDINGS
    solver.require_solver(Message("ending.instead"))
    return solver.DDS


class Solved(NamedTuple):
    """The slow part of an analysis, in a form that passes between processes."""

    table: TrickTable | None
    lines: list[tuple[list[CostlyCard], Message | None, Ending | None]]  # the deal's, then each variation's


def _solve(outcome: Outcome, by: Solver, brief: bool, advance: Callable[[int], object] | None) -> Solved:
    if outcome.misread or not is_analysed(outcome.rules.game):
        return Solved(None, [])
    by = by if outcome.rules.game.solvable else ENDINGS
    hands, lines = whole_hands(outcome) if by is solver.DDS else None, []
    for line in (outcome, *outcome.variations):
        costly = costly_cards(line, by, brief, advance=lambda: advance and advance(1))
        # What happened in the play can be told even if no card can be judged.
        is_told = by is not solver.DDS or not lies_of(line)
        ending = ending_of(line, by.reach, judged=not brief) if is_told else None
        is_judged = not ending or ending.first_trick is not None
        lines.append((costly, limit_of(line, by) if is_judged else None, ending))
    return Solved(solver.trick_table(hands) if hands else None, lines)


def size_of(outcome: Outcome) -> int:
    """The steps that its analysis takes: one for each card, and one to finish."""
    return 1 + sum(line.cards_played for line in (outcome, *outcome.variations))


def analyses_of(
    outcomes: Sequence[Outcome],
    jobs: int = 1,
    by: Solver = solver.DDS,
    *,
    brief: bool = False,
    advance: Callable[[int], object] = lambda steps: None,
) -> Iterator[Analysis]:
    """In the order of the deals, however many processes solve them. A brief one gives no reasons."""
    done = 0

    def step(steps: int) -> None:
        nonlocal done
        done += steps
        advance(steps)

    solve = partial(_solve, by=by, brief=brief, advance=step if jobs == 1 else None)
    ends = accumulate(map(size_of, outcomes))
    for solved, outcome, end in zip(in_order(solve, outcomes, jobs), outcomes, ends, strict=True):
        yield _analysis(outcome, solved, by, brief)
        step(end - done)


def _analysis(outcome: Outcome, solved: Solved, by: Solver, brief: bool) -> Analysis:
    if not is_analysed(outcome.rules.game):
        return Analysis(outcome, Message("analysis.other_game", game=outcome.rules.game.title))
    if outcome.misread:
        return Analysis(outcome, Message("analysis.misread"))
    found = zip((outcome, *outcome.variations), solved.lines, strict=True)
    lines = [AnalysedLine(line, *each, brief) for line, each in found]
    if by is not solver.DDS or not outcome.rules.game.solvable:
        return Analysis(outcome, lines=lines)
    lines = [line for line in lines if line.outcome.cards_played]
    if not solver.can_solve(outcome):
        return Analysis(
            outcome,
            Message("analysis.no_table" if lies_of(outcome) else "analysis.hidden_hands"),
            lines=lines,
        )
    if not (table := solved.table):
        return Analysis(outcome, lines=lines)
    best = host_for(outcome.rules).best_contracts(outcome, table)
    return Analysis(outcome, None, table, best, lines, with_par(outcome, table).par)
