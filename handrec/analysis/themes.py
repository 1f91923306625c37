"""The themes of a deal with a declarer. Each predicate yields what it finds, with no words and no weights."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from handrec.analysis import verbs
from handrec.analysis.declarer import draws_trumps, top_tricks_in, trump_round
from handrec.analysis.finesse import Finesse
from handrec.analysis.ledger import LONG_SUIT, short_trump_hand
from handrec.analysis.played_deal import LAST_CHOICE, PlayedDeal, played_deal
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.model.cards import JACK, KING, NOTRUMP, SUITS, TEN, Card, Suit, rank_of
from handrec.model.seating import Seat, opposite


class Theme(NamedTuple):
    """A name and one predicate, which gives the facts that show it. A game lists its own for `find`."""

    name: str
    facts: Callable[[Outcome], Iterable[object]]

    def is_in(self, outcome: Outcome) -> bool:
        return any(True for _ in self.facts(outcome))


def themes_of(outcome: Outcome, among: Collection[str] | None = None) -> set[str]:
    """The names of those of its game's themes, or of the ones asked for, that are in a deal."""
    asked = (theme for theme in outcome.rules.game.parts.themes() if among is None or theme.name in among)
    return {theme.name for theme in asked if theme.is_in(outcome)}


class Fact(NamedTuple):
    """What a predicate found. Each says which of the fields it fills."""

    trick: Trick  # at which it shows
    suit: Suit
    tricks: Sequence[Trick] = ()
    cards: Sequence[Card] = ()
    played: Sequence[Played] = ()


# High cards


def finesses(deal: PlayedDeal) -> Iterable[Finesse]:
    return deal.finesses.values()


def top_tricks(deal: PlayedDeal) -> Iterator[Fact]:
    """In notrump, these tricks make the contract: sure ones, all in a row."""
    target = deal.outcome.opening.target
    if deal.trumps != NOTRUMP or not target or len(run := deal.won[:target]) < target:
        return
    from_the_top = (deal.ledger[trick.number] == "sure" and verbs.wins_as_master(trick) for trick in run)
    if run[-1].number - run[0].number < target and all(from_the_top):
        yield Fact(run[-1], run[-1].suit, run)


def high_cards_freed(deal: PlayedDeal) -> Iterator[Fact]:
    """The defenders win these tricks, and so these cards become masters."""
    for suit in SUITS:
        lost = [t for t in deal.lost if t.suit == suit and t not in deal.ruffed]
        lost = [trick for trick in lost if trick.number not in deal.finesses]
        for at, last in enumerate(lost):
            if good := deal.high_cards_made_good(last):
                yield Fact(last, suit, [t for t in lost[: at + 1] if t.best.card > good[0]], good)
                break


def promotions(deal: PlayedDeal) -> Iterator[Fact]:
    return (fact for fact in high_cards_freed(deal) if deal.count.source("promotion", fact.suit))


def falls(deal: PlayedDeal) -> Iterator[Fact]:
    """A defender's honour is played to a trick that declarer wins, and so these cards become masters."""
    for trick in deal.won:
        theirs = [each for each in trick.cards if not deal.is_ours(each.seat) and verbs.is_in_suit(each)]
        fallen = max(theirs, key=lambda played: played.card, default=None)
        if not fallen or verbs.rank_of(fallen) < JACK or trick.number > LAST_CHOICE:
            continue
        good = deal.high_cards_made_good(trick)
        if good and trick.number not in deal.finesses and trick.suit not in deal.unguarded:
            yield Fact(trick, trick.suit, (trick,), good, (fallen,))


def is_drop(fall: Fact) -> bool:
    fallen, trick = fall.played[0], fall.trick
    return fallen is not trick.lead and fallen.legal.bit_count() == 1 and verbs.wins_as_master(trick)


def drops(deal: PlayedDeal) -> Iterator[Fact]:
    return filter(is_drop, falls(deal))


# Long suits


def long_suits(deal: PlayedDeal) -> Iterator[Fact]:
    """After these rounds neither defender has the suit, and so these small cards are winners."""
    for suit in deal.plain_suits:
        last = next((trick for trick in deal.tricks if not deal.theirs(trick.after.hands, suit)), None)
        long = [card for card in deal.made_good(last, suit) if rank_of(card) < TEN] if last else []
        is_long = long and deal.length(deal.holder(long[0]), suit) >= LONG_SUIT
        if last and is_long and suit not in deal.unguarded:
            yield Fact(last, suit, [t for t in deal.rounds[suit] if t.number <= last.number], long)


def owes_to_a_discard(deal: PlayedDeal, long_suit: Fact) -> bool:
    """Whether the longer defender would still have had a card, but for throwing one."""
    suit = long_suit.suit
    honours = [card for card in deal.masters(long_suit.trick.after.hands, suit) if rank_of(card) >= TEN]
    return max(len(long_suit.tricks) + len(honours), deal.count.sure[suit]) < deal.split(suit)[0]


def stoppers_kept(deal: PlayedDeal) -> Iterator[Fact]:
    """Either side holds up a master in the other's suit, and plays it to the last of these rounds."""
    for suit in deal.plain_suits:
        rounds = deal.rounds[suit]
        # It takes two rounds, and the side that leads the first must win it.
        early = (t for t in rounds[:-1] if deal.is_ours(t.lead.seat) == deal.is_ours(t.winner))
        kept = ((t, each) for t in early for each in t.cards[1::2] if verbs.holds_up(t, each) is not None)
        for trick, low in islice(kept, 1):
            held = low.hands[low.seat] & low.known.pack.above[trick.best.card]
            later = [t for t in rounds if trick.number < t.number <= LAST_CHOICE and t.winner == low.seat]
            if later and held >> later[0].best.card & 1 and verbs.rank_of(later[0].best) >= KING:
                tricks = [t for t in rounds if trick.number <= t.number <= later[0].number]
                yield Fact(trick, suit, tricks, played=(later[0].best,))


def hold_ups(deal: PlayedDeal) -> Iterator[Fact]:
    return (fact for fact in stoppers_kept(deal) if deal.is_ours(fact.played[0].seat))


def has_no_stopper(deal: PlayedDeal, suit: Suit) -> bool:
    wins_a_round = any(trick.suit == suit for trick in deal.won)
    return not wins_a_round and top_tricks_in(deal.dealt, deal.defenders[0], suit) >= deal.split(suit)[0]


def unstopped(deal: PlayedDeal) -> Iterator[Fact]:
    """In notrump, the defenders take these tricks in a suit, once declarer has played these stoppers."""
    for suit in SUITS if deal.trumps == NOTRUMP else ():
        stops = [trick.best for trick in deal.won if trick.suit == suit]
        run = [trick for trick in deal.rounds[suit] if not stops or trick.number > stops[-1].trick_number]
        in_a_row = [one for one, other in pairwise(run) if one.number + 1 == other.number]
        if not in_a_row or deal.masters(run[0].lead.hands, suit):
            continue
        longest = max(deal.length(seat, suit) for seat in (deal.declarer, deal.dummy))
        if longest > deal.split(suit)[0] and longest >= len(deal.rounds[suit]):
            continue  # declarer's own length stops it, and they only cash their top cards
        if not stops and not has_no_stopper(deal, suit):
            run = run[run.index(in_a_row[0]) :]  # a trick given up long before is no part of it
        if len(run) >= (2 if stops else 3):
            yield Fact(run[0], suit, run, played=stops)


def last_stopper(deal: PlayedDeal, run: Fact) -> Card | None:
    """A card that won by luck, or with a higher one still behind it, was not what stopped the suit."""
    stops = [each for each in run.played[-1:] if verbs.wins_as_master(deal.tricks[each.trick_number])]
    return stops[0].card if stops else None


def stranded(deal: PlayedDeal) -> Iterator[Fact]:
    """The hand on lead cannot reach these masters, partner never gets in, and these tricks are lost."""
    leads = [trick for trick in deal.tricks[: LAST_CHOICE + 1] if deal.is_ours(trick.lead.seat)]
    for suit in deal.plain_suits if deal.outcome.steps.finished else ():
        for trick in leads:
            hands, leader, later = trick.lead.hands, trick.lead.seat, deal.tricks[trick.number :]
            if deal.length(leader, suit, hands):
                continue
            is_safe = deal.trumps == NOTRUMP or not deal.theirs(hands, deal.trumps)
            if is_safe and all(each.winner != opposite(leader) for each in later):
                lost = [each for each in later if not deal.is_ours(each.winner)]
                if lost and (masters := deal.masters(hands, suit)):
                    yield Fact(trick, suit, lost, masters)
                    break


def had_its_chance(deal: PlayedDeal, fact: Fact) -> bool:
    """Whether a stranded master was passed over for a lower card."""
    earlier = [trick for trick in deal.rounds[fact.suit] if trick.number < fact.trick.number]
    return bool(earlier) and not verbs.wins_as_master(earlier[-1]) and earlier[-1] in deal.won


# Trumps


def trumps_drawn(deal: PlayedDeal) -> Iterator[Fact]:
    """These rounds leave the defenders with none."""
    rounds = deal.rounds[deal.trumps] if deal.trumps != NOTRUMP else []
    ours = [trick for trick in rounds if trump_round(deal.outcome, trick)]
    # Rounds in a row keep the same distance between their places in the deal and in this list.
    for _, run in groupby(ours, lambda trick: trick.number - ours.index(trick)):
        if draws_trumps(deal.outcome, tricks := list(run)) and tricks[0].number <= LAST_CHOICE:
            yield Fact(tricks[0], deal.trumps, tricks)


def bad_break(deal: PlayedDeal) -> Iterator[Fact]:
    """A defender shows out with the card played, and the other wins these tricks with trumps."""
    trumps = deal.trumps
    if trumps == NOTRUMP or not deal.breaks_badly(trumps):
        return
    short, long = sorted(deal.defenders, key=lambda seat: deal.length(seat, trumps))
    for trick in deal.rounds[trumps]:
        if not deal.length(short, trumps, trick.lead.hands) and deal.theirs(trick.lead.hands, trumps):
            lost = [each for each in deal.lost if each.winner == long and verbs.is_trump(each.best)]
            yield Fact(trick, trumps, lost, played=(verbs.card_from(trick, short),))
            return


def _needed_ruffs(deal: PlayedDeal) -> list[Trick]:
    """Ruffing the side's own master gains nothing."""

    def is_needed(ruff: Trick) -> bool:
        partners = verbs.card_from(ruff, opposite(ruff.winner))
        is_master = verbs.is_in_suit(partners) and ruff.lead.known.is_master(partners.seat, partners.card)
        return not is_master or verbs.overruffs(deal.outcome, ruff.best)

    return [trick for trick in deal.ruffed if deal.is_ours(trick.winner) and is_needed(trick)]


def crossruff(deal: PlayedDeal) -> Iterator[Fact]:
    """Three times running, among these ruffs, declarer leads and ruffs in one hand and then the other."""
    needed = _needed_ruffs(deal)
    led = [trick for trick in needed if deal.is_ours(trick.lead.seat) and trick.number <= LAST_CHOICE + 1]
    threes = (deal.tricks[trick.number : trick.number + 3] for trick in led)
    if any(all(each in led for each in three) and verbs.crossruffs(deal.outcome, three) for three in threes):
        yield Fact(needed[1], deal.trumps, needed)


def ruffs_in_one_hand(deal: PlayedDeal) -> Iterator[Fact]:
    """These ruffs gain tricks: one will do in the short trump hand, three in the long."""
    needed = _needed_ruffs(deal)
    for seat in (deal.dummy, deal.declarer):
        gains = [trick for trick in needed if trick.winner == seat]
        if len(gains) >= 3 or (gains and seat == short_trump_hand(deal.outcome)):
            yield Fact(gains[0], gains[0].suit, gains)


def ruffs_in_dummy(deal: PlayedDeal) -> Iterator[Fact]:
    return (fact for fact in ruffs_in_one_hand(deal) if fact.trick.winner == deal.dummy)


def _is_loser(deal: PlayedDeal, trick: Trick, thrown: Played) -> bool:
    """The defenders have the suit's master, and the discard leaves a hand that can ruff it sooner."""
    hands, suit, seat = trick.lead.hands, verbs.suit_of(thrown), thrown.seat
    theirs, ours = deal.theirs(hands, suit), deal.ours(hands, suit)
    held, winners = deal.length(seat, suit, hands), len(deal.masters(hands, suit))
    has_long_trumps = deal.length(seat, deal.trumps) > deal.length(opposite(seat), deal.trumps)
    is_short = held <= deal.length(opposite(seat), suit, hands) or has_long_trumps
    is_beaten = not thrown.known.pack.is_master(thrown.card, theirs)
    can_lose = is_beaten and held > winners and (theirs > ours or held <= winners + 2)
    return can_lose and is_short and bool(deal.length(seat, deal.trumps, hands))


def losers_thrown(deal: PlayedDeal) -> Iterator[Fact]:
    """One hand throws the cards played, on the other's masters in these tricks."""
    thrown: dict[Seat, list[Played]] = {}
    for trick in deal.won if deal.trumps != NOTRUMP else ():
        card = verbs.card_from(trick, opposite(trick.winner))
        # A late discard counts only if it finishes what an earlier one began.
        goes_on = any(verbs.suit_of(each) == verbs.suit_of(card) for each in thrown.get(card.seat, ()))
        if (trick.number >= LAST_CHOICE and not goes_on) or not verbs.discards(deal.outcome, card):
            continue
        if not verbs.is_trump(trick.best) and verbs.wins_as_master(trick) and _is_loser(deal, trick, card):
            thrown.setdefault(card.seat, []).append(card)
    for cards in thrown.values():
        tricks = [deal.tricks[card.trick_number] for card in cards]
        yield Fact(tricks[0], tricks[0].suit, tricks, played=cards)


def defenders_ruffs(deal: PlayedDeal) -> Iterator[Fact]:
    """A defender ruffs these tricks. The cards played are the gain: a master trump wins in any case."""
    for seat in deal.defenders:
        tricks = [trick for trick in deal.ruffed if trick.winner == seat]
        if gains := [trick.best for trick in tricks if not verbs.wins_as_master(trick)]:
            yield Fact(tricks[0], tricks[0].suit, tricks, played=gains)


def of_declarer(name: str, predicate: Callable[[PlayedDeal], Iterable[object]]) -> Theme:
    return Theme(name, lambda outcome: predicate(deal) if (deal := played_deal(outcome)) else ())


THEMES = (
    of_declarer("finesse", finesses),
    of_declarer("hold-up", hold_ups),
    of_declarer("ruff-in-dummy", ruffs_in_dummy),
    of_declarer("draw-trumps", trumps_drawn),
    of_declarer("promotion", promotions),
    of_declarer("long-suit", long_suits),
    of_declarer("crossruff", crossruff),
    of_declarer("discard", losers_thrown),
    of_declarer("drop", drops),
    of_declarer("bad-break", bad_break),
    of_declarer("defensive-ruff", defenders_ruffs),
    of_declarer("unstopped", unstopped),
    of_declarer("stranded", stranded),
    of_declarer("top-tricks", top_tricks),
)
