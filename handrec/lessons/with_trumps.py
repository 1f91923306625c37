"""The themes that turn on trumps."""

from random import Random

from handrec.analysis import verbs
from handrec.analysis.declarer import is_declaring
from handrec.analysis.guidelines import FIT
from handrec.analysis.solver import can_make
from handrec.engine.outcome import Outcome
from handrec.lessons import textbook
from handrec.lessons.lines import tricks_over
from handrec.lessons.recipe import (
    MAJORS,
    DeclaringHands,
    Idea,
    Layout,
    Placed,
    Recipe,
    from_the_top,
    only,
    shared,
    suit_to_promote,
    together,
)
from handrec.model.cards import ACE, KING, NOTRUMP, QUEEN, SUIT_MASKS, SUITS, Suit, length_in
from handrec.model.seating import opposite
from handrec.model.words import Message


class DrawTrumps(Recipe):
    name, strains = "draw-trumps", MAJORS

    def key_suit(self, ours: DeclaringHands) -> Suit | None:
        """The side suit with the most winners to lose."""
        if ours.short or not ours.has_solid_trumps:
            return None
        return max(ours.side_suits, key=ours.sure.__getitem__)

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        ours = layout.ours
        if layout.split(suit)[0] >= ours.sure[suit] or layout.extra_outside(None):
            return None
        return Idea(
            steps=(),
            mistake=(textbook.until_ruffed(textbook.cash([suit])),),
            question=Message("declaring/lessons.draw_trumps_question"),
            why=Message("declaring/lessons.draw_trumps_why", out=13 - ours.length(ours.trumps)),
            mistake_name=Message("declaring/lessons.draw_trumps_mistake", suit=suit),
            answers=SUIT_MASKS[ours.trumps],
        )

    def is_shown(self, line: Outcome, mistake: Outcome) -> bool:
        return any(
            is_declaring(mistake, trick.lead.seat)
            and not is_declaring(mistake, trick.winner)
            and verbs.ruffs(mistake, trick.best)
            for trick in mistake.steps.tricks[:6]
        )


class RuffInDummy(Recipe):
    name, strains = "ruff-in-dummy", MAJORS

    def placed(self, strain: Suit, random: Random) -> Placed:
        sides = (from_the_top(suit, random.randint(1, 2), random) for suit in SUITS if suit != strain)
        return together(shared(strain, "AKQ", random), *sides)

    def key_suit(self, ours: DeclaringHands) -> Suit | None:
        trumps = ours.suits[ours.trumps]
        if len(trumps.dummy) != 3 or trumps.ours[:3] != (ACE, KING, QUEEN):
            return None
        by_length = len(trumps.hand) - ours.sure[ours.trumps]
        if ours.short - by_length != 1 or any(ours.promoted[suit] for suit in ours.side_suits):
            return None
        suit = only(
            [
                each
                for each in ours.side_suits
                if length_in(ours.dummy, each) < min(3, length_in(ours.hand, each))
            ]
        )
        if suit is None or length_in(ours.hand, suit) <= ours.sure[suit]:
            return None
        return None if any(map(ours.has_finesse, SUITS)) else suit

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        ours = layout.ours
        if layout.extra_outside(None) != ours.short - 1 or layout.split(ours.trumps)[1] != 3:
            return None
        return Idea(
            steps=(textbook.ruff_in(opposite(layout.declarer), suit),),
            mistake=(textbook.draw_trumps,),
            question=Message("declaring/lessons.ruff_question"),
            why=Message("declaring/lessons.ruff_why", suit=suit, held=length_in(ours.dummy, suit)),
            mistake_name=Message("declaring/lessons.ruff_mistake"),
            answers=SUIT_MASKS[suit],
        )


class ChooseTrumps(Recipe):
    """Its key move is the contract, and its mistake the next best one."""

    name, strains, is_told = "choose-trumps", (*MAJORS, *MAJORS, NOTRUMP), False

    def key_suit(self, ours: DeclaringHands) -> Suit | None:
        if ours.trumps == NOTRUMP:
            fit, suit = only([each for each in SUITS if ours.length(each) >= FIT]), suit_to_promote(ours)
            if fit is None or suit is None or not all(ours.sure[each] for each in SUITS if each != suit):
                return None
            return None if DeclaringHands(ours.hand, ours.dummy, fit).sources("ruff") else suit
        if any(ours.length(suit) >= FIT for suit in ours.side_suits):
            return None
        is_open = any(not ours.sure[suit] and ours.length(suit) <= 5 for suit in ours.side_suits)
        return ours.trumps if is_open and ours.sure[ours.trumps] >= 3 and 0 <= ours.short <= 3 else None

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        ours = layout.ours
        # Unless the defenders have a suit to run, notrump is seldom two tricks short.
        runs = any(not ours.sure[each] and length_in(layout.left, each) >= 5 for each in ours.side_suits)
        if layout.extra_outside(None) != ours.short or not (runs or ours.trumps == NOTRUMP):
            return None
        by_length = sorted(SUITS, key=ours.length, reverse=True)
        others = [
            DeclaringHands(ours.hand, ours.dummy, each)
            for each in (NOTRUMP, *by_length)
            if each != ours.trumps
        ]
        if any(can_make(layout.hands, layout.declarer, each.trumps, each.target - 1) for each in others):
            return None
        promotions = sorted(ours.sources("promotion"), key=lambda source: -source.tricks)
        steps = [textbook.play_suit(each.suit, sum(1 << card for card in each.cards)) for each in promotions]
        is_suit = ours.trumps != NOTRUMP
        return Idea(
            steps=(textbook.draw_trumps, *steps),
            mistake=(),
            question=Message("declaring/lessons.trumps_question")
            if is_suit
            else Message("declaring/lessons.extra_tricks_question", short=ours.short),
            why=Message(
                "declaring/lessons.choose_trumps_why", strain=ours.trumps, cards=is_suit and ours.length(suit)
            ),
            mistake_name=None,
            answers=SUIT_MASKS[suit],
        )

    def is_shown(self, line: Outcome, mistake: Outcome) -> bool:
        return tricks_over(mistake) <= -2
