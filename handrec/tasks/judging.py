"""From chunks to outcomes, a batch at a time."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from handrec.engine.hints import suggest_options
from handrec.engine.match import Progress, Referee
from handrec.engine.outcome import Outcome
from handrec.formats.chunks import Chunk, Entry, ready
from handrec.games import rules_for
from handrec.problems import HandrecError, Problem, errors_in
from handrec.record import Deal, Record
from handrec.tasks.house import House

BATCH = 100  # chunks
BATCH_SIZE = 1 << 19  # characters
STRETCH = 4  # how far a batch may outgrow these to keep a match whole

Judged = Outcome | Problem  # a Problem is one with the file as a whole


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
        if len(held) >= BATCH * room or size >= BATCH_SIZE * room:
            yield Batch(held, chunk.role == "follows")
            held, size = [], 0
        held.append(chunk)
        size += chunk.size
    if held:
        yield Batch(held)


def record_chunks(record: Record) -> Iterator[Chunk]:
    return (ready(Entry(deal), "opens" if deal.opens_record else "follows") for deal in record.deals)


def judge_batch(batch: Batch, progress: Progress | None, house: House) -> tuple[list[Judged], Progress]:
    referee, judged = Referee(progress), list[Judged]()
    for chunk in batch.chunks:
        for deal, problems in chunk.parse():
            if deal is None:
                judged += problems
                continue
            deal = house.applied(deal)
            try:
                judged.append(referee.judge(deal, rules_for(deal.head), problems))
            except HandrecError as fault:
                judged += fault.problems
    outcomes = [each for each in judged if isinstance(each, Outcome)]
    if any(outcome.problems for outcome in outcomes):
        for match in _whole_matches(outcomes, batch.goes_on):
            if any(outcome.has("score") for outcome in match):
                suggest_options(match)
    return judged, referee.progress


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


def judge(chunks: Iterable[Chunk], house: House) -> Iterator[Judged]:
    """The outcomes of one file, numbered, on this process."""
    progress, index, last = None, 0, None
    for batch in batches(chunks):
        judged, progress = judge_batch(batch, progress, house)
        for each in judged:
            if isinstance(each, Outcome):
                each.index = index = index + 1
                for variation in each.variations:
                    variation.index = index
            elif each == last:
                continue  # a bad option is found again at each deal
            last = each
            yield each


def readable(chunks: Iterable[Chunk], house: House, faults: list[Problem]) -> Iterator[Deal]:
    """The deals of one file, without replaying them. What cannot be read goes into `faults`."""
    for chunk in chunks:
        for deal, problems in chunk.parse():
            errors = errors_in(problems)
            if deal and not errors:
                deal = house.applied(deal)
                try:
                    rules_for(deal.head)
                except HandrecError as fault:
                    errors = list(fault.problems)
            if errors and len(faults) < 100 and errors[0] not in faults[-1:]:
                faults += errors
            if deal and not faults:
                yield deal
