"""Why a card cost a trick: the first reason that best play bears out, however its ties are broken."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from handrec.analysis.best_play import Habit, Line, best_line, building, cashing, saving
from handrec.analysis.open_table import OpenTable, Solver
from handrec.analysis.why.comparison import CostlyPlay, Held, TwoLines
from handrec.analysis.why.reasons import REASONS
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played
from handrec.model.cards import JACK, SUITS, TEN, Card, cards_in, mask_of, rank_of, suit_of
from handrec.model.seating import same_side
from handrec.model.words import Message, sentences

# A reason must hold under both ways of a pair. The third way only decides where the first two disagree.
_PAIRS = ((cashing, building), (cashing, saving), (building, saving))
# These turn on the order of later tricks, so any disagreement shows that they are not the point.
_NEVER_IN_DOUBT = ("used-the-entry", "missed-finesse", "missed-a-ruff")


class Explanation(NamedTuple):
    played: Held
    cost: int  # in tricks; 0 where something else was at stake
    reason: str | None
    cause: Message | None  # the reason as a sentence, without the better card
    better: Card
    move: str  # what the better card does
    line: tuple[Card, ...]  # the better card, and then best play to the end

    @property
    def why(self) -> Message:
        """It neither blames nor excuses."""
        return self.worded(None)

    def worded(self, verdict: str | None) -> Message:
        cause = self.cause or Message("why.cost", played=self.played, cost=self.cost)
        return sentences(cause, self.advice(verdict))

    def advice(self, verdict: str | None) -> Message:
        """Only a mistake is told what to do."""
        cost = self.cost if self.cause else 0
        return Message("why.advice", move=self.move, better=self.better, cost=cost, verdict=verdict)


def explain(
    outcome: Outcome, played: Played, solver: Solver, among: Sequence[Card] = ()
) -> Explanation | None:
    """For a card in the solver's reach, for two partnerships and the plain pack. None if it cost nothing.

    `among` narrows the best cards from which the better one is chosen.
    """
    table = OpenTable.at(played)
    values = solver.values(table)
    most = max(values.values())
    if not (cost := most - values.get(played.card, most)):
        return None
    best = mask_of(card for card, tricks in values.items() if tricks == most)
    to_set = tricks_to_set(outcome, played)
    facts = (table, played.card, best, outcome.declarer, _round(outcome, played), to_set)
    play = CostlyPlay(*facts)

    @cache
    def line(card: Card, habit: Habit) -> Line:
        return best_line(table, card, solver, habit)

    @cache
    def compared(better: Card, habit: Habit) -> TwoLines:
        return TwoLines(*facts, better, line(played.card, habit), line(better, habit))

    held, allowed = play.held(played.card), mask_of(among) & best or best
    plainest = list(_better_cards(play, allowed))
    # A card that went on to win at the table cannot be held up as the trick that was missed.
    was_played = any(each is played for each in outcome.steps.cards)
    winners = {trick.best.card for trick in outcome.steps.tricks if was_played}
    tries = product(_PAIRS, (plainest, _others(play, allowed, plainest)), REASONS.items())
    for (first, second), candidates, (reason, test) in tries:
        if second is saving and reason in _NEVER_IN_DOUBT:
            continue
        causes = [(cause, better) for better in candidates if (cause := test(compared(better, first)))]
        for cause, better in sorted(causes, key=lambda each: each[0].is_roundabout):
            if cause.is_roundabout and (second is saving or better not in plainest):
                continue
            if cause.forgone not in winners and test(compared(better, second)):
                good = line(better, first).cards
                return Explanation(held, cost, reason, cause.said, better, cause.move, good)
    better = plainest[0]
    return Explanation(held, cost, None, None, better, play.plain_move(better), line(better, cashing).cards)


def _better_cards(play: CostlyPlay, allowed: int) -> Iterator[Card]:
    """The nearest best card of the same suit. Failing that, one from each suit."""
    if same := cards_in(allowed & play.mask(play.suit)):
        nearest = min(same, key=lambda card: abs(card - play.card))
        if nearest < play.card and rank_of(nearest) < TEN:
            yield _as_usually_played(play, same[-1])  # a player who ducks does it with the lowest
        yield _as_usually_played(play, nearest)
        return
    for suit in SUITS:
        if cards := cards_in(allowed & play.mask(suit)):
            heads_sequence = rank_of(cards[0]) >= JACK and cards[0] - 1 in cards
            is_high = play.place == 1 and (heads_sequence or play.is_top(cards[0]))
            yield _as_usually_played(play, cards[0] if is_high else cards[-1])


def _others(play: CostlyPlay, allowed: int, tried: Sequence[Card]) -> list[Card]:
    """For a card that those do not explain: the highest and lowest best card of every suit."""
    suits = (cards_in(allowed & play.mask(suit)) for suit in SUITS)
    ends = (_as_usually_played(play, card) for cards in suits for card in (*cards[-1:], *cards[:1]))
    return [card for card in dict.fromkeys(ends) if card not in tried]


def _as_usually_played(play: CostlyPlay, card: Card) -> Card:
    """A lead is the top of touching honours. Otherwise it is the lowest of equals."""
    others = sum(play.hands) & ~play.table.hands[play.seat]
    equals = cards_in(play.table.pack.equals(card, play.best, others))
    return equals[0] if play.place == 1 and rank_of(equals[0]) >= TEN else equals[-1]


def _round(outcome: Outcome, played: Played) -> int | None:
    suit, before = suit_of((*played.trick, played.card)[0]), outcome.steps.tricks[: played.trick_number]
    return None if outcome.deal.ending else 1 + sum(trick.suit == suit for trick in before)


def tricks_to_set(outcome: Outcome, played: Played) -> int | None:
    target, declarer = outcome.opening.target, outcome.declarer
    if target is None or declarer is None or outcome.deal.ending:
        return None
    won = sum(same_side(trick.winner, declarer) for trick in outcome.steps.tricks[: played.trick_number])
    return won + played.hands[played.seat].bit_count() - target + 1
