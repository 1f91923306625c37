"""The stops of the bidding and the passing, and what a card or a trick means in Spades."""

from collections.abc import Iterator

from handrec.analysis.verbs import tricks_left
from handrec.engine.results import Passed, Spoken, Turn
from handrec.engine.steps import Played, Trick
from handrec.games.spades import nils, verbs
from handrec.games.spades.advice import on_bid
from handrec.games.spades.game import NOT_BROKEN
from handrec.games.spades.opening import SpadesOpening
from handrec.model.cards import cards_in
from handrec.model.seating import Seat
from handrec.model.words import Message, sentences
from handrec.narrate.stops.game import GameStops
from handrec.narrate.stops.stop_list import StopList


class SpadesStops(GameStops):
    @property
    def bidding(self) -> SpadesOpening:
        return verbs.bidding_of(self.outcome)

    @property
    def play_is_due(self) -> bool:
        bidding = self.bidding
        return (bidding.contracts is not None or bidding.bids_itself) and not bidding.pass_due

    def before_play(self, stops: StopList) -> None:
        deal, turn = self.outcome.deal, self.steps.turn
        self._add_bids(stops)
        self._add_passes(stops)
        if turn and not deal.play and not deal.tricks:
            stops.offer_turn(turn, _may_pass(turn.seat) if turn.part == "passed" else self._may_bid(turn))

    def _add_bids(self, stops: StopList) -> None:
        have_bid: list[Seat | None] = []
        for move in self.steps.spoken:
            if move.turn.part == "bids":
                stops.offer_turn(move.turn, self._may_bid(move.turn))
                self._add_bid(stops, move, have_bid)
                have_bid.append(move.turn.seat)
        if self.bidding.bids_itself:
            stops.offer_nothing(Message("spades/stops.no_bidding"))
            stops.add("bid", Message("spades/story.bids_itself"), "bid").settles = True
        elif sides := verbs.side_bids(self.outcome):
            stops.offer_nothing(Message("spades/stops.sides_next", every=not have_bid))
            happened = Message("spades/story.side_bids", bids=sides)
            stops.add("bid", happened, "bid", *stops.spots_on("bids")).settles = True

    def _may_bid(self, turn: Turn) -> Message:
        """Where the hand decides the bid, the words must not show the hand."""
        bidding = self.outcome.rules.options.bidding
        if bidding in ("mirror", "whiz"):
            return Message("spades/stops.must_bid_spades", seat=turn.seat, or_nil=bidding == "whiz")
        numbers = [int(move) for move in turn.moves if move.isdigit()]
        blind = [int(last) for *first, last in map(str.split, turn.moves) if first and last.isdigit()]
        return Message(
            "spades/stops.may_bid",
            seat=turn.seat,
            nil="nil" in turn.moves,
            blind_nil="blind nil" in turn.moves,
            numbers=(min(numbers), max(numbers)) if numbers else None,
            blind=min(blind, default=None),
            suicide=bidding == "suicide",
        )

    def _add_bid(self, stops: StopList, move: Spoken, have_bid: list[Seat | None]) -> None:
        bidding, seating, seat = self.bidding, self.outcome.seating, move.turn.seat
        assert seat is not None
        bid, side = bidding.bids[seat], seating.sides[seating.side_of(seat)]
        assert bid
        second = seating.partners and seating.partner_of(seat) in have_bid
        needed = sum(each.value for player in side if (each := bidding.bids[player])) if second else 0
        happened = Message("spades/stops.bids", seat=seat, bid=bid, seats=side, needed=needed)
        shown = Message("spades/labels.bid", bid=bid)
        stop = stops.add_spoken("bid", move, happened, "bid" if bid.value else "nil", shown)
        stop.settles, stop.advice = stop.spoken == seating.size, on_bid(self.outcome, seat)

    def _add_passes(self, stops: StopList) -> None:
        recorded = {move.turn.seat: move for move in self.steps.spoken if move.turn.part == "passed"}
        for passed in self.bidding.passed:
            self._add_pass(stops, passed, recorded.get(passed.giver))
        if self.bidding.mixed:
            stops.offer_nothing(Message("spades/stops.passing_next"))
            stops.add("pass", Message("spades/story.passes_unknown", seats=self.bidding.mixed), "pass")

    def _add_pass(self, stops: StopList, passed: Passed, move: Spoken | None) -> None:
        """`move` is None where only the play shows the pass."""
        if move:
            stops.offer_turn(move.turn, _may_pass(passed.giver))
            stops.ask(move.spot, move.move)
            stops.spoken += 1
        else:
            stops.offer_nothing(_may_pass(passed.giver))
        stops.passed += 1
        cards = tuple(cards_in(passed.cards))
        happened = Message(
            "spades/stops.passes",
            seat=passed.giver,
            partner=passed.receiver,
            cards=len(cards) if move else None,
        )
        stop = stops.add("pass", happened, "pass", *([move.spot] if move else []))
        stop.insights.append(Message("spades/stops.passed", cards=cards, shown=not move))

    # The play

    def _is_nil(self, played: Played) -> bool:
        return verbs.nil_is_live(self.outcome, played.seat, played.trick_number)

    def card_rule(self, played: Played) -> str | None:
        if verbs.breaks_spades(played):
            return NOT_BROKEN
        return "nil" if verbs.covers_nil(self.outcome, played) else None

    def card_event(self, played: Played) -> Message:
        broken = Message("spades/stops.broken") if verbs.breaks_spades(played) else None
        return sentences(broken, None if self._is_asked_after(played) else self._nil_event(played))

    def _is_asked_after(self, played: Played) -> bool:
        """A word on how the nil stands would answer a question on the next card."""
        spot = ("play", played.index + 1)
        return any(mark.kind == "question" and mark.spot == spot for mark in self.outcome.deal.marks)

    def _nil_event(self, played: Played) -> Message | None:
        wins, at_risk = verbs.would_win(played, played.card), played.winning
        if verbs.covers_nil(self.outcome, played):
            return Message("spades/stops.covers", seat=at_risk)
        if self._is_nil(played) and played.trick:
            if not wins:
                return Message("spades/stops.nil_safe")
            return (
                Message("spades/stops.nil_at_risk")
                if len(played.trick) < self.outcome.seating.size - 1
                else None
            )
        if at_risk is not None and verbs.nil_is_live(self.outcome, at_risk, played.trick_number):
            return Message(
                "spades/stops.nil_overtaken" if wins else "spades/stops.nil_still_winning", seat=at_risk
            )
        return None

    def card_insight(self, played: Played) -> Message | None:
        if not self._is_nil(played) or not played.trick or nils.dangers_of(self.outcome, played.seat) is None:
            return None
        if verbs.would_win(played, played.card):
            lower = tuple(nils.losing_cards(played))
            return Message("spades/stops.could_go_under", seat=played.seat, cards=lower)
        dangers = nils.danger_cards(self.outcome, played.seat)
        left = tuple(card for card in cards_in(played.hands[played.seat]) if card in dangers - {played.card})
        return Message("spades/stops.danger_gone", left=left) if played.card in dangers else None

    def trick_insight(self, trick: Trick) -> Message | None:
        """Where there is a nil, a high card that loses is being got rid of, and sets nothing up."""
        return None if verbs.nil_bidders(self.outcome) else super().trick_insight(trick)

    def trick_rule(self, trick: Trick) -> str:
        if verbs.breaks_nil(self.outcome, trick) or self._nils_made(trick):
            return "nil"
        return "bags" if verbs.takes_bag(self.outcome, trick) else "winning"

    def _nils_made(self, trick: Trick) -> list[Seat]:
        outcome = self.outcome
        seats = () if tricks_left(outcome, trick) else verbs.nil_bidders(outcome)
        return [seat for seat in seats if verbs.nil_is_live(outcome, seat, trick.number + 1)]

    def trick_events(self, trick: Trick) -> Iterator[Message]:
        if verbs.breaks_nil(self.outcome, trick):
            yield Message("spades/stops.nil_lost", seat=trick.winner)
        for seat in self._nils_made(trick):
            yield Message("spades/stops.nil_made", seat=seat)
        yield from super().trick_events(trick)
        if verbs.takes_bag(self.outcome, trick):
            first = not any(verbs.takes_bag(self.outcome, each) for each in self.steps.tricks[: trick.number])
            yield Message("spades/stops.bag", first=first, of_nil=verbs.is_wasted(self.outcome, trick))


def _may_pass(seat: Seat | None) -> Message:
    return Message("spades/stops.may_pass", seat=seat)
