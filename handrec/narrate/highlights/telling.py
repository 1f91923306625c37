"""Choose the events that decided a deal, and pass over the rest of its tricks in a sentence."""

from collections.abc import Iterator, Sequence

from handrec.analysis import verbs
from handrec.analysis.played_deal import PlayedDeal
from handrec.engine.steps import Trick
from handrec.model.cards import JACK
from handrec.model.words import Message
from handrec.narrate.highlights.events import Event, Teller, says

_USUAL, _MOST = 3, 4  # events told. A failed contract has one fewer, to make room for its reason
_BETTER_THAN_NOTHING, _WORTH_TELLING, _TOO_BIG_TO_OMIT = 0.6, 0.95, 1.7


def deciding(deal: PlayedDeal, events: Sequence[Event]) -> list[Event]:
    """The heaviest. What happens once the result is settled counts for less."""
    settled = deal.settling_trick

    def weight(event: Event) -> float:
        return event.weight * (0.6 if settled and event.at > settled.number else 1)

    room = _MOST - deal.fails - sum(event.always for event in events)
    chosen: list[Event] = []
    for place, event in enumerate(sorted(events, key=weight, reverse=True)[: _MOST - deal.fails]):
        is_late = deal.fails and not deal.is_in_time(deal.tricks[event.at])
        least = _WORTH_TELLING if place > deal.fails or is_late else _BETTER_THAN_NOTHING
        if place >= _USUAL - deal.fails or (room <= 0 and place > 1):
            least = _TOO_BIG_TO_OMIT
        # Tricks that are lost after the set are listed with it.
        is_listed = is_late and event.tricks and all(trick in deal.lost for trick in event.tricks)
        is_same_again = event.as_reason not in (None, "finesse_lost") and any(
            each.words.id == event.words.id for each in chosen
        )
        if weight(event) >= least and not is_listed and not is_same_again:
            chosen.append(event)
            room -= not event.always
    return chosen


def told(teller: Teller, events: Sequence[Event], start: int, *, listed_later: bool) -> Iterator[Message]:
    """The play from trick `start`, counted from 0, in its order.

    The defenders' tricks are all named, unless the result is going to list them.
    """
    deal = teller.deal
    covered = [trick for event in events for trick in event.tricks]
    opening = _opening_tricks(deal, start, covered)
    if not events or not events[0].opens:
        yield _opening(teller, start, opening)
    settled = _worth_marking(deal, start, covered)
    before = [event for event in events if not settled or event.at <= settled.number]
    yield from _sentences(teller, before, events, settled)
    is_set = settled in deal.lost
    untold = [] if listed_later else [t for t in deal.lost if t not in covered and t not in opening]
    if settled and is_set:
        later = [t for t in deal.lost if t.number > settled.number and t not in opening and not listed_later]
        just_told = before[-1].tricks if before else opening
        is_at_once = all(trick in just_told for trick in deal.lost if trick.number <= settled.number)
        later = [trick for trick in later if not (is_at_once and trick in just_told)]
        # With no tricks to list, it is only there to show what comes too late.
        if is_at_once or not listed_later or events[len(before) :]:
            yield _sets(teller, settled, later, is_at_once, listed_later)
    elif settled:
        yield _makes(teller, settled)
    yield from _sentences(teller, events[len(before) :], events, None)
    if untold and not is_set:
        # Those of the opening have just been named.
        rest = untold if len(opening) > 1 else deal.lost
        yield says(
            "defenders_take",
            parts=tuple(lost_tricks(deal, rest)),
            tricks=len(rest),
            more=len(rest) < len(deal.lost),
            way=teller.way(3) if deal.outcome.steps.finished else None,
        )


def _sentences(
    teller: Teller, events: Sequence[Event], among: Sequence[Event], settled: Trick | None
) -> Iterator[Message]:
    """Two short things that declarer does in a row make one sentence."""
    waiting: Message | None = None
    for event in events:
        words = _placed(teller, event, among, settled)
        if not event.joins or words is not event.words:
            yield from filter(None, (waiting, words))
            waiting = None
        elif waiting:
            yield says(
                "and_also", first=waiting, second=Message(words.id, **{**words.arguments, "declarer": None})
            )
            waiting = None
        else:
            waiting = words
    if waiting:
        yield waiting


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
        # A lead that is the only winner in its suit would be named twice.
        alone = first.best is first.lead and all(t.suit != first.suit or t in deal.ruffed for t in tricks[1:])
        parts = tuple(lost_tricks(deal, tricks[1:] if alone else tricks))
        return says("leads_and_takes", **told, parts=parts, wins=alone)
    if not tricks or first.best is first.lead:
        return says("leads", **told, wins=bool(tricks))
    if first in deal.ruffed:
        return says("lead_ruffed", **told, seat=None if first.winner == deal.dummy else first.winner)
    return says("leads_to", **told, won=cast.played(first.best), way=teller.way(4) % 2)


def lost_tricks(deal: PlayedDeal, tricks: Sequence[Trick], *, of_all: bool = False) -> Iterator[Message]:
    """The defenders' tricks by suit. An honour that took the only one is named.

    `of_all` if they are picked from the whole deal, whose ruffs have been told.
    """
    plain = [trick for trick in tricks if trick not in deal.ruffed]
    for suit in dict.fromkeys(verbs.suit_of(trick.best) for trick in plain):
        cards = [trick.best for trick in plain if verbs.suit_of(trick.best) == suit]
        if len(cards) == 1 and verbs.rank_of(cards[0]) >= JACK:
            yield Message("story.own_card", card=cards[0].card)
        else:
            yield says("in_suit", tricks=len(cards), suit=None if suit == deal.trumps else suit)
    if len(plain) < len(tricks):
        is_part = of_all and any(trick in deal.ruffed and trick not in tricks for trick in deal.lost)
        yield says("by_ruffing", ruffs=len(tricks) - len(plain), is_part=is_part)


def _makes(teller: Teller, trick: Trick) -> Message:
    deal = teller.deal
    return says("makes", card=teller.cards(trick.best.card), nth=len(deal.won), declarer=deal.declarer)


def _sets(teller: Teller, trick: Trick, later: Sequence[Trick], at_once: bool, listed_later: bool) -> Message:
    deal = teller.deal
    so_far, to_come = deal.lost[: deal.lost.index(trick) + 1], tuple(lost_tricks(deal, later))
    if at_once:
        return says("set_at_once", later=to_come, one=len(later) == 1)
    parts = () if listed_later else tuple(lost_tricks(deal, so_far))
    number = teller.cast.number(trick) if verbs.tricks_left(deal.outcome, trick) else None
    return says("sets", trick=number, parts=parts, later=to_come, one=len(later) == 1, way=teller.way(3))
