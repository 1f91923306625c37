"""What to say of a deal's contract, tricks and score."""

from typing import ClassVar

from handrec.engine.outcome import Outcome
from handrec.engine.results import Standing
from handrec.model.seating import BySide, Side
from handrec.model.words import Message, sentences

NOTHING = sentences()
Parts = tuple[Message, ...]  # a short text, which a narrow table may break between its parts


class ResultWording:
    """Every text is a message, and is `NOTHING` where there is nothing to say."""

    has_contract: ClassVar[bool] = False  # whether a table of results needs a column for it
    match_columns: ClassVar[tuple[str, ...]] = ()  # the figures that a scoreboard shows after the total
    names_players: ClassVar[bool] = False  # whether its stories use the record's names unless told not to

    def __init__(self, outcome: Outcome) -> None:
        self.outcome, self.game, self.sides = outcome, outcome.rules.game, outcome.seating.sides

    @property
    def name(self) -> Message:
        """What the deal is called, without its title."""
        outcome = self.outcome
        if outcome.deal.running:
            return Message("labels.numbered_deal", label=outcome.label)
        if outcome.deal.label or outcome.index > 1:
            return Message("labels.numbered_board", label=outcome.label)
        return self.game.says("labels.a_deal", title=self.game.title)

    # In sentences

    @property
    def result(self) -> Message:
        if not self.outcome.tricks:
            return sentences(Message("score.not_known"), self.standing)
        return sentences(self.tricks, self.scores, self.standing)

    @property
    def tricks(self) -> Message:
        tricks = self.outcome.tricks
        return Message("score.tricks_taken", sides=self.sides, tricks=tricks) if tricks else NOTHING

    @property
    def scores(self) -> Message:
        return sentences(*map(self.side_score, range(len(self.sides))))

    def side_score(self, side: Side) -> Message | None:
        items = [item for item in self.outcome.working or () if item.side == side]
        if not items or not self.outcome.score:
            return None
        if len(items) == 1:
            reason = self.game.says("score.reason", item=items[0])
            return Message("score.one_item", seats=self.sides[side], amount=items[0].amount, reason=reason)
        total = self.outcome.score[side]
        return Message("score.many_items", seats=self.sides[side], working=self.working(side), total=total)

    def working(self, side: Side) -> Message:
        items = [item for item in self.outcome.working or () if item.side == side]
        terms = tuple(
            self.game.says("score.term", item=item, reason=self.game.says("score.reason", item=item))
            for item in items
            if self.is_counted(item.reason)
        )
        return self.game.says("score.sum_of", terms=terms, whole=len(terms) == len(items))

    def is_counted(self, reason: str) -> bool:
        """False for an item that only stands in for an amount that is not known."""
        return True

    @property
    def penalty(self) -> Message:
        revokes = self.outcome.revokes
        stand = (Message("score.revoke_stands", seat=each.seat, trick=each.trick + 1) for each in revokes)
        return sentences(*stand, self.revoke_cost())

    def revoke_cost(self) -> Message | None:
        return None

    @property
    def standing(self) -> Message:
        outcome, after = self.outcome, self.outcome.after
        if not after or not after.total or outcome.before.over or not outcome.score:
            return NOTHING
        ranking = self.game.ranking(after.total)
        ahead, totals = ranking[0], tuple(after.total[side] for side in ranking)
        seats = self.sides[ahead]
        if outcome.settlement.wins_match is not None:
            return Message("score.match_won_outright", seats=self.sides[outcome.settlement.wins_match])
        if after.winner is not None:
            return Message("score.match_won", seats=seats, totals=totals)
        if totals[0] == totals[1] != totals[-1]:
            level = tuple(
                side for side, total in zip(self.sides, after.total, strict=True) if total == totals[0]
            )
            return Message("score.lead_shared", sides=level, total=totals[0])
        if totals[0] == totals[1]:
            return Message("score.match_level", over=after.over, total=totals[0])
        change, carried = self._change_of_lead(ahead), self.carried(ahead)
        return Message("score.match_led", seats=seats, totals=totals, change=change, carried=carried)

    def _change_of_lead(self, ahead: Side) -> str:
        before = self.outcome.before.total
        if before and before[ahead] != before[self.game.ranking(before)[0]]:
            return "taken"
        return "kept" if before and before.count(before[ahead]) == 1 else "new"

    def carried(self, ahead: Side) -> Message | None:
        """What the sides take into the next deal besides their totals."""
        return None

    # In short, for a table or a heading

    @property
    def contract_parts(self) -> Parts:
        return (Message("score.an_ending", trumps=self.outcome.trumps),) if self.outcome.deal.ending else ()

    def undertaking(self, side: Side) -> Message | None:
        """What a side set out to win, for a scoreboard."""
        return None

    def match_figures(self, standing: Standing, side: Side) -> tuple[int | None, ...]:
        """One for each of `match_columns`."""
        return ()

    @property
    def short_tricks(self) -> Message:
        tricks = self.outcome.tricks
        return Message("score.tricks_by_side", tricks=tricks) if tricks else NOTHING

    @property
    def tricks_heading(self) -> Message | None:
        return Message("score.tricks_heading", tricks=self.short_tricks) if self.outcome.tricks else None

    @property
    def score_parts(self) -> Parts:
        if self.outcome.score is None:
            return (Message("score.in_error"),) if self.outcome.faults else ()
        return self.points(self.outcome.score) or (Message("score.no_score"),)

    def points(self, score: BySide) -> Parts:
        """A deal's score, for the sides that are worth naming."""
        return self.by_side(score)

    def by_side(self, figures: BySide) -> Parts:
        pairs = zip(self.sides, figures, strict=True)
        return tuple(Message("score.side_figure", seats=seats, figure=figure) for seats, figure in pairs)

    @property
    def total_parts(self) -> Parts:
        after = self.outcome.after
        return self.by_side(after.total) if after and after.total and self.outcome.deal.running else ()

    def running(self, standing: Standing | None, score: BySide | None) -> Message:
        """For the corner of the player's table: a match's totals, or else the deal's score."""
        if standing and standing.total:
            return Message("score.running", figures=tuple(zip(self.sides, standing.total, strict=True)))
        scorers = [(seats, points) for seats, points in zip(self.sides, score or (), strict=False) if points]
        if score and len(scorers) > 1:
            return Message("score.in_a_row", parts=self.by_side(score))
        return Message("score.running", figures=tuple(scorers))

    @property
    def contract(self) -> Message:
        return Message("score.in_a_row", parts=self.contract_parts)

    @property
    def short_score(self) -> Message:
        return Message("score.in_a_row", parts=self.score_parts)

    @property
    def total(self) -> Message:
        return Message("score.in_a_row", parts=self.total_parts)

    @property
    def plaque(self) -> Parts:
        """The tricks, and then the score in bold."""
        return self._after_tricks(tuple(Message("score.in_bold", part=part) for part in self.score_parts))

    @property
    def summary(self) -> Message:
        return Message("score.between_dots", parts=self.plaque)

    @property
    def plain_summary(self) -> Message:
        return Message("score.between_dots", parts=self._after_tricks(self.score_parts))

    def _after_tricks(self, parts: Parts) -> Parts:
        heading = self.tricks_heading
        return (heading, *parts) if heading else parts


def results_of(outcome: Outcome) -> ResultWording:
    return (outcome.rules.game.parts.wording() or ResultWording)(outcome)
