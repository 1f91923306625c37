"""What the four layouts share."""

from collections.abc import Sequence
from typing import NamedTuple

from handrec.formats.boards import is_bridge
from handrec.formats.chunks import Chunk, Entry, bare_head, ready
from handrec.model.boards import board_dealer, board_vulnerability
from handrec.model.cards import FULL_PACK, Card, Hand, cards_in, mask_of
from handrec.model.problems import Problem, Span
from handrec.model.record import Deal, Spot
from handrec.model.words import Message

PACK = cards_in(FULL_PACK)  # in the machines' order, from the ♠A to the ♣2


class BoardPlace(NamedTuple):
    format: str
    board: int
    line: int | None = None
    byte: int | None = None

    def span(self) -> Span:
        path = Message("errors/machines.place", board=self.board, byte=self.byte)
        return Span(self.line, self.line and 1, path=str(path))

    def locate(self, spot: Spot) -> Span:
        return self.span()


def hand_of(cards: Sequence[Card]) -> Hand:
    """A card that comes again is kept, for the replay to report."""
    return Hand(mask_of(cards), twice=tuple(card for at, card in enumerate(cards) if card in cards[:at]))


def board(
    place: BoardPlace, game: str | None, first: bool, hands: Sequence[Hand] = (), fault: Message | None = None
) -> Chunk:
    head, number = bare_head(game), place.board
    deal = Deal(
        head,
        opens_record=first,
        label=str(number),
        dealer=board_dealer(number),
        vul=board_vulnerability(number) if is_bridge(head) else None,
        hands=tuple(hands) or (None,) * 4,
        source=place,
    )
    return ready(Entry(deal, (Problem("syntax", fault, place.span()),) if fault else ()))


def masks(deal: Deal) -> list[int]:
    return [hand.cards if hand else 0 for hand in deal.hands]
