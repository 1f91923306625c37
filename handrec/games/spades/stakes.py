"""What is still to be played for in a deal of Spades: each live nil, and each bid that is open."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from handrec.analysis import verbs
from handrec.analysis.ending_search import ENDINGS, Aim
from handrec.analysis.open_table import OpenTable
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Position
from handrec.games.spades.scoring import counts_for_contract
from handrec.games.spades.verbs import bidding_of, nil_bidders, nil_is_live
from handrec.model.cards import Card, cards_in
from handrec.model.seating import Seat


class Stake(NamedTuple):
    """A `Solver` too, for players who care for nothing else. A deal with no bids is played for tricks."""

    kind: Literal["bid", "nil", "tricks"]
    seats: tuple[Seat, ...]  # the side, or the nil's bidder
    aim: Aim
    needs: int = 0  # the tricks that make the bid, or break the nil

    @property
    def reach(self) -> int:
        return ENDINGS.reach

    def tricks(self, table: OpenTable) -> dict[Card, int]:
        """After each legal card, those that count for it. For a nil, 0 or 1."""
        return ENDINGS.tricks(table, self.aim, 1 if self.kind == "nil" else None)

    def values(self, table: OpenTable) -> dict[Card, int]:
        sign = 1 if table.seat in self.aim.players else -1
        return {card: sign * tricks for card, tricks in self.tricks(table).items()}

    def worth(self, table: OpenTable, cards: Iterable[Card] = ()) -> dict[Card, int]:
        """To the seat on play: 1 for a card that gets its way, and 0 for one that does not."""
        if self.kind == "tricks":
            return self.values(table)
        wants = table.seat in self.aim.players
        return {card: int(self.is_reached(table, card) == wants) for card in cards or cards_in(table.legal)}

    def is_reached(self, table: OpenTable, card: Card) -> bool:
        """Whether the bid can then be made, or the nil broken. It is far quicker than counting the tricks."""
        return ENDINGS.first_to_reach(table, self.aim, self.needs, [card]) is not None

    @property
    def uncounted(self) -> tuple[Seat, ...]:
        """The side's nil bidders, where the rules keep their tricks out of its bid."""
        return tuple(seat for seat in self.seats if seat not in self.aim.takers)

    def without(self, seats: Collection[Seat]) -> "Stake":
        """The same bid, if the tricks of these seats did not count."""
        takers = tuple(seat for seat in self.aim.takers if seat not in seats)
        return self._replace(aim=Aim(self.aim.players, takers))

    def spends_a_nil(self, nils: Iterable["Stake"], table: OpenTable, card: Card) -> bool:
        """Whether the bid is then out of reach without a trick from one of these nils that is still safe."""
        safe = [nil for nil in nils if nil.seats[0] in self.aim.takers and not nil.is_reached(table, card)]
        return bool(safe) and not self.without([nil.seats[0] for nil in safe]).is_reached(table, card)


def stakes_at(outcome: Outcome, at: Position) -> Iterator[Stake]:
    seating, bidding = outcome.seating, bidding_of(outcome)
    if outcome.deal.ending or not bidding.contracts:
        seats = seating.sides[seating.side_of(at.seat)]
        yield Stake("tricks", seats, Aim(seats, seats))
        return
    for seat in nil_bidders(outcome):
        if nil_is_live(outcome, seat, at.trick_number):
            yield Stake("nil", (seat,), Aim(seating.opponents_of(seat), (seat,)), 1)
    for side, seats in enumerate(seating.sides):
        won = sum(verbs.counts(outcome, trick, side) for trick in outcome.steps.tricks[: at.trick_number])
        if 0 < (needs := bidding.contracts[side] - won) <= OpenTable.at(at).tricks_left:
            takers = tuple(s for s in seats if counts_for_contract(outcome.rules.options, bidding.is_nil(s)))
            yield Stake("bid", seats, Aim(seats, takers), needs)


def stakes_of_player(outcome: Outcome, at: Position) -> list[Stake]:
    """A live nil comes before any bid. A player among several sides is not bound to set another's bid."""
    is_nil, has_one_rival = nil_is_live(outcome, at.seat, at.trick_number), len(outcome.seating.sides) == 2
    return [
        stake
        for stake in stakes_at(outcome, at)
        if stake.kind != "bid" or (not is_nil and (at.seat in stake.seats or has_one_rival))
    ]
