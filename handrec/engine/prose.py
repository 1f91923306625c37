"""Check a page's prose against its deal, and fill in its figures."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from heapq import merge
from itertools import islice

from handrec.engine.claims import refutation
from handrec.engine.figures import FIGURE, figure_text, figure_value
from handrec.engine.findings import MOST_WARNINGS
from handrec.engine.notes import wrong_holder
from handrec.engine.outcome import Outcome
from handrec.model.problems import Problem, Unreadable, span_in
from handrec.model.prose import Prose
from handrec.model.seating import SEATS
from handrec.model.spelling.claims import Claim, claims_in
from handrec.model.words import Message

Found = tuple[int, int, Problem]  # where it starts and ends in the prose

_LIST_NUMBER = re.compile(r"[.)](?:\s|$)")


def check_prose(outcome: Outcome | None, prose: Prose) -> list[Problem]:
    """With no one deal to speak of, no figure can be filled in."""
    if outcome and outcome.misread:
        return []
    false = _false_sentences(outcome, prose) if outcome else ()
    found = merge(_bad_figures(outcome, prose), false, key=lambda each: each[0])
    return [
        replace(problem, span=span_in(prose.text, prose.first, start, end - start), severity="warning")
        for start, end, problem in islice(found, MOST_WARNINGS)
    ]


def _bad_figures(outcome: Outcome | None, prose: Prose) -> Iterator[Found]:
    if outcome and outcome.halted and not outcome.valid:
        return  # the error is the cause
    for found in FIGURE.finditer(prose.plain):
        try:
            if not outcome:
                raise Unreadable(Message("errors/prose.figure_of_many", words=found[1]))
            figure_value(outcome, found[1])
        except Unreadable as fault:
            yield *found.span(), Problem("figure", fault.message)


def _false_sentences(outcome: Outcome, prose: Prose) -> Iterator[Found]:
    """Prose may tell of any of the deal's lines of play."""
    lines, reported = (outcome, *outcome.variations), 0
    for said, start, end in claims_in(prose.plain):
        if outcome.expected and (isinstance(said, Claim) or said.plays):
            continue  # it may tell of the mistake that the record makes on purpose
        if isinstance(said, Claim):
            truth = refutation(outcome, said) if start >= reported else None
            if truth and all(refutation(each, said) for each in outcome.variations):
                yield start, end, Problem("note-card", Message("errors/prose.untrue", truth=truth))
        elif (wrong := wrong_holder(outcome, said)) and all(wrong_holder(each, said) for each in lines):
            holder, named = wrong
            message = Message("errors/prose.wrong_owner", named=said.player, card=said.card, holder=holder)
            reported = end  # one fault, though the clause may make a claim about the play too
            yield start, end, Problem("note-card", message, expected=SEATS[holder], actual=SEATS[named])


def filled_prose(outcome: Outcome, prose: Prose, say: Callable[[Message], str]) -> str:
    pieces, at = list[str](), 0
    for found in FIGURE.finditer(prose.plain):
        value = figure_text(outcome, found[1], say)
        if value is None:
            continue
        before = prose.plain[max(at, found.start() - 80) : found.start()]
        opens_line = re.search(r"\n[ \t]*(?:[-+*] +)?\Z", before if at else "\n" + before)
        if opens_line and value.isdecimal() and _LIST_NUMBER.match(prose.text, found.end()):
            value += "\\"  # or Markdown would begin a numbered list
        pieces += [prose.text[at : found.start()], value]
        at = found.end()
    return "".join(pieces) + prose.text[at:]
