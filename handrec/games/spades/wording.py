"""What to say of a result in Spades."""

from functools import cached_property

from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.scoring import BAGS_UNKNOWN
from handrec.model.seating import Side
from handrec.model.words import Message
from handrec.narrate.wording import Parts, ResultWording


class SpadesWording(ResultWording):
    has_contract = names_players = True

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
