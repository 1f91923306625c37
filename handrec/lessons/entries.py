"""Reaching a long suit in a dummy that has little else."""

from handrec.lessons import textbook
from handrec.lessons.recipe import DeclaringHands, Facts, Idea, Layout, SetPiece, Shown, ace_of, each_with
from handrec.model.cards import JACK, SUIT_MASKS, Suit, card_of


def _has_entry(ours: DeclaringHands, suits: list[Suit]) -> bool:
    return any(ours.suits[suit].dummy[0] > JACK for suit in suits)


class Unblock(SetPiece):
    name, question = "unblock", "which_of_suit"
    holdings = each_with(
        (
            *("AQJxx Txxx Kx xx", "KQJxx xx Ax Txxx", "AKJxx Txxx Qx xx"),
            *("AQJxx xx Kx Txxx", "KQJxx Txxx Ax xx", "AKQxx xx Jx Txxx"),
        ),
        ("- - AK -, - - A -, - - A -",),
    )

    def suits_declarer(self, ours: DeclaringHands) -> bool:
        others = self.suits[1:]
        enough = sum(ours.sure[each] for each in others) == ours.target - 5
        return enough and all(ours.sure) and not _has_entry(ours, others)

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        if layout.extra_outside(suit):
            return None
        return Idea(steps=(textbook.cash([suit]),), mistake=textbook.lead_low(suit), answers=SUIT_MASKS[suit])

    def facts(self, shown: Shown) -> Facts | None:
        before, after = shown.won(shown.facts.suit)
        is_from_hand = shown.model.tricks[shown.trick].lead.seat == shown.model.declarer
        # A duck in dummy, though it may save a trick, would look like a second error.
        is_blocked = shown.mistake.tricks[shown.trick].winner == shown.mistake.dummy
        return shown.facts if is_from_hand and is_blocked and before == 5 > after else None


class KeepAnEntry(SetPiece):
    name = "keep-an-entry"
    holdings = each_with(
        ("KQJT9 Axx xx xxx", "KQJT9 xxx xx Axx", "QJT9x Axx Kx xxx"),
        ("Ax xxx Kxx QJTxx", "Kx Qxx Axx JT9xx", "Ax Jxxx Kxx QTxx"),
    )

    def suits_declarer(self, ours: DeclaringHands) -> bool:
        others = self.suits[2:]
        is_guarded = all(ours.sure[suit] and not ours.promoted[suit] for suit in others)
        return is_guarded and ours.short == 4 and not _has_entry(ours, others)

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        led = self.suits[1]
        duck = textbook.at_trick(1, textbook.low(led))
        return Idea(
            steps=(
                lambda view: duck(view) if len(view.trick) == 1 else [],
                textbook.play_suit(suit, 1 << ace_of(suit)),
            ),
            mistake=textbook.play(card_of(led, layout.ours.suits[led].dummy[0])),
            key=duck,
            lead=led,
        )

    def facts(self, shown: Shown) -> Facts | None:
        model, (before, after) = shown.model, shown.won(shown.facts.suit)
        if model.tricks[0].winner != model.declarer or not shown.gains_in_one_suit or after > before - 2:
            return None
        return shown.facts._replace(card=ace_of(shown.facts.suit))
