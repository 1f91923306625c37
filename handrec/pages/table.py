"""The player's card table: how the hands lie, and what a position shows. None of it needs a record."""

from functools import lru_cache

from handrec.engine.results import Opening
from handrec.engine.steps import Position
from handrec.model.cards import CODES, SOME_SMALL, SUITS, Hand, cards_in
from handrec.model.pack import Pack
from handrec.pages.frame_types import Frame


def table_at(position: Position, opening: Opening) -> Frame:
    """The table when a card is due."""
    frame = Frame(
        played=position.index,
        gathered=position.index - len(position.trick),
        dummy=opening.shows_dummy(position.index),
        turn=position.seat,
        legal=" ".join([CODES[card] for card in cards_in(position.legal)]),
    )
    if (player := opening.player_of(position.seat)) != position.seat:
        frame["mover"] = player
    return frame


@lru_cache(maxsize=16)  # every stop before the play asks
def laid_out(hand: Hand, pack: Pack) -> tuple[str, ...]:
    """A hand's four suits in the order of a diagram, each as the codes of its cards."""
    suits = (
        sorted(cards_in(hand.cards & pack.masks[suit]), key=lambda card: -pack.rank[card])
        + [SOME_SMALL + suit] * hand.small[suit]
        for suit in SUITS
    )
    return tuple(" ".join(CODES[card] for card in suit) for suit in suits)
