"""The rules page of Minibridge."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb

from handrec.analysis.guidelines import FIT, GAME_POINTS, SLAM_POINTS, Partnership, side_holding
from handrec.engine.outcome import Outcome
from handrec.games.declaring.guide import DeclarerGuide, counted_hand, worked
from handrec.games.minibridge.options import Options
from handrec.games.minibridge.scoring import score_contract, target_of
from handrec.model.cards import CLUBS, DIAMONDS, HEARTS, NOTRUMP, SPADES, SUITS, Suit
from handrec.model.contracts import Contract
from handrec.model.seating import side_of
from handrec.model.words import Message
from handrec.narrate.guide import net_score
from handrec.narrate.guide_parts import Bullets, Chance, Chapter, GuideTable, GuideText, Odds, Part

_TRICKS_SHOWN = range(6, 14)
_SCORED_ALIKE = {CLUBS: (CLUBS, DIAMONDS), SPADES: (HEARTS, SPADES), NOTRUMP: ()}
# A contract, the points that it is played on, and the tricks taken beyond its target.
_WORKED = (
    (Contract("part-score", DIAMONDS), 22, 1),
    (Contract("game", HEARTS), 27, 0),
    (Contract("game", NOTRUMP), 25, 1),
    (Contract("game", SPADES), 27, -2),
    (Contract("slam", SPADES), 33, 0),
)


def point_odds() -> list[Chance]:
    """The chance of each count of high-card points in a hand, by counting hands exactly."""
    ways = Counter({(0, 0): 1})  # by the honours held and their points
    for value in (1, 2, 3, 4):
        grown: Counter[tuple[int, int]] = Counter()
        for (cards, points), count in ways.items():
            for held in range(5):
                grown[cards + held, points + held * value] += count * comb(4, held)
        ways = grown
    hands = [
        sum(n * comb(36, 13 - cards) for (cards, held), n in ways.items() if held == points and cards <= 13)
        for points in range(38)
    ]
    every = comb(52, 13)
    return [Chance(points, count / every, sum(hands[points:]) / every) for points, count in enumerate(hands)]


def why_not_trumps(held: Partnership, suit: Suit, trumps: Suit, *, scored: bool) -> str:
    if held.lengths[suit] < FIT:
        return "outnumbered" if held.lengths[suit] < FIT - 1 else "thin"
    if scored and suit in (DIAMONDS, CLUBS) and trumps not in (DIAMONDS, CLUBS):
        return "minor"
    return "shorter" if trumps != NOTRUMP and held.lengths[suit] < held.lengths[trumps] else "possible"


class MinibridgeGuide(DeclarerGuide[Options]):
    own_rules = (
        ("winning", ("notrump",)),
        ("turn", ("points", "redeal", "declarer", "contract")),
        ("revoke", ("claim",)),
        ("match-over", ("dummy",)),
    )

    @property
    def scored(self) -> bool:
        """Whether there is a target, and points for reaching it."""
        return self.rules.options.scoring == "points"

    @property
    def chooses_level(self) -> bool:
        return "game" in self.rules.options.kinds

    def course(self) -> Iterator[Chapter]:
        yield self.chapter("deal", *self.prose("deal", "sorting"))
        yield self.chapter("points", *self.prose("counting"), counted_hand(), *self.prose("announcing"))
        yield self.chapter("declarer", *self.prose("who_declares", "dummy"))
        yield self.chapter("contract", *self.prose("contract"), *self._advice())
        yield self.chapter("play", *self.prose("play", "silence", "wrong_cards"))
        yield self.chapter("planning", *self.planning())
        yield self.chapter("scoring", *self.prose("scoring"), *self._worked())
        yield self.chapter("score-table", *self._score_table())
        yield self.chapter("end", *self.prose("end"))

    def further(self) -> Iterator[Chapter]:
        odds = Odds(Message("minibridge/guide.points"), point_odds())
        yield self.chapter("frequencies", *self.prose("frequencies"), odds)
        changes = self.bullets("bridge_auction", "bridge_dummy", "bridge_score")
        yield self.chapter("bridge", *self.prose("bridge_stays"), *changes)

    def mistakes(self) -> Sequence[str]:
        thin_game = ["thin_game"] if self.chooses_level else []
        return ["unchecked_points", "talking_dummy", *thin_game, "short_trumps", "wrong_leader"]

    def terms(self) -> Sequence[str]:
        levels = [kind for kind in self.rules.options.kinds if kind != "trumps"]
        return [*super().terms(), *levels, *(["contract", "down", "overtrick"] if self.scored else ["named"])]

    def listed(self) -> Sequence[str]:
        return (
            *("dealing", "dealer-rotation", "points", "redeal", "declarer", "dummy", "contract", "leading"),
            *(
                "follow-suit",
                "ruffing",
                "discarding",
                "winning",
                "taking-back",
                "revoke",
                "score",
                "match-over",
            ),
        )

    def about_sample(self, sample: Outcome) -> list[Message]:
        declarer, trumps = sample.declarer, sample.trumps
        held = None if declarer is None else side_holding(sample.holdings, side_of(declarer))
        if held is None or trumps is None:
            return []
        others = tuple(
            (suit, held.lengths[suit], why_not_trumps(held, suit, trumps, scored=self.scored))
            for suit in SUITS
            if suit != trumps
        )
        length = None if trumps == NOTRUMP else held.lengths[trumps]
        return [Message("minibridge/guide.why_these_trumps", trumps=trumps, length=length, others=others)]

    def _advice(self) -> list[Part]:
        level = Message("minibridge/guide.choose_level", rules=self.rules, game=GAME_POINTS, slam=SLAM_POINTS)
        strain = self.prose("choose_trumps", "choose_notrump")
        return [*strain, GuideText(level)] if self.chooses_level else strain

    def _worked(self) -> list[Part]:
        options, cases = self.rules.options, []
        for contract, points, over in _WORKED if self.scored else ():
            if contract.kind == "slam" and not options.slam:
                continue
            named = contract if self.chooses_level else Contract("trumps", contract.strain)
            target = target_of(options, named, (points, 40 - points)) or 0
            tricks = min(13, target + over)
            held = None if self.chooses_level else points
            case = Message("minibridge/guide.worked_case", contract=named, points=held, target=target)
            cases.append(worked(case, tricks, score_contract(options, named, target, 0, tricks) or ()))
        return [Bullets(cases)] if cases else []

    def _score_table(self) -> list[Part]:
        options = self.rules.options
        if not self.scored:
            return []
        rows = [
            self._row(Contract(kind, strain), points)
            for kind in options.kinds
            for strain in _SCORED_ALIKE
            for points in [least for least, _ in options.targets] or [0]
        ]
        counts = (Message("minibridge/guide.count", tricks=tricks) for tricks in _TRICKS_SHOWN)
        columns = (Message("minibridge/guide.tricks_taken"), *counts)
        return [GuideText(Message("declaring/guide.score_key")), GuideTable(columns, rows)]

    def _row(self, contract: Contract, points: int) -> list[Message | int]:
        options = self.rules.options
        target = target_of(options, contract, (points, 40 - points))
        scores = [net_score(score_contract(options, contract, target, 0, tricks)) for tricks in _TRICKS_SHOWN]
        suits = _SCORED_ALIKE[contract.strain]
        return [Message("minibridge/guide.case", kind=contract.kind, suits=suits, target=target), *scores]
