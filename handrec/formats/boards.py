"""What PBN and LIN share. Both were made for bridge boards."""

from dataclasses import replace

from handrec.formats.chunks import Losses
from handrec.model.record import Deal, Head, Mark
from handrec.model.words import Message

BRIDGE = "bridge"  # the game that a board holds, unless it or the user names another


def is_bridge(head: Head) -> bool:
    """Whether these boards are read as the formats mean them, and not as a game that was asked for."""
    return head.game == BRIDGE


def board_label(deal: Deal, position: int) -> str:
    """Other programs want a number, but one would imply any dealer or vulnerability that is not known."""
    return deal.label or ("?" if None in (deal.dealer, deal.vul) else str(position))


def note_text(mark: Mark) -> str:
    """Neither format has questions, so an answer goes into the note."""
    if not mark.answer:
        return mark.text
    return f"{mark.text} ({Message('errors/losses.answer')} {mark.answer})"


def without_unheld(deal: Deal, losses: Losses) -> Deal:
    """List them, and take out whatever would be wrong without them."""
    heads = [head for head in (deal.own, deal.match, deal.head) if head]
    losses.note(Message("errors/losses.teams"), any(any(head.teams) for head in heads))
    losses.note(Message("errors/losses.id"), deal.id is not None)
    losses.note(Message("errors/losses.meta"), any(head.meta for head in heads))
    losses.note(Message("errors/losses.logged_seats"), deal.seats or deal.winners)
    if deal.adjust:
        losses.note(Message("errors/losses.adjustments"))
        deal = replace(deal, score=())
    if deal.excerpt:
        losses.note(Message("errors/losses.excerpt"))
        deal = replace(deal, hands=(None,) * 4)
    return deal
