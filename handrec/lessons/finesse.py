"""The finesse, in notrump or with trumps."""

from random import Random

from handrec.analysis.one_suit import Combination, ranks_in
from handrec.analysis.solver import can_make
from handrec.lessons import textbook
from handrec.lessons.layout import DeclaringHands, Idea, Layout, length
from handrec.lessons.theme import (
    MAJORS,
    Placed,
    Theme,
    cards_of,
    from_the_top,
    only,
    shared,
    together,
)
from handrec.model.cards import (
    CLUBS,
    DIAMONDS,
    KING,
    NOTRUMP,
    QUEEN,
    SUITS,
    Suit,
    card_of,
)
from handrec.model.words import Message


def _tenace(cards: Combination) -> int | None:
    """The missing king or queen, if one hand has the card below it and a card above, and partner can lead.

    That hand has no card to spare, so the finesse cannot be put off.
    """
    honour = cards.missing[0]
    if honour not in (KING, QUEEN) or honour - 2 in cards.ours or len(cards.ours) > 7:
        return None
    for over, under in (cards, cards[::-1]):
        if honour - 1 in over[1:] and len(under) >= 2 and len(over) == cards.sure + 1:
            return honour
    return None


def _may_run(cards: Combination) -> bool:
    """Whether a kind split could give a trick beyond the sure ones."""
    is_long = len(cards.ours) > 7 and cards.sure < len(cards.best)
    return is_long or (len(cards.ours) == 7 and cards.won(3) > cards.sure)


class Finesse(Theme):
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
        suit = only([suit for suit in ours.side_suits if _tenace(ours.suits[suit])])
        if suit is None or any(ours.promoted[other] for other in SUITS if other != suit):
            return None
        if any(_may_run(ours.suits[other]) for other in SUITS if other != suit):
            return None
        finesses = [source.suit for source in ours.sources("finesse")]
        return suit if finesses == [suit] and not ours.sources("ruff") else None

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        ours = layout.ours
        honour = card_of(suit, ours.suits[suit].missing[0])
        in_front = layout.left if ours.dummy >> honour - 1 & 1 else layout.right
        if not in_front >> honour & 1 or length(in_front, suit) <= ours.sure[suit] + 1:
            return None
        theirs = [Combination(ranks_in(layout.left, each), ranks_in(layout.right, each)) for each in SUITS]
        if layout.extra_outside(suit) or sum(cards.sure for cards in theirs) >= 4:
            return None
        if can_make(layout.swapped(honour).hands, layout.declarer, ours.trumps, ours.target):
            return None
        return Idea(
            steps=(textbook.draw_trumps, textbook.finesse(honour)),
            mistake=(textbook.rise(honour),),
            question=Message("declaring/lessons.finesse_question"),
            why=Message("declaring/lessons.finesse_why", card=honour - 1, honour=honour),
            mistake_name=Message("declaring/lessons.finesse_mistake"),
            answers=1 << honour - 1,
            key=textbook.rise(honour),
            only_way=True,
        )
