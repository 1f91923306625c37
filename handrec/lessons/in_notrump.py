"""The themes that are played in notrump."""

from random import Random

from handrec.analysis.one_suit import ranks_in
from handrec.lessons import textbook
from handrec.lessons.recipe import (
    DeclaringHands,
    Idea,
    Layout,
    Placed,
    Recipe,
    ace_of,
    cards_of,
    from_the_top,
    only,
    shared,
    suit_to_promote,
    together,
)
from handrec.model.cards import ACE, SUIT_MASKS, SUITS, TEN, Suit, length_in
from handrec.model.words import Message


def _cash_first(suit: Suit) -> textbook.Step:
    return textbook.cash([other for other in SUITS if other != suit])


class TopTricks(Recipe):
    name = "top-tricks"

    def key_suit(self, ours: DeclaringHands) -> Suit | None:
        """The suit that tempts declarer to give up the lead."""
        if ours.short:
            return None
        return only([suit for suit in SUITS if ours.promoted[suit] and not ours.sure[suit]])

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        ours = layout.ours
        open_suits = [each for each in SUITS if ours.sure[each] == 1 and length_in(layout.left, each) >= 5]
        if not open_suits:
            return None
        return Idea(
            steps=(),
            mistake=(textbook.play_suit(suit, 1 << ace_of(suit)),),
            question=Message("declaring/lessons.top_tricks_question"),
            why=Message("declaring/lessons.top_tricks_why", danger=open_suits[0]),
            mistake_name=Message("declaring/lessons.top_tricks_mistake", suit=suit),
            answers=sum(SUIT_MASKS[each] for each in SUITS if ours.sure[each]),
            only_way=True,
            lead=open_suits[0],
        )


class Promotion(Recipe):
    name = "promotion"

    def key_suit(self, ours: DeclaringHands) -> Suit | None:
        suit = suit_to_promote(ours) if ours.short >= 2 else None
        return None if suit is None or any(map(ours.has_finesse, SUITS)) else suit

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        if layout.extra_outside(suit) or layout.extra(suit) != layout.ours.short:
            return None
        return Idea(
            steps=(textbook.play_suit(suit, 1 << ace_of(suit)),),
            mistake=(_cash_first(suit),),
            question=Message("declaring/lessons.extra_tricks_question", short=layout.ours.short),
            why=Message("declaring/lessons.promotion_why", ace=ace_of(suit)),
            mistake_name=Message("declaring/lessons.cashing_first"),
            answers=SUIT_MASKS[suit],
        )


class LongSuit(Recipe):
    name = "long-suit"

    def placed(self, strain: Suit, random: Random) -> Placed:
        long, *others = random.sample(SUITS, len(SUITS))
        winners = random.choice(((1, 2, 2), (1, 1, 3), (2, 2, 2), (1, 2, 3)))
        return together(
            shared(long, "AK" + "".join(random.sample("98765432", 6)), random),
            Placed(theirs=cards_of(long, "QJT")),
            *(from_the_top(suit, count, random) for suit, count in zip(others, winners, strict=True)),
        )

    def key_suit(self, ours: DeclaringHands) -> Suit | None:
        suit = only([suit for suit in SUITS if ours.length(suit) == 8])
        if suit is None or ours.sure[suit] != 2 or ours.suits[suit].ours[2] >= TEN or any(ours.promoted):
            return None
        gives_enough = ours.suits[suit].won(3) - ours.sure[suit] == ours.short > 0
        return suit if gives_enough and not any(map(ours.has_finesse, SUITS)) else None

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        longer = max(layout.left, layout.right, key=lambda hand: length_in(hand, suit))
        concedes = ranks_in(longer, suit)[0] > layout.ours.suits[suit].ours[2]
        if layout.split(suit) != [2, 3] or layout.extra_outside(suit) or not concedes:
            return None
        return Idea(
            steps=(textbook.play_suit(suit, SUIT_MASKS[suit]),),
            mistake=(_cash_first(suit),),
            question=Message("declaring/lessons.extra_tricks_question", short=layout.ours.short),
            why=Message("declaring/lessons.long_suit_why", suit=suit, short=layout.ours.short),
            mistake_name=Message("declaring/lessons.cashing_first"),
            answers=SUIT_MASKS[suit],
        )


class HoldUp(Recipe):
    name = "hold-up"

    def placed(self, strain: Suit, random: Random) -> Placed:
        theirs, ours = random.sample(SUITS, 2)
        return Placed(cards_of(theirs, "A"), 0, cards_of(theirs, "KQJT") | cards_of(ours, "A"))

    def key_suit(self, ours: DeclaringHands) -> Suit | None:
        """The defenders' suit, in which the ace is the only honour."""
        bare = [
            suit
            for suit, cards in enumerate(ours.suits)
            if len(cards.best) == 3 and cards.ours[0] == ACE and cards.ours[1] < TEN
            if 3 in (len(holding) for holding in cards if ACE in holding)
        ]
        return only(bare) if bare and suit_to_promote(ours) is not None else None

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        ours, work = layout.ours, suit_to_promote(layout.ours)
        assert work is not None
        if length_in(layout.left, suit) != 5 or not layout.right >> ace_of(work) & 1:
            return None
        if layout.extra_outside(None) != ours.short:
            return None
        take_ace, rounds = textbook.win_at_once(suit), length_in(layout.right, suit) - 1
        return Idea(
            steps=(textbook.hold_up(suit, rounds), textbook.play_suit(work, 1 << ace_of(work))),
            mistake=(take_ace,),
            question=Message("declaring/lessons.hold_up_question", ace=ace_of(work)),
            why=Message("declaring/lessons.hold_up_why", suit=suit, ace=ace_of(work)),
            mistake_name=Message("declaring/lessons.hold_up_mistake"),
            answers=SUIT_MASKS[suit] ^ 1 << ace_of(suit),
            key=take_ace,
            only_way=True,
            lead=suit,
        )
