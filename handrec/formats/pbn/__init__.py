"""Portable Bridge Notation 2.1, and Trickster Cards' PTN for Spades."""

from handrec.formats.pbn.split import split
from handrec.formats.pbn.write import write

__all__ = ["split", "write"]
