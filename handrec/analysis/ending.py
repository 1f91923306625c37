"""What can be said of a deal when only its last tricks are solved."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handrec.analysis import verbs
from handrec.analysis.finesse import finesse_in
from handrec.analysis.open_table import OpenTable
from handrec.analysis.solver import regular_positions
from handrec.analysis.turning_points import TurningPoint
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Position, Trick
from handrec.model.words import Message


class Happening(NamedTuple):
    """A fact of the play before the search began. Whether it cost anything is not known."""

    trick: int
    said: Message


class StakedCard(NamedTuple):
    """A card that cost, in a game where a trick is not always worth having."""

    point: TurningPoint
    stake: str  # what kind of thing it lost
    why: Message


class Review(NamedTuple):
    """A game's own account of an ending."""

    outlook: Sequence[Message]  # how things stood when the search began
    cards: Sequence[StakedCard]


class Ending(NamedTuple):
    first_trick: int | None  # where the search began, if it could
    said: Message  # that, or why it could not
    earlier: Sequence[Happening]
    review: Review | None = None


def positions_within(outcome: Outcome, reach: int) -> list[Position]:
    """Those of the ending, if all the cards are known."""
    if not outcome.holdings or not outcome.holdings.whole:
        return []
    return [at for at in regular_positions(outcome) if 0 < OpenTable.at(at).tricks_left <= reach]


def ending_of(outcome: Outcome, reach: int) -> Ending:
    positions, first = positions_within(outcome, reach), outcome.deal.first_trick
    before = outcome.steps.tricks[: positions[0].trick_number if positions else None]
    earlier = [Happening(trick.number + first, said) for trick in before for said in _events(outcome, trick)]
    if not any(isinstance(at, Played) for at in positions):
        return Ending(None, _why_not(outcome, reach), earlier)
    began, last = positions[0].trick_number + first, positions[-1]
    is_cut = isinstance(last, Played) and last.index + 1 < outcome.cards_played
    until = last.trick_number + first if is_cut else None
    review = outcome.rules.game.parts.review()
    said = Message("ending.began", trick=began, until=until, whole=not before)
    return Ending(began, said, earlier, review(outcome, positions) if review else None)


def _why_not(outcome: Outcome, reach: int) -> Message:
    if not outcome.holdings or not outcome.holdings.whole:
        return Message("ending.hidden_hands")
    if not outcome.cards_played:
        return Message("ending.no_play", reach=reach)
    if sum(isinstance(at, Played) for at in regular_positions(outcome)) < outcome.cards_played:
        return Message("ending.irregular", reach=reach)
    trick = outcome.steps.cards[-1].trick_number + outcome.deal.first_trick
    return Message("ending.not_reached", trick=trick, reach=reach, claimed=outcome.deal.claim is not None)


def _events(outcome: Outcome, trick: Trick) -> Iterator[Message]:
    best = trick.best
    if verbs.ruffs(outcome, best) and (master := verbs.ruffed_master(trick)):
        yield Message("ending.ruffed", by=best.seat, seat=master.seat, card=master.card)
    if (finesse := finesse_in(outcome, trick)) and finesse.fate == "loses" and finesse.has_tenace:
        yield Message("ending.finesse_lost", card=finesse.played.card, by=best.seat, honour=best.card)
    for played in trick.cards:
        if verbs.discards(outcome, played) and _is_highest_out(played):
            yield Message("ending.thrown", seat=played.seat, card=played.card, suit=verbs.suit_of(played))


def _is_highest_out(played: Played) -> bool:
    """Of a suit that an opponent still holds."""
    known = played.known
    rivals = sum(known.holds[seat] for seat in known.seating.opponents_of(played.seat))
    above = known.pack.above[played.card]
    is_highest = not any(hand & above for hand in known.may_hold)
    is_on_table = any(above >> card & 1 for card in played.trick)
    return is_highest and not is_on_table and bool(rivals & known.pack.masks[verbs.suit_of(played)])
