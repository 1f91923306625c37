"""For a pupil who is still learning what a trick is: one question on a deal that robots have played."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from handrec.engine.deal import replay
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Position
from handrec.lessons.teacher import asked_at, tagged
from handrec.model.cards import CODES, Card
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Mark
from handrec.model.seating import Seat
from handrec.model.words import Message
from handrec.narrate.refutations import Refutation
from handrec.robots.dealing import as_hands
from handrec.robots.host import Host
from handrec.robots.playing import played_out

DRILLS = {"win-a-trick": False, "trump-a-trick": True}  # whether the pupil has to ruff

_TRIES = 1000
_EARLY_TRICKS = 9


def _winners(at: Position) -> list[Card]:
    """The cards that would take the trick, cheapest first."""
    pack = at.known.pack
    winners = [card for card in at.playable if pack.winner((*at.trick, card)) == len(at.trick)]
    return sorted(winners, key=pack.rank.__getitem__)


def _last_to_play(outcome: Outcome, *, ruffs: bool) -> tuple[Seat, tuple[Mark, ...]] | None:
    """One who can take a trick from the opponents, and has a dearer way to win it and a way to lose it."""
    seating = outcome.seating
    for at in outcome.steps.cards[: _EARLY_TRICKS * seating.size]:
        is_last = at.seat != outcome.opening.dummy and len(at.trick) == seating.size - 1
        if not is_last or at.winning is None or seating.same_side(at.winning, at.seat):
            continue
        pack, winners = at.known.pack, _winners(at)
        if not 1 < len(winners) < len(at.playable) or at.card != winners[0]:
            continue
        # A higher card that is its equal would be just as cheap, and a beginner cannot yet see why.
        cheapest = at.known.equals(at.seat, at.card, at.trick)
        if (pack.suit[at.card] != at.led) == ruffs and cheapest.bit_count() == 1:
            best = at.trick[pack.winner(at.trick)]
            why = Message(
                "course.ruff_why" if ruffs else "course.win_why", card=at.card, best=best, led=at.led
            )
            return at.seat, asked_at(at.index, Message("course.cheapest_winner"), cheapest, why)
    return None


def refutations(at: Position, cards: Sequence[Card]) -> Iterator[Refutation]:
    """How the trick goes after each of these cards, which are not its cheapest winner."""
    if at.winning is None:
        return
    best = at.trick[at.known.pack.winner(at.trick)]
    for card in cards:
        wins = card in _winners(at)
        said = Message("course.not_cheapest", card=card, wins=wins, seat=at.winning, best=best)
        yield Refutation([CODES[card]], None, (), said, ())


def drilled(name: str, board: Deal, host: Host, random: Random) -> Deal:
    """Cards and play for a board that has none."""
    for tried in range(_TRIES):
        dealt = replace(board, hands=as_hands(host.deal(random)))
        start = replay(host.openings(dealt)[0], host.rules)
        # A nil is a later lesson, and is let in only where the rules leave few deals without one.
        has_nil = any(not (bid.value or bid.board) for bid in start.deal.bids)
        if start.play and not (has_nil and tried < _TRIES // 2):
            deal = played_out(start, host.choose)
            outcome = replay(deal, host.rules)
            if found := _last_to_play(outcome, ruffs=DRILLS[name]):
                pupil, marks = found
                return replace(tagged(host.with_result(deal, outcome), name, pupil), marks=marks)
    raise RequestError(Message("course.no_drill", theme=name))
