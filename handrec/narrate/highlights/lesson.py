"""A lesson turns on one card. Its story names that card, and leaves the moral to the lesson's notes."""

from collections.abc import Sequence

from handrec.analysis import verbs
from handrec.analysis.played_deal import PlayedDeal
from handrec.analysis.shortfall import Denial
from handrec.analysis.themes import Fact
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played
from handrec.narrate.highlights.events import Event, Teller, says
from handrec.narrate.questions import lesson_asks_in, theme_of

_OTHER_MORALS = ("split", "no_drop", "offside")
_WRONG_CONTRACT = (
    *("on_top", "at_once", "losers", "must_follow", "unruffed", "outgunned", "outtrumped"),
    *("unstopped", "run", "ruffs", "no_trumps"),
)


def key_card(line: Outcome, main: Outcome | None) -> Played | None:
    """The card that a lesson asks for last, or the one that its variation plays instead."""
    lesson, cards = (main or line).deal, line.steps.cards
    asked = [mark.spot[1] for mark in lesson.marks if mark.kind == "question" and mark.spot[0] == "play"]
    if (
        not (asked and theme_of(lesson))
        or (place := max(asked)) >= len(line.steps.tricks) * line.seating.size
    ):
        return None
    ours = [each.card for each in cards[: place + 1]]
    theirs = [each.card for each in main.steps.cards[: place + 1]] if main else None
    return cards[place] if theirs is None or (ours[:-1] == theirs[:-1] and ours != theirs) else None


def is_on_the_contract(main: Outcome) -> bool:
    """Whether it is a lesson that turns on the choice of contract, and on no card."""
    return lesson_asks_in(main.deal) == {"contract"}


def is_on_a_call(main: Outcome) -> bool:
    return lesson_asks_in(main.deal) == {"auction"}


def blames_the_contract(reasons: Sequence[Denial]) -> bool:
    """Any other reason would tell a class on bidding that luck, or the play, was at fault."""
    return all(each.kind in _WRONG_CONTRACT for each in reasons)


def to_the_point(deal: PlayedDeal, events: Sequence[Event]) -> list[Event]:
    """Bad luck would look like the reason for the result, and once that is settled nothing matters."""
    in_time = (each for each in events if deal.is_in_time(deal.tricks[each.at]))
    return [each for each in in_time if each.as_reason not in _OTHER_MORALS]


def with_key_card(teller: Teller, key: Played, events: Sequence[Event], start: int) -> list[Event]:
    """The events from trick `start`, and the key card's trick if they would pass over that card."""
    deal, cast, trick = teller.deal, teller.cast, teller.deal.tricks[key.trick_number]
    alike = [each for each in events if trick in each.tricks or each.at == trick.number]
    opens = trick.number == start
    if trick.number < start or (opens and key is trick.lead) or _names(alike, key):
        return list(events)
    is_open = not (_names(alike, trick.best) or (alike and trick in deal.ruffed))
    words = says(
        "key_trick",
        trick=cast.number(trick) if trick.number else None,
        player=cast.player(trick.lead.seat).name,
        card=cast.own(trick.lead),
        wins=is_open and trick.best is trick.lead,
        seat=None if key.seat == deal.dummy else key.seat,
        key=None if key is trick.lead else key.card,
        verb="wins" if key is trick.best else "plays" if verbs.is_in_suit(key) else "throws",
        won=cast.played(trick.best) if is_open and trick.best not in (key, trick.lead) else None,
    )
    rest = [each for each in events if not (opens and each.opens)]
    before = [each for each in rest if each.at < trick.number and each not in alike]
    told = Event(Fact(trick, trick.suit), 0, words, (trick,), opens=opens)
    return [*before, told, *(each for each in rest if each not in before)]


def _names(events: Sequence[Event], played: Played) -> bool:
    name = str(says("card_name", card=played.card))
    return any(name in str(each.words) for each in events)
