"""The finesse: when to take one, which way, and when not to."""

from random import Random

from handrec.analysis.one_suit import Combination, ranks_in
from handrec.analysis.open_table import OpenTable
from handrec.analysis.played_deal import PlayedDeal
from handrec.analysis.solver import DDS, can_make
from handrec.engine.steps import Trick
from handrec.lessons import textbook
from handrec.lessons.recipe import (
    MAJORS,
    DeclaringHands,
    Facts,
    Idea,
    Layout,
    Placed,
    SetPiece,
    Shown,
    each_with,
    from_the_top,
    shared,
    together,
)
from handrec.model.cards import (
    NOTRUMP,
    QUEEN,
    SUITS,
    Card,
    Suit,
    card_of,
    length_in,
)
from handrec.model.contracts import GAME_TARGETS, TRICKS


def _may_run(cards: Combination) -> bool:
    """Whether a kind split could give a trick beyond the sure ones."""
    is_long = len(cards.ours) > 7 and cards.sure < len(cards.best)
    return is_long or (len(cards.ours) == 7 and cards.won(3) > cards.sure)


class FinesseRecipe(SetPiece):
    name, strains, is_told = "finesse", (NOTRUMP, NOTRUMP, *MAJORS), True
    lead_question = "cash_or_work"
    holdings = (
        *("xx KTxx AQ Jxxxx", "xxx Kxxx AQ JTxx", "xxx Qxxx AKJ Txx", "Kx QTxx AJx xxxx", "Axx Qxxx KJx Txx"),
        *("AQ JTxx xxx Kxxx", "AKJ Txxx xx Qxxx", "AJx Txx Kxx Qxxx", "KJx Txxx Ax Qxxx", "AKQT xx xx Jxxxx"),
    )

    def placed(self, random: Random) -> Placed:
        others = self.suits[1:]
        solid = others.pop() if self.strain == NOTRUMP else self.strain
        return together(
            super().placed(random),
            shared(solid, "AKQJ", random),
            *(from_the_top(each, random.randint(1, 2), random) for each in others),
        )

    def suits_declarer(self, ours: DeclaringHands) -> bool:
        if ours.short != 1 or (ours.trumps == NOTRUMP and not all(ours.sure)) or not ours.has_solid_trumps:
            return False
        if any(ours.promoted) or any(map(_may_run, ours.suits)):
            return False
        return len(ours.sources("finesse")) == 1 and not ours.sources("ruff")

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        ours = layout.ours
        honour = card_of(suit, ours.suits[suit].missing[0])
        card = honour - 1
        theirs = [Combination(ranks_in(layout.left, each), ranks_in(layout.right, each)) for each in SUITS]
        # With time to spare, declarer could make a defender lead the suit.
        is_pressed = ours.trumps != NOTRUMP or any(
            ours.sure[each] == 1 and length_in(layout.left, each) >= 5 for each in self.suits[1:]
        )
        if not is_pressed or layout.extra_outside(suit) or sum(cards.sure for cards in theirs) >= 4:
            return None
        return Idea(
            steps=(textbook.draw_trumps, textbook.finesse(card)),
            mistake=textbook.rise(card),
            key=textbook.rise(card),
            answers=1 << card,
            only_way=True,
            doubt=honour,
        )

    def depends_on(self, layout: Layout, idea: Idea) -> bool:
        assert idea.doubt is not None
        return not can_make(
            layout.swapped(idea.doubt).hands, layout.declarer, self.strain, layout.ours.target
        )

    def facts(self, shown: Shown) -> Facts | None:
        honour = shown.facts.right + 1
        if not shown.gains_in_one_suit or shown.model.tricks[shown.trick].best.card != honour - 1:
            return None
        before, after = shown.won(shown.facts.suit)
        return shown.facts._replace(card=honour) if after < before and shown.mistake.short == 1 else None


class NeedlessFinesse(SetPiece):
    """The contract is there on top, and a finesse that loses lets the defenders in."""

    name, lead_question = "no-finesse", FinesseRecipe.lead_question
    holdings = each_with(
        ("AQx KTxx xx Jxxx", "AQ KJxx xxx Txxx", "AKJ QTxx xx xxxx"), ("xx xxx Ax KQJTxx", "xx Txxx Ax KQJxx")
    )

    def suits_declarer(self, ours: DeclaringHands) -> bool:
        return not ours.short

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        card = card_of(suit, layout.ours.suits[suit].missing[0]) - 1
        rise, led = textbook.rise(card), self.suits[1]
        return Idea(
            steps=(textbook.win_at_once(led), textbook.lead_from(layout.declarer, suit), rise),
            mistake=textbook.finesse(card),
            key=rise,
            lead=led,
            doubt=card + 1,
        )

    def facts(self, shown: Shown) -> Facts | None:
        led, honour = self.suits[1], shown.facts.wrong + 1
        runs = shown.loses_to(honour) and shown.won(led, by_declarer=False)[1] >= 4
        return shown.facts._replace(card=honour, other=led) if runs else None


class DangerHand(SetPiece):
    """After a hold-up, a finesse that can go either way is taken so that the leader cannot win it.

    The other defender shows out, so that the danger is known.
    Dummy has no small card, or ducking a round to the safe hand would do as well.
    """

    name, is_exact = "danger-hand", False
    holdings = each_with(
        ("KJ98 xx ATxx Qxx", "AT98 xxx KJx Qxx", "KT98 xx AJxx Qxx", "AJ9 xxx KTxx Qxx", "AT98 xx KJxx Qxx"),
        (
            *("xx xx Axx KQJTxx", "xx Jx Axx KQTxxx", "xx Kx Axx QJTxxx", "Axx Tx xx KQJxxx"),
            *("xxx xx Axx KQJTx", "xxx Tx Axx KQJxx", "xxx Kx Axx QJTxx", "Axx xx xxx KQJTx"),
        ),
    )
    top_cards = ((2, 3), (3, 2))

    def suits_declarer(self, ours: DeclaringHands) -> bool:
        return ours.short == 1 and all(ours.sure) and not any(ours.promoted[suit] for suit in self.suits[1:])

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        ours, led, queen = layout.ours, self.suits[1], card_of(suit, QUEEN)
        can_be_squeezed = any(length_in(layout.left, each) > 3 for each in self.suits[2:])
        if can_be_squeezed or layout.extra_outside(suit):
            return None
        top, card = (card_of(suit, rank) for rank in ours.suits[suit].dummy[:2])
        other_way = card_of(suit, ours.suits[suit].hand[1])
        return Idea(
            steps=(
                textbook.hold_up(led, 2),
                textbook.lead_from(layout.declarer, suit),
                textbook.finesse(card),
            ),
            mistake=textbook.play(top),
            key=textbook.rise(card),
            lead=led,
            defence=(textbook.lead_high(led), textbook.low(suit)),
            after=(textbook.finesse(other_way),),
            doubt=queen,
        )

    def facts(self, shown: Shown) -> Facts | None:
        model, mistake, led = shown.model, shown.mistake, self.suits[1]
        at, queen = model.tricks[shown.trick], card_of(shown.facts.suit, QUEEN)
        if [trick.suit for trick in model.tricks[:3]] != [led] * 3 or model.tricks[2] not in model.won:
            return None
        is_lost = any(trick.best.card == queen for trick in mistake.lost)
        if not is_lost or shown.won(led, by_declarer=False)[1] < 4:
            return None
        if not _survives(model, at, queen):
            return None
        return shown.facts._replace(card=queen, other=led)


def _survives(line: PlayedDeal, finesse: Trick, honour: Card) -> bool:
    """Whether the contract still makes if the honour is behind, and wins this trick."""
    last = finesse.cards[-1]
    table, swap = OpenTable.at(last), 1 << honour | 1 << last.card
    hands = [hand ^ swap if seat in line.defenders else hand for seat, hand in enumerate(table.hands)]
    lost = sum(trick.number < finesse.number for trick in line.lost)
    most = max(DDS.values(table._replace(hands=tuple(hands))).values())
    return lost + most <= TRICKS - GAME_TARGETS[line.trumps]
