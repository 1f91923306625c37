"""The `.hand` text format."""

from handrec.formats.text.split import split
from handrec.formats.text.write import write

__all__ = ["split", "write"]
