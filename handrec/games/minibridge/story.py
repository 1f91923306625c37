"""The thread of a Minibridge story, which begins with the count and the choice."""

from collections.abc import Iterator

from handrec.analysis.by_points import ALL_POINTS, stronger_side
from handrec.analysis.guidelines import FIT, GAME_POINTS, Partnership
from handrec.games.declaring.story import DeclarerStory, partnership_of
from handrec.games.minibridge.advice import MINORS, advised_contracts, count_of, on_contract
from handrec.model.cards import NOTRUMP
from handrec.model.contracts import BOOK, Contract
from handrec.model.seating import ALL_SEATS, Seat, opposite
from handrec.model.words import Message
from handrec.narrate.game_story import Sentences

_SLAM_TRICKS = 12


class MinibridgeStory(DeclarerStory):
    def paragraphs(self) -> Iterator[Sentences]:
        yield from super().paragraphs()
        contract = self.outcome.contract
        if not self.outcome.deal.ending and (contract.played if contract else partnership_of(self.outcome)):
            yield self._choice()

    def opening(self) -> Sentences:
        outcome, count = self.outcome, count_of(self.outcome)
        counted, totals = None not in count.points, count.side_points
        yield from self._count() if counted else self.who_deals()
        if count.thrown_in:
            yield Message(
                "minibridge/story.level", each=ALL_POINTS // 2, counted=counted, dealer=outcome.dealer
            )
            return
        if totals:
            side = stronger_side(totals)
            yield Message(
                "minibridge/story.stronger", side=side, ours=max(totals), theirs=min(totals), counted=counted
            )
        if outcome.declarer is not None:
            yield Message(
                "minibridge/story.dummy", declares=self._declares(outcome.declarer), dummy=count.dummy
            )

    def _count(self) -> Sentences:
        outcome, counts, dealer = self.outcome, self.outcome.deal.points, self.outcome.dealer
        order = ALL_SEATS if dealer is None else self.seating.clockwise(dealer)
        if len(counts) > 1:
            yield from self.who_deals()
            yield Message(
                "minibridge/story.recount", total=sum(each.value for each in counts[0]), right=ALL_POINTS
            )
            first = Message("minibridge/story.has", seat=order[0])
        else:
            announces = bool(counts) and len(counts[0]) == len(order) and not outcome.refutes("points")
            first = Message(
                "minibridge/story.speaks", seat=order[0], deals=dealer is not None, announces=announces
            )
        held = tuple((seat, count_of(outcome).points[seat]) for seat in order)
        yield Message("minibridge/story.count", first=first, held=held, total=ALL_POINTS)

    def _declares(self, seat: Seat) -> Message:
        outcome, points = self.outcome, count_of(self.outcome).points
        own, partners = points[seat], points[opposite(seat)]
        if own is None or partners is None:
            return Message("minibridge/story.declares", seat=seat)
        if own > partners:
            return Message("minibridge/story.stronger_declares", seat=seat)
        if outcome.rules.options.tied_partners == "first" and outcome.dealer is not None:
            return Message("minibridge/story.first_declares", seat=seat)
        return Message("minibridge/story.level_declares", seat=seat)

    def _choice(self) -> Sentences:
        outcome, contract, count = self.outcome, self.outcome.contract, count_of(self.outcome)
        if side := partnership_of(outcome):
            yield self._assets(side, contract)
        if contract and contract.kind == "trumps":
            points = max(count.side_points) if count.side_points else None
            yield Message(
                "minibridge/story.chooses_trumps",
                declarer=outcome.declarer,
                strain=contract.strain,
                points=points,
                target=count.target,
            )
        elif contract:
            yield Message(
                "minibridge/story.chooses", declarer=outcome.declarer, contract=contract, target=count.target
            )
        elif not outcome.halted:
            yield Message("minibridge/story.no_contract")

    def _assets(self, side: Partnership, contract: Contract | None) -> Message:
        """What the two hands have, against the guidelines."""
        notrump = contract is not None and contract.strain == NOTRUMP
        suit = contract.strain if contract and not notrump else next(iter(side.fits), None)
        if suit is None:
            fit = Message("minibridge/story.no_fit", fit=FIT)
        else:
            no_major = notrump and suit in MINORS
            fit = Message(
                "minibridge/story.fit", cards=side.lengths[suit], suit=suit, no_major=no_major, fit=FIT
            )
        kind = advised_contracts(side, self.outcome.rules.options)[0].kind
        return Message("minibridge/story.together", fit=fit, kind=kind, points=side.points, usual=GAME_POINTS)

    def advice(self) -> list[Message]:
        return on_contract(self.outcome)

    def other_contract(self, contract: Contract, tricks: int) -> Contract | None:
        if contract.kind == "game":
            has_slam = tricks >= _SLAM_TRICKS and "slam" in self.outcome.rules.options.kinds
            return contract._replace(kind="slam" if has_slam else "part-score")
        if contract.kind == "slam" or (contract.kind == "part-score" and tricks > BOOK):
            return contract._replace(kind="game")
        return None
