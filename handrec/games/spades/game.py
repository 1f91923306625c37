"""Spades, as the engine sees it."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from handrec.engine.findings import Findings
from handrec.engine.game import Conflict, Dealt, Game, Rules, Setup
from handrec.engine.holdings import Holdings
from handrec.engine.leads import opening_leader
from handrec.engine.play import CardPlay
from handrec.engine.results import Settlement, Spoken, Standing, Turn, total_of
from handrec.games.spades.bidding import replay_bids
from handrec.games.spades.counts import count_tricks
from handrec.games.spades.legal_bids import turn_to_bid
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.options import Options, conflict
from handrec.games.spades.passing import replay_passes, spoken_passes, with_cards_passed
from handrec.games.spades.scoring import BAGS_UNKNOWN, boston_by, counts_for_contract, score_deal
from handrec.games.spades.table import for_three, hand_size, players_shown, seating_for, with_jokers
from handrec.games.speaking import first_speaker
from handrec.model.cards import SPADES
from handrec.model.problems import Unreadable
from handrec.model.record import Deal, Figure
from handrec.model.seating import SEATS, BySide, Seat, Seating, Side, seat_code
from handrec.model.spelling.figures import bid_words, scan_figures
from handrec.model.spelling.words import parse_card
from handrec.model.words import Message

NOT_BROKEN = "spades-not-broken"
_MADE, _SET = ("bid", "ten-for", "blind-bid"), ("set", "set-short", "set-zero", "blind-set")  # in a working


class Spades(Game[Options, SpadesOpening]):
    name, position = "spades", 1
    lines = frozenset({"bids", "passed", "tricks"})
    fixed_trumps = SPADES
    tricks_by_seat = kept_on_pad = reviewed = True
    options_type, opening_type = Options, SpadesOpening

    def setup(self, options: Options) -> Setup:
        return Setup(
            seating=seating_for(options.players, options.partners, options.empty_seat),
            hand_size=hand_size(options.players, options.top_trumps),
            top_trumps=options.top_trumps,
            lead_rule=NOT_BROKEN if options.break_spades else None,
        )

    def conflict(self, options: Options, named: Collection[str]) -> Conflict | None:
        return conflict(options, named)

    def perhaps_meant(self, deal: Deal, rules: Rules[Options]) -> Message | None:
        players = players_shown(deal) if rules.options.has_partners else None
        return Message("spades/errors.perhaps_alone", players=players) if players else None

    def cards_in_use(self, rules: Rules[Options], held: int = 0, played: int = 0) -> int | Message:
        if rules.options.players == 3:
            return for_three(rules.options.top_trumps, held, played)
        return with_jokers(rules.options.top_trumps, held, played) or Message("spades/errors.too_many_twos")

    def dealer_shown(self, deal: Deal, rules: Rules[Options], holdings: Holdings | None) -> Seat | None:
        first = first_speaker(deal.bids, rules.seating) if deal.play else None
        first = opening_leader(deal, holdings) if first is None else first
        return None if first is None or deal.ending else rules.seating.right_of(first)

    def open(self, dealt: Dealt[Options], findings: Findings) -> SpadesOpening:
        opening, options = replay_bids(dealt, findings), dealt.rules.options
        may_pass = options.cards_to_pass(blind=True) and opening.contracts
        return (
            replay_passes(dealt, opening, findings)
            if not opening.stopped and (may_pass or dealt.deal.passed)
            else opening
        )

    def review(self, dealt: Dealt[Options], opening: SpadesOpening, findings: Findings) -> SpadesOpening:
        """Where a bid is the number of spades held, the play can prove it wrong."""
        if dealt.rules.options.bidding not in ("mirror", "whiz"):
            return opening
        again = replay_bids(dealt, findings)
        return again if again.stopped else opening

    def spoken(self, dealt: Dealt[Options], opening: SpadesOpening) -> Iterator[Spoken]:
        made: list[Figure | None] = [None] * 4
        order = opening.speakers
        if opening.leader is not None and None not in order:
            order = dealt.rules.seating.clockwise(opening.leader)
        for seat in order:
            if seat is None:
                continue
            if not (bid := opening.bids[seat]):
                return
            yield Spoken(
                turn_to_bid(dealt, made, seat), bid_words(bid), ("bids", opening.speakers.index(seat))
            )
            made[seat] = bid
        yield from spoken_passes(dealt, opening)

    def turn(self, dealt: Dealt[Options], opening: SpadesOpening) -> Turn | None:
        if opening.contracts or opening.bids_itself or opening.leader is None:
            return opening.pass_due
        silent = [seat for seat in dealt.rules.seating.clockwise(opening.leader) if not opening.bids[seat]]
        return turn_to_bid(dealt, opening.bids, silent[0]) if silent else None

    def with_move(self, deal: Deal, turn: Turn, move: str) -> Deal:
        if turn.part == "passed" and turn.seat is not None:
            cards = tuple(map(parse_card, move.replace(",", " ").split() or [move]))
            return replace(deal, passed=with_cards_passed(deal.passed, turn.seat, cards))
        said = [figure for figure, _, _ in scan_figures(move, "3", bids=True)]
        if len(said) != 1:
            raise Unreadable(Message("spades/errors.not_a_bid"))
        return replace(deal, bids=(*deal.bids, said[0]._replace(who=said[0].who or seat_code(turn.seat))))

    def opening_facts(
        self, deal: Deal, seating: Seating, opening: SpadesOpening
    ) -> Iterator[tuple[str, str]]:
        bids = (f"{SEATS[seat]} {bid_words(bid)}" for seat, bid in enumerate(opening.bids) if bid)
        yield "bids", ", ".join(bids)
        contracts = seating.keyed_by_side(opening.contracts) or {}
        yield "contract", ", ".join(f"{side} {tricks}" for side, tricks in contracts.items())

    def counts_for_target(self, options: Options, opening: SpadesOpening, winner: Seat) -> bool:
        return counts_for_contract(options, opening.is_nil(winner))

    def contracts_made(
        self, opening: SpadesOpening, settlement: Settlement, sides: Collection[Side]
    ) -> list[bool]:
        reasons = [item.reason for item in settlement.working or () if item.side in sides]
        return [reason in _MADE for reason in reasons if reason in _MADE + _SET]

    def settle(
        self, dealt: Dealt[Options], opening: SpadesOpening, play: CardPlay, findings: Findings
    ) -> Settlement:
        taken = count_tricks(dealt, opening, play.table, findings)
        scored = (
            score_deal(dealt, opening, taken.by_side, taken.of_nils, play.revokes) if taken.by_side else None
        )
        ends_it = scored and taken.by_side and dealt.rules.options.boston == "win"
        return Settlement(
            complete=taken.by_side is not None,
            tricks=taken.by_side,
            tricks_by_seat=taken.by_seat,
            working=scored.working if scored else None,
            provisional=bool(scored and any(item.reason == BAGS_UNKNOWN for item in scored.working)),
            bags=scored.bags if scored else None,
            wins_match=boston_by(dealt, taken.by_side or (), play.revokes) if ends_it else None,
            score_as_stated=_as_stated(dealt, opening, play) if taken.refuted else None,
            refuted=frozenset(["tricks"] if taken.refuted else ()),
        )

    def fresh(self, rules: Rules[Options]) -> Standing:
        nothing = (0,) * len(rules.seating.sides)
        return Standing(total=nothing, bags=nothing)

    def bag_limit(self, rules: Rules[Options]) -> int:
        return rules.options.bag_limit

    def bags_after(
        self, rules: Rules[Options], before: Standing, settlement: Settlement
    ) -> tuple[int | None, ...]:
        limit = self.bag_limit(rules)

        def carried(held: int | None, side: Side) -> int | None:
            if held is None or not settlement.bags:
                return None
            return (held + settlement.bags[side]) % limit if limit else held + settlement.bags[side]

        return tuple(carried(held, side) for side, held in enumerate(before.bags))

    def match_end(self, rules: Rules[Options], standing: Standing) -> tuple[bool, Side | None]:
        """While the best scores are level, play goes on."""
        options, total = rules.options, standing.total
        if total is None or total.count(max(total)) > 1:
            return False, None
        last_deal = options.deals is not None and standing.played >= options.deals
        sunk = options.floor is not None and min(total) <= options.floor
        over = last_deal or sunk or max(total) >= options.target
        return over, total.index(max(total)) if over else None


def _as_stated(dealt: Dealt[Options], opening: SpadesOpening, play: CardPlay) -> BySide | None:
    """The score that would follow from a wrong `tricks:` line, if that gives each player's."""
    seating, stated = dealt.rules.seating, {figure.who: figure.value for figure in dealt.deal.tricks}
    if set(stated) != {SEATS[seat] for seat in seating.seats}:
        return None
    by_seat = [stated.get(code, 0) for code in SEATS]
    scored = score_deal(dealt, opening, seating.side_totals(by_seat), by_seat, play.revokes)
    return total_of(scored.working, len(seating.sides)) if scored else None
