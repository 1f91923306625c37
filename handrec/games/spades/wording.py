"""What to say of a result in Spades."""

from copy import copy
from functools import cached_property

from handrec.engine.results import Standing
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.scoring import BAGS_UNKNOWN
from handrec.model.seating import BySide, Side
from handrec.model.words import Message
from handrec.narrate.wording import Parts, ResultWording


class SpadesWording(ResultWording):
    has_contract = names_players = True
    match_columns = ("bags",)

    @cached_property
    def bidding(self) -> SpadesOpening:
        assert isinstance(self.outcome.opening, SpadesOpening)
        return self.outcome.opening

    @property
    def tricks(self) -> Message:
        tricks, bids = self.outcome.tricks, self.bidding.contracts
        if not tricks or not bids:
            return super().tricks
        return Message("spades/score.against_bids", sides=self.sides, tricks=tricks, bids=bids)

    def is_counted(self, reason: str) -> bool:
        return reason != BAGS_UNKNOWN

    def revoke_cost(self) -> Message:
        return Message("spades/score.revoke_cost", penalty=self.outcome.rules.options.revoke)

    def carried(self, ahead: Side) -> Message | None:
        bags = self.outcome.after.bags if self.outcome.after else ()
        held = [(side, count) for side, count in enumerate(bags) if count]
        if None in bags or not held:
            return None
        (most, count), *others = sorted(held, key=lambda each: -each[1])
        return Message(
            "spades/score.bags_carried",
            seats=self.sides[most],
            bags=count,
            just_named=most == ahead,
            others=tuple((self.sides[side], count) for side, count in others),
        )

    def undertaking(self, side: Side) -> Message:
        # The copy finds the bids, and leaves the outcome itself as light as it was.
        said = {move.turn.seat: move for move in copy(self.outcome.steps).spoken if move.turn.part == "bids"}
        seats, needed = self.sides[side], self.bidding.needed_by(side)
        bids = tuple(self.game.move_name(said[seat].turn, said[seat].move) for seat in seats if seat in said)
        return Message("spades/labels.side_bid", needed=needed, bids=bids, players=len(seats))

    def match_figures(self, standing: Standing, side: Side) -> tuple[int | None, ...]:
        return (standing.bags[side],)

    def running(self, standing: Standing | None, score: BySide | None) -> Message:
        if not standing or not standing.total:
            return super().running(standing, score)
        sides = tuple(zip(self.sides, standing.total, standing.bags, strict=True))
        return Message("spades/labels.standing", sides=sides)

    @property
    def contract_parts(self) -> Parts:
        if not self.bidding.contracts:
            return super().contract_parts
        return tuple(
            Message(
                "spades/score.side_bid",
                seats=seats,
                bid=bid,
                nils=sum(map(self.bidding.is_nil, seats)),
                blind=self.outcome.seating.side_of(seats[0]) in self.bidding.blind,
                first=seats == self.sides[0],
            )
            for seats, bid in zip(self.sides, self.bidding.contracts, strict=True)
        )
