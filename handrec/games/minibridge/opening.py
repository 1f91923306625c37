"""From the count of points to declarer and the contract."""

from dataclasses import replace

from handrec.analysis.by_points import possible_declarers, stronger_side
from handrec.engine.findings import Findings
from handrec.engine.game import Dealt
from handrec.engine.leads import opening_leader
from handrec.games.declaring.declaration import declared
from handrec.games.minibridge.options import Options
from handrec.games.minibridge.points import (
    MinibridgeOpening,
    check_counts,
    check_last_count,
)
from handrec.games.minibridge.scoring import as_minibridge, target_of
from handrec.model.contracts import REDEAL, Contract
from handrec.model.record import Deal
from handrec.model.seating import SEATS, Seat, right_of, same_side, side_of
from handrec.model.words import Message

_OF_A_PLAYED_DEAL = ("contract", "play", "result", "claim", "declarer")


def open_minibridge(dealt: Dealt[Options], findings: Findings) -> MinibridgeOpening:
    opening, contract = check_counts(dealt, findings), dealt.deal.contract
    contract = contract and as_minibridge(dealt.rules.options, contract)
    totals = opening.side_points
    if opening.stopped:
        return opening
    if opening.level:
        return _redeal(dealt.deal, opening, findings)
    if contract == REDEAL and not totals and not dealt.deal.play:
        return replace(opening, contract=REDEAL)
    possible, named = _possible(dealt, opening), dealt.deal.declarer
    if named is not None and named not in possible:
        opening, named = _wrong_declarer(opening, named, possible[0], findings), None
    declarer = _unnamed_declarer(dealt, opening, possible) if named is None else named
    opening = replace(opening, declarer=declarer, side=stronger_side(totals) if totals else None)
    if contract and contract.kind not in dealt.rules.options.kinds:
        _no_such_contract(dealt.rules.options, opening, contract, findings)
        return replace(opening, stopped=True)
    return _declaring(dealt.rules.options, opening, contract)


def review_minibridge(
    dealt: Dealt[Options], opening: MinibridgeOpening, findings: Findings
) -> MinibridgeOpening:
    if opening.refuted:
        return opening
    opening = check_last_count(dealt, opening, findings)
    if opening.stopped:
        return opening
    if opening.level:
        return _redeal(dealt.deal, opening, findings)
    possible = _possible(dealt, opening)
    if opening.declarer is not None and opening.declarer not in possible:
        opening = _wrong_declarer(opening, opening.declarer, possible[0], findings)
    return _declaring(dealt.rules.options, opening, opening.contract)


def _declaring(options: Options, opening: MinibridgeOpening, contract: Contract | None) -> MinibridgeOpening:
    target = contract and target_of(options, contract, opening.side_points)
    return replace(opening, **declared(contract, opening.declarer, target))


def _possible(dealt: Dealt[Options], opening: MinibridgeOpening) -> list[Seat]:
    return possible_declarers(
        opening.points, dealt.dealer, may_choose=dealt.rules.options.tied_partners == "choose"
    )


def _redeal(deal: Deal, opening: MinibridgeOpening, findings: Findings) -> MinibridgeOpening:
    line = next((line for line in _OF_A_PLAYED_DEAL if getattr(deal, line) not in (None, (), REDEAL)), None)
    if line:
        message = Message("minibridge/errors.must_redeal")
        findings.fatal("redeal", (line, 0), message, "redeal", deal.contract and deal.contract.code)
    return replace(opening, contract=REDEAL, declarer=None, stopped=bool(line))


def _unnamed_declarer(dealt: Dealt[Options], opening: MinibridgeOpening, possible: list[Seat]) -> Seat | None:
    if len(possible) == 1:
        return possible[0]
    leader = opening_leader(dealt.deal, dealt.holdings)
    if leader is not None:
        return right_of(leader) if right_of(leader) in possible else possible[0]
    tied = len(possible) == 2 and opening.points[possible[0]] is not None
    return possible[0] if tied and dealt.dealer is not None else None


def _wrong_declarer(
    opening: MinibridgeOpening, named: Seat, right: Seat, findings: Findings
) -> MinibridgeOpening:
    if "points" in opening.refuted:
        return opening  # it follows from the count that was wrong
    held, totals = opening.points, opening.side_points
    if totals and not same_side(named, right):
        why = Message(
            "minibridge/errors.stronger_side", side=side_of(right), more=max(totals), fewer=min(totals)
        )
    elif held[named] == held[right]:
        why = Message("minibridge/errors.announced_first", seat=right, points=held[right])
    else:
        why = Message("minibridge/errors.stronger_hand", seat=right, more=held[right], fewer=held[named])
    message = Message("minibridge/errors.not_declarer", seat=named, why=why)
    findings.error("declarer", ("declarer", 0), message, SEATS[right], SEATS[named])
    return opening.refuting("declarer")


def _no_such_contract(
    options: Options, opening: MinibridgeOpening, contract: Contract, findings: Findings
) -> None:
    if contract == REDEAL:
        message = Message("minibridge/errors.no_redeal", totals=opening.side_points)
        findings.fatal("contract", ("contract", 0), message, None, "redeal")
        return
    message = Message(
        "minibridge/errors.no_such_contract",
        contract=contract,
        kinds=options.kinds,
        slams_are_off=contract.kind == "slam" and "game" in options.kinds,
    )
    findings.fatal("contract", ("contract", 0), message, list(options.kinds), contract.code)
