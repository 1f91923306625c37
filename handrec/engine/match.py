"""The referee: takes deals in order, judges each with its notes and variations, and keeps the score."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from handrec.engine.deal import replay
from handrec.engine.findings import Findings
from handrec.engine.game import AnyRules
from handrec.engine.lines import not_a_side
from handrec.engine.notes import check_notes
from handrec.engine.outcome import Outcome
from handrec.engine.results import Standing
from handrec.engine.standing import standing_after, starting_at
from handrec.engine.variations import replay_variation
from handrec.model.problems import Problem, errors_in
from handrec.model.record import TOP, Deal, Figure, Head
from handrec.model.words import Message, sentences


class Carried(NamedTuple):
    """All that one deal hands on to the next."""

    standing: Standing | None = None  # of the match under way
    started: bool = False  # whether the record has had a match, which used up its `start`


class Referee:
    def __init__(self, carried: Carried | None = None) -> None:
        self.standing, self.started = carried or Carried()

    @property
    def carried(self) -> Carried:
        return Carried(self.standing, self.started)

    def judge(self, deal: Deal, rules: AnyRules, read: Sequence[Problem] = ()) -> Outcome:
        """Replay the next deal. `read` is what the reader had to say about it."""
        if deal.opens_record:
            self.standing, self.started = None, False
        elif deal.opens_match:
            self.standing = None
        under_way = self.standing if deal.running else None
        before = under_way or rules.fresh
        of_start: Sequence[Problem] = ()
        if head := self._head_with_start(deal, bool(under_way)):
            of_start = tuple(_check_start(head, rules))
            before = starting_at(head.start, rules, before)
        outcome = judge_deal(deal, rules, before, read, of_start)
        if deal.running:
            self.standing, self.started = outcome.after, True
        return outcome

    def _head_with_start(self, deal: Deal, under_way: bool) -> Head | None:
        """The head whose `start:` line applies to this deal, if any does."""
        if deal.own.start or under_way:
            return deal.own if deal.own.start else None
        if deal.match and deal.match.start:
            return deal.match
        used_up = deal.running and self.started
        return deal.head if deal.head.start and not used_up else None


def _check_start(head: Head, rules: AnyRules) -> Iterator[Problem]:
    if stranger := not_a_side(head.start, rules.seating):
        yield Problem("syntax", stranger, head.source.locate(("start", 0)))
    elif not rules.fresh.bags and any(figure.bags for figure in head.start):
        message = Message("errors/match.no_bags", game=rules.game.title)
        yield Problem("unchecked", message, head.source.locate(("start", 0)), "warning")


def judge_deal(
    deal: Deal,
    rules: AnyRules,
    before: Standing,
    read: Sequence[Problem] = (),
    of_start: Sequence[Problem] = (),
) -> Outcome:
    """Replay a deal and its variations, and add it to the standing if it counts in one."""
    readable = not (read or of_start) or not errors_in((*read, *of_start))
    outcome = replay(deal, rules, before, readable=readable)
    if deal.running or before.carried or deal.total:
        outcome = _in_match(outcome, readable)
    if read or of_start:
        replayed = (*of_start, *outcome.replay_problems)
        outcome = replace(outcome, reader_problems=tuple(read), replay_problems=replayed)
    if (read or outcome.replay_problems) and (advice := rules.game.perhaps_meant(deal, rules)):
        outcome = _with_advice(outcome, advice)
    if deal.marks and readable:
        outcome = outcome.with_problems(*check_notes(outcome))
    if deal.expect:
        outcome = _with_promise_checked(outcome, readable)
    if deal.variations and readable:
        outcome = replace(outcome, variations=tuple(_variation(outcome, each) for each in deal.variations))
    return outcome


def _with_advice(outcome: Outcome, advice: Message) -> Outcome:
    """Add to the deal's first error."""
    first = next(iter(errors_in(outcome.own_problems)), None)
    if first is None:
        return outcome
    advised = replace(first, said=sentences(first.said, advice))
    return outcome.reworded(lambda problem: advised if problem is first else problem)


def _in_match(outcome: Outcome, readable: bool) -> Outcome:
    deal, before, findings = outcome.deal, outcome.before, Findings(outcome.deal.source)
    after = None
    if before.over and readable:
        after = before
        findings.error("match-over", TOP, _match_over(outcome))
    elif deal.running or before.carried or not deal.label:
        after = standing_after(outcome, findings)
    elif readable:
        findings.warn("unchecked", ("total", 0), Message("errors/match.board_has_no_total"))
    return replace(outcome, after=after, replay_problems=(*outcome.replay_problems, *findings.problems))


def _match_over(outcome: Outcome) -> Message:
    before, sides = outcome.before, outcome.seating.side_codes
    winner = None if before.winner is None else sides[before.winner]
    return Message(
        "errors/match.already_over", winner=winner, total=tuple(map(Figure, sides, before.total or ()))
    )


def _variation(main: Outcome, own: Deal) -> Outcome:
    outcome = replay_variation(main, own)
    if own.total:
        message = Message("errors/match.variation_has_no_total")
        span = outcome.deal.source.locate(("total", 0))
        outcome = outcome.with_problems(Problem("unchecked", message, span, "warning"))
    if own.marks:
        outcome = outcome.with_problems(*check_notes(outcome))
    if own.expect:
        outcome = _with_promise_checked(outcome, readable=True)
    return _expecting(outcome, [problem for problem in outcome.own_problems if problem in main.expected])


def _with_promise_checked(outcome: Outcome, readable: bool) -> Outcome:
    """An `expect:` line promises one error, which then does not make the deal invalid."""
    promised = outcome.deal.expect
    kept = [problem for problem in errors_in(outcome.own_problems) if problem.rule == promised][:1]
    if kept or not readable:
        return _expecting(outcome, kept)
    message = Message("errors/match.promise_not_kept", rule=promised)
    span = outcome.deal.source.locate(("expect", 0))
    return outcome.with_problems(Problem("expect", message, span, expected=promised))


def _expecting(outcome: Outcome, promised: Sequence[Problem]) -> Outcome:
    def others(problems: Sequence[Problem]) -> tuple[Problem, ...]:
        return tuple(each for each in problems if not any(each is problem for problem in promised))

    return replace(
        outcome,
        expected=(*outcome.expected, *promised),
        reader_problems=others(outcome.reader_problems),
        replay_problems=others(outcome.replay_problems),
    )
