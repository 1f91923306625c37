"""Opening whatever handrec reads, and saving the record as a file, a page or an image."""

import base64
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path, PurePath
from typing import NamedTuple

from handrec import resources
from handrec.batch.judging import OutcomeOrProblem, Reading, judge, outcomes_in, read_all
from handrec.commands.converting import convert
from handrec.commands.rendering import write_up_text
from handrec.commands.reports import problems_with_rules
from handrec.engine.outcome import Outcome
from handrec.files.defaults import NO_DEFAULTS
from handrec.files.inputs import Input, from_text
from handrec.formats import WRITABLE
from handrec.formats.chunks import Losses
from handrec.formats.sniff import SUFFIXES, sniff, why_unread
from handrec.model.problems import HandrecError, Problem, RequestError, errors_in
from handrec.model.record import Deal, Record
from handrec.model.seating import SEATS, Seat
from handrec.model.words import Message
from handrec.pages.document import PageOptions, own_renderer
from handrec.pages.writeup import WriteUp
from handrec.studio import asked


class Page(NamedTuple):
    ending: str  # of the file's name
    look: PageOptions


PAGES = {
    "player": Page(".html", PageOptions("html", "walkthrough")),
    "story": Page("-story.html", PageOptions("html", "story")),
    "worksheet": Page("-worksheet.html", PageOptions("html", "worksheet")),
    "sheet": Page("-hands.html", PageOptions("html", "sheet", by_seat=True)),
    "markdown": Page(".md", PageOptions("markdown", "story")),
    "svg": Page(".svg", PageOptions("svg")),
}
_LONGEST_NAME = 60


class Opened(NamedTuple):
    text: str
    notes: list[str]


def _loss_notes(name: str, losses: Losses) -> list[str]:
    return [str(change) for change in losses.changes] + [
        str(Message("commands.dropped", format=name, what=what, times=times))
        for what, times in losses.items()
    ]


def problem_notes(judged: Iterable[OutcomeOrProblem]) -> list[str]:
    """Each thing that is wrong, said once, with every line where it is."""
    lines: dict[str, list[int]] = {}
    for problem, _ in problems_with_rules(judged):
        lines.setdefault(problem.message, []).extend(filter(None, [problem.line]))
    count = [str(Message("studio/files.problems", count=len(lines)))] if len(lines) > 1 else []
    return count + [
        str(Message("studio/files.problem", lines=tuple(dict.fromkeys(at)), said=said))
        for said, at in lines.items()
    ]


def _unreadable(fault: Problem) -> RequestError:
    return RequestError(Message("studio/files.unreadable", line=fault.line, cause=fault.said))


def record_in(source: Input) -> Record:
    """Raises for the first deal that cannot be read, since a file without it would seem whole."""
    try:
        return read_all(source.chunks(), NO_DEFAULTS)
    except HandrecError as fault:
        raise _unreadable(fault.problems[0]) from None


def deals_in(source: Input) -> tuple[Deal, ...]:
    return record_in(source).deals


def rewritten(record: Record, to: str) -> Opened:
    """In another format, which will show no sign of what the reader skipped or the writer dropped."""
    losses = Losses()
    text = "".join(convert(record.deals, to, losses))
    return Opened(text, problem_notes(chain(*record.warnings.values())) + _loss_notes(to, losses))


def opened(source: Input) -> Opened:
    """A file in the text format. One with a fault stays as it is, to be mended at its own lines."""
    if source.is_binary:  # it cannot be mended here, so a fault is an error
        return rewritten(read_all(source.chunks(), NO_DEFAULTS), "text")
    text, suffix = "".join(source.blocks()), PurePath(source.name).suffix
    if not text.strip():
        raise RequestError(Message("errors/reading.empty"))
    form = source.format or sniff(text, suffix)
    if form is None:
        raise HandrecError(why_unread(text, suffix))
    if form == "text":
        return Opened(text, [])
    try:
        written = rewritten(record_in(from_text(text, format=form)), "text")
    except HandrecError:
        return Opened(text, [str(Message("studio/files.as_it_is"))])
    notes = [str(Message("studio/files.only_deals"))] if form == "markdown" else []
    return Opened(written.text, notes + written.notes)


def given(request: asked.Request) -> Input:
    """A file comes as `data`, in base64, since only the file knows its encoding. A paste comes as `text`."""
    name = asked.text(request, "name", "")
    if "data" not in request:
        return from_text(asked.text(request, "text"), name)
    try:
        data = base64.b64decode(asked.text(request, "data"), validate=True)
    except ValueError:
        raise RequestError(Message("studio/files.not_base64")) from None
    return from_text(data, name)


def open_file(request: asked.Request) -> asked.Reply:
    return opened(given(request))._asdict()


def file_stem(deal: Deal | None) -> str:
    return stem_of((deal and deal.head.title) or "")


def stem_of(title: str) -> str:
    stem = "-".join(re.findall(r"\w+", title.lower()))[:_LONGEST_NAME]
    return stem or str(Message("studio/files.untitled"))


def readable(judged: list[OutcomeOrProblem]) -> list[Outcome]:
    """Raises if there is no deal to show."""
    if outcomes := outcomes_in(judged):
        return outcomes
    faults = errors_in([each for each in judged if isinstance(each, Problem)])
    raise _unreadable(faults[0]) if faults else RequestError(Message("errors/reading.empty"))


def page_of(text: str, page: Page, stem: str = "", deal: int | None = None) -> asked.Reply:
    """Of the record, or of one `deal`. A deal with an error is told up to the error."""
    judged = list(judge(from_text(text).chunks(), NO_DEFAULTS))
    outcomes = readable(judged)
    faults = [each for each in judged if isinstance(each, Problem)]
    stem = stem or file_stem(outcomes[0].deal)
    if deal is not None and len(outcomes) > 1:
        outcomes = [outcomes[min(deal, len(outcomes) - 1)]]
        judged, faults, stem = [*outcomes], [], f"{stem}-{outcomes[0].index}"
    sound = not errors_in(faults) and all(each.valid for each in outcomes)
    return {
        "name": stem + page.ending,
        "text": write_up_text(judged, page.look, own_renderer())[0],
        "notes": ([] if sound else [str(Message("studio/files.has_errors"))]) + problem_notes(judged),
    }


def quiz_of(text: str, seat: Seat, stem: str) -> asked.Reply:
    """The player as one seat sees it, with a note if it would ask that seat nothing."""
    outcomes = outcomes_in(list(judge(from_text(text).chunks(), NO_DEFAULTS)))
    if outcomes and not any(seat in each.seating.seats for each in outcomes):
        raise RequestError(Message("studio/files.nobody_sits", seat=seat))
    page = page_of(text, Page("-quiz.html", PageOptions("html", "walkthrough", seat=seat)), stem)
    asked_of = {each for outcome in outcomes for each in _seats_asked(outcome)}
    if seat not in asked_of:
        page["notes"].append(
            str(Message("studio/files.asks_nothing", seat=seat, others=tuple(sorted(asked_of))))
        )
    return page


def _seats_asked(outcome: Outcome) -> Iterator[Seat]:
    if any(mark.kind == "question" for mark in outcome.deal.marks):
        for stop in WriteUp(outcome).stops:
            if stop.quizzes and (seat := stop.choice.seat) is not None:
                yield outcome.opening.player_of(seat) if stop.choice.position else seat


def _suits(suffix: str, text: str) -> bool:
    """A file that was rewritten as text must not be saved over the one that it came from."""
    return bool(suffix) and SUFFIXES.get(suffix.lower()) == (sniff(text, "") or "text")


def save(request: asked.Request) -> asked.Reply:
    """`name` is that of the file from which the record came. Without one, it is named by its title."""
    own = PurePath(asked.text(request, "name", ""))
    text, to = asked.text(request, "text"), asked.choice(request, "to", (*WRITABLE, *PAGES, "quiz"))
    if to == "quiz":
        return quiz_of(text, SEATS.index(asked.choice(request, "seat", SEATS, "S")), own.stem)
    if to == "svg" and request.get("deal") is not None:  # an image holds one deal, which is the one in view
        return page_of(text, PAGES[to], own.stem, asked.number(request, "deal", 0, len(text)))
    if to in PAGES:
        return page_of(text, PAGES[to], own.stem)
    source = from_text(text)
    if to == "text":  # as typed, whatever its state
        first = next(iter(Reading(source.chunks(), NO_DEFAULTS, lambda problem: None)), None)
        name = own.name if _suits(own.suffix, text) else f"{own.stem or file_stem(first)}.hand"
        return {"name": name, "text": text, "notes": []}
    record = record_in(source)
    return {"name": f"{own.stem or file_stem(record.deals[0])}.{to}"} | rewritten(record, to)._asdict()


def sample(request: asked.Request) -> asked.Reply:
    samples = sample_files()
    return {"text": samples[asked.choice(request, "name", samples)].read_text(encoding="utf-8"), "notes": []}


def sample_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(resources.folder("samples").glob("*.hand"))}


OPS: dict[str, asked.Op] = {"open": open_file, "save": save, "sample": sample}
