"""USEBIO, the XML in which clubs' scoring programs publish an event."""

from handrec.formats.usebio.read import split

__all__ = ["split"]
