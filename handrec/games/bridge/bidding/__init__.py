"""Bidding systems: tables in YAML that bid, explain and check. `docs/bidding.md` has their format."""

from handrec.games.bridge.bidding.listing import LEGEND, ListedRow, SystemSection, sections
from handrec.games.bridge.bidding.loading import DEFAULT, KNOWN, load_system
from handrec.games.bridge.bidding.meanings import Meaning
from handrec.games.bridge.bidding.offers import Shown
from handrec.games.bridge.bidding.reading import AuctionReading, Systems, advise, read_auction
from handrec.games.bridge.bidding.system import System

__all__ = [
    "DEFAULT",
    "KNOWN",
    "LEGEND",
    "AuctionReading",
    "ListedRow",
    "Meaning",
    "Shown",
    "System",
    "SystemSection",
    "Systems",
    "advise",
    "load_system",
    "read_auction",
    "sections",
]
