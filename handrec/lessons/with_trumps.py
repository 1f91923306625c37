"""The themes that turn on trumps."""

from random import Random

from handrec.analysis.guidelines import FIT
from handrec.analysis.played_deal import PlayedDeal
from handrec.analysis.solver import can_make
from handrec.analysis.themes import losers_thrown
from handrec.engine.seat_view import SeatView
from handrec.lessons import textbook
from handrec.lessons.lines import tricks_over
from handrec.lessons.recipe import (
    MAJORS,
    DeclaringHands,
    Facts,
    Idea,
    Layout,
    Placed,
    Recipe,
    SetPiece,
    Shown,
    ace_of,
    each_with,
    laid_out,
    only,
    shared,
    suit_to_promote,
    together,
)
from handrec.model.cards import NOTRUMP, SUIT_MASKS, SUITS, Suit, cards_in, length_in, suit_of
from handrec.model.seating import opposite

_LATEST = 5  # tricks, before the question


def _defenders_ruff(line: PlayedDeal) -> bool:
    return any(trick in line.lost for trick in line.ruffed)


def _risks_an_overruff(line: PlayedDeal) -> bool:
    """Dummy ruffs low, having spent a trump that no defender could have beaten."""
    ruff = next(trick.best for trick in line.ruffed if trick.winner == line.dummy)
    best = cards_in(line.dealt[line.dummy] & SUIT_MASKS[line.trumps])[0]
    return ruff.known.is_master(ruff.seat, best) and not ruff.known.is_master(ruff.seat, ruff.card)


def _is_run_at_once(line: PlayedDeal) -> bool:
    """The defenders set the contract with the suit that they lead, before declarer has had a turn."""
    return all(
        trick in line.lost and trick.suit == line.tricks[0].suit for trick in line.tricks[: line.spare + 1]
    )


class DrawTrumps(Recipe):
    """The opening lead takes a defender's only card of a suit, so that the next winner there is ruffed."""

    name, strains, question, is_told = "draw-trumps", MAJORS, "trumps_or_not", True
    holdings = ("AKQ", "AK", "AKQJ")

    def placed(self, random: Random) -> Placed:
        return together(shared(self.strain, "AKQJ", random), shared(self.suits[0], self.holding, random))

    def key_suit(self, ours: DeclaringHands) -> Suit | None:
        suit = self.suits[0]
        is_at_risk = ours.sure[suit] >= 2 and ours.length(suit) >= 7
        if not is_at_risk or ours.short or not ours.has_solid_trumps:
            return None
        # A class would ask why the model line passes up the overtrick.
        return None if ours.sources("ruff") or ours.sources("discard") else suit

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        if layout.split(suit)[0] > 1 or layout.extra_outside(None):
            return None
        return Idea(steps=(), mistake=textbook.cash([suit]), answers=SUIT_MASKS[self.strain], lead=suit)

    def facts(self, shown: Shown) -> Facts | None:
        trick = shown.mistake.tricks[shown.trick]
        if trick not in shown.mistake.ruffed or trick in shown.mistake.won or _defenders_ruff(shown.model):
            return None
        return shown.facts._replace(number=sum(shown.model.split(self.strain)))


class RuffInDummy(SetPiece):
    """Declarer can afford two rounds of trumps. The third would take dummy's last."""

    name, strains, question, is_told = "ruff-in-dummy", MAJORS, "trumps_or_not", True
    holdings = ("xx QTxx AKx Jxxx", "Kx JTxx Axx Qxxx", "Ax Qxxx Kxx JTxx", "AK QJxx xxx Txxx")
    top_cards = ((1, 1), (1, 1), (2, 0))

    def placed(self, random: Random) -> Placed:
        return together(super().placed(random), shared(self.strain, "AKQJ", random))

    def suits_declarer(self, ours: DeclaringHands) -> bool:
        if length_in(ours.dummy, ours.trumps) != 3 or ours.short != 1 or not ours.has_solid_trumps:
            return False
        is_only_shortage = all(length_in(ours.dummy, suit) >= 3 for suit in self.suits[1:])
        return is_only_shortage and not any(ours.promoted) and not any(map(ours.has_finesse, SUITS))

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        if layout.extra_outside(None) or layout.split(self.strain) != [2, 3]:
            return None
        dummy = opposite(layout.declarer)

        def spare_trumps(view: SeatView) -> int:
            return len(view.may_hold(dummy, view.trumps)) - 1

        return Idea(
            steps=(
                lambda view: textbook.draw_trumps(view) if spare_trumps(view) > 0 else [],
                textbook.ruff_in(dummy, suit),
            ),
            mistake=textbook.draw_trumps,
            key=lambda view: [] if spare_trumps(view) else textbook.draw_trumps(view),
            answers=SUIT_MASKS[suit],
        )

    def facts(self, shown: Shown) -> Facts | None:
        """The ruff must be all the difference, or the class would draw another moral."""
        model, mistake, suit = shown.model, shown.mistake, shown.facts.suit
        ruffs = [trick.suit for trick in model.ruffed if trick.winner == model.dummy]
        if ruffs != [suit] or tricks_over(mistake.outcome) != -1 or suit_of(shown.facts.right) != suit:
            return None
        if _defenders_ruff(model) or _defenders_ruff(mistake) or not shown.gains_in_one_suit:
            return None
        return shown.facts if shown.trick <= _LATEST and not _risks_an_overruff(model) else None


class DiscardALoser(SetPiece):
    """The other losers are aces, or a later discard would do as well."""

    name, strains, question = "discard-a-loser", MAJORS, "trumps_or_not"
    holdings = each_with(
        ("AKQ Jxxx xx Txxx", "AKx JTxx Qx xxxx", "KQx Txxx Ax Jxxx", "AQx Jxxx Kx Txxx"),
        ("xxx Txx Axx KQJx", "Axx xxx xxx KQJT", "xxx Kxx Axx QJTx"),
        ("xxx Axxx KQJ Txx", "Jxx Txxx KQx Axx", "Qxx Axxx KJT xxx"),
    )

    def placed(self, random: Random) -> Placed:
        trumps = shared(self.strain, "KQJT", random)._replace(theirs=1 << ace_of(self.strain))
        return together(super().placed(random), trumps)

    def idea(self, layout: Layout, suit: Suit) -> Idea | None:
        led, last = self.suits[1:]
        throw, go_on = textbook.discard_from(led), textbook.lead_high(led)
        dummy, drive_out = opposite(layout.declarer), textbook.play_suit(last, 1 << ace_of(last))
        return Idea(
            steps=(
                textbook.win_at_once(led),
                textbook.cash([suit]),
                lambda view: throw(view) if view.led == suit else [],
                textbook.draw_trumps,
                drive_out,
            ),
            mistake=textbook.play_suit(self.strain, 1 << ace_of(self.strain)),
            answers=SUIT_MASKS[suit],
            lead=led,
            defence=(lambda view: go_on(view) if view.may_hold(dummy, led) else [],),
            after=(textbook.draw_trumps, drive_out),
        )

    def facts(self, shown: Shown) -> Facts | None:
        led = self.suits[1]
        if shown.won(led, by_declarer=False) != (1, 2) or _defenders_ruff(shown.model):
            return None
        if not shown.loses_to(ace_of(self.strain)):
            return None
        if any(trick.winner == shown.model.dummy for trick in shown.model.ruffed):
            return None  # it would pass for the tenth trick
        is_thrown = any(fact.suit == shown.facts.suit for fact in losers_thrown(shown.model))
        in_hand = int(not self.holding.startswith("AKQ"))
        return (
            shown.facts._replace(card=ace_of(self.strain), other=led, number=in_hand) if is_thrown else None
        )


class ChooseTrumps(Recipe):
    """Its key move is the contract, and its mistake the next best one."""

    name, strains, question = "choose-trumps", (*MAJORS, NOTRUMP), "what_game"
    # The suit that the defenders would run, if there were no trumps.
    holdings = (
        *("xx xxx xx AKQxxx", "xxx xxx x AKJxxx", "xxx xx xx AKQxxx", "xx Axx xx KQJxxx"),
        *("x Kxxx xx AQTxxx", "xx Axxx xx KQxxx", "xxx Axx xx KQJxx", "xxx Axxx x KJTxx"),
    )

    def placed(self, random: Random) -> Placed:
        if self.strain == NOTRUMP:
            return Placed()
        return together(laid_out(self.suits[0], self.holding, random), shared(self.strain, "AKQ", random))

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
        return Idea(steps=(textbook.draw_trumps, *steps), mistake=None)

    def facts(self, shown: Shown) -> Facts | None:
        model = shown.model
        fit = model.ours(model.dealt, model.trumps).bit_count() if model.trumps != NOTRUMP else 0
        facts = shown.facts._replace(suit=model.trumps, other=shown.mistake.trumps, number=fit)
        is_plain = _is_run_at_once(shown.mistake) if fit else not shown.mistake.breaks_badly(facts.other)
        return facts if is_plain and tricks_over(shown.mistake.outcome) <= -2 else None
