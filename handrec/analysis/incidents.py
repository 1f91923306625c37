"""What else may decide a deal with a declarer, beside the themes that `find` looks for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from handrec.analysis import verbs
from handrec.analysis.declarer import is_declaring, trumps_out, unguards
from handrec.analysis.ledger import LONG_SUIT
from handrec.analysis.played_deal import LAST_CHOICE, PlayedDeal
from handrec.analysis.solver import card_values
from handrec.analysis.themes import Fact, crossruff, hold_ups, ruffs_in_one_hand, trumps_drawn
from handrec.analysis.turning_points import TurningPoint
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Position
from handrec.model.cards import ACE, KING, NOTRUMP, QUEEN, SUITS, cards_in, rank_of, suit_of
from handrec.model.seating import opposite

_FIRST_ENDPLAY = 6  # counted from 0. Earlier, a lead that costs is no ending
_FEW_OUT = 4


def uncaptured(deal: PlayedDeal) -> Iterator[Fact]:
    """A card wins, with no finesse, although the last defender who could beat it holds these cards."""
    for trick in deal.won:
        higher = deal.theirs(trick.lead.hands, trick.suit) & trick.lead.known.pack.above[trick.best.card]
        if higher and trick.number not in deal.finesses and deal.ledger[trick.number] != "sure":
            played = next(each for each in reversed(trick.cards) if higher & deal.dealt[each.seat])
            fact = Fact(trick, trick.suit, (trick,), cards_in(higher & deal.dealt[played.seat]), (played,))
            if deal.ledger[trick.number] == "gift" or is_lead_away(deal, fact):
                yield fact


def is_lead_away(deal: PlayedDeal, fact: Fact) -> bool:
    """Whether the leader holds every higher card, and the card that wins would not have won anyway."""
    trick, best = fact.trick, fact.trick.best
    if fact.played[0] is not trick.lead:
        return False
    pack, ours = best.known.pack, deal.ours(trick.after.hands, trick.suit)
    theirs = deal.theirs(trick.lead.hands, trick.suit)
    stands_alone = deal.ledger[trick.number] != "promoted" and not pack.equals(best.card, ours, theirs)
    holds_all = cards_in(theirs & pack.above[best.card]) == fact.cards
    return holds_all and (stands_alone or bool(ours & pack.above[fact.cards[0]]))


def failed_drops(deal: PlayedDeal) -> Iterator[Fact]:
    """Declarer plays these rounds from the top, and this honour wins later. It might have been caught."""
    for suit in SUITS:
        is_long = sum(deal.split(suit)) <= _FEW_OUT and deal.count.source("length", suit)
        if not is_long and not deal.count.source("finesse", suit):
            continue
        honour, rounds = (
            cards_in(deal.theirs(deal.dealt, suit))[0],
            deal.rounds[suit][: deal.count.sure[suit]],
        )
        from_the_top = all(deal.is_ours(t.lead.seat) and verbs.is_in_suit(t.best) for t in rounds)
        is_tried = 0 < len(rounds) == ACE - rank_of(honour) and all(t.best.card > honour for t in rounds)
        wins_later = (t.best.card == honour and t.number > rounds[-1].number for t in deal.lost)
        is_finessed = any(each.suit == suit for each in deal.finesses.values())
        # An ace alone is a try for the king only if few cards are out.
        is_a_try = len(rounds) > 1 or sum(deal.split(suit)) <= _FEW_OUT
        if from_the_top and is_tried and is_a_try and not is_finessed and any(wins_later):
            yield Fact(rounds[-1], suit, rounds, (honour,))


def honours_captured(deal: PlayedDeal) -> Iterator[Fact]:
    """The count lists a finesse. None is taken, but the card played falls to that honour, just behind it."""
    for source in (each for each in deal.count.sources if each.kind == "finesse"):
        if any(each.suit == source.suit for each in deal.finesses.values()):
            continue
        for trick in (each for each in deal.rounds[source.suit] if each.best.card in source.cards):
            ours = trick.cards[len(trick.best.trick) - 1]
            is_tried = len(trick.best.trick) > 1 and verbs.is_in_suit(ours) and rank_of(ours.card) >= QUEEN
            if (
                is_tried
                and trick.number <= LAST_CHOICE
                and source.in_dummy in (None, ours.seat == deal.dummy)
            ):
                yield Fact(trick, source.suit, (trick,), played=(ours,))
                break


def failed_splits(deal: PlayedDeal) -> Iterator[Fact]:
    """The count hoped for length, declarer kept the suit and tried it, and a defender showed out too soon."""
    for suit in SUITS:
        source = deal.count.source("length", suit)
        if not source or not source.split or deal.split(suit) <= source.split:
            continue
        if suit == deal.trumps:
            yield from _uneven_trumps(deal)
            continue
        led = [trick for trick in deal.rounds[suit] if deal.is_ours(trick.lead.seat)]
        shown = [t for t in led if t not in deal.ruffed and not all(map(verbs.is_in_suit, t.cards[1::2]))]
        is_long = deal.trumps == NOTRUMP or len(deal.count.suits[suit].best) > LONG_SUIT
        if is_long and shown and all(deal.ledger.get(trick.number) != "length" for trick in led):
            long = deal.dummy if deal.count.suits[suit].is_longer_in_dummy else deal.declarer
            if all(each.seat != long for each in deal.discards(suit, shown[0])):
                yield Fact(shown[0], suit)


def _uneven_trumps(deal: PlayedDeal) -> Iterator[Fact]:
    """Short of a bad break, the split matters only if the longer holding wins a late round, or a ruff."""
    rounds = deal.rounds[deal.trumps]
    long = max(deal.defenders, key=lambda seat: deal.length(seat, deal.trumps))
    shown = [t for t in rounds if not deal.length(opposite(long), deal.trumps, t.lead.hands)]
    later = deal.tricks[shown[0].number :] if shown and not deal.breaks_badly(deal.trumps) else ()
    if any(trick.winner == long and verbs.is_trump(trick.best) for trick in later):
        yield Fact(shown[0], deal.trumps)


def stoppers_ducked(deal: PlayedDeal) -> Iterator[Fact]:
    """In notrump, declarer plays last and could win the defenders' first round with this card, but ducks."""
    for rounds in deal.rounds if deal.trumps == NOTRUMP else ():
        if not rounds or rounds[0].number >= _FIRST_ENDPLAY or deal.is_ours(rounds[0].winner):
            continue
        trick, last = rounds[0], rounds[0].cards[-1]
        winners = cards_in(last.legal & last.known.pack.above[trick.best.card])
        is_duck = deal.is_ours(last.seat) and winners and rank_of(winners[-1]) >= KING
        if is_duck and all(fact.suit != trick.suit for fact in hold_ups(deal)):
            yield Fact(trick, trick.suit, (trick,), winners[-1:], (last,))


def trumps_conceded(deal: PlayedDeal) -> Iterator[Fact]:
    """Declarer leads these rounds of trumps but never draws the last one."""
    if deal.trumps != NOTRUMP and not any(trumps_drawn(deal)):
        led = [trick for trick in deal.rounds[deal.trumps] if deal.is_ours(trick.lead.seat)]
        led = [trick for trick in led if trumps_out(trick) and trick.number <= LAST_CHOICE]
        if len(led) > 1 and (deal.outcome.steps.finished or any(trick in deal.lost for trick in led)):
            yield Fact(led[0], deal.trumps, led)


def losers_on_losers(deal: PlayedDeal) -> Iterator[Fact]:
    """Declarer leads a loser and, instead of ruffing it, throws the card played."""
    for trick in deal.lost if deal.trumps != NOTRUMP else ():
        third = trick.cards[2]
        if trick.number >= LAST_CHOICE or not deal.is_ours(third.seat) or trick in deal.ruffed:
            continue
        if verbs.discards(deal.outcome, third) and deal.length(third.seat, deal.trumps, third.hands):
            yield Fact(trick, trick.suit, (trick,), played=(third,))
            return


def stopping_ruff(deal: PlayedDeal) -> Iterator[Fact]:
    """The defenders go on with a suit, and a hand that gains nothing by ruffing ruffs their master."""
    for before, trick in pairwise(deal.tricks[: LAST_CHOICE + 1]):
        lead = trick.lead
        goes_on = before.suit == trick.suit and not deal.is_ours(lead.seat)
        stops = goes_on and deal.is_ours(trick.winner) and trick in deal.ruffed
        if not stops or not lead.known.is_master(lead.seat, lead.card) or any(crossruff(deal)):
            continue
        if all(fact.trick.winner != trick.winner for fact in ruffs_in_one_hand(deal)):
            yield Fact(trick, trick.suit, (trick,))
            return


def guards_given_up(deal: PlayedDeal) -> Iterator[Fact]:
    """A defender discards the card played, and these cards become winners."""
    for suit, played in deal.unguarded.items():
        later = deal.tricks[played.trick_number :]
        if good := [card for each in later for card in deal.made_good(each, suit)]:
            yield Fact(later[0], suit, (), good, (played,))


# With the solver


def is_squeezed(deal: PlayedDeal, played: Played, points: Sequence[TurningPoint]) -> bool:
    """Every discard gives up a guard, and the solver finds none that is better."""
    choices = cards_in(played.legal)
    is_forced = all(point.card != played.card for point in points)
    in_two_suits = len({suit_of(card) for card in choices}) > 1
    on_winner = deal.is_ours(deal.tricks[played.trick_number].winner)
    return is_forced and in_two_suits and on_winner and all(unguards(played, card) for card in choices)


def best_for_declarer(outcome: Outcome, position: Position) -> int:
    """The tricks that declarer's side takes from here, with all cards seen."""
    left = position.hands[position.seat].bit_count()
    best = max(card_values(position).values()) if left else 0
    return best if is_declaring(outcome, position.seat) else left - best


def endplays(deal: PlayedDeal) -> Iterator[Fact]:
    """Declarer gives up this trick, and every return yields one more. The defender returns this suit."""
    for trick, then in pairwise(deal.tricks[_FIRST_ENDPLAY:]):
        if deal.is_ours(trick.lead.seat) and not deal.is_ours(trick.winner) and deal.is_ours(then.winner):
            seats = (trick.winner, deal.declarer, deal.dummy)
            tricks, *alone = (best_for_declarer(deal.outcome, replace(trick.after, seat=at)) for at in seats)
            if tricks > max(alone):
                yield Fact(trick, then.suit, (trick,))
