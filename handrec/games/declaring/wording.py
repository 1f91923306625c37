"""What to say of the result of a deal with a declarer."""

from handrec.model.contracts import TRICKS
from handrec.model.seating import BySide, Side, other_side, side_of
from handrec.model.words import Message, sentences
from handrec.narrate.wording import Parts, ResultWording


class DeclarerWording(ResultWording):
    has_contract = True

    @property
    def won(self) -> int | None:
        """The tricks of declarer's side."""
        tricks, declarer = self.outcome.tricks, self.outcome.declarer
        return tricks[side_of(declarer)] if tricks and declarer is not None else None

    @property
    def margin(self) -> int | None:
        won, target = self.won, self.outcome.opening.target
        return None if won is None or target is None else won - target

    @property
    def result(self) -> Message:
        if self.outcome.contract and not self.outcome.contract.played:
            return sentences(Message("declaring/score.not_played"), self.standing)
        return super().result

    @property
    def tricks(self) -> Message:
        seat, won = self.outcome.declarer, self.won
        if won is None or self.outcome.deal.ending:
            return super().tricks
        if self.margin is None:
            return Message("declaring/score.against_defenders", seat=seat, won=won, lost=TRICKS - won)
        return Message("declaring/score.against_target", seat=seat, won=won, margin=self.margin)

    def revoke_cost(self) -> Message | None:
        outcome, moved = self.outcome, self.outcome.settlement.moved
        if moved and outcome.declarer is not None:
            side = side_of(outcome.declarer) if moved > 0 else other_side(side_of(outcome.declarer))
            return Message("declaring/score.tricks_move", tricks=abs(moved), side=side)
        over = outcome.deal.claim is not None or outcome.steps.finished
        return Message("declaring/score.no_trick_moves") if over else None

    @property
    def contract_parts(self) -> Parts:
        contract = self.outcome.contract
        if not contract:
            return super().contract_parts
        declarer = self.outcome.declarer if contract.played else None
        return (Message("declaring/score.contract_by", contract=contract, declarer=declarer),)

    def undertaking(self, side: Side) -> Message | None:
        contract, declares = self.outcome.contract, self.outcome.declarer in self.sides[side]
        return Message("names.contract", value=contract) if contract and declares else None

    @property
    def short_tricks(self) -> Message:
        if self.won is None or self.outcome.deal.ending:
            return super().short_tricks
        return Message("declaring/score.short_tricks", won=self.won, margin=self.margin)

    @property
    def tricks_heading(self) -> Message | None:
        if self.won is None:
            return super().tricks_heading
        return Message("declaring/score.tricks_heading", won=self.won)

    def points(self, score: BySide) -> Parts:
        return tuple(part for part, points in zip(self.by_side(score), score, strict=True) if points)
