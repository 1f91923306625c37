"""New records and deals, and the score pad of a table that writes down only its bids and tricks."""

from collections.abc import Sequence
from typing import Any

from handrec.engine.deal import replay
from handrec.engine.game import AnyGame, AnyRules
from handrec.engine.outcome import Outcome
from handrec.engine.results import Turn
from handrec.formats.text.write import write
from handrec.games import rules_for
from handrec.model.problems import RequestError
from handrec.model.record import Deal, Head
from handrec.model.seating import ALL_SEATS, NORTH, SEATS, VULNERABILITIES, Seat
from handrec.model.words import Message
from handrec.pages.scoreboard import Scoreboard, scoreboards
from handrec.studio.draft import Draft, read_draft
from handrec.studio.taps import lawful, set_fact


def new_record(game: AnyGame, preset: str | None) -> Draft:
    """A game with a vulnerability is played in boards, and any other as a match."""
    head, vul = Head(game=game.name, rules=preset), game.vulnerability(1)
    rules_for(head)
    return read_draft("".join(write([Deal(head, running=vul is None, label="1", dealer=NORTH, vul=vul)])))


def may_go_on(draft: Draft) -> bool:
    """Whether another deal can follow the last."""
    last = draft.outcomes[-1]
    return not (last.after and last.after.over) and (last.complete or not last.deal.running)


def next_deal(draft: Draft) -> Draft:
    last = draft.outcomes[-1] if draft.outcomes else draft.outcome
    if not draft.is_text:
        raise RequestError(Message("studio/record.not_text"))
    if not may_go_on(draft):
        raise RequestError(Message("studio/record.no_next_deal", over=bool(last.after and last.after.over)))
    number = (last.deal.number or last.index) + 1
    lines = [f"deal {number}" if last.deal.running else f"board {number}"]
    if not last.deal.running:
        left_of = last.seating.left_of
        dealer = left_of(last.seating.seats[0], number - 1) if last.dealer is None else left_of(last.dealer)
        lines.append(f"dealer: {SEATS[dealer]}")
    if (vul := last.rules.game.vulnerability(number)) is not None:
        lines.append(f"vul: {VULNERABILITIES[vul]}")
    return read_draft("\n".join([draft.text.rstrip(), "", *lines, ""]))


def has_pad(draft: Draft) -> bool:
    last = draft.outcomes[-1]
    return last.rules.game.kept_on_pad and last.deal.running


def _open_deal(draft: Draft) -> Draft | None:
    """The draft with the deal in hand that the pad would fill: the last if it is unfinished, or a new one."""
    last = draft.outcomes[-1]
    if not draft.is_text or not last.valid or not has_pad(draft):
        return None
    if not last.complete:
        return None if last.deal.play else Draft(draft.text, draft.outcomes, [], len(draft.outcomes) - 1)
    return next_deal(draft) if may_go_on(draft) else None


def _bids_for(outcome: Outcome, seat: Seat) -> Turn | None:
    """What a player could bid, speaking first. Partners' bids are checked together once written."""
    rules = outcome.rules
    deal = Deal(outcome.deal.head, running=True, dealer=rules.seating.right_of(seat))
    return replay(deal, rules, outcome.before._replace(dealers=())).steps.turn


def write_on_pad(draft: Draft, bids: Sequence[str], tricks: Sequence[str]) -> Draft:
    """Each list is by seat, and all of one may be empty: a table bids long before it counts its tricks."""
    opened = _open_deal(draft) if draft.outcomes else None
    if not opened:
        raise RequestError(Message("studio/record.pad_closed"))
    seats, names = opened.outcome.seating.seats, opened.outcome.deal.details().players
    if empty := [seat for seat in ALL_SEATS if seat not in seats and (bids[seat] or tricks[seat])]:
        raise RequestError(Message("studio/play.empty_seat", seat=empty[0]))
    if not any(bids) and not any(tricks):
        raise RequestError(Message("studio/record.pad_gap", seat=seats[0], players=names, key="bids"))
    for key, values in (("bids", bids), ("tricks", tricks)):
        needed = any(values) or (key == "bids" and opened.outcome.steps.turn)
        if needed and (gaps := [seat for seat in seats if not values[seat]]):
            raise RequestError(Message("studio/record.pad_gap", seat=gaps[0], players=names, key=key))
        if needed:
            opened = set_fact(opened, key, ", ".join(f"{SEATS[seat]} {values[seat]}" for seat in seats))
    return lawful(opened)


def pad_view(draft: Draft) -> dict[str, Any]:
    board, opened = scoreboards(draft.outcomes)[-1], _open_deal(draft)
    return {
        "sides": _side_names(board.deals[0]),
        "rows": [_row(board, each) for each in board.deals if each.deal.bids or each.complete],
        "verdict": str(board.verdict or (board.goal if opened else Message("studio/record.pad_closed"))),
        "form": _form(opened.outcome) if opened else None,
    }


def _side_names(outcome: Outcome) -> list[str]:
    details, sides = outcome.deal.details(), outcome.seating.sides
    teams = details.teams if outcome.seating.partners else (None,) * len(sides)
    return [
        str(Message("studio/record.side", seats=seats, team=team, players=details.players))
        for team, seats in zip(teams, sides, strict=True)
    ]


def _row(board: Scoreboard, outcome: Outcome) -> dict[str, Any]:
    cells = [
        [
            str(Message("studio/record.bid_and_won", bid=row.bid, tricks=row.tricks)),
            str(Message("studio/record.scored", score=row.score)),
            str(Message("studio/record.total", total=row.total if outcome.complete else None)),
            *(str(Message("studio/record.bags", bags=n if outcome.complete else None)) for n in row.carried),
        ]
        for row in board.rows(outcome)
    ]
    return {"label": outcome.label, "cells": cells}


def _form(outcome: Outcome) -> dict[str, Any]:
    rules, names = outcome.rules, outcome.deal.details().players
    made = {each.turn.seat: each.move for each in outcome.steps.spoken if each.turn.part == "bids"}
    first = rules.seating.seats[0] if outcome.dealer is None else rules.seating.left_of(outcome.dealer)
    heading = Message("studio/record.pad_heading", label=outcome.label, seat=outcome.dealer, players=names)
    return {
        "heading": str(heading),
        "most": rules.setup.hand_size,
        "players": [
            {
                "seat": SEATS[seat],
                "name": str(Message("studio/record.player", seat=seat, players=names)),
                "bids": _choices(rules, _bids_for(outcome, seat)),
                "bid": made.get(seat, ""),
            }
            for seat in rules.seating.clockwise(first)
        ],
    }


def _choices(rules: AnyRules, turn: Turn | None) -> list[tuple[str, str]]:
    return [(move, str(rules.game.move_name(turn, move))) for move in turn.moves] if turn else []
