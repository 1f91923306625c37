"""The cards of an ending that decided a bid or a nil, with all cards seen.

A trick is not always worth having in Spades, so a card costs only if it loses something that was at stake.
"""

from collections.abc import Iterator
from functools import partial
from itertools import permutations, product

from handrec.analysis.ending import Prospect, StakedCard
from handrec.analysis.open_table import OpenTable
from handrec.analysis.turning_points import TurningPoint
from handrec.analysis.verdict import LAYOUTS, Judgement, judged_by, tallies_of, view_before
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Position
from handrec.games.spades.guesses import likely_layouts
from handrec.games.spades.stakes import Stake, stakes_at, stakes_of_player
from handrec.games.spades.verbs import bidding_of, nil_bidders, nil_is_live
from handrec.games.spades.why import explain_stake, spares
from handrec.model.cards import Card, cards_in
from handrec.model.seating import Seat
from handrec.model.words import Message, sentences


def _prospect(stake: Stake, table: OpenTable, card: Card) -> Message:
    if stake.kind == "tricks":
        return Message("spades/review.tricks_prospect", seats=stake.seats, tricks=stake.tricks(table)[card])
    is_reached = stake.is_reached(table, card)
    return Message(f"spades/review.{stake.kind}_prospect", seats=stake.seats, is_reached=is_reached)


class SpadesReviewer:
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome

    def outlook(self, at: Position) -> Iterator[Message]:
        outcome = self.outcome
        for seat in nil_bidders(outcome):
            if won := [trick for trick in outcome.steps.tricks[: at.trick_number] if trick.winner == seat]:
                number = won[0].number + outcome.deal.first_trick
                yield Message("spades/review.nil_broken", seat=seat, card=won[0].best.card, number=number)
        for stake in stakes_at(outcome, at):
            if stake.kind == "nil":
                yield Message("spades/review.nil_outlook", seats=stake.seats, holds=self._holds(at, stake))
            elif stake.kind == "bid":
                holds, nils = self._holds(at, stake), self._counted_nils(at, stake)
                spent = nils if nils and holds and not self._holds(at, stake.without(nils)) else ()
                facts = {"needs": stake.needs, "holds": holds, "uncounted": stake.uncounted, "spent": spent}
                yield Message("spades/review.bid_outlook", seats=stake.seats, **facts)

    def prospects(self, at: Position) -> list[Prospect]:
        table, stakes = OpenTable.at(at), list(stakes_at(self.outcome, at))
        worths = [stake.worth(table) for stake in stakes]
        alike: dict[tuple[int, ...], list[Card]] = {}
        for card in cards_in(table.legal) if stakes else ():
            alike.setdefault(tuple(each[card] for each in worths), []).append(card)
        # Where the choice matters, only what it changes is worth reading.
        told = [stake for stake, each in zip(stakes, worths, strict=True) if len(set(each.values())) > 1]
        return [
            Prospect(
                sentences(*(_prospect(stake, table, cards[0]) for stake in told or stakes)), tuple(cards)
            )
            for _, cards in sorted(alike.items(), key=lambda each: -sum(each[0]))
        ]

    def prospect_after(self, played: Played, better: Card) -> Message:
        return _prospect(self._better(played)[1][0], OpenTable.at(played), better)

    def staked(self, played: Played) -> StakedCard | None:
        better, lost = self._better(played)
        if not lost:
            return None
        tricks = lost[0].tricks(OpenTable.at(played))
        cost = min(abs(tricks[card] - tricks[played.card]) for card in better)
        trick = played.trick_number + self.outcome.deal.first_trick
        said = [self._loss(played, stake, stake is not lost[0], cost) for stake in lost]
        point = TurningPoint(trick, played.seat, played.card, cost, better)
        return StakedCard(played.index, point, lost[0].kind, sentences(*said))

    def judgement(self, played: Played) -> Judgement:
        """A layout counts for a card that gains more of the stakes than it loses."""
        stakes, (better, lost) = stakes_of_player(self.outcome, played), self._better(played)

        def worth(table: OpenTable) -> dict[Card, int]:
            each = [stake.worth(table, (played.card, *better)) for stake in stakes]
            return {card: sum(values[card] for values in each) for card in each[0]}

        tallies = tallies_of(played, better, self._guesses(played), worth)
        return judged_by(tallies, partial(explain_stake, self.outcome, played, lost[0]))

    def _guesses(self, played: Played) -> list[list[int]]:
        """A nil that was blind, or that the rules may have forced, says nothing of the hand."""
        outcome, view = self.outcome, view_before(self.outcome, played)
        bids, is_free = bidding_of(outcome).bids, outcome.rules.options.bidding == "free"
        nils = [seat for seat in nil_bidders(outcome) if is_free and (bid := bids[seat]) and not bid.blind]
        likely = list(likely_layouts(view, nils))
        return likely if len(likely) >= LAYOUTS else likely + list(likely_layouts(view))

    def _better(self, played: Played) -> tuple[tuple[Card, ...], list[Stake]]:
        """A better card gains one stake and risks no other: to choose between them is no error."""
        stakes, table = stakes_of_player(self.outcome, played), OpenTable.at(played)
        worths = [stake.worth(table) for stake in stakes]
        gains = {card: [each[card] - each[played.card] for each in worths] for card in cards_in(played.legal)}
        nils = [(at, stake) for at, stake in enumerate(stakes) if stake.kind == "nil"]
        for (ours, own), (theirs, attacked) in permutations(nils, 2):
            if self._is_ours(played.seat, own) and not self._is_ours(played.seat, attacked):
                # Each stake is searched alone, so the attack may count on a trick from the side's own nil.
                for card, gained in gains.items():
                    if gained[theirs] > 0 and worths[ours][card] and not spares(own, attacked, table, card):
                        gained[theirs] = 0
        # For the same reason, a bid may be made only by breaking the side's own nil, which gains it nothing.
        for (at, stake), (card, gained) in product(enumerate(stakes), gains.items()):
            if stake.kind == "bid" and gained[at] > 0:
                makes = card if self._is_ours(played.seat, stake) else played.card
                gained[at] = int(not stake.spends_a_nil((nil for _, nil in nils), table, makes))
        most = max(gained for gained in gains.values() if min(gained, default=0) >= 0)
        better = tuple(card for card, gained in gains.items() if gained == most)
        return better, [stake for stake, gained in zip(stakes, most, strict=True) if gained]

    def _is_ours(self, seat: Seat, stake: Stake) -> bool:
        return self.outcome.seating.same_side(seat, stake.seats[0])

    def _holds(self, at: Position, stake: Stake) -> bool:
        """Whether its bidders can be sure of it."""
        return any(stake.worth(OpenTable.at(at)).values()) == self._is_ours(at.seat, stake)

    def _counted_nils(self, at: Position, bid: Stake) -> tuple[Seat, ...]:
        """The live nils whose tricks would count for a bid."""
        return tuple(seat for seat in bid.aim.takers if nil_is_live(self.outcome, seat, at.trick_number))

    def _bid_loss(self, played: Played, bid: Stake, subject: Message) -> Message:
        table = OpenTable.at(played)
        tricks = bid.tricks(table)[played.card]
        facts = {"subject": subject, "seats": bid.seats, "needs": bid.needs}
        if self._is_ours(played.seat, bid):
            return Message("spades/review.bid_lost", **facts, tricks=tricks, uncounted=bid.uncounted)
        # A nil's tricks are counted only if the bid cannot do without them, and then the sentence says so.
        nils = self._counted_nils(played, bid)
        if nils and (unaided := bid.without(nils).tricks(table)[played.card]) >= bid.needs:
            tricks, nils = unaided, ()
        return Message("spades/review.bid_let_through", **facts, tricks=tricks, spent=nils)

    def _loss(self, played: Played, stake: Stake, also: bool, cost: int) -> Message:
        subject = Message("spades/review.subject", seat=played.seat, card=played.card, also=also)
        ours, bidder = self._is_ours(played.seat, stake), stake.seats[0]
        if stake.kind == "tricks":
            return Message("spades/review.tricks", subject=subject, cost=cost)
        if stake.kind == "bid":
            return self._bid_loss(played, stake, subject)
        if not ours:
            return Message("spades/review.nil_let_through", subject=subject, bidder=bidder)
        # Whether the bidder had played to this trick, and went on to win it.
        this = self.outcome.steps.tricks[played.trick_number :][:1]
        broke = any(trick.winner == bidder and trick.best.index <= played.index for trick in this)
        own = played.seat == bidder
        return Message("spades/review.nil_lost", subject=subject, bidder=bidder, own=own, broke=broke)
