"""Minibridge, as the engine sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from handrec.engine.findings import Findings
from handrec.engine.game import Board, Dealt, Game, Rules
from handrec.engine.holdings import Holdings
from handrec.engine.play import CardPlay
from handrec.engine.results import Spoken, Standing, Turn, Working
from handrec.games.declaring.game import DeclarerGame, whose_score
from handrec.games.minibridge.opening import open_minibridge, review_minibridge
from handrec.games.minibridge.options import Options
from handrec.games.minibridge.points import MOST_IN_A_HAND, MinibridgeOpening
from handrec.games.minibridge.scoring import PART_SCORE_TARGET, score_contract, target_of
from handrec.games.speaking import first_speaker
from handrec.model.contracts import BOOK, PASSED_OUT, TRICKS, Contract
from handrec.model.record import Deal, Figure
from handrec.model.seating import (
    ALL_SEATS,
    NORTH,
    SEATS,
    BySide,
    Seat,
    Seating,
    Side,
    left_of,
    same_side,
    seat_code,
    steps_between,
)
from handrec.model.spelling.contracts import parse_contract
from handrec.model.spelling.words import parse_number
from handrec.model.words import Message


class Minibridge(DeclarerGame[Options, MinibridgeOpening]):
    name, position = "minibridge", 2
    lines = frozenset({"points", "contract", "declarer", "claim", "result"})
    comparisons = ("matchpoints",)
    options_type, opening_type = Options, MinibridgeOpening

    def dealer_shown(self, deal: Deal, rules: Rules[Options], holdings: Holdings | None) -> Seat | None:
        return first_speaker(deal.points[0], rules.seating, gaps=True) if deal.points else None

    def guess_dealer(self, deal: Deal, rules: Rules[Options], holdings: Holdings | None) -> Seat | None:
        if (shown := self.dealer_shown(deal, rules, holdings)) is not None:
            return shown
        if deal.number:
            return left_of(NORTH, deal.number - 1)
        if not holdings or not deal.points or deal.points[-1][0].who:
            return None
        said = list(enumerate(figure.value for figure in deal.points[-1]))
        fitting = [
            first
            for first in ALL_SEATS
            if all(holdings.points(left_of(first, at)) in (n, None) for at, n in said)
        ]
        return fitting[0] if 0 < len(fitting) < 4 else None

    def can_name(self, contract: Contract) -> bool:
        return contract.kind != "pass" and not contract.doubled

    def open(self, dealt: Dealt[Options], findings: Findings) -> MinibridgeOpening:
        return open_minibridge(dealt, findings)

    def review(
        self, dealt: Dealt[Options], opening: MinibridgeOpening, findings: Findings
    ) -> MinibridgeOpening:
        return review_minibridge(dealt, opening, findings)

    def spoken(self, dealt: Dealt[Options], opening: MinibridgeOpening) -> Iterator[Spoken]:
        first, dealer = 0, NORTH if dealt.dealer is None else dealt.dealer
        for count in dealt.deal.points:
            said = zip(opening.speakers[first:], enumerate(count, first), strict=False)
            for seat, (index, figure) in sorted(said, key=lambda each: steps_between(dealer, each[0])):
                yield Spoken(_turn_to_announce(opening, seat), str(figure.value), ("points", index))
            first += len(count)
        if opening.contract and opening.contract.played:
            yield Spoken(_turn_to_name(dealt, opening), opening.contract.words, ("contract", 0))

    def turn(self, dealt: Dealt[Options], opening: MinibridgeOpening) -> Turn | None:
        said = len(dealt.deal.points[-1]) if dealt.deal.points else 0
        if said < 4 and not dealt.deal.contract:
            return _turn_to_announce(opening, left_of(NORTH if dealt.dealer is None else dealt.dealer, said))
        return None if opening.contract or opening.declarer is None else _turn_to_name(dealt, opening)

    def with_move(self, deal: Deal, turn: Turn, move: str) -> Deal:
        if turn.part == "points":
            *earlier, count = deal.points or ((),)
            return replace(
                deal, points=(*earlier, (*count, Figure(seat_code(turn.seat), parse_number(move))))
            )
        named = parse_contract(move)
        return replace(
            deal, contract=named.contract, declarer=turn.seat if named.declarer is None else named.declarer
        )

    def move_name(self, turn: Turn, move: str) -> Message:
        if turn.part == "contract":
            return Message("names.contract", value=parse_contract(move).contract)
        return super().move_name(turn, move)

    def opening_facts(
        self, deal: Deal, seating: Seating, opening: MinibridgeOpening
    ) -> Iterator[tuple[str, str]]:
        counts = (
            f"{SEATS[seat]} {points}" for seat, points in enumerate(opening.points) if points is not None
        )
        yield "points", ", ".join(counts)

    def own_contract(self, options: Options, named: Contract) -> Contract | None:
        contract = Contract(named.size, named.strain)
        sound = not named.doubled and (named.kind != "bid" or 1 <= named.level <= 7)
        return contract if sound and contract in options.contracts else None

    def target(self, options: Options, opening: MinibridgeOpening, contract: Contract) -> int | None:
        return target_of(options, contract, opening.side_points)

    def score(
        self, options: Options, opening: MinibridgeOpening, contract: Contract, side: Side, tricks: int
    ) -> Working | None:
        return score_contract(options, contract, self.target(options, opening, contract), side, tricks)

    def revoke_penalty(self, play: CardPlay, declarer: Seat, tricks: int) -> int:
        now = tricks
        for revoke in play.revokes:
            now = max(0, now - 1) if same_side(revoke.seat, declarer) else min(TRICKS, now + 1)
        return now - tricks

    def agrees(
        self, rules: Rules[Options], opening: MinibridgeOpening, stated: Sequence[Figure], score: BySide
    ) -> bool:
        if rules.options.scoring == "points":
            return super().agrees(rules, opening, stated, score)
        return all(figure.value == score[whose_score(figure, opening) or 0] for figure in stated)

    def stated_score(
        self, rules: Rules[Options], opening: MinibridgeOpening, stated: Sequence[Figure]
    ) -> BySide | None:
        if rules.options.scoring == "points":
            return super().stated_score(rules, opening, stated)
        return Game.stated_score(self, rules, opening, stated)  # both sides score

    def declarer_stands(self, opening: MinibridgeOpening, variation: Deal) -> bool:
        """Other hands have other points, and so perhaps another declarer."""
        return not any(variation.hands) or "declarer" in opening.refuted

    def deal_moves(self, opening: MinibridgeOpening) -> tuple[int, ...]:
        if opening.thrown_in:
            return (0,)
        may_have_been_level = opening.contract is None and opening.side_points is None
        return (1, 0) if may_have_been_level else (1,)

    def match_end(self, rules: Rules[Options], standing: Standing) -> tuple[bool, Side | None]:
        deals, total = rules.options.deals, standing.total
        over = deals is not None and standing.played >= deals
        return over, total.index(max(total)) if over and total and min(total) < max(total) else None

    def as_bridge_board(self, rules: Rules[Options], opening: MinibridgeOpening, deal: Deal) -> Board:
        """Under the usual rules a contract scores what its target does in bridge, not vulnerable."""
        contract = deal.contract
        if contract:
            level = (opening.target or PART_SCORE_TARGET) - BOOK
            contract = Contract("bid", contract.strain, level) if contract.played else PASSED_OUT
        lost = {"the_game": True, "the_points": deal.points, "the_house_rules": rules.changes}
        score, declarer = () if rules.changes else deal.score, deal.declarer if contract else None
        board = replace(deal, contract=contract, vul=0, score=score, declarer=declarer)
        return Board(board, tuple(Message(f"minibridge/errors.loses_{what}") for what in lost if lost[what]))


def _turn_to_announce(opening: MinibridgeOpening, seat: Seat) -> Turn:
    held = opening.points[seat]
    return Turn(seat, "points", [str(n) for n in (range(MOST_IN_A_HAND + 1) if held is None else [held])])


def _turn_to_name(dealt: Dealt[Options], opening: MinibridgeOpening) -> Turn:
    return Turn(opening.declarer, "contract", [contract.words for contract in dealt.rules.options.contracts])
