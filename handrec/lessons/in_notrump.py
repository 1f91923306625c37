"""The themes that are played in notrump."""

from random import Random

from handrec.analysis.solver import card_values
from handrec.lessons import textbook
from handrec.lessons.recipe import (
    DeclaringHands,
    Facts,
    Idea,
    Layout,
    Placed,
    Recipe,
    SetPiece,
    Shown,
    ace_of,
    cards_of,
    each_with,
    only,
    suit_to_promote,
)
from handrec.model.cards import ACE, NOTRUMP, QUEEN, SUIT_MASKS, SUITS, TEN, Suit, length_in, rank_of, suit_of
from handrec.model.contracts import GAME_TARGETS

_TWICE_GUARDED = ("xxx xx AKx QJTxx", "Kxx xxx Axx QJTx", "Axx Jx Kxx QTxxx", "xxx Qxx AKx JT9x")
_ONCE_GUARDED = ("xx QJxxx Axx KTx", "xxx QJTxx Ax Kxx", "xxx KQxxx Ax JTx", "xx KJTxx Axx Qxx")


class _SettingUp(SetPiece):
    """Work on one suit while the others are guarded. The mistake is to cash a guard."""

    question, is_told = "cash_or_work", True

    def work_on(self, suit: Suit, until_gone: int) -> Idea:
        cash = textbook.cash([other for other in SUITS if other != suit])
        return Idea(
            steps=(textbook.play_suit(suit, until_gone),),
            mistake=lambda view: list(filter(view.is_master, cash(view))),
            answers=SUIT_MASKS[suit],
            lead=self.suits[1],
        )

    def facts(self, shown: Shown) -> Facts | None:
        suit, opened = shown.facts.suit, suit_of(shown.facts.wrong)
        before, after = shown.won(opened, by_declarer=False)
        is_last_guard = not shown.mistake.masters(shown.mistake.tricks[shown.trick].after.hands, opened)
        if not (shown.gains_in_one_suit and is_last_guard and after > max(before, 1)):
            return None
        if shown.won(suit, by_declarer=False) != (1, 1):
            return None
        if any(rank_of(each.card) >= QUEEN for each in shown.mistake.tricks[shown.trick].cards[1:]):
            return None  # a defender who unblocks would be a lesson of its own
        short = GAME_TARGETS[NOTRUMP] - sum(shown.model.count.sure)
        return shown.facts._replace(card=ace_of(suit), other=opened, number=short)


class TopTricks(Recipe):
    name, question, is_told = "top-tricks", "cash_or_work", True

    def key_suit(self, ours: DeclaringHands) -> Suit | None:
        """The suit that tempts declarer to give up the lead."""
        if ours.short:
            return None
        return only([suit for suit in SUITS if ours.promoted[suit] and not ours.sure[suit]])

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        ours = layout.ours
        # A second honour could be half a guard.
        bare = [each for each in SUITS if ours.sure[each] == 1 and ours.suits[each].ours[1] <= TEN]
        open_suits = [each for each in bare if length_in(layout.left, each) >= 5]
        if not open_suits:
            return None
        return Idea(
            steps=(),
            mistake=textbook.play_suit(suit, 1 << ace_of(suit)),
            answers=sum(SUIT_MASKS[each] for each in SUITS if ours.sure[each]),
            only_way=True,
            lead=open_suits[0],
        )

    def facts(self, shown: Shown) -> Facts | None:
        danger, ace = shown.model.tricks[0].suit, ace_of(shown.facts.suit)
        runs = shown.loses_to(ace) and shown.won(danger, by_declarer=False)[1] >= 4
        return shown.facts._replace(card=ace, other=danger) if runs else None


class Promotion(_SettingUp):
    name, top_cards = "promotion", ((3,), (4,))
    holdings = each_with(
        (
            *("KQJx xxx Txx Axx", "xxx xxx KQJT Axx", "QJTx xxx Kxx Axx", "Jxx xxxx KQTx Ax"),
            *("KQx xxx Jxx Axxx", "QJx xxxx KTx Axx", "xxx xxx KQJ Axxx"),
        ),
        _TWICE_GUARDED,
        # With a shorter holding, the fourth suit would be long enough to give a trick of its own.
        ("xxx KQJTx Axx xx", "xxx KQJxx Axx Tx", "Axx KQTxx xxx Jx"),
    )

    def suits_declarer(self, ours: DeclaringHands) -> bool:
        is_only_source = ours.short >= 2 and suit_to_promote(ours) == self.suits[0]
        return is_only_source and not any(map(ours.has_finesse, SUITS))

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        if layout.extra_outside(suit) or layout.extra(suit) != layout.ours.short:
            return None
        return self.work_on(suit, 1 << ace_of(suit))


class LongSuit(_SettingUp):
    name, top_cards = "long-suit", ((2,), (3,))
    holdings = each_with(
        ("AKxxx JT xxx Q9x", "Axxxx J9 Kxx QTx", "Kxxxx T9 Axx QJx", "Axxx Q9 Kxxx JTx", "AKxx JT xxxx Q9x"),
        _TWICE_GUARDED,
        _ONCE_GUARDED,
    )

    def suits_declarer(self, ours: DeclaringHands) -> bool:
        cards = ours.suits[self.suits[0]]
        return cards.won(3) - cards.sure == ours.short and not any(map(ours.has_finesse, SUITS))

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        return None if layout.extra_outside(suit) else self.work_on(suit, SUIT_MASKS[suit])

    def facts(self, shown: Shown) -> Facts | None:
        """If the order of the suit's cards matters, the lesson is one on entries."""
        at, suit = shown.model.tricks[shown.trick].lead, shown.facts.suit
        values = {tricks for card, tricks in card_values(at).items() if suit_of(card) == suit}
        return super().facts(shown) if len(values) == 1 else None


class HoldUp(Recipe):
    name, is_told = "hold-up", True

    def placed(self, random: Random) -> Placed:
        theirs, ours = self.suits[:2]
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
            steps=(
                textbook.hold_up(suit, rounds),
                textbook.keep(work),
                textbook.play_suit(work, 1 << ace_of(work)),
            ),
            mistake=take_ace,
            answers=SUIT_MASKS[suit] ^ 1 << ace_of(suit),
            key=take_ace,
            only_way=True,
            lead=suit,
        )

    def facts(self, shown: Shown) -> Facts | None:
        suit, third = shown.facts.suit, shown.model.defenders[1]
        ace = next((each for each in shown.mistake.lost if rank_of(each.best.card) == ACE), None)
        if not ace or ace.winner != third or shown.mistake.tricks[ace.number + 1].suit != suit:
            return None
        rounds, first = shown.model.length(third, suit) - 1, shown.model.won[0]
        is_held_up = first.number == rounds and all(
            trick.suit == suit for trick in shown.model.tricks[: rounds + 1]
        )
        return shown.facts._replace(card=ace.best.card, number=rounds) if is_held_up else None
