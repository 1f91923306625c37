"""Problems as lines of plain text, with the place marked."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from handrec.engine.rule_words import rule_behind
from handrec.model.problems import Problem
from handrec.model.words import Message
from handrec.pages.columns import width

if TYPE_CHECKING:
    from handrec.batch.judging import OutcomeOrProblem

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e]")
_LONGEST_ADDRESS = 60


def harmless(text: str) -> str:
    """A user's text cannot move the cursor or change the colour."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def _shown_name(file: str) -> str:
    if "://" in file[:10] and len(file) > _LONGEST_ADDRESS:
        return file[: _LONGEST_ADDRESS - 3] + "…"
    return "<stdin>" if file == "-" else file


def problem_text(file: str, problem: Problem, rule: Message | None, paint: Callable[[str], str] = str) -> str:
    span, kind = problem.span, paint(f"{problem.severity}[{problem.rule}]")
    lines = [f"{harmless(problem.place(_shown_name(file)))}: {kind}: {harmless(problem.message)}"]
    if span.text.strip() and span.column:
        text, at = harmless(span.text), span.column - span.shown_from
        pointer = " " * width(text[:at]) + paint("^" * max(1, width(text[at : at + span.length])))
        lines += [f"  {span.line} | {text.rstrip()}", f"  {' ' * len(str(span.line))} | {pointer}"]
    if rule or problem.advice:
        lines.append("  " + harmless(" ".join(str(each) for each in (rule, problem.advice) if each)))
    return "\n".join(lines) + "\n"


def problems_with_rules(judged: Iterable["OutcomeOrProblem"]) -> Iterator[tuple[Problem, Message | None]]:
    """Every problem of these deals and of their file, and the sentence of the rule that it breaks."""
    for each in judged:
        problems, rules = ((each,), None) if isinstance(each, Problem) else (each.problems, each.rules)
        for problem in problems:
            yield problem, rule_behind(problem, rules)
