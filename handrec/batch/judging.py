"""From chunks to outcomes, a batch at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from handrec.batch.heeding import Setup, setup_of
from handrec.engine.hints import with_suggested_options
from handrec.engine.match import Carried, Referee
from handrec.engine.outcome import Outcome
from handrec.files.defaults import Defaults
from handrec.formats.chunks import Chunk, Entry, bare_head, ready
from handrec.formats.views import view_in
from handrec.games import rules_for
from handrec.model.problems import HandrecError, Problem, internal_error
from handrec.model.record import Deal, Record
from handrec.model.tricks import in_tricks_of
from handrec.model.words import Message

BATCH = 100  # chunks
BATCH_SIZE = 1 << 19  # characters
STRETCH = 4  # how far a batch may outgrow these to keep a match whole

OutcomeOrProblem = Outcome | Problem  # a Problem is one with the file as a whole


class Batch(NamedTuple):
    chunks: list[Chunk]
    goes_on: bool = False  # its last match goes on in the next batch

    @property
    def follows(self) -> bool:
        """Whether it needs the running score from an earlier batch."""
        return next((chunk.role for chunk in self.chunks if chunk.role != "alone"), None) == "follows"

    @property
    def hands_on(self) -> bool:
        return any(chunk.role != "alone" for chunk in self.chunks)


def batches(chunks: Iterable[Chunk]) -> Iterator[Batch]:
    held: list[Chunk] = []
    size = 0
    for chunk in chunks:
        room = STRETCH if chunk.role == "follows" else 1
        alone = held and (view_in(chunk) or view_in(held[-1]))  # a view is a batch by itself
        if alone or len(held) >= BATCH * room or size >= BATCH_SIZE * room:
            yield Batch(held, chunk.role == "follows")
            held, size = [], 0
        held.append(chunk)
        size += chunk.size
    if held:
        yield Batch(held)


def record_chunks(record: Record) -> Iterator[Chunk]:
    for index, deal in enumerate(record.deals):
        entry = Entry(deal, record.warnings.get(index, ()))
        yield ready(entry, "opens" if deal.opens_record else "follows")


def judge_batch(
    batch: Batch, carried: Carried | None, defaults: Defaults
) -> tuple[list[OutcomeOrProblem], Carried]:
    referee, judged = Referee(carried), list[OutcomeOrProblem]()
    if view := batch.chunks and view_in(batch.chunks[0]):
        from handrec.batch.views import judge_view

        try:
            return judge_view(view, defaults, judge), referee.carried
        except Exception as fault:
            return [replace(internal_error(fault), span=view.fence)], referee.carried
    for chunk in batch.chunks:
        for deal, problems in _parsed(chunk):
            judged += problems if deal is None else _judged(referee, defaults.applied(deal), problems)
    return _with_suggestions(judged, batch.goes_on), referee.carried


def _with_suggestions(judged: list[OutcomeOrProblem], goes_on: bool) -> list[OutcomeOrProblem]:
    """Where a stated score is wrong, add the house rule that would make it right."""
    outcomes = [each for each in judged if isinstance(each, Outcome)]
    if not any(outcome.problems for outcome in outcomes):
        return judged
    advised: dict[OutcomeOrProblem, Outcome] = {}
    for match in filter(None, _whole_matches(outcomes, goes_on)):
        try:
            advised.update(zip(match, with_suggested_options(match), strict=True))
        except Exception as fault:
            problem = internal_error(fault, Message("errors/internal.fitting_rules"))
            advised[match[0]] = match[0].with_problems(problem)
    return [advised.get(each, each) if isinstance(each, Outcome) else each for each in judged]


def _parsed(chunk: Chunk) -> Sequence[Entry]:
    """If the reader fails, an empty deal keeps the place, so that a match does not add up without it."""
    try:
        return chunk.parse()
    except Exception as fault:
        empty = Deal(bare_head(None), running=chunk.role != "alone", opens_match=chunk.role == "opens")
        return [Entry(empty, (internal_error(fault),))]


def _judged(referee: Referee, deal: Deal, problems: Sequence[Problem]) -> Sequence[OutcomeOrProblem]:
    try:
        rules = rules_for(deal.head)
        return [referee.judge(in_tricks_of(deal, rules.seating.size), rules, problems)]
    except HandrecError as fault:
        return (*problems, *fault.problems)
    except Exception as fault:
        problem = internal_error(
            fault, Message("errors/internal.deal", label=deal.label) if deal.label else None
        )
    try:
        return [referee.judge(_emptied(deal), rules_for(deal.head), [*problems, problem])]
    except Exception:
        return [*problems, problem]


def _emptied(deal: Deal) -> Deal:
    """The deal's place in its record, with nothing to replay."""
    return Deal(
        deal.head, deal.match, deal.own, deal.opens_record, deal.opens_match, deal.running, deal.label
    )


def _whole_matches(outcomes: list[Outcome], goes_on: bool) -> Iterator[list[Outcome]]:
    """Each board alone, and each match that lies wholly within the batch."""
    match: list[Outcome] = []
    for outcome in outcomes:
        if not outcome.deal.running:
            yield [outcome]
        elif match and outcome.before.played:
            match.append(outcome)
        elif not outcome.before.played:
            yield match
            match = [outcome]
    if not goes_on:
        yield match


def judge_unnumbered(chunks: Iterable[Chunk], defaults: Defaults) -> Iterator[OutcomeOrProblem]:
    """For a caller that counts the deals itself, since to number an outcome is to copy it."""
    carried = None
    for batch in batches(chunks):
        judged, carried = judge_batch(batch, carried, defaults)
        yield from judged


def judge(chunks: Iterable[Chunk], defaults: Defaults) -> Iterator[OutcomeOrProblem]:
    """The outcomes of one file, numbered, on this process."""
    index, last = 0, None
    for each in judge_unnumbered(chunks, defaults):
        if isinstance(each, Outcome):
            index += 1
            each = each.numbered(index)
        elif each == last:
            continue  # a bad option is found again at each deal
        last = each
        yield each


def outcomes_in(judged: Iterable[OutcomeOrProblem]) -> list[Outcome]:
    return [each for each in judged if isinstance(each, Outcome)]


class Reading:
    """The deals of one file, without replaying them. They stop at the first error, and the problems go on."""

    def __init__(
        self, chunks: Iterable[Chunk], defaults: Defaults, report: Callable[[Problem], object]
    ) -> None:
        """`report` gets each of the reader's problems, before its deal is given."""
        self.chunks, self.defaults, self.report = chunks, defaults, report
        self.failed, self.setups = False, set[Setup]()

    def __iter__(self) -> Iterator[Deal]:
        last: Sequence[Problem] = ()
        for chunk in self.chunks:
            for deal, problems in _parsed(chunk):
                if deal:
                    deal = self.defaults.applied(deal)
                    self.setups.add(setup_of(deal.head))
                    try:
                        deal = in_tricks_of(deal, rules_for(deal.head).seating.size)
                    except HandrecError as fault:
                        if fault.problems != last:  # a bad option is found again at each deal
                            problems = (*problems, *fault.problems)
                        last = fault.problems
                for problem in problems:
                    self.failed |= problem.severity == "error"
                    self.report(problem)
                if deal and not self.failed:
                    yield deal


def read_all(chunks: Iterable[Chunk], defaults: Defaults) -> Record:
    """Raises HandrecError with all the problems, errors first, if any is an error."""
    deals, found = list[Deal](), list[tuple[int, Problem]]()
    reading = Reading(chunks, defaults, lambda problem: found.append((len(deals), problem)))
    for deal in reading:
        deals.append(deal)
    if reading.failed:
        raise HandrecError(*sorted((each for _, each in found), key=lambda each: each.severity != "error"))
    by_deal = groupby(found, lambda each: min(each[0], len(deals) - 1))
    return Record(tuple(deals), {index: tuple(each for _, each in own) for index, own in by_deal})
