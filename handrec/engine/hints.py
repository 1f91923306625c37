"""Guess the house rule that a score pad was kept by."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from handrec.engine.game import AnyRules
from handrec.engine.match import judge_deal
from handrec.engine.outcome import Outcome
from handrec.model.problems import errors_in
from handrec.model.words import Message, sentences


def with_suggested_options(match: Sequence[Outcome]) -> list[Outcome]:
    """If one changed option would make every stated score of a match fit, say so in each score's error."""
    rules = match[0].rules
    others = Counter(problem.rule for outcome in match for problem in errors_in(outcome.problems))
    if not others.pop("score", 0) or others["syntax"]:
        return list(match)
    changes = tuple(
        (option.name, value)
        for option in rules.game.options
        for value in option.common
        if option.value(value) != getattr(rules.options, option.field)
        and not rules.game.conflict(rules.changed(option, value).options, ())
        and _fits(match, rules.changed(option, value), others)
    )
    if not changes:
        return list(match)
    advice = Message("errors/match.fits_with", changes=changes, whole_match=len(match) > 1)
    return [_advised(outcome, advice) for outcome in match]


def _fits(match: Sequence[Outcome], rules: AnyRules, allowed: Counter[str]) -> bool:
    """Whether these rules leave no errors but those that are allowed."""
    standing, found = match[0].before, Counter[str]()
    for outcome in match:
        again = judge_deal(replace(outcome.deal, variations=()), rules, standing)
        found.update(problem.rule for problem in errors_in(again.problems))
        if found - allowed:
            return False
        standing = again.after or standing
    return True


def _advised(outcome: Outcome, advice: Message) -> Outcome:
    problems = tuple(
        replace(problem, said=sentences(problem.said, advice)) if problem.rule == "score" else problem
        for problem in outcome.replay_problems
    )
    variations = tuple(_advised(each, advice) for each in outcome.variations)
    return replace(outcome, replay_problems=problems, variations=variations)
