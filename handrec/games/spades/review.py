"""The cards of an ending that decided a bid or a nil, with all cards seen.

A trick is not always worth having in Spades, so a card costs only if it loses something that was at stake.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from handrec.analysis import verbs
from handrec.analysis.ending import Review, StakedCard
from handrec.analysis.ending_search import ENDINGS, Aim
from handrec.analysis.open_table import OpenTable
from handrec.analysis.turning_points import TurningPoint
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Position
from handrec.games.spades.scoring import counts_for_contract
from handrec.games.spades.verbs import bidding_of, nil_bidders, nil_is_live, would_win
from handrec.model.cards import Card, cards_in
from handrec.model.seating import Seat
from handrec.model.words import Message, sentences


class Stake(NamedTuple):
    """A nil or a bid that is still open. A deal with no bids is played for tricks."""

    kind: Literal["bid", "nil", "tricks"]
    seats: tuple[Seat, ...]  # the side, or the nil's bidder
    tricks: dict[Card, int]  # after each legal card, the tricks that count for it. For a nil, 0 or 1
    needs: int = 0

    def worth(self, card: Card) -> int:
        """To those whose stake it is."""
        tricks = self.tricks[card]
        return {"nil": not tricks, "bid": tricks >= self.needs, "tricks": tricks}[self.kind]


def review(outcome: Outcome, positions: Sequence[Position]) -> Review:
    choices = [at for at in positions if isinstance(at, Played) and len(at.playable) > 1]
    cards = [_staked(outcome, played) for played in choices if played.card in played.playable]
    return Review(list(_outlook(outcome, positions[0])), [card for card in cards if card])


def _stakes(outcome: Outcome, at: Position) -> Iterator[Stake]:
    table, seating, bidding = OpenTable.at(at), outcome.seating, bidding_of(outcome)
    if outcome.deal.ending or not bidding.contracts:
        yield Stake("tricks", seating.sides[seating.side_of(at.seat)], ENDINGS.values(table))
        return
    for seat in nil_bidders(outcome):
        if nil_is_live(outcome, seat, at.trick_number):
            breaks = ENDINGS.forces_trick(table, seat)
            yield Stake("nil", (seat,), {card: int(broken) for card, broken in breaks.items()})
    for side, seats in enumerate(seating.sides):
        won = sum(verbs.counts(outcome, trick, side) for trick in outcome.steps.tricks[: at.trick_number])
        if 0 < (needs := bidding.contracts[side] - won) <= table.tricks_left:
            takers = tuple(s for s in seats if counts_for_contract(outcome.rules.options, bidding.is_nil(s)))
            yield Stake("bid", seats, ENDINGS.tricks(table, Aim(seats, takers)), needs)


def _is_ours(outcome: Outcome, seat: Seat, stake: Stake) -> bool:
    return outcome.seating.same_side(seat, stake.seats[0])


def _outlook(outcome: Outcome, at: Position) -> Iterator[Message]:
    for seat in nil_bidders(outcome):
        if won := [trick for trick in outcome.steps.tricks[: at.trick_number] if trick.winner == seat]:
            number = won[0].number + outcome.deal.first_trick
            yield Message("spades/review.nil_broken", seat=seat, card=won[0].best.card, number=number)
    for stake in _stakes(outcome, at):
        if stake.kind != "tricks":
            choose = max if _is_ours(outcome, at.seat, stake) else min
            holds = bool(choose(map(stake.worth, stake.tricks)))
            macro = f"spades/review.{stake.kind}_outlook"
            yield Message(macro, seats=stake.seats, needs=stake.needs, holds=holds)


def _concerns(outcome: Outcome, played: Played, stake: Stake) -> bool:
    """A live nil comes before any bid. A player among several sides is not bound to set another's bid."""
    if stake.kind != "bid":
        return True
    if nil_is_live(outcome, played.seat, played.trick_number):
        return False
    return played.seat in stake.seats or len(outcome.seating.sides) == 2


def _staked(outcome: Outcome, played: Played) -> StakedCard | None:
    """A card is better only if it gains one stake and risks no other: to choose between them is no error."""
    stakes = [stake for stake in _stakes(outcome, played) if _concerns(outcome, played, stake)]

    def gains(card: Card) -> list[int]:
        changes = (stake.worth(card) - stake.worth(played.card) for stake in stakes)
        signs = (1 if _is_ours(outcome, played.seat, stake) else -1 for stake in stakes)
        return [change * sign for change, sign in zip(changes, signs, strict=True)]

    safe = {card: gains(card) for card in cards_in(played.legal) if min(gains(card), default=0) >= 0}
    if not any(most := max(safe.values())):
        return None
    better = tuple(card for card, gained in safe.items() if gained == most)
    lost = [stake for stake, gained in zip(stakes, most, strict=True) if gained]
    cost = min(abs(lost[0].tricks[card] - lost[0].tricks[played.card]) for card in better)
    point = TurningPoint(
        played.trick_number + outcome.deal.first_trick, played.seat, played.card, cost, better
    )
    said = [_what_it_lost(outcome, played, stake, stake is not lost[0], point) for stake in lost]
    return StakedCard(point, lost[0].kind, sentences(*said, Message("spades/review.better", cards=better)))


def _what_it_lost(outcome: Outcome, played: Played, stake: Stake, also: bool, point: TurningPoint) -> Message:
    subject = Message("spades/review.subject", seat=played.seat, card=played.card, also=also)
    if stake.kind == "tricks":
        return Message("spades/review.tricks", subject=subject, cost=point.cost)
    ours = _is_ours(outcome, played.seat, stake)
    if stake.kind == "bid":
        macro = "spades/review.bid_lost" if ours else "spades/review.bid_let_through"
        return Message(
            macro, subject=subject, seats=stake.seats, needs=stake.needs, tricks=stake.tricks[played.card]
        )
    bidder = stake.seats[0]
    if ours:
        return _nil_lost(outcome, played, bidder, subject)
    overtakes = played.winning == bidder and would_win(played, played.card)
    stays_under = not any(would_win(played, card) for card in point.better)
    over = played.trick[played.known.pack.winner(played.trick)] if overtakes and stays_under else None
    return Message("spades/review.nil_let_through", subject=subject, bidder=bidder, over=over)


def _nil_lost(outcome: Outcome, played: Played, bidder: Seat, subject: Message) -> Message:
    """With what became of this trick, if the bidder had played to it and won it."""
    trick = next(iter(outcome.steps.tricks[played.trick_number :]), None)
    won = trick.best if trick and trick.winner == bidder and trick.best.index <= played.index else None
    own = played.seat == bidder
    return Message("spades/review.nil_lost", subject=subject, bidder=bidder, own=own, won=won and won.card)
