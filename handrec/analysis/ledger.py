"""The ledger: one class for each trick that declarer's side won, so that the classes sum to its tricks."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Literal

from handrec.analysis import verbs
from handrec.analysis.count import Kind, TrickCount, TrickSource
from handrec.analysis.declarer import is_declaring
from handrec.analysis.finesse import Finesse
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.model.cards import NOTRUMP, SUITS, TEN, length_in
from handrec.model.seating import Seat, opposite

Class = Literal["sure", "promoted", "length", "finesse", "ruff", "gift"]
Ledger = dict[int, Class]  # by the number of the trick, from 0

LONG_SUIT = 4
CLASSES: tuple[Class, ...] = ("sure", "promoted", "length", "finesse", "ruff", "gift")
_SOURCE_OF: dict[Class, Kind] = {"promoted": "promotion", "length": "length", "finesse": "finesse"}


def short_trump_hand(outcome: Outcome) -> Seat | None:
    """With equal lengths, the one that ruffed more."""
    declarer, trumps, holdings = outcome.declarer, outcome.trumps, outcome.holdings
    if declarer is None or trumps is None or trumps == NOTRUMP or not holdings:
        return None
    seats = (opposite(declarer), declarer)
    lengths = [length_in(holdings.known[seat], trumps) for seat in seats]
    if lengths[0] != lengths[1]:
        return seats[lengths.index(min(lengths))]
    ruffs = Counter(trick.winner for trick in outcome.steps.tricks if verbs.ruffs(outcome, trick.best))
    return max(seats, key=ruffs.__getitem__)


def ledger_of(outcome: Outcome, count: TrickCount, finesses: Mapping[int, Finesse]) -> Ledger:
    """For the tricks that were played, with the finesses taken in them. Every hand must be known."""
    short, ledger = short_trump_hand(outcome), Ledger()
    by_suit: list[list[Trick]] = [[] for _ in SUITS]
    ruffs: list[Trick] = []
    for trick in (each for each in outcome.steps.tricks if is_declaring(outcome, each.winner)):
        finesse = finesses.get(trick.number)
        if verbs.ruffs(outcome, trick.best):
            ruffs.append(trick)
        elif finesse and finesse.fate == "wins" and count.source("finesse", trick.suit):
            ledger[trick.number] = "finesse"
        else:
            by_suit[trick.suit].append(trick)
    for suit, tricks in enumerate(by_suit):
        sure, promoted, cards = count.sure[suit], count.tricks_from("promotion", suit), count.suits[suit]
        lowest = cards.best[cards.promoted[-1]] if promoted else 0
        for at, trick in enumerate(sorted(tricks, key=lambda each: -each.best.card)):
            # A finesse may have used the promoted honour, and left its place to a long card.
            if at < sure or (at < sure + promoted and verbs.rank_of(trick.best) >= lowest):
                ledger[trick.number] = "sure" if at < sure else "promoted"
            else:
                ledger[trick.number] = _unforeseen(outcome, count, trick, finesses.values())
        # Where more honours win than the count could promote, one that won a finesse owes its trick to that.
        honours = [trick.number for trick in tricks if ledger[trick.number] == "promoted"]
        finessed = [at for at in honours if at in finesses and finesses[at].fate == "wins"]
        for number in finessed[: max(0, len(honours) - promoted)]:
            ledger[number] = "finesse"
    # A trump that was counted as sure is no extra trick for being used as a ruff.
    for at, trick in enumerate(sorted(ruffs, key=lambda each: (each.winner == short, -each.best.card))):
        trumps = verbs.suit_of(trick.best)
        ledger[trick.number] = "sure" if at < count.sure[trumps] - len(by_suit[trumps]) else "ruff"
    return dict(sorted(ledger.items()))


def fruitful_sources(outcome: Outcome, count: TrickCount, ledger: Ledger) -> list[TrickSource]:
    """Those of the count that went on to give tricks, the richest first."""
    short, gains = short_trump_hand(outcome), Counter[TrickSource | None]()
    for number, kind in ledger.items():
        trick = outcome.steps.tricks[number]
        suit = verbs.suit_of(trick.best)
        if kind == "ruff" and trick.winner == short:
            gains[count.source("ruff", trick.suit)] += 1
        elif kind == "ruff":
            gains[count.source("length", suit) or count.source("promotion", suit)] += 1
        elif kind in _SOURCE_OF:
            gains[count.source(_SOURCE_OF[kind], suit)] += 1
    return [source for source, _ in gains.most_common() if source]


def _makes_master(trick: Trick, played: Played) -> bool:
    before, after = (at.known.is_master(played.seat, played.card) for at in (trick.lead, trick.after))
    return after and not before


def _unforeseen(outcome: Outcome, count: TrickCount, trick: Trick, finesses: Collection[Finesse]) -> Class:
    cards = count.suits[verbs.suit_of(trick.best)]
    followed = any(verbs.is_in_suit(each) for each in trick.cards if not is_declaring(outcome, each.seat))
    is_long = len(cards.hand if trick.winner == outcome.declarer else cards.dummy) >= LONG_SUIT
    # An honour owes nothing to the length of its suit, unless the count said so.
    is_small = verbs.rank_of(trick.best) < TEN or count.source("length", trick.suit)
    if is_long and is_small and not followed:
        return "length"
    if not verbs.wins_as_master(trick):
        return "finesse" if any(each.played is trick.best for each in finesses) else "gift"
    # An honour that later drops, or is ruffed out, has not been finessed.
    gains = (
        each.trick for each in finesses if each.suit == trick.suit and each.fate in ("covered", "forces")
    )
    is_gain = any(_makes_master(each, trick.best) for each in gains if each.number < trick.number)
    return "finesse" if is_gain and count.source("finesse", trick.suit) else "promoted"
