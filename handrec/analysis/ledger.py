"""The ledger: one class for each trick that declarer's side won, so that the classes sum to its tricks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from handrec.analysis import verbs
from handrec.analysis.count import Kind, TrickCount, TrickSource
from handrec.analysis.declarer import finesses, is_declaring
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Trick
from handrec.model.cards import NOTRUMP, SUITS, Suit, mask_of
from handrec.model.seating import Seat, opposite
from handrec.model.words import Message

Class = Literal["sure", "promoted", "length", "finesse", "ruff", "gift"]
Ledger = dict[int, Class]  # by the number of the trick, from 0

LONG_SUIT = 4
CLASSES: tuple[Class, ...] = ("sure", "promoted", "length", "finesse", "ruff", "gift")
_SOURCE_OF: dict[Class, Kind] = {"promoted": "promotion", "length": "length"}


def short_trump_hand(outcome: Outcome, count: TrickCount) -> Seat | None:
    """With equal lengths, the one that ruffed more."""
    declarer, trumps = outcome.declarer, outcome.trumps
    if declarer is None or trumps is None or trumps == NOTRUMP:
        return None
    lengths = {opposite(declarer): len(count.suits[trumps].dummy), declarer: len(count.suits[trumps].hand)}
    ruffs = Counter(trick.winner for trick in outcome.steps.tricks if verbs.ruffs(outcome, trick.best))
    return min(lengths, key=lambda seat: (lengths[seat], -ruffs[seat]))


def ledger_of(outcome: Outcome, count: TrickCount) -> Ledger:
    """For the tricks that were played. Every hand must be known."""
    short, ledger = short_trump_hand(outcome, count), Ledger()
    won = [trick for trick in outcome.steps.tricks if is_declaring(outcome, trick.winner)]
    for suit in SUITS:
        finesse, rest = count.source("finesse", suit), []
        for trick in (each for each in won if verbs.suit_of(each.best) == suit):
            if trick.winner == short and verbs.ruffs(outcome, trick.best):
                ledger[trick.number] = "ruff"
            elif finesse and _wins_behind(outcome, trick, finesse):
                ledger[trick.number] = "finesse"
            else:
                rest.append(trick)
        ledger.update(_from_the_top(outcome, count, suit, rest))
    return dict(sorted(ledger.items()))


def fruitful_sources(outcome: Outcome, count: TrickCount, ledger: Ledger) -> list[TrickSource]:
    """Those of the count that went on to give several tricks, the richest first."""
    tricks = outcome.steps.tricks
    gains = Counter(
        count.source(_SOURCE_OF[kind], verbs.suit_of(tricks[number].best))
        for number, kind in ledger.items()
        if kind in _SOURCE_OF
    )
    return [source for source, gain in gains.most_common() if source and gain > 1]


def ledger_message(ledger: Ledger) -> Message:
    totals = Counter(ledger.values())
    return Message(
        "declaring/count.ledger", classes=tuple((each, totals[each]) for each in CLASSES if totals[each])
    )


def _from_the_top(
    outcome: Outcome, count: TrickCount, suit: Suit, tricks: Sequence[Trick]
) -> Iterator[tuple[int, Class]]:
    sure, promoted = count.sure[suit], count.tricks_from("promotion", suit)
    lowest = count.suits[suit].best[count.suits[suit].promoted[-1]] if promoted else 0
    for at, trick in enumerate(sorted(tricks, key=lambda each: -each.best.card)):
        # A finesse may have used the promoted honour, and left its place to a long card.
        is_small = verbs.rank_of(trick.best) < lowest and not verbs.ruffs(outcome, trick.best)
        if at < sure or (at < sure + promoted and not is_small):
            yield trick.number, "sure" if at < sure else "promoted"
        else:
            yield trick.number, _unforeseen(outcome, count, trick)


def _unforeseen(outcome: Outcome, count: TrickCount, trick: Trick) -> Class:
    suit, so_far = verbs.suit_of(trick.best), outcome.steps.tricks[: trick.number + 1]
    finesse, cards = count.source("finesse", suit), count.suits[suit]
    followed = any(verbs.is_in_suit(each) for each in trick.cards if not is_declaring(outcome, each.seat))
    is_long = len(cards.hand if trick.winner == outcome.declarer else cards.dummy) >= LONG_SUIT
    if verbs.ruffs(outcome, trick.best) or (is_long and not followed):
        return "length"
    if finesses(outcome, trick) is trick.best:
        return "finesse"
    if finesse and any(_led_through(outcome, each, finesse) for each in so_far):
        return "finesse"
    return "promoted" if trick.lead.known.is_master(trick.winner, trick.best.card) else "gift"


def _honours_second(outcome: Outcome, trick: Trick, finesse: TrickSource) -> int:
    """The honours of a finesse that second hand holds, when declarer's side leads the suit."""
    second = trick.cards[1]
    is_led = is_declaring(outcome, trick.lead.seat) and trick.suit == finesse.suit
    return second.hands[second.seat] & mask_of(finesse.cards) if is_led else 0


def _wins_behind(outcome: Outcome, trick: Trick, finesse: TrickSource) -> bool:
    return bool(_honours_second(outcome, trick, finesse) & trick.lead.known.pack.above[trick.best.card])


def _led_through(outcome: Outcome, trick: Trick, finesse: TrickSource) -> bool:
    """Second hand ducked, rose or was captured, which an honour that merely dropped was not."""
    second = trick.cards[1]
    played_it = _honours_second(outcome, trick, finesse) >> second.card & 1
    is_cashed = trick.lead.known.is_master(trick.lead.seat, trick.lead.card)
    return not is_cashed and bool(played_it or _wins_behind(outcome, trick, finesse))
