"""How a sitting begins: with fresh cards, with a match's next deal, or from a move of a record."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from handrec.engine.game import AnyGame
from handrec.engine.match import judge_deal
from handrec.engine.outcome import Outcome
from handrec.games import rules_for
from handrec.model.problems import RequestError
from handrec.model.record import Head
from handrec.model.seating import SEATS, Seat
from handrec.model.words import Message
from handrec.narrate.stops import Stop, stops_of
from handrec.pages.so_far import records_so_far
from handrec.robots.dealing import as_hands
from handrec.robots.fresh import empty_board
from handrec.robots.host import awaits_calls, host_for, host_type, with_default_system
from handrec.studio.sitting import Sitting, check_playable

TO_THE_END = 0  # as a number of deals: until the match is won
BOARDS = 16  # after which dealer and vulnerability repeat


def lengths(game: AnyGame) -> list[int]:
    """The numbers of deals that one may sit down to."""
    fixed = [4, 8] if any(option.name == "deals" for option in game.options) else []
    return [1, *fixed, TO_THE_END] if host_type(game).plays_matches else [1, *fixed]


def roles(game: AnyGame) -> list[str]:
    """The usual one comes first. Where there is an auction, only `any` has it bid."""
    if "declarer" not in host_type(game).takes:
        return ["any"]
    return ["any", "declare", "defend"] if game.parts.systems() else ["declare", "defend", "any"]


def systems(game: AnyGame) -> Mapping[str, str]:
    """The titles of the bidding systems that one may choose, by name."""
    found = game.parts.systems()
    return found.built_in() if found else {}


def fresh(
    game: AnyGame, preset: str, seat: Seat, deals: int, role: str, seed: int, system: str | None = None
) -> Sitting:
    """A role is for a single deal. In a match the cards fall as they will."""
    head = Head(game=game.name, rules=preset, options=(("deals", str(deals)),) if deals > 1 else ())
    if system and role == "any":
        head = replace(head, system=(system,) * len(head.system))
    rules, random = rules_for(head), Random(seed)
    if seat not in rules.seating.seats:
        raise RequestError(Message("studio/play.empty_seat", seat=seat))
    declarer = seat if role == "declare" else rules.seating.left_of(seat, random.choice((1, 3)))
    host = host_for(rules, {"declarer": SEATS[declarer]} if role != "any" and deals == 1 else {})
    deal = replace(
        empty_board(head, host, random.randint(1, BOARDS)),
        hands=as_hands(host.deal(random)),
        opens_record=True,
        running=deals != 1,
        label=None if deals == 1 else "1",
    )
    if host.orders and game.parts.systems():  # an auction might not give the role that was asked for
        deal = host.openings(deal)[0]
    return _begun(Sitting((), judge_deal(deal, rules, rules.fresh), seat))


def next_deal(sitting: Sitting, seed: int) -> Sitting:
    last, host = sitting.now, host_for(sitting.now.rules)
    if not sitting.goes_on or not last.after:
        raise RequestError(Message("studio/play.no_next_deal"))
    number = (last.deal.number or last.index) + sitting.counts
    board = empty_board(last.deal.head, host, number)
    dealer = next(iter(last.after.dealers), board.dealer)
    deal = replace(board, running=True, dealer=dealer, hands=as_hands(host.deal(Random(seed))))
    return _begun(Sitting((*sitting.earlier, last), judge_deal(deal, last.rules, last.after), sitting.seat))


def _with_contract(outcome: Outcome) -> Outcome:
    """A record that names only its declarer has no auction, and is given the contract."""
    turn = outcome.steps.turn
    if turn is None or turn.part != "auction" or awaits_calls(outcome):
        return outcome
    deal = host_for(outcome.rules).opened(outcome.deal, outcome.before)
    return judge_deal(deal, outcome.rules, outcome.before)


def _begun(sitting: Sitting) -> Sitting:
    now = sitting.now
    if awaits_calls(now):
        dealer = now.seating.seats[0] if now.dealer is None else now.dealer
        sitting = sitting.holding(
            replace(now.deal, head=with_default_system(now.deal.head, now), dealer=dealer)
        )
    return replace(sitting, now=_with_contract(sitting.now)).with_robots()


def _is_choice(stop: Stop) -> bool:
    return stop.choice.seat is not None and stop.kind not in ("taken-back", "error")


def ready(outcome: Outcome) -> tuple[Outcome, dict[int, Stop]]:
    """The deal with its contract and, by the number of moves made, the stops from which one can play on.

    A deal that breaks a rule can be played from any move before that.
    """
    if not outcome.faults:
        check_playable(outcome)
        outcome = _with_contract(outcome)
    choices = enumerate(filter(_is_choice, stops_of(outcome, (), {})))
    points = {
        made: stop
        for made, stop in choices
        if awaits_calls(outcome) or not stop.choice.turn or stop.choice.turn.part != "auction"
    }
    if not points:
        check_playable(outcome)
        raise RequestError(Message("studio/play.nothing_to_play"))
    return outcome, points


def usual_start(outcome: Outcome, points: dict[int, Stop]) -> int:
    """Where the record breaks off. A finished deal starts again."""
    return min(points) if outcome.complete else max(points)


def from_record(outcome: Outcome, moves: int | None, seat: Seat | None) -> Sitting:
    """Keep so many moves. With no seat given, take the one that is then to move."""
    outcome, points = ready(outcome)
    moves = usual_start(outcome, points) if moves is None else moves
    moves = min(max(moves, min(points)), max(points))
    start = points[moves]
    if seat is None:
        card = start.choice.position
        seat = outcome.opening.player_of(card.seat) if card else start.choice.seat
    assert seat is not None
    return _begun(Sitting.at(_record_to(outcome, moves), seat))


def _record_to(outcome: Outcome, moves: int) -> str:
    """Hands that only the play had shown are written out, since the play is to be cut short."""
    if outcome.holdings and outcome.holdings.whole:
        outcome = replace(outcome, deal=replace(outcome.deal, hands=as_hands(list(outcome.holdings.known))))
    stops, lines = stops_of(outcome, (), {}), list[str]()
    last = [at for at, stop in enumerate(stops) if _is_choice(stop)][moves]
    for kept, more in records_so_far(outcome, stops[: last + 1], outcome.deal.details()):
        lines = [*lines[:kept], *more.split("\n")]
    return "\n".join(lines)
