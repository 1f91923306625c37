"""The thread of a Spades story, which is the bids, the nils and the bags."""

from collections.abc import Hashable, Sequence

from handrec.analysis import verbs
from handrec.engine.outcome import Outcome
from handrec.games.spades.advice import on_bid
from handrec.games.spades.moments import moments_of
from handrec.games.spades.nils import danger_cards, dangers_of
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.plot import SpadesPlot
from handrec.games.spades.scoring import counts_for_contract
from handrec.games.spades.shortfall import missed_by
from handrec.games.spades.verbs import bidders, bidding_of, nil_bidders, side_bids, takes_bag
from handrec.model.cards import cards_in
from handrec.model.seating import BySide, Seat, Side
from handrec.model.words import Message
from handrec.narrate.game_story import GameStory, Sentences, by_side
from handrec.narrate.questions import lesson_asks_in, theme_of

_NEAR_THE_LIMIT = _MANY_BAGS = 3


def _is_whole(outcome: Outcome) -> bool:
    """Whether the deal was bid, and played out by the rules with every card known."""
    is_known = bool(outcome.holdings and outcome.holdings.whole) and not outcome.opening.mixed
    return is_known and outcome.steps.finished and verbs.target(outcome, 0) is not None


def bids_made(outcome: Outcome, seats: Sequence[Seat]) -> Message | None:
    bids = bidding_of(outcome).bids
    made = tuple((seat, bids[seat]) for seat in seats if bids[seat])
    return Message("spades/story.bids", bids=made) if made else None


def passes_made(outcome: Outcome) -> Sentences:
    bidding, told = bidding_of(outcome), set[Seat]()
    given = {passed.giver: tuple(cards_in(passed.cards)) for passed in bidding.passed}
    for giver, receiver, _ in bidding.passed:
        if receiver not in told:
            back = given.get(receiver, ())
            yield Message(
                "spades/story.passes", giver=giver, receiver=receiver, cards=given[giver], back=back
            )
        told.add(giver)
    if bidding.mixed:
        yield Message("spades/story.passes_unknown", seats=bidding.mixed)


class SpadesStory(GameStory):
    plot_type = SpadesPlot

    @property
    def bidding(self) -> SpadesOpening:
        return bidding_of(self.outcome)

    @property
    def nils(self) -> tuple[Seat, ...]:
        return nil_bidders(self.outcome)

    def highlights(self, start: int) -> list[Message]:
        moments = moments_of(self.outcome) if _is_whole(self.outcome) else []
        return [
            Message("story.sentence", clause=each.clause) for each in moments if each.trick.number >= start
        ]

    def opening(self) -> Sentences:
        outcome = self.outcome
        if outcome.after and outcome.before.total and any(outcome.before.total):
            totals = by_side(self.seating, outcome.before.total)
            yield Message("spades/story.deals_with", dealer=outcome.dealer, totals=totals)
        else:
            yield from self.who_deals()
        yield from self._bids()
        yield from passes_made(outcome)
        # The cards that a question asks for are not named ahead of it.
        is_asked = any(mark.kind == "question" and mark.spot[0] == "play" for mark in outcome.deal.marks)
        for seat in () if is_asked and theme_of(outcome.deal) else self.nils:
            if (dangers := dangers_of(outcome, seat)) is not None:
                tricks = outcome.steps.tricks
                winner = next((trick.best.card for trick in tricks if trick.winner == seat), None)
                misleads = winner is not None and winner not in danger_cards(outcome, seat)
                yield Message("spades/story.dangers", seat=seat, dangers=tuple(dangers), misleads=misleads)

    def _bids(self) -> Sentences:
        outcome, way = self.outcome, self.outcome.rules.options.bidding
        if self.bidding.bids_itself:
            yield Message("spades/story.bids_itself")
            return
        if way != "free":
            yield Message("spades/story.way_of_bidding", bidding=way)
        if bids := bids_made(outcome, bidders(outcome)):
            yield bids
        if sides := side_bids(outcome):
            yield Message("spades/story.side_bids", bids=sides)
        if self.bidding.contracts:
            yield from self._needs(self.bidding.contracts)
        elif not bids and not outcome.halted:
            yield Message("spades/story.no_bids")

    def _needs(self, contracts: BySide) -> Sentences:
        bid, tricks = sum(contracts), self.outcome.rules.setup.hand_size
        if self.seating.partners and any(self.bidding.bids):
            needed = tuple(each for each in by_side(self.seating, contracts) if each[1])
            yield Message("spades/story.needs", contracts=needed, nils=self.nils)
        if bid > tricks:
            yield Message("spades/story.overbid", bid=bid, tricks=tricks)
        elif bid == tricks:
            yield Message("spades/story.all_bid", tricks=tricks)
        elif bid < tricks - 1:
            yield Message("spades/story.unbid", spare=tricks - bid)

    def terms(self) -> Hashable:
        return tuple(self.bidding.bids), self.bidding.contracts, self.bidding.passed

    def departure(self) -> Sentences:
        return self.opening() if self.is_ready() else iter(())

    def advice(self) -> list[Message]:
        return [each for seat in bidders(self.outcome) for each in on_bid(self.outcome, seat)]

    def is_ready(self) -> bool:
        return self.bidding.contracts is not None or self.bidding.bids_itself

    def reckoning(self) -> Sentences:
        won = self.outcome.settlement.tricks_by_seat
        for seat in self.nils if won else ():
            yield from self._nil(seat, won[seat] if won else 0)
        sides = range(len(self.seating.sides))
        for side in sides:
            yield from self._shortfall(side, won or ())
        for side in sides:
            yield from self._bags(side)

    def _nil(self, seat: Seat, tricks: int) -> Sentences:
        outcome, partner = self.outcome, self.seating.partner_of(seat)
        if not tricks:
            yield Message("spades/story.nil_made", seat=seat)
        elif not outcome.steps.finished:
            yield Message("spades/story.nil_fails", seat=seat, tricks=tricks)
        helps = counts_for_contract(outcome.rules.options, nil=True)
        if tricks and not helps and partner is not None and partner not in self.nils:
            yield Message("spades/story.nil_tricks_wasted", seat=seat, tricks=tricks)

    def _shortfall(self, side: Side, won: Sequence[int]) -> Sentences:
        """Where a side is set: whose bid was not met, and which of that hand's tricks did not come."""
        outcome, seats = self.outcome, self.seating.sides[side]
        if lesson_asks_in((self.main or outcome).deal) == {"play"}:
            return  # the lesson's card is to blame, and not a bid
        needed, is_whole = self.bidding.needed_by(side), _is_whole(outcome)
        bids = {seat: self.bidding.bids[seat] for seat in seats if seat not in self.nils}
        if is_whole:
            is_set = any(verbs.sets(outcome, trick, side) for trick in outcome.steps.tricks)
        else:
            is_set = bool(won) and len(bids) > 1 and sum(won[seat] for seat in bids) < (needed or 0)
        for seat, bid in bids.items() if is_set else ():
            missed = missed_by(outcome, seat) if is_whole else None
            if (won[seat] < bid.value) if bid else (missed and any(missed[:3])):
                value = bid.value if bid else None
                yield Message("spades/story.short_of_bid", seat=seat, bid=value, won=won[seat], missed=missed)

    def _bags(self, side: Side) -> Sentences:
        outcome, code = self.outcome, self.seating.side_codes[side]
        bags = [
            trick for trick in outcome.steps.tricks if outcome.steps.finished and takes_bag(outcome, trick)
        ]
        numbers = tuple(map(self.cast.number, (t for t in bags if t.winner in self.seating.sides[side])))
        taken = outcome.settlement.bags[side] if outcome.settlement.bags else 0
        if len(numbers) >= _MANY_BAGS:
            yield Message("spades/story.bags", side=code, numbers=numbers)
        held, options = outcome.before.bags[side], outcome.rules.options
        if taken and held and options.bag_penalty and 0 < options.bag_limit <= held + taken + _NEAR_THE_LIMIT:
            yield Message(
                "spades/story.bags_mount", side=code, held=held, now=held + taken, limit=options.bag_limit
            )
