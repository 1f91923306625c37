"""Check that the lines of a deal suit its game and its table, before anything is replayed."""

from functools import cache

from handrec.engine.game import AnyGame, AnyRules
from handrec.engine.leads import wrong_trick_size
from handrec.model.record import Deal, Figures, Spot
from handrec.model.seating import WEST, Seating, seat_code
from handrec.model.words import Message

_NOT_IN_EVERY_GAME = (
    *("vul", "bids", "points", "auction", "contract"),
    *("declarer", "claim", "result", "tricks", "listed", "passed"),
)


@cache
def _foreign_lines(game: AnyGame) -> list[str]:
    return [line for line in _NOT_IN_EVERY_GAME if line not in game.lines]


def misfit(deal: Deal, rules: AnyRules) -> tuple[Spot, Message] | None:
    """The first line that cannot belong here, and why."""
    game, seating = rules.game, rules.seating
    for line in _foreign_lines(game):
        if getattr(deal, line) not in (None, ()):
            return (line, 0), Message("errors/deal.foreign_line", game=game.title, line=line)
    if deal.trumps is not None and not (deal.ending or deal.excerpt):
        return ("trumps", 0), Message("errors/deal.trumps_without_ending")
    if deal.first_trick != 1 and deal.play and not deal.ending:
        return ("play", 0), Message("errors/deal.tricks_missing", first=deal.first_trick)
    if deal.trick_size != seating.size and (written := wrong_trick_size(deal, seating.size)):
        message = Message("errors/deal.wrong_trick_size", written=written, size=seating.size)
        return ("play", min(written - 1, seating.size)), message
    for line, figures in (("score", deal.score), ("total", deal.total), ("adjust", deal.adjust)):
        if figures and (stranger := not_a_side(figures, seating)):
            return (line, 0), stranger
    if deal.adjust and not all(figure.who for figure in deal.adjust):
        return ("adjust", 0), Message("errors/deal.whose_adjustment")
    return None if seating.partners else _absent(deal, seating)


def _absent(deal: Deal, seating: Seating) -> tuple[Spot, Message] | None:
    """The first mention of a partnership or of an empty seat, at a table of players alone."""
    seats = {
        "dealer": [deal.dealer],
        "ending": [deal.on_lead],
        "leaders": deal.leaders,
        "play": deal.seats,
        "winners": deal.winners,
        "passed": [given.seat for given in deal.passed],
        "revokes": [revoke.seat for revoke in deal.revokes],
    }
    named = {line: [seat_code(seat) for seat in each] for line, each in seats.items()}
    named |= {"bids": [bid.who for bid in deal.bids], "tricks": [figure.who for figure in deal.tricks]}
    if seating.size == 3 and WEST in seating.seats:  # a bare list of three names leaves West out
        named["players"] = [name and seat_code(seat) for seat, name in enumerate(deal.details().players)]
    places = [((line, index), who) for line, each in named.items() for index, who in enumerate(each)]
    for spot, who in (*places, *((mark.spot, seat_code(mark.seat)) for mark in deal.marks)):
        if who is not None and who not in seating.side_codes:
            return spot, Message("errors/deal.empty_seat", seat=who, seats=seating.side_codes)
    return None


def not_a_side(figures: Figures, seating: Seating) -> Message | None:
    for figure in figures:
        if figure.who and figure.who not in seating.side_codes:
            return Message("errors/values.not_a_side", who=figure.who, sides=seating.side_codes)
    return None
