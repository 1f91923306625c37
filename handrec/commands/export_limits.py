"""Take out of a valid board whatever PBN or LIN would turn into an error. A broken one stays as it is."""

from collections.abc import Sequence
from dataclasses import replace

from handrec.engine.outcome import Outcome
from handrec.formats.chunks import Losses
from handrec.model.cards import NO_SMALL, is_ending, is_real
from handrec.model.contracts import SKIPPED, trumps_named
from handrec.model.record import Deal
from handrec.model.seating import left_of, side_of
from handrec.model.words import Message


def for_pbn(board: Deal, outcome: Outcome, losses: Losses) -> Deal:
    """A revoke is a mark on a card, and an ending is known by its hands or its bare trumps."""
    losses.note(Message("errors/losses.wrong_list"), _reports(outcome, "listed"))
    # The columns say who played each card, and only the winners say who led.
    losses.note(Message("errors/losses.wrong_lead"), outcome.cards_played and _reports(outcome, "turn"))
    if not outcome.valid:
        return board
    if board.result and _differs_from_play(outcome):
        board = replace(board, result=board.result._replace(agreed=True))
    if board.revokes and not _played(board).issuperset(board.revokes):
        losses.note(Message("errors/losses.late_revoke"))
        result = board.result and board.result._replace(agreed=True)
        board = replace(
            board, revokes=tuple(filter(_played(board).__contains__, board.revokes)), result=result
        )
        if _reports(outcome, "score"):
            losses.note(Message("errors/losses.revoke_score"))
            board = replace(board, score=())
    if _is_unmarked_ending(board) and (board.contract or board.trumps is None):
        trumps = trumps_named(board.auction, board.contract) if board.trumps is None else board.trumps
        if trumps is None:
            return _without_ending(board, losses)
        losses.note(Message("errors/losses.ending_contract"), board.contract)
        return replace(board, contract=None, trumps=trumps)
    return board


def for_lin(board: Deal, outcome: Outcome, losses: Losses) -> Deal:
    """LIN has no mark for an irregularity, so the moves must stop before the first."""
    refuted = _reports(outcome, "contract", "declarer", "result", "turn")
    losses.note(Message("errors/losses.refuted"), refuted)
    if not outcome.valid:
        return board
    accepted = [mark.spot for mark in board.marks if mark.kind == "accepted"]
    if board.swapped or SKIPPED in board.auction or any(part == "auction" for part, _ in accepted):
        losses.note(Message("errors/losses.irregular_auction"), board.auction)
        board = _without_marks(replace(board, auction=(), swapped=False), "auction", 0)
    tricks = [at // 4 for part, at in accepted if part == "play"]
    tricks += [revoke.trick - board.first_trick for revoke in board.revokes]
    kept = min(tricks, default=13)
    if outcome.irregular and outcome.play and outcome.tricks:
        kept = min(kept, _tricks_within(outcome.play.winners, outcome.tricks))
    if 4 * kept < len(board.play):
        losses.note(Message("errors/losses.irregular_play"))
        board = replace(board, play=board.play[: 4 * kept], leaders=board.leaders[:kept])
        board = _without_marks(board, "play", 4 * kept)
    return _without_ending(board, losses) if _is_unmarked_ending(board) else board


def _differs_from_play(outcome: Outcome) -> bool:
    """Whether a penalty or a ruling gave a side other tricks than the cards did."""
    winners, tricks = outcome.play.winners if outcome.play else (), outcome.tricks
    ruled = tricks and not outcome.deal.ending and _tricks_within(winners, tricks) < len(winners)
    return bool(outcome.settlement.moved or ruled)


def _reports(outcome: Outcome, *rules: str) -> bool:
    """Whether any problem has one of these ids, be it a warning or a promised error."""
    return any(problem.rule in rules for problem in (*outcome.problems, *outcome.expected))


def _played(board: Deal) -> set[tuple[int, int]]:
    """The trick and the seat of each card that PBN can show."""
    leaders = [leader for leader in board.leaders if leader is not None]
    cards = board.play if len(leaders) == len(board.leaders) else ()
    known = (at for at, card in enumerate(cards) if is_real(card))
    return {(board.first_trick + (at // 4), left_of(leaders[at // 4], at)) for at in known}


def _tricks_within(winners: Sequence[int], result: Sequence[int]) -> int:
    """How many tricks can be shown before a side has won more than the result gives it."""
    left = list(result)
    for count, winner in enumerate(winners):
        left[side_of(winner)] -= 1
        if min(left) < 0:
            return count
    return 13


def _without_marks(board: Deal, part: str, start: int) -> Deal:
    """Notes on moves that were dropped go to the end of the board."""
    kept = [mark for mark in board.marks if mark.spot[0] != part or mark.spot[1] < start]
    loose = [mark for mark in board.marks if mark.spot[0] == part and mark.spot[1] >= start]
    moved = [mark._replace(spot=("result", 0)) for mark in loose if mark.kind in ("note", "question")]
    return replace(board, marks=(*kept, *moved))


def _is_unmarked_ending(board: Deal) -> bool:
    """Whether the hands that can be written would be taken for short hands of a whole deal."""
    return board.ending and not is_ending(
        [hand if hand and hand.small == NO_SMALL else None for hand in board.hands]
    )


def _without_ending(board: Deal, losses: Losses) -> Deal:
    losses.note(Message("errors/losses.ending"))
    bare = replace(board, ending=False, on_lead=None, trumps=None, hands=(None,) * 4)
    return _without_marks(replace(bare, play=(), leaders=(), revokes=(), claim=None, result=None), "play", 0)
