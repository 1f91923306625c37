"""From the auction, and whatever else is stated, to the contract and its declarer."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from handrec.engine.findings import Findings
from handrec.engine.game import Dealt
from handrec.engine.leads import opening_leader
from handrec.engine.options import NoOptions
from handrec.games.bridge.auction import Auction, Barred
from handrec.games.bridge.scoring import target_of
from handrec.games.declaring.declaration import Declaration, declared
from handrec.model.boards import board_vulnerability
from handrec.model.contracts import BIDS, HEIGHT, Contract, declarer_of
from handrec.model.record import Deal, Listed
from handrec.model.seating import SEATS, Seat, left_of, opposite, right_of, same_side, steps_between
from handrec.model.words import Message


@dataclass(frozen=True, kw_only=True)
class BridgeOpening(Declaration):
    calls: int = 0  # how many were found legal, or were accepted

    def shows_dummy(self, cards_played: int) -> bool:
        return self.declarer is not None and cards_played > 0


class _Final(NamedTuple):
    contract: Contract | None
    declarer: Seat | None
    refuted: tuple[str, ...] = ()


def open_bridge(dealt: Dealt[NoOptions], findings: Findings) -> BridgeOpening:
    deal = dealt.deal
    vul = board_vulnerability(deal.number) if deal.vul is None and deal.number else deal.vul
    if not _can_begin(deal, dealt.dealer, findings):
        return BridgeOpening(vul=vul, stopped=True)
    auction, irregular = _replay_auction(deal, dealt.dealer, findings)
    calls = len(auction.calls)
    final = _final(deal, dealt.dealer, auction, findings) if calls == len(deal.auction) else None
    if final is None:
        return BridgeOpening(vul=vul, calls=calls, irregular=irregular, stopped=True)
    contract, declarer, refuted = _check_listed(deal.listed, final, findings) if deal.listed else final
    stopped = False
    if contract and not contract.played:
        declarer, stopped = None, bool(deal.play) and "contract" not in refuted
    elif declarer is None and (leader := opening_leader(deal, dealt.holdings)) is not None:
        declarer = right_of(leader)
    if stopped:
        findings.fatal("contract", ("play", 0), Message("bridge/errors.played_after_passing"))
    opening = _regular(contract, declarer, vul, calls)
    if irregular or stopped or refuted:
        return replace(opening, irregular=irregular, stopped=stopped, refuted=frozenset(refuted))
    return opening


@lru_cache(maxsize=8192)
def _regular(contract: Contract | None, declarer: Seat | None, vul: int | None, calls: int) -> BridgeOpening:
    """An archive has the same few openings again and again."""
    target = target_of(contract) if contract and contract.played else None
    return BridgeOpening(vul=vul, calls=calls, **declared(contract, declarer, target))


@cache
def _height(contract: Contract) -> int:
    return HEIGHT.get(contract._replace(doubled=0).code, -1)


def _can_begin(deal: Deal, dealer: Seat | None, findings: Findings) -> bool:
    contract, first = deal.contract, deal.first_caller
    if contract and contract.kind != "pass" and _height(contract) < 0:
        message = Message("bridge/errors.no_such_contract", contract=contract)
        findings.fatal("contract", ("contract", 0), message, None, contract.code)
        return False
    if first is not None and dealer is not None and first != dealer:
        message = Message("bridge/errors.wrong_first_caller", seat=first, dealer=dealer)
        findings.fatal("turn", ("auction", 0), message, SEATS[dealer], SEATS[first])
        return False
    return True


def _replay_auction(deal: Deal, dealer: Seat | None, findings: Findings) -> tuple[Auction, bool]:
    """The auction up to its first illegal call, and whether an insufficient bid was accepted."""
    auction, irregular = Auction(), False
    accepted = _accepted_calls(deal) if deal.marks else set()
    for index, call in enumerate(deal.auction):
        barred = auction.why_not(call)
        if barred and barred.rule == "insufficient-bid" and index in accepted:
            irregular = True
        elif barred:
            _illegal_call(auction, call, barred, None if dealer is None else left_of(dealer, index), findings)
            break
        elif index in accepted:
            findings.warn(
                "insufficient-bid", ("auction", index), Message("bridge/errors.was_legal", call=call)
            )
        auction.add(call)
    return auction, irregular


def _accepted_calls(deal: Deal) -> set[int]:
    return {mark.spot[1] for mark in deal.marks if mark.kind == "accepted" and mark.spot[0] == "auction"}


def _illegal_call(auction: Auction, call: str, barred: Barred, seat: Seat | None, findings: Findings) -> None:
    why = Message(f"bridge/errors.{barred.reason}", last=auction.bid)
    message = Message("bridge/errors.illegal_call", seat=seat, call=call, why=why)
    legal = auction.legal()
    others = tuple(each for each in legal if each not in BIDS)
    lowest = next((each for each in legal if each in BIDS), None)
    hint = Message("bridge/errors.legal_here", calls=others, lowest=lowest) if legal else None
    findings.fatal(barred.rule, ("auction", len(auction.calls)), message, legal, call, hint)


def _final(deal: Deal, dealer: Seat | None, auction: Auction, findings: Findings) -> _Final | None:
    """None if the stated contract cannot follow from the calls so far."""
    so_far = auction.contract
    if auction.over:
        return _after_full_auction(deal, dealer, so_far, findings)
    if deal.contract and not _can_end_in(so_far, deal.contract):
        message = Message("bridge/errors.cannot_end_in", so_far=so_far, stated=deal.contract)
        findings.fatal("contract", ("contract", 0), message, None, deal.contract.code)
        return None
    if deal.contract:
        return _after_open_auction(deal, dealer, so_far, deal.contract, findings)
    if deal.listed and _can_end_in(so_far, deal.listed.contract):
        final = _after_open_auction(deal, dealer, so_far, deal.listed.contract, findings)
        if final.declarer is None and deal.listed.declarer is not None:
            return final._replace(
                declarer=_first_to_name(deal, dealer, deal.listed.contract, deal.listed.declarer)
            )
        return final
    if auction.bid and (deal.play or deal.claim is not None or deal.result):
        message = Message("bridge/errors.unfinished", contract=so_far)
        findings.warn("unfinished", ("auction", len(deal.auction) - 1), message)
        return _after_open_auction(deal, dealer, so_far, so_far, findings)
    if deal.listed:
        _check_listed(deal.listed, _Final(so_far, None), findings)
    return _Final(None, deal.declarer)


def _can_end_in(so_far: Contract, contract: Contract) -> bool:
    return (_height(contract), contract.doubled) >= (_height(so_far), so_far.doubled)


def _by_auction(deal: Deal, dealer: Seat | None) -> Seat | None:
    """Who plays the last bid."""
    declarer = None if dealer is None else declarer_of(deal.auction, dealer)
    return opposite(declarer) if declarer is not None and deal.swapped else declarer


def _after_full_auction(deal: Deal, dealer: Seat | None, contract: Contract, findings: Findings) -> _Final:
    declarer, stated = _by_auction(deal, dealer), deal.declarer
    if deal.contract and deal.contract != contract:
        message = Message("bridge/errors.other_contract", contract=contract, stated=deal.contract)
        findings.error("contract", ("contract", 0), message, contract.code, deal.contract.code)
        return _Final(contract, declarer, ("contract",))
    if dealer is None or stated is None or declarer is None or stated == declarer:
        return _Final(contract, declarer)
    own_calls = deal.auction[steps_between(dealer, stated) :: 4]
    named_it = any(BIDS[call].strain == contract.strain for call in own_calls if call in BIDS)
    _wrong_declarer(declarer, stated, findings, passes_left_out=deal.auction[0] in BIDS and not named_it)
    return _Final(contract, declarer, ("declarer",))


def _after_open_auction(
    deal: Deal, dealer: Seat | None, so_far: Contract, contract: Contract, findings: Findings
) -> _Final:
    """Who declares if an unfinished auction ends in this contract."""
    stated = deal.declarer
    if not so_far.played or dealer is None:
        return _Final(contract, stated)
    if _height(contract) == _height(so_far):
        declarer = _by_auction(deal, dealer)
    else:
        declarer = None if stated is None else _first_to_name(deal, dealer, contract, stated)
    if stated is None or declarer is None or stated == declarer:
        return _Final(contract, declarer)
    _wrong_declarer(declarer, stated, findings, passes_left_out=False)
    return _Final(contract, declarer, ("declarer",))


def _first_to_name(deal: Deal, dealer: Seat | None, contract: Contract, seat: Seat) -> Seat:
    """The seat itself, unless its partner has already named the strain before it."""
    if dealer is None:
        return seat
    for index, call in enumerate(deal.auction):
        caller = left_of(dealer, index)
        if call in BIDS and BIDS[call].strain == contract.strain and same_side(caller, seat):
            return opposite(caller) if deal.swapped else caller
    return seat


def _wrong_declarer(declarer: Seat, stated: Seat, findings: Findings, *, passes_left_out: bool) -> None:
    message = Message(
        "bridge/errors.other_declarer", declarer=declarer, stated=stated, passes_left_out=passes_left_out
    )
    findings.error("declarer", ("declarer", 0), message, SEATS[declarer], SEATS[stated])


def _check_listed(listed: Listed, final: _Final, findings: Findings) -> _Final:
    contract = final.contract
    if not contract or (listed.contract == contract and listed.declarer in (None, final.declarer)):
        return final
    message = Message("bridge/errors.listed_contract", contract=listed.contract, declarer=listed.declarer)
    findings.warn("listed", ("listed", 0), message, contract.code, listed.contract.code)
    return final._replace(refuted=(*final.refuted, "listed"))
