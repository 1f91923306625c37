"""Bridge, as the engine sees it."""

from collections.abc import Iterator
from dataclasses import replace

from handrec.engine.findings import Findings
from handrec.engine.game import Board, Dealt, Rules
from handrec.engine.holdings import Holdings
from handrec.engine.leads import opening_leader
from handrec.engine.options import NoOptions
from handrec.engine.play import CardPlay
from handrec.engine.results import ScoreTableRow, Settlement, Spoken, Turn, Working, total_of
from handrec.games.bridge.auction import Auction
from handrec.games.bridge.opening import BridgeOpening, open_bridge
from handrec.games.bridge.score_table import read_rows
from handrec.games.bridge.scoring import duplicate_score, target_of, transfer
from handrec.games.declaring.counting import TrickRange, declarers_tricks
from handrec.games.declaring.game import DeclarerGame
from handrec.model.boards import board_dealer, board_vulnerability
from handrec.model.contracts import BOOK, GAME_TARGETS, SKIPPED, SLAM_LEVEL, Contract, declarer_of
from handrec.model.problems import Unreadable
from handrec.model.record import Deal
from handrec.model.seating import NORTH, Seat, Seating, Side, is_vulnerable, left_of, opposite, right_of
from handrec.model.spelling.words import parse_call
from handrec.model.words import Message


class Bridge(DeclarerGame[NoOptions, BridgeOpening]):
    name, position = "bridge", 3
    lines = frozenset({"vul", "auction", "contract", "declarer", "claim", "result", "listed"})
    director = names_levels = True
    comparisons = ("imps", "matchpoints")
    options_type, opening_type = NoOptions, BridgeOpening

    def vulnerability(self, board: int | None) -> int:
        return board_vulnerability(board) if board else 0

    def dealer_shown(self, deal: Deal, rules: Rules[NoOptions], holdings: Holdings | None) -> Seat | None:
        if deal.first_caller is not None:
            return deal.first_caller
        leader, from_dealer = opening_leader(deal, holdings), declarer_of(deal.auction, NORTH)
        declarer = deal.declarer if deal.declarer is not None or leader is None else right_of(leader)
        if declarer is None or from_dealer is None:
            return None
        return right_of(opposite(declarer) if deal.swapped else declarer, from_dealer)

    def guess_dealer(self, deal: Deal, rules: Rules[NoOptions], holdings: Holdings | None) -> Seat | None:
        if deal.number and deal.first_caller is None:
            return board_dealer(deal.number)
        return self.dealer_shown(deal, rules, holdings)

    def can_name(self, contract: Contract) -> bool:
        return contract.kind in ("bid", "pass")

    def open(self, dealt: Dealt[NoOptions], findings: Findings) -> BridgeOpening:
        return open_bridge(dealt, findings)

    def spoken(self, dealt: Dealt[NoOptions], opening: BridgeOpening) -> Iterator[Spoken]:
        auction = Auction()
        for index, call in enumerate(dealt.deal.auction[: opening.calls]):
            if auction.over:
                return  # all that may follow is an `AP` that says so again
            yield Spoken(_turn_to_call(auction, dealt.dealer), call, ("auction", index))
            auction.add(call)

    def turn(self, dealt: Dealt[NoOptions], opening: BridgeOpening) -> Turn | None:
        auction = Auction(dealt.deal.auction[: opening.calls])
        return None if opening.contract or auction.over else _turn_to_call(auction, dealt.dealer)

    def with_move(self, deal: Deal, turn: Turn, move: str) -> Deal:
        call = parse_call(move)
        if call == SKIPPED:
            raise Unreadable(Message("errors/table.not_a_move", move=move))
        return replace(deal, auction=(*deal.auction, call))

    def opening_facts(
        self, deal: Deal, seating: Seating, opening: BridgeOpening
    ) -> Iterator[tuple[str, str]]:
        yield "auction", " ".join(deal.auction[: opening.calls])

    def own_contract(self, options: NoOptions, named: Contract) -> Contract | None:
        """A part-score, a game or a slam is the lowest bid of its kind."""
        levels = {"part-score": 1, "game": GAME_TARGETS[named.strain] - BOOK, "slam": SLAM_LEVEL}
        level = levels.get(named.kind, named.level)
        return named._replace(kind="bid", level=level) if 1 <= level <= 7 else None

    def target(self, options: NoOptions, opening: BridgeOpening, contract: Contract) -> int:
        return target_of(contract)

    def score(
        self, options: NoOptions, opening: BridgeOpening, contract: Contract, side: Side, tricks: int
    ) -> Working:
        return duplicate_score(contract, side, is_vulnerable(opening.vul, side), tricks)

    def revoke_penalty(self, play: CardPlay, declarer: Seat, tricks: int) -> int:
        return transfer(play.revokes, play.table.winners if play.table else (), declarer, tricks)

    def count_tricks(
        self, dealt: Dealt[NoOptions], opening: BridgeOpening, play: CardPlay, findings: Findings
    ) -> TrickRange:
        """A separate list of results fills a gap, and never overrules the board."""
        count, listed = super().count_tricks(dealt, opening, play, findings), dealt.deal.listed
        if not listed or not listed.result or "listed" in opening.refuted or "claim" in dict(count.refuted):
            return count
        tricks = declarers_tricks(listed.result, opening.side, target_of(listed.contract))
        if tricks is None or count.allows(tricks):
            return count if tricks is None else count.exactly(tricks)
        message = Message("bridge/errors.listed_tricks", listed=tricks, own=count.tricks)
        findings.warn("listed", ("listed", 0), message, count.tricks, tricks)
        return count

    def settle(
        self, dealt: Dealt[NoOptions], opening: BridgeOpening, play: CardPlay, findings: Findings
    ) -> Settlement:
        """With no word on vulnerability nobody is vulnerable, unless the stated score shows otherwise."""
        settlement, stated = super().settle(dealt, opening, play, findings), dealt.deal.score
        if opening.vul is not None or not stated:
            return settlement
        contract, side, working, tricks = (
            opening.contract,
            opening.side,
            settlement.working,
            settlement.tricks,
        )
        if not (contract and working and tricks) or side is None:
            return settlement
        vulnerable = duplicate_score(contract, side, True, tricks[side])
        fits = [self.agrees(dealt.rules, opening, stated, total_of(each)) for each in (working, vulnerable)]
        if fits != [False, True]:
            return settlement
        findings.warn("unchecked", ("score", 0), Message("bridge/errors.only_if_vulnerable"))
        return replace(settlement, working=vulnerable, vul=1 << side)

    def other_tables(self, dealt: Dealt[NoOptions], findings: Findings) -> tuple[ScoreTableRow, ...]:
        deal = dealt.deal
        for index, tag in enumerate(deal.own.tags):
            if tag.name == "ScoreTable":
                vul = self.vulnerability(deal.number) if deal.vul is None else deal.vul
                return read_rows(tag, ("tags", index), vul, findings)
        return ()

    def as_bridge_board(self, rules: Rules[NoOptions], opening: BridgeOpening, deal: Deal) -> Board:
        return Board(deal)


def _turn_to_call(auction: Auction, dealer: Seat | None) -> Turn:
    return Turn(None if dealer is None else left_of(dealer, len(auction.calls)), "auction", auction.legal())
