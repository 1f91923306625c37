"""How a deal with a declarer is settled."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from handrec.engine.findings import Findings
from handrec.engine.game import Dealt, Game, OptionsT, Rules
from handrec.engine.play import CardPlay
from handrec.engine.results import UNSETTLED, Settlement, Working, total_of
from handrec.games.declaring import counting
from handrec.games.declaring.counting import TrickRange
from handrec.games.declaring.declaration import Declaration
from handrec.games.declaring.scoring import split_score, split_tricks
from handrec.model.cards import NOTRUMP
from handrec.model.contracts import TRICKS, Contract
from handrec.model.record import Deal, Figure, Figures, StatedTricks
from handrec.model.seating import SIDES, BySide, Seat, Side, other_side, side_of
from handrec.model.words import Message

DeclarationT = TypeVar("DeclarationT", bound=Declaration)


class DeclarerGame(Game[OptionsT, DeclarationT]):
    solvable = True

    @abstractmethod
    def target(self, options: OptionsT, opening: DeclarationT, contract: Contract) -> int | None:
        """The tricks that declarer needs."""

    @abstractmethod
    def score(
        self, options: OptionsT, opening: DeclarationT, contract: Contract, side: Side, tricks: int
    ) -> Working | None:
        """What a contract scores on this deal, be it the one that was played or not."""

    @abstractmethod
    def revoke_penalty(self, play: CardPlay, declarer: Seat, tricks: int) -> int:
        """The tricks that move to declarer's side, or from it if negative."""

    @abstractmethod
    def own_contract(self, options: OptionsT, named: Contract) -> Contract | None:
        """The contract of this game that a note means, if the rules have one."""

    def score_in(
        self, options: OptionsT, opening: DeclarationT, tricks: BySide, named: Contract
    ) -> BySide | None:
        contract = self.own_contract(options, named)
        if not contract or opening.declarer is None:
            return None
        side = side_of(opening.declarer)
        working = self.score(options, opening, contract, side, tricks[side])
        return total_of(working) if working else None

    def sure_tricks(self, hand: int, dummy: int) -> Sequence[int] | None:
        from handrec.analysis.count import count_tricks

        return count_tricks(hand, dummy, NOTRUMP).sure

    def contracts_made(
        self, opening: DeclarationT, settlement: Settlement, sides: Collection[Side]
    ) -> list[bool]:
        """There is one contract, and it concerns both sides."""
        declarer, target, tricks = opening.declarer, opening.target, settlement.tricks
        return [tricks[side_of(declarer)] >= target] if declarer is not None and target and tricks else []

    def settle(
        self, dealt: Dealt[OptionsT], opening: DeclarationT, play: CardPlay, findings: Findings
    ) -> Settlement:
        if opening.thrown_in:
            return _not_played(dealt.deal, findings)
        count = self.count_tricks(dealt, opening, play, findings)
        tricks, side, contract = count.tricks, opening.side, opening.contract
        working = None
        if tricks is not None and side is not None and contract:
            working = self.score(dealt.rules.options, opening, contract, side, tricks)
        settlement = _regular(side, tricks, working)
        if not (count.refuted or count.moved or count.agreed or opening.refuted):
            return settlement
        return replace(
            settlement,
            score_as_stated=self._as_stated(dealt, opening, count),
            moved=count.moved,
            irregular=count.agreed,
            refuted=frozenset(dict(count.refuted)),
        )

    def count_tricks(
        self, dealt: Dealt[OptionsT], opening: DeclarationT, play: CardPlay, findings: Findings
    ) -> TrickRange:
        deal, count = dealt.deal, counting.by_play(play.table, opening.side)
        if deal.claim is not None:
            count = counting.with_claim(count, deal.claim, opening.side, findings)
        if play.revokes and opening.declarer is not None:
            if count.tricks is None:
                count = counting.with_unknown_penalty(count, len(play.revokes))
            else:
                count = counting.with_penalty(
                    count, self.revoke_penalty(play, opening.declarer, count.tricks)
                )
        if not deal.result:
            return count
        stated = self._stated_tricks(dealt, opening, deal.result, findings)
        if stated is None:
            return count
        may_be_ruled = self.director and (opening.irregular or play.irregular)
        return counting.with_result(
            count, stated, opening.side, findings, agreed=deal.result.agreed, may_be_ruled=may_be_ruled
        )

    def _stated_tricks(
        self, dealt: Dealt[OptionsT], opening: DeclarationT, result: StatedTricks, findings: Findings
    ) -> int | None:
        written, target = dealt.deal.contract, opening.target
        if result.relative and written and written.played:
            # The writer counted from the contract as written, even if that has been refuted.
            target = self.target(dealt.rules.options, opening, written) or target
        stated = counting.declarers_tricks(result, opening.side, target)
        if stated is None and result.relative:
            findings.unchecked(("result", 0), Message("declaring/errors.no_target"))
        elif stated is None and (dealt.deal.claim is not None or not 0 <= result.value <= TRICKS):
            findings.unchecked(("result", 0), Message("declaring/errors.no_declarer"))
        return stated

    def _as_stated(self, dealt: Dealt[OptionsT], opening: DeclarationT, count: TrickRange) -> BySide | None:
        """The score that would follow from the line that was refuted."""
        deal, contract, side = dealt.deal, opening.contract, opening.side
        if not contract or side is None:
            return None
        wrong_counts = [tricks for _, tricks in count.refuted if 0 <= tricks <= TRICKS]
        if wrong_counts:
            tricks = wrong_counts[-1]
        elif count.tricks is not None and opening.refuted & {"contract", "declarer"}:
            tricks, side = count.tricks, side if deal.declarer is None else side_of(deal.declarer)
            contract = deal.contract if deal.contract and deal.contract.played else contract
        else:
            return None
        working = self.score(dealt.rules.options, opening, contract, side, tricks)
        return total_of(working) if working else None

    def agrees(
        self, rules: Rules[OptionsT], opening: DeclarationT, stated: Sequence[Figure], score: BySide
    ) -> bool:
        """`NS -50` and `EW 50` say the same, and so does `NS 0, EW 50`."""
        for figure in stated:
            side = whose_score(figure, opening) or 0
            is_net = figure.value == score[side] - score[other_side(side)]
            is_own = figure.value == score[side] and (figure.value or len(stated) > 1)
            if not is_net and not is_own:
                return False
        return True

    def stated_score(
        self, rules: Rules[OptionsT], opening: DeclarationT, stated: Sequence[Figure]
    ) -> BySide | None:
        figure = max(stated, key=lambda each: abs(each.value))
        side = whose_score(figure, opening)
        return None if side is None else split_score(-figure.value if side else figure.value)

    def written_score(self, rules: Rules[OptionsT], score: BySide) -> Figures:
        return tuple(figure for figure in super().written_score(rules, score) if figure.value)

    def score_advice(self, stated: Sequence[Figure]) -> Message | None:
        return None

    def for_variation(
        self, deal: Deal, opening: DeclarationT, settlement: Settlement, variation: Deal
    ) -> Deal:
        result = deal.result
        if result and result.relative and settlement.tricks and opening.declarer is not None:
            result = result._replace(value=settlement.tricks[side_of(opening.declarer)], relative=False)
        if self.declarer_stands(opening, variation):
            return replace(deal, result=result, declarer=opening.declarer, contract=opening.contract)
        return replace(deal, result=result)

    def declarer_stands(self, opening: DeclarationT, variation: Deal) -> bool:
        """Whether a variation begins from the declarer that its deal was found to have."""
        return True


@lru_cache(maxsize=8192)
def _regular(side: Side | None, tricks: int | None, working: Working | None) -> Settlement:
    """An archive has the same few results again and again."""
    if side is None or tricks is None:
        return UNSETTLED
    return Settlement(complete=True, tricks=split_tricks(side, tricks), working=working)


def whose_score(figure: Figure, opening: Declaration) -> Side | None:
    """A score that names no side is declarer's."""
    return SIDES.index(figure.who) if figure.who else opening.side


def _not_played(deal: Deal, findings: Findings) -> Settlement:
    has_result = deal.result and (deal.result.value or deal.result.relative)
    line = "claim" if deal.claim is not None else "result" if has_result else None
    if line:
        findings.error(line, (line, 0), Message("declaring/errors.not_played"))
    return Settlement(complete=True, working=(), refuted=frozenset([line] if line else ()))
