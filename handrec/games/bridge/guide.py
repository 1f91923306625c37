"""The rules page of bridge."""

from collections.abc import Iterator, Sequence

from handrec.analysis.guidelines import GAME_POINTS, SLAM_POINTS
from handrec.engine.options import NoOptions
from handrec.engine.seat_view import SeatView
from handrec.games.bridge.scoring import duplicate_score, target_of
from handrec.games.declaring.guide import DeclarerGuide, counted_hand, worked
from handrec.model.cards import CLUBS, NOTRUMP, SPADES
from handrec.model.contracts import BIDS, BOOK, GAME_TARGETS, Contract, declarer_of
from handrec.model.seating import NORTH
from handrec.model.words import Message
from handrec.narrate.guide import net_score
from handrec.narrate.guide_parts import Bullets, Chapter, GuideTable, GuideText, Part
from handrec.narrate.primers import Primer

_AUCTION = ("1H", "1S", "2H", "P", "P", "P")
_WORKED = (("2H", False, 10), ("4H", False, 10), ("3NT", True, 9), ("4S", True, 8))  # vulnerable, and tricks


def _auction_example() -> Part:
    contract = BIDS[[call for call in _AUCTION if call in BIDS][-1]]
    declarer, target = declarer_of(_AUCTION, NORTH), target_of(contract)
    facts = {"dealer": NORTH, "calls": _AUCTION, "contract": contract, "declarer": declarer, "target": target}
    return GuideText(Message("bridge/guide.auction_example", **facts))


def _worked(bid: str, vulnerable: bool, tricks: int) -> Message:
    case = Message("bridge/guide.worked_case", contract=BIDS[bid], vulnerable=vulnerable)
    return worked(case, tricks, duplicate_score(BIDS[bid], 0, vulnerable, tricks))


def _row(contract: Contract, down: int) -> list[Message | int]:
    tricks = target_of(contract) - down
    scores = [net_score(duplicate_score(contract, 0, vulnerable, tricks)) for vulnerable in (False, True)]
    return [Message("bridge/guide.case", contract=contract, down=down), *scores]


def _score_table() -> GuideTable:
    made = [
        _row(Contract("bid", strain, level), 0)
        for strain in (CLUBS, SPADES, NOTRUMP)
        for level in (1, GAME_TARGETS[strain] - BOOK, 6, 7)
    ]
    failed = [_row(Contract("bid", SPADES, 4, doubled), down) for doubled in (0, 1) for down in (1, 2, 3)]
    columns = (
        Message("bridge/guide.result"),
        Message("bridge/guide.not_vulnerable"),
        Message("bridge/guide.vulnerable"),
    )
    return GuideTable(columns, made + failed)


class BridgeGuide(DeclarerGuide[NoOptions]):
    own_rules = (
        ("winning", ("notrump",)),
        ("turn", ("declarer", "contract", "insufficient-bid", "double", "passing", "auction-over")),
        ("revoke", ("claim",)),
        ("match-over", ("dummy", "boards", "comparing")),
    )

    def course(self) -> Iterator[Chapter]:
        advice = GuideText(Message("bridge/guide.what_to_bid", game=GAME_POINTS, slam=SLAM_POINTS))
        cases = Bullets([_worked(*case) for case in _WORKED])
        yield self.chapter("deal", *self.prose("deal", "boards"))
        yield self.chapter("points", *self.prose("counting"), counted_hand())
        yield self.chapter(
            "auction", *self.prose("bids", "calls", "who_declares"), _auction_example(), advice
        )
        yield self.chapter("play", *self.prose("play", "wrong_cards"))
        yield self.chapter("planning", *self.planning())
        yield self.chapter("scoring", *self.prose("scoring", "failing"), cases)
        yield self.chapter("score-table", GuideText(Message("bridge/guide.score_key")), _score_table())
        yield self.chapter("end", *self.prose("end"))

    def primers(self, view: SeatView) -> Iterator[Primer]:
        yield from super().primers(view)
        if view.phase == "auction":
            yield self.primer("stakes", "scoring")

    def mistakes(self) -> Sequence[str]:
        return ("early_dummy", "wrong_declarer", "doubling_partner", "unbid_game")

    def terms(self) -> Sequence[str]:
        own = ("auction", "board", "contract", "double", "down", "game", "overtrick", "part-score", "slam")
        return (*super().terms(), *own, "vulnerable")

    def listed(self) -> Sequence[str]:
        return (
            *(
                "dealing",
                "boards",
                "turn",
                "insufficient-bid",
                "double",
                "auction-over",
                "contract",
                "declarer",
            ),
            *(
                "leading",
                "dummy",
                "follow-suit",
                "ruffing",
                "discarding",
                "winning",
                "revoke",
                "score",
                "comparing",
            ),
        )
