"""Choose the events that decided a deal, and pass over the rest of its tricks in a sentence."""

from collections.abc import Iterator, Sequence

from handrec.analysis import verbs
from handrec.analysis.turning_points import TurningPoint
from handrec.engine.steps import Trick
from handrec.model.cards import JACK, NOTRUMP
from handrec.model.seating import side_of
from handrec.model.words import Message
from handrec.narrate.highlights import endgame, high_cards, long_suits, trump_play
from handrec.narrate.highlights.played_deal import Event, PlayedDeal

THEMES = (
    *("finesse", "hold-up", "ruff-in-dummy", "draw-trumps", "promotion", "long-suit", "crossruff"),
    *("discard", "drop", "bad-break", "defensive-ruff", "unstopped", "stranded", "top-tricks"),
)

_USUAL, _MOST = 3, 4  # events told, beside the drawing of trumps
_WORTH_TELLING, _TOO_BIG_TO_OMIT = 0.95, 1.7

# Within one trick, events are told in the order of their finders.
_IN_ANY_STRAIN = (
    *(
        long_suits.hold_ups,
        high_cards.finesses,
        high_cards.uncaptured,
        high_cards.promotions,
        high_cards.drops,
        high_cards.failed_drops,
        high_cards.top_tricks,
    ),
    *(
        long_suits.long_suits,
        long_suits.suits_that_do_not_split,
        long_suits.defenders_suits,
        long_suits.stranded,
    ),
)
_WITH_TRUMPS = (trump_play.bad_break, trump_play.defenders_ruffs, trump_play.ruffs, trump_play.stopping_ruff)


def events_of(course: PlayedDeal, points: Sequence[TurningPoint] | None = None) -> list[Event]:
    """In the order of the play. `points` are the solver's, if it was asked."""
    finders = list(_IN_ANY_STRAIN)
    if course.trumps != NOTRUMP:
        finders = [*_WITH_TRUMPS, *finders, trump_play.losers_thrown, trump_play.drawing]
    events = [event for find in finders for event in find(course)]
    events += endgame.guards_given_up(course, points)
    events += endgame.endplays(course) if points is not None else ()
    return sorted(events, key=lambda event: event.at)


def deciding(course: PlayedDeal, events: Sequence[Event]) -> list[Event]:
    """What happens once the result is settled counts for less."""
    settled = _settling_trick(course)

    def weight(event: Event) -> float:
        return event.weight * (0.6 if settled and event.at > settled.number else 1)

    ranked = sorted((event for event in events if weight(event) >= _WORTH_TELLING), key=weight, reverse=True)
    chosen = ranked[:_USUAL] + [event for event in ranked[_USUAL:_MOST] if weight(event) >= _TOO_BIG_TO_OMIT]
    return [event for event in events if event in chosen or event.theme == "draw-trumps"]


def told(course: PlayedDeal, events: Sequence[Event], start: int) -> Iterator[Message]:
    """The play from trick `start`, counted from 0."""
    covered = [trick for event in events for trick in event.tricks]
    opening = _opening_tricks(course, start, covered)
    yield _opening(course, start, opening)
    settled = _settling_trick(course)
    if settled and (settled.number < start or settled in course.won[:-1]):
        settled = None  # with tricks to spare, it hardly matters which made the contract
    before = [event for event in events if not settled or event.at <= settled.number]
    yield from (event.words for event in before)
    if settled and (settled in opening or len(before) < len(events)):
        yield _settles(course, settled, just_named=len(opening) > 1 and not before)
        covered, settled = [*covered, settled], None
    yield from (event.words for event in events[len(before) :])
    rest = [trick for trick in course.lost if trick not in covered and trick not in opening]
    yield from _the_rest(course, rest, settled)


def _the_rest(course: PlayedDeal, lost: Sequence[Trick], settled: Trick | None) -> Iterator[Message]:
    if settled and settled in course.won and all(trick.number > settled.number for trick in lost):
        yield _settles(course, settled, just_named=False)
        settled = None
    is_listed = bool(lost) and lost != [settled]
    if is_listed:
        parts, others = tuple(_parts(course, lost)), len(lost) < len(course.lost)
        yield course.says("defenders_take", parts=parts, others=others)
    if settled:
        yield _settles(course, settled, just_named=is_listed)


def _opening_tricks(course: PlayedDeal, start: int, covered: Sequence[Trick]) -> list[Trick]:
    """The first trick, and any more that the defenders take at once, unless an event tells them."""
    tricks: list[Trick] = []
    for trick in course.tricks[start:]:
        if trick in covered or (tricks and (trick in course.won or tricks[0] in course.won)):
            break
        tricks.append(trick)
    return tricks


def _opening(course: PlayedDeal, start: int, tricks: Sequence[Trick]) -> Message:
    first, cast = course.tricks[start], course.cast
    told = {
        "player": cast.player(first.lead.seat).name,
        "card": cast.own(first.lead),
        "trick": cast.number(first) if start else None,
    }
    if len(tricks) > 1:
        return course.says("leads_and_takes", **told, parts=tuple(_parts(course, tricks)))
    if not tricks or first.best is first.lead:
        return course.says("leads", **told, wins=bool(tricks))
    return course.says("leads_to", **told, won=cast.played(first.best), ruffs=course.is_ruff(first))


def _parts(course: PlayedDeal, tricks: Sequence[Trick]) -> Iterator[Message]:
    """The defenders' tricks by suit, with an honour named where it took the only one."""
    # A master trump is a trick in any case, and so no gain from ruffing.
    plain = [t for t in tricks if not course.is_ruff(t) or t.lead.known.is_master(t.winner, t.best.card)]
    for suit in dict.fromkeys(verbs.suit_of(trick.best) for trick in plain):
        cards = [trick.best for trick in plain if verbs.suit_of(trick.best) == suit]
        if len(cards) == 1 and verbs.rank_of(cards[0]) >= JACK:
            yield Message("story.own_card", card=cards[0].card)
        else:
            yield course.says("in_suit", tricks=len(cards), suit=None if suit == course.trumps else suit)
    if len(plain) < len(tricks):
        yield course.says("by_ruffing", ruffs=len(tricks) - len(plain))


def _settling_trick(course: PlayedDeal) -> Trick | None:
    """The one that makes the contract, or puts it out of reach."""
    target = verbs.target(course.outcome, side_of(course.declarer))
    if not target or target > 13:
        return None
    return next(iter(course.won[target - 1 : target] + course.lost[13 - target : 14 - target]), None)


def _settles(course: PlayedDeal, trick: Trick, *, just_named: bool) -> Message:
    told = {"card": course.card(trick.best.card), "ruffs": course.is_ruff(trick)}
    if trick in course.won:
        return course.says("makes", **told, nth=course.won.index(trick) + 1, declarer=course.declarer)
    return course.says("sets", **told, nth=course.lost.index(trick) + 1, just_named=just_named)
