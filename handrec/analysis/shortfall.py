"""Why a contract failed. A proved chance comes first, and other reasons are given only if they add up."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from handrec.analysis import chances, incidents, suit_layout, themes, verbs
from handrec.analysis.count import TrickSource, at_most
from handrec.analysis.declarer import gives_up_guard, top_tricks_in
from handrec.analysis.played_deal import PlayedDeal
from handrec.engine.steps import Played, Trick
from handrec.model.cards import (
    ACE,
    NOTRUMP,
    QUEEN,
    SUITS,
    Card,
    Suit,
    card_of,
    cards_in,
    high_card_points,
    length_in,
    rank_of,
    suit_of,
)
from handrec.model.contracts import TRICKS
from handrec.model.seating import Seat, left_of

_MOST_REASONS, _MOST_AFTER_LOSERS = 2, 3
_RUNS = ("unstopped", "run")
# What a list of the lost tricks would not show, and no split or honour is blamed for.
_TOLD_IN_PART = ("no_entry", "put_off", "untouched")
_MOST_MISSING = 6  # with more cards out, nobody hopes for a split
_A_RUN = 3  # tricks in one suit
_FEW_POINTS, _FAR_OFF = 18, 3  # at most so many points, and at least so many tricks short

Kind = Literal[
    # Each of these stands alone.
    "had_enough",  # declarer leads to this trick with enough winners to cash
    "slip",  # this card in place of the one played makes the contract
    "on_top",  # the defenders set it with cards that declarer could never beat
    "at_once",  # they set it before declarer wins a trick
    "losers",  # these tricks go to high cards and trumps. The denials that follow account for the rest
    # These may come in twos.
    "outgunned",  # it is far off, and the defenders hold most of the points
    "outtrumped",  # they hold most of the trumps
    "no_source",  # the count finds too few tricks
    "unstopped",  # in notrump, they run a suit in which declarer has no master left
    "unguarded",  # or they take these tricks in it after the discard played
    "run",  # or they just take them
    "ruffs",  # they gain tricks by these ruffs
    "finesse_lost",
    "offside",  # the card played falls to the honour behind it
    "no_drop",  # declarer plays these tricks from the top, and the honour wins later
    "split",
    "no_entry",  # the hand that holds these masters never gets the lead
    "put_off",  # declarer leads out these stoppers before starting on the suit
    "untouched",  # declarer has the lead, but never starts on the suit
    "late",  # the suit is not yet set up when the contract is set
    "no_ruff",  # the hand that is out of the suit has no trump left for this trick
    "no_trumps",  # neither hand has one for these tricks
    "left",  # at a claim, these are the defenders' masters in suits that declarer still holds
    # These come only after "losers".
    "misplaced",  # no finesse is taken against this honour, which lies behind
    "unfinessed",  # nor against this one, which lies in front
    "unrepeated",  # nor against this one, after a finesse has lost to the other
    "set_up",  # in notrump, they take these tricks once the stopper played is gone
    "must_follow",  # with trumps, these come while both hands still have the suit
    "unruffed",  # or this one, when the hand that is out of it has no trump left
]


class Denial(NamedTuple):
    kind: Kind
    denied: int = 0  # the tricks that it accounts for
    suit: Suit = NOTRUMP
    sources: Sequence[TrickSource | None] = ()  # those that a reader must have met in the count
    tricks: Sequence[Trick] = ()
    cards: Sequence[Card] = ()
    seat: Seat | None = None
    played: Played | None = None


def denials(deal: PlayedDeal, *, seek_chances: bool = True) -> list[Denial]:
    """There are none unless the contract failed. DDS may have shown already that it had no chance."""
    if not deal.fails:
        return []
    if seek_chances and (trick := chances.last_chance_to_cash(deal)):
        return [Denial("had_enough", tricks=(trick,))]
    on_top = [trick for trick in deal.lost if _is_on_top(deal, trick)]
    if len(on_top) > deal.spare:
        return [Denial("on_top", tricks=on_top)]
    is_at_once = deal.settling_trick and all(t.number > deal.settling_trick.number for t in deal.won)
    if is_at_once and not any(_ruffs(deal)):
        return [Denial("at_once")]
    found = _found(deal)
    reasons = _enough_reasons(deal, found) or _trick_by_trick(deal, found)
    if seek_chances and (slip := chances.slip_in_the_ending(deal, _reach(deal, reasons))):
        return [Denial("slip", cards=(slip.better,), played=slip.played)]
    return reasons


def _reach(deal: PlayedDeal, reasons: Sequence[Denial]) -> int:
    """The tricks to solve. Each one more takes three times as long, so it grows with the doubt."""
    if reasons[0].kind == "losers":
        reasons = reasons[:1]  # no one thing is blamed
    kinds = {each.kind for each in reasons}
    has_signs = (deal.wasted or not deal.outcome.steps.finished) and not kinds & {"ruffs", *_RUNS}
    if deal.short == 1 and (has_signs or "split" in kinds):
        return 7
    return 6 if blames_the_layout(reasons) else 5


def blames_the_layout(reasons: Sequence[Denial]) -> bool:
    """If so, another line of play might have made the contract."""
    return any(each.kind in ("split", "no_drop", "offside", "finesse_lost") for each in reasons)


def _found(deal: PlayedDeal) -> list[Denial]:
    """One for a suit, the weightiest first."""
    finders = (
        *(_left_at_a_claim, _outgunned, _outtrumped, _no_source, _no_entry, _ruffs, _runs, _bad_break),
        *(_finesses, _offside, _failed_drops, _failed_splits, _slow_suits, _out_of_trumps),
    )
    by_suit: dict[Suit | Kind, Denial] = {}
    for each in (each for find in finders for each in find(deal) if each.denied > 0):
        by_suit.setdefault(each.kind if each.suit == NOTRUMP else each.suit, each)
    return sorted(by_suit.values(), key=lambda each: -min(each.denied, deal.short))


def _enough_reasons(deal: PlayedDeal, ranked: Sequence[Denial]) -> list[Denial]:
    """How the cards lay is given by itself only if the reasons account for every missing trick."""
    chosen = list(ranked[:_MOST_REASONS])
    if ranked and ranked[0].denied >= deal.short:
        # A run, or losers left at a claim, is only how it ended. What let it happen is told too.
        first, others = ranked[0], ranked[1:]
        if first.kind in (*_RUNS, "left"):
            chosen = [*[each for each in others if each.kind != "late"][:1], first]
            if chosen[0].kind == "put_off" and chosen[0].denied >= deal.short:
                chosen.pop()  # it speaks of the stoppers itself
        elif first.kind in ("untouched", "late"):
            chosen = [first, *[each for each in others if each.kind in _RUNS][:1]]
        elif first.kind == "outgunned":
            chosen = [first, *others[:1]]  # the points alone say nothing of the play
        else:
            chosen = [first]
    if is_whole_reason(deal, chosen):
        # A run follows what let it happen.
        return sorted(chosen, key=lambda each: each.kind in (*_RUNS, "no_trumps"))
    return [each for each in ranked if each.kind in _TOLD_IN_PART][:1]


def is_whole_reason(deal: PlayedDeal, reasons: Sequence[Denial]) -> bool:
    return sum(each.denied for each in reasons) >= deal.short


def _trick_by_trick(deal: PlayedDeal, found: Sequence[Denial]) -> list[Denial]:
    """Each lost trick goes to one reason, or else to the defenders' high cards and trumps."""
    left, by_first_trick = list(deal.lost), dict[int, Denial]()
    on_top = [trick for trick in deal.lost if _is_on_top(deal, trick) and trick not in deal.ruffed]
    for each in (*found, *_beaten_honours(deal), *_untried_finesses(deal), *_bad_side_breaks(deal)):
        tricks = _lost_to(deal, each, [trick for trick in left if trick not in on_top])
        is_new = all((each.kind, each.suit) != (e.kind, e.suit) for e in by_first_trick.values())
        if tricks and is_new and len(by_first_trick) < _MOST_AFTER_LOSERS:
            by_first_trick[tricks[0].number] = each
            left = [trick for trick in left if trick not in tricks]
    reasons = [by_first_trick[number] for number in sorted(by_first_trick)]
    slow = [trick for trick in left if trick not in on_top and not _is_foreseen(deal, trick)]
    slow = [
        trick for trick in slow if all(each.suit != trick.suit for each in reasons if each.kind == "no_ruff")
    ]
    for each in _slow_losers(deal, slow)[: max(0, _MOST_REASONS - len(reasons))]:
        reasons.append(each)
        left = [trick for trick in left if trick not in each.tricks]
    return [Denial("losers", tricks=left), *reasons]


def _slow_losers(deal: PlayedDeal, tricks: Sequence[Trick]) -> list[Denial]:
    """How the defenders come to win late rounds of a suit. The suit that gives them most is first."""
    find = _set_up if deal.trumps == NOTRUMP else _not_ruffed
    found = (each for suit in SUITS for each in find(deal, suit, [t for t in tricks if t.suit == suit]))
    return sorted(found, key=lambda each: -each.denied)


def _set_up(deal: PlayedDeal, suit: Suit, lost: Sequence[Trick]) -> Iterator[Denial]:
    for stop in [trick for trick in deal.won if trick.suit == suit][-1:]:
        after = [trick for trick in lost if trick.number > stop.number]
        # Cashing a winner is no mistake for leaving one loser behind it.
        if len(after) > deal.is_ours(stop.lead.seat):
            yield Denial("set_up", len(after), suit, tricks=after, played=stop.best)


def _not_ruffed(deal: PlayedDeal, suit: Suit, lost: Sequence[Trick]) -> Iterator[Denial]:
    """A discard in place of a ruff is no cause, since it may be of another loser."""
    followed, spent = [], []
    for trick in (each for each in lost if each is not deal.rounds[suit][0]):
        cards = (verbs.card_from(trick, seat) for seat in (deal.declarer, deal.dummy))
        if not (void := [each for each in cards if not verbs.is_in_suit(each)]):
            followed.append(trick)
        elif trick.number < TRICKS - 1 and not any(deal.length(e.seat, deal.trumps, e.hands) for e in void):
            spent.append(Denial("unruffed", 1, suit, tricks=(trick,)))
    yield from [Denial("must_follow", len(followed), suit, tricks=followed)] if followed else spent[:1]


def _lost_to(deal: PlayedDeal, denial: Denial, among: Sequence[Trick]) -> list[Trick]:
    if denial.kind == "no_drop":
        return [trick for trick in among if trick.best.card in denial.cards]
    if denial.kind == "split":
        return [trick for trick in among if verbs.suit_of(trick.best) == denial.suit][-denial.denied :]
    return [trick for trick in among if trick in denial.tricks]


def _is_foreseen(deal: PlayedDeal, trick: Trick) -> bool:
    """It goes to a trump, or to a card that had to be driven out."""
    promotion = deal.count.source("promotion", trick.suit)
    return verbs.is_trump(trick.best) or bool(promotion and trick.best.card in promotion.cards)


def _is_on_top(deal: PlayedDeal, trick: Trick) -> bool:
    """A winner that the long trump hand had no need to follow to was not bound to win."""
    if deal.trumps not in (NOTRUMP, trick.suit) and trick not in deal.ruffed:
        most = max(deal.length(seat, deal.trumps) for seat in (deal.declarer, deal.dummy))
        long = (seat for seat in (deal.declarer, deal.dummy) if deal.length(seat, deal.trumps) == most)
        if all(deal.length(seat, trick.suit) <= deal.rounds[trick.suit].index(trick) for seat in long):
            return False
    return deal.ours(deal.dealt, verbs.suit_of(trick.best)) < 1 << trick.best.card and (
        trick not in deal.ruffed or verbs.wins_as_master(trick)
    )


def _tricks_in(deal: PlayedDeal, suit: Suit) -> int:
    """Those that declarer's side won with cards of a suit."""
    return sum(verbs.suit_of(trick.best) == suit for trick in deal.won)


def _counted(deal: PlayedDeal, suit: Suit) -> int:
    return deal.count.sure[suit] + deal.count.tricks_from("promotion", suit)


# Too little to begin with


def points_held(deal: PlayedDeal) -> int:
    return high_card_points(deal.dealt[deal.declarer] | deal.dealt[deal.dummy])


def _outgunned(deal: PlayedDeal) -> Iterator[Denial]:
    """The contract is far off, in the play or both there and in the count."""
    gap = TRICKS - deal.spare - deal.count.total - at_most(deal.count.within(deal.spare))
    if points_held(deal) <= _FEW_POINTS and deal.short + (gap > 0) >= _FAR_OFF:
        yield Denial("outgunned", deal.short)


def _outtrumped(deal: PlayedDeal) -> Iterator[Denial]:
    if deal.trumps != NOTRUMP and sum(deal.split(deal.trumps)) > _MOST_MISSING:
        # Two trump tricks might be lost with a proper fit.
        yield Denial("outtrumped", sum(_trump_tricks(deal, seat) for seat in deal.defenders) - 2)


def _no_source(deal: PlayedDeal) -> Iterator[Denial]:
    """All that the count offered has come, and it is not enough."""
    count, extra = deal.count, len(deal.won) - deal.count.total
    sources = [each for each in count.within(deal.spare) if not count.is_out_of_reach(each)]
    is_plain = not sources or (deal.trumps == NOTRUMP and all(each.kind != "finesse" for each in sources))
    if is_plain and deal.outcome.steps.finished and extra == at_most(sources):
        yield Denial("no_source", deal.short, sources=sources)


# What the defenders did


def _runs(deal: PlayedDeal) -> Iterator[Denial]:
    unstopped = {fact.suit: fact for fact in themes.unstopped(deal)}
    for suit in SUITS if deal.trumps == NOTRUMP else ():
        lost = [trick for trick in deal.lost if trick.suit == suit]
        led = _lost_in(deal, suit)
        if len(lost) < _A_RUN or len(led) < len(lost) - 1 or not deal.is_in_time(led[0]):
            continue
        thrown = [each for each in deal.discards(suit, lost[-1]) if gives_up_guard(deal.outcome, each)]
        if thrown and deal.is_in_time(deal.tricks[thrown[0].trick_number]):
            after = [trick for trick in lost if trick.number > thrown[0].trick_number]
            anyway = top_tricks_in(thrown[0].hands, deal.defenders[0], suit)
            yield Denial("unguarded", len(after) - anyway, suit, tricks=after, played=thrown[0])
        elif suit in unstopped:
            stopper = themes.last_stopper(deal, unstopped[suit])
            cards = () if stopper is None else (stopper,)
            yield Denial("unstopped", len(lost) - 2, suit, tricks=lost, cards=cards)
        else:
            yield Denial("run", len(lost) - _A_RUN, suit, tricks=lost)


def _trump_tricks(deal: PlayedDeal, seat: Seat) -> int:
    return sum(trick.winner == seat and verbs.is_trump(trick.best) for trick in deal.lost)


def _natural_trump_tricks(deal: PlayedDeal, seat: Seat) -> int:
    """What this defender wins if declarer leads trumps from the top."""
    held = sorted(map(rank_of, cards_in(deal.theirs(deal.dealt, deal.trumps) & deal.dealt[seat])))
    won = 0
    for rank in deal.count.suits[deal.trumps].best[: len(held)]:
        higher = [each for each in held if each > rank]
        held.remove((higher or held)[0])
        won += bool(higher)
    return won


def _ruffs(deal: PlayedDeal) -> Iterator[Denial]:
    """A ruff with a trump that would have won anyway gains nothing."""
    gains = {
        fact.trick.winner: min(
            len(fact.played),
            _trump_tricks(deal, fact.trick.winner) - _natural_trump_tricks(deal, fact.trick.winner),
        )
        for fact in themes.defenders_ruffs(deal)
    }
    if gainers := [seat for seat, gain in gains.items() if gain > 0]:
        ruffs = [trick for trick in deal.ruffed if trick.winner in gainers]
        seat = gainers[0] if len(gainers) == 1 else None
        yield Denial("ruffs", sum(map(gains.__getitem__, gainers)), tricks=ruffs, seat=seat)


# How the cards lay


def _bad_break(deal: PlayedDeal) -> Iterator[Denial]:
    """The defender with the length wins more trumps than he could have on an even split."""
    for fact in themes.bad_break(deal):
        cards, (longer, shorter) = deal.count.suits[fact.suit], deal.split(fact.suit)
        seat = max(deal.defenders, key=lambda each: deal.length(each, fact.suit))
        anyway = len(cards.best) - cards.won((longer + shorter + 1) // 2)
        lost = min(_trump_tricks(deal, seat), _natural_trump_tricks(deal, seat))
        lost += sum(t.winner != seat and t.suit == fact.suit for t in deal.lost)
        yield Denial("split", lost - anyway, fact.suit, [deal.count.source("length", fact.suit)])


def _bad_side_breaks(deal: PlayedDeal) -> Iterator[Denial]:
    """The longer holding wins rounds that an even split would have left it no cards for."""
    for suit in filter(deal.breaks_badly, deal.plain_suits):
        even = (sum(deal.split(suit)) + 1) // 2
        long = max(deal.defenders, key=lambda seat: deal.length(seat, suit))
        cards = deal.count.suits[suit]
        held = len(cards.best) if cards.won(even) > cards.won(deal.split(suit)[0]) else 0
        late = [t for t in deal.rounds[suit][even:held] if t.winner == long and t not in deal.ruffed]
        if late and sum(deal.split(suit)) <= _MOST_MISSING:
            yield Denial("split", len(late), suit, [deal.count.source("length", suit)])


def _finesses(deal: PlayedDeal) -> Iterator[Denial]:
    """The first trick of each that never works, and would have gained one with the honour well placed."""
    sources, tricks = [], []
    for suit in SUITS:
        source, taken = (
            deal.count.source("finesse", suit),
            [e for e in deal.finesses.values() if e.suit == suit],
        )
        if not taken or any(each.fate != "loses" for each in taken) or not deal.is_in_time(taken[0].trick):
            continue
        first, honour = taken[0], taken[0].trick.best.card
        is_simple = first.has_tenace and first.honours == 1 << honour and rank_of(honour) >= QUEEN
        if is_simple and not source and _costs_by_lying_badly(deal, suit):
            source = TrickSource(
                "finesse", suit, 1, (honour,), in_dummy=first.trick.lead.seat == deal.declarer
            )
        if (
            source
            and (is_simple or honour in source.cards)
            and (first.has_tenace or _can_use(deal, first.trick))
        ):
            sources.append(source)
            tricks.append(first.trick)
    if sources:
        yield Denial("finesse_lost", len(sources), tricks[0].suit, sources, tricks)


def _costs_by_lying_badly(deal: PlayedDeal, suit: Suit) -> bool:
    """The suit would give more if the defenders exchanged their holdings."""
    holders = [(deal.holder(card_of(suit, rank)) - deal.declarer) % 4 for rank in range(ACE, -1, -1)]
    lie, exchanged = ("".join(str(way * each % 4) for each in holders) for way in (1, -1))
    return suit_layout.tricks(exchanged) > suit_layout.tricks(lie)


def _can_use(deal: PlayedDeal, trick: Trick) -> bool:
    """The honour would win this trick anyway. With trumps, one more winner must save another loser."""
    if deal.trumps in (NOTRUMP, trick.suit) or not deal.outcome.steps.finished:
        return True
    return any(each is not trick and not verbs.is_trump(each.best) for each in deal.lost)


def _offside(deal: PlayedDeal) -> Iterator[Denial]:
    for fact in incidents.honours_captured(deal):
        if deal.is_in_time(fact.trick) and _tricks_in(deal, fact.suit) <= _counted(deal, fact.suit):
            if not deal.masters(fact.trick.lead.hands, fact.suit) and not _can_use(deal, fact.trick):
                continue
            source = deal.count.source("finesse", fact.suit)
            yield Denial("offside", 1, fact.suit, [source], fact.tricks, played=fact.played[0])


def _beaten_honours(deal: PlayedDeal) -> Iterator[Denial]:
    """A finesse loses, or a queen or king falls to the card just behind it, whatever the count said."""
    for trick in (each for each in deal.lost if not _is_foreseen(deal, each)):
        if (finesse := deal.finesses.get(trick.number)) and finesse.has_tenace and finesse.fate == "loses":
            yield Denial("finesse_lost", 1, trick.suit, tricks=(trick,))
        elif len(trick.best.trick) > 1:
            ours = trick.cards[len(trick.best.trick) - 1]
            was_winning = ours.known.pack.winner(trick.best.trick) == len(ours.trick)
            if (
                was_winning
                and rank_of(ours.card) >= QUEEN
                and deal.length(ours.seat, trick.suit, ours.hands) > 1
            ):
                yield Denial("offside", 1, trick.suit, tricks=(trick,), played=ours)


def _untried_finesses(deal: PlayedDeal) -> Iterator[Denial]:
    """Of two honours, the second is left to be finessed once the first has won."""
    for source in (each for each in deal.count.sources if each.kind == "finesse"):
        suit = source.suit
        tried = [each.trick for each in deal.finesses.values() if each.suit == suit]
        left = [card for card in source.cards if all(trick.best.card != card for trick in tried)]
        if source.in_dummy is None or len(left) != 1 or len(tried) != len(source.cards) - 1:
            continue
        honour = left[0]
        lost = [trick for trick in deal.lost if trick.best.card == honour]
        if not lost or _tricks_in(deal, suit) > _counted(deal, suit):
            continue
        if any(t in deal.ruffed and t.number < lost[0].number for t in deal.rounds[suit]):
            continue
        if tried:
            if can_be_trapped(deal, honour, tried[0].after.hands):
                yield Denial("unrepeated", 1, suit, [source], lost, (honour,))
        elif deal.holder(honour) != deal.defenders[not source.in_dummy]:
            yield Denial("misplaced", 1, suit, [source], lost, (honour,))
        elif can_be_trapped(deal, honour, deal.dealt):
            yield Denial("unfinessed", 1, suit, [source], lost, (honour,))


def can_be_trapped(deal: PlayedDeal, honour: Card, hands: Sequence[int]) -> bool:
    """A higher card lies behind it, and declarer has the next best. If not, it wins though it is finessed."""
    suit, holder = suit_of(honour), deal.holder(honour)
    ours, theirs = deal.ours(hands, suit), deal.theirs(hands, suit)
    behind = ours & hands[left_of(holder)]
    below = (1 << honour) - 1
    can_lead = ours != behind and bool(theirs >> honour & 1)
    return can_lead and behind > 1 << honour and ours & below > theirs & below


def _failed_drops(deal: PlayedDeal) -> Iterator[Denial]:
    """If the next best card is out too, the suit has lost by its split."""
    for fact in incidents.failed_drops(deal):
        if not deal.ours(deal.dealt, fact.suit) >> fact.cards[0] - 1 & 1:
            continue
        if any(trick.best.card in fact.cards and deal.is_in_time(trick) for trick in deal.lost):
            source = deal.count.source("finesse", fact.suit) or deal.count.source("length", fact.suit)
            yield Denial("no_drop", 1, fact.suit, [source], fact.tricks, fact.cards)


def _failed_splits(deal: PlayedDeal) -> Iterator[Denial]:
    """A declarer who wastes a winner is not short for want of a split."""
    for fact in () if deal.wasted else incidents.failed_splits(deal):
        source, cards = deal.count.source("length", fact.suit), deal.count.suits[fact.suit]
        assert source and source.split
        if deal.is_in_time(fact.trick) and not deal.count.is_out_of_reach(source):
            got = max(cards.won(deal.split(fact.suit)[0]), _tricks_in(deal, fact.suit))
            yield Denial("split", cards.won(source.split[0]) - got, fact.suit, [source])


# What declarer ran out of: time, entries or trumps


def _slow_suits(deal: PlayedDeal) -> Iterator[Denial]:
    """In notrump, a suit that had tricks to give as the cards lay, once its losers were gone."""
    if deal.trumps != NOTRUMP or not deal.settling_trick or not deal.leads_in_time:
        return
    for suit in SUITS:
        promotion, length = (deal.count.source(kind, suit) for kind in ("promotion", "length"))
        if length and length.split and deal.split(suit) > length.split:
            length = None
        if length and not promotion and deal.count.price(length) > 2:
            continue  # nobody is blamed for leaving such small cards alone
        source = promotion or length
        if not source or not 0 < deal.count.price(source) <= deal.spare or deal.count.is_out_of_reach(source):
            continue
        missing = _counted(deal, suit) + (length.tricks if length else 0) - _tricks_in(deal, suit)
        first = next((trick for trick in deal.leads_in_time if trick.suit == suit), None)
        last = deal.leads_in_time[-1].after.hands
        if stoppers := _stoppers_led_out(deal, suit, first):
            yield Denial("put_off", missing, suit, [promotion, length], cards=stoppers)
        elif not any(map(deal.is_in_time, deal.rounds[suit])):
            if _had_time(deal):
                yield Denial("untouched", missing, suit, [promotion, length])
        elif deal.ours(last, suit) and not deal.masters(last, suit):
            yield Denial("late", missing, suit, [promotion, length])


def _had_time(deal: PlayedDeal) -> bool:
    """Declarer gives up the lead in a suit that has nothing to give."""
    useful = {source.suit for source in deal.count.sources}
    return any(trick in deal.lost and trick.suit not in useful for trick in deal.leads_in_time)


def _stoppers_led_out(deal: PlayedDeal, suit: Suit, first: Trick | None) -> list[Card]:
    """The last masters of other suits, in which the defenders then win. They are led before `first`."""
    return [
        trick.best.card
        for trick in deal.leads_in_time
        if (not first or trick.number < first.number) and trick.suit != suit
        if deal.ledger.get(trick.number) == "sure" and not deal.masters(trick.after.hands, trick.suit)
        if any(each.number > trick.number and deal.is_in_time(each) for each in _lost_in(deal, trick.suit))
    ]


def _lost_in(deal: PlayedDeal, suit: Suit) -> list[Trick]:
    """The rounds that the defenders lead and win."""
    return [trick for trick in deal.lost if trick.suit == suit and not deal.is_ours(trick.lead.seat)]


def _no_entry(deal: PlayedDeal) -> Iterator[Denial]:
    """A counted ruff that is never taken comes first: the suit was only a second hope."""
    for fact in themes.stranded(deal):
        if any(each.kind == "no_ruff" for each in _out_of_trumps(deal)):
            return
        if deal.is_in_time(fact.trick) and not themes.had_its_chance(deal, fact):
            yield Denial("no_entry", min(len(fact.cards), len(fact.tricks)), fact.suit, cards=fact.cards)


def _out_of_trumps(deal: PlayedDeal) -> Iterator[Denial]:
    if deal.trumps == NOTRUMP:
        return
    unruffed, long = [], max(deal.declarer, deal.dummy, key=lambda seat: deal.length(seat, deal.trumps))
    for trick in (each for each in deal.lost if each.suit != deal.trumps and each not in deal.ruffed):
        hands, source = trick.lead.hands, deal.count.source("ruff", trick.suit)
        void = [seat for seat in (deal.declarer, deal.dummy) if not deal.length(seat, trick.suit, hands)]
        short = deal.dummy if source and source.in_dummy else deal.declarer
        is_spent = deal.length(short, deal.trumps) > 1 and not deal.length(short, deal.trumps, hands)
        if source and void == [short] and is_spent:
            yield Denial("no_ruff", 1, trick.suit, [source], (trick,), seat=short)
            return
        elif long in void and not deal.ours(hands, deal.trumps):
            unruffed.append(trick)
    # The last trick often finds the trumps gone, whatever the trouble was.
    if len(unruffed) > 1:
        yield Denial("no_trumps", len(unruffed), tricks=unruffed)


def _left_at_a_claim(deal: PlayedDeal) -> Iterator[Denial]:
    if deal.outcome.steps.finished or deal.settling_trick:
        return
    hands, on_lead = deal.tricks[-1].after.hands, deal.tricks[-1].winner
    if deal.trumps == NOTRUMP and not deal.is_ours(on_lead):
        for suit in (each for each in SUITS if deal.length(on_lead, each, hands) >= _A_RUN):
            if (run := top_tricks_in(hands, on_lead, suit)) >= deal.length(on_lead, suit, hands):
                yield Denial("unstopped", run - 2, suit)
    if cards := losers_left(deal):
        yield Denial("left", deal.short, cards=cards)


def losers_left(deal: PlayedDeal) -> list[Card]:
    """As play stops in a trump contract, the defenders' master in each suit that declarer still holds."""
    hands = deal.tricks[-1].after.hands
    held = hands[deal.declarer] | hands[deal.dummy]
    if deal.trumps != NOTRUMP and deal.ours(hands, deal.trumps):
        # Losers are counted in the hand that has the trumps.
        held = hands[max(deal.declarer, deal.dummy, key=lambda seat: deal.length(seat, deal.trumps, hands))]
    suits = [suit for suit in SUITS if length_in(held, suit) and not deal.masters(hands, suit)]
    return [deal.theirs(hands, suit).bit_length() - 1 for suit in suits if deal.trumps != NOTRUMP]
