"""Why a contract failed: what the count hoped for, and what in the layout or the play denied it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from handrec.analysis import incidents, themes, verbs
from handrec.analysis.count import TrickCount, TrickSource
from handrec.analysis.played_deal import PlayedDeal
from handrec.engine.steps import Trick
from handrec.model.cards import ACE, NOTRUMP, SUITS, TEN, Card, Suit, high_card_points, rank_of
from handrec.model.contracts import TRICKS
from handrec.model.seating import Seat, left_of, right_of

_A_RUN = 3  # tricks in one suit
_A_DELAY = 2  # sure tricks, cashed before the work is begun
_FEW_POINTS, _FAR_OFF = 18, 3  # at most so many points, and at least so many tricks short
_LAST_RESORT = 0.5
_BETTER_THAN_NOTHING, _WORTH_TELLING = 1, 1.3

Kind = Literal[
    "on_top",  # the defenders set it with cards that declarer could never beat
    "at_once",  # they set it before declarer wins a trick
    "losers",  # they have these top winners, and take too many others
    "had_enough",  # in notrump, declarer leads to this trick and loses it, with enough sure tricks in hand
    "outgunned",  # it is far off, and the defenders hold most of the points
    "unstopped",  # in notrump, they run a suit in which declarer has no master left
    "run",  # or else they take these tricks in one suit
    "ruffs",  # they gain these tricks by ruffing
    "finesse_lost",
    "finesse_untried",  # though the honour is well placed
    "no_drop",  # declarer plays these tricks from the top, and the honour wins later
    "offside",  # the honour is badly placed, and no finesse is tried
    "split",
    "uncashed",  # these masters could have been cashed, and never win
    "no_entry",  # the hand that holds these masters never gets the lead
    "put_off",  # declarer cashes other winners, and first leads the suit at this trick, if at all
    "late",  # the suit is not yet set up when the contract is set
    "fewer",  # the suit gives so many tricks, and was counted for more
    "no_ruff",  # the short trump hand has no trump left for this trick
    "no_trumps",  # neither hand has one for these tricks
    "left",  # at a claim, these are the defenders' masters in suits that declarer still holds
]


class Denial(NamedTuple):
    kind: Kind
    weight: float  # roughly the tricks that it denied
    suit: Suit = NOTRUMP
    source: TrickSource | None = None
    tricks: Sequence[Trick] = ()
    cards: Sequence[Card] = ()
    seat: Seat | None = None
    counted: int = 0

    def sources(self, count: TrickCount) -> list[TrickSource]:
        """Those that a reader must have met in the count, to follow this reason."""
        both = (count.source("promotion", self.suit), count.source("length", self.suit))
        return [each for each in (both if self.kind in ("fewer", "put_off") else (self.source,)) if each]


def denials(deal: PlayedDeal) -> list[Denial]:
    """The heaviest first, and one for a suit. There are none unless the contract failed."""
    target = deal.outcome.opening.target
    if not deal.fails or not target:
        return []
    on_top = [trick for trick in deal.lost if _is_on_top(deal, trick)]
    if len(on_top) > TRICKS - target:
        return [Denial("on_top", len(on_top), tricks=on_top)]
    if deal.settling_trick and all(t.number > deal.settling_trick.number for t in deal.won):
        return list(_ruffs(deal)) or [Denial("at_once", TRICKS - target + 1)]
    # A reason counts for more if it accounts for a trick that need not have been lost.
    others = {trick.suit for trick in deal.lost if trick not in on_top and trick not in deal.ruffed}
    finders = (
        _had_enough,
        _outgunned,
        _runs,
        _ruffs,
        _bad_break,
        _finesses,
        _failed_drops,
        _suits,
        _no_entry,
        _uncashed,
        _out_of_trumps,
        _left_at_a_claim,
    )
    found = [each for find in finders for each in find(deal)]
    found = [each._replace(weight=each.weight + 0.4 * (each.suit in others)) for each in found]
    if any(each.kind == "unstopped" for each in found):
        found = [each for each in found if each.kind != "fewer"]  # its cards were thrown on the run
    by_suit: dict[Suit | Kind, Denial] = {}
    for each in sorted(found, key=lambda each: -each.weight):
        by_suit.setdefault(each.kind if each.suit == NOTRUMP else each.suit, each)
    ranked, is_far_off = list(by_suit.values()), len(deal.lost) > TRICKS - target + 1
    least = _BETTER_THAN_NOTHING if is_far_off else _WORTH_TELLING
    if ranked and ranked[0].kind == "ruffs" and len(ranked[0].tricks) >= len(deal.lost) - (TRICKS - target):
        # The ruffs account for every missing trick, so a finesse that was never taken is beside the point.
        ranked = [each for each in ranked if each.kind not in ("offside", "finesse_untried")]
    return (
        [each for each in ranked if each.weight >= least]
        or ranked[:1]
        or [Denial("losers", 0, tricks=on_top)]
    )


def _is_on_top(deal: PlayedDeal, trick: Trick) -> bool:
    return deal.ours(deal.dealt, verbs.suit_of(trick.best)) < 1 << trick.best.card and (
        trick not in deal.ruffed or verbs.wins_as_master(trick)
    )


def tricks_in(deal: PlayedDeal, suit: Suit) -> int:
    """Those that declarer's side won with cards of a suit."""
    return sum(verbs.suit_of(trick.best) == suit for trick in deal.won)


def _had_enough(deal: PlayedDeal) -> Iterator[Denial]:
    target = deal.outcome.opening.target or 0
    if deal.trumps != NOTRUMP or deal.count.total < target or any(themes.stranded(deal)):
        return
    for trick in (each for each in _leads(deal) if each in deal.lost):
        hands, won = trick.lead.hands, sum(each.number < trick.number for each in deal.won)
        if won + sum(len(deal.masters(hands, suit)) for suit in SUITS) >= target:
            yield Denial("had_enough", TRICKS, tricks=(trick,))
            return


def _outgunned(deal: PlayedDeal) -> Iterator[Denial]:
    points = high_card_points(deal.dealt[deal.declarer] | deal.dealt[deal.dummy])
    short = len(deal.lost) - (TRICKS - (deal.outcome.opening.target or 0))
    if points <= _FEW_POINTS and short >= _FAR_OFF:
        yield Denial("outgunned", short, counted=points)


def _runs(deal: PlayedDeal) -> Iterator[Denial]:
    unstopped = {fact.suit: fact for fact in themes.unstopped(deal)}
    for suit in SUITS if deal.trumps == NOTRUMP else ():
        lost = [trick for trick in deal.lost if trick.suit == suit]
        if len(lost) >= _A_RUN and any(not deal.is_ours(trick.lead.seat) for trick in lost):
            if suit in unstopped:
                stopper = themes.last_stopper(deal, unstopped[suit])
                cards = () if stopper is None else (stopper,)
                yield Denial("unstopped", 0.9 * len(lost) - 0.3, suit, tricks=lost, cards=cards)
            else:
                yield Denial("run", 0.9 * len(lost) - 1.5, suit, tricks=lost)


def _ruffs(deal: PlayedDeal) -> Iterator[Denial]:
    if gains := sum(len(fact.played) for fact in themes.defenders_ruffs(deal)):
        yield Denial("ruffs", 1.9 * gains, tricks=[trick for trick in deal.lost if trick in deal.ruffed])


def _bad_break(deal: PlayedDeal) -> Iterator[Denial]:
    for fact in themes.bad_break(deal):
        promotion = deal.count.source("promotion", fact.suit)
        # An honour that had to be driven out wins an early round however the suit splits.
        early = deal.rounds[fact.suit][: (sum(deal.split(fact.suit)) + 1) // 2]
        anyway = [trick for trick in early if promotion and trick.best.card in promotion.cards]
        # A trump that ruffs would have won from a shorter holding too.
        lost = [trick for trick in fact.tricks if trick not in anyway and trick not in deal.ruffed]
        if lost := [trick for trick in lost if not _is_on_top(deal, trick)]:
            yield Denial("split", 0.7 + 0.7 * len(lost), fact.suit, deal.count.source("length", fact.suit))


def _finesses(deal: PlayedDeal) -> Iterator[Denial]:
    for suit in SUITS:
        source = deal.count.source("finesse", suit)
        taken = [each for each in deal.finesses.values() if each.suit == suit]
        if taken and all(each.fate == "loses" for each in taken):
            yield Denial("finesse_lost", 1.8 if source else 0.8, suit, source, [each.trick for each in taken])
        winners = [t.best for t in deal.lost if source and t.best.card in source.cards]
        if taken or not source or not winners:
            continue
        counted = deal.count.sure[suit] + deal.count.tricks_from("promotion", suit)
        honour = winners[0].card
        # The honour denies nothing if the extra trick came. An ace wins in any case, so any trick will do.
        won = [t for t in deal.won if verbs.suit_of(t.best) == suit]
        if (
            sum(rank_of(honour) == ACE or deal.ledger[t.number] not in ("length", "ruff") for t in won)
            > counted
        ):
            continue
        in_front = left_of(deal.declarer) if source.in_dummy else right_of(deal.declarer)
        if source.in_dummy is not None and all(deal.holder(card) != in_front for card in source.cards):
            yield Denial("offside", 1.3, suit, source, cards=source.cards)
        elif (
            rank_of(honour) < ACE and len(winners[0].trick) != 1
        ):  # in second seat, it forestalls the finesse
            yield Denial("finesse_untried", 1, suit, source, cards=(honour,))


def _failed_drops(deal: PlayedDeal) -> Iterator[Denial]:
    for fact in incidents.failed_drops(deal):
        if any(trick.best.card in fact.cards and _is_in_time(deal, trick) for trick in deal.lost):
            yield Denial(
                "no_drop", 1.5, fact.suit, deal.count.source("finesse", fact.suit), fact.tricks, fact.cards
            )


def _suits(deal: PlayedDeal) -> Iterator[Denial]:
    count = deal.count
    for suit in SUITS:
        length, promotion = count.source("length", suit), count.source("promotion", suit)
        counted, won = count.sure[suit] + count.tricks_from("promotion", suit), tricks_in(deal, suit)
        is_plain_sailing = suit == deal.trumps or deal.trumps == NOTRUMP
        if length and length.split and deal.split(suit) > length.split:
            if won < counted + length.tricks:
                weight = 1.4 + 0.7 * is_plain_sailing if _is_tested(deal, suit) else _LAST_RESORT
                yield Denial("split", weight, suit, length)
            length = None
        # In a side suit, small cards may as well be ruffed as set up.
        elif length and is_plain_sailing:
            counted += length.tricks
        else:
            length = None
        if won < counted and deal.outcome.steps.finished:
            yield from _unrealised(deal, suit, promotion or length, counted)


def _is_tested(deal: PlayedDeal, suit: Suit) -> bool:
    """A defender shows out: of trumps, or of a suit that declarer works on before the contract is set."""
    rounds = [trick for trick in deal.rounds[suit] if suit == deal.trumps or _is_in_time(deal, trick)]
    theirs = (each for trick in rounds for each in trick.cards if not deal.is_ours(each.seat))
    leads = sum(deal.is_ours(trick.lead.seat) for trick in rounds)
    is_worked_on = suit == deal.trumps or leads >= (1 if deal.trumps == NOTRUMP else 2)
    return is_worked_on and not all(map(verbs.is_in_suit, theirs))


def _is_in_time(deal: PlayedDeal, trick: Trick) -> bool:
    return not deal.settling_trick or trick.number <= deal.settling_trick.number


def _leads(deal: PlayedDeal) -> list[Trick]:
    """Declarer's, while the contract could still be made."""
    return [trick for trick in deal.tricks if deal.is_ours(trick.lead.seat) and _is_in_time(deal, trick)]


def _unrealised(deal: PlayedDeal, suit: Suit, source: TrickSource | None, counted: int) -> Iterator[Denial]:
    missing = counted - tricks_in(deal, suit)
    missing -= sum(trick.suit == suit and trick in deal.ruffed for trick in deal.tricks)
    if missing <= 0 or not deal.settling_trick:
        return
    hands, weight = deal.settling_trick.after.hands, 0.6 + 0.5 * missing
    # Its cards may all have been thrown by the end, so look also at declarer's last lead.
    ends = [hands, *(trick.lead.hands for trick in _leads(deal)[-1:])]
    is_blocked = any(deal.ours(each, suit) and not deal.masters(each, suit) for each in ends)
    first = [trick for trick in deal.rounds[suit] if deal.is_ours(trick.lead.seat)][:1]
    before = [trick for trick in _leads(deal) if not first or trick.number < first[0].number]
    cashed = sum(deal.ledger.get(trick.number) == "sure" for trick in before)
    if not source:
        # The ledger says what became of a sure trick, and that is seldom the cause.
        yield Denial("fewer", _LAST_RESORT, suit, counted=counted)
    elif deal.trumps == NOTRUMP and cashed >= _A_DELAY and deal.count.price(source):
        yield Denial("put_off", min(weight + 0.3, 1.6), suit, source, first)
    elif is_blocked and suit != deal.trumps:
        yield Denial("late", weight, suit, source)
    else:
        yield Denial("fewer", 1 if suit == deal.trumps else weight, suit, source, counted=counted)


def _no_entry(deal: PlayedDeal) -> Iterator[Denial]:
    for fact in themes.stranded(deal):
        if _is_in_time(deal, fact.trick) and not themes.had_its_chance(deal, fact):
            weight = 1 + 0.8 * min(len(fact.cards), len(fact.tricks))
            yield Denial("no_entry", weight, fact.suit, cards=fact.cards)


def _uncashed(deal: PlayedDeal) -> Iterator[Denial]:
    """Masters that are thrown on the defenders' tricks, though they were good while declarer had the lead.

    Against trumps, a small one is no sure winner.
    """
    for suit in deal.plain_suits if deal.outcome.steps.finished else ():
        if any(trick.suit == suit and trick in deal.ruffed for trick in deal.lost):
            continue  # they might have been ruffed too
        source = deal.count.source("promotion", suit)
        good = {card for trick in _leads(deal) for card in deal.masters(trick.lead.hands, suit)}
        cards = [
            each.card
            for trick in deal.lost
            for each in trick.cards
            if verbs.suit_of(each) == suit != trick.suit and deal.is_ours(each.seat)
            if each.card in good and (deal.trumps == NOTRUMP or rank_of(each.card) >= TEN)
        ]
        if cards:
            yield Denial("uncashed", 0.6 + 0.8 * len(cards), suit, source, cards=sorted(cards, reverse=True))


def _out_of_trumps(deal: PlayedDeal) -> Iterator[Denial]:
    if deal.trumps == NOTRUMP:
        return
    unruffed = []
    for trick in (each for each in deal.lost if each.suit != deal.trumps and each not in deal.ruffed):
        hands, source = trick.lead.hands, deal.count.source("ruff", trick.suit)
        void = [seat for seat in (deal.declarer, deal.dummy) if not deal.length(seat, trick.suit, hands)]
        short = deal.dummy if source and source.in_dummy else deal.declarer
        if source and void == [short] and not deal.length(short, deal.trumps, hands):
            yield Denial("no_ruff", 1.8, trick.suit, source, (trick,), seat=short)
            return
        elif void and not deal.ours(hands, deal.trumps):
            unruffed.append(trick)
    # The last trick often finds the trumps gone, whatever the trouble was.
    if len(unruffed) > 1:
        yield Denial("no_trumps", 0.9 * len(unruffed), tricks=unruffed)


def _left_at_a_claim(deal: PlayedDeal) -> Iterator[Denial]:
    tricks = deal.outcome.tricks
    if deal.outcome.steps.finished or not tricks or deal.settling_trick:
        return
    hands = deal.tricks[-1].after.hands
    theirs = [(deal.theirs(hands, suit), deal.ours(hands, suit)) for suit in SUITS]
    if masters := [held.bit_length() - 1 for held, ours in theirs if 0 < ours < held]:
        yield Denial("left", 1.35, cards=masters)
