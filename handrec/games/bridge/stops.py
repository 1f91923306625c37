"""The stops of an auction."""

from collections.abc import Sequence

from handrec.engine.results import Spoken, Turn
from handrec.games.bridge.bidding import AuctionReading
from handrec.games.bridge.opening import BridgeOpening
from handrec.games.bridge.stated_systems import reading_of
from handrec.games.declaring.stops import DeclarerStops
from handrec.model.contracts import BIDS, DOUBLE, PASS, REDOUBLE, Contract, auction_is_over
from handrec.model.seating import ALL_SEATS
from handrec.model.words import Message
from handrec.narrate.stops.stop import Stop
from handrec.narrate.stops.stop_list import StopList


class BridgeStops(DeclarerStops):
    @property
    def auction(self) -> Sequence[str]:
        assert isinstance(self.outcome.opening, BridgeOpening)
        return self.outcome.deal.auction[: self.outcome.opening.calls]

    def before_play(self, stops: StopList) -> None:
        last_bid = None
        reading = reading_of(self.outcome)
        for call in self.steps.spoken:
            stops.offer_turn(call.turn, _may_call(call.turn, last_bid))
            stop = self._add_call(stops, call, last_bid)
            if reading:
                self._explain(stop, call, reading)
            last_bid = call.move if call.move in BIDS else last_bid
        if self.steps.turn:
            stops.offer_turn(self.steps.turn, _may_call(self.steps.turn, last_bid))
        elif self.outcome.contract:
            self._add_contract(stops, self.outcome.contract)

    def _add_call(self, stops: StopList, call: Spoken, last_bid: str | None) -> Stop:
        marks = {mark.kind for mark in self.outcome.deal.marks if mark.spot == call.spot}
        happened = Message(
            "bridge/stops.calls",
            seat=call.turn.seat,
            call=call.move,
            last_bid=last_bid,
            alerted="alert" in marks,
            accepted="accepted" in marks,
        )
        calls = [each.move for each in self.steps.spoken[: stops.spoken + 1]]
        shown = Message("bridge/labels.move", move=call.move)
        return stops.add_spoken("call", call, happened, _rule_behind(calls), shown)

    def _explain(self, stop: Stop, call: Spoken, reading: AuctionReading) -> None:
        """The record's own word on a call stands alone. A remark is seen only with the hand."""
        index, holdings = call.spot[1], self.outcome.holdings
        meaning = reading.meanings[index] if index < len(reading.meanings) else None
        own = any(mark.kind == "explanation" and mark.spot == call.spot for mark in self.outcome.deal.marks)
        if not meaning or meaning.call != call.move or own:
            return
        if call.move != PASS or meaning.shows or not meaning.known:
            stop.meaning = Message("bridge/stops.means", told=meaning.told)
        if holdings and holdings.is_known(meaning.seat) and not self._is_asked_about_later(index):
            stop.advice = list(filter(None, [reading.remark(index, holdings.known[meaning.seat])]))

    def _is_asked_about_later(self, index: int) -> bool:
        """The call that the system would have made could answer a question on this player's next."""
        spots = [mark.spot for mark in self.outcome.deal.marks if mark.kind == "question"]
        return ("auction", index + len(ALL_SEATS)) in spots

    def _add_contract(self, stops: StopList, contract: Contract) -> None:
        calls = [call.move for call in self.steps.spoken]
        stops.offer_nothing(Message("bridge/stops.auction_ends", over=auction_is_over(calls)))
        stops.ask(("contract", 0))
        if contract.played:
            seat, target = self.outcome.declarer, self.outcome.opening.target
            happened = Message("bridge/stops.contract_is", seat=seat, contract=contract, target=target)
        else:
            happened = Message("bridge/stops.passed_out")
        spots = stops.spots_on("auction", "contract", "declarer")
        stops.add(
            "contract", happened, "declarer" if contract.played else "auction-over", *spots
        ).settles = True


def _may_call(turn: Turn, last_bid: str | None) -> Message:
    bids = [call for call in turn.moves if call in BIDS]
    return Message(
        "bridge/stops.may_call",
        seat=turn.seat,
        double=DOUBLE in turn.moves,
        redouble=REDOUBLE in turn.moves,
        lowest=bids[0] if bids else None,
        higher=len(bids) > 1,
        opened=last_bid is not None,
    )


def _rule_behind(calls: Sequence[str]) -> str:
    """The rule that the last of these calls turned on."""
    if calls[-1] in (DOUBLE, REDOUBLE):
        return "double"
    if calls[-1] in BIDS:
        return "insufficient-bid"
    return "auction-over" if auction_is_over(calls) else "passing"
