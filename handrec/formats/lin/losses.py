"""What LIN has no place for."""

from handrec.formats.chunks import Losses
from handrec.formats.lin.opening import lead_code
from handrec.formats.lin.pairs import MATCH_TAGS, without_layout
from handrec.model.cards import NO_SMALL, is_real
from handrec.model.contracts import SKIPPED
from handrec.model.record import Deal
from handrec.model.words import Message

_HELD = {*MATCH_TAGS.values(), "Room", "BoardScore", "ListedResult"}


def note_losses(deal: Deal, losses: Losses) -> None:
    details, note, kinds = deal.details(), losses.note, {mark.kind for mark in deal.marks}
    note(Message("errors/losses.site"), details.site)
    note(Message("errors/losses.date"), details.date)
    note(Message("errors/losses.pairs"), any(details.pairs))
    note(Message("errors/losses.scores"), deal.score)
    note(Message("errors/losses.revokes"), deal.revokes)
    note(
        Message("errors/losses.ending_leader"),
        deal.ending and not lead_code(deal) and (deal.on_lead is not None or deal.trumps is not None),
    )
    note(
        Message("errors/losses.irregularities"),
        deal.swapped or SKIPPED in deal.auction or "accepted" in kinds,
    )
    note(Message("errors/losses.nags"), "nag" in kinds or "awaited" in kinds)
    note(
        Message("errors/losses.layout_codes"),
        any(without_layout(mark.text) != mark.text for mark in deal.marks),
    )
    note(Message("errors/losses.comments"), "comment" in kinds)
    note(Message("errors/losses.questions"), "question" in kinds)
    note(Message("errors/losses.small_cards"), any(hand and hand.small != NO_SMALL for hand in deal.hands))
    note(Message("errors/losses.play_after_unknown"), any(not is_real(card) for card in deal.play))
    for tag in details.tags:
        note(Message("errors/losses.tag", name=tag.name), tag.name not in _HELD and tag.name != "Scoring")
