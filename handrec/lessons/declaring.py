"""Lessons for declarer: one deal on a theme, with its question and its mistake."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random
from typing import ClassVar

from handrec.analysis.guidelines import GAME_POINTS
from handrec.analysis.played_deal import PlayedDeal
from handrec.analysis.solver import can_make
from handrec.engine.deal import replay
from handrec.engine.outcome import Outcome
from handrec.lessons.finesse import FinesseRecipe
from handrec.lessons.in_notrump import HoldUp, LongSuit, Promotion, TopTricks
from handrec.lessons.lines import KeyCard, Lines, UnsuitableDeal, at_best, tricks_over
from handrec.lessons.recipe import LONGEST, Idea, Layout, Recipe
from handrec.lessons.search import MOST_POINTS, candidates, points_for, strains_for
from handrec.lessons.teacher import Lesson, Teacher, Topic, tagged
from handrec.lessons.with_trumps import ChooseTrumps, DrawTrumps, RuffInDummy
from handrec.model.cards import CODES, NOTRUMP, SUIT_MASKS, cards_in
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Head, Mark, in_order
from handrec.model.seating import NORTH
from handrec.model.words import Message
from handrec.narrate.story import themes_told
from handrec.robots.dealing import as_hands
from handrec.robots.orders import read_order
from handrec.robots.playing import played_out

# In an order in which they can be taught.
_TAUGHT = (TopTricks, DrawTrumps, Promotion, LongSuit, FinesseRecipe, RuffInDummy, HoldUp, ChooseTrumps)
RECIPES: dict[str, Recipe] = {recipe.name: recipe() for recipe in _TAUGHT}

_MOST_SOLVED = 150
_ANY_DEAL = Deal(dealer=NORTH, hands=as_hands(list(SUIT_MASKS)))


class DeclaringTeacher(Teacher):
    topics: ClassVar[tuple[Topic, ...]] = tuple(
        Topic(name, "declarer", Message("declaring/lessons.line", theme=name), needs_solver=True)
        for name in RECIPES
    )

    def check(self, theme: str) -> None:
        order, contract = read_order(self.host.orders), self.host.openings(_ANY_DEAL)[0].contract
        if not contract or contract.kind == "trumps":
            raise RequestError(Message("declaring/lessons.needs_games"))
        if any(low > LONGEST or not high for hand in order.hands for low, high in hand.lengths):
            raise RequestError(Message("declaring/lessons.wild_shape"))
        if not points_for(order):
            raise RequestError(Message("declaring/lessons.points", least=GAME_POINTS, most=MOST_POINTS))
        if not strains_for(RECIPES[theme], order):
            in_notrump = RECIPES[theme].strains == (NOTRUMP,)
            raise RequestError(Message("declaring/lessons.fit", theme=theme, in_notrump=in_notrump))

    def lesson(self, theme: str, board: Deal, random: Random) -> Lesson:
        recipe, order = RECIPES[theme], read_order(self.host.orders)
        for layout, idea in islice(candidates(recipe, order, random), _MOST_SOLVED):
            with suppress(UnsuitableDeal):
                dealt = tagged(replace(board, hands=as_hands(layout.hands)), theme, layout.declarer)
                return self._taught(recipe, dealt, layout, idea)
        raise RequestError(Message("declaring/lessons.none_found", theme=theme))

    def _taught(self, recipe: Recipe, dealt: Deal, layout: Layout, idea: Idea) -> Lesson:
        host, ours = self.host, layout.ours
        start, next_best = (self._replayed(each) for each in host.openings(dealt)[:2])
        is_as_planned = start.trumps == ours.trumps
        if not (is_as_planned and can_make(layout.hands, layout.declarer, ours.trumps, ours.target)):
            raise UnsuitableDeal
        lines = Lines(start, idea, host.choose)
        played, key = lines.right()
        right = self._replayed(played)
        if tricks_over(right) or (recipe.is_told and recipe.name not in themes_told(right)):
            raise UnsuitableDeal
        if _has_gained(right, key):
            raise UnsuitableDeal
        erred = (
            lines.wrong(played.play[: key.place])
            if idea.mistake
            else played_out(next_best, at_best(host.choose))
        )
        wrong = self._replayed(erred)
        if tricks_over(wrong) >= 0 or not recipe.is_shown(right, wrong):
            raise UnsuitableDeal
        played = replace(host.with_result(played, right), marks=_marks(right, idea, key))
        return Lesson(dealt, played, host.with_result(_variation(wrong, idea, key), wrong))

    def _replayed(self, deal: Deal) -> Outcome:
        return replay(deal, self.host.rules)


def _has_gained(line: Outcome, key: KeyCard) -> bool:
    """Whether the lead gave away a trick, so that the count no longer stands when the question is asked."""
    return key.place >= line.seating.size and PlayedDeal(line).ledger.get(0, "sure") != "sure"


def _marks(line: Outcome, idea: Idea, key: KeyCard) -> tuple[Mark, ...]:
    spot, answers = ("play", key.place), " ".join(CODES[card] for card in cards_in(key.answers))
    marks = [Mark("question", spot, str(idea.question), before=True, answer=answers)]
    if idea.mistake:
        return (*marks, Mark("note", spot, str(idea.why)))
    assert line.contract
    asked = str(Message("declaring/lessons.contract_question"))
    marks.append(Mark("question", ("contract", 0), asked, before=True, answer=line.contract.words))
    return in_order([*marks, Mark("note", ("contract", 0), str(idea.why))])


def _variation(line: Outcome, idea: Idea, key: KeyCard) -> Deal:
    """A mistake in the play begins at the trick of the key card."""
    deal, size = line.deal, line.seating.size
    if not idea.mistake:
        own = Head(title=str(Message("dealing.other_way", trumps=line.trumps)))
        return Deal(
            own=own, contract=deal.contract, declarer=deal.declarer, play=deal.play, leaders=deal.leaders
        )
    shared = key.place // size
    return Deal(
        own=Head(title=str(idea.mistake_name)),
        play=deal.play[shared * size :],
        leaders=deal.leaders[shared:],
        first_trick=shared + 1,
    )
