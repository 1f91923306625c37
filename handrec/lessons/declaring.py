"""Lessons in card play, for declarer or a defender: a deal on a theme, its question and its mistake."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random
from typing import ClassVar

from handrec.analysis import dds
from handrec.analysis.guidelines import GAME_POINTS
from handrec.analysis.played_deal import PlayedDeal
from handrec.analysis.solver import TrickTable, can_make, card_values, trick_table
from handrec.analysis.themes import themes_of
from handrec.engine.deal import replay
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import SeatView, view_at
from handrec.lessons import defence, entries, finesse, in_notrump, with_trumps
from handrec.lessons.fairness import as_good_as, is_better_game, is_in_doubt
from handrec.lessons.lines import (
    Decision,
    DefenceLines,
    Lines,
    UnsuitableDeal,
    at_best,
    is_discard,
    tricks_over,
)
from handrec.lessons.odd_cards import has_another_moral, odd_cards
from handrec.lessons.recipe import LONGEST, Facts, Idea, Layout, Recipe, Shown
from handrec.lessons.search import MOST_POINTS, points_for, strains_for, tries
from handrec.lessons.teacher import Lesson, Teacher, Topic, asked_at, before_the_play, mistake_at, tagged
from handrec.lessons.textbook import top_cards
from handrec.model.cards import (
    NOTRUMP,
    SUIT_MASKS,
    SUITS,
    TEN,
    Card,
    Suit,
    cards_in,
    mask_of,
    rank_of,
    suit_of,
)
from handrec.model.contracts import BIDS, PASS
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Head, Mark
from handrec.model.seating import NORTH, opposite
from handrec.model.words import Message, sentences
from handrec.narrate.refutations import Refutation
from handrec.narrate.stops import Stop
from handrec.narrate.story import themes_told
from handrec.robots.dealing import as_hands
from handrec.robots.orders import read_order
from handrec.robots.playing import played_out

# In an order in which they can be taught.
_TAUGHT: tuple[type[Recipe], ...] = (
    in_notrump.TopTricks,
    entries.Unblock,
    with_trumps.DrawTrumps,
    in_notrump.Promotion,
    in_notrump.LongSuit,
    finesse.FinesseRecipe,
    with_trumps.RuffInDummy,
    with_trumps.DiscardALoser,
    entries.KeepAnEntry,
    in_notrump.HoldUp,
    finesse.DangerHand,
    with_trumps.ChooseTrumps,
    defence.LeadASequence,
    defence.ThirdHandHigh,
    defence.ReturnPartnersSuit,
    defence.SecondHandLow,
    defence.CoverAnHonour,
    defence.GiveARuff,
    defence.KeepTheGuard,
)
RECIPES = {recipe.name: recipe for recipe in _TAUGHT}
# For a theme, the deals on which its idea is the mistake.
_EXCEPTIONS: dict[str, tuple[type[Recipe], ...]] = {
    "top-tricks": (in_notrump.Promotion,),
    "draw-trumps": (with_trumps.RuffInDummy, with_trumps.DiscardALoser),
    "promotion": (in_notrump.TopTricks,),
    "long-suit": (in_notrump.TopTricks,),
    "finesse": (finesse.NeedlessFinesse,),
    "ruff-in-dummy": (with_trumps.DrawTrumps,),
    "discard-a-loser": (with_trumps.DrawTrumps,),
    "second-hand-low": (defence.RiseAndRun,),
}

_MOST_SOLVED = 1500
_ANY_DEAL = Deal(dealer=NORTH, hands=as_hands(list(SUIT_MASKS)))


def _topic(recipe: type[Recipe]) -> Topic:
    name, line = recipe.name, Message("declaring/lessons.line", theme=recipe.name)
    return Topic(name, recipe.role, line, needs_solver=True, has_exception=name in _EXCEPTIONS)


class DeclaringTeacher(Teacher):
    topics: ClassVar[tuple[Topic, ...]] = tuple(map(_topic, _TAUGHT))

    def check(self, theme: str) -> None:
        order, contract = read_order(self.host.orders), self.host.openings(_ANY_DEAL)[0].contract
        if not contract or contract.kind == "trumps":
            raise RequestError(Message("declaring/lessons.needs_games"))
        if any(low > LONGEST or not high for hand in order.hands for low, high in hand.lengths):
            raise RequestError(Message("declaring/lessons.wild_shape"))
        if not points_for(order):
            raise RequestError(Message("declaring/lessons.points", least=GAME_POINTS, most=MOST_POINTS))
        if not strains_for(RECIPES[theme], order):
            is_notrump = RECIPES[theme].strains == (NOTRUMP,)
            raise RequestError(Message("declaring/lessons.fit", theme=theme, in_notrump=is_notrump))

    def lesson(self, theme: str, board: Deal, random: Random) -> Lesson:
        return self._found(RECIPES[theme], theme, board, random)

    def exception(self, theme: str, board: Deal, random: Random) -> Lesson:
        return self._found(random.choice(_EXCEPTIONS[theme]), theme, board, random)

    def refutations(self, lesson: Outcome, stop: Stop, moves: Sequence[str]) -> Iterator[Refutation]:
        turn = stop.choice.turn
        if not (turn and turn.part == "contract" and lesson.holdings and dds.folder()):
            return
        table, unplayed = trick_table(lesson.holdings.known), before_the_play(lesson.deal)
        for move in moves:
            line = self._replayed(self.host.rules.game.with_move(unplayed, turn, move))
            no_game = line.contract and line.contract.size == "part-score"
            reason = Message("declaring/lessons.no_game") if no_game else None
            yield Refutation([move], reason, (), at_best_in(line, table), ())

    def _found(self, kind: type[Recipe], theme: str, board: Deal, random: Random) -> Lesson:
        for recipe, layout, suit, idea in islice(
            tries(kind, read_order(self.host.orders), random), _MOST_SOLVED
        ):
            pupil = layout.declarer if idea.pupil is None else idea.pupil
            dealt = replace(board, hands=as_hands(layout.hands))
            dealt = tagged(dealt, theme, pupil, is_exception=kind.name != theme)
            with suppress(UnsuitableDeal):
                return self._taught(recipe, dealt, layout, suit, idea)
        raise RequestError(Message("declaring/lessons.none_found", theme=theme))

    def _taught(self, recipe: Recipe, dealt: Deal, layout: Layout, suit: Suit, idea: Idea) -> Lesson:
        """The cheaper tests come first."""
        host, ours, defends = self.host, layout.ours, idea.pupil is not None
        opening, next_best = host.openings(dealt)[:2]
        start, lines_of = self._replayed(opening), DefenceLines if defends else Lines
        lines = lines_of(start, idea, host.choose)
        _require(start.trumps == ours.trumps and lines.has_its_lead() and ours.has_a_plain_count)
        _require(can_make(layout.hands, layout.declarer, ours.trumps, ours.target) != defends)
        if idea.mistake and any(dealt.head.system):  # an auction would answer a question on the contract
            lines = lines_of(self._bid(dealt, start), idea, host.choose)
            _require(lines.has_its_lead())
        _require(recipe.depends_on(layout, idea))
        right = self._replayed(lines.right())
        _require(defends or not (recipe.is_exact and tricks_over(right)))
        if not idea.mistake:
            wrong = self._replayed(played_out(self._replayed(next_best), at_best(host.choose)))
            return self._on_the_contract(recipe, dealt, right, wrong)
        if not (decision := lines.decision):
            raise UnsuitableDeal
        _require(defends or not _has_gained(right, decision))
        model, trick = PlayedDeal(right), len(decision.table.winners)
        _require(not (odd_cards(model, decision.place) or has_another_moral(model, suit, trick)))
        _require(idea.doubt is None or is_in_doubt(decision.view, idea.doubt))
        _require(_shows(recipe, right))
        wrong = self._replayed(lines.wrong(decision))
        mistake, so_far = PlayedDeal(wrong), Facts(suit, decision.right, decision.wrong)
        facts = recipe.facts(Shown(model, mistake, trick, so_far))
        if not facts or odd_cards(mistake, decision.place) or has_another_moral(mistake, suit, trick):
            raise UnsuitableDeal
        answers = _answers(decision, idea, lines.target)
        marks = _lead_marks(recipe, right, facts)
        why = _say(recipe, "why", facts)
        marks += asked_at(decision.place, _question(recipe.question, facts), answers, why)
        name, why_not = _say(recipe, "mistake", facts), _say(recipe, "why_not", facts)
        return self._lesson(dealt, right, marks, wrong, mistake_at(decision.place, wrong, name, why_not))

    def _bid(self, dealt: Deal, plain: Outcome) -> Outcome:
        """The system's auction must reach the lesson's own contract, and bring in no second idea."""
        start = self._replayed(self.host.opened(dealt))
        _require((start.contract, start.declarer) == (plain.contract, plain.declarer))
        assert start.play
        leader, led = start.play.turn, suit_of(self.host.choose(start, start.play))
        for said in start.steps.spoken:
            names_the_lead = said.move in BIDS and BIDS[said.move].strain == led
            if said.turn.seat in (leader, opposite(leader)):
                _require(said.move == PASS or (names_the_lead and said.turn.seat == leader))
            else:
                _require(not names_the_lead)
        return start

    def _on_the_contract(self, recipe: Recipe, dealt: Deal, right: Outcome, wrong: Outcome) -> Lesson:
        assert right.contract and right.trumps is not None and wrong.trumps is not None
        model, mistake = PlayedDeal(right), PlayedDeal(wrong)
        _require(
            not (odd_cards(model, 0) or odd_cards(mistake, 0) or has_another_moral(model, NOTRUMP, None))
        )
        facts = recipe.facts(Shown(model, mistake, 0, Facts(right.trumps, 0, 0)))
        lead = right.steps.cards[0]
        table = TrickPlay(lead.hands, lead.known.pack, lead.seat, right.seating)
        table.play(lead.card)
        if not facts or not is_better_game(right.trumps, wrong.trumps, view_at(right, table)):
            raise UnsuitableDeal
        spot, question = ("contract", 0), str(_question(recipe.question, facts))
        marks = (
            Mark("question", spot, question, before=True, answer=right.contract.words),
            Mark("note", spot, str(_say(recipe, "why", facts))),
        )
        variation = Deal(
            own=Head(title=str(Message("dealing.other_way", trumps=wrong.trumps))),
            contract=wrong.deal.contract,
            declarer=wrong.deal.declarer,
            play=wrong.deal.play,
            leaders=wrong.deal.leaders,
            marks=(Mark("note", spot, str(_say(recipe, "why_not", facts))),),
        )
        return self._lesson(dealt, right, marks, wrong, variation)

    def _lesson(
        self, dealt: Deal, right: Outcome, marks: tuple[Mark, ...], wrong: Outcome, variation: Deal
    ) -> Lesson:
        played = replace(self.host.with_result(right.deal, right), marks=marks)
        return Lesson(dealt, played, self.host.with_result(variation, wrong))

    def _replayed(self, deal: Deal) -> Outcome:
        return replay(deal, self.host.rules)


def at_best_in(line: Outcome, table: TrickTable) -> Message:
    """How a line's contract comes out, by the solver's table of tricks."""
    assert line.declarer is not None and line.trumps is not None and line.opening.target
    tricks = table[line.trumps][line.declarer]
    facts = {"contract": line.contract, "declarer": line.declarer, "tricks": tricks}
    return Message("quiz.contract_at_best", **facts, over=tricks - line.opening.target)


def _require(condition: bool) -> None:
    if not condition:
        raise UnsuitableDeal


def _say(recipe: Recipe, part: str, facts: Facts) -> Message:
    return Message(f"declaring/lessons.{recipe.name.replace('-', '_')}_{part}", f=facts)


def _question(name: str, facts: Facts) -> Message:
    return Message("declaring/lessons.question", name=name, suit=facts.suit)


def _shows(recipe: Recipe, line: Outcome) -> bool:
    """Whether `find` would see the theme in the model line, and a story tell it if stories can."""
    if recipe.is_told:
        return recipe.name in themes_told(line)
    return recipe.name not in RECIPES or bool(themes_of(line, [recipe.name]))


def _has_gained(line: Outcome, decision: Decision) -> bool:
    """Whether the lead gave away a trick, so that the count no longer stands when the question is asked."""
    return decision.place >= line.seating.size and PlayedDeal(line).ledger.get(0, "sure") != "sure"


def _answers(decision: Decision, idea: Idea, target: int) -> int:
    """An opening lead is judged by the textbook, and any other card by what its player could know."""
    if not decision.place:
        return 1 << decision.right
    as_good = as_good_as(decision.right, decision.wrong, decision.view, decision.table, target)
    _require(bool(as_good))
    view = decision.view
    wasted = mask_of(card for card in view.legal if is_discard(view, card) and rank_of(card) >= TEN)
    _require(not wasted >> decision.right & 1)
    wasted |= _showy_leads(view, decision.right)
    return as_good & decision.safe & idea.answers & ~wasted | 1 << decision.right


def _showy_leads(view: SeatView, right: Card) -> int:
    """Honours that would be led with no hope of winning, and do not do the work of the model's card."""
    ours = view.known.side_holds(view.seat)
    alike = view.pack.equals(right, ours, view.unseen)
    if len(tops := top_cards(view, suit_of(right))) > 1:
        alike |= mask_of(tops)  # any card of a sequence drives out the one above it
    high = [card for card in view.legal if rank_of(card) >= TEN and not view.is_master(card)]
    return 0 if view.trick else mask_of(high) & ~alike


def _lead_marks(recipe: Recipe, line: Outcome, facts: Facts) -> tuple[Mark, ...]:
    """A finesse is decided on as declarer first leads the suit."""
    if not recipe.lead_question:
        return ()
    deal = PlayedDeal(line)
    lead = next(each.lead for each in deal.rounds[facts.suit] if deal.is_ours(each.lead.seat))
    values, target = card_values(lead), line.opening.target
    assert target
    needed = target - sum(each.number < lead.trick_number for each in deal.won)
    # With enough sure tricks, any suit that has one will do.
    suits = [facts.suit] if deal.count.total < target else [s for s in SUITS if deal.masters(lead.hands, s)]
    cards = mask_of(card for card in values if suit_of(card) in suits)
    failing = mask_of(card for card in cards_in(cards) if values[card] < needed)
    but_not = Message("declaring/lessons.but_not", cards=tuple(cards_in(failing))) if failing else None
    why = sentences(_say(recipe, "lead_why", facts), but_not)
    return asked_at(lead.index, _question(recipe.lead_question, facts), cards ^ failing, why)
