"""The themes that a maxim names: what a player did, as a teacher would put it."""

from collections.abc import Iterator
from itertools import pairwise

from handrec.analysis import verbs
from handrec.analysis.declarer import unguards
from handrec.analysis.one_suit import Combination, ranks_in
from handrec.analysis.played_deal import LAST_CHOICE, PlayedDeal
from handrec.analysis.themes import Fact, hold_ups, losers_thrown, of_declarer
from handrec.engine.steps import Played, Trick
from handrec.model.cards import JACK, NOTRUMP, QUEEN, SUIT_MASKS, TEN, cards_in, rank_of, suit_of
from handrec.model.seating import opposite


def _held(played: Played) -> list[int]:
    """The player's cards in the suit played, from high to low."""
    return cards_in(played.hands[played.seat] & SUIT_MASKS[suit_of(played.card)])


def _fact(trick: Trick, played: Played) -> Fact:
    return Fact(trick, trick.suit, played=(played,))


def _led_by(deal: PlayedDeal, *, declarer: bool) -> list[Trick]:
    early = deal.tricks[: LAST_CHOICE + 1]
    return [trick for trick in early if deal.is_ours(trick.lead.seat) == declarer]


def _first_rounds(deal: PlayedDeal, *, declarer: bool) -> list[Trick]:
    return [trick for trick in _led_by(deal, declarer=declarer) if deal.rounds[trick.suit][0] is trick]


# The defence


def sequence_led(deal: PlayedDeal) -> Iterator[Fact]:
    """The opening lead is the top of three touching cards, and an honour."""
    lead = deal.tricks[0].lead
    if verbs.rank_of(lead) >= JACK and _held(lead)[:3] == [lead.card, lead.card - 1, lead.card - 2]:
        yield _fact(deal.tricks[0], lead)


def third_hand_high(deal: PlayedDeal) -> Iterator[Fact]:
    """After two small cards, the leader's partner chooses the best card held, or its equal, an honour."""
    for trick in _first_rounds(deal, declarer=False):
        lead, second, third = trick.cards[:3]
        if not verbs.is_in_suit(third) or max(verbs.rank_of(lead), verbs.rank_of(second)) >= TEN:
            continue
        held = _held(third)
        is_best = held[0] - third.card == held.index(third.card)
        if is_best and verbs.rank_of(third) >= JACK and rank_of(held[-1]) < TEN:
            yield _fact(trick, third)


def second_hand_low(deal: PlayedDeal) -> Iterator[Fact]:
    """Declarer leads a small card, and the next player keeps back the best card of the suit."""
    for trick in _first_rounds(deal, declarer=True):
        lead, second = trick.cards[:2]
        if verbs.is_in_suit(second) and max(verbs.rank_of(lead), verbs.rank_of(second)) < TEN:
            best = _held(second)[0]
            if rank_of(best) > TEN and second.known.is_master(second.seat, best):
                yield _fact(trick, second)


def honours_covered(deal: PlayedDeal) -> Iterator[Fact]:
    """A defender who could play lower covers the honour led, and declarer has to beat both."""
    for trick in _led_by(deal, declarer=True):
        lead, second, third = trick.cards[:3]
        is_covered = verbs.rank_of(lead) >= TEN and verbs.outranks(second, lead) and verbs.is_in_suit(second)
        if is_covered and _held(second)[-1] < lead.card and verbs.is_in_suit(third) and trick.best is third:
            yield _fact(trick, second)


def _led_back(deal: PlayedDeal) -> Trick | None:
    """The first lead by the opening leader's partner, if it is in the same suit."""
    first = next(
        (each for each in _led_by(deal, declarer=False) if each.lead.seat == deal.defenders[1]), None
    )
    return first if first and first.suit == deal.tricks[0].suit else None


def suit_returned(deal: PlayedDeal) -> Iterator[Fact]:
    if (trick := _led_back(deal)) and verbs.is_in_suit(trick.cards[2]):
        yield _fact(trick, trick.lead)


def ruffs_given(deal: PlayedDeal) -> Iterator[Fact]:
    """One defender leads, and the other wins by ruffing."""
    for trick in _led_by(deal, declarer=False):
        if trick in deal.ruffed and trick.winner == opposite(trick.lead.seat):
            yield _fact(trick, trick.best)


def guards_kept(deal: PlayedDeal) -> Iterator[Fact]:
    """A defender discards, and keeps four cards of a suit that only they stop. Declarer's last never wins."""
    for suit in deal.plain_suits:
        guards = (
            (trick, each)
            for trick in deal.won
            for each in trick.cards
            if not deal.is_ours(each.seat) and verbs.discards(deal.outcome, each)
            if len(held := cards_in(each.hands[each.seat] & SUIT_MASKS[suit])) == 4
            and unguards(each, held[-1])
        )
        if (first := next(guards, None)) and suit not in deal.unguarded and verbs.suit_of(first[1]) != suit:
            yield Fact(first[0], suit, played=first[1:])


# Declarer


def unblocks(deal: PlayedDeal) -> Iterator[Fact]:
    """The short hand's last honour wins, its last small card crosses, and the long hand runs the suit."""
    for suit in deal.plain_suits:
        for first, second in pairwise(deal.rounds[suit]):
            short, long = first.winner, opposite(first.winner)
            if first not in deal.won or len(_held(first.best)) != 2 or verbs.rank_of(first.best) < JACK:
                continue
            run = [each for each in deal.rounds[suit] if each.number >= second.number and each.winner == long]
            if second.lead.seat == short and second in run and len(run) >= 3:
                yield Fact(first, suit, run, played=(first.best,))


def entries_kept(deal: PlayedDeal) -> Iterator[Fact]:
    """Declarer wins the opening lead in hand, and dummy's master later reaches a suit that was set up."""
    first = deal.tricks[0]
    later = next((each for each in deal.rounds[first.suit] if each.winner == deal.dummy), None)
    if (
        first.winner != deal.declarer
        or not later
        or later.best.card not in deal.masters(deal.dealt, first.suit)
    ):
        return
    run = deal.tricks[later.number + 1 : later.number + 3]
    if len(run) < 2 or run[0].suit != run[1].suit or any(each.winner != deal.dummy for each in run):
        return
    if any(each.suit == run[0].suit != first.suit and each.number < later.number for each in deal.lost):
        yield Fact(later, run[0].suit, run, played=(later.best,))


def danger_avoided(deal: PlayedDeal) -> Iterator[Fact]:
    """After a hold-up, a two-way finesse for a queen is taken through the opening leader."""
    held_up = list(hold_ups(deal))
    if deal.trumps != NOTRUMP or not held_up or held_up[0].suit != deal.tricks[0].suit:
        return
    for finesse in deal.finesses.values():
        trick = finesse.trick
        cards = Combination(*(ranks_in(trick.lead.hands[s], trick.suit) for s in (deal.declarer, deal.dummy)))
        is_two_way = cards.missing[0] == QUEEN and all(held and held[0] > QUEEN for held in cards)
        if is_two_way and trick.lead.seat == deal.declarer and trick.number > held_up[0].tricks[-1].number:
            yield _fact(trick, finesse.played)


MAXIMS = (
    of_declarer("unblock", unblocks),
    of_declarer("keep-an-entry", entries_kept),
    of_declarer("discard-a-loser", losers_thrown),
    of_declarer("danger-hand", danger_avoided),
    of_declarer("lead-a-sequence", sequence_led),
    of_declarer("third-hand-high", third_hand_high),
    of_declarer("return-partners-suit", suit_returned),
    of_declarer("second-hand-low", second_hand_low),
    of_declarer("cover-an-honour", honours_covered),
    of_declarer("give-a-ruff", ruffs_given),
    of_declarer("keep-the-guard", guards_kept),
)
