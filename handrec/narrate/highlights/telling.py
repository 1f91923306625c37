"""Choose the events that decided a deal, and pass over the rest of its tricks in a sentence."""

from collections.abc import Iterator, Sequence

from handrec.analysis import verbs
from handrec.analysis.played_deal import PlayedDeal
from handrec.engine.steps import Trick
from handrec.model.cards import JACK, Card
from handrec.model.words import Message
from handrec.narrate.highlights.events import Event, Teller, says

_FEWEST, _USUAL, _MOST = 2, 3, 4  # events told, beside those that always are
_BETTER_THAN_NOTHING, _WORTH_TELLING, _TOO_BIG_TO_OMIT = 0.6, 0.95, 1.7


def deciding(deal: PlayedDeal, events: Sequence[Event]) -> list[Event]:
    """The heaviest. What happens once the result is settled counts for less."""
    settled = deal.settling_trick

    def weight(event: Event) -> float:
        return event.weight * (0.6 if settled and event.at > settled.number else 1)

    def is_told(place: int, event: Event) -> bool:
        least = _WORTH_TELLING if place >= (_FEWEST if deal.fails else 1) else _BETTER_THAN_NOTHING
        return weight(event) >= (_TOO_BIG_TO_OMIT if place >= _USUAL else least)

    ranked = sorted(events, key=weight, reverse=True)[:_MOST]
    return [event for place, event in enumerate(ranked) if is_told(place, event)]


def told(teller: Teller, events: Sequence[Event], start: int) -> Iterator[Message]:
    """The play from trick `start`, counted from 0, in its order. The defenders' tricks are all named."""
    deal = teller.deal
    covered = [trick for event in events for trick in event.tricks]
    opening = _opening_tricks(deal, start, covered)
    yield _opening(teller, start, opening)
    settled = _worth_marking(deal, start, covered)
    before = [event for event in events if not settled or event.at <= settled.number]
    yield from (_placed(teller, event, events, settled) for event in before)
    is_set = settled in deal.lost
    if settled:
        yield _sets(teller, settled, opening) if is_set else _makes(teller, settled)
    yield from (_placed(teller, event, events, None) for event in events[len(before) :])
    untold = [trick for trick in deal.lost if trick not in covered and trick not in opening]
    if settled and is_set:
        if later := [trick for trick in untold if trick.number > settled.number]:
            yield says("take_later", parts=tuple(lost_tricks(deal, later)))
    elif untold:
        parts, way = (
            tuple(lost_tricks(deal, deal.lost)),
            teller.way(3) if deal.outcome.steps.finished else None,
        )
        yield says("defenders_take", parts=parts, tricks=len(deal.lost), way=way)


def _worth_marking(deal: PlayedDeal, start: int, covered: Sequence[Trick]) -> Trick | None:
    """The trick that sets a contract, or that just makes it with a card that had to be worked for."""
    settled = deal.settling_trick
    if not settled or settled.number < start:
        return None
    if settled in deal.lost:
        return settled
    is_earned = deal.ledger[settled.number] not in ("sure", "ruff") and settled.suit != deal.trumps
    is_last = settled is deal.won[-1] and deal.outcome.steps.finished
    return settled if is_earned and is_last and settled not in covered else None


def _placed(teller: Teller, event: Event, events: Sequence[Event], settled: Trick | None) -> Message:
    """An event that goes on past the next one names its tricks, so that the order is not lost."""
    numbers = sorted(trick.number for trick in event.tricks)
    others = [each.at for each in events] + ([settled.number] if settled else [])
    if event.repeats and any(numbers[0] < other < numbers[-1] for other in others):
        first = teller.deal.outcome.deal.first_trick
        return says("at_tricks", words=event.words, tricks=tuple(number + first for number in numbers))
    return event.words


def _opening_tricks(deal: PlayedDeal, start: int, covered: Sequence[Trick]) -> list[Trick]:
    """The first trick, and any more that the defenders take at once, unless an event tells them."""
    tricks: list[Trick] = []
    for trick in deal.tricks[start:]:
        if trick in covered or (tricks and (trick in deal.won or tricks[0] in deal.won)):
            break
        tricks.append(trick)
    return tricks


def _opening(teller: Teller, start: int, tricks: Sequence[Trick]) -> Message:
    deal, cast, first = teller.deal, teller.cast, teller.deal.tricks[start]
    told = {
        "player": cast.player(first.lead.seat).name,
        "card": cast.own(first.lead),
        "trick": cast.number(first) if start else None,
    }
    if len(tricks) > 1:
        return says("leads_and_takes", **told, parts=tuple(lost_tricks(deal, tricks, first.lead.card)))
    if not tricks or first.best is first.lead:
        return says("leads", **told, wins=bool(tricks))
    won, ruffs = cast.played(first.best), first in deal.ruffed
    return says("leads_to", **told, won=won, ruffs=ruffs, way=teller.way(4) % 2)


def lost_tricks(deal: PlayedDeal, tricks: Sequence[Trick], named: Card | None = None) -> Iterator[Message]:
    """The defenders' tricks by suit. An honour that took the only one is named, unless it just was."""
    plain = [trick for trick in tricks if trick not in deal.ruffed]
    for suit in dict.fromkeys(verbs.suit_of(trick.best) for trick in plain):
        cards = [trick.best for trick in plain if verbs.suit_of(trick.best) == suit]
        if len(cards) == 1 and verbs.rank_of(cards[0]) >= JACK and cards[0].card != named:
            yield Message("story.own_card", card=cards[0].card)
        else:
            yield says("in_suit", tricks=len(cards), suit=None if suit == deal.trumps else suit)
    if len(plain) < len(tricks):
        yield says("by_ruffing", ruffs=len(tricks) - len(plain))


def _makes(teller: Teller, trick: Trick) -> Message:
    deal = teller.deal
    return says("makes", card=teller.cards(trick.best.card), nth=len(deal.won), declarer=deal.declarer)


def _sets(teller: Teller, trick: Trick, opening: Sequence[Trick]) -> Message:
    deal = teller.deal
    so_far = deal.lost[: deal.lost.index(trick) + 1]
    if trick in opening and so_far[0] in opening:
        return says("set_at_once")
    parts = tuple(lost_tricks(deal, so_far))
    number = teller.cast.number(trick) if verbs.tricks_left(deal.outcome, trick) else None
    return says("sets", trick=number, parts=parts, way=teller.way(2))
