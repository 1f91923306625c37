"""A player's review in a game of bids: the bids against the tricks, the nils, the sets and the bags."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from handrec.analysis.ending import Ending, ending_of
from handrec.analysis.ending_search import ENDINGS
from handrec.commands.analysing import AnalysedLine
from handrec.commands.review_boards import COSTLIEST
from handrec.events import tables
from handrec.events.review.bids import BidDeal
from handrec.events.review.layout import Bar, CostlyDeal, ReviewPage
from handrec.model.seating import SEATS
from handrec.model.words import Message
from handrec.pages.fields import Fields


class BidsReview:
    def __init__(self, name: str, deals: Sequence[BidDeal]) -> None:
        self.name, self.deals = name, deals
        wrong = (each for each in deals if each.went_wrong)
        self.costliest = sorted(wrong, key=lambda each: each.score or 0)[:COSTLIEST]
        self.endings: dict[BidDeal, Ending] = {}  # with the player's own cards alone
        self.steps = len(self.costliest)
        labels = [each.outcome.label for each in deals]
        # Several matches each have a deal 1.
        self.labels = {
            each: label if len(set(labels)) == len(labels) else str(at)
            for at, (each, label) in enumerate(zip(deals, labels, strict=True), 1)
        }

    def work(self, advance: Callable[[], object]) -> None:
        for deal in self.costliest:
            ending = ending_of(deal.outcome, ENDINGS.reach)
            if found := ending.review:
                own = [each for each in found.cards if each.point.seat in deal.seats]
                self.endings[deal] = ending._replace(review=found._replace(cards=own))
            advance()

    @property
    def totals(self) -> dict[str, int]:
        shown = [each.showing for each in self.deals]
        counted = ("bid", "tricks", "nils", "nils_made", "bags")
        totals = {name: sum(getattr(each, name) for each in shown) for name in counted}
        return {"deals": len(shown), **totals, "sets": sum(each.is_set for each in shown)}

    def fields(self) -> Fields:
        deals = [
            {
                "deal": each.outcome.label,
                **{name: value for name, value in each.showing._asdict().items() if name != "is_set"},
                "seats": "".join(SEATS[seat] for seat in each.showing.seats),
                "set": each.showing.is_set,
                "score": each.score,
                "cards": AnalysedLine(each.outcome, [], None, self.endings[each]).cost_fields()
                if each in self.endings
                else None,
            }
            for each in self.deals
        ]
        costliest = [each.outcome.label for each in self.costliest]
        return {"player": self.name, "totals": self.totals, "costliest": costliest, "deals": deals}

    def layout(self) -> ReviewPage:
        bidding = [each.showing for each in self.deals if each.showing.bid]
        gaps = [each.tricks - each.bid for each in bidding]
        summary = [Message("review.bid_totals", **self.totals)]
        if gaps:
            over, under = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
            summary.append(Message("review.bid_accuracy", exact=gaps.count(0), over=over, under=under))
        shared = sum(len(each.showing.seats) > len(each.seats) for each in self.deals)
        bars = [
            Bar(
                self.labels[each],
                None if each.score is None else Fraction(each.score),
                tables.signed(each.score),
            )
            for each in self.deals
        ]
        return ReviewPage(
            Message("review.title", label=None, names=self.name, is_team=False),
            (),
            summary,
            Message("review.chart", unit="score"),
            bars,
            None,
            Message("review.costliest", count=len(self.costliest), noun="deal"),
            [self._costly_deal(each) for each in self.costliest],
            Message("review.all", noun="deal"),
            [self._row(each) for each in self.deals],
            (),
            [Message("review.side_only", deals=shared)] if shared else [],
        )

    def _costly_deal(self, deal: BidDeal) -> CostlyDeal:
        game, side = deal.outcome.rules.game, deal.outcome.seating.side_of(deal.seats[0])
        ours = (each for each in deal.outcome.working or () if each.side == side)
        items = tuple((each.amount, game.says("score.reason", item=each)) for each in ours)
        title = Message(
            "review.costly_deal", noun="deal", label=self.labels[deal], figure=tables.signed(deal.score)
        )
        lines = [Message("review.own_bid", showing=deal.showing, is_own=deal.seats == deal.showing.seats)]
        lines += [Message("review.working", items=items)] if items else []
        found = self.endings[deal].review if deal in self.endings else None
        cards = (
            [Message("ending.at", trick=each.point.trick, said=each.why) for each in found.cards]
            if found
            else []
        )
        return CostlyDeal(title, deal.outcome, True, lines, cards)

    def _row(self, deal: BidDeal) -> tables.Row:
        showing = deal.showing
        return {
            "deal": self.labels[deal],
            "bid": showing.bid,
            "tricks": showing.tricks,
            "nil": Message("review.nil", bid=showing.nils, made=showing.nils_made) if showing.nils else None,
            "set": Message("review.was_set") if showing.is_set else None,
            "bags": showing.bags,
            "score": tables.signed(deal.score),
        }
