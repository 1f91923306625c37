"""Choose the events that decided a deal, and pass over the rest of its tricks in a sentence."""

from collections.abc import Iterator, Sequence

from handrec.analysis import verbs
from handrec.analysis.played_deal import PlayedDeal
from handrec.engine.steps import Trick
from handrec.model.cards import JACK
from handrec.model.words import Message
from handrec.narrate.highlights.events import Event, Teller, says

_USUAL, _MOST = 3, 4  # events told, beside those that always are
_WORTH_TELLING, _TOO_BIG_TO_OMIT = 0.95, 1.7


def deciding(deal: PlayedDeal, events: Sequence[Event]) -> list[Event]:
    """The heaviest. What happens once the result is settled counts for less."""
    settled = deal.settling_trick

    def weight(event: Event) -> float:
        return event.weight * (0.6 if settled and event.at > settled.number else 1)

    ranked = sorted((event for event in events if weight(event) >= _WORTH_TELLING), key=weight, reverse=True)
    return ranked[:_USUAL] + [event for event in ranked[_USUAL:_MOST] if weight(event) >= _TOO_BIG_TO_OMIT]


def told(teller: Teller, events: Sequence[Event], start: int) -> Iterator[Message]:
    """The play from trick `start`, counted from 0."""
    deal = teller.deal
    covered = [trick for event in events for trick in event.tricks]
    opening = _opening_tricks(deal, start, covered)
    yield _opening(teller, start, opening)
    settled = deal.settling_trick
    if settled and (settled.number < start or settled in deal.won[:-1]):
        settled = None  # with tricks to spare, it hardly matters which made the contract
    before = [event for event in events if not settled or event.at <= settled.number]
    yield from (event.words for event in before)
    if settled and (settled in opening or len(before) < len(events)):
        yield _settles(teller, settled, just_named=len(opening) > 1 and not before)
        covered, settled = [*covered, settled], None
    yield from (event.words for event in events[len(before) :])
    rest = [trick for trick in deal.lost if trick not in covered and trick not in opening]
    yield from _the_rest(teller, rest, settled)


def _the_rest(teller: Teller, lost: Sequence[Trick], settled: Trick | None) -> Iterator[Message]:
    deal = teller.deal
    if settled and settled in deal.won and all(trick.number > settled.number for trick in lost):
        yield _settles(teller, settled, just_named=False)
        settled = None
    is_listed = bool(lost) and lost != [settled]
    if is_listed:
        parts, others = tuple(_parts(deal, lost)), len(lost) < len(deal.lost)
        yield says("defenders_take", parts=parts, others=others)
    if settled:
        yield _settles(teller, settled, just_named=is_listed)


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
        return says("leads_and_takes", **told, parts=tuple(_parts(deal, tricks)))
    if not tricks or first.best is first.lead:
        return says("leads", **told, wins=bool(tricks))
    return says("leads_to", **told, won=cast.played(first.best), ruffs=first in deal.ruffed)


def _parts(deal: PlayedDeal, tricks: Sequence[Trick]) -> Iterator[Message]:
    """The defenders' tricks by suit, with an honour named where it took the only one."""
    # A master trump is a trick in any case, and so no gain from ruffing.
    plain = [t for t in tricks if t not in deal.ruffed or verbs.wins_as_master(t)]
    for suit in dict.fromkeys(verbs.suit_of(trick.best) for trick in plain):
        cards = [trick.best for trick in plain if verbs.suit_of(trick.best) == suit]
        if len(cards) == 1 and verbs.rank_of(cards[0]) >= JACK:
            yield Message("story.own_card", card=cards[0].card)
        else:
            yield says("in_suit", tricks=len(cards), suit=None if suit == deal.trumps else suit)
    if len(plain) < len(tricks):
        yield says("by_ruffing", ruffs=len(tricks) - len(plain))


def _settles(teller: Teller, trick: Trick, *, just_named: bool) -> Message:
    deal = teller.deal
    told = {"card": teller.cards(trick.best.card), "ruffs": trick in deal.ruffed}
    if trick in deal.won:
        return says("makes", **told, nth=deal.won.index(trick) + 1, declarer=deal.declarer)
    return says("sets", **told, nth=deal.lost.index(trick) + 1, just_named=just_named)
