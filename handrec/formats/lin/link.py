"""Write a Handviewer link for each board. The whole board is in the link."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from urllib.parse import quote

from handrec.formats.boards import board_label
from handrec.formats.chunks import Losses
from handrec.formats.lin.write import write as write_lin
from handrec.model.record import Deal
from handrec.model.words import Message

_VIEWER = "https://www.bridgebase.com/tools/handviewer.html?lin="


def write(deals: Iterable[Deal], losses: Losses) -> Iterator[str]:
    for position, deal in enumerate(deals, 1):
        text = "".join(write_lin([replace(deal, label=board_label(deal, position))], losses))
        *header, lin = text.rstrip("\n").split("\n")
        losses.note(Message("errors/machines.match_header"), header)
        yield f"{_VIEWER}{quote(lin, safe='', errors='replace')}\n"
