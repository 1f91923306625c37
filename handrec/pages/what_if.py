"""The player's data for what each legal card would make, and for the line that a costly card missed."""

from collections.abc import Callable, Iterable, Iterator

from handrec.analysis.ending import Prospect
from handrec.analysis.open_table import OpenTable
from handrec.analysis.what_if import final_tricks
from handrec.engine.steps import Position
from handrec.model.cards import CODES, Card, cards_in, mask_of
from handrec.model.seating import Seat, side_of
from handrec.model.words import Message
from handrec.narrate.stops import Stop
from handrec.narrate.stops.cards import tricks_won
from handrec.pages.frame_types import BetterLineData, Frame, TextId, TrickData, Values
from handrec.pages.writeup import WriteUp


class WhatIf:
    """Tricks are declarer's. An ending with no declarer counts those of the side that leads."""

    def __init__(self, deal: WriteUp, text: Callable[[Message], TextId]) -> None:
        self.deal, self.outcome, self.text = deal, deal.outcome, text
        declarer = self.outcome.declarer
        side = side_of((self.outcome.opening.leader or 0) if declarer is None else declarer)
        self.who = Message("what_if.who", declarer=declarer, side=side)
        self.target = None if deal.deal.ending else self.outcome.opening.target
        self.totals = final_tricks(self.outcome, deal.costs, side)

    def at(self, stop: Stop) -> Frame:
        frame, due = Frame(), stop.choice.position
        if due and due.index in self.totals:
            heading = Message("what_if.heading", seat=due.seat, who=self.who)
            frame["values"] = self._values(heading, self._by_tricks(due))
        elif due and due.index in self.deal.prospects:
            heading = Message("what_if.staked_heading", seat=due.seat)
            frame["values"] = self._values(heading, self.deal.prospects[due.index])
        if stop.kind == "card" and stop.position and stop.position.index in self.deal.better_lines:
            frame["better"] = self._better_line(stop.position)
        return frame

    def _result(self, tricks: int) -> Message:
        return Message(
            "what_if.result", tricks=tricks, over=None if self.target is None else tricks - self.target
        )

    def _by_tricks(self, at: Position) -> Iterator[Prospect]:
        totals, costs = self.totals[at.index], self.deal.costs[at.index]
        for cost in sorted(set(costs.values())):
            cards = cards_in(mask_of(card for card in costs if costs[card] == cost))
            yield Prospect(self._result(totals[cards[0]]), tuple(cards))

    def _values(self, heading: Message, prospects: Iterable[Prospect]) -> Values:
        rows = [(self.text(result), " ".join(CODES[card] for card in cards)) for result, cards in prospects]
        return self.text(heading), rows

    def _better_line(self, at: Position) -> BetterLineData:
        _, cards, result = self.deal.better_lines[at.index]
        if result:
            title = Message("what_if.staked_title", seat=at.seat, card=cards[0], result=result)
        else:
            result = self._result(self.totals[at.index][cards[0]])
            title = Message("what_if.title", seat=at.seat, card=cards[0], who=self.who, result=result)
        return BetterLineData(
            offer=self.text(Message("what_if.offer", card=cards[0])),
            title=self.text(title),
            tricks=list(self._tricks(at, cards)),
        )

    def _tricks(self, at: Position, cards: tuple[Card, ...]) -> Iterator[TrickData]:
        table, won = OpenTable.at(at), list(tricks_won(self.outcome, at.trick_number))
        plays: list[tuple[Seat, str]] = []
        for card in cards:
            plays.append((table.seat, CODES[card]))
            table = table.after(card)
            if not table.trick:
                won[table.seat] += 1
                yield plays, table.seat, table.seating.side_totals(won)
                plays = []
