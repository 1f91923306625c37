"""The themes for a defender. The model line sets the contract, and the mistake lets it make."""

from random import Random

from handrec.analysis import incidents
from handrec.engine.seat_view import SeatView
from handrec.lessons import textbook
from handrec.lessons.recipe import (
    MAJORS,
    DeclaringHands,
    Facts,
    Idea,
    Layout,
    SetPiece,
    Shown,
    ace_of,
    cards_of,
    each_with,
)
from handrec.model.cards import (
    ACE,
    FULL_PACK,
    QUEEN,
    SUIT_MASKS,
    SUITS,
    TEN,
    Card,
    Suit,
    length_in,
    rank_of,
    suit_of,
)
from handrec.model.seating import Seat, left_of, right_of
from handrec.robots.following import discards

_SOLID = ("KQxx Txx AJxx xx", "AJxx xx KQxx Txx", "Kxx Txxx AQJx xx", "AQJx Txx Kxx xxx")
_WIN_THE_LEAD = textbook.at_trick(1, textbook.take_the_trick)


def _switch_from(suit: Suit) -> textbook.Step:
    """What a pupil would try instead: a low card from the longest other suit that is not headed by an ace."""

    def step(view: SeatView) -> list[Card]:
        held = [mine for other in view.side_suits if other != suit and (mine := view.mine(other))]
        mine = max(held, key=lambda cards: (rank_of(cards[-1]) != ACE, len(cards)))
        is_sequence = len(mine) > 1 and mine[-1] - mine[-2] == 1 and rank_of(mine[-1]) >= TEN
        if len(mine) <= 2 and textbook.is_honour(mine[-1]) and not is_sequence:
            return []  # nobody would lead it
        return mine[-1:] if is_sequence or len(mine) <= 2 else [mine[max(0, len(mine) - 4)]]

    return step


def _hands_over_a_trick(shown: Shown) -> bool:
    """A switch that does so is a second error, beside the time that it loses."""
    cheap = {fact.trick.number for fact in incidents.uncaptured(shown.mistake)}
    return shown.trick in cheap or shown.mistake.ledger.get(shown.trick) == "gift"


def _in_second_seat(step: textbook.Step) -> textbook.Step:
    return lambda view: step(view) if len(view.trick) == 1 else []


def _holder(layout: Layout, cards: int) -> Seat:
    return left_of(layout.declarer) if layout.left & cards else right_of(layout.declarer)


def _guards(hand: int) -> int:
    """The suits in which a king or queen has just enough small cards to save it from the higher honours."""
    held = (hand & mask for mask in SUIT_MASKS if hand & mask)
    tops = ((rank_of(cards.bit_length() - 1), cards) for cards in held)
    return sum(cards for top, cards in tops if top >= QUEEN and cards.bit_count() == ACE - top + 1)


class Defence(SetPiece):
    role = "defender"

    def suits_declarer(self, ours: DeclaringHands) -> bool:
        return ours.short > 0


class LeadASequence(Defence):
    name, question = "lead-a-sequence", "what_opening_lead"
    holdings = ("- - - KQJT", "- - - QJT9", "- - - KQJ9", "- - - QJT8")

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        held = layout.left & SUIT_MASKS[suit]
        top = held.bit_length() - 1
        if held.bit_count() != 5 or top != ace_of(suit) - (1 if "K" in self.holding else 2):
            return None
        if any(length_in(layout.left, each) >= 5 for each in SUITS if each != suit):
            return None  # that would be a fair lead too
        return Idea(
            steps=(),
            mistake=_switch_from(suit),
            key=textbook.lead_high(suit),
            answers=SUIT_MASKS[suit],
            only_way=True,
            pupil=left_of(layout.declarer),
            lead=suit,
            defence=(textbook.lead_high(suit),),
        )

    def facts(self, shown: Shown) -> Facts | None:
        before, after = shown.won(shown.facts.suit, by_declarer=False)
        is_left_alone = all(trick.suit != shown.facts.suit for trick in shown.mistake.leads_in_time)
        return shown.facts if before >= 3 and after < before and is_left_alone else None


class ThirdHandHigh(Defence):
    name = "third-hand-high"
    holdings = (
        "xx Kxx AJx QTxxx",
        "xx Qxx ATx KJxxx",
        "xxx Kxx AJ QTxxx",
        "xxx Qxx AT KJxxx",
        "xx Kxxx AJ QTxxx",
    )

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        return Idea(
            steps=(_WIN_THE_LEAD,),
            mistake=textbook.low(suit),
            key=textbook.high(suit),
            answers=1 << (layout.right & SUIT_MASKS[suit]).bit_length() - 1,
            only_way=True,
            lead=suit,
            pupil=right_of(layout.declarer),
            defence=(textbook.lead_high(suit),),
        )

    def facts(self, shown: Shown) -> Facts | None:
        cheap, (before, after) = shown.mistake.tricks[0], shown.won(shown.facts.suit)
        is_cheap = cheap.winner == shown.mistake.declarer and cheap.best.card < shown.facts.right
        return shown.facts._replace(card=cheap.best.card) if is_cheap and (before, after) == (1, 2) else None


class SecondHandLow(Defence):
    name, top_cards = "second-hand-low", ((2,),)
    holdings = each_with(
        ("Qxx Txxx Kxx AJx", "Kxx Txxx Qxx AJx", "Kxx AJx Qxx Txxx", "Qxx ATx Kxx Jxxx", "Qxx Jxx Kxx ATxx"),
        ("xxx Txx Axx KQJx", "Axx Kxx xxx QJTx", "xxx KTx Axx QJ9x"),
        _SOLID,
    )

    def suits_declarer(self, ours: DeclaringHands) -> bool:
        return ours.short in (2, 3) and all(ours.sure[suit] for suit in self.suits[1:])

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        if layout.extra_outside(suit) != layout.ours.short - 2:
            return None
        pupil = _holder(layout, 1 << ace_of(suit))
        return Idea(
            steps=(_WIN_THE_LEAD, textbook.lead_from(right_of(pupil), suit)),
            mistake=textbook.high(suit),
            lead=self.suits[1],
            key=_in_second_seat(textbook.low(suit)),
            answers=cards_of(suit, "23456789"),
            pupil=pupil,
        )

    def facts(self, shown: Shown) -> Facts | None:
        return shown.facts if shown.won(shown.facts.suit) == (1, 2) else None


class RiseAndRun(Defence):
    """Second hand has enough winners to beat the contract, and a duck gives declarer the ninth trick."""

    name, top_cards = "rise-and-run", ((3,),)
    holdings = each_with(
        ("Qxx Txxx Kxx AJx", "Kxx Txxx Qxx AJx", "Qxx Jxxx Kxx ATx"),
        ("xxx xxx Ax KQJTx", "xx xxxx Ax KQJTx"),
        _SOLID,
    )

    def suits_declarer(self, ours: DeclaringHands) -> bool:
        return ours.short == 1

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        if layout.extra_outside(suit):
            return None
        return Idea(
            steps=(_WIN_THE_LEAD, textbook.lead_from(layout.declarer, suit)),
            mistake=textbook.low(suit),
            lead=self.suits[1],
            key=_in_second_seat(textbook.high(suit)),
            only_way=True,
            answers=1 << ace_of(suit),
            pupil=left_of(layout.declarer),
            defence=(textbook.lead_high(self.suits[1]),),
        )

    def facts(self, shown: Shown) -> Facts | None:
        led, ducked = self.suits[1], shown.mistake.tricks[shown.trick]
        if shown.won(led, by_declarer=False)[0] != 4 or ducked not in shown.mistake.won:
            return None
        return shown.facts._replace(card=ducked.best.card, other=led)


class CoverAnHonour(Defence):
    name, top_cards = "cover-an-honour", ((1,),)
    holdings = each_with(
        ("Qxx Kxx AJx T9xx", "Qx Kxxx AJx T9xx", "Jxx Qxx AKx T9xx", "Jx Qxxx AKx T9xx", "Qxx Kxxx AJx T9x"),
        ("xxx Tx Axx KQJxx", "Axx Kxx xx QJTxx", "Axx Qx xxx KJTxx"),
        _SOLID,
    )

    def suits_declarer(self, ours: DeclaringHands) -> bool:
        return ours.short == (2 if self.holding.startswith("Q") else 1) and all(ours.sure)

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        if layout.extra_outside(suit):
            return None
        pupil = right_of(layout.declarer)
        return Idea(
            steps=(_WIN_THE_LEAD, textbook.lead_from(right_of(pupil), suit, high=True)),
            mistake=textbook.low(suit),
            lead=self.suits[1],
            key=_in_second_seat(textbook.high(suit)),
            pupil=pupil,
        )

    def facts(self, shown: Shown) -> Facts | None:
        covered, ducked = (line.tricks[shown.trick] for line in (shown.model, shown.mistake))
        if covered.winner != shown.model.declarer or ducked.best is not ducked.lead:
            return None
        return shown.facts._replace(card=ducked.lead.card) if shown.won(covered.suit) == (2, 3) else None


class _LeadBack(Defence):
    """Third hand wins the opening lead, and only the same suit will do."""

    question = "what_lead"

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        back = textbook.lead_high(suit) if length_in(layout.right, suit) <= 3 else textbook.lead_low(suit)
        return Idea(
            steps=(),
            mistake=_switch_from(suit),
            key=textbook.at_trick(2, back),
            answers=SUIT_MASKS[suit],
            only_way=True,
            lead=suit,
            pupil=right_of(layout.declarer),
            defence=(textbook.at_trick(1, textbook.high(suit)),),
        )


class ReturnPartnersSuit(_LeadBack):
    name = "return-partners-suit"
    holdings = (
        "xx Axx QJx KTxxx",
        "xx Kxx QJx ATxxx",
        "xxx Axx QT KJxxx",
        "xx Axx KJx QTxxx",
        "xx Axx QTx KJxxx",
    )

    def facts(self, shown: Shown) -> Facts | None:
        before, after = shown.won(shown.facts.suit, by_declarer=False)
        if shown.model.ledger.get(shown.trick) == "gift":
            return None  # partner's duck is a lesson of its own
        return shown.facts if before >= 3 and after < before and not _hands_over_a_trick(shown) else None


class GiveARuff(_LeadBack):
    name, strains = "give-a-ruff", MAJORS
    # Third hand's other ace is the way back for a second ruff.
    holdings = each_with(
        ("KJxx Axxxx QTx x", "KQxx Axxxx JTx x", "QJxx Axxxx KTx x", "KQTxx Axxx Jxx x"), ("- A - -",)
    )

    def __init__(self, strain: Suit, random: Random) -> None:
        super().__init__(strain, random)
        # The lowest card comes back, and players read that as asking for the lower suit.
        self.suits[1:] = sorted(self.suits[1:], reverse=True)

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        idea = super().idea(layout, suit) if length_in(layout.left, self.strain) >= 2 else None
        return idea._replace(after=(textbook.draw_trumps,)) if idea else None

    def facts(self, shown: Shown) -> Facts | None:
        model, mistake = shown.model, shown.mistake
        ruff = model.tricks[1]
        if (
            ruff not in model.ruffed
            or ruff in model.won
            or _hands_over_a_trick(shown)
            or mistake.leads_in_time[0].suit != self.strain
            or any(each in mistake.lost for each in mistake.ruffed)
        ):
            return None
        seen = sum(model.length(seat, ruff.suit) for seat in (model.dummy, ruff.lead.seat))
        return shown.facts._replace(number=seen)


class KeepTheGuard(Defence):
    name, question = "keep-the-guard", "what_discard"
    holdings = (
        "AKQx Jxxx xx Txx, xxx xx AKQJ Txxx",
        "AKQx Txxx xx Jxx, xx xx AKQJ Txxxx",
        "AKxx JTxx Qx xxx, xxx xx AKQJ Txxx",
        "AKQx xxx xx JTxx, xxx Txxx AKQJ xx",
        "AKQx Txx xx Jxxx, Qxx Txxx AKJx xx",
    )

    def suits_declarer(self, ours: DeclaringHands) -> bool:
        return ours.short == 1

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        if layout.extra_outside(None):
            return None
        run = self.suits[1]
        pupil = left_of(layout.declarer) if length_in(layout.left, suit) == 4 else right_of(layout.declarer)
        if any(not cards_of(each, "AK") & ~layout.hands[pupil] for each in SUITS):
            return None  # in a suit that is ready to run, no card is idle

        def is_idle(view: SeatView, card: Card) -> bool:
            """The last card of partner's suit is kept, to lead back."""
            is_partners = view.leads[0].seat == view.partner and view.leads[0].suit == suit_of(card)
            return suit_of(card) != suit and not (is_partners and len(view.mine(suit_of(card))) == 1)

        def spare(view: SeatView) -> list[Card]:
            is_due = view.led == run and not view.mine(run)
            return [card for card in discards(view) if is_idle(view, card)][:2] if is_due else []

        return Idea(
            steps=(_WIN_THE_LEAD, textbook.cash([run])),
            mistake=textbook.discard_from(suit),
            key=spare,
            answers=FULL_PACK & ~SUIT_MASKS[suit] & ~_guards(layout.hands[pupil]),
            only_way=True,
            lead=max(self.suits[2:], key=lambda each: length_in(layout.left, each)),
            pupil=pupil,
        )

    def facts(self, shown: Shown) -> Facts | None:
        suit = shown.facts.suit
        if shown.won(suit) != (3, 4):
            return None
        return shown.facts._replace(card=[t.best.card for t in shown.mistake.won if t.suit == suit][-1])
