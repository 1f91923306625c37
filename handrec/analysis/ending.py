"""What can be said of a deal when only its last tricks are solved."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from handrec.analysis import verbs
from handrec.analysis.finesse import finesse_in
from handrec.analysis.solver import regular_positions
from handrec.analysis.turning_points import TurningPoint, common_point
from handrec.analysis.unseen import Lie, in_every_lie, lies_of
from handrec.analysis.verdict import Judgement
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Position, Trick
from handrec.model.cards import Card
from handrec.model.words import Message, sentences


class Happening(NamedTuple):
    """A fact of the play before the search began. Whether it cost anything is not known."""

    trick: int
    said: Message


class StakedCard(NamedTuple):
    """A card that cost, in a game where a trick is not always worth having."""

    place: int  # how many cards came before it
    point: TurningPoint
    stake: str  # what kind of thing it lost
    loss: Message
    judgement: Judgement | None = None

    @property
    def summary(self) -> Message:
        return sentences(self.loss, Message("ending.better", cards=self.point.better))

    @property
    def why(self) -> Message:
        if not self.judgement:
            return self.summary
        found, verdict = self.judgement
        return sentences(self.loss, found.cause, found.advice(verdict))


class Prospect(NamedTuple):
    """What any of these cards would lead to."""

    result: Message
    cards: tuple[Card, ...]


class Reviewer(Protocol):
    """A game's own way to judge the ending of one deal."""

    def outlook(self, at: Position) -> Iterable[Message]:
        """How things stand."""

    def prospects(self, at: Position) -> Sequence[Prospect]:
        """For all the legal cards, the best first. There are none if nothing is at stake."""

    def prospect_after(self, played: Played, better: Card) -> Message:
        """What a better card would have done for the thing that was given up."""

    def staked(self, played: Played) -> StakedCard | None:
        """What a card gave up, if anything."""

    def judgement(self, played: Played) -> Judgement:
        """For a card that gave something up."""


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
    size = outcome.holdings.size if outcome.holdings else 0
    return [at for at in regular_positions(outcome) if 0 < size - at.trick_number <= reach]


def ending_of(outcome: Outcome, reach: int, *, judged: bool = False) -> Ending:
    """If `judged`, the cards of a review get their reasons and verdicts, which takes far longer."""
    lies, first = lies_of(outcome), outcome.deal.first_trick
    positions = positions_within(outcome, reach) if lies else []
    before = outcome.steps.tricks[: positions[0].trick_number if positions else None]
    earlier = [Happening(trick.number + first, said) for trick in before for said in _events(outcome, trick)]
    if not any(isinstance(at, Played) for at in positions):
        return Ending(None, _why_not(outcome, reach) if lies else too_many_unseen(outcome), earlier)
    began, last = positions[0].trick_number + first, positions[-1]
    is_cut = isinstance(last, Played) and last.index + 1 < outcome.cards_played
    until = last.trick_number + first if is_cut else None
    said = Message("ending.began", trick=began, until=until, whole=not before)
    part = outcome.rules.game.parts.review()
    return Ending(began, said, earlier, _review(part(outcome), positions, lies, judged) if part else None)


def _review(reviewer: Reviewer, positions: Sequence[Position], lies: Sequence[Lie], judged: bool) -> Review:
    is_whole, cards = not any(lies[0]), []
    for played in (at for at in positions if isinstance(at, Played)):
        found = in_every_lie(played, lies, reviewer.staked)
        point = common_point([each.point for each in found])
        if point and all(each.loss == found[0].loss for each in found):
            judgement = reviewer.judgement(played) if judged and is_whole else None
            cards.append(found[0]._replace(point=point, judgement=judgement))
    return Review(list(reviewer.outlook(positions[0])) if is_whole else [], cards)


def too_many_unseen(outcome: Outcome) -> Message:
    holdings = outcome.holdings
    hands = [seat for seat in outcome.seating.seats if not (holdings and holdings.is_known(seat))]
    return Message("ending.hidden_hands", seats=tuple(hands))


def _why_not(outcome: Outcome, reach: int) -> Message:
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
