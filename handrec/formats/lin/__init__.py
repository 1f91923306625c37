"""LIN, the format of Bridge Base Online."""

from handrec.formats.lin.split import split
from handrec.formats.lin.write import write

__all__ = ["split", "write"]
