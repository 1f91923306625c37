"""The worksheet of a bridge deal, which asks what the auction came to."""

from collections.abc import Iterator

from handrec.games.bridge.opening import BridgeOpening
from handrec.games.declaring.worksheet import DeclarerWorksheet
from handrec.model.words import Message, sentences
from handrec.narrate.exercises import Exercise


class BridgeWorksheet(DeclarerWorksheet):
    @property
    def all_calls(self) -> int:
        assert isinstance(self.outcome.opening, BridgeOpening)
        return self.outcome.opening.calls

    def on_the_contract(self) -> Iterator[Exercise]:
        contract, declarer = self.outcome.contract, self.outcome.declarer
        if not contract or declarer is None or not self.outcome.deal.auction:
            return
        if not self.hides_calls and not self.shows_trumps:
            who = self.who_plays(declarer) if self.cards_shown is None else None
            yield Exercise(
                Message("bridge/worksheet.read_auction", and_who=who is not None),
                sentences(Message("bridge/worksheet.contract", contract=contract), who),
            )

    def the_contract(self) -> Message:
        return Message("bridge/worksheet.as_bid") if self.outcome.deal.auction else super().the_contract()
