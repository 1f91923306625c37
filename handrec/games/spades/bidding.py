"""Replay the bids of a deal of Spades."""

from dataclasses import replace

from handrec.engine.findings import Findings
from handrec.engine.game import Dealt
from handrec.games.spades.legal_bids import legal_bids, why_not, why_not_for_side, with_value
from handrec.games.spades.opening import Bids, SpadesOpening
from handrec.games.spades.options import Options
from handrec.games.speaking import report_out_of_turn, who_speaks
from handrec.model.cards import SPADES
from handrec.model.record import Figure, Figures
from handrec.model.seating import SEATS, SIDES, Seat, seats_named
from handrec.model.spelling.figures import bid_words
from handrec.model.words import Message


def replay_bids(dealt: Dealt[Options], findings: Findings) -> SpadesOpening:
    deal, before = dealt.deal, dealt.before
    leader = None if dealt.dealer is None else dealt.rules.seating.left_of(dealt.dealer)
    opening = SpadesOpening(trumps=SPADES, leader=leader)
    if dealt.rules.options.first_hand == "itself" and not before.played and not any(before.total or [1]):
        if deal.bids:
            findings.fatal("bid", ("bids", 0), Message("spades/errors.first_hand_has_no_bids"))
        return replace(opening, bids_itself=True, stopped=bool(deal.bids))
    said = tuple(with_value(dealt.rules.options, bid) for bid in deal.bids)
    if any(bid.who in SIDES for bid in said):
        return _with_sides(dealt, opening, said, findings)
    return _in_turn(dealt, opening, said, findings)


def _in_turn(
    dealt: Dealt[Options], opening: SpadesOpening, said: Figures, findings: Findings
) -> SpadesOpening:
    deal, seating = dealt.deal, dealt.rules.seating
    # A score pad lists its players in an order of its own.
    is_pad = deal.tricks and not deal.play and not deal.expect and all(bid.who for bid in said)
    speakers, fault = who_speaks(said, None if is_pad else opening.leader, seating)
    opening = _with_legal_bids(dealt, opening, said, speakers, findings)
    silent = [seat for seat in seating.seats if not opening.bids[seat]]
    if opening.stopped:
        return opening
    if fault:
        report_out_of_turn(
            fault, ("bids", len(speakers)), Message("spades/errors.bids"), dealt.dealer, findings
        )
        return replace(opening, stopped=True)
    if silent and speakers and (deal.play or deal.tricks or deal.passed):
        message = Message("spades/errors.has_not_bid", seat=silent[0])
        findings.fatal("turn", ("bids", len(speakers) - 1), message, SEATS[silent[0]])
        return replace(opening, stopped=True)
    return opening if silent else _with_contracts(dealt, opening, said, findings)


def _with_sides(
    dealt: Dealt[Options], opening: SpadesOpening, said: Figures, findings: Findings
) -> SpadesOpening:
    """Some or all of the bids are a side's, so they have no order."""
    named = sorted(seat for bid in said for seat in seats_named(bid.who or ""))
    if tuple(named) != dealt.rules.seating.seats or not all(bid.who for bid in said):
        findings.fatal("syntax", ("bids", 0), Message("spades/errors.seats_or_sides"))
        return replace(opening, stopped=True)
    speakers = tuple(SEATS.index(bid.who) if bid.who in SEATS else None for bid in said)
    opening = _with_legal_bids(dealt, opening, said, speakers, findings)
    return opening if opening.stopped else _with_contracts(dealt, opening, said, findings)


def _with_legal_bids(
    dealt: Dealt[Options],
    opening: SpadesOpening,
    said: Figures,
    speakers: tuple[Seat | None, ...],
    findings: Findings,
) -> SpadesOpening:
    """The opening with the bids up to the first illegal one."""
    bids: list[Figure | None] = [None] * 4
    for index, (seat, bid) in enumerate(zip(speakers, said, strict=False)):
        if not _is_legal(dealt, bids, seat, bid, index, findings):
            return replace(opening, bids=tuple(bids), speakers=speakers[:index], stopped=True)
        if seat is not None:
            bids[seat] = bid
    return replace(opening, bids=tuple(bids), speakers=speakers)


def _is_legal(
    dealt: Dealt[Options], bids: Bids, seat: Seat | None, bid: Figure, index: int, findings: Findings
) -> bool:
    if seat is None:
        if why := why_not_for_side(dealt, SIDES.index(bid.who or ""), bid):
            message = Message("spades/errors.illegal_side_bid", bid=bid, why=why)
            findings.fatal("bid", ("bids", index), message, None, bid.value)
    elif why := why_not(dealt, bids, seat, bid):
        legal = tuple(legal_bids(dealt, bids, seat))
        message = Message("spades/errors.illegal_bid", seat=seat, bid=bid, why=why)
        hint = Message("spades/errors.legal_here", bids=legal)
        findings.fatal("bid", ("bids", index), message, list(map(bid_words, legal)), bid_words(bid), hint)
    return why is None


def _with_contracts(
    dealt: Dealt[Options], opening: SpadesOpening, said: Figures, findings: Findings
) -> SpadesOpening:
    rules, holdings = dealt.rules, dealt.holdings
    contracts, blind = [0] * len(rules.seating.sides), set()
    for seat, bid in zip(opening.speakers, said, strict=True):
        side = SIDES.index(bid.who or "") if seat is None else rules.seating.side_of(seat)
        contracts[side] += bid.value
        if bid.blind and bid.value:
            blind.add(side)
    spades = (rules.pack(SPADES).masks[SPADES] & (holdings.free | sum(holdings.known))).bit_count()
    if rules.options.bidding == "mirror" and holdings.all_dealt and sum(contracts) != spades:
        message = Message("spades/errors.mirror_sum", bid=sum(contracts), spades=spades)
        findings.fatal("bid", ("bids", len(said) - 1), message, spades, sum(contracts))
        return replace(opening, stopped=True)
    if dealt.before.total is None and rules.options.blind_behind and any(bid.blind for bid in said):
        findings.unchecked(("bids", 0), Message("spades/errors.behind_unknown"))
    return replace(opening, contracts=tuple(contracts), blind=frozenset(blind))
