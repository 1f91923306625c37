"""The finesse, in notrump or with trumps."""

from random import Random

from handrec.analysis.count import TrickSource
from handrec.analysis.one_suit import Combination, ranks_in
from handrec.analysis.solver import can_make
from handrec.lessons import textbook
from handrec.lessons.recipe import (
    MAJORS,
    DeclaringHands,
    Idea,
    Layout,
    Placed,
    Recipe,
    cards_of,
    from_the_top,
    shared,
    together,
)
from handrec.model.cards import CLUBS, DIAMONDS, KING, NOTRUMP, QUEEN, SUITS, Suit, card_of, length_in
from handrec.model.words import Message


def _is_forced(cards: Combination, source: TrickSource) -> bool:
    """Whether it goes one way, against one king or queen, and no spare card lets declarer put it off."""
    honour = cards.missing[0]
    if source.in_dummy is None or len(source.cards) > 1 or honour not in (KING, QUEEN):
        return False
    over, under = cards[source.in_dummy], cards[not source.in_dummy]
    has_one_card = honour - 1 in over[1:] and honour - 2 not in cards.ours
    return has_one_card and len(cards.ours) <= 7 and len(under) >= 2 and len(over) == cards.sure + 1


def _may_run(cards: Combination) -> bool:
    """Whether a kind split could give a trick beyond the sure ones."""
    is_long = len(cards.ours) > 7 and cards.sure < len(cards.best)
    return is_long or (len(cards.ours) == 7 and cards.won(3) > cards.sure)


class FinesseRecipe(Recipe):
    name, strains = "finesse", (NOTRUMP, NOTRUMP, *MAJORS)

    def placed(self, strain: Suit, random: Random) -> Placed:
        solid = random.choice((DIAMONDS, CLUBS)) if strain == NOTRUMP else strain
        suit, *others = random.sample([each for each in SUITS if each != solid], 3)
        tenace = random.choice((("AQ", "", "KJ"), ("AJ", "K", "QT"), ("KJ", "A", "QT")))
        return together(
            Placed(*(cards_of(suit, ranks) for ranks in tenace)),
            shared(solid, "AKQJ", random),
            *(from_the_top(each, random.randint(1, 2), random) for each in others),
        )

    def key_suit(self, ours: DeclaringHands) -> Suit | None:
        is_open = ours.trumps == NOTRUMP and not all(ours.sure)
        if ours.short != 1 or is_open or not ours.has_solid_trumps:
            return None
        if any(ours.promoted) or any(map(_may_run, ours.suits)) or len(ours.sources("finesse")) != 1:
            return None
        (source,) = ours.sources("finesse")
        return (
            source.suit if _is_forced(ours.suits[source.suit], source) and not ours.sources("ruff") else None
        )

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        ours = layout.ours
        honour = card_of(suit, ours.suits[suit].missing[0])
        card = honour - 1
        in_front = layout.left if ours.dummy >> card & 1 else layout.right
        if not in_front >> honour & 1 or length_in(in_front, suit) <= ours.sure[suit] + 1:
            return None
        theirs = [Combination(ranks_in(layout.left, each), ranks_in(layout.right, each)) for each in SUITS]
        if layout.extra_outside(suit) or sum(cards.sure for cards in theirs) >= 4:
            return None
        if can_make(layout.swapped(honour).hands, layout.declarer, ours.trumps, ours.target):
            return None
        return Idea(
            steps=(textbook.draw_trumps, textbook.finesse(card)),
            mistake=(textbook.rise(card),),
            question=Message("declaring/lessons.finesse_question"),
            why=Message("declaring/lessons.finesse_why", card=card, honour=honour),
            mistake_name=Message("declaring/lessons.finesse_mistake"),
            answers=1 << card,
            key=textbook.rise(card),
            only_way=True,
        )
