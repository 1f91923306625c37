"""What a card is likely to do to its suit."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from handrec.analysis.suit_layout import (
    DECLARER,
    DECLARING,
    DUMMY,
    HOLDERS,
    PARTNER,
    SuitLayout,
    finish_round,
    rough_tricks,
    top_tricks,
    tricks,
    turned,
)
from handrec.model.cards import Card, Suit, suit_of
from handrec.robots.cardplay.guesses import Guesses


class Prospects(NamedTuple):
    """A suit's tricks, on average."""

    declarers: float  # once he has played the suit out
    declarers_top: float
    defenders: float  # in a suit contract, before declarer ruffs
    defenders_top: float

    @property
    def declarers_to_come(self) -> float:
        return self.declarers - self.declarers_top

    @property
    def defenders_to_come(self) -> float:
        return self.defenders - self.defenders_top


class Forecast(NamedTuple):
    """The chance of each end to the trick, and the suit's tricks from this one on."""

    wins: float
    partner_wins: float
    partner_ruffs: float
    ruffed: float  # by an opponent
    after: Prospects

    @property
    def loses(self) -> float:
        return 1 - self.wins - self.partner_wins - self.partner_ruffs


def _ruffing(guesses: Guesses, suit: Suit) -> str | None:
    """Which of declarer's hands may have a trump. None for the trump suit itself."""
    view = guesses.view
    trumps = view.pack.masks[view.trumps]
    hands = "".join([each for each in DECLARING if view.known.may_hold[guesses.seats[each]] & trumps])
    return None if suit == view.trumps else hands


@lru_cache(1 << 16)
def _defenders(lie: SuitLayout, ruffing: str | None) -> tuple[int, int]:
    """Their tricks in the end, and at once."""
    theirs = turned(lie)
    if ruffing is None:
        return 0, top_tricks(theirs)
    if not ruffing:
        return rough_tricks(theirs), top_tricks(theirs)
    rounds = min(map(lie.count, ruffing))
    return theirs.count(DECLARER, 0, rounds) + theirs.count(DUMMY, 0, rounds), min(top_tricks(theirs), rounds)


def prospects(guesses: Guesses, suit: Suit) -> Prospects:
    """Between two tricks."""
    ruffing = _ruffing(guesses, suit)
    declarers = declarers_top = defenders = defenders_top = 0.0
    for lie, _, chance in guesses.lies(suit):
        theirs, their_top = _defenders(lie, ruffing)
        declarers += chance * tricks(lie)
        declarers_top += chance * top_tricks(lie)
        defenders += chance * theirs
        defenders_top += chance * their_top
    return Prospects(declarers, declarers_top, defenders, defenders_top)


def _places(guesses: Guesses, suit: Suit, trick: Sequence[Card]) -> tuple[int, ...]:
    return tuple(guesses.cards(suit).index(card) for card in trick if suit_of(card) == suit)


def _ruffer(guesses: Guesses, ruffers: str, winner: str, so_far: str) -> str:
    """Who ends up ruffing, if anyone: the last who can, unless the trick is then partner's."""
    for each in (guesses.left, guesses.partner, guesses.right)[: 3 - len(guesses.view.trick)]:
        if each in ruffers and (so_far or winner) != PARTNER[each]:
            so_far = each
    return so_far


def forecast(guesses: Guesses, card: Card) -> Forecast:
    """For a card that is led, or that follows suit."""
    view, suit = guesses.view, suit_of(card)
    played, ruffing = _places(guesses, suit, [*view.trick, card]), _ruffing(guesses, suit)
    was_ruffed = view.top is not None and suit_of(view.top) != suit
    so_far = guesses.holders[view.winning] if was_ruffed and view.winning is not None else ""
    wins, ruffs = dict.fromkeys(HOLDERS, 0.0), dict.fromkeys(HOLDERS, 0.0)
    declarers = declarers_top = defenders = defenders_top = 0.0
    for lie, ruffers, chance in guesses.lies(suit):
        score, winner, rest = finish_round(lie, played, guesses.left, 3 - len(view.trick))
        won, (theirs, their_top) = score % 2, _defenders(rest, ruffing)
        if ruffer := _ruffer(guesses, ruffers, winner, so_far) if ruffers else so_far:
            ruffs[ruffer] += chance
            declarers_now = defenders_now = 0
        else:
            wins[winner] += chance
            declarers_now, defenders_now = won, 1 - won
        declarers += chance * (score // 2 - won + declarers_now)
        declarers_top += chance * (top_tricks(rest) + declarers_now)
        defenders += chance * (theirs + defenders_now)
        defenders_top += chance * (their_top + defenders_now)
    after = Prospects(declarers, declarers_top, defenders, defenders_top)
    ruffed = ruffs[guesses.left] + ruffs[guesses.right]
    return Forecast(wins[guesses.me], wins[guesses.partner], ruffs[guesses.partner], ruffed, after)


def tricks_lost(guesses: Guesses, card: Card) -> float:
    """What a discard does to declarer's tricks in its suit, as the side that makes it counts them."""
    place, change = guesses.cards(suit_of(card)).index(card), 0.0
    for lie, _, chance in guesses.lies(suit_of(card)):
        change += chance * (rough_tricks(lie) - rough_tricks(lie[:place] + lie[place + 1 :]))
    return change if guesses.me in DECLARING else -change


def partner_will_win(guesses: Guesses) -> float:
    """The chance that partner takes, unaided, a trick to which one cannot follow."""
    view = guesses.view
    assert view.led is not None and view.top is not None
    if suit_of(view.top) != view.led:
        return view.winning == view.partner
    played, to_play = _places(guesses, view.led, view.trick), 3 - len(view.trick)
    return sum(
        chance
        for lie, ruffers, chance in guesses.lies(view.led)
        if finish_round(lie, played, guesses.left, to_play)[1] == guesses.partner
        and not (to_play and guesses.left in ruffers)
    )
