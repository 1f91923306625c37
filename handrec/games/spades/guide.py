"""The rules page of Spades."""

from collections.abc import Iterator, Sequence

from handrec.engine.seat_view import SeatView
from handrec.games.spades.legal_bids import SUICIDE_BID
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.options import Options
from handrec.games.spades.scoring import Nil, SideResult, bag_penalty, score_side
from handrec.games.spades.valuation import sure_tricks
from handrec.model.cards import JOKERS, SPADES, Card, cards_in, mask_of
from handrec.model.seating import NORTH
from handrec.model.words import Message
from handrec.narrate.guide import Guide, cards_named, net_score
from handrec.narrate.guide_parts import (
    Chapter,
    GuideTable,
    GuideText,
    HandCount,
    Part,
    SuitCount,
    suits_of,
    trick_of,
)
from handrec.narrate.primers import Primer

# With the two best spades, as many of these as fill a hand. The first is a king without its ace.
_HAND = "DK S7 S4 HA HK H5 D9 D5 CJ C6 C3 H8 D4 C8 C5 D6"


class SpadesGuide(Guide[Options]):
    own_rules = (
        ("turn", ("bid", "nil", "pass", "contract")),
        ("leading", ("spades-not-broken",)),
        ("score", ("bags",)),
    )

    @property
    def by_spades(self) -> bool:
        """Whether a bid is the number of spades held."""
        return self.rules.options.bidding in ("mirror", "whiz")

    def settings(self) -> dict[str, str]:
        options, settings = self.rules.options, dict(self.rules.written)
        if not options.has_partners:
            settings["partners"] = "no"
        if options.players != 3:
            del settings["empty-seat"]
        if options.blind_nil:
            settings["blind-nil-pass"] = str(options.cards_to_pass(blind=True))
        return settings

    def course(self) -> Iterator[Chapter]:
        options = self.rules.options
        nil = self.prose(
            "nil", "nil_advice", blind_nil=options.blind_nil, passing=options.cards_to_pass(True)
        )
        yield self.chapter("deal", *self.prose("draw" if options.players == 2 else "deal"))
        yield self.chapter("bidding", *self._bidding())
        yield self.chapter("nil", *nil)
        yield self.chapter("play", *self.prose("play", "breaking", "revoking"))
        yield self.chapter("scoring", *self.prose("scoring", boston=options.boston))
        yield self.chapter("score-table", self._score_table())
        yield self.chapter("bags", *self.prose("bags"), *self._bags_example())
        yield self.chapter("end", *self.prose("end", boston=options.boston == "win"))

    def primers(self, view: SeatView) -> Iterator[Primer]:
        if view.phase == "bids":
            yield self.primer("bid" if view.in_view else "blind", "bidding")
        elif view.phase == "passed":
            yield self.primer("passing", "nil")
        else:
            yield from self._aims(view)
            yield from super().primers(view)

    def _aims(self, view: SeatView) -> Iterator[Primer]:
        """What changes the aim of the play: a nil that still stands, or a contract that is safe."""
        opening = view.opening
        assert isinstance(opening, SpadesOpening)
        nils = [seat for seat in view.seating.seats if opening.is_nil(seat) and not view.won[seat]]
        if view.seat in nils:
            yield self.primer("own_nil", "nil")
        elif view.partner in nils:
            yield self.primer("partners_nil", "nil")
        elif nils:
            yield self.primer("their_nil", "nil")
        side = view.seating.side_of(view.seat)
        won = sum(view.won[seat] for seat in view.seating.sides[side] if not opening.is_nil(seat))
        if 0 < (opening.needed_by(side) or 0) <= won:
            yield self.primer("bags", "bags")

    def mistakes(self) -> Sequence[str]:
        options = self.rules.options
        possible = {
            "needless_ruff": True,
            "early_spade": options.break_spades,
            "uncertain_tricks": not self.by_spades,
            "uncovered_nil": options.has_partners,
            "misread_bags": options.bag_limit and options.bag_score == 1,
        }
        return [name for name in possible if possible[name]]

    def terms(self) -> Sequence[str]:
        options = self.rules.options
        used = {
            "blind": options.blind_nil or options.blind_bid,
            "boston": options.boston,
            "broken": options.break_spades,
            "contract": options.has_partners,
            "cover": options.has_partners,
            "own-contract": not options.has_partners,
        }
        return ["bag", "bid", "draw", "duck", "nil", "revoke", "set", *(term for term in used if used[term])]

    def listed(self) -> Sequence[str]:
        passing = ["pass"] if self.rules.options.cards_to_pass(blind=True) else []
        return (
            *(
                "dealing",
                "dealer-rotation",
                "turn",
                "bid",
                "contract",
                "nil",
                *passing,
                "leading",
                "follow-suit",
            ),
            *(
                "ruffing",
                "discarding",
                "winning",
                "spades-not-broken",
                "revoke",
                "score",
                "bags",
                "match-over",
            ),
        )

    def changes_to_pack(self, out: tuple[Card, ...]) -> list[Part]:
        top = self.rules.setup.top_trumps
        ranking = self.prose(top_trumps=top)
        if not (jokers := tuple(cards_in(mask_of(top) & JOKERS))):
            return [*super().changes_to_pack(out), *ranking]
        pack = 52 + len(jokers) - len(out)
        return [GuideText(Message("spades/guide.jokers", jokers=jokers, out=out, pack=pack)), *ranking]

    def trumps(self) -> list[Part]:
        ace, *low = cards_named("SA S5 S8")
        top, pack, seats = self.rules.setup.top_trumps, self.rules.pack(SPADES), self.rules.seating.seats
        if not top or {ace, *low} & set(top):
            return super().trumps()
        return [*super().trumps(), trick_of(pack, seats, [ace, top[-1], *low])]

    def _bidding(self) -> list[Part]:
        options = self.rules.options
        return [
            *self.prose("bidding", options.bidding, counting=not self.by_spades),
            *self._counted_hand(),
            *self.prose(
                blind_bid=options.blind_bid,
                blind_behind=options.blind_behind and (options.blind_bid or options.blind_nil),
                first_hand=options.first_hand == "itself",
            ),
        ]

    def _counted_hand(self) -> list[Part]:
        pack, setup = self.rules.pack(SPADES), self.rules.setup
        rest = cards_named(_HAND)[: setup.hand_size - 2]
        if set(rest) & set(setup.top_trumps):
            return []
        best = sorted(cards_in(pack.masks[SPADES]), key=pack.rank.__getitem__)[-2:]
        suits = [
            SuitCount(suit, cards, self._count(mask_of(cards)))
            for suit, cards in suits_of(mask_of([*best, *rest]), pack)
        ]
        total = sum(suit.worth for suit in suits)
        if self.by_spades:
            caption = Message(
                "spades/guide.hand_spades", total=total, or_nil=self.rules.options.bidding == "whiz"
            )
            return [HandCount(suits, Message("spades/guide.spades"), caption)]
        caption = Message("spades/guide.hand_tricks", total=total, king=rest[0])
        return [HandCount(suits, Message("spades/guide.sure"), caption)]

    def _count(self, cards: int) -> int:
        pack = self.rules.pack(SPADES)
        return (cards & pack.masks[SPADES]).bit_count() if self.by_spades else sure_tricks(cards, pack)

    def cases(self) -> list[SideResult]:
        """Results that can happen under these rules."""
        options, made = self.rules.options, [Nil(NORTH, False, 0)]
        always = made if options.bidding == "suicide" else []
        bid = max(options.minimum_bid, 7 if options.has_partners else 4)
        beside = max(options.minimum_bid, SUICIDE_BID) if options.has_partners else 0
        cases = [SideResult(0, bid, tricks, always) for tricks in (bid, bid + 2, bid - 2)]
        if options.ten_for and bid < 10:
            cases.append(SideResult(0, 10, 10, always))
        if not always:
            cases.append(SideResult(0, beside, beside, made))
        cases.append(SideResult(0, beside, beside + 1, [Nil(NORTH, False, 1)]))
        if options.blind_nil:
            cases.append(SideResult(0, beside, beside, [Nil(NORTH, True, 0)]))
        if options.blind_bid and not always:
            blind = max(options.blind_bid, options.minimum_bid)
            cases += [SideResult(0, blind, tricks, blind=True) for tricks in (blind, blind - 1)]
        return [case for case in cases if case.tricks <= self.rules.setup.hand_size]

    def _score_table(self) -> GuideTable:
        columns = (
            Message("spades/guide.the_deal"),
            Message("spades/guide.working"),
            Message("spades/guide.score"),
        )
        return GuideTable(columns, [self._row(case) for case in self.cases()])

    def _row(self, result: SideResult) -> list[Message | int]:
        working, _ = score_side(self.rules.options, result)
        case = Message(
            "spades/guide.case",
            bid=result.contract,
            tricks=result.tricks,
            blind=result.blind,
            nil=next(iter(result.nils), None),
            partners=self.rules.seating.partners,
        )
        return [case, Message("spades/guide.items", items=tuple(working)), net_score(working)]

    def _bags_example(self) -> list[Part]:
        options, taken = self.rules.options, 3
        held = options.bag_limit - 2
        if held < 1 or not (penalty := net_score(bag_penalty(options, 0, held, taken))):
            return []
        facts = {"held": held, "taken": taken, "penalty": penalty, "left": (held + taken) % options.bag_limit}
        return [GuideText(Message("spades/guide.bags_example", rules=self.rules, **facts))]
