"""The seat's view, as the game robots ask for it."""

from handrec.engine.results import Opening
from handrec.engine.seat_view import view_at
from handrec.model.seating import Seat

Sight = view_at


def opening_seen(opening: Opening, seat: Seat) -> Opening:
    return opening.seen_from({seat})
