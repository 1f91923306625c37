"""The themes of Spades, and the house rules that each needs."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import ClassVar, NamedTuple

from handrec.engine.outcome import Outcome
from handrec.games.spades.lessons import bids, endings, playing
from handrec.games.spades.lessons.endings import say
from handrec.games.spades.lessons.table import LessonTable
from handrec.games.spades.lessons.wrong_answers import wrong_bids, wrong_cards
from handrec.lessons.teacher import Lesson, Role, Teacher, Topic
from handrec.model.problems import RequestError
from handrec.model.record import Deal
from handrec.narrate.questions import theme_of
from handrec.narrate.refutations import Refutation
from handrec.narrate.stops import Stop
from handrec.robots.host import ordered_seat

Idea = bids.BidIdea | endings.EndingIdea

_FOR_A_BID, _FOR_A_CARD, _FOR_A_RARE_IDEA = 5000, 800, 30  # tries


class _Theme(NamedTuple):
    role: Role
    ideas: Sequence[Idea]  # any of these; the last is the easiest to find
    exception: Idea | None = None


_THEMES = {
    "count-your-tricks": _Theme("bidder", [bids.CountYourTricks()]),
    "bid-nil": _Theme("bidder", [bids.BidNil()], bids.RefuseNil()),
    "shed-a-danger": _Theme("player", [endings.ShedADanger()]),
    "cover-a-nil": _Theme("player", [endings.CoverInAdvance(), endings.OvertakeANil(), endings.CoverANil()]),
    "attack-a-nil": _Theme("player", [endings.StayUnder()]),
    "avoid-the-tenth-bag": _Theme("player", [endings.AvoidTheBag()], endings.MakeTheBid()),
}


class SpadesTeacher(Teacher):
    topics: ClassVar[tuple[Topic, ...]] = tuple(
        Topic(name, theme.role, say("line", theme=name), has_exception=bool(theme.exception))
        for name, theme in _THEMES.items()
    )

    def check(self, theme: str) -> None:
        options, has_nil = self.host.rules.options, _THEMES[theme].ideas[0].has_nil
        is_bid, has_bags = _THEMES[theme].role == "bidder", options.bag_limit > 1 and options.bag_penalty > 0
        lacks = {
            "four": options.players != 4,
            "bids": options.first_hand == "itself",
            "one-nil": options.bidding == "suicide",
            "free-bids": (is_bid or not has_nil) and options.bidding != "free",
            "nil": has_nil and options.nil <= 0,
            "partners": theme in ("cover-a-nil", "bid-nil") and not options.has_partners,
            "no-pass": has_nil and options.nil_pass,
            "bags": theme == "avoid-the-tenth-bag" and not has_bags,
            "no-nil": not has_nil and "nil" in self.host.orders,
        }
        if need := next((need for need, is_lacking in lacks.items() if is_lacking), None):
            raise RequestError(say("needs", theme=theme, need=need))

    def lesson(self, theme: str, board: Deal, random: Random) -> Lesson:
        *rare, usual = _THEMES[theme].ideas
        if rare:
            with suppress(RequestError):
                return self._found(random.choice(rare), theme, board, random, _FOR_A_RARE_IDEA)
        return self._found(usual, theme, board, random)

    def exception(self, theme: str, board: Deal, random: Random) -> Lesson:
        idea = _THEMES[theme].exception
        assert idea
        return self._found(idea, theme, board, random)

    def refutations(self, lesson: Outcome, stop: Stop, moves: Sequence[str]) -> Iterator[Refutation]:
        theme, at = _THEMES[theme_of(lesson.deal) or ""], LessonTable(self.host)
        if stop.choice.position:
            ideas = [each for each in (*theme.ideas, theme.exception) if isinstance(each, endings.EndingIdea)]
            return wrong_cards(ideas, at, lesson, stop, moves)
        return wrong_bids(at, lesson, stop, moves) if stop.quizzes[-1].part == "bids" else iter(())

    def _found(self, idea: Idea, theme: str, board: Deal, random: Random, tries: int = 0) -> Lesson:
        seating, is_exception = self.host.rules.seating, idea is _THEMES[theme].exception
        ordered = ordered_seat(self.host.orders, "nil", seating)
        nil = random.choice(seating.seats) if ordered is None else ordered
        at, board = LessonTable(self.host, nil if idea.has_nil else None), replace(board, running=False)
        for _ in range(tries or (_FOR_A_BID if isinstance(idea, bids.BidIdea) else _FOR_A_CARD)):
            if isinstance(idea, bids.BidIdea):
                found = bids.lessons_in(idea, theme, at, board, random, is_exception=is_exception)
            else:
                found = playing.lessons_in(idea, theme, at, board, random, is_exception=is_exception)
            if lesson := next(found, None):
                return lesson
        raise RequestError(say("none_found", theme=theme))
