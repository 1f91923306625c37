"""How a page shows each deal: which way the table faces, and which hands are left out."""

from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.formats.choices import parse_seats
from handrec.model.problems import Unreadable
from handrec.model.record import Mark
from handrec.model.seating import SOUTH, Seat, left_of, steps_between
from handrec.narrate.facing_south import facing_south
from handrec.narrate.hiding import without_hands

SET_AS_PROBLEMS = ("diagram", "worksheet")  # the styles in which the record may hide hands itself


class Presentation(NamedTuple):
    outcome: Outcome  # turned, and without the hidden hands
    whole: Outcome  # turned only. The author's notes take their figures from it
    hidden: tuple[Seat, ...] = ()
    turn: int = 0  # how many places to the left each player has moved

    @property
    def variations(self) -> list["Presentation"]:
        pairs = zip(self.outcome.variations, self.whole.variations, strict=True)
        return [self._replace(outcome=outcome, whole=whole) for outcome, whole in pairs]


def showing(outcome: Outcome, style: str, hide: tuple[Seat, ...] | None, *, south: bool) -> Presentation:
    """`hide` names the seats as they are drawn."""
    whole = facing_south(outcome) if south else outcome
    turn = 0 if whole is outcome or outcome.declarer is None else steps_between(outcome.declarer, SOUTH)
    if hide is None and style in SET_AS_PROBLEMS:
        hide = tuple(left_of(seat, turn) for seat in _hidden_by_record(outcome))
    hidden = tuple(seat for seat in whole.seating.seats if seat in (hide or ()))
    return Presentation(without_hands(whole, hidden), whole, hidden, turn)


def hidden_by_tag(outcome: Outcome) -> tuple[Seat, ...] | None:
    """Raises Unreadable."""
    tag = outcome.deal.details().tag("Hidden")
    return parse_seats(tag.value) if tag and tag.value.strip(" -?") else None


def _hidden_by_record(outcome: Outcome) -> tuple[Seat, ...]:
    try:
        tagged = hidden_by_tag(outcome)
    except Unreadable:
        return ()  # the command warns of it
    if tagged is None and _is_lead_problem(outcome):
        return tuple(seat for seat in outcome.seating.seats if seat != outcome.opening.leader)
    return tagged or ()


def questions_in(outcome: Outcome) -> list[Mark]:
    return [mark for mark in outcome.deal.marks if mark.kind == "question"]


def _is_lead_problem(outcome: Outcome) -> bool:
    """Whether all that the author asks is what to lead, and the play goes no further."""
    leader, asked = outcome.opening.leader, questions_in(outcome)
    if outcome.deal.ending or len(outcome.deal.play) > 1 or leader is None or not outcome.deal.hands[leader]:
        return False
    return bool(asked) and all(
        mark.spot == ("play", 0) and (mark.before or not outcome.deal.play) for mark in asked
    )
