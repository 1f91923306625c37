"""The stops from the count of points to the contract."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from handrec.analysis.by_points import ALL_POINTS
from handrec.engine.results import Spoken, Turn
from handrec.games.declaring.stops import DeclarerStops
from handrec.games.minibridge.advice import on_contract
from handrec.games.minibridge.points import MOST_IN_A_HAND, MinibridgeOpening
from handrec.model.seating import Seat, opposite, side_of
from handrec.model.words import Message, sentences
from handrec.narrate.stops.stop_list import StopList

# A quiz offers every count, since the one legal count would give its answer away.
_ANY_COUNT = tuple(map(str, range(MOST_IN_A_HAND + 1)))


class MinibridgeStops(DeclarerStops):
    @cached_property
    def counted(self) -> MinibridgeOpening:
        assert isinstance(self.outcome.opening, MinibridgeOpening)
        return self.outcome.opening

    def before_play(self, stops: StopList) -> None:
        announced = (move for move in self.steps.spoken if move.turn.part == "points")
        for number, count in enumerate(self.outcome.deal.points):
            self._add_count(stops, list(islice(announced, len(count))), again=number > 0)
        declarer, contract = self.counted.declarer, self.counted.contract
        if declarer is not None or contract:
            stops.offer_nothing(Message("minibridge/stops.compare_points"))
        if self.counted.thrown_in:
            spots = stops.spots_on("contract")
            stops.add("contract", Message("minibridge/stops.redeal"), "redeal", *spots).settles = True
            return
        if declarer is not None:
            self._add_declarer(stops, declarer)
        if contract:
            stops.ask(("contract", 0), contract.words)
            target = self.counted.target
            happened = Message("minibridge/stops.names", seat=declarer, contract=contract, target=target)
            stop = stops.add("contract", happened, "contract", ("contract", 0))
            stop.settles, stop.advice = (
                True,
                on_contract(self.outcome),
            )

    def _add_count(self, stops: StopList, count: Sequence[Spoken], *, again: bool) -> None:
        total = 0
        for place, move in enumerate(count, 1):
            seat, points = move.turn.seat, int(move.move)
            total += points
            words = Message("minibridge/stops.may_announce", seat=seat, again=again and place == 1)
            stops.offer_turn(move.turn._replace(moves=_ANY_COUNT), words)
            if place == self.outcome.seating.size:
                tally = Message("minibridge/stops.in_all", total=total, right=total == ALL_POINTS)
            else:
                tally = Message("minibridge/stops.so_far", total=total) if place > 1 else sentences()
            happened = Message("minibridge/stops.announces", seat=seat, points=points, tally=tally)
            shown = Message("minibridge/labels.announced", points=points)
            stops.add_spoken("points", move, happened, "points", shown)

    def _add_declarer(self, stops: StopList, declarer: Seat) -> None:
        dummy, totals, options = opposite(declarer), self.counted.side_points, self.outcome.rules.options
        held = self.counted.points[declarer], self.counted.points[dummy]
        decides = self.outcome.deal.points and None not in held and held[0] != held[1]
        sides = totals and Message(
            "minibridge/stops.stronger_side", side=side_of(declarer), more=max(totals), fewer=min(totals)
        )
        declares = Message(
            "minibridge/stops.declares", seat=declarer, dummy=dummy, held=held if decides else None
        )
        stops.dummy_down = True
        stops.add("declarer", sentences(sides or None, declares), "declarer", ("declarer", 0))
        turn = Turn(declarer, "contract", [contract.words for contract in options.contracts])
        kinds = () if options.kinds == ("trumps",) else options.kinds
        stops.offer_turn(turn, Message("minibridge/stops.may_name", seat=declarer, kinds=kinds))
