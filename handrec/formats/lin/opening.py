"""How Handviewer opens the play with no auction: the `dt` key, and a link's `a=-4se`."""

import re
from dataclasses import replace

from handrec.model.cards import NOTRUMP, STRAINS
from handrec.model.contracts import DOUBLE, PASS, REDOUBLE, Contract
from handrec.model.problems import Unreadable
from handrec.model.record import Deal
from handrec.model.seating import SEATS
from handrec.model.spelling.words import parse_seat, parse_strain
from handrec.model.words import Message

_CONTRACT = re.compile(r"([1-7])(nt|[shdcn])(x{0,2})([nesw])", re.IGNORECASE)
_LEAD = re.compile(r"([nesw])(nt|[shdcn])?", re.IGNORECASE)


def with_opening(deal: Deal, text: str) -> Deal:
    """`4SE` is a contract and its declarer. `SH` is South to lead in an ending, with hearts trumps."""
    if found := _CONTRACT.fullmatch(text):
        contract = Contract("bid", parse_strain(found[2]), int(found[1]))
        contract = contract._replace(doubled=len(found[3]) or _doubled_elsewhere(deal, contract))
        return replace(deal, contract=contract, declarer=parse_seat(found[4]))
    if found := _LEAD.fullmatch(text):
        trumps = parse_strain(found[2]) if found[2] else NOTRUMP
        return replace(deal, ending=True, on_lead=parse_seat(found[1]), trumps=trumps)
    raise Unreadable(Message("errors/lin.not_an_opening", text=text))


def lead_code(deal: Deal) -> str:
    """The leader and the trumps of an ending that has those, and no contract."""
    if not deal.ending or deal.contract or deal.auction or deal.on_lead is None or deal.trumps is None:
        return ""
    return SEATS[deal.on_lead] + STRAINS[deal.trumps][0]


def contract_code(deal: Deal) -> str:
    """The contract and declarer of a board with no auction. A double would hide them from Handviewer."""
    contract, declarer = deal.contract, deal.declarer
    if deal.auction or deal.ending or not contract or not 1 <= contract.level <= 7 or declarer is None:
        return ""
    return contract.code[:2] + SEATS[declarer]


def _doubled_elsewhere(deal: Deal, contract: Contract) -> int:
    """Handviewer's form has no place for a double, so it denies none in the auction or in `rs`."""
    if deal.auction:
        last = next((call for call in reversed(deal.auction) if call != PASS), PASS)
        return {DOUBLE: 1, REDOUBLE: 2}.get(last, 0)
    listed = deal.listed.contract if deal.listed else contract
    return listed.doubled if listed._replace(doubled=0) == contract else 0
